"""A lecturer's own lessons: what students are offered, and what the author is told."""

import os
from urllib.request import urlopen

import pytest

from scripts.harness import Server
from svm_core import InputError
from svm_playground.hosts.thumbnails import THUMBNAILS
from svm_playground.lessons.course import read_address
from svm_playground.lessons.lesson import read_lesson
from svm_playground.lessons.review import folder_mistakes
from svm_playground.lessons.shelf import lesson_files
from tests.scenes import blocks_in, frame_of, linked, words_of


def lesson(step='title = "One"', title="Mine"):
    return f'title = "{title}"\n[[step]]\n{step}'


def story(query):
    return words_of(frame_of(linked(query))["story"])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SVM_PLAYGROUND_LESSONS", str(tmp_path))
    return tmp_path


def test_a_lecturer_adds_a_lesson_with_a_file(folder):
    file = folder / "10-Mine.TOML"
    file.write_text(lesson('title = "<b>One</b>"\nscene = "http://x/?data=xor"'), "utf-8-sig")
    assert read_address({"lesson": "mine"})[0].data.data == "xor"
    assert "<b>One</b>" in story("lesson=Mine") and "11. Mine" in story("view=contents")
    file.write_text(lesson('scene = "data=moons"'))
    os.utime(file, (1, 1))
    assert read_address({"lesson": "mine"})[0].data.data == "moons"


@pytest.mark.parametrize(
    "scene", ["classes=3", "data=wave", "data=blobs&task=regression", "task=nu&data=xor"]
)
def test_a_lesson_of_any_task_has_a_thumbnail_that_is_served(folder, scene):
    (folder / "mine.toml").write_text(lesson(f'scene = "{scene}"'))
    cards = [block for block in blocks_in(frame_of(linked("view=contents"))["story"]) if "thumbnail" in block]
    assert len(cards) == 15 and {card["thumbnail"] for card in cards} <= set(THUMBNAILS.values())


def test_numbers_order_as_numbers_among_the_built_in_lessons(folder):
    for name in ("10-ten", "9-nine", "3-three", "0-first", "extra", "cost", "20-margin"):
        (folder / f"{name}.toml").write_text(lesson())
    order = "first penguins slack three cost duality kkt solvers kernels features nine rivals ten"
    assert list(lesson_files()) == f"{order} classes columns nu regression margin extra".split()
    assert lesson_files()["cost"].parent == folder


def test_the_author_hears_of_a_broken_file_once_and_students_do_not(folder, caplog):
    file = folder / "15-broken.toml"
    file.write_text(lesson('titel = "x"'))
    (folder / "16-after.toml").write_text(lesson(title="After"))
    contents = story("view=contents")
    assert "15. After" in contents and "broken" not in contents
    assert story("lesson=broken").startswith("The lesson “broken” is not ready.")
    last = frame_of(read_address({"lesson": "regression", "step": "5"})[0])["story"][-1]
    assert last["blocks"][-1]["actions"] == [{"type": "turn", "lesson": "after", "step": 1}]
    assert caplog.messages == [
        "Lessons: The lesson file 15-broken.toml cannot be used: in step 1, there is no key “titel”."
    ]
    file.write_text(lesson('controls = ["data"]'))
    os.utime(file, (1, 1))
    assert "not ready" not in story("lesson=broken")
    assert len(caplog.messages) == 2 and "no sidebar" in caplog.messages[1]


def test_a_missing_folder_is_named_at_the_start(tmp_path):
    with Server(env={"SVM_PLAYGROUND_LESSONS": str(tmp_path / "mispelt")}) as server:
        urlopen(f"{server.url}/_stcore/health", timeout=60).close()
        assert f"There is no folder {tmp_path / 'mispelt'}" in server.output()


def test_an_empty_folder_and_two_files_of_one_name_are_named(folder):
    assert list(folder_mistakes(folder)) == [f"There are no lessons (.toml files) in {folder}."]
    for number in (1, 2):
        (folder / f"{number}-intro.toml").write_text(lesson())
    assert list(folder_mistakes(folder)) == [
        "1-intro.toml is left out: its address is that of 2-intro.toml. Rename one."
    ]
    assert lesson_files()["intro"].name == "2-intro.toml"


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('goal = ["C > 5"]\nsolution = "C=2"', "solution misses the goal “C > 5”: the value is 2."),
        ('goal = ["C > 0.5"]\nsolution = "C=2"', "goal is met before the student does anything."),
        ('claims = ["C=3: C == 4"]', "claims says “C == 4”: the value is 3."),
        ('claims = ["alpha[999] > 0"]', "claims says “alpha[999] > 0”: there is no such value."),
        ('claims = ["outliers > 0"]', "claims says “outliers > 0”: that fact needs task=one-class."),
        (
            'claims = ["classes=3: width > 0"]',
            "claims says “width > 0”: that fact needs two classes, or a pair.",
        ),
        ('claims = ["hard=1: width > 0"]', "claims says “width > 0”: there is no fit. Not separable"),
        ('claims = ["slice_1=2: C == 1"]', "claims: The fit has no such column."),
        ('claims = ["knob=1: C == 1"]', "claims: “knob” is neither a setting nor move, erase or add."),
        ('quiz = "slack"\nquestion = "?"\nchoices = ["a"]\nright = 1', "question has no effect beside quiz."),
        ('controls = ["data"]', "controls names “data”, but a lesson has no sidebar."),
    ],
)
def test_a_step_that_would_fail_in_silence_is_named_and_still_opens(folder, step, message):
    (folder / "mine.toml").write_text(lesson(f'title = "Here"\n{step}'))
    assert f"mine.toml, step 1: {message}" in "\n".join(folder_mistakes(folder))
    assert "Here" in words_of(frame_of(read_address({"lesson": "mine"})[0])["story"])


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('titel = "x"', "there is no key “titel”"),
        ('question = "x"', "question, choices and right go together"),
        ("right = 1", "question, choices and right go together"),
        ('goal = ["C > 1"]', "goal needs a solution"),
        ('hints = ["C > 1"]', "hints: .* needs a condition, a colon and the words"),
        ('hints = ["C > 1 and D > 1: Too far."]', "hints: there is no fact “D”"),
        ('picture = "both"', "picture must be one of board, view"),
        ('look_first = "yes"', "look_first must be true or false"),
        ('goal = ["C"]\nsolution = "C=2"', "goal: “C” is not a condition"),
        ('goal = ["C > 1"]\nsolution = "C=x"', "solution: C must be"),
        ('claims = ["colour == 1"]', "claims: there is no fact “colour”"),
        ('claims = ["C is large"]', "claims: .* not a condition"),
        ('scene = "C=-1"', "scene: in the link"),
        ('change = "move=999,0,0"', "change: .* does not name a point"),
        ('controls = ["knob"]', "controls must be a list from .* “knob”"),
        ('reveals = ["knob"]', "reveals must be a list from .* “knob”"),
        ("mark = [999]", "mark names 999, which is not a training point"),
        ('quiz = "x"', "quiz must be one of"),
    ],
)
def test_a_faulty_step_is_named_with_its_key(step, message):
    with pytest.raises(InputError, match=f"in step 1, {message}"):
        read_lesson(lesson(step).encode())
