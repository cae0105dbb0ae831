"""Files that store types and structure give the same points, and keep to the same limits."""

import os
import struct

import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse

from svm_core import InputError
from svm_core.io import isolated
from svm_core.io.choice import guess
from svm_core.io.limits import MAX_ARRAYS, MAX_CELLS
from svm_core.io.options import ReadOptions
from svm_core.io.points import select_points
from svm_core.io.table import read_table
from tests.data.formats import FORMATS, NAMED, PLAIN_ARFF, X, Y, mat, saved
from tests.data.reading import assert_eight_points, select, table_of


@pytest.mark.parametrize("form", FORMATS)
def test_forms(form):
    selection = select(FORMATS[form])
    assert_eight_points(selection)
    assert (selection.axis_names == ("study", "sleep")) == (form in NAMED)


def test_each_matrix_is_offered_with_its_own_labels():
    content = mat(X=X, yval=-Y, y=Y, Xval=X + 10)
    assert_eight_points(select(content))
    table = read_table(content, options=ReadOptions(sheet="Xval"))
    selection = select_points(table, guess(table))
    assert (table.sheets, table.sheet) == (("X", "Xval"), "Xval")
    assert (selection.X.tolist(), selection.signs.tolist()) == ((X + 10).tolist(), (-Y).tolist())
    assert selection.notes == ("The table was read from the array “Xval”.",)


def test_a_missing_arff_value_is_told_by_its_line():
    assert select(FORMATS["arff"]).notes == ("Line 19 was left out: no value in “study”.",)


def test_a_pickle_is_never_loaded(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    objects = np.array([Trap()] * 8)
    for content in (saved(np.save, objects), saved(np.savez, X=X, y=objects)):
        with pytest.raises(InputError, match="Python objects"):
            select(content)
    assert "Python objects" in select(saved(np.savez, X=X, y=Y, extra=objects)).notes[0]
    assert not (tmp_path / "sprung").exists()


def declared_npy(shape):
    return saved(
        np.lib.format.write_array_header_1_0, {"descr": "<f8", "fortran_order": False, "shape": shape}
    )


def zeros(cells):
    return np.zeros((cells // 4 + 1, 4), np.uint8)


TOO_LARGE = {
    "mat": lambda: saved(scipy.io.savemat, {"X": zeros(MAX_CELLS)}, do_compression=True),
    "mat, in a struct": lambda: saved(scipy.io.savemat, {"s": {"X": zeros(MAX_CELLS)}}, do_compression=True),
    "mat, sparse": lambda: mat(s={"X": scipy.sparse.csc_matrix((10**9, 1000))}),
    "npz": lambda: saved(np.savez_compressed, X=zeros(MAX_CELLS)),
    "npy, declared": lambda: declared_npy((10**9, 10**6)),
    "parquet": lambda: pd.DataFrame(zeros(MAX_CELLS)).to_parquet(),
    "parquet, a long text": lambda: pd.DataFrame(
        {"a": pd.Categorical(["x" * 10**6]).repeat(10**4)}
    ).to_parquet(),
    "json": lambda: "[" + ",".join(f'{{"k{n}": 1}}' for n in range(4000)) + "]",
    "arff": lambda: (
        PLAIN_ARFF.replace("@data", "".join(f"@attribute a{n} real\n" for n in range(4000)) + "@data")
        + "{0 1}\n" * 4000
    ),
    "text": lambda: "1,2,a\n" * 4000 + "1," * 4000,
}


@pytest.mark.parametrize("form", TOO_LARGE)
def test_a_small_file_that_holds_a_huge_table_is_refused(form):
    with pytest.raises(InputError, match="too large: the limits are 12,000,000 cells"):
        table_of(TOO_LARGE[form]())


def test_the_number_of_arrays_is_limited():
    with pytest.raises(InputError, match=f"limit of {MAX_ARRAYS} tables"):
        table_of(saved(np.savez, *[X] * (MAX_ARRAYS + 1)))


@pytest.mark.parametrize("form", ["xlsx", "ods", "parquet", "mat, compressed", "npy", "npz with names"])
def test_a_file_that_is_cut_off_says_so(form):
    with pytest.raises(InputError, match="damaged or cut off"):
        table_of(FORMATS[form][:-20])


def test_a_matlab_file_with_an_unknown_type_of_number_is_refused():
    content = mat(X=X, y=Y).replace(struct.pack("<II", 9, X.nbytes), struct.pack("<II", 0, X.nbytes))
    with pytest.raises(InputError, match="MATLAB file is damaged"):
        table_of(content)


def test_a_slow_library_is_stopped(monkeypatch):
    monkeypatch.setattr(isolated, "MAX_READER_SECONDS", 0)
    with pytest.raises(InputError, match="not read within the limit"):
        table_of(FORMATS["parquet"])


def test_a_matlab_object_is_named():
    def element(kind, data):
        return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)

    # SciPy cannot write one: class 17, three names, and a matrix that points at the real content.
    names = b"".join(element(1, name) for name in (b"T", b"MCOS", b"table"))
    thing = element(14, element(6, struct.pack("<II", 17, 0)) + names + mat(a=1)[128:])
    with pytest.raises(InputError, match="writetable"):
        table_of(mat() + thing)
    assert_eight_points(select(mat(X=X, y=Y) + thing))


def test_half_a_character_in_json_can_be_shown():
    assert table_of(FORMATS["json, records"].replace(b"study", rb"\ud800")).names[0] == "?"
