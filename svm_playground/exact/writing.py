"""Exact numbers in writing, alone or beside their decimals."""

import math
from fractions import Fraction

from svm_playground.exact.surds import Surd, recognise
from svm_playground.wording import short

# A form with more digits than this says less than its decimal.
_MOST_DIGITS = 6
_LARGEST_PART = 9999
_MOST_DECIMALS = 5


def written(number: Surd | None, *, tex: bool = False) -> str:
    """Such as −5/3, √2/4 or (1 + √5)/2. Empty if there is no number, or it is too long to help."""
    if number is None:
        return ""
    below = math.lcm(*(c.denominator for c in number.terms.values()))
    # A positive term leads, if there is one.
    above = sorted(((n, int(c * below)) for n, c in number.terms.items()), key=lambda t: (t[1] < 0, t[0]))
    parts = [part for term in (*above, (below,)) for part in term if abs(part) > 1]
    digits = sum(len(str(abs(part))) for part in parts)
    if digits > _MOST_DIGITS or max(map(abs, parts), default=0) > _LARGEST_PART:
        return ""
    sign = -1 if above and above[0][1] < 0 and (len(above) == 1 or below > 1) else 1
    top = " + ".join(_term(n, sign * c, tex) for n, c in above).replace("+ −", "− ") or "0"
    if below > 1:
        top = (
            rf"\frac{{{top}}}{{{below}}}"
            if tex
            else f"({top})/{below}"
            if len(above) > 1
            else f"{top}/{below}"
        )
    return "−" * (sign < 0) + top


def _term(n: int, c: int, tex: bool) -> str:
    root = "" if n == 1 else rf"\sqrt{{{n}}}" if tex else f"√{n}"
    return "−" * (c < 0) + ("" if root and abs(c) == 1 else str(abs(c))) + root


def beside(value: float, number: Surd | None, digits: int = 3, *, tex: bool = False) -> str:
    """Such as 2, 1/8 = 0.125 or √2/4 ≈ 0.354. The decimal stands alone where there is no short exact form."""
    if number is None:
        return short(value, digits)
    form, decimal = written(number, tex=tex), short(float(number), digits)
    if not form or form == decimal.replace(",", ""):
        return decimal
    is_equal = number.fraction == Fraction(f"{float(number):.{digits}g}")
    return f"{form} {'=' if is_equal else '≈'} {decimal}"


def exactly(number: Surd | None, *, tex: bool = False) -> str:
    """The shorter way to write all of it: 1/8, but 4.08. Empty if both are too long."""
    form = written(number)
    if number is None or number.fraction != Fraction(f"{float(number):.{_MOST_DECIMALS}g}"):
        return written(number, tex=tex)
    decimal = short(float(number), _MOST_DECIMALS)
    return written(number, tex=tex) if 0 < len(form) <= len(decimal) else decimal


def briefly(value: float, number: Surd | None, digits: int = 3, *, tex: bool = False) -> str:
    """The exact form, or else the rounded decimal: for inside a formula."""
    return exactly(number, tex=tex) or short(value if number is None else float(number), digits)


def as_typed(value: float) -> str:
    """An input as someone would have typed it: 0.25, 1/3 or √2. Otherwise all of its digits."""
    decimal = repr(float(value) + 0.0).removesuffix(".0").replace("-", "−")
    form = written(recognise(float(value)))
    return form if form and len(decimal) > 9 else decimal
