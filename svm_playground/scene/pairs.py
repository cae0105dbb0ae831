"""The pair that is picked from several classes, as in "1-3" or "2-rest"."""

from svm_core.class_codes import signs_of
from svm_core.tasks.multiclass import STRATEGIES, Contest
from svm_playground.scene.pages import FOR_ANY_TASK
from svm_playground.scene.state import Scene
from svm_playground.scene.task_settings import SEVERAL


def pair_key(contest: Contest) -> str:
    return f"{contest.plus + 1}-rest" if contest.minus is None else f"{contest.minus + 1}-{contest.plus + 1}"


def pair_name(contest: Contest, names: tuple[str, ...]) -> str:
    if contest.minus is None:
        return f"{names[contest.plus]} against the rest"
    return f"{names[contest.minus]} against {names[contest.plus]}"


def contests_of(scene: Scene) -> list[Contest]:
    is_several = scene.data.chosen_task == SEVERAL
    return STRATEGIES[scene.model.strategy](scene.data.classes) if is_several else []


def picked_contest(scene: Scene) -> Contest | None:
    """A pair that this strategy and these classes do not have counts as none."""
    return next((contest for contest in contests_of(scene) if pair_key(contest) == scene.view.pair), None)


def contest_in_view(scene: Scene) -> Contest | None:
    """The pair, where a view for two classes shows it alone."""
    return None if scene.view.view in FOR_ANY_TASK else picked_contest(scene)


def class_on_side(contest: Contest, side: int) -> int:
    """The code of the class that the pair calls −1 or +1. The first of "the rest" stands for them all."""
    minus = int(contest.plus == 0) if contest.minus is None else contest.minus
    return int(signs_of(contest.plus if side > 0 else minus))
