"""Boards in the frames of another origin's page."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from scripts.harness import Board
from svm_playground.session.class_link import embed_code
from tests.browser.steps import touch

SIX = "?data=six-points&C=100"
SIZES = [(800, 500), (640, 400), (480, 360), (360, 560)]
# The parts that leave the frame, and the boxes around the board that could scroll.
OVERFLOWS = """(root) => {
  const axes = '.svm-x-name, .svm-y-name, .svm-x-ticks span, .svm-y-ticks span';
  const parts = [root, ...root.querySelectorAll(`.svm-top *, ${axes}`)];
  const outside = parts.filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  });
  for (let box = root; box; box = box.parentElement) {
    const scrolls = box === document.documentElement || /auto|scroll/.test(getComputedStyle(box).overflow);
    const overflows = box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
    if (scrolls && overflows) outside.push(box);
  }
  return outside.map((part) => part.cloneNode().outerHTML);
}"""


class Framed(Board):
    """A board in one frame of a page."""

    def __init__(self, frame):
        super().__init__(frame, unfolded=())
        self.frame, self.page = frame, frame.page
        self.settle()

    def settle(self):
        expect(self.root).to_have_attribute("aria-busy", "false", timeout=60_000)
        self.frame.evaluate("window.idleFrames = 0")
        self.frame.wait_for_function(
            """() => {
              const board = document.querySelector('[data-testid=board]');
              const isBusy = board?.ariaBusy !== 'false' || board.querySelector('[aria-busy=true]');
              return (idleFrames = isBusy ? 0 : idleFrames + 1) > 15;
            }"""
        )

    @property
    def address(self):
        return parse_qs(urlsplit(self.frame.evaluate("location.href")).query)

    def reload(self):
        with self.frame.expect_navigation():
            self.frame.evaluate("location.reload()")
        self.settle()


@pytest.fixture
def course(tmp_path):
    """Serves a long course page around some HTML, and gives its port."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.02]).start()

        def write(html):
            (tmp_path / "index.html").write_text(
                '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
                f'<body style="height: 5000px"><input id="before" autofocus><br>{html}<input id="after">',
                encoding="utf-8",
            )
            return site.server_port

        yield write
        site.shutdown()


def frames_of(page, address):
    page.goto(address)
    return [Framed(frame.content_frame()) for frame in page.query_selector_all("iframe")]


@pytest.fixture
def embed(new_board, host, course):
    """Opens a course page with a frame for each link."""

    def open_course(*links, **options):
        port = course("".join(embed_code(f"{host.url}/{link}", "") for link in links))
        page = new_board(**{"viewport": {"width": 1700, "height": 700}} | options).page
        return frames_of(page, f"http://127.0.0.1:{port}/")

    return open_course


def resize(board, width, height):
    board.frame.frame_element().evaluate(
        "(frame, size) => ([frame.width, frame.height] = size)", [width, height]
    )
    board.settle()


def expect_to_scroll_page(board, gesture):
    window = board.window
    board.page.evaluate("() => { window.rests = false; onscrollend = () => (rests = scrollY > 0) }")
    gesture()
    board.page.wait_for_function("rests", timeout=5_000)
    board.page.evaluate("scrollTo(0, 0)")
    board.settle()
    assert board.window == window


@pytest.mark.parametrize(
    "link",
    [
        "?data=moons&kernel=rbf&caption=Which+C%3F",
        "?data=xor&hard=1",
        "duality?view=kkt",
        "solver?view=smo",
        "kernels?view=gram",
        "explore?n=40",
        "lessons?lesson=cost&step=2&present=1",
    ],
)
def test_every_layout_fits_its_frame(embed, link):
    [board] = embed(link)
    has_plot = not link.startswith("explore")
    for size in SIZES:
        resize(board, *size)
        for _ in range(2):
            assert board.root.evaluate(OVERFLOWS) == [], size
            box = (board.surface if has_plot else board.exhibit).bounding_box()
            assert min(box["width"], box["height"]) >= 100, size
            board.button("Controls").click()
    expect(board.frame.get_by_role("link")).to_have_accessible_name("Open in the playground")


def test_two_embeds_are_independent_and_outlast_a_reload(embed):
    first, second = embed(SIX, f"{SIX}&hide=kernel")
    page, untouched = first.page, second.headline()
    entries = page.evaluate("history.length")
    expect(first.root.get_by_role("radio", name="RBF")).to_be_visible()
    expect(second.root.get_by_role("radio", name="RBF")).to_be_hidden()

    first.drag((4, 4), (3, 3))
    first.settle()
    edited = first.headline()
    assert edited != untouched == second.headline()
    second.type("C", "0.01")
    second.settle()
    softened = second.headline()
    assert softened != untouched and first.headline() == edited

    for board, headline in ((first, edited), (second, softened)):
        board.reload()
        assert board.headline() == headline and board.address["embed"] == ["1"]
    assert page.evaluate("history.length") == entries

    with page.context.expect_page() as opened:
        first.root.get_by_role("link", name="Open in the playground").click()
    whole = Framed(opened.value.main_frame)
    assert "embed" not in whole.address
    assert whole.figure("Margin width").inner_text() == first.figure("Margin width").inner_text()


