"""The Plotly figure on the page, and the files that the browser draws and saves."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from svm_playground.scene.link import write_link
from tests.browser.steps import SIX, addressed_scene, colour_at, sidebar
from tests.scenes import uploaded

AXES, CLASSES = ("<b>study</b> %{x} &amp;", "$x$ 睡眠时间"), ("</script>$&", "<!--figure-->及格")
CAPTION = "$\\frac{$ & <i>co</i>"
NAMED = uploaded([[0, 0], [1, 2], [3, 1]], [-1, -1, 1], AXES, CLASSES).with_view(caption=CAPTION, share=True)
NAMES = {*AXES, f"{CLASSES[0]} (−1)", f"{CLASSES[1]} (+1)"}
ORANGE, BLUE = (0xE8, 0x77, 0x0E), (0x2F, 0x7F, 0xE0)


def saved(board, label):
    button = sidebar(board).get_by_role("button", name=label)
    if not button.is_visible():
        sidebar(board).get_by_text("Download", exact=True).click()
        board.settle()
    with board.page.expect_download(timeout=90_000) as download:
        button.click()
    return download.value.path()


def texts(svg):
    return {"".join(text.itertext()) for text in ElementTree.fromstring(svg).findall(".//{*}text")}


def shown_texts(place):
    return set(place.locator("svg text").all_text_contents())


def hover_on_a_point(page, place):
    box = place.locator(".scatterlayer .point[style*='fill: rgb(47, 127, 224)']").first.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return place.locator(".hovertext")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_plotly_at_one_click_follows_the_controls_and_a_tool_leads_back(visit, scheme):
    board = visit(SIX, color_scheme=scheme)
    picture, chart = board.picture(), board.root.locator(".svm-stage .svm-chart")
    assert board.page.evaluate("typeof Plotly") == "undefined"
    board.button("Plotly").click()
    expect(chart).to_contain_text("w = (0.5, 0.5)")
    expect(board.surface).to_be_hidden()
    assert addressed_scene(board).view.plot == "plotly"
    ink = board.root.evaluate("root => getComputedStyle(root).color")
    expect(chart.locator(".scatterlayer .js-line[style*='stroke-width: 2.4px']")).to_have_css("stroke", ink)
    expect(hover_on_a_point(board.page, chart)).to_contain_text(re.compile("Point 4.*α = 0.25.*free SV"))
    board.page.mouse.down()
    board.page.mouse.up()
    assert addressed_scene(board).view.point == 4

    board.choose("RBF")
    expect(chart).not_to_contain_text("w = ")
    board.root.get_by_role("checkbox", name="Margins").uncheck()
    expect(chart).not_to_contain_text("Margins")
    board.root.get_by_role("checkbox", name="Margins").check()
    board.choose("Linear")
    board.button("Move").click()
    expect(board.surface).to_be_visible()
    board.settle()
    assert "plot" not in board.page.url and board.picture() == picture


def test_a_point_shows_its_edit_before_python_answers(visit):
    board = visit(SIX)
    board.page.evaluate("() => { WebSocket.prototype.send = Worker.prototype.postMessage = () => {}; }")

    def shows(x, y, colour):
        board.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return tuple(colour_at(board, x, y)) == colour

    assert shows(1, 3, ORANGE)
    board.drag((1, 3), (1.5, 4))
    assert shows(1.5, 4, ORANGE) and not shows(1, 3, ORANGE)
    board.button("Add").click()
    board.click(2, 2)
    assert shows(2, 2, BLUE)
    board.button("Erase").click()
    board.click(1, 1)
    assert not shows(1, 1, ORANGE) and shows(3, 1, ORANGE)


def test_names_stay_text_on_the_page_and_in_every_file(visit, tmp_path):
    board = visit(write_link(NAMED.with_view(plot="plotly")).query)
    assert shown_texts(board.root.locator(".svm-chart")) >= NAMES
    before = board.headline(), board.page.url
    assert texts(saved(board, "Figure, SVG").read_bytes()) >= {*NAMES, CAPTION}
    for label, has_answer in (("Worksheet", False), ("Answer key", True)):
        (svg,) = re.findall("<svg.*</svg>", saved(board, label).read_text(encoding="utf-8"), re.DOTALL)
        assert texts(svg) >= NAMES and ("Boundary, f = 0" in texts(svg)) == has_answer
    for label, start in {"Python script": '"""', "Notebook": "{", "Points, CSV": "\ufeff"}.items():
        assert saved(board, label).read_text(encoding="utf-8").startswith(start), label
    html = saved(board, "Figure, HTML").read_text(encoding="utf-8")
    assert (board.headline(), board.page.url) == before

    page = board.page.context.new_page()
    page.context.set_offline(True)
    page.set_content(html)
    expect(page.locator("#plot")).to_contain_text("Boundary, f = 0")
    assert shown_texts(page) >= {*NAMES, CAPTION}
    expect(hover_on_a_point(page, page)).to_contain_text(f"Point 3, {CLASSES[1]} (+1){AXES[0]} = 3")
    page.context.set_offline(False)


def test_each_press_saves_one_file_of_the_present_fit_and_size(visit):
    board, files = visit(SIX), []
    board.page.on("download", lambda download: files.append(download.suggested_filename))
    assert "w = (0.5, 0.5)" in texts(saved(board, "Figure, SVG").read_bytes())
    board.type("C", "0.01")
    board.settle()
    sidebar(board).get_by_label("Figure width").fill("700")
    for _ in range(2):
        svg = saved(board, "Figure, SVG").read_bytes()
        assert ElementTree.fromstring(svg).get("width") == "700"
        assert any("C = 0.01" in text for text in texts(svg)) and "w = (0.5, 0.5)" not in texts(svg)
        sidebar(board).get_by_text("Download", exact=True).click()
        board.settle()
    board.page.get_by_role("link", name="Duality").click()
    board.settle()
    assert files == ["svm-figure.svg"] * 3


@pytest.mark.parametrize(("low", "span"), [(-3e-12, 3e-12), (1.7e9, 4), (1.7e18, 1.7e9)])
def test_tick_labels_differ(visit, low, span):
    scene = uploaded(low + span * np.array([[0, 0], [1, 1]]), [-1, 1]).with_view(share=True)
    svg = ElementTree.parse(saved(visit(write_link(scene).query), "Figure, SVG"))
    for axis in "xy":
        labels = ["".join(tick.itertext()) for tick in svg.findall(f".//*[@class='{axis}tick']")]
        assert len(set(labels)) == len(labels) >= 2


def test_a_png_of_the_most_points_has_both_colours_on_white(visit):
    board = visit("data=two-gaussians&n=20000", color_scheme="dark")
    pixels = np.asarray(Image.open(saved(board, "Figure, PNG")))
    assert pixels.shape[:2] == (1400, 2400) and pixels[0, 0].tolist() == [255] * 4
    for colour in (ORANGE, BLUE):
        assert (pixels[..., :3] == colour).all(axis=2).mean() > 0.01
