"""The page at /lessons: the list of lessons, or one step of one."""

from svm_playground.hosts.streamlit.component import show_board

show_board()
