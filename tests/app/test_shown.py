"""One shown model: all that reads a view's model reads the one that it draws."""

import base64
import io
import json
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest

import svm_playground
from svm_core import InputError
from svm_playground.drawing.board import draw
from svm_playground.drawing.thinning import thinned
from svm_playground.exports.downloads import DOWNLOADS
from svm_playground.scene.actions import apply_action
from svm_playground.scene.document import read_file, to_document, write_file
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.link import write_link
from svm_playground.session import Session
from svm_playground.session.preview import Preview
from svm_playground.session.probe import build_probe
from svm_playground.views.catalogue import VIEWS
from svm_playground.views.grid import grid_of
from svm_playground.views.grid_files import csv
from svm_playground.views.grid_views import REFERENCE
from svm_playground.views.shown import show
from tests.scenes import blocks_in, downloaded, frame_of, linked, words_of

PLOTTED = [name for name, view in VIEWS.items() if view.has_plot]
# With these, each view that can draw something other than the fit does.
MIDWAY = "position=3&terms=0.5&features=radius&angle=30&across=0.1&problem=dual"
SCENES = [f"data=circles&n=70&kernel=rbf&gamma=2&{MIDWAY}", f"data=penguins&standardise=1&C=0.3&{MIDWAY}"]


def unpacked(array):
    if isinstance(array, list):
        return np.array(array, dtype=float)
    if "strides" in array:
        places = array["unit"] * np.reshape(array["strides"], (-1, 2)).cumsum(axis=0)
        return np.insert(places, np.array(array["gaps"], int) - np.arange(len(array["gaps"])), np.nan, axis=0)
    return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"])


def line_of(frame, group):
    """The vertices of a drawn line, in the user's units."""
    drawing = frame["drawing"]
    left, right, bottom, top = drawing["extent"]
    path = next(unpacked(item["path"]) for item in drawing["field"] if item["group"] == group)
    return path[~np.isnan(path[:, 0])] * (right - left, top - bottom) + (left, bottom)


def is_same_line(one, other):
    """Each corner of either is within a thousandth of the extent of the other line."""

    def farthest(corners, line):
        start, along = line[:-1], np.diff(line, axis=0)
        offsets = corners[~np.isnan(corners[:, 0]), None] - start
        share = ((offsets * along).sum(axis=2) / np.maximum((along**2).sum(axis=1), 1e-30)).clip(0, 1)
        return np.nanmin(np.linalg.norm(offsets - share[..., None] * along, axis=2), axis=1).max()

    return max(farthest(one, other), farthest(other, one)) < 1e-3


def probed(scene, places):
    shown = show(scene)
    return np.array([build_probe(shown, tuple(place))["f"] for place in places])


@pytest.mark.parametrize("query", SCENES)
@pytest.mark.parametrize("view", PLOTTED)
def test_the_picture_probe_pin_table_and_files_agree(view, query):
    scene = linked(f"{query}&view={view}")
    frame = frame_of(scene)
    boundary = line_of(frame, "boundary")
    assert probed(scene, boundary) == pytest.approx(0, abs=0.02)

    rows = pd.read_csv(io.StringIO(downloaded(scene, "Points, CSV")["text"]))
    signs, is_training = rows["y (±1)"].to_numpy(), (rows["set"] == "train").to_numpy()
    assert probed(scene, rows.iloc[:, 1:3].to_numpy()) == pytest.approx(rows["f"].to_numpy(), abs=1e-7)
    table = {each["name"]: unpacked(each["values"]) for each in frame["drawing"]["dots"]["readings"]}
    for name, column in (("α", rows["α"]), ("ξ", rows["ξ"]), ("y·f", signs * rows["f"])):
        assert table[name] == pytest.approx(column.to_numpy(), abs=1e-6, nan_ok=True)
    right = int(((rows["f"] > 0) == (signs > 0))[is_training].sum())
    assert frame["headline"][0]["detail"] == f"{right} of {is_training.sum()}"

    for figure in (
        downloaded(scene, "Figure, SVG")["figure"],
        json.loads(svm_playground.load(write_link(scene).query).figure().to_json()),
    ):
        trace = next(trace for trace in figure["data"] if trace["legendgroup"] == "boundary")
        places = np.column_stack([unpacked(trace["x"]), unpacked(trace["y"])])
        assert probed(scene, places[~np.isnan(places[:, 0])][::10]) == pytest.approx(0, abs=0.02)

    pinned = apply_action(scene, {"type": "pin"})
    later = pinned.with_settings(view="bias", C=50.0, position=0, terms=1.0, features="auto", angle=200.0)
    for kept in (later, linked(write_link(later).query), read_file(write_file(later).encode())):
        assert line_of(frame_of(kept), "ghost") == pytest.approx(boundary)

    message = {
        "scene": to_document(scene),
        "actions": [{"type": "pin"}],
        "aspect": 1.5,
        "probe": boundary[0].tolist(),
    }
    live = json.loads(Preview().answer(json.dumps(message)))
    assert live["probe"]["f"] == pytest.approx(0, abs=0.02)
    assert line_of(live["frame"], "boundary") == pytest.approx(boundary)
    assert line_of(live["frame"], "ghost") == pytest.approx(boundary)


@pytest.mark.parametrize(
    "query",
    [
        "data=moons&kernel=rbf&gamma=1",
        "data=spirals&n=60&kernel=rbf&gamma=30",
        "data=xor&kernel=poly&degree=5",
        "data=number-line&kernel=rbf&layers=regions,boundary,grid",
        "task=regression&gamma=40",
        "task=one-class",
    ],
)
def test_the_canvas_gets_the_same_lines_with_fewer_corners(query):
    drawing = draw(scene := linked(query), show(scene).drawn, 1.5)
    whole = [item["path"] for item in drawing["field"]]
    thin = [unpacked(item["path"]) for item in thinned(drawing)["field"]]
    assert sum(map(len, thin)) < 0.7 * sum(map(len, whole))
    for one, other in zip(whole, thin, strict=True):
        assert np.isnan(one).sum() == np.isnan(other).sum() and is_same_line(one, other)


