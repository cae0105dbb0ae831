"""A γ that was typed outlasts a change of data. Any other γ follows the data."""

import pytest

from svm_playground.scene.scales import natural_gamma
from svm_playground.session import Session
from tests.app.visits import act, bring, bringing, reloaded

WIDE = "a,b,c,label\n" + "".join(f"{k * 1.5},{k * k}.5,{k % 7}.25,{'pq'[k % 2]}\n" for k in range(40))
CHANGES = [
    lambda session: act(session, "tile", "four-gaussians"),
    lambda session: act(session, "tile", "penguins"),
    lambda session: act(session, "pick", "y", value="body_mass_g"),
    lambda session: bring(session, "table", WIDE),
    lambda session: act(session, "pick", "y", value="c"),
    lambda session: act(session, "pick", "y", value=""),
    lambda session: act(session, "tile", "number-line"),
    lambda session: act(session, "draw"),
]


@pytest.fixture
def session():
    return Session({"data": "moons", "kernel": "rbf"})


def gamma(session):
    return session.visit.scene.model.gamma


def follows_the_data(session):
    act(session, "tile", "iris")
    return gamma(session) == natural_gamma(session.visit.scene)


@pytest.mark.parametrize(("name", "text"), [("gamma", "12.5"), ("sigma", "0.2")])
def test_a_typed_gamma_outlasts_every_change_of_data_and_a_reload(session, name, text):
    act(session, "type", name, text=text)
    for change in CHANGES:
        change(session)
        session = reloaded(session)
        assert gamma(session) == pytest.approx(12.5) and session.visit.notices == []


def test_a_slid_gamma_follows_the_data_even_after_a_typed_one(session):
    act(session, "type", "gamma", text="12.5")
    for change in CHANGES:
        act(session, "set", "gamma", value=77)
        change(session)
        assert gamma(session) == natural_gamma(session.visit.scene)


def test_undo_and_redo_take_the_typing_with_them(session):
    act(session, "type", "gamma", text="12.5")
    act(session, "undo")
    assert follows_the_data(reloaded(session))
    act(session, "redo")
    act(session, "set", "gamma", value=77)
    act(session, "undo")
    assert not follows_the_data(session) and gamma(session) == 12.5


@pytest.mark.parametrize("is_typed", [True, False])
def test_earlier_work_comes_back_with_its_own_gamma(is_typed):
    session = bringing(WIDE, kernel="rbf")
    typing, sliding = {"kind": "type", "text": "12.5"}, {"kind": "set", "value": 77}
    act(session, name="gamma", **(typing if is_typed else sliding))
    act(session, "tile", "moons")
    act(session, name="gamma", **(sliding if is_typed else typing))
    act(session, "tile", "own")
    assert gamma(session) == (12.5 if is_typed else 77)
    assert follows_the_data(session) != is_typed


def test_standardising_leaves_a_typed_gamma_as_it_is(session):
    act(session, "type", "gamma", text="12.5")
    bring(session, "table", WIDE)
    assert session.visit.scene.model.standardise
    act(session, "set", "standardise", value=False)
    assert gamma(session) == 12.5


def test_a_typed_list_stays_and_does_not_hold_the_single_gamma(session):
    act(session, "set", "gamma", value=77)
    act(session, "type", "gammas", text="1, 2")
    assert follows_the_data(session)
    act(session, "set", "gamma", value=77)
    act(session, "tile", "moons")
    assert session.visit.scene.view.gammas == (1, 2)


def test_a_link_without_its_points_keeps_a_typed_gamma_for_the_upload_to_come():
    session = Session({"data": "own", "gamma": "12.5", "typed_gamma": "1"})
    bring(session, "table", WIDE)
    assert gamma(session) == 12.5
