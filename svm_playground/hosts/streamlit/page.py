"""What every page shares: title, logo and styles."""

from pathlib import Path

import streamlit as st

_HERE = Path(__file__).parent
_LOGO = (_HERE / "logo.svg").read_text(encoding="utf-8")


def dress_page() -> None:
    st.set_page_config("SVM Playground", _LOGO, layout="wide", initial_sidebar_state=300)
    st.logo(_LOGO)
    st.html(_HERE / "page.css")
