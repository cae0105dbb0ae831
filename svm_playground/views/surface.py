"""f(x) as a surface, built up one support vector at a time."""

from dataclasses import replace

import numpy as np

from svm_core.linalg import Array
from svm_playground.blocks import charts, row, slider, text
from svm_playground.blocks.kinds import Block
from svm_playground.drawing.field import sample_field
from svm_playground.exact import polynomial_of
from svm_playground.readout import kernel_formula
from svm_playground.readout.captions import settings_line
from svm_playground.scene.fits import Classifier, Fitted
from svm_playground.scene.scales import shown_window
from svm_playground.scene.state import Scene
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.advice import offer
from svm_playground.views.content import Content, mark_on, selected
from svm_playground.wording import counted, level, short

_MESH_LINES = 25


def _summed(scene: Scene, fit: Fitted) -> np.ndarray:
    """The points whose terms are in the sum: largest α first, and the classes in turn."""
    solution, y = fit.solution, fit.points.training_signs
    order = np.argsort(-solution.alpha, kind="stable")[: np.count_nonzero(solution.alpha)]
    turn = np.where(y[order] > 0, np.cumsum(y[order] > 0), np.cumsum(y[order] < 0))
    share = scene.view.terms if fit.model.k.is_local else 1
    return order[np.argsort(turn, kind="stable")][: round(share * len(order))]


def partial_sum(scene: Scene, fit: Fitted) -> Classifier:
    used, supports, y = _summed(scene, fit), np.count_nonzero(fit.alpha), fit.points.training_signs
    if len(used) == supports:
        return fit
    alpha = np.where(np.isin(np.arange(len(y)), used), fit.solution.alpha, 0.0)
    name = f"a sum of {len(used)} of the {supports} bumps ({settings_line(fit.model, notation_of(scene))})"
    return fit.instead(replace(fit.decision, weights=alpha * y), name, alpha, fit.solution.bounds)


def content(scene: Scene, fit: Fitted) -> Content:
    has_bumps, picture, used = fit.model.k.is_local, partial_sum(scene, fit), _summed(scene, fit)
    supports, bump = int(np.count_nonzero(fit.alpha)), selected(scene, fit.points)
    if picture is not fit and len(used):
        bump = int(used[-1])
    if not has_bumps or (bump is not None and not fit.solution.alpha[bump]):
        bump = None
    surface = _figure(scene, fit, picture, bump)
    levels = text(
        "The boundary is the level $f = 0$, and the margins are −1 and 1. Drag to turn the picture.",
        "note",
    )
    if not has_bumps:
        degree = max(map(sum, terms), default=0) if (terms := polynomial_of(fit)) else None
        shapes = {None: "this surface", 1: "a plane"}
        shape = shapes.get(degree, f"a polynomial of degree {degree}")
        lead = "Here $w = 0$, so $f$ is flat." if fit.is_constant else f"With this kernel, $f$ is {shape}."
        return Content(
            [row(text(lead, "lead"), *offer(scene, "See RBF's bumps", "kernel", "rbf")), surface, levels]
        )
    notation = notation_of(scene)
    formula = f"$f(x) = {level(fit.b)} + Σᵢαᵢyᵢ {kernel_formula(fit, notation).replace('z', 'xᵢ')}$"
    detail = (
        f"One bump stands on each of the {counted(supports, 'support vector')}. Choose one to see it, "
        "or press play."
    )
    if bump is not None:
        height = fit.solution.alpha[bump] * fit.points.training_signs[bump]
        detail = (
            f"The mesh is point {fit.points.training_numbers[bump]}'s bump. "
            f"Its height is $αᵢyᵢ = {short(height)}$, "
            f"and ${notation.width_symbol(fit.model)}$ sets its reach."
        )
    blocks = [
        text(f"{formula}\n{detail}", "lead"),
        surface,
        slider(
            "terms",
            0,
            1,
            1 / max(supports, 1),
            f"{len(used)} of {supports}",
            play_seconds=min(0.5 * supports, 15),
        ),
        levels,
    ]
    return Content(blocks, marks=[] if bump is None else [mark_on(fit.points, bump, "bump")])


