import io
import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread

from svm_playground.exports.figure import figure_png, figure_svg
from svm_playground.exports.plot import Plot
from svm_playground.scene.fits import fit_at_rest
from svm_playground.scene.state import Window
from tests.scenes import drawn, linked, uploaded

SVG = "{http://www.w3.org/2000/svg}"
SIX = linked("data=six-points")


def parsed(scene):
    return ElementTree.fromstring(figure_svg(scene, fit_at_rest(scene)))


def texts(svg):
    return [text.text for text in svg.iter(f"{SVG}text")]


def line(svg, name):
    """A line's vertices in the data's units, read against the axes' own ticks."""
    path = svg.find(f".//*[@id='{name}']/{SVG}path").get("d")
    vertices = np.array(re.findall(r"-?[\d.]+", path), dtype=float).reshape(-1, 2)
    for index, axis in enumerate("xy"):
        ticks = [group for group in svg.iter(f"{SVG}g") if group.get("id", "").startswith(f"{axis}tick")]
        places = [float(tick.find(f".//{SVG}use").get(axis)) for tick in ticks]
        values = [float(texts(tick)[0].replace("−", "-").replace(",", "")) for tick in ticks]
        scale = (values[-1] - values[0]) / (places[-1] - places[0])
        vertices[:, index] = values[0] + scale * (vertices[:, index] - places[0])
    return vertices


@pytest.mark.parametrize(
    "scene",
    [
        linked("data=penguins&standardise=1"),
        linked("data=moons&n=60&kernel=rbf"),
        uploaded([[1.7e9, 0], [1.7e9 + 1, 1], [1.7e9 + 3, 0], [1.7e9 + 4, 2]], [-1, -1, 1, 1]),
    ],
    ids=["standardised", "rbf", "timestamps"],
)
def test_lines_lie_at_their_levels_of_f(scene):
    svg, fit = parsed(scene), fit_at_rest(scene)
    for name, level in (("margins-1", -1), ("boundary", 0), ("margins1", 1)):
        f = [fit.on_grid(vertex[:1], vertex[1:])[0, 0] for vertex in line(svg, name)]
        assert f == pytest.approx([level] * len(f), abs=0.01)


def test_zoom_and_ghost():
    scene = SIX.with_view(window=Window(2, 4, 2, 4), ghost=linked("data=six-points&C=0.01"))
    svg = parsed(scene)
    assert line(svg, "boundary").min(axis=0) == pytest.approx([2, 2], abs=1e-3)
    assert line(svg, "boundary").max(axis=0) == pytest.approx([4, 4], abs=1e-3)
    ghost, vertex = fit_at_rest(scene.view.ghost), line(svg, "ghost")[0]
    assert ghost.on_grid(vertex[:1], vertex[1:])[0, 0] == pytest.approx(0, abs=1e-4)
    assert "Pinned: Linear kernel, C = 0.01" in " ".join(texts(svg))


def test_the_key_follows_the_layers():
    assert {"Margins, f = ±1", "w = (0.5, 0.5)", "2/‖w‖ = 2.83"} <= set(texts(parsed(SIX)))
    bare = parsed(SIX.with_view(layers=("boundary", "shading", "alpha")))
    assert bare.find(".//*[@id='margins1']") is None
    assert [text for text in texts(bare) if re.search("f = |w = |SV", text)] == ["Boundary, f = 0"]


def test_without_w_there_is_no_boundary():
    svg = parsed(drawn([(1, 1, 1), (-1, -1, 1), (1, -1, -1), (-1, 1, -1)]))
    assert svg.find(".//*[@id='boundary']") is None
    assert "w = 0, so there is no boundary" in " ".join(texts(svg))


def test_names_stay_text():
    scene = uploaded([[0, 0], [1, 1]], [-1, 1], ("<b>study</b>", "**sleep** $x$"), ("_a --> b", "=1+1"))
    found = texts(parsed(scene.with_view(caption="$\\frac{$ & co\x00\nsecond line")))
    assert {"<b>study</b>", "**sleep** $x$", "_a --> b (−1)", "=1+1 (+1)"} <= set(found)
    assert {"$\\frac{$ & co", "second line"} <= set(found)


@pytest.mark.parametrize("low", [0, -3e-12, 1.7e9, 1.7e18])
@pytest.mark.parametrize("relative_span", [1e-9, 1])
def test_tick_labels_differ(low, relative_span):
    high = low + relative_span * (abs(low) or 1)
    for axis in (0, 1):
        labels = list(Plot(Window(low, high, low, high), 480, 320).ticks(axis, 40).values())
        assert len(set(labels)) == len(labels) >= 2


def test_png_of_the_most_points_has_both_colours_on_white():
    scene = linked("data=two-gaussians&n=20000")
    pixels = np.rint(255 * imread(io.BytesIO(figure_png(scene, fit_at_rest(scene)))))
    assert pixels.shape[1] > 2000
    assert pixels[0, 0].tolist() == [255] * 4
    for colour in ((0xE8, 0x77, 0x0E), (0x2F, 0x7F, 0xE0)):
        assert (pixels[..., :3] == colour).all(axis=2).mean() > 0.01


def test_threads_get_the_same_figure():
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(lambda _: figure_svg(SIX, fit_at_rest(SIX)), range(3)))) == 1
