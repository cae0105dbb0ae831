"""The Python that a site carries: its archives, and the first screens that it drew."""

import io
import json
import re
import zipfile
from collections.abc import Mapping, Sequence
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from svm_core.datasets.samples import SAMPLES
from svm_playground.hosts.site.fetching import run_pyodide

Files = dict[str, bytes]
OURS = ("svm_core", "svm_playground")
# The first picture needs none of these.
ON_DEMAND = ("charset_normalizer", "python_calamine", "segno", "arff")
# It has no wheel, and is one file of plain Python.
ARFF = Path(str(distribution("liac-arff").locate_file("arff.py")))
_UNUSED = re.compile(
    r"\.dist-info/|\.data/|/(tests|f2py|include|_examples|_pyinstaller)/|_tests\.|\.(pyi|pxd|a)$"
    r"|^svm_playground/(_app|hosts/streamlit)/"
)


def files_in(folder: Path, pattern: str = "**/*") -> Files:
    found = (path for path in sorted(folder.glob(pattern)) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def unzipped(archive: Path) -> Files:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def zipped(contents: Files) -> bytes:
    """Stored, to be compressed as a whole. Without dates, so that an unchanged archive keeps its name."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(contents.items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _put(folder: Path, contents: Files) -> None:
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _package_of(name: str) -> str:
    return re.split(r"[/.]", name)[0]


def stage_packages(stage: Path, wheels: Mapping[str, Path], lessons: Mapping[str, Path]) -> None:
    packages = {"arff.py": ARFF.read_bytes()}
    for wheel in wheels.values():
        packages |= unzipped(wheel)
    # It only looks up its version, in metadata that the site does not carry.
    packages["latex2mathml/__init__.py"] = b""
    for package in OURS:
        packages |= files_in(Path(str(files(package))).parent, f"{package}/**/*.py")
    for sample in SAMPLES.values():
        content = files(sample.package).joinpath(sample.path).read_bytes()
        packages |= {f"{sample.package}/__init__.py": b"", f"{sample.package}/{sample.path}": content}
    for place, (name, path) in enumerate(lessons.items()):
        packages[f"svm_playground/lessons/files/{place:03}-{name}.toml"] = path.read_bytes()
    _put(
        stage / "packages", {name: content for name, content in packages.items() if not _UNUSED.search(name)}
    )


def baked_screens(modules: Path, stage: Path, addresses: Sequence[tuple[str, str]]) -> list[str]:
    """For each (page, query), a JSON list of its screen at several aspects. It also compiles the stage."""
    _put(stage / "stdlib", unzipped(modules / "pyodide" / "python_stdlib.zip"))
    (stage / "addresses.json").write_text(json.dumps(addresses), encoding="utf-8")
    code = (
        "from pathlib import Path; from svm_playground.hosts.site import baking, on_demand\n"
        "baking.bake(Path('/stage'))"
    )
    run_pyodide(modules, stage, code, "run the playground in Pyodide")
    return list(json.loads((stage / "screens.json").read_text(encoding="utf-8")))


def archives(stage: Path) -> Files:
    """By name. The libraries stand apart, since they seldom change between releases."""
    groups: dict[str, Files] = {"stdlib": files_in(stage / "stdlib")}
    for name, content in files_in(stage / "packages").items():
        package = _package_of(name)
        group = package if package in ON_DEMAND else "playground" if package in OURS else "libraries"
        groups.setdefault(group, {})[name] = content
    return {group: zipped(contents) for group, contents in groups.items()}
