"""The example on which each page opens, from a bare address or while the visitor has changed nothing."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from urllib.parse import parse_qsl

from svm_playground.scene.link import read_link
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Edits, Scene

_LAYERS = "layers=regions,boundary,margins,free,bounded,slacks,errors,test"
_OF_EXAMPLE = ("n", "noise", "seed", "test", "features")
# No error, but two points with slack.
_BLOBS = "data=blobs&n=36&test=0&seed=37"
OPENINGS = {
    "": _BLOBS,
    "duality": _BLOBS,
    "solver": "data=blobs&n=8&test=0&noise=1.3&seed=3",
    "kernels": "data=circles&n=100&test=0&noise=0.6&kernel=rbf&C=10&features=radius",
    "explore": "data=moons&noise=1.4&test=0.4&kernel=rbf",
}


def is_bare(params: Mapping[str, str]) -> bool:
    return all(name.startswith("utm_") for name in params)


@cache
def opening_of(page: str) -> Scene:
    return read_link(dict(parse_qsl(f"{OPENINGS[page]}&{_LAYERS}")))[0]


def is_opening(scene: Scene) -> bool:
    """Whether the points and the model are an example's, with nothing of the visitor's or a lecturer's."""
    view = scene.view
    return not (view.lesson or view.hide or view.caption or view.ask or view.ghost) and any(
        (scene.data, scene.model) == (opening.data, opening.model) for opening in map(opening_of, OPENINGS)
    )


def shows_points_of(scene: Scene, page: str) -> bool:
    return replace(scene.data, edits=Edits()) == opening_of(page).data


def ready_for_other_data(scene: Scene) -> Scene:
    """An example's size, noise, split and lift suit only itself."""
    if not any(shows_points_of(scene, page) for page in OPENINGS):
        return scene
    return scene.with_settings(**{name: SETTINGS[name].default for name in _OF_EXAMPLE})


def with_opening(scene: Scene, page: str) -> Scene:
    """The page's example, seen as the visitor has chosen to see things."""
    opening = opening_of(page)
    view = scene.with_view(features=opening.view.features, window=None, point=0).view
    return Scene(opening.data, opening.model, view).as_new_work()
