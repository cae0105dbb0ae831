"""A lesson file, read and checked. docs/lessons.md describes the format."""

import tomllib
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from svm_core import InputError
from svm_core.solvers import interior_point
from svm_playground.lessons import checks
from svm_playground.lessons.facts import Condition, changed, read_condition
from svm_playground.lessons.quizzes import QUIZZES
from svm_playground.scene.link import read_link
from svm_playground.scene.points import points_of
from svm_playground.scene.settings import HIDEABLE, LAYERS, MAX_POINTS, SETTINGS
from svm_playground.scene.state import Scene
from svm_playground.wording import capitalised, quoted

MAX_FILE_KB = 200
MAX_STEPS = 40
_TEXTS = ("title", "text", "question", "try", "why", "scene", "change", "solution", "quiz", "picture")
_LISTS = ("controls", "choices", "goal", "hints", "claims", "mark", "reveals")
WORDS = ("title", "text", "question", "choices", "try", "hints", "why")
PICTURES = ("board", "view")


@dataclass(frozen=True)
class Claim:
    """A condition that must hold once `changes` are made to the step's scene."""

    changes: str
    condition: Condition


@dataclass(frozen=True)
class Hint:
    conditions: tuple[Condition, ...]
    text: str


@dataclass(frozen=True)
class LessonStep:
    title: str
    text: str
    scene: Scene
    marks: tuple[int, ...]
    question: str
    choices: tuple[str, ...]
    right: int
    task: str
    goal: tuple[Condition, ...]
    hints: tuple[Hint, ...]
    solution: str
    reveals: tuple[str, ...]
    why: str
    claims: tuple[Claim, ...]
    quiz: str
    look_first: bool
    picture: str
    chart: int
    keys: frozenset[str]
    # The step in other words, for a visitor who has chosen σ in place of γ.
    in_sigma: "LessonStep | None"


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    steps: tuple[LessonStep, ...]


def read_lesson(content: bytes) -> Lesson:
    if len(content) > 1000 * MAX_FILE_KB:
        raise InputError(f"it is over {MAX_FILE_KB} KB.")
    try:
        document = tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not TOML saved as UTF-8: {str(error)[:120]}.") from None
    _only(document, ("title", "summary", "gradual", "step"))
    if not isinstance(gradual := document.get("gradual", False), bool):
        raise InputError("gradual must be true or false.")
    steps = []
    for number, given in enumerate(checks.sequence(document.get("step"), "[[step]]", MAX_STEPS, 1), start=1):
        with checks.within(f"in step {number},"):
            steps.append(_read_step(checks.mapping(given, "a step"), gradual))
    return Lesson(
        checks.text(document.get("title"), "title"),
        checks.text(document.get("summary", ""), "summary"),
        tuple(steps),
    )


def _only(given: dict[str, Any], keys: tuple[str, ...]) -> None:
    if unknown := given.keys() - keys:
        raise InputError(f"there is no key {quoted(min(unknown))}.")


def _read_step(given: dict[str, Any], gradual: bool) -> LessonStep:
    _only(given, (*_TEXTS, *_LISTS, "right", "look_first", "chart", "sigma"))
    words = {key: checks.text(given.get(key, ""), key).strip() for key in _TEXTS}
    lists = {key: checks.sequence(given.get(key, []), key, 9 if key == "choices" else 20) for key in _LISTS}
    choices = [checks.text(choice, "each of choices") for choice in lists["choices"]]
    goal, hints, claims = (
        [checks.text(item, f"each of {key}") for item in lists[key]] for key in ("goal", "hints", "claims")
    )
    reveals = checks.names(lists["reveals"], "reveals", LAYERS)
    if len({bool(words["question"]), bool(choices), bool(given.get("right"))}) > 1:
        raise InputError("question, choices and right go together.")
    right = checks.index(given.get("right", 0), "right", len(choices) + 1)
    if goal and not words["solution"]:
        raise InputError("goal needs a solution.")
    if words["picture"] not in ("", *PICTURES):
        raise InputError(f"picture must be one of {', '.join(PICTURES)}.")
    if not isinstance(look_first := given.get("look_first", False), bool):
        raise InputError("look_first must be true or false.")
    if words["quiz"] and words["quiz"] not in QUIZZES:
        raise InputError(f"quiz must be one of {', '.join(QUIZZES)}.")
    scene = _read_scene(
        words["scene"], words["change"], checks.names(lists["controls"], "controls", HIDEABLE)
    ).with_view(gradual=gradual)
    with checks.within("solution:"):
        changed(scene, words["solution"])
    with checks.within("goal:"):
        conditions = tuple(map(read_condition, goal))
    with checks.within("hints:"):
        hinted = tuple(map(_read_hint, hints))
    with checks.within("claims:"):
        parts = (claim.rpartition(":") for claim in claims)
        claimed = tuple(Claim(changes.strip(), read_condition(rest)) for changes, _, rest in parts)
    marks = tuple(checks.index(number, "each mark", MAX_POINTS + 1) for number in lists["mark"])
    if missing := set(marks) - set(points_of(scene.data).training_numbers):
        raise InputError(f"mark names {min(missing)}, which is not a training point.")
    return LessonStep(
        words["title"],
        words["text"].replace("{back_end}", capitalised(interior_point.BACK_END)),
        scene,
        marks,
        words["question"],
        tuple(choices),
        right,
        words["try"],
        conditions,
        hinted,
        words["solution"],
        SETTINGS["layers"].check([*scene.view.layers, *reveals]) if reveals else (),
        words["why"],
        claimed,
        words["quiz"],
        look_first,
        words["picture"] or "view",
        checks.index(given.get("chart", 0), "chart", 10),
        frozenset(key for key, value in given.items() if value),
        _in_sigma(given, gradual),
    )


def _in_sigma(given: dict[str, Any], gradual: bool) -> LessonStep | None:
    if "sigma" not in given:
        return None
    with checks.within("sigma:"):
        _only(words := checks.mapping(given["sigma"], "it"), WORDS)
        return _read_step({key: value for key, value in given.items() if key != "sigma"} | words, gradual)


def _read_hint(hint: str) -> Hint:
    conditions, _, words = hint.partition(":")
    if not words.strip():
        raise InputError(f"{quoted(hint)} needs a condition, a colon and the words to show.")
    return Hint(tuple(map(read_condition, conditions.split(" and "))), words.strip())


def _read_scene(link: str, changes: str, controls: list[str]) -> Scene:
    """`link` may be a whole address copied from the playground, or only its query."""
    with checks.within("scene:"):
        scene, notices = read_link(dict(parse_qsl(link.rpartition("?")[2], keep_blank_values=True)))
        if notices:
            raise InputError(notices[0][0].lower() + notices[0][1:])
    with checks.within("change:"):
        scene = changed(scene, changes)
    return scene.with_view(hide=tuple(name for name in HIDEABLE if name not in controls))
