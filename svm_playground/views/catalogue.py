"""Every view: its layout, how much data it takes, which model it draws and what stands beside it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from svm_playground.scene.fits import Classifier, Fit, Fitted, Unfitted
from svm_playground.scene.hidden import hidden
from svm_playground.scene.points import points_of
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Scene
from svm_playground.views import (
    beat,
    bias,
    compare,
    derivation,
    gram,
    grid,
    grid_views,
    iterates,
    kkt,
    lift,
    matrices,
    path,
    race,
    saddle,
    smo,
    surface,
)
from svm_playground.views.advice import advise, notice
from svm_playground.views.content import KERNEL_CONTROLS, Content, no_fit

# The plot by itself, beside the view, or above the view's numbers; the view alone; neither.
Layout = Literal["board", "beside", "above", "alone", "none"]
# (scene, its fit, whether no gesture is under way) -> the content, or None to keep the last until release
Builder = Callable[[Scene, Fit, bool], Content | None]
Chooser = Callable[[Scene, Fit], Classifier | Unfitted]
_ALL_CONTROLS = (*KERNEL_CONTROLS, "C", "hard", "balanced")


@dataclass(frozen=True)
class View:
    """`cap` counts training points, `fixes` overrides the model, and `idle` names needless controls."""

    build: Builder = lambda *_: Content([])
    layout: Layout = "beside"
    cap: int = 500
    draws: Chooser = lambda _, fit: fit
    idle: Callable[[Scene], Collection[str]] = lambda _: ()
    fixes: dict[str, Any] = field(default_factory=dict)
    uses_points: bool = True
    kernel_names: Callable[[Scene], dict[str, str]] = lambda _: {}

    @property
    def has_plot(self) -> bool:
        return self.layout in ("board", "beside")


def _of_fit(
    build: Callable[[Scene, Fitted], Content],
    draws: Callable[[Scene, Fitted], Classifier] = lambda _, fit: fit,
    **more: Any,
) -> View:
    """A view that has nothing to show without a fit."""

    def builder(scene: Scene, fit: Fit, _: bool) -> Content:
        if not isinstance(fit, Fitted):
            return no_fit(scene, fit)
        content = build(scene, fit)
        return replace(content, blocks=content.blocks + notice(*advise(scene, fit)))

    return View(
        builder, draws=lambda scene, fit: draws(scene, fit) if isinstance(fit, Fitted) else fit, **more
    )


def _of_anything(build: Callable[[Scene, Fit], Content]) -> Builder:
    return lambda scene, fit, _: build(scene, fit)


def _grid(build: Builder) -> View:
    return View(build, "alone", 600, idle=grid.varied, fixes={"hard": False})


def _without_points(build: Builder) -> View:
    return View(build, "alone", idle=lambda _: _ALL_CONTROLS, uses_points=False)


_LINEAR = {"kernel": "linear"}
VIEWS = {
    "board": View(layout="board", cap=MAX_POINTS),
    "compare": _of_fit(compare.content),
    "beat": _of_fit(beat.content, beat.your_line, fixes=_LINEAR),
    "kkt": _of_fit(kkt.content),
    "bias": _of_fit(bias.content),
    "saddle": _without_points(_of_anything(saddle.content)),
    "derivation": View(_of_anything(derivation.content)),
    "matrices": _of_fit(matrices.content, cap=40),
    "iterates": _of_fit(iterates.content, iterates.current, cap=200),
    "smo": _of_fit(smo.content, smo.current, cap=200),
    "race": _without_points(race.content),
    "lift": View(
        _of_anything(lift.content),
        cap=300,
        draws=lift.in_the_plane,
        idle=lift.unused,
        kernel_names=lift.kernel_names,
    ),
    "surface": _of_fit(surface.content, surface.partial_sum),
    "gram": View(_of_anything(gram.content), cap=200),
    "sheet": _grid(grid_views.boards),
    "scores": _grid(grid_views.heat_maps),
    "curves": _grid(grid_views.curves),
    "path": View(path.content, cap=300, fixes={"hard": False}),
    "line": _of_fit(beat.line_alone, beat.your_line, fixes=_LINEAR, idle=lambda _: _ALL_CONTROLS),
    "contents": View(layout="none", cap=40, uses_points=False),
}


def hidden_controls(scene: Scene) -> list[str]:
    """Those that the link hides, and those that would do nothing here."""
    view = VIEWS[scene.view.view]
    names = hidden(scene) | {*view.fixes, *view.idle(scene)}
    names |= {"solver"} if view.layout != "board" else set()
    names |= {"balanced"} if view.fixes.get("hard", scene.model.hard) else set()
    return sorted(names)


def scene_to_fit(scene: Scene) -> Scene:
    """The Scene that its view fits: perhaps a sample, perhaps with a setting overridden."""
    view = VIEWS[scene.view.view]
    if view.layout == "board":
        return scene
    is_large = len(points_of(scene.data).training_signs) > view.cap
    return (scene.with_data(cap=view.cap) if is_large else scene).with_model(solver="auto", **view.fixes)
