"""The kinds of setting, and how each is checked, typed in a link and written to one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from svm_core import InputError
from svm_playground.formulas import read_number
from svm_playground.formulas.ranges import TooManyError, read_list
from svm_playground.wording import quoted, short


def means_infinity(text: str) -> bool:
    return text.strip().lower() in ("inf", "infinity", "∞")


@dataclass(frozen=True)
class Setting:
    name: str
    part: Literal["data", "model", "view"]
    label: str
    help: str
    default: Any

    def check(self, value: object) -> Any:
        """Return the value in the form that a Scene holds, or raise InputError."""
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        """Read the value as a person types it in a link."""
        raise NotImplementedError

    def read_typed(self, text: str) -> Any:
        """Read the value as a person types it in a field on the page."""
        return self.parse(text)

    def write(self, value: Any) -> str:
        return str(value)

    def _refusal(self, value: object, expected: str) -> InputError:
        return InputError(f"{self.name} must be {expected}, not {quoted(value)}.")


@dataclass(frozen=True)
class Number(Setting):
    low: float
    high: float
    whole: bool = False

    def check(self, value: object) -> float:
        numeric = isinstance(value, int | float) and not isinstance(value, bool)
        if numeric and isinstance(value, int | float) and self.low <= value <= self.high:
            if not self.whole:
                return float(value)
            if value == int(value):
                return int(value)
        raise self._refusal(value, self._expected())

    def parse(self, text: str) -> float:
        try:
            return self.check(read_number(text, decimal_comma=False))
        except InputError:
            raise self._refusal(text, self._expected()) from None

    def read_typed(self, text: str) -> float:
        try:
            number = read_number(text)
        except InputError as error:
            # Only what looks like a formula has a mistake worth pointing at.
            detail = (
                f". {error}" if re.search(r"[-+*/^(√]", text) else f"{', without commas' * (',' in text)}."
            )
            raise InputError(f"Type {self._expected()}{detail}") from None
        try:
            return self.check(number)
        except InputError:
            raise InputError(f"Type {self._expected()}.") from None

    def write(self, value: float) -> str:
        return repr(value).removesuffix(".0")

    def _expected(self) -> str:
        high = f"{self.high:,}" if self.whole else short(self.high)
        return f"a {'whole ' * self.whole}number from {short(self.low)} to {high}"


@dataclass(frozen=True)
class Option(Setting):
    options: dict[str, str]

    def check(self, value: object) -> str:
        if isinstance(value, str) and value in self.options:
            return value
        raise self._refusal(value, f"one of {', '.join(self.options)}")

    def parse(self, text: str) -> str:
        return self.check(text.strip().lower())


@dataclass(frozen=True)
class Switch(Setting):
    def check(self, value: object) -> bool:
        if isinstance(value, bool):
            return value
        raise self._refusal(value, "true or false")

    def parse(self, text: str) -> bool:
        spellings = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}
        return self.check(spellings.get(text.strip().lower(), text))

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Subset(Setting):
    members: tuple[str, ...]

    def check(self, value: object) -> tuple[str, ...]:
        if isinstance(value, list | tuple) and all(member in self.members for member in value):
            return tuple(member for member in self.members if member in value)
        shown = ",".join(map(str, value)) if isinstance(value, list) else value
        raise self._refusal(shown, f"a list from {', '.join(self.members)}")

    def parse(self, text: str) -> tuple[str, ...]:
        spelled = {member.lower(): member for member in self.members}
        return self.check([spelled.get(word.lower(), word) for word in text.replace(",", " ").split()])

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


@dataclass(frozen=True)
class Text(Setting):
    longest: int

    def check(self, value: object) -> str:
        if (
            isinstance(value, str)
            and len(value) <= self.longest
            and value.encode(errors="replace").decode() == value
        ):
            return value
        raise self._refusal(value, f"text of at most {self.longest} characters")

    def parse(self, text: str) -> str:
        return self.check(text)


@dataclass(frozen=True)
class FormulaText(Text):
    """It is kept as it was typed, once `read` has found no mistake in it."""

    read: Callable[[str], object]

    def check(self, value: object) -> str:
        text = super().check(value)
        try:
            return self.read_typed(text)
        except InputError as error:
            raise InputError(f"{self.name} cannot be read. {error}") from None

    def read_typed(self, text: str) -> str:
        self.read(text)
        return text.strip()


@dataclass(frozen=True)
class Numbers(Setting):
    """A sorted list without repeats, each a valid value of `item`."""

    item: Number
    most: int

    def check(self, value: object) -> tuple[float, ...]:
        if not isinstance(value, list | tuple):
            raise self._refusal(value, "a list of numbers")
        if len(value) > self.most:
            raise self._too_many(len(value))
        return tuple(sorted({self.item.check(number) for number in value}))

    def parse(self, text: str) -> tuple[float, ...]:
        try:
            return self.check(read_list(text, self.item.parse, self.most))
        except TooManyError as error:
            raise self._too_many(error.count) from None

    def read_typed(self, text: str) -> tuple[float, ...]:
        """In a link a comma always parts two numbers. A person may have meant thousands by it."""
        for word in re.split(r",?[\s;]+", text.strip(", ")):
            if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", word):
                one, several = quoted(word.replace(",", "")), quoted(word.replace(",", ", "))
                raise InputError(f"{quoted(word)} could be one number or a list. Write {one} or {several}.")
        return self.parse(text)

    def write(self, value: tuple[float, ...]) -> str:
        return ",".join(map(self.item.write, value))

    def _too_many(self, count: int) -> InputError:
        return InputError(
            f"{self.label}: the limit is {self.most}, not {count:,}. "
            "Try a coarse grid first, then a finer one around its best cell."
        )


@dataclass(frozen=True)
class Values(Setting):
    """A list in its own order, each a valid value of `item`."""

    item: Number
    most: int

    def check(self, value: object) -> tuple[float, ...]:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            raise self._refusal(value, f"a list of at most {self.most} numbers")
        return tuple(map(self.item.check, value))

    def parse(self, text: str) -> tuple[float, ...]:
        return self.check([self.item.parse(word) for word in text.split(",") if word.strip()])

    def write(self, value: tuple[float, ...]) -> str:
        return ",".join(map(self.item.write, value))
