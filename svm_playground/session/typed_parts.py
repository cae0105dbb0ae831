"""What a frame holds for typing: how the table spells its numbers, the grid's steps and the typed probe."""

from functools import lru_cache
from typing import TypedDict

from svm_playground.drawing.graph_paper import grid_steps
from svm_playground.exact import as_typed, exact_fit, written
from svm_playground.scene.fits import Classifier
from svm_playground.scene.points import unedited_points
from svm_playground.scene.scales import plot_scaling, visible_window
from svm_playground.scene.schema import Pair
from svm_playground.scene.state import Data
from svm_playground.session.probe import TypedProbe, typed_probe
from svm_playground.views.shown import Shown

# Looking for a fraction or a root takes time, so only the latest edits are tried.
_MOST_SPELLED = 400
_MOST_PASTED = 50
_spelling = lru_cache(maxsize=4096)(as_typed)


class TypedParts(TypedDict):
    spellings: list[tuple[float, str]]  # Such as 1/3. Any other coordinate is written as a decimal.
    exact: list[tuple[int, str, str]]  # A point's id, α and ξ. Each is empty if it has no exact form.
    firstAdded: int  # From this id on, erasing a point renumbers the later ones.
    steps: Pair
    probe: TypedProbe | None


def typed_parts(shown: Shown, aspect: float, secret: bool) -> TypedParts:
    scene, is_line = shown.scene, shown.drawn.points.has_one_feature
    return {
        "spellings": _spellings(scene.data),
        "exact": [] if secret else _exact_values(shown),
        "firstAdded": len(unedited_points(scene.data)),
        "steps": grid_steps(visible_window(scene, aspect), plot_scaling(scene), is_line),
        "probe": typed_probe(shown, secret),
    }


def _exact_values(shown: Shown) -> list[tuple[int, str, str]]:
    fit = shown.drawn
    if not isinstance(fit, Classifier) or not (exact := exact_fit(fit)):
        return []
    ids = fit.points.ids[~fit.points.is_test].tolist()
    return list(zip(ids, map(written, exact.alpha), map(written, exact.slack), strict=True))


def _spellings(data: Data) -> list[tuple[float, str]]:
    edits, given = data.edits, unedited_points(data).X
    pasted = given.tolist() if data.own and len(given) <= _MOST_PASTED else []
    points = [*pasted, *(point for _, point in edits.changed), *edits.added]
    long = [
        value for value in dict.fromkeys(v for p in points[-3_000:] for v in p[:2]) if len(repr(value)) > 14
    ]
    spelled = ((value, _spelling(value)) for value in long[-_MOST_SPELLED:])
    return [(value, text) for value, text in spelled if "/" in text or "√" in text]
