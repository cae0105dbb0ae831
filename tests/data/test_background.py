"""Reading in another process."""

import pickle
from concurrent.futures import wait
from pathlib import Path

import numpy as np
import pytest

from svm_core import InputError
from svm_core.io.background import Queue, Reading, _packed_table
from svm_core.io.choice import guess_one_or_two
from svm_core.io.held_out import split_points
from svm_core.io.options import ReadOptions
from svm_core.io.table import read_table

CLEAN = "a,b,label\n0,0,né\n1,oops,né\n1,0,né\n3,0,👍\n4,1,👍\n".encode()
FILES = sorted(path for path in Path(__file__).parent.glob("uploads*/**/*") if path.is_file())


def seen_in(table):
    try:
        selection = split_points(table, guess_one_or_two(table)).selection
        taken = selection.X.tolist(), selection.signs.tolist(), selection.class_names, selection.notes
    except InputError as error:
        taken = str(error)
    return taken, table.preview(50), table.numeric_columns(), table.label_columns()


def test_a_packed_table_says_all_that_the_table_does():
    compared = 0
    for path in FILES:
        request = path.read_bytes(), path.name, ReadOptions()
        if not isinstance(packed := pickle.loads(pickle.dumps(_packed_table(request))), InputError):
            assert seen_in(packed) == seen_in(read_table(*request)), path.name
            compared += 1
    assert compared > 15


def test_files_wait_their_turn_and_a_stopped_one_makes_way():
    queue, long = Queue(gives_way=False), b"1,2,a\n3,4,b\n" * 1_500_000
    first, second, good, bad = (
        Reading((content, "file.csv", ReadOptions()), queue) for content in (long, long, CLEAN, b"%PDF-")
    )
    assert [reading.ahead for reading in (first, second, good, bad)] == [0, 1, 2, 3]
    second.stop()
    assert good.ahead == 1
    wait([first.table], 0.1)
    first.stop()
    table = good.table.result()
    assert seen_in(table) == seen_in(read_table(CLEAN))
    assert np.isnan(table.columns[1].numbers[1])
    assert second.began is None
    with pytest.raises(InputError, match="could not be read to its end"):
        first.table.result()
    with pytest.raises(InputError, match="PDF"):
        bad.table.result()
