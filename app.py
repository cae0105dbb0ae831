"""SVM Playground. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware
from threadpoolctl import threadpool_limits

from svm_playground.cli import lifespan
from svm_playground.faults import APOLOGY, contained
from svm_playground.hosts.streamlit.navigation import current_page
from svm_playground.hosts.streamlit.page import dress_page
from svm_playground.hosts.streamlit.routes import a_few_at_a_time, board_routes, with_quick_bundles
from svm_playground.hosts.streamlit.turns import in_turn
from svm_playground.hosts.streamlit.uploads import end_unwanted_reading
from svm_playground.hosts.streamlit.visitor import current_session, door_of_run, write_address
from svm_playground.hosts.streamlit.warm_up import warm_up
from svm_playground.hosts.streamlit.widgets import say


def main() -> None:
    # Plotly would trip over a pandas that is half imported.
    warm_up.join()
    with in_turn(door_of_run()):
        dress_page()
        page = current_page()
        with contained(say):
            page.run()
        write_address()
        end_unwanted_reading(current_session().visit.work)


def apologise(_: Exception) -> bool:
    """For an error outside the page. Streamlit has logged it, and then shows nothing of its own."""
    say(APOLOGY)
    return True


# Outside a fit too: after each product, a second BLAS thread would spin on the core that others need.
threadpool_limits(1, "blas")
app = st.App(
    main,
    routes=board_routes(),
    middleware=[Middleware(a_few_at_a_time), Middleware(with_quick_bundles)],
    lifespan=lifespan,
    on_script_error=apologise,
)
