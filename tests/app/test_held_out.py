"""Held-out points that come from the user: a test file, a column such as `set`, or Xval and yval."""

import json

import numpy as np
import pytest

from svm_core import read_points
from svm_playground.exports.table import points_csv
from svm_playground.scene.document import read_file, write_file
from svm_playground.scene.link import read_link, write_link
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.session import Session
from svm_playground.views.shown import show
from tests.app.visits import act, bring, bringing, panel, points, reloaded
from tests.data.formats import X, Y, mat, saved
from tests.data.reading import CLEAN, HEADER, POINTS, ROWS, rows, workbook
from tests.scenes import edited, words_of

TEST = "result,sleep,study\nPass,60,50\nfail,20,10\n"
HELD = [[50, 60, 1], [10, 20, -1]]
FORTY = "a,b,c,label\n" + "".join(f"{k * 1.5},{k * k}.5,{k % 7}.25,{'pq'[k % 2]}\n" for k in range(40))


def held(session):
    found = points(session)
    return np.column_stack([found.X, found.signs])[found.is_test].tolist()


def with_set(name="set", train="train", test="test"):
    return (
        f"study,sleep,result,{name}\n50,60,pass,{test}\n"
        + rows("{x},{y},{label}," + train)
        + (f"10,20,fail,{test}\n")
    )


def with_test_file(test=TEST, training=CLEAN):
    bring(session := bringing(training), "test", test, "test.csv")
    return session


def offers(session, key):
    return any(block.get("key") == key for block in panel(session))


XVAL, YVAL = np.array(HELD)[:, :2], np.array(HELD)[:, 2]
SOURCES = {
    "test file": (with_test_file, "the test file “test.csv”"),
    "no header": (lambda: with_test_file("50 60 pass\n10 20 fail\n"), "the test file"),
    "libsvm": (lambda: with_test_file("1 1:50 2:60\n0 1:10 2:20\n", rows("{bit} 1:{x} 2:{y}")), "test file"),
    "two npz": (
        lambda: with_test_file(saved(np.savez, X_test=XVAL, y_test=YVAL), saved(np.savez, X=X, y=Y)),
        "test file",
    ),
    "set": (lambda: bringing(with_set()), "the test rows of the column “set”"),
    "split": (lambda: bringing(with_set("Split", "TRAINING", "Val")), "the validation rows"),
    "subset": (lambda: bringing(with_set("subset", "Train", "hold-out")), "“subset”"),
    "any name": (lambda: bringing(with_set("group", "training set", "test set")), "“group”"),
    "only the test rows marked": (lambda: bringing(with_set(train="")), "“set”"),
    "another word for train": (lambda: bringing(with_set(train="learn")), "“set”"),
    "set, no header": (lambda: bringing(with_set().partition("\n")[2]), "“column 4”"),
    "mat": (lambda: bringing(mat(X=X, y=Y, Xval=XVAL, yval=YVAL)), "“Xval”"),
    "mat, Xval first": (lambda: bringing(mat(Xval=XVAL, yval=YVAL, X=X, y=Y)), "“Xval”"),
    "structs": (lambda: bringing(mat(test={"X": XVAL, "y": YVAL}, train={"X": X, "y": Y})), "“test.X”"),
    "npz": (lambda: bringing(saved(np.savez, Xtest=XVAL, ytest=YVAL, Xtrain=X, ytrain=Y)), "“Xtest”"),
}


@pytest.mark.parametrize("source", SOURCES)
def test_the_split_is_the_users_and_the_panel_says_where_it_came_from(source):
    start, words = SOURCES[source]
    session = start()
    assert session.visit.work.refusal is None
    assert held(session) == HELD and points(session).training_X.tolist() == POINTS
    assert "Held out from training: 2 points" in (said := words_of(panel(session))) and words in said
    assert not any(block["key"] == "test" for block in panel(session, "slider"))
    later = reloaded(session)
    assert held(later) == HELD and words_of(panel(later)) == said


def test_a_workbooks_sheets_can_be_the_parts():
    def name(book):
        book.worksheets[0].title, book.worksheets[1].title = "Test", "Train"

    test = [HEADER, [50, 60, "pass"], [10, 20, "fail"], [10, 20, "fail"]]
    assert held(bringing(workbook(test, [HEADER, *ROWS], edit=name))) == [*HELD, HELD[1]]