@pytest.mark.parametrize("spelling", ["embed=1", "embed=true"])
def test_an_embed_stays_one_on_another_page(new_board, host, course, spelling):
    port = course(f'<iframe src="{host.url}/explore?n=40&{spelling}" width="800" height="500"></iframe>')
    [board] = frames_of(new_board().page, f"http://127.0.0.1:{port}/")
    entries = board.page.evaluate("history.length")
    board.exhibit.locator("button.svm-cell").first.click()
    expect(board.surface).to_be_visible()
    board.settle()
    board.reload()
    expect(board.surface).to_be_visible()
    expect(board.frame.get_by_role("link")).to_have_accessible_name("Open in the playground")
    assert board.page.evaluate("history.length") == entries


def test_the_wheel_and_the_keys_scroll_the_page(embed):
    board, other = embed(SIX, "kernels?data=circles&n=40")
    page = board.page
    expect(page.locator("#before")).to_be_focused()
    assert page.evaluate("scrollY") == 0

    for part in (other.exhibit.get_by_role("img"), board.surface):
        part.hover()
        expect_to_scroll_page(board, lambda: page.mouse.wheel(0, 100))
    board.click(2, 5)
    for key in ("ArrowDown", "PageDown"):
        expect_to_scroll_page(board, partial(page.keyboard.press, key))

    left, right, *_ = board.window
    page.keyboard.down("Control")
    page.mouse.wheel(0, -50)
    page.keyboard.up("Control")
    board.settle()
    assert board.window[1] - board.window[0] < right - left

    before = board.headline()
    board.click(4, 4)
    page.keyboard.press("Shift+ArrowDown")
    board.settle()
    assert board.headline() != before and page.evaluate("scrollY") == 0


def test_tab_passes_through_an_embed(embed):
    [board] = embed(SIX)
    stops = []
    while len(stops) < 80 and "after" not in stops:
        board.page.keyboard.press("Tab")
        stops.append(board.page.evaluate("document.activeElement.id || document.activeElement.tagName"))
    assert (stops[0], stops[-1]) == ("IFRAME", "after")


def test_a_swipe_scrolls_the_page_unless_it_carries_a_point(embed):
    [board] = embed(SIX, has_touch=True)
    before = board.headline()

    def swipe_up(*start):
        x, y = board.pixel(*start)
        # A finger that lifts while it moves would fling the page.
        touch(board, *([(x, y - 10 * step)] for step in range(7)), rest=0.15)

    expect_to_scroll_page(board, lambda: swipe_up(6, 1))
    assert board.headline() == before
    swipe_up(4, 4)
    board.settle()
    assert board.headline() != before and board.page.evaluate("scrollY") == 0


def test_a_lesson_steps_on_without_moving_the_page(embed):
    [board] = embed("lessons?lesson=margin")
    resize(board, 480, 360)
    entries = board.page.evaluate("history.length")
    board.page.evaluate("scrollTo(0, 200)")
    for step in (2, 3):
        board.button("Next").click()
        expect(board.story).to_contain_text(f"{step} of 4")
        board.settle()
        assert board.page.evaluate("[scrollY, history.length]") == [200, entries]
    expect(board.button("View")).to_be_hidden()
    board.button("With care").click()
    board.button("View").click()
    expect(board.exhibit).to_be_visible()
    board.reload()
    expect(board.story.get_by_text("3 of 4")).to_be_visible()


def test_an_embed_neither_recalls_nor_replaces_kept_work(new_board, host, course):
    tab = new_board()
    tab.page.goto(f"{host.url}/{SIX}")
    own = Framed(tab.page.main_frame)
    own.drag((4, 4), (3, 3))
    own.settle()
    width = own.figure("Margin width").inner_text()

    port = course(f'<iframe src="{host.url}/?embed=1" width="800" height="500"></iframe>')
    [board] = frames_of(tab.page, f"http://127.0.0.1:{port}/")
    assert board.address["data"] == ["blobs"]
    board.button("Add").click()
    board.click(0, 0)
    board.settle()
    assert "scene" in board.address

    tab.page.goto(host.url)
    expect(own.figure("Margin width")).to_have_text(width, timeout=60_000)


def test_the_class_dialogs_code_works_on_another_site(browser, new_board, host, course):
    page, caption = new_board().page, '"><b>Why?</b> & how'
    page.goto(f"{host.url}/{SIX}")
    Framed(page.main_frame)
    page.get_by_role("button", name="Link for a class").click()
    dialog = page.get_by_role("dialog", name="Link for a class")
    copy = dialog.get_by_role("button", name="Copy embed code")
    dialog.get_by_role("textbox", name="Caption or question").fill(caption)
    copy.click()
    expect(dialog).to_contain_text("Embed code copied.")
    code = page.evaluate("navigator.clipboard.readText()")
    expect(dialog.locator("code")).to_have_text(code)
    dialog.get_by_role("textbox", name="Address of this page").fill("ftp://laptop/")
    expect(copy).to_be_disabled()

    # Unlike another port, another name is another site: its frames get no cookies.
    with browser.new_context(viewport={"width": 1700, "height": 700}) as student:
        first, second = frames_of(student.new_page(), f"http://localhost:{course(code * 2)}/")
        expect(first.story).to_have_text(caption)
        first.drag((4, 4), (3, 3))
        first.settle()
        assert first.headline() != second.headline()
