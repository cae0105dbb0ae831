"""The live channel: a WebSocket for previews. Streamlit's guards do not cover routes of our own."""

import time
from urllib.parse import urlsplit

import anyio
from anyio.abc import ObjectSendStream
from anyio.streams.memory import MemoryObjectReceiveStream
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from svm_playground.hosts.streamlit.patches import Patcher
from svm_playground.hosts.streamlit.turns import ONGOING, Door, in_turn
from svm_playground.session.messages import LiveAnswer
from svm_playground.session.preview import Preview

MAX_MESSAGE_LENGTH = 600_000
MAX_CONNECTIONS = 300
MAX_WAITING = 8
REPLIES_PER_SECOND = 125
_REST_PER_WAIT = 4
_LONGEST_REST = 0.5
# Requests that follow more closely than this are a gesture's.
_LONGEST_GAP = 0.25
# Windows's coarse clock alone gives waits this long.
_USUAL_WAIT = 0.016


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
    except* WebSocketDisconnect:
        pass
    finally:
        _open_sockets.discard(id(socket))


async def _converse(socket: WebSocket) -> None:
    """Requests are read while one is solved, so that the next solve is for the newest."""
    inbox, waiting = anyio.create_memory_object_stream[str](MAX_WAITING)
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(_answer_in_turn, socket, waiting)
        with inbox:
            refusal = await _read(socket, inbox)
        tasks.cancel_scope.cancel()
    if refusal:
        await socket.close(refusal)


async def _read(socket: WebSocket, inbox: ObjectSendStream[str]) -> int | None:
    """Until the visitor leaves, or a message is refused with the code that is returned."""
    while (message := await socket.receive())["type"] == "websocket.receive":
        if (text := message.get("text")) is None:
            return status.WS_1003_UNSUPPORTED_DATA
        if len(text) > MAX_MESSAGE_LENGTH:
            return status.WS_1009_MESSAGE_TOO_BIG
        await inbox.send(text)
    return None


async def _answer_in_turn(socket: WebSocket, waiting: MemoryObjectReceiveStream[str]) -> None:
    preview, patcher = Preview(), Patcher()
    # A thread of its own, outside the shared pool: slow solves cannot queue in front of anyone else.
    own_thread = anyio.CapacityLimiter(1)
    gesture_ends = 0.0
    with waiting:
        async for first in waiting:
            next_turn = anyio.current_time() + 1 / REPLIES_PER_SECOND
            texts = [
                first,
                *(waiting.receive_nowait() for _ in range(waiting.statistics().current_buffer_used)),
            ]
            door = ONGOING if anyio.current_time() < gesture_ends else None
            reply, waited = await anyio.to_thread.run_sync(
                _answer, preview, patcher, texts, door, limiter=own_thread
            )
            await socket.send_bytes(reply)
            # Drags would take every spare moment. On a busy server they give way, so that clicks stay quick.
            rest = min(_REST_PER_WAIT * waited, _LONGEST_REST) if waited > _USUAL_WAIT else 0
            await anyio.sleep_until(max(next_turn, anyio.current_time() + rest))
            gesture_ends = anyio.current_time() + _LONGEST_GAP


def _answer(preview: Preview, patcher: Patcher, texts: list[str], door: Door | None) -> tuple[bytes, float]:
    """The reply, and the seconds that making it shared with this server's other work."""
    began, used = time.process_time(), time.thread_time()
    with in_turn(door):
        reply = preview.encoded_answer(
            texts,
            lambda reply: patcher.packed(LiveAnswer(requests=len(texts), reply=reply)),
            is_late=time.process_time() - began > _USUAL_WAIT,
        )
    return reply, time.process_time() - began - (time.thread_time() - used)
