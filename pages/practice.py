"""The page at /practice: endless small problems, each with a worked solution."""

from svm_playground.hosts.streamlit.component import show_board
from svm_playground.hosts.streamlit.widgets import show_panels

show_board()
show_panels()
