"""The board in real Chromium, beside plain Streamlit."""

import statistics
import time
from collections.abc import Callable
from urllib.parse import parse_qsl

import numpy as np
from playwright.sync_api import Locator, Page

from benchmarks.measure import megabytes, timed
from scripts.harness import STREAMLIT_RUN, Board, Server, chromium
from svm_playground.scene.fits import Kind, Unfitted
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.link import read_link

DRAG_SECONDS = 4
REPEATS = 9
_TASKS = {
    "task=nu&data=moons": 45,
    "task=regression": 45,
    "task=one-class": 45,
    "data=penguins&all_columns=1": 45,
    "classes=3": 45,
    "classes=5": 30,
    "classes=5&strategy=ovr": 30,
}
PLAIN_STREAMLIT = tuple(
    "benchmarks/plain_streamlit.py" if part == "app.py" else part for part in STREAMLIT_RUN
)

# The moves come from inside the page, one for each refresh, as a hand's do. Sent from outside, they
# would measure the remote control.
_CIRCLE = """async (surface, [x, y, seconds]) => {
  const board = surface.closest('[data-testid=board]');
  const [began, before] = [performance.now(), Number(board.dataset.frame)];
  while (performance.now() - began < 1000 * seconds) {
    const turn = (await new Promise(requestAnimationFrame) - began) / 300;
    const place = {clientX: x + 45 * Math.sin(turn), clientY: y + 45 - 45 * Math.cos(turn)};
    surface.dispatchEvent(new PointerEvent('pointermove', {pointerId: 1, pointerType: 'mouse', ...place}));
  }
  return (Number(board.dataset.frame) - before) / seconds;
}"""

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


def drag_rate(board: Board, url: str, training_points: int, task: str = "data=moons") -> float:
    params = {"kernel": "rbf", "test": "0", "n": str(training_points), **dict(parse_qsl(task))}
    fit = fit_at_rest(read_link(params)[0])
    assert not isinstance(fit, Unfitted)
    board.open(f"{url}/?{'&'.join(map('='.join, params.items()))}")
    free = fit.points.X[fit.kinds == Kind.FREE]
    x, y = board.pixel(*free[np.argmin(np.linalg.norm(free, axis=1))])
    board.page.mouse.move(x, y)
    board.page.mouse.down()
    rate = float(board.surface.evaluate(_CIRCLE, [x, y, DRAG_SECONDS]))
    board.page.mouse.up()
    board.settle()
    return rate


def task_drags(board: Board, url: str) -> None:
    peer = drag_rate(board, url, 200)
    for task, target in _TASKS.items():
        rate = drag_rate(board, url, 200, task)
        print(f"Drag, {task}: {rate:.0f} fits a second (target {target}), {rate / peer:.2f} of two classes")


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
            for points, target in ((200, 40), (2000, 10)):
                rate = drag_rate(Board(page), server.url, points)
                ratio = rate * peer / 1000
                print(f"Drag, n = {points}: {rate:.0f} fits a second (target {target}), {ratio:.0f}×")
            task_drags(Board(page), server.url)
            for name, ms in control_latencies(Board(page), server.url).items():
                print(f"{name}: {ms:.0f} ms (target 200), {peer / ms:.1f}× faster")
        for kernel in ("linear", "rbf"):
            largest_scene(Board(page), kernel)
