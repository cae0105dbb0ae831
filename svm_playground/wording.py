"""Numbers and counts as the screen shows them."""

from contextlib import suppress

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def short(value: float, digits: int = 3) -> str:
    """Write a number with few digits: 0.0123, −45.6, 12,300, 1.2×10⁻⁸."""
    rounded = float(f"{value:.{digits}g}") + 0.0
    if rounded == 0 or 1e-3 <= abs(rounded) <= 1e6:
        text = f"{rounded:,.{max(digits, 7)}g}"
    else:
        mantissa, _, exponent = f"{rounded:.{digits - 1}e}".partition("e")
        if not exponent:
            return mantissa.replace("inf", "∞").replace("-", "−")
        text = f"{float(mantissa):.{digits}g}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
    return text.replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def class_label(name: str, sign: int) -> str:
    """A class with its sign: "pass (+1)", but "+1" for a name that is that very number or sign."""
    signed = "+1" if sign > 0 else "−1"
    with suppress(ValueError):
        if float(name.replace("−", "-") + "1" * (name in ("+", "-", "−"))) == sign:
            return signed
    return f"{name} ({signed})"


def class_labels(names: tuple[str, ...]) -> tuple[str, ...]:
    """Only two classes have signs."""
    return (class_label(names[0], -1), class_label(names[1], 1)) if len(names) == 2 else names


def quoted(value: object) -> str:
    """Repeat someone's input in a message, cut to a readable length."""
    text = str(value).encode(errors="replace").decode()
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def level(value: float, digits: int = 3) -> str:
    """A value of f or y·f, whose natural unit is 1, without its rounding error."""
    return short(0.0 if abs(value) < 1e-9 else value, digits)


def residual(value: float) -> str:
    """Below 10⁻⁹ the digits are rounding noise, and would flicker during a drag."""
    return "< 10⁻⁹" if abs(value) < 1e-9 else short(value, 1)


def digits_apart(low: float, high: float) -> int:
    """How many digits it takes for two numbers to look different."""
    return next((digits for digits in range(3, 12) if short(low, digits) != short(high, digits)), 12)
