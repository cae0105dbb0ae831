"""What a lesson says beside the board: predict, try, then see why."""

from dataclasses import dataclass, field, replace
from itertools import dropwhile

import numpy as np

from svm_core import InputError
from svm_playground.blocks import button, opening, progress, row, setting, text
from svm_playground.blocks.kinds import Block, SmallBoard, Tone
from svm_playground.lessons.course import find_step, goal_is_met, step_query
from svm_playground.lessons.lesson import Lesson, LessonStep
from svm_playground.lessons.quizzes import POINT_NAMES, Question, question
from svm_playground.lessons.review import report_mistakes
from svm_playground.lessons.shelf import usable_lessons
from svm_playground.scene.action_types import Action
from svm_playground.scene.fits import Fit, Fitted
from svm_playground.scene.state import Scene
from svm_playground.views.content import Content, Mark, mark_on
from svm_playground.views.small_boards import sheet, small_picture, small_window

_CONTENTS = opening("view=contents")


@dataclass(frozen=True)
class Story:
    """`content` replaces the whole board. While `is_secret`, hovering must not give a point's values away."""

    blocks: list[Block]
    marks: list[Mark] = field(default_factory=list)
    is_secret: bool = False
    content: Content | None = None
    awaits_prediction: bool = False

    def without_answers(self, blocks: list[Block]) -> list[Block]:
        """A view's own commentary would answer the question that the step asks about it."""
        if not self.awaits_prediction:
            return blocks
        return [b for b in blocks if b["kind"] != "fold" and b.get("tone") not in ("lead", "note")]


def tell(scene: Scene, fit: Fit) -> Story:
    if not scene.view.lesson:
        if scene.view.view == "contents":
            return Story(_contents())
        return Story([text(scene.view.caption, "lead")] if scene.view.caption else [])
    try:
        lesson, step = find_step(scene)
    except InputError as error:
        return Story([text(str(error), "hint"), button("All lessons", _CONTENTS)])
    story, is_hidden = _quiz(scene, fit, step) if step.quiz else _step(scene, fit, step)
    heading = [
        progress(scene.view.step, len(lesson.steps), lesson.title),
        *(
            text(words, tone)
            for words, tone in _nonempty(
                (step.title, "title"), (step.text, "plain"), (scene.view.caption, "lead")
            )
        ),
    ]
    return replace(story, blocks=[*heading, *story.blocks, _navigation(scene, lesson, is_hidden)])


def _nonempty(*items: tuple[str, Tone]) -> list[tuple[str, Tone]]:
    return [item for item in items if item[0]]


def _contents() -> list[Block]:
    report_mistakes()
    cards = (
        button(
            f"{number}. {lesson.title}",
            opening(step_query(name, 1)),
            detail=lesson.summary,
            thumbnail=lesson.steps[0].scene.data.data,
        )
        for number, (name, lesson) in enumerate(usable_lessons().items(), start=1)
    )
    lead = "Predict, try it on the live board, then see why. Each lesson takes about seven minutes."
    return [text("Support vector machines, by hand", "title"), text(lead), row(*cards, look="cards")]


def _navigation(scene: Scene, lesson: Lesson, is_hidden: bool) -> Block:
    view = scene.view
    back = opening(step_query(view.lesson, view.step - 1)) if view.step > 1 else _CONTENTS
    label, onward = "Next", opening(step_query(view.lesson, view.step + 1))
    if view.step == len(lesson.steps):
        later = list(dropwhile(lambda name: name != view.lesson.lower(), usable_lessons()))[1:]
        label, onward = ("Next lesson", opening(step_query(later[0], 1))) if later else ("Finish", _CONTENTS)
    if view.present and is_hidden:
        label, onward = "Reveal", setting(reveal=True)
    buttons = [
        button("Back", back, role="back"),
        button("Restart", opening(step_query(view.lesson, view.step, view.question))),
        button("Lessons", _CONTENTS),
        button(label, onward, tone="plain" if is_hidden and not view.present else "lead", role="next"),
    ]
    return row(*buttons, look="footer")


