"""Numbers taken from the scale of the data: standardisation, a natural γ, and the part of the plane shown."""

import math

import numpy as np
from numpy.typing import NDArray

from svm_playground.scene.points import Points, points_of, unedited_points
from svm_playground.scene.state import Data, Model, Scaling, Scene, Window

# Standardise by default once one axis spreads this many times further than the other.
UNEQUAL_SCALES = 5.0
# Regression's C and ε are in the target's units, and their usual values suit only spreads near 1.
_FAR_FROM_ONE = 10.0
_CURVE_ASPECT = 1.35
BLANK_WINDOW = Window(-2.5, 2.5, -2.0, 2.0)


def to_model_space(X: NDArray[np.float64], scaling: Scaling) -> NDArray[np.float64]:
    return np.asarray((X - scaling[:2]) / scaling[2:])


def axes_in_model_space(
    xs: NDArray[np.float64], ys: NDArray[np.float64], scaling: Scaling
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    return (xs - scaling.x_centre) / scaling.x_unit, (ys - scaling.y_centre) / scaling.y_unit


def _spreads(X: NDArray[np.float64]) -> NDArray[np.float64]:
    """Standard deviations, exactly 0 for a constant column, where rounding would leave a tiny value."""
    return np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 0.0) if len(X) else np.zeros(2)


def scales_differ(data: Data) -> bool:
    points = points_of(data)
    spreads = _spreads(np.hstack([points.X, points.others.values])[~points.is_test])
    return bool(UNEQUAL_SCALES * spreads[spreads > 0].min(initial=math.inf) < spreads.max())


def _is_far_from_unit_scale(data: Data) -> bool:
    spreads = _spreads(points_of(data).training_X)
    return bool((np.abs(np.log(spreads[spreads > 0])) > math.log(_FAR_FROM_ONE)).any())


def needs_standardising(data: Data) -> bool:
    return scales_differ(data) or (data.task == "regression" and _is_far_from_unit_scale(data))


def suited_epsilon(scene: Scene) -> float:
    """The Scene's ε, unless it is out of all proportion to these targets."""
    targets, epsilon = model_targets(unedited_points(scene.data), scene.model), scene.model.epsilon
    spread = float(targets.std()) if len(targets) else 1.0
    is_suited = not (epsilon and spread) or spread / 100 < epsilon < 2 * spread
    return epsilon if is_suited else float(f"{0.3 * spread:.1g}")


def inputs_at(
    points: Points, model: Model, X: NDArray[np.float64], rest: NDArray[np.float64]
) -> NDArray[np.float64]:
    """What the kernel sees of these places on the board, with these values in the other columns."""
    board, others = to_model_space(X, model.scaling), points.others
    if points.task == "regression":
        # The board's y is the target. A column of 0 changes no kernel, and a typed formula expects one.
        board[:, 1] = 0
    rest = (rest - others.centres) / others.units if model.standardise else rest
    return np.hstack([board, np.broadcast_to(rest, (len(X), len(others.names)))])


def model_inputs(points: Points, model: Model) -> NDArray[np.float64]:
    """A row for every point."""
    return inputs_at(points, model, points.X, points.others.values)


def model_targets(points: Points, model: Model) -> NDArray[np.float64]:
    return to_model_space(points.X, model.scaling)[:, 1]


def standard_scaling(data: Data) -> Scaling:
    """From the training points alone, so that nothing leaks from the test set."""
    return scaling_of(points_of(data).training_X)


def scaling_of(X: NDArray[np.float64]) -> Scaling:
    if not len(X):
        return Scaling()
    spreads = _spreads(X)
    return Scaling(*X.mean(axis=0).tolist(), *np.where(spreads > 0, spreads, 1.0).tolist())


def natural_gamma(scene: Scene) -> float:
    """1 / (sum of the variances), as in `fit`, to two digits. It ignores edits."""
    points = unedited_points(scene.data)
    X = model_inputs(points, scene.model)[~points.is_test]
    variance = float(np.sum(_spreads(X) ** 2))
    return clamp_gamma(float(f"{1 / variance:.2g}")) if variance > 0 else 1.0


def clamp_gamma(gamma: float) -> float:
    return min(max(gamma, 1e-18), 1e18)


def gamma_decade(scene: Scene) -> int:
    """The power of ten nearest to the natural γ."""
    return round(math.log10(natural_gamma(scene)))


