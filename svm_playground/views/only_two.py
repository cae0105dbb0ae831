"""What stands in for a view that takes only two classes and a C: the reason, and the way there."""

from svm_playground.blocks import button, row, setting, text
from svm_playground.blocks.kinds import Block
from svm_playground.scene.fits import Unfitted
from svm_playground.scene.hidden import hidden
from svm_playground.scene.pairs import contests_of
from svm_playground.scene.setting_kinds import Number
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit
from svm_playground.scene.task_settings import SEVERAL
from svm_playground.views.advice import offer
from svm_playground.views.content import Content
from svm_playground.views.examples import example
from svm_playground.views.pair_choice import pair_buttons
from svm_playground.wording import short


def content(scene: Scene, fit: AnyFit, _: bool) -> Content:
    points = fit.points
    if points.is_wide:
        reason = "This view is for the board's two columns only."
        ways = offer(scene, "Use two columns", "all_columns", False)
    elif points.task == SEVERAL:
        reason = "This view is for two classes only. Choose a pair to see its own SVM here."
        ways = pair_buttons(scene, points, contests_of(scene))
    elif points.task == "nu":
        reason = "This view is for an SVM with C. Each ν has a C that gives the same fit."
        ways = _with_c(scene, fit)
    else:
        reason = "This view is for two classes only."
        ways = offer(scene, "Use two classes", "task", "classify")
        if scene.data.own and not scene.data.own.class_names:
            ways = [example("Open an example with two classes", f"data=blobs&view={scene.view.view}")]
    return Content([text(reason, "task"), row(*ways)])


def _with_c(scene: Scene, fit: AnyFit) -> list[Block]:
    C = SETTINGS["C"]
    assert isinstance(C, Number)
    if isinstance(fit, Unfitted) or not C.low <= fit.model.C <= C.high or {"task", "hard"} & hidden(scene):
        return offer(scene, "Use C", "task", "classify")
    same = setting(task="classify", hard=False, balanced=False, C=float(f"{fit.model.C:.9g}"))
    return [button(f"Use the equivalent C = {short(fit.model.C)}", same)]
