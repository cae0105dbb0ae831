"""The published folder: on plain hosts, from disk, offline, and published again."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scripts.harness import ROOT, publish, static_host
from svm_playground.hosts.site.fetching import WHEELS
from svm_playground.scene.pages import PAGE_VIEWS
from tests.browser.steps import MINE, SIX, addressed_scene, choose_tile, sidebar, upload
from tests.browser.test_class_link import open_dialog
from tests.browser.test_connections import copied_link
from tests.browser.test_figures import saved
from tests.browser.test_hosting import nginx

pytestmark = pytest.mark.site
NGINX = """server {
    listen 8080; root "%s"; expires 10m;
    types { text/html html; text/css css; application/javascript js; image/svg+xml svg; }
}"""
LESSON = """title = "Week <b>one</b>"
summary = "Ours."
[[step]]
title = "Look"
text = "{back_end} solves this."
scene = "data=six-points"
"""


def wait_until_kept(board):
    board.page.wait_for_function("navigator.serviceWorker.controller", timeout=60_000)


def release_of(board):
    return board.page.evaluate("document.documentElement.dataset.assets").split("/")[-1]


def test_from_nginx_each_page_opens_cold(new_board, site_folder, tmp_path):
    with nginx(NGINX % site_folder.parent, tmp_path) as host:
        board = new_board()
        for typed in ("/duality", "/solver/", "/kernels/index.html", ""):
            page = typed.strip("/").partition("/")[0]
            board.open(f"{host.url}/svm{typed}?{SIX}")
            assert urlsplit(board.page.url).path == f"/svm/{page}"
            assert addressed_scene(board).view.view == next(iter(PAGE_VIEWS[page]))


def test_opened_from_disk_it_says_how_to_serve_it(browser, site_folder):
    with browser.new_page() as page:
        page.goto((site_folder / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("python -m http.server")
        expect(page.get_by_role("progressbar")).to_be_hidden()


def test_it_carries_the_licences(site_folder):
    text = (site_folder / "LICENCES.txt").read_text(encoding="utf-8")
    for name in (*WHEELS, "Pyodide", "CPython", "plotly.js", "penguins", "liac-arff", "Source Sans"):
        assert name in text
    for words in ("Mozilla Public License", "NumPy Developers", "Open Font License", "Plotly Technologies"):
        assert words in text


def test_a_link_from_either_host_opens_the_same_scene_on_the_other(new_board, server, site):
    boards = {host: new_board(service_workers="allow") for host in (server, site)}
    for maker, other in ((server, site), (site, server)):
        board = boards[maker].open(f"{maker.url}/?data=moons&seed=4294967295&kernel=rbf&caption=a%2Bb+γ")
        board.button("Pin").click()
        board.button("Add").click()
        board.click(0, 0)
        board.type("C", "30")
        link = copied_link(board)
        opened = boards[other].open(link.replace(maker.url, other.url))
        assert addressed_scene(opened) == addressed_scene(board) and opened.headline() == board.headline()


def test_an_upload_sends_nothing(new_board, site):
    board, requests = new_board(service_workers="allow").open(site.url), []
    board.page.context.on("request", lambda request: requests.append(request))
    expect(sidebar(board)).to_contain_text("Uploaded data never leaves this browser.")
    upload(board, MINE)
    expect(board.root).to_contain_text("secret")
    board.button("Plotly").click()
    board.settle()
    sent = [request for request in requests if request.url.startswith("http")]
    assert sent
    for request in sent:
        assert request.method == "GET" and "?" not in request.url + request.headers.get("referer", "")


def test_after_one_visit_all_of_it_works_offline(new_board, site_folder):
    board = new_board(service_workers="allow")
    with static_host(site_folder.parent, "/svm") as host:
        wait_until_kept(board.open(host.url))
    board.page.context.new_cdp_session(board.page).send("Network.clearBrowserCache")
    board.open(f"{host.url}/lessons/?lesson=penguins")
    board.open(f"{host.url}/kernels?data=iris")
    expect(board.exhibit.locator("canvas").first).to_be_visible()
    expect(open_dialog(board).get_by_role("img", name="QR code")).to_be_visible()
    board.page.keyboard.press("Escape")
    for name in ("weka.arff", "two-sheets.xlsx"):
        upload(board, ROOT / "tests/data/uploads-2" / name)
        expect(sidebar(board)).to_contain_text(f"Source: {name}")
    assert saved(board, "Figure, HTML").stat().st_size > 1e6


@pytest.fixture(scope="module")
def later_release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("later")
    (folder / "week-1.toml").write_text(LESSON)
    publish(folder / "svm", "--lessons", folder)
    return folder / "svm"


@pytest.mark.parametrize("service_workers", ["allow", "block"])
def test_a_returning_browser_gets_one_whole_release(
    new_board, site_folder, later_release, tmp_path, service_workers
):
    """As on GitHub Pages, where the new folder replaces the old one, and browsers cache the pages."""
    folder = shutil.copytree(site_folder, tmp_path / "svm")
    with nginx(NGINX % tmp_path, tmp_path) as host:
        old = new_board(service_workers=service_workers).open(f"{host.url}/svm/?{SIX}")
        if service_workers == "allow":
            wait_until_kept(old)
        shutil.rmtree(folder)
        shutil.copytree(later_release, folder, copy_function=shutil.copy)

        new, asked = new_board(beside=old), []
        new.page.on("request", lambda request: asked.append(request.url))
        new.open(f"{host.url}/svm/lessons/?lesson=week-1")
        expect(new.story).to_contain_text("Our own interior-point loop solves this.")
        assert release_of(new) != release_of(old) and not any(release_of(old) in url for url in asked)
        if service_workers == "allow":
            choose_tile(old, "Penguins")
            old.button("Plotly").click()
            expect(old.root.locator(".svm-chart")).to_contain_text("Adelie")
            new.page.wait_for_function("async () => (await caches.keys()).length === 2")
        # Without a service worker the cached page may stand for ten minutes, with its own cached files.
        release = release_of(new if service_workers == "allow" else old)
        assert release_of(old.open(f"{host.url}/svm/?{SIX}")) == release


def test_a_cached_page_whose_files_have_gone_moves_to_the_latest(browser, site_folder, later_release):
    with static_host(later_release) as host, browser.new_context() as context:
        context.route(f"{host.url}/", lambda route: route.fulfill(path=site_folder / "index.html"), times=1)
        page = context.new_page()
        page.goto(host.url, wait_until="commit")
        expect(page.get_by_test_id("site")).to_have_attribute("data-state", "idle", timeout=60_000)


def test_the_theme_and_the_sidebar_can_be_switched(new_board, site):
    board = new_board().open(f"{site.url}/?{SIX}")
    light, width = board.picture(), board.surface.bounding_box()["width"]
    board.page.get_by_role("button", name="Dark theme").click()
    board.settle()
    dark = board.picture()
    assert dark != light and board.open(board.page.url).picture() == dark
    board.page.get_by_role("button", name="Data and sharing").click()
    board.settle()
    assert board.surface.bounding_box()["width"] == width + 300
