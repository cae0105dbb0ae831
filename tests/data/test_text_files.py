"""Text as people save or type it gives the same points as a clean file."""

import numpy as np
import pytest

from tests.data.reading import (
    CLEAN,
    POINTS,
    SIGNS,
    UPLOADS,
    UPLOADS_2,
    assert_eight_points,
    rows,
    select,
    table_of,
)

HEAD = "study,sleep,result\n"
LINES = CLEAN.splitlines(keepends=True)


def with_line(line):
    """The clean file with `line` as its line 4."""
    return "".join([*LINES[:3], line + "\n", *LINES[3:]])


SAME_NAMES = {
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "  study   sleep\tresult\n" + rows("{x:7} {y:7}\t{label}"),
    "aligned with tabs": "study\tsleep\tresult\n" + rows("{x}\t\t{y}\t\t{label}"),
    "comma and space": CLEAN.replace(",", ", "),
    "markdown": "| study | sleep | result |\n|---|---|---|\n" + rows("| {x} | {y} | {label} |"),
    "decimal commas and tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": HEAD + rows('"{x}","{y}",{label}').replace(".", ","),
    "one decimal comma": CLEAN.replace(",", ";").replace("2.25", "2,25"),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "double quotes": '"study", "sleep" ,"result"\n' + rows('"{x}", "{y}" ,"{label}"'),
    "single quotes": "'study','sleep','result'\n" + rows("'{x}','{y}','{label}'"),
    "whole lines in quotes": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "no final line break": CLEAN.rstrip(),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-32": CLEAN.encode("utf-32"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "no-break spaces": CLEAN.replace(",", "\xa0,\xa0"),
    "comments": "# exams, 2024, spring\n#\n" + with_line("# 9,9,pass") + "// end\n",
    "header as a comment": "# study sleep result\n" + rows("{x} {y} {label}"),
    "empty rows and columns": ",,,,\n,study,,sleep,result,\n\n" + rows(",{x},,{y},{label},\n,,,,"),
    "title": "Exam results\nSpring, all groups, by hand\nYear,2024\n\n" + CLEAN,
    "title with spaces": "Results of the 2024 spring exam\n" + CLEAN.replace(",", " "),
    "title with numbers": "Exported,2024,12\n" + CLEAN,
    "group headings": "Hours,,Exam\n" + CLEAN,
    "units": HEAD + "h,h,\n" + rows(),
    "units in brackets": HEAD + "(hours),(hours/night),(pass/fail)\n" + rows(),
    "section heading": with_line("Second group"),
    "repeated header": with_line("Study, Sleep, Result"),
    "footer": CLEAN + "\nSource: the exam office, 2024",
    "footer with a count": CLEAN + "8 rows selected",
    "total": CLEAN + "32,32,Total\n",
    "total under a first label": "result,study,sleep\n" + rows("{label},{x},{y}") + "Total,32,32\nMean,4,4\n",
    "statistics": "name,study,sleep,result\n"
    + rows("s{n},{x},{y},{label}")
    + "Mean,4,4,\nMax,7.5,7.5,pass\n",
    "another table below": CLEAN + "\nmean,sd,class\n2,1.1,fail\n6,1.2,pass\n",
    "label in the middle": "study,result,sleep\n" + rows("{x},{label},{y}"),
    "dates": "taken,study,sleep,result\n" + rows("0{n}.02.2024,{x},{y},{label}"),
    "dates and times": "study,sleep,result,taken\n" + rows("{x},{y},{label},2024-02-0{n} 12:30"),
    "row names from R": '"study" "sleep" "result"\n' + rows('"{n}" {x} {y} "{label}"'),
    "a column named #": "#,study,sleep,result\n" + rows("{n},{x},{y},{label}"),
    "ids that start with #": "ticket,study,sleep,result\n" + rows("#{n},{x},{y},{label}"),
    "comments of two lines": "study,sleep,result,remark\n" + rows('{x},{y},{label},"seen,\nchecked"'),
    "marks in a quoted cell": "study,sleep,result,remark\n" + rows('{x},{y},{label},"see\n#1 and\n// 2"'),
    "tuples": HEAD + rows("({x},{y},{label})"),
    "orange": "study\tsleep\tresult\nc\tc\tfail pass\n\n" + rows("{x}\t{y}\t{label}"),
    "orange with roles": "n\tresult\tstudy\tsleep\tclass\nc\td\tc\tc\td\nmeta\tclass\n"
    + rows("{n}.5\t{label}\t{x}\t{y}\tc{bit}"),
    "optional last cell": "study,sleep,result,remark\n" + rows().replace("fail", "fail,late", 1).rstrip(),
    "spellings": CLEAN.replace("fail", "Fail.", 1).replace("pass", "ｐａｓｓ", 1),
}

