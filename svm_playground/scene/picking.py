"""What each picker does to the choice of a table's columns and classes."""

from collections.abc import Collection
from dataclasses import replace

from svm_core import InputError
from svm_core.datasets.samples import SAMPLES, sample_table
from svm_core.io.choice import Choice, guess_classes
from svm_core.io.options import ReadOptions
from svm_core.io.table import Table
from svm_playground.scene.samples import sample_choice
from svm_playground.scene.state import Columns
from svm_playground.scene.task_settings import MAX_COLUMNS
from svm_playground.scene.upload import Upload
from svm_playground.wording import quoted

# No class has an empty name, so that stands for all the others.
THE_REST = ""
# Nor has any column.
NO_COLUMN = ""
# The pickers that change only which points are held out.
OF_HELD_OUT = ("part", "test")
# With a column's place in the table after it, a switch. By itself, a list of the columns that can be added.
COLUMN = "column-"
ALL_OR_NONE = "columns"


def picked(table: Table, now: Choice, name: str, value: str) -> Choice:
    """Picking what the other box already holds swaps the two."""
    if name == "positive":
        return replace(now, positive=value, negative=now.positive if value == now.negative else now.negative)
    if name == "negative":
        positive = now.negative if value == now.positive else now.positive
        return replace(now, negative=value or None, positive=positive or now.positive)
    if name == "y" and value == NO_COLUMN:
        return replace(now, y=None)
    at = _column(table, value)
    if name == "x":
        return replace(now, x=at, y=now.x if at == now.y else now.y)
    if name == "y":
        x = now.y if at == now.x else now.x
        return now if x is None else replace(now, x=x, y=at)
    negative, positive = guess_classes(table, at)
    return replace(now, label=at, negative=negative, positive=positive)


def _column(table: Table, name: str) -> int:
    if name not in table.names:
        raise InputError(f"This table has no column {quoted(name)}.")
    return table.names.index(name)


def _ticked(table: Table, now: Collection[int], name: str, value: str | bool) -> set[int]:
    if name == COLUMN:
        return {*now, _column(table, str(value))} if value else {*now}
    named = {at for at in range(len(table.names)) if name == f"{COLUMN}{at}"}
    return {*now} | named if value else {*now} - named


def picked_in_sample(sample: str, columns: Columns, name: str, value: str | bool) -> Columns:
    table, now, features = sample_table(sample), sample_choice(sample, columns), SAMPLES[sample].features
    others = [feature for feature in features if feature not in (columns.x, columns.y)]
    if name == ALL_OR_NONE:
        return columns._replace(without=() if value else tuple(others))
    if name.startswith(COLUMN):
        used = [table.names.index(other) for other in others if other not in columns.without]
        ticked = _ticked(table, used, name, value)
        return columns._replace(without=tuple(o for o in others if table.names.index(o) not in ticked))
    new = picked(table, now, name, str(value))
    up = "" if new.y is None else table.names[new.y]
    return Columns(table.names[new.x], up, new.positive, new.negative, columns.without)


def picked_in_upload(upload: Upload, name: str, value: str | bool) -> Upload:
    """A switch stands for a column, or for one of the reader's guesses."""
    options, table = upload.file.options, upload.file.table
    if name == ALL_OR_NONE:
        return replace(upload, ticked=None if value else frozenset(upload.choice.features))
    if name.startswith(COLUMN):
        ticked = _ticked(table, upload.taken.others, name, value) & {*upload.offered}
        if len(ticked) > upload.room:
            raise InputError(f"A fit takes at most {MAX_COLUMNS} columns. Switch another one off first.")
        # With the board's own, which stay in the fit when others take their place.
        return replace(upload, ticked=frozenset({*ticked, *upload.choice.features}))
    if isinstance(value, bool):
        return upload.reread(replace(options, overruled=options.overruled ^ {name}))
    if name == "sheet":
        return upload.reread(ReadOptions(value))
    if name == "part":
        return replace(upload, part=value)
    if name == "test":
        return replace(upload, test=None)
    return replace(upload, choice=picked(table, upload.choice, name, value))
