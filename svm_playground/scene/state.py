"""The Scene: everything on screen, as one frozen, hashable value."""

import secrets
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from svm_core.datasets.beyond_two import UNLABELLED
from svm_core.kernels import Kernel
from svm_core.tasks.multiclass import Contest
from svm_playground.scene.kernels import make_kernel
from svm_playground.scene.settings import MAX_POINTS, OCCASIONAL, PINNED, SETTINGS
from svm_playground.scene.task_settings import MAX_CLASSES, SEVERAL, WITHOUT_CLASSES


def _default(name: str) -> Any:
    return field(default=SETTINGS[name].default)


class Point(NamedTuple):
    """`sign` is −1 for the first class and +1 for the second. Further classes count on from 2."""

    x: float
    y: float
    sign: int


class Columns(NamedTuple):
    """What is taken from a real sample. `negative` is None for one class against the rest.

    `y` is empty for one feature. `without` names the other columns that "Use more columns" leaves out.
    """

    x: str
    y: str
    positive: str
    negative: str | None
    without: tuple[str, ...] = ()


class Wanted(NamedTuple):
    """What a task takes from a table: no classes, a chosen two or up to so many, and which columns."""

    classes: int = 2  # 0, 2 or MAX_CLASSES
    all_columns: bool = False


class Scaling(NamedTuple):
    """The model sees (x − centre) / unit."""

    x_centre: float = 0.0
    y_centre: float = 0.0
    x_unit: float = 1.0
    y_unit: float = 1.0