WITHOUT_NAMES = {
    "text labels": rows(),
    "label first": rows("{bit} {x} {y}"),
    "label first, decimal commas": rows("{bit} {x} {y}").replace(".", ","),
    "row numbers": rows("{n},{x},{y},{bit}"),
    "title": "Exam results\n" + rows(),
    "numpy": rows("{x:.18e} {y:.18e} {bit:.18e}"),
    "tuples with tabs": rows("({x},\t{y},\t{label})"),
    "pairs and a sign": rows("(({x}, {y}), {bit}),"),
    "pairs without spaces": rows("({x},{y}),{bit}").replace(",0\n", ",-1\n"),
    "a printed array": str(np.column_stack([POINTS, SIGNS])),
    "all rows start with #": rows("#{n},{x},{y},{label}"),
    "numbered columns": "0,1,2\n" + rows("{x},{y},{bit}"),
    "numbered columns and rows": ",0,1,2\n" + rows("{n},{x},{y},{bit}"),
    "numbered features": "0,1,passed\n" + rows("{x},{y},{bit}"),
    "years as names": "2023,2024,group\n" + rows(),
    "names with spaces": "study hours sleep hours result\n" + rows("{x} {y} {label}"),
    "labels with spaces": "study hours  sleep hours  result\n" + rows("{x}  {y}  did {label}"),
}


@pytest.mark.parametrize("path", sorted(UPLOADS.glob("[!.]*")), ids=lambda path: path.name)
def test_uploads_hold_the_same_points(path):
    selection = select(path.read_bytes())
    np.testing.assert_array_equal(selection.X, POINTS)
    assert (selection.signs * selection.signs[-1]).tolist() == SIGNS


UNNAMED = ("column 1", "column 2")
OTHER_NAMES = {
    "hex-colour-first.csv": (("x", "y"), ("#1f77b4", "red")),
    "labels-differ-in-case.csv": (("study", "sleep"), ("AA", "aa")),
    "matlab.mat": (("X1", "X2"), ("0", "1")),
    "numpy.npz": (("X1", "X2"), ("0", "1")),
    "plus-minus.txt": (UNNAMED, ("-", "+")),
    "tuples.txt": (UNNAMED, ("-", "+")),
    "unnamed-id.data": (("column 3", "column 4"), ("fail", "pass")),
}


@pytest.mark.parametrize("path", sorted(UPLOADS_2.glob("[!.]*")), ids=lambda path: path.name)
def test_the_second_uploads_hold_the_same_points_and_their_names(path):
    selection = select(path.read_bytes())
    assert_eight_points(selection)
    names = OTHER_NAMES.get(path.name, (("study", "sleep"), ("fail", "pass")))
    assert (selection.axis_names, selection.class_names) == names


def test_an_accountants_brackets_are_not_a_tuple():
    assert select("(1,234.5)\ta\t(2)\n(1,234,567)\tb\t(3)\n").X.tolist() == [[-1234.5, -2], [-1234567, -3]]


@pytest.mark.parametrize(
    ("name", "axes", "classes"),
    [
        ("european-excel.csv", ("Durée", "Sommeil"), {"échoué", "réussi"}),
        ("markup-in-names.csv", ("<b>study</b>", "**sleep** $x$"), {"=1+1", "<i>pass</i>"}),
        ("labels-none-and-na.csv", ("study", "sleep"), {"NA", "None"}),
        ("case-and-spaces.csv", ("Study", "Sleep"), {"fail", "pass"}),
        ("no-header.csv", ("column 1", "column 2"), {"0", "1"}),
    ],
)
def test_names_are_as_typed(name, axes, classes):
    selection = select((UPLOADS / name).read_bytes())
    assert (selection.axis_names, set(selection.class_names)) == (axes, classes)


@pytest.mark.parametrize("form", SAME_NAMES)
def test_forms_with_a_header(form):
    selection = select(SAME_NAMES[form])
    assert_eight_points(selection)
    assert (selection.axis_names, selection.class_names) == (("study", "sleep"), ("fail", "pass"))
    assert table_of(SAME_NAMES[form]).row_count == 8


@pytest.mark.parametrize("form", WITHOUT_NAMES)
def test_other_forms(form):
    assert_eight_points(select(WITHOUT_NAMES[form]))


