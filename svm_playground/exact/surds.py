"""Exact numbers: sums of fractions times square roots, and the floats that stand for the simple ones."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, total_ordering
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

# An array of Surds. NumPy's operators, `@`, `abs` and `sqrt` work on it.
Surds = NDArray[Any]

# About one float in 10⁸ is that of a number within these limits, so a measured value is not taken for one.
_INPUT_DIGITS = 7
_INPUT_DENOMINATOR = 1000
_INPUT_HEIGHT = 10_000
# 1/√2 and √2/2 round differently.
_ROOT_ULPS = 2
# These keep every operation quick.
_MOST_TERMS = 8
_MOST_BITS = 1000
_LARGEST_FACTOR = 1000


class NotExactError(ArithmeticError):
    """The value is no surd, or it would take too long to find."""


@total_ordering
class Surd:
    """Σ cₙ√n, with each cₙ a fraction and each n free of squares. Equal numbers have equal terms.

    A float in its arithmetic is taken as an input, such as a kernel's γ, and must be recognised.
    """

    __slots__ = ("terms",)

    def __init__(self, terms: Iterable[tuple[int, Fraction]] = ()) -> None:
        self.terms: dict[int, Fraction] = {}
        for n, c in terms:
            if total := self.terms.pop(n) + c if n in self.terms else c:
                self.terms[n] = total
            if c.numerator.bit_length() + c.denominator.bit_length() > _MOST_BITS:
                raise NotExactError
        if len(self.terms) > _MOST_TERMS:
            raise NotExactError

    @property
    def fraction(self) -> Fraction | None:
        return self.terms.get(1, Fraction(0)) if self.terms.keys() <= {1} else None

    def __add__(self, other: object) -> "Surd":
        if not isinstance(other, _NUMBERS):
            return NotImplemented
        return Surd([*self.terms.items(), *surd(other).terms.items()])

    def __mul__(self, other: object) -> "Surd":
        if not isinstance(other, _NUMBERS):
            return NotImplemented
        return Surd(
            (m * n, a * b) if (shared := math.gcd(m, n)) == 1 else (m * n // shared**2, a * b * shared)
            for n, b in surd(other).terms.items()
            for m, a in self.terms.items()
        )

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Surd":
        return Surd((n, -c) for n, c in self.terms.items())

    def __pos__(self) -> "Surd":
        return self

    def __sub__(self, other: Any) -> "Surd":
        return self + -other  # type: ignore[no-any-return]

    def __rsub__(self, other: object) -> "Surd":
        return -self + other

    def __truediv__(self, other: Any) -> "Surd":
        return self * surd(other)._inverse() if isinstance(other, _NUMBERS) else NotImplemented

    def __rtruediv__(self, other: object) -> "Surd":
        return self._inverse() * other

    def __pow__(self, exponent: Any) -> "Surd":
        if not isinstance(exponent, _NUMBERS):
            return NotImplemented
        power = surd(exponent).fraction
        if power is None or power.denominator > 2 or abs(power) > 64:
            raise NotExactError
        base = self.sqrt() if power.denominator == 2 else self
        return math.prod([base if power >= 0 else 1 / base] * abs(power.numerator), start=surd(1))

    def __rpow__(self, base: Any) -> "Surd":
        return surd(base) ** self

    def __abs__(self) -> "Surd":
        return -self if self.sign() < 0 else self

    def __eq__(self, other: object) -> bool:
        return self.terms == surd(other).terms if isinstance(other, _NUMBERS) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()) if self.fraction is None else self.fraction)

    def __lt__(self, other: object) -> bool:
        return (self - other).sign() < 0

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __float__(self) -> float:
        return math.fsum(c * math.sqrt(n) for n, c in self.terms.items())

    def __repr__(self) -> str:
        return " + ".join(f"{c}√{n}" if n > 1 else str(c) for n, c in self.terms.items()) or "0"

    def _parts(self) -> tuple["Surd", "Surd", "Surd"]:
        """a, b and √g such that this is a + b√g, where neither a nor b has a factor of g under a root."""
        g = max(self.terms)
        for n in self.terms:
            g = math.gcd(g, n) if math.gcd(g, n) > 1 else g
        a = Surd((n, c) for n, c in self.terms.items() if n % g)
        b = Surd((n // g, c) for n, c in self.terms.items() if not n % g)
        return a, b, Surd([(g, Fraction(1))])

    def _inverse(self) -> "Surd":
        if not self.terms:
            raise NotExactError
        if len(self.terms) == 1:
            return Surd((n, 1 / (c * n)) for n, c in self.terms.items())
        a, b, root = self._parts()
        return (a - b * root) * (self * (a - b * root))._inverse()

    def sign(self) -> int:
        if len(signs := {1 if c.numerator > 0 else -1 for c in self.terms.values()}) < 2:
            return sum(signs)
        a, b, root = self._parts()
        first, second = a.sign(), b.sign()
        return second if first in (0, second) else first * (self * (a - b * root)).sign()

    def sqrt(self) -> "Surd":
        if self.sign() < 0:
            raise NotExactError
        if (fraction := self.fraction) is not None:
            outside, inside = _without_squares(fraction.numerator * fraction.denominator)
            return Surd([(inside, Fraction(outside, fraction.denominator))])
        # √(a + b√g) = √((a + d)/2) ± √((a − d)/2), where d² = a² − b²g.
        a, b, root = self._parts()
        if None in (a.fraction, b.fraction) or (d := (self * (a - b * root)).sqrt()).fraction is None:
            raise NotExactError
        return ((a + d) / 2).sqrt() + b.sign() * ((a - d) / 2).sqrt()


_NUMBERS = (Surd, int, float, Fraction, np.integer)


def _without_squares(number: int) -> tuple[int, int]:
    """a and n such that the number is a²n."""
    outside, inside = 1, 1
    for factor in range(2, _LARGEST_FACTOR):
        if factor**3 > number:
            break
        while number % factor**2 == 0:
            number, outside = number // factor**2, outside * factor
        if number % factor == 0:
            number, inside = number // factor, inside * factor
    if (root := math.isqrt(number)) ** 2 == number:
        return outside * root, inside
    # What is left has two prime factors at most, and they differ.
    if number >= (_LARGEST_FACTOR - 1) ** 3:
        raise NotExactError
    return outside, inside * number


@lru_cache(maxsize=4096)
def recognise(value: float) -> Surd | None:
    """The short decimal, fraction or root that this float was typed as. For inputs, never results."""
    if not (value == 0 or 1e-20 < abs(value) < 1e20):
        return None
    if float(decimal := f"{value:.{_INPUT_DIGITS}g}") == value:
        return surd(Fraction(decimal))
    # The first is for 2⁻¹⁵ and the like.
    for fraction in (Fraction(value), Fraction(value).limit_denominator(_INPUT_DENOMINATOR)):
        if abs(fraction.numerator) <= _INPUT_HEIGHT and float(fraction) == value:
            return surd(fraction)
    square = Fraction(value * value).limit_denominator(_INPUT_DENOMINATOR)
    if square.numerator <= _INPUT_HEIGHT and abs(math.sqrt(square) - abs(value)) <= _ROOT_ULPS * math.ulp(
        value
    ):
        root = surd(square).sqrt()
        # A float that just misses a fraction is not that fraction.
        return None if root.fraction is not None else root if value > 0 else -root
    return None


def surd(value: Any) -> Surd:
    if isinstance(value, Surd):
        return value
    if not isinstance(value, float):
        return Surd([(1, value if isinstance(value, Fraction) else Fraction(int(value)))])
    if (known := recognise(float(value))) is None:
        raise NotExactError
    return known


def surds(values: ArrayLike) -> Surds:
    """It stops at the first value that is not recognised."""
    return np.asarray(np.frompyfunc(surd, 1, 1)(values), dtype=object)
