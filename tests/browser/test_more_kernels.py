"""The Laplacian is certified, and an indefinite sigmoid is explained."""

import numpy as np
from playwright.sync_api import expect
from sklearn.metrics.pairwise import laplacian_kernel, sigmoid_kernel
from sklearn.svm import SVC

from tests.browser.steps import addressed_points

MOONS = "data=moons&n=60&test=0&gamma=1"


def expect_eigenvalue(board):
    K = sigmoid_kernel(addressed_points(board)[:, :2], gamma=1, coef0=-1)
    expect(board.sentence).to_contain_text(f"negative eigenvalue −{-np.linalg.eigvalsh(K)[0]:.4g}")


def test_an_indefinite_sigmoid_is_explained_and_mended(visit):
    board = visit(f"{MOONS}&kernel=sigmoid&coef0=-1")
    expect(board.sentence).to_be_visible()
    expect_eigenvalue(board)
    expect(board.figure("Certificate")).to_contain_text("Stationary")

    board.drag(tuple(addressed_points(board)[0, :2]), (1.8, 1.0))
    expect_eigenvalue(board)

    board.button("Use RBF").click()
    expect(board.figure("Certificate")).to_contain_text("Optimal")
    board.button("Undo").click()
    expect_eigenvalue(board)


def test_the_laplacian_has_the_support_vectors_of_scikit_learn(visit):
    board = visit(f"{MOONS}&kernel=laplacian")
    points = addressed_points(board)
    peer = SVC(kernel="precomputed", tol=1e-8).fit(laplacian_kernel(points[:, :2], gamma=1), points[:, 2])
    expect(board.figure("Support vectors")).to_contain_text(str(len(peer.support_)))
    expect(board.figure("Certificate")).to_contain_text("Optimal")
