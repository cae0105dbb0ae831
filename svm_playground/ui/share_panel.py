"""The ways to pass a scene on: a link for a class, the exports, and scene files."""

import streamlit as st

from svm_core import InputError
from svm_playground.scene.document import MAX_FILE_MB, read_file, write_file
from svm_playground.scene.link import write_link
from svm_playground.ui.controls import say, setting
from svm_playground.ui.export_panel import export_panel
from svm_playground.ui.link_builder import link_builder
from svm_playground.ui.visit import current_desk, current_scene


def _open(key: str) -> None:
    if file := st.session_state[key]:
        desk = current_desk()
        try:
            desk.go(read_file(file.getvalue()))
        except InputError as error:
            desk.notify(str(error), "The current scene stays.")
        st.session_state["scenes-opened"] += 1


def share_panel() -> None:
    scene = current_scene()
    if omission := write_link(scene).omission:
        say(omission)
    if st.button("Link for a class", icon=":material/qr_code:", width="stretch"):
        link_builder(scene)
    export_panel(scene)
    with st.expander("Save or open a scene"):
        if scene.data.own:
            st.toggle(**setting("share"))
        st.download_button(
            "Save scene file",
            lambda: write_file(scene),
            "svm-scene.json",
            "application/json",
            on_click="ignore",
            width="stretch",
        )
        key = f"scene-file-{st.session_state.setdefault('scenes-opened', 0)}"
        with st.container(key="open-scene"):
            st.file_uploader(
                "Open a scene file", key=key, max_upload_size=MAX_FILE_MB, on_change=_open, args=(key,)
            )
