"""Choosing columns and classes from a table, whether a real sample or an upload."""

from collections.abc import Collection, Iterable, Sequence

from svm_core.datasets.samples import SAMPLES, sample_table
from svm_core.io.choice import Choice
from svm_core.io.points import Selection, guesses
from svm_core.io.table import Table
from svm_playground import blocks
from svm_playground.blocks.kinds import Block, Picker
from svm_playground.scene.picking import THE_REST
from svm_playground.scene.points import sample_choice, sample_selection
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Columns, OwnPoints
from svm_playground.scene.upload import Upload
from svm_playground.wording import class_labels, counted, quoted

_PREVIEW_ROWS = 50


def sample_panel(name: str, columns: Columns, unfolded: Collection[str]) -> list[Block]:
    sample, table = SAMPLES[name], sample_table(name)
    features = [table.names.index(feature) for feature in sample.features]
    return [
        *_pickers(table, sample_choice(name, columns), features, []),
        _report(sample_selection(name, columns), sample.credit),
        _preview(table, unfolded),
    ]


def upload_panel(own: OwnPoints, upload: Upload | None, unfolded: Collection[str]) -> list[Block]:
    if upload is None:
        words = f"{counted(own.count, 'point')}. To choose other columns or classes, upload their table."
        return [blocks.text(words, "note")]
    table = upload.file.table
    sample = [f"The board shows a stratified sample of {MAX_POINTS:,}."] * upload.needs_sample
    labels = table.label_columns()
    # Where there is a choice, the picker names it.
    label = [f"The label is {quoted(table.names[upload.choice.label])}."] * (
        len(labels) < 2 and len(table.names) > 3
    )
    return [
        *[_picker("sheet", "Sheet", table.sheet or "", table.sheets)] * bool(table.sheets),
        *_pickers(table, upload.choice, table.numeric_columns(), labels),
        _report(upload.selection, *label, *sample, f"Source: {upload.file.name}"),
        *(_picker(guess.key, guess.label, guess.on, []) for guess in guesses(table, upload.choice)),
        _preview(table, unfolded),
    ]


def _picker(key: str, label: str, value: str | bool, names: Iterable[str]) -> Picker:
    options = [(name, name or "All the rest") for name in names]
    return {"kind": "picker", "key": key, "label": label, "value": value, "options": options}


def _pickers(table: Table, choice: Choice, features: Sequence[int], labels: Sequence[int]) -> list[Block]:
    def column(key: str, label: str, chosen: int, offered: Sequence[int]) -> Picker:
        return _picker(
            key, label, table.names[chosen], (table.names[at] for at in sorted({*offered, chosen}))
        )

    classes = list(table.class_counts(choice.label))
    others = [name for name in classes if choice.negative or name != choice.positive]
    others += [THE_REST] * (len(classes) > 2 or not choice.negative)
    return [
        column("x", "Across", choice.x, features),
        column("y", "Up", choice.y, features),
        *[column("label", "Label", choice.label, labels)] * (len(labels) > 1),
        _picker("negative", "Class −1", choice.negative or THE_REST, others),
        _picker("positive", "Class +1", choice.positive, classes),
    ]


def _report(selection: Selection, *notes: str) -> Block:
    """The class counts, and the rows left out and why."""
    labels = class_labels(selection.class_names)
    # "4 −1" or "4 5 (−1)" would read as arithmetic.
    joint = " " if all(label[0].isalpha() for label in labels) else " of class "
    counts = " and ".join(
        f"{int((selection.signs == sign).sum()):,}{joint}{label}"
        for sign, label in zip((-1, 1), labels, strict=True)
    )
    return blocks.text("\n".join([f"{counts}.", *selection.notes, *notes]), "note")


def _preview(table: Table, unfolded: Collection[str]) -> Block:
    def rows() -> list[Block]:
        title = f"The first {min(_PREVIEW_ROWS, table.row_count)} of {table.row_count:,} rows."
        cells = list(zip(*table.preview(_PREVIEW_ROWS).values(), strict=True))
        return [blocks.text(title, "note"), blocks.table(title, table.names, cells)]

    return blocks.lazy_fold("preview", "Preview the table", unfolded, rows)
