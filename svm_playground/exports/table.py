"""The points and their fitted values as CSV."""

import csv
import io
import math
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.linalg import Array
from svm_playground.scene.fits import Classifier, Kind
from svm_playground.scene.pairs import pair_name
from svm_playground.scene.points import Points
from svm_playground.scene.task_fits import Curve, Region, TaskFit, Voting
from svm_playground.scene.task_settings import SEVERAL

KIND_NAMES = {Kind.OUTSIDE: "not a support vector", Kind.FREE: "free", Kind.BOUNDED: "bounded"}
# Where spreadsheets expect semicolons they ignore our quotes, so a cell can also start inside a name.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\r\n]))(?=[ \"]*[=+\-@])")
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_Column = tuple[str, list[Any]]


def _as_text(name: str) -> str:
    """A tab stops a spreadsheet from seeing a formula. Unlike an apostrophe, it does not show."""
    return name if _PLAIN_NUMBER.fullmatch(name) else _FORMULA_START.sub("\t", name)


def points_csv(fit: Classifier | TaskFit) -> bytes:
    points = fit.points
    columns = [
        ("point", (points.ids + 1).tolist()),
        *zip(points.input_names, points.input_values.T.tolist(), strict=True),
        *_results(fit),
        ("kind", [KIND_NAMES.get(kind, "") for kind in fit.kinds.tolist()]),
    ]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([_as_text(name) for name, _ in columns])
    writer.writerows(zip(*(cells for _, cells in columns), strict=True))
    # Excel needs the byte order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _results(fit: Classifier | TaskFit) -> list[_Column]:
    """The upload takes all that follows "class", or else "set", for results and not for data."""
    points = fit.points
    part = "set", ["test" if is_test else "train" for is_test in points.is_test.tolist()]
    alpha, slack = ("α", _of_training(points, fit.alpha)), ("ξ", _of_training(points, fit.slack))
    if isinstance(fit, Curve):
        target, predicted = points.X[:, 1], fit.predicted
        errors = [("prediction", predicted.tolist()), ("error", (target - predicted).tolist())]
        return [(points.axis_names[1], target.tolist()), part, *errors, ("α − α*", alpha[1]), slack]
    f = "f", (fit.f + 0.0).tolist()
    if isinstance(fit, Region):
        return [part, alpha, slack, f, ("outlier", np.where(fit.wrong, "yes", "no").tolist())]
    label = "class", _named(points, points.members)
    if isinstance(fit, Voting) and points.task == SEVERAL:
        return [label, part, *_votes(fit), *[alpha, slack, f] * (fit.focus is not None)]
    # A bare "y" would be read back as a coordinate.
    return [label, ("y (±1)", points.signs.tolist()), part, alpha, slack, f]


def _votes(fit: Voting) -> list[_Column]:
    names = fit.points.class_names
    votes = [] if fit.is_against_rest else fit.votes(fit.values).astype(int).T.tolist()
    parts = zip(fit.contests, (fit.values + 0.0).T.tolist(), strict=True)
    return [
        ("predicted class", _named(fit.points, fit.predicted)),
        *((f"votes for {name}", count) for name, count in zip(names, votes, strict=False)),
        *((f"f: {pair_name(contest, names)}", values) for contest, values in parts),
    ]


def _named(points: Points, members: NDArray[np.int64] | NDArray[np.intp]) -> list[str]:
    # With a true minus sign, a spreadsheet would take one of the default classes for text.
    names = ["-1" if name == "−1" else _as_text(name) for name in points.class_names]
    return [names[k] for k in members.tolist()]


def _of_training(points: Points, values: Array) -> list[float | str]:
    return ["" if math.isnan(value) else value for value in np.where(points.is_test, np.nan, values).tolist()]
