"""A link for a class: the scene with some controls hidden and a caption, as text and as a QR code."""

import ipaddress
import socket
from urllib.parse import urlsplit

import segno
import streamlit as st

from svm_core import InputError
from svm_playground.scene.changes import change_setting
from svm_playground.scene.link import brief, write_link
from svm_playground.scene.settings import HIDEABLE, MAX_CAPTION
from svm_playground.scene.state import Scene
from svm_playground.ui.controls import say

# Beyond this a code is too fine for a phone to read off a projector.
_MOST_LETTERS_IN_CODE = 1_200


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower().rpartition(".")[2] == "localhost"


def reach_warning(address: str, listening_on: str) -> str:
    """Why others cannot open the address, or empty. Behind a proxy only the server's own one is loopback."""
    try:
        parts = urlsplit(address)
        host, port = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host or parts.scheme not in ("http", "https"):
        return "The address must be like http://my-laptop:8501/."
    if not _is_loopback(host):
        return ""
    example = f"http://{socket.gethostname()}:{port or 80}{parts.path}"
    if _is_loopback(listening_on):
        return (
            "This server listens only on this computer, so others cannot open the link. Start it with "
            f"“svm-playground --host 0.0.0.0”, and use this computer's network address, such as {example}."
        )
    return (
        f"On another device {host} means that device. Use this computer's network address, such as {example}."
    )


@st.dialog("Link for a class", width="large")
def link_builder(scene: Scene) -> None:
    choices, result = st.columns([3, 2], gap="medium")
    with choices:
        caption = st.text_input("Caption or question", scene.view.caption, max_chars=MAX_CAPTION)
        st.caption("Tick the controls to hide.")
        columns = st.columns(3)
        hidden = [
            name
            for place, (name, label) in enumerate(HIDEABLE.items())
            if columns[place // 5].checkbox(label, name in scene.view.hide, key=f"hide-{name}")
        ]
        here = st.context.url or ""
        address = st.text_input("Address of this page", here).strip().partition("?")[0]
    listening_on = str(st.get_option("server.address") or "")
    # Typing another address does not make a server that is reached on loopback listen there.
    is_shut_in = _is_loopback(listening_on) and reach_warning(here, listening_on)
    warnings = [is_shut_in or reach_warning(address, listening_on)]
    try:
        scene = change_setting(scene, "caption", caption)
    except InputError as error:
        warnings.append(str(error))
    link = brief(write_link(change_setting(scene, "hide", hidden)))
    text = f"{address}?{link.query}"
    if warnings := list(filter(None, [*warnings, link.omission])):
        with choices:
            say(*warnings, tone="warning")
    with result:
        if len(text.encode()) > _MOST_LETTERS_IN_CODE:
            say("This link is too long for a QR code. Send it as text.")
        else:
            code = segno.make_qr(text, error="L").png_data_uri(scale=10)
            st.html(f'<img class="svm-code" alt="QR code of the link" src="{code}">')
    st.code(text, language=None, wrap_lines=True, height=200 if len(text) > 600 else "content")
