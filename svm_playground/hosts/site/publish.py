"""`svm-playground publish`: one folder that any static host can serve."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

from svm_core import InputError
from svm_playground.hosts.site.fetching import PublishError, fetch_modules, fetch_wheels, program
from svm_playground.hosts.site.folder import write_site
from svm_playground.hosts.site.licences import licences
from svm_playground.hosts.site.python_parts import Files, archives, baked_screens, stage_packages
from svm_playground.hosts.site.release import site_files
from svm_playground.lessons.review import folder_mistakes
from svm_playground.lessons.shelf import lesson_files, lessons_in, load, own_folder
from svm_playground.scene.pages import PAGE_TITLES


def publish(folder: Path, own_lessons: Path | None, tell: Callable[[str], object]) -> None:
    for name in ("npm", "node"):
        program(name)
    if folder.exists() and not folder.is_dir():
        raise PublishError(f"{folder} is a file. Name a folder for the site.")
    own_lessons = own_lessons or own_folder()
    lessons = _checked_lessons(own_lessons)
    for mistake in folder_mistakes(own_lessons) if own_lessons else ():
        tell(f"Warning: {mistake}")
    try:
        with tempfile.TemporaryDirectory() as stage:
            site = _build(Path(stage), lessons, tell)
        tell(f"5/5  Writing {len(site)} files, {sum(map(len, site.values())) / 1e6:.0f} MB")
        write_site(folder, site)
    except OSError as error:
        raise PublishError(f"The site could not be written: {error}") from None


def _checked_lessons(own: Path | None) -> dict[str, Path]:
    if own and not lessons_in(own):
        raise PublishError(f"There are no lessons (.toml files) in {own}.")
    lessons = lesson_files(own)
    try:
        for path in lessons.values():
            load(path)
    except InputError as error:
        raise PublishError(str(error)) from None
    return lessons


def _build(stage: Path, lessons: dict[str, Path], tell: Callable[[str], object]) -> Files:
    tell("1/5  Getting Pyodide through npm")
    modules = fetch_modules(stage / "npm")
    tell("2/5  Getting NumPy and the file readers through pip")
    wheels = fetch_wheels(stage / "wheels")
    tell(f"3/5  Drawing the first picture of {len(PAGE_TITLES)} pages and {len(lessons)} lessons")
    stage_packages(stage, wheels, lessons)
    addresses = [(page, "") for page in PAGE_TITLES] + [("", "v=1")]
    addresses += [("lessons", urlencode({"lesson": name})) for name in lessons]
    names = (f"{page}?{query}" for page, query in addresses)
    screens = dict(zip(names, baked_screens(modules, stage, addresses), strict=True))
    tell("4/5  Packing")
    return site_files(modules, archives(stage), screens, licences(modules, wheels))
