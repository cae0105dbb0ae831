"""Leave-one-out, a grid on a validation set, and a grid on all rows of a large file."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy.io import savemat
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from svm_core.datasets.generators import generate
from tests.browser.exercises.entering import BLANK, type_points
from tests.browser.steps import addressed_scene, send_file, upload


def explore(board, view):
    board.page.get_by_role("link", name="Explore").click()
    board.settle()
    board.choose(view)
    board.settle()


def downloaded(board, label):
    with board.page.expect_download() as download:
        board.button(label).click()
    return pd.read_csv(download.value.path())


def as_csv(name, X, y):
    return name, pd.DataFrame({"u": X[:, 0], "v": X[:, 1], "label": y}).to_csv(index=False).encode()


def test_the_leave_one_out_error_and_its_bound(visit):
    board = visit(BLANK)
    negatives, positives = [(0, 0), (1, 0), (0, 1), (4, 4)], [(6, 6), (7, 6), (6, 7), (9, 9)]
    type_points(board, [(*at, "-") for at in negatives] + [(*at, "+") for at in positives])
    explore(board, "Leave one out")
    expect(board.exhibit).to_contain_text("1/8 = 12.5%")
    expect(board.exhibit).to_contain_text("2 of 8")
    expect(board.exhibit.get_by_role("button", name=re.compile(r"^Point \d"))).to_have_text(
        ["Point 4 (4, 4)"]
    )
    before = board.picture()
    board.button("Point 4 (4, 4)").click()
    expect(board.exhibit).to_contain_text("Without point 4 the boundary is the dotted one")
    board.settle()
    assert board.picture() != before


def test_C_and_sigma_are_chosen_on_the_validation_set_of_a_mat_file(visit):
    (X, y), (Xval, yval) = (generate("moons", n, noise=1.6, seed=n) for n in (211, 200))
    values = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
    split = PredefinedSplit([-1] * len(y) + [0] * len(yval))
    peer = GridSearchCV(SVC(tol=1e-8), {"C": values, "gamma": [0.5 / s**2 for s in values]}, cv=split)
    peer.fit(np.vstack([X, Xval]), np.append(y, yval))
    C, sigma = (values[place] for place in divmod(peer.best_index_, len(values)))
    savemat(
        file := io.BytesIO(),
        {"X": X, "y": (y[:, None] + 1) // 2, "Xval": Xval, "yval": (yval[:, None] + 1) // 2},
    )

    board = visit()
    upload(board, ("ex6data3.mat", file.getvalue()))
    board.settle()
    explore(board, "Heat maps")
    for option in ("Validation set", "RBF"):
        board.choose(option)
    board.exhibit.get_by_role("radio", name="σ").check()
    board.type("Values of C", "0.01, 0.03, ..., 30")
    board.type("Values of σ", "0.01, 0.03, ..., 30")
    board.settle()
    expect(board.exhibit).to_contain_text(f"validation set: C = {C}, σ = {sigma}, at {peer.best_score_:.1%}")
    board.button("Use the best").click()
    expect(board.figure("Test accuracy")).to_have_text(f"{peer.best_score_:.1%}".replace(".0%", "%"))
    expect(board.sentence).to_contain_text("validation set")
    model = addressed_scene(board).model
    assert {"C": model.C, "gamma": model.gamma} == pytest.approx(peer.best_params_)


def test_the_guides_grid_is_searched_on_all_rows(visit):
    (X, y), (X_test, y_test) = (generate("moons", n, seed=n) for n in (2000, 500))
    X, X_test = X / 2, X_test / 2
    board = visit()
    upload(board, as_csv("train.csv", X, y))
    board.settle()
    send_file(board, "test", as_csv("test.csv", X_test, y_test))
    board.settle()
    explore(board, "Heat maps")
    board.choose("RBF")
    board.type("Values of C", "2^-5..2^15")
    board.type("Values of γ", "2^-15..2^3")
    board.root.get_by_role("checkbox", name="Shuffle").uncheck()
    board.root.get_by_role("checkbox", name="Use all rows").check()
    expect(board.exhibit).not_to_contain_text("sample")

    board.button("Stop").click()
    board.settle()
    expect(board.exhibit).to_contain_text(re.compile(r"Stopped.*\d+ of 660"))
    expect(board.exhibit).not_to_contain_text("★")
    board.button("Go on").click()
    expect(board.exhibit).to_contain_text("★ Best by cross-validation", timeout=900_000)
    expect(board.root.get_by_role("textbox", name="Values of γ")).to_have_value("2^-15..2^3")

    cells = downloaded(board, "Download CSV").sort_values(["C", "gamma"])
    grid = {"C": 2.0 ** np.arange(-5, 16, 2), "gamma": 2.0 ** np.arange(-15, 4, 2)}
    peer = GridSearchCV(SVC(), grid).fit(X, y)
    assert cells["certified"].all() and set(cells["training_points"]) == {2000}
    # LIBSVM's single precision can tip a point. From C = 2¹¹ on, its fits are plainly short of the optimum.
    points_apart = np.rint(2000 * (cells["cv_accuracy"] - peer.cv_results_["mean_test_score"]))
    assert points_apart[cells["C"] < 2**11].abs().max() <= 1
    best = cells.query("verdict == 'best'")
    assert {name: best[name].item() for name in grid} == pytest.approx(peer.best_params_)
    expect(board.exhibit).to_contain_text(f"{peer.score(X_test, y_test):.1%} on the test points")
