"""The playground from Python: a fit as a Plotly figure, and the scene of a link or a file."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

import numpy as np
from numpy.typing import NDArray

from svm_core import InputError, NotSeparableError
from svm_playground.drawing.plotly_traces import Json
from svm_playground.exports.figure import board_figure
from svm_playground.exports.results import Result, result_figure
from svm_playground.exports.solutions import solution_of
from svm_playground.lessons.course import read_address
from svm_playground.scene.document import read_file
from svm_playground.scene.fits import Unfitted
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.state import Scene
from svm_playground.scene.task_settings import SEVERAL
from svm_playground.views.catalogue import view_of
from svm_playground.views.shown import show
from svm_playground.wording import counted, quoted

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def figure(solution: Result) -> "Figure":
    """A fit to two features, or a regression on one, as the board would draw it."""
    return _plotly(result_figure(solution))


def _plotly(plain: Json) -> "Figure":
    from plotly.graph_objects import Figure

    return Figure(plain).update_layout(template="none")


@dataclass(frozen=True)
class LoadedScene:
    """What `load` returns. It is fitted on first use, so points that have no fit can still be read."""

    _scene: Scene

    def __repr__(self) -> str:
        return f"<A scene with {counted(len(self.X), 'training point')}>"

    @cached_property
    def _training(self) -> Points:
        points = points_of(self._scene.data)
        return points.among(~points.is_test)

    @property
    def X(self) -> NDArray[np.float64]:
        """A number line keeps its second column of 0, which its `solution` expects."""
        points = self._training
        return (
            points.input_values
            if points.task == "regression"
            else np.hstack([points.X, points.others.values])
        )

    @property
    def y(self) -> NDArray[Any]:
        points = self._training
        by_task = {
            SEVERAL: points.members,
            "regression": points.X[:, 1],
            "one-class": np.ones_like(points.signs),
        }
        return np.array(by_task.get(points.task, points.signs))

    @cached_property
    def solution(self) -> Result:
        """The fit to all of `X`, as on the Playground page."""
        if isinstance(fit := fit_at_rest(self._scene), Unfitted):
            raise _error(fit)
        return solution_of(fit)

    def figure(self) -> "Figure":
        """What the link's view draws. A view without a plot leads to the Playground page's."""
        scene = self._scene
        shown = show(scene if view_of(scene).has_plot else scene.with_view(view="board"))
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
