"""The page at /explore: the grid of C and γ, and the path in C."""

from svm_playground.hosts.streamlit.component import show_board
from svm_playground.hosts.streamlit.widgets import show_panels

show_board()
show_panels()
