"""The Gram matrix, sorted by class, and its eigenvalues."""

import numpy as np

from svm_core.linalg import Array
from svm_playground.blocks import charts, row, table, terms, text
from svm_playground.blocks.kinds import Block
from svm_playground.exact import briefly, exactly
from svm_playground.exact.evaluating import exact_gram
from svm_playground.scene.fits import Fit, missing_class
from svm_playground.scene.hidden import hidden
from svm_playground.scene.points import Points
from svm_playground.scene.scales import to_model_space
from svm_playground.scene.state import Model, Scene
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.advice import notice, offer, remedies
from svm_playground.views.content import Content, no_fit, selected
from svm_playground.wording import digits_apart, short

_NEGLIGIBLE = 1e-12
_MOST_PRINTED = 12


def sorted_gram(points: Points, model: Model) -> tuple[Array, np.ndarray]:
    """K, and the order of its rows: class −1 first, and from left to right within a class."""
    order = np.lexsort((points.training_X[:, 0], points.training_signs))
    X = to_model_space(points.training_X[order], model.scaling)
    return model.k.matrix(X, X), order


def content(scene: Scene, fit: Fit) -> Content:
    points, model = fit.points, scene.model
    if unfitted := missing_class(points):
        return no_fit(scene, unfitted)
    K, order = sorted_gram(points, model)
    if not 0 < np.abs(K).max() < 1e100:
        cause = "This kernel is 0 everywhere."
        if K.any():
            lost = "has no value for some of these points" if np.isnan(K).any() else ""
            cause = f"This kernel {lost}." if lost else "This kernel's values are beyond double precision."
        return Content(notice(cause, remedies(scene, cause, ignoring=("C", "hard"))))
    eigenvalues, signs = np.linalg.eigvalsh((K + K.T) / 2)[::-1].astype(float), points.training_signs[order]
    eigenvalues[np.abs(eigenvalues) <= _NEGLIGIBLE * np.abs(eigenvalues).max()] = 0
    fault = _fault(K, eigenvalues, points.training_numbers[order])
    same = (signs[:, None] == signs) & ~np.eye(len(K), dtype=bool)
    lead = (
        "The dual sees the data only through $K$: the inner product of each pair of points, in feature space."
    )
    blocks = [
        text(fault, "bad") if fault else text(lead, "lead"),
        *(_printed(scene, points, K, order) if len(K) <= _MOST_PRINTED else []),
        row(_heat_map(K, signs, order, selected(scene, points)), _spectrum(eigenvalues), shares=(3, 2)),
        terms(
            ("mean $k$ within a class", short(K[same].mean()) if same.any() else "–"),
            ("mean $k$ between classes", short(K[signs[:, None] != signs].mean())),
            ("numerical rank", f"{np.count_nonzero(eigenvalues)} of {len(K)}"),
            *[("lowest eigenvalue", short(eigenvalues[-1]))] * bool(eigenvalues[-1] < 0),
        ),
        *([] if fault else [_advice(scene, points)]),
    ]
    return Content(blocks)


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
    exact = exact_gram(scene.model.k, points.training_X, scene.model.scaling)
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
        rank = f"$x·z$ has rank {1 if points.has_one_feature else 2} at most."
        return row(text(rank, "note"), *offer(scene, "Use RBF", "kernel", "rbf"))
    if model.k.is_local:
        symbol = notation_of(scene).width_symbol(model)
        wide, narrow = ("small", "large") if symbol == "γ" else ("large", "small")
        words = (
            f"When ${symbol}$ is {wide}, all points look alike and the rank is low. "
            f"When it is {narrow}, each is alike only to itself."
        )
        return text(f"Move ${symbol}$. " * ("gamma" not in hidden(scene)) + words, "note")
    if "degree" in model.k.parameters():
        return text("A polynomial kernel has few features, so its rank stays low whatever $γ$ is.", "note")
    return text("The rank counts the directions of feature space that these points reach.", "note")


def _heat_map(K: Array, signs: np.ndarray, order: np.ndarray, chosen: int | None) -> Block:
    n, negatives, largest = len(K), int(np.sum(signs < 0)), float(np.abs(K).max())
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
        "tickvals": [(negatives - 1) / 2, (negatives + n - 1) / 2],
        "ticktext": ["class −1", "class +1"],
        "ticks": "",
        "showline": False,
        "constrain": "domain",
    }
    lines = [(negatives - 0.5, charts.INK)] + [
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
    return charts.figure("The Gram matrix, sorted by class.", [trace], layout)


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
