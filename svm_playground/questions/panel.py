"""A question as it stands beside the plot: the problem, a field for each part, and then the solution."""

import numpy as np

from svm_playground.blocks import (
    button,
    entry,
    fold,
    opening,
    points_table,
    row,
    setting,
    table,
    text,
    verbatim,
)
from svm_playground.blocks.kinds import Block
from svm_playground.exact import as_typed, beside, briefly, exact_fit
from svm_playground.questions import tolerance
from svm_playground.questions.attempt import Attempt
from svm_playground.questions.marking import Verdict
from svm_playground.questions.practice import is_problem, problem_of
from svm_playground.questions.question import Question
from svm_playground.questions.worked import worked_solution
from svm_playground.readout.captions import settings_line
from svm_playground.scene.kernels import Features, Typed
from svm_playground.scene.points import Points
from svm_playground.scene.question_settings import NO_QUESTION, REPLIES
from svm_playground.scene.state import Scene
from svm_playground.typesetting.notation import notation_of
from svm_playground.wording import capitalised, class_labels, level, short

_MOST_IN_A_ROW = 10
_HINTS = {
    "support": "The numbers of the points with $α > 0$, such as 1, 2, 3.",
    "w": "One number for each feature, with commas between.",
    "b": "The constant that is added in $f(x)$.",
    "margin": "From $f(x) = −1$ on one side to $f(x) = +1$ on the other.",
    "alpha": "The point's multiplier in the dual problem.",
    "prediction": "The class, or the value of $f(x)$.",
}


def question_panel(scene: Scene, attempt: Attempt, points: Points) -> list[Block]:
    blocks = _statement(scene, points) + [verbatim(flaw, "hint") for flaw in attempt.flaws]
    question = attempt.question
    if question and attempt.is_open:
        blocks += [_field(scene, question, part, verdict) for part, verdict in attempt.verdicts.items()]
        blocks.append(text(f"Press Enter to check. You can type 1/3 or sqrt(2). {tolerance.STATED}", "note"))
    elif question and attempt.verdicts:
        blocks += [text("✓ Every answer is right.", "good")] * attempt.has_solved
        blocks.append(_answers(scene, question, attempt))
        blocks += worked_solution(problem_of(scene.data.seed)) if is_problem(scene) else []
    return [row(*blocks, look="question"), row(*ways_on(scene, attempt), look="footer")]


def ways_on(scene: Scene, attempt: Attempt) -> list[Block]:
    is_practice = scene.view.view == "practice"
    leave = setting(**{"view": "board"} if is_practice else {}, **NO_QUESTION)
    another = opening(f"view=practice&seed={(scene.data.seed + 1) % 2**32}")
    return [
        button("Leave, and see the fit" if attempt.is_open else "Leave the question", leave),
        *[button("Show the solution", setting(given_up=True))] * attempt.is_open,
        *[button("Next problem", another, tone="plain" if attempt.is_open else "lead")] * is_problem(scene),
    ]


def _statement(scene: Scene, points: Points) -> list[Block]:
    model, title = scene.model, "Question"
    if not points.is_plain:
        return [text(title, "title")]
    settings, is_typed = settings_line(model, notation_of(scene)), isinstance(model.k, Features | Typed)
    sentences = [f"{settings if is_typed else capitalised(settings)}."]
    if is_problem(scene):
        title = f"Problem {scene.data.seed}"
        sentences += [f"Only point {i + 1} has slack." for i in problem_of(scene.data.seed).paying]
    if not (is_typed or model.k.is_linear):
        sentences.append(f"k(x, z) = {model.k.formula(as_typed)}.")
    if model.standardise:
        x, y, across, up = model.scaling
        seen = [
            f"(x{k} − {short(centre, 6)})/{short(unit, 6)}"
            for k, centre, unit in (("₁", x, across), ("₂", y, up))
        ]
        sentences.append(
            f"The model sees {' and '.join(seen[: 2 - points.has_one_feature])}.".replace("− −", "+ ")
        )
    sentences += ["The hollow points are test points, and take no part in the fit."] * bool(
        points.is_test.any()
    )
    return [text(title, "title"), verbatim(" ".join(sentences)), *_points(points)]


