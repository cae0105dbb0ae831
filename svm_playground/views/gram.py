"""The Gram matrix, sorted by class, and its eigenvalues."""

import numpy as np

from svm_core.linalg import Array
from svm_playground.blocks import charts, row, terms, text
from svm_playground.blocks.kinds import Block
from svm_playground.scene.fits import Fit, missing_class
from svm_playground.scene.hidden import hidden
from svm_playground.scene.points import Points
from svm_playground.scene.scales import to_model_space
from svm_playground.scene.state import Model, Scene
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.advice import notice, offer, remedies
from svm_playground.views.content import Content, no_fit, selected
from svm_playground.wording import short

_NEGLIGIBLE = 1e-12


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
        cause = (
            "This kernel's values are beyond double precision." if K.any() else "This kernel is 0 everywhere."
        )
        return Content(notice(cause, remedies(scene, cause, ignoring=("C", "hard"))))
    eigenvalues, signs = np.linalg.eigvalsh(K)[::-1].astype(float), points.training_signs[order]
    rank = int(np.sum(eigenvalues > _NEGLIGIBLE * eigenvalues[0]))
    same = (signs[:, None] == signs) & ~np.eye(len(K), dtype=bool)
    lead = (
        "The dual sees the data only through $K$: the inner product of each pair of points, in feature space."
    )
    if model.k.is_linear:
        advice = row(text("$x·z$ has rank 2 at most.", "note"), *offer(scene, "Use RBF", "kernel", "rbf"))
    elif model.k.is_local:
        symbol = notation_of(scene).width_symbol(model)
        wide, narrow = ("small", "large") if symbol == "γ" else ("large", "small")
        words = (
            f"When ${symbol}$ is {wide}, all points look alike and the rank is low. "
            f"When it is {narrow}, each is alike only to itself."
        )
        advice = text(f"Move ${symbol}$. " * ("gamma" not in hidden(scene)) + words, "note")
    else:
        advice = text("A polynomial kernel has few features, so its rank stays low whatever $γ$ is.", "note")
    blocks = [
        text(lead, "lead"),
        row(_heat_map(K, signs, order, selected(scene, points)), _spectrum(eigenvalues), shares=(3, 2)),
        terms(
            ("mean $k$ within a class", short(K[same].mean()) if same.any() else "–"),
            ("mean $k$ between classes", short(K[signs[:, None] != signs].mean())),
            ("numerical rank", f"{rank} of {len(K)}"),
        ),
        advice,
    ]
    return Content(blocks)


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
    shares = eigenvalues / eigenvalues[0]
    shares = shares[shares > _NEGLIGIBLE]
    trace = charts.dot(
        np.arange(1, len(shares) + 1), shares, charts.ACCENT, size=5 if len(shares) > 30 else 9
    )
    layout = {
        "xaxis": charts.axis("largest first", range=charts.padded(0, len(eigenvalues), 0.04)),
        "yaxis": charts.axis("eigenvalue / the largest", type="log", range=[-12.3, 0.4], dtick=3),
    }
    return charts.figure("The Gram matrix's eigenvalues.", [trace], layout)
