"""The board as a Streamlit component."""

import json
from dataclasses import asdict

import streamlit as st

from svm_core.io.limits import MAX_FILE_BYTES
from svm_playground.board import live
from svm_playground.board.class_link import class_link
from svm_playground.board.desk import Desk
from svm_playground.board.frame import Json, build_frame, build_probe
from svm_playground.board.messages import receive
from svm_playground.board.routes import STATIC
from svm_playground.exhibits.catalogue import staged
from svm_playground.faults import contained
from svm_playground.scene.document import to_document
from svm_playground.scene.fits import Unfitted, fit_at_rest
from svm_playground.scene.link import write_link
from svm_playground.scene.points import points_of
from svm_playground.scene.settings import HIDEABLE, MAX_CAPTION, PAGE_VIEWS, SETTINGS
from svm_playground.scene.state import Scene

_KEY = "board"
_CONTROLS = {name: asdict(setting) for name, setting in SETTINGS.items() if setting.part == "model"}

# Plotly puts its styles in the document's head, where a shadow root would not see them.
_mount = st.components.v2.component(
    "svm_board", js=(STATIC / "loader.js").read_text(encoding="utf-8"), isolate_styles=False
)


def collect_actions(desk: Desk) -> None:
    """Apply what the board has committed. Calling it again changes nothing."""
    receive(desk, st.session_state.get(_KEY, {}).get("outbox"))


def _live_scene(scene: Scene) -> str | None:
    if not live.small_enough(scene):
        return None
    text = json.dumps(to_document(scene))
    return text if len(text) < 0.85 * live.MAX_MESSAGE_LENGTH else None


def _picture(desk: Desk) -> Json:
    """If drawing fails, the board still shows the points and its controls, which are the way out."""
    scene, errors = desk.scene, list[str]()
    with contained(errors.append):
        fit, ghost = fit_at_rest(staged(scene)), fit_at_rest(scene.view.ghost) if scene.view.ghost else None
        return {"frame": build_frame(scene, fit, ghost, desk.aspect), "probe": build_probe(fit, desk.probe)}
    plain, no_fit = (
        scene.with_view(view="board", lesson=""),
        Unfitted(points_of(scene.data), errors[0], "a boundary"),
    )
    return {"frame": build_frame(plain, no_fit, None, desk.aspect), "probe": None}


def _class_link(desk: Desk) -> Json | None:
    if desk.link_draft is None:
        return None
    errors: list[str] = []
    with contained(errors.append):
        return class_link(desk.scene, desk.link_draft, str(st.get_option("server.address") or ""))
    return {"text": "", "code": "", "warning": errors[0], "file": ""}


def show_board(desk: Desk) -> None:
    scene, link = desk.scene, write_link(desk.scene)
    _mount(
        key=_KEY,
        on_outbox_change=lambda: None,
        data={
            "session": desk.session,
            "client": desk.client,
            "acknowledged": desk.acknowledged,
            "aspect": desk.aspect,
            **_picture(desk),
            "liveScene": _live_scene(scene),
            "livePoints": live.MAX_POINTS,
            "controls": _CONTROLS,
            "views": PAGE_VIEWS[desk.page or ""],
            "canUndo": bool(desk.history.past),
            "canRedo": bool(desk.history.future),
            "link": {"query": link.query, "omission": link.omission},
            "notices": {"count": desk.notice_count, "lines": desk.notices},
            "records": desk.records(),
            "recall": desk.keeping.request(desk.work),
            "dialog": desk.dialog,
            "download": desk.download,
            "classLink": _class_link(desk),
            "hideable": HIDEABLE,
            "longestCaption": MAX_CAPTION,
            "largestFile": MAX_FILE_BYTES,
        },
    )
