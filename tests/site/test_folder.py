"""Publishing into a folder that holds other things, and the command's refusals."""

import os
import subprocess
import sys

import pytest

from svm_playground.hosts.site.fetching import PublishError
from svm_playground.hosts.site.folder import RECORD, write_site
from svm_playground.hosts.site.python_parts import files_in


def release(number):
    return {f"assets/{number}/main.js": b"code %d" % number, "index.html": b"page %d" % number}


def contents(folder):
    return {name: content for name, content in files_in(folder).items() if name != RECORD}


def test_the_release_before_stays_and_older_ones_go(tmp_path):
    for number in (1, 2, 3):
        write_site(tmp_path, release(number))
    assert contents(tmp_path) == release(2) | release(3)
    assert not (tmp_path / "assets" / "1").exists()
    write_site(tmp_path, release(2))
    assert contents(tmp_path) == release(3) | release(2)


def test_files_of_others_and_changed_ones_are_never_deleted(tmp_path):
    write_site(tmp_path, release(1) | {"assets/1/edited.js": b"ours"})
    theirs = {"CNAME": b"svm.example.edu", "assets/1/notes.txt": b"mine", "assets/1/edited.js": b"mine now"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    for number in (2, 3, 4):
        write_site(tmp_path, release(number))
    assert contents(tmp_path) == release(3) | release(4) | theirs


@pytest.mark.parametrize("name", ["index.html", RECORD, "assets"])
def test_a_file_in_the_way_stops_it_before_anything_is_written(tmp_path, name):
    (tmp_path / name).write_bytes(b"my course")
    with pytest.raises(PublishError, match=f"{name} is in the way"):
        write_site(tmp_path, release(1))
    assert files_in(tmp_path) == {name: b"my course"}


def test_a_page_that_was_edited_is_not_overwritten(tmp_path):
    write_site(tmp_path, release(1))
    (tmp_path / "index.html").write_bytes(b"edited")
    with pytest.raises(PublishError, match="changed since"):
        write_site(tmp_path, release(2))


def test_a_record_cannot_name_files_outside_the_folder(tmp_path):
    write_site(tmp_path / "other", release(1))
    write_site(tmp_path / "site", release(1))
    record = tmp_path / "site" / RECORD
    record.write_text(record.read_text().replace('"assets/1', '"../other/assets/1'))
    for number in (2, 3):
        write_site(tmp_path / "site", release(number))
    assert contents(tmp_path / "other") == release(1)


def test_a_run_that_was_broken_off_can_be_repeated(tmp_path, monkeypatch):
    write_site(tmp_path, release(1))
    replace = os.replace

    def break_off(source, target):
        if str(target).endswith("index.html"):
            raise KeyboardInterrupt
        replace(source, target)

    for number in (2, 3):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(os, "replace", break_off)
            write_site(tmp_path, release(number))
    write_site(tmp_path, release(4))
    assert contents(tmp_path) == release(1) | release(4)


def refusal(folder, *options, **environment):
    command = [sys.executable, "-m", "svm_playground.cli", "publish", folder, *options]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 1 and "Traceback" not in done.stderr and not folder.is_dir()
    return done.stderr


def test_without_npm_it_says_so(tmp_path):
    assert "needs npm, which was not found. Install Node.js" in refusal(tmp_path / "site", PATH=str(tmp_path))


@pytest.mark.site
def test_bad_arguments_are_named(tmp_path):
    site = tmp_path / "site"
    assert "no lessons" in refusal(site, "--lessons", tmp_path / "missing")
    (tmp_path / "week1.toml").write_text("title = ")
    assert "week1.toml cannot be used" in refusal(site, "--lessons", tmp_path)
    assert "is a file" in refusal(tmp_path / "week1.toml")
    offline = {"npm_config_offline": "true", "npm_config_cache": str(tmp_path / "empty")}
    assert "Could not get Pyodide through npm" in refusal(site, **offline)
