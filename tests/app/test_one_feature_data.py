"""Data with one feature: where it comes from, and that it stays on its line."""

import json

import numpy as np
import pytest

from svm_playground.exports.table import points_csv
from svm_playground.scene.document import read_file, write_file
from svm_playground.scene.link import read_link, write_link
from svm_playground.session import Session
from svm_playground.views.shown import show
from tests.app.visits import act, bringing, panel, points, reloaded
from tests.data.formats import mat
from tests.data.reading import CLEAN, rows

TABLES = {
    "header": "x,label\n-1,+\n0,-\n1,+\n",
    "no header": "-1,+\n0,-\n1,+\n",
    "x and y": "x,y\n-1,1\n0,-1\n1,1\n",
    "numbers alone": "-1 1\n0 -1\n1 1\n",
    "label first": "class;dose\nyes;-1,0\nno;0,0\nyes;1,0\n",
    "brackets": "(-1, +)\n(0, -)\n(1, +)\n",
    "ids": "id,x,label\n1,-1,b\n2,0,a\n3,1,b\n",
    "names": "name,x,label\nAda,-1,b\nBo,0,a\nCy,1,b\n",
    "names, x and y": "name,x,y\nAda,-1,1\nBo,0,-1\nCy,1,1\n",
    "libsvm": "+1 1:-1\n-1 1:0\n+1 1:1\n",
    "mat": mat(X=[[-1], [0], [1]], y=[[1], [0], [1]]),
}


@pytest.mark.parametrize("form", TABLES)
def test_one_feature_and_a_label_open_as_a_number_line(form):
    session = bringing(TABLES[form])
    assert session.visit.work.refusal is None
    found = points(reloaded(session))
    assert found.has_one_feature and found.X.tolist() == [[-1, 0], [0, 0], [1, 0]]
    assert found.signs.tolist() == [1, -1, 1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("u,v\n" + rows("{x},{y}"), "No column can be the label"),
        ("1,7\n3,9\n4,9\n8,2\n9,5\n", "No column can be the label"),
        ("x1,x2\n0,0\n0,1\n1,0\n1,1\n", "No column can be the label"),
        ("u,v\n1,5 kg\n2,5 kg\n3,6 kg\n", "No column can be the label"),
        ("1 2 a\n3 4 a", "only one class"),
        ("u,v,c\n" + rows("{x},{y} cm,{label}"), "“2.25 cm”"),
        ("u,label\n" + rows("{x},a"), "“label” has only one class"),
        ("Dear class\nhere are\nyour results\n", "A column of numbers is needed"),
        (rows("{x}"), "only one column. It needs a column of numbers and a label"),
    ],
)
def test_a_table_with_a_fault_is_not_taken_for_one_feature(content, cause):
    assert cause in bringing(content).visit.work.refusal.reason


@pytest.mark.parametrize("start", [lambda: bringing(CLEAN), lambda: Session({"data": "penguins"})])
def test_any_table_can_give_up_its_second_feature_and_take_it_back(start):
    session = start()
    before = points(session)
    act(session, "pick", "y", value="")
    session = reloaded(session)
    line = points(session)
    assert line.has_one_feature and line.X.tolist() == (before.X * [1, 0]).tolist()
    (up,) = (block for block in panel(session, "picker") if block["key"] == "y")
    assert dict(up["options"])[up["value"]] == "None" and before.axis_names[0] not in dict(up["options"])
    assert session.visit.scene.model.gamma == pytest.approx(1 / line.training_X[:, 0].var(), rel=0.05)
    act(session, "pick", "y", value=before.axis_names[1])
    assert points(session).X.tolist() == before.X.tolist()


def test_no_threshold_separates_the_tile_and_one_undo_takes_back_its_clearing():
    act(session := Session({}), "tile", "number-line")
    before = points(session)
    assert np.count_nonzero(np.diff(before.signs[np.argsort(before.X[:, 0])])) == 2
    (clear,) = (block for block in panel(session, "button") if block["label"] == "Clear the line")
    for action in clear["actions"]:
        session.perform(action)
    assert len(points(session)) == 0 and points(session).has_one_feature
    assert session.update()["notices"]["lines"] == []
    act(session, "undo")
    assert points(session).X.tolist() == before.X.tolist()


@pytest.mark.parametrize(
    "start", [lambda: bringing(TABLES["header"]), lambda: Session({"data": "number-line"})]
)
def test_a_line_survives_links_scene_files_and_its_download(start):
    session = start()
    act(session, "add", point=[0.25, 3, -1])
    act(session, "set", "standardise", value=True)
    scene = session.visit.scene.with_view(share=True)
    assert read_file(write_file(scene).encode()) == read_link(write_link(scene).params)[0] == scene
    again = points(bringing(points_csv(show(scene).drawn)))
    assert again.axis_names == ("x", "") and again.X.tolist() == points(session).X.tolist()


def test_a_scene_whose_second_axis_only_lacks_a_name_keeps_both_features():
    stored = {"axes": ["a", ""], "classes": ["n", "p"], "rows": [[0, 1, -1], [2, 3, 1]]}
    document = {"format": "svm-playground-scene", "version": 1, "settings": {"data": "own"}, "points": stored}
    assert points(bringing(json.dumps(document))).X.tolist() == [[0, 1], [2, 3]]
