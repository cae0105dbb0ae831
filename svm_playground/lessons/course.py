"""Finding and opening a lesson's step."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from svm_core import InputError
from svm_playground.lessons.lesson import Lesson, LessonStep
from svm_playground.lessons.quizzes import question
from svm_playground.lessons.review import report_mistakes
from svm_playground.lessons.shelf import lesson_files, load, usable_lessons
from svm_playground.scene.link import read_link
from svm_playground.scene.settings import NOTATION, SETTINGS
from svm_playground.scene.state import Scene, View
from svm_playground.typesetting.notation import notation_of
from svm_playground.wording import counted, quoted

# What a step's scene takes from its address.
_PLACE = ("lesson", "step", "question", "answer", "reveal")
# These hold for a whole class, from step to step.
OF_CLASS = ("lessons", "present", *NOTATION)


def find_step(scene: Scene) -> tuple[Lesson, LessonStep]:
    name, number = scene.view.lesson, scene.view.step
    report_mistakes()
    if (path := lesson_files().get(name.lower())) is None:
        raise InputError(f"There is no lesson {quoted(name)}.")
    try:
        lesson = load(path)
    except InputError:
        raise InputError(f"The lesson {quoted(name)} is not ready. Please tell your lecturer.") from None
    if number > len(lesson.steps):
        raise InputError(f"The lesson {quoted(name)} has only {counted(len(lesson.steps), 'step')}.")
    step = lesson.steps[number - 1]
    return lesson, (notation_of(scene).prefers_sigma and step.in_sigma) or step


def opening_scene(scene: Scene) -> Scene:
    """The scene with which this scene's step begins."""
    step = find_step(scene)[1]
    start = (
        question(step.quiz, scene.view.question).scene.with_view(
            hide=step.scene.view.hide, gradual=step.scene.view.gradual
        )
        if step.quiz
        else step.scene
    )
    return start.with_settings(**{name: scene.setting(name) for name in (*_PLACE, *OF_CLASS)})


def read_address(params: Mapping[str, str], kept: dict[str, Any] | None = None) -> tuple[Scene, list[str]]:
    """A short link, such as lesson=slack&step=2, opens its step afresh. A full one holds its own scene."""
    scene, notices = read_link(params, kept)
    if scene.view.lesson and "v" not in params:
        scene = opening_scene(scene)
    elif scene.view.lesson and params["v"] == "1":
        # A step shows each control that its address does not hide, and format 1 could not hide this one.
        scene = scene.with_view(hide=SETTINGS["hide"].check([*scene.view.hide, "all_columns"]))
    return scene, notices


def step_query(lesson: str, step: int, question_seed: int = 0) -> str:
    return urlencode(
        {"lesson": lesson, "step": step} | ({"question": question_seed} if question_seed else {})
    )


def step_link(scene: Scene) -> str:
    """The query that opens this scene's step afresh, in its notation. Empty outside a lesson."""
    view, stored = scene.view, scene.stored_settings()
    symbols = (f"&{name}={stored[name]}" for name in NOTATION if name in stored)
    return view.lesson and step_query(view.lesson, view.step, view.question) + "".join(symbols)


def without_lesson(scene: Scene) -> Scene:
    """The same points and fit, with every control and layer back."""
    reset = (*_PLACE, "outcome", "gradual", "hide", "layers")
    return scene.with_settings(**{name: SETTINGS[name].default for name in reset})


def lessons_of_class(view: View) -> tuple[dict[str, Lesson], list[str]]:
    """Those that the link names, in its order, or else all. Then the names that are no lesson."""
    lessons = usable_lessons()
    names = [name for part in view.lessons.lower().split(",") if (name := part.strip())]
    named = {name: lessons[name] for name in names if name in lessons}
    return named or lessons, [name for name in names if name not in lessons]
