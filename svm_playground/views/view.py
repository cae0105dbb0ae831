"""A view: its layout, how much data it takes, which model it draws and what stands beside it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from svm_playground.scene.fits import Classifier, Fit, Fitted, Unfitted
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit, TaskFit
from svm_playground.views.advice import advise, notice
from svm_playground.views.content import KERNEL_CONTROLS, Content, no_fit

# The plot by itself, beside the view, or above the view's numbers; the view alone; neither.
Layout = Literal["board", "beside", "above", "alone", "none"]
# (scene, its fit, whether no gesture is under way) -> the content, or None to keep the last until release
Builder = Callable[[Scene, Fit, bool], Content | None]
TaskBuilder = Callable[[Scene, AnyFit, bool], Content | None]
Chooser = Callable[[Scene, Fit], Classifier | Unfitted]
ALL_CONTROLS = (*KERNEL_CONTROLS, "C", "hard", "balanced")
_Found = TypeVar("_Found", bound=Fitted | TaskFit)


@dataclass(frozen=True)
class View:
    """`cap` counts training points, `fixes` overrides the model, and `idle` names needless controls.

    `build` gets only two classes and a C in the board's columns. A view in `pages.FOR_ANY_TASK` also has
    `build_task`, for all else.
    """

    build: Builder = lambda *_: Content([])
    layout: Layout = "beside"
    cap: int = 500
    draws: Chooser = lambda _, fit: fit
    idle: Callable[[Scene], Collection[str]] = lambda _: ()
    fixes: dict[str, Any] = field(default_factory=dict)
    uses_points: bool = True
    uses_fit: bool = True
    offers_all_rows: bool = False  # The setting `all_rows` lifts its cap.
    build_task: TaskBuilder = lambda *_: Content([])
    kernel_names: Callable[[Scene], dict[str, str]] = lambda _: {}

    @property
    def has_plot(self) -> bool:
        return self.layout in ("board", "beside")


def with_advice(
    build: Callable[[Scene, _Found], Content],
) -> Callable[[Scene, _Found | Unfitted, bool], Content]:
    """For a view that has nothing to show without a fit."""

    def builder(scene: Scene, fit: _Found | Unfitted, _: bool) -> Content:
        if isinstance(fit, Unfitted):
            return no_fit(scene, fit)
        content = build(scene, fit)
        advice = notice(*advise(scene, fit))
        # A flaw in the kernel changes the meaning of all the rest, so it comes first.
        return replace(content, blocks=advice + content.blocks if fit.flaw else content.blocks + advice)

    return builder


def of_fit(
    build: Callable[[Scene, Fitted], Content],
    draws: Callable[[Scene, Fitted], Classifier] = lambda _, fit: fit,
    **more: Any,
) -> View:
    def chooser(scene: Scene, fit: Fit) -> Classifier | Unfitted:
        return draws(scene, fit) if isinstance(fit, Fitted) else fit

    return View(with_advice(build), draws=chooser, **more)


def of_anything(build: Callable[[Scene, Fit], Content]) -> Builder:
    return lambda scene, fit, _: build(scene, fit)
