"""Leave-one-out: the points that fail, and the bound."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from svm_core import InputError
from svm_core.driver import Clock
from svm_core.fitting import fit_problem
from svm_core.left_out import Verdict, verdicts
from svm_playground.blocks import button, fold, row, setting, table, terms, text
from svm_playground.blocks.kinds import Block
from svm_playground.scene.fits import Classifier, Fit, Fitted, missing_class, problem_of
from svm_playground.scene.memo import Memo
from svm_playground.scene.points import Points
from svm_playground.scene.scales import to_model_space
from svm_playground.scene.state import Scene
from svm_playground.views.advice import advise, notice
from svm_playground.views.content import Content, mark_on, no_fit, refused, selected
from svm_playground.views.jobs import Job
from svm_playground.views.stopping import Stop
from svm_playground.views.view import View
from svm_playground.wording import counted, level, short

_REFIT_SECONDS = 2.0
# So many refits still fit into a frame of a drag.
_MOST_LIVE = 12
_MOST_BUTTONS, _MOST_NUMBERED = 12, 5
_WHY = (
    "A point with $α = 0$ can go without moving the boundary, and it lies on its own side. "
    "So only support vectors can fail."
)
_NOT_OPTIMAL = "The support vectors give a bound only for an optimal fit, and this one is not."
_NO_BOUND = (
    "The support vectors give no bound here, since a point with $α = 0$ fails too. "
    "Leaving it out changes the class weights, or a $b$ that no free support vector fixes."
)

_jobs: Memo[Job[Verdict]] = Memo(24)


def _content(scene: Scene, fit: Fit, at_rest: bool) -> Content | None:
    if not isinstance(fit, Fitted):
        return no_fit(scene, fit)
    rest = partial(verdicts, fit.solution, fit.model.balanced, _REFIT_SECONDS)
    job, stop = Job(rest, rest), Stop(scene, ("loo", scene.model), fit.points)
    if at_rest:
        job = _jobs.get((scene.data, scene.model), lambda: job)
    elif known := _jobs.known((scene.data, scene.model)):
        job = known
    if not stop.is_pressed and (at_rest or np.count_nonzero(fit.alpha) <= _MOST_LIVE):
        job.advance()
    if not (at_rest or job.is_done):
        return None
    lead = text(
        "Leave one point out, fit on the others, and ask for its class. Do so for every point.", "lead"
    )
    if job.refusal:
        return Content([lead, *refused(scene, job.refusal)])
    if not job.is_done:
        bar = stop.beside_progress(len(job.results), len(fit.solution.alpha), "Refitting")
        return Content([lead, bar], working=not stop.is_pressed)

    points, chosen = fit.points, selected(scene, fit.points)
    failing = sorted(verdict.point for verdict in job.results if verdict.wrong)
    rival = None if chosen is None else _without(fit, chosen)
    blocks = [
        lead,
        *_error_and_bound(fit, job.results),
        *_named(points, failing, chosen),
        text(_about(fit, chosen, rival, chosen in failing), "task"),
        *[text("Every fit keeps the standardisation of all the training points.", "note")]
        * fit.model.standardise,
        *notice(*advise(scene, fit)),
    ]
    # All get a ring. Many numbers would bury the points.
    named = [i for i in failing if len(failing) <= _MOST_NUMBERED or i == chosen]
    marks = [mark_on(points, i, "") for i in failing]
    marks += [mark_on(points, i, str(points.training_numbers[i])) for i in named]
    return Content(blocks, rivals={"rival": rival} if rival else {}, marks=marks)


def _error_and_bound(fit: Fitted, results: Sequence[Verdict]) -> list[Block]:
    n, errors, supports = len(results), sum(each.wrong for each in results), np.count_nonzero(fit.alpha)
    error = ("leave-one-out error", f"{errors}/{n} = {short(100 * errors / n)}%")
    if not fit.solution.certificate.optimal:
        return [terms(error), text(_NOT_OPTIMAL, "note")]
    if any(each.wrong and not fit.solution.alpha[each.point] for each in results):
        return [terms(error), text(_NO_BOUND, "note")]
    rough = sum(not each.certified for each in results)
    return [
        terms(error, "≤", ("the bound: support vectors", f"{supports} of {n}")),
        text(_WHY),
        *notice(f"The error rests on {counted(rough, 'approximate fit')}." * bool(rough), []),
    ]


def _place(points: Points, index: int) -> str:
    x, y = (short(value, 4) for value in points.training_X[index])
    return f"(x = {x})" if points.has_one_feature else f"({x}, {y})"


def _named(points: Points, failing: list[int], chosen: int | None) -> list[Block]:
    numbers = points.training_numbers.tolist()
    if not failing:
        return [text("No point fails.", "good")]
    buttons = [
        button(
            f"Point {numbers[i]} {_place(points, i)}",
            setting(point=numbers[i] * (i != chosen)),
            pressed=i == chosen,
        )
        for i in failing[:_MOST_BUTTONS]
    ]
    rows = [[str(numbers[i]), _place(points, i)] for i in failing]
    title = f"All {len(failing)} points that fail"
    verb = "fails" if len(failing) == 1 else "fail"
    return [
        text(f"{counted(len(failing), 'point')} {verb}, ringed in purple on the board:"),
        row(*buttons),
        *[fold(title, table(title, ["Point", "At"], rows))] * (len(failing) > _MOST_BUTTONS),
    ]


def _without(fit: Fitted, index: int) -> Classifier | None:
    """None if the others have no fit."""
    is_test = fit.points.is_test.copy()
    is_test[np.flatnonzero(~is_test)[index]] = True
    others = replace(fit.points, is_test=is_test)
    if missing_class(others):
        return None
    try:
        solution = fit_problem(problem_of(others, fit.model), Clock(_REFIT_SECONDS), start=fit.solution)
    except InputError:
        return None
    return fit.instead(solution.decision, f"Without point {fit.points.training_numbers[index]}")


def _about(fit: Fitted, index: int | None, rival: Classifier | None, fails: bool) -> str:
    if index is None:
        return "Select a training point to see the boundary without it."
    name = f"point {fit.points.training_numbers[index]}"
    if rival is None:
        return f"Without {name} the others have no boundary, so it counts as an error."
    f = float(rival.decision(to_model_space(fit.points.training_X[[index]], fit.model.scaling))[0])
    moves = np.abs(rival.f - fit.f).max() > 1e-6
    boundary = "the boundary is the dotted one" if moves else "the boundary stays where it is"
    verdict = "wrong" if fails else "right"
    return f"Without {name} {boundary}. The point then has $f = {level(f)}$, which is {verdict}."


VIEW = View(_content)
