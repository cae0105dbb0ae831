"""Remake the README's picture, and its moving picture of a drag: `python -m scripts.screenshot`."""

import io
import math
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from scripts.harness import ROOT, Board, Server, chromium
from svm_playground.scene.fits import Kind, Unfitted
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.link import read_link

_DRAGGED = {"data": "moons", "n": "60", "noise": "0.7", "test": "0", "kernel": "rbf", "gamma": "1", "C": "10"}
# A screenshot has no mouse pointer, so one is drawn.
_POINTER = ((2, 2), (2, 26), (8, 20), (12, 29), (16, 27), (12, 19), (20, 19))
_STILLS, _MS_A_STILL, _RADIUS = 36, 80, 45


def _stills_of_a_drag(board: Board, url: str) -> Iterator[Image.Image]:
    """A support vector goes once round a circle, so the picture loops."""
    fit = fit_at_rest(read_link(_DRAGGED)[0])
    assert not isinstance(fit, Unfitted)
    board.open(f"{url}/?{'&'.join(map('='.join, _DRAGGED.items()))}")
    free, box = fit.points.X[fit.kinds == Kind.FREE], board.surface.bounding_box()
    assert box
    x, y = board.pixel(*free[np.argmin(np.linalg.norm(free, axis=1))])
    board.page.mouse.move(x, y)
    board.page.mouse.down()
    for turn in np.linspace(0, 2 * math.pi, _STILLS + 1)[1:]:
        before = board.frames
        across, down = x + _RADIUS * math.sin(turn), y + _RADIUS * (1 - math.cos(turn))
        board.page.mouse.move(across, down)
        expect(board.root).not_to_have_attribute("data-frame", str(before))
        still = Image.open(io.BytesIO(board.page.screenshot(clip=box))).convert("RGB")
        pointer = [(across - box["x"] + right, down - box["y"] + below) for right, below in _POINTER]
        ImageDraw.Draw(still).polygon(pointer, fill="black", outline="white")
        yield still


if __name__ == "__main__":
    with Server() as server, chromium() as browser:
        board = Board(browser.new_page(viewport={"width": 1366, "height": 768}), unfolded=())
        board.open(server.url)
        board.page.screenshot(path=ROOT / "docs" / "screenshot.png")
        stills = [*_stills_of_a_drag(board, server.url)]
    # With one palette, each still stores only what moved.
    palette = stills[0].quantize(96, Image.Quantize.FASTOCTREE)
    first, *rest = (still.quantize(palette=palette, dither=Image.Dither.NONE) for still in stills)
    first.save(ROOT / "docs" / "drag.gif", save_all=True, append_images=rest, duration=_MS_A_STILL, loop=0)
