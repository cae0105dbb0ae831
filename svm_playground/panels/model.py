"""The controls of the model."""

import math
from collections.abc import Collection

import numpy as np

from svm_playground.blocks import (
    button,
    choice,
    entry,
    notation_fold,
    number_entry,
    row,
    setting,
    slider,
    switch,
    text,
)
from svm_playground.blocks.kinds import Block, Entry, MainSlider, Slider
from svm_playground.scene import scales
from svm_playground.scene.fitting import acting_model
from svm_playground.scene.kernels import KERNELS
from svm_playground.scene.pairs import contests_of, pair_key, pair_name
from svm_playground.scene.points import unedited_points
from svm_playground.scene.rbf_width import SETTABLE, sigma_of
from svm_playground.scene.setting_kinds import Number
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.slices import slider_values
from svm_playground.scene.state import Scene
from svm_playground.scene.task_settings import NO_PAIR
from svm_playground.typesetting.glossary import untaught
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.catalogue import VIEWS
from svm_playground.views.content import KERNEL_CONTROLS
from svm_playground.wording import digits_apart, short

_SECONDS_PER_DECADE = 1
_SECONDS_END_TO_END = 6
# A smaller C can be typed. Little changes down there, so the slider spends no length on it.
_LOWEST_SLID_C = 1e-3
_KERNEL_PARAMETERS = set(KERNEL_CONTROLS) - {"kernel"}
_USUAL_KERNELS = ("linear", "rbf", "poly")


def model_controls(scene: Scene, hidden: Collection[str], route: str) -> list[Block]:
    model, decade, C = scene.model, scales.gamma_decade(scene), SETTINGS["C"]
    assert isinstance(C, Number)
    acting = acting_model(model, scene.data.chosen_task)
    notation, gammas = notation_of(scene), [scales.clamp_gamma(10.0 ** (decade + side)) for side in (-3, 3)]
    width = _sweep("gamma", model.gamma, *gammas)
    if not model.k.is_local:
        width = {**width, "help": "multiplies x·z"}
    if notation.uses_sigma(model):
        low, high = (float(f"{sigma_of(gamma):.1g}") for gamma in reversed(gammas))
        width = _sweep("sigma", float(f"{sigma_of(model.gamma):.4g}"), low, high)
    names = {name: kind.label for name, kind in KERNELS.items()} | VIEWS[scene.view.view].kernel_names(scene)
    usual = {name: names.pop(name) for name in _USUAL_KERNELS}
    more = choice("kernel", options=names, label="More kernels")
    rows: dict[str, dict[str, Block]] = {
        "task": {"task": choice("task"), **_of_several(scene)},
        "kernel": {"kernel": choice("kernel", options=usual)},
        "more kernels": {} if "map" in untaught(scene.view) else {"kernel": more},
        "formula": {"phi": entry("phi", model.phi), "k_text": entry("k_text", model.k_text)},
        "solver": {"solver": choice("solver", route)},
        "C": {"C": _sweep("C", math.inf if acting.hard else model.C, _LOWEST_SLID_C, C.high)},
        "nu": {"nu": _linear("nu", model.nu, 0.01, 1, 0.01)},
        "epsilon": {"epsilon": _tube(scene)},
        "hard": {"hard": switch("hard"), "balanced": switch("balanced")},
        "gamma": {"gamma": width},
        "degree": {"degree": number_entry("degree", model.degree), "coef0": _typed("coef0", model.coef0)},
        # Elsewhere the sidebar has this switch.
        "columns": {"all_columns": switch("all_columns")} if scene.view.lesson else {},
        "slice": _slice(scene),
        "many features": _many_features(scene),
        "trial line": _trial_line(scene),
    }
    left_out = {*_KERNEL_PARAMETERS.difference(model.k.parameters()), *hidden}
    # These wait behind More, unless they act on the fit.
    waits = {
        "task": scene.data.chosen_task == "classify",
        "more kernels": model.kernel in usual,
        "hard": not (acting.hard or acting.balanced),
        "trial line": True,
    }
    return [
        row(*kept, look="extras" if waits.get(key) else "controls", key=key)
        for key, named in rows.items()
        if (kept := [block for name, block in named.items() if name not in left_out])
    ]


def _of_several(scene: Scene) -> dict[str, Block]:
    names = unedited_points(scene.data).class_names
    pairs = {pair_key(contest): pair_name(contest, names) for contest in contests_of(scene)}
    if not pairs:
        return {}
    pair = choice("pair", options={NO_PAIR: "All classes", **pairs})
    return {"strategy": choice("strategy"), "pair": {**pair, "verbatim": True}}


def _tube(scene: Scene) -> Slider:
    """Up to a tube that holds every point."""
    points = unedited_points(scene.data)
    reach = float(np.ptp(scales.model_targets(points, scene.model))) / 2 if len(points) else 0
    unit = 10.0 ** math.floor(math.log10(reach or 2))
    return _linear("epsilon", scene.model.epsilon, 0, math.ceil((reach or 2) / unit) * unit, unit / 100)


def _slice(scene: Scene) -> dict[str, Block]:
    others, sliders = unedited_points(scene.data).others, list[Block]()
    for (key, value), name, column in zip(
        slider_values(scene).items(), others.names, others.values.T, strict=True
    ):
        low, high = float(column.min()), float(column.max())
        if low < high:
            step = 10.0 ** (math.floor(math.log10(high - low)) - 2)
            shown = short(value, digits_apart(value, value + 10 * step))
            control = slider(key, math.floor(low / step) * step, high, step, shown, label=name)
            sliders.append({**control, "verbatim": True})
    return {"slice": row(text("The slice is cut at", "note"), *sliders, look="slice")} if sliders else {}


def _trial_line(scene: Scene) -> dict[str, Block]:
    """The way to its field, from where an exercise's points are typed."""
    view = scene.view
    is_plain = unedited_points(scene.data).is_plain
    if view.view != "board" or view.lesson or view.hide or not (scene.model.k.is_linear and is_plain):
        return {}
    return {"line": button("Try a line of your own", setting(view="beat"))}


def _many_features(scene: Scene) -> dict[str, Block]:
    """The way from a slice to what is true in all the columns."""
    view = scene.view
    if view.view != "board" or view.lesson or view.hide or not unedited_points(scene.data).is_wide:
        return {}
    return {"view": button("Compare with fewer columns", setting(view="columns"))}


def notation_controls(scene: Scene) -> list[Block]:
    """A lesson takes its notation from the contents page, and a presenter's screen has no room for it."""
    return [] if scene.view.lesson or scene.view.present else [notation_fold()]


def _typed(name: str, value: float) -> Entry:
    return entry(name, "∞" if value == math.inf else SETTABLE[name].write(value).replace("e-0", "e-"))


def _linear(name: str, value: float, low: float, high: float, step: float) -> Slider:
    main: MainSlider = {"entry": _typed(name, value), "ends": (short(low), short(high)), "isLocked": False}
    return slider(name, low, high, step, short(value), play_seconds=_SECONDS_END_TO_END, main=main)


def _sweep(name: str, value: float, low: float, high: float) -> Slider:
    seconds = _SECONDS_PER_DECADE * math.log10(high / low)
    first, last = (short(end).replace("1,000,000", "10⁶").removeprefix("1×") for end in (low, high))
    main: MainSlider = {"entry": _typed(name, value), "ends": (first, last), "isLocked": value == math.inf}
    return slider(name, low, high, 0.05, short(value), log=True, play_seconds=seconds, main=main)