def test_arrays_of_one_length_keep_their_own_labels():
    session = bringing(mat(Xval=X + 1, yval=-Y, X=X, y=Y))
    assert points(session).signs.tolist() == [*Y, *-Y] and points(session).training_X.tolist() == POINTS


def test_one_feature_in_arrays_of_one_length_is_not_taken_for_two():
    session = bringing(mat(X=X[:, :1], y=Y, Xval=X[:, 1:], yval=-Y))
    assert points(session).has_one_feature and held(session) == np.c_[X[:, 1], 0 * Y, -Y].tolist()


@pytest.mark.parametrize(
    "content",
    [
        with_set(test="validation") + "7,8,pass,test\n",
        mat(X=X, y=Y, Xtest=[[7, 8]] * 3, ytest=[1] * 3, Xval=XVAL, yval=YVAL),
    ],
    ids=["column", "arrays"],
)
def test_of_three_parts_the_test_set_waits_until_it_is_chosen(content):
    session = bringing(content)
    assert held(session) == HELD and len(points(session)) == 10
    assert "not used" in words_of(panel(session)).lower()
    act(session, "set", "gamma", value=77)
    act(session, "pick", "part", value="test")
    session = reloaded(session)
    assert {*map(tuple, held(session))} == {(7, 8, 1)} and points(session).training_X.tolist() == POINTS
    assert session.visit.scene.model.gamma == 77


def test_the_files_split_can_give_way_to_a_random_share():
    session = bringing(with_set())
    act(session, "pick", "part", value="none")
    act(session, "set", "test", value=0.3)
    assert len(points(session)) == 10 and len(held(session)) == 3
    assert any(block["key"] == "test" for block in panel(session, "slider"))


def test_the_set_column_is_never_the_label():
    session = bringing("u,v,c,subset\n" + rows("{x},{y},{bit},train") + "5,6,1,test\n")
    assert points(session).class_names == ("0", "1") and not offers(session, "label")
    refused = bringing("u,v,set\n" + rows("{x},{y},train") + "5,6,test\n")
    assert "“set” says which rows train" in refused.visit.work.refusal.reason


def test_classes_that_only_sound_like_parts_stay_the_label():
    session = bringing(CLEAN.replace("fail", "train").replace("pass", "car"))
    assert points(session).class_names == ("car", "train") and session.visit.scene.data.own.held is None


def test_rows_of_no_part_are_named():
    session = bringing(with_set() + "1,1,pass,spare\n")
    assert len(points(session)) == 10 and "Line 12 was left out: “set”" in words_of(panel(session))


def test_training_rows_of_one_class_are_refused():
    session = bringing(with_set().replace("pass,train", "pass,test"))
    assert "marks for training do not have both" in session.visit.work.refusal.reason


def test_read_points_still_gives_every_row(tmp_path):
    (path := tmp_path / "set.csv").write_text(with_set())
    assert read_points(path).X.tolist() == [[50, 60], *POINTS, [10, 20]]


@pytest.mark.parametrize("query", [{"test": "0.3"}, {"test": "0"}, {"data": "penguins"}, {"n": "8"}])
def test_our_own_download_comes_back_with_its_split(query):
    first = Session({"data": "moons", **query})
    before, after = points(first), points(bringing(points_csv(show(first.visit.scene).drawn)))
    assert (after.X.tolist(), after.is_test.tolist()) == (before.X.tolist(), before.is_test.tolist())
    assert after.axis_names == before.axis_names and set(after.class_names) == set(before.class_names)


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("study,rest,result\n1,2,pass\n", "no column “sleep” in the test file “test.csv”"),
        ("1,2,3,pass\n4,5,6,fail\n", "3 columns in the training data, but 4"),
        ("study,sleep,result\n1,2,yes\n3,4,fail\n", "classes “fail” and “pass”, but the test file"),
        ("study,sleep,result\n1,2,?\n3,4,?\n", "no usable point"),
        ("", "empty"),
    ],
)
def test_a_test_file_that_does_not_match_is_refused_and_the_last_one_stays(test, cause):
    session = with_test_file()
    bring(session, "test", test, "test.csv")
    assert cause in session.visit.work.refusal.reason and held(session) == HELD


