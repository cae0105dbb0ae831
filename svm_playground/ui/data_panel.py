"""The sidebar's choice of data: thumbnails, the chosen source's own controls, the split and the scaling."""

import streamlit as st

from svm_core.datasets.generators import SAMPLERS
from svm_core.datasets.samples import SAMPLES
from svm_core.datasets.split import FEWEST_TO_SPLIT
from svm_playground.scene.changes import choose_data
from svm_playground.scene.points import unedited_points
from svm_playground.scene.settings import DATA_SETS
from svm_playground.ui import upload
from svm_playground.ui.controls import setting
from svm_playground.ui.table_panel import sample_panel
from svm_playground.ui.visit import current_desk, current_scene


def data_panel() -> None:
    data = current_scene().data
    _gallery(data.data)
    with st.container(key="bring", horizontal=True, gap="xxsmall", wrap=False):
        st.button("Draw", icon=":material/edit:", on_click=_choose, args=("blank",))
        upload.upload_controls()
    upload.upload_messages()
    if data.data in SAMPLERS:
        _generator_controls()
    elif data.data in SAMPLES:
        sample_panel()
    elif data.data == "own":
        upload.own_data_panel()
    if len(unedited_points(data)) >= FEWEST_TO_SPLIT:
        left, right = st.columns(2)
        left.slider(**setting("test"), step=0.05, format="percent")
        right.number_input(**setting("seed"))
    st.toggle(**setting("standardise"))


def _choose(name: str) -> None:
    desk = current_desk()
    if name == "own":
        upload.return_to_own_data()
    elif name != desk.scene.data.data or name == "blank":
        desk.go(choose_data(desk.scene, name))


def _gallery(chosen: str) -> None:
    with st.container(key="gallery", horizontal=True, gap=None):
        for name, title in DATA_SETS.items():
            if name != "blank" and (name != "own" or chosen == "own" or upload.has_upload()):
                st.button(
                    f"![](_playground/thumbnails/{name}.svg){title}",
                    key=f"choose-{name}",
                    type="primary" if name == chosen else "secondary",
                    on_click=_choose,
                    args=(name,),
                )


def _generator_controls() -> None:
    left, right = st.columns(2)
    left.number_input(**setting("n"), step=50)
    right.slider(**setting("noise"), step=0.1, format="%g")
    st.slider(**setting("balance"), step=0.05, format="percent")
