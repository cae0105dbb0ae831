"""The pinned parts that a site bundles, and getting them through npm and pip."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

# The wheels' platform must be that of this Pyodide. The board is laid out for this font, as on the server.
NPM_PACKAGES = {"pyodide": "314.0.8", "source-sans": "3.52.0", "spdx-license-list": "6.12.0"}
_PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
WHEELS = {
    "numpy": "2.6.0rc1",
    "contourpy": "1.4.0",
    "msgspec": "0.23.0",
    "charset_normalizer": "3.5.3",
    "python_calamine": "0.11.0",
    "latex2mathml": "3.81.1",
    "segno": "1.6.6",
}


class PublishError(Exception):
    """Its message is for the person who publishes."""


def program(name: str) -> str:
    if (path := shutil.which(name)) is None:
        raise PublishError(
            f"Publishing needs {name}, which was not found. Install Node.js 18 or later, which includes npm."
        )
    return path


def run(command: Sequence[str | Path], task: str) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_lines = (done.stdout + done.stderr).strip().splitlines()[-12:]
        raise PublishError("\n  ".join([f"Could not {task}. It ended with:", *last_lines]))
    return done.stdout


def fetch_modules(folder: Path) -> Path:
    """Returns the node_modules folder."""
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", f"--prefix={folder}"]
    pins = [f"{name}@{version}" for name, version in NPM_PACKAGES.items()]
    run([program("npm"), "install", *options, *pins], "get Pyodide through npm")
    return folder / "node_modules"


def fetch_wheels(folder: Path) -> dict[str, Path]:
    options = ["--only-binary=:all:", "--no-deps", "--quiet", f"--dest={folder}", *_PLATFORM]
    pins = [f"{name}=={version}" for name, version in WHEELS.items()]
    run([sys.executable, "-m", "pip", "download", *options, *pins], "get the wheels through pip")
    return {wheel.name.partition("-")[0].lower(): wheel for wheel in sorted(folder.glob("*.whl"))}


def run_pyodide(modules: Path, stage: Path, code: str, task: str) -> str:
    """Runs Python in WebAssembly. It sees `stage` as /stage, and imports from /stage/packages."""
    script, module = Path(__file__).with_name("run-pyodide.js"), modules / "pyodide" / "pyodide.mjs"
    code = f"import sys; sys.path.insert(0, '/stage/packages')\n{code}"
    return run([program("node"), script, module.as_uri(), stage, code], task)