def test_a_test_file_may_have_one_class_and_spell_it_otherwise():
    session = with_test_file("u,v,c\n5,6,1.0\n", rows("{x},{y},{bit}").replace(",0\n", ",-1\n"))
    assert held(session) == [[5, 6, 1]]


def test_a_test_file_is_offered_only_for_a_file_and_goes_with_it():
    assert not any(block["key"] == "test" for block in panel(Session({"data": "iris"}), "uploader"))
    session = with_test_file()
    act(session, "pick", "test", value="")
    assert held(session) == [] and len(points(session)) == 8
    act(session, "undo")
    assert held(session) == HELD and "Remove the test file" in words_of(panel(session))
    bring(session, "table", CLEAN)
    assert held(session) == [] and "Add a test file" in words_of(panel(session))


def test_a_test_file_follows_the_columns_and_classes():
    session = with_test_file("a,b,c,label\n1,2,3,p\n", FORTY)
    for name, value, expected in [("y", "c", [1, 3, -1]), ("positive", "p", [1, 3, 1]), ("y", "", [1, 0, 1])]:
        act(session, "pick", name, value=value)
        assert held(session) == [expected]


def test_a_test_file_replaces_the_files_own_held_out_rows():
    session = with_test_file("study,sleep,result\n7,8,pass\n", with_set())
    assert held(session) == [[7, 8, 1]] and points(session).training_X.tolist() == POINTS


def test_a_test_file_keeps_the_edits_and_the_model_and_does_not_leak_into_the_scaling():
    session = bringing(FORTY)
    act(session, "set", "gamma", value=77)
    session.visit.go(edited(session.visit.scene, "move", 0, to=[3, 3]))
    training = points(session).X
    bring(session, "test", "a,b,label\n1e6,1e6,p\n")
    model = session.visit.scene.model
    assert points(session).training_X.tolist() == training.tolist() and model.gamma == 77
    assert model.scaling == pytest.approx([*training.mean(axis=0), *training.std(axis=0)])
    act(session, "pick", "test", value="")
    assert len(held(session)) == 8


def test_the_split_survives_edits_links_and_scene_files():
    scene = bringing(with_set()).visit.scene
    session = Session({})
    session.visit.go(edited(edited(scene, "move", 0, to=[5, 6]), "erase", 1).with_view(share=True))
    act(session, "add", point=[3, 3, 1])
    scene = session.visit.scene
    assert held(session) == [[5, 6, 1], HELD[1]]
    assert read_file(write_file(scene).encode()) == read_link(write_link(scene).params)[0] == scene
    assert "2 of them, as their file said" in words_of(panel(session))


def test_a_scene_cannot_hold_out_a_point_that_it_lacks():
    document = json.loads(write_file(bringing(with_set()).visit.scene))
    document["points"]["held"] = [10]
    assert "holds out a point" in bringing(json.dumps(document)).visit.work.refusal.reason


@pytest.mark.parametrize(("every", "count"), [(5, 4000), (25_000, 1)])
def test_a_sample_of_a_large_file_keeps_each_row_in_its_part(every, count):
    lines = (f"{k}.5,{k % 9}.5,{k % 2},{'train' if k % every else 'test'}\n" for k in range(25_000))
    act(session := bringing("u,v,label,set\n" + "".join(lines)), "sample")
    found = points(session)
    assert (len(found), found.is_test.sum()) == (MAX_POINTS, count)
    assert (found.is_test == (found.X[:, 0] % every == 0.5)).all()


def test_an_exercise_is_neither_standardised_nor_split():
    session = bringing(FORTY)
    assert session.visit.scene.model.standardise and held(session)
    bring(session, "table", "".join(FORTY.splitlines(keepends=True)[:21]))
    assert not session.visit.scene.model.standardise and not held(session)
    bring(session, "table", FORTY)
    act(session, "draw")
    for k in range(40):
        act(session, "add", point=[k, 100 * k, k % 2 * 2 - 1])
    assert len(points(session)) == 40 and not session.visit.scene.model.standardise and not held(session)


def test_work_kept_before_files_had_parts_still_finds_its_file():
    act(session := bringing(with_set()), "pick", "part", value="none")
    (record,) = json.loads(json.dumps(session.visit.records()))
    del record["reading"]["part"], record["reading"]["test"]
    act(later := Session({}), "reopen", record=record)
    assert held(later) == [] and offers(later, "part")
