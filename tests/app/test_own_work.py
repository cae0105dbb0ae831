"""Uploads, their edits, and the records that a browser keeps of them."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from svm_playground.board.bringing import bring, revise, select
from svm_playground.board.desk import Desk
from svm_playground.board.messages import receive
from svm_playground.scene.document import write_file
from svm_playground.scene.points import points_of
from svm_playground.scene.state import Columns
from tests.scenes import edited, linked

THREE = b"a,b,c,kind\n0,0,5,p\n1,0,6,p\n2,1,9,p\n3,3,1,q\n4,1,2,q\n5,2,4,q\n9,9,3,r\n8,9,7,r\n"
SAVED_RECORD = Path(__file__).parent / "saved" / "record-v1.json"


def send(desk, *actions, **more):
    numbered = [{**action, "number": desk.acknowledged + k} for k, action in enumerate(actions, 1)]
    receive(desk, {"session": desk.session, "client": "a", "aspect": 1.5, "actions": numbered, **more})


def rows(desk):
    points = points_of(desk.scene.data)
    return np.column_stack([points.X, points.signs]).tolist()


def choose(desk, **changes):
    revise(desk, lambda upload: replace(upload, choice=replace(upload.choice, **changes)))


@pytest.fixture
def desk():
    """An upload with one point moved, one erased and one added."""
    desk = Desk.arriving({})
    bring(desk, "three.csv", THREE)
    desk.go(edited(edited(desk.scene, "move", 0, to=[0.5, 0.25]), "erase", 3))
    send(desk, {"type": "add", "point": [7, 7, 1]})
    return desk


def test_edits_follow_their_points_to_another_pair_of_classes(desk):
    choose(desk, positive="r")
    assert rows(desk) == [[0.5, 0.25, -1], [1, 0, -1], [2, 1, -1], [9, 9, 1], [8, 9, 1], [7, 7, 1]]
    assert "Undo brings them back" in desk.notices[0]


def test_one_against_the_rest_keeps_every_edit(desk):
    work = desk.scene.data.work
    choose(desk, positive="p", negative=None)
    assert rows(desk) == [
        [0.5, 0.25, 1],
        [1, 0, 1],
        [2, 1, 1],
        [4, 1, -1],
        [5, 2, -1],
        [9, 9, -1],
        [8, 9, -1],
        [7, 7, -1],
    ]
    assert desk.notices == [] and desk.scene.data.work == work


def test_another_column_leaves_the_edits_behind_and_undo_finds_the_table(desk):
    before = desk.scene
    choose(desk, y=2)
    assert len(rows(desk)) == 6 and desk.notices and desk.scene.data.work != before.data.work
    send(desk, {"type": "undo"})
    assert desk.scene == before and desk.work.upload(before.data.own).choice.y == 1


def test_swapping_a_samples_classes_keeps_its_edits_and_its_scaling():
    desk = Desk.arriving({"data": "penguins", "standardise": "1"})
    desk.go(edited(desk.scene, "move", 0, to=[60, 10]))
    before, scaling = np.array(rows(desk)), desk.scene.model.scaling
    select(desk, columns=Columns("bill_length_mm", "bill_depth_mm", "Adelie", "Chinstrap"))
    assert rows(desk) == (before * [1, 1, -1]).tolist() and desk.scene.model.scaling == scaling


@pytest.mark.parametrize(("count", "held_out"), [(10, 0), (29, 0), (30, 6)])
def test_an_exercise_trains_on_all_its_points(desk, count, held_out):
    bring(desk, "", "".join(f"{k / 7},{k * k},{'ab'[k % 2]}\n" for k in range(count)).encode())
    assert points_of(desk.scene.data).is_test.sum() == held_out


def test_a_saved_small_set_keeps_its_split():
    points = {"axes": ["a", "b"], "classes": ["n", "p"], "rows": [[k, k, k % 2 * 2 - 1] for k in range(10)]}
    document = {"format": "svm-playground-scene", "version": 1, "settings": {"data": "own"}, "points": points}
    bring(desk := Desk.arriving({}), "scene.json", json.dumps(document).encode())
    assert points_of(desk.scene.data).is_test.sum() == 2


def test_the_upload_also_takes_a_scene_file(desk):
    bring(desk, "scene.json", write_file(scene := linked("data=xor&C=3")).encode())
    assert desk.scene == scene


def test_a_refusal_goes_with_the_next_change_of_data(desk):
    bring(desk, "bad.csv", b"")
    assert "empty" in desk.work.refusal.reason and len(rows(desk)) == 6
    send(desk, {"type": "undo"})
    assert desk.work.refusal is None


def test_a_new_session_waits_for_its_record_and_then_writes_one_of_its_own(desk):
    address, (record,) = desk.address(), json.loads(json.dumps(desk.records()))
    later = Desk.arriving(address)
    assert (later.address(), later.records(), later.notices, rows(later)) == (address, [], [], [])
    send(later, {"type": "restore", "scene": record, "tiles": []})
    assert later.scene == desk.scene and not later.history.past
    (again,) = later.records()
    assert again["id"] != record["id"] and again | {"id": record["id"]} == record


def test_points_and_files_travel_only_until_the_browser_holds_them(desk):
    (record,) = desk.records()
    send(desk, held=[record["parts"]["points"], record["parts"]["file"]])
    assert list(desk.records()[0]["texts"]) == [record["parts"]["scene"]] != list(record["texts"])


def test_work_that_is_edited_and_left_in_one_run_is_still_kept(desk):
    send(desk, {"type": "add", "point": [6, 6, 1]}, {"type": "open", "query": "data=moons"})
    assert [(record["data"], record["detail"]) for record in desk.records()] == [
        ("own", "7 points"),
        ("moons", "200 points"),
    ]


def test_a_link_or_a_lesson_that_is_merely_opened_is_not_kept():
    assert Desk.arriving({"data": "moons"}).records() == Desk.arriving({"lesson": "slack"}).records() == []


def test_a_record_of_format_1_opens_whole(desk):
    later = Desk.arriving({})
    send(later, {"type": "restore", "scene": json.loads(SAVED_RECORD.read_text()), "tiles": []})
    assert (later.scene.data, later.scene.model) == (desk.scene.data, desk.scene.model)
    assert later.work.upload(later.scene.data.own).file.content == THREE


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"version": 99}, "newer"),
        ({"texts": {}}, "cannot be opened"),
        ({"reading": None}, "cannot be opened"),
    ],
)
def test_a_damaged_record_gets_a_message(desk, damage, words):
    before = desk.scene
    send(desk, {"type": "reopen", "record": desk.records()[0] | damage})
    assert words in desk.notices[0] and desk.scene == before


def test_a_kept_file_that_now_reads_differently_leaves_its_points(desk):
    (record,), later = desk.records(), Desk.arriving({})
    send(later, {"type": "reopen", "record": record | {"reading": record["reading"] | {"y": 2}}})
    assert rows(later) == rows(desk) and later.work.upload(later.scene.data.own) is None
