"""The page at /duality: primal and dual, KKT, b, and the derivation."""

from svm_playground.hosts.streamlit.component import show_board
from svm_playground.hosts.streamlit.widgets import show_panels

show_board()
show_panels()
