"""The confusion matrix and the ROC curve, computed only while they are unfolded."""

import streamlit as st

from svm_playground.figures.errors import confusion_figure, roc_figure
from svm_playground.scene.fits import Fitted, fit_at_rest
from svm_playground.scene.state import Scene


def error_panel(scene: Scene) -> None:
    panel = st.expander("Confusion matrix and ROC curve", key="errors", on_change="rerun")
    if not panel.open:
        return
    fit = fit_at_rest(scene)
    if not isinstance(fit, Fitted):
        panel.caption("There is no fit to score yet.")
        return
    figures = {"confusion-train": confusion_figure(fit, test=False)}
    if fit.points.is_test.any():
        figures["confusion-test"] = confusion_figure(fit, test=True)
    figures["roc"] = roc_figure(fit)
    for column, (key, figure) in zip(panel.columns(len(figures)), figures.items(), strict=True):
        column.plotly_chart(figure, key=key, config={"displayModeBar": False})
