"""A course's own symbols. All our text is written with α, β, b and γ, and renamed as it is shown."""

import re
from typing import NamedTuple

from svm_playground.scene.rbf_width import sigma_of
from svm_playground.scene.state import Model, Scene
from svm_playground.wording import short

_BIASES = {"b": "b", "w0": "w₀", "beta0": "β₀"}
_ALPHA = re.compile(r"α|\\alpha(?![a-zA-Z])")
_BETA = re.compile(r"(β|\\beta(?![a-zA-Z]))(?!₀|_0|_\{0)")
# Not the b of a word, of a command or of Plotly's <b>.
_B = re.compile(r"(?<![a-zA-Z\\])b(?![a-zA-Z>])")


class Notation(NamedTuple):
    multiplier: str = "α"
    bias: str = "b"
    # σ is another number and not only another name, so each place that gives γ asks for `width`.
    prefers_sigma: bool = False

    def in_prose(self, words: str) -> str:
        """Outside a formula, "b" may be no symbol."""
        if self.multiplier != "α":
            words = _ALPHA.sub(self.multiplier, words)
        # Books that write β₀ write μ for the multiplier of ξ ≥ 0.
        return _BETA.sub("μ", words) if self.bias == "β₀" else words

    def in_label(self, words: str) -> str:
        return _B.sub(self.bias, self.in_prose(words))

    def in_tex(self, tex: str) -> str:
        return tex if self == USUAL else _B.sub(f"{{{self.bias}}}", self.in_prose(tex))

    def uses_sigma(self, model: Model) -> bool:
        return self.prefers_sigma and model.k.has_sigma

    def width_symbol(self, model: Model) -> str:
        return "σ" if self.uses_sigma(model) else "γ"

    def width(self, model: Model, gamma: float) -> float:
        return sigma_of(gamma) if self.uses_sigma(model) else gamma

    def width_equation(self, model: Model) -> str:
        return f"{self.width_symbol(model)} = {short(self.width(model, model.gamma))}"


USUAL = Notation()


def notation_of(scene: Scene) -> Notation:
    view = scene.view
    multiplier = "λ" if view.dual_symbol == "lambda" else "α"
    return Notation(multiplier, _BIASES[view.bias_symbol], view.rbf_symbol == "sigma")
