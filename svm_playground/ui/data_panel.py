"""The sidebar's choice of data: thumbnails, the chosen source's own controls, the split and the scaling."""

from functools import partial

import streamlit as st

from svm_core.datasets.generators import SAMPLERS
from svm_core.datasets.samples import SAMPLES
from svm_core.datasets.split import FEWEST_TO_SPLIT
from svm_playground.board.bringing import bring
from svm_playground.board.own_work import TILES
from svm_playground.scene.changes import choose_data, return_to
from svm_playground.scene.points import unedited_points
from svm_playground.scene.settings import DATA_SETS
from svm_playground.scene.state import Data
from svm_playground.ui.controls import guarded, setting
from svm_playground.ui.table_panel import sample_panel, upload_panel
from svm_playground.ui.upload import file_box, paste_box, show_refusal
from svm_playground.ui.visit import current_desk, current_scene


def data_panel() -> None:
    data = current_scene().data
    _gallery(data)
    with st.container(key="bring", horizontal=True, gap="xxsmall", wrap=False):
        st.button("Draw", icon=":material/edit:", on_click=guarded(_draw))
        hand_over = file_box("table", "Upload a table of points", "collapsed")
        is_explained = paste_box()
    with st.container(key="refusal"):
        hand_over(partial(bring, current_desk()))
        if not is_explained:
            show_refusal()
    if data.data in SAMPLERS:
        _generator_controls()
    elif data.data in SAMPLES:
        sample_panel()
    elif data.own:
        upload_panel(data.own)
    if len(unedited_points(data)) >= FEWEST_TO_SPLIT:
        left, right = st.columns(2)
        left.slider(**setting("test"), step=0.05, format="percent")
        right.number_input(**setting("seed"))
    st.toggle(**setting("standardise"))


def _draw() -> None:
    desk = current_desk()
    desk.go(choose_data(desk.scene, "blank"))


def _choose(name: str) -> None:
    desk = current_desk()
    if name not in TILES:
        if name != desk.scene.data.data:
            desk.go(choose_data(desk.scene, name))
    elif (earlier := desk.work.latest.get(name)) and earlier.data != desk.scene.data:
        desk.go(return_to(desk.scene, earlier))


def _gallery(data: Data) -> None:
    latest = current_desk().work.latest
    titles = {name: title for name, title in DATA_SETS.items() if name not in TILES}
    titles |= {name: title for name, title in TILES.items() if name in latest}
    with st.container(key="gallery", horizontal=True, gap=None):
        for name, title in titles.items():
            is_chosen = latest[name].data.work == data.work if name in TILES else name == data.data
            st.button(
                f"![](_playground/thumbnails/{name}.svg){title}",
                key=f"choose-{name}",
                type="primary" if is_chosen else "secondary",
                on_click=guarded(partial(_choose, name)),
            )


def _generator_controls() -> None:
    left, right = st.columns(2)
    left.number_input(**setting("n"), step=50)
    right.slider(**setting("noise"), step=0.1, format="%g")
    st.slider(**setting("balance"), step=0.05, format="percent")
