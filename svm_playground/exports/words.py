"""Words that several exports share."""

import re

from svm_playground.scene.fits import Kind

KIND_NAMES = {Kind.OUTSIDE: "not a support vector", Kind.FREE: "free", Kind.BOUNDED: "bounded", Kind.TEST: ""}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the control characters that a font cannot draw and XML forbids."""
    return _NOT_IN_XML.sub("", text).replace("\t", " ")
