"""Tables under each task: uploads, samples, the choice of columns and kept work."""

import io
import json
import random

import numpy as np
import pytest
from scipy.io import savemat

from svm_playground.exports.table import points_csv
from svm_playground.scene.document import write_file
from svm_playground.scene.task_settings import TASKS
from svm_playground.session import Session
from svm_playground.views.shown import show
from tests.app.tables import (
    KINDS,
    TREES,
    VALUES,
    A,
    B,
    C,
    D,
    choose,
    classes,
    csv,
    pick,
    pickers,
    press,
    words,
)
from tests.app.visits import act, bring, bringing, panel, points, reloaded


def test_one_button_takes_all_classes_and_one_undo_gives_the_pair_back():
    session = bringing(TREES)
    pair = session.visit.scene
    assert points(session).class_names == ("ash", "birch") and len(points(session)) == 40
    press(session, "Use all 3 classes")
    assert classes(session) == KINDS.tolist() and np.array_equal(points(session).X, VALUES[:, :2])
    assert "20 ash, 20 birch and 20 cedar." in words(session)
    assert set(pickers(session)) == {"Across", "Up"}
    act(session, "undo")
    assert session.visit.scene.data == pair.data and "Class +1" in pickers(session)


def test_a_sample_has_the_button_too_unless_a_link_fixes_the_task():
    session = Session({"data": "penguins"})
    press(session, "Use all 3 classes")
    assert len(points(session)) == 342
    fixed = Session({"data": "penguins", "hide": "C"})
    assert not any("classes" in block["label"] for block in panel(fixed, "button"))


@pytest.mark.parametrize(("count", "taken"), [(5, 5), (10, 10), (12, 10)])
def test_the_number_of_classes_is_the_files_up_to_the_ten_largest(count, taken):
    labels = np.repeat([f"k{k:02}" for k in range(count)], np.arange(count) + 3)
    u, v = np.random.RandomState(1).randn(2, len(labels))
    content = csv(u=u, v=v, label=labels)
    session = bringing(content, classes="3")
    assert session.visit.scene.data.classes == taken
    assert classes(session) == [name for name in labels if int(name[1:]) >= count - taken]
    assert ("Left out: “k00” (3 rows) and “k01” (4 rows)" in words(session)) == (count == 12)
    choose(session, classes=4)
    assert len(set(classes(session))) == 4 and "Raise the number of classes" in words(session)


@pytest.mark.parametrize(
    ("content", "axes"),
    [
        (csv(x=A, y=B), ("x", "y")),
        (csv(y=A, x=B), ("x", "y")),
        (csv(price=A, area=B, rooms=C), ("area", "price")),
        (csv(Id=range(60), LotArea=A, SalePrice=B, Age=C), ("LotArea", "SalePrice")),
        (csv(a=A, b=B, label=np.arange(60) % 2), ("a", "b")),
        (csv(a=A, b=B, c=C, year=2000 + np.arange(60) % 9), ("a", "c")),
        (csv(day=range(1, 61), level=A), ("day", "level")),
        (csv(a=A, b=B, quality=3 + np.arange(60) % 6), ("a", "quality")),
        (csv(x=A, y=B).partition("\n")[2], ("column 1", "column 2")),
        ("Dose;Effect\n0,5;1,25\n1,5;2,5\n2,5;2,75\n", ("Dose", "Effect")),
        ("x,y\n1,1\n2,2\n3,3\n6,6\n", ("x", "y")),
    ],
)
def test_regression_needs_no_label_and_finds_the_target(content, axes):
    session = bringing(content, task="regression")
    assert points(session).axis_names == axes and not points(session).has_classes
    assert len(points(session)) == len(content.splitlines()) - content[0].isalpha()
    assert set(pickers(session)) == {"Across", "Target"}


