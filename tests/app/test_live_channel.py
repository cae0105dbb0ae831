"""The live channel's guards, against our own server on loopback."""

import json
import threading
from contextlib import contextmanager

import anyio
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from scripts.live_answers import LiveAnswers
from svm_playground.hosts.streamlit import live
from svm_playground.hosts.streamlit.patches import Patcher
from svm_playground.scene import fitting
from svm_playground.scene.document import to_document
from svm_playground.scene.state import Scene
from svm_playground.session import preview
from svm_playground.session.messages import MAX_LIVE_ACTIONS
from tests.scenes import linked

SET_C = {"type": "set", "name": "C", "value": 7}
GOOD = {"scene": to_document(Scene()), "actions": [SET_C], "aspect": 1.5}


@contextmanager
def channel(server, **options):
    url = f"ws://127.0.0.1:{server.port}/_playground/live"
    with connect(url, **{"origin": server.url, "proxy": None, "open_timeout": 60, **options}) as socket:
        socket.answers = LiveAnswers()
        yield socket


def ask(socket, message):
    socket.send(message if isinstance(message, str) else json.dumps(message))
    return socket.answers.read(socket.recv(timeout=30))["reply"]


@pytest.mark.parametrize("origin", [None, "null", "http://example.invalid", "http://127.0.0.1:1", "http://["])
def test_only_its_own_origin_is_accepted(server, origin):
    with pytest.raises(InvalidStatus, match="403"), channel(server, origin=origin):
        pass


@pytest.mark.parametrize(
    "message",
    [
        "{",
        "[]",
        {"actions": [], "aspect": 1},
        {**GOOD, "scene": 3},
        {**GOOD, "aspect": "wide"},
        {**GOOD, "probe": [1]},
        {**GOOD, "actions": [3]},
        {**GOOD, "actions": [{"type": ["add"]}]},
        {**GOOD, "actions": [{**SET_C, "value": -1}]},
        {**GOOD, "actions": [{**SET_C, "name": "n", "value": 20_000}]},
        {**GOOD, "actions": [{"type": "add", "point": [float("nan"), 0, 1]}]},
        {**GOOD, "actions": [{"type": "move", "index": 0, "at": [0, 0]}]},
        {**GOOD, "actions": [{"type": "window", "window": [1, 1, 0, 1]}]},
        {**GOOD, "actions": [SET_C] * (MAX_LIVE_ACTIONS + 1)},
        {**GOOD, "scene": to_document(linked(f"n={preview.MAX_POINTS + 1}"))},
    ],
)
def test_a_bad_message_is_refused_and_the_channel_carries_on(server, message):
    with channel(server) as socket:
        assert list(ask(socket, message)) == ["error"]
        assert ask(socket, GOOD)["frame"]["settings"]["C"] == 7


@pytest.mark.parametrize(
    ("message", "code"), [("x" * (live.MAX_MESSAGE_LENGTH + 1), 1009), (b"x", 1003)], ids=["long", "binary"]
)
def test_an_oversized_or_binary_message_closes_the_channel(server, message, code):
    with channel(server) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.send(message)
        socket.recv(timeout=30)
    assert closed.value.rcvd.code == code


class FakeSocket:
    """It has up to `in_flight` messages unanswered, and leaves when all are answered."""

    def __init__(self, *messages, in_flight=1):
        self.headers = {"origin": "http://here", "host": "here"}
        self.messages, self.replies, self.sizes, self.closed = list(messages), [], [], False
        self.in_flight, self.unanswered, self.answers = in_flight, 0, LiveAnswers()

    async def accept(self):
        pass

    async def close(self, code):
        self.closed = True

    async def receive(self):
        while self.unanswered >= (self.in_flight if self.messages else 1):
            await anyio.sleep(0.001)
        if not self.messages:
            return {"type": "websocket.disconnect"}
        self.unanswered += 1
        return {"type": "websocket.receive", "text": json.dumps(self.messages.pop(0))}

    async def send_bytes(self, packed):
        answer = self.answers.read(packed)
        self.unanswered -= answer["requests"]
        self.replies.append(answer["reply"])
        self.sizes.append(len(packed))


def serve(*sockets):
    async def all_at_once():
        async with anyio.create_task_group() as group:
            for socket in sockets:
                group.start_soon(live.live_channel, socket)

    # Playwright may be running an event loop on this thread.
    thread = threading.Thread(target=anyio.run, args=(all_at_once,))
    thread.start()
    thread.join()


