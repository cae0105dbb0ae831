"""Links and scene files that commit 7a7edf7 wrote, beside the points and fits that it gave them."""

import json
from pathlib import Path

import numpy as np
import pytest

from svm_playground.scene.document import read_file, to_document
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.hand_line import hand_line
from svm_playground.scene.points import points_of
from tests.scenes import frame_of, linked

SAVED = json.loads((Path(__file__).parent / "saved" / "first-release.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("saved", SAVED, ids=range(len(SAVED)))
def test_it_opens_whole(saved):
    scene, written = linked(saved["link"]), json.loads(saved["file"])
    assert read_file(saved["file"].encode()) == scene
    assert json.loads(json.dumps(to_document(scene))) | {"format": written["format"], "version": 1} == written

    points, line = points_of(scene.data), hand_line(scene)
    weights = np.cos(np.arange(len(points)))
    assert [*points.axis_names, *points.class_names] == saved["names"]
    assert [*weights @ points.X, weights @ points.signs, weights @ points.is_test] == pytest.approx(
        saved["sums"]
    )
    assert fit_at_rest(scene).solution.certificate.primal == pytest.approx(saved["objective"])
    assert [*line.anchor, *line.w] == pytest.approx(saved["line"])
    assert frame_of(scene)["settings"]["view"] == scene.view.view
