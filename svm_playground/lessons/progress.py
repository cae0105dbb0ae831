"""A student's way through the lessons, as their browser keeps it. See docs/scenes.md."""

from dataclasses import dataclass, field
from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

from svm_core import InputError
from svm_playground.lessons.standing import Standing
from svm_playground.scene.schema import checked, parsed
from svm_playground.scene.state import View

VERSION = 1
Count = Annotated[int, Meta(ge=0, le=9)]


class StepResult(TypedDict):
    """The first try: its question's seed, the answer, and how many of the parts asked were right."""

    question: Annotated[int, Meta(ge=0, le=999_999)]
    answer: Annotated[int, Meta(ge=0, le=999)]
    asked: Count
    right: Count
    finished: bool
    # Finished, but no try has met the step's goal.
    shown: NotRequired[bool]


class StoredProgress(TypedDict):
    version: int
    last: tuple[str, int] | None
    steps: Annotated[dict[str, StepResult], Meta(max_length=5_000)]


@dataclass
class Progress:
    steps: dict[str, StepResult] = field(default_factory=dict)
    last: tuple[str, int] | None = None
    # What a later release stored is not written over.
    is_readable: bool = True

    def result(self, lesson: str, step: int) -> StepResult | None:
        return self.steps.get(f"{lesson.lower()}/{step}")

    def note(self, view: View, stand: Standing) -> None:
        """A presenter's answers are the class's, and a question left unanswered is no try."""
        self.last = view.lesson.lower(), view.step
        if not view.present and all(stand.chosen) and (stand.chosen or stand.is_revealed):
            result = StepResult(
                question=view.question,
                answer=view.answer,
                asked=len(stand.chosen),
                right=stand.score,
                finished=stand.is_revealed,
            )
            if stand.was_shown:
                result["shown"] = True
            self.steps = _merged(self.steps, {f"{view.lesson.lower()}/{view.step}": result})

    def recall(self, text: str) -> None:
        """Take in what an earlier visit or another tab stored. Damaged progress starts afresh."""
        try:
            stored = parsed(text)
            self.is_readable = checked(stored.get("version"), int) <= VERSION
            kept = checked(stored, StoredProgress)
        except InputError:
            return
        self.steps, self.last = _merged(kept["steps"], self.steps), kept["last"] or self.last

    def stored(self) -> StoredProgress | None:
        return {"version": VERSION, "last": self.last, "steps": self.steps} if self.is_readable else None


def _merged(earlier: dict[str, StepResult], later: dict[str, StepResult]) -> dict[str, StepResult]:
    return {name: _with_later_try(first, later.get(name, first)) for name, first in (later | earlier).items()}


def _with_later_try(first: StepResult, later: StepResult) -> StepResult:
    """The first answer stands, with the furthest that either try came."""
    result = first.copy()
    result["finished"] = first["finished"] or later["finished"]
    result.pop("shown", None)
    if result["finished"] and not (is_own_work(first) or is_own_work(later)):
        result["shown"] = True
    return result


def is_own_work(result: StepResult) -> bool:
    return result["finished"] and not result.get("shown")
