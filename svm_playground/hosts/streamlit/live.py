"""The live channel: a WebSocket for previews. Streamlit's guards do not cover routes of our own."""

import time
from urllib.parse import urlsplit

import anyio
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from svm_playground.session.preview import Preview

MAX_MESSAGE_LENGTH = 600_000
MAX_CONNECTIONS = 300
MESSAGES_PER_SECOND = 125
_REST_PER_WAIT = 4
_LONGEST_REST = 0.5
# A browser on the same machine causes waits this long, and so does Windows's coarse clock.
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
    except WebSocketDisconnect:
        pass
    finally:
        _open_sockets.discard(id(socket))


async def _converse(socket: WebSocket) -> None:
    preview = Preview()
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
        reply, waited = await anyio.to_thread.run_sync(_answer, preview, text, limiter=own_thread)
        await socket.send_text(reply)
        # Drags would take every spare moment. On a busy server they give way, so that clicks stay quick.
        rest = min(_REST_PER_WAIT * waited, _LONGEST_REST) if waited > _USUAL_WAIT else 0
        await anyio.sleep_until(max(next_turn, anyio.current_time() + rest))


def _answer(preview: Preview, text: str) -> tuple[str, float]:
    """The reply, and the seconds that making it spent waiting for other work."""
    began, used = time.perf_counter(), time.thread_time()
    reply = preview.answer(text)
    return reply, time.perf_counter() - began - (time.thread_time() - used)
