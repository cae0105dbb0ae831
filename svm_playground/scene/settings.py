"""The table of settings. It drives the controls, the link, and the validation of both."""

from dataclasses import dataclass
from typing import Any, Literal

from svm_core import InputError
from svm_playground.wording import quoted, short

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
    "six-points": "Six points",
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
}
HIDEABLE = (
    *("data", "kernel", "solver", "C", "hard", "gamma", "degree", "coef0", "balanced"),
    *("tools", "layers", "figures", "details", "share"),
)


@dataclass(frozen=True)
class Setting:
    name: str
    part: Literal["data", "model", "view"]
    label: str
    help: str
    default: Any

    def check(self, value: object) -> Any:
        """Return the value in the form that a Scene holds, or raise InputError."""
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        """Read the value as a person types it in a link."""
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return str(value)

    def _refusal(self, value: object, expected: str) -> InputError:
        return InputError(f"{self.name} must be {expected}, not {quoted(value)}.")


@dataclass(frozen=True)
class Number(Setting):
    low: float
    high: float
    whole: bool = False

    def check(self, value: object) -> float:
        numeric = isinstance(value, int | float) and not isinstance(value, bool)
        if numeric and isinstance(value, int | float) and self.low <= value <= self.high:
            if not self.whole:
                return float(value)
            if value == int(value):
                return int(value)
        raise self._refusal(value, self._expected())

    def parse(self, text: str) -> float:
        try:
            return self.check(float(text))
        except ValueError:
            raise self._refusal(text, self._expected()) from None

    def write(self, value: float) -> str:
        return repr(value).removesuffix(".0")

    def _expected(self) -> str:
        high = f"{self.high:,}" if self.whole else short(self.high)
        return f"a {'whole ' * self.whole}number from {short(self.low)} to {high}"


@dataclass(frozen=True)
class Option(Setting):
    options: dict[str, str]

    def check(self, value: object) -> str:
        if isinstance(value, str) and value in self.options:
            return value
        raise self._refusal(value, f"one of {', '.join(self.options)}")

    def parse(self, text: str) -> str:
        return self.check(text.strip().lower())


@dataclass(frozen=True)
class Switch(Setting):
    def check(self, value: object) -> bool:
        if isinstance(value, bool):
            return value
        raise self._refusal(value, "true or false")

    def parse(self, text: str) -> bool:
        spellings = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}
        return self.check(spellings.get(text.strip().lower(), text))

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Subset(Setting):
    members: tuple[str, ...]

    def check(self, value: object) -> tuple[str, ...]:
        if isinstance(value, list | tuple) and all(member in self.members for member in value):
            return tuple(member for member in self.members if member in value)
        shown = ",".join(map(str, value)) if isinstance(value, list) else value
        raise self._refusal(shown, f"a list from {', '.join(self.members)}")

    def parse(self, text: str) -> tuple[str, ...]:
        spelled = {member.lower(): member for member in self.members}
        return self.check([spelled.get(word.lower(), word) for word in text.replace(",", " ").split()])

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


# fmt: off
_TABLE: tuple[Setting, ...] = (
    Option("data", "data", "Data", "The data set.", "blobs", DATA_SETS),
    Number("n", "data", "Points", "How many points, test points included.", 200, 2, MAX_POINTS, True),
    Number("noise", "data", "Noise", "How far the points scatter; 1 is the usual amount.", 1.0, 0, 3),
    Number("balance", "data", "Share of class +1", "0.5 gives equal classes.", 0.5, 0.05, 0.95),
    Number("seed", "data", "Seed", "The same seed gives the same points and split.", 0, 0, 2**32 - 1, True),
    Number("test", "data", "Test share", "The share of points held out from training.", 0.2, 0, 0.5),
    Option("kernel", "model", "Kernel", "The kernel decides which shapes the boundary can take.", "linear",
           {"linear": "Linear", "rbf": "RBF", "poly": "Polynomial"}),
    Option("solver", "model", "Solver", "Different routes to the same optimum. Auto takes the fastest.",
           "auto", {"auto": "Auto", "primal": "Primal", "dual": "Dual", "smo": "SMO"}),
    Number("C", "model", "C", "cost of slack", 1.0, 1e-3, 1e6),
    Switch("hard", "model", "Hard margin", "Allow no slack at all: C = ∞.", False),
    Number("gamma", "model", "γ", "larger is more local", 1.0, 1e-18, 1e18),
    Number("degree", "model", "Degree", "The power in (γ x·z + r)ᵈ.", 3, 1, 10, True),
    Number("coef0", "model", "Offset r", "The constant in (γ x·z + r)ᵈ.", 1.0, 0, 100),
    Switch("balanced", "model", "Balance classes", "Raise C for the smaller class, in proportion.", False),
    Switch("standardise", "model", "Standardise",
           "Fit with each axis centred and divided by its standard deviation. The axes keep your units.",
           False),
    Subset("layers", "view", "Layers", "What the board draws.",
           tuple(layer for layer in LAYERS if layer not in ("shading", "alpha")), tuple(LAYERS)),
    Subset("hide", "view", "Hidden", "Controls to leave off the page.", (), HIDEABLE),
    Switch("share", "view", "Put my data in the link", "Anyone who has the link can then read it.", False),
)
# fmt: on
SETTINGS = {setting.name: setting for setting in _TABLE}
