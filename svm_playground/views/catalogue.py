"""Every view: how it is laid out, how much data it takes, and which function fills it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from svm_core import InputError
from svm_core.threads import one_blas_thread
from svm_playground.blocks import text
from svm_playground.scene.fits import Fit, Fitted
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
from svm_playground.views.examples import with_examples
from svm_playground.views.exhibit import Exhibit, no_fit, refused

# (scene, its fit, whether no gesture is under way) -> the exhibit, or None to keep the last until release
Builder = Callable[[Scene, Fit, bool], Exhibit | None]
_NO_CONTROLS = ("kernel", "C", "gamma", "degree", "coef0")


@dataclass(frozen=True)
class View:
    """`cap` counts training points. `fixes` overrides the model, and `hides` drops idle controls."""

    build: Builder | None = None
    layout: Literal["board", "beside", "alone", "none"] = "beside"
    cap: int = 500
    hides: tuple[str, ...] = ()
    fixes: dict[str, Any] = field(default_factory=dict)


def _of_fit(build: Callable[[Scene, Fitted], Exhibit]) -> Builder:
    def builder(scene: Scene, fit: Fit, _: bool) -> Exhibit:
        if not isinstance(fit, Fitted):
            return no_fit(scene, fit)
        exhibit = build(scene, fit)
        return replace(exhibit, blocks=exhibit.blocks + notice(*advise(scene, fit)))

    return builder


def _of_anything(build: Callable[[Scene, Fit], Exhibit]) -> Builder:
    return lambda scene, fit, _: build(scene, fit)


def _by_hand(build: Callable[[Scene, Fitted], Exhibit]) -> View:
    return View(_of_fit(build), hides=("kernel", "gamma", "degree", "coef0"), fixes={"kernel": "linear"})


def _grid(build: Builder) -> View:
    return View(build, "alone", 600, ("C", "degree"), {"hard": False})


VIEWS = {
    "board": View(layout="board", cap=MAX_POINTS),
    "compare": View(_of_fit(compare.exhibit)),
    "beat": _by_hand(beat.exhibit),
    "kkt": View(_of_fit(kkt.exhibit)),
    "bias": View(_of_fit(bias.exhibit)),
    "saddle": View(_of_anything(saddle.exhibit), "alone", hides=_NO_CONTROLS),
    "derivation": View(_of_anything(derivation.exhibit)),
    "matrices": View(_of_fit(matrices.exhibit), cap=40),
    "iterates": View(_of_fit(iterates.exhibit), cap=200),
    "smo": View(_of_fit(smo.exhibit), cap=200),
    "race": View(race.exhibit, "alone", hides=_NO_CONTROLS),
    "lift": View(_of_anything(lift.exhibit), cap=300),
    "surface": View(_of_fit(surface.exhibit)),
    "gram": View(_of_anything(gram.exhibit), cap=200),
    "sheet": _grid(grid_views.boards),
    "scores": _grid(grid_views.heat_maps),
    "curves": _grid(grid_views.curves),
    "path": View(path.exhibit, cap=300, hides=("hard",), fixes={"hard": False}),
    "line": _by_hand(beat.line_alone),
    "contents": View(layout="none", cap=40),
}


def hidden_controls(scene: Scene) -> list[str]:
    view = VIEWS[scene.view.view]
    names = hidden(scene) | hidden(scene.with_model(**view.fixes).with_view(hide=view.hides))
    names |= {"solver"} if view.layout != "board" else set()
    # The grid has its own values of γ, except for the polynomial kernel.
    names |= {"gamma"} if view.layout == "alone" and scene.model.k.is_local else set()
    return sorted(names)


def staged(scene: Scene) -> Scene:
    """The Scene that its view fits: perhaps a sample, perhaps with a setting overridden."""
    view = VIEWS[scene.view.view]
    if view.layout == "board":
        return scene
    is_large = len(points_of(scene.data).training_signs) > view.cap
    return (scene.with_data(cap=view.cap) if is_large else scene).with_model(solver="auto", **view.fixes)


def build_exhibit(scene: Scene, fit: Fit, at_rest: bool) -> Exhibit | None:
    """`fit` is the staged Scene's."""
    view, shown = VIEWS[scene.view.view], staged(scene)
    if view.build is None:
        return Exhibit([])
    # Advice must not name what the view overrides, nor the tools where there is no board.
    out_of_reach = {*hidden(scene), *view.fixes, *["tools"] * (view.layout == "alone")}
    shown = shown.with_view(hide=tuple(sorted(out_of_reach)))
    try:
        with one_blas_thread(), np.errstate(all="ignore"):
            exhibit = view.build(shown, fit, at_rest)
    except InputError as error:
        return Exhibit(refused(shown, str(error)))
    notes = []
    if shown.data != scene.data and view.hides != _NO_CONTROLS:
        notes.append(
            "This view fits a sample: "
            f"{view.cap} of the {len(points_of(scene.data).training_signs):,} training points."
        )
    if shown.model.kernel != scene.model.kernel:
        notes.append("Only a straight line can be moved by hand, so this view uses the linear kernel.")
    return exhibit and replace(
        exhibit, blocks=with_examples(scene, exhibit.blocks) + [text(note, "note") for note in notes]
    )
