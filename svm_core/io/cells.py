"""What one cell says: a number as people write it, a missing value, or text."""

import math
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

_MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "n.a", "nan", "<na>", "null", "?", "-", "--", "–", "—", ".", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
_QUOTE_PAIRS = frozenset({'""', "''", "“”", "‘’", "„“", "«»"})
_DRESSING = str.maketrans("−–‐‑’", "----'", "$€£¥₹")
# The whole part of a number, by decimal mark: digits grouped in threes, as in India (12,34,567), or plain.
_WHOLE = {
    ".": r"[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d*",
    ",": r"[1-9]\d{0,2}(?:[. ']\d{3})+|\d*",
}
_NUMBER = {
    mark: re.compile(rf"([+-]?) *({whole})(?:[{mark}](\d*))?(?:([eEdD][+-]?\d+)| *(%))?")
    for mark, whole in _WHOLE.items()
}
_AMBIGUOUS = re.compile(r"[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,]*")
_NEVER_IN_A_NUMBER = re.compile(r"[a-cf-zA-CF-Z/:_]|\d-\d")
_LONGEST_NUMBER = 400
_ENOUGH_PROOFS = 10
_OTHER_MARK = {".": ",", ",": "."}


def as_text(value: object) -> str:
    """The cell for a value from a file that stores types."""
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return (
            text + "0" if text[-4:-3] == "." and is_ambiguous(text) else text
        )  # 1.234 must not pass for 1234
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        value = value.encode(errors="replace")  # JSON can hold half a character, which no page can show
    return value.decode(errors="replace") if isinstance(value, bytes) else "" if value is None else str(value)


def trimmed(cell: str) -> str:
    """The cell without the spaces and quotes around it."""
    cell = cell.strip()
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] + cell[-1] in _QUOTE_PAIRS else cell


def folded(text: str) -> str:
    """The form shared by spellings that differ only in case, spacing, Unicode form or a final full stop."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return text.removesuffix(".") or text


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def is_number(cell: str) -> bool:
    return not math.isnan(to_number(cell))


def is_text(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def could_be_point(cells: Iterable[str]) -> bool:
    return sum(is_number(trimmed(cell)) for cell in cells) >= 2


def is_ambiguous(cell: str) -> bool:
    """Whether the mark could be decimal or could group thousands, as in 1,234."""
    return _AMBIGUOUS.fullmatch(cell) is not None


def to_number(cell: str, decimal: str = ".") -> float:
    """The cell's value, or NaN. `decimal` only settles ambiguous cells: 1,5 is always one and a half."""
    if _OTHER_MARK[decimal] not in cell and "_" not in cell:
        try:
            return float(cell.replace(decimal, "."))
        except ValueError:
            pass
    if _NEVER_IN_A_NUMBER.search(cell):
        return math.nan
    value = _dressed_number(cell, decimal)
    return _dressed_number(cell, _OTHER_MARK[decimal]) if math.isnan(value) else value


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove to be in use."""
    telling = (cell for cell in cells if ("." in cell or "," in cell) and not is_ambiguous(cell))
    readings = ([mark for mark in ".," if not math.isnan(_dressed_number(cell, mark))] for cell in telling)
    return set(islice((marks[0] for marks in readings if len(marks) == 1), _ENOUGH_PROOFS))


def _dressed_number(cell: str, decimal: str) -> float:
    if len(cell) > _LONGEST_NUMBER:
        return math.nan
    if not cell.isascii():
        # NFKC makes plain spaces and full-width digits, but would also turn 10² into 102.
        cell = "".join(c if c.isdigit() else unicodedata.normalize("NFKC", c) for c in cell)
    cell = cell.translate(_DRESSING).strip().removeprefix("'")
    if cell.startswith("(") and cell.endswith(")"):
        cell = "-" + cell[1:-1].strip()  # accountants write a negative number as (1.5) or as 1.5-
    elif cell.endswith("-"):
        cell = "-" + cell[:-1]
    match = _NUMBER[decimal].fullmatch(cell)
    if not match or not (match[2] or match[3]):
        return math.nan
    sign, whole, fraction, exponent, percent = match.groups("")
    digits = "".join(filter(str.isdecimal, whole))
    return float(f"{sign}{digits}.{fraction}e{-2 if percent else exponent[1:] or 0}")
