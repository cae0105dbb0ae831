"""What a lesson says beside the board: predict, try, then see why."""

from dataclasses import dataclass, field, replace

import numpy as np

from svm_core import InputError
from svm_playground.blocks import button, opening, progress, row, text, verbatim
from svm_playground.blocks.kinds import Block, SmallBoard, Tone
from svm_playground.lessons.course import find_step, step_query
from svm_playground.lessons.lesson import LessonStep
from svm_playground.lessons.navigation import CONTENTS, contents, footer, show_me
from svm_playground.lessons.progress import Progress
from svm_playground.lessons.quizzes import POINT_NAMES, Question, question
from svm_playground.lessons.standing import Standing, standing
from svm_playground.lessons.welcome import invitation, is_welcome, welcome
from svm_playground.questions.panel import ways_on
from svm_playground.scene.fits import Fitted
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.content import Content, Mark, mark_on
from svm_playground.views.shown import Shown
from svm_playground.views.small_boards import sheet, small_picture, small_window

_FIXED = "The question keeps these points and this model as they are."
_YOUR_TURN = "Press Restart to do it yourself."


@dataclass(frozen=True)
class Story:
    """`content` replaces the whole board. The rest says what would give an answer away."""

    blocks: list[Block]
    marks: list[Mark] = field(default_factory=list)
    content: Content | None = None
    # The controls, the figures, and the values of a point under the pointer.
    withholds_numbers: bool = False
    withholds_view: bool = False
    withholds_commentary: bool = False
    # A presenter shows one picture, the "board" or the "view". Empty shows both.
    picture: str = ""
    # Which of the view's charts that is, counting from 1. With 0 they all stay.
    chart: int = 0


def tell(shown: Shown, come_so_far: Progress) -> Story:
    scene, fit, view = shown.scene, shown.optimum, shown.scene.view
    caption = [verbatim(view.caption, "lead")] if view.caption else []
    if not view.lesson:
        if view.view == "contents":
            return Story(contents(scene, come_so_far))
        if shown.attempt:
            # Beside a view, this says why the controls are missing, and how to get them back.
            praise = "✓ Every answer is right. " * shown.attempt.has_solved
            ways = row(text(praise + _FIXED, "note"), *ways_on(scene, shown.attempt), key="ways")
            return Story(caption + [ways] * (not shown.shows_question))
        return Story(welcome(), invitation(scene, fit)) if is_welcome(scene) else Story(caption)
    try:
        lesson, step = find_step(scene)
    except InputError as error:
        return Story([verbatim(str(error), "hint"), button("All lessons", CONTENTS)])
    stand = standing(scene, fit, step)
    story = _quiz(scene, fit, step, stand) if step.quiz else _step(scene, fit, step, stand)
    introduction = "" if _is_explaining(scene, step, stand) else step.text
    heading = [
        progress(view.step, len(lesson.steps), lesson.title),
        *_texts((step.title, "title"), (introduction, "plain")),
        *caption,
    ]
    return replace(story, blocks=[*heading, *story.blocks, footer(view, lesson, step, stand)])


def _is_explaining(scene: Scene, step: LessonStep, stand: Standing) -> bool:
    """On a slide, the explanation replaces the text and the task, so the picture keeps its room."""
    return scene.view.present and stand.is_revealed and bool(step.why and (step.question or step.task))


def _texts(*items: tuple[str, Tone]) -> list[Block]:
    return [text(words, tone) for words, tone in items if words]


def _choices(choices: tuple[str, ...], stand: Standing, part: int = 0) -> list[Block]:
    chosen, right = stand.chosen[part], stand.right[part] if stand.is_revealed else None
    ticks = {chosen: "✗ ", right: "✓ "} if right else {}
    return [
        button(
            ticks.get(number, "") + words,
            [] if right else [{"type": "answer", "part": part, "choice": number}],
            tone="good" if number == right else "bad" if right and number == chosen else "plain",
            pressed=number == chosen,
        )
        for number, words in enumerate(choices, start=1)
    ]


def _step(scene: Scene, fit: AnyFit, step: LessonStep, stand: Standing) -> Story:
    view, awaits = scene.view, stand.awaits_prediction
    blocks = [text(step.question, "lead"), row(*_choices(step.choices, stand))] if step.question else []
    if step.task and not awaits and not _is_explaining(scene, step, stand):
        lead = "✓ Done" if stand.is_done else "Shown for you" if view.outcome == "shown" else "Try it"
        blocks += _texts((f"{lead}: {step.task}", "good" if stand.is_done else "task"), (stand.hint, "hint"))
    if stand.is_revealed:
        needs_restart = stand.was_shown and view.outcome == "shown" and not view.present
        blocks += _texts((step.why, "why"), (_YOUR_TURN * needs_restart, "note"))
    elif not awaits and not view.present:
        blocks.append(row(button("Show me" if step.goal else "See why", show_me(step, stand))))
    numbers = fit.points.training_numbers.tolist()
    marks = [
        mark_on(fit.points, numbers.index(number), str(number)) for number in step.marks if number in numbers
    ]
    # A presenter who has picked the class's answer tries the task by hand, which may need board and view.
    is_trying = bool(view.answer) and not stand.is_revealed
    return Story(
        blocks,
        marks,
        withholds_numbers=awaits,
        withholds_view=awaits and not step.look_first,
        withholds_commentary=awaits or (view.present and bool(step.question or step.task)),
        picture=step.picture if view.present and not is_trying else "",
        chart=step.chart if view.present else 0,
    )


def _quiz(scene: Scene, fit: AnyFit, step: LessonStep, stand: Standing) -> Story:
    view = scene.view
    asked = question(step.quiz, view.question, notation_of(scene))
    if (scene.data, scene.model) != (asked.scene.data, asked.scene.model) or not isinstance(fit, Fitted):
        return Story([text("The board no longer shows this question's fit. Press Restart.", "hint")])
    blocks = [text(asked.prompt, "lead")]
    for place, part in enumerate(asked.parts):
        buttons = _choices(part.choices, stand, place)
        lines = [row(*_texts((part.label, "label")), *buttons, look="tight")]
        if stand.is_revealed:
            given = stand.chosen[place] - 1 if stand.chosen[place] else part.right
            lines.append(text(part.explanations[given], "note" if given == part.right else "bad"))
        blocks.append(row(*lines, look="part"))
    if stand.is_revealed:
        another = opening(step_query(view.lesson, view.step, (view.question + 1) % 10**6))
        blocks.append(row(button("Another question", another)))
    marks = [mark_on(fit.points, index, name) for index, name in zip(asked.marked, POINT_NAMES, strict=False)]
    return Story(
        blocks, marks, _rivals(asked) if asked.rivals else None, withholds_numbers=not stand.is_revealed
    )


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
