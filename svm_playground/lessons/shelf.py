"""The lessons on offer: the built-in ones, and those in the folder that SVM_PLAYGROUND_LESSONS names."""

import math
import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from svm_core import InputError
from svm_playground.lessons.lesson import MAX_FILE_KB, Lesson, read_lesson

BUILT_IN = Path(__file__).parent / "files"
_NUMBER = re.compile(r"^(\d+)-(?=.)")


def own_folder() -> Path | None:
    named = os.environ.get("SVM_PLAYGROUND_LESSONS")
    return Path(named) if named else None


def lessons_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.[Tt][Oo][Mm][Ll]"))


def name_of(path: Path) -> str:
    return _NUMBER.sub("", path.stem).lower()[:60]


def lesson_files(own: Path | None = None) -> dict[str, Path]:
    """By name, in the order of their numbers. A file without one takes that of the file that it replaces."""
    folder = own or own_folder()
    paths = lessons_in(BUILT_IN) + (lessons_in(folder) if folder else [])
    numbers = {name_of(path): int(found[1]) for path in paths if (found := _NUMBER.match(path.stem))}
    files = {name_of(path): path for path in paths}
    return {name: files[name] for name in sorted(files, key=lambda name: numbers.get(name, math.inf))}


def load(path: Path) -> Lesson:
    """Read again when the file changes, so that its author needs no restart. Errors are for the author."""
    try:
        return _load(path, path.stat().st_mtime_ns)
    except (InputError, OSError) as error:
        cause = error if isinstance(error, InputError) else "it cannot be opened."
        raise InputError(f"The lesson file {path.name} cannot be used: {cause}") from None


def usable_lessons() -> dict[str, Lesson]:
    """What students are offered. review.py tells the author about the rest."""
    lessons = {}
    for name, path in lesson_files().items():
        with suppress(InputError):
            lessons[name] = load(path)
    return lessons


@lru_cache(maxsize=100)
def _load(path: Path, _modified: int) -> Lesson:
    with path.open("rb") as file:
        return read_lesson(file.read(1000 * MAX_FILE_KB + 1))
