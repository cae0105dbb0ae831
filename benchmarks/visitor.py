"""A visitor without a browser. It sends what the page sends, over Streamlit's socket and the live channel."""

import asyncio
import base64
import json
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

import numpy as np
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin, Subprotocol

from scripts.live_answers import LiveAnswers

Json = dict[str, Any]
_ASPECT = 1.3
_PATIENCE_SECONDS = 60
_RUNS_AGAIN = ForwardMsg.FINISHED_EARLY_FOR_RERUN
# Each visitor adds a point at this height and an x of its own. No other point lies there.
_MARK_HEIGHT = 0.123456789


def positions(frame: Json) -> np.ndarray[Any, Any]:
    return np.frombuffer(base64.b64decode(frame["drawing"]["dots"]["xy"]["bdata"])).reshape(-1, 2)


class Visitor(AsyncExitStack):
    """Every method fails on an error, or on a frame that holds another visitor's mark."""

    def __init__(self, url: str, number: int) -> None:
        super().__init__()
        self.number = number
        self.board: Json = {}
        self._url, self._mark = url, number / 10_000
        self._query = self._page = self._session = self._scene_sent = ""
        self._widgets: dict[str, WidgetState] = {}
        self._ids: dict[str, str] = {}
        self._count, self._answers = 0, LiveAnswers()

    async def arrive(self, page: str, query: str) -> None:
        self._page, self._query = page, query
        self._streamlit = await self._connect("_stcore/stream", [Subprotocol("streamlit")])
        await self._rerun()
        await self.commit({"type": "unfold", "name": "data", "value": True})
        self._live = await self._connect("_playground/live", None)

    async def leave_mark(self) -> None:
        await self.act({"type": "add", "point": [self._mark, _MARK_HEIGHT, 1]})
        assert _MARK_HEIGHT in positions(self.board["frame"])[:, 1]

    async def act(self, action: Json) -> None:
        """Like the page, ask both ways at once. Done when Streamlit has drawn the whole page again."""
        await asyncio.gather(self.preview(action, is_committed=True), self.commit(action))

    async def preview(self, action: Json, *, is_committed: bool = False) -> None:
        scene = self.board["liveScene"]
        news = {} if scene == self._scene_sent else {"scene": json.loads(scene)}
        self._scene_sent = scene
        request = {"actions": [action], "aspect": _ASPECT, "probe": None, "isCommitted": is_committed}
        await self._live.send(json.dumps(news | request))
        packed = await asyncio.wait_for(self._live.recv(decode=False), _PATIENCE_SECONDS)
        reply = self._answers.read(packed)["reply"]
        assert "error" not in reply, reply
        if reply or not is_committed:
            self._check(reply["frame"])

    async def commit(self, *actions: Json) -> None:
        numbered = [{**action, "number": self._count + k} for k, action in enumerate(actions, start=1)]
        self._count += len(actions) or 1
        outbox = {
            "commit": self._count,
            "session": self.board["session"],
            "client": str(self.number),
            "actions": numbered,
            "aspect": _ASPECT,
            "probe": None,
        }
        self._widgets["board"] = WidgetState(id=self._ids["board"], json_value=json.dumps({"outbox": outbox}))
        await self._rerun()
        assert not actions or self.board["acknowledged"] == self._count

    async def act_to_the_end(self, action: Json) -> None:
        """Like the page, ask again for as long as the work goes on."""
        await self.commit(action)
        while self.board["frame"]["working"]:
            await self.commit()

    async def type_in_sidebar(self, label: str, value: int) -> None:
        self._widgets[label] = WidgetState(id=self._ids[label], double_value=value)
        await self._rerun()

    async def upload(self, name: str, content: bytes) -> None:
        """Done when the page has taken the file, or offers a sample of it."""
        request = BackMsg()
        request.file_urls_request.session_id = self._session
        request.file_urls_request.file_names.append(name)
        await self._streamlit.send(request.SerializeToString())
        while not (message := await self._receive()).HasField("file_urls_response"):
            self._read(message)
        (urls,) = message.file_urls_response.file_urls
        put = partial(requests.put, self._url + urls.upload_url, files={"file": (name, content)})
        (await asyncio.to_thread(put, timeout=_PATIENCE_SECONDS)).raise_for_status()
        state = WidgetState(id=self._ids["Upload a table of points"])
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        await self._rerun(state)

    async def press(self, label: str) -> None:
        await self._rerun(WidgetState(id=self._ids[label], trigger_value=True))

    async def _connect(self, path: str, protocols: list[Subprotocol] | None) -> ClientConnection:
        address = f"{self._url.replace('http', 'ws', 1)}/{path}"
        return await self.enter_async_context(
            connect(
                address,
                origin=Origin(self._url),
                subprotocols=protocols,
                max_size=None,
                proxy=None,
                open_timeout=_PATIENCE_SECONDS,
            )
        )

    async def _rerun(self, *once: WidgetState) -> None:
        request = BackMsg()
        request.rerun_script.query_string, request.rerun_script.page_name = self._query, self._page
        request.rerun_script.widget_states.widgets.extend([*self._widgets.values(), *once])
        await self._streamlit.send(request.SerializeToString())
        while True:
            message = await self._receive()
            if message.HasField("script_finished") and message.script_finished != _RUNS_AGAIN:
                assert message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
                return
            self._read(message)

    async def _receive(self) -> ForwardMsg:
        received = await asyncio.wait_for(self._streamlit.recv(decode=False), _PATIENCE_SECONDS)
        message: ForwardMsg = ForwardMsg.FromString(received)
        return message

    def _read(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        assert not element.HasField("exception"), element.exception.message
        if message.HasField("page_info_changed"):
            self._query = message.page_info_changed.query_string
        elif message.HasField("new_session"):
            self._session = message.new_session.initialize.session_id
        elif (kind := element.WhichOneof("type")) in ("number_input", "button", "file_uploader"):
            widget = getattr(element, kind)
            self._ids[widget.label] = widget.id
        elif element.HasField("bidi_component"):
            self._ids["board"], self.board = (
                element.bidi_component.id,
                json.loads(json.loads(element.bidi_component.json)),
            )
            assert not self.board["notices"]["lines"], self.board["notices"]
            self._check(self.board["frame"])

    def _check(self, frame: Json) -> None:
        x, y = positions(frame).T
        assert (x[y == _MARK_HEIGHT] == self._mark).all(), "another visitor's point"
