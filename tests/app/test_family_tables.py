"""Tables under each task: uploads, samples, the choice of columns, typed points and kept work."""

import io
import json
import random

import numpy as np
import pytest
from scipy.io import savemat

from svm_playground.exports.table import points_csv
from svm_playground.scene.document import write_file
from svm_playground.scene.scales import model_inputs
from svm_playground.scene.task_settings import TASKS
from svm_playground.session import Session
from svm_playground.views.shown import show
from tests.app.visits import act, bring, bringing, panel, points, reloaded

RNG = np.random.RandomState(0)
VALUES = (RNG.randn(60, 4) + np.arange(60)[:, None] % 3).round(3)
KINDS = np.array(["ash", "birch", "cedar"])[np.arange(60) % 3]


def csv(**columns):
    rows = zip(*(np.asarray(column).tolist() for column in columns.values()), strict=True)
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)]) + "\n"


A, B, C, D = VALUES.T
TREES = csv(id=range(1, 61), a=A, b=B, c=C, d=D, kind=KINDS)


def choose(session, **settings):
    for name, value in settings.items():
        act(session, "set", name, value=value)


def pick(session, name, value):
    act(session, "pick", name, value=value)


def words(session):
    return "\n".join(block["text"] for block in panel(session, "text"))


def press(session, label):
    (button,) = (block for block in panel(session, "button") if block["label"] == label)
    for action in button["actions"]:
        session.perform(action)


def pickers(session):
    return {block["label"]: block for block in panel(session, "picker")}


def classes(session):
    found = points(session)
    return [found.class_names[k] for k in found.members]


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
    content = csv(u=RNG.randn(len(labels)), v=RNG.randn(len(labels)), label=labels)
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
    wide = {f"g{k}": RNG.randn(40).round(2) for k in range(150)}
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


def typed(session, *cells):
    act(session, "row", cells=list(cells), field="f")
    return session.visit.typed_refusals.get("f")


def test_typed_names_take_free_classes_and_then_add_classes_up_to_ten():
    session = Session({"data": "blank", "classes": "3"})
    act(session, "rows", text="Oak: (0, 0), (1, 0). Elm: (3, 3)", label="", replaces=False, field="f")
    assert points(session).class_names == ("Elm", "Oak", "C")
    for k in range(8):
        assert typed(session, str(k), "5", f"k{k}") is None
    assert session.visit.scene.data.classes == 10 and classes(session)[3:] == [f"k{k}" for k in range(8)]
    assert "one class too many" in typed(session, "1", "1", "more")
    act(session, "cell", id=0, column="class", text="K7", field="f")
    assert classes(session)[0] == "k7"
    choose(session, task="classify")
    act(session, "swap")
    assert typed(session, "2", "2", "elm") is None
    choose(session, task="several")
    assert classes(session) == ["k7", "Oak", "Elm", *(f"k{k}" for k in range(8)), "Elm"]


def paste_rows(session, text):
    act(session, "rows", text=text, label="", replaces=False, field="f")
    return session.visit.typed_refusals.get("f")


def by_name(session, values=None):
    found = points(session)
    values = np.hstack([found.X, found.others.values]) if values is None else values
    return dict(zip((*found.axis_names, *found.others.names), values.T, strict=True))


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (["Red: (3, 4), (2, 2). Blue: (6, 1), (7,2). Green: (0,-3), (1,-4)"], ("Red", "Blue", "Green")),
        (["green: (1, 1)", "Ash: (2, 2). BLUE: (3, 3)"], ("Ash", "BLUE", "green")),
        (["Red: (1, 1). Orange: (2, 2). Blue: (3, 3)"], ("Orange", "Blue", "Red")),
        (["Ash: (1, 1)", "Red: (2, 2)"], ("Ash", "Red", "C")),
    ],
)
def test_a_colours_name_takes_the_class_of_that_colour_if_it_is_free(texts, names):
    session = Session({"data": "blank", "classes": "3"})
    assert not any(paste_rows(session, text) for text in texts)
    assert points(session).class_names == names


IRIS = "sepal_length,sepal_width,petal_length,petal_width,species\n"


@pytest.mark.parametrize("task", ["several", "classify", "regression", "one-class"])
@pytest.mark.parametrize("all_columns", [False, True])
def test_pasted_columns_are_matched_by_name(task, all_columns):
    session = Session({"data": "iris"})
    choose(session, task=task, all_columns=all_columns)
    count = len(points(session))
    assert paste_rows(session, IRIS + "5,3,NA,1,virginica\n5.1,3.5,1.4,0.2,virginica") is None
    assert "is missing: 1 row" in " ".join(session.visit.notices)
    choose(session, all_columns=True)
    for each in (session, reloaded(session)):
        last = {name: values[-1] for name, values in by_name(each).items()}
        assert last == {"sepal_length": 5.1, "sepal_width": 3.5, "petal_length": 1.4, "petal_width": 0.2}
    assert len(points(session)) == count + 1
    assert not points(session).has_classes or classes(session)[-1] == "virginica"


