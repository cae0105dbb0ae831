"""Real hosts and a real Chromium, for the browser tests, the benchmarks and the screenshot."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
STREAMLIT_RUN = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    "app.py",
    "--server.headless=true",
    "--server.port",
)
Pair = tuple[float, float]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return int(spare.getsockname()[1])


class Server:
    """The app on a free loopback port. `command` ends with the flag that takes the port."""

    def __init__(
        self, command: Sequence[str] = STREAMLIT_RUN, cwd: Path = ROOT, env: Mapping[str, str] | None = None
    ) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command, self._cwd, self._env = [*command, str(self.port)], cwd, {**os.environ, **(env or {})}
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115  (closed by __exit__)

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._log.close()

    def start(self) -> None:
        self._process = subprocess.Popen(
            self._command, cwd=self._cwd, env=self._env, stdout=self._log, stderr=subprocess.STDOUT
        )
        deadline = time.monotonic() + 90
        while self._process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"The app did not start:\n{self.output()}")

    @property
    def pid(self) -> int:
        return self._process.pid

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def output(self) -> str:
        self._log.seek(0)
        return self._log.read()


def publish(folder: Path, *options: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "svm_playground.cli", "publish", folder, *options], check=True)


def static_host(folder: Path, path: str = "") -> Server:
    """`python -m http.server` on the folder. Its `url` is that of the site at `path` within it."""
    host = Server((sys.executable, "-m", "http.server", "--bind", "127.0.0.1"), cwd=folder)
    host.url += path
    return host


def installed_chromium() -> str | None:
    """The CHROMIUM variable, or a browser on PATH. None leaves it to Playwright's own."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        arguments = ["--disable-quic", *flags]
        browser = playwright.chromium.launch(executable_path=installed_chromium(), args=arguments)
        yield browser
        browser.close()


# Streamlit shows nothing between sending a change and the start of its run.
_WATCH_REQUESTS = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    if (this.url.includes('_stcore')) {
      window.awaitsRun = true;
      for (const type of ['message', 'close'])
        this.addEventListener(type, () => (window.awaitsRun = false), { once: true });
    }
    send.call(this, message);
  };
}"""


class Board:
    """The board, as someone at the screen uses it. On an earlier visit they have `unfolded` these."""

    def __init__(self, page: Page, unfolded: Sequence[str] = ("tools", "more", "data", "share")) -> None:
        self.page = page
        if unfolded:
            remember = f"localStorage['svm-playground-unfolded'] ??= '{','.join(unfolded)}'"
            page.add_init_script(f"try {{ {remember} }} catch {{}}")
        self.root = page.get_by_test_id("board")
        self.surface = self.root.get_by_role("application")
        self.sentence = self.root.get_by_test_id("sentence")
        self.exhibit = self.root.get_by_test_id("exhibit")
        self.story = self.root.get_by_test_id("story")

    def open(self, url: str) -> "Board":
        self.page.goto(url)
        self.page.evaluate(_WATCH_REQUESTS)
        expect(self.root).to_have_attribute("aria-busy", "false", timeout=60_000)
        self.settle()
        return self

    def settle(self) -> None:
        """Wait until every action is committed, the host is idle, and both have stayed so for a moment."""
        self.page.evaluate("window.idle = { since: performance.now(), frames: 0 }")
        self.page.wait_for_function(
            """() => {
              const host = document.querySelector('[data-testid=stApp], [data-testid=site]').dataset;
              const isIdle = host.testScriptState === 'notRunning' || host.state === 'idle';
              const board = document.querySelector('[data-testid=board]');
              const isDrawing = board?.querySelector('[aria-busy=true]') ??
                document.querySelector('[data-testid=stSkeleton]');
              const isSending = window.awaitsRun || document.querySelector('[data-testid=stFileChip]');
              if (!isIdle || board?.ariaBusy !== 'false' || isDrawing || isSending)
                window.idle = { since: performance.now(), frames: 0 };
              // On a busy machine the time alone can pass within one task.
              return ++idle.frames > 10 && performance.now() - idle.since > 300;
            }""",
            timeout=60_000,
        )

    @property
    def frames(self) -> int:
        return int(self.root.get_attribute("data-frame") or 0)

    @property
    def window(self) -> list[float]:
        return [float(edge) for edge in (self.root.get_attribute("data-window") or "").split()]

    def pixel(self, x: float, y: float) -> Pair:
        """Where on the page a position in the data's units lies."""
        box = self.surface.bounding_box()
        assert box
        left, right, bottom, top = self.window
        across, down = (x - left) / (right - left), (top - y) / (top - bottom)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click(self, x: float, y: float) -> None:
        self.page.mouse.click(*self.pixel(x, y))

    def drag(self, start: Pair, end: Pair, *, release: bool = True) -> None:
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=8)
        if release:
            self.page.mouse.up()

    def button(self, name: str) -> Locator:
        return self.root.get_by_role("button", name=name, exact=True)

    def choose(self, option: str) -> None:
        self.root.get_by_role("radio", name=option, exact=True).check()

    def type(self, name: str, text: str) -> None:
        field = self.root.get_by_role("textbox", name=name, exact=True)
        field.fill(text)
        field.press("Enter")

    def figure(self, label: str) -> Locator:
        return self.root.locator(f"dt:text-is('{label}') + dd")

    def headline(self) -> str:
        return self.root.locator("dl").inner_text()

    def picture(self) -> str:
        return str(self.root.get_by_test_id("picture").evaluate("canvas => canvas.toDataURL()"))
