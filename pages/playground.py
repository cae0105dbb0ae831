"""The page at /: pick data, fit it, and look."""

from svm_playground.board.component import show_board
from svm_playground.faults import contained
from svm_playground.ui.controls import warn
from svm_playground.ui.error_panel import error_panel
from svm_playground.ui.sidebar import sidebar
from svm_playground.ui.visit import current_desk

desk = current_desk()

# The board goes first, so that it repaints before the rest of the page is sent.
show_board(desk)
if "details" not in desk.scene.view.hide and not desk.scene.view.present:
    with contained(warn):
        error_panel(desk.scene)
sidebar()
