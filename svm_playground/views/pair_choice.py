"""The way to one of several classes' two-class SVMs."""

from collections.abc import Sequence

from svm_core.tasks.multiclass import Contest
from svm_playground.blocks import button, row, setting, text
from svm_playground.blocks.kinds import Block
from svm_playground.scene.hidden import hidden
from svm_playground.scene.pairs import pair_key, pair_name
from svm_playground.scene.points import Points
from svm_playground.scene.state import Scene

# Beyond this the menu of pairs serves better than a button for each.
_MOST_BUTTONS = 10


def pair_buttons(scene: Scene, points: Points, contests: Sequence[Contest]) -> list[Block]:
    buttons = [
        button(pair_name(contest, points.class_names), setting(pair=pair_key(contest)), verbatim=True)
        for contest in contests[:_MOST_BUTTONS]
    ]
    more = [text("The others are in the menu Pair.", "note")] * (len(contests) > _MOST_BUTTONS)
    return [row(*buttons, *more)] * ("pair" not in hidden(scene))