def _points(points: Points) -> list[Block]:
    """A few fit across the page. The board's own table scrolls through more."""
    if len(points) > _MOST_IN_A_ROW:
        return [fold("The points", points_table())]
    columns = points.training_X.T[: 2 - points.has_one_feature]
    rows = [[f"$x{k}$", *map(as_typed, values)] for k, values in zip("₁₂", columns, strict=False)]
    rows.append(["$y$", *("+1" if sign > 0 else "−1" for sign in points.training_signs)])
    return [table("The points", ["Point", *map(str, points.training_numbers)], rows)] * bool(len(points))


def _label(question: Question, part: str) -> str:
    if part == "prediction":
        place = question.place[: 2 - question.fit.points.has_one_feature]
        return f"Prediction at ({', '.join(map(as_typed, place))})"
    names = {"support": "Support vectors", "margin": "Margin width", "alpha": f"α of point {question.point}"}
    return names.get(part, part)


def _field(scene: Scene, question: Question, part: str, verdict: Verdict) -> Block:
    remark = {
        "blank": text(_HINTS[part], "note"),
        "unreadable": verbatim(verdict.words, "hint"),
        "wrong": text(f"✗ {verdict.words}", "bad"),
        "right": text(f"✓ {verdict.words}", "good"),
    }[verdict.state]
    field = entry(REPLIES[part], scene.setting(REPLIES[part]))
    return row({**field, "label": _label(question, part)}, remark, look="part", key=part)


def _answers(scene: Scene, question: Question, attempt: Attempt) -> Block:
    """Not a table, since the replies and the names of the classes must stay as they were typed."""
    lines = []
    for part, verdict in attempt.verdicts.items():
        sign = "✓" if verdict.state == "right" else "✗"
        reply = [verbatim(f"{sign} {scene.setting(REPLIES[part])}", "note")] * (verdict.state != "blank")
        label, answer = text(_label(question, part), "label"), verbatim(_answer(question, part))
        lines.append(row(label, answer, *reply, look="tight", key=part))
    return row(*lines, look="part", key="answers")


def _answer(question: Question, part: str) -> str:
    fit, exact = question.fit, exact_fit(question.fit)
    one_of = "" if fit.alpha_is_unique else ", in one of the optimal solutions"
    low, high = fit.solution.b_interval
    match part:
        case "support":
            return ", ".join(map(str, fit.points.training_numbers[fit.solution.alpha > 0])) + one_of
        case "w":
            kernel = fit.model.k
            w = exact.w_in(kernel.features if isinstance(kernel, Features) else np.asarray) if exact else None
            forms = [None] * len(question.w) if w is None else list(w)
            parts = (briefly(value, form, 4) for value, form in zip(question.w, forms, strict=False))
            return f"({', '.join(parts)})"
        case "b" if high - low > 1e-9:
            return f"Any value from {level(low, 4)} to {level(high, 4)}"
        case "b":
            return beside(fit.b, exact.b, 4) if exact else level(fit.b, 4)
        case "margin":
            return beside(2 / fit.w_norm, exact.width if exact else None, 4)
        case "alpha":
            index = question.index
            return beside(fit.solution.alpha[index], exact.alpha[index] if exact else None, 4) + one_of
    low, high = question.f_range
    if high - low > 1e-9 and low < 0 < high:
        return f"Either class: b is not unique, so f can be from {level(low, 4)} to {level(high, 4)}"
    f = (low + high) / 2
    name = class_labels(fit.points.class_names)[f > 0] if low > 1e-9 or high < -1e-9 else "Either class"
    return f"{name}, as f = {briefly(f, exact.f(question.place), 4) if exact else level(f, 4)}"
