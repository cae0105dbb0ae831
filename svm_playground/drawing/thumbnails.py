"""Small pictures of the data sets, as SVG."""

from functools import cache

import numpy as np

from svm_playground.drawing.palette import NEUTRAL, POSITIVE
from svm_playground.drawing.styles import COLOURS
from svm_playground.scene.changes import change_setting, choose_data
from svm_playground.scene.points import unedited_points
from svm_playground.scene.state import Scene

_WIDTH, _HEIGHT, _BORDER = 56, 38, 3
# A table and a pencil.
_ICONS = {
    "own": "M14 7h28v24H14zM14 15h28M14 23h28M24 7v24",
    "blank": "M17 31l2-8 17-17 6 6-17 17zM32 10l6 6",
}


@cache
def thumbnail(name: str) -> str:
    """A data set's name may be followed by a colon and a task."""
    outline = f'fill="none" stroke="{NEUTRAL}" stroke-width="2" stroke-linejoin="round"'
    marks = f'<path d="{_ICONS[name]}" {outline}/>' if name in _ICONS else _dots(name)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}">{marks}</svg>'


def _dots(name: str) -> str:
    name, _, task = name.partition(":")
    scene = change_setting(Scene().with_settings(n=160, noise=0.7), "task", task or "classify")
    points = unedited_points(choose_data(scene, name).data)
    spans = np.ptp(points.X, axis=0)
    share = np.divide(points.X - points.X.min(axis=0), spans, np.full_like(points.X, 0.5), where=spans > 0)
    places = (_BORDER, _HEIGHT - _BORDER) + share * (_WIDTH - 2 * _BORDER, 2 * _BORDER - _HEIGHT)
    return "".join(
        f'<path stroke="{colour}" stroke-width="{2.4 if len(points) > 20 else 6}" stroke-linecap="round" '
        f'd="{"".join(f"M{x:.1f} {y:.1f}h0" for x, y in places[points.members == k])}"/>'
        for k, colour in enumerate(COLOURS[: len(points.class_names)] or [POSITIVE])
    )
