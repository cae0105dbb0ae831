"""The app in a frame on another site, as on a course's page. localhost and 127.0.0.1 are two sites."""

import html
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from scripts.harness import Board
from tests.browser.steps import MINE, SIX, sidebar, upload

# The strictest frame that the manual allows.
ATTRIBUTES = 'width="1300" height="720" sandbox="allow-scripts allow-same-origin allow-downloads"'


@contextmanager
def framed(browser, url):
    """Gives the board in the frame, and the course's page around it."""

    class Course(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<iframe src="{html.escape(url)}" {ATTRIBUTES}></iframe>'.encode())

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Course) as site,
        browser.new_context(viewport={"width": 1366, "height": 768}) as context,
    ):
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            page = context.new_page()
            page.goto(f"http://localhost:{site.server_port}/")
            board = Board(page.frames[1], unfolded=())
            expect(board.root).to_have_attribute("aria-busy", "false", timeout=60_000)
            board.settle()
            yield board, page
        finally:
            site.shutdown()


def upload_and_download(board, page):
    upload(board, MINE)
    expect(board.root).to_contain_text("secret")
    board.settle()
    sidebar(board).get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        board.page.get_by_role("button", name="Points, CSV").click()
    assert "secret" in download.value.path().read_text(encoding="utf-8")


def test_the_frame_can_upload_and_the_page_around_it_cannot(browser, server):
    with framed(browser, f"{server.url}/?{SIX}") as (board, page):
        expect(board.root).to_have_attribute("data-live", "true")
        with page.expect_request(lambda request: request.method == "PUT") as sent:
            upload_and_download(board, page)

        put = """(url) => {
          const body = new FormData();
          body.append("file", new Blob(["1,2,a"]), "other.csv");
          return fetch(url, { method: "PUT", body }).then((reply) => reply.status, () => "refused");
        }"""
        address = sent.value.url
        assert board.page.evaluate(put, address) == 204
        assert page.evaluate(put, address) == "refused"
        assert board.page.evaluate(put, f"{server.url}/_stcore/upload_file/no-such-session/file") == 400
