"""A click on Linear during a long fit of 20,000 points, beside the same click with no fit under way."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Event

from playwright.sync_api import expect

from scripts.harness import Board, Server, chromium

REPEATS = 3
LONG = "data=moons&n=20000&noise=1.5&gamma=200"
# A thread that has only woken to look round has used less than this.
_WORK_SECONDS = 0.001

# The clock's seconds at the click, and at the refresh after the next fit was painted.
_WATCH = """() => {
  const frame = () => document.querySelector('[data-testid=board]')?.dataset.frame;
  const before = frame();
  window.moments = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('No fit was painted.')), 30_000);
    let click;
    const note = (event) => (click = Date.now() - (performance.now() - event.timeStamp));
    addEventListener('pointerup', note, { capture: true, once: true });
    const stop = () => resolve([click / 1000, Date.now() / 1000]);
    const look = () => requestAnimationFrame(frame() === before ? look : stop);
    look();
  });
}"""


def thread_seconds(pid: int) -> dict[Path, float]:
    """Each thread's processor time. Linux only."""
    seconds = {}
    for path in Path(f"/proc/{pid}/task").glob("*/schedstat"):
        with suppress(OSError):  # It has ended.
            seconds[path] = int(path.read_text().split()[0]) / 1e9
    return seconds


def busiest_thread(pid: int) -> Path:
    before = thread_seconds(pid)
    time.sleep(0.3)
    after = thread_seconds(pid)
    return max(after.keys() & before.keys(), key=lambda path: after[path] - before[path])


def last_at_work(thread: Path, ended: Event) -> float:
    """The clock's seconds when the thread was last seen to have worked."""
    used, moment = 0.0, time.time()
    while not ended.wait(0.005):
        if (now := int(thread.read_text().split()[0]) / 1e9) > used + _WORK_SECONDS:
            used, moment = now, time.time()
    return moment


def click_linear(board: Board) -> tuple[float, float]:
    board.page.evaluate(_WATCH)
    board.choose("Linear")
    click, painted = board.page.evaluate("window.moments")
    expect(board.figure("Certificate")).to_have_text("Optimal")
    board.settle()
    return click, painted


def main() -> None:
    stopped, beside, alone = [], [], []
    with Server() as server, chromium() as browser, ThreadPoolExecutor(1) as watcher:
        board = Board(browser.new_page(viewport={"width": 1366, "height": 768}))
        board.open(f"{server.url}/?{LONG}")
        for repeat in range(2 * REPEATS):
            # With a new C, no cache has the linear fit.
            board.choose("RBF")
            board.type("C", str(1000 + repeat))
            expect(board.button("Stop")).to_be_visible(timeout=60_000)
            if repeat % 2:
                board.button("Stop").click()
                board.settle()
                click, painted = click_linear(board)
                alone.append(painted - click)
                continue
            board.page.wait_for_timeout(1000)
            ended = Event()
            last = watcher.submit(last_at_work, busiest_thread(server.pid), ended)
            try:
                click, painted = click_linear(board)
            finally:
                ended.set()
            assert last.result() > click - 0.2, "the long fit had ended before the click"
            stopped.append(last.result() - click)
            beside.append(painted - click)
    during, without = statistics.median(beside), statistics.median(alone)
    print(
        f"  the stale fit has stopped after {statistics.median(stopped):.2f} s, at worst {max(stopped):.2f} s"
    )
    print(f"  the linear fit is painted after {during:.2f} s")
    print(f"  with no fit under way, after {without:.2f} s: {without / during:.2f}×")
