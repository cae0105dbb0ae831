"""Remake the README's picture: `python -m scripts.screenshot`."""

from scripts.harness import ROOT, Board, Server, chromium

if __name__ == "__main__":
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        Board(page, unfolded=()).open(server.url)
        page.screenshot(path=ROOT / "docs" / "screenshot.png")
