"""What is taken from a real sample."""

from dataclasses import replace
from functools import lru_cache

from svm_core import InputError
from svm_core.datasets.samples import SAMPLES, sample_table
from svm_core.io.choice import Choice
from svm_core.io.points import Selection, select_points
from svm_playground.scene.state import Columns, Wanted

# Pairs that overlap a little, so that the first picture has slack to show.
DEFAULT_COLUMNS = {
    "penguins": Columns("bill_length_mm", "bill_depth_mm", "Chinstrap", "Adelie"),
    "iris": Columns("petal_length", "petal_width", "virginica", "versicolor"),
}


def sample_choice(name: str, columns: Columns) -> Choice:
    sample, table = SAMPLES[name], sample_table(name)
    label = table.names.index(sample.label)
    classes = table.class_counts(label)
    known_classes = columns.positive in classes and columns.negative in (None, *classes)
    if not (known_classes and {columns.x, columns.y or columns.x} <= set(sample.features)):
        raise InputError(f"The {name} data has no such columns or classes.")
    x, y = table.names.index(columns.x), table.names.index(columns.y) if columns.y else None
    return Choice(x, y, label, columns.positive, columns.negative)


@lru_cache(maxsize=32)
def sample_selection(name: str, columns: Columns, wanted: Wanted) -> Selection:
    table, choice = sample_table(name), sample_choice(name, columns)
    if wanted.classes != 2:
        choice = replace(choice, classes=tuple(table.class_counts(choice.label))[: wanted.classes])
    if wanted.all_columns:
        unused = (columns.x, columns.y, *columns.without)
        others = (table.names.index(other) for other in SAMPLES[name].features if other not in unused)
        choice = replace(choice, others=tuple(others))
    return select_points(table, choice)
