"""Putting back the work that a browser kept."""

from collections.abc import Mapping
from contextlib import suppress

from svm_core import InputError
from svm_playground.lessons.course import read_address, without_lesson
from svm_playground.scene.action_types import Restore
from svm_playground.scene.document import from_document
from svm_playground.scene.history import History
from svm_playground.scene.own_work import TILES
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Scene
from svm_playground.session.keeping import LAST
from svm_playground.session.records import read_record
from svm_playground.session.visit import Visit


def restore(visit: Visit, answer: Restore) -> None:
    """Take the browser's answer to `Keeping.request`."""
    keeping, is_arrival = visit.keeping, not visit.is_touched
    wanted, address, record = keeping.wanted, keeping.awaited_address, answer["scene"]
    keeping.stop_waiting()
    keeping.has_answer = True
    for tile in answer["tiles"][: len(TILES)]:
        # Nobody has asked for this work yet. Opening it from the list says what is wrong with it.
        with suppress(InputError):
            scene = kept_scene(visit, tile)
            if scene.data.data in TILES and visit.work.latest.setdefault(scene.data.data, scene) is scene:
                keeping.untouched.add(scene.data.work)
    if address is not None and record is None:
        visit.open(address)
    elif address is not None:
        visit.go(kept_scene(visit, record, address))
    elif wanted == LAST and record is not None:
        # A bare address gives the whole playground, even after a link that hid part of it.
        scene = kept_scene(visit, record)
        scene = without_lesson(scene) if scene.view.lesson else scene
        visit.go(
            scene.with_view(
                **{name: SETTINGS[name].default for name in ("hide", "caption", "present", "view")}
            )
        )
    if is_arrival:
        visit.history = History(visit.scene)


def kept_scene(visit: Visit, record: object, address: Mapping[str, str] | None = None) -> Scene:
    """The settings of an `address` win over the record's, since a person may have retyped them."""
    try:
        document, upload = read_record(record)
        scene, notices = (from_document(document), []) if address is None else read_address(address, document)
    except InputError as error:
        raise InputError(f"The work that this browser kept cannot be opened: {error}") from None
    if notices:
        visit.notify(*notices)
    if scene.data.own and upload:
        visit.work.remember(scene.data.own, upload)
    return scene
