"""Our MAT-file reader against SciPy's, on files that SciPy writes and those of MATLAB that it ships."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse

import svm_core
from svm_core.io.matlab import read_matlab
from tests.data.formats import FORMATS, mat, saved
from tests.data.reading import assert_eight_points, select

ROOM = 10**6
MATRIX = np.arange(12).reshape(4, 3) % 5
FROM_MATLAB = sorted((Path(scipy.io.matlab.__file__).parent / "tests/data").glob("test*_[67].*.mat"))


def plain(value):
    if scipy.sparse.issparse(value):
        return np.squeeze(value.toarray()).tolist()
    if isinstance(value, dict):
        return {name: plain(part) for name, part in value.items() if not name.startswith("__")}
    if isinstance(value, list) or (isinstance(value, np.ndarray) and value.dtype == object):
        return [plain(part) for part in value]
    return np.asarray(value).tolist()


@pytest.mark.parametrize("options", [{}, {"do_compression": True}, {"format": "4"}])
@pytest.mark.parametrize("kind", ["f8", "f4", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "c16"])
def test_every_type_of_number(kind, options):
    variables = {"X": MATRIX.astype(kind), "a_long_name": MATRIX[:, :1].astype(kind), "one": 7}
    content = saved(scipy.io.savemat, variables, **options)
    expected = {"X": MATRIX.tolist(), "a_long_name": MATRIX[:, 0].tolist(), "one": 7}
    assert read_matlab(content, ROOM, ROOM) == expected


@pytest.mark.parametrize("level", ["4", "5"])
def test_text_and_sparse_matrices(level):
    variables = {"y": np.array(["pass", "fail"]), "S": scipy.sparse.csc_matrix(MATRIX * 1.0)}
    content = saved(scipy.io.savemat, variables, format=level)
    assert read_matlab(content, ROOM, ROOM) == {"y": ["pass", "fail"], "S": MATRIX.tolist()}


def test_cells_and_structs():
    content = mat(s={"names": np.array(["réussi", "no"], object), "is": [True, False], "none": []})
    assert read_matlab(content, ROOM, ROOM) == {"s": {"names": ["réussi", "no"], "is": [1, 0], "none": []}}


@pytest.mark.parametrize("path", [p for p in FROM_MATLAB if "func" not in p.name and "hdf5" not in p.name])
def test_files_that_matlab_wrote(path):
    ours, theirs = read_matlab(path.read_bytes(), ROOM, ROOM), scipy.io.loadmat(path, simplify_cells=True)
    assert json.dumps(ours, default=str) == json.dumps(plain(theirs), default=str)


@pytest.mark.parametrize(("cells", "size"), [(9_999, ROOM), (ROOM, 79_999)])
def test_each_limit(cells, size):
    content = saved(scipy.io.savemat, {"X": np.zeros((100, 100))}, do_compression=True)
    with pytest.raises(MemoryError):
        read_matlab(content, cells, size)


def test_the_reader_is_found_when_python_started_in_the_projects_folder(monkeypatch):
    root = Path(svm_core.__file__).parents[1]
    monkeypatch.setattr(sys, "path", ["", *(folder for folder in sys.path if Path(folder) != root)])
    assert_eight_points(select(FORMATS["mat, compressed"]))
