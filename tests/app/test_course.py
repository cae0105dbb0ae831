"""The way through the lessons: a clicker's two keys, a student's buttons, and what the browser keeps."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from svm_playground.lessons.facts import Situation
from svm_playground.lessons.quizzes import question
from svm_playground.lessons.shelf import usable_lessons
from svm_playground.scene.pages import PAGE_VIEWS
from svm_playground.scene.points import points_of
from svm_playground.session import Session
from svm_playground.views.shown import show
from tests.scenes import blocks_in, read_aloud, words_of

SAVED = (Path(__file__).parent / "saved/progress-v1.json").read_text()


class Visitor:
    def __init__(self, query=""):
        self.session = Session(dict(parse_qsl(query)))
        self.session.visit.enter("lessons")

    @property
    def story(self):
        return read_aloud(self.session.update()["frame"]["story"])

    @property
    def words(self):
        return words_of(self.story) + "".join(block.get("status", "") for block in blocks_in(self.story))

    @property
    def place(self):
        view = self.session.visit.scene.view
        return view.lesson, view.step, view.reveal

    def press(self, *names):
        for name in names:
            buttons = blocks_in(self.story, "button")
            found = next(
                each for each in buttons if name == each.get("role") or each["label"].startswith(name)
            )
            for action in found["actions"]:
                self.session.perform(action)
        return self

    def recall(self, stored):
        self.session.perform({"type": "progress", "stored": stored})
        return self


def test_a_clicker_goes_through_the_lessons_of_a_link_and_back_again():
    lecturer, lessons, places = Visitor("lessons=Cost, margin&present=1"), usable_lessons(), []
    for name in ("cost", "margin"):
        for number, step in enumerate(lessons[name].steps, start=1):
            places += [lecturer.press("next").place, lecturer.press("next").place]
            assert places[-2:] == [(name, number, False), (name, number, True)]
            scene = lecturer.session.visit.scene
            assert Situation(scene, show(scene).optimum, step.scene).meets(step.goal)
    assert lecturer.press("next").place[0] == ""
    assert [lecturer.press("back").place for _ in places] == places[::-1]
    assert lecturer.session.visit.scene.model == lessons["cost"].steps[0].scene.model
    assert lecturer.session.update()["progress"]["steps"] == {}


def test_a_presenter_never_moves_on_to_an_answer():
    lecturer = Visitor("lessons=slack&present=1").recall(SAVED)
    assert lecturer.press("next", "next", "Lessons", "next").place == ("slack", 1, False)


def test_reveal_leaves_a_move_that_was_made_by_hand():
    lecturer = Visitor("lesson=cost&present=1").press("More")
    lecturer.session.perform({"type": "set", "name": "C", "value": 0.002})
    assert lecturer.press("next").place[2] and lecturer.session.visit.scene.model.C == 0.002


def test_a_question_revealed_without_an_answer_is_no_first_try():
    lecturer = Visitor("lesson=cost&present=1").press("next")
    lecturer.session.perform({"type": "set", "name": "present", "value": False})
    for visitor in (lecturer, Visitor("lesson=cost&reveal=1")):
        assert visitor.place == ("cost", 1, True) and visitor.words
        assert visitor.session.update()["progress"]["steps"] == {}
        assert "First try: 1 of 1 right" in visitor.press("Restart", "More", "Lessons").words


def test_a_lesson_that_is_not_there_is_named():
    student = Visitor("lessons=kkt,nope")
    assert "There is no lesson “nope”" in student.words and "What C does" not in student.words
    assert "What C does" in student.press("All lessons").words


def test_next_and_back_keep_a_finished_step_until_it_is_restarted():
    student = Visitor("lesson=slack").press("Still right")
    student.session.perform({"type": "set", "name": "hard", "value": False})
    assert "✓ Done" in student.press("next", "back").words
    assert not student.session.visit.scene.model.hard
    assert "✗" not in student.press("Restart", "next", "back").words


def test_only_the_first_try_counts():
    student = Visitor("lesson=slack").press(
        "Still right", "Misclassified", "Show me", "Restart", "Misclassified"
    )
    assert "0 of 4 steps, 1 shown for you\nFirst try: 0 of 1 right" in student.press("Lessons").words


def test_a_step_that_was_shown_counts_only_once_the_student_does_it():
    student = Visitor("lesson=slack").press("Misclassified", "Show me", "Lessons")
    assert "0 of 4 steps, 1 shown for you\n" in student.words
    next_day = Visitor().recall(json.dumps(student.session.update()["progress"]))
    assert "0 of 4 steps, 1 shown for you\n" in next_day.press("Continue", "back", "Lessons").words
    next_day.press("Continue", "back", "Restart", "Misclassified")
    next_day.session.perform({"type": "set", "name": "hard", "value": False})
    assert "1 of 4 steps\n" in next_day.press("Lessons").words
    next_day.press("Continue", "back", "Restart", "Misclassified", "Show me")
    assert "1 of 4 steps\n" in next_day.press("Lessons").words


def test_a_step_of_an_earlier_visit_says_who_did_it():
    student = Visitor("lesson=cost").press("More")
    student.session.perform({"type": "set", "name": "C", "value": 0.01})
    student.press("next", "Show me", "Lessons")
    next_day = Visitor().recall(json.dumps(student.session.update()["progress"]))
    words = next_day.press("Continue", "back").words
    assert "Shown for you" in words and "Restart to do it yourself" in words
    words = next_day.press("back").words
    assert "✓ Done" in words and "Restart to do it yourself" not in words
    assert next_day.session.visit.scene.model.C == 0.01
    assert "1 of 4 steps, 1 shown for you\n" in next_day.press("Lessons").words


def test_a_task_that_is_still_open_needs_no_restart():
    student = Visitor("lesson=cost&answer=1&reveal=1")
    assert "Try it" in student.words and "Restart to do it yourself" not in student.words
    student.session.perform({"type": "set", "name": "C", "value": 0.01})
    assert "✓ Done" in student.words


@pytest.mark.parametrize("name", usable_lessons())
def test_each_step_of_an_earlier_visit_opens_with_its_task_done(name):
    steps = usable_lessons()[name].steps
    result = {"question": 0, "answer": 1, "asked": 1, "right": 0, "finished": True}
    results = {f"{name}/{number}": result for number in range(1, len(steps) + 1)}
    student = Visitor().recall(json.dumps({"version": 1, "last": None, "steps": results}))
    for number, step in enumerate(steps, start=1):
        student.session.visit.turn(name, number)
        scene = student.session.visit.scene
        assert student.place == (name, number, True)
        assert Situation(scene, show(scene).optimum, step.scene).meets(step.goal)
        assert ("✓ Done" in student.words) == bool(step.goal)


def test_a_step_without_a_goal_is_never_done():
    name, number = next(
        (name, number)
        for name, lesson in usable_lessons().items()
        for number, step in enumerate(lesson.steps, start=1)
        if step.task and not step.goal
    )
    assert "✓ Done" not in Visitor(f"lesson={name}&step={number}&reveal=1&outcome=done&v=1").words


def test_a_lesson_that_was_only_watched_gets_no_tick():
    student = Visitor("lesson=cost").press("More", "Show me", "next", "Show me", "next", "Yes", "Show me")
    answer = question("larger-C", 0).parts[0].choices[0]
    assert "1 of 4 steps, 3 shown for you\n" in student.press("next", answer, "Lessons").words


def test_raising_c_when_asked_to_lower_it_gets_a_hint():
    student = Visitor("lesson=cost").press("More")
    assert "other way" not in student.words
    student.session.perform({"type": "set", "name": "C", "value": 30})
    assert "other way" in student.words


def test_quick_answers_to_a_quiz_all_count():
    student, parts = Visitor("lesson=slack&step=3"), question("slack", 0).parts
    rows = [block for block in blocks_in(student.story) if block.get("look") == "tight"]
    for row, part in zip(rows, parts, strict=True):
        student.session.perform(row["blocks"][1 + part.right]["actions"][0])
    assert "First try: 3 of 3 right" in student.press("Lessons").words


@pytest.mark.parametrize("page", PAGE_VIEWS)
@pytest.mark.parametrize(("name", "step"), [("classes", 2), ("columns", 4), ("nu", 5), ("regression", 4)])
def test_leaving_a_lesson_keeps_its_task_and_gives_the_controls_back(name, step, page):
    student = Visitor(f"lesson={name}&step={step}&answer=1").press("Show me")
    visit = student.session.visit
    left = visit.scene
    visit.enter(page)
    update, scene = student.session.update(), visit.scene
    assert update["notices"]["lines"] == []
    if page == "lessons":
        assert scene.view.lesson == name
    elif page == "practice":
        assert points_of(scene.data).is_plain and show(scene).attempt.question
    else:
        assert (scene.data, scene.model) == (left.data, left.model)
        assert not (scene.view.lesson or scene.view.hide or scene.view.gradual)


def test_each_lesson_brings_its_own_task_and_the_visitor_gets_theirs_back():
    student = Visitor("data=wave&epsilon=0.4")
    own, visit = student.session.visit.scene, student.session.visit
    for name, task in (("classes", "several"), ("cost", "classify"), ("nu", "nu"), ("columns", "classify")):
        visit.turn(name, 1)
        assert visit.scene.data.chosen_task == task and visit.scene.view.pair == "none"
        student.session.perform({"type": "solve", "share": 1})
    student.press("Lessons")
    assert (visit.scene.data, visit.scene.model) == (own.data, own.model)


def test_a_step_s_address_of_format_1_shows_no_later_control():
    hide = "data,kernel,solver,hard,gamma,degree,coef0,formula,balanced,tools,layers,details,share"
    frame = Visitor(f"v=1&lesson=cost&answer=1&hide={hide}").session.update()["frame"]
    assert [block["key"] for block in blocks_in(frame["controls"]) if block["kind"] != "row"] == ["C"]


def test_progress_of_version_1_opens_and_adds_up():
    student = Visitor("lesson=slack").press("Misclassified", "Lessons").recall(SAVED)
    assert "2 of 4 steps\nFirst try: 1 of 2 right" in student.words
    assert student.session.update()["progress"]["steps"] == json.loads(SAVED)["steps"]
    assert student.press("Continue").place == ("slack", 3, False)
    assert "✓ 1" in student.press("back").words


@pytest.mark.parametrize("stored", ["", "[]", '{"version": 1, "steps": 3}'])
def test_damaged_progress_starts_afresh(stored):
    update = Visitor().recall(stored).session.update()
    assert update["progress"]["steps"] == {} and update["notices"]["lines"] == []


def test_a_later_release_s_progress_is_not_written_over():
    assert Visitor().recall('{"version": 2}').session.update()["progress"] is None
