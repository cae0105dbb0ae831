"""The points lifted to three dimensions, where a plane separates what no line could."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from svm_core import InputError, NotSeparableError, Solution
from svm_core.decision import Decision
from svm_core.driver import Clock
from svm_core.fitting import fit_problem, read_problem
from svm_core.kernels import Kernel
from svm_core.linalg import Array
from svm_playground.blocks import charts, choice, row, slider, text
from svm_playground.blocks.kinds import Block
from svm_playground.readout.captions import settings_line
from svm_playground.scene.fits import (
    Classifier,
    Fit,
    Fitted,
    Unfitted,
    cause_in,
    kernel_arguments,
    missing_class,
)
from svm_playground.scene.memo import Memo
from svm_playground.scene.points import Points
from svm_playground.scene.scales import to_model_space
from svm_playground.scene.state import Scene
from svm_playground.views.advice import advise, notice
from svm_playground.views.content import KERNEL_CONTROLS, Content, before_edits, refused, selected
from svm_playground.views.examples import example
from svm_playground.wording import counted, short

EYE = (1.4, -1.5, 0.35)
# Each third feature: how it is written, what it adds to the kernel x·z, and its value.
HEIGHTS: dict[str, tuple[str, str, Callable[[Array, Array], Array]]] = {
    "radius": ("x₁² + x₂²", "‖x‖²‖z‖²", lambda first, second: first**2 + second**2),
    "product": ("x₁x₂", "x₁x₂z₁z₂", lambda first, second: first * second),
}


@dataclass(frozen=True)
class LiftKernel(Kernel):
    """φ(x) = (x₁, x₂, height). x is measured from the data's centre, where the lift is clearest."""

    height: str
    centre: tuple[float, float]

    def formula(self, show: Callable[[float], str]) -> str:
        return f"x·z + {HEIGHTS[self.height][1]}"

    def places(self, X: Array) -> Array:
        first, second = (X - self.centre).T
        return np.column_stack([first, second, HEIGHTS[self.height][2](first, second)])

    def matrix(self, A: Array, B: Array) -> Array:
        return self.places(A) @ self.places(B).T

    def expansion(self, X: Array, centres: Array, weights: Array) -> Array:
        return np.asarray(self.places(X) @ (weights @ self.places(centres)))


@dataclass(frozen=True)
class Lift:
    """The training points in 3-D, where f = normal·place + offset."""

    places: Array
    normal: Array
    offset: float
    titles: tuple[str, str, str]
    solution: Solution
    classifier: Classifier
    sentence: str


def explicit_lift(scene: Scene, points: Points, name: str) -> Lift:
    """A linear SVM on the lifted points."""
    model, unedited = scene.model, to_model_space(before_edits(scene).X, scene.model.scaling)
    kernel = LiftKernel(name, tuple(unedited.mean(axis=0)) if len(unedited) else (0, 0))
    X, y, written = to_model_space(points.training_X, model.scaling), points.training_signs, HEIGHTS[name][0]
    places, linear = kernel.places(X), replace(model, kernel="linear")
    problem = read_problem(places, y, math.inf if model.hard else model.C, **kernel_arguments(linear))
    solution = fit_problem(problem, Clock(1))
    assert solution.w is not None
    decision = Decision(kernel, X, 0.0, solution.decision.weights, solution.b)
    doubt = "" if solution.certificate.optimal else ", approximate"
    title = f"a plane over x₁, x₂ and {written} ({settings_line(linear)}{doubt})"
    classifier = Classifier(points, linear, decision, title, solution.alpha, solution.bounds)
    origin = ", from the data's centre" * any(kernel.centre)
    sentence = f"$φ(x) = (x₁, x₂, {written})${origin}. Its kernel is $φ(x)·φ(z) = {kernel.formula(short)}$."
    return Lift(places, solution.w, solution.b, ("x₁", "x₂", written), solution, classifier, sentence)


