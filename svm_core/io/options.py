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
