"""Short ways to make blocks."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Unpack

from svm_playground.blocks.kinds import (
    Block,
    ButtonOptions,
    Choice,
    Control,
    Entry,
    MainSlider,
    RowLook,
    Scrubber,
    Slider,
    TermsLook,
    Tone,
)
from svm_playground.scene.action_types import Action
from svm_playground.scene.rbf_width import SETTABLE
from svm_playground.scene.setting_kinds import Number, Option
from svm_playground.scene.settings import NOTATION, SETTINGS


def text(content: str, tone: Tone = "plain", lines: int = 0) -> Block:
    return {"kind": "text", "text": content, "tone": tone, "lines": lines, "verbatim": False}


def verbatim(content: str, tone: Tone = "plain") -> Block:
    """For text that may hold a user's own words."""
    return {"kind": "text", "text": content, "tone": tone, "lines": 0, "verbatim": True}


def terms(*items: str | tuple[str, str] | tuple[str, str, Tone], look: TermsLook = "") -> Block:
    """A formula with each term's value under it. An item is an operator, or (symbol, value[, tone])."""
    return {
        "kind": "terms",
        "items": [[item] if isinstance(item, str) else item for item in items],
        "look": look,
    }


def row(*blocks: Block, look: RowLook = "", key: str = "", shares: Sequence[float | None] = ()) -> Block:
    return {"kind": "row", "key": key or look, "blocks": blocks, "look": look, "shares": shares}


def fold(title: str, *blocks: Block) -> Block:
    return {"kind": "fold", "key": title, "title": title, "blocks": blocks, "isOpen": None}


def lazy_fold(key: str, title: str, unfolded: Collection[str], make: Callable[[], list[Block]]) -> Block:
    """Its blocks are made only while it is open."""
    is_open = key in unfolded
    return {
        "kind": "fold",
        "key": key,
        "title": title,
        "blocks": make() if is_open else [],
        "isOpen": is_open,
    }


def table(
    title: str, header: Sequence[str], rows: Sequence[Sequence[str]], current: int | None = None
) -> Block:
    return {"kind": "table", "title": title, "header": header, "rows": rows, "current": current}


def points_table() -> Block:
    return {"kind": "points"}


def progress(done: int, total: int, caption: str) -> Block:
    return {"kind": "progress", "done": done, "total": total, "text": caption}


def _control(name: str, label: str = "") -> Control:
    return {"key": name, "label": label or SETTABLE[name].label, "help": SETTABLE[name].help}


def slider(
    name: str,
    low: float,
    high: float,
    step: float,
    shown: str,
    *,
    log: bool = False,
    play_seconds: float = 0,
    label: str = "",
    main: MainSlider | None = None,
) -> Slider:
    return {
        "kind": "slider",
        **_control(name, label),
        "low": low,
        "high": high,
        "step": step,
        "log": log,
        "seconds": play_seconds,
        "shown": shown,
        "main": main,
    }


def scrubber(name: str, step: float = 0, high: float | None = None) -> Scrubber:
    """Lets a drag along a figure's x axis move this setting. A step of 0 keeps three digits."""
    setting = SETTINGS[name]
    assert isinstance(setting, Number)
    return {"name": name, "low": setting.low, "high": setting.high if high is None else high, "step": step}


def stop_scrubber(name: str, stops: Sequence[float]) -> Scrubber:
    """A scrubber whose setting counts through these places on the x axis."""
    return {**scrubber(name, 1, len(stops) - 1), "stops": stops}


def choice(name: str, aside: str = "", options: dict[str, str] | None = None, label: str = "") -> Choice:
    setting = SETTINGS[name]
    assert isinstance(setting, Option)
    return {"kind": "choice", **_control(name, label), "options": options or setting.options, "aside": aside}


def notation_fold() -> Block:
    return fold("Notation", *map(choice, NOTATION))


def entry(name: str, shown: str) -> Entry:
    return {"kind": "entry", **_control(name), "shown": shown, "steps": None}


def number_entry(name: str, value: int, step: int = 1) -> Entry:
    setting = SETTINGS[name]
    assert isinstance(setting, Number)
    return {**entry(name, str(value)), "steps": (int(setting.low), int(setting.high), step)}


def switch(name: str) -> Block:
    return {"kind": "switch", **_control(name)}


def button(
    label: str,
    actions: Sequence[Action],
    *,
    tone: Tone = "plain",
    key: str = "",
    **more: Unpack[ButtonOptions],
) -> Block:
    """Disabled without actions."""
    key = key or more.get("thumbnail") or more.get("icon", "")
    return {"kind": "button", "key": key, "label": label, "actions": actions, "tone": tone, **more}


def setting(**values: Any) -> list[Action]:
    """Actions that set these values, and undo as one."""
    return [
        {"type": "set", "name": name, "value": value, "joins": place > 0}
        for place, (name, value) in enumerate(values.items())
    ]


def opening(query: str) -> list[Action]:
    return [{"type": "open", "query": query}]
