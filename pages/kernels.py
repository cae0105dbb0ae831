"""The page at /kernels: feature space, the surface f and the Gram matrix."""

from svm_playground.hosts.streamlit.component import show_board
from svm_playground.hosts.streamlit.widgets import show_panels

show_board()
show_panels()
