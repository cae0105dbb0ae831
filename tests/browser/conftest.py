import pytest
from playwright.sync_api import expect

from scripts.harness import Board, chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    # A test is over before optimised WebAssembly would repay its compiling.
    with chromium("--js-flags=--liftoff-only") as running:
        yield running


@pytest.fixture
def new_board(browser):
    """Opens boards in browsers of their own. None may show an error, or ask another host for anything."""
    contexts, faults = [], []

    def check_host(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(f"request to {request.url}")

    def check_console(message):
        # A stopped server or a blocked channel is reported by the browser itself.
        expected = any(
            words in message.text for words in ("ERR_CONNECTION", "WebSocket", "Client Error", "disconnected")
        )
        if message.type == "error" and not expected:
            faults.append(f"{message.text} {message.location['url']}")

    def new(beside=None, is_newcomer=False, **options):
        """`beside` is a board whose browser gets another tab. A newcomer has unfolded nothing."""
        permissions = ["clipboard-read", "clipboard-write"]
        defaults = {"viewport": {"width": 1366, "height": 768}, "permissions": permissions}
        defaults["service_workers"] = "block"  # The site's would fetch all of it in each test.
        if beside is None:
            contexts.append(browser.new_context(**defaults | options))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", check_console)
        page.on("request", check_host)
        return Board(page, unfolded=()) if is_newcomer else Board(page)

    yield new
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
        context.close()
    assert faults == []


@pytest.fixture(params=["server", pytest.param("site", marks=pytest.mark.site)])
def host(request):
    """The page only apologises for an unexpected error. It shows in the server's log, or the console."""
    running = request.getfixturevalue(request.param)
    logged = len(running.output())
    yield running
    if request.param == "server":
        assert "Traceback" not in running.output()[logged:], running.output()[logged:]


@pytest.fixture
def visit(new_board, host):
    return lambda query="v=1", page="", **options: new_board(**options).open(f"{host.url}/{page}?{query}")
