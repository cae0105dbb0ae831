"""Words that several exports share."""

import re

from svm_playground.scene.fits import Kind
from svm_playground.scene.state import Model
from svm_playground.wording import short

KIND_NAMES = {Kind.OUTSIDE: "not a support vector", Kind.FREE: "free", Kind.BOUNDED: "bounded", Kind.TEST: ""}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the control characters that a font cannot draw and XML forbids."""
    return _NOT_IN_XML.sub("", text).replace("\t", " ")


def settings_line(model: Model) -> str:
    kernel = {"linear": "Linear", "rbf": "RBF", "poly": "Polynomial"}[model.kernel]
    parts = [f"{kernel} kernel", "hard margin" if model.hard else f"C = {short(model.C)}"]
    if model.kernel != "linear":
        parts.append(f"γ = {short(model.gamma)}")
    if model.kernel == "poly":
        parts += [f"degree {model.degree}", f"r = {short(model.coef0)}"]
    if model.balanced and not model.hard:
        parts.append("balanced classes")
    if model.standardise:
        parts.append("standardised")
    return ", ".join(parts)
