"""The eight points as MATLAB, NumPy, pandas and Weka save them."""

import io
import json
import zipfile

import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse

from tests.data.reading import HEADER, OLD_WORKBOOK, POINTS, ROWS, SIGNS, rows, workbook

X = np.array(POINTS)
Y = np.array(SIGNS)
MATRIX = np.column_stack([X, Y])
FRAME = pd.DataFrame(ROWS, columns=HEADER, index=[7, 3, 90, 12, 5, 41, 8, 66])
WORDS = np.array([label for *_, label in ROWS])
ARFF = """% Marks, 2024
@RELATION 'exam marks'
@attribute taken date "yyyy-MM-dd HH:mm"
@attribute 'study' REAL
@attribute\tsleep\tinteger
@attribute remark string
@attribute result{fail, pass}

@DATA
% first group
"""
PLAIN_ARFF = (
    "@relation a\n@attribute study real\n@attribute sleep real\n@attribute result {fail,pass}\n@data\n"
)


def saved(save, *arguments, **options):
    file = io.BytesIO()
    save(file, *arguments, **options)
    return file.getvalue()


def mat(**variables):
    return saved(scipy.io.savemat, variables)


def rezipped(content, change):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), change(name, source.read(name)))
    return result.getvalue()


NAMED = {
    "xlsx": workbook([HEADER, *ROWS]),
    "xls": OLD_WORKBOOK.read_bytes(),
    "ods": saved(FRAME.to_excel, engine="odf"),
    "parquet": FRAME.to_parquet(),
    "parquet, labels as the index": FRAME.astype({"result": "category"}).set_index("result").to_parquet(),
    "structured npy": saved(np.save, FRAME.to_records(column_dtypes={"result": "S4"})),
    "npz with names": saved(np.savez, data=X, target=Y, feature_names=HEADER[:2], target_names=["a", "b"]),
    "mat, vectors": mat(study=X[:, :1], sleep=X[:, 1:], result=Y),
    **{
        f"json, {orient}": FRAME.to_json(orient=orient).encode()
        for orient in ("columns", "index", "records", "split", "table")
    },
    "json lines": FRAME.to_json(orient="records", lines=True).encode(),
    "json, wrapped": json.dumps({"about": {"year": 2024}, "rows": FRAME.to_dict("records")}).encode(),
    "json, lists": json.dumps(FRAME.to_dict("list")).encode(),
    "json, rows": json.dumps([HEADER, *ROWS]).encode(),
    "arff": (
        ARFF + rows("""'2024-01-0{n} 10:00', {x}, {y}, "it's 5%, #{n}", {label}""") + "?,?,1,?,pass\n"
    ).encode(),
    "arff, spaces and comments": (PLAIN_ARFF + rows("{x}\t{y} {label} % row {n}")).encode(),
    "arff, first class left out": (
        PLAIN_ARFF + rows("{{0 {x}, 1 {y}, 2 {label}}}").replace(", 2 fail", "")
    ).encode(),
}

UNNAMED = {
    "mat, compressed": saved(scipy.io.savemat, {"X": X, "y": Y[:, None], "C": 1.0}, do_compression=True),
    "mat, version 4": saved(scipy.io.savemat, {"X": X, "y": Y * 1.0}, format="4"),
    "mat, one matrix": mat(data=MATRIX),
    "mat, one matrix on its side": mat(data=MATRIX.T),
    "mat, struct": mat(data={"X": X, "y": Y, "title": "marks"}),
    "mat, X on its side": mat(X=X.T, y=Y),
    "mat, cells": mat(X=X, y=WORDS.astype(object)[:, None]),
    "mat, sparse": mat(X=scipy.sparse.csc_matrix(X), y=Y),
    "mat, one-hot": mat(inputs=X.T, targets=np.array([Y < 0, Y > 0], float)),
    "mat, a matrix for each class": mat(A=X[:4], B=X[4:]),
    "npy": saved(np.save, MATRIX),
    "npz, test set first": saved(np.savez, X_test=X + 1, X_train=X, y_train=Y, y_test=-Y),
    "json, values": FRAME.to_json(orient="values").encode(),
    "json, numbers by row": pd.DataFrame(MATRIX).to_json(orient="index").encode(),
    "json, numbers by column": pd.DataFrame(MATRIX).to_json().encode(),
    "json, a row to a line": ('{"X": [\n' + rows("[{x}, {y}],")[:-2] + f'],\n"y": {SIGNS}}}').encode(),
    "json, nested": json.dumps([{"at": [x, y], "is": {"class": label}} for x, y, label in ROWS]).encode(),
}

FORMATS = NAMED | UNNAMED
