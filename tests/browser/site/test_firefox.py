"""The site in Firefox. Playwright cannot drive a stock Firefox, so these use Mozilla's Marionette."""

import os
import re
import shutil
from urllib.parse import urlsplit

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from scripts.harness import ROOT, free_port, static_host
from svm_playground.scene.pages import PAGE_VIEWS
from tests.browser.steps import NARROWED, SIX

pytestmark = pytest.mark.site
IS_IDLE = """const board = document.querySelector('[data-testid=board]');
return document.body.dataset.state === 'idle' && board?.ariaBusy === 'false'
  && !board.querySelector('[aria-busy=true]')"""


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def until(self, script, *arguments):
        return Wait(self.driver, timeout=60).until(
            lambda driver: driver.execute_script(script, arguments, sandbox=None), message=script
        )

    def open(self, address):
        self.driver.navigate(address)
        self.until(IS_IDLE)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, text):
        self.driver.find_element(By.XPATH, f"//*[self::a or self::button or self::label][.='{text}']").click()

    def expect(self, words):
        self.until("return document.body.innerText.includes(arguments[0])", words)

    def expect_figure(self, label, pattern):
        script = """const names = [...document.querySelectorAll('dt')];
        const name = names.find((name) => name.innerText === arguments[0]);
        return new RegExp(arguments[1]).test(name.nextElementSibling.innerText)"""
        self.until(script, label, pattern)

    def pixel(self, x, y):
        left, right, bottom, top = map(float, self.find(".svm-board").get_attribute("data-window").split())
        box = self.find("[role=application]").rect
        across, down = (x - left) / (right - left), (top - y) / (top - bottom)
        return round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])

    def mouse(self):
        return self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "These tests need Firefox. scripts/test provides it."
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=program, port=free_port(), headless=True, workspace=str(folder), gecko_log=str(folder / "log")
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1366, height=860)
        yield Firefox(driver)
    finally:
        profile = driver.instance.profile
        driver.cleanup()
        profile.cleanup()


def test_the_fit_follows_a_drag_and_outlasts_back_and_a_reload(firefox, site):
    firefox.open(f"{site.url}/?{SIX}")
    firefox.expect_figure("Margin width", "2.83")
    address, mouse = firefox.driver.get_url(), firefox.mouse()
    mouse.pointer_move(*firefox.pixel(4, 4)).pointer_down().pointer_move(*firefox.pixel(3, 3), 200).perform()
    firefox.expect_figure("Margin width", NARROWED.pattern)
    assert firefox.driver.get_url() == address
    firefox.mouse().pointer_up().perform()
    firefox.until("return location.href !== arguments[0]", address)
    edited = firefox.driver.get_url()
    firefox.driver.execute_script("history.back()")
    firefox.expect_figure("Margin width", "2.83")
    firefox.open(edited)
    firefox.expect_figure("Margin width", NARROWED.pattern)


def test_every_page_draws(firefox, site):
    firefox.open(f"{site.url}/duality?data=moons&n=40&kernel=rbf")
    firefox.expect("our own interior-point loop")
    for page in ("solver", "kernels", "explore", "lessons", "duality"):
        firefox.click(page.title())
        view = next(iter(PAGE_VIEWS[page]))
        firefox.until("return document.querySelector('.svm-board').dataset.view === arguments[0]", view)
        firefox.until(IS_IDLE)
        firefox.until("return document.querySelector('#board .svm-blocks :is(.main-svg, canvas, img)')")
        assert urlsplit(firefox.driver.get_url()).path.endswith(f"/svm/{page}")


def test_a_newer_request_does_not_wait_for_a_long_fit(firefox, site):
    firefox.open(f"{site.url}/?data=checkerboard&n=20000&noise=3&C=1000&gamma=100")
    firefox.click("RBF")
    firefox.until("return document.body.dataset.state === 'working'")
    firefox.click("Penguins")
    firefox.expect_figure("Support vectors", r"^\d{1,3}$")
    assert "ran out of time" not in firefox.find("body").text


def test_offline_it_opens_reads_a_workbook_and_keeps_it(firefox, site_folder):
    with static_host(site_folder) as host:
        firefox.open(host.url)
        firefox.until("return navigator.serviceWorker.controller")
    firefox.open(f"{host.url}/duality?{SIX}")
    firefox.expect("Two different programs")
    field = firefox.find("[data-uploader=table] input")
    firefox.driver.execute_script("arguments[0].hidden = false", [field])  # Marionette types only into these.
    field.send_keys(str(ROOT / "tests/data/uploads-2/two-sheets.xlsx"))
    firefox.expect("Source: two-sheets.xlsx")
    firefox.until(IS_IDLE)
    address = firefox.driver.get_url()
    assert re.search("[?&]kept=", address)
    firefox.open(address)
    firefox.expect("Source: two-sheets.xlsx")
