"""The visitor's state, and the address that mirrors it."""

from typing import cast

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svm_core import InputError
from svm_playground.board.component import collect_actions
from svm_playground.board.desk import Desk
from svm_playground.scene.history import History
from svm_playground.scene.link import read_link, write_link
from svm_playground.scene.state import Scene


def current_desk() -> Desk:
    """The visitor's desk, with the board's latest actions applied before anything else can change it."""
    if "desk" not in st.session_state:
        desk = Desk(History(read_link({})[0]))
        _open_address(desk)
        desk.history = History(desk.scene)
        st.session_state["desk"] = desk
    desk = cast(Desk, st.session_state["desk"])
    collect_actions(desk)
    return desk


def current_scene() -> Scene:
    return current_desk().scene


def _open_address(desk: Desk) -> None:
    try:
        desk.open(st.query_params.to_dict())
    except InputError as error:
        desk.notify(str(error))


def follow_back_and_forward() -> None:
    """Open the address after the browser's Back or Forward.

    On any other run it may lag behind quick edits, so it is ignored.
    """
    desk = current_desk()
    if getattr(get_script_run_ctx(), "is_history_navigation", False):
        # Such an address cannot bring points back, and must not take the present ones away.
        lacks_points = st.query_params.get("data") == "own" and "scene" not in st.query_params
        if not lacks_points and "omitted" not in st.query_params:
            _open_address(desk)


def write_address() -> None:
    params = write_link(current_scene()).params
    if st.query_params.to_dict() != params:
        st.query_params.from_dict(params)
