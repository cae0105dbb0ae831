"""Lessons, presenting, the link builder and accessibility."""

import re

import pytest
from playwright.sync_api import expect

from scripts.harness import ROOT
from svm_playground.lessons.quizzes import question
from svm_playground.lessons.shelf import lesson_files, load
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.tube import tube_handle
from svm_playground.typesetting import plain
from svm_playground.typesetting.notation import USUAL
from tests.browser.steps import GALLERY
from tests.scenes import said


def written(source):
    """Matches words as the page has them: a formula's text has no spaces, and no sign for an index."""
    return re.compile(r"[\s/]*".join(map(re.escape, re.sub(r"[\s_^/]", "", said(source)))))


def choice(board, words, place=0):
    return board.story.get_by_role("button", name=plain(words, USUAL), exact=True).nth(place)


def test_a_student_goes_through_every_lesson(visit):
    board = visit("", "lessons")
    board.story.get_by_role("button", name="1. Telling penguins apart").click()
    for path in lesson_files().values():
        for step in load(path).steps:
            expect(board.story.get_by_role("heading")).to_have_text(written(step.title))
            if step.quiz:
                for place, part in enumerate(question(step.quiz, 0).parts):
                    choice(board, part.choices[part.right], place).click()
                    board.settle()
                expect(board.story).to_contain_text("Another question")
            else:
                if step.question:
                    choice(board, step.choices[step.right - 1]).click()
                choice(board, "Show me" if step.goal else "See why").click()
                expect(board.story).to_contain_text(written(step.why))
                expect(board.story).to_contain_text("Shown for you" if step.solution else "Try it")
            expect(board.story).not_to_contain_text("✗")
            board.story.locator("[data-role=next]").click()
    expect(board.story).to_contain_text("Support vector machines, by hand")


def test_the_solver_checks_a_task_and_a_reload_keeps_it(visit):
    board = visit("lesson=penguins&step=4", "lessons")
    board.drag((34.6, 21.1), (52, 14))
    expect(board.story).to_contain_text("✓ Done")
    board.settle()
    board.open(board.page.url)
    expect(board.story).to_contain_text("has no solution at all")
    board.button("Restart").click()
    expect(board.story).to_contain_text("Try it")


def test_a_student_does_the_tasks_beyond_two_classes_by_hand(visit):
    board = visit("lesson=classes&step=4&answer=2", "lessons")
    board.root.get_by_role("combobox", name="Strategy").select_option(label="One against the rest")
    expect(board.story).to_contain_text("✓ Done")
    address = board.page.url.partition("?")[0]

    board.open(f"{address}?lesson=columns&answer=1")
    board.root.get_by_role("checkbox", name="Use more columns").check()
    expect(board.figure("Test accuracy")).to_have_text("96.7%")
    expect(board.story).to_contain_text("✓ Done")
    board.button("Next").click()
    choice(board, "The picture").click()
    board.root.get_by_role("slider", name="petal_length").press("End")
    expect(board.story).to_contain_text("✓ Done")

    board.open(f"{address}?lesson=regression")
    scene = load(lesson_files()["regression"]).steps[0].scene
    x, y = tube_handle(scene, fit_at_rest(scene))
    choice(board, "It gets flatter").click()
    expect(board.root.get_by_role("textbox", name="ε", exact=True)).to_have_value("0.5")
    board.settle()
    board.drag((x, y), (x, y + 1.5))
    expect(board.story).to_contain_text("✓ Done")


