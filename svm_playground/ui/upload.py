"""The controls for uploading or pasting, and what they say when the board cannot take the result."""

from collections.abc import Callable
from typing import Literal

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from svm_playground.board.bringing import bring, take
from svm_playground.faults import contained
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.ui.controls import guarded, say
from svm_playground.ui.visit import current_desk

_EXAMPLE = "study, sleep, result\n1.5, 2.25, fail\n2.5, 1.75, fail\n5.5, 6.25, pass\n6.75, 4.5, pass"


def file_box(name: str, label: str, shown: Literal["visible", "collapsed"]) -> Callable[..., None]:
    """An uploader. The result hands over a file that has arrived, with a spinner where it is called.

    Each file gets a new uploader, so that the same name can be sent again after a correction. The key also
    names the session: after a restart, the browser still lists a file that the server has lost.
    """
    counter = f"files-in-{name}"
    key = f"{name}-{current_desk().session}-{st.session_state.setdefault(counter, 0)}"
    file = st.file_uploader(label, key=key, label_visibility=shown)

    def hand_over(use: Callable[[str, bytes], None]) -> None:
        if file is None:
            return
        with st.spinner("Reading the file"), contained(current_desk().notify):
            if isinstance(file, UploadedFile):
                use(file.name, file.getvalue())
            else:
                current_desk().notify("The file did not arrive. Please upload it again.")
        st.session_state[counter] += 1
        st.rerun()

    return hand_over


def _use_pasted() -> None:
    desk = current_desk()
    bring(desk, "Pasted text", st.session_state["pasted"].encode(errors="replace"))
    refusal = desk.work.refusal
    st.session_state["paste-box"] = bool(refusal and not refusal.offer)
    st.session_state["refused-paste"] = refusal


def paste_box() -> bool:
    """Whether it is showing the present refusal, which it would otherwise cover."""
    box = st.popover("Paste", key="paste-box", on_change="rerun")
    refusal = current_desk().work.refusal
    shows_refusal = bool(box.open and refusal and refusal is st.session_state.get("refused-paste"))
    with box, st.form("paste", border=False, width=420):
        st.text_area("Rows from a spreadsheet or a text file", key="pasted", height=150, placeholder=_EXAMPLE)
        say("One point on each line: two numbers, then its class. The names in the first line are optional.")
        with st.container():
            if shows_refusal:
                show_refusal()
        st.form_submit_button("Use these rows", type="primary", on_click=guarded(_use_pasted))
    return shows_refusal


def show_refusal() -> None:
    refusal = current_desk().work.refusal
    if refusal and (offer := refusal.offer):
        say(refusal.reason, tone="warning")
        label = f"Use a stratified sample of {MAX_POINTS:,}"
        st.button(label, width="stretch", on_click=guarded(lambda: take(current_desk(), offer)))
    elif refusal:
        say(refusal.reason, "The board keeps its data.", tone="warning")
