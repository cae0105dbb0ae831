"""The display list, and the Plotly figure and the downloads that are made from it."""

import html
import json
from dataclasses import replace

import numpy as np
import pytest
from plotly.graph_objects import Figure

from svm_playground.drawing.board import draw
from svm_playground.exports.downloads import DOWNLOADS
from svm_playground.exports.figure import SIDES, USUAL_SIZE, board_figure
from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import change_setting, choose_data
from svm_playground.scene.fits import Kind
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.link import write_link
from svm_playground.scene.scales import to_model_space
from svm_playground.scene.settings import LAYERS
from svm_playground.scene.state import Columns, Scene, Window
from svm_playground.views.shown import show
from tests.scenes import drawn, frame_of, linked, uploaded

SIX = linked("data=six-points")
XOR = [(1, 1, 1), (-1, -1, 1), (1, -1, -1), (-1, 1, -1)]
STANDARDISED = choose_data(
    Scene(), "penguins", columns=Columns("bill_length_mm", "body_mass_g", "Gentoo", None)
)
TIMESTAMPS = uploaded([[1.7e9, 0], [1.7e9 + 1, 1], [1.7e9 + 3, 0], [1.7e9 + 4, 2]], [-1, -1, 1, 1])


def items(scene, group, kind=None):
    drawing = draw(scene, fit_at_rest(scene), 1.5)
    every = drawing["field"] + drawing["under"] + drawing["over"]
    return [item for item in every if item["group"] == group and kind in (None, item["kind"])]


def figure_of(scene):
    return board_figure(show(scene))


def traces(figure, group):
    return [trace for trace in figure["data"] if trace["legendgroup"] == group and not trace["showlegend"]]


def vertices(trace):
    return np.column_stack([trace["x"], trace["y"]])[~np.isnan(trace["x"])]


def legend(figure):
    return [
        html.unescape(trace["name"].replace("<br>", " ")) for trace in figure["data"] if trace["showlegend"]
    ]


def heading(figure):
    return " ".join(note["text"] for note in figure["layout"]["annotations"]).replace("<br>", " ")


def f_at(scene, X):
    return fit_at_rest(scene).solution.decision_function(to_model_space(np.array(X), scene.model.scaling))


@pytest.mark.parametrize(
    "scene",
    [
        Scene(),
        STANDARDISED,
        change_setting(STANDARDISED, "kernel", "rbf"),
        linked("data=moons&kernel=rbf&gamma=50&C=10"),
        linked("data=xor&kernel=poly&degree=2"),
        TIMESTAMPS,
        uploaded([[1.7e9, 0], [1.7e9 + 1, 0], [1.7e9 + 3, 0], [1.7e9 + 4, 0]], [-1, -1, 1, 1]),
    ],
)
def test_the_lines_lie_on_their_levels(scene):
    figure = figure_of(scene)
    for level, line in zip((-1, 1, 0), traces(figure, "margins") + traces(figure, "boundary"), strict=True):
        assert f_at(scene, vertices(line)) == pytest.approx(level, abs=0.02)


def test_each_region_has_its_class_s_colour_and_is_paler_in_the_margin():
    regions = traces(figure_of(Scene()), "regions")
    assert [region["fillcolor"] for region in regions] == ["#e8770e"] * 2 + ["#2f7fe0"] * 2
    assert regions[0]["opacity"] == regions[3]["opacity"] > regions[1]["opacity"] == regions[2]["opacity"]
    for region, (low, high) in zip(regions, [(-99, -1), (-1, 0), (0, 1), (1, 99)], strict=True):
        f = f_at(Scene(), vertices(region))
        assert low - 1e-4 < f.min() < f.max() < high + 1e-4


def test_the_shading_has_the_sign_of_f():
    scene = linked("data=moons&kernel=rbf&layers=shading")
    (heatmap,) = traces(figure_of(scene), "shading")
    f = fit_at_rest(scene).on_grid(heatmap["x"], heatmap["y"])
    assert (np.sign(heatmap["z"]) == np.sign(f))[np.abs(f) > 0.02].all()


def test_no_line_traces_rounding_far_from_every_support_vector():
    (line,) = traces(figure_of(drawn([(-0.1, 0, -1), (0.1, 0, 1)], "kernel=rbf&gamma=500")), "boundary")
    assert np.abs(vertices(line)[:, 0]).max() < 0.01


def test_a_slack_segment_ends_on_its_own_margin_at_a_right_angle():
    scene = change_setting(STANDARDISED, "C", 0.1)
    fit, segments = fit_at_rest(scene), items(scene, "slacks", "segments")
    rows, moves = (np.concatenate([item[part] for item in segments]) for part in ("rows", "moves"))
    assert sorted(rows) == np.flatnonzero(fit.slack).tolist()
    assert f_at(scene, fit.points.X[rows] + moves) == pytest.approx(fit.points.signs[rows])
    assert moves / scene.model.scaling[2:] @ (fit.w[1], -fit.w[0]) == pytest.approx(0, abs=1e-9)


def test_the_arrows_start_on_the_boundary_and_the_width_ends_on_the_margins():
    w, *width = items(STANDARDISED, "w", "arrow")
    assert f_at(STANDARDISED, [arrow["start"] for arrow in (w, *width)]) == pytest.approx(0, abs=1e-9)
    assert f_at(STANDARDISED, [arrow["end"] for arrow in width]) == pytest.approx([-1, 1])
    run, solution = (
        np.subtract(w["end"], w["start"]) / STANDARDISED.model.scaling[2:],
        fit_at_rest(STANDARDISED).solution,
    )
    assert run / np.linalg.norm(run) == pytest.approx(solution.w / solution.w_norm)


