"""The Gram matrix, sorted by class or from left to right, and its eigenvalues."""

import numpy as np

from svm_core.linalg import Array
from svm_playground.blocks import charts, row, table, terms, text
from svm_playground.blocks.kinds import Block
from svm_playground.exact import briefly, exactly
from svm_playground.exact.evaluating import exact_gram
from svm_playground.scene.fits import missing_class
from svm_playground.scene.hidden import hidden
from svm_playground.scene.kernels import UnusableError, check_columns
from svm_playground.scene.points import Points
from svm_playground.scene.scales import model_inputs
from svm_playground.scene.state import Model, Scene
from svm_playground.scene.task_fits import AnyFit
from svm_playground.scene.task_settings import SEVERAL
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.advice import notice, offer, remedies
from svm_playground.views.content import Content, no_fit, selected
from svm_playground.views.view import View
from svm_playground.wording import digits_apart, short

_NEGLIGIBLE = 1e-12
_MOST_PRINTED = 12
# Letters for all the classes' names, along one side of the matrix.
_ROOM_FOR_NAMES = 45


def sorted_gram(points: Points, model: Model) -> tuple[Array, np.ndarray]:
    """K, and the order of its rows: class by class, and from left to right within a class."""
    training = ~points.is_test
    order = np.lexsort((points.training_X[:, 0], points.members[training]))
    X = model_inputs(points, model)[training][order]
    return model.k.matrix(X, X), order


def content(scene: Scene, fit: AnyFit, _: bool) -> Content:
    points, model = fit.points, scene.model
    if unfitted := missing_class(points):
        return no_fit(scene, unfitted)
    try:
        check_columns(model.k, len(points.input_names), points.is_wide)
    except UnusableError as error:
        return Content(notice(str(error), []))
    K, order = sorted_gram(points, model)
    if not 0 < np.abs(K).max() < 1e100:
        cause = "This kernel is 0 everywhere."
        if K.any():
            lost = "has no value for some of these points" if np.isnan(K).any() else ""
            cause = f"This kernel {lost}." if lost else "This kernel's values are beyond double precision."
        return Content(notice(cause, remedies(scene, cause, ignoring=("C", "hard"))))
    eigenvalues = np.linalg.eigvalsh((K + K.T) / 2)[::-1].astype(float)
    eigenvalues[np.abs(eigenvalues) <= _NEGLIGIBLE * np.abs(eigenvalues).max()] = 0
    fault = _fault(K, eigenvalues, points.training_numbers[order])
    members = points.members[~points.is_test][order]
    blocks = [
        text(fault, "bad") if fault else text(_lead(scene, points), "lead"),
        *(_printed(scene, points, K, order) if len(K) <= _MOST_PRINTED else []),
        row(_heat_map(scene, points, K, members, order), _spectrum(eigenvalues), shares=(3, 2)),
        terms(
            *_means(points, K, members),
            ("numerical rank", f"{np.count_nonzero(eigenvalues)} of {len(K)}"),
            *[("lowest eigenvalue", short(eigenvalues[-1]))] * bool(eigenvalues[-1] < 0),
        ),
        *([] if fault else [_advice(scene, points)]),
    ]
    return Content(blocks)


def _lead(scene: Scene, points: Points) -> str:
    seen = "the inputs" if points.task == "regression" else "the data"
    if points.is_wide:
        seen = f"all {len(points.input_names)} columns"
    words = (
        f"The dual sees {seen} only through $K$: the inner product of each pair of points, in feature space."
    )
    if points.task == "regression":
        return f"{words} The value to predict has no part in it."
    if points.task == SEVERAL and scene.model.strategy == "ovo":
        return f"{words} Each pair's SVM uses only the rows and columns of its two classes."
    return words + " Every SVM uses all of it, and only the signs $y$ differ." * (points.task == SEVERAL)


def _means(points: Points, K: Array, members: np.ndarray) -> list[tuple[str, str]]:
    same = members[:, None] == members
    within = K[same & ~np.eye(len(K), dtype=bool)]
    mean = short(within.mean()) if len(within) else "–"
    if not points.has_classes:
        return [("mean $k$ of two different points", mean)]
    return [("mean $k$ within a class", mean), ("mean $k$ between classes", short(K[~same].mean()))]


def _fault(K: Array, eigenvalues: Array, numbers: np.ndarray) -> str:
    """Why K is no matrix of inner products, if it is not."""
    skew = np.abs(K - K.T)
    if skew.max() > 1e3 * _NEGLIGIBLE * np.abs(K).max():
        i, j = np.unravel_index(skew.argmax(), K.shape)
        there, back = (short(value, digits_apart(K[i, j], K[j, i])) for value in (K[i, j], K[j, i]))
        return (
            f"$K$ is not symmetric: $k$ is {there} from point {numbers[i]} to point {numbers[j]}, but {back} "
            "the other way. So $k$ is no inner product. The eigenvalues are those of $(K + Kᵀ)/2$."
        )
    if eigenvalues[-1] < 0:
        return (
            f"$K$ has the negative eigenvalue {short(eigenvalues[-1])}, so it is not positive semi-definite. "
            "No feature space has these inner products."
        )
    return ""


