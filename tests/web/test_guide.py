from scorekeeper.folders import TEMPLATES
from tests.table import PACHUNKA, pdf_pages, play


def test_the_guide_prints_on_one_page(keeper):
    (page,) = pdf_pages(
        keeper.open("/more").follow("How to keep score").follow("Print this guide").response.data
    )
    assert "Keep the scores safe" in page


def test_every_button_that_the_guide_names_is_on_some_page(keeper):
    pages = " ".join(path.read_text(encoding="utf-8") for path in (TEMPLATES / "pages").rglob("*.html"))
    game_id = play(rules=PACHUNKA)
    for address in (f"/games/{game_id}", f"/games/{game_id}/rounds/1"):
        pages += keeper.open(address).text_of("body")[0]
    assert [name for name in keeper.open("/guide").text_of(".guide b") if name not in pages] == []
