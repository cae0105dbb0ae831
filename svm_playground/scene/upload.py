"""A visitor's file, and the points that their choices take from it."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from svm_core import InputError
from svm_core.datasets.split import stratified_sample
from svm_core.io.choice import Choice, guess, guess_classes
from svm_core.io.options import ReadOptions
from svm_core.io.points import Selection, select_points
from svm_core.io.table import Table, read_table
from svm_playground.scene.schema import LARGEST_COORDINATE
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import OwnPoints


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
    file: TableFile
    choice: Choice

    @cached_property
    def selection(self) -> Selection:
        selection = select_points(self.file.table, self.choice)
        if np.abs(selection.X).max() > LARGEST_COORDINATE:
            raise InputError("These columns hold numbers beyond 10¹⁰⁰, which are too large to fit.")
        return selection

    @property
    def needs_sample(self) -> bool:
        return len(self.selection.signs) > MAX_POINTS

    @cached_property
    def points(self) -> OwnPoints:
        selection = self.selection
        rows = np.column_stack([selection.X, selection.signs]).astype(float)
        if self.needs_sample:
            # By whether a row has the first row's class, so that swapping the classes keeps the sample.
            rows = rows[stratified_sample(selection.signs * selection.signs[0], MAX_POINTS)]
        return OwnPoints(selection.axis_names, selection.class_names, rows.tobytes())

    def reread(self, options: ReadOptions) -> "Upload":
        """The same file read another way, with those of the visitor's choices that still apply."""
        file, choice = replace(self.file, options=options), self.choice
        before, table = self.file.table, file.table
        if table.names != before.names or choice == guess(before):
            return Upload(file, guess(table))
        if not {choice.positive, choice.negative} <= {None, *table.class_counts(choice.label)}:
            negative, positive = guess_classes(table, choice.label)
            choice = replace(choice, negative=negative, positive=positive)
        return Upload(file, choice)
