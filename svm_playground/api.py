"""The playground from Python: a fit as a Plotly figure, and the scene of a link or a file."""

import math
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl

import numpy as np
from numpy.typing import NDArray

from svm_core import InputError, NotSeparableError, Solution
from svm_core.kernels import Kernel, Symmetrised
from svm_playground.drawing.plotly_traces import Json
from svm_playground.exports.figure import board_figure
from svm_playground.lessons.course import read_address
from svm_playground.readout.captions import settings_line
from svm_playground.scene.document import read_file
from svm_playground.scene.fits import Fitted, Unfitted
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.kernels import KERNELS
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.state import Data, Model, OwnPoints, Scene
from svm_playground.views.catalogue import VIEWS
from svm_playground.views.shown import Shown, show
from svm_playground.wording import counted, quoted, short

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def figure(solution: Solution) -> "Figure":
    """The regions, boundary, margins, slacks and support vectors of a fit to points with two features."""
    if not isinstance(solution, Solution):
        raise InputError(
            f"figure takes the Solution that svm_core.fit returns, not a {type(solution).__name__}."
        )
    problem, bounds = solution.problem, solution.bounds
    X, kernel = problem.K.points, problem.K.kernel
    kernel = kernel.original if isinstance(kernel, Symmetrised) else kernel
    if (count := X.shape[1]) != 2:
        raise InputError(
            f"A figure needs a fit to two features, and this one has {counted(count, 'feature')}."
        )
    x_name, y_name = map(str, problem.columns or Points.axis_names)
    negative, positive = map(str, solution.classes)
    own = OwnPoints((x_name, y_name), (negative, positive), np.column_stack([X, problem.y]).tobytes())
    low, high = float(bounds.min()), float(bounds.max())
    model = replace(_model_with(kernel), C=high, hard=math.isinf(high))
    scene = Scene(Data("own", test=0, own=own, cap=len(X)), model)
    settings = settings_line(model) if model.k == kernel else _custom_settings(model, kernel)
    if low < high:
        settings = settings.replace(f"C = {short(high)}", f"weighted C = {short(low)} to {short(high)}")
    fit = Fitted.of(points_of(scene.data), model, solution, settings)
    return _plotly(board_figure(Shown(scene, fit, fit)))


def _model_with(kernel: Kernel) -> Model:
    """A Scene cannot name a function. The sigmoid stands in, since drawing assumes nothing of its shape."""
    name = next((name for name, kind in KERNELS.items() if type(kernel) is kind), "sigmoid")
    return Model(name, **{parameter: getattr(kernel, parameter) for parameter in kernel.parameters()})


def _custom_settings(model: Model, kernel: Kernel) -> str:
    return f"{kernel.label} kernel, " + ("hard margin" if model.hard else f"C = {short(model.C)}")


def _plotly(plain: Json) -> "Figure":
    from plotly.graph_objects import Figure

    return Figure(plain).update_layout(template="none")


@dataclass(frozen=True)
class LoadedScene:
    """What `load` returns. It is fitted on first use, so points that have no fit can still be read."""

    _scene: Scene

    def __repr__(self) -> str:
        return f"<A scene with {counted(len(self.X), 'training point')}>"

    @property
    def X(self) -> NDArray[np.float64]:
        return points_of(self._scene.data).training_X

    @property
    def y(self) -> NDArray[np.int64]:
        return points_of(self._scene.data).training_signs

    @property
    def solution(self) -> Solution:
        """The fit to all of `X`, as on the Playground page."""
        if isinstance(fit := fit_at_rest(self._scene), Unfitted):
            raise _error(fit)
        return fit.solution

    def figure(self) -> "Figure":
        """What the link's view draws. A view without a plot leads to the Playground page's."""
        scene = self._scene
        shown = show(scene if VIEWS[scene.view.view].has_plot else scene.with_view(view="board"))
        if isinstance(shown.drawn, Unfitted):
            raise _error(shown.drawn)
        return _plotly(board_figure(shown))


def _error(unfitted: Unfitted) -> InputError:
    return (NotSeparableError if unfitted.lacks == "separation" else InputError)(unfitted.hint)


def load(link_or_path: str | os.PathLike[str]) -> LoadedScene:
    """Open a link that was copied from the playground, or a scene file. Nothing is fetched."""
    if not isinstance(link_or_path, str | os.PathLike):
        raise InputError(
            f"load takes a link or the path of a scene file, not a {type(link_or_path).__name__}."
        )
    if isinstance(link_or_path, str) and re.search(r"://|\?|^\w+=", link_or_path):
        query = link_or_path.strip().partition("#")[0].split("?", 1)[-1]
        scene, notices = read_address(
            {} if "://" in query[:8] else dict(parse_qsl(query, keep_blank_values=True))
        )
        # On screen a notice is seen. A program would go on with other points or another model.
        if notices:
            raise InputError(f"This link does not open whole. The playground would say: {' '.join(notices)}")
        return LoadedScene(scene)
    try:
        content = Path(link_or_path).read_bytes()
    except OSError as error:
        raise InputError(f"The scene file {quoted(link_or_path)} cannot be read: {error.strerror}.") from None
    return LoadedScene(read_file(content))
