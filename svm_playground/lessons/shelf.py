"""The lessons on offer: the built-in ones, and those in the folder that SVM_PLAYGROUND_LESSONS names."""

import os
import re
from functools import lru_cache
from pathlib import Path

from svm_core import InputError
from svm_playground.lessons.lesson import MAX_FILE_KB, Lesson, read_lesson

BUILT_IN = Path(__file__).parent / "files"


def lessons_in(folder: Path | str) -> list[Path]:
    return sorted(Path(folder).glob("*.[Tt][Oo][Mm][Ll]"))


def lesson_files(own: Path | None = None) -> dict[str, Path]:
    """By the file's name without its ordering number. A lecturer's file can replace one of ours."""
    folder = own or os.environ.get("SVM_PLAYGROUND_LESSONS")
    paths = lessons_in(BUILT_IN) + (lessons_in(folder) if folder else [])
    return {re.sub(r"^\d+-(?=.)", "", path.stem).lower()[:60]: path for path in paths}


def load(path: Path) -> Lesson:
    """Read again when the file changes, so that its author needs no restart."""
    try:
        return _load(path, path.stat().st_mtime_ns)
    except (InputError, OSError) as error:
        cause = error if isinstance(error, InputError) else "it cannot be opened."
        raise InputError(f"The lesson file {path.name} cannot be used: {cause}") from None


@lru_cache(maxsize=100)
def _load(path: Path, _modified: int) -> Lesson:
    with path.open("rb") as file:
        return read_lesson(file.read(1000 * MAX_FILE_KB + 1))
