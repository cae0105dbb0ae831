"""Buttons that open other data. The link's caption, and what it hides, stay as they are."""

from collections.abc import Iterable
from urllib.parse import parse_qsl, urlencode

from svm_playground.blocks import button, opening
from svm_playground.blocks.kinds import Block
from svm_playground.scene.hidden import hidden
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Scene


def example(label: str, query: str) -> Block:
    """A view may see only a sample, so `with_examples` makes this a button, from the visitor's Scene."""
    return {"kind": "example", "label": label, "query": query}


def with_examples(scene: Scene, blocks: Iterable[Block]) -> list[Block]:
    finished: list[Block] = []
    for block in blocks:
        if block["kind"] == "example":
            finished += _button(scene, block["label"], dict(parse_qsl(block["query"])))
        elif block["kind"] == "row":
            finished.append({**block, "blocks": with_examples(scene, block["blocks"])})
        else:
            finished.append(block)
    return finished


def _button(scene: Scene, label: str, params: dict[str, str]) -> list[Block]:
    """Empty in a lesson, or if the example needs another value for something hidden."""
    names = hidden(scene) | {"hide", "caption"}
    kept = {name: row.write(scene.setting(name)) for name, row in SETTINGS.items() if name in names}
    if (
        scene.view.lesson
        or "data" in names
        or any(params.get(name, kept[name]) != kept[name] for name in kept)
    ):
        return []
    return [button(label, opening(urlencode(params | kept)))]
