from scorekeeper.folders import TEMPLATES
from tests.table import pdf_pages


def test_the_guide_prints_on_one_page(keeper):
    (page,) = pdf_pages(
        keeper.open("/more").follow("How to keep score").follow("Print this guide").response.data
    )
    assert "Keep the scores safe" in page


def test_every_button_that_the_guide_names_is_on_some_page(keeper):
    pages = " ".join(path.read_text(encoding="utf-8") for path in (TEMPLATES / "pages").rglob("*.html"))
    pages += keeper.open("/guide").text_of(".bar")[0] + " Nobody Enter round Save round"
    assert [name for name in keeper.text_of(".guide b") if name not in pages] == []
