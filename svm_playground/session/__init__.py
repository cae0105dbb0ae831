"""One visitor's playground, for any host: messages in, and all that is shown out."""

import json
import secrets
from collections.abc import Callable, Mapping

from svm_core.io.limits import MAX_FILE_BYTES
from svm_playground.blocks import lazy_fold, verbatim
from svm_playground.blocks.kinds import Block
from svm_playground.faults import contained, or_else
from svm_playground.lessons.course import step_link
from svm_playground.panels.data import data_panel
from svm_playground.panels.errors import error_charts, error_title
from svm_playground.panels.share import share_panel
from svm_playground.scene.action_types import read_action
from svm_playground.scene.document import to_document
from svm_playground.scene.fits import Unfitted
from svm_playground.scene.hidden import hidden, hideable, is_asking
from svm_playground.scene.link import write_link
from svm_playground.scene.pages import PAGE_VIEWS
from svm_playground.scene.points import points_of
from svm_playground.scene.question_settings import NO_REPLIES
from svm_playground.scene.schema import Pair, checked
from svm_playground.scene.settings import MAX_CAPTION
from svm_playground.scene.state import Scene
from svm_playground.session import bringing, preview
from svm_playground.session.class_link import class_link, no_link
from svm_playground.session.frame import DEFAULT_ASPECT, Frame, build_frame, usable_aspect
from svm_playground.session.glossary import explanations
from svm_playground.session.messages import LinkState, Message, Panels, Screen, Update
from svm_playground.session.performing import perform
from svm_playground.session.probe import Probe, build_probe
from svm_playground.session.solving import Attend, Solver
from svm_playground.session.visit import Visit
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.shown import Shown

_MAX_CLIENTS = 50


def _link_state(scene: Scene) -> LinkState:
    link, step = write_link(scene), step_link(scene)
    unanswered = write_link(scene.with_view(**NO_REPLIES)) if scene.view.ask else link
    return {"query": link.query, "omission": link.omission, "step": step, "copied": step or unanswered.query}


