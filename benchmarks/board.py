"""The board in real Chromium, beside plain Streamlit."""

import statistics
import time
from collections.abc import Callable

from playwright.sync_api import Locator, Page

from benchmarks.gestures import drag_rate
from benchmarks.measure import megabytes, timed
from scripts.harness import STREAMLIT_RUN, Board, Server, chromium

REPEATS = 9
PLAIN_STREAMLIT = tuple(
    "benchmarks/plain_streamlit.py" if part == "app.py" else part for part in STREAMLIT_RUN
)

# From the input event until the picture's description has changed and the next refresh has come.
_WATCH = """(describe) => {
  const read = new Function(`return ${describe}`);
  const before = read();
  window.latency = new Promise((resolve) => {
    let began;
    for (const type of ['pointerup', 'keydown']) {
      addEventListener(type, (event) => { began = event.timeStamp; }, {capture: true, once: true});
    }
    const stop = () => resolve(performance.now() - began);
    const look = () => requestAnimationFrame(read() === before ? look : stop);
    look();
  });
}"""
_BOARD_FRAME = "document.querySelector('[data-testid=board]').dataset.frame"
_BOARD_WINDOW = "document.querySelector('[data-testid=board]').dataset.window"
_PLAIN_TITLE = "document.querySelector('.gtitle')?.textContent"


def latency(page: Page, describe: str, change: Callable[[int], None]) -> float:
    times = []
    for repeat in range(REPEATS):
        page.evaluate(_WATCH, describe)
        change(repeat)
        times.append(float(page.evaluate("window.latency")))
        time.sleep(0.8)
    return statistics.median(times)


def control_latencies(board: Board, url: str) -> dict[str, float]:
    side = board.page.locator("[data-testid=stSidebar], [data-testid=sidebar]")

    def typed(field: Locator, value: int) -> None:
        field.fill(str(value))
        field.press("Enter")

    changes: dict[str, Callable[[int], None]] = {
        "kernel": lambda k: board.choose(("Linear", "Polynomial", "RBF")[k % 3]),
        "solver": lambda k: board.choose(("Primal", "Dual", "SMO")[k % 3]),
        "typed C": lambda k: board.type("C", str(k + 2)),
        "layer": lambda _: board.root.get_by_role("checkbox", name="Shade by f").click(),
        "data set": lambda k: side.get_by_role("button", name=("Circles", "XOR", "Spirals")[k % 3]).click(),
        "seed": lambda k: typed(side.get_by_role("spinbutton", name="Seed"), k + 1),
        "standardise": lambda _: side.get_by_text("Standardise").click(),
    }
    results = {}
    for seed, (name, change) in enumerate(changes.items(), start=100):
        board.open(f"{url}/?data=moons&kernel=rbf&seed={seed}")
        results[name] = latency(board.page, _BOARD_FRAME, change)
    return results


def largest_scene(board: Board, kernel: str) -> None:
    with Server() as server:
        url = f"{server.url}/?data=moons&n=20000&test=0&noise=1.5&kernel={kernel}&gamma=1"
        ms, _ = timed(lambda: board.open(url))
        zoom = latency(
            board.page, _BOARD_WINDOW, lambda k: board.button(("Zoom in", "Zoom out")[k % 2]).click()
        )
        peak = megabytes(server.pid, peak=True)
    print(f"20,000 points, {kernel}: drawn in {ms / 1000:.1f} s, zoom {zoom:.0f} ms, peak {peak:.0f} MB")


def main() -> None:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        with Server(PLAIN_STREAMLIT) as plain:
            page.goto(plain.url)
            page.wait_for_selector(".gtitle")
            peer = latency(page, _PLAIN_TITLE, lambda _: page.get_by_role("slider").press("ArrowRight"))
        print(f"Plain Streamlit, slider to repaint: {peer:.0f} ms, or {1000 / peer:.1f} fits a second")
        with Server() as server:
            rate = drag_rate(Board(page), server.url)
            print(f"Drag: {rate:.0f} fits a second (target 40), {rate * peer / 1000:.0f}×")
            for name, ms in control_latencies(Board(page), server.url).items():
                print(f"{name}: {ms:.0f} ms (target 200), {peer / ms:.1f}× faster")
        for kernel in ("linear", "rbf"):
            largest_scene(Board(page), kernel)
