"""Points that are typed, pasted or edited in the table, under each task."""

import json

import numpy as np
import pytest

from svm_playground.scene.document import read_file
from svm_playground.scene.scales import model_inputs
from svm_playground.session import Session
from tests.app.tables import TREES, choose, classes, pick
from tests.app.visits import act, bringing, points, reloaded
from tests.scenes import frame_of


def typed(session, *cells):
    act(session, "row", cells=list(cells), field="f")
    return session.visit.typed_refusals.get("f")


@pytest.mark.parametrize(
    ("given", "shown"), [(["", "elm", "oak"], ["A", "elm", "oak"]), (["B", "", ""], ["B", "C", "D"])]
)
def test_a_class_without_a_name_in_a_scene_file_gets_a_free_letter(given, shown):
    own = {"axes": ["a", "b"], "classes": given, "rows": [[0, 0, -1], [1, 0, 1], [0, 1, 2]]}
    stored = {"format": "svm-playground-scene", "version": 2, "settings": {"data": "own", "classes": 3}}
    scene = read_file(json.dumps(stored | {"points": own}).encode())
    assert [entry["name"] for entry in frame_of(scene)["drawing"]["key"][:3]] == shown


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