def test_marks_and_hover_belong_to_their_points():
    scene = linked("data=moons&kernel=rbf")
    fit, figure = fit_at_rest(scene), figure_of(scene)
    chosen = {"free": fit.kinds == Kind.FREE, "bounded": fit.kinds == Kind.BOUNDED, "errors": fit.wrong}
    for group, points in chosen.items():
        assert points.any() and np.array_equal(vertices(*traces(figure, group)), fit.points.X[points])
    for dials in items(scene, "slacks", "marks"):
        assert dials["shares"] == pytest.approx(fit.slack[dials["rows"]] / 2)
    values = items(scene, "slacks", "label")
    assert len(values) == 30 and values[0]["at"] == fit.slack.argmax()
    assert all(float(value["text"]) == pytest.approx(fit.slack[value["at"]], rel=0.05) for value in values)
    (dots,) = traces(figure, "class 1")
    rows = dots["customdata"][:, 0].astype(int) - 1
    assert np.array_equal(vertices(dots), fit.points.X[rows]) and (fit.points.signs[rows] == 1).all()
    assert pytest.approx(np.array([fit.alpha, fit.slack, fit.f])[:, rows]) == dots["customdata"][:, 1:].T
    assert [text.startswith("free SV") for text in dots["text"]] == chosen["free"][rows].tolist()


def test_a_secret_keeps_the_values_back():
    dots = draw(SIX, fit_at_rest(SIX), 1.5, secret=True)["dots"]
    assert (dots["readings"], dots["notes"]) == ([], [""])


def test_zoom_and_ghost():
    scene = SIX.with_view(window=Window(2, 4, 2, 4), ghost=linked("data=six-points&C=0.01"))
    figure = figure_of(scene)
    assert figure["layout"]["yaxis"]["range"] == pytest.approx([2, 4])
    assert np.mean(figure["layout"]["xaxis"]["range"]) == pytest.approx(3)
    assert f_at(scene.view.ghost, vertices(*traces(figure, "ghost"))) == pytest.approx(0, abs=1e-4)
    assert "Pinned: Linear kernel, C = 0.01" in legend(figure)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_adds_itself_and_its_name_and_no_other(layer):
    figure = figure_of(Scene().with_view(layers=(layer,)))
    assert {trace["legendgroup"] for trace in figure["data"]} == {"class 0", "class 1", layer}
    assert [name.partition(",")[0] for name in legend(figure)] == ["Class −1", "Class +1", LAYERS[layer]]
    Figure(figure)


def test_w_and_the_width_are_written():
    words = [trace["text"][0] for trace in traces(figure_of(SIX), "w") if "text" in trace]
    assert words == ["w = (0.5, 0.5)", "2/‖w‖ = 2.83"]


def test_without_w_there_is_no_boundary():
    figure = figure_of(drawn(XOR))
    assert not {"boundary", "margins", "w"} & {trace["legendgroup"] for trace in figure["data"]}
    assert "w = 0, so there is no boundary" in heading(figure)


def test_an_approximate_fit_says_so():
    fit = fit_at_rest(SIX)
    doubtful = replace(fit.solution, certificate=replace(fit.solution.certificate, optimal=False))
    assert "approximate" in heading(board_figure(show(SIX, lambda _: replace(fit, solution=doubtful))))
    assert "approximate" not in heading(figure_of(SIX))


def test_a_line_drawn_by_hand_has_a_figure_too():
    scene = SIX.with_view(view="beat", angle=0.0, layers=tuple(LAYERS))
    figure = figure_of(apply_action(scene, {"type": "handle", "name": "shift", "to": [2.5, 0]}))
    assert vertices(*traces(figure, "boundary"))[:, 0] == pytest.approx(2.5)
    assert "α" not in traces(figure, "class 0")[0]["hovertemplate"] + "".join(legend(figure))


def test_a_frame_has_a_plotly_figure_only_where_it_is_asked_for_and_a_plot_shows():
    assert frame_of(SIX)["figure"] is None and "plot" not in write_link(SIX).params
    scene = linked("data=six-points&plot=plotly")
    assert write_link(scene).params["plot"] == "plotly"
    assert "boundary" in {trace["legendgroup"] for trace in frame_of(scene)["figure"]["data"]}
    assert frame_of(scene.with_view(view="saddle"))["figure"] is None
    assert frame_of(drawn([], "plot=plotly"))["figure"]["data"] == []


@pytest.mark.parametrize("size", [(SIDES["width"][0], SIDES["height"][0]), USUAL_SIZE])
@pytest.mark.parametrize("download", DOWNLOADS, ids=lambda download: download.label)
def test_a_description_is_json(download, size):
    scene = SIX.with_view(caption="word\n" * 60)
    file = json.loads(json.dumps(download.describe(show(scene), size), allow_nan=False))
    assert file["text"].count("<!--figure-->") == bool(file["text"] and file["figure"])
    assert (file["form"] == "text") == (file["figure"] is None)


@pytest.mark.parametrize(
    ("n", "refused"),
    [
        (12, []),
        (13, ["Worksheet", "Answer key"]),
        (1001, ["Python script", "Notebook", "Worksheet", "Answer key"]),
    ],
)
def test_what_is_offered(n, refused):
    shown = show(linked(f"n={n}&test=0"))
    assert [download.label for download in DOWNLOADS if download.refusal(shown)] == refused
