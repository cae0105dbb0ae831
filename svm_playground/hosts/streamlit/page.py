"""What every page shares: title, logo and styles."""

from pathlib import Path

import streamlit as st

from svm_playground.hosts import LOGO

_HERE = Path(__file__).parent
_LOGO = LOGO.read_text(encoding="utf-8")


def dress_page() -> None:
    st.set_page_config("SVM Playground", _LOGO, layout="wide", initial_sidebar_state=300)
    st.logo(_LOGO)
    st.html(_HERE / "page.css")
