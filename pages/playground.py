"""The page at /: pick data, fit it, and look."""

from svm_playground.hosts.streamlit.component import show_board
from svm_playground.hosts.streamlit.widgets import show_panels

# The board goes first, so that it repaints before the rest of the page is sent.
show_board()
show_panels()
