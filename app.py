"""SVM Playground. Start it with `streamlit run app.py`."""

import streamlit as st

from svm_playground.board.routes import board_routes
from svm_playground.ui.page import dress_page
from svm_playground.ui.visit import follow_back_and_forward, write_address


def main() -> None:
    dress_page()
    page = st.navigation(
        [st.Page("pages/playground.py", title="SVM Playground", default=True)], position="top"
    )
    follow_back_and_forward()
    page.run()
    write_address()


app = st.App(main, routes=board_routes())
