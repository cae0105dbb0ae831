"""Plotly figures as plain dicts: its Python classes take longer to validate one than a frame lasts.

The browser fills in the theme: the colours below that start with $, the fonts and the axes' look.
"""

import re
from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.class_codes import members_of
from svm_core.linalg import Array
from svm_playground.blocks.kinds import Block, ChartOptions
from svm_playground.drawing import plotly_text, styles
from svm_playground.drawing.display_list import Style
from svm_playground.drawing.packing import packed
from svm_playground.drawing.palette import NEGATIVE, POSITIVE
from svm_playground.drawing.palette import ROSE as ROSE
from svm_playground.drawing.palette import TEAL as TEAL
from svm_playground.drawing.plotly_traces import marker_look
from svm_playground.wording import short

Trace = dict[str, Any]
INK, MUTED, ACCENT, PAPER = "$ink", "$muted", "$accent", "$paper"
# For the sign of a number, where orange and blue would suggest a class.
SIGNED = [[0, ROSE], [0.5, "rgba(138,147,163,0.14)"], [1, TEAL]]
CLASS_SCALE = [[0, NEGATIVE], [0.5, "#f1f1f1"], [1, POSITIVE]]
CLASS_COLOURS = {-1: NEGATIVE, 1: POSITIVE}


def numbers(values: ArrayLike, dtype: str = "f8") -> dict[str, str]:
    """One of Plotly's typed arrays, which are compact and can hold NaN."""
    array = np.atleast_1d(np.asarray(values, dtype=float))
    shape = ",".join(map(str, array.shape))
    return {"dtype": dtype, "bdata": packed(array, f"<{dtype}"), "shape": shape}


def literal(name: str) -> str:
    """Plotly reads tags in any text, and a notation renames symbols, so a user's words are escaped."""
    return re.sub(
        r"[αβ\\]|(?<![a-zA-Z])b(?![a-zA-Z])", lambda letter: f"&#{ord(letter[0])};", plotly_text.literal(name)
    )


def figure(
    description: str, traces: Sequence[Trace] | None, layout: dict[str, Any], **more: Unpack[ChartOptions]
) -> Block:
    return {
        "kind": "figure",
        "description": description,
        "figure": None if traces is None else {"data": traces, "layout": layout},
        **more,
    }


def axis(title: str = "", /, **more: Any) -> dict[str, Any]:
    return {"title": {"text": title}, **more}


def categories(title: str, values: Sequence[float]) -> dict[str, Any]:
    """An axis with a cell for each value."""
    ticks = {
        "tickvals": list(range(len(values))),
        "ticktext": [short(value) for value in values],
        "ticks": "",
    }
    return axis(title, range=[-0.5, len(values) - 0.5], showline=False, **ticks)


def line(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    name: str = "",
    width: float = 2,
    dash: str = "solid",
    **more: Any,
) -> Trace:
    style = {"color": colour, "width": width, "dash": dash}
    named = {"name": name, "showlegend": bool(name), "hoverinfo": "skip"}
    return {"mode": "lines", "x": numbers(x), "y": numbers(y), "line": style, **named, **more}


def dot(
    x: ArrayLike, y: ArrayLike, colour: str, name: str = "", symbol: str = "circle", size: int = 12
) -> Trace:
    marker = {"color": colour, "symbol": symbol, "size": size, "line": {"width": 2 * symbol.endswith("open")}}
    named = {"name": name, "showlegend": bool(name), "hoverinfo": "skip", "cliponaxis": False}
    return {"mode": "markers", "x": numbers(x), "y": numbers(y), "marker": marker, **named}


def marks(places: Array, style: Style, radius: float) -> Trace:
    """In one of the board's own styles."""
    return {**dot(places[:, 0], places[:, 1], ""), **marker_look(style, radius)}


