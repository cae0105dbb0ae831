"""P, q, G, h and A of either problem, as block pictures, with their numbers when they are small."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from svm_core.linalg import Array
from svm_core.matrices import Matrices, dual_matrices, primal_matrices
from svm_core.qp import QP
from svm_core.solvers.auto import program_for
from svm_playground.blocks import charts, choice, row, text
from svm_playground.blocks.kinds import Block
from svm_playground.scene.fits import Fitted
from svm_playground.scene.kernels import Features
from svm_playground.scene.state import Scene
from svm_playground.views.content import Content
from svm_playground.views.examples import example
from svm_playground.wording import short

MOST_POINTS_IN_NUMBERS = 8


class Band(NamedTuple):
    """A run of rows or columns. `contents` names its block in each band of columns, then in the vector."""

    name: str
    size: int
    contents: tuple[str, ...] = ()


def written_out(problem: QP, name: str) -> Matrices:
    """In the coordinates on screen: the solvers centre the points, but a student would not."""
    problem = replace(problem, K=replace(problem.K, origin=0.0))
    if name == "primal" and isinstance(kernel := problem.K.kernel, Features):
        return primal_matrices(problem, kernel.features(problem.K.points))
    features = program_for(name, problem).features if name == "primal" else None
    return dual_matrices(problem) if features is None else primal_matrices(problem, features)


def _bands(problem: QP, name: str, size: int) -> tuple[list[Band], dict[str, list[Band]]]:
    """The columns, and the rows of each matrix."""
    n, soft = len(problem.y), not problem.hard
    if name == "dual":
        limits = [Band("α ≤ C", n, ("I", "C"))] * soft + [Band("α ≥ 0", n, ("−I", "0"))]
        rows = {
            "P": [Band("α", n, ("diag(y) K diag(y)", "−1"))],
            "G": limits,
            "A": [Band("yᵀα = 0", 1, ("yᵀ", "0"))],
        }
        return [Band("α", n)], rows
    d, features = size - 1 - n * soft, "X" if problem.K.kernel.is_linear else "Φ"
    zero = ("0",) * soft
    columns = [Band("w", d, ("I", "0", *zero, "0")), Band("b", 1, ("0", "0", *zero, "0"))]
    columns += [Band("ξ", n, ("0", "0", "0", "C"))] * soft
    limits = [Band("margins", n, (f"−diag(y){features}", "−y", *("−I",) * soft, "−1"))]
    return columns, {"P": columns, "G": limits + [Band("ξ ≥ 0", n, ("0", "0", "−I", "0"))] * soft}


def _edges(bands: list[Band], least: float) -> list[Array]:
    """Each band's cell edges, in cells. A thin band is stretched to `least`, so that its label fits."""
    lengths = [max(band.size, least) for band in bands]
    starts = np.cumsum([0, *lengths])[:-1]
    return [
        np.linspace(start, start + length, band.size + 1)
        for band, start, length in zip(bands, starts, lengths, strict=True)
    ]


def content(scene: Scene, fit: Fitted) -> Content:
    problem, name = fit.solution.problem, scene.view.problem
    if name == "primal" and fit.flaw:
        words = "No features $Φ$ have $ΦΦᵀ = K$ here, so there is no primal to write out. Choose the dual."
        return Content([row(choice("problem")), text(words, "lead")])
    matrices, n = written_out(problem, name), len(problem.y)
    is_small = n <= MOST_POINTS_IN_NUMBERS
    columns, rows = _bands(problem, name, len(matrices.q))
    unknowns = ", ".join(band.name for band in columns)
    lead = f"$min ½uᵀPu + qᵀu$ with $Gu ≤ h${' and $Au = r$' * (name == 'dual')}, where $u = ({unknowns})$."
    note = "Green is positive, pink negative."
    if name == "primal" and isinstance(problem.K.kernel, Features):
        note += " Each row of $Φ$ is your $φ(x)$ at one point."
    elif name == "primal" and not problem.K.kernel.is_linear:
        note += f" $Φ$ holds {columns[0].size} features with $ΦΦᵀ = K$."
    picture = _Picture(columns, 1 if is_small else n / 5, is_small)
    for title, vector in (("P", "q"), ("G", "h"), ("A", "r")):
        if title in rows:
            picture.add(title, vector, rows[title], getattr(matrices, title), getattr(matrices, vector))
    switch = [example("See numbers on six points", f"data=six-points&view=matrices&problem={name}")] * (
        not is_small
    )
    return Content([row(choice("problem"), *switch), text(lead), picture.figure(), text(note, "note")])


