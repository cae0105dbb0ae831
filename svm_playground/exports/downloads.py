"""The table of downloads. It knows no host: `downloads.js` turns a description into a saved file."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypedDict

from svm_core import InputError
from svm_playground.drawing.packing import as_json
from svm_playground.drawing.plotly_traces import Json
from svm_playground.exports import limits, script, table, worksheet
from svm_playground.exports.figure import Size, board_figure
from svm_playground.exports.sheet import FIGURE_PLACE
from svm_playground.scene.fits import Classifier, Fitted, Unfitted
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import TaskFit
from svm_playground.views.shown import Shown

Form = Literal["text", "svg", "png", "plot"]
_PLOT_PAGE = f"""<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>SVM figure</title></head>
<body style="width: fit-content; margin: 1em auto; background: #fff">{FIGURE_PLACE}</body>
</html>
"""


class File(TypedDict):
    """Text, a figure to draw in this `form`, or text with FIGURE_PLACE where that figure goes."""

    name: str
    form: Form
    text: str
    figure: Json | None


class Download(NamedTuple):
    """`limit` is for a file that states the SVM's problem and its answer, and so takes only a fit."""

    label: str
    name: str
    form: Form
    make: Callable[[Shown, Any, Size], tuple[str, Json | None]]
    limit: Callable[[Fitted | TaskFit], str] | None = None

    def refusal(self, shown: Shown) -> str:
        """Why this file cannot hold the shown model. Empty if it can."""
        classifier = shown.drawn
        if isinstance(classifier, Unfitted):
            return f"No fit is shown, so none can be saved. {classifier.hint}"
        if self.limit is None:
            return ""
        if isinstance(classifier, Fitted | TaskFit):
            return self.limit(classifier)
        return f"Code and worksheets need a finished fit in two features, not {classifier.name}."

    def describe(self, shown: Shown, size: Size) -> File:
        if refusal := self.refusal(shown):
            raise InputError(refusal)
        text, figure = self.make(shown, shown.drawn, size)
        return File(name=self.name, form=self.form, text=text, figure=as_json(figure))


def _figure(label: str, name: str, form: Form, page: str = "") -> Download:
    return Download(label, name, form, lambda shown, _, size: (page, board_figure(shown, size)))


def _code(label: str, name: str, write: Callable[[str, Fitted | TaskFit], str]) -> Download:
    def make(shown: Shown, fit: Fitted | TaskFit, _: Size) -> tuple[str, None]:
        sample = f" (This is {shown.sample}.)" * bool(shown.sample)
        return write(shown.scene.view.caption + sample, fit), None

    return Download(label, name, "text", make, limits.no_code)


def _sheet(label: str, name: str, write: Callable[[Scene, Fitted], tuple[str, Json]]) -> Download:
    return Download(label, name, "svg", lambda shown, fit, _: write(shown.scene, fit), limits.no_worksheet)


def _points(_: Shown, classifier: Classifier | TaskFit, __: Size) -> tuple[str, None]:
    return table.points_csv(classifier).decode(), None


DOWNLOADS = (
    _figure("Figure, SVG", "svm-figure.svg", "svg"),
    _figure("Figure, PNG", "svm-figure.png", "png"),
    _figure("Figure, HTML", "svm-figure.html", "plot", _PLOT_PAGE),
    Download("Points, CSV", "svm-points.csv", "text", _points),
    _code("Python script", "svm_fit.py", script.python_script),
    _code("Notebook", "svm_fit.ipynb", script.notebook),
    _sheet("Worksheet", "svm-worksheet.html", worksheet.worksheet),
    _sheet("Answer key", "svm-answers.html", worksheet.answer_key),
)
