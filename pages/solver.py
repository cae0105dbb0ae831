"""The page at /solver: the matrices, and the solvers step by step."""

from svm_playground.hosts.streamlit.component import show_board
from svm_playground.hosts.streamlit.widgets import show_panels

show_board()
show_panels()