def home_window(scene: Scene) -> Window:
    """The unedited points with a border. Links measure the hand-drawn line against it."""
    X = unedited_points(scene.data).X
    if not len(X) and (typed := scene.data.edits.typed):
        X = np.reshape(typed.extent, (2, 2)).T
    return _around(X, scene.model.scaling) if len(X) else BLANK_WINDOW


def _around(X: NDArray[np.float64], scaling: Scaling) -> Window:
    # NumPy is ten times quicker along a column than across rows of two.
    low, high = np.array([(column.min(), column.max()) for column in X.T]).T
    # A constant axis borrows its size from the other, measured where the model is fitted.
    units = np.array(scaling[2:])
    sizes = np.where(high > low, high - low, (float(np.max((high - low) / units)) or 1.0) * units)
    border = np.maximum(sizes * (0.07 if len(X) > 20 else 0.25), 1e-12 * np.maximum(abs(low), abs(high)))
    (left, bottom), (right, top) = (low - border).tolist(), (high + border).tolist()
    return Window(left, right, bottom, top)


def holds(window: Window, X: NDArray[np.float64]) -> bool:
    return bool((((window.left, window.bottom) <= X) & ((window.right, window.top) >= X)).all())


def whole_window(scene: Scene) -> Window:
    """The home window, with the drawn and moved points taken in."""
    home, edits, scaling = home_window(scene), scene.data.edits, scene.model.scaling
    placed = np.reshape([*edits.added, *(point for _, point in edits.changed)], (-1, 3))[:, :2]
    unedited = unedited_points(scene.data).X
    # The blank board's own shape means nothing once its axes have other units.
    if not len(unedited) and scaling != Scaling():
        one_unit_around = scaling[:2] + np.outer([-1, 1], scaling[2:])
        return _around(placed if len(placed) else one_unit_around, scaling)
    if holds(home, placed):
        return home
    around = _around(np.vstack([unedited, placed]), scaling)
    return Window(
        min(home.left, around.left),
        max(home.right, around.right),
        min(home.bottom, around.bottom),
        max(home.top, around.top),
    )


def window_with(scene: Scene, place: tuple[float, float]) -> Window:
    """The whole window and this place, unless it is so far off that the points would shrink to a spot."""
    window = whole_window(scene)
    corners = np.reshape(window, (2, 2)).T
    size = np.ptp(corners, axis=0)
    if (np.abs(place - corners.mean(axis=0)) > 2 * size).any():
        return window
    both = np.vstack([corners, place - 0.1 * size, place + 0.1 * size])
    return Window(*np.column_stack([both.min(axis=0), both.max(axis=0)]).ravel().tolist())


def shown_window(scene: Scene) -> Window:
    return scene.view.window or whole_window(scene)


def grown_to(window: Window, x: float, y: float) -> Window:
    """Grow it about its middle until it holds (x, y). A plot that already shows that place does not move."""
    if holds(window, np.array([x, y])):
        return window
    low, high = np.reshape(window, (2, 2)).T
    middle = (low + high) / 2
    # A hair more, so that rounding does not leave the point outside.
    half = np.maximum((high - low) / 2, np.abs((x, y) - middle) * (1 + 1e-9))
    return Window(*np.column_stack([middle - half, middle + half]).ravel().tolist())


def home_disc(scene: Scene) -> tuple[NDArray[np.float64], float]:
    """The middle of the home window and half its longer side, in the model's space."""
    corners = to_model_space(np.reshape(home_window(scene), (2, 2)).T, scene.model.scaling)
    return corners.mean(axis=0), float(np.ptp(corners, axis=0).max()) / 2


def plot_scaling(scene: Scene) -> Scaling:
    """Its two units are drawn equally long. A curve's axes share no unit, so its points fill the plot."""
    data = scene.data
    if data.task != "regression" or not (len(unedited_points(data)) or data.edits.typed):
        return scene.model.scaling
    left, right, bottom, top = home_window(scene)
    return Scaling(x_unit=(right - left) / _CURVE_ASPECT, y_unit=top - bottom)


def visible_window(scene: Scene, aspect: float, overscan: float = 1.0) -> Window:
    """Widen the Scene's window to a plot of this width / height, at the scale of `plot_scaling`."""
    left, right, bottom, top = shown_window(scene)
    scaling = plot_scaling(scene)
    units = scaling.x_unit / scaling.y_unit
    half_width = overscan * max(right - left, (top - bottom) * units * aspect) / 2
    half_height = half_width / (units * aspect)
    x, y = (left + right) / 2, (bottom + top) / 2
    return Window(x - half_width, x + half_width, y - half_height, y + half_height)
