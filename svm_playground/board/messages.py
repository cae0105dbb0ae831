"""Applying each of the board's actions exactly once.

Streamlit merges quick changes of a component's state and resends old state to a new session. So the board
numbers its actions and sends all that are not yet acknowledged, addressed to one session.
"""

from urllib.parse import parse_qsl

from svm_core import InputError
from svm_playground.board.desk import Desk
from svm_playground.board.frame import Json, read_aspect
from svm_playground.board.restoring import kept_scene, restore
from svm_playground.faults import contained
from svm_playground.lessons.course import find_step, opening_scene
from svm_playground.lessons.facts import changed
from svm_playground.scene import checks
from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import change_setting

_MAX_ACTIONS = 5_000
_MAX_CLIENTS = 50


def receive(desk: Desk, outbox: object) -> None:
    if not isinstance(outbox, dict) or outbox.get("session") != desk.session:
        return
    try:
        desk.client = checks.text(outbox.get("client"), "the client")
        if desk.client not in desk.acknowledgements and len(desk.acknowledgements) >= _MAX_CLIENTS:
            del desk.acknowledgements[next(iter(desk.acknowledgements))]
        desk.aspect = read_aspect(outbox.get("aspect"))
        probe = outbox.get("probe")
        desk.probe = None if probe is None else checks.numbers(probe, "the probe", 2)
        held = checks.sequence(outbox.get("held", []), "the parts held", _MAX_ACTIONS)
        desk.keeping.held_parts = frozenset(checks.text(digest, "a part") for digest in held)
        for action in checks.sequence(outbox.get("actions"), "the actions", _MAX_ACTIONS):
            _apply_once(desk, checks.mapping(action, "an action"))
    except InputError as error:
        desk.notices = [f"The board sent something unreadable: {error}"]


def _apply_once(desk: Desk, action: Json) -> None:
    number = checks.index(action.get("number"), "an action's number", 2**53)
    if number <= desk.acknowledged:
        return
    desk.acknowledgements[desk.client] = number
    with contained(desk.notify):
        _apply(desk, action)
    desk.moved()


def _apply(desk: Desk, action: Json) -> None:
    match action.get("type"):
        case "undo":
            desk.history.undo()
        case "redo":
            desk.history.redo()
        case "restore":
            restore(desk, action)
        case "reopen":
            desk.go(kept_scene(desk, action.get("record")))
        case "open":
            desk.open(dict(parse_qsl(checks.text(action.get("query"), "a query"))), keep_presenting=True)
        case "solve":
            solved = changed(opening_scene(desk.scene), find_step(desk.scene)[1].solution)
            desk.go(solved.with_view(reveal=True))
        case "share":
            desk.go(change_setting(desk.scene, "share", action.get("value")))
        case "refuse":
            desk.refuse(checks.text(action.get("reason"), "the reason"))
        case "draft":
            draft = action.get("draft")
            desk.link_draft = None if draft is None else checks.mapping(draft, "the draft")
        case _:
            desk.history.go(apply_action(desk.scene, action), joins=action.get("joins") is True)
