"""What people copy, read as points."""

import math

import pytest

from svm_core import InputError
from svm_playground.scene.class_names import UNNAMED, sides_of, swapped
from svm_playground.scene.pasted import read_pasted
from svm_playground.session import Session
from tests.app.visits import act, points

THREE = [(3, 4), (2, -2), (2, 1)]
# Each holds those three points, the last in a class of its own.
FORMS = [
    ("3\t4\tRed\r\n2\t-2\tRed\r\n2\t1\tBlue\r\n", "Red", "Blue"),
    ("x1,x2,y\n3,4,1\n2,-2,1\n2,1,-1", "1", "-1"),
    ("3, 4, +\n2, −2, +\n2, 1, −", "+", "-"),
    ("3 4 0\n\n2  -2 0\n2 1 1", "0", "1"),
    ("3,0;4;a\n2;-2,0;a\n2;1;b", "a", "b"),
    ('"a","b","c"\n3,4,"no"\n2,-2,"no"\n2,1,"yes"', "no", "yes"),
    ("Point\t1\t2\t3\nx₁\t3\t2\t2\nx₂\t4\t-2\t1\ny\t+1\t+1\t-1", "+1", "-1"),
    ("x, 3, 2, 2\ny, 4, -2, 1\nclass, a, a, b", "a", "b"),
    ("Red,3,4\nRed,2,-2\nBlue,2,1", "Red", "Blue"),
    ("+1 3 4\n+1 2 -2\n-1 2 1", "+1", "-1"),
    ("| x | y | class |\n|---|---|---|\n| 3 | 4 | A |\n| 2 | -2 | A |\n| 2 | 1 | B |", "A", "B"),
    ("Obs. X1 X2 Y\n1 3 4 Red\n2 2 -2 Red\n3 2 1 Blue", "Red", "Blue"),
    ("Red: (3, 4), (2, −2). Blue: (2, 1)", "Red", "Blue"),
    ("Red: (3,4) and (2,-2), and Blue: (2,1).", "Red", "Blue"),
    ("Red (3, 4), (2, -2)\nBlue (2, 1)", "Red", "Blue"),
    ("Red:\n3 4\n2 -2\nBlue:\n2 1", "Red", "Blue"),
    ("−: (3, 4), (2, −2). +: (2, 1)", "-", "+"),
    ("Class +1: (3, 4)ᵀ, (2, −2)ᵀ; class −1: (2, 1)ᵀ", "+1", "-1"),
    ("y = +1: (3, 4), (2, -2)\ny = -1: (2, 1)", "+1", "-1"),
    ("Class 1: A(3, 4), B(2, -2)\nClass 2: C(2, 1)", "Class 1", "Class 2"),
    ("Positive points: {(3, 4), (2, -2)} Negative points: {(2, 1)}", "Positive", "Negative"),
    ("P = {(3, 4), (2, -2)}, N = {(2, 1)}", "P", "N"),
    ("(3, 4, +), (2, -2, +), (2, 1, -)", "+", "-"),
    ("{((3, 4), +1), ((2, −2), +1), ((2, 1), −1)}", "+1", "-1"),
    ("[[3, 4, 1], [2, -2, 1],\n [2, 1, 0]]", "1", "0"),
    ("x1 = (3, 4), y1 = +1\nx2 = (2, -2), y2 = +1\nx₃ = (2, 1), y₃ = −1", "+1", "-1"),
    ("(3, 4) → Red\n(2, -2) → Red\n(2, 1) → Blue", "Red", "Blue"),
    ("1\t(3, 4)\t+\n2\t(2, -2)\t+\n3\t(2, 1)\t-", "+", "-"),
    ("Points: (3, 4, +), (2, -2, +), (2, 1, -)", "+", "-"),
    ("[3 4 1; 2 -2 1; 2 1 -1]", "1", "-1"),
    ("3, 4, a; 2, -2, a; 2, 1, b", "a", "b"),
    ("(3, 4), (2, -2), (2, 1)", "", ""),
    ("np.array([[3, 4], [2, -2], [2, 1]])", "", ""),
    ("3\t4\n2\t-2\n2\t1", "", ""),
    ("(6/2, 2^2), (sqrt(4), -(1+1)), (2.0, 1e0)", "", ""),
]


@pytest.mark.parametrize(("text", "first", "last"), FORMS)
def test_each_form_gives_the_same_points(text, first, last):
    pasted = read_pasted(text)
    assert (pasted.points, pasted.labels) == (THREE, [first, first, last])


@pytest.mark.parametrize(
    "text",
    [
        "+: −1, 1. −: 0",
        "+: -1 1 -: 0",
        "+1: {-1, 1}\n-1: {0}",
        "+: x = -1, x = 1; -: x = 0",
        "x,y\n-1,1\n1,1\n0,-1",
        "-1\t+\n1\t+\n0\t-",
        "(−1, +1), (1, +1), (0, −1)",
        "(-1, +), (1, +), (0, -)",
    ],
)
def test_one_feature(text):
    pasted = read_pasted(text)
    assert pasted.points == [(-1,), (1,), (0,)]
    assert list(map(sides_of(pasted.labels, UNNAMED, ())[0].get, pasted.labels)) == [1, 1, -1]


def test_the_board_decides_what_two_columns_are():
    assert read_pasted("1,1\n2,0", 2).points == [(1, 1), (2, 0)]
    assert read_pasted("1,1\n2,2", 1).labels == ["1", "2"]
    assert read_pasted("(1, 1), (-1, -1)").points == [(1, 1), (-1, -1)]


