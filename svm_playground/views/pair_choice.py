"""The way to one of several classes' two-class SVMs."""

from svm_core.tasks.multiclass import Contest
from svm_playground.blocks import row, text
from svm_playground.blocks.kinds import Block
from svm_playground.scene.pairs import pair_key, pair_name
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import Voting
from svm_playground.views.advice import offer

# Beyond this the menu of pairs serves better than a button for each.
_MOST_BUTTONS = 10


def part_name(fit: Voting, contest: Contest) -> str:
    """For a table or a button, where the $ in a user's names must not start a formula."""
    return pair_name(contest, fit.points.class_names).replace("$", r"\$")


def pair_buttons(scene: Scene, fit: Voting) -> list[Block]:
    buttons = [
        way
        for contest in fit.contests[:_MOST_BUTTONS]
        for way in offer(scene, part_name(fit, contest), "pair", pair_key(contest))
    ]
    more = [text("The others are in the menu under the board.", "note")] * (len(fit.contests) > _MOST_BUTTONS)
    return [row(*buttons, *more)] * bool(buttons)
