"""Remedies, hidden settings, captions and labels: the words and buttons around a fit."""

from urllib.parse import parse_qsl

import numpy as np
import pytest

from svm_core import InputError
from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import change_setting
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.link import read_link
from svm_playground.scene.memo import Memo
from svm_playground.views import iterates, race
from svm_playground.views.catalogue import VIEWS
from svm_playground.views.shown import show
from svm_playground.wording import class_label
from tests.scenes import blocks_in, drawn, edited, frame_of, linked, traces_of, uploaded, words_of

SHOWN = [name for name, view in VIEWS.items() if view.build and name != "race"]
IRIS = "data=iris&kernel=poly&degree=10"


def pressed(scene, actions):
    for action in actions:
        is_open = action["type"] == "open"
        scene = read_link(dict(parse_qsl(action["query"])))[0] if is_open else apply_action(scene, action)
    return scene


def buttons(scene):
    frame = frame_of(scene)
    return {b["label"]: b["actions"] for b in blocks_in(frame["remedies"] + frame["exhibit"], "button")}


def every_gesture(scene):
    for block in blocks_in(frame_of(scene)["exhibit"]):
        yield block.get("actions", [])
        yield from block.get("clicks", [])
        yield from (cell["actions"] for cell in block.get("cells", []))
        if scrub := block.get("scrub"):
            yield [{"type": "set", "name": scrub["name"], "value": scrub["high"]}]


@pytest.mark.parametrize(("data", "degree"), [("penguins", 5), ("penguins", 10), ("iris", 6), ("iris", 10)])
def test_one_button_certifies_a_high_degree(data, degree):
    scene = linked(f"data={data}&kernel=poly&degree={degree}")
    assert "approximate" in frame_of(scene)["sentence"]
    assert next(iter(buttons(scene))) == "Standardise"
    mended = pressed(scene, buttons(scene)["Standardise"])
    assert fit_at_rest(mended).solution.certificate.optimal and buttons(mended) == {}


@pytest.mark.parametrize(
    ("query", "labels"),
    [
        (f"{IRIS}&hard=1", ["Standardise", "Switch hard margin off"]),
        (f"{IRIS}&hard=1&standardise=1", ["Switch hard margin off", "Lower the degree to 5"]),
        (f"{IRIS}&C=1000", ["Standardise", "Lower C to 10"]),
        (f"{IRIS}&C=1000&hide=C,data", ["Lower the degree to 5"]),
        (f"{IRIS}&hide=data,degree", []),
        ("data=penguins&kernel=poly&degree=6&hide=gamma", ["Lower the degree to 3"]),
        (f"{IRIS}&view=kkt", ["Standardise", "Lower the degree to 5"]),
        ("data=xor&hard=1", ["Switch hard margin off", "Use RBF"]),
        ("data=xor&hard=1&hide=C", ["Use RBF"]),
        ("data=xor&hard=1&view=beat", ["Switch hard margin off"]),
        ("data=xor&hard=1&view=derivation&hide=kernel", ["Switch hard margin off"]),
    ],
)
def test_advice_names_only_controls_that_act_and_show(query, labels):
    scene = linked(query)
    frame = frame_of(scene)
    assert list(buttons(scene)) == labels
    words = frame["sentence"] + words_of(frame["exhibit"])
    assert not any(advice in words for advice in ("lower C", "finite C", "Standardise the", "Switch it"))


def test_a_wide_gap_is_not_passed_off_as_a_small_error():
    assert "may be far from the optimum" in frame_of(linked(IRIS))["sentence"]
    assert "far from" not in frame_of(linked("data=penguins&kernel=poly&degree=5"))["sentence"]


def test_no_advice_to_edit_without_the_tools():
    assert "Add a point" in frame_of(drawn([(0, 0, 1)]))["sentence"]
    assert "Add a point" not in frame_of(drawn([(0, 0, 1)], "hide=tools"))["sentence"]
    assert "Add a point" not in words_of(frame_of(drawn([(0, 0, 1)], "view=sheet"))["exhibit"])


@pytest.mark.parametrize(("C", "cause"), [(1, "On this problem"), (1000, "At large C")])
def test_smo_blames_C_only_when_it_is_large(C, cause):
    scene = linked(f"data=iris&kernel=poly&degree=4&C={C}&view=smo&position=100000")
    assert f"{cause}, SMO is slow" in words_of(frame_of(scene)["exhibit"])


def test_too_many_folds_are_mended_by_a_button():
    scene = drawn([(x, 0, -1) for x in range(8)] + [(0, 3, 1), (1, 3, 1)], "view=scores")
    assert "★ Best" in words_of(frame_of(pressed(scene, buttons(scene)["Use 2 folds"]))["exhibit"])


