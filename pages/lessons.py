"""The page at /lessons: the list of lessons, or one step of one."""

from svm_playground.board.component import show_board
from svm_playground.faults import contained
from svm_playground.ui.visit import current_desk

desk = current_desk()
with contained(desk.notify):
    desk.keep_reveal()
show_board(desk)