def test_regression_reads_libsvm_and_matlab_files_with_their_parts():
    content = "".join(f"{c} 1:{a} 2:{b}\n" for a, b, c in VALUES[:, :3])
    assert np.array_equal(points(bringing(content, task="regression")).X, VALUES[:, [0, 2]])
    savemat(
        file := io.BytesIO(), {"X": VALUES[:40, :3], "y": D[:40], "Xval": VALUES[40:, :3], "yval": D[40:]}
    )
    session = bringing(file.getvalue(), task="regression")
    choose(session, all_columns=True)
    found = points(session)
    assert np.array_equal(found.X, VALUES[:, [0, 3]]) and np.array_equal(found.others.values, VALUES[:, 1:3])
    assert found.is_test.tolist() == [False] * 40 + [True] * 20


@pytest.mark.parametrize("header", ["weight\n", ""])
def test_one_class_takes_a_single_column(header):
    session = bringing(header + "\n".join(map(str, A)) + "\n", task="one-class")
    assert points(session).has_one_feature and np.array_equal(points(session).X[:, 0], A)


def test_a_single_column_with_decimal_commas_gets_a_warning_whose_remedy_works():
    content = "4,94\n3,5\n7,25\n2,1\n"
    assert "decimal commas" in words(bringing(content, task="one-class"))
    mended = bringing(content.replace("\n", ";\n"), task="one-class")
    assert points(mended).X[:, 0].tolist() == [4.94, 3.5, 7.25, 2.1]


def test_a_file_of_two_classes_leaves_room_for_a_third():
    session = bringing(csv(a=A, b=B, label=np.arange(60) % 2), classes="5")
    assert points(session).class_names == ("0", "1", "C")
    assert "30 of class 0 and 30 of class 1.\nThe table has only 2 classes" in words(session)


def test_one_class_does_not_take_a_label_for_a_feature():
    session = bringing(csv(label=np.arange(60) % 2, a=A, b=B, c=C), task="one-class")
    choose(session, all_columns=True)
    assert points(session).input_names == ("a", "b", "c")


def test_a_file_without_a_label_waits_for_a_task_that_needs_none():
    session = bringing(csv(area=A, price=B))
    assert "To predict “price”, choose the task Regression" in words(session)
    choose(session, task="regression")
    assert np.array_equal(points(session).X, VALUES[:, :2])
    choose(session, task="classify")
    assert "No column can be the label" in session.visit.notices[0]
    assert np.array_equal(points(session).X, VALUES[:, :2]) and "Source: mine.csv" in words(session)
    choose(session, task="one-class")
    pick(session, "x", "price")
    assert np.array_equal(points(session).X, VALUES[:, [1, 0]])


def test_a_label_of_many_numbers_offers_regression_as_one_step():
    session = bringing(csv(a=A, b=B, target=np.arange(60) % 15))
    pick(session, "x", "b")
    before = session.visit.scene.data
    press(session, "Predict it with Regression")
    assert points(session).axis_names == ("b", "target") and len(points(session)) == 60
    act(session, "undo")
    assert session.visit.scene.data == before


def test_guessed_axes_give_way_to_a_named_target_and_come_back():
    session = bringing(csv(area=A, rooms=B, price=C, garage=np.where(D > 1, "yes", "no")))
    first = session.visit.scene.data.own
    choose(session, task="regression")
    assert points(session).axis_names == ("area", "price")
    choose(session, task="classify")
    assert session.visit.scene.data.own == first


def test_more_columns_leave_out_ids_and_rows_with_gaps():
    gaps, sparse = C.astype(object), np.where(np.arange(60) % 4, "", D.astype(str))
    gaps[4] = "NA"
    session = bringing(csv(id=range(60), a=A, b=B, c=gaps, d=sparse, kind=KINDS), classes="3")
    assert len(points(session)) == 60
    choose(session, all_columns=True)
    assert points(session).input_names == ("a", "b", "c")
    assert np.array_equal(points(session).others.values[:, 0], np.delete(C, 4))
    assert "Line 6 was left out: no value in “c”" in words(session) and "“id” and “d”" in words(session)
    act(session, "unfold", "columns", value=True)
    pick(session, pickers(session)["d"]["key"], True)
    pick(session, pickers(session)["c"]["key"], False)
    assert points(session).input_names == ("a", "b", "d") and len(points(session)) == 15
    pick(session, "x", "d")
    assert points(session).input_names == ("d", "b", "a")
    press(session, "None of them")
    assert points(session).input_names == ("d", "b")


