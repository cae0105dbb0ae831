"""Whatever escapes the app, our configuration keeps its details from visitors."""

import shutil

from playwright.sync_api import expect

from scripts.harness import ROOT, Server


def test_an_error_goes_to_the_log_and_not_to_the_browser(browser, tmp_path):
    shutil.copytree(ROOT / ".streamlit", tmp_path / ".streamlit")
    (tmp_path / "app.py").write_text('raise LookupError("private words")\n')
    with Server(cwd=tmp_path) as server, browser.new_context() as context:
        page, received = context.new_page(), []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda data: received.append(data)))
        page.goto(server.url)
        expect(page.get_by_test_id("stException")).to_be_visible(timeout=60_000)
        assert received
        assert b"line 1" not in b"".join(received)
        # Not looked for on the wire: Streamlit sends every session its script's path, and never shows it.
        assert str(tmp_path) not in page.content()
        for detail in ("private words", "LookupError"):
            assert detail in server.output()
            assert detail not in page.content()
            assert detail.encode() not in b"".join(received)
