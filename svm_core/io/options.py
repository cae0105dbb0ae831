"""What the user can tell the reader: which sheet to read, and which of its guesses to reverse."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    sheet: str | None = None  # None: the reader's choice
    overruled: frozenset[str] = frozenset()  # keys of the guesses that the user has reversed


@dataclass(frozen=True)
class Guess:
    key: str  # short and stable: it is stored in visitors' browsers
    label: str  # for a checkbox: fixed words, never the file's own text
    on: bool  # in force now


class Guesses:
    """The guesses met in one reading of a file."""

    def __init__(self, overruled: frozenset[str]) -> None:
        self.overruled = overruled
        self.met: dict[str, Guess] = {}

    def holds(self, key: str, label: str, default: bool = True) -> bool:
        """Record a guess, and say whether it is in force."""
        self.met[key] = Guess(key, label, default != (key in self.overruled))
        return self.met[key].on
