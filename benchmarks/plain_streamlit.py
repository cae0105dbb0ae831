"""The peer of benchmarks/board.py: the same fit behind `st.slider` and `st.plotly_chart`."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

import svm_core
from svm_core.datasets.generators import generate

X, signs = generate("moons")
C = 10 ** st.slider("log C", -3.0, 6.0, 0.0, 0.1)
xs, ys = np.linspace(-2.5, 2.5, 150), np.linspace(-1.6, 1.6, 100)
f = svm_core.fit(X, signs, C=C, kernel="rbf").decision.grid(xs, ys)
traces = [
    go.Contour(x=xs, y=ys, z=f, contours={"start": -1, "end": 1, "size": 1}, showscale=False),
    go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker={"color": signs}),
]
st.plotly_chart(go.Figure(traces, {"title": f"C = {C:.3g}"}), key="plot")
