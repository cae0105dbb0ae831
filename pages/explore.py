"""The page at /explore: the grid of C and γ, and the path in C."""

from svm_playground.board.component import show_board
from svm_playground.ui.sidebar import sidebar
from svm_playground.ui.visit import current_desk

show_board(current_desk())
sidebar()
