"""Two copies behind nginx, with the configuration that we ship."""

import os
import shutil
import sys
from contextlib import ExitStack
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from scripts.harness import ROOT, Server
from tests.browser.steps import MINE, NARROWED, SIX, addressed_points, upload

COMMAND = (sys.executable, "-m", "svm_playground.cli", "--no-browser", "--port")
SETTINGS = {"STREAMLIT_SERVER_BASE_URL_PATH": "svm", "STREAMLIT_SERVER_COOKIE_SECRET": "shared-by-the-copies"}


def nginx_before(copies, folder):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert program, "These tests need nginx."
    # The harness adds the port, which lands in $0 and is not used: nginx reads it from the file.
    proxy = Server(("sh", "-c", f'exec "{program}" -p "{folder}" -e stderr -c nginx.conf'))
    site = (ROOT / "hosting" / "nginx.conf").read_text()
    site = site.replace("listen 8080", f"listen 127.0.0.1:{proxy.port}")
    for shipped, copy in zip((8501, 8502), copies, strict=True):
        site = site.replace(f":{shipped};", f":{copy.port};")
    site = site.replace("always;", "always; add_header X-Copy $upstream_addr;")
    paths = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {paths}\n{site} }}"
    )
    return proxy


@pytest.fixture
def hall(tmp_path):
    with ExitStack() as running:
        copies = [running.enter_context(Server(COMMAND, env=SETTINGS)) for _ in range(2)]
        proxy = running.enter_context(nginx_before(copies, tmp_path))
        yield f"{proxy.url}/svm/", {f"127.0.0.1:{copy.port}": copy for copy in copies}
        assert not any("Traceback" in copy.output() for copy in copies)


def test_visitors_are_spread_and_each_stays_with_one_copy(hall):
    url, copies = hall
    routes = []
    for _ in range(40):
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        routes.append(frozenset(browser.open(url).headers["X-Copy"] for _ in range(3)))
    assert set(routes) == {frozenset([address]) for address in copies}


def test_a_visitor_carries_on_when_their_copy_stops_in_mid_drag(hall, new_board):
    url, copies = hall
    board = new_board().open(f"{url}?{SIX}")
    board.button("Add").click()
    board.click(6, 5)
    board.settle()
    board.drag((4, 4), (3.6, 3.6), release=False)
    expect(board.figure("Margin width")).not_to_have_text("2.83")

    copies[board.page.request.get(url).headers["x-copy"]].stop()
    board.page.mouse.move(*board.pixel(3, 3))
    expect(board.figure("Margin width")).to_have_text(NARROWED)
    board.page.mouse.up()
    expect(board.root).to_have_attribute("aria-busy", "false", timeout=90_000)
    points = addressed_points(board)
    assert points[[3, 6], :2].ravel() == pytest.approx([3, 3, 6, 5], abs=0.02)
    assert new_board().open(board.page.url).headline() == board.headline()

    upload(board, MINE)
    expect(board.root).to_contain_text("secret")