class _Picture:
    """The matrices one under the other, sharing their columns, each with its vector on the right."""

    def __init__(self, columns: list[Band], least: float, in_numbers: bool) -> None:
        self.columns, self.least, self.in_numbers = columns, least, in_numbers
        self.across = _edges(columns, least)
        if not in_numbers and len(columns) > 1:
            self.across = _edges(columns[:1], 3 * least) + [
                edges + max(3 * least - self.across[0][-1], 0) for edges in self.across[1:]
            ]
        self.width = float(self.across[-1][-1])
        self.across.append(self.width * np.array([1.1, 1.2]))
        self.top = 0.0
        self.traces: list[charts.Trace] = []
        self.labels = [
            charts.label(edges.mean(), 0, band.name, yanchor="bottom")
            for band, edges in zip(columns, self.across, strict=False)
        ]
        self.frames: list[dict[str, Any]] = []

    def add(self, title: str, vector_title: str, bands: list[Band], matrix: Array, vector: Array) -> None:
        down = [edges + self.top for edges in _edges(bands, self.least)]
        strips = np.split(np.column_stack([matrix, vector]), np.cumsum([band.size for band in bands])[:-1])
        for band, ys, strip in zip(bands, down, strips, strict=True):
            parts = np.split(strip, np.cumsum([column.size for column in self.columns]), axis=1)
            for xs, values, words in zip(self.across, parts, band.contents, strict=True):
                self._block(xs, ys, values, words)
            self.labels.append(charts.label(0, ys.mean(), band.name, xanchor="right", xshift=-3))
        middle, size = (self.top + down[-1][-1]) / 2, f"{matrix.shape[0]} × {matrix.shape[1]}"
        self.labels += [
            charts.label(0, middle, f"<b>{title}</b>  {size}", charts.INK, xanchor="right", xshift=-66),
            charts.label(self.width * 1.065, middle, f"<b>{vector_title}</b>", charts.INK),
        ]
        self.top = down[-1][-1] + 0.6 * self.least

    def _block(self, xs: Array, ys: Array, values: Array, words: str) -> None:
        largest = float(np.abs(values).max()) or 1.0
        trace = {
            "type": "heatmap",
            "x": xs.tolist(),
            "y": ys.tolist(),
            "z": charts.numbers(values),
            "showscale": False,
        }
        trace |= {"colorscale": charts.SIGNED, "zmin": -1.4 * largest, "zmax": 1.4 * largest}
        trace["hovertemplate"] = f"{words}: %{{z:.4~g}}<extra></extra>"
        if self.in_numbers:
            entries = [
                [short(value * (abs(value) > 1e-9 * largest), 2 + (abs(value) >= 100)) for value in line]
                for line in values
            ]
            trace |= {
                "text": entries,
                "texttemplate": "%{text}",
                "textfont": {"size": 12, "color": charts.INK},
            }
        else:
            self.labels.append(
                charts.label(xs.mean(), ys.mean(), words, charts.INK, bgcolor=charts.PAPER, opacity=0.9)
            )
        self.traces.append(trace)
        self.frames.append(
            {
                "type": "rect",
                "x0": xs[0],
                "x1": xs[-1],
                "y0": ys[0],
                "y1": ys[-1],
                "line": {"color": charts.MUTED, "width": 1},
            }
        )

    def figure(self) -> Block:
        layout = {
            "xaxis": {"visible": False, "range": [0, 1.21 * self.width]},
            "yaxis": {"visible": False, "range": [self.top - 0.5 * self.least, 0]},
            "margin": {"l": 140, "r": 2, "t": 20, "b": 2},
            "annotations": self.labels,
            "shapes": self.frames,
        }
        return charts.figure("The blocks of the quadratic program's matrices.", self.traces, layout)
