"""The published Python, run in Pyodide under Node.js, where an index has 32 bits."""

import gzip
import io
import json
import re
import shutil
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from scripts.harness import ROOT
from svm_playground.hosts.site.fetching import fetch_modules, run_pyodide
from tests.site.samples import drawn_from_seeds

pytestmark = pytest.mark.site
PYTEST = ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments")


@pytest.fixture(scope="module")
def in_pyodide(site_folder, tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage")
    for name in ("libraries", "playground", "charset_normalizer"):
        (part,) = site_folder.glob(f"assets/parts/{name}-*")
        zipfile.ZipFile(io.BytesIO(gzip.decompress(part.read_bytes()))).extractall(stage / "packages")
    for name in PYTEST:
        shutil.copytree(Path(find_spec(name).origin).parent, stage / "packages" / name)
    shutil.copy(find_spec("py").origin, stage / "packages")
    for folder in ("core", "data", "site"):
        shutil.copytree(ROOT / "tests" / folder, stage / "packages" / "tests" / folder)
    modules = fetch_modules(stage / "npm")
    return lambda code: run_pyodide(modules, stage, code, "run the tests")


def test_the_known_answers_and_the_pinned_points_hold(in_pyodide):
    files = ["core/test_closed_forms.py", "data/test_generators.py", "data/test_split.py"]
    arguments = [f"/stage/packages/tests/{file}" for file in files]
    arguments += ["-q", "--import-mode=importlib", "--capture=sys", "-pno:faulthandler", "-knot CVXOPT"]
    report = in_pyodide(
        f"import numpy, pytest; assert numpy.intp().itemsize == 4; assert pytest.main({arguments}) == 0"
    )
    assert int(re.search(r"(\d+) passed", report)[1]) > 100 and "skipped" not in report


def test_links_and_quizzes_draw_the_same_points(in_pyodide):
    code = "import json, tests.site.samples as s; print(json.dumps(s.drawn_from_seeds()))"
    there, here = json.loads(in_pyodide(code)), drawn_from_seeds()
    assert [name for name in here if there[name] != here[name]] == []
