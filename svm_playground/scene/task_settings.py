"""The settings of the tasks beyond two classes in two columns."""

from itertools import combinations

from svm_playground.scene.setting_kinds import Number, Option, Setting, Switch, Values

MAX_CLASSES = 10
MAX_COLUMNS = 100
NO_PAIR = "none"
# A Scene holds it as "classify" with more than two classes.
SEVERAL = "several"
TASKS = {
    "classify": "Two classes",
    SEVERAL: "Several classes",
    "nu": "ν-SVM",
    "regression": "Regression",
    "one-class": "One class",
}
WITHOUT_CLASSES = ("regression", "one-class")
# The model's settings that do nothing in each task.
_OF_C = ("hard", "balanced", "solver", "strategy")
UNUSED = {
    "classify": ("nu", "epsilon", "strategy"),
    SEVERAL: ("nu", "epsilon", "balanced"),
    "nu": ("C", "epsilon", *_OF_C),
    "regression": ("nu", *_OF_C),
    "one-class": ("C", "epsilon", *_OF_C),
}
_NUMBERS = range(1, MAX_CLASSES + 1)
_PAIRS = [NO_PAIR, *(f"{a}-{b}" for a, b in combinations(_NUMBERS, 2)), *(f"{a}-rest" for a in _NUMBERS)]

# fmt: off
NU = Number("nu", "model", "ν", "largest share with slack", 0.5, 1e-4, 1)
STRATEGY = Option("strategy", "model", "Strategy", "Which two-class SVMs are fitted.", "ovo",
                  {"ovo": "One against one", "ovr": "One against the rest"})
TASK_SETTINGS: tuple[Setting, ...] = (
    Option("task", "data", "Task", "What the machine learns from the points.", "classify", TASKS),
    Number("classes", "data", "Classes", "How many classes there are.", 2, 2, MAX_CLASSES, True),
    Switch("all_columns", "data", "Use more columns",
           "Fit on the table's other columns too. The board then shows a slice.", False),
    NU,
    Number("epsilon", "model", "ε", "the tube's half-width", 0.1, 0, 1e100),
    STRATEGY,
    Option("pair", "view", "Pair", "One of the two-class SVMs, with its own margin.", NO_PAIR,
           {pair: pair for pair in _PAIRS}),
    Values("slice", "view", "Slice", "Where the picture cuts each other column. Empty is at their means.", (),
           Number("slice", "view", "Slice", "", 0.0, -1e100, 1e100), MAX_COLUMNS),
)
# fmt: on
# Each stands for one value of `slice`.
SLICE_SLIDERS = {
    name: Number(name, "view", "Slice", "Where the picture cuts this column.", 0.0, -1e100, 1e100)
    for name in (f"slice_{column}" for column in range(1, MAX_COLUMNS + 1))
}
