import pytest

from svm_core.datasets.samples import SAMPLES, sample_table
from svm_core.io.choice import Choice
from svm_core.io.points import select_points


@pytest.mark.parametrize(
    ("name", "counts", "usable", "means"),
    [
        ("penguins", {"Adelie": 152, "Chinstrap": 68, "Gentoo": 124}, 342, (43.9219, 17.1512)),
        ("iris", {"setosa": 50, "versicolor": 50, "virginica": 50}, 150, (5.8433, 3.054)),
    ],
)
def test_samples_match_their_published_figures(name, counts, usable, means):
    sample, table = SAMPLES[name], sample_table(name)
    x, y, label = (table.names.index(column) for column in (*sample.features[:2], sample.label))
    assert table.class_counts(label) == counts
    points = select_points(table, Choice(x, y, label, next(iter(counts)), None))
    assert len(points.X) == usable
    assert points.X.mean(axis=0) == pytest.approx(means, abs=1e-4)
