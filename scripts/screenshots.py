"""Remake the pictures in docs/pictures/ from the made-up demo club. Run it with the tests' Python.

The poster needs Poppler's pdftoppm.
"""

import runpy
import subprocess
import sys
from io import BytesIO
from urllib.parse import urljoin

from environment import ROOT
from PIL import Image
from playwright.sync_api import Page, sync_playwright
from system_packages import installed_chromium

PICTURES = ROOT / "docs" / "pictures"
KNOWN_ROUND = runpy.run_path(str(ROOT / "tests" / "table.py"))["KNOWN_ROUND_TYPED"]


def take(page: Page, name: str) -> None:
    page.wait_for_load_state("networkidle")
    keep(page.screenshot(), name)


def keep(png: bytes, name: str) -> None:
    picture = Image.open(BytesIO(png)).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(PICTURES / f"{name}.png", optimize=True)


def walk(page: Page, link: str) -> None:
    page.goto(link)
    page.get_by_role("link", name="Go on with this game").first.click()
    take(page, "scoreboard")
    page.get_by_role("link", name="Enter hand").click()
    page.get_by_role("radio").nth(int(KNOWN_ROUND["out"])).check()
    for name, text in KNOWN_ROUND.items():
        if name != "out":
            page.locator(f"[name={name}]").fill(text)
    page.get_by_text("−85").wait_for()
    take(page, "round")
    page.goto(urljoin(link, "/meld?step=1&opened=no&cards=K K joker 8 8 8 8 Q 5"))
    take(page, "meld")
    page.goto(urljoin(link, "/leaderboard"))
    address = page.get_by_role("link", name="Print the leaderboard").get_attribute("href")
    pdf = page.request.get(urljoin(link, address)).body()
    keep(subprocess.check_output(["pdftoppm", "-png", "-r", "80", "-singlefile"], input=pdf), "poster")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    demo = [sys.executable, "-m", "scorekeeper", "demo", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
    with subprocess.Popen(demo, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            link = next(line.strip() for line in server.stdout or () if line.startswith("http"))
            browser = playwright.chromium.launch(
                executable_path=installed_chromium(),
                args=["--disable-background-networking", "--disable-component-update"],
            )
            walk(browser.new_page(viewport={"width": 1024, "height": 640}), link)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