def _choices(
    choices: tuple[str, ...], chosen: int, right: int | None, answers: list[list[Action]]
) -> list[Block]:
    """Choices count from 1. `right` is None until it may be shown."""
    ticks = {chosen: "✗ ", right: "✓ "} if right else {}
    return [
        button(
            ticks.get(number, "") + words,
            actions if right is None else [],
            tone="good" if number == right else "bad" if right and number == chosen else "plain",
            pressed=number == chosen,
        )
        for number, (words, actions) in enumerate(zip(choices, answers, strict=True), start=1)
    ]


def earns_reveal(scene: Scene, fit: Fit, step: LessonStep) -> bool:
    """Meeting the goal shows why, once the prediction is made. A presenter reveals it themselves."""
    return (
        not scene.view.present
        and (bool(scene.view.answer) or not step.question)
        and goal_is_met(scene, fit, step)
    )


def _step(scene: Scene, fit: Fit, step: LessonStep) -> tuple[Story, bool]:
    view, blocks = scene.view, []
    is_revealed = view.reveal or earns_reveal(scene, fit, step) or not (step.question or step.task)
    if step.question:
        answers = [setting(answer=number + 1) for number in range(len(step.choices))]
        blocks += [
            text(step.question, "lead"),
            row(*_choices(step.choices, view.answer, step.right if is_revealed else None, answers)),
        ]
    if view.answer or view.present or is_revealed or not step.question:
        if step.task:
            is_done = goal_is_met(scene, fit, step)
            blocks.append(
                text(f"{'✓ Done:' if is_done else 'Try it:'} {step.task}", "good" if is_done else "task")
            )
        if not is_revealed and not view.present:
            blocks.append(
                row(
                    button("Show me", [{"type": "solve"}])
                    if step.goal
                    else button("See why", setting(reveal=True))
                )
            )
    if is_revealed and step.why:
        blocks.append(text(step.why, "why"))
    numbers = fit.points.training_numbers.tolist()
    marks = [
        mark_on(fit.points, numbers.index(number), str(number)) for number in step.marks if number in numbers
    ]
    awaits = bool(step.question) and not is_revealed and (view.present or not view.answer)
    return Story(blocks, marks, awaits_prediction=awaits), not is_revealed


def _quiz(scene: Scene, fit: Fit, step: LessonStep) -> tuple[Story, bool]:
    view, asked = scene.view, question(step.quiz, scene.view.question)
    if (scene.data, scene.model) != (asked.scene.data, asked.scene.model) or not isinstance(fit, Fitted):
        return Story([text("The board no longer shows this question's fit. Press Restart.", "hint")]), False
    # The answer has a decimal digit for each part, which is 0 until that part is answered.
    digits = [view.answer // 10**place % 10 for place in range(len(asked.parts))]
    chosen = [digit * (digit <= len(part.choices)) for digit, part in zip(digits, asked.parts, strict=True)]
    is_revealed = view.reveal or (all(chosen) and not view.present)
    blocks = [text(asked.prompt, "lead")]
    for place, part in enumerate(asked.parts):
        answers = [
            setting(answer=view.answer + (number + 1 - digits[place]) * 10**place)
            for number in range(len(part.choices))
        ]
        buttons = _choices(part.choices, chosen[place], part.right + 1 if is_revealed else None, answers)
        blocks.append(row(*[text(part.label, "label")] * bool(part.label), *buttons, look="tight"))
        if is_revealed:
            given = chosen[place] - 1 if chosen[place] else part.right
            blocks.append(text(part.explanations[given], "note" if given == part.right else "bad"))
    if is_revealed:
        blocks.append(
            row(
                button(
                    "Another question",
                    opening(step_query(view.lesson, view.step, (view.question + 1) % 10**6)),
                )
            )
        )
    marks = [mark_on(fit.points, index, name) for index, name in zip(asked.marked, POINT_NAMES, strict=False)]
    return Story(blocks, marks, not is_revealed, _rivals(asked) if asked.rivals else None), not is_revealed


def _rivals(asked: Question) -> Content:
    window, points = small_window(asked.scene, 1.0), asked.rivals[0].points
    cells: list[SmallBoard] = [
        {
            "label": f"Fit {name}, with {np.count_nonzero(rival.alpha)} support vectors",
            "caption": "",
            "actions": [],
            "picture": small_picture(rival, window, size=1.0, margins=True),
        }
        for name, rival in zip("AB", asked.rivals, strict=True)
    ]
    return Content(
        [sheet(points, np.arange(len(points)), window, cells, ["A", "B"], [], opens=False, aspect=1.0)]
    )