class Window(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float


@dataclass(frozen=True)
class OwnPoints:
    """Uploaded points. `rows` is float64 (x, y, sign) as bytes, which hash once however many there are."""

    axis_names: tuple[str, str]
    class_names: tuple[str, ...]
    rows: bytes
    # The rows that the files hold out, in place of a random share. None if the files do not say.
    held: frozenset[int] | None = None
    # The columns that the board does not show, as float64 with a row for each point.
    other_names: tuple[str, ...] = ()
    others: bytes = b""

    @property
    def count(self) -> int:
        return len(self.rows) // 24


class Typed(NamedTuple):
    """What typed points give the blank board: names, and an `extent` to frame, which a drag leaves alone."""

    axis_names: tuple[str, str]
    class_names: tuple[str, ...]
    extent: Window


@dataclass(frozen=True)
class Edits:
    """Differences from the data set's own points, which `changed` and `removed` name by index."""

    changed: tuple[tuple[int, Point], ...] = ()
    removed: tuple[int, ...] = ()
    added: tuple[Point, ...] = ()
    typed: Typed | None = None
    # Where in the other columns the added points were put, in order. A column not named is at its mean.
    slices: tuple[tuple[tuple[str, float], ...], ...] = ()

    @property
    def count(self) -> int:
        return len(self.changed) + len(self.removed) + len(self.added)


@dataclass(frozen=True)
class Data:
    """`cap` is never stored: a view that cannot show many training points sets it, and gets a sample.

    Nor is `contest`, by which a view for two classes takes those from several.

    Nor is `work`, which names a piece of work from the choice of its data on, through every edit and undo.
    """

    data: str = _default("data")
    n: int = _default("n")
    noise: float = _default("noise")
    balance: float = _default("balance")
    seed: int = _default("seed")
    test: float = _default("test")
    task: str = _default("task")
    classes: int = _default("classes")
    all_columns: bool = _default("all_columns")
    columns: Columns | None = None
    own: OwnPoints | None = None
    edits: Edits = Edits()
    cap: int = MAX_POINTS
    contest: Contest | None = None
    work: str = field(default="", compare=False)

    @cached_property
    def unedited(self) -> "Data":
        """All of the data set's own points."""
        return replace(self, edits=Edits(), cap=MAX_POINTS, contest=None)

    @property
    def wanted(self) -> Wanted:
        return Wanted(MAX_CLASSES if self.class_count > 2 else self.class_count, self.all_columns)

    @property
    def chosen_task(self) -> str:
        """As the control shows it, which tells two classes from several."""
        return SEVERAL if self.class_count > 2 else self.task

    @property
    def class_count(self) -> int:
        return 0 if self.task in WITHOUT_CLASSES else self.classes if self.task == "classify" else 2


@dataclass(frozen=True)
class Model:
    """γ and the scaling are plain numbers: if they followed the data, every drag would move the boundary."""

    kernel: str = _default("kernel")
    solver: str = _default("solver")
    C: float = _default("C")
    hard: bool = _default("hard")
    gamma: float = _default("gamma")
    degree: int = _default("degree")
    coef0: float = _default("coef0")
    phi: str = _default("phi")
    k_text: str = _default("k_text")
    balanced: bool = _default("balanced")
    nu: float = _default("nu")
    epsilon: float = _default("epsilon")
    strategy: str = _default("strategy")
    standardise: bool = _default("standardise")
    scaling: Scaling = field(default_factory=Scaling)

    @property
    def k(self) -> Kernel:
        """The kernel that `kernel` names, with its parameters."""
        return make_kernel(self.kernel, **vars(self))


@dataclass(frozen=True)
class View:
    layers: tuple[str, ...] = _default("layers")
    hide: tuple[str, ...] = _default("hide")
    share: bool = _default("share")
    view: str = _default("view")
    plot: str = _default("plot")
    typed_gamma: bool = _default("typed_gamma")
    snap: bool = _default("snap")
    probe: str = _default("probe")
    line: str = _default("line")
    point: int = _default("point")
    position: int = _default("position")
    problem: str = _default("problem")
    angle: float = _default("angle")
    across: float = _default("across")
    up: float = _default("up")
    scale: float = _default("scale")
    multiplier: float = _default("multiplier")
    bound: float = _default("bound")
    features: str = _default("features")
    lift: float = _default("lift")
    terms: float = _default("terms")
    Cs: tuple[float, ...] = _default("Cs")
    nus: tuple[float, ...] = _default("nus")
    gammas: tuple[float, ...] = _default("gammas")
    degrees: tuple[int, ...] = _default("degrees")
    folds: int = _default("folds")
    choose: str = _default("choose")
    all_rows: bool = _default("all_rows")
    shuffle: bool = _default("shuffle")
    paused: int = _default("paused")
    shown: str = _default("shown")
    colour: str = _default("colour")
    rule: str = _default("rule")
    lesson: str = _default("lesson")
    lessons: str = _default("lessons")
    step: int = _default("step")
    question: int = _default("question")
    answer: int = _default("answer")
    reveal: bool = _default("reveal")
    outcome: str = _default("outcome")
    gradual: bool = _default("gradual")
    present: bool = _default("present")
    dual_symbol: str = _default("dual_symbol")
    bias_symbol: str = _default("bias_symbol")
    rbf_symbol: str = _default("rbf_symbol")
    caption: str = _default("caption")
    ask: tuple[str, ...] = _default("ask")
    ask_point: int = _default("ask_point")
    ask_at: str = _default("ask_at")
    my_support: str = _default("my_support")
    my_w: str = _default("my_w")
    my_b: str = _default("my_b")
    my_margin: str = _default("my_margin")
    my_alpha: str = _default("my_alpha")
    my_prediction: str = _default("my_prediction")
    given_up: bool = _default("given_up")
    pair: str = _default("pair")
    slice: tuple[float, ...] = _default("slice")
    window: Window | None = None
    ghost: "Scene | None" = None


@dataclass(frozen=True)
class Scene:
    data: Data = Data()
    model: Model = Model()
    view: View = View()

    def setting(self, name: str) -> Any:
        return getattr(getattr(self, SETTINGS[name].part), name)

    def settings(self) -> dict[str, Any]:
        return {name: self.setting(name) for name in SETTINGS}

    def stored_settings(self) -> dict[str, Any]:
        # Left out, these would be read as the task's or the data's usual ones.
        stated = ("nu",) * (self.data.task == "one-class") + ("task",) * (self.data.data in UNLABELLED)
        return {
            name: value
            for name, value in self.settings().items()
            if name not in OCCASIONAL or value != SETTINGS[name].default or name in stated
        }

    def with_settings(self, **values: Any) -> "Scene":
        """Store the values and nothing more. `changes.change_setting` also adjusts what depends on them."""
        parts = defaultdict[str, dict[str, Any]](dict)
        for name, value in values.items():
            parts[SETTINGS[name].part][name] = value
        return replace(self, **{part: replace(getattr(self, part), **new) for part, new in parts.items()})

    def with_data(self, **fields: Any) -> "Scene":
        return replace(self, data=replace(self.data, **fields))

    def as_pin(self) -> "Scene":
        """All that decides which boundary is drawn, and no more."""
        return Scene(self.data, self.model).with_view(**{name: self.setting(name) for name in PINNED})

    def as_new_work(self) -> "Scene":
        return self.with_data(work=secrets.token_hex(4))

    def with_model(self, **fields: Any) -> "Scene":
        return replace(self, model=replace(self.model, **fields))

    def with_view(self, **fields: Any) -> "Scene":
        return replace(self, view=replace(self.view, **fields))
