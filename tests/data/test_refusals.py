"""A file that cannot be used gets an InputError that names the cause, and never another exception."""

import gzip
import io
import random
import zipfile

import numpy as np
import pytest

from svm_core import InputError
from svm_core.io.limits import MAX_FILE_BYTES
from tests.data.reading import CLEAN, HEADER, OLD_WORKBOOK, ROWS, UPLOADS, UPLOADS_2, rows, select, workbook

WORKBOOK = workbook([HEADER, *ROWS])
LIBSVM = rows("{bit} 1:{x} 2:{y}")


def zipped(text):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("data.csv", text)
    return content.getvalue()


REFUSALS = {
    "empty": (b"", "empty"),
    "blank": (" \n,,\n\t\n", "empty"),
    "empty workbook": (workbook([]), "empty"),
    "header only": ("study,sleep,result\n", "no rows of data"),
    "one row": ("study,sleep,result\n1,2,a\n", "only one row"),
    "too large": (bytes(MAX_FILE_BYTES + 1), "limit of 20 MB"),
    "too wide": ("1," * 20_000, "20,001 columns"),
    "too sparse": (rows() * 200 + "1," * 10_000 + "\n", "too large"),
    "random bytes": (random.Random(0).randbytes(500), "binary"),
    "zeros": (bytes(500), "binary"),
    "image": (b"\x89PNG\r\n\x1a\n", "an image"),
    "pdf": (b"%PDF-1.7\n", "PDF"),
    "gzip": (gzip.compress(CLEAN.encode()), "compressed"),
    "zip": (zipped(CLEAN), "zip archive"),
    "json without a table": ('{"x": 1, "y": 2}', "holds no table"),
    "cut json": ('[{"x": 1, "y": 2},\n{"x": 1,', "JSON file is damaged or cut off at line 2"),
    "cut json rows": ("[" + rows("[{x}, {y}, {bit}],"), "JSON file is damaged or cut off"),
    "deep json": ("[" * 100_000, "JSON file is damaged"),
    "scene": ('{"format": "svm-playground-scene", "window": [0, 1, 0, 1]}', "scene file"),
    "matlab 7.3": (b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM", "format 7.3.*-v7"),
    "octave": ("# Created by Octave\n# name: X\n1 2\n# name: y\n1\n", "Octave.*-v7"),
    "password": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    "pickle": (b"\x80\x04\x95", "pickle"),
    "cut arff": ((UPLOADS_2 / "weka.arff").read_bytes()[:-8], "Line 14 of the ARFF file"),
    "web page": ("<!DOCTYPE html>\n<html>", "web page"),
    "cut in a number": (CLEAN[:-8], "cut off: line 9"),
    "cut in a label": (CLEAN[:-3], "cut off: line 9"),
    "cut in a quote": (CLEAN + '1,2,"pa', "Line 10 opens a quote"),
    "cut libsvm": (LIBSVM[:-5], "cut off: line 8"),
    "cut xlsx": (WORKBOOK[:-200], "cut off"),
    "cut xls": (OLD_WORKBOOK.read_bytes()[:1500], "cut off"),
    "stray quotes": (CLEAN.replace("fail", '"fail', 3), "Line 2 opens a quote"),
    "one class": (CLEAN.replace("fail", "pass"), "“result” has only one class"),
    "one class, no header": ("1,2,0\n2,2,0\n3,1,0\n", "only one class"),
    "one class, libsvm": (rows("1 1:{x} 2:{y} 3:{bit}"), "only one class"),
    "one class and a flag": ("u,v,flag,label\n" + rows("{x},{y},{bit},1"), "“label” has only one class"),
    "one class left": ("u,v,c\n1,2,a\n2,3,a\n,4,b\n", "one class is left.*Line 4"),
    "empty label": ("u,v,label\n" + rows("{x},{y},"), "“label” is empty"),
    "no label": ("u,v,w\n" + rows("{x},{y},{n}.5"), "No column can be the label"),
    "no label, whole numbers": ("1,7,20\n3,9,31\n4,9,45\n8,2,20\n9,5,77\n", "No column can be the label"),
    "one feature": ("u,label\n" + rows("{x},{bit}"), "Two columns of numbers.*only “u”"),
    "numbers with units": ("u,v,c\n" + rows("{x} kg,{y} cm,{label}"), "Two columns of numbers.*“1.5 kg”"),
    "prose": ("Dear class\nhere are\nyour results\n", "Two columns of numbers"),
    "one column": (rows("{x}"), "only one column"),
    "commas for both": (CLEAN.replace(".", ","), "Line 2 has 5 cells.*semicolons"),
    "a textbook's rows": ("Point,1,2,3\nx1,0,2,2\nx2,0,2,0\ny,-1,-1,1\n", "Transpose"),
    "sideways": ("x,1,2,3,4\ny,2.5,3,1,7\nlabel,0,0,1,1\n", "Transpose"),
    "libsvm for regression": (rows("{x} 1:{y} 2:{bit} 3:{n}"), "not classes"),
    "columns change order": (CLEAN + "sleep,study,result\n1,2,pass\n", "Line 10.*another order"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_the_message_names_the_cause(case):
    content, cause = REFUSALS[case]
    with pytest.raises(InputError, match=cause):
        select(content)


def damaged(content, chance):
    pieces = [
        *(bytes([byte]) for byte in b',;\t \n\r"#:.-e%0\0\xff'),
        b"nan",
        b"1e999",
        b"sep=",
        "−²٣".encode(),
    ]
    for _ in range(chance.randint(1, 6)):
        at = chance.randint(0, len(content))
        end = at + chance.choice([0, 0, 1, 1, 5, 40, len(content)])
        patch = chance.choice([chance.choice(pieces), chance.choice(pieces) * 3, b"", content[at // 2 : at]])
        content = content[:at] + patch + content[end:]
    return content


def test_damaged_files_are_read_or_refused():
    chance = random.Random(0)
    originals = [path.read_bytes() for path in sorted(UPLOADS.glob("[!.]*"))]
    originals += [
        WORKBOOK,
        OLD_WORKBOOK.read_bytes(),
        CLEAN.encode("utf-16"),
        CLEAN.replace(",", " ").encode(),
    ]
    read = 0
    for _ in range(1500):
        try:
            selection = select(damaged(chance.choice(originals), chance))
        except InputError:
            continue
        read += 1
        assert selection.X.shape == (len(selection.signs), 2)
        assert np.isfinite(selection.X).all()
        assert set(selection.signs.tolist()) == {-1, 1}
    assert read > 300