class Session:
    """`listening_on` is the address of the host's server, or None if the Session runs in the browser."""

    def __init__(
        self,
        address: Mapping[str, str],
        listening_on: str | None = "",
        name: str = "",
        attend: Attend | None = None,
    ) -> None:
        self.visit = Visit.arriving(address)
        self.visit.solver = Solver(attend)
        self.name = name or secrets.token_hex(8)
        self._listening_on = listening_on
        self._aspect = DEFAULT_ASPECT
        self._probe: Pair | None = None
        self._sent_download: object = None
        self._interim: tuple[object, Frame, Probe | None] | None = None
        self._frame_number = self.held_frame = 0
        # Each page's board is a client of its own, and an earlier one's message can come round again.
        self._client = ""
        self._acknowledged: dict[str, int] = {}

    def handle(self, message: object) -> Screen:
        """A host that draws the panels by itself calls the three parts apart."""
        self.receive(message)
        return {**self.update(), **self.panels()}

    def receive(self, sent: object) -> None:
        """Perform each numbered action once. A message that was meant for an earlier session does nothing."""
        if not isinstance(sent, dict) or sent.get("session") != self.name:
            return
        with contained(lambda reason: self.visit.notify(f"The board sent something unreadable: {reason}")):
            message = checked(sent, Message)
            self._client, self._probe = message["client"], message.get("probe")
            self.held_frame = message.get("heldFrame", 0)
            self._aspect = usable_aspect(message["aspect"])
            self.visit.keeping.held_parts = frozenset(message.get("held", []))
            if self._client not in self._acknowledged and len(self._acknowledged) >= _MAX_CLIENTS:
                del self._acknowledged[next(iter(self._acknowledged))]
            for action in message["actions"]:
                if (number := checked(action.get("number"), int)) > self._acknowledged.get(self._client, 0):
                    # In this order: a host may end the wait for a file, and the action then comes again.
                    self.perform(action)
                    self._acknowledged[self._client] = number

    def perform(self, action: object) -> None:
        # A file is large, so once the board has been sent it, the next action drops it.
        if self.visit.download is self._sent_download:
            self.visit.download = None
        with contained(self.visit.notify):
            perform(self.visit, read_action(action))
        self.visit.moved()

    def bring(self, uploader: str, name: str, content: bytes) -> None:
        bringing.bring(self.visit, uploader, name, content)

    def update(self) -> Update:
        """During a long fit, the board shows how far that has got, and asks again."""
        # By the update after this one, another page's board may have taken its place.
        visit, held, self.held_frame = self.visit, self.held_frame, 0
        # The picture meets the same fault, and tells of it.
        with contained(lambda _: None):
            visit.solver.work_on(visit.scene)
        with contained(visit.notify):
            visit.mark_step()
        visit.drop_old_notices()
        scene, draft = visit.scene, visit.link_draft
        solving = visit.solver.state(scene, self._aspect)
        frame, probe = self._frame(held, is_solving=bool(solving and not solving["isStopped"]))
        self._sent_download, notation = visit.download, notation_of(scene)
        live_scene = json.dumps(to_document(scene)) if preview.small_enough(scene) else None
        return {
            "session": self.name,
            "client": self._client,
            "acknowledged": self._acknowledged.get(self._client, 0),
            "aspect": self._aspect,
            "frame": frame,
            "frameNumber": self._frame_number,
            "probe": probe,
            "solving": solving,
            "liveScene": live_scene if live_scene and len(live_scene) < preview.MAX_SCENE_LENGTH else None,
            "views": {name: notation.in_label(title) for name, title in PAGE_VIEWS[visit.page or ""].items()},
            "canUndo": bool(visit.history.past) and not is_asking(scene),
            "canRedo": bool(visit.history.future) and not is_asking(scene),
            "link": _link_state(scene),
            "progress": visit.progress.stored() if visit.wanted_page == "lessons" else None,
            "notices": {"count": visit.notice_count, "lines": visit.notices},
            "typedRefusals": visit.typed_refusals,
            "records": visit.records(),
            "recall": visit.keeping.request(visit.work),
            "dialog": visit.dialog,
            "classLink": draft and or_else(lambda: class_link(scene, draft, self._listening_on), no_link),
            "download": visit.download,
            "unfolded": sorted(visit.unfolded),
            "glossary": explanations(notation, scene.data.task),
            "hideable": hideable(scene),
            "limits": {"livePoints": preview.MAX_POINTS, "caption": MAX_CAPTION, "fileBytes": MAX_FILE_BYTES},
        }

    def _frame(self, held: int, *, is_solving: bool) -> tuple[Frame, Probe | None]:
        """While a fit runs only its boundary changes, and many points take long to send and to paint."""
        sources = self.visit.scene, self._aspect, self._probe, self.visit.solver.unfinished
        if is_solving and self._interim and self._interim[0] == sources:
            _, frame, probe = self._interim
            if held == self._frame_number:
                frame = {**frame, "drawing": None, "figure": None}
            return frame, probe
        frame, probe = or_else(self._picture, self._points_alone)
        self._interim = (sources, frame, probe) if is_solving and not frame["working"] else None
        self._frame_number += is_solving
        frame["working"] |= is_solving
        return frame, probe

    def _picture(self) -> tuple[Frame, Probe | None]:
        shown = self.visit.shown()
        return build_frame(shown, self._aspect, progress=self.visit.progress), build_probe(shown, self._probe)

    def _points_alone(self, reason: str) -> tuple[Frame, Probe | None]:
        """If drawing fails, the board still shows the points and its controls, which are the way out."""
        scene = self.visit.scene.with_view(view="board", lesson="")
        unfitted = Unfitted(points_of(scene.data), reason, "a boundary")
        return build_frame(Shown(scene, unfitted, unfitted), self._aspect), None

    def panels(self) -> Panels:
        visit, scene, stays_here = self.visit, self.visit.scene, self._listening_on is None

        def panel(name: str, make: Callable[[], list[Block]]) -> list[Block]:
            is_shown = name not in hidden(scene) and not scene.view.present and visit.page != "lessons"
            return or_else(make, lambda reason: [verbatim(reason, "bad")]) if is_shown else []

        def errors() -> list[Block]:
            title = error_title(scene.data.chosen_task)
            return [lazy_fold("errors", title, visit.unfolded, lambda: error_charts(visit.shown().drawn))]

        return {
            "sidebar": {
                "data": panel("data", lambda: data_panel(scene, visit.work, visit.unfolded, stays_here)),
                "share": panel(
                    "share", lambda: share_panel(scene, visit.unfolded, visit.figure_size, visit.shown)
                ),
            },
            "below": []
            if visit.page or is_asking(scene) or "more" not in visit.unfolded
            else panel("details", errors),
        }
