"""Uploads, their edits, and the records that a browser keeps of them."""

import json
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from svm_core.interruption import holding
from svm_core.io.table import read_table
from svm_playground.scene.document import write_file
from svm_playground.scene.points import points_of
from svm_playground.scene.upload import table_reader
from svm_playground.session import Session
from tests.scenes import edited, linked, words_of

THREE = b"a,b,c,kind\n0,0,5,p\n1,0,6,p\n2,1,9,p\n3,3,1,q\n4,1,2,q\n5,2,4,q\n9,9,3,r\n8,9,7,r\n"
CLIENTS = count()
SAVED_RECORD = Path(__file__).parent / "saved" / "record-v1.json"


def send(session, *actions, **more):
    client = str(next(CLIENTS))
    numbered = [{**action, "number": k} for k, action in enumerate(actions, 1)]
    return session.handle(
        {"session": session.name, "client": client, "aspect": 1.5, "actions": numbered, **more}
    )


def rows(session):
    points = points_of(session.visit.scene.data)
    return np.column_stack([points.X, points.signs]).tolist()


def choose(session, **picks):
    send(session, *({"type": "pick", "name": name, "value": value} for name, value in picks.items()))


@pytest.fixture
def session():
    """An upload with one point moved, one erased and one added."""
    session = Session({})
    session.bring("table", "three.csv", THREE)
    session.visit.go(edited(edited(session.visit.scene, "move", 0, to=[0.5, 0.25]), "erase", 3))
    send(session, {"type": "add", "point": [7, 7, 1]})
    return session


def test_edits_follow_their_points_to_another_pair_of_classes(session):
    choose(session, positive="r")
    assert rows(session) == [[0.5, 0.25, -1], [1, 0, -1], [2, 1, -1], [9, 9, 1], [8, 9, 1], [7, 7, 1]]
    assert "Undo brings them back" in session.visit.notices[0]


def test_one_against_the_rest_keeps_every_edit(session):
    work = session.visit.scene.data.work
    choose(session, positive="p", negative="")
    assert rows(session) == [
        [0.5, 0.25, 1],
        [1, 0, 1],
        [2, 1, 1],
        [4, 1, -1],
        [5, 2, -1],
        [9, 9, -1],
        [8, 9, -1],
        [7, 7, -1],
    ]
    assert session.visit.notices == [] and session.visit.scene.data.work == work


def test_another_column_leaves_the_edits_behind_and_undo_finds_the_table(session):
    before = session.visit.scene
    choose(session, y="c")
    assert (
        len(rows(session)) == 6
        and session.visit.notices
        and session.visit.scene.data.work != before.data.work
    )
    send(session, {"type": "undo"})
    assert session.visit.scene == before and session.visit.work.upload(before.data.own).choice.y == 1


def test_swapping_a_samples_classes_keeps_its_edits_and_its_scaling():
    session = Session({"data": "penguins", "standardise": "1"})
    session.visit.go(edited(session.visit.scene, "move", 0, to=[60, 10]))
    before, scaling = np.array(rows(session)), session.visit.scene.model.scaling
    choose(session, positive="Adelie")
    assert rows(session) == (before * [1, 1, -1]).tolist() and session.visit.scene.model.scaling == scaling


@pytest.mark.parametrize(("size", "held_out"), [(10, 0), (29, 0), (30, 6)])
def test_an_exercise_trains_on_all_its_points(session, size, held_out):
    session.bring("table", "", "".join(f"{k / 7},{k * k},{'ab'[k % 2]}\n" for k in range(size)).encode())
    assert points_of(session.visit.scene.data).is_test.sum() == held_out


def test_a_saved_small_set_keeps_its_split():
    points = {"axes": ["a", "b"], "classes": ["n", "p"], "rows": [[k, k, k % 2 * 2 - 1] for k in range(10)]}
    document = {"format": "svm-playground-scene", "version": 1, "settings": {"data": "own"}, "points": points}
    (session := Session({})).bring("table", "scene.json", json.dumps(document).encode())
    assert points_of(session.visit.scene.data).is_test.sum() == 2


def test_the_upload_also_takes_a_scene_file(session):
    session.bring("table", "scene.json", write_file(scene := linked("data=xor&C=3")).encode())
    assert session.visit.scene == scene


def test_a_refusal_goes_with_the_next_change_of_data(session):
    session.bring("table", "bad.csv", b"")
    assert "empty" in session.visit.work.refusal.reason and len(rows(session)) == 6
    send(session, {"type": "undo"})
    assert session.visit.work.refusal is None


def test_a_new_session_waits_for_its_record_and_then_writes_one_of_its_own(session):
    address, (record,) = session.visit.address(), json.loads(json.dumps(session.visit.records()))
    later = Session(address)
    assert (later.visit.address(), later.visit.records(), later.visit.notices, rows(later)) == (
        address,
        [],
        [],
        [],
    )
    send(later, {"type": "restore", "scene": record, "tiles": []})
    assert later.visit.scene == session.visit.scene and not later.visit.history.past
    (again,) = later.visit.records()
    assert again["id"] != record["id"] and again | {"id": record["id"]} == record


