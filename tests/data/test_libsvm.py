import pytest

from svm_core.io.limits import MAX_LIBSVM_FEATURES
from tests.data.reading import assert_eight_points, rows, select, table_of


@pytest.mark.parametrize(
    "template",
    [
        "{bit} 0:{x} 1:{y}",
        "{bit}\t2:{y}\t01:{x} ",
        "{bit} qid:{n} 1:{x} 2:{y} # row {n}, checked",
        "{label} 1:{x} 2:{y}",
        "{bit} 7:{x} 99999999999999999999999:{y}",
    ],
)
def test_forms(template):
    assert_eight_points(select(rows(template)))


def test_an_absent_value_is_zero():
    selection = select("+1 1:2.5\n-1 2:3.5\n-1\n1 1:1 2:1")
    assert selection.X.tolist() == [[2.5, 0], [0, 3.5], [0, 0], [1, 1]]
    assert selection.signs.tolist() == [1, -1, -1, 1]


@pytest.mark.parametrize("line", ["1 1:2 2", "1 1:2 1:3", "1:2 2:3", "1 1: 2:3"])
def test_a_malformed_line_is_left_out(line):
    selection = select(line + "\n" + rows("{bit} 1:{x} 2:{y}"))
    assert_eight_points(selection)
    assert selection.notes[0].startswith("Line 1 was left out: not of the form")


def test_the_most_used_features_of_a_wide_file_are_kept():
    text = "".join(f"{n % 2} {n}:1 5000:{n / 2} 6000:{n / 4}\n" for n in range(1, 1500))
    assert len(table_of(text).names) == 1 + MAX_LIBSVM_FEATURES
    selection = select(text)
    assert selection.axis_names == ("feature 5000", "feature 6000")
    assert "1,000 most often given of the 1,501 features" in selection.notes[0]


def test_a_table_with_times_is_not_libsvm():
    assert_eight_points(select(rows("2024-01-0{n} 12:30,{x},{y},{label}")))
