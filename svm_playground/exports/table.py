"""The points and their fitted values as CSV."""

import csv
import io
import math
import re

from svm_playground.scene.fits import Classifier, Kind
from svm_playground.scene.upload import DOWNLOADED_COLUMNS

KIND_NAMES = {Kind.OUTSIDE: "not a support vector", Kind.FREE: "free", Kind.BOUNDED: "bounded"}
# Where spreadsheets expect semicolons they ignore our quotes, so a cell can also start inside a name.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\r\n]))(?=[ \"]*[=+\-@])")
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")


def _as_text(name: str) -> str:
    """A tab stops a spreadsheet from seeing a formula. Unlike an apostrophe, it does not show."""
    return name if _PLAIN_NUMBER.fullmatch(name) else _FORMULA_START.sub("\t", name)


def points_csv(fit: Classifier) -> bytes:
    points = fit.points
    # With a true minus sign, a spreadsheet would take one of the default classes for text.
    classes = ["-1" if name == "−1" else _as_text(name) for name in points.class_names]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    # A bare "y" would be read back as a coordinate.
    axes = [_as_text(name) for name in points.axis_names[: 2 - points.has_one_feature]]
    writer.writerow(["point", *axes, *DOWNLOADED_COLUMNS])
    columns = (
        points.ids,
        points.X[:, : len(axes)],
        points.signs,
        fit.alpha,
        fit.slack,
        fit.f + 0.0,
        fit.kinds,
    )
    for index, xy, sign, alpha, slack, f, kind in zip(*(column.tolist() for column in columns), strict=True):
        part = ("test", "", "") if kind == Kind.TEST else ("train", "" if math.isnan(alpha) else alpha, slack)
        writer.writerow([index + 1, *xy, classes[sign > 0], sign, *part, f, KIND_NAMES.get(kind, "")])
    # Excel needs the byte order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig", errors="replace")
