"""The page at /: pick data, fit it, and look."""

import streamlit as st

from svm_playground.board.component import show_board
from svm_playground.ui.data_panel import data_panel
from svm_playground.ui.error_panel import error_panel
from svm_playground.ui.share_panel import share_panel
from svm_playground.ui.visit import current_desk

desk = current_desk()
hidden = desk.scene.view.hide

# The board goes first, so that it repaints before the rest of the page is sent.
show_board(desk)
if "details" not in hidden:
    error_panel(desk.scene)
if "data" not in hidden:
    with st.sidebar:
        data_panel()
if "share" not in hidden:
    with st.sidebar:
        share_panel()
