"""Numbers and counts as the screen shows them."""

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


def quoted(value: object) -> str:
    """Repeat someone's input in a message, cut to a readable length."""
    text = str(value).encode(errors="replace").decode()
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
