import re

import numpy as np
import pytest
from sklearn.svm import SVC

from svm_core import InputError
from svm_playground.lessons.course import read_address
from svm_playground.lessons.demonstration import demonstrated
from svm_playground.lessons.facts import Situation, changed, read_condition
from svm_playground.lessons.quizzes import CLEARANCE, QUIZZES, question
from svm_playground.lessons.review import step_mistakes
from svm_playground.lessons.shelf import lesson_files, load
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.history import History
from svm_playground.scene.link import write_link
from svm_playground.scene.points import points_of
from svm_playground.scene.scales import home_disc
from svm_playground.session.visit import Visit
from tests.scenes import blocks_in, frame_of, linked, said, words_of

STEPS = [
    pytest.param(name, number, step, id=f"{name}-{number}")
    for name, path in lesson_files().items()
    for number, step in enumerate(load(path).steps, start=1)
]


def at(lesson, step, **more):
    return read_address({"lesson": lesson, "step": str(step), **more})[0]


def story(scene):
    return words_of(frame_of(scene)["story"])


@pytest.mark.parametrize(("name", "number", "step"), STEPS)
def test_every_claim_holds_and_every_task_can_be_done(name, number, step):
    assert list(step_mistakes(step)) == []
    assert len(re.findall(r"[.?!]\)?(?: |$)", step.text)) <= 3


@pytest.mark.parametrize(("name", "number", "step"), STEPS)
def test_every_step_has_an_address_and_keeps_its_answer_back(name, number, step):
    scene = at(name, number)
    assert read_address(write_link(scene).params) == (scene, [])
    assert said(step.title) in story(scene)
    if step.why:
        assert said(step.why) not in story(scene)
        assert said(step.why) not in story(changed(scene, step.solution).with_view(present=True, answer=1))
        assert said(step.why) in story(scene.with_view(reveal=True))


@pytest.mark.parametrize(
    ("lesson", "step", "answer"),
    [("kkt", 4, "gives b exactly"), ("cost", 3, "nothing changes"), ("solvers", 5, "the primal wins")],
)
def test_a_view_keeps_its_commentary_back_until_the_prediction_is_made(lesson, step, answer):
    def says_it(**view):
        return answer in words_of(frame_of(at(lesson, step).with_view(**view))["exhibit"])

    assert not says_it() and not says_it(present=True, answer=1)
    assert says_it(answer=1) and says_it(reveal=True)


@pytest.mark.parametrize("present", [False, True])
@pytest.mark.parametrize(("name", "number", "step"), [case for case in STEPS if case.values[2].question])
def test_only_the_question_and_the_plot_come_before_the_prediction(name, number, step, present):
    scene = at(name, number).with_view(present=present)
    frame = frame_of(scene)
    assert frame["withheld"] and frame["controls"] == frame["drawing"]["dots"]["readings"] == []
    assert said(step.task) not in words_of(frame["story"])
    assert ({block["kind"] for block in frame["exhibit"]} <= {"text"}) != step.look_first
    parts = list(blocks_in(frame["exhibit"]))
    assert not any(part.get("scrub") or "help" in part or "actions" in part for part in parts)
    frame = frame_of(scene.with_view(answer=1))
    assert "Show the optimum" not in words_of(frame["exhibit"])
    assert not frame["withheld"] and said(step.task) in words_of(frame["story"])


@pytest.mark.parametrize(
    ("lesson", "step", "changes", "hint"),
    [
        ("penguins", 2, "move=15,36,20", "another penguin"),
        ("penguins", 2, "move=14,43,17.5", "The line moved"),
        ("penguins", 2, "move=14,50,14", "Too far"),
        ("kkt", 1, "move=7,-3,2", "not inside the band"),
        ("penguins", 3, "move=231,50,14", "another penguin"),
        ("penguins", 4, "move=129,48,15&move=14,49,15", "several penguins"),
        ("penguins", 5, "kernel=rbf&hard=0", "bends the boundary"),
        ("margin", 2, "scale=0.5", "Too far"),
        ("margin", 4, "move=4,1.5,1.5", "Too far"),
        ("cost", 2, "C=50", "a smaller C does that too"),
        ("duality", 1, "multiplier=3", "Too far"),
        ("duality", 4, "move=7,2,2", "had no ring"),
        ("kkt", 4, "move=7,2,2", "no broken ring"),
        ("classes", 2, "move=1,0,0", "The band moved"),
        ("classes", 2, "move=29,0,0", "another point"),
        ("classes", 5, "pair=1-2", "Another pair"),
        ("nu", 4, "nu=0.41", "Too far"),
        ("regression", 2, "move=4,0,2", "pushing on a wall"),
        ("regression", 4, "move=34,2.668,1.1", "Too far"),
        ("regression", 5, "kernel=poly", "Try another"),
    ],
)
def test_a_near_miss_gets_a_hint_and_no_tick(lesson, step, changes, hint):
    start = at(lesson, step).with_view(answer=1)
    assert hint not in story(start)
    told = story(changed(start, changes))
    assert hint in told and "Done" not in told


@pytest.mark.parametrize(("name", "number", "step"), [case for case in STEPS if case.values[2].goal])
def test_done_is_for_the_student_and_not_for_show_me(name, number, step):
    start = at(name, number).with_view(answer=1)
    assert "✓ Done" in story(changed(start, step.solution))
    assert "Shown for you" in story(demonstrated(start, 1)) and "Done" not in story(demonstrated(start, 1))


