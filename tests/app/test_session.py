"""The Session, driven by messages alone, as any host drives it."""

import json
import subprocess
import sys

import pytest

from scripts.declare_types import TARGET, declarations
from svm_playground.scene.points import points_of
from svm_playground.session import Session
from tests.app.test_own_work import send
from tests.scenes import blocks_in


def unfolded(session, name):
    return send(session, {"type": "unfold", "name": name, "value": True})


def controls(blocks):
    return {
        block["key"]: block for block in blocks_in(blocks) if "help" in block or block["kind"] == "picker"
    }


def test_each_action_is_performed_once_and_only_by_its_own_session():
    session = Session({"data": "blank"})
    actions = [{"type": "add", "point": [k, 0, 1], "number": k} for k in (1, 2, 3)]
    message = {"session": session.name, "client": "a", "aspect": 1.5}
    for sent in (actions[:1], actions[:2], actions[:2], actions[1:]):
        screen = session.handle({**message, "actions": sent})
    session.handle({**message, "session": "before a restart", "client": "b", "actions": actions})
    assert points_of(session.visit.scene.data).X[:, 0].tolist() == [1, 2, 3] and screen["acknowledged"] == 3


def test_the_sidebars_own_actions_change_what_it_shows():
    session = Session({})
    tiles = {
        block["label"]: block for block in blocks_in(unfolded(session, "data")["sidebar"]["data"], "button")
    }
    screen = send(session, *tiles["Iris"]["actions"], {"type": "pick", "name": "x", "value": "petal_width"})
    shown = controls([block for block in screen["sidebar"]["data"] if block["kind"] == "picker"])
    assert [shown[axis]["value"] for axis in "xy"] == ["petal_width", "petal_length"]
    assert json.loads(json.dumps(screen, allow_nan=False))["frame"]["axisNames"] == [
        "petal_width",
        "petal_length",
    ]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({}, "task kernel solver C hard balanced"),
        ({"kernel": "rbf", "hide": "solver"}, "task kernel C hard balanced gamma"),
        ({"classes": "3"}, "task strategy pair kernel solver C hard"),
        ({"task": "nu", "hard": "1"}, "task kernel nu"),
        ({"task": "regression"}, "task kernel C epsilon gamma"),
        ({"task": "one-class", "hide": "data"}, "kernel nu gamma"),
        ({"kernel": "poly", "hide": "C"}, "kernel solver gamma degree coef0"),
    ],
)
def test_only_the_controls_that_act_are_shown(query, names):
    assert list(controls(send(Session(query))["frame"]["controls"])) == names.split()


@pytest.mark.parametrize(
    ("text", "C"), [("2,5", 2.5), ("0,125", 0.125), (" 1e3 ", 1000), ("1,500", None), ("", None)]
)
def test_a_typed_number_is_taken_or_refused_under_its_field(text, C):
    session = Session({"C": "7"})
    screen = send(session, {"type": "type", "name": "C", "text": text})
    assert (session.visit.scene.model.C, list(screen["typedRefusals"])) == ((C, []) if C else (7, ["C"]))
    assert screen["notices"]["lines"] == []
    assert send(session, {"type": "type", "name": "C", "text": "inf"})["typedRefusals"] == {}
    assert session.visit.scene.model.hard


def test_a_folded_panel_is_not_computed():
    session = Session({"data": "moons"})
    assert send(session)["below"] == unfolded(session, "more")["below"][0]["blocks"] == []
    below = unfolded(session, "errors")["below"]
    assert len(list(blocks_in(below, "figure"))) == 3


@pytest.mark.parametrize(
    "action",
    [
        {"type": "tile", "name": "nowhere"},
        {"type": "set", "name": "hide", "value": []},
        {"type": "set", "name": "n", "value": 50},
        {"type": "paste", "text": "\ud800"},
        {"type": "move", "at": [0, 0]},
        {"type": "fly"},
    ],
)
def test_a_bad_action_is_explained_and_changes_nothing(action):
    session = Session({"hide": "data"})
    before = session.visit.scene
    assert send(session, action)["notices"]["lines"] and session.visit.scene == before


def test_it_needs_no_host():
    blocked = "import sys; sys.modules.update(dict.fromkeys(['streamlit', 'starlette', 'pandas', 'plotly']))"
    use = "from svm_playground.session import Session; assert Session({}).handle(None)['sidebar']['data']"
    assert (
        subprocess.run([sys.executable, "-c", f"{blocked}; {use}"], capture_output=True, check=True).stderr
        == b""
    )


def test_javascript_has_the_present_types():
    assert TARGET.read_text(encoding="utf-8") == declarations(), "run python -m scripts.declare_types"


@pytest.mark.parametrize(("view", "is_plotly"), [("kkt", True), ("beat", False)])
def test_a_view_with_handles_stays_on_the_canvas(view, is_plotly):
    frame = send(Session({"data": "six-points", "view": view, "plot": "plotly"}))["frame"]
    assert (frame["figure"] is not None) == is_plotly
