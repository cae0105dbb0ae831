"""SVM Playground. Start it with `streamlit run app.py`."""

import streamlit as st
from threadpoolctl import threadpool_limits

from svm_playground.board.routes import board_routes
from svm_playground.cli import lifespan
from svm_playground.faults import APOLOGY, contained
from svm_playground.ui.controls import warn
from svm_playground.ui.navigation import current_page
from svm_playground.ui.page import dress_page
from svm_playground.ui.visit import write_address
from svm_playground.ui.warm_up import warm_up


def main() -> None:
    # Plotly would trip over a pandas that is half imported.
    warm_up.join()
    dress_page()
    page = current_page()
    with contained(warn):
        page.run()
    write_address()


def apologise(_: Exception) -> bool:
    """For an error outside the page. Streamlit has logged it, and then shows nothing of its own."""
    warn(APOLOGY)
    return True


# Outside a fit too: after each product, a second BLAS thread would spin on the core that others need.
threadpool_limits(1, "blas")
app = st.App(main, routes=board_routes(), lifespan=lifespan, on_script_error=apologise)
