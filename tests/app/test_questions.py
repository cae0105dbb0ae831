"""A link's question: how replies are marked, and that nothing shows the solution before them."""

import json
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from scipy.optimize import linprog

from svm_playground.exports.downloads import DOWNLOADS
from svm_playground.questions.marking import mark
from svm_playground.questions.multipliers import can_have_value
from svm_playground.questions.question import Question
from svm_playground.scene.actions import apply_action
from svm_playground.scene.document import to_document
from svm_playground.scene.fits import Fitted
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.link import write_link
from svm_playground.scene.pages import PAGE_VIEWS
from svm_playground.scene.question_settings import ASKABLE
from svm_playground.session import Session
from svm_playground.session.preview import Preview
from tests.app.test_own_work import send
from tests.scenes import blocks_in, drawn, frame_of, linked, read_aloud, uploaded, words_of

# w = (−2, 2) and b = 1. Points 2, 3, 5 and 6 lie on the margin, and α is not unique.
TEXTBOOK = [(3, 4, 1), (2, 2, 1), (4, 4, 1), (1, 4, 1), (2, 1, -1), (4, 3, -1), (4, 1, -1)]
RIGHT = {
    "support": "2 3 5 6",
    "w": "(-2, 2)",
    "b": "1",
    "margin": "sqrt(2)/2",
    "alpha": "3",
    "prediction": "-1",
}
ASK_ALL = f"hard=1&ask={','.join(ASKABLE)}&ask_point=2&ask_at=2.5,1"


def marked(scene, part, reply, point=2, at="2.5, 1"):
    return mark(Question(fit_at_rest(scene), point, at), part, reply)


def asked(query=ASK_ALL):
    session = Session(write_link(drawn(TEXTBOOK, query)).params)
    session.visit.enter(session.visit.wanted_page)
    return session


def reply(session, **replies):
    return send(session, *({"type": "type", "name": f"my_{k}", "text": text} for k, text in replies.items()))


def press(session, label):
    frame = read_aloud(send(session)["frame"])
    buttons = blocks_in(frame["story"] + frame["exhibit"], "button")
    return send(session, *next(button for button in buttons if button["label"] == label)["actions"])


def is_solved(screen):
    frame = screen["frame"]
    has_boundary = any(item["group"] == "boundary" for item in frame["drawing"]["field"])
    assert has_boundary == bool(frame["fit"])
    return has_boundary


@pytest.mark.parametrize(
    ("part", "typed", "state", "words"),
    [
        *(("w", typed, "right", "") for typed in ("(-2, 2)", "w = [−2; 2]", "-4/2 sqrt(4)", "-2.01, 1.99")),
        *(
            ("w", typed, "right", "")
            for typed in ("(-2,2)^T", "[-2 2]ᵀ", "<-2, 2>", "2(-1, 1)", "-(2, -2)", "(-4/2)·(1, -1)")
        ),
        *(("support", typed, "right", "") for typed in ("x2, x3, x5, x6", "x₂ x₃ x₅ x₆", "2-3, 5 to 6")),
        *(("prediction", typed, "right", "") for typed in ("negative", "Class −1")),
        ("margin", "≈0.71", "right", ""),
        ("w", "2, -2", "wrong", "Check the sign"),
        ("w", "-1, 1", "wrong", "scale is not"),
        ("w", "1, -1", "wrong", "sign and the scale"),
        ("w", "1, 1", "wrong", "along the boundary"),
        ("w", "-2.1, 2.1", "wrong", "Close"),
        ("w", "0, 0", "wrong", "Not yet"),
        ("w", "1e308, -1e-308", "wrong", "Not yet"),
        ("w", "2", "unreadable", "one number for each feature"),
        ("b", "b = 1", "right", ""),
        ("b", "-1", "wrong", "sign"),
        ("b", "1/2", "wrong", "scale"),
        ("b", "5e-324", "wrong", ""),
        ("b", "1/", "unreadable", ""),
        *(("margin", typed, "right", "") for typed in ("sqrt(2)/2", "1/√2", "0.71", "0,707")),
        ("margin", "0.7", "wrong", "Close"),
        ("margin", "sqrt(2)/4", "wrong", "$1/‖w‖$"),
        ("margin", "2.83", "wrong", "That is $‖w‖$"),
        ("margin", "1/4", "wrong", "square root"),
        *(("alpha", typed, "right", "") for typed in ("1", "3.3", "4")),
        ("alpha", "0.9", "wrong", ""),
        ("alpha", "4.2", "wrong", ""),
        ("alpha", "-3", "wrong", "never negative"),
        *(("support", typed, "right", "") for typed in ("2, 3, 5, 6", "{2,3,6}", "points 2, 5 and 6")),
        ("support", "2, 5", "wrong", "missing"),
        ("support", "3, 5, 6", "wrong", "missing"),
        ("support", "2, 3", "wrong", "Each class"),
        ("support", "1, 2, 3, 5", "wrong", "outside the margin"),
        ("support", "2, 9", "unreadable", "no training point"),
        ("support", "(2, 2), (4, 4)", "unreadable", "numbers of the points"),
        *(("prediction", typed, "right", "") for typed in ("-1", "−1", "-2", "f = -2.0")),
        ("prediction", "+1", "wrong", "Not this class"),
        ("prediction", "-3", "wrong", "sign is right"),
        ("prediction", "red", "unreadable", "Type a class"),
    ],
)
def test_a_reply_is_marked_and_its_slip_is_named(part, typed, state, words):
    verdict = marked(drawn(TEXTBOOK, "hard=1"), part, typed)
    assert verdict.state == state and words in verdict.words, verdict