@pytest.mark.parametrize(("waited", "rest"), [(0, 0.008), (0.01, 0.008), (0.02, 0.08), (3, 0.5)])
def test_the_rate_is_capped_and_falls_on_a_busy_server(monkeypatch, waited, rest):
    turns = []
    monkeypatch.setattr(
        live, "_answer", lambda _, patcher, *__: (patcher.packed({"requests": 1, "reply": {}}), waited)
    )

    async def wait_for(turn):
        turns.append(turn)

    monkeypatch.setattr(anyio, "current_time", lambda: 100.0)
    monkeypatch.setattr(anyio, "sleep_until", wait_for)
    serve(FakeSocket({}, {}, {}))
    assert turns == [100 + rest] * 3


def sliding(name, values, query="data=moons&kernel=rbf&n=200&test=0"):
    first, *rest = ({"actions": [{**SET_C, "name": name, "value": value}], "aspect": 1.5} for value in values)
    return [{**first, "scene": to_document(linked(query))}, *rest]


def test_overtaken_requests_are_skipped_but_their_scene_is_kept():
    socket = FakeSocket(GOOD, *sliding("C", range(2, 32)), in_flight=live.MAX_WAITING)
    serve(socket)
    shown = [reply["frame"]["settings"] for reply in socket.replies]
    assert len(shown) < 15
    assert (shown[-1]["C"], shown[-1]["data"]) == (31, "moons")


def test_patches_add_up_to_the_whole_replies_and_are_small():
    add = {"actions": [{"type": "add", "point": [0, 0, 1]}], "aspect": 1.5}
    moves = [{**add, "actions": [{"type": "add", "point": [x, 0.1, 1]}]} for x in (0.1, 0.2)]
    probe = {"actions": [], "aspect": 1.5, "probe": [0, 0]}
    messages = [*sliding("gamma", (1, 1.1, 1.2, 3, 3)), *moves, probe, add, {}, add, GOOD]
    socket, whole = FakeSocket(*messages), preview.Preview()
    serve(socket)
    assert socket.replies == [json.loads(whole.answer(json.dumps(message))) for message in messages]
    assert max(socket.sizes[1:7]) < 12_000 and socket.sizes[4] < 20


def test_a_reply_that_cannot_be_written_leaves_both_ends_in_step():
    patcher, answers = Patcher(), LiveAnswers()
    assert answers.read(patcher.packed({"a": 1, "b": "é" * 300})) == {"a": 1, "b": "é" * 300}
    with pytest.raises(ValueError, match="JSON"):
        patcher.packed({"a": 2, "b": float("nan")})
    assert answers.read(patcher.packed({"a": 2, "b": "😀" + "é" * 299})) == {"a": 2, "b": "😀" + "é" * 299}


def test_connections_are_capped(monkeypatch):
    monkeypatch.setattr(live, "MAX_CONNECTIONS", 2)
    sockets = [FakeSocket({}) for _ in range(3)]
    serve(*sockets)
    assert [socket.closed for socket in sockets] == [False, False, True]


def test_a_solve_that_runs_out_of_time_is_marked_approximate(monkeypatch):
    budgets, real = [], fitting.Clock

    def out_of_time(seconds):
        budgets.append(seconds)
        return real(1e-9)

    monkeypatch.setattr(fitting, "Clock", out_of_time)
    scene = to_document(linked("data=moons&n=2000&kernel=rbf"))
    frame = json.loads(preview.Preview().answer(json.dumps({**GOOD, "scene": scene})))["frame"]
    assert budgets == [preview.SOLVE_SECONDS]
    assert frame["headline"][-1]["value"] == "Approximate"


def test_a_slow_solve_does_not_stall_another_visitor(monkeypatch):
    # Each has a C of its own, since a fit that is known is not solved again.
    first, *others = ({**GOOD, "actions": [{**SET_C, "value": C}]} for C in (999, 7.1, 7.2, 7.3))
    slow, quick = FakeSocket(first), FakeSocket(*others)
    real, quick_was_served = preview.fit_in_motion, threading.Event()
    overtaken = []

    def solve(scene, *arguments):
        if scene.model.C == 999:
            overtaken.append(quick_was_served.wait(20))
        elif len(quick.replies) == 2:
            quick_was_served.set()
        return real(scene, *arguments)

    monkeypatch.setattr(preview, "fit_in_motion", solve)
    serve(slow, quick)
    assert overtaken == [True]
    assert slow.replies[0]["frame"]["settings"]["C"] == 999


def test_only_a_late_preview_of_committed_actions_is_left_out_and_its_scene_is_kept():
    answer = preview.Preview().encoded_answer
    committed, held = {**GOOD, "isCommitted": True}, {"actions": [SET_C], "aspect": 1.5}
    assert answer([json.dumps(committed)], dict, is_late=True) == {}
    for message, is_late in ((held, True), (committed, False)):
        assert answer([json.dumps(message)], dict, is_late)["frame"]["settings"]["C"] == 7
