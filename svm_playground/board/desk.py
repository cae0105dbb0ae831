"""One visitor's Scene, and the bookkeeping that applies each of the board's actions exactly once."""

import secrets
from dataclasses import dataclass, field

from svm_core import InputError
from svm_playground.board.frame import DEFAULT_ASPECT, Json, read_aspect
from svm_playground.scene import checks
from svm_playground.scene.actions import apply_action
from svm_playground.scene.document import from_document
from svm_playground.scene.history import History
from svm_playground.scene.state import Scene

_MAX_ACTIONS = 5_000


@dataclass
class Desk:
    """Streamlit merges quick changes of a component's state and resends old state to a new session.

    So the board numbers its actions and sends all that are not yet acknowledged, addressed to `session`.
    """

    history: History
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    client: str = ""
    acknowledged: int = 0
    aspect: float = DEFAULT_ASPECT
    probe: list[float] | None = None
    notices: list[str] = field(default_factory=list)
    notice_count: int = 0

    @property
    def scene(self) -> Scene:
        return self.history.scene

    def go(self, scene: Scene) -> None:
        self.history.go(scene)

    def notify(self, *notices: str) -> None:
        self.notices = list(notices)
        self.notice_count += 1

    def receive(self, outbox: object) -> None:
        if not isinstance(outbox, dict) or outbox.get("session") != self.session:
            return
        try:
            if (client := checks.text(outbox.get("client"), "the client")) != self.client:
                self.client, self.acknowledged = client, 0
            self.aspect = read_aspect(outbox.get("aspect"))
            probe = outbox.get("probe")
            self.probe = None if probe is None else checks.numbers(probe, "the probe", 2)
            for action in checks.sequence(outbox.get("actions"), "the actions", _MAX_ACTIONS):
                self._apply_once(checks.mapping(action, "an action"))
        except InputError as error:
            self.notices = [f"The board sent something unreadable: {error}"]

    def _apply_once(self, action: Json) -> None:
        number = checks.index(action.get("number"), "an action's number", 2**53)
        if number <= self.acknowledged:
            return
        self.acknowledged = number
        try:
            if action.get("type") == "undo":
                self.history.undo()
            elif action.get("type") == "redo":
                self.history.redo()
            elif action.get("type") == "restore":
                self.history = History(
                    from_document(checks.parsed(checks.text(action.get("scene"), "a scene")))
                )
                self.notify()
            else:
                self.history.go(apply_action(self.scene, action), joins=action.get("joins") is True)
        except InputError as error:
            self.notify(str(error))
