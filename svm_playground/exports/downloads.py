"""The table of downloads. It knows no host: `downloads.js` turns a description into a saved file."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypedDict

from svm_playground.drawing.packing import as_json
from svm_playground.drawing.plotly_traces import Json
from svm_playground.exports import limits, script, table, worksheet
from svm_playground.exports.figure import Size, board_figure
from svm_playground.exports.sheet import FIGURE_PLACE
from svm_playground.scene.fits import Fitted
from svm_playground.scene.state import Scene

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
    """`refusal` says why it is not offered for a fit, and is empty if it is."""

    label: str
    name: str
    form: Form
    make: Callable[[Scene, Fitted, Size], tuple[str, Json | None]]
    refusal: Callable[[Fitted], str] = lambda _: ""

    def describe(self, scene: Scene, fit: Fitted, size: Size) -> File:
        text, figure = self.make(scene, fit, size)
        return File(name=self.name, form=self.form, text=text, figure=as_json(figure))


def _figure(label: str, name: str, form: Form, page: str = "") -> Download:
    return Download(label, name, form, lambda scene, fit, size: (page, board_figure(scene, fit, size)))


def _code(label: str, name: str, write: Callable[[Scene, Fitted], str]) -> Download:
    return Download(label, name, "text", lambda scene, fit, _: (write(scene, fit), None), limits.no_code)


def _sheet(label: str, name: str, write: Callable[[Scene, Fitted], tuple[str, Json]]) -> Download:
    return Download(label, name, "svg", lambda scene, fit, _: write(scene, fit), limits.no_worksheet)


def _points(scene: Scene, fit: Fitted, _: Size) -> tuple[str, None]:
    return table.points_csv(scene, fit).decode(), None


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
