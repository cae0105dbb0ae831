"""A printable exercise on a small scene, and its answer key as a separate page."""

import numpy as np

from svm_core import InputError
from svm_playground.exports.exercise import Exercise
from svm_playground.exports.figure import numbered_svg
from svm_playground.exports.limits import MAX_WORKSHEET_POINTS
from svm_playground.exports.questions import questions
from svm_playground.exports.sheet import page, safe
from svm_playground.figures.captions import settings_line
from svm_playground.scene.fits import Fitted
from svm_playground.scene.state import Scene, Window

_SOLVED_LAYERS = ("regions", "boundary", "margins", "free", "bounded", "slacks", "errors")


def worksheet_html(scene: Scene, fit: Fitted) -> str:
    exercise, title = _exercise(fit), "SVM worksheet"
    items = (f"<li>{text}{room}</li>" for text, _, room in questions(exercise))
    body = [
        f'<span class="name muted">Name {"_" * 32}</span>',
        _opening(title, scene, fit, ()),
        f"<section><h2>The points</h2>{exercise.points_html()}</section>",
        f"<section><h2>The quadratic program</h2>{exercise.program_html()}</section>",
        f"<h2>Questions</h2><ol>{''.join(items)}</ol>",
    ]
    return page(title, body)


def answer_key_html(scene: Scene, fit: Fitted) -> str:
    exercise, title = _exercise(fit), "SVM worksheet: answer key"
    items = (
        f'<li><span class="muted">{text}</span><div class="answer">{answer}</div></li>'
        for text, answer, _ in questions(exercise)
    )
    rounding = '<p class="muted">Decimals are rounded, and come from the unrounded points.</p>'
    opening = f'<div class="key">{_opening(title, scene, fit, _SOLVED_LAYERS)}</div>'
    return page(title, [opening, f"<ol>{''.join(items)}</ol>", rounding])


def _exercise(fit: Fitted) -> Exercise:
    if (count := len(fit.points.training_X)) > MAX_WORKSHEET_POINTS:
        raise InputError(
            f"A worksheet takes at most {MAX_WORKSHEET_POINTS} training points, not {count:,}. "
            "Try Six points, or draw a few."
        )
    if fit.caveat:
        raise InputError(f"{fit.caveat} So it has no answer key.")
    return Exercise(fit)


def _opening(title: str, scene: Scene, fit: Fitted, layers: tuple[str, ...]) -> str:
    figure = numbered_svg(scene.with_view(layers=layers, ghost=None, window=_around_points(fit)), fit)
    caption = f'<p class="caption">{safe(scene.view.caption)}</p>' if scene.view.caption else ""
    return f'<h1>{title}</h1>{caption}<p class="muted">{settings_line(fit.model)}</p>{figure}'


def _around_points(fit: Fitted) -> Window:
    """Every point must be on the paper, whatever the zoom and wherever it was dragged."""
    X, units = fit.points.training_X, np.array(fit.model.scaling[2:])
    border = 0.2 * (float(np.max(np.ptp(X, axis=0) / units)) or 1.0) * units
    border = np.maximum(border, 1e-12 * np.abs(X).max(axis=0))
    (left, bottom), (right, top) = (X.min(axis=0) - border).tolist(), (X.max(axis=0) + border).tolist()
    return Window(left, right, bottom, top)