def class_points(
    x: Array,
    y: Array,
    signs: NDArray[np.int64],
    point_numbers: NDArray[np.int64],
    chosen: int | None,
    size: float = 0,
    hollow: bool = False,
) -> list[Trace]:
    """Points in their class's colour and shape. A click selects one; `chosen` is the selected one's index."""
    radius, members = (size or (11 if len(signs) <= 20 else 8)) / 2, members_of(signs)
    traces: list[Trace] = [
        {
            **marks(np.column_stack([x, y])[members == k], styles.marker(k, radius, hollow), radius),
            "customdata": point_numbers[members == k].tolist(),
            "hoverinfo": "all",
            "hovertemplate": "Point %{customdata}<extra></extra>",
        }
        for k in range(max(members.max(initial=0), 1) + 1)
    ]
    return traces if chosen is None else [*traces, dot(x[chosen], y[chosen], ACCENT, "", "circle-open", 20)]


def points_3d(
    places: Array, signs: NDArray[np.int64], point_numbers: NDArray[np.int64], sizes: Array
) -> list[Trace]:
    return [
        {
            "type": "scatter3d",
            "mode": "markers",
            **coordinates(places[signs == sign]),
            "marker": {
                "color": CLASS_COLOURS[sign],
                "symbol": symbol,
                "size": (sizes[signs == sign]).tolist(),
                "line": {"width": 0},
                "opacity": 1,
            },
            "customdata": point_numbers[signs == sign].tolist(),
            "hovertemplate": "Point %{customdata}<extra></extra>",
            "showlegend": False,
        }
        for sign, symbol in ((-1, "diamond"), (1, "circle"))
        if (signs == sign).any()
    ]


def coordinates(places: Array) -> dict[str, Any]:
    return {name: numbers(column) for name, column in zip("xyz", places.T, strict=True)}


def line_3d(places: Array, colour: str, name: str = "", width: float = 4, dash: str = "solid") -> Trace:
    return {**line([], [], colour, name, width, dash), "type": "scatter3d", **coordinates(places)}


def space(
    titles: Sequence[str], ranges: ArrayLike, eye: Sequence[float] = (1.25, -1.35, 0.65)
) -> dict[str, Any]:
    """A 3-D layout whose camera stays where the user has turned it."""
    # Plotly scales each axis by the extent of what is drawn, and a surface remembers every scale that it has
    # had: one flat frame spoils all later ones. Empty labels at two corners keep the extent that of the box.
    corners = [label(x, y, "", z=z) for x, y, z in np.asarray(ranges).T.tolist()]
    axes = {
        f"{name}axis": axis(title, range=ends)
        for name, title, ends in zip("xyz", titles, np.asarray(ranges).tolist(), strict=True)
    }
    camera = {"eye": dict(zip("xyz", eye, strict=True)), "center": {"x": 0, "y": 0, "z": -0.16}}
    shape = {"aspectmode": "manual", "aspectratio": {"x": 1, "y": 1, "z": 0.75}}
    return {
        "scene": {**axes, **shape, "camera": camera, "annotations": corners},
        "margin": dict.fromkeys("lrtb", 0),
    }


def label(x: float, y: float, words: str, colour: str = MUTED, **more: Any) -> dict[str, Any]:
    return {"x": x, "y": y, "text": words, "showarrow": False, "font": {"color": colour}, **more}


def rule(name: str, at: float, colour: str = MUTED, dash: str = "dot", width: float = 1.2) -> dict[str, Any]:
    """A line right across the plot, at a value of the axis "x" or "y"."""
    other = "y" if name == "x" else "x"
    ends = {f"{name}0": at, f"{name}1": at, f"{other}0": 0, f"{other}1": 1, f"{other}ref": "paper"}
    return {"type": "line", **ends, "line": {"color": colour, "dash": dash, "width": width}, "layer": "below"}


def padded(low: float, high: float, share: float = 0.08) -> list[float]:
    border = share * ((high - low) or abs(high) or 1.0)
    return [float(low - border), float(high + border)]