@pytest.mark.parametrize("view", SHOWN)
@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("hide=C&C=10&balanced=1", ("C", "hard", "balanced")),
        ("hide=hard,solver&hard=1&solver=dual", ("hard", "solver")),
        ("hide=kernel,layers&layers=boundary", ("kernel", "layers")),
        ("hide=gamma&kernel=rbf&gamma=3", ("gamma",)),
        ("hide=degree,coef0,data&kernel=poly&coef0=2", ("degree", "coef0", "data", "standardise")),
    ],
)
def test_nothing_in_a_view_changes_what_the_link_hides(view, query, kept):
    scene = linked(f"data=outlier&n=20&caption=Why%3F&view={view}&{query}")
    for actions in every_gesture(scene):
        after = pressed(scene, actions)
        assert [
            name for name in (*kept, "hide", "caption") if after.setting(name) != scene.setting(name)
        ] == []


def test_what_the_link_does_not_hide_still_works():
    scene = linked("n=20&view=lift&hide=solver,gamma&solver=smo&gamma=7&caption=Why")
    circles = pressed(scene, buttons(scene)["Circles"])
    assert (circles.data.data, circles.model.solver, circles.model.gamma) == ("circles", "smo", 7)
    grid = linked("n=20&view=sheet&hide=kernel,gamma")
    assert (
        pressed(grid, next(blocks_in(frame_of(grid)["exhibit"], "sheet"))["cells"][-1]["actions"]).model.C
        == 1000
    )


@pytest.mark.parametrize(("name", "value"), [("C", 5), ("hard", True)])
def test_the_board_refuses_to_set_what_is_hidden(name, value):
    with pytest.raises(InputError, match="keeps"):
        apply_action(linked("hide=C"), {"type": "set", "name": name, "value": value})


def test_a_pin_tells_all_that_shaped_it():
    scene = apply_action(linked("kernel=poly&gamma=2&coef0=3&balanced=1&standardise=1"), {"type": "pin"})
    model = "Pinned: Polynomial kernel, C = 1, γ = 2, degree 3, r = 3, balanced classes, standardised"
    assert frame_of(scene)["drawing"]["key"][-1]["name"] == model
    later = edited(change_setting(scene, "noise", 2), "flip", 0)
    assert show(later).ghost[1] == f"{model}, noise 1, points as they were then"


@pytest.mark.parametrize(
    ("name", "sign", "label"),
    [
        *((name, 1, "+1") for name in ("1", "+1", "1.0")),
        *((name, -1, "−1") for name in ("-1", "−1", "-1.0e+00")),
        ("pass", 1, "pass (+1)"),
        ("0", -1, "0 (−1)"),
        ("1", -1, "1 (−1)"),
    ],
)
def test_a_class_is_named_with_its_sign_once(name, sign, label):
    assert class_label(name, sign) == label


def test_the_board_and_the_figure_name_the_classes_alike():
    scene = uploaded([[0, 0], [1, 1]], [-1, 1], classes=("0", "1"))
    assert frame_of(scene)["classLabels"] == ["0 (−1)", "+1"]
    assert [entry["name"] for entry in frame_of(scene)["drawing"]["key"][:2]] == ["0 (−1)", "Class +1"]


@pytest.mark.parametrize("text", ["1,500", "10, 1,000", "1,000,000", "1,500, 2", "1,500.5;3"])
def test_a_typed_comma_that_may_mean_thousands_is_refused(text):
    with pytest.raises(InputError, match="could be one number or a list"):
        apply_action(linked(""), {"type": "type", "name": "Cs", "text": text})


@pytest.mark.parametrize(
    ("text", "values"), [("1, 500", (1, 500)), ("1500", (1500,)), ("0.1,1,10,100", (0.1, 1, 10, 100))]
)
def test_a_clear_list_is_read(text, values):
    assert apply_action(linked(""), {"type": "type", "name": "Cs", "text": text}).view.Cs == values


def test_a_comma_in_a_link_parts_two_numbers():
    assert linked("Cs=1,500").view.Cs == (1, 500)


def test_the_race_runs_again_for_each_visitor_who_asks(monkeypatch):
    heats = []
    monkeypatch.setattr(race, "_jobs", race.Memo(32))
    monkeypatch.setattr(race, "heat", lambda *size: heats.append(size) or race.Heat(1, 2, 0, 0))
    scene = linked("view=race")
    for _ in range(2):
        frame_of(pressed(scene, buttons(scene)["Race again"]))
    assert len(set(heats)) == 3 * len(race.POINTS) * len(race.FEATURES)


def test_a_late_iterate_is_plotted_at_its_number(monkeypatch):
    # A run passes the real limit only through rounding errors, which differ between processors.
    monkeypatch.setattr(iterates, "MOST_ITERATES", 3)
    monkeypatch.setattr(iterates, "_runs", Memo(1))
    scene = linked("data=iris&view=iterates&problem=dual&position=3")
    blocks = frame_of(scene)["exhibit"]
    last = int(next(blocks_in(blocks, "table"))["rows"][-1][0])
    chart = next(blocks_in(blocks, "figure"))
    assert last > 3 and chart["cursor"] == chart["scrub"]["stops"][-1] == last
    assert [np.nanmax(trace["x"]) for trace in traces_of(scene)] == [last] * 6
