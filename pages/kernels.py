"""The page at /kernels: feature space, the surface f and the Gram matrix."""

from svm_playground.board.component import show_board
from svm_playground.ui.sidebar import sidebar
from svm_playground.ui.visit import current_desk

show_board(current_desk())
sidebar()
