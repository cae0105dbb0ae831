"""How far a student has come with the Scene's question."""

from dataclasses import dataclass
from functools import lru_cache

from svm_playground.questions.marking import Verdict, mark
from svm_playground.questions.question import Question, askable
from svm_playground.scene.fits import Fit, Fitted, Unfitted
from svm_playground.scene.question_settings import REPLIES
from svm_playground.scene.state import Scene

_NO_MARKING = "This question cannot be marked."
_ONLY_TWO = "This link asks a question, but questions are only for two classes and a C, in two columns."
# Each frame, and each move of the probe, asks again.
_mark = lru_cache(maxsize=32)(mark)


@dataclass(frozen=True)
class Attempt:
    """`verdicts` has the parts that can be asked, and `flaws` says why the link's others cannot."""

    question: Question | None
    verdicts: dict[str, Verdict]
    flaws: list[str]
    given_up: bool = False

    @property
    def has_solved(self) -> bool:
        return {verdict.state for verdict in self.verdicts.values()} == {"right"}

    @property
    def is_open(self) -> bool:
        return bool(self.verdicts) and not (self.given_up or self.has_solved)


def attempt_at(scene: Scene, fit: Fit) -> Attempt:
    view = scene.view
    if not fit.points.is_plain:
        return Attempt(None, {}, [_ONLY_TWO])
    if not isinstance(fit, Fitted) or not askable(fit):
        return Attempt(None, {}, [f"{_NO_MARKING} {fit.hint if isinstance(fit, Unfitted) else fit.caveat}"])
    question = Question(fit, view.ask_point, view.ask_at)
    flaws = {part: question.flaw(part) for part in view.ask}
    verdicts = {
        part: _mark(question, part, scene.setting(REPLIES[part])) for part in view.ask if not flaws[part]
    }
    return Attempt(question, verdicts, list(filter(None, flaws.values())), view.given_up)
