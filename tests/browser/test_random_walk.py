"""A seeded walk through the pages' controls. The fixtures fail on any logged or console error."""

import os
import random
from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError as Gone
from playwright.sync_api import expect

from svm_playground.scene.pages import PAGE_VIEWS
from tests.browser.sources import SOURCES
from tests.browser.steps import GALLERY, SIDEBAR, disagreements, sidebar

STEPS = int(os.environ.get("WALK_STEPS", "25"))
TEXTS = ["0", "1", "3", "0.01", "1e6", "-5", "40", "", "abc", "1, 10, 100", "<b>$x$"]
CONTROLS = (
    ":is(button, summary, label:has(input), input, select, [role=application], [role=option])"
    ":visible:not(:disabled)"
)


def change_data(board, rng):
    """Returns the source, or nothing if the page has no way to it."""
    if not sidebar(board).get_by_role("button", name="Paste").is_visible():
        return None
    name = rng.choice([*SOURCES, "any tile", "any tile"])
    if name in SOURCES:
        SOURCES[name](board)
    else:
        rng.choice(board.page.locator(f"{GALLERY} button").all()).click()
    return name


def take_step(board, rng):
    """Returns what was used, or nothing if it was covered or has gone in the meantime."""
    page = board.page
    places = ["[data-testid=board]"] * 3 + ["body"]
    controls = page.locator(f"{rng.choice(places)} {CONTROLS}")
    if not (count := controls.count()):
        return None
    control = (
        board.surface
        if board.surface.is_visible() and rng.random() < 0.2
        else controls.nth(rng.randrange(count))
    )
    kind = control.evaluate("element => element.getAttribute('role') ?? element.type ?? element.tagName")
    if kind == "application":
        box = control.bounding_box()
        for press in (page.mouse.down, page.mouse.up):
            page.mouse.move(
                box["x"] + rng.random() * box["width"], box["y"] + rng.random() * box["height"], steps=4
            )
            press()
    elif kind in ("text", "number"):
        control.focus()
        page.keyboard.press("Control+a")
        page.keyboard.type(rng.choice(TEXTS) + "\n")
    elif kind == "select-one":
        control.select_option(index=rng.randrange(control.locator("option").count()))
    elif kind == "range":
        control.press(rng.choice(["Home", "End", "PageUp", "ArrowLeft"]))
    else:
        control.click()
    return kind


def come_to_rest(board):
    """The Scene follows a playback only when a key ends it, and typed text when its field is left."""
    board.page.keyboard.press("Shift")
    board.page.evaluate(f"document.querySelector('{SIDEBAR} input:focus')?.blur()")
    expect(board.root).to_have_attribute("aria-busy", "false", timeout=60_000)


@pytest.mark.parametrize(("path", "task"), [*((path, "") for path in PAGE_VIEWS), ("", "&classes=4")])
def test_a_random_walk_meets_no_error(visit, path, task):
    rng, used = random.Random(path + task), []
    board = visit("" if path == "lessons" else f"data=moons&n=60{task}", path)
    board.page.set_default_timeout(1500)
    for _ in range(STEPS):
        used.append(None)
        with suppress(Gone):
            used[-1] = (rng.random() < 0.25 and change_data(board, rng)) or take_step(board, rng)
        if not used[-1]:
            board.page.keyboard.press("Escape")
        board.page.wait_for_timeout(rng.choice([0, 50, 400]))
        come_to_rest(board)
        assert disagreements(board) == {}, used
    assert sum(map(bool, used)) > STEPS / 2
    expect(board.root).to_have_attribute("aria-busy", "false", timeout=60_000)
