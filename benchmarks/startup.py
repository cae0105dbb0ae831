"""From the command to the first painted picture, beside plain Streamlit."""

import statistics
import time
from collections.abc import Sequence

from playwright.sync_api import Browser

from benchmarks.board import PLAIN_STREAMLIT
from scripts.harness import STREAMLIT_RUN, Server, chromium

PAINTED = "[data-testid=board][data-frame]:not([data-frame='0'])"
APPS = (("Playground", STREAMLIT_RUN, PAINTED), ("Plain", PLAIN_STREAMLIT, ".gtitle"))


def seconds_to_paint(browser: Browser, command: Sequence[str], picture: str) -> tuple[float, float]:
    """Until the port opens, and until a browser with an empty cache shows the picture."""
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        began = time.monotonic()
        with Server(command) as server:
            listening = time.monotonic()
            page.goto(server.url, wait_until="commit")
            page.wait_for_selector(picture)
            return listening - began, time.monotonic() - began


def main() -> None:
    totals = []
    with chromium() as browser:
        for name, command, picture in APPS:
            runs = [seconds_to_paint(browser, command, picture) for _ in range(5)]
            listening, painted = map(statistics.median, zip(*runs, strict=True))
            totals.append(painted)
            print(f"{name}: listening after {listening:.2f} s, painted after {painted:.2f} s")
    print(f"{totals[0] / totals[1]:.2f}× the time of plain Streamlit")
