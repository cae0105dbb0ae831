"""The downloads. A file is described only when its button is pressed, and the board saves it."""

from functools import partial

import streamlit as st

from svm_playground.exports.downloads import DOWNLOADS, Download
from svm_playground.exports.figure import LARGEST_SIZE, SMALLEST_SIZE, USUAL_SIZE
from svm_playground.scene.fits import Fitted, fit_at_rest
from svm_playground.scene.state import Scene
from svm_playground.ui.controls import guarded, say
from svm_playground.ui.visit import current_desk

_SIDES = ("Figure width", "Figure height")


def _save(download: Download) -> None:
    desk, (width, height) = current_desk(), (st.session_state[side] for side in _SIDES)
    if isinstance(fit := fit_at_rest(desk.scene), Fitted):
        desk.save_file(download.describe(desk.scene, fit, (width, height)))


def export_panel(scene: Scene) -> None:
    panel = st.expander("Take it away", key="exports", on_change="rerun")
    if not panel.open:
        return
    with panel:
        if not isinstance(fit := fit_at_rest(scene), Fitted):
            say("There is no fit to save yet.")
            return
        with st.container(key="downloads"):
            for side, *limits in zip(_SIDES, SMALLEST_SIZE, LARGEST_SIZE, USUAL_SIZE, strict=True):
                least, most, usual = limits
                st.number_input(side, least, most, usual, 20, key=side, persist_state="session")
            for download in DOWNLOADS:
                save, is_refused = guarded(partial(_save, download)), bool(download.refusal(fit))
                st.button(download.label, on_click=save, disabled=is_refused, width="stretch")
        for refusal in filter(None, dict.fromkeys(download.refusal(fit) for download in DOWNLOADS)):
            say(refusal)
