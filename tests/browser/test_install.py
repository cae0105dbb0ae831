"""The wheel, and the command that it installs."""

import os
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from scripts.harness import ROOT, Server, static_host


def test_pip_takes_an_older_wheel_before_a_newer_source_archive():
    """CVXOPT's newest wheels need macOS 15, and its source needs a compiler and SuiteSparse."""
    assert "--prefer-binary" in (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture
def installed(tmp_path):
    """The command, an empty folder to run it in, and its environment."""

    def pip(*arguments):
        subprocess.run([sys.executable, "-m", "pip", *arguments, "--quiet", "--no-deps"], check=True)

    pip("wheel", ROOT, "--no-build-isolation", "--wheel-dir", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        top_level = {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
        (metadata,) = (archive.read(name) for name in archive.namelist() if name.endswith("/METADATA"))
    assert b"Requires-Dist: cvxopt" in metadata
    assert top_level == {"svm_core", "svm_playground"}

    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    elsewhere.mkdir()
    pip("install", wheel, "--target", site)
    return site / "bin" / "svm-playground", elsewhere, {"PYTHONPATH": str(site), "PYTHONUNBUFFERED": "1"}


def test_the_installed_command_runs_from_any_folder(new_board, installed):
    command, elsewhere, env = installed
    with Server([command, "--no-browser", "--port"], elsewhere, env) as server:
        board = new_board().open(f"{server.url}/?data=penguins")
        expect(board.figure("Certificate")).to_have_text("Optimal")
        expect(board.root).to_have_attribute("data-live", "true")
        expect(board.page.get_by_text("Deploy")).to_have_count(0)
        assert f"SVM Playground is at {server.url}\n" in server.output()
        assert "network" not in server.output()
        assert "usage statistics" not in server.output()


@pytest.mark.site
def test_the_installed_command_publishes(new_board, installed):
    command, elsewhere, env = installed
    subprocess.run([command, "publish", "public"], cwd=elsewhere, env=os.environ | env, check=True)
    with static_host(elsewhere / "public") as site:
        board = new_board().open(f"{site.url}/lessons?lesson=penguins&step=2")
        expect(board.root).to_have_attribute("data-live", "true")
        expect(board.story).to_contain_text("2 of")
