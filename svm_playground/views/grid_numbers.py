"""The grid's values in short forms: 2⁻⁵ in a label, and 2^-5..2^15 in a field."""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from svm_core import InputError
from svm_playground.scene.setting_kinds import Setting
from svm_playground.wording import short

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# A list of so few characters is plainer than any range.
_SHORT_LIST = 28
_MOST_DIGITS = 6


def _power(value: float) -> float | None:
    """Its exponent, if it is a power of two. A fine grid takes steps of a quarter."""
    exponent = round(4 * math.log2(value)) / 4
    return exponent if math.isclose(value, 2**exponent, rel_tol=1e-11) else None


def _has_digits(value: float, digits: int) -> bool:
    return float(f"{value:.{digits}g}") == value


def _powers(values: Sequence[float]) -> list[float | None]:
    """The exponents of those that read better as powers of two."""
    powers = list(map(_power, values))
    if None not in powers and any(abs(power or 0) > 4 for power in powers):
        return powers
    return [None if _has_digits(value, 4) else power for value, power in zip(values, powers, strict=True)]


def tidied(value: float) -> float:
    """What was typed stays as it is. What was only worked out gets three digits."""
    return value if _has_digits(value, _MOST_DIGITS) or _power(value) is not None else float(f"{value:.3g}")


def labels(values: Sequence[float]) -> list[str]:
    powers = _powers(values)
    are_whole = all(power is None or power.is_integer() for power in powers)
    digits = next((n for n in range(3, 17) if len({short(value, n) for value in values}) == len(values)), 17)
    return [
        "2" + str(int(power)).translate(_SUPERSCRIPTS)
        if power is not None and are_whole
        else short(value, _MOST_DIGITS if _has_digits(value, _MOST_DIGITS) else digits)
        .removeprefix("1×")
        .replace("1,000,000", "10⁶")
        for value, power in zip(values, powers, strict=True)
    ]


def in_full(label: str, value: float) -> str:
    """A power of two with its decimal, as in 2⁻³ = 0.125."""
    if label.rstrip("⁻⁰¹²³⁴⁵⁶⁷⁸⁹") != "2" or label == "2":
        return label
    return f"{label} {'=' if _has_digits(value, _MOST_DIGITS) else '≈'} {short(value, _MOST_DIGITS)}"


def as_typed(setting: Setting, values: Sequence[float]) -> str:
    """A short text that the setting's field reads as these values."""
    words = [
        f"{value:.12g}".replace("e-0", "e-") if power is None else f"2^{power:g}"
        for value, power in zip(values, _powers(values), strict=True)
    ]
    if len(listed := ", ".join(words)) > _SHORT_LIST:
        ranges = [", ".join([*words[:count], "...", words[-1]]) for count in range(2, len(words) - 2)]
        # Only between powers of two do the ends alone tell a reader what lies between.
        ends = [f"{words[0]}..{words[-1]}"] * words[0].startswith("2^")
        for text in (*ends, *ranges):
            with suppress(InputError):
                read = setting.read_typed(text)
                if len(read) == len(values) and np.allclose(read, values, rtol=1e-11, atol=0):
                    return text
    return listed
