"""Choosing columns and classes from a table, whether a real sample or an upload."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from svm_core.class_codes import members_of
from svm_core.datasets.samples import SAMPLES, sample_table
from svm_core.io.choice import Choice
from svm_core.io.held_out import NO_PART, held_parts, set_column
from svm_core.io.other_tasks import holds_amounts
from svm_core.io.points import Selection, guesses
from svm_core.io.table import Table
from svm_core.io.wording import quoted_list
from svm_playground import blocks
from svm_playground.blocks.kinds import Block, Picker
from svm_playground.scene.action_types import Action
from svm_playground.scene.hidden import hidden
from svm_playground.scene.picking import ALL_OR_NONE, COLUMN, NO_COLUMN, THE_REST
from svm_playground.scene.samples import sample_choice, sample_selection
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Columns, OwnPoints, Scene, Wanted
from svm_playground.scene.task_settings import MAX_CLASSES, MAX_COLUMNS, SEVERAL
from svm_playground.scene.upload import Upload
from svm_playground.wording import class_labels, counted, quoted

_PREVIEW_ROWS = 50
# Further columns are added from a list.
_MOST_SWITCHES = 30
_ALL_CLASSES = "all-classes"
# The keys of the blocks that lead beyond two classes in two columns.
BEYOND_TWO = (_ALL_CLASSES, "all_columns")


def sample_panel(scene: Scene, columns: Columns, unfolded: Collection[str]) -> list[Block]:
    name, wanted = scene.data.data, scene.data.wanted
    sample, table, selection = SAMPLES[name], sample_table(name), sample_selection(name, columns, wanted)
    features, choice = (
        [table.names.index(feature) for feature in sample.features],
        sample_choice(name, columns),
    )
    offered = [at for at in features if at not in choice.features]
    used = [table.names.index(other) for other in selection.other_names]
    return [
        *_pickers(table, choice, features, [], scene.data.task, wanted),
        *_other_task(scene, table, choice),
        *_more_columns(scene, table, offered, used, unfolded),
        _report(selection, scene, sample.credit),
        _preview(table, unfolded),
    ]


def upload_panel(
    scene: Scene, own: OwnPoints, upload: Upload | None, unfolded: Collection[str]
) -> list[Block]:
    if upload is None:
        words = f"{counted(own.count, 'point')}. To choose other columns or classes, upload their table."
        held = [f"Held out from training: {len(own.held):,} of them, as their file said."] if own.held else []
        has_switch = bool(own.other_names) or scene.data.all_columns
        return [*[blocks.switch("all_columns")] * has_switch, blocks.text("\n".join([words, *held]), "note")]
    table, choice = upload.file.table, upload.taken
    sample = [f"The board shows a stratified sample of {MAX_POINTS:,}."] * upload.needs_sample
    # Ids alone do not earn the switch.
    has_more = scene.data.all_columns or upload.usual or upload.ticked
    marks_parts = set_column(table)
    labels = [at for at in table.label_columns() if at != marks_parts]
    # Where there is a choice, the picker names it.
    label = [f"The label is {quoted(table.names[choice.label])}."] * (
        choice.has_classes and len(labels) < 2 and len(table.names) - (marks_parts is not None) > 3
    )
    return [
        *[_picker("sheet", "Sheet", table.sheet or "", table.sheets)] * bool(table.sheets),
        *_pickers(table, choice, table.numeric_columns(), labels, scene.data.task, upload.wanted),
        *_other_task(scene, table, choice),
        *_more_columns(scene, table, upload.offered if has_more else [], choice.others, unfolded),
        *_part_picker(upload),
        _report(upload.selection, scene, *label, *_unused(upload), *sample, f"Source: {upload.file.name}"),
        _test_file(upload),
        *(_picker(guess.key, guess.label, guess.on, []) for guess in guesses(table, choice)),
        _preview(table, unfolded),
    ]


def _other_task(scene: Scene, table: Table, choice: Choice) -> list[Block]:
    """One button, where the label has more to give than this task takes."""
    if "task" in hidden(scene) or not scene.data.class_count or not choice.has_classes:
        return []
    if holds_amounts(table, choice.label):
        target = table.names[choice.label]
        words = f"{quoted(target)} has many different numbers, which may be amounts and not classes."
        pick: Action = {"type": "pick", "name": "y", "value": target, "joins": True}
        return [
            blocks.text(words, "note"),
            blocks.button("Predict it with Regression", [*blocks.setting(task="regression"), pick]),
        ]
    if scene.data.class_count > 2 or (count := table.columns[choice.label].class_count) <= 2:
        return []
    words = f"Use all {count} classes" if count <= MAX_CLASSES else f"Use the {MAX_CLASSES} largest classes"
    return [blocks.button(words, blocks.setting(task=SEVERAL), key=_ALL_CLASSES)]


def _more_columns(
    scene: Scene, table: Table, offered: Sequence[int], used: Sequence[int], unfolded: Collection[str]
) -> list[Block]:
    def chooser() -> list[Block]:
        listed = sorted({*offered[:_MOST_SWITCHES], *used})
        rest = [table.names[at] for at in offered[_MOST_SWITCHES:] if at not in used]
        presets = (
            blocks.button(words, [{"type": "pick", "name": ALL_OR_NONE, "value": value}])
            for words, value in (("Usual ones", True), ("None of them", False))
        )
        return [
            blocks.row(*presets, look="columns", key="column-presets"),
            *[_picker(COLUMN, "Add", "", ["", *rest], "Another column")] * bool(rest),
            *(_picker(f"{COLUMN}{at}", table.names[at], at in used, []) for at in listed),
        ]

    if not scene.data.all_columns:
        return [blocks.switch("all_columns")] * bool(offered)
    fold = blocks.lazy_fold("columns", "Choose the columns", unfolded, chooser)
    return [blocks.switch("all_columns"), *[fold] * bool(offered)]


def _unused(upload: Upload) -> list[str]:
    """Why the fit has fewer columns than the table, until the visitor chooses them."""
    if not upload.wanted.all_columns or upload.ticked is not None:
        return []
    if not (names := [upload.file.table.names[at] for at in upload.offered if at not in upload.usual]):
        return []
    if len(upload.usual) == upload.room:
        return [f"A fit takes at most {MAX_COLUMNS} columns, so it has the first {MAX_COLUMNS}."]
    return [f"Not used, as ids, labels, constants or columns with many gaps: {quoted_list(names)}."]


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


def _pickers(
    table: Table, choice: Choice, features: Sequence[int], labels: Sequence[int], task: str, wanted: Wanted
) -> list[Block]:
    def column(key: str, label: str, chosen: int, offered: Sequence[int]) -> Picker:
        return _picker(
            key, label, table.names[chosen], (table.names[at] for at in sorted({*offered, chosen}))
        )

    in_use = {choice.x, *[choice.label] * bool(wanted.classes)}
    ups = {*features, *choice.features} - (in_use if choice.y is None else set())
    up = NO_COLUMN if choice.y is None else table.names[choice.y]
    names = [*(table.names[at] for at in sorted(ups)), *[NO_COLUMN] * (task != "regression" or not up)]
    up_picker = _picker("y", "Target" if task == "regression" else "Up", up, names, "None")
    pickers: list[Block] = [column("x", "Across", choice.x, features), *[up_picker] * bool(ups)]
    if wanted.classes and len(labels) > 1:
        pickers.append(column("label", "Label", choice.label, labels))
    if wanted.classes != 2:
        return pickers
    classes = list(table.class_counts(choice.label))
    others = [name for name in classes if choice.negative or name != choice.positive]
    others += [THE_REST] * (len(classes) > 2 or not choice.negative)
    return [
        *pickers,
        _picker("negative", "Class −1", choice.negative or THE_REST, others, "All the rest"),
        _picker("positive", "Class +1", choice.positive, classes),
    ]


def _report(selection: Selection, scene: Scene, *notes: str) -> Block:
    """The class counts, and the rows left out and why."""
    count, names = scene.data.class_count, selection.class_names
    labels = class_labels(names) if count == 2 else names
    # "4 −1" or "4 5 (−1)" would read as arithmetic.
    joint = " " if all(label[0].isalpha() for label in labels) else " of class "
    sizes = np.bincount(members_of(selection.signs), minlength=len(labels)).tolist()
    *first, last = [f"{size:,}{joint}{label}" for size, label in zip(sizes, labels, strict=False)] or [
        counted(len(selection.signs), "point")
    ]
    lines = [" and ".join(filter(None, [", ".join(first), last])) + "."]
    if unshown := labels[count:] if count else ():
        lines.append(f"Raise the number of classes to show {quoted_list(unshown)}.")
    elif count > len(names) > 0:
        lines.append(f"The table has only {len(names)} classes. You can draw points of another.")
    return blocks.text("\n".join([*lines, *selection.notes, *notes]), "note")


def _preview(table: Table, unfolded: Collection[str]) -> Block:
    def rows() -> list[Block]:
        title = f"The first {min(_PREVIEW_ROWS, table.row_count)} of {table.row_count:,} rows."
        cells = list(zip(*table.preview(_PREVIEW_ROWS).values(), strict=True))
        return [blocks.text(title, "note"), blocks.table(title, table.names, cells)]

    return blocks.lazy_fold("preview", "Preview the table", unfolded, rows)
