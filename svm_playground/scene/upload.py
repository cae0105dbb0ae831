"""A visitor's file, and the points that their choices take from it."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svm_core import InputError
from svm_core.datasets.split import stratified_sample
from svm_core.io.choice import Choice, guess_classes, guess_one_or_two
from svm_core.io.held_out import Split, related_sheets, set_column, split_by_file, split_points
from svm_core.io.options import ReadOptions
from svm_core.io.points import Selection
from svm_core.io.table import Table, read_table
from svm_core.io.vocabulary import TRAINING
from svm_playground.scene.schema import LARGEST_COORDINATE
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import OwnPoints
from svm_playground.wording import quoted

# The last columns of our own CSV download. Only the first is data.
DOWNLOADED_COLUMNS = ("class", "y (±1)", "set", "α", "ξ", "f", "kind")


@dataclass(frozen=True)
class TableFile:
    """It is read when its table is first needed."""

    name: str
    content: bytes
    options: ReadOptions = field(default_factory=ReadOptions)

    @cached_property
    def table(self) -> Table:
        return read_table(self.content, self.name, self.options)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


@dataclass(frozen=True)
class Upload:
    """The held-out points are those of the `test` file, or else a `part` of the file itself."""

    file: TableFile
    choice: Choice
    part: str | None = None
    test: TableFile | None = None

    @cached_property
    def _split(self) -> Split:
        if self.test:
            split = split_by_file(self.file.table, self.choice, self.test.table, self.test.name)
        else:
            split = split_points(self.file.table, self.choice, self.part)
        if np.abs(split.selection.X).max() > LARGEST_COORDINATE:
            raise InputError("These columns hold numbers beyond 10¹⁰⁰, which are too large to fit.")
        return split

    @property
    def selection(self) -> Selection:
        return self._split.selection

    @property
    def needs_sample(self) -> bool:
        return len(self.selection.signs) > MAX_POINTS

    @cached_property
    def points(self) -> OwnPoints:
        selection, is_held = self.selection, self._split.is_held
        rows = np.column_stack([selection.X, selection.signs]).astype(float)
        kept = _sample(selection.signs, is_held) if self.needs_sample else slice(None)
        held = None if is_held is None else frozenset(np.flatnonzero(is_held[kept]).tolist())
        return OwnPoints(selection.axis_names, selection.class_names, rows[kept].tobytes(), held)

    def reread(self, options: ReadOptions) -> "Upload":
        """The same file read another way, with those of the visitor's choices that still apply."""
        file, choice = replace(self.file, options=options), self.choice
        before, table = self.file.table, file.table
        if table.names != before.names or choice == _guess(before):
            return replace(self, file=file, choice=_guess(table))
        if not {choice.positive, choice.negative} <= {None, *table.class_counts(choice.label)}:
            negative, positive = guess_classes(table, choice.label)
            choice = replace(choice, negative=negative, positive=positive)
        return replace(self, file=file, choice=choice)


def first_reading(file: TableFile) -> Upload:
    """With the reader's guesses. Of X and Xval it starts from X, whichever the file has first."""
    sheet = related_sheets(file.table).get(TRAINING, file.table.sheet)
    if sheet != file.table.sheet:
        file = replace(file, options=ReadOptions(sheet))
    return Upload(file, _guess(file.table))


def _guess(table: Table) -> Choice:
    count, derived = len(table.names), len(DOWNLOADED_COLUMNS) - 1
    if table.given_names[0] == "point" and table.given_names[-derived - 1 :] == DOWNLOADED_COLUMNS:
        return guess_one_or_two(table, [0, *range(count - derived, count)])
    if (at := set_column(table)) is None:
        return guess_one_or_two(table)
    try:
        return guess_one_or_two(table, [at])
    except InputError as error:
        raise InputError(f"{error} The column {quoted(table.names[at])} says which rows train.") from None


def _sample(signs: NDArray[np.int64], is_held: NDArray[np.bool_] | None) -> NDArray[np.int64]:
    """The training and the held-out rows keep their shares, and so do the classes in each."""
    # By whether a row has the first row's class, so that swapping the classes keeps the sample.
    signs = signs * signs[0]
    if is_held is None or not is_held.any():
        return stratified_sample(signs, MAX_POINTS)
    held, training = np.flatnonzero(is_held), np.flatnonzero(~is_held)
    count = int(np.clip(round(MAX_POINTS * is_held.mean()), min(2, len(held)), MAX_POINTS - 2))
    parts = (held, count), (training, MAX_POINTS - count)
    return np.sort(np.concatenate([rows[stratified_sample(signs[rows], size)] for rows, size in parts]))
