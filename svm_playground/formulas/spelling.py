"""Mathematics as people type it, respelled as a Python expression: 2√2 x₁² becomes 2 * ~ 2 * x1 ** (2)."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from svm_core import InputError
from svm_playground.formulas.tree import CONSTANTS, FUNCTIONS
from svm_playground.wording import quoted

LONGEST = 200
DEEPEST = 40
# One character for one, so that a place in the result is the same place in what was typed.
_PLAIN = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ−–—×·⋅∙•∗@÷⁄∕‖∥⟨⟩〈〉[]{}′’;",
    "abcdefghijklmnopqrstuvwxyz---*******///||<><>()()'',",
)
_SMALL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂₃₄₅₆₇₈₉", "0123456789+-0123456789", "_() ")
_FRACTIONS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅛": "1/8"}
_CALLS = {**{name: name for name in FUNCTIONS}, "ln": "log", "sgn": "sign", "norm": "abs", "dot": "dot"}
_INDEX = r"[₀-₉]+|_[0-9]+|_\([0-9]+\)"
_CLOSERS = {"(": ")", "<": ">", "|": "|"}


def mistake(text: str, place: int, reason: str) -> InputError:
    """An error that repeats the text around a place, with a pointer at it."""
    before = text[:place] if place <= 18 else "…" + text[place - 17 : place]
    return InputError(f"{reason} Look at ► in {quoted(f'{before}►{text[place:]}')}.")


def plain(text: str) -> str:
    return text.translate(_PLAIN)


@dataclass
class Spelling:
    """`names` maps each way to write a variable to its one name."""

    text: str
    names: Mapping[str, str]
    python: str = ""
    # For each character of `python`, where in the text it came from.
    places: list[int] = field(default_factory=list)
    _at: int = 0
    _after_value: bool = False
    _open: list[tuple[str, int]] = field(default_factory=list)

    def mistake(self, column: int, reason: str) -> InputError:
        return mistake(self.text, self.places[min(column, len(self.places) - 1)], reason)

    def read(self, start: int) -> None:
        if len(text := plain(self.text)) > LONGEST:
            raise InputError(f"A formula can have up to {LONGEST} characters, not {len(text):,}.")
        words = "|".join(sorted([*_CALLS, *CONSTANTS, "π"], key=len, reverse=True))
        tokens = re.compile(
            r"(?P<skip>\s+|(?<=[a-z)])(?:ᵀ|⊤|\^[t⊤](?!an)|\^\(t\)|\.t(?!an)))"
            r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)"
            rf"|(?P<word>{words})|(?P<variable>[a-z]'?(?:[0-9]+|{_INDEX})?'?)"
            rf"|(?P<power>[⁺⁻]?[⁰¹²³⁴-⁹]+)|(?P<index>{_INDEX})|(?P<symbol>\*\*|.)",
            re.DOTALL,
        )
        for token in tokens.finditer(text, start):
            self._at = token.start()
            self._take(token.lastgroup, token.group(), text[token.end() :].lstrip()[:1])
        self._at = len(text.rstrip())
        if not self._after_value:
            raise self._refusal("Something is missing at the end.")
        if self._open:
            raise mistake(self.text, self._open[-1][1], "This bracket is never closed.")

    def _take(self, kind: str | None, token: str, following: str) -> None:
        if kind == "number":
            if self._after_value and not self.python.endswith(") "):
                raise self._refusal("A sign such as + or × is missing before this number.")
            if float(token) == float("inf"):
                raise self._refusal("This number is too large.")
            self._start(repr(float(token)), is_value=True)
        elif kind == "word" and token in _CALLS:
            if following not in ("(", "|") and token != "sqrt":
                raise self._refusal(f"{token} needs brackets, as in {token}(2).")
            self._start(_CALLS[token] if following == "(" else self._bare_call(token), is_value=False)
        elif kind == "word":
            self._start(token.replace("π", "pi"), is_value=True)
        elif kind == "variable":
            self._start(self._variable(token), is_value=True)
        elif kind == "power":
            self._follow(f"** {float(token.translate(_SMALL))!r}", is_value=True)
        elif kind == "index":
            self._follow(f"[{int(token.translate(_SMALL))}]", is_value=True)
        elif kind == "symbol":
            self._symbol(token)

    def _bare_call(self, name: str) -> str:
        # Python's ~ binds as tightly as √ does.
        if name == "sqrt":
            return "~"
        raise self._refusal(f"{name} needs brackets, as in {name}(|2|).")

    def _variable(self, token: str) -> str:
        letters = token.translate(_SMALL)
        # A prime names another point, or else it is a transpose, which changes nothing.
        for spelled in (
            letters[0] + "'" * ("'" in letters) + letters[1:].strip("'"),
            letters.replace("'", ""),
        ):
            if spelled in self.names:
                return self.names[spelled]
        start = self._at - len(re.split(r"[^A-Za-z]", self.text[: self._at])[-1])
        word = re.split(r"\W", self.text[start:])[0]
        known = ", ".join(dict.fromkeys(self.names.values())) or "numbers"
        raise mistake(
            self.text,
            start,
            f"{quoted(word)} is not known here. Use {known}, and functions such as sqrt and exp.",
        )

    def _symbol(self, symbol: str) -> None:
        awaited = _CLOSERS[self._open[-1][0]] if self._open else None
        if symbol in ")>" or (symbol == awaited and self._after_value):
            if symbol != awaited:
                raise self._refusal(
                    "This bracket closes nothing." if not awaited else f"{awaited} is missing."
                )
            self._open.pop()
            self._follow(")", is_value=True)
        elif symbol in _CLOSERS:
            self._open.append((symbol, self._at))
            if len(self._open) > DEEPEST:
                raise self._refusal(f"Brackets can be up to {DEEPEST} deep.")
            self._start({"(": "(", "<": "dot(", "|": "abs("}[symbol], is_value=False)
        elif symbol in _FRACTIONS:
            if self._after_value:
                raise self._refusal("A sign such as + or × is missing before this number.")
            self._start(f"({_FRACTIONS[symbol]})", is_value=True)
        elif symbol == "√":
            self._start("~", is_value=False)
        elif symbol in "+-":
            self._write(symbol, is_value=False)
        elif symbol in ("*", "/", "^", "**", ".", ",", "="):
            self._follow({"^": "**", ".": "*", "=": "=="}.get(symbol, symbol), is_value=False)
        else:
            raise self._refusal(f"{quoted(self.text[self._at])} has no meaning here.")

    def _start(self, python: str, is_value: bool) -> None:
        """Something that begins a value. Straight after another value, it multiplies that."""
        self._write("* " * self._after_value + python, is_value)

    def _follow(self, python: str, is_value: bool) -> None:
        if not self._after_value:
            raise self._refusal(f"Something is missing before {quoted(self.text[self._at])}.")
        self._write(python, is_value)

    def _write(self, python: str, is_value: bool) -> None:
        self.python += python + " "
        self.places += [self._at] * (len(python) + 1)
        self._after_value = is_value

    def _refusal(self, reason: str) -> InputError:
        return mistake(self.text, self._at, reason)
