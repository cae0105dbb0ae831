"""Fitting a Scene's points, whatever its task."""

import math
from dataclasses import replace

from svm_core import InputError, NotSeparableError, Solution
from svm_core.driver import Clock
from svm_core.errors import NuError
from svm_core.fitting import fit_problem
from svm_core.parts import read_parts, solve_parts
from svm_core.solution import Problem
from svm_core.tasks.multiclass import Contest
from svm_core.tasks.nu import solve_nu
from svm_core.tasks.one_class import solve_one_class
from svm_core.tasks.regression import solve_regression
from svm_core.tasks.sample import read_sample
from svm_core.threads import one_blas_thread
from svm_playground.scene.fits import (
    Fitted,
    NuFitted,
    Unfitted,
    cause_in,
    kernel_arguments,
    missing_class,
    problem_of,
)
from svm_playground.scene.kernels import UnusableError, check_columns
from svm_playground.scene.memo import Memo
from svm_playground.scene.pairs import pair_name
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.scales import model_inputs, model_targets
from svm_playground.scene.state import Model, Scene
from svm_playground.scene.task_fits import AnyFit, Curve, Region, Voting
from svm_playground.scene.task_settings import SEVERAL, UNUSED

SECONDS_AT_REST = 10.0
_CACHED_FITS = 64
_at_rest: Memo[AnyFit] = Memo(_CACHED_FITS)


def fit_once(scene: Scene) -> AnyFit:
    """A fit that is not worth remembering."""
    return fit_points(points_of(scene.data), scene.model, Clock(SECONDS_AT_REST))


def fit_at_rest(scene: Scene) -> AnyFit:
    """Always the cold route: α need not be unique, and must not depend on the edits that led here."""
    return _at_rest.get((scene.data, scene.model), lambda: fit_once(scene))


def known_fit(scene: Scene) -> AnyFit | None:
    return _at_rest.known((scene.data, scene.model))


def fit_in_motion(scene: Scene, previous: AnyFit | None, seconds: float) -> AnyFit:
    """The same optimum by the quickest route, for the frames of a gesture."""
    return known_fit(scene) or fit_points(
        points_of(scene.data), scene.model, Clock(seconds), previous, "auto"
    )


def acting_model(model: Model, task: str) -> Model:
    """A switch that was left on in another task does nothing in this one."""
    return replace(model, **{name: getattr(Model, name) for name in UNUSED[task]})


@one_blas_thread()
def fit_points(
    points: Points, model: Model, clock: Clock, start: AnyFit | None = None, solver: str = ""
) -> AnyFit:
    """`start` is an earlier fit, of any kind. A `solver` takes the place of the model's."""
    if unfitted := missing_class(points):
        return unfitted
    model = acting_model(model, points.task)
    try:
        check_columns(model.k, len(points.input_names), points.is_wide)
        if not points.has_classes:
            return (_curve if points.task == "regression" else _region)(points, model, clock, start)
        fit = _voting if points.task == SEVERAL or points.is_wide else _two_classes
        return fit(points, model, clock, start, solver or model.solver)
    except UnusableError as error:
        hint = str(error) + " It sees standardised values." * model.standardise
        return Unfitted(points, hint, "a boundary")
    except NotSeparableError:
        return _no_hard_margin(points, model)
    except NuError as error:
        hint = str(error) if error.works else f"{error.cause} No ν was found that works with this kernel."
        return Unfitted(points, hint, "a usable ν", nu_range=error.works)
    except InputError as error:
        return Unfitted(points, cause_in(str(error)), "digits or time")


def _two_classes(points: Points, model: Model, clock: Clock, start: AnyFit | None, solver: str) -> AnyFit:
    if points.task == "nu":
        earlier = start.nu if isinstance(start, NuFitted) else None
        fit: Fitted = NuFitted.of_nu(
            points, model, solve_nu(problem_of(points, model), model.nu, clock, earlier)
        )
    else:
        solution = start.solution if isinstance(start, Fitted) else None
        fit = Fitted.of(points, model, fit_problem(problem_of(points, model), clock, solver, solution))
    fit.f  # noqa: B018  A typed formula may have no value at a test point.
    return fit


def _voting(points: Points, model: Model, clock: Clock, start: AnyFit | None, solver: str) -> AnyFit:
    X, training = model_inputs(points, model), ~points.is_test
    earlier = start if isinstance(start, Voting) else None
    C = math.inf if model.hard else model.C
    parts = read_parts(X[training], points.members[training], model.strategy, C, **kernel_arguments(model))
    # The core counts only the classes that train.
    present = parts.classes.tolist()
    contests = [
        Contest(None if minus is None else present[minus], present[plus]) for minus, plus in parts.contests
    ]
    starts = dict(zip(earlier.contests, earlier.parts, strict=True)) if earlier else {}
    nu, contest = None, contests[0]

    def fit_part(problem: Problem, share: Clock) -> Solution:
        nonlocal contest
        contest = contests[parts.problems.index(problem)]
        return fit_problem(problem, share, solver, starts.get(contest))

    if points.task == "nu":
        nu = solve_nu(parts.problems[0], model.nu, clock, earlier.nu if earlier else None)
        solutions, model = [nu._solution], replace(model, C=nu.C)
    else:
        try:
            solutions = solve_parts(parts, clock, fit_part)
        except NotSeparableError:
            return _no_hard_margin(
                points, model, pair_name(contest, points.class_names) * (len(contests) > 1)
            )
        except InputError as error:
            # The core names the part by numbers that mean nothing on the board.
            raise error.__cause__ or error from None
    return Voting.of(points, model, contests, solutions, nu)


def _curve(points: Points, model: Model, clock: Clock, start: AnyFit | None) -> AnyFit:
    training, earlier = ~points.is_test, start.solution if isinstance(start, Curve) else None
    sample = read_sample(model_inputs(points, model)[training], None, centred=True, kernel=model.k)
    targets = model_targets(points, model)[training]
    return Curve.of(points, model, solve_regression(sample, targets, model.C, model.epsilon, clock, earlier))


def _region(points: Points, model: Model, clock: Clock, start: AnyFit | None) -> AnyFit:
    training, earlier = ~points.is_test, start.solution if isinstance(start, Region) else None
    sample = read_sample(model_inputs(points, model)[training], None, centred=False, kernel=model.k)
    return Region.of(points, model, solve_one_class(sample, model.nu, clock, earlier))


def _no_hard_margin(points: Points, model: Model, pair: str = "") -> Unfitted:
    shape = ("plane" if points.is_wide else "straight line") if model.k.is_linear else "curve of this kernel"
    if "degree" in model.k.parameters():
        shape += f" (degree {model.degree})"
    cause, by_hand = f"no {shape} separates the classes", ""
    if model.k.is_local:
        cause, by_hand = "two points of different classes lie at the same place", "Move one of them."
    hint = f"Not separable{f' ({pair})' * bool(pair)}: {cause}, so there is no hard margin."
    return Unfitted(points, hint, "separation", by_hand)
