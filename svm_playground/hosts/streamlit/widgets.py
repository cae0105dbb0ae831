"""The panels' blocks as Streamlit widgets."""

import html
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from svm_playground.blocks.kinds import Block, Button, Control, Fold, PasteBox, Picker, Row
from svm_playground.hosts.streamlit.visitor import current_session, is_embedded, write_address
from svm_playground.hosts.thumbnails import file_of
from svm_playground.wording import quoted

# A switch may bear the name of a user's column, and Streamlit reads its label as Markdown.
_MARKDOWN = re.compile(r"[\\`*\[\]<>$~:&]|(?<![^\W_])_|_(?![^\W_])|^[#+-]")


def show_panels() -> None:
    if is_embedded():
        return
    panels = current_session().panels()
    _show(panels["below"])
    for name, blocks in panels["sidebar"].items():
        if blocks:
            with st.sidebar, st.container(key=f"{name}-panel"):
                _show(blocks)


def say(text: str, tone: str = "bad") -> None:
    """The text may hold the user's own words, which Streamlit's callouts would read as Markdown."""
    if not text:
        st.empty()  # It holds the place, so that the widgets below are not rebuilt.
        return
    kind = '"svm-warning" role="alert"' if tone == "bad" else '"svm-note"'
    st.html(f"<div class={kind}>{''.join(f'<p>{html.escape(line)}</p>' for line in text.splitlines())}</div>")


def _perform(*actions: object) -> None:
    for action in actions:
        current_session().perform(action)


@dataclass
class _Widget:
    """`value` is the last one that the browser was given, or reported."""

    key: str
    value: object
    options: object


def _bound(kind: str, name: str, value: object, options: object = None) -> dict[str, Any]:
    """Keyword arguments for a widget that shows `value`, and turns a new one into an action.

    The browser repeats each widget's last value with every message, as text, and Streamlit takes a stale
    one for a choice. So when the Scene changes the value or the options, a new widget takes over. The caller
    makes `value` its default too: one set through the session's state is sent once, and can be missed.
    """
    widgets: dict[str, _Widget] = st.session_state.setdefault("widgets", {})
    widget = widgets.get(place := f"{kind}-{name}")
    if widget is None or (widget.value, widget.options) != (value, options):
        widget = widgets[place] = _Widget(f"{name}-{secrets.token_hex(4)}", value, options)

    def report() -> None:
        # After a run that was cut short, Streamlit has forgotten the value and calls any value a change.
        if (chosen := st.session_state[widget.key]) != widget.value:
            session, widget.value = current_session(), chosen
            session.perform({"type": kind, "name": name, "value": chosen})

    return {"key": widget.key, "on_change": report}


def _setting(block: Control) -> dict[str, Any]:
    value = current_session().visit.scene.setting(block["key"])
    return {
        "label": block["label"],
        "help": block["help"],
        "value": value,
        **_bound("set", block["key"], value),
    }


def _show(blocks: Sequence[Block], width: Any = "stretch") -> None:
    for block in blocks:
        match block["kind"]:
            case "text":
                say(str(block["text"]), block["tone"])
            case "row":
                _row(block)
            case "fold":
                _fold(block)
            case "button":
                _button(block, width)
            case "switch":
                st.toggle(**_setting(block))
            case "slider":
                low, high = float(block["low"]), float(block["high"])
                style = "percent" if "%" in block["shown"] else "%g"
                st.slider(min_value=low, max_value=high, step=block["step"], format=style, **_setting(block))
            case "entry" if block["steps"]:
                fewest, most, step = block["steps"]
                st.number_input(min_value=fewest, max_value=most, step=step, **_setting(block))
            case "size":
                state = _bound("size", block["key"], block["value"])
                st.number_input(block["label"], *block["ends"], block["value"], 20, **state)
            case "picker":
                _picker(block)
            case "uploader":
                _uploader(block["key"], block["label"])
            case "paste":
                _paste_box(block)
            case "table":
                columns = dict(zip(block["header"], zip(*block["rows"], strict=True), strict=True))
                st.dataframe(columns, hide_index=True, height=320)
            case "figure":
                st.plotly_chart(block["figure"], key=block["description"], config={"displayModeBar": False})
            case kind:
                raise NotImplementedError(f"A {kind} block can stand only on the board.")


def _row(block: Row) -> None:
    if block["look"] == "columns":
        for column, part in zip(st.columns(len(block["blocks"])), block["blocks"], strict=True):
            with column:
                _show([part])
    else:
        # page.css lays these out.
        with st.container(key=block["key"], horizontal=True, gap="xxsmall", wrap=False):
            _show(block["blocks"], "content" if block["look"] == "bring" else "stretch")


def _fold(block: Fold) -> None:
    key, is_open = block["key"], block["isOpen"]
    state: dict[str, Any] = {"key": key} if is_open is None else _bound("unfold", key, is_open)
    with st.expander(block["title"], bool(is_open), **state):
        _show(block["blocks"])


def _button(block: Button, width: Any) -> None:
    picture = f"![](_playground/thumbnails/{file_of(block['thumbnail'])})" if "thumbnail" in block else ""
    st.button(
        f"{picture}{block['label']}",
        key=f"button-{block['label']}",
        icon=f":material/{block['icon']}:" if "icon" in block else None,
        type="primary" if block.get("pressed") else "secondary",
        disabled=not block["actions"],
        width=width,
        on_click=partial(_perform, *block["actions"]),
    )


def _picker(block: Picker) -> None:
    state, labels = _bound("pick", block["key"], block["value"], block["options"]), dict(block["options"])
    if labels:
        index = list(labels).index(str(block["value"]))
        st.selectbox(block["label"], list(labels), index, labels.__getitem__, **state)
    else:
        st.checkbox(_MARKDOWN.sub(r"\\\g<0>", block["label"]), bool(block["value"]), **state)


def _uploader(name: str, label: str) -> None:
    """Each file gets a new uploader, so that the same name can be sent again after a correction.

    The key also names the session: after a restart, the browser still lists a file that the server has lost.
    """
    session, counter = current_session(), f"files-in-{name}"
    key = f"uploader-{name}-{session.name}-{st.session_state.setdefault(counter, 0)}"
    if (file := st.file_uploader(label, key=key)) is None:
        return
    if isinstance(file, UploadedFile):
        # A large file is read through several runs, and the board stays in use meanwhile.
        write_address()
        work = session.visit.scene.data.work
        if st.session_state.setdefault(f"work-at-{key}", work) == work:
            session.bring(name, file.name, file.getvalue())
        else:
            session.visit.notify(f"You chose other data, so {quoted(file.name)} was not read.")
        # Streamlit would keep every file for as long as the session.
        if (run := get_script_run_ctx()) and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
            run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)
    else:
        session.visit.notify("The file did not arrive. Please upload it again.")
    st.session_state[counter] += 1
    st.rerun()


def _paste_box(block: PasteBox) -> None:
    def submit() -> None:
        _perform({"type": "paste", "text": st.session_state["pasted"]})
        refusal = current_session().visit.work.refusal
        st.session_state["paste-box"] = bool(refusal and refusal.is_pasted)

    with st.popover("Paste", key="paste-box", on_change="rerun"), st.form("paste", border=False, width=420):
        label = "Rows from a spreadsheet or a text file"
        st.text_area(label, key="pasted", height=150, placeholder=block["example"])
        say(block["help"], "note")
        say("\n".join(block["refusal"]))
        st.form_submit_button("Use these rows", type="primary", on_click=submit)
