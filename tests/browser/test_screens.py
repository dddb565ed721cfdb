"""The checks that every page must pass can fail, even for a fault that only one screen has."""

import pytest

from tests.browser.screens import assert_easy_to_use

PAGE = """<!doctype html><html lang="en"><title>Made up</title>
<style>* { font-size: 20px } button { width: 100px; height: 50px } @media (max-width: 330px) { %s }</style>
<main><h1>Made up</h1><p>Words</p><button><span>One</span></button><br><button id="two">Two</button></main>"""


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("p { color: #777 }", "color-contrast"),
        # On white this is 6.9:1, just under the 7 that small print needs.
        ("p { color: #5a5a5a }", "color-contrast"),
        ("span { display: none }", "button-name"),
        ("#two { position: relative; top: -42px }", "target-size"),
        ("p { font-size: 17px }", "17px text"),
        ("button { height: 47px }", "100x47"),
        ("p { width: 400px }", "scrolls sideways"),
        ("p { width: 30px; overflow-wrap: anywhere }", 'breaks "Words"'),
        (".large p { width: 30px; overflow-wrap: anywhere }", 'in larger text breaks "Words"'),
    ],
)
def test_a_fault_on_the_narrowest_screen_alone_is_found(unpaired, style, fault):
    page = unpaired()
    page.set_content(PAGE % style)
    with pytest.raises(AssertionError, match=rf"^Made up:\n\(320, 568\) {fault}"):
        assert_easy_to_use(page, "Made up")