def test_points_and_files_travel_only_until_the_browser_holds_them(session):
    (record,) = session.visit.records()
    send(session, held=[record["parts"]["points"], record["parts"]["file"]])
    assert list(session.visit.records()[0]["texts"]) == [record["parts"]["scene"]] != list(record["texts"])


def test_work_that_is_edited_and_left_in_one_run_is_still_kept(session):
    send(session, {"type": "add", "point": [6, 6, 1]}, {"type": "open", "query": "data=moons"})
    assert [(record["data"], record["detail"]) for record in session.visit.records()] == [
        ("own", "7 points"),
        ("moons", "200 points"),
    ]


def test_a_link_or_a_lesson_that_is_merely_opened_is_not_kept():
    assert Session({"data": "moons"}).visit.records() == Session({"lesson": "slack"}).visit.records() == []


def test_a_record_of_format_1_opens_whole(session):
    later = Session({})
    send(later, {"type": "restore", "scene": json.loads(SAVED_RECORD.read_text()), "tiles": []})
    assert (later.visit.scene.data, later.visit.scene.model) == (
        session.visit.scene.data,
        session.visit.scene.model,
    )
    assert later.visit.work.upload(later.visit.scene.data.own).file.content == THREE


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"version": 99}, "newer"),
        ({"texts": {}}, "cannot be opened"),
        ({"reading": None}, "cannot be opened"),
    ],
)
def test_a_damaged_record_gets_a_message(session, damage, words):
    before = session.visit.scene
    send(session, {"type": "reopen", "record": session.visit.records()[0] | damage})
    assert words in session.visit.notices[0] and session.visit.scene == before


def test_a_kept_file_that_now_reads_differently_leaves_its_points(session):
    (record,), later = session.visit.records(), Session({})
    send(later, {"type": "reopen", "record": record | {"reading": record["reading"] | {"y": 2}}})
    assert rows(later) == rows(session) and later.visit.work.upload(later.visit.scene.data.own) is None


def test_a_notice_goes_with_the_next_change(session):
    assert "Undo" in send(session, {"type": "pick", "name": "y", "value": "c"})["notices"]["lines"][0]
    assert send(session, {"type": "window", "window": [0, 1, 0, 1]})["notices"]["lines"]
    assert send(session, {"type": "set", "name": "C", "value": 3})["notices"]["lines"] == []


@pytest.mark.parametrize(("query", "C"), [("data=moons&hard=1", 100), ("data=moons&C=3&hide=C", 3)])
def test_own_data_comes_back_with_its_model_except_what_is_hidden(session, query, C):
    send(
        session,
        *({"type": "set", "name": name, "value": value} for name, value in (("kernel", "rbf"), ("C", 100))),
    )
    before = session.visit.scene
    send(session, {"type": "open", "query": query}, {"type": "tile", "name": "own"})
    assert session.visit.scene.model == before.with_model(C=C).model


def test_the_only_possible_label_is_named(session):
    session.bring(
        "table",
        "",
        b"age,sex,mass,target\n"
        + b"".join(b"%d.5,%d,%d.1,%d.7\n" % (k, k % 2, k * k, 3 * k) for k in range(200)),
    )
    assert "The label is “sex”." in words_of(send(session)["sidebar"]["data"])


def test_a_table_that_was_put_away_is_read_again_once_and_keeps_its_choices():
    session, names = Session({"v": "1"}), []
    session.bring("table", "three.csv", b"a,b,c,label\n0,0,5,no\n1,0,6,no\n3,0,7,yes\n4,1,9,yes\n")
    session.perform({"type": "pick", "name": "y", "value": "c"})
    before = session.panels()
    session.visit.work.put_files_away()
    with holding(table_reader, lambda *request: names.append(request[1]) or read_table(*request)):
        assert [session.panels() for _ in range(2)] == [before] * 2
    assert names == ["three.csv"]


def test_an_action_whose_wait_for_a_file_was_ended_is_performed_when_it_comes_again():
    def end_the_run(*_):
        raise KeyboardInterrupt

    session = Session({"v": "1"})
    session.bring("table", "three.csv", b"a,b,c,label\n0,0,5,no\n1,0,6,no\n3,0,7,yes\n4,1,9,yes\n")
    session.visit.work.put_files_away()
    action = {"type": "pick", "name": "y", "value": "c", "number": 1}
    message = {"session": session.name, "client": "a", "aspect": 1.3, "actions": [action]}
    with holding(table_reader, end_the_run), pytest.raises(KeyboardInterrupt):
        session.receive(message)
    session.receive(message)
    assert session.visit.scene.data.own.axis_names == ("a", "c")
