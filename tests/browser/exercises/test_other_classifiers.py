"""Exercise 9: logistic regression follows a distant point, and the SVM does not."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import LogisticRegression, Perceptron

from tests.browser.steps import addressed_points


def cells(board, figure):
    """The SVM's, logistic regression's and the perceptron's."""
    return (
        board.exhibit.get_by_role("row").filter(has=board.page.get_by_text(figure, exact=True)).locator("td")
    )


def lines(board):
    rows = board.exhibit.locator("tbody tr")
    w, b = ([text.replace("−", "-") for text in rows.nth(i).locator("td").all_inner_texts()] for i in (0, 1))
    return [[*map(float, pair.strip("()").split(",")), float(bias)] for pair, bias in zip(w, b, strict=True)]


def test_the_logistic_line_follows_a_distant_point_and_the_svm_does_not(visit):
    board = visit("data=blobs&n=20&test=0&noise=0.8&hard=1", "explore")
    board.choose("Other classifiers")
    expect(cells(board, "Points that shape it").nth(1)).to_have_text("20 of 20")
    board.settle()
    before, picture = lines(board), board.picture()

    board.drag(tuple(addressed_points(board)[10, :2]), (-0.9, 1.6), release=False)
    moved = cells(board, "Distance moved by your edits")
    expect(moved.nth(1)).to_contain_text("0.2")
    expect(moved.first).to_have_text("not at all")
    board.page.mouse.up()

    *features, signs = addressed_points(board).T
    X, (svm, *others) = np.column_stack(features), lines(board)
    assert svm == before[0] and others[0] != before[1] and board.picture() != picture
    peers = LogisticRegression(tol=1e-10), Perceptron(shuffle=False, tol=None)
    for line, peer in zip(others, peers, strict=True):
        peer.fit(X, signs)
        assert line == pytest.approx([*peer.coef_[0], *peer.intercept_], rel=1e-3)

    board.button("Undo").click()
    board.settle()
    assert lines(board) == before
