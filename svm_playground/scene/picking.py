"""What each picker does to the choice of a table's columns and classes."""

from dataclasses import replace

from svm_core import InputError
from svm_core.io.choice import Choice, guess_classes
from svm_core.io.options import ReadOptions
from svm_core.io.table import Table
from svm_playground.scene.upload import Upload
from svm_playground.wording import quoted

# No class has an empty name, so that stands for all the others.
THE_REST = ""
# Nor has any column.
NO_COLUMN = ""
# The pickers that change only which points are held out.
OF_HELD_OUT = ("part", "test")


def picked(table: Table, now: Choice, name: str, value: str) -> Choice:
    """Picking what the other box already holds swaps the two."""
    if name == "positive":
        return replace(now, positive=value, negative=now.positive if value == now.negative else now.negative)
    if name == "negative":
        positive = now.negative if value == now.positive else now.positive
        return replace(now, negative=value or None, positive=positive or now.positive)
    if name == "y" and value == NO_COLUMN:
        return replace(now, y=None)
    if value not in table.names:
        raise InputError(f"This table has no column {quoted(value)}.")
    at = table.names.index(value)
    if name == "x":
        return replace(now, x=at, y=now.x if at == now.y else now.y)
    if name == "y":
        x = now.y if at == now.x else now.x
        return now if x is None else replace(now, x=x, y=at)
    negative, positive = guess_classes(table, at)
    return replace(now, label=at, negative=negative, positive=positive)


def picked_in_upload(upload: Upload, name: str, value: str | bool) -> Upload:
    """A switch stands for one of the reader's guesses."""
    options = upload.file.options
    if isinstance(value, bool):
        return upload.reread(replace(options, overruled=options.overruled ^ {name}))
    if name == "sheet":
        return upload.reread(ReadOptions(value))
    if name == "part":
        return replace(upload, part=value)
    if name == "test":
        return replace(upload, test=None)
    return replace(upload, choice=picked(upload.file.table, upload.choice, name, value))
