"""The table of points, the grid and the typed probe, through a Session."""

import math
from urllib.parse import parse_qsl

import numpy as np
import pytest

from svm_playground.drawing.board import draw
from svm_playground.scene import scales
from svm_playground.scene.document import read_file, write_file
from svm_playground.scene.points import points_of
from svm_playground.session import Session
from svm_playground.views.shown import show
from tests.app.test_own_work import send
from tests.scenes import linked

ISL = "Red: (3, 4), (2, 2), (4, 4), (1, 4). Blue: (2, 1), (4, 3), (4, 1)"


def opened(query="data=blank&hard=1"):
    return Session(dict(parse_qsl(query)))


def row(*cells, field="f"):
    return {"type": "row", "cells": list(cells), "field": field}


def cell(number, column, text):
    return {"type": "cell", "id": number - 1, "column": column, "text": text, "field": "f"}


def rows(text, replaces=False):
    return {"type": "rows", "text": text, "label": "", "replaces": replaces, "field": "f"}


def probe(text):
    return {"type": "type", "name": "probe", "text": text}


def table(session):
    points = points_of(session.visit.scene.data)
    return np.column_stack([points.X, points.signs]).tolist()


def test_each_edit_is_one_step_of_undo():
    session, states = opened(), [[]]
    steps = [
        (row("1/3", "2^-5", "+"), [[1 / 3, 1 / 32, 1]]),
        (rows("−: (1, 0), (0, 1)"), [[1 / 3, 1 / 32, 1], [1, 0, -1], [0, 1, -1]]),
        (cell(2, "y", "sqrt(2)"), [[1 / 3, 1 / 32, 1], [1, math.sqrt(2), -1], [0, 1, -1]]),
        ({"type": "drop", "id": 0}, [[1, math.sqrt(2), -1], [0, 1, -1]]),
        (cell(2, "class", "+"), [[1, math.sqrt(2), -1], [0, 1, 1]]),
        ({"type": "swap"}, [[1, math.sqrt(2), 1], [0, 1, -1]]),
        (rows("5,5,a\n6,7,b", replaces=True), [[5, 5, -1], [6, 7, 1]]),
        ({"type": "clear"}, []),
    ]
    for action, wanted in steps:
        assert send(session, action)["typedRefusals"] == {} and table(session) == wanted
        states.append(wanted)
    for wanted in reversed(states[:-1]):
        send(session, {"type": "undo"})
        assert table(session) == wanted
        assert scales.holds(scales.shown_window(session.visit.scene), np.reshape(wanted, (-1, 3))[:, :2])


def test_values_come_back_as_they_were_typed():
    frame = send(opened(), row("1/3", "-sqrt(2)", "+"), row("0.1", "pi", "-"))["frame"]
    assert dict(frame["typed"]["spellings"]) == {1 / 3: "1/3", -math.sqrt(2): "−√2"}


def test_each_of_several_rows_gets_its_own_answer():
    session = opened()
    sent = row("1", "", "+", field="a"), row("1", "2", "+", field="b"), row("x", "2", "+", field="c")
    refusals = send(session, *sent)["typedRefusals"]
    assert list(refusals) == ["a", "c"] and refusals["a"].startswith("x₂: A coordinate is missing")
    assert table(session) == [[1, 2, 1]]


def test_an_exercise_is_framed_and_travels_with_its_names():
    session = opened()
    send(session, rows("a,b,c\n100,200,no\n104,203,yes"))
    scene = session.visit.scene
    assert scales.shown_window(scene) == pytest.approx((99, 105, 199.25, 203.75))
    for copy in (linked(session.update()["link"]["query"]), read_file(write_file(scene).encode())):
        points = points_of(copy.data)
        assert copy == scene and (points.axis_names, points.class_names) == (("a", "b"), ("no", "yes"))
    send(session, {"type": "move", "index": 0, "at": [100, 200], "to": [101, 201]})
    assert scales.shown_window(session.visit.scene) == scales.shown_window(scene)
    assert send(session, {"type": "tile", "name": "moons"})["frame"]["axisNames"] == ("x₁", "x₂")


def test_any_data_set_can_be_typed_into_and_its_new_points_train():
    session = opened("data=penguins&test=0.5")
    send(session, row("90", "18", "adelie"), cell(1, "x", "40"))
    points = points_of(session.visit.scene.data)
    assert table(session)[-1] == [90, 18, -1] and not points.is_test[-1] and points.X[0, 0] == 40
    assert scales.holds(scales.shown_window(session.visit.scene), points.X)
    assert "third class" in send(session, row("1", "1", "Gentoo"))["typedRefusals"]["f"]


