"""The items from which each kind of model makes its picture."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svm_core.linalg import Array
from svm_playground.drawing import styles
from svm_playground.drawing.display_list import Dots, Item, Label, Marks, Pair, Path, Segments, Style
from svm_playground.scene.fits import Kind
from svm_playground.scene.state import Window

_KINDS = {Kind.OUTSIDE: "not an SV", Kind.FREE: "free SV", Kind.BOUNDED: "bounded SV", Kind.TEST: "test"}
# Every note that a point may have, and each point's place among them.
Notes = tuple[list[str], NDArray[np.int8]]


@dataclass(frozen=True)
class Canvas:
    """`extent` runs past the `window`, so that the start of a pan shows no gap."""

    window: Window
    extent: Window
    aspect: float
    layers: Collection[str]
    dots: Dots
    at_rest: bool


@dataclass(frozen=True)
class Picture:
    """What a model adds to the points. `value` names the last line of a point's hover, and gives it."""

    field: list[Item]
    under: list[Item]
    over: list[Item]
    value: tuple[str, Array]
    notes: Notes


def notes_of(
    kinds: NDArray[np.int64], fault: NDArray[np.bool_] | NDArray[np.intp], faults: Sequence[str]
) -> Notes:
    """`fault` counts through `faults` from 1, and is 0 for a point that has none."""
    notes = [", ".join(filter(None, (_KINDS.get(kind), words))) for kind in Kind for words in ("", *faults)]
    return notes, ((len(faults) + 1) * kinds + fault).astype(np.int8)


def path(group: str, style: Style, places: Array) -> Path:
    return Path(kind="path", group=group, style=style, path=places.astype(np.float32))


def label(group: str, text: str, size: float, at: int | Pair, reach: float, towards: Pair | None) -> Label:
    colour = styles.LABEL_COLOURS.get(group, "$ink")
    return Label(
        kind="label", group=group, text=text, colour=colour, size=size, at=at, reach=reach, towards=towards
    )


def ring_room(radii: NDArray[np.float32]) -> NDArray[np.float32]:
    """A ring's radius over its point's. It clears a triangle's corners."""
    return np.asarray(1.35 + np.minimum(3.2 / radii, 0.75))


def reach(dots: Dots, row: int) -> float:
    return float(dots["radii"][row] * ring_room(dots["radii"][row]))


def marks(
    group: str, style: Style, chosen: NDArray[np.bool_], dots: Dots, factor: float | NDArray[np.float32]
) -> Marks:
    rows = np.flatnonzero(chosen & (dots["look"] >= 0)).astype(np.int32)
    radii = (factor * dots["radii"])[rows]
    return Marks(kind="marks", group=group, style=style, rows=rows, radii=radii, shares=radii[:0])


def rings(kinds: NDArray[np.int64], dots: Dots) -> Iterator[Item]:
    usual, room = dots["usual_radius"], ring_room(dots["radii"])
    yield marks("bounded", styles.bounded_ring(usual), kinds == Kind.BOUNDED, dots, room)
    yield marks("free", styles.free_ring(usual), kinds == Kind.FREE, dots, room)


def crosses(wrong: NDArray[np.bool_], dots: Dots) -> Marks:
    return marks("errors", styles.cross(dots["usual_radius"]), wrong, dots, 1.6)


def segments(k: int, chosen: NDArray[np.bool_], moves: Array, dots: Dots) -> Segments:
    style, rows = styles.segment(k, dots["usual_radius"]), np.flatnonzero(chosen).astype(np.int32)
    return Segments(kind="segments", group="slacks", style=style, rows=rows, moves=moves[rows])
