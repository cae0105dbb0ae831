"""A visitor's file, and the points that their choices take from it."""

import hashlib
import zlib
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svm_core import InputError
from svm_core.datasets.split import stratified_sample
from svm_core.io.choice import NO_LABEL, Choice, guess_classes
from svm_core.io.held_out import Split, has_column, related_sheets, split_by_file, split_points
from svm_core.io.options import ReadOptions
from svm_core.io.other_tasks import holds_amounts, largest_classes, named_target, usual_columns
from svm_core.io.points import Selection
from svm_core.io.table import Table, read_table
from svm_core.io.vocabulary import TRAINING
from svm_playground.scene.first_choice import as_download, first_choice, no_data
from svm_playground.scene.schema import LARGEST_COORDINATE
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Data, OwnPoints, Wanted
from svm_playground.scene.task_settings import MAX_COLUMNS
from svm_playground.wording import quoted

# A host with many visitors puts in a reader that keeps the work away from the others.
table_reader: ContextVar[Callable[[bytes, str, ReadOptions], Table]] = ContextVar(
    "table_reader", default=read_table
)


def stopped_reading(name: str) -> InputError:
    return InputError(f"You stopped the reading of {quoted(name)}.")


@dataclass(frozen=True)
class TableFile:
    """It is read when its table is first needed."""

    name: str
    stored: bytes
    options: ReadOptions = field(default_factory=ReadOptions)
    is_compressed: bool = False

    @cached_property
    def content(self) -> bytes:
        return zlib.decompress(self.stored) if self.is_compressed else self.stored

    def put_away(self) -> "TableFile":
        """The same file in as little memory as will do."""
        stored = self.stored if self.is_compressed else zlib.compress(self.stored, zlib.Z_BEST_SPEED)
        return replace(self, stored=stored, is_compressed=True)

    @cached_property
    def table(self) -> Table:
        return table_reader.get()(self.content, self.name, self.options)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


