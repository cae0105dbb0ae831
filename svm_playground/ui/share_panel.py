"""The ways to pass a scene on: a link for a class, the exports, and scene files."""

import streamlit as st

from svm_playground.faults import contained
from svm_playground.scene.document import read_file, write_file
from svm_playground.scene.link import write_link
from svm_playground.ui.controls import say, setting
from svm_playground.ui.export_panel import export_panel
from svm_playground.ui.upload import file_box
from svm_playground.ui.visit import current_desk


def _open(_: str, content: bytes) -> None:
    desk = current_desk()
    with contained(lambda reason: desk.notify(reason, "The current scene stays.")):
        desk.go(read_file(content))


def share_panel() -> None:
    desk = current_desk()
    scene = desk.scene
    with st.container(key="omission"):
        if omission := write_link(scene).omission:
            say(omission)
    _dialog_button("Link for a class", "qr_code", "link")
    export_panel(scene)
    with st.expander("Save or open a scene", key="scene-files"):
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
        with st.container(key="open-scene"):
            file_box("scene", "Open a scene file", "visible")(_open)
        say("This browser keeps your scene and your own points, even if you close the tab.")
        _dialog_button("Kept work", "history", "kept")


def _dialog_button(label: str, icon: str, dialog: str) -> None:
    st.button(
        label, icon=f":material/{icon}:", width="stretch", on_click=current_desk().open_dialog, args=(dialog,)
    )
