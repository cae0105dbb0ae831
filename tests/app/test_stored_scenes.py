"""Links and scene files."""

import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest

from svm_core import InputError
from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import change_setting, choose_data
from svm_playground.scene.document import read_file, write_file
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.link import read_link, write_link
from svm_playground.scene.points import points_of
from svm_playground.scene.state import Columns, Scene, Window
from tests.scenes import drawn, edited, linked, opened, uploaded

SAVED = Path(__file__).parent / "saved"


def busy(scene):
    """The scene with something in every part of the format."""
    scene = apply_action(edited(scene, "flip", 1), {"type": "pin"})
    scene = edited(edited(scene, "erase", 0), "move", 2, to=[0.125, -1 / 3])
    scene = apply_action(scene, {"type": "add", "point": [1.5, 2.5, -1]})
    for name, value in {"kernel": "rbf", "C": 31.6, "standardise": True, "layers": [], "share": True}.items():
        scene = change_setting(scene, name, value)
    return scene.with_view(window=Window(-1, 2, -3, 4), hide=("solver",))


OWN = uploaded([[0, 1], [1, 0], [2, 2], [3, 1]], [-1, -1, 1, 1], ("<b>é</b>", "a&b=c"), ("=1+1", "ü"))
PENGUINS = choose_data(Scene(), "penguins", columns=Columns("body_mass_g", "bill_depth_mm", "Adelie", None))
SCENES = [Scene(), PENGUINS, busy(linked("data=moons&n=40&seed=3")), busy(PENGUINS), busy(OWN), drawn([])]


@pytest.mark.parametrize("scene", SCENES)
def test_both_forms_give_the_scene_back(scene):
    assert write_link(scene).omission == ""
    assert linked(write_link(scene).query) == scene
    assert read_file(write_file(scene).encode()) == scene


@pytest.mark.parametrize(
    "example", json.loads((SAVED / "examples.json").read_text("utf-8")), ids=lambda e: e["file"]
)
def test_saved_examples_open_whole(example):
    """These were saved by released versions. Add to them; never change one."""
    scene = linked(example["link"])
    assert read_file((SAVED / example["file"]).read_bytes()) == scene
    fit, expected = fit_at_rest(scene), example["expect"]
    assert expected["settings"].items() <= json.loads(json.dumps(scene.settings())).items()
    assert [len(fit.points), fit.points.is_test.sum()] == expected["points and test points"]
    assert np.arange(len(fit.points)) @ fit.points.X == pytest.approx(expected["sum of i times x"])
    assert fit.solution.certificate.primal == pytest.approx(expected["objective"])
    assert list(scene.view.window) == expected["window"]
    assert fit_at_rest(scene.view.ghost).solution.certificate.primal == pytest.approx(
        expected["ghost's objective"]
    )


@pytest.mark.parametrize("example", json.loads((SAVED / "examples-2.json").read_text("utf-8")))
def test_saved_examples_of_the_other_tasks_open_whole(example):
    """They also hold each generator to its points. Add to them; never change one."""
    scene = linked(example["link"])
    if "file" in example:
        assert read_file((SAVED / example["file"]).read_bytes()) == scene
    fit = fit_at_rest(scene)
    points, parts = fit.points, getattr(fit, "parts", [fit])
    table = np.column_stack([points.X, points.others.values, points.signs, points.is_test])
    assert points.task == example["task"]
    assert np.arange(len(points)) @ table == pytest.approx(example["sum of i times x"])
    assert sum(part.certificate.primal for part in parts) == pytest.approx(example["objective"])


@pytest.mark.parametrize("name", ["v1-moons.json", "v1-own.json", "v1-penguins.json"])
def test_format_1_is_two_classes_and_is_saved_again_as_format_2(name):
    scene = read_file((SAVED / name).read_bytes())
    assert points_of(scene.data).is_plain
    assert json.loads(write_file(scene)) == json.loads((SAVED / name).read_bytes()) | {"version": 2}


def test_a_point_of_a_class_without_a_name_is_refused():
    document = json.loads(write_file(OWN))
    document["points"]["rows"][0][2] = 2
    with pytest.raises(InputError, match="class 2"):
        read_file(json.dumps(document).encode())


def test_a_typed_link():
    scene = linked("data=Moons&n=50&seed=4&kernel=RBF&c=1e2&gamma=.5&solver=dual&hide=solver,data")
    assert (scene.data.data, scene.data.n, scene.data.seed) == ("moons", 50, 4)
    assert (scene.model.kernel, scene.model.C, scene.model.gamma, scene.model.solver) == (
        "rbf",
        100,
        0.5,
        "dual",
    )
    assert scene.view.hide == ("data", "solver")
    assert linked("C=inf&hard=0").model.hard


@pytest.mark.parametrize(
    "query",
    ["C=-1", "C=nan", "C=", "gamma=0", "n=2.5", "n=1e9", "kernel=x", "data=x", "hide=x", "colour=red"],
)
def test_a_bad_parameter_gives_a_notice_and_the_default(query):
    scene, notices = opened(f"{query}&seed=9")
    assert scene == linked("seed=9")
    assert len(notices) == 1
    assert query.split("=")[0] in notices[0]


def test_retyping_the_data_in_a_full_link_drops_what_belonged_to_the_old_data():
    scene, notices = read_link({**write_link(busy(PENGUINS)).params, "data": "moons"})
    assert (len(points_of(scene.data)), scene.view.window) == (200, None)
    assert "other data" in notices[0]


def random_rows(count, digits):
    rng = np.random.RandomState(0)
    return np.column_stack(
        [rng.uniform(-3, 3, (count, 2)).round(digits), rng.choice([-1, 1], count)]
    ).tolist()


def test_600_drawn_points_and_their_ghost_fit_in_a_link():
    scene = apply_action(drawn(random_rows(600, 3)), {"type": "pin"})
    assert len(write_link(scene).query) < 8000
    assert linked(write_link(scene).query) == scene


def test_a_link_that_cannot_hold_the_points_says_so_at_both_ends():
    link = write_link(drawn(random_rows(1500, 3), "C=5"))
    scene, notices = opened(link.query)
    assert "too many" in link.omission
    assert "does not hold" in notices[0]
    assert scene.model.C == 5


def test_uploaded_data_enters_a_link_only_on_request():
    link = write_link(busy(OWN).with_view(share=False))
    assert "scene" not in link.params
    assert "does not hold" in link.omission
    assert "does not hold" in opened(link.query)[1][0]


def packed(content):
    return base64.urlsafe_b64encode(zlib.compress(content)).decode()


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"v": "3"}, "newer"),
        ({"v": "x"}, "damaged"),
        ({"scene": write_link(SCENES[2]).params["scene"][:-9]}, "cut off"),
        ({"scene": "é"}, "cut off"),
        ({"scene": packed(b" " * 3_000_000)}, "damaged"),
        ({"scene": packed(b"[" * 100_000)}, "damaged"),
        ({"scene": "A" * 9000}, "too long"),
    ],
)
def test_a_bad_link_is_refused(params, words):
    with pytest.raises(InputError, match=words):
        read_link(params)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "damaged"),
        (b"\x89PNG\xff", "damaged"),
        (write_file(OWN).encode()[:-20], "damaged"),
        (b'{"a": 1}', "not an SVM Playground scene"),
        (write_file(OWN).replace('"version": 2', '"version": 3').encode(), "newer"),
        (write_file(OWN).replace("3.0, 1.0", "NaN, 1.0").encode(), "not a usable number"),
        (b" " * 6_000_000, "too large"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused(content, words):
    with pytest.raises(InputError, match=words):
        read_file(content)
