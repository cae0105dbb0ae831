"""The example on which each page opens."""

import numpy as np
import pytest

from svm_playground.scene.fits import Kind
from svm_playground.scene.openings import OPENINGS, opening_of
from svm_playground.scene.points import points_of
from svm_playground.session import Session
from svm_playground.views.shown import show
from tests.scenes import blocks_in, edited, frame_of, linked, words_of


def through(*pages, address=None):
    session = Session(address or {})
    for page in pages:
        session.visit.enter(page)
    return session


def fitted(session):
    return session.visit.scene.data, session.visit.scene.model


@pytest.mark.parametrize("page", OPENINGS)
@pytest.mark.parametrize("before", [(), ("",), ("kernels", "lessons"), ("explore", "solver")])
def test_a_page_opens_on_its_example_and_that_is_no_work(page, before):
    session = through(*before, page)
    assert fitted(session) == (opening_of(page).data, opening_of(page).model)
    assert not session.update()["canUndo"] and session.visit.records() == []


def test_an_example_is_still_one_after_a_reload_and_after_back():
    address = through("kernels").visit.address()
    session = through("kernels", address=address)
    session.visit.enter("explore")
    assert fitted(session)[0].data == "moons"
    session.visit.follow(address)
    assert fitted(session)[0].data == "circles" and session.visit.records() == []


@pytest.mark.parametrize(
    "change",
    [{"type": "set", "name": "C", "value": 3}, {"type": "add", "point": [0, 0, 1]}, {"type": "pin"}],
)
def test_a_scene_that_was_changed_goes_along(change):
    session = through("")
    session.perform(change)
    mine = fitted(session)
    session.visit.enter("kernels")
    assert fitted(session) == mine


@pytest.mark.parametrize("address", [{"v": "1"}, {"embed": "1"}, through("").visit.address()])
def test_an_address_with_parameters_means_what_it_says(address):
    assert fitted(through("kernels", address=address))[0].data == "blobs"
    assert fitted(through("", address=address))[0].n == int(address.get("n", 200))


@pytest.mark.parametrize("is_touched", [False, True])
def test_a_lessons_points_go_along_only_if_the_student_has_worked_on_them(is_touched):
    session = through("")
    session.perform({"type": "open", "query": "lesson=cost&answer=1"})
    session.visit.enter("lessons")
    if is_touched:
        session.perform({"type": "set", "name": "C", "value": 3})
    session.visit.enter("kernels")
    assert fitted(session)[0].n == (60 if is_touched else 100) and session.update()["canUndo"] == is_touched


def test_starting_afresh_is_kept_and_does_not_write_over_the_edits_before_it():
    session, add = through(""), {"type": "add", "point": [0, 0, 1]}
    session.perform(add)
    (edited_example,) = session.visit.records()
    session.perform({"type": "open", "query": ""})
    assert session.visit.scene == opening_of("") and session.visit.records()[-1]["id"] != edited_example["id"]


def test_other_data_does_not_inherit_the_examples_size_or_split():
    session = through("solver")
    session.perform({"type": "tile", "name": "spirals"})
    assert fitted(session)[0] == linked("data=spirals").data


def test_the_point_that_asks_to_be_dragged_moves_the_boundary_and_then_stops_asking():
    scene = opening_of("")
    frame, fit = frame_of(scene), show(scene).drawn
    (mark,) = frame["marks"]
    (index,) = np.flatnonzero((mark["at"] == points_of(scene.data).X).all(axis=1))
    assert mark["label"] == "Drag me" and fit.kinds[index] == Kind.FREE and not fit.wrong.any()
    after = frame_of(edited(scene, "move", index, to=[0, 0]))
    assert after["marks"] == [] and after["story"] == frame["story"]
    assert "support vector machine" in words_of(frame["story"]) and frame_of(linked(""))["story"] == []


@pytest.mark.parametrize(
    "query", ["data=circles", "data=xor&features=product", "data=circles&features=kernel"]
)
def test_linear_never_stands_under_a_curved_boundary(query):
    scene = linked(f"{query}&view=lift")
    choices = blocks_in(frame_of(scene)["controls"], "choice")
    names = [name for block in choices for name in block["options"].values()]
    assert ("Linear" in names) == (show(scene).drawn.w is not None)


def test_the_star_is_on_the_tile_with_the_best_score_shown():
    (sheet,) = blocks_in(frame_of(through("explore").visit.scene)["exhibit"], "sheet")
    scores = {cell["best"]: 0 for cell in sheet["cells"]}
    for cell in sheet["cells"]:
        scores[cell["best"]] = max(scores[cell["best"]], float(cell["caption"].strip("★▽▲≈ %")))
    assert scores[True] > scores[False]
