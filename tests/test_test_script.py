"""scripts/test, in a folder where every program that it calls is a stand-in."""

import re
import shutil
import subprocess

import pytest

from scripts.harness import ROOT

# Each records its call, and fails if the call matches FAILING.
STAND_IN = """#!/usr/bin/env bash
call="${0##*/} $* ${PYTEST_ADDOPTS:-}"
echo "$call" >> "$CALLS"
[[ ! $call =~ ^($FAILING) ]]
"""
PROGRAMS = (
    *("python", "playwright", "ruff", "mypy", "lint-imports", "npm", "nginx", "apt-get", "dpkg-deb"),
    *("firefox-esr", "firefox", "actionlint", "micromamba"),
)
NO_CHROMIUM, NO_NGINX, NO_NODE = "python -c", "nginx|dpkg-deb", "npm"
NO_FIREFOX, NO_ACTIONLINT = "firefox", "actionlint|micromamba"


@pytest.fixture
def run(tmp_path):
    for name in (*(f".venv/bin/{program}" for program in PROGRAMS), "scripts/setup"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(STAND_IN)
        (tmp_path / name).chmod(0o755)
    (tmp_path / ".venv/bin/id").write_text("#!/bin/sh\necho 0\n")
    (tmp_path / ".venv/bin/id").chmod(0o755)
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "package.json").write_text("{}")
    script = shutil.copy(ROOT / "scripts/test", tmp_path / "scripts")

    def run(*arguments, failing="nothing", **env):
        env |= {"PATH": "/usr/bin:/bin", "CALLS": str(tmp_path / "calls"), "FAILING": failing}
        result = subprocess.run([script, *arguments], env=env, capture_output=True, text=True)
        return result.returncode, result.stderr, (tmp_path / "calls").read_text().splitlines()

    return run


def test_with_every_tool_it_runs_everything(run):
    status, said, calls = run("-x", CI="true")
    assert (status, said) == (0, "")
    assert [call.strip() for call in calls[-4:]] == [
        "npm run --silent check",
        "actionlint --version",
        "actionlint .github/workflows/*.yml",
        "python -m pytest -x",
    ]


@pytest.mark.parametrize("ci", ["", "true"])
@pytest.mark.parametrize(
    ("failing", "named", "options"),
    [
        (NO_CHROMIUM, "Chromium", "--deselect=tests/browser/"),
        (
            NO_NGINX,
            "nginx",
            "--deselect=tests/browser/test_hosting.py --deselect=tests/browser/site/test_hosts.py",
        ),
        (NO_NODE, "Node.js", "--deselect=tests/browser/test_teaching.py::test_axe -m 'not site'"),
        (NO_FIREFOX, "Firefox", "--deselect=tests/browser/site/test_firefox.py"),
        (NO_ACTIONLINT, "actionlint", ""),
    ],
)
def test_without_a_tool_it_runs_the_rest_and_says_so(run, failing, named, options, ci):
    status, said, calls = run(failing=failing, CI=ci)
    assert status == (1 if ci else 0)
    assert said.count("Left out:") == 1
    assert named in said
    assert calls[-1].split() == ["python", "-m", "pytest", *options.split()]
    for path, name in re.findall(r"--deselect=([^\s:]+):*(\S*)", options):
        assert f"def {name}" in (ROOT / path).read_text(encoding="utf-8") if name else (ROOT / path).exists()


def test_a_failing_test_fails_the_run_and_the_note_still_comes(run):
    status, said, _ = run(failing=f"{NO_NGINX}|python -m pytest")
    assert status == 1
    assert "Left out:" in said


def test_it_installs_no_service(run):
    calls = run(failing=f"{NO_CHROMIUM}|{NO_NGINX}|{NO_NODE}|{NO_FIREFOX}")[2]
    installs = [call.partition("--deselect")[0] for call in calls if call.startswith("apt-get install")]
    assert len(installs) == 3
    assert all("--no-install-recommends" in call and "nginx" not in call for call in installs)


def test_the_quick_form_needs_only_python(run):
    status, _, (_, *calls) = run("--core", "-x", failing=f"{NO_CHROMIUM}|{NO_NGINX}|{NO_NODE}", CI="true")
    assert (status, calls) == (0, ["python -m pytest tests/core tests/data -x "])