@pytest.mark.parametrize("all_columns", [False, True])
def test_pasted_columns_of_an_upload_are_matched_in_any_order(all_columns):
    session = bringing(TREES, classes="3")
    choose(session, all_columns=all_columns)
    assert paste_rows(session, 'kind,d,note,B,c,a\ncedar,4,"tall, old",2,3,1/2') is None
    choose(session, all_columns=True)
    assert {name: v[-1] for name, v in by_name(session).items()} == {"a": 0.5, "b": 2, "c": 3, "d": 4}
    assert classes(session)[-1] == "cedar"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5.1,3.5,1.4,0.2,setosa", "order is not clear"),
        ("5.1 3.5 1.4 0.2\n6.1 3.1 4.4 1.2", "order is not clear"),
        ("sepal_length,sepal_width,species\n5.1,3.5,setosa", "no such column"),
        (IRIS + "1e200,3.5,1.4,0.2,setosa", "too large"),
        (IRIS + "5.1,3.5,,0.2,setosa", "coordinate is missing"),
    ],
)
def test_pasted_columns_that_cannot_be_placed_are_refused(text, message):
    session = Session({"data": "iris", "classes": "3", "all_columns": "1"})
    assert message in paste_rows(session, text) and len(points(session)) == 150
    assert paste_rows(session, "1.4,0.2,setosa") is None and points(session).X[-1].tolist() == [1.4, 0.2]


def fitted_rows(session):
    """Each point as the user and the kernel see it, whatever the order of the rows and columns."""
    found, model = points(session), session.visit.scene.model
    seen = by_name(session), by_name(session, model_inputs(found, model))
    rows = np.column_stack(
        [*(each[name] for each in seen for name in sorted(each)), found.signs, found.is_test]
    )
    return rows[np.lexsort(rows.round(8).T)]


@pytest.mark.parametrize("source", ["upload", "penguins"])
@pytest.mark.parametrize("standardise", [False, True])
def test_other_axes_show_the_same_edited_points_and_fit(source, standardise):
    session = bringing(TREES) if source == "upload" else Session({"data": source})
    choose(session, task="several", all_columns=True, kernel="rbf", standardise=standardise)
    found = points(session)
    flipped, erased, dragged = np.flatnonzero(~found.is_test)[:3].tolist()
    act(session, "cell", id=flipped, column="class", text=found.class_names[2], field="f")
    act(session, "erase", at=found.X[erased].tolist(), index=erased)
    act(session, "add", point=[7, 8, 2])
    act(session, "cell", id=dragged, column="y", text="9", field="f")
    edits, gamma, rows = session.visit.scene.data.edits, session.visit.scene.model.gamma, fitted_rows(session)
    assert (len(edits.changed), len(edits.removed), len(edits.added)) == (2, 1, 1)
    (x, y), (third, fourth) = found.axis_names, found.others.names
    for axis, name in (("x", third), ("y", fourth), ("x", fourth), ("x", x), ("y", y)):
        pick(session, axis, name)
        model = session.visit.scene.model
        assert points(session).axis_names[axis == "y"] == name and not session.visit.notices
        assert (model.gamma, model.standardise) == (gamma, standardise)
        assert np.allclose(fitted_rows(session), rows)


def test_a_test_point_moved_in_a_column_that_leaves_the_board_does_not_start_to_train():
    session = Session({"data": "penguins", "classes": "3", "all_columns": "1"})
    found = points(session)
    act(session, "cell", id=int(np.argmax(found.is_test)), column="y", text="9", field="f")
    pick(session, "y", found.others.names[0])
    assert np.array_equal(points(session).is_test, found.is_test)
    assert "Undo brings them back" in session.visit.notices[0]


def test_a_data_set_keeps_its_own_classes():
    session = Session({"data": "penguins", "classes": "3"})
    assert typed(session, "40", "18", "gentoo") is None and classes(session)[-1] == "Gentoo"
    assert "There is no class “Emperor”" in typed(session, "40", "18", "Emperor")
    assert "class is missing" in typed(session, "40", "18", "")


def test_rows_without_classes_have_only_coordinates():
    session = Session({"data": "blank", "task": "regression"})
    act(session, "features", count=1)
    assert "needs two numbers" in session.visit.notices[0]
    act(session, "rows", text="1,1\n2,0\n3,1", label="", replaces=False, field="f")
    assert typed(session, "1/2", "4") is None
    assert points(session).X.tolist() == [[1, 1], [2, 0], [3, 1], [0.5, 4]]
    act(session, "paste", text="(1, 2), (2, 7/2), (3, 4)")
    assert points(session).X.tolist() == [[1, 2], [2, 3.5], [3, 4]]
    choose(session, task="one-class")
    act(session, "rows", text="1\n2\n4", label="", replaces=True, field="f")
    assert typed(session, "8") is None and points(session).X[:, 0].tolist() == [1, 2, 4, 8]


@pytest.mark.parametrize(
    ("strategy", "pair", "minus"), [("ovo", "2-3", "Chinstrap"), ("ovr", "3-rest", "Adelie")]
)
def test_the_table_of_one_pair_edits_the_right_point_and_class(strategy, pair, minus):
    address = {"data": "penguins", "classes": "3", "view": "matrices", "strategy": strategy, "pair": pair}
    session = Session(address)
    typed(session, "40", "18", "+"), typed(session, "41", "18", "-")
    assert classes(session)[-2:] == ["Gentoo", minus]
    chinstrap = classes(session).index("Chinstrap")
    for column, text, expected in (
        ("x", "50", "Chinstrap"),
        ("class", "-", "Chinstrap"),
        ("class", "+", "Gentoo"),
    ):
        act(session, "cell", id=chinstrap, column=column, text=text, field="f")
        assert (points(session).X[chinstrap, 0], classes(session)[chinstrap]) == (50, expected)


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
