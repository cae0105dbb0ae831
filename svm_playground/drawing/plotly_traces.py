"""Each item of a display list as Plotly traces, in plain dicts."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from svm_core.linalg import Array
from svm_playground.drawing.display_list import Dots, Drawing, Item, KeyEntry, Label, Shading, Style
from svm_playground.drawing.plotly_text import literal, text_width, wrapped

Json = dict[str, Any]

KEY_WIDTH = 200
_DASHES = {"solid": "solid", "dash": "7px,5px", "dot": "2px,4px"}
# Plotly's symbol, and its size for a radius of 1.
_SYMBOLS = {
    "disc": ("circle", 2),
    "triangle": ("triangle-up", 2.2),
    "square": ("square", 1.75),
    "diamond": ("diamond", 1.85),
    "wedge": ("triangle-down", 2.2),
    "plus": ("cross", 1.9),
    "star": ("star", 2),
    "hourglass": ("hourglass", 1.9),
    "pentagon": ("pentagon", 2.1),
    "bowtie": ("bowtie", 1.9),
    "ring": ("circle", 2),
    "cross": ("x-thin", 2),
    "dial": ("circle", 2),
    "area": ("square", 1.6),
}
_CLEAR = "rgba(0,0,0,0)"
_SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])


def _trace(group: str, xy: Any, **more: Any) -> Json:
    x, y = np.reshape(xy, (-1, 2)).T.astype(float)
    plain = {"type": "scatter", "showlegend": False, "hoverinfo": "skip"}
    return {**plain, "name": group, "legendgroup": group, "x": x, "y": y, **more}


def _pieces(pieces: Array) -> Array:
    """Lines of equal length, with a gap after each."""
    return np.concatenate([pieces, np.full((len(pieces), 1, 2), np.nan)], axis=1)


def _line(style: Style) -> Json:
    line = {"color": style["colour"], "width": style["width"], "dash": _DASHES[style["dash"]]}
    return {"mode": "lines", "line": line, "opacity": style["opacity"]}


def _area(style: Style) -> Json:
    area: Json = {"mode": "none", "fill": "toself", "fillcolor": style["colour"], "opacity": style["opacity"]}
    if style["shape"] != "hatch":
        return area
    lines = {"shape": "/", "fgcolor": style["colour"], "bgcolor": _CLEAR, "size": 7, "solidity": 0.2}
    return area | {"fillcolor": _CLEAR, "fillpattern": lines}


def marker_look(style: Style, radii: Any) -> Json:
    (symbol, size), colour = _SYMBOLS[style["shape"]], style["colour"]
    fill, rim = ("$paper", colour) if style["hollow"] else (colour, "$paper")
    if style["shape"] in ("ring", "cross"):
        fill, rim = _CLEAR, colour
    line = {"color": rim, "width": style["width"], "dash": "solid" if style["dash"] == "solid" else "3px,2px"}
    marker = {
        "symbol": symbol,
        "size": size * radii,
        "color": fill,
        "line": line,
        "opacity": style["opacity"],
    }
    return {"mode": "markers", "marker": marker}


def _arrow(style: Style, size: list[float] | float) -> Json:
    head = {"symbol": "arrow", "angleref": "previous", "size": size, "color": style["colour"], "opacity": 1}
    return _line(style) | {"mode": "lines+markers", "marker": head | {"line": {"width": 0}}}


def legend_trace(entry: KeyEntry) -> Json:
    """It has no points, and switches its whole group. Plotly shows one part of a swatch."""
    style, _, radius = entry["swatch"][0]
    if style["shape"] == "area":
        look = marker_look(entry["swatch"][-1][0], 9)
        look["marker"] |= {"gradient": {"type": "horizontal", "color": style["colour"]}, "opacity": 0.5}
    elif style["shape"] == "hatch":
        look = _area(style)
    elif style["shape"] in _SYMBOLS:
        look = marker_look(style, min(radius, 7))
    else:
        look = _arrow(style, 9) if style["shape"] == "arrow" else _line(style)
    name = wrapped(", ".join(filter(None, (entry["name"], entry["detail"]))), KEY_WIDTH - 30, 13)
    return _trace(entry["group"], [np.nan, np.nan], **look, name=name, showlegend=True)


class Plot:
    """A drawing at a size in pixels. It remembers where things lie, so that a label can find a clear spot."""

    def __init__(self, drawing: Drawing, width: float, height: float) -> None:
        self.drawing, self.xy, self.size = drawing, drawing["dots"]["xy"], np.array([width, height])
        self.corner = np.array(drawing["window"][::2])
        self.scale = self.size / (drawing["window"][1::2] - self.corner)
        radii = drawing["dots"]["radii"] + 2
        self.taken = np.column_stack([self._pixels(self.xy), radii, radii])[drawing["dots"]["look"] >= 0]

    def _pixels(self, xy: Any) -> Array:
        return np.asarray((xy - self.corner) * self.scale)

    def traces(self, item: Item) -> list[Json]:
        group, (left, right, bottom, top) = item["group"], self.drawing["extent"]
        match item["kind"]:
            case "path":
                xy = (left, bottom) + item["path"].astype(float) * (right - left, top - bottom)
                look = (_line if item["style"]["shape"] == "line" else _area)(item["style"])
                return [_trace(group, xy, **look)]
            case "shading":
                return [self._heatmap(item)]
            case "marks" if item["style"]["shape"] == "dial":
                angles = 2 * np.pi * item["shares"][:, None] * np.linspace(0, 1, 21)
                rims = item["radii"][:, None, None] * np.stack([np.sin(angles), np.cos(angles)], axis=2)
                outlines = self.xy[item["rows"], None] + np.insert(rims, 0, 0, axis=1) / self.scale
                return [_trace(group, _pieces(outlines), **_area(item["style"]))]
            case "marks":
                return [_trace(group, self.xy[item["rows"]], **marker_look(item["style"], item["radii"]))]
            case "segments":
                starts = self.xy[item["rows"]]
                ends = np.stack([starts, starts + item["moves"]], axis=1)
                return [_trace(group, _pieces(ends), **_line(item["style"]))]
            case "arrow":
                length = float(np.hypot(*self._pixels(item["end"]) - self._pixels(item["start"])))
                look = _arrow(item["style"], [0, min(11, length)])
                return [_trace(group, [item["start"], item["end"]], **look)]
            case "label":
                return self._label(item)

    def _heatmap(self, item: Shading) -> Json:
        (left, right, bottom, top), z = self.drawing["extent"], item["values"]
        stops = [
            [at, f"rgba({','.join(map(str, bytes.fromhex(end['colour'][1:])))},{share * end['opacity']:.3f})"]
            for end, places in zip(item["styles"], (((0, 1), (0.5, 0)), ((0.5, 0), (1, 1))), strict=True)
            for at, share in places
        ]
        axes = {"x": np.linspace(left, right, z.shape[1]), "y": np.linspace(bottom, top, len(z)), "z": z}
        scale = {"colorscale": stops, "zmin": -127, "zmax": 127, "zsmooth": "best", "showscale": False}
        return _trace(item["group"], [], type="heatmap", **axes, **scale)

    def _label(self, item: Label) -> list[Json]:
        at, towards = self.xy[item["at"]] if isinstance(item["at"], int) else item["at"], item["towards"]
        half, sides = np.array([text_width(item["text"], item["size"]), item["size"]]) / 2, _SIDES[:4]
        if towards:
            sides = _SIDES[np.argsort(-_SIDES @ towards / np.hypot(*_SIDES.T), kind="stable")]
        spots = self._pixels(at) + sides * (half + item["reach"] + 2)
        overlaps = np.maximum(half + self.taken[:, 2:] - np.abs(spots[:, None] - self.taken[:, :2]), 0)
        is_cut = (np.minimum(spots, self.size - spots) < half).any(axis=1)
        covered = overlaps.prod(axis=2).sum(axis=1) + 1e9 * is_cut
        if covered.min() and not towards:
            return []
        self.taken = np.vstack([self.taken, [*spots[covered.argmin()], *half]])
        across, up = sides[covered.argmin()]
        words = {
            "text": [literal(item["text"])],
            "textposition": f"{('middle', 'top', 'bottom')[up]} {('center', 'right', 'left')[across]}",
            "textfont": {"color": item["colour"], "size": item["size"], "weight": 600, "shadow": "auto"},
            # Plotly keeps the words clear of their marker.
            "marker": {"size": 1.6 * item["reach"], "opacity": 0},
        }
        return [_trace(item["group"], at, mode="markers+text", **words)]


def dot_traces(dots: Dots, axis_names: tuple[str, str]) -> Iterator[Json]:
    # In turns, or in a crowd the class drawn last would bury the others.
    turns = np.arange(len(dots["xy"])) % (1 if len(dots["xy"]) < 1000 else 10)
    for turn in np.unique(turns):
        for index, look in reversed(list(enumerate(dots["looks"]))):
            if not (chosen := (dots["look"] == index) & (turns == turn)).any():
                continue
            readings = [r for r in dots["readings"] if not np.isnan(r["values"][chosen]).all()]
            lines = [
                f"<b>Point %{{customdata[0]}}, {literal(look['name'])}</b>",
                *(f"{literal(name)} = %{{{axis}}}" for name, axis in zip(axis_names, "xy", strict=True)),
                *(f"{r['name']} = %{{customdata[{i}]:.3~g}}" for i, r in enumerate(readings, 1)),
                "%{text}<extra></extra>",
            ]
            yield _trace(
                look["group"],
                dots["xy"][chosen],
                **marker_look(look["style"], dots["radii"][chosen]),
                customdata=np.column_stack([dots["numbers"], *(r["values"] for r in readings)])[chosen],
                text=[dots["notes"][note] for note in dots["note"][chosen].tolist()],
                hoverinfo="all",
                hovertemplate="<br>".join(lines),
            )
