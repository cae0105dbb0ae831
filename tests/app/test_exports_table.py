import csv
import io

import numpy as np
import pytest

from svm_core import read_points
from svm_playground.exports.table import points_csv
from svm_playground.scene.fitting import fit_at_rest
from tests.scenes import edited, linked, uploaded

X = [[1.5, 2.25], [2.5, 1.75], [0.75, 3.5], [3.25, 0.5], [5.1, 6.2], [6.3, 5.4], [7.5, 7.6], [5.7, 8.8]]
SIGNS = [-1] * 4 + [1] * 4
MARKUP = uploaded(X, SIGNS, ("<b>study</b>", "**sleep** $x$"), ("=1+1", "@pass"))


def rows(scene):
    content = points_csv(fit_at_rest(scene))
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_six_points_keep_their_numbers_after_an_erasure():
    head, *body = rows(edited(linked("data=six-points"), "erase", 0))
    assert head == ["point", "x₁", "x₂", "class", "y (±1)", "set", "α", "ξ", "f", "kind"]
    assert body[0][:6] == ["2", "1.0", "3.0", "-1", "-1", "train"]
    expected = [[1 / 8, 0, -1], [1 / 8, 0, -1], [1 / 4, 0, 1], [0, 0, 2], [0, 0, 2.5]]
    assert np.array([row[6:9] for row in body], dtype=float) == pytest.approx(np.array(expected))
    assert [row[9] for row in body] == ["free"] * 3 + ["not a support vector"] * 2


def test_test_points_have_f_but_no_multiplier():
    scene = linked("data=moons")
    fit, held = fit_at_rest(scene), [row for row in rows(scene) if row[5] == "test"]
    assert [float(row[8]) for row in held] == fit.f[fit.points.is_test].tolist() != []
    assert {row[6] + row[7] + row[9] for row in held} == {""}


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"\t{name}") for name in ("=1+1", "+A1", "-A1", "@SUM(A1)", " =1")),
        ("a;=1+1", "a;\t=1+1"),
        *((name, name) for name in ("-1.5", "<b>study</b>", 'a "b", c', "x-y", "two\nlines")),
    ],
)
def test_only_formulas_are_changed(name, cell):
    head, first, *_ = rows(uploaded(X, SIGNS, (name, "b"), (name, "other")))
    assert head[1] == first[3] == cell


@pytest.mark.parametrize(
    "scene",
    [
        *(linked(f"data={name}") for name in ("blobs", "six-points", "penguins", "iris")),
        uploaded(X, SIGNS, ("x", "y")),
        uploaded(X, SIGNS, ("x", "height")),
        MARKUP,
    ],
)
def test_it_reads_back_as_the_same_points(scene, tmp_path):
    fit, path = fit_at_rest(scene), tmp_path / "points.csv"
    path.write_bytes(points_csv(fit))
    read = read_points(path)
    assert np.array_equal(read.X, fit.points.X)
    classes = np.unique(read.y)
    assert np.array_equal(read.y == classes[1], fit.points.signs > 0)
    assert scene != MARKUP or classes.tolist() == ["=1+1", "@pass"]