@pytest.mark.parametrize("name", ["µg", "°C", "ÄÖÜ", "€", "Größe"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_symbols_survive_each_encoding(name, encoding):
    assert table_of(CLEAN.replace("study", name).encode(encoding)).names[0] == name


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000", "1,234,567"], [1234.5, 2000, 1234567]),
        (["1.234,5", "2.000", "0,125"], [1234.5, 2000, 0.125]),
        (["1 234,5", "2\u202f000", "1'234.5"], [1234.5, 2000, 1234.5]),
        (["12,34,567", "1,500", "7"], [1234567, 1500, 7]),
        (["−1.5", "(2.5)", "3.5-"], [-1.5, -2.5, -3.5]),
        (["$1,200.50", "-€3", "45%"], [1200.5, -3, 0.45]),
        (["1,5E-3", ",5", "+2"], [0.0015, 0.5, 2]),
        (["1.234", "2.5", "1.0D+02"], [1.234, 2.5, 100]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    lines = [f"{cell}\t{row * row}\t{'aab'[row]}\n" for row, cell in enumerate(cells)]
    selection = select("u\tv\tlabel\n" + "".join(lines))
    assert (selection.X[:, 0].tolist(), selection.notes) == (values, ())


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('u,v,label\n"1,250",7,a\n"2,500",3,b\n', 1250),
        ("u\tv\tlabel\n1,250\t7\ta\n2,500\t3\tb\n", 1250),
        ("u;v;label\n1,250;7;a\n2,500;3;b\n", 1.25),
        ("u;v;label\n1.250;7;a\n2.500;3;b\n", 1.25),
        ("u;v;label\n1.250;7,5;a\n2.500;3;b\n", 1250),
    ],
)
def test_an_ambiguous_number_is_never_read_silently(text, value):
    selection = select(text)
    assert selection.X[0, 0] == value
    assert f"250” on line 2 was read as {value}," in selection.notes[0]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (",2,pass", "no value in “study”"),
        ("1,NaN,pass", "no value in “sleep”"),
        ("#N/A,2,pass", "no value in “study”"),
        ("1,2,", "no label in “result”"),
        ("1,2,n/a", "no label in “result”"),
        ("1,2", "no label in “result”"),
        ("about 3,2,pass", "“study” has “about 3” in place of a number"),
        ("1_000,2,pass", "“study” has “1_000” in place of a number"),
        ("10²,2,pass", "“study” has “10²” in place of a number"),
        ("-inf,2,pass", "the value in “study” is infinite or too large"),
        ("1e999,2,pass", "the value in “study” is infinite or too large"),
        ("1,1e200,pass", "the value in “sleep” is infinite or too large"),
        ("1,5,2.25,pass", "more than 3 cells"),
    ],
)
@pytest.mark.parametrize("position", [1, 3, 9])
def test_a_bad_row_is_left_out_with_its_line_and_the_reason(line, reason, position):
    selection = select("".join([*LINES[:position], line + "\n", *LINES[position:]]))
    assert_eight_points(selection)
    assert selection.axis_names == ("study", "sleep")
    assert selection.notes == (f"Line {position + 1} was left out: {reason}.",)


def test_a_class_or_a_name_is_not_taken_for_a_summary():
    selection = select("name,u,v,grade\nAl,1,2,good\nMax,2,4,good\nCount Basie,4,1,good\nDi,5,5,average\n")
    assert (selection.signs.tolist(), selection.notes) == ([1, 1, 1, -1], ())


def test_commas_that_may_be_decimal_are_pointed_out():
    assert "If the numbers have decimal commas" in select(rows().replace(".", ",")).notes[0]


def test_a_short_row_between_spaces_is_not_shifted():
    selection = select("result study sleep age\n" + rows("{label} {x} {y} 20") + "pass 3.5 20\n")
    assert_eight_points(selection)
    assert selection.notes == ("Line 10 was left out: fewer than 4 cells.",)


def test_lines_are_counted_as_in_the_file():
    text = 'Title\n\nstudy,sleep,result,remark\n1,2,a,"two\nlines"\n\n# comment\n,3,a,\n4,5,b,\n'
    assert select(text).notes == (
        "Line 7 was skipped: commented out.",
        "Line 1 was skipped: a title above the table.",
        "Line 8 was left out: no value in “study”.",
    )


def test_notes_stay_short_for_a_large_file():
    bad = "".join(f"{'x' * 100}{n},1,pass\n,1,fail\n1,2,other {n % 50}\n" for n in range(1000))
    notes = select(CLEAN + rows() * 300 + bad).notes
    assert len(" ".join(notes)) < 1000
    assert "and 994 more were left out: no value in “study”." in notes[0]


def test_names_are_made_unique():
    table = table_of("a,a,a (2),,column 4,a\n1,2,3,4,5,x\n2,3,4,5,6,y\n")
    assert table.names == ("a", "a (3)", "a (2)", "column 4 (2)", "column 4", "a (4)")


def test_preview_shows_the_cells_as_typed():
    preview = table_of((UPLOADS / "european-excel.csv").read_bytes()).preview(2)
    assert preview == {"Durée": ["1,5", "2,5"], "Sommeil": ["2,25", "1,75"], "Résultat": ["échoué"] * 2}
