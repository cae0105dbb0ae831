"""The one model that a Scene shows. The plot, probe, pin, figures, table and downloads all read it here."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from svm_core import InputError
from svm_core.threads import one_blas_thread
from svm_playground.blocks import text
from svm_playground.questions.attempt import Attempt, attempt_at
from svm_playground.questions.panel import question_panel
from svm_playground.readout.captions import describe, pin_caption
from svm_playground.scene.fits import Unfitted, cause_in
from svm_playground.scene.fitting import acting_model, fit_at_rest
from svm_playground.scene.hidden import hidden, is_asking
from svm_playground.scene.points import points_of
from svm_playground.scene.scales import window_with
from svm_playground.scene.settings import NOTATION, SETTINGS
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit, Drawn, TaskFit, two_class_fit
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.catalogue import needs_fit, scene_to_fit, view_of
from svm_playground.views.content import Content, Mark, refused
from svm_playground.views.examples import with_examples
from svm_playground.views.view import Layout

_NO_PLOT = "This view does not draw one model. The Playground page does."
_WITHHELD = "The solution stays hidden until you answer the question, or choose Show the solution."
_VIEW_WAITS = "This view would show the solution, so it waits for your answers."
# The key of an open question lists no other layers.
_OF_POINTS = ("test", "grid")
_WHY_FIXED = {
    ("kernel", "linear"): "This view is about straight lines, so it uses the linear kernel.",
    ("kernel", "features"): "This view uses your φ(x) in place of the kernel.",
    ("hard", False): "This view varies C, so it leaves the hard margin off.",
}


@dataclass(frozen=True)
class Shown:
    """`drawn` is what is on screen. `optimum` is only for a view's and a lesson's words about it."""

    scene: Scene
    drawn: Drawn
    optimum: AnyFit
    sample: str = ""
    pin: "Shown | None" = None
    attempt: Attempt | None = None

    @property
    def is_withheld(self) -> bool:
        return bool(self.attempt and self.attempt.is_open)

    @property
    def shows_question(self) -> bool:
        """In the view's place while it is open, and afterwards on the pages that have no view."""
        layout = view_of(self.scene).layout
        return bool(self.attempt) and layout != "none" and (self.is_withheld or layout == "board")

    @property
    def layout(self) -> Layout:
        return "beside" if self.shows_question else view_of(self.scene).layout

    @property
    def description(self) -> str:
        if isinstance(self.drawn, Unfitted):
            return "no fit"
        return describe(self.drawn, notation_of(self.scene)) + f", on {self.sample}" * bool(self.sample)

    @property
    def ghost(self) -> tuple[Drawn, str] | None:
        """The pinned boundary, and its caption."""
        pin = self.pin
        return (pin.drawn, pin_caption(pin.description, pin.scene, self.scene)) if pin else None


def show(scene: Scene, solve: Callable[[Scene], AnyFit] = fit_at_rest) -> Shown:
    """While a question is open there is no model here, so nothing that reads this can give it away."""
    if not is_asking(scene):
        return _shown_by_view(scene, solve)
    fit = two_class_fit(solve(scene))
    attempt = attempt_at(scene, fit)
    layers = [layer for layer in scene.view.layers if layer in _OF_POINTS or not attempt.is_open]
    numbered = scene.with_view(layers=SETTINGS["layers"].check([*layers, "numbers"]))
    if attempt.question and "prediction" in attempt.verdicts and not scene.view.window:
        numbered = numbered.with_view(window=window_with(scene, attempt.question.place))
    if not attempt.is_open:
        return replace(_shown_by_view(numbered, solve), attempt=attempt)
    points_alone = Unfitted(fit.points, _WITHHELD, "a boundary")
    return Shown(numbered, points_alone, points_alone, attempt=attempt)


def optimum_of(scene: Scene, solve: Callable[[Scene], AnyFit] = fit_at_rest) -> AnyFit:
    """The fit that a lesson's facts are about, even where the view has no use for it."""
    optimum = solve(scene_to_fit(scene))
    return optimum.seen_in(scene) if isinstance(optimum, TaskFit) else optimum


def _shown_by_view(scene: Scene, solve: Callable[[Scene], AnyFit]) -> Shown:
    view, fitted = view_of(scene), scene_to_fit(scene)
    unfitted = Unfitted(points_of(fitted.data), _NO_PLOT, "a boundary")
    optimum = optimum_of(scene, solve) if needs_fit(scene) else unfitted
    drawn: Drawn = Unfitted(optimum.points, _NO_PLOT, "a boundary")
    if view.has_plot:
        try:
            with one_blas_thread(), np.errstate(all="ignore"):
                drawn = view.draws(fitted, two_class_fit(optimum)) if optimum.points.is_plain else optimum
        except InputError as error:
            drawn = Unfitted(optimum.points, cause_in(str(error)), "digits or time")
    sample = ""
    if fitted.data.cap != scene.data.cap and view.uses_points:
        count = len(points_of(replace(fitted.data, cap=scene.data.cap)).training_signs)
        sample = f"a sample of {view.cap} of the {count:,} training points"
    ghost, symbols = scene.view.ghost, {name: scene.setting(name) for name in NOTATION}
    pin = show(ghost.with_view(**symbols), solve) if ghost else None
    return Shown(scene, drawn, optimum, sample, pin)


def content_of(shown: Shown, at_rest: bool) -> Content | None:
    scene, view = shown.scene, view_of(shown.scene)
    if shown.attempt and shown.shows_question:
        waiting = [text(_VIEW_WAITS, "task")] * (view.layout != "board")
        question, blocks = shown.attempt.question, question_panel(scene, shown.attempt, points_of(scene.data))
        places = [question.place] if question and "prediction" in shown.attempt.verdicts else []
        return Content(
            waiting + blocks, marks=[Mark(place, label) for place in places for label in ("", "Predict here")]
        )
    # Advice must not name what the view overrides, nor the tools where there is no board.
    out_of_reach = {*hidden(scene), *view.fixes, *["tools"] * (not view.has_plot)}
    fitted = scene_to_fit(scene).with_view(hide=tuple(sorted(out_of_reach)))
    try:
        with one_blas_thread(), np.errstate(all="ignore"):
            if shown.optimum.points.is_plain:
                content = view.build(fitted, two_class_fit(shown.optimum), at_rest)
            else:
                content = view.build_task(fitted, shown.optimum, at_rest)
    except InputError as error:
        content = Content(refused(fitted, str(error)))
    # These come first, since they change the meaning of every number below them.
    notes = [f"All numbers here are for {shown.sample}."] * bool(shown.sample)
    acting = acting_model(scene.model, scene.data.chosen_task)
    notes += [_WHY_FIXED[name, value] for name, value in view.fixes.items() if getattr(acting, name) != value]
    heading = [text(" ".join(notes), "task")] * bool(notes)
    return content and replace(content, blocks=heading + with_examples(scene, content.blocks))
