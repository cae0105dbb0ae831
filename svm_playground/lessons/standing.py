"""How far a visitor has come in a step: asked, predicted, then revealed."""

from collections.abc import Sequence
from dataclasses import dataclass

from svm_playground.lessons.facts import Situation
from svm_playground.lessons.lesson import LessonStep
from svm_playground.lessons.quizzes import question
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit


@dataclass(frozen=True)
class Standing:
    """`chosen` and `right` have a choice for each part of the question. They count from 1, and 0 is none."""

    chosen: Sequence[int]
    right: Sequence[int]
    is_revealed: bool
    is_done: bool = False
    hint: str = ""
    has_goal: bool = False

    @property
    def was_shown(self) -> bool:
        return self.has_goal and self.is_revealed and not self.is_done

    @property
    def awaits_prediction(self) -> bool:
        return not self.is_revealed and not all(self.chosen)

    @property
    def score(self) -> int:
        return sum(chosen == right for chosen, right in zip(self.chosen, self.right, strict=True))


def with_choice(scene: Scene, part: int, choice: int) -> Scene:
    """The setting `answer` has a decimal digit for each part. A marked answer stays as it is."""
    answer = scene.view.answer
    return (
        scene
        if scene.view.reveal
        else scene.with_view(answer=answer + (choice - _digit(answer, part)) * 10**part)
    )


def _digit(answer: int, part: int) -> int:
    return int(answer // 10**part % 10)


def _chosen(answer: int, choices: Sequence[Sequence[str]]) -> list[int]:
    digits = (_digit(answer, part) for part in range(len(choices)))
    return [digit if digit <= len(offered) else 0 for digit, offered in zip(digits, choices, strict=True)]


def standing(scene: Scene, fit: AnyFit, step: LessonStep) -> Standing:
    """Finishing a step reveals why, but a presenter does that themselves."""
    view = scene.view
    if step.quiz:
        parts = question(step.quiz, view.question).parts
        chosen = _chosen(view.answer, [part.choices for part in parts])
        return Standing(
            chosen, [part.right + 1 for part in parts], view.reveal or (all(chosen) and not view.present)
        )
    chosen, now = (
        _chosen(view.answer, [step.choices] * bool(step.question)),
        Situation(scene, fit, step.scene),
    )
    is_open = bool(step.goal) and view.outcome == "open"
    is_done = (bool(step.goal) and view.outcome == "done") or (is_open and now.meets(step.goal))
    hints = (hint.text for hint in step.hints if is_open and not is_done and now.meets(hint.conditions))
    is_finished = (is_done and all(chosen) and not view.present) or not (step.question or step.task)
    right = [step.right] * len(chosen)
    return Standing(chosen, right, view.reveal or is_finished, is_done, next(hints, ""), bool(step.goal))


def settled(scene: Scene, step: LessonStep, stand: Standing) -> Scene:
    """Once earned, the explanation and the tick stay while the student plays on."""
    if not stand.is_revealed:
        return scene
    layers = step.reveals or scene.view.layers
    return scene.with_view(
        reveal=True, layers=layers, outcome="done" if stand.is_done else scene.view.outcome
    )
