"""The parts of a printed page: its frame, tables, and numbers as a student would write them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape

from svm_playground.drawing.plotly_text import printable
from svm_playground.wording import short

# Where the browser puts a figure. No name can hold it, as names are escaped.
FIGURE_PLACE = "<!--figure-->"
_STYLE = """
@page { size: A4; margin: 15mm }
body { width: 180mm; margin: 0 auto; color: #1f2430; background: #fff;
  font: 10pt/1.4 system-ui, "DejaVu Sans", sans-serif; overflow-wrap: anywhere }
@media screen { body { padding: 15mm } }
h1 { font-size: 17pt; margin: 0 }
h2 { font-size: 12pt; margin: 4mm 0 1mm; break-after: avoid }
p { margin: 1.5mm 0 }
svg { display: block; max-width: 100%; height: auto }
.key svg { max-height: 88mm; width: auto }
table { border-collapse: collapse; margin: 2mm 0; break-inside: avoid; font-variant-numeric: tabular-nums }
th, td { padding: 0.4mm 3mm; text-align: right; border-bottom: 0.5pt solid #c5cad3 }
th { font-weight: 600; border-color: #1f2430 }
td { overflow-wrap: normal }
ol { padding-left: 6mm; margin: 0 }
li, section { break-inside: avoid }
li { margin-bottom: 3mm }
li::marker { font-weight: 600 }
.caption { white-space: pre-wrap; font-size: 12pt }
.muted { color: #565d6b }
.name { float: right; margin-top: 2mm }
.matrix td, .matrix th { padding: 0.2mm 2.5mm; white-space: nowrap }
.matrix tr > :first-child { font-weight: 600; border-right: 0.5pt solid #1f2430 }
.crowded { font-size: 7.5pt; width: 100% }
.crowded td, .crowded th { padding: 0.2mm 0.6mm }
.blank { width: 100%; table-layout: fixed }
.blank td { height: 6mm; border: 0.5pt solid #c5cad3 }
.room { height: 25mm; border-bottom: 0.5pt solid #c5cad3 }
.tall { height: 45mm }
.answer { border-left: 2pt solid #2f7fe0; padding-left: 3mm; margin-top: 1mm }
"""
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def safe(text: str) -> str:
    return escape(printable(text))


def lowered(number: int) -> str:
    return str(number).translate(_LOWERED)


def decimal(value: float, digits: int = 4) -> str:
    return short(value, digits).replace(",", "")


def exact(value: float, digits: int = 4) -> str:
    """A small fraction where the value is one, as it would be by hand."""
    fraction = Fraction(value).limit_denominator(64)
    if abs(value - fraction) <= 1e-9 * min(abs(value), 1) and abs(fraction.numerator) < 1000:
        return str(fraction).replace("-", "−")
    return decimal(value, digits)


def table(head: Sequence[str], rows: Iterable[Sequence[object]], style: str = "") -> str:
    """Cells are plain text."""
    lines = ["".join(f"<th>{safe(cell)}</th>" for cell in head)]
    lines += ["".join(f"<td>{safe(str(cell))}</td>" for cell in row) for row in rows]
    return f'<table class="{style}">' + "\n".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def page(title: str, body: Iterable[str]) -> str:
    head = f'<meta charset="utf-8">\n<title>{title}</title>\n<style>{_STYLE}</style>'
    content = "\n".join(body)
    return (
        f'<!doctype html>\n<html lang="en">\n<head>\n{head}\n</head>\n<body>\n{content}\n</body>\n</html>\n'
    )
