"""The visitor's Session, and the address that mirrors it."""

from typing import cast
from urllib.parse import parse_qsl

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svm_playground.hosts.streamlit.background import Background
from svm_playground.hosts.streamlit.turns import NEWCOMERS, ONGOING, Door
from svm_playground.hosts.streamlit.uploads import read_files_apart
from svm_playground.scene.link import EMBED
from svm_playground.session import Session

BOARD_KEY = "board"


def current_session() -> Session:
    """With the board's latest message applied, before a widget's callback can change anything."""
    if "session" not in st.session_state:
        listening_on = str(st.get_option("server.address") or "")
        address = st.query_params.to_dict() | ({EMBED: "1"} if is_embedded() else {})
        st.session_state["session"] = Session(address, listening_on, attend=Background())
    session = cast(Session, st.session_state["session"])
    read_files_apart(session.visit.work)
    message = st.session_state.get(BOARD_KEY, {}).get("outbox")
    if message != st.session_state.get("last-message"):
        st.session_state["last-message"] = message
        session.receive(message)
    return session


def door_of_run() -> Door | None:
    """A change goes straight into the line. A board that only asks for more of its work can wait."""
    if "session" not in st.session_state:
        return NEWCOMERS
    message = st.session_state.get(BOARD_KEY, {}).get("outbox")
    is_new = isinstance(message, dict) and message != st.session_state.get("last-message")
    return ONGOING if is_new and not message.get("actions") else None


def is_embedded() -> bool:
    """As web/embed.js decides it. `st.query_params` withholds this name, and a change of page drops it."""
    if "embedded" not in st.session_state:
        query = parse_qsl(getattr(get_script_run_ctx(), "query_string", "").lower())
        st.session_state["embedded"] = any(name == EMBED and value in ("1", "true") for name, value in query)
    return bool(st.session_state["embedded"])


def follow_back_and_forward() -> None:
    """Open the address after the browser's Back or Forward.

    On any other run it may lag behind quick edits, so it is ignored.
    """
    if getattr(get_script_run_ctx(), "is_history_navigation", False):
        current_session().visit.follow(st.query_params.to_dict())


def write_address() -> None:
    params = current_session().visit.address()
    if st.query_params.to_dict() != params:
        st.query_params.from_dict(params)