def test_a_samples_columns_can_be_chosen_and_stay_in_its_link():
    session = Session({"data": "iris", "all_columns": "1"})
    act(session, "unfold", "columns", value=True)
    pick(session, pickers(session)["sepal_length"]["key"], False)
    pick(session, "negative", "setosa")
    assert points(Session(session.visit.address())).others.names == ("sepal_width",)


@pytest.mark.parametrize("task", ["classify", "regression"])
def test_a_fit_takes_the_first_hundred_columns_and_any_can_take_the_place_of_one(task):
    wide = {f"g{k}": np.random.RandomState(k).randn(40).round(2) for k in range(150)}
    session = bringing(csv(**wide, label=KINDS[np.arange(40) % 2]), task=task)
    choose(session, all_columns=True)
    assert points(session).input_names == tuple(wide)[:100] and "the first 100" in words(session)
    pick(session, "column-", "g140")
    assert "at most 100 columns. Switch another" in words(session)
    pick(session, "column-50", False)
    pick(session, "column-", "g140")
    assert set(points(session).input_names) == {*tuple(wide)[:100], "g140"} - {"g50"}


@pytest.mark.parametrize("task", ["classify", "several", "regression", "one-class"])
@pytest.mark.parametrize("source", ["file", "column"])
def test_held_out_rows_follow_each_task_with_all_columns(task, source):
    is_held = np.arange(60) >= 45
    if source == "file":
        session = bringing(csv(a=A[:45], b=B[:45], c=C[:45], d=D[:45], kind=KINDS[:45]))
        bring(session, "test", csv(kind=KINDS[45:], c=C[45:], b=B[45:], a=A[45:]))
    else:
        session = bringing(csv(a=A, b=B, c=C, kind=KINDS, set=np.where(is_held, "test", "train")))
    choose(session, task=task, all_columns=True)
    found, rows = points(session), (KINDS != "cedar") | (task != "classify")
    assert np.array_equal(np.column_stack([found.X, found.others.values]), VALUES[rows, :3])
    assert np.array_equal(found.is_test, is_held[rows])
    assert not found.has_classes or classes(session) == KINDS[rows].tolist()


def test_the_sample_of_a_large_file_keeps_each_classs_share():
    labels = np.repeat(["p", "q", "r", "s"], [15_000, 9_000, 999, 1])
    session = bringing(csv(u=np.arange(25_000) / 8, v=np.arange(25_000) % 97 / 8, label=labels), classes="3")
    act(session, "sample")
    assert np.bincount(points(session).members).tolist() == [12_000, 7_200, 799, 1]


@pytest.mark.parametrize("task", ["classify", "several", "nu", "regression", "one-class"])
@pytest.mark.parametrize("all_columns", [False, True])
def test_our_own_download_comes_back_as_the_same_points(task, all_columns):
    session = Session({"data": "iris"})
    choose(session, task=task, all_columns=all_columns)
    before = points(session)
    bring(session, "table", points_csv(show(session.visit.scene).drawn))
    after = points(session)
    assert session.visit.scene.data.data == "own"
    assert (after.axis_names, after.input_names) == (before.axis_names, before.input_names)
    for name in ("X", "signs", "is_test"):
        assert np.array_equal(getattr(after, name), getattr(before, name))
    assert np.array_equal(after.others.values, before.others.values)


@pytest.mark.parametrize("source", ["upload", "iris"])
def test_edits_keep_their_place_and_class_from_task_to_task(source):
    session = bringing(TREES) if source == "upload" else Session({"data": "iris"})
    names, (moved, erased) = points(session).class_names, points(session).X[:2].tolist()
    act(session, "move", at=moved, index=0, to=[9, 9])
    act(session, "erase", at=erased, index=1)
    act(session, "add", point=[8, 8, -1])
    edited, own_class = points(session), classes(session)[0]
    for task, count in (("several", 60 if source == "upload" else 150), ("classify", len(edited))):
        choose(session, task=task)
        found = dict(zip(map(tuple, points(session).X.tolist()), classes(session), strict=True))
        assert (found[9, 9], found[8, 8], len(points(session))) == (own_class, names[0], count)
    choose(session, task="one-class")
    choose(session, task="classify")
    assert np.array_equal(points(session).X, edited.X) and np.array_equal(points(session).signs, edited.signs)
    assert not session.visit.notices