def _printed(scene: Scene, points: Points, K: Array, order: np.ndarray) -> list[Block]:
    """In the order of the points' numbers, as an exercise would write it."""
    K = K[np.ix_(order.argsort(), order.argsort())]
    X, scaling = points.training_X, scene.model.scaling
    if points.task == "regression":
        X, scaling = X * (1, 0), scaling._replace(y_centre=0.0, y_unit=1.0)
    exact = None if points.is_wide else exact_gram(scene.model.k, X, scaling)
    entries = np.full(K.shape, None) if exact is None else exact
    K = np.where(np.abs(K) > _NEGLIGIBLE * np.abs(K).max(), K, 0) if not scene.model.k.is_local else K
    cells = np.frompyfunc(briefly, 2, 1)(K, entries)
    numbers = list(map(str, points.training_numbers))
    rows = [[number, *line] for number, line in zip(numbers, cells, strict=True)]
    accuracy = "Every entry is exact." if all(map(exactly, entries.flat)) else "Decimals are rounded."
    return [
        table("The Gram matrix", ["$K$", *numbers], rows),
        text(f"The rows and columns have the points' numbers. {accuracy}", "note"),
    ]


def _advice(scene: Scene, points: Points) -> Block:
    model = scene.model
    if model.k.is_linear:
        rank = f"$x·z$ has rank {len(points.input_names)} at most."
        return row(text(rank, "note"), *offer(scene, "Use RBF", "kernel", "rbf"))
    if model.k.is_local:
        symbol = notation_of(scene).width_symbol(model)
        wide, narrow = ("small", "large") if symbol == "γ" else ("large", "small")
        words = (
            f"When ${symbol}$ is {wide}, all points look alike and the rank is low. "
            f"When it is {narrow}, each is alike only to itself."
        )
        return text(f"Move ${symbol}$. " * ("gamma" not in hidden(scene)) + words, "note")
    # With many columns it has more features than there are points.
    if "degree" in model.k.parameters() and not points.is_wide:
        return text("A polynomial kernel has few features, so its rank stays low whatever $γ$ is.", "note")
    return text("The rank counts the directions of feature space that these points reach.", "note")


def _block_names(points: Points, present: list[int]) -> list[str]:
    if not points.has_classes:
        return [f"points in order of {charts.literal(points.axis_names[0][:_ROOM_FOR_NAMES])}"]
    if points.task != SEVERAL:
        return ["class −1", "class +1"]
    names, room = (points.class_names[k] for k in present), _ROOM_FOR_NAMES // len(present)
    return [charts.literal(name if len(name) <= room else f"{name[: room - 1]}…") for name in names]


def _heat_map(scene: Scene, points: Points, K: Array, members: np.ndarray, order: np.ndarray) -> Block:
    n, largest, chosen = len(K), float(np.abs(K).max()), selected(scene, points)
    present, starts, counts = np.unique(members, return_index=True, return_counts=True)
    is_signed = K.min() < 0
    trace = {
        "type": "heatmap",
        "z": charts.numbers(K, "f4" if 1e-30 < largest < 1e30 else "f8"),
        "colorscale": charts.SIGNED if is_signed else [[0, charts.SIGNED[1][1]], [1, charts.TEAL]],
        **{"zmin": -largest * bool(is_signed), "zmax": largest},
        "colorbar": {"orientation": "h", "thickness": 8, "outlinewidth": 0, "y": 1, "ypad": 4},
        "hovertemplate": "k = %{z:.3~g}<extra></extra>",
    }
    classes = {
        "tickvals": (starts + (counts - 1) / 2).tolist(),
        "ticktext": _block_names(points, present.tolist()),
        "ticks": "",
        "showline": False,
        "constrain": "domain",
    }
    lines = [(start - 0.5, charts.INK) for start in starts[1:].tolist()] + [
        (float(place), charts.ACCENT) for place in np.flatnonzero(order == chosen)
    ]
    shapes = [
        {"type": "line", "x0": x0, "x1": x1, "y0": y0, "y1": y1, "line": {"color": colour, "width": 1.2}}
        for at, colour in lines
        for x0, x1, y0, y1 in ((at, at, -0.5, n - 0.5), (-0.5, n - 0.5, at, at))
    ]
    layout = {
        "xaxis": charts.axis(range=[-0.5, n - 0.5], **classes),
        "yaxis": charts.axis(
            range=[n - 0.5, -0.5], scaleanchor="x", constraintoward="top", tickangle=-90, **classes
        ),
        "shapes": shapes,
    }
    sorting = "by class" if points.has_classes else "from left to right"
    return charts.figure(f"The Gram matrix, sorted {sorting}.", [trace], layout)


def _spectrum(eigenvalues: Array) -> Block:
    """The axis is logarithmic, so a negative one is drawn by its size, as a cross."""
    places, size = np.arange(1, len(eigenvalues) + 1), 5 if np.count_nonzero(eigenvalues) > 30 else 9
    shares = eigenvalues / (np.abs(eigenvalues).max() or 1)
    traces = [charts.dot(places[shares > 0], shares[shares > 0], charts.ACCENT, size=size)]
    if (negative := shares < 0).any():
        crosses = charts.dot(places[negative], -shares[negative], charts.ROSE, size=size + 2)
        crosses["marker"]["symbol"] = "x"
        traces.append(crosses | {"name": "negative", "showlegend": True})
    layout = {
        "xaxis": charts.axis("largest first", range=charts.padded(0, len(eigenvalues), 0.04)),
        "yaxis": charts.axis("eigenvalue / the largest", type="log", range=[-12.3, 0.4], dtick=3),
    }
    return charts.figure("The Gram matrix's eigenvalues.", traces, layout)


VIEW = View(content, cap=200, build_task=content)