def test_a_demonstration_passes_through_what_lies_between():
    assert [demonstrated(at("cost", 1), share).model.C for share in (0, 1 / 3, 1)] == [10, 1, 0.01]
    assert demonstrated(at("duality", 3), 0.5).view.position == 3
    assert points_of(demonstrated(at("margin", 4), 0.5).data).X[3] == pytest.approx([3.5, 3.5])
    assert demonstrated(at("columns", 2), 0.5).view.slice == pytest.approx((5.43, 1.67), abs=0.005)


def test_the_mean_rule_is_optimal_where_its_b_lies_in_the_range():
    def words(changes):
        return words_of(frame_of(changed(at("kkt", 5), f"answer=1&{changes}"))["exhibit"])

    assert "not optimal" in words("C=1") and "not optimal" not in words("C=0.005")


def test_meeting_a_goal_reveals_why_and_it_stays():
    visit = Visit(History(linked("")))
    visit.open({"lesson": "slack", "answer": "1"})
    visit.go(visit.scene.with_model(hard=False))
    visit.mark_step()
    visit.go(visit.scene.with_model(hard=True))
    assert "✗ Still right" in story(visit.scene) and "✓ Misclassified" in story(visit.scene)
    visit.open({"lesson": "slack"})
    assert visit.scene == at("slack", 1)


def test_a_lesson_gives_the_visitors_own_work_back():
    own = linked("data=moons&kernel=rbf&C=7")
    visit = Visit(History(own))
    visit.open({"lesson": "penguins"})
    visit.open({"lesson": "penguins", "step": "2"})
    visit.history.undo()
    assert visit.scene == at("penguins", 2)
    visit.open({"view": "contents"})
    assert (visit.scene.data, visit.scene.model) == (own.data, own.model)


@pytest.mark.parametrize(
    ("params", "message"),
    [({"lesson": "nope"}, "no lesson"), ({"lesson": "slack", "step": "9"}, "only 4 steps")],
)
def test_a_wrong_address_is_named(params, message):
    with pytest.raises(InputError, match=message):
        read_address(params)
    assert message in story(linked("v=1").with_settings(lesson=params["lesson"], step=9))


@pytest.mark.parametrize("kind", ["hard-alpha", "soft-alpha", "slack"])
@pytest.mark.parametrize("seed", range(15))
def test_point_quizzes_agree_with_libsvm_and_can_be_told_by_eye(kind, seed):
    asked = question(kind, seed)
    fit, model = fit_at_rest(asked.scene), asked.scene.model
    X, y = fit.points.X - fit.points.X.mean(axis=0), fit.points.signs
    C = 1e6 if model.hard else model.C
    peer = SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)
    alpha, margins = np.zeros(len(y)), peer.decision_function(X) * y
    alpha[peer.support_] = np.abs(peer.dual_coef_[0])
    assert fit.alpha_is_unique and len(set(asked.marked)) == len(asked.parts)
    for index, part in zip(asked.marked, asked.parts, strict=True):
        by_slack = int(margins[index] < 0.999) + int(margins[index] < 0)
        assert part.right == (by_slack if kind == "slack" else int(alpha[index] > 0) + int(alpha[index] == C))
        distance = abs(margins[index] - 1) / np.linalg.norm(peer.coef_)
        assert distance < 1e-3 or distance > 0.99 * CLEARANCE * home_disc(asked.scene)[1]
        assert len(part.explanations) == len(part.choices) == len(set(part.explanations))


@pytest.mark.parametrize(("kind", "setting"), [("larger-C", "C"), ("larger-gamma", "gamma")])
def test_comparison_quizzes_name_the_larger_and_vary(kind, setting):
    questions = [question(kind, seed) for seed in range(10)]
    for asked in questions:
        assert asked.parts[0].right == np.argmax([getattr(fit.model, setting) for fit in asked.rivals])
    assert {asked.parts[0].right for asked in questions} == {0, 1}


def test_every_kind_of_quiz_is_in_a_lesson():
    assert {case.values[2].quiz for case in STEPS} - {""} == set(QUIZZES)


def test_a_wrong_answer_gets_its_own_explanation():
    (part,) = question("larger-C", 0).parts
    scene = at("cost", 4)
    assert not any(said(words) in story(scene) for words in part.explanations)
    assert said(part.explanations[1 - part.right]) in story(scene.with_view(answer=2 - part.right))


def test_a_false_claim_is_caught():
    scene = linked("data=six-points")
    now = Situation(scene, fit_at_rest(scene), scene)
    verdicts = [
        read_condition(text).holds(now) for text in ("b == -3", "b ~ -3.1", "alpha[4] > 0.2", "alpha[9] > 0")
    ]
    assert verdicts == [True, False, True, False]


def test_a_lecturers_exercise_outlasts_a_look_at_a_lesson():
    visit = Visit.arriving({"data": "xor", "hide": "C", "caption": "Why?"})
    exercise = visit.scene
    visit.enter("lessons")
    visit.open({"lesson": "slack"})
    visit.enter("")
    assert visit.scene == exercise


@pytest.mark.parametrize(
    ("name", "number"),
    [
        (name, number)
        for name, path in lesson_files().items()
        for number, step in enumerate(load(path).steps, start=1)
        if step.quiz and question(step.quiz, 0).marked
    ],
)
def test_a_point_keeps_its_values_back_until_the_quiz_is_answered(name, number):
    scene = read_address({"lesson": name, "step": str(number)})[0]
    assert frame_of(scene)["drawing"]["dots"]["readings"] == []
    assert frame_of(scene.with_view(reveal=True))["drawing"]["dots"]["readings"] != []
