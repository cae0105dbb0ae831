import html
import re
from dataclasses import replace

import pytest

from svm_core import InputError
from svm_playground.drawing.packing import as_json
from svm_playground.exports.worksheet import answer_key, worksheet
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.state import Window
from svm_playground.views.shown import show
from tests.scenes import downloaded, drawn, linked, uploaded

SIX = linked("data=six-points")
XOR = [(1, 1, 1), (-1, -1, 1), (1, -1, -1), (-1, 1, -1)]


def words(export, scene):
    page = re.sub(r"<style.*?</style>", "", export(scene, fit_at_rest(scene))[0], flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def test_the_worksheet_sets_the_problem_without_the_answer():
    scene = SIX.with_view(ghost=SIX, window=Window(50, 60, 50, 60))
    (page, figure), text = worksheet(scene, fit_at_rest(scene)), words(worksheet, scene)
    assert as_json([page, figure]) == as_json(list(worksheet(SIX, fit_at_rest(SIX))))
    assert "2 1 3 −1 −w₁ − 3 w₂ − b ≥ 1 − ξ₂" in text
    assert "P 1 2 3 4 5 6 1 2 4 4 −8 −10 −11 2 4 10 6 −16 −16 −23" in text
    assert page.count("<li>") == 6
    assert not re.search("1/8|Free SV", page)
    assert {trace["legendgroup"] for trace in figure["data"]} == {"class 0", "class 1", ""}
    assert [trace["text"] for trace in figure["data"] if not trace["legendgroup"]] == [[n] for n in "123456"]
    assert "boundary" in {trace["legendgroup"] for trace in answer_key(scene, fit_at_rest(scene))[1]["data"]}


@pytest.mark.parametrize(
    ("scene", "answers"),
    [
        (SIX, ["α₂ = 1/8, α₃ = 1/8, α₄ = 1/4", "(1/2, 1/2)", "b = −3. It is unique", "points 1, 5 and 6"]),
        (drawn([(0, 0, -1), (1, 0, 1)]), ["b is not unique: any b from −1 to 0", "1/2 + 1 = 3/2"]),
        (drawn([(x, y, x - 1) for x in (0, 2) for y in range(3)], "C=10"), ["α is not unique", "b = −1."]),
        (drawn(XOR), ["Here w = 0", "The width is infinite"]),
        (drawn(XOR, "kernel=poly&degree=2&gamma=1&hard=1"), ["α₄ = 1/8", "Primal: ½‖w‖² = 1/4"]),
        (drawn([(0, 0, -1), (1, 0, 1)], "kernel=rbf&gamma=1&C=10"), ["α₁ = 1.582", "b = 0."]),
        (drawn([(1.7e9 + x, 0, sign) for x, sign in ((1, -1), (3, 1))]), ["b = −1.700000002×10⁹"]),
    ],
    ids=["six", "b interval", "many alphas", "w = 0", "hard poly", "rbf", "timestamps"],
)
def test_the_key(scene, answers):
    text = words(answer_key, scene)
    assert [answer for answer in answers if answer not in text] == []


@pytest.mark.parametrize("export", [worksheet, answer_key])
def test_names_stay_text(export):
    names = ("<b>study</b>", "</svg><i>"), ("<u>no", "a &amp; b")
    scene = uploaded([[0, 0], [3, 1]], [-1, 1], *names).with_view(caption="<script>x</script>")
    assert not re.search("<b>study|<i>|<u>|<script", export(scene, fit_at_rest(scene))[0])
    text = words(export, scene) + html.unescape(str(export(scene, fit_at_rest(scene))[1]))
    assert all(name in text for name in (*names[0], *names[1], scene.view.caption))


@pytest.mark.parametrize(("export", "label"), [(worksheet, "Worksheet"), (answer_key, "Answer key")])
def test_refusals(export, label, monkeypatch):
    largest, beyond = (linked(f"n={n}&test=0&balanced=1&standardise=1") for n in (12, 13))
    assert "x̃" in words(export, largest)
    with pytest.raises(InputError, match="at most 12 training points, not 13"):
        downloaded(beyond, label)
    fit = fit_at_rest(SIX)
    doubtful = replace(fit.solution, certificate=replace(fit.solution.certificate, optimal=False))
    monkeypatch.setattr(
        "tests.scenes.show", lambda scene: show(scene, lambda _: replace(fit, solution=doubtful))
    )
    with pytest.raises(InputError, match="approximate"):
        downloaded(SIX, label)


def test_typed_points_stay_exact_and_a_far_point_rounds_no_other_entry_away():
    assert "1 1/3 √2 +1 1/3 w₁ + √2 w₂ + b ≥ 1" in words(worksheet, drawn([(1 / 3, 2**0.5, 1), (0, 0, -1)]))
    cubic = drawn([*XOR, (10, 10, 1)], "kernel=poly&degree=3&gamma=1")
    assert "P 1 2 3 4 5 1 27 −1 −1 −1 9261" in words(worksheet, cubic)


def test_a_number_line_has_one_coordinate():
    line = linked("data=number-line")
    assert "Point i x yᵢ" in words(worksheet, line) and "w₂" not in words(worksheet, line)
    assert not re.search(r"xᵢ = \(", words(answer_key, line))
