import pytest

from tests.scenes import blocks_in, drawn, frame_of, linked, words_of


def curves(scene):
    charts = [block["figure"] for block in blocks_in(frame_of(scene)["exhibit"]) if block["kind"] == "figure"]
    return {trace["name"] for chart in charts for trace in chart["data"]}


@pytest.mark.parametrize("view", ["beat", "others"])
def test_the_hinge_chart_has_the_logistic_loss(view):
    assert {"hinge", "logistic"} <= curves(linked(f"view={view}"))


def test_each_rival_has_a_line_and_a_name():
    drawing = frame_of(linked("view=others"))["drawing"]
    names = {entry["group"]: entry["name"] for entry in drawing["key"]}
    rivals = [names[item["group"]] for item in drawing["field"] if item["group"].startswith("rival")]
    assert rivals == ["Logistic regression", "Perceptron"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("data=six-points", "stopped at the first line"),
        ("data=xor", "still makes mistakes"),
        ("data=six-points&hard=1&C=3", "It has no hard margin"),
    ],
)
def test_the_view_says_how_each_method_ended(query, words):
    assert words in words_of(frame_of(linked(f"{query}&view=others"))["exhibit"])


def test_points_drawn_on_a_blank_board_have_no_earlier_line_to_move_from():
    (table,) = (
        block
        for block in frame_of(drawn([(0, 0, -1), (2, 0, 1)], "view=others"))["exhibit"]
        if block["kind"] == "table"
    )
    assert table["rows"][-1] == ["Distance moved by your edits", "—", "—", "—"]
