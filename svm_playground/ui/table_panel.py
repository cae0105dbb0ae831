"""Choosing columns and classes from a table, whether a real sample or an upload."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from svm_core.datasets.samples import SAMPLES, sample_table
from svm_core.io.choice import Choice, guess_classes
from svm_core.io.options import ReadOptions
from svm_core.io.points import Selection, guesses
from svm_core.io.table import Table
from svm_playground.board.bringing import revise, select
from svm_playground.scene.points import sample_choice, sample_selection
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Columns, OwnPoints
from svm_playground.scene.upload import Upload
from svm_playground.ui.controls import bound, picker, say
from svm_playground.ui.visit import current_desk, current_scene
from svm_playground.wording import class_label, counted

_PREVIEW_ROWS = 50
# Two pickers can change in one run, so each says how to change the choice that holds by then.
Change = Callable[[Choice], Choice]


def _choice_controls(
    table: Table,
    choice: Choice,
    features: Sequence[int],
    labels: Sequence[int],
    apply: Callable[[Change], None],
) -> None:
    """Picking what the other box already holds swaps the two."""

    def with_x(x: int, now: Choice) -> Choice:
        return replace(now, x=x, y=now.x if x == now.y else now.y)

    def with_y(y: int, now: Choice) -> Choice:
        return replace(now, y=y, x=now.y if y == now.x else now.x)

    def with_label(label: int, now: Choice) -> Choice:
        negative, positive = guess_classes(table, label)
        return replace(now, label=label, negative=negative, positive=positive)

    def with_positive(name: str, now: Choice) -> Choice:
        return replace(now, positive=name, negative=now.positive if name == now.negative else now.negative)

    def with_negative(name: str, now: Choice) -> Choice:
        positive = now.negative if name == now.positive else now.positive
        return replace(now, negative=name or None, positive=positive or now.positive)

    def columns(places: Sequence[int], chosen: int) -> dict[int, str]:
        return {at: table.names[at] for at in sorted({*places, chosen})}

    picker("Across", columns(features, choice.x), choice.x, lambda x: apply(partial(with_x, x)))
    picker("Up", columns(features, choice.y), choice.y, lambda y: apply(partial(with_y, y)))
    if len(labels) > 1:
        picker(
            "Label", columns(labels, choice.label), choice.label, lambda at: apply(partial(with_label, at))
        )
    classes = {name: name for name in table.class_counts(choice.label)}
    others = {name: name for name in classes if choice.negative or name != choice.positive}
    if len(classes) > 2 or not choice.negative:
        others[""] = "All the rest"  # No class has an empty name.
    picker("Class −1", others, choice.negative or "", lambda name: apply(partial(with_negative, name)))
    picker("Class +1", classes, choice.positive, lambda name: apply(partial(with_positive, name)))


def _report(selection: Selection, *notes: str) -> None:
    """The class counts, and the rows left out and why."""
    labels = [class_label(name, sign) for sign, name in zip((-1, 1), selection.class_names, strict=True)]
    # "4 −1" or "4 5 (−1)" would read as arithmetic.
    joint = " " if all(label[0].isalpha() for label in labels) else " of class "
    counts = " and ".join(
        f"{int((selection.signs == sign).sum()):,}{joint}{label}"
        for sign, label in zip((-1, 1), labels, strict=True)
    )
    say(f"{counts}.", *selection.notes, *notes)


def _preview(table: Table) -> None:
    preview = st.popover("Preview the table", width="stretch", key="preview", on_change="rerun")
    if preview.open:
        preview.caption(f"The first {min(_PREVIEW_ROWS, table.row_count)} of {table.row_count:,} rows.")
        preview.dataframe(table.preview(_PREVIEW_ROWS), hide_index=True, height=320, width=640)


def sample_panel() -> None:
    data = current_scene().data
    assert data.columns
    name, sample, table = data.data, SAMPLES[data.data], sample_table(data.data)

    def apply(change: Change) -> None:
        desk = current_desk()
        if desk.scene.data.data == name and (before := desk.scene.data.columns):
            new = change(sample_choice(name, before))
            select(desk, columns=Columns(table.names[new.x], table.names[new.y], new.positive, new.negative))

    features = [table.names.index(feature) for feature in sample.features]
    _choice_controls(table, sample_choice(name, data.columns), features, [], apply)
    _report(sample_selection(name, data.columns), sample.credit)
    _preview(table)


def upload_panel(own: OwnPoints) -> None:
    upload = current_desk().work.upload(own)
    if upload is None:
        say(f"{counted(own.count, 'point')}. To choose other columns or classes, upload their table.")
        return
    file, table = upload.file, upload.file.table

    def apply(change: Change) -> None:
        revise(current_desk(), lambda now: Upload(file, change(now.choice)) if now.file == file else now)

    def reread(changed: Callable[[ReadOptions], ReadOptions]) -> None:
        revise(current_desk(), lambda now: now.reread(changed(now.file.options)))

    def overrule(key: str, _: bool) -> None:
        reread(lambda options: replace(options, overruled=options.overruled ^ {key}))

    if table.sheets:
        sheets = {sheet: sheet for sheet in table.sheets}
        picker("Sheet", sheets, table.sheet, lambda sheet: reread(lambda _: ReadOptions(sheet)))
    _choice_controls(table, upload.choice, table.numeric_columns(), table.label_columns(), apply)
    sample = [f"The board shows a stratified sample of {MAX_POINTS:,}."] * upload.needs_sample
    _report(upload.selection, *sample, f"Source: {file.name}")
    for guess in guesses(table, upload.choice):
        st.checkbox(guess.label, **bound(f"guess-{guess.key}", guess.on, partial(overrule, guess.key)))
    _preview(table)
