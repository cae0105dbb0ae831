"""Choosing columns and classes from a table, whether a real sample or an upload."""

from collections.abc import Collection, Iterable, Sequence

from svm_core.datasets.samples import SAMPLES, sample_table
from svm_core.io.choice import Choice
from svm_core.io.held_out import NO_PART, held_parts, set_column
from svm_core.io.points import Selection, guesses
from svm_core.io.table import Table
from svm_playground import blocks
from svm_playground.blocks.kinds import Block, Picker
from svm_playground.scene.picking import NO_COLUMN, THE_REST
from svm_playground.scene.samples import sample_choice, sample_selection
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Columns, OwnPoints, Wanted
from svm_playground.scene.upload import Upload
from svm_playground.wording import class_labels, counted, quoted

_PREVIEW_ROWS = 50


def sample_panel(name: str, columns: Columns, unfolded: Collection[str]) -> list[Block]:
    sample, table = SAMPLES[name], sample_table(name)
    features = [table.names.index(feature) for feature in sample.features]
    return [
        *_pickers(table, sample_choice(name, columns), features, []),
        _report(sample_selection(name, columns, Wanted()), sample.credit),
        _preview(table, unfolded),
    ]


def upload_panel(own: OwnPoints, upload: Upload | None, unfolded: Collection[str]) -> list[Block]:
    if upload is None:
        words = f"{counted(own.count, 'point')}. To choose other columns or classes, upload their table."
        held = [f"Held out from training: {len(own.held):,} of them, as their file said."] if own.held else []
        return [blocks.text("\n".join([words, *held]), "note")]
    table = upload.file.table
    sample = [f"The board shows a stratified sample of {MAX_POINTS:,}."] * upload.needs_sample
    marks_parts = set_column(table)
    labels = [at for at in table.label_columns() if at != marks_parts]
    # Where there is a choice, the picker names it.
    label = [f"The label is {quoted(table.names[upload.choice.label])}."] * (
        len(labels) < 2 and len(table.names) - (marks_parts is not None) > 3
    )
    return [
        *[_picker("sheet", "Sheet", table.sheet or "", table.sheets)] * bool(table.sheets),
        *_pickers(table, upload.choice, table.numeric_columns(), labels),
        *_part_picker(upload),
        _report(upload.selection, *label, *sample, f"Source: {upload.file.name}"),
        _test_file(upload),
        *(_picker(guess.key, guess.label, guess.on, []) for guess in guesses(table, upload.choice)),
        _preview(table, unfolded),
    ]


def _part_picker(upload: Upload) -> list[Block]:
    if upload.test or not (parts := held_parts(upload.file.table)):
        return []
    options = {**{part: f"The {part} set" for part in parts}, NO_PART: "A random share"}
    picker = _picker("part", "Held out", upload.part if upload.part in options else parts[0], [])
    return [{**picker, "options": list(options.items())}]


def _test_file(upload: Upload) -> Block:
    if upload.test:
        return blocks.button("Remove the test file", [{"type": "pick", "name": "test", "value": ""}])
    return {"kind": "uploader", "key": "test", "label": "Add a test file"}


def _picker(key: str, label: str, value: str | bool, names: Iterable[str], empty: str = "") -> Picker:
    options = [(name, name or empty) for name in names]
    return {"kind": "picker", "key": key, "label": label, "value": value, "options": options}


def _pickers(table: Table, choice: Choice, features: Sequence[int], labels: Sequence[int]) -> list[Block]:
    def column(key: str, label: str, chosen: int, offered: Sequence[int]) -> Picker:
        return _picker(
            key, label, table.names[chosen], (table.names[at] for at in sorted({*offered, chosen}))
        )

    ups = {*features, *choice.features} - ({choice.x, choice.label} if choice.y is None else set())
    up = NO_COLUMN if choice.y is None else table.names[choice.y]
    classes = list(table.class_counts(choice.label))
    others = [name for name in classes if choice.negative or name != choice.positive]
    others += [THE_REST] * (len(classes) > 2 or not choice.negative)
    return [
        column("x", "Across", choice.x, features),
        *[_picker("y", "Up", up, [*(table.names[at] for at in sorted(ups)), NO_COLUMN], "None")] * bool(ups),
        *[column("label", "Label", choice.label, labels)] * (len(labels) > 1),
        _picker("negative", "Class −1", choice.negative or THE_REST, others, "All the rest"),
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