def test_two_lists_without_classes_become_the_two_classes():
    session = opened()
    screen = send(session, rows("(1, 1), (2, 2)"), rows("(0, 3)"))
    assert [sign for *_, sign in table(session)] == [1, 1, -1] and "went to −1" in screen["notices"]["lines"][
        0
    ]


@pytest.mark.parametrize(
    "action",
    [row("1", "1", "+"), rows("(1, 1)"), cell(1, "x", "9"), {"type": "drop", "id": 0}, {"type": "clear"}],
)
def test_a_locked_page_stays_locked(action):
    session = opened("data=six-points&hide=tools")
    before, screen = session.visit.scene, send(session, action)
    assert session.visit.scene == before and "keeps its points" in str(
        [screen["typedRefusals"], screen["notices"]]
    )


def test_a_number_line_keeps_its_points_on_itself():
    session = opened()
    assert send(session, rows("+: −1, 1. −: 0"))["frame"]["axisNames"] == ("x", "")
    moved = {"type": "move", "index": 0, "at": [-1, 0], "to": [-1.25, 3]}
    send(session, {"type": "add", "point": [0.5, 2, -1]}, moved, row("1/4", "-"), cell(1, "y", "7"))
    assert table(session) == [[-1.25, 0, 1], [1, 0, 1], [0, 0, -1], [0.5, 0, -1], [0.25, 0, -1]]
    assert "two features" in send(session, rows("+: (1, 2)"))["typedRefusals"]["f"]
    assert send(session, {"type": "clear"})["frame"]["axisNames"] == ("x₁", "x₂")


def test_the_board_fills_up():
    session = opened("data=blank&kernel=linear")
    session.perform(rows("\n".join(f"{k % 200},{k // 200},{k // 10_000}" for k in range(20_000))))
    session.perform(row("1", "1", "1"))
    assert len(table(session)) == 20_000 and "at most 20,000" in session.visit.typed_refusals["f"]


def test_the_probe_is_exact_follows_refits_and_survives_a_link():
    session = opened()
    screen = send(session, rows(ISL), {"type": "swap"}, probe("(5/2, 1)"))
    assert screen["frame"]["typed"]["probe"] == {"at": (2.5, 1), "words": "f(2.5, 1) = −2: class Blue (−1)"}
    assert opened(screen["link"]["query"]).update()["frame"]["typed"] == screen["frame"]["typed"]
    for action, words in [
        ({"type": "swap"}, "f(2.5, 1) = 2: class Blue (+1)"),
        (probe("1/3, 1"), "f(1/3, 1) = −7/3 ≈ −2.333: class Red (−1)"),
        (probe("1, 1/2"), "f(1, 0.5) = 0: on the boundary"),
        (probe("1"), "Type two numbers, such as 2.5, 1."),
    ]:
        assert send(session, action)["frame"]["typed"]["probe"]["words"] == words
    send(session, probe("50, -50"))
    assert scales.holds(scales.shown_window(session.visit.scene), np.array([50, -50]))
    assert send(session, probe(""))["frame"]["typed"]["probe"] is None


@pytest.mark.parametrize(
    ("text", "step"),
    [(ISL, 1), ("(0, 0), (1, 1)", 1), ("(0, 0), (12, 9)", 1), ("(0.1, 0.2), (0.5, 0.4)", 0.1)],
)
def test_the_grid_s_lines_lie_on_its_steps(text, step):
    session = opened("data=blank&layers=grid")
    assert send(session, rows(text))["frame"]["typed"]["steps"] == (step, step)
    scene = session.visit.scene
    drawing = draw(scene, show(scene).drawn, 1.5)
    low, high = np.reshape(drawing["extent"], (2, 2)).T
    ends = low + np.concatenate([item["path"] for item in drawing["field"]]).reshape(-1, 3, 2)[:, :2] * (
        high - low
    )
    upright = np.sort(ends[ends[:, 0, 0] == ends[:, 1, 0], 0, 0]) / step
    assert upright == pytest.approx(np.arange(math.ceil(low[0] / step), high[0] / step), abs=1e-4)


def test_a_few_points_all_get_their_numbers_and_a_crowd_only_some():
    def numbers(query):
        scene = linked(f"{query}&layers=numbers,test")
        return [int(item["text"]) for item in draw(scene, show(scene).drawn, 1.5)["over"]]

    assert numbers("data=six-points") == [1, 2, 3, 4, 5, 6]
    assert len(numbers("data=blobs&n=3000")) == 150
