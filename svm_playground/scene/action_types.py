"""All that a page can ask for. `scene/actions.py` applies a SceneAction, and the Session any other."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict, cast, get_args, get_type_hints

from msgspec import Meta

from svm_core import InputError
from svm_playground.scene.schema import Box, Index, Pair, Row, checked
from svm_playground.wording import quoted


class _Undoable(TypedDict):
    joins: NotRequired[bool]  # Undo takes it together with the action before.


class Add(_Undoable):
    type: Literal["add"]
    point: Row


class Move(_Undoable):
    """`at` names the point, and stays true when an undo renumbers them. `index` chooses among twins."""

    type: Literal["move"]
    at: Pair
    index: Index
    to: Pair


class FlipOrErase(_Undoable):
    type: Literal["flip", "erase"]
    at: Pair
    index: Index


class SetSetting(_Undoable):
    type: Literal["set"]
    name: str
    value: Any


class TypeSetting(_Undoable):
    type: Literal["type"]
    name: str
    text: str


_Cell = Annotated[str, Meta(max_length=200)]
_PointId = Annotated[int, Meta(ge=0, lt=2**31)]


class _OfTable(_Undoable):
    field: Annotated[str, Meta(max_length=40)]  # A refusal comes back under this name.


class TypeRow(_OfTable):
    """The coordinates, and then the class if the task has any."""

    type: Literal["row"]
    cells: Annotated[list[_Cell], Meta(min_length=1, max_length=3)]


class TypeCell(_OfTable):
    type: Literal["cell"]
    id: _PointId
    column: Literal["x", "y", "class"]
    text: _Cell


class PasteRows(_OfTable):
    """`label` is the class of points that name none. With `replaces`, the board is cleared first."""

    type: Literal["rows"]
    text: str
    label: _Cell
    replaces: bool


class DropRow(_Undoable):
    type: Literal["drop"]
    id: _PointId


class PressInTable(_Undoable):
    type: Literal["clear", "swap"]


class CountFeatures(_Undoable):
    type: Literal["features"]
    count: Annotated[int, Meta(ge=1, le=2)]


class Zoom(_Undoable):
    type: Literal["window"]
    window: Box | None


class DragHandle(_Undoable):
    type: Literal["handle"]
    name: str
    to: Pair


class Press(_Undoable):
    type: Literal["revert", "pin", "unpin"]


class Navigate(_Undoable):
    type: Literal["undo", "redo", "draw", "stop", "restart"]


class Solve(_Undoable):
    """Make this share of a lesson's move."""

    type: Literal["solve"]
    share: Annotated[float, Meta(ge=0, le=1)]


class Answer(_Undoable):
    """It names one part, so that it cannot erase an answer that is still on its way."""

    type: Literal["answer"]
    part: Annotated[int, Meta(ge=0, le=2)]
    choice: Annotated[int, Meta(ge=1, le=9)]


class Turn(_Undoable):
    """Go to a lesson's step as it was left."""

    type: Literal["turn"]
    lesson: Annotated[str, Meta(max_length=60)]
    step: Annotated[int, Meta(ge=1, le=99)]


class RecallProgress(_Undoable):
    type: Literal["progress"]
    stored: str


class Open(_Undoable):
    type: Literal["open"]
    query: str


class Request(_Undoable):
    """Choose a tile of the gallery, or open a dialog or a download."""

    type: Literal["tile", "dialog", "download"]
    name: str


class PickInTable(_Undoable):
    """Choose a table's column, class or sheet by name, or switch one of the reader's guesses."""

    type: Literal["pick"]
    name: str
    value: str | bool


class Unfold(_Undoable):
    type: Literal["unfold"]
    name: Annotated[str, Meta(pattern="^[a-z]{1,20}$")]
    value: bool


Side = Literal["width", "height"]


class Resize(_Undoable):
    type: Literal["size"]
    name: Side
    value: int


class Paste(_Undoable):
    type: Literal["paste"]
    text: str


class TakeSample(_Undoable):
    type: Literal["sample"]


class Oversize(_Undoable):
    """A file that the page did not send. `name` is the uploader's."""

    type: Literal["oversize"]
    name: str
    file: str
    size: int


class LinkDraft(TypedDict):
    caption: str
    hide: list[str]
    address: str
    here: str
    asFile: bool
    # The question's parts, and as typed, the point of its α and the place of its prediction.
    ask: NotRequired[list[str]]
    askPoint: NotRequired[str]
    askAt: NotRequired[str]


class Draft(_Undoable):
    type: Literal["draft"]
    draft: LinkDraft | None


class Restore(_Undoable):
    """The browser's answer to `Keeping.request`. Each record is checked by itself, as it may be old."""

    type: Literal["restore"]
    scene: Any
    tiles: list[Any]


class Reopen(_Undoable):
    type: Literal["reopen"]
    record: Any


SceneAction = Add | Move | FlipOrErase | SetSetting | TypeSetting | Zoom | DragHandle | Press
TableAction = TypeRow | TypeCell | PasteRows | DropRow | PressInTable | CountFeatures
_OfData = Request | PickInTable | Paste | TakeSample | Oversize | Restore | Reopen
_OfLessons = Solve | Answer | Turn | RecallProgress
Action = SceneAction | TableAction | Navigate | Open | Unfold | Resize | Draft | _OfData | _OfLessons
_SHAPES = {name: shape for shape in get_args(Action) for name in get_args(get_type_hints(shape)["type"])}


def read_action(value: object) -> Action:
    name = value.get("type") if isinstance(value, dict) else None
    if not isinstance(name, str) or name not in _SHAPES:
        raise InputError(f"The board cannot do {quoted(name)}.")
    return cast(Action, checked(value, _SHAPES[name]))
