"""One visitor's Scene, and the bookkeeping that applies each of the board's actions exactly once."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from svm_core import InputError
from svm_playground.board.frame import DEFAULT_ASPECT, Json, read_aspect
from svm_playground.exhibits.catalogue import staged
from svm_playground.lessons.course import find_step, opening_scene, read_address, without_lesson
from svm_playground.lessons.facts import changed
from svm_playground.lessons.story import earns_reveal
from svm_playground.scene import checks
from svm_playground.scene.actions import apply_action
from svm_playground.scene.document import from_document
from svm_playground.scene.fits import fit_at_rest
from svm_playground.scene.history import History
from svm_playground.scene.settings import PAGE_VIEWS
from svm_playground.scene.state import Scene

_MAX_ACTIONS = 5_000
_MAX_CLIENTS = 50


@dataclass
class Desk:
    """Streamlit merges quick changes of a component's state and resends old state to a new session.

    So the board numbers its actions and sends all that are not yet acknowledged, addressed to `session`.
    """

    history: History
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    page: str | None = None
    # The visitor's own work, set aside during a lesson.
    shelved: History | None = None
    client: str = ""
    # Each page's board is a client of its own, and an earlier one's state can come round again.
    acknowledgements: dict[str, int] = field(default_factory=dict)
    aspect: float = DEFAULT_ASPECT
    probe: list[float] | None = None
    notices: list[str] = field(default_factory=list)
    notice_count: int = 0

    @property
    def scene(self) -> Scene:
        return self.history.scene

    @property
    def acknowledged(self) -> int:
        return self.acknowledgements.get(self.client, 0)

    @property
    def wanted_page(self) -> str:
        """The page that shows the Scene's lesson or view."""
        view = self.scene.view
        return (
            "lessons"
            if view.lesson
            else next(page for page, views in PAGE_VIEWS.items() if view.view in views)
        )

    def go(self, scene: Scene) -> None:
        """Undo stays within a lesson's step, and leads back to the visitor's own work after the lesson."""
        now, new = self.scene.view, scene.view
        if new.lesson and (now.lesson, now.step, now.question) != (new.lesson, new.step, new.question):
            self.shelved, self.history = self.shelved or self.history, History(scene)
        elif self.shelved and not new.lesson:
            self.history = self.shelved
            self.shelved = None
        self.history.go(scene)

    def enter(self, page: str) -> None:
        """Follow the visitor to a page, with the same points and fit."""
        self.page = page
        if self.wanted_page != page:
            scene = without_lesson(self.scene) if self.scene.view.lesson else self.scene
            self.go(scene.with_view(view=next(iter(PAGE_VIEWS[page])), position=0))

    def open(self, params: Mapping[str, str], *, keep_presenting: bool = False) -> None:
        scene, notices = read_address(params)
        if scene.view.view == "contents" and "v" not in params:
            own = self.shelved.scene if self.shelved else self.scene
            scene = (without_lesson(own) if own.view.lesson else own).with_view(view="contents")
        self.go(scene.with_view(present=self.scene.view.present) if keep_presenting else scene)
        self.notify(*notices)

    def keep_reveal(self) -> None:
        """Once a step's goal has been met, its explanation stays while the student plays on."""
        scene = self.scene
        if not scene.view.lesson:
            return
        with suppress(InputError):
            step = find_step(scene)[1]
            if scene.view.reveal or earns_reveal(scene, fit_at_rest(staged(scene)), step):
                self.go(scene.with_view(reveal=True, layers=step.reveals or scene.view.layers))

    def notify(self, *notices: str) -> None:
        self.notices = list(notices)
        self.notice_count += 1

    def receive(self, outbox: object) -> None:
        if not isinstance(outbox, dict) or outbox.get("session") != self.session:
            return
        try:
            self.client = checks.text(outbox.get("client"), "the client")
            if self.client not in self.acknowledgements and len(self.acknowledgements) >= _MAX_CLIENTS:
                del self.acknowledgements[next(iter(self.acknowledgements))]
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
        self.acknowledgements[self.client] = number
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
            elif action.get("type") == "open":
                self.open(dict(parse_qsl(checks.text(action.get("query"), "a query"))), keep_presenting=True)
            elif action.get("type") == "solve":
                solved = changed(opening_scene(self.scene), find_step(self.scene)[1].solution)
                self.go(solved.with_view(reveal=True))
            else:
                self.history.go(apply_action(self.scene, action), joins=action.get("joins") is True)
        except InputError as error:
            self.notify(str(error))
