"""The board as a Streamlit component."""

import json

import streamlit as st

from svm_playground.hosts import WEB
from svm_playground.hosts.streamlit.background import giving_way
from svm_playground.hosts.streamlit.visitor import BOARD_KEY, current_session

# Plotly puts its styles in the document's head, where a shadow root would not see them.
_mount = st.components.v2.component(
    "svm_board", js=(WEB / "transports" / "loader.js").read_text(encoding="utf-8"), isolate_styles=False
)


def show_board() -> None:
    session = current_session()
    with giving_way():
        update = session.update()
    # As text: Streamlit would search a dict for tables, and encode it twice.
    _mount(key=BOARD_KEY, on_outbox_change=lambda: None, data=json.dumps(update))
