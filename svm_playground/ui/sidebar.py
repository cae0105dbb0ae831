"""The sidebar of every page but the lessons."""

import streamlit as st

from svm_playground.faults import contained
from svm_playground.ui.controls import warn
from svm_playground.ui.data_panel import data_panel
from svm_playground.ui.share_panel import share_panel
from svm_playground.ui.visit import current_scene


def sidebar() -> None:
    view = current_scene().view
    for name, panel in (("data", data_panel), ("share", share_panel)):
        if name not in view.hide and not view.present:
            with st.sidebar, st.container(key=f"{name}-panel"), contained(warn):
                panel()
