"""Words for Plotly, which reads tags, entities, $…$ and %{…} in any text, and breaks no lines itself."""

import html
import re
import textwrap
from unicodedata import east_asian_width

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the control characters that a font cannot draw and XML forbids."""
    return _NOT_IN_XML.sub("", text).replace("\t", " ")


def literal(text: str) -> str:
    return html.escape(printable(text), quote=False).replace("$", "&#36;").replace("%", "&#37;")


def text_width(text: str, size: float) -> float:
    """An estimate: the font is the reader's."""
    return size * sum(1 if east_asian_width(letter) in "WF" else 0.56 for letter in text)


def wrapped(text: str, width: float, size: float) -> str:
    lines = []
    for line in filter(None, printable(text).splitlines()):
        lines += textwrap.wrap(line, max(int(len(line) * width / text_width(line, size)), 1))
    return "<br>".join(map(literal, lines))
