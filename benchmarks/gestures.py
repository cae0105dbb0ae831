"""Fits painted a second in Chromium while a point or a slider moves, on loopback and over a network."""

import statistics
from collections.abc import Callable
from functools import partial
from urllib.parse import parse_qsl, urlencode

import numpy as np
from playwright.sync_api import Locator, WebSocket

from benchmarks.slow_link import slow_link
from scripts.harness import Board, Server, chromium
from svm_playground.scene.fits import Kind, Unfitted
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.link import read_link

SECONDS = 3
ROUNDS = 3
ROUND_TRIP_SECONDS = 0.08
_USUAL = {"kernel": "rbf", "test": "0", "n": "200"}
_LONG_RUN = "data=moons&noise=2&C=1000&view=smo"
_TASKS = (
    *("task=nu&data=moons", "task=regression", "task=one-class", "data=penguins&all_columns=1"),
    *("classes=3", "classes=5", "classes=5&strategy=ovr"),
)

# The moves come from inside the page, one for each refresh, as a hand's do. Sent from outside, they
# would measure the remote control.
_FOR_SECONDS = """async (target, [seconds, x, y]) => {
  const board = target.closest('[data-testid=board]');
  const [began, before] = [performance.now(), Number(board.dataset.frame)];
  const point = (clientX, clientY) => target.dispatchEvent(
    new PointerEvent('pointermove', {pointerId: 1, pointerType: 'mouse', clientX, clientY}));
  while (performance.now() - began < 1000 * seconds) {
    const share = Math.max(await new Promise(requestAnimationFrame) - began, 0) / 1000 / seconds;
    MOVE;
  }
  return (Number(board.dataset.frame) - before) / seconds;
}"""
_CIRCLE = "point(x + 45 * Math.sin(10 * share), y + 45 - 45 * Math.cos(10 * share))"
_ACROSS = "point(x + 200 * share, y)"
_THERE_AND_BACK = """target.value = +target.min + (target.max - target.min) * (1 - Math.abs(1 - 2 * share));
    target.dispatchEvent(new Event('input'))"""


def _rate(target: Locator, move: str = "", x: float = 0, y: float = 0) -> float:
    return float(target.evaluate(_FOR_SECONDS.replace("MOVE", move), [SECONDS, x, y]))


def _params(query: str) -> dict[str, str]:
    return _USUAL | dict(parse_qsl(query))


def _held_at(board: Board, x: float, y: float, measure: Callable[[], float]) -> float:
    board.page.mouse.move(x, y)
    board.page.mouse.down()
    try:
        return measure()
    finally:
        board.page.mouse.up()
        board.settle()


def drag_rate(board: Board, url: str, query: str = "data=moons") -> float:
    """A free support vector goes round in circles."""
    fit = fit_at_rest(read_link(_params(query))[0])
    assert not isinstance(fit, Unfitted)
    board.open(f"{url}/?{urlencode(_params(query))}")
    free = fit.points.X[fit.kinds == Kind.FREE]
    x, y = board.pixel(*free[np.argmin(np.linalg.norm(free, axis=1))])
    return _held_at(board, x, y, partial(_rate, board.surface, _CIRCLE, x, y))


def slider_rate(board: Board, url: str) -> float:
    """γ goes from one end of its slider to the other, and back."""
    board.open(f"{url}/?{urlencode(_params('data=moons'))}")
    return _rate(board.root.get_by_role("slider", name="γ slider"), _THERE_AND_BACK)


def play_rate(board: Board, url: str, page: str, query: str, button: str) -> float:
    board.open(f"{url}/{page}?{urlencode(_params(query))}")
    board.button(button).click()
    return _rate(board.surface)


def scrub_rate(board: Board, url: str) -> float:
    board.open(f"{url}/explore?{urlencode(_params('data=moons&view=path'))}")
    chart = board.exhibit.locator("[data-use=scrub]")
    box = chart.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2 - 100, box["y"] + box["height"] / 2
    return _held_at(board, x, y, partial(_rate, chart, _ACROSS, x, y))


def frame_kilobytes(board: Board, gesture: Callable[[], float]) -> float:
    """The mean of the live channel's replies, the first whole one included."""
    sizes: list[int] = []

    def listen(socket: WebSocket) -> None:
        if socket.url.endswith("/live"):
            socket.on("framereceived", lambda payload: sizes.append(len(payload)))

    board.page.on("websocket", listen)
    gesture()
    board.page.remove_listener("websocket", listen)
    return statistics.mean(sizes) / 1000


def main() -> None:
    with chromium() as browser, Server() as server, slow_link(server.port, ROUND_TRIP_SECONDS) as far:
        board, near = Board(browser.new_page(viewport={"width": 1366, "height": 768})), server.url
        play = partial(play_rate, board, near)
        # Each has its peer, and the share of the peer's rate that it is meant to reach.
        gestures: dict[str, tuple[Callable[[], float], str, float | None]] = {
            "drag": (partial(drag_rate, board, near), "drag", None),
            "drag, 2,000 points": (partial(drag_rate, board, near, "data=moons&n=2000"), "drag", 0.65),
            "drag, 80 ms away": (partial(drag_rate, board, far), "drag", 0.5),
            "γ slider": (partial(slider_rate, board, near), "drag", None),
            "γ slider, 80 ms away": (partial(slider_rate, board, far), "γ slider", 0.5),
            "sweep of C": (partial(play, "", "data=moons", "Sweep C"), "drag", 0.5),
            "sweep of γ": (partial(play, "", "data=moons&gamma=0.1", "Sweep γ"), "drag", 0.5),
            # A shorter run is played more slowly, so that each step can be seen.
            "playback of SMO": (partial(play, "solver", _LONG_RUN, "Play"), "drag", 0.5),
            "scrubbing the path": (partial(scrub_rate, board, near), "drag", 0.5),
            **{f"drag, {task}": (partial(drag_rate, board, near, task), "drag", None) for task in _TASKS},
        }
        rounds = [{name: gesture() for name, (gesture, *_) in gestures.items()} for _ in range(ROUNDS)]
        rates = {name: statistics.median(each[name] for each in rounds) for name in gestures}
        for name, (_, peer, target) in gestures.items():
            aim = f" (target {target})" if target else ""
            print(
                f"{name}: {rates[name]:.0f} fits a second, {rates[name] / rates[peer]:.2f} of the {peer}{aim}"
            )
        for name, target in (("drag", 12), ("γ slider", 12), ("drag, 2,000 points", None)):
            aim = f" (target {target})" if target else ""
            print(f"{name}: {frame_kilobytes(board, gestures[name][0]):.1f} KB a frame{aim}")
