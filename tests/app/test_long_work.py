"""Long work is shown on its way, gives way to a change, and can be stopped."""

import base64
import json
from itertools import count
from urllib.parse import parse_qsl

import numpy as np
import pytest

from svm_core.interruption import checkpoint
from svm_playground.hosts.site import tab as site
from svm_playground.scene import fitting
from svm_playground.scene.changes import change_setting
from svm_playground.scene.memo import Memo
from svm_playground.session import Session, long_fit
from svm_playground.session.frame import build_frame
from svm_playground.views import columns, jobs, left_out, path, race
from svm_playground.views.catalogue import scene_to_fit
from svm_playground.views.shown import show
from tests.scenes import blocks_in, linked

SMO = "data=moons&n=40&kernel=rbf&solver=smo"


@pytest.fixture(autouse=True)
def every_fit_is_long(monkeypatch):
    """And has a picture at each step."""
    monkeypatch.setattr(fitting, "_at_rest", Memo(8))
    for name in ("QUICK_SECONDS", "_LEAST_PAUSE", "_PAUSE_PER_PICTURE"):
        monkeypatch.setattr(long_fit, name, 0)
    for name in ("_PATIENCE_SECONDS", "_SECONDS_BETWEEN_LOOKS"):
        monkeypatch.setattr(site, name, 0)


class Page:
    def __init__(self, query):
        self.pictures, self._numbers = [], count(1)
        self._tab = site.Tab("tab", "", query, lambda screen: self.pictures.append(json.loads(screen)))

    def act(self, *actions, leaves_after=np.inf):
        """The last screen, or None if a change came after so many pictures."""
        numbered = [{**action, "number": next(self._numbers)} for action in actions]
        self._tab.receive(json.dumps({"session": "tab", "client": "", "actions": numbered, "aspect": 1.5}))
        self.pictures.clear()
        return json.loads(self._tab.screen(lambda: len(self.pictures) >= leaves_after) or "null")


def figures(screen):
    return {figure["label"]: figure["value"] for figure in screen["frame"]["headline"]}


def places(interim):
    left, right, bottom, top = interim["extent"]
    shares = np.frombuffer(base64.b64decode(interim["path"]), "<f4").reshape(-1, 2)
    return (left, bottom) + shares[~np.isnan(shares[:, 0])] * (right - left, top - bottom)


@pytest.mark.parametrize(
    "query", [SMO, f"{SMO}&task=nu", f"{SMO}&task=one-class", "data=wave&n=20&standardise=1"]
)
def test_the_interim_boundary_ends_at_the_boundary_of_the_fit_that_nobody_watched(query):
    page, scene = Page(query), linked(query)
    last = page.act()
    watched, alone = fitting.known_fit(scene), fitting.fit_once(scene)
    assert watched.alpha.tolist() == alone.alpha.tolist()
    assert last["solving"] is None and figures(last)["Certificate"] == "Optimal"
    assert all(each["frame"]["working"] and set(figures(each).values()) == {"–"} for each in page.pictures)
    assert [each["frame"]["drawing"] is None for each in page.pictures[:3]] == [False, True, True]
    interims = [places(interim) for each in page.pictures if (interim := each["solving"]["interim"])]
    assert not np.array_equal(interims[0], line := interims[-1]) and len(line) > 10
    if alone.points.task == "regression":
        assert line[:, 1] == pytest.approx(alone.along(line[:, 0]), abs=1e-3)
    else:
        assert np.abs(alone.decision(line)).max() < 0.05 * np.ptp(alone.f)


def test_a_download_that_overtakes_a_long_fit_does_not_wait_for_it():
    session = Session({"data": "moons", "n": "40"}, attend=lambda fit: None)
    session.perform({"type": "download", "name": "svm-points.csv"})
    assert session.visit.download is None and "still working" in session.visit.notices[0]
    assert fitting.known_fit(session.visit.scene) is None


def test_a_stopped_fit_is_in_no_cache_no_file_and_nobody_elses_way():
    page = Page(SMO)
    assert page.act(leaves_after=8) is None
    stopped = page.act({"type": "stop"}, {"type": "unfold", "name": "exports", "value": True})
    assert stopped["solving"]["isStopped"] and stopped["solving"]["interim"] and not page.pictures
    assert not stopped["frame"]["working"] and stopped["frame"]["fit"] is None
    assert "You stopped" in stopped["frame"]["sentence"] and "You stopped" in str(stopped["sidebar"]["share"])
    refused = page.act({"type": "download", "name": "svm-points.csv"})
    assert refused["download"] is None and "You stopped" in refused["notices"]["lines"][0]
    assert fitting.known_fit(linked(SMO)) is None
    assert figures(Page(SMO).act())["Certificate"] == "Optimal"
    assert page.act()["solving"] is None


