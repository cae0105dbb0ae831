"""Uploading or pasting a table. The board keeps its data until the new table gives usable points."""

from dataclasses import dataclass, field

import numpy as np
import streamlit as st

from svm_core import InputError
from svm_core.datasets.split import stratified_sample
from svm_core.io.choice import Choice, guess
from svm_core.io.points import Selection, select_points
from svm_core.io.table import Table, read_table
from svm_playground.scene.changes import choose_data
from svm_playground.scene.checks import LARGEST_COORDINATE
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import OwnPoints, Scene
from svm_playground.ui.controls import say
from svm_playground.ui.table_panel import choice_controls, table_report
from svm_playground.ui.visit import current_desk, current_scene
from svm_playground.wording import counted

_REMEMBERED_READINGS = 8


@dataclass(frozen=True)
class Reading:
    """A table, and the points that one choice takes from it."""

    name: str
    table: Table
    choice: Choice
    selection: Selection

    @property
    def too_large(self) -> bool:
        return len(self.selection.signs) > MAX_POINTS


@dataclass
class Uploads:
    """`readings` lets undo find the table behind earlier points. `offer` is too large, and awaits a yes."""

    readings: dict[OwnPoints, Reading] = field(default_factory=dict)
    offer: Reading | None = None
    error: str = ""
    message_for: Scene | None = None
    uploader: int = 0


def _uploads() -> Uploads:
    uploads: Uploads = st.session_state.setdefault("uploads", Uploads())
    return uploads


def has_upload() -> bool:
    return bool(_uploads().readings)


def return_to_own_data() -> None:
    desk = current_desk()
    if has_upload() and desk.scene.data.own is None:
        desk.go(choose_data(desk.scene, "own", own=next(reversed(_uploads().readings))))


def _refuse(error: InputError) -> None:
    uploads = _uploads()
    uploads.error, uploads.offer, uploads.message_for = str(error), None, current_scene()


def _take(name: str, table: Table, choice: Choice, *, sampled: bool = False) -> None:
    try:
        reading = Reading(name, table, choice, select_points(table, choice))
        if np.abs(reading.selection.X).max() > LARGEST_COORDINATE:
            raise InputError("These columns hold numbers beyond 10¹⁰⁰, which are too large to fit.")
    except InputError as error:
        _refuse(error)
        return
    uploads = _uploads()
    uploads.error, uploads.offer = "", None
    if reading.too_large and not sampled:
        uploads.offer, uploads.message_for = reading, current_scene()
        return
    selection = reading.selection
    rows = np.column_stack([selection.X, selection.signs])
    if reading.too_large:
        rows = rows[stratified_sample(selection.signs, MAX_POINTS)]
    own = OwnPoints(selection.axis_names, selection.class_names, rows.astype(float).tobytes())
    kept = [(points, old) for points, old in uploads.readings.items() if points != own]
    uploads.readings = dict([*kept, (own, reading)][-_REMEMBERED_READINGS:])
    desk = current_desk()
    desk.go(choose_data(desk.scene, "own", own=own))


def _read(content: bytes, name: str) -> None:
    try:
        table = read_table(content, name)
        choice = guess(table)
    except InputError as error:
        _refuse(error)
    else:
        _take(name or "Pasted text", table, choice)


def upload_controls() -> None:
    label = "Upload CSV, TSV, text, Excel or LIBSVM"
    st.file_uploader(label, key=f"file-{_uploads().uploader}", label_visibility="collapsed")
    with st.popover("Paste"), st.form("paste", border=False, width=420):
        st.text_area("Rows from a spreadsheet or a text file", key="pasted", height=180)
        st.form_submit_button(
            "Use these rows", on_click=lambda: _read(st.session_state["pasted"].encode(), "")
        )


def upload_messages() -> None:
    uploads = _uploads()
    if file := st.session_state.get(f"file-{uploads.uploader}"):
        with st.spinner("Reading the file"):
            _read(file.getvalue(), file.name)
            # A fresh uploader lets the same name be sent again after a correction.
            uploads.uploader += 1
        st.rerun()
    if uploads.message_for is None or uploads.message_for.data != current_scene().data:
        uploads.error, uploads.offer = "", None
    if uploads.error:
        say(uploads.error, "The board keeps its data.", tone="warning")
    if offer := uploads.offer:
        say(
            f"{offer.name} has {len(offer.selection.signs):,} points; a fit takes {MAX_POINTS:,}.",
            tone="warning",
        )
        st.button(
            f"Use a stratified sample of {MAX_POINTS:,}",
            width="stretch",
            on_click=lambda: _take(offer.name, offer.table, offer.choice, sampled=True),
        )


def own_data_panel() -> None:
    own = current_scene().data.own
    assert own
    reading = _uploads().readings.get(own)
    if reading is None:
        say(f"{counted(len(own.rows) // 24, 'point')} from a saved scene.")
        return
    table = reading.table
    choice_controls(
        table,
        reading.choice,
        table.numeric_columns(),
        table.label_columns(),
        lambda choice: _take(reading.name, table, choice, sampled=reading.too_large),
    )
    sample = [f"The board shows a stratified sample of {MAX_POINTS:,}."] * reading.too_large
    table_report(table, reading.selection, *sample, f"Source: {reading.name}")
