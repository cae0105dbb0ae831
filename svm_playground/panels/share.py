"""The ways to pass a scene on: a link for a class, the downloads, and scene files."""

from collections.abc import Callable, Collection, Mapping

from svm_playground.blocks import button, lazy_fold, switch, text
from svm_playground.blocks.kinds import Block
from svm_playground.panels.downloads import download_buttons
from svm_playground.scene.link import write_link
from svm_playground.scene.state import Scene
from svm_playground.views.shown import Shown


def share_panel(
    scene: Scene, unfolded: Collection[str], size: Mapping[str, int], shown: Callable[[], Shown]
) -> list[Block]:
    return [
        text(write_link(scene).omission, "note"),
        lazy_fold("exports", "Download", unfolded, lambda: download_buttons(shown(), size)),
        lazy_fold("share", "Share, save or open", unfolded, lambda: _scene_buttons(scene)),
    ]


def _scene_buttons(scene: Scene) -> list[Block]:
    return [
        button("Link for a class", [{"type": "dialog", "name": "link"}], icon="qr_code"),
        *[switch("share")] * bool(scene.data.own),
        button("Save scene file", [{"type": "download", "name": "scene"}]),
        {"kind": "uploader", "key": "scene", "label": "Open a scene file"},
        text("This browser keeps your scene and your own points, even if you close the tab.", "note"),
        button("Kept work", [{"type": "dialog", "name": "kept"}], icon="history"),
    ]
