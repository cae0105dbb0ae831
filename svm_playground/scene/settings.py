"""The table of settings. It drives the controls, the link, and the validation of both."""

from svm_playground.formulas import read_features, read_kernel
from svm_playground.scene.kernels import KERNELS, USUAL_PHI
from svm_playground.scene.pages import VIEWS
from svm_playground.scene.question_settings import QUESTION_SETTINGS
from svm_playground.scene.setting_kinds import (
    FormulaText,
    Number,
    Numbers,
    Option,
    Setting,
    Subset,
    Switch,
    Text,
)
from svm_playground.scene.task_settings import NU, TASK_SETTINGS
from svm_playground.scene.typed_line import Line

MAX_POINTS = 20_000

DATA_SETS = {
    "blobs": "Blobs",
    "outlier": "Outlier",
    "two-gaussians": "2 Gaussians",
    "four-gaussians": "4 Gaussians",
    "moons": "Moons",
    "circles": "Circles",
    "xor": "XOR",
    "spirals": "Spirals",
    "checkerboard": "Checkers",
    "wave": "Wave",
    "trend": "Trend",
    "step": "Step",
    "cluster": "Cluster",
    "islands": "Islands",
    "six-points": "Six points",
    "number-line": "Number line",
    "penguins": "Penguins",
    "iris": "Iris",
    "blank": "Draw",
    "own": "Your data",
}
LAYERS = {
    "regions": "Regions",
    "shading": "Shade by f",
    "boundary": "Boundary",
    "margins": "Margins",
    "free": "Free SV",
    "bounded": "Bounded SV",
    "slacks": "Slack ξ",
    "alpha": "α as size",
    "errors": "Misclassified",
    "test": "Test points",
    "w": "w and width",
    "grid": "Grid",
    "numbers": "Point numbers",
}
_LAYERS_OFF = ("shading", "alpha", "grid", "numbers")
HIDEABLE = {
    "data": "Data",
    "kernel": "Kernel",
    "solver": "Solver",
    "C": "C",
    "hard": "Hard margin",
    "gamma": "γ",
    "degree": "Degree",
    "coef0": "Offset r",
    "formula": "Typed φ or k",
    "balanced": "Balance classes",
    "nu": "ν",
    "epsilon": "ε",
    "strategy": "Strategy",
    "pair": "Pair",
    "all_columns": "More columns",
    "slice": "Slice",
    "tools": "Editing tools",
    "layers": "Layer switches",
    "figures": "Headline figures",
    "details": "Tables and ROC",
    "share": "Sharing",
}
# The settings by which views choose the model that they draw. A pin keeps them.
PINNED = (
    *("view", "position", "problem", "angle", "across", "up", "scale"),
    *("line", "features", "terms", "pair", "slice"),
)
NOTATION = ("dual_symbol", "bias_symbol", "rbf_symbol")
MAX_GRID_SIDE = 15
LIST_HINT = "A list such as 0.01, 0.03, ..., 30, or a range such as 2^-5..2^15."
MAX_CAPTION = 300


