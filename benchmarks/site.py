"""The static site beside the server: the first picture, the start, its download, and drags."""

import gzip
import statistics
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, ViewportSize

from benchmarks.board import control_latencies
from benchmarks.gestures import drag_rate
from benchmarks.startup import PAINTED, seconds_to_paint
from scripts.harness import STREAMLIT_RUN, Board, Server, chromium, publish, static_host

REPEATS = 5
SCREEN: ViewportSize = {"width": 1366, "height": 768}
ADDRESSES = ("", "duality", "explore", "lessons?lesson=penguins", "lessons?lesson=slack")
# Seconds from the start of the navigation, by the page's own clock.
_WATCH = f"""
window.moments = {{}};
new MutationObserver(() => {{
  if (document.querySelector("{PAINTED}")) moments.painted ??= performance.now() / 1000;
  if (/idle|working/.test(document.body?.dataset.state)) moments.ready ??= performance.now() / 1000;
}}).observe(document, {{ subtree: true, attributeFilter: ['data-frame', 'data-state'] }});
"""


def arrive(browser: Browser, address: str, moment: str) -> dict[str, float]:
    """With an empty cache."""
    with browser.new_page(viewport=SCREEN) as page:
        page.add_init_script(_WATCH)
        page.goto(address, wait_until="commit")
        page.wait_for_function(f"moments.{moment} && moments.painted", polling=200)
        return dict(page.evaluate("moments"))


def typical_arrival(browser: Browser, address: str, moment: str) -> dict[str, float]:
    runs = [arrive(browser, address, moment) for _ in range(REPEATS)]
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def megabytes_before_ready(browser: Browser, url: str, folder: Path) -> tuple[float, float]:
    """As the files lie, and from a host that compresses text."""
    with browser.new_context(viewport=SCREEN, service_workers="block") as context:
        paths: set[str] = set()
        context.on("request", lambda request: paths.add(urlsplit(request.url).path))
        Board(context.new_page()).open(url)
    files = [folder / ("index.html" if path == "/" else path[1:]) for path in paths if path.startswith("/")]
    contents = [file.read_bytes() for file in files]
    return sum(map(len, contents)) / 1e6, sum(len(gzip.compress(content)) for content in contents) / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        publish(Path(folder))
        cold = statistics.median(seconds_to_paint(browser, STREAMLIT_RUN, PAINTED)[1] for _ in range(3))
        print(f"Server, from its command to the first picture: {cold:.2f} s")
        with static_host(Path(folder)) as site, Server() as server:
            for address in ADDRESSES:
                peer = typical_arrival(browser, f"{server.url}/{address}", "painted")["painted"]
                times = typical_arrival(browser, f"{site.url}/{address}", "ready")
                print(
                    f"/{address}: first picture {times['painted']:.2f} s (target 1), "
                    f"{peer / times['painted']:.1f}× as soon as from a running server; "
                    f"ready {times['ready']:.2f} s (target 4)"
                )
            plain, compressed = megabytes_before_ready(browser, site.url, Path(folder))
            print(f"Until ready: {compressed:.1f} MB compressed (target 12), {plain:.1f} MB as it lies")
            board = Board(browser.new_page(viewport=SCREEN))
            for points, target in ((200, "0.8×"), (2000, "15")):
                runs = [
                    [drag_rate(board, host.url, f"data=moons&n={points}") for host in (site, server)]
                    for _ in range(3)
                ]
                rate, peer = map(statistics.median, zip(*runs, strict=True))
                print(f"Drag, n = {points}: {rate:.0f}/s, {rate / peer:.2f}× the server (target {target})")
            here, there = (control_latencies(board, host.url) for host in (site, server))
            for name, ms in here.items():
                print(f"{name}: {ms:.0f} ms, {there[name] / ms:.1f}× as fast as the server")
