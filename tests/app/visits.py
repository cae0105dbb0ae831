"""Steps of a visitor who brings files, taken through a Session."""

import json

from svm_playground.scene.points import points_of
from svm_playground.session import Session
from tests.scenes import blocks_in


def bringing(content, name="mine.csv", **address):
    session = Session(address)
    bring(session, "table", content, name)
    return session


def bring(session, uploader, content, name="other.csv"):
    session.bring(uploader, name, content.encode() if isinstance(content, str) else content)
    session.visit.moved()


def act(session, kind, name=None, **more):
    session.perform({"type": kind, "name": name, **more})


def points(session):
    return points_of(session.visit.scene.data)


def panel(session, kind=None):
    act(session, "unfold", "data", value=True)
    return list(blocks_in(session.panels()["sidebar"]["data"], kind))


def reloaded(session):
    """A new session at the same address, with what the browser kept."""
    later = Session(session.visit.address())
    if records := json.loads(json.dumps(session.visit.records())):
        act(later, "restore", scene=records[-1], tiles=[])
    return later
