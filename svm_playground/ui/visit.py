"""The visitor's state, and the address that mirrors it."""

from typing import cast

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svm_playground.board.component import collect_actions
from svm_playground.board.desk import Desk
from svm_playground.scene.state import Scene


def current_desk() -> Desk:
    """The visitor's desk, with the board's latest actions applied before anything else can change it."""
    if "desk" not in st.session_state:
        st.session_state["desk"] = Desk.arriving(st.query_params.to_dict())
    desk = cast(Desk, st.session_state["desk"])
    collect_actions(desk)
    return desk


def current_scene() -> Scene:
    return current_desk().scene


def follow_back_and_forward() -> None:
    """Open the address after the browser's Back or Forward.

    On any other run it may lag behind quick edits, so it is ignored.
    """
    if getattr(get_script_run_ctx(), "is_history_navigation", False):
        current_desk().follow(st.query_params.to_dict())


def write_address() -> None:
    params = current_desk().address()
    if st.query_params.to_dict() != params:
        st.query_params.from_dict(params)