def kernel_lift(fit: Fitted) -> Lift:
    """The feature space, seen along w and along the two directions across it that spread the most."""
    solution, problem = fit.solution, fit.solution.problem
    K = problem.K[:]
    K = K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()
    height = solution.margins * problem.y / solution.w_norm
    spread = height - height.mean()
    sizes, directions = np.linalg.eigh(K - np.outer(spread, spread))
    sizes = np.where(sizes > 1e-12 * np.trace(K), sizes, 0)
    across = (directions * np.sqrt(sizes))[:, :-3:-1]
    # An eigenvector's sign is arbitrary, and would flip during a drag.
    across *= np.where(across.T @ (problem.K.X - problem.K.X.mean(axis=0)) @ (1, 0.7) < 0, -1, 1)
    kept = float((sizes[-2:].sum() + spread @ spread) / np.trace(K))
    sentence = (
        "Only a projection: "
        f"here the feature space has about {np.count_nonzero(sizes) + 1} dimensions, and these "
        f"three hold {min(100 * kept, 99.9):.3g}% of the spread. Heights along $w$ are exact."
        if np.count_nonzero(sizes) > 2
        else "These points span at most three dimensions of this kernel's feature space, "
        "so this picture is exact."
    )
    normal = np.array([0, 0, solution.w_norm])
    return Lift(
        np.column_stack([across, height]),
        normal,
        0.0,
        ("across w", "across w", "along w"),
        solution,
        fit,
        sentence,
    )


def _lift(scene: Scene, fit: Fit) -> Lift | Unfitted:
    name, points = scene.view.features, fit.points
    if _uses_kernel(scene):
        if isinstance(fit, Fitted) and (flaw := fit.solution.problem.K.flaw) and flaw.is_proved:
            return Unfitted(points, f"{flaw.cause} So it has no feature space to draw.", "digits or time")
        if isinstance(fit, Fitted) and fit.is_constant:
            return Unfitted(
                points, "Here w = 0 in this kernel's feature space, so there is no plane.", "a boundary"
            )
        return fit if isinstance(fit, Unfitted) else kernel_lift(fit)
    if unfitted := missing_class(points):
        return unfitted
    lifts = []
    unfitted = Unfitted(points, "No plane separates the classes at this height.", "separation")
    for height in HEIGHTS if name == "auto" else [name]:
        try:
            lifts.append(explicit_lift(scene, points, height))
        except NotSeparableError:
            pass
        except InputError as error:
            unfitted = Unfitted(points, cause_in(str(error)), "digits or time")
    return min(lifts, key=lambda lift: lift.solution.certificate.primal) if lifts else unfitted


def _uses_kernel(scene: Scene) -> bool:
    return scene.view.features == "kernel" or (scene.view.features == "auto" and not scene.model.k.is_linear)


_lifts: Memo[Lift | Unfitted] = Memo(16)


def lift_of(scene: Scene, fit: Fit) -> Lift | Unfitted:
    return _lifts.get((scene.data, scene.model, scene.view.features), lambda: _lift(scene, fit))


def in_the_plane(scene: Scene, fit: Fit) -> Classifier | Unfitted:
    if _uses_kernel(scene):
        return fit
    lift = lift_of(scene, fit)
    return lift if isinstance(lift, Unfitted) else lift.classifier


def unused(scene: Scene) -> tuple[str, ...]:
    """A height that is chosen by name takes the kernel's place."""
    return KERNEL_CONTROLS if scene.view.features in HEIGHTS else ()


def kernel_names(scene: Scene) -> dict[str, str]:
    """With an automatic height, the linear kernel gets a third feature, and its boundary is not straight."""
    return {"linear": "Lifted"} if scene.view.features == "auto" else {}