def _figure(scene: Scene, fit: Fitted, picture: Classifier, bump: int | None) -> Block:
    window, points, training = shown_window(scene), fit.points, ~fit.points.is_test
    field = sample_field(picture, window, 1.0, 0.25)
    # WebGL works in single precision, so a window far from 0 is measured from its corner.
    corner, size = (
        np.array([window.left, window.bottom]),
        np.array([window.right - window.left, window.top - window.bottom]),
    )
    origin = np.where(np.abs(corner) > 1e4 * size, corner, 0.0)
    xs, ys = (corner[axis] - origin[axis] + np.linspace(0, size[axis], len(field.f)) for axis in (0, 1))
    reach = min(
        max(float(np.abs(np.nan_to_num(field.f)).max()), 1.5), 3 * max(float(np.abs(picture.f).max()), 1)
    )
    colours = {
        "colorscale": charts.CLASS_SCALE,
        "cmin": -max(reach, 2.5),
        "cmax": max(reach, 2.5),
        "showscale": False,
    }
    traces: list[charts.Trace] = [
        {
            "type": "surface",
            "x": charts.numbers(xs),
            "y": charts.numbers(ys),
            "z": charts.numbers(np.clip(field.f, -3 * reach, 3 * reach), "f4"),
        }
        | colours
        | {"opacity": 0.92, "hoverinfo": "skip", "lighting": {"ambient": 0.85, "diffuse": 0.3, "specular": 0}}
        | {"contours": {name: {"highlight": False} for name in "xyz"}}
    ]
    for height in (-1, 0, 1):
        if len(path := field.line(height)):
            places = np.column_stack(
                [corner - origin + path * size, np.full(len(path), height + 0.01 * reach)]
            )
            traces.append(
                charts.line_3d(
                    places, "#1c2230", width=3 if height else 7, dash="dash" if height else "solid"
                )
            )
    places = np.column_stack([points.training_X - origin, picture.f[training]])
    sizes = np.where(picture.alpha[training] > 0, 9.0, 5.0)
    traces += charts.points_3d(places, points.training_signs, points.training_numbers, sizes)
    if bump is not None:
        traces.append(charts.line_3d(_bump_mesh(fit, bump) - np.append(origin, 0), charts.ACCENT, width=2))
        reach = max(reach, float(fit.solution.alpha[bump]))
    titles = [
        charts.literal(name) + " (from the edge)" * bool(shift)
        for name, shift in zip(points.axis_names, origin, strict=True)
    ]
    layout = charts.space(
        [*titles, "f"], [xs[[0, -1]], ys[[0, -1]], [-1.05 * reach, 1.05 * reach]], (0.85, -1.6, 1.0)
    )
    return charts.figure("The decision function as a surface, with its levels −1, 0 and 1.", traces, layout)


def _bump_mesh(fit: Fitted, index: int) -> Array:
    """Rings and spokes over αy·k(xᵢ, x), with NaN between them."""
    model, solution = fit.model, fit.solution
    # Out to where the bump is below 1% of its height.
    radius = 2.2 / np.sqrt(model.gamma) if model.k.has_sigma else 4.8 / model.gamma
    reach, angle = np.meshgrid(np.linspace(0, radius, 12), np.linspace(0, 2 * np.pi, _MESH_LINES))
    steps = np.stack([reach * np.cos(angle), reach * np.sin(angle)], axis=-1)
    bump = model.k.matrix(steps.reshape(-1, 2), np.zeros((1, 2))).reshape(reach.shape)
    height = solution.alpha[index] * fit.points.training_signs[index] * bump
    mesh = np.dstack([fit.points.training_X[index] + steps * model.scaling[2:], height])
    return np.vstack([np.vstack([line, np.full(3, np.nan)]) for line in (*mesh[::2], *mesh.swapaxes(0, 1))])