def test_a_point_on_the_margin_need_not_be_a_support_vector():
    scene = drawn([(0, 0, -1), (2, 0, 1), (2, 1, 1)], "hard=1")
    assert marked(scene, "support", "1, 2").state == "right"
    assert "still have $α = 0$" in marked(scene, "support", "1, 2, 3").words
    assert marked(scene, "alpha", "0", point=3).state == "right"


def test_any_optimal_b_is_right():
    # Both α are at C, so w = (0.2, 0), and b may lie from −1 to 0.6.
    scene = drawn([(0, 0, -1), (2, 0, 1)], "C=0.1")
    states = [marked(scene, "b", typed).state for typed in ("-1.1", "-1", "0", "0.6", "0.7")]
    assert states == ["wrong", "right", "right", "right", "wrong"]
    assert {marked(scene, "prediction", sign, at="1, 0").state for sign in ("-1", "+1")} == {"right"}


def test_w_of_a_typed_feature_map_is_asked_in_its_space():
    rows = [(1, 0, -1), (0, 1, -1), (0, -1, -1), (-1, 0, 1), (0, 2, 1), (0, -2, 1), (-2, 0, 1)]
    scene = drawn(rows, "hard=1&kernel=features&ask=w,b")
    session = Session(write_link(scene.with_model(phi="x2^2 - 2 x1 - 1, x1^2 - 2 x2 + 1")).params)
    assert "φ(x) = (" in words_of(reply(session, w="0, 2")["frame"]["exhibit"])
    screen = reply(session, w="2, 0", b="-1")
    assert is_solved(screen) and "(2, 0)" in words_of(screen["frame"]["exhibit"])


def test_a_number_line_has_one_w_and_one_coordinate():
    scene = uploaded([(0, 0), (3, 0), (4, 0)], [-1, 1, 1], axes=("x", "")).with_settings(hard=True)
    assert marked(scene, "w", "2/3").state == marked(scene, "prediction", "1/3", at="2").state == "right"
    asking = scene.with_view(share=True, ask=tuple(ASKABLE), given_up=True)
    assert "Prediction at (0)" in words_of(frame_of(asking)["exhibit"])


def test_a_class_may_be_named_and_a_sign_is_never_taken_for_a_name():
    X, signs = np.array(TEXTBOOK)[:, :2], np.array(TEXTBOOK)[:, 2]
    named, numbered = (uploaded(X, signs, classes=names) for names in (("Blue", "Red"), ("1", "2")))
    assert [marked(named, "prediction", name).state for name in ("blue", "Red")] == ["right", "wrong"]
    assert [marked(numbered, "prediction", name).state for name in ("1", "+1")] == ["right", "wrong"]


