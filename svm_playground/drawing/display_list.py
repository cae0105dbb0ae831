"""What is drawn, in terms that know nothing of models.

Places are in the user's units, and lengths in pixels. A path runs from (0, 0) to (1, 1) across the drawing's
`extent`, with NaN between its pieces. What belongs to a point names its row, so it follows that point in a
drag. An item's `group` is that of its entry in the key.
"""

from typing import Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

Pair = tuple[float, float]
Box = tuple[float, float, float, float]
Marker = Literal[
    "triangle", "disc", "square", "diamond", "wedge", "plus", "star", "hourglass", "pentagon", "bowtie"
]
Shape = Literal[Marker, "ring", "cross", "dial", "line", "arrow", "area", "hatch"]
Dash = Literal["solid", "dash", "dot"]


class Style(TypedDict):
    """`colour` is #rrggbb, or one of the theme's: $ink, $muted, $paper, $accent, $error."""

    shape: Shape
    colour: str
    width: float
    dash: Dash
    opacity: float
    hollow: bool


class Path(TypedDict):
    """A region if its style is an area or a hatch, and otherwise a level line."""

    kind: Literal["path"]
    group: str
    style: Style
    path: NDArray[np.float32]


class Shading(TypedDict):
    """Samples over the extent, from its lower left: −127 is all of the first style, 127 of the second."""

    kind: Literal["shading"]
    group: str
    styles: list[Style]
    columns: int
    values: NDArray[np.int8]


class Marks(TypedDict):
    """`shares` says how full each dial is, and is empty for other shapes."""

    kind: Literal["marks"]
    group: str
    style: Style
    rows: NDArray[np.int32]
    radii: NDArray[np.float32]
    shares: NDArray[np.float32]


class Segments(TypedDict):
    """From each of these points, by its (dx, dy)."""

    kind: Literal["segments"]
    group: str
    style: Style
    rows: NDArray[np.int32]
    moves: NDArray[np.float64]


class Arrow(TypedDict):
    kind: Literal["arrow"]
    group: str
    style: Style
    start: Pair
    end: Pair


class Label(TypedDict):
    """Words `reach` away from a point's row or a place, on the clear side that is nearest to `towards`.

    One without `towards` is left out if it finds no room beside its point.
    """

    kind: Literal["label"]
    group: str
    text: str
    colour: str
    size: float
    at: int | Pair
    reach: float
    towards: Pair | None


Item = Path | Shading | Marks | Segments | Arrow | Label


class Tag(TypedDict):
    """A name that a view or a lesson gives to a place. With a `handle` name it can be dragged."""

    at: Pair
    label: str
    handle: str


class Look(TypedDict):
    """One sort of point."""

    group: str
    name: str
    style: Style


class Reading(TypedDict):
    """A line of a point's hover. It is left out where the value is NaN."""

    name: str
    values: NDArray[np.float64]


class Dots(TypedDict):
    """Each point's `look` and `note` is a place in `looks` and `notes`. A look of −1 hides the point."""

    xy: NDArray[np.float64]
    numbers: NDArray[np.int32]
    usual_radius: float
    radii: NDArray[np.float32]
    # The group that explains unequal radii, or "".
    sized_by: str
    looks: list[Look]
    look: NDArray[np.int8]
    readings: list[Reading]
    notes: list[str]
    note: NDArray[np.int8]


class KeyEntry(TypedDict):
    """A line of the key. Each part of the swatch has a style, its distance from the middle, and a radius."""

    group: str
    name: str
    detail: str
    help: str
    term: str  # In the glossary, or "".
    is_layer: bool
    swatch: list[tuple[Style, float, float]]


class Drawing(TypedDict):
    """Painted in the order `field`, `under`, `dots`, `over`, `tags`. The key also has layers that are off."""

    axis_names: tuple[str, str]
    window: Box
    extent: Box
    field: list[Item]
    under: list[Item]
    dots: Dots
    over: list[Item]
    tags: list[Tag]
    key: list[KeyEntry]