@pytest.mark.parametrize("action", [{"type": "restart"}, {"type": "set", "name": "C", "value": 2}])
def test_after_a_stop_the_solver_goes_on_when_asked_or_for_another_fit(action):
    page = Page(SMO)
    page.act(leaves_after=2)
    page.act({"type": "stop"})
    assert figures(page.act(action))["Certificate"] == "Optimal"


def test_a_pin_is_solved_after_the_fit_and_can_be_stopped_alone(monkeypatch):
    page = Page(SMO)
    page.act({"type": "pin"}, {"type": "set", "name": "C", "value": 2})
    monkeypatch.setattr(fitting, "_at_rest", Memo(8))
    fitting.fit_at_rest(linked(f"{SMO}&C=2"))
    page.act(leaves_after=2)
    stopped = page.act({"type": "stop"})
    assert stopped["solving"]["interim"] is None and figures(stopped)["Certificate"] == "Optimal"


def test_an_open_question_gets_no_interim_boundary():
    page = Page("data=six-points&solver=smo&ask=w")
    page.act()
    assert page.pictures and not any(each["solving"]["interim"] for each in page.pictures)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        (SMO, {"Boundary so far"}),
        (f"{SMO}&plot=plotly", set()),
        ("classes=3&n=45", {"One of the SVMs so far"}),
    ],
)
def test_the_key_names_the_line_that_is_drawn(query, names):
    (page := Page(query)).act()
    interims = [each["solving"]["interim"] for each in page.pictures]
    assert interims and {each["name"] for each in interims if each} == names


@pytest.mark.parametrize("looks", [0, 1, 3, 5])
def test_a_tab_stops_reading_a_file_wherever_it_has_got_and_keeps_its_data(looks):
    tab, looked = site.Tab("tab", "", "data=xor"), count()
    content = "".join(f"{k},{k % 7},{'ab'[k % 2]}\n" for k in range(1200)).encode()
    tab.bring("table", "long.csv", content, lambda: next(looked) >= looks)
    screen = json.loads(tab.screen())
    assert "You stopped the reading of “long.csv”" in str(screen["sidebar"]) and "data=xor" in screen["query"]
    tab.bring("table", "long.csv", content, lambda: False)
    assert "600 a" in str(json.loads(tab.screen())["sidebar"])


@pytest.mark.parametrize("view", ["scores&Cs=1&gammas=1", "race", "saddle"])
def test_a_view_does_not_wait_for_a_model_that_it_does_not_show(view):
    session = Session(dict(parse_qsl(f"{SMO}&view={view}")), attend=lambda fit: None)
    assert session.update()["solving"] is None
    assert fitting.known_fit(scene_to_fit(session.visit.scene)) is None


def test_the_fit_on_the_other_columns_waits_for_the_boards_own():
    session = Session({"data": "penguins", "view": "columns"}, attend=lambda fit: None)
    assert "still working" in str(session.update()["frame"]["exhibit"])
    other = change_setting(session.visit.scene, "all_columns", True)
    assert fitting.known_fit(scene_to_fit(other)) is None


@pytest.mark.parametrize(
    ("view", "module"), [("path", path), ("loo", left_out), ("race", race), ("columns", columns)]
)
def test_a_views_work_stands_still_between_stop_and_go_on(monkeypatch, view, module):
    slices = []
    monkeypatch.setattr(module, "_jobs", Memo(1))
    monkeypatch.setattr(jobs.Job, "advance", lambda job: slices.append(job))

    def after(label, scene):
        frame = build_frame(show(scene), 1.5)
        (button,) = (each for each in blocks_in(frame["exhibit"], "button") if each["label"] == label)
        assert frame["working"] == (label == "Stop")
        return scene.with_view(paused=button["actions"][0]["value"])

    scene = linked(f"data=penguins&view={view}")
    assert after("Go on", after("Stop", scene)) == scene and len(slices) == 1


def test_a_long_first_step_waits_until_its_progress_has_been_shown(monkeypatch):
    monkeypatch.setattr(jobs, "SLICE_SECONDS", 0.01)
    monkeypatch.setattr(jobs, "own_seconds", count().__next__)

    def work():
        jobs.time.sleep(0.01)
        checkpoint()
        yield "result"

    job = jobs.Job(work)
    job.advance()
    assert (job.results, job.is_done) == ([], False)
    while not job.is_done:
        job.advance()
    assert job.results == ["result"]
