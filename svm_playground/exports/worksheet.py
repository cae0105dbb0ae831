"""A printable exercise on a small scene, and its answer key as a separate page."""

from functools import partial

import numpy as np

from svm_playground.drawing.board import draw
from svm_playground.drawing.plotly_figure import paper_figure
from svm_playground.drawing.plotly_traces import Json
from svm_playground.exports.exercise import Exercise
from svm_playground.exports.questions import questions
from svm_playground.exports.sheet import FIGURE_PLACE, page, safe
from svm_playground.readout.captions import settings_line
from svm_playground.scene.fits import Fitted
from svm_playground.scene.state import Scene, Window
from svm_playground.typesetting.notation import notation_of

_SOLVED_LAYERS = ("regions", "boundary", "margins", "free", "bounded", "slacks", "errors")
_FIGURE_SIZE = (720, 380)


def worksheet(scene: Scene, fit: Fitted) -> tuple[str, Json]:
    """The page, and the figure that goes in it."""
    exercise, title = Exercise(fit, notation_of(scene)), "SVM worksheet"
    renamed = exercise.notation.in_label
    items = (renamed(f"<li>{text}{room}</li>") for text, _, room in questions(exercise))
    body = [
        f'<span class="name muted">Name {"_" * 32}</span>',
        _opening(title, scene, fit),
        f"<section><h2>The points</h2>{exercise.points_html()}</section>",
        f"<section><h2>The quadratic program</h2>{renamed(exercise.program_html())}</section>",
        f"<h2>Questions</h2><ol>{''.join(items)}</ol>",
    ]
    return page(title, body), _figure(scene, fit, ())


def answer_key(scene: Scene, fit: Fitted) -> tuple[str, Json]:
    exercise, title = Exercise(fit, notation_of(scene)), "SVM worksheet: answer key"
    renamed = exercise.notation.in_label
    items = (
        renamed(f'<li><span class="muted">{text}</span><div class="answer">{answer}</div></li>')
        for text, answer, _ in questions(exercise)
    )
    rounding = '<p class="muted">Decimals are rounded, and come from the unrounded points.</p>'
    opening = f'<div class="key">{_opening(title, scene, fit)}</div>'
    return page(title, [opening, f"<ol>{''.join(items)}</ol>", rounding]), _figure(scene, fit, _SOLVED_LAYERS)


def _figure(scene: Scene, fit: Fitted, layers: tuple[str, ...]) -> Json:
    on_paper = scene.with_view(layers=layers, window=_around_points(fit))
    return paper_figure(partial(draw, on_paper, fit, slack_values=0, numbered=True), _FIGURE_SIZE, grid=True)


def _opening(title: str, scene: Scene, fit: Fitted) -> str:
    caption = f'<p class="caption">{safe(scene.view.caption)}</p>' if scene.view.caption else ""
    settings = settings_line(fit.model, notation_of(scene))
    return f'<h1>{title}</h1>{caption}<p class="muted">{settings}</p>{FIGURE_PLACE}'


def _around_points(fit: Fitted) -> Window:
    """Every point must be on the paper, whatever the zoom and wherever it was dragged."""
    X, units = fit.points.training_X, np.array(fit.model.scaling[2:])
    border = 0.2 * (float(np.max(np.ptp(X, axis=0) / units)) or 1.0) * units
    border = np.maximum(border, 1e-12 * np.abs(X).max(axis=0))
    (left, bottom), (right, top) = (X.min(axis=0) - border).tolist(), (X.max(axis=0) + border).tolist()
    return Window(left, right, bottom, top)
