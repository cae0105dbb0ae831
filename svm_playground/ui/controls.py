"""Streamlit controls whose value lives in the Scene, so that it survives being hidden, undone or linked."""

import html
from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

from svm_core import InputError
from svm_playground.scene.changes import change_setting
from svm_playground.scene.setting_kinds import Number
from svm_playground.scene.settings import SETTINGS
from svm_playground.ui.visit import current_desk, current_scene


def bound(key: str, value: object, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Keyword arguments for a widget that shows `value` and reports the user's new one."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def setting(name: str) -> dict[str, Any]:
    """Keyword arguments that make a widget the control of one row of the settings table."""

    def change(value: object) -> None:
        desk = current_desk()
        try:
            desk.go(change_setting(desk.scene, name, value))
        except InputError as error:
            desk.notify(str(error))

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