# fmt: off
_C = Number("C", "model", "C", "cost of slack", 1.0, 1e-6, 1e6)
_GAMMA = Number("gamma", "model", "γ", "larger is more local", 1.0, 1e-18, 1e18)
_DEGREE = Number("degree", "model", "Degree", "The power in (γ x·z + r)ᵈ.", 3, 1, 10, True)
_TABLE: tuple[Setting, ...] = (
    Option("data", "data", "Data", "The data set.", "blobs", DATA_SETS),
    Number("n", "data", "Points", "How many points, test points included.", 200, 2, MAX_POINTS, True),
    Number("noise", "data", "Noise", "How far the points scatter; 1 is the usual amount.", 1.0, 0, 3),
    Number("balance", "data", "Share of class +1", "0.5 gives equal classes.", 0.5, 0.05, 0.95),
    Number("seed", "data", "Seed", "The same seed gives the same points and split.", 0, 0, 2**32 - 1, True),
    Number("test", "data", "Test share", "The share of points held out from training.", 0.2, 0, 0.5),
    Option("kernel", "model", "Kernel", "The kernel decides which shapes the boundary can take.", "linear",
           {name: kind.label for name, kind in KERNELS.items()}),
    Option("solver", "model", "Solver", "Different routes to the same optimum. Auto takes the fastest.",
           "auto", {"auto": "Auto", "primal": "Primal", "dual": "Dual", "smo": "SMO"}),
    _C,
    Switch("hard", "model", "Hard margin", "Allow no point inside the margin: C = ∞.", False),
    _GAMMA,
    _DEGREE,
    Number("coef0", "model", "Offset r", "The constant that is added to γ x·z.", 1.0, -100, 100),
    Switch("balanced", "model", "Balance classes", "Raise C for the smaller class, in proportion.", False),
    Switch("standardise", "model", "Standardise",
           "Fit with each axis centred and divided by its standard deviation. The axes keep your units.",
           False),
    Subset("layers", "view", "Layers", "What the board draws.",
           tuple(layer for layer in LAYERS if layer not in _LAYERS_OFF), tuple(LAYERS)),
    Subset("hide", "view", "Hidden", "Controls to leave off the page.", (), tuple(HIDEABLE)),
    Switch("share", "view", "Put my data in the link", "Anyone who has the link can then read it.", False),
)
# Most scenes use few of these, so a link leaves out those at their default. The defaults must never change.
_OCCASIONAL: tuple[Setting, ...] = (
    Option("view", "view", "View", "What stands beside the board.", "board", VIEWS),
    FormulaText("phi", "model", "φ(x)", "The features, separated by commas.", USUAL_PHI, 200,
                read_features),
    FormulaText("k_text", "model", "k(x, z)", "A formula in x and z.", "(1 + x.z)^2", 200, read_kernel),
    Switch("typed_gamma", "view", "Keep γ", "A γ that was typed outlasts a change of data.", False),
    Switch("snap", "view", "Snap to grid", "A point that you add or drag lands on the grid.", False),
    Text("probe", "view", "Probe at", "Where to read f, such as 2.5, 1.", "", 100),
    Line("line", "view", "Your line", "Such as −x1 + x2 + 0.2 = 0, or w₁, w₂, b.", "", 200),
    Option("plot", "view", "Plot", "What draws the plot. Only the canvas can be edited.", "canvas",
           {"canvas": "Canvas", "plotly": "Plotly"}),
    Number("point", "view", "Point", "The selected point's number, or 0.", 0, 0, 2 * MAX_POINTS, True),
    Number("position", "view", "Step", "How far a playback has come.", 0, 0, 100_000, True),
    Option("problem", "view", "Problem", "Which program to show.", "primal",
           {"primal": "Primal", "dual": "Dual"}),
    Number("angle", "view", "Turn", "The direction of your line's w, in degrees.", 80.0, 0, 360),
    Number("across", "view", "Across", "Moves your line left and right.", 0.0, -1e6, 1e6),
    Number("up", "view", "Up", "Moves your line down and up.", 0.0, -1e6, 1e6),
    Number("scale", "view", "Rescale (w, b)", "Multiplies your line's w and b alike.", 1.0, 1e-9, 1e9),
    Number("multiplier", "view", "λ", "The price of the constraint.", 0.8, 0, 5),
    Number("bound", "view", "Bound a", "The constraint is x ≤ a.", -1.0, -2, 1.5),
    Option("features", "view", "Height", "The third feature.", "auto",
           {"auto": "Auto", "radius": "x₁² + x₂²", "product": "x₁x₂", "kernel": "The kernel's own"}),
    Number("lift", "view", "Lift", "From the plane to feature space.", 1.0, 0, 1),
    Number("terms", "view", "Terms", "The share of support vectors in the sum.", 1.0, 0, 1),
    Numbers("Cs", "view", "Values of C", f"{LIST_HINT} Empty gives the usual ones.", (), _C, MAX_GRID_SIDE),
    Numbers("nus", "view", "Values of ν", "Such as 0.1, 0.2, ..., 0.9. Empty gives the usual ones.", (), NU,
            MAX_GRID_SIDE),
    Numbers("gammas", "view", "Values of γ", f"{LIST_HINT} Empty centres them on the data's scale.", (),
            _GAMMA, MAX_GRID_SIDE),
    Numbers("degrees", "view", "Degrees", "Empty gives the usual ones.", (), _DEGREE, MAX_GRID_SIDE),
    Number("folds", "view", "Folds", "The k of k-fold cross-validation.", 5, 2, 10, True),
    Option("choose", "view", "Choose by", "What picks the best cell.", "folds",
           {"folds": "Cross-validation", "held": "Validation set"}),
    Switch("all_rows", "view", "Use all rows", "Search on every training point, not on a sample.", False),
    Switch("shuffle", "view", "Shuffle", "Off gives the folds of scikit-learn's GridSearchCV(cv=k).", True),
    Number("paused", "view", "Stopped", "The stopped work's checksum, or 0.", 0, 0, 2**32, True),
    Option("shown", "view", "Points", "Which points the small boards show.", "train",
           {"train": "Training", "test": "Test"}),
    Option("colour", "view", "Label", "What a point's colour and shape say.", "true",
           {"true": "True", "predicted": "Predicted"}),
    Option("rule", "view", "Rule for b", "The mean rule is common in tutorials, but not optimal.", "optimal",
           {"optimal": "Optimal b", "mean": "Mean rule"}),
    Text("lesson", "view", "Lesson", "The open lesson.", "", 60),
    Text("lessons", "view", "Lessons", "The lessons of a class, in order. Empty gives all.", "", 500),
    Number("step", "view", "Step", "The lesson's step.", 1, 1, 99, True),
    Number("question", "view", "Question", "The seed of a quiz or a race.", 0, 0, 999_999, True),
    Number("answer", "view", "Answer", "The chosen answer, or 0; a digit for each part.", 0, 0, 999, True),
    Switch("reveal", "view", "Reveal", "Show the answer.", False),
    Option("outcome", "view", "Outcome", "Who met the step's goal.", "open",
           {"open": "Nobody yet", "done": "The student", "shown": "The lesson"}),
    Switch("gradual", "view", "Gradual", "Hold back the terms that later built-in lessons teach.", False),
    Switch("present", "view", "Present", "Large type, thick lines and a full-width board.", False),
    Option("dual_symbol", "view", "Multiplier", "The symbol of each point's multiplier.", "alpha",
           {"alpha": "α", "lambda": "λ"}),
    Option("bias_symbol", "view", "Bias", "The symbol of the constant in f.", "b",
           {"b": "b", "w0": "w₀", "beta0": "β₀"}),
    Option("rbf_symbol", "view", "RBF width", "γ = 1/(2σ²).", "gamma", {"gamma": "γ", "sigma": "σ"}),
    Text("caption", "view", "Caption or question", "Shown above the board.", "", MAX_CAPTION),
    *QUESTION_SETTINGS,
    *TASK_SETTINGS,
)
# fmt: on
SETTINGS = {setting.name: setting for setting in (*_TABLE, *_OCCASIONAL)}
OCCASIONAL = frozenset(setting.name for setting in _OCCASIONAL)
