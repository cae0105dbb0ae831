"""Starting the app: it opens a browser, says where it is, and asks no other host for anything."""

import sys
import time
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from scripts.harness import STREAMLIT_RUN, Server

COMMAND = (sys.executable, "-m", "svm_playground.cli")
# Python loads this before the server. Each look-up or connection is printed, and stopped before it is made.
NO_NETWORK = """
import socket, sys

def refuse(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] in ("0.0.0.0", "127.0.0.1"):
        return
    if event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.connect", "socket.sendto"):
        print("BLOCKED", event, arguments, flush=True)
        raise OSError("This test has no network.")

class Routed(socket.socket):
    "Connecting a datagram socket only picks a route. Here the route is made up."
    is_routed = False

    def connect(self, address):
        self.is_routed = self.type == socket.SOCK_DGRAM
        if not self.is_routed:
            super().connect(address)

    def getsockname(self):
        return ("192.0.2.7", 1) if self.is_routed else super().getsockname()

sys.addaudithook(refuse)
socket.socket = Routed
print("No network.", flush=True)
"""
# It tries once, as a browser does, and then stays open until the server has gone.
BROWSER = """
import os, sys, time
from urllib.request import ProxyHandler, build_opener

server = os.getppid()
print("Opened", sys.argv[1], build_opener(ProxyHandler({})).open(sys.argv[1]).status, flush=True)
while os.getppid() == server:
    time.sleep(0.1)
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK)
    (tmp_path / "browser.py").write_text(BROWSER)
    surroundings = {
        "PYTHONPATH": str(tmp_path),
        "HOME": str(tmp_path),
        "BROWSER": f'"{sys.executable}" -I "{tmp_path / "browser.py"}" %s',
    }
    return lambda *command, **env: Server(command, env=surroundings | env)


def wait_for(words, server):
    deadline = time.monotonic() + 60
    while words not in server.output():
        assert time.monotonic() < deadline, server.output()
        time.sleep(0.1)


@pytest.mark.parametrize(
    ("command", "base", "address"),
    [
        ((*COMMAND, "--port"), "", "http://127.0.0.1:{}"),
        ((*COMMAND, "--host", "0.0.0.0", "--port"), "svm", "http://localhost:{}/svm"),
        ((*STREAMLIT_RUN[:-2], "--server.headless=false", "--server.port"), "", "http://127.0.0.1:{}"),
    ],
    ids=["plain", "for a class", "streamlit run"],
)
def test_a_browser_opens_once_and_gets_the_page(start, command, base, address):
    with start(*command, STREAMLIT_SERVER_BASE_URL_PATH=base) as server:
        wait_for(f"Opened {address.format(server.port)} 200", server)
        assert server.output().count("Opened") == 1
        assert "BLOCKED" not in server.output()


@pytest.mark.parametrize(
    "command",
    [
        (*COMMAND, "--host", "0.0.0.0", "--no-browser", "--port"),
        (*STREAMLIT_RUN[:-1], "--server.address=0.0.0.0", "--server.port"),
    ],
    ids=["command", "streamlit run"],
)
def test_for_a_class_it_prints_its_address_and_asks_no_one(start, command):
    with start(*command, DISPLAY=":0") as server:
        wait_for("No network.", server)
        assert build_opener(ProxyHandler({})).open(server.url).status == 200
        with pytest.raises(InvalidStatus, match="403"):
            connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", origin="http://other.invalid", proxy=None)
        assert "BLOCKED" not in server.output()
        assert f"Others on your network can open http://192.0.2.7:{server.port}\n" in server.output()
        time.sleep(2)  # A browser would have reported by now.
        assert "Opened" not in server.output()
