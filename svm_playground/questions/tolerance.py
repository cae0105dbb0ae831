"""How near a typed number must be."""

import math

STATED = "A number is right within 1%, or rounded to two significant digits."
_SHARE = 0.01
# Beside numbers of some size, one that is this much smaller may be given as 0.
_NEGLIGIBLE = 1e-3


def allowance(typed: float, scale: float) -> float:
    """How far the true value may lie from `typed`. `scale` is the size of such values in this problem."""
    if typed == 0:
        return _NEGLIGIBLE * scale
    is_rounded = math.isclose(typed, float(f"{typed:.2g}"), rel_tol=1e-12)
    half_digit = 0.05 * 10.0 ** math.floor(math.log10(abs(typed))) * is_rounded
    # The hair lets 0.12 and 0.13 both stand for 0.125.
    return max(_SHARE * abs(typed), half_digit) * (1 + 1e-6)


def is_near(typed: float, low: float, high: float | None = None, scale: float = 1.0) -> bool:
    """Whether it stands for `low`, or for some value from `low` to `high`."""
    room = allowance(typed, scale)
    return low - room <= typed <= (low if high is None else high) + room