def test_a_clicker_reveals_and_then_moves_on(visit):
    board = visit("lesson=slack&present=1", "lessons")
    expect(board.story).not_to_contain_text("One mistake allows")
    board.page.keyboard.press("ArrowRight")
    expect(board.story).to_contain_text("One mistake allows")
    board.page.keyboard.press("PageDown")
    expect(board.story.get_by_role("heading")).to_have_text("Slack")
    board.page.keyboard.press("ArrowLeft")
    expect(board.story).to_contain_text("One mistake allows")
    expect(board.root.get_by_role("checkbox", name="Hard margin")).not_to_be_checked()
    board.page.keyboard.press("PageUp")
    expect(board.story).not_to_contain_text("One mistake allows")
    expect(board.story.get_by_role("heading")).to_have_text("One point out of place")
    assert board.surface.bounding_box()["width"] > 1200
    assert board.root.bounding_box()["width"] > 1300
    board.page.keyboard.press("Escape")
    expect(board.root).to_have_attribute("data-present", "false")


def test_reveal_plays_the_move_and_a_copied_link_has_no_answer(visit):
    board = visit("lessons=cost&present=1", "lessons")
    board.page.keyboard.press("ArrowRight")
    expect(board.story).to_contain_text("1 of 4")
    expect(board.root).to_have_attribute("data-live", "true")
    board.settle()
    # The page's clock is held halfway through the move, so that a slow machine sees it too.
    board.page.evaluate("window.time = performance.now(); performance.now = () => time; null")
    board.page.keyboard.press("ArrowRight")
    C = board.root.get_by_role("textbox", name="C", exact=True)
    expect(C).to_have_value("10")
    board.page.evaluate("time += 700")
    expect(C).to_have_value("0.316")
    board.page.evaluate("delete performance.now")
    expect(C).to_have_value("0.01")
    board.button("Copy link").click()
    expect(board.root).to_contain_text("Link copied")
    assert board.page.evaluate("navigator.clipboard.readText()").endswith("?lesson=cost&step=1")


def test_progress_outlasts_a_reload_and_adds_up_across_tabs(new_board, host):
    first = new_board().open(f"{host.url}/lessons?lesson=slack")
    second = new_board(beside=first).open(f"{host.url}/lessons?lesson=cost")
    for board, answer in ((second, "More"), (first, "Still right")):
        board.page.bring_to_front()
        choice(board, answer).click()
        choice(board, "Show me").click()
        board.settle()
    first.open(f"{host.url}/lessons")
    expect(first.story.get_by_role("button", name="3. Paying")).to_contain_text("0 of 1 right")
    expect(first.story.get_by_role("button", name="4. What C")).to_contain_text("1 of 1 right")
    expect(first.story.get_by_role("button", name="4. What C")).to_contain_text("1 shown for you")
    first.button("Continue: Paying for mistakes, step 2").click()
    expect(first.story.get_by_role("heading")).to_have_text("Slack")
    first.button("Back").click()
    expect(first.story).to_contain_text("✗ Still right")


def test_a_phone_can_follow_a_lesson(visit):
    board = visit("lesson=slack", "lessons", viewport={"width": 390, "height": 800}, has_touch=True)
    choice(board, "Misclassified").tap()
    board.root.get_by_role("checkbox", name="Hard margin").tap()
    expect(board.story).to_contain_text("✓ Done")
    assert board.root.evaluate("root => root.scrollWidth") <= 390
    board.button("Next").tap()
    expect(board.story.get_by_role("heading", name="Slack")).to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(new_board, host, scheme):
    board, faults = new_board(color_scheme=scheme), []
    for address in (
        "",
        "?plot=plotly",
        "duality?view=kkt&point=3",
        "duality?view=beat",
        "duality?view=derivation&position=3",
        "solver?view=iterates",
        "explore?n=40",
        "lessons",
        "lessons?lesson=kkt&step=3&answer=123",
        "lessons?lesson=slack&present=1&reveal=1",
        "lessons?lesson=columns&step=3&answer=3",
    ):
        board.open(f"{host.url}/{address}")
        board.page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
        results = board.page.evaluate(
            f"axe.run('[data-testid=site], [data-testid=board], .svm-note, .svm-warning, {GALLERY}')"
        )
        faults += [
            (address, found["id"], found["nodes"][0]["html"], found["nodes"][0]["failureSummary"])
            for found in results["violations"]
            if found["impact"] in ("serious", "critical")
        ]
    assert faults == []
