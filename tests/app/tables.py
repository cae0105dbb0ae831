"""A small table of trees, and the data panel's controls."""

import numpy as np

from tests.app.visits import act, panel, points

VALUES = (np.random.RandomState(0).randn(60, 4) + np.arange(60)[:, None] % 3).round(3)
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
