"""The kinds of block: the parts of a view, a lesson or a panel.

`Words` begin as text with $…$ mathematics, which typeset.py sets for the board. A panel's stay plain text.
"""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict, Union

from svm_playground.drawing.display_list import Style
from svm_playground.scene.action_types import Action, Side
from svm_playground.typesetting import Words

Tone = Literal["plain", "title", "lead", "note", "good", "bad", "hint", "task", "why", "label", "blank"]
RowLook = Literal[
    "", "cards", "tight", "footer", "notice", "controls", "extras", "columns", "gallery", "bring",
    "downloads", "welcome", "lines", "line", "part", "question", "maps", "slice",
]  # fmt: skip
TermsLook = Literal["", "cards", "formula", "earlier"]


class Text(TypedDict):
    kind: Literal["text"]
    text: Words
    tone: Tone
    lines: int  # Room for so many keeps what follows still while the words change.
    verbatim: bool  # It may hold a user's own words, so it is never typeset.


class Terms(TypedDict):
    kind: Literal["terms"]
    items: Sequence[Sequence[Words]]
    look: TermsLook


class Row(TypedDict):
    kind: Literal["row"]
    blocks: Sequence["Block"]
    key: str  # A key keeps a block's element from one frame to the next.
    look: RowLook
    shares: Sequence[float | None]  # Of its width.


class Fold(TypedDict):
    """With `isOpen`, the Session knows whether it is unfolded, and sends its blocks only then."""

    kind: Literal["fold"]
    key: str
    title: str
    blocks: Sequence["Block"]
    isOpen: bool | None


class Table(TypedDict):
    kind: Literal["table"]
    title: str
    header: Sequence[Words]
    rows: Sequence[Sequence[Words]]
    current: int | None


class PointsTable(TypedDict):
    kind: Literal["points"]


class Progress(TypedDict):
    kind: Literal["progress"]
    done: int
    total: int
    text: str


class Control(TypedDict):
    """It shows the setting named `key`, and sets it."""

    key: str
    label: str
    help: str
    terms: NotRequired[dict[str, str]]  # The glossary's name for its label, and for each option's.
    verbatim: NotRequired[bool]  # Its label or its options hold a user's words.


class Entry(Control):
    """Python reads what is typed. With `steps` (lowest, highest, step) it also has arrows."""

    kind: Literal["entry"]
    shown: str
    steps: tuple[int, int, int] | None


class MainSlider(TypedDict):
    """A main control also has a field to type in, and the values of its ends."""

    entry: Entry
    ends: tuple[str, str]
    isLocked: bool


class Slider(Control):
    """With `log`, the step is in decades. With `seconds`, a button plays it from end to end."""

    kind: Literal["slider"]
    low: float
    high: float
    step: float
    log: bool
    seconds: float
    shown: str
    main: MainSlider | None


class Choice(Control):
    kind: Literal["choice"]
    options: dict[str, str]
    aside: str


class Switch(Control):
    kind: Literal["switch"]


class Picker(TypedDict):
    """A choice within a table, which is no setting. It has (value, label) options, or else is a switch."""

    kind: Literal["picker"]
    key: str
    label: str
    value: str | bool
    options: Sequence[tuple[str, str]]


class Size(TypedDict):
    """One side of a downloaded figure, in pixels."""

    kind: Literal["size"]
    key: Side
    label: str
    value: int
    ends: tuple[int, int]


class TextFile(TypedDict):
    name: str
    text: str


class ButtonOptions(TypedDict, total=False):
    spoken: str  # Its name, where the label is a formula.
    verbatim: bool  # The label holds a user's words.
    detail: str
    status: str
    thumbnail: str
    icon: Literal["edit", "qr_code", "history"]
    pressed: bool
    role: Literal["back", "next"]
    download: TextFile


class Button(ButtonOptions):
    kind: Literal["button"]
    key: str
    label: Words
    actions: Sequence[Action]
    tone: Tone


class Example(TypedDict):
    """A view sees only its own points, so `with_examples` turns this into a button."""

    kind: Literal["example"]
    label: str
    query: str


class Uploader(TypedDict):
    kind: Literal["uploader"]
    key: str
    label: str


class PasteBox(TypedDict):
    kind: Literal["paste"]
    example: str
    help: str
    refusal: Sequence[str]


class Scrubber(TypedDict):
    name: str
    low: float
    high: float
    step: float
    stops: NotRequired[Sequence[float]]


class ChartOptions(TypedDict, total=False):
    scrub: Scrubber | None
    cursor: float
    clicks: Sequence[Sequence[Action]]
    period: float  # The least seconds from one drawing to the next.


class Chart(ChartOptions):
    kind: Literal["figure"]
    description: str
    figure: dict[str, Any] | None  # None keeps the last one.


class SmallPicture(TypedDict):
    field: list[Any]  # Items of a display list, packed.


class SmallBoard(TypedDict):
    label: str
    caption: str
    actions: Sequence[Action]
    aside: NotRequired[str]
    best: NotRequired[bool]
    picture: NotRequired[SmallPicture | None]
    signs: NotRequired[str | None]


class SmallBoards(TypedDict):
    kind: Literal["sheet"]
    aspect: float
    opens: bool
    xy: str
    signs: str
    markers: Sequence[Style]
    columns: Sequence[str]
    rows: Sequence[str]
    cells: Sequence[SmallBoard]


Block = Union[  # noqa: UP007
    Text, Terms, Row, Fold, Table, PointsTable, Progress, Chart, SmallBoards,
    Entry, Slider, Choice, Switch, Picker, Size, Button, Example, Uploader, PasteBox,
]  # fmt: skip
