"""Streamlit controls whose value lives in the Scene, so that it survives being hidden, undone or linked."""

import html
import secrets
from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

from svm_playground.faults import contained
from svm_playground.scene.changes import change_setting
from svm_playground.scene.setting_kinds import Number
from svm_playground.scene.settings import SETTINGS
from svm_playground.ui.visit import current_desk, current_scene


def guarded(callback: Callable[[], object]) -> Callable[[], None]:
    """An error in a widget's callback would end the run before any of the page is drawn."""

    def run() -> None:
        with contained(current_desk().notify):
            callback()

    return run


def bound(
    name: str, value: object, on_change: Callable[[Any], object], labels: object = None
) -> dict[str, Any]:
    """Keyword arguments for a widget that shows `value` and reports the user's new one.

    The browser repeats each widget's last value with every message, as text, and Streamlit takes a stale
    one for a choice. So when the Scene changes the value, or a picker's `labels`, a new widget takes over.
    """
    widgets: dict[str, tuple[str, object]] = st.session_state.setdefault("widgets", {})
    key, old_labels = widgets.get(name, (name, None))
    if key not in st.session_state or st.session_state[key] != value or old_labels != labels:
        key = f"{name}-{secrets.token_hex(4)}"
        widgets[name], st.session_state[key] = (key, labels), value
    return {"key": key, "on_change": guarded(lambda: on_change(st.session_state[key]))}


def picker(label: str, options: dict[Any, str], value: object, on_change: Callable[[Any], object]) -> None:
    arguments = bound(label, value, on_change, list(options.items()))
    st.selectbox(label, list(options), format_func=options.__getitem__, **arguments)


def setting(name: str) -> dict[str, Any]:
    """Keyword arguments that make a widget the control of one row of the settings table."""

    def change(value: object) -> None:
        desk = current_desk()
        desk.go(change_setting(desk.scene, name, value))

    row = SETTINGS[name]
    arguments = {"label": row.label, "help": row.help, **bound(name, current_scene().setting(name), change)}
    if isinstance(row, Number):
        number = int if row.whole else float
        arguments |= {"min_value": number(row.low), "max_value": number(row.high)}
    return arguments


def say(*lines: str, tone: Literal["note", "warning"] = "note") -> None:
    """Show text that may hold the user's own words. Streamlit's callouts would read those as Markdown."""
    role = ' role="alert"' if tone == "warning" else ""
    paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in lines)
    st.html(f'<div class="svm-{tone}"{role}>{paragraphs}</div>')


def warn(line: str) -> None:
    say(line, tone="warning")