def test_cells_take_formulas_and_a_header_names_the_axes():
    pasted = read_pasted("study,sleep,result\n1/3,sqrt(2),pass\n2^-5,0.1,fail")
    assert pasted.points == [(1 / 3, math.sqrt(2)), (1 / 32, 0.1)] and pasted.axis_names == ["study", "sleep"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no points"),
        ("1,2,a\n3,x,b", "Line 2, “x”"),
        ("1,x,a\n3,4,b", "Line 1, “x”"),
        ("1,2,a\n3,4", "Line 2 has 2 cells, and line 1 has 3"),
        ("1,2,a\n3,,b", "Line 2.*missing"),
        ("A: (1, 2), (1/0, 3)", "Point 2, “1/0”"),
        ("A: (1, 2), (3, 4. B: (5, 6)", "bracket"),
        ("A: (1, 2), (3 4), (5, 6)", "Point 2|bracket"),
        ("A: (1, 2, 3), (4, 5, 6)", "3 coordinates"),
        ("A: (1, 2). B: 3", "Point 2 has 1 coordinate"),
        ("(1, 2, +), (3, 4)", "Point 2 has no class"),
        ("1e200,2,a\n3,4,b", "too large"),
        ("1e-200,2,a\n3,4,b", "too close to 0"),
        pytest.param("1,2,a\n" * 20_001, "at most 20,000", id="many"),
        pytest.param("(" * 2_000_001, "2 MB", id="long"),
        pytest.param("\n".join(f"{k}/7,1,a" for k in range(2_001)), "not plain numbers", id="formulas"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_pasted(text)


@pytest.mark.parametrize(
    ("labels", "signs", "names"),
    [
        (["+", "-", "+1", "−1", "1.0"], [1, -1, 1, -1, 1], UNNAMED),
        (["1", "0"], [1, -1], ("0", "1")),
        (["2", "1"], [1, -1], ("1", "2")),
        (["Red", "Blue", "red"], [-1, 1, -1], ("Red", "Blue")),
        (["yes", "no"], [1, -1], ("no", "yes")),
        (["Red"], [1], ("−1", "Red")),
        (["negative"], [-1], ("negative", "+1")),
    ],
)
def test_classes_on_an_empty_board(labels, signs, names):
    sides, named = sides_of(labels, UNNAMED, ())
    assert ([sides[label] for label in labels], named) == (signs, names)


def test_a_new_name_takes_the_free_side_and_a_third_is_refused():
    assert sides_of(["Blue"], ("−1", "Red"), {1}) == ({"Blue": -1}, ("Blue", "Red"))
    assert sides_of(["-", "0"], UNNAMED, {-1, 1})[0] == {"-": -1, "0": -1}
    with pytest.raises(InputError, match=r"“Rde” would be a third class. Use Blue \(−1\) or Red \(\+1\)"):
        sides_of(["Rde"], ("Blue", "Red"), {-1, 1})
    with pytest.raises(InputError, match="these points have 3"):
        sides_of("abc", UNNAMED, ())
    assert swapped(("Blue", "Red")) == ("Red", "Blue") and swapped(UNNAMED) == UNNAMED


def pasted_in_sidebar(text):
    act(session := Session({}), "paste", text=text)
    assert session.visit.scene.data.data == "own"
    return points(session)


@pytest.mark.parametrize(("text", "first", "last"), [form for form in FORMS if "(" in form[0] and form[1]])
def test_the_sidebar_takes_a_textbooks_lists(text, first, last):
    found = pasted_in_sidebar(text)
    assert list(map(tuple, found.X)) == THREE and found.signs[0] == found.signs[1] != found.signs[2]


@pytest.mark.parametrize(
    ("text", "X"),
    [
        ("1/2,1/2,+1\n2,2,+1\n0,0,-1\n1.234,0,-1", [[0.5, 0.5], [2, 2], [0, 0], [1.234, 0]]),
        ("a b c\nsqrt(2) 2^-1 yes\n0 0 no", [[math.sqrt(2), 0.5], [0, 0]]),
        ("x 1 2 4 5 6\ny 1 1 -1 -1 1", [[x, 0] for x in (1, 2, 4, 5, 6)]),
        ("+: 1, 2, 3\n-: 4, 5, 6", [[x, 0] for x in range(1, 7)]),
        ("+1 1:50 2:60\n-1 1:10 2:20", [[50, 60], [10, 20]]),
        ('{"x": [1, 2, 3], "y": [4, 5, 7], "label": [0, 1, 0]}', [[1, 4], [2, 5], [3, 7]]),
        ("Note: from the lab\nx,y,label\n1,2,a\n3,4,b", [[1, 2], [3, 4]]),
    ],
)
def test_the_sidebar_tells_formulas_and_lists_from_data_files(text, X):
    assert pasted_in_sidebar(text).X.tolist() == X


def test_the_sidebar_names_the_mistake_in_a_list():
    act(session := Session({}), "paste", text="+: (1,1,1), (2,2,0). -: (0,0,1), (1,0,0)")
    assert "Point 1 has 3 coordinates" in session.visit.work.refusal.reason


def test_a_date_is_no_subtraction():
    with pytest.raises(InputError, match="looks like a date"):
        read_pasted("day,x,label\n2026-11-15,2.5,a\n2026-11-16,4.5,b")


def test_the_table_reads_libsvm_and_names_the_columns_that_it_leaves_out():
    assert read_pasted("+1 1:50 2:60\n-1 1:10 2:20").points == [(50, 60), (10, 20)]
    assert "left out: “c”" in read_pasted("a,b,c,y\n1.5,2.5,3.5,+\n2.25,3.1,4.5,-\n0.5,1.5,1,+").notes[0]
