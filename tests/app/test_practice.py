"""The practice problems, against scikit-learn, and the page that sets them."""

import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVC

from svm_playground.questions.practice import problem_of
from svm_playground.questions.worked import worked_solution
from svm_playground.scene.points import points_of
from svm_playground.session import Session
from svm_playground.typesetting import formula_mistakes
from tests.app.test_own_work import send
from tests.app.test_questions import is_solved, press, reply
from tests.scenes import blocks_in, words_of

SEEDS = [*range(300), 2**32 - 1]


def practising(params):
    session = Session(params)
    session.visit.enter("practice")
    return session


def answers(seed):
    problem = problem_of(seed)
    return {
        "support": ", ".join(str(i + 1) for i, alpha in enumerate(problem.alpha) if alpha),
        "w": f"({problem.w[0]}, {problem.w[1]})",
        "b": str(problem.b),
        "margin": f"2/sqrt({problem.w[0] ** 2 + problem.w[1] ** 2})",
        "alpha": str(problem.alpha[problem.asked]),
    }


def test_each_problem_has_the_solution_of_scikit_learn_and_tidy_numbers():
    for seed in SEEDS:
        problem = problem_of(seed)
        X, centre = np.array(problem.places, float), np.mean(problem.places, axis=0)
        model = SVC(kernel="linear", C=float(problem.C or 1e4), tol=1e-9).fit(X - centre, problem.signs)
        alpha = np.zeros(len(X))
        alpha[model.support_] = np.abs(model.dual_coef_[0])
        found = [*model.coef_[0], model.intercept_[0] - model.coef_[0] @ centre, *alpha]
        stated = [*problem.w, problem.b, *problem.alpha]
        assert found == pytest.approx(list(map(float, stated)), abs=2e-4), seed
        assert max(value.denominator for value in stated) <= 10 and len(set(problem.places)) == len(X) <= 8


def test_the_problems_vary_and_a_seed_keeps_its_problem():
    problems = list(map(problem_of, SEEDS))
    assert len({problem.places for problem in problems}) == len(SEEDS)
    kinds = Counter((sum(map(bool, problem.alpha)), all(problem.w)) for problem in problems)
    assert kinds.keys() == {(2, False), (2, True), (3, False), (3, True), (4, True)}
    assert problem_of(1).places == ((3, 1), (6, 0), (-1, 4), (-1, 5), (0, 4), (3, -1))


def holds(equation, values):
    """Whether a line of the solution is true of these values."""
    python = re.sub(r"\\frac{(\d+)}{(\d+)}", r"(\1/\2)", equation).replace("−", "-")
    python = re.sub(r"α_{(\d)}", r"a\1", python).replace("w₁", "w1").replace("w₂", "w2")
    python = re.sub(r"(?<![wa])(\d+)", r"F(\1)", re.sub(r"([\d)])([wa])", r"\1*\2", python))
    return eval(python.replace("=", "=="), {"F": Fraction, **values})


def test_every_equation_of_a_worked_solution_is_true():
    for seed in SEEDS[:60]:
        problem = problem_of(seed)
        values = {"w1": problem.w[0], "w2": problem.w[1], "b": problem.b, "w": problem.w, "C": problem.C}
        values |= {f"a{i + 1}": alpha for i, alpha in enumerate(problem.alpha)}
        words = " ".join(block["text"] for block in blocks_in(worked_solution(problem), "text"))
        numeric = [
            tex for tex in re.findall(r"\$(.*?)\$", words) if "=" in tex and not re.search("[ᵢ‖t]|α ", tex)
        ]
        assert len(numeric) >= 10 and all(holds(tex, values) for tex in numeric), (seed, numeric)
        assert not list(formula_mistakes(words))


def test_the_solver_accepts_each_worked_answer_and_the_next_problem_starts_clean():
    session = practising({})
    for seed in range(1, 26):
        screen = send(session)
        frame = screen["frame"]
        assert f"Problem {seed}\n" in words_of(frame["exhibit"]) and not is_solved(screen)
        assert not any(field["shown"] for field in blocks_in(frame["exhibit"], "entry"))
        screen = reply(session, **answers(seed))
        assert is_solved(screen) and "KKT conditions" in words_of(screen["frame"]["exhibit"]), seed
        press(session, "Next problem")


def test_a_link_names_a_problem_and_a_reload_keeps_the_replies():
    session = practising({"seed": "17", "bias_symbol": "w0"})
    assert points_of(session.visit.scene.data).X.tolist() == list(map(list, problem_of(17).places))
    reply(session, b="1/3")
    again = practising(session.visit.address())
    assert again.visit.scene == session.visit.scene and again.visit.scene.view.bias_symbol == "w0"


def test_practice_leaves_the_visitors_drawing_alone_and_is_found_again():
    session = Session({"data": "blank"})
    send(session, {"type": "add", "point": [1, 1, 1]})
    drawing = session.visit.scene.data
    session.visit.enter("lessons")
    press(session, "Practice problems")
    press(session, "Next problem")
    assert len(reply(session, b="5")["records"]) == 1 and session.visit.work.latest["blank"].data == drawing
    for page in ("duality", "lessons"):
        session.visit.enter(page)
        assert not is_solved(send(session))
    press(session, "Practice problems")
    scene = session.visit.scene
    assert (session.visit.wanted_page, scene.data.seed, scene.view.my_b) == ("practice", 2, "5")
    assert is_solved(press(session, "Leave, and see the fit")) and session.visit.wanted_page == ""
    session.visit.enter("lessons")
    assert not is_solved(press(session, "Practice problems")) and session.visit.scene.data.seed == 2


def test_the_point_whose_alpha_is_asked_is_not_always_a_support_vector():
    problems = map(problem_of, range(1, 11))
    assert {problem.alpha[problem.asked] > 0 for problem in problems} == {True, False}
