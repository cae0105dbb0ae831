"""The downloads. Each file is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from svm_playground.exports.limits import MAX_SCRIPT_POINTS, MAX_WORKSHEET_POINTS
from svm_playground.scene.fits import Fitted, fit_at_rest
from svm_playground.scene.state import Scene
from svm_playground.ui.controls import say


def export_panel(scene: Scene) -> None:
    panel = st.expander("Take it away", key="exports", on_change="rerun")
    if not panel.open:
        return
    # Matplotlib would add half a second to every start.
    from svm_playground.exports import figure, script, table, worksheet

    with panel:
        if not isinstance(fit := fit_at_rest(scene), Fitted):
            say("There is no fit to save yet.")
            return
        count = len(fit.solution.alpha)
        has_code = count <= MAX_SCRIPT_POINTS
        has_sheet = count <= MAX_WORKSHEET_POINTS and fit.solution.certificate.optimal
        files: list[tuple[str, str, str, Callable[[Scene, Fitted], str | bytes], bool]] = [
            ("Figure, SVG", "svm-figure.svg", "image/svg+xml", figure.figure_svg, True),
            ("Figure, PNG", "svm-figure.png", "image/png", figure.figure_png, True),
            ("Python script", "svm_fit.py", "text/x-python", script.python_script, has_code),
            ("Notebook", "svm_fit.ipynb", "application/x-ipynb+json", script.notebook, has_code),
            ("Worksheet", "svm-worksheet.html", "text/html", worksheet.worksheet_html, has_sheet),
            ("Answer key", "svm-answers.html", "text/html", worksheet.answer_key_html, has_sheet),
            ("Points, CSV", "svm-points.csv", "text/csv", table.points_csv, True),
        ]
        with st.container(key="downloads"):
            for label, name, kind, make, is_offered in files:
                content = partial(make, scene, fit)
                st.download_button(
                    label, content, name, kind, on_click="ignore", disabled=not is_offered, width="stretch"
                )
        if not has_code:
            say(f"The script and the notebook take at most {MAX_SCRIPT_POINTS:,} training points.")
        if not has_sheet:
            say(f"A worksheet needs an optimal fit of at most {MAX_WORKSHEET_POINTS} points. Try Six points.")