@dataclass(frozen=True)
class Upload:
    """The held-out points are those of the `test` file, or else a `part` of the file itself.

    `choice` keeps its label and its pair of classes through the tasks that do not use them.
    """

    file: TableFile
    choice: Choice
    part: str | None = None
    test: TableFile | None = None
    wanted: Wanted = field(default_factory=Wanted)
    predicts: bool = False  # The second axis is a target, not an input.
    # The columns for "Use more columns", once the visitor has chosen any.
    ticked: frozenset[int] | None = None

    @cached_property
    def offered(self) -> list[int]:
        """The columns of numbers that the fit could use beside the board's own."""
        table, choice = self.file.table, self.choice
        taken = {*choice.features, *no_data(table), *[choice.label] * bool(self.wanted.classes)}
        return [at for at in table.numeric_columns() if at not in taken]

    @property
    def room(self) -> int:
        """How many of those it may use."""
        return MAX_COLUMNS - (1 if self.predicts else len(self.choice.features))

    @cached_property
    def usual(self) -> list[int]:
        """Those that it uses until the visitor chooses. Our own download holds only inputs."""
        table, test = self.file.table, self.test
        if as_download(table):
            return self.offered[: self.room]
        usable = (at for at in self.offered if not test or has_column(test.table, table, at))
        return usual_columns(table, (at for at in usable if at != self.choice.label), self.room)

    @cached_property
    def taken(self) -> Choice:
        """The choice as the task wants it."""
        most, choice = self.wanted.classes, self.choice
        classes = None if most == 2 else largest_classes(self.file.table, choice, most) if most else ()
        if not self.wanted.all_columns:
            return replace(choice, classes=classes)
        others = self.usual if self.ticked is None else [at for at in self.offered if at in self.ticked]
        return replace(choice, classes=classes, others=tuple(others[: self.room]))

    @cached_property
    def _split(self) -> Split:
        if self.test:
            split = split_by_file(self.file.table, self.taken, self.test.table, self.test.name)
        else:
            split = split_points(self.file.table, self.taken, self.part)
        values = split.selection.X, split.selection.others
        if any(part is not None and np.abs(part).max() > LARGEST_COORDINATE for part in values):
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
        kept = _sample(selection.signs, is_held) if self.needs_sample else np.arange(len(selection.signs))
        held = None if is_held is None else frozenset(np.flatnonzero(is_held[kept]).tolist())
        selection = selection.among(kept)
        rows = np.column_stack([selection.X, selection.signs]).astype(float).tobytes()
        others = b"" if selection.others is None else selection.others.tobytes()
        return OwnPoints(
            selection.axis_names, selection.class_names, rows, held, selection.other_names, others
        )

    def _guess(self, table: Table) -> Choice:
        return first_choice(table, bool(self.wanted.classes), self.predicts)

    def reread(self, options: ReadOptions) -> "Upload":
        """The same file read another way, with those of the visitor's choices that still apply."""
        file, choice = replace(self.file, options=options), self.choice
        before, table = self.file.table, file.table
        if table.names != before.names:
            return replace(self, file=file, choice=self._guess(table), ticked=None)
        if choice == self._guess(before):
            choice = self._guess(table)
        elif self.wanted.classes:
            choice = _with_known_classes(table, choice)
        return replace(self, file=file, choice=choice)

    def for_task(self, data: Data, keeps_axes: bool) -> "Upload":
        """The axes stay if they can. Those that were only guessed give way to a target, and come back."""
        upload = replace(self, wanted=data.wanted, predicts=data.task == "regression")
        if (bool(upload.wanted.classes), upload.predicts) == (bool(self.wanted.classes), self.predicts):
            return upload
        table, choice = self.file.table, self.choice
        if upload.wanted.classes and choice.label == NO_LABEL:
            guess = upload._guess(table)
            choice = replace(guess, x=choice.x, y=choice.y)
        is_unfit = (upload.predicts and choice.y is None) or (
            upload.wanted.classes and choice.label in choice.features
        )
        if is_unfit or (not keeps_axes and upload.predicts != self.predicts and self._has_other_target()):
            choice = upload._guess(table)
        return replace(upload, choice=_with_known_classes(table, choice) if upload.wanted.classes else choice)

    def _has_other_target(self) -> bool:
        """The table says what to predict, and the visitor has chosen nothing."""
        table, label = self.file.table, self.choice.label
        numeric = [at for at in table.numeric_columns() if at not in no_data(table)]
        has_target = named_target(table, numeric) is not None or (
            label != NO_LABEL and holds_amounts(table, label)
        )
        return has_target and self.choice == self._guess(table)


def _with_known_classes(table: Table, choice: Choice) -> Choice:
    if {choice.positive, choice.negative} <= {None, *table.class_counts(choice.label)}:
        return choice
    negative, positive = guess_classes(table, choice.label)
    return replace(choice, negative=negative, positive=positive)


def first_reading(file: TableFile, data: Data | None = None) -> Upload:
    """With the reader's guesses for the task of `data`. Of X and Xval it always starts from X."""
    sheet = related_sheets(file.table).get(TRAINING, file.table.sheet)
    if sheet != file.table.sheet:
        file = replace(file, options=ReadOptions(sheet))
    wanted, predicts = (data.wanted, data.task == "regression") if data else (Wanted(), False)
    choice = first_choice(file.table, bool(wanted.classes), predicts)
    return Upload(file, choice, wanted=wanted, predicts=predicts)


def _sample(signs: NDArray[np.int64], is_held: NDArray[np.bool_] | None) -> NDArray[np.int64]:
    """The training and the held-out rows keep their shares, and so do the classes in each."""
    # By whether a row has the first row's class, so that swapping the classes keeps the sample.
    signs = signs * signs[0] if signs.max() <= 1 else signs
    if is_held is None or not is_held.any():
        return stratified_sample(signs, MAX_POINTS)
    held, training = np.flatnonzero(is_held), np.flatnonzero(~is_held)
    count = int(np.clip(round(MAX_POINTS * is_held.mean()), min(2, len(held)), MAX_POINTS - 2))
    parts = (held, count), (training, MAX_POINTS - count)
    return np.sort(np.concatenate([rows[stratified_sample(signs[rows], size)] for rows, size in parts]))
