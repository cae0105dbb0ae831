"""The parts of an exhibit or a lesson, as JSON. `board/static/blocks.js` shows them, always as plain text."""

from collections.abc import Sequence
from typing import Any, Literal

from svm_playground.scene.setting_kinds import Number, Option
from svm_playground.scene.settings import SETTINGS

Block = dict[str, Any]
Action = dict[str, Any]
Tone = Literal["plain", "title", "lead", "note", "good", "bad", "hint", "task", "why", "label"]


def text(content: str, tone: Tone = "plain") -> Block:
    return {"kind": "text", "text": content, "tone": tone}


def terms(
    *items: str | tuple[str, str] | tuple[str, str, Tone], look: Literal["", "cards", "formula"] = ""
) -> Block:
    """A formula with each term's value under it. An item is an operator, or (symbol, value[, tone])."""
    return {
        "kind": "terms",
        "items": [[item] if isinstance(item, str) else item for item in items],
        "look": look,
    }


def row(*blocks: Block, look: Literal["", "cards", "tight", "footer", "notice"] = "") -> Block:
    return {"kind": "row", "key": look, "blocks": blocks, "look": look}


def fold(title: str, *blocks: Block) -> Block:
    return {"kind": "fold", "key": title, "blocks": blocks}


def table(
    title: str, header: Sequence[str], rows: Sequence[Sequence[str]], current: int | None = None
) -> Block:
    return {"kind": "table", "title": title, "header": header, "rows": rows, "current": current}


def points_table() -> Block:
    return {"kind": "points"}


def progress(done: int, total: int, caption: str) -> Block:
    return {"kind": "progress", "done": done, "total": total, "text": caption}


def _control(kind: str, name: str) -> Block:
    return {"kind": kind, "key": name, "label": SETTINGS[name].label, "help": SETTINGS[name].help}


def slider(
    name: str, low: float, high: float, step: float, shown: str, *, log: bool = False, play_seconds: float = 0
) -> Block:
    """With `log`, the step is in decades. With `play_seconds`, a button runs it from end to end."""
    track = {"low": low, "high": high, "step": step, "log": log, "seconds": play_seconds}
    return {**_control("slider", name), **track, "shown": shown}


def scrubber(name: str, step: float = 0, high: float | None = None) -> dict[str, Any]:
    """Lets a drag along a figure's x axis move this setting. A step of 0 keeps three digits."""
    setting = SETTINGS[name]
    assert isinstance(setting, Number)
    return {"name": name, "low": setting.low, "high": setting.high if high is None else high, "step": step}


def stop_scrubber(name: str, stops: Sequence[float]) -> dict[str, Any]:
    """A scrubber whose setting counts through these places on the x axis."""
    return {**scrubber(name, 1, len(stops) - 1), "stops": stops}


def choice(name: str) -> Block:
    setting = SETTINGS[name]
    assert isinstance(setting, Option)
    return {**_control("choice", name), "options": setting.options}


def entry(name: str, shown: str) -> Block:
    return {**_control("entry", name), "shown": shown}


def button(label: str, actions: Sequence[Action], *, tone: Tone = "plain", **more: Any) -> Block:
    """Disabled without actions. `more` may hold `detail`, `thumbnail`, `pressed`, `role` or `download`."""
    key = more.get("thumbnail", "")
    return {"kind": "button", "key": key, "label": label, "actions": actions, "tone": tone, **more}


def setting(**values: Any) -> list[Action]:
    """Actions that set these values, and undo as one."""
    return [
        {"type": "set", "name": name, "value": value, "joins": place > 0}
        for place, (name, value) in enumerate(values.items())
    ]


def opening(query: str) -> list[Action]:
    return [{"type": "open", "query": query}]