@pytest.mark.parametrize("seed", range(12))
def test_the_range_of_an_alpha_is_that_of_a_linear_program(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr("svm_core.linalg.scipy", None)  # As on the static site.
    random = np.random.default_rng(seed)
    X, y = random.integers(0, 3, (14, 2)), np.resize([1, -1], 14)
    fit = fit_at_rest(drawn(np.column_stack([X + np.outer(y > 0, [1, 0]), y]).tolist(), "C=2"))
    columns, alpha = (np.column_stack([fit.points.X, np.ones(14)]) * y[:, None]).T, fit.solution.alpha
    # The same w and the same Σα give the same dual objective.
    same = np.vstack([columns, np.ones(14)])
    for i, unit in enumerate(np.eye(14)):
        low, high = (s * linprog(s * unit, A_eq=same, b_eq=same @ alpha, bounds=(0, 2)).fun for s in (1, -1))
        assert all(
            can_have_value(fit, i, value - 1e-4, value + 1e-4) for value in (low, (low + high) / 2, high)
        )
        assert not can_have_value(fit, i, -1, low - 1e-3) and not can_have_value(fit, i, high + 1e-3, 3)


def everything_shown(query):
    """Every page, view, fold, probe, preview and download, with a pin."""
    session, seen = asked(query), []
    send(
        session, {"type": "pin"}, *({"type": "unfold", "name": n, "value": True} for n in ("more", "exports"))
    )
    for page, views in PAGE_VIEWS.items():
        if page == "practice":
            continue
        session.visit.enter(page)
        for view in views:
            send(session, {"type": "set", "name": "view", "value": view})
            message = {"aspect": 1.5, "probe": [2.5, 1], "actions": []}
            screen = session.handle({**message, "session": session.name, "client": "probe"})
            move = {"type": "move", "index": 1, "at": [2, 2], "to": [2, 2.5]}
            live = {**message, "scene": to_document(session.visit.scene), "actions": [move]}
            seen += [[screen[part] for part in ("frame", "probe", "sidebar", "below")]]
            seen += [json.loads(Preview().answer(json.dumps(live)))]
            assert "frame" in seen[-1]
            seen += [send(session, {"type": "download", "name": file.name})["download"] for file in DOWNLOADS]
    return json.dumps(seen)


@pytest.mark.parametrize("plot", ["canvas", "plotly"])
def test_nothing_on_any_page_or_in_any_download_depends_on_the_solution(monkeypatch, plot):
    query = f"{ASK_ALL}&plot={plot}&probe=1,1"
    with_true_fit = everything_shown(query)
    other = fit_at_rest(drawn([(x, y + 3 * sign, -sign) for x, y, sign in TEXTBOOK], "C=0.05")).solution
    of = Fitted.of
    monkeypatch.setattr(Fitted, "of", lambda points, model, *_: of(points, model, other))
    monkeypatch.setattr("svm_playground.scene.fitting._at_rest.get", lambda _, make: make())
    monkeypatch.setattr("svm_playground.scene.fitting._at_rest.known", lambda _: None)
    assert fit_at_rest(drawn(TEXTBOOK, query)).b == other.b != 1
    assert everything_shown(query) == with_true_fit


def test_the_solution_appears_with_the_last_right_answer_and_then_in_every_view():
    session = asked()
    screen = reply(session, **{**RIGHT, "b": "-1", "margin": "2 *"})
    fields = {block["key"]: block["shown"] for block in blocks_in(screen["frame"]["exhibit"], "entry")}
    assert not is_solved(screen) and (fields["my_w"], fields["my_margin"]) == ("(-2, 2)", "2 *")
    assert words_of(screen["frame"]["exhibit"]).count("✗") == 1
    screen = reply(session, b="1", margin="0.707")
    assert is_solved(screen) and "√2/2 ≈ 0.7071" in words_of(screen["frame"]["exhibit"])
    session.visit.enter("duality")
    assert is_solved(send(session, {"type": "download", "name": "svm-answers.html"}))
    assert session.visit.download


def test_the_question_outlasts_settings_undo_a_lesson_back_and_a_reload():
    session = Session({"data": "moons"})
    send(session, {"type": "set", "name": "C", "value": 5})
    send(session, {"type": "open", "query": write_link(drawn(TEXTBOOK, ASK_ALL)).query})
    start, before = session.visit.scene, session.visit.address()
    reply(session, w="-2, 2")
    for action in ({"type": "undo"}, {"type": "set", "name": "kernel", "value": "rbf"}):
        screen = send(session, action)
        assert not is_solved(screen) and not screen["canUndo"] and not screen["sidebar"]["data"]
    session.visit.enter("lessons")
    send(session, {"type": "open", "query": "lesson=margin"})
    session.visit.enter("duality")
    scene = session.visit.scene
    assert (scene.data, scene.model, scene.view.my_w) == (start.data, start.model, "-2, 2")
    assert not is_solved(send(session)) and not is_solved(send(Session(session.visit.address())))
    assert is_solved(press(session, "Show the solution"))
    assert is_solved(send(Session(session.visit.address())))
    session.visit.follow(before)
    assert not is_solved(send(session))


def test_leaving_the_question_gives_the_controls_back():
    session = asked()
    reply(session, b="7")
    screen = press(session, "Leave, and see the fit")
    assert is_solved(screen) and screen["frame"]["controls"] and screen["frame"]["layout"] == "board"
    assert session.visit.scene.view == drawn(TEXTBOOK, "hard=1").view


@pytest.mark.parametrize(
    ("query", "words", "is_open"),
    [
        ("kernel=rbf&ask=w,b", "“w” cannot be asked for", True),
        ("ask=alpha&ask_point=8", "no training point 8", False),
        ("ask=b,prediction&ask_at=here", "needs a place", True),
        ("kernel=poly&ask=prediction&ask_at=1e200,0", "f has no value", False),
    ],
)
def test_a_typed_link_says_what_it_cannot_ask(query, words, is_open):
    screen = send(asked(query))
    assert words in words_of(screen["frame"]["exhibit"]) and is_solved(screen) != is_open


def test_a_question_without_a_fit_says_why():
    screen = send(Session({"data": "moons", "hard": "1", "ask": "b"}))
    assert "cannot be marked. Not separable" in words_of(screen["frame"]["exhibit"])


def class_link(session, **more):
    draft = {"caption": "", "hide": [], "address": "http://a.test/", "here": "http://a.test/", "asFile": True}
    return send(session, {"type": "draft", "draft": draft | more})["classLink"]


def test_the_lecturer_keeps_the_solution_and_the_link_carries_no_answer():
    session = asked()
    reply(session, **RIGHT)
    send(session, {"type": "pin"}, {"type": "set", "name": "line", "value": "-2, 2, 1"})
    made = class_link(session, ask=["w", "alpha"], askPoint="5")
    assert is_solved(send(session))
    for student in (Session(dict(parse_qsl(urlsplit(made["text"]).query))), Session({})):
        if not student.visit.scene.view.ask:
            student.bring("scene", "question.json", made["file"].encode())
        view = student.visit.scene.view
        assert (view.ask, view.ask_point, view.my_w, view.line, view.ghost) == (
            ("w", "alpha"),
            5,
            "",
            "",
            None,
        )
        assert not is_solved(send(student))


def test_the_dialog_offers_what_the_model_has_and_refuses_a_broken_question():
    session = Session(write_link(linked("data=six-points&kernel=rbf&dual_symbol=lambda")).params)
    made = class_link(session, ask=["w", "b"])
    assert (
        "w" not in made["askable"]
        and made["askable"]["alpha"] == "λ of a point"
        and "ask=b&" in made["text"] + "&"
    )
    for broken in ({"ask": ["alpha"], "askPoint": "7"}, {"ask": ["prediction"], "askAt": "1"}):
        made = class_link(session, **broken)
        assert made["flaw"] and not made["text"] and not made["file"]
    assert "ask" not in class_link(session)["text"]


@pytest.mark.parametrize(("part", "typed"), [("w", "0.5, 0"), ("b", "-1"), ("margin", "4")])
def test_an_answer_in_the_tables_units_is_named_as_that(part, typed):
    scene = drawn([(0, 0, -1), (0, 10, -1), (4, 0, 1), (4, 10, 1)], "hard=1")
    scene = apply_action(scene, {"type": "set", "name": "standardise", "value": True})
    assert "sees them standardised" in marked(scene, part, typed).words


def test_with_no_free_support_vector_b_has_a_range_and_alpha_may_be_typed_as_C():
    scene = drawn([(0, 0, -1), (2, 0, 1), (-1, 1, -1), (3, 1, 1)], "C=0.01")
    assert "whole range" in marked(scene, "b", "0.9").words
    assert marked(scene, "alpha", "C").state == "right"


def test_copy_link_gives_the_question_without_the_answers():
    reply(session := asked(), w="-2, 2", b="5")
    link = press(session, "Show the solution")["link"]
    assert "my_w" in link["query"] and "given_up" in link["query"]
    assert link["copied"] == send(asked())["link"]["query"]


def test_the_place_of_a_prediction_is_on_the_plot():
    left, right, bottom, top = frame_of(
        drawn(TEXTBOOK, "hard=1&ask=prediction&ask_at=8,-5").with_view(window=None)
    )["drawing"]["window"]
    assert left < 8 < right and bottom < -5 < top
