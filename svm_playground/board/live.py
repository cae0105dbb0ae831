"""The live channel: a WebSocket that refits while a gesture is still going on.

It keeps nothing of value. The board sends the committed Scene and the actions since, so any
connection, to any copy of the server, can answer. Streamlit's guards do not cover routes of our own.
"""

import json
import time
from urllib.parse import urlsplit

import anyio
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from svm_core import InputError
from svm_playground.board.frame import Json, build_frame, build_probe, read_aspect
from svm_playground.exhibits.catalogue import staged
from svm_playground.faults import contained
from svm_playground.scene import checks
from svm_playground.scene.actions import apply_action
from svm_playground.scene.document import from_document
from svm_playground.scene.fits import Fit, Fitted, fit_in_motion, known_fit
from svm_playground.scene.points import points_of
from svm_playground.scene.state import Scene

MAX_POINTS = 3_000
MAX_MESSAGE_LENGTH = 600_000
MAX_ACTIONS = 400
MAX_CONNECTIONS = 300
MESSAGES_PER_SECOND = 125
SOLVE_SECONDS = 0.5
_REST_PER_WAIT = 4
_LONGEST_REST = 0.25
# A browser on the same machine causes waits this long, and so does Windows's coarse clock.
_USUAL_WAIT = 0.016


def small_enough(scene: Scene) -> bool:
    return all(len(points_of(part.data)) <= MAX_POINTS for part in (scene, scene.view.ghost) if part)


class Conversation:
    """Answers one connection's messages, in order."""

    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._last_fit: Fit | None = None
        self._ghost: tuple[Scene, Fit] | None = None

    def answer(self, text: str) -> str:
        errors: list[str] = []
        with contained(errors.append):
            return json.dumps(self._reply(checks.parsed(text)), allow_nan=False)
        return json.dumps({"error": errors[0]})

    def _reply(self, message: Json) -> Json:
        deadline = time.monotonic() + SOLVE_SECONDS
        if "scene" in message:
            self._scene = None  # A refused scene must not leave an older one in force.
            self._scene = from_document(checks.mapping(message["scene"], "the scene"))
            self._last_fit = known_fit(staged(self._scene)) or self._last_fit
        if self._scene is None:
            raise InputError("Send the scene first.")
        scene, aspect = self._scene, read_aspect(message.get("aspect"))
        actions = checks.sequence(message.get("actions"), "the actions", MAX_ACTIONS)
        for action in actions:
            scene = apply_action(scene, checks.mapping(action, "an action"))
            if time.monotonic() > deadline:
                raise InputError("These actions take too long to apply live.")
        if not small_enough(scene):
            raise InputError(f"Live refits are limited to {MAX_POINTS:,} points.")
        fit = fit_in_motion(staged(scene), self._last_fit, SOLVE_SECONDS)
        if isinstance(fit, Fitted):
            self._last_fit = fit
        return {
            "frame": build_frame(scene, fit, self._ghost_fit(scene), aspect, at_rest=False)
            if actions
            else None,
            "probe": build_probe(fit, message.get("probe")),
        }

    def _ghost_fit(self, scene: Scene) -> Fit | None:
        ghost = scene.view.ghost
        if ghost is None:
            return None
        if self._ghost is None or self._ghost[0] != ghost:
            self._ghost = ghost, fit_in_motion(ghost, self._last_fit, SOLVE_SECONDS)
        return self._ghost[1]


def _from_own_page(socket: WebSocket) -> bool:
    try:
        origin = urlsplit(socket.headers.get("origin", ""))
    except ValueError:
        return False
    return (
        origin.scheme in ("http", "https") and origin.netloc.lower() == socket.headers.get("host", "").lower()
    )


_open_sockets: set[int] = set()


async def live_channel(socket: WebSocket) -> None:
    if not _from_own_page(socket) or len(_open_sockets) >= MAX_CONNECTIONS:
        await socket.close(status.WS_1008_POLICY_VIOLATION)
        return
    _open_sockets.add(id(socket))
    try:
        await socket.accept()
        await _converse(socket)
    except WebSocketDisconnect:
        pass
    finally:
        _open_sockets.discard(id(socket))


async def _converse(socket: WebSocket) -> None:
    conversation = Conversation()
    # A thread of its own, outside the shared pool: slow solves cannot queue in front of anyone else.
    own_thread = anyio.CapacityLimiter(1)
    while (message := await socket.receive())["type"] == "websocket.receive":
        next_turn = anyio.current_time() + 1 / MESSAGES_PER_SECOND
        text = message.get("text")
        if text is None or len(text) > MAX_MESSAGE_LENGTH:
            await socket.close(
                status.WS_1003_UNSUPPORTED_DATA if text is None else status.WS_1009_MESSAGE_TOO_BIG
            )
            return
        reply, waited = await anyio.to_thread.run_sync(_answer, conversation, text, limiter=own_thread)
        await socket.send_text(reply)
        # Drags would take every spare moment. On a busy server they give way, so that clicks stay quick.
        rest = min(_REST_PER_WAIT * waited, _LONGEST_REST) if waited > _USUAL_WAIT else 0
        await anyio.sleep_until(max(next_turn, anyio.current_time() + rest))


def _answer(conversation: Conversation, text: str) -> tuple[str, float]:
    """The reply, and the seconds that making it spent waiting for other work."""
    began, used = time.perf_counter(), time.thread_time()
    reply = conversation.answer(text)
    return reply, time.perf_counter() - began - (time.thread_time() - used)