@pytest.mark.parametrize("view", PLOTTED)
def test_which_views_draw_another_model_than_the_playground(view):
    scene = linked(f"{SCENES[0]}&view={view}")
    places = fit_at_rest(scene).points.X
    differs = np.abs(probed(scene, places) - fit_at_rest(scene).f).max() > 0.05
    others = ("beat", "line", "others", "matrices", "iterates", "smo", "lift", "space", "surface")
    assert differs == (view in others)


def test_a_session_probes_and_saves_the_lift():
    session = Session(dict(parse_qsl("data=circles&view=lift")))
    action = {"type": "download", "name": "svm-points.csv", "number": 1}
    for place in ([0, 0], [1.5, 1.5]):
        message = {"session": session.name, "client": "a", "aspect": 1.5, "probe": place, "actions": [action]}
        screen = session.handle(message)
        rows = pd.read_csv(io.StringIO(screen["download"][0]["text"]))
        nearest = np.linalg.norm(rows.iloc[:, 1:3].to_numpy() - place, axis=1).argmin()
        assert screen["probe"]["f"] * rows["y (±1)"][nearest] > 1
    assert (rows["f"] * rows["y (±1)"] > 0).mean() > 0.9


@pytest.mark.parametrize(("view", "has_terms"), [("lift", True), ("smo", True), ("beat", False)])
def test_the_probe_lists_only_terms_that_sum_to_f(view, has_terms):
    probe = build_probe(show(linked(f"data=circles&n=30&{MIDWAY}&view={view}")), (0.3, 0.4))
    assert bool(probe["terms"]) == has_terms
    assert not has_terms or sum(term for _, term in probe["terms"]) + probe["b"] == pytest.approx(probe["f"])


@pytest.mark.parametrize(
    ("view", "reason"),
    [
        ("beat", "drawn by hand"),
        ("smo", "after 0 steps"),
        ("iterates", "iterate 0"),
        ("lift", "a plane over"),
    ],
)
@pytest.mark.parametrize("label", ["Python script", "Notebook", "Worksheet", "Answer key"])
def test_a_file_that_cannot_hold_the_model_is_refused(view, reason, label):
    with pytest.raises(InputError, match=reason):
        downloaded(linked(f"data=six-points&view={view}"), label)


@pytest.mark.parametrize("view", [name for name in VIEWS if name not in PLOTTED])
def test_a_view_without_a_plot_has_nothing_to_save(view):
    shown = show(linked(f"data=six-points&view={view}"))
    assert all("does not draw one model" in download.refusal(shown) for download in DOWNLOADS)


def test_the_files_of_a_sample_say_so():
    scene, words = linked("view=matrices"), "a sample of 40 of the 160 training points"
    assert words in json.dumps(downloaded(scene, "Figure, SVG")["figure"]["layout"]).replace("<br>", " ")
    assert words in downloaded(scene, "Python script")["text"]
    assert words in show(apply_action(scene, {"type": "pin"})).ghost[1]


def test_the_mean_rule_does_not_pass_for_the_optimum():
    scene = linked(f"{REFERENCE}&rule=mean").with_view(view="sheet")
    blocks = frame_of(scene)["exhibit"]
    assert "with its optimal b" in words_of(blocks)
    rows = pd.read_csv(io.StringIO(csv(grid_of(scene, advance=False))))
    assert set(rows["rule_for_b"]) == {"mean"} and not rows["certified"].any()
    cell = next(blocks_in(blocks, "sheet"))["cells"][4]
    for action in cell["actions"]:
        scene = apply_action(scene, action)
    frame = frame_of(scene)
    assert cell["aside"] == "train 100%" and "gives 100%" in frame["sentence"]
    accuracy = frame["headline"][0]["value"]
    assert f"accuracy is {accuracy}" in frame["sentence"] and accuracy < "6"
    assert "mean rule" not in frame_of(scene.with_view(rule="optimal"))["sentence"]


CHANGES = {
    "kernel": "poly",
    "C": 0.02,
    "hard": True,
    "balanced": True,
    "gamma": 0.3,
    "degree": 2,
    "coef0": 5.0,
}


@pytest.mark.parametrize("more", ["kernel=linear", "kernel=rbf&hard=1", "kernel=poly&features=radius"])
# The small boards stand for the grid's other two views, whose scores can stay the same by chance.
@pytest.mark.parametrize("view", [*PLOTTED, "sheet", "saddle"])
def test_a_control_is_shown_just_if_it_acts(view, more):
    scene = linked(
        f"data=outlier&n=24&balance=0.3&C=0.05&position=5&Cs=0.05&gammas=1&degrees=2&{more}&view={view}"
    )

    def seen(scene):
        blocks = [b for b in blocks_in(frame_of(scene)["exhibit"]) if b["kind"] in ("sheet", "terms")]
        return getattr(show(scene).drawn, "f", np.zeros(0)).tolist(), blocks

    controls = {block["key"] for block in blocks_in(frame_of(scene)["controls"]) if block["kind"] != "row"}
    for name, value in (
        CHANGES | {"hard": not scene.model.hard, "kernel": "rbf" if "linear" in more else "linear"}
    ).items():
        acts = seen(scene.with_settings(**{name: value})) != seen(scene)
        # Under the hard margin C stays on the page, locked at ∞.
        is_locked = name == "C" and frame_of(scene)["settings"]["hard"]
        assert is_locked or (name in controls) == acts, name
