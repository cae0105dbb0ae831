"""Choosing columns and classes from a table, whether a real sample or an upload."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st

from svm_core.datasets.samples import SAMPLES, sample_table
from svm_core.io.choice import Choice, guess_classes
from svm_core.io.points import Selection
from svm_core.io.table import Table
from svm_playground.scene.changes import choose_data
from svm_playground.scene.points import sample_choice, sample_selection
from svm_playground.scene.state import Columns
from svm_playground.ui.controls import bound, say
from svm_playground.ui.visit import current_desk, current_scene

_PREVIEW_ROWS = 50


def choice_controls(
    table: Table,
    choice: Choice,
    features: Sequence[int],
    labels: Sequence[int],
    choose: Callable[[Choice], None],
) -> None:
    """Picking what the other box already holds swaps the two."""

    def set_x(x: int) -> None:
        choose(replace(choice, x=x, y=choice.x if x == choice.y else choice.y))

    def set_y(y: int) -> None:
        choose(replace(choice, y=y, x=choice.y if y == choice.x else choice.x))

    def set_label(label: int) -> None:
        negative, positive = guess_classes(table, label)
        choose(replace(choice, label=label, negative=negative, positive=positive))

    def set_positive(name: str) -> None:
        negative = choice.positive if name == choice.negative else choice.negative
        choose(replace(choice, positive=name, negative=negative))

    def set_negative(name: str) -> None:
        positive = choice.negative if name == choice.positive else choice.positive
        choose(replace(choice, negative=name or None, positive=positive or choice.positive))

    column_name = table.names.__getitem__
    st.selectbox("Across", features, format_func=column_name, **bound("column-x", choice.x, set_x))
    st.selectbox("Up", features, format_func=column_name, **bound("column-y", choice.y, set_y))
    if len(labels) > 1:
        st.selectbox("Label", labels, format_func=column_name, **bound("label", choice.label, set_label))
    classes = list(table.class_counts(choice.label))
    # No class has an empty name, so that stands for all the others.
    others = [name for name in classes if choice.negative or name != choice.positive] + [""] * (
        len(classes) > 2
    )
    st.selectbox(
        "Class −1",
        others,
        format_func=lambda name: name or "All the rest",
        **bound("negative", choice.negative or "", set_negative),
    )
    st.selectbox("Class +1", classes, **bound("positive", choice.positive, set_positive))


def table_report(table: Table, selection: Selection, *notes: str) -> None:
    """The class counts, the rows left out and why, and a preview."""
    counts = " and ".join(
        f"{int((selection.signs == sign).sum()):,} {name} ({'+1' if sign > 0 else '−1'})"
        for sign, name in zip((-1, 1), selection.class_names, strict=True)
    )
    say(f"{counts}.", *selection.notes, *notes)
    preview = st.popover("Preview the table", width="stretch", key="preview", on_change="rerun")
    if preview.open:
        preview.caption(f"The first {min(_PREVIEW_ROWS, table.row_count)} of {table.row_count:,} rows.")
        preview.dataframe(table.preview(_PREVIEW_ROWS), hide_index=True, height=320, width=640)


def sample_panel() -> None:
    data = current_scene().data
    assert data.columns
    sample, table = SAMPLES[data.data], sample_table(data.data)

    def choose(choice: Choice) -> None:
        columns = Columns(table.names[choice.x], table.names[choice.y], choice.positive, choice.negative)
        desk = current_desk()
        desk.go(choose_data(desk.scene, data.data, columns=columns))

    features = [table.names.index(name) for name in sample.features]
    choice_controls(table, sample_choice(data.data, data.columns), features, [], choose)
    table_report(table, sample_selection(data.data, data.columns), sample.credit)
