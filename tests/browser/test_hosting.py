"""Behind nginx: two copies with the configuration that we ship, and one whose path prefix is stripped."""

import os
import shutil
import sys
from contextlib import ExitStack
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from scripts.harness import ROOT, Server
from svm_playground.scene.pages import PAGE_VIEWS
from tests.browser.steps import MINE, NARROWED, SIX, addressed_points, sidebar, upload
from tests.browser.test_frames import framed, upload_and_download

COMMAND = (sys.executable, "-m", "svm_playground.cli", "--no-browser", "--port")
SETTINGS = {"STREAMLIT_SERVER_BASE_URL_PATH": "svm", "STREAMLIT_SERVER_COOKIE_SECRET": "shared-by-the-copies"}
# It repairs nothing that the app gets wrong: not a redirect, and not a request outside the prefix.
STRIPPING = r"""server {
    listen 8080;
    location / { return 404; }
    location ~ ^/~/\+(/|$) {
        rewrite ^/~/\+/?(.*) /$1 break;
        proxy_pass COPY;
        proxy_redirect off;
        proxy_http_version 1.1;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $http_connection;
        proxy_set_header Host $http_host;
    }
}"""


def nginx(site, folder):
    """Serves the site on a free port. Both of its logs are in the server's output."""
    places = [str(Path(sys.executable).parent), os.environ["PATH"], "/usr/sbin"]
    program = shutil.which("nginx", path=os.pathsep.join(places))
    assert program, "These tests need nginx. scripts/test provides it."
    # The harness adds the port, which lands in $0 and is not used: nginx reads it from the file.
    proxy = Server(("sh", "-c", f'exec "{program}" -p "{folder}" -e stderr -c nginx.conf'))
    site = site.replace("listen 8080", f"listen 127.0.0.1:{proxy.port}")
    paths = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr info; events {}"
        f"http {{ access_log /dev/stderr; {paths}\n{site} }}"
    )
    return proxy


@pytest.fixture
def hall(tmp_path):
    with ExitStack() as running:
        copies = [running.enter_context(Server(COMMAND, env=SETTINGS)) for _ in range(2)]
        site = (ROOT / "hosting" / "nginx.conf").read_text()
        for shipped, copy in zip((8501, 8502), copies, strict=True):
            site = site.replace(f":{shipped};", f":{copy.port};")
        site = site.replace("always;", "always; add_header X-Copy $upstream_addr;")
        proxy = running.enter_context(nginx(site, tmp_path))
        yield f"{proxy.url}/svm/", {f"127.0.0.1:{copy.port}": copy for copy in copies}, proxy
        assert not any("Traceback" in copy.output() for copy in copies)


@pytest.fixture(scope="module", params=["", "course/svm"], ids=["no base path", "base path"])
def stripped(request, tmp_path_factory):
    """The app's address, without the last slash, behind a proxy that strips /~/+."""
    with (
        Server(COMMAND, env={"STREAMLIT_SERVER_BASE_URL_PATH": request.param}) as copy,
        nginx(STRIPPING.replace("COPY", copy.url), tmp_path_factory.mktemp("nginx")) as proxy,
    ):
        yield f"{proxy.url}/~/+/{request.param}".rstrip("/")
        assert "Traceback" not in copy.output()


def expect_pictures(board):
    board.page.wait_for_function("[...document.images].every((image) => image.naturalWidth > 0)")


@pytest.mark.parametrize("page", PAGE_VIEWS)
def test_under_a_stripped_prefix_each_page_opens_cold(stripped, new_board, page):
    board = new_board().open(f"{stripped}/{page}?{SIX}")
    expect(board.root).to_have_attribute("data-live", "true")
    # A practice problem has no gallery.
    ready = board.button("Next problem") if page == "practice" else board.page.locator("img[src*=thumbnails]")
    expect(ready.first).to_be_attached()
    expect_pictures(board)
    assert board.page.url.startswith(f"{stripped}/{page}?")


def test_under_a_stripped_prefix_a_slash_may_be_added_or_left_out(stripped, new_board):
    board = new_board()
    board.page.goto(f"{stripped}/kernels/?{SIX}&view=surface")
    expect(board.root.locator(".js-plotly-plot canvas").first).to_be_visible(timeout=60_000)
    assert board.page.url.startswith(f"{stripped}/kernels?")

    # A page of its own: before it adds the slash, the browser may look ahead for files, and miss them.
    page = board.page.context.new_page()
    page.goto(f"{stripped}?{SIX}&caption=a%26b+%2B", wait_until="commit")
    expect(page.get_by_test_id("board")).to_contain_text("a&b +", timeout=60_000)
    assert page.url.startswith(f"{stripped}/?")


def test_under_a_stripped_prefix_a_whole_visit_works(stripped, new_board):
    board = new_board().open(f"{stripped}/duality?{SIX}")
    board.page.get_by_role("link", name="Playground", exact=True).click()
    board.page.wait_for_url(lambda url: urlsplit(url).path == urlsplit(f"{stripped}/").path)
    board.settle()
    board.drag((4, 4), (3, 3), release=False)
    expect(board.figure("Margin width")).to_have_text(NARROWED)
    board.page.mouse.up()
    board.settle()
    upload_and_download(board, board.page)
    expect(sidebar(board)).to_contain_text("mine.csv")
    expect_pictures(board)


@pytest.mark.parametrize("keeps_cookies", [True, False])
def test_visitors_are_spread_and_each_stays_with_one_copy(hall, keeps_cookies):
    url, copies, _ = hall
    routes = []
    for number in range(40):
        if keeps_cookies:
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
            browser.open(url)  # Any copy can send the page. The session begins after it.
        else:
            browser = build_opener(ProxyHandler({}))
            browser.addheaders = [("User-Agent", f"Browser/{number}")]
        routes.append(frozenset(browser.open(url).headers["X-Copy"] for _ in range(3)))
    assert set(routes) == {frozenset([address]) for address in copies}


def test_a_frame_on_another_site_uploads_and_downloads(hall, browser):
    with framed(browser, f"{hall[0]}?{SIX}") as (board, page):
        upload_and_download(board, page)


def test_no_log_records_a_link(hall):
    url, copies, proxy = hall
    link, browser = f"{url}?caption=private", build_opener(ProxyHandler({}))
    request = Request(link, headers={"Referer": link})
    assert browser.open(request).status == 200
    for copy in copies.values():
        copy.stop()
    with pytest.raises(HTTPError, match="502"):
        browser.open(request)
    proxy.stop()
    assert "private" not in "".join(server.output() for server in (proxy, *copies.values()))


def test_a_visitor_carries_on_when_their_copy_stops_in_mid_drag(hall, new_board):
    url, copies, _ = hall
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