def content(scene: Scene, fit: Fit) -> Content:
    view, lift = scene.view, lift_of(scene, fit)
    ignored = () if _uses_kernel(scene) else KERNEL_CONTROLS
    if isinstance(lift, Unfitted):
        return Content([choice("features"), *notice(*advise(scene, lift, ignored))])
    errors = int(lift.classifier.wrong[~fit.points.is_test].sum())
    result = f"leaves {counted(errors, 'point')} on the wrong side" if errors else "separates the classes"
    examples = example("Circles", "data=circles&view=lift&C=10"), example("XOR", "data=xor&view=lift&C=10")
    blocks = [
        choice("features"),
        _figure(scene, fit.points, lift),
        row(slider("lift", 0, 1, 0.02, f"{view.lift:.0%}", play_seconds=3), *examples),
        text(lift.sentence),
        text(
            f"The plane, a linear SVM on the lifted points, {result}. "
            "Back in 2-D it is the board's boundary. Drag to turn the picture."
            if lift.normal.any()
            else "Here $w = 0$: no plane does better than one answer for every point.",
            "note",
        ),
    ]
    if not lift.solution.certificate.optimal:
        blocks += refused(scene, f"This plane is approximate. {lift.solution.certificate.reason}", ignored)
    return Content(blocks)


def plane_in_box(normal: Array, offset: float, box: Array) -> Array:
    """The corners, in order, of a plane's cut through a box. `box` has two ends for each axis."""
    corners = np.array(list(product(*box)))
    f = corners @ normal + offset
    cuts = np.reshape(
        [
            corners[a] + (corners[b] - corners[a]) * f[a] / (f[a] - f[b])
            for a, b in ((a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit)
            if (f[a] > 0) != (f[b] > 0)
        ],
        (-1, 3),
    )
    if not len(cuts):
        return cuts
    flat = np.delete(
        (cuts - cuts.mean(axis=0)) / np.ptp(box, axis=1),
        np.abs(normal * np.ptp(box, axis=1)).argmax(),
        axis=1,
    )
    return np.asarray(cuts[np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))])


def points_and_plane(
    scene: Scene,
    points: Points,
    solution: Solution,
    places: Array,
    normal: Array,
    offset: float,
    box: Array,
    raised: float = 1.0,
) -> list[charts.Trace]:
    """The points, the plane f = 0 and its margins, at the share `raised` of their height."""
    rise = np.array([1, 1, raised])
    sizes = np.where(solution.alpha > 0, 10.0, 6.0)
    if (chosen := selected(scene, points)) is not None:
        sizes[chosen] = 20
    traces = charts.points_3d(places * rise, points.training_signs, points.training_numbers, sizes)
    for height in (-1, 0, 1):
        corners = plane_in_box(normal, offset - height, box) * rise
        if len(corners) and height == 0:
            fan = {
                "i": [0] * (len(corners) - 2),
                "j": list(range(1, len(corners) - 1)),
                "k": list(range(2, len(corners))),
            }
            look = {
                "color": "#8a93a3",
                "opacity": 0.4 * raised,
                "hoverinfo": "skip",
                "flatshading": True,
            }
            traces.append({"type": "mesh3d", **charts.coordinates(corners), **fan, **look})
        if len(corners):
            outline = np.vstack([corners, corners[:1]])
            traces.append(
                charts.line_3d(outline, charts.MUTED, width=2, dash="dash")
                if height
                else charts.line_3d(outline, charts.INK)
            )
    return traces


def _figure(scene: Scene, points: Points, lift: Lift) -> Block:
    box = np.array([charts.padded(column.min(), column.max()) for column in lift.places.T])
    box[2] = min(box[2, 0], 0), max(box[2, 1], 0)
    traces = points_and_plane(
        scene, points, lift.solution, lift.places, lift.normal, lift.offset, box, scene.view.lift
    )
    description = (
        f"The points in three dimensions, with the separating plane; ‖w‖ = {short(lift.solution.w_norm)}."
    )
    return charts.figure(description, traces, charts.space(lift.titles, box, EYE))
