"""A guess that drops or merges rows is listed, told in the notes, and can be reversed."""

import pytest

from svm_core.io.choice import guess
from svm_core.io.options import ReadOptions
from svm_core.io.points import guesses, select_points
from svm_core.io.table import read_table
from tests.data.reading import CLEAN, UPLOADS, UPLOADS_2, rows

EIGHT = {"fail": 4, "pass": 4}
WIDE = rows("{x},{y},{n}.5,{label}")
NINE = {"fail": 4, "pass": 5}


def reading(text, *overruled):
    table = read_table(text.encode(), options=ReadOptions(overruled=frozenset(overruled)))
    choice = guess(table)
    found = guesses(table, choice)
    assert all(len(one.label) <= 35 for one in found)
    return {one.key: one.on for one in found}, table.class_counts(choice.label), select_points(table, choice)


# The text, the guess, whether it is in force at first, and the classes with it and without it.
CASES = {
    "a comment": (CLEAN + "# 9,9,pass\n# checked\n", "comments", True, EIGHT, NINE),
    "a comment at the top": ("//9,9,pass\n" + rows(), "comments", True, EIGHT, NINE),
    "a comment before a label": (rows("{label},{x},{y}") + "#pass,9,9\n", "comments", True, EIGHT, NINE),
    "a colour": (rows("{label},{x},{y}") + "#f00,9,9\n", "comments", False, EIGHT, {"#f00": 1, **EIGHT}),
    "spellings": (CLEAN + "9,9,PASS\n", "merge-2", True, NINE, {"PASS": 1, **EIGHT}),
    "genotypes": (
        CLEAN + "9,9,AA\n8,8,aa\n",
        "merge-2",
        False,
        {"aa": 2, **EIGHT},
        {"AA": 1, "aa": 1, **EIGHT},
    ),
    "NA": (CLEAN + "9,9,NA\n", "na-2", True, EIGHT, {"NA": 1, **EIGHT}),
    "a total": (CLEAN + "32,32,Total\n", "totals", True, EIGHT, {"Total": 1, **EIGHT}),
    "a title": ("9,9,x,pass\nu,v,w,c\n" + WIDE, "title", True, EIGHT, NINE),
    "a footer": ("u,v,w,c,by\n" + WIDE.replace("\n", ",Al\n") + "9,9,x,pass,\n", "text", True, EIGHT, NINE),
    "a header": ("0,1,other\n" + rows(), "header", True, EIGHT, {"other": 1, **EIGHT}),
    "a second table": (CLEAN + "\nu,v,c\n9,9,pass\n", "tables", True, EIGHT, NINE),
}


@pytest.mark.parametrize("case", CASES)
def test_a_guess_is_listed_and_can_be_reversed(case):
    text, key, on, with_it, without_it = CASES[case]
    for overruled, in_force in [((), on), ((key,), not on)]:
        listed, classes, selection = reading(text, *overruled)
        assert (listed, classes) == ({key: in_force}, with_it if in_force else without_it)
        assert len(selection.X) == sum(classes[name] for name in selection.class_names)
    assert reading(text)[2].notes


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "# exams\nMarks\n" + CLEAN + "Source: the office\n",
        "study,sleep,result,town\n" + rows("{x},{y},{label},Oslo") + "9,9,pass,OSLO\n8,8,pass,Rome\n",
        (UPLOADS / "labels-none-and-na.csv").read_text(),
        (UPLOADS_2 / "labels-differ-in-case.csv").read_text(),
        (UPLOADS_2 / "hash-inside-quotes.csv").read_text(),
    ],
)
def test_a_guess_that_could_give_no_other_points_is_not_listed(text):
    listed, classes, _ = reading(text)
    assert listed == {}
    assert reading(text, "unknown", "comments", "title", "text", "header", "merge-2", "na-2")[1] == classes


def test_a_guess_that_would_leave_one_class_starts_reversed():
    text = CLEAN.replace("\n", "\n# ", 4)
    listed, classes, selection = reading(text)
    assert (listed, classes) == ({"comments": False}, EIGHT)
    assert selection.notes == ("Lines 2, 3, 4 and 5 were read as data, in spite of the # or // in front.",)


def test_guesses_are_reversed_independently():
    text = CLEAN + "# 9,9,PASS\n8,8,NA\n"
    assert reading(text, "comments")[:2] == ({"comments": False, "na-2": True, "merge-2": True}, NINE)
    assert reading(text, "comments", "merge-2", "na-2")[1] == {"NA": 1, "PASS": 1, **EIGHT}