def test_a_drawn_point_of_a_class_that_goes_is_reported_and_others_keep_their_slice():
    session = bringing(TREES, classes="3")
    choose(session, all_columns=True)
    act(session, "add", point=[7, 7, 2])
    choose(session, slice=[5, 6])
    act(session, "row", cells=["8", "8", "Birch"], field="f")
    choose(session, task="classify")
    assert "Undo brings them back" in session.visit.notices[0]
    assert points(session).X[40:].tolist() == [[8, 8]] and points(session).others.values[-1].tolist() == [
        5,
        6,
    ]


@pytest.mark.parametrize(("task", "is_lost"), [("regression", True), ("nu", False), ("one-class", False)])
def test_a_generator_that_gives_way_says_that_its_edits_went(task, is_lost):
    session = Session({"data": "moons"})
    act(session, "add", point=[0, 0, 1])
    choose(session, task=task)
    assert bool(session.visit.notices) == is_lost == (not session.visit.scene.data.edits.added)


def test_points_without_their_file_stay_and_say_what_is_lacking():
    session = Session({})
    bring(session, "scene", write_file(bringing(TREES).visit.scene))
    before = points(session).X
    choose(session, task="several")
    assert "only two classes" in session.visit.notices[0] and np.array_equal(points(session).X, before)


@pytest.mark.parametrize("task", ["several", "regression", "one-class"])
def test_a_reload_keeps_the_file_the_task_and_the_chosen_columns(task):
    session = bringing(TREES)
    choose(session, task=task, all_columns=True)
    pick(session, "column-3", False)
    later = reloaded(session)
    assert later.visit.scene.data == session.visit.scene.data and points(later).others.names == ("d",)
    pick(later, "column-3", True)
    choose(later, task="classify")
    assert points(later).input_names == ("a", "b", "c", "d") and points(later).class_names == ("ash", "birch")


def test_kept_points_that_differ_only_in_the_other_columns_are_not_confused():
    session, digests = bringing(TREES), set()
    for all_columns in (False, True):
        choose(session, all_columns=all_columns)
        digests.add(json.dumps(session.visit.records()[-1]["parts"]["points"]))
    assert len(digests) == 2


WALKED = {
    "trees": TREES,
    "pairs": csv(x=A, y=B),
    "line": csv(x=A, label=KINDS),
    "amounts": csv(a=A, b=B, target=np.arange(60) % 15, set=np.where(C > 2, "test", "train")),
}


@pytest.mark.parametrize("seed", range(8))
def test_the_panel_agrees_with_the_board_after_any_sequence_of_its_own_choices(seed):
    rng, session = random.Random(seed), Session({"data": "penguins"})
    act(session, "unfold", "columns", value=True)
    for _ in range(60):
        offered = list(pickers(session).values())
        match rng.randrange(9):
            case 0:
                bring(session, "table", rng.choice(list(WALKED.values())))
            case 1 | 2:
                choose(session, task=rng.choice(list(TASKS)))
            case 3:
                choose(session, all_columns=not session.visit.scene.data.all_columns)
            case 4:
                act(session, rng.choice(["undo", "undo", "redo"]))
            case 5:
                act(session, "move", at=points(session).X[0].tolist(), index=0, to=[rng.random(), 1])
            case _ if offered:
                picker = rng.choice(offered)
                value = rng.choice(picker["options"])[0] if picker["options"] else not picker["value"]
                pick(session, picker["key"], value)
        shown = {block["key"]: block for block in pickers(session).values()}
        assert all(block["value"] in dict(block["options"]) for block in shown.values() if block["options"])
        if "x" in shown:
            found = points(session)
            assert (shown["x"]["value"], shown.get("y", {"value": ""})["value"]) == found.axis_names
            ticked = [block["label"] for key, block in shown.items() if "column-" in key and block["value"]]
            assert tuple(ticked) == found.others.names
    assert reloaded(session).visit.scene.data == session.visit.scene.data
