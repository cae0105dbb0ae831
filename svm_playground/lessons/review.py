"""What is wrong with an author's lessons. It is said in their terminal, where no student sees it."""

import logging
import math
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from svm_core import InputError
from svm_playground.lessons.facts import Condition, Situation, changed
from svm_playground.lessons.lesson import WORDS, LessonStep
from svm_playground.lessons.shelf import lesson_files, lessons_in, load, name_of, own_folder
from svm_playground.scene.fits import Unfitted
from svm_playground.typesetting import formula_mistakes
from svm_playground.views.shown import optimum_of
from svm_playground.wording import quoted

_KEYS_OF_A_QUIZ = {"quiz", "title", "text", "controls", "sigma"}


def folder_mistakes(folder: Path) -> Iterator[str]:
    if not folder.is_dir():
        yield f"There is no folder {folder}, so no lessons are added."
    elif not lessons_in(folder):
        yield f"There are no lessons (.toml files) in {folder}."
    files = lesson_files(folder)
    for path in lessons_in(folder):
        if (used := files[name_of(path)]) != path:
            yield f"{path.name} is left out: its address is that of {used.name}. Rename one."
            continue
        try:
            steps = load(path).steps
        except InputError as error:
            yield str(error)
            continue
        for number, step in enumerate(steps, start=1):
            yield from (f"{path.name}, step {number}: {mistake}" for mistake in step_mistakes(step))


def step_mistakes(step: LessonStep) -> Iterator[str]:
    """Those that leave the file usable."""
    for worded in filter(None, (step, step.in_sigma)):
        hints = (hint.text for hint in worded.hints)
        texts = worded.title, worded.text, worded.question, worded.choices, worded.task, hints, worded.why
        for key, words in zip(WORDS, texts, strict=True):
            for each in [words] if isinstance(words, str) else words:
                yield from (f"in {key}, {mistake}" for mistake in formula_mistakes(each))
    if "data" not in step.scene.view.hide:
        yield "controls names “data”, but a lesson has no sidebar. Set the data in scene."
    if step.quiz:
        unused = sorted(step.keys - _KEYS_OF_A_QUIZ)
        yield from (f"{key} has no effect beside quiz. Give it a step of its own." for key in unused)
        return
    if step.hints and not step.goal:
        yield "hints has no effect without goal."
    if step.look_first and not step.question:
        yield "look_first has no effect without question."
    if step.goal and _after(step, "").meets(step.goal):
        yield "goal is met before the student does anything."
    for condition in step.goal:
        yield from _miss("solution misses the goal", condition, _after(step, step.solution))
    for claim in step.claims:
        try:
            yield from _miss("claims says", claim.condition, _after(step, claim.changes))
        except InputError as error:
            yield f"claims: {error}"


def _after(step: LessonStep, changes: str) -> Situation:
    scene = changed(step.scene, changes)
    return Situation(scene, optimum_of(scene), step.scene)


def _miss(opening: str, condition: Condition, now: Situation) -> Iterator[str]:
    if not condition.holds(now):
        yield f"{opening} {quoted(condition.text)}: {_found(condition, now)}."


def _found(condition: Condition, now: Situation) -> str:
    if isinstance(now.fit, Unfitted) and condition.unmet_need(now):
        return f"there is no fit. {now.fit.hint.removesuffix('.')}"
    if need := condition.unmet_need(now):
        return f"that fact needs {need}"
    value = condition.value(now)
    return "there is no such value" if math.isnan(value) else f"the value is {value:g}"


def report_mistakes() -> None:
    """Once for each state of the author's folder."""
    if folder := own_folder():
        _report(folder, tuple(_versions(folder)))


def _versions(folder: Path) -> Iterator[tuple[Path, int]]:
    for path in lessons_in(folder):
        with suppress(OSError):  # An editor may be replacing it.
            yield path, path.stat().st_mtime_ns


@lru_cache(maxsize=1)
def _report(folder: Path, _state: object) -> None:
    for mistake in folder_mistakes(folder):
        logging.getLogger(__name__).warning("Lessons: %s", mistake)
