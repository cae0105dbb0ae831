"""A seeded walk through the tasks, by what the page offers. The fixtures fail on any logged error."""

import json
import os
import random

import numpy as np
import pytest

from svm_playground.exports.downloads import DOWNLOADS
from svm_playground.scene.document import read_file, write_file
from svm_playground.scene.pages import PAGE_VIEWS
from svm_playground.scene.task_settings import TASKS
from svm_playground.session import Session
from tests.app.visits import act, bring, points, reloaded
from tests.scenes import blocks_in

WALKS = int(os.environ.get("FAMILY_WALKS", "10"))
STEPS = 30


def table(rng):
    values = (
        np.random.RandomState(rng.randrange(99)).randn(rng.choice([6, 40]), rng.choice([1, 2, 5])).round(2)
    )
    classes = rng.choice([[], ["no", "yes"], ["<b>", "$x$", "=1", "d"]])
    header = [*"abcde"[: values.shape[1]], *["label"] * bool(classes)]
    rows = ([*map(str, row), *classes[at % max(len(classes), 1) :][:1]] for at, row in enumerate(values))
    return "\n".join(map(",".join, [header, *rows]))


def uses_of(block, rng):
    """The actions that a visitor could send through this block."""

    def setting(value):
        return [{"type": "set", "name": block["key"], "value": value}]

    match block["kind"]:
        case "button" if block["actions"]:
            return block["actions"]
        case "choice":
            return setting(rng.choice(list(block["options"])))
        case "switch":
            return setting(rng.random() < 0.6)
        case "slider":
            return setting(rng.choice([block["low"], block["high"]]))
        case "entry" if block["key"] == "classes":
            return setting(rng.randint(3, 10))
    return []


def edit(session, frame, rng):
    on_board, kind = points(session), rng.choice(["add", "move", "flip", "erase", "row", "handle"])
    left, right, bottom, top = frame["home"]
    place = [rng.uniform(left, right), rng.uniform(bottom, top)]
    if kind == "row":
        act(session, "row", field="new", cells=[*map(str, place), *rng.choice([[], ["A"], ["new"], ["+1"]])])
    elif kind == "handle":
        act(session, "handle", "tube", to=place)
    elif kind == "add" or not len(on_board):
        act(session, "add", point=[*place, rng.choice([-1, *range(1, max(len(frame["classLabels"]), 2))])])
    else:
        index = rng.randrange(len(on_board))
        act(session, kind, index=index, at=on_board.X[index].tolist(), to=place)


def take_step(session, screen, rng):
    kind = rng.choice([*["control"] * 4, "task", "task", "edit", "edit", "page", "file", "other", "reload"])
    if kind == "control":
        frame = screen["frame"]
        parts = frame["controls"], frame["remedies"], frame["exhibit"] or [], screen["sidebar"]["data"]
        offered = [uses for part in parts for block in blocks_in(part) if (uses := uses_of(block, rng))]
        for action in rng.choice(offered or [[]]):
            session.perform(action)
    elif kind == "task":
        act(session, "set", "task", value=rng.choice(list(TASKS)))
    elif kind == "edit":
        edit(session, screen["frame"], rng)
    elif kind == "page":
        session.visit.enter(page := rng.choice(["", "", "duality", "solver", "kernels", "explore"]))
        act(session, "set", "view", value=rng.choice(list(PAGE_VIEWS[page])))
    elif kind == "file":
        bring(session, "table", table(rng))
    elif kind == "other":
        act(session, rng.choice(["undo", "undo", "redo", "pin", "draw", "revert", "clear"]))
        act(session, "download", rng.choice(DOWNLOADS).name)
    else:
        later = reloaded(session)
        assert (later.visit.scene.data, later.visit.scene.model) == (
            session.visit.scene.data,
            session.visit.scene.model,
        )
        return later
    return session


@pytest.mark.parametrize("seed", range(WALKS))
def test_a_walk_through_the_tasks_meets_no_fault(seed):
    rng = random.Random(seed)
    session = Session({"n": "40", "data": rng.choice(["moons", "penguins", "iris"]), "probe": "1, 1"})
    for _ in range(STEPS):
        session.visit.unfolded = frozenset({"data", "more", "errors", "share", "downloads", "columns"})
        screen = json.loads(json.dumps(session.handle(None), allow_nan=False))
        scene = session.visit.scene
        assert screen["frame"]["settings"]["task"] == scene.data.chosen_task
        assert read_file(write_file(scene).encode()) == scene
        session = take_step(session, screen, rng)
