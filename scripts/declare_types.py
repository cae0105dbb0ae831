"""Writes the messages' types for `tsc`, from their one declaration in Python."""

import collections.abc
import types
import typing
from typing import Any, Literal, get_args, get_origin, get_type_hints, is_typeddict

import numpy as np
from numpy.typing import NDArray

from scripts.harness import ROOT
from svm_playground.blocks.kinds import Block
from svm_playground.drawing.display_list import Drawing, Item
from svm_playground.hosts.site.tab import TabScreen
from svm_playground.scene.action_types import Action
from svm_playground.session.messages import LiveAnswer, LiveMessage, Message, Update
from svm_playground.typesetting import Words

TARGET = ROOT / "svm_playground/web/messages.d.ts"
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null", Any: "any"}
_UNIONS = {"Action": Action, "Block": Block, "Item": Item, "Words": Words}
_ARRAYS: dict[Any, str] = {
    NDArray[np.float32]: "Float32Array",
    NDArray[np.float64]: "Float64Array",
    NDArray[np.int8]: "Int8Array",
    NDArray[np.int32]: "Int32Array",
}
_SHAPE_OF: dict[str, Any] = {}
# The browser has types of its own with these names, and a Frame is unpacked before use.
_RENAMED = {
    "Text": "TextBlock",
    "Request": "NamedRequest",
    "Screen": "WholeScreen",
    "File": "DescribedFile",
    "Frame": "WireFrame",
}


def _written(shape: Any, declared: dict[str, str], *, may_name: bool = True) -> str:
    def each(shapes: Any) -> list[str]:
        return [_written(part, declared) for part in shapes]

    origin, parts = get_origin(shape), get_args(shape)
    if may_name and (name := next((name for name, union in _UNIONS.items() if union == shape), None)):
        return name
    if shape in _ARRAYS:
        return _ARRAYS[shape]
    if is_typeddict(shape):
        name = _RENAMED.get(shape.__name__, shape.__name__)
        assert _SHAPE_OF.setdefault(name, shape) is shape, f"Two types are called {name}."
        if name not in declared:
            declared[name] = ""
            fields = (
                f"  {key}{'?' * (key in shape.__optional_keys__)}: {_written(value, declared)};\n"
                for key, value in get_type_hints(shape).items()
            )
            declared[name] = f"interface {name} {{\n{''.join(fields)}}}"
        return name
    if origin is Literal:
        return " | ".join(f'"{value}"' for value in parts)
    if origin in (typing.Union, types.UnionType):
        return " | ".join(each(parts))
    if origin in (list, collections.abc.Sequence) or parts[1:] == (...,):
        return f"Array<{each(parts[:1])[0]}>"
    if origin is tuple:
        return f"[{', '.join(each(parts))}]"
    return f"Record<{', '.join(each(parts))}>" if origin is dict else _PLAIN[shape]


def declarations() -> str:
    declared: dict[str, str] = {}
    for shape in (Message, Update, TabScreen, LiveMessage, LiveAnswer, Drawing):
        _written(shape, declared)
    for name, union in _UNIONS.items():
        declared[name] = f"type {name} = {_written(union, declared, may_name=False)};"
    return "\n".join(["// Made by `python -m scripts.declare_types`. Do not edit.", *declared.values(), ""])


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
