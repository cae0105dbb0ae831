"""What one cell says: a number as people write it, a missing value, or text."""

import math
import re
import unicodedata
from collections.abc import Iterable

_MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "<na>", "null", "?", "-", "--", "–", "—", ".", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
_QUOTE_PAIRS = frozenset({'""', "''", "“”", "‘’", "„“", "«»"})
_DRESSING = str.maketrans("−–‐‑’", "----'", "$€£¥₹")
_DIGIT_GROUPS = r"[1-9]\d{{0,2}}(?:[{marks}]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}(?!,)"
_NUMBER = {
    decimal: re.compile(
        rf"([+-]?) *({_DIGIT_GROUPS.format(marks=marks)}|\d*)(?:[{decimal}](\d*))?([eEdD][+-]?\d+)? *(%?)"
    )
    for decimal, marks in {".": ", '", ",": ". '"}.items()
}
_AMBIGUOUS = re.compile(r"[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,]*")
_LONGEST_NUMBER = 400
OTHER_MARK = {".": ",", ",": "."}


def trimmed(cell: str) -> str:
    """The cell without the spaces and quotes around it."""
    cell = cell.strip()
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] + cell[-1] in _QUOTE_PAIRS else cell


def folded(text: str) -> str:
    """The form that is shared by spellings which differ only in case, spacing or Unicode composition."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def is_number(cell: str) -> bool:
    return not math.isnan(to_number(cell))


def is_text(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def is_ambiguous(cell: str) -> bool:
    """Whether the mark could be decimal or could group thousands, as in 1,234."""
    return _AMBIGUOUS.fullmatch(cell) is not None


def to_number(cell: str, decimal: str = ".") -> float:
    """The cell's value, or NaN. `decimal` only settles ambiguous cells: 1,5 is always one and a half."""
    if OTHER_MARK[decimal] not in cell and "_" not in cell:
        try:
            return float(cell.replace(decimal, "."))
        except ValueError:
            pass
    value = _dressed_number(cell, decimal)
    return _dressed_number(cell, OTHER_MARK[decimal]) if math.isnan(value) else value


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove to be in use."""
    marks = set()
    for cell in cells:
        if "." in cell or "," in cell:
            readable = [mark for mark in ".," if not math.isnan(_dressed_number(cell, mark))]
            if len(readable) == 1:
                marks.add(readable[0])
    return marks


def _dressed_number(cell: str, decimal: str) -> float:
    if len(cell) > _LONGEST_NUMBER:
        return math.nan
    if not cell.isascii():
        # NFKC makes plain spaces and full-width digits, but would also turn 10² into 102.
        cell = "".join(c if c.isdigit() else unicodedata.normalize("NFKC", c) for c in cell)
    cell = cell.translate(_DRESSING).strip().removeprefix("'")
    if cell.startswith("(") and cell.endswith(")"):
        cell = "-" + cell[1:-1].strip()
    match = _NUMBER[decimal].fullmatch(cell)
    if not match or not (match[2] or match[3]):
        return math.nan
    sign, whole, fraction, exponent, percent = match.groups("")
    digits = "".join(filter(str.isdecimal, whole))
    return float(f"{sign}{digits}.{fraction}e{exponent[1:] or (-2 if percent else 0)}")
