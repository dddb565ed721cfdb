"""Remake the pictures in docs/pictures/ from the made-up demo club. Run it with the tests' Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
ROUND = {
    "side0-count_clean": "3",
    "side0-count_dirty": "3",
    "side0-melded": "685",
    "side0-left": "35",
    "side1-count_clean": "2",
    "side1-count_dirty": "1",
    "side1-count_red_threes": "1",
    "side1-melded": "420",
    "side1-left": "85",
}


def take(page: Page, name: str) -> None:
    page.wait_for_load_state("networkidle")
    page.screenshot(path=PICTURES / f"{name}.png")


def walk(page: Page, link: str) -> None:
    page.goto(link)
    page.get_by_role("link", name="Go on with this game").first.click()
    page.get_by_role("link", name="Enter round").click()
    page.get_by_role("radio").first.check()
    for name, text in ROUND.items():
        page.locator(f"[name={name}]").fill(text)
    page.get_by_text("−85").wait_for()
    take(page, "round")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    demo = [sys.executable, "-m", "scorekeeper", "demo", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
    with subprocess.Popen(demo, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            link = next(line.strip() for line in server.stdout or () if line.startswith("http"))
            browser = playwright.chromium.launch(
                executable_path=os.environ.get("SCOREKEEPER_CHROMIUM") or shutil.which("chromium"),
                args=["--disable-background-networking", "--disable-component-update"],
            )
            walk(browser.new_page(viewport={"width": 1024, "height": 640}), link)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
