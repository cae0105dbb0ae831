"""What each action does to a visit."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl

from svm_core import InputError
from svm_playground.exports.downloads import DOWNLOADS, File
from svm_playground.exports.figure import SIDES
from svm_playground.lessons.demonstration import demonstrated
from svm_playground.lessons.standing import with_choice
from svm_playground.scene.action_types import Action, TableAction
from svm_playground.scene.actions import apply_action
from svm_playground.scene.document import write_file
from svm_playground.scene.state import Scene
from svm_playground.scene.table_edits import edit_table
from svm_playground.session import bringing
from svm_playground.session.probe import with_probe_in_view
from svm_playground.session.restoring import kept_scene, restore
from svm_playground.session.visit import Visit
from svm_playground.wording import quoted

_MOST_REFUSALS = 100


def perform(visit: Visit, action: Action) -> None:
    scene = visit.scene
    match action["type"]:
        case "undo":
            visit.history.undo()
        case "redo":
            visit.history.redo()
        case "stop":
            visit.solver.stop()
        case "restart":
            visit.solver.start_again()
        case "open":
            visit.mark_step()
            visit.open(dict(parse_qsl(action["query"])), same_class=True)
        case "turn":
            visit.mark_step()
            visit.turn(action["lesson"], action["step"])
        case "answer":
            visit.go(applied(scene, action))
            visit.mark_step()
        case "progress":
            visit.progress.recall(action["stored"])
        case "draw":
            bringing.put_on_board(visit, "blank")
        case "tile":
            bringing.choose_tile(visit, action["name"])
        case "paste":
            bringing.bring(visit, "paste", "Pasted text", action["text"].encode())
        case "sample":
            if visit.work.refusal and visit.work.refusal.offer:
                bringing.take(visit, visit.work.refusal.offer)
        case "pick":
            bringing.pick(visit, action["name"], action["value"], action.get("joins", False))
        case "oversize":
            bringing.refuse_large_file(visit, action["name"], action["file"], action["size"])
        case "restore":
            restore(visit, action)
        case "reopen":
            visit.go(kept_scene(visit, action["record"]))
        case "unfold":
            visit.unfolded = (visit.unfolded - {action["name"]}) | (
                {action["name"]} if action["value"] else set()
            )
        case "draft":
            visit.link_draft = action["draft"]
        case "dialog":
            visit.dialog = action["name"], visit.dialog[1] + 1
        case "size":
            smallest, largest = SIDES[action["name"]]
            visit.figure_size[action["name"]] = min(max(action["value"], smallest), largest)
        case "download":
            visit.download = _file(visit, action["name"]), secrets.token_hex(4)
        case "type":
            with _refused_under(visit, action["name"]):
                typed = apply_action(scene, action)
                typed = with_probe_in_view(typed) if action["name"] == "probe" else typed
                bringing.change_setting(visit, typed, action["name"])
        case "set":
            bringing.change_setting(visit, applied(scene, action), action["name"], action.get("joins", False))
        case "row" | "cell" | "rows":
            with _refused_under(visit, action["field"]):
                _edit_table(visit, action)
        case "drop" | "clear" | "swap" | "features":
            _edit_table(visit, action)
        case _:
            visit.history.go(applied(scene, action), joins=action.get("joins", False))


@contextmanager
def _refused_under(visit: Visit, field: str) -> Iterator[None]:
    """The reason for a refusal stands under the field. One message can bring many fields."""
    others = [item for item in visit.typed_refusals.items() if item[0] != field]
    visit.typed_refusals = dict(others[-_MOST_REFUSALS:])
    try:
        yield
    except InputError as error:
        visit.typed_refusals[field] = str(error)


def _edit_table(visit: Visit, action: TableAction) -> None:
    scene, notes = edit_table(visit.scene, action)
    visit.go(scene)
    if notes:
        visit.notify(*notes)


def applied(scene: Scene, action: Action) -> Scene:
    """The actions that need only the Scene, which a preview can therefore show."""
    if action["type"] == "solve":
        return demonstrated(scene, action["share"])
    if action["type"] == "answer":
        return with_choice(scene, action["part"], action["choice"])
    return apply_action(scene, action)


def _file(visit: Visit, name: str) -> File:
    scene = visit.scene
    if name == "scene":
        return {"name": "svm-scene.json", "form": "text", "text": write_file(scene), "figure": None}
    download = next((download for download in DOWNLOADS if download.name == name), None)
    if download is None:
        raise InputError(f"There is no download {quoted(name)}.")
    # The click may have come before the last change was shown. A long fit is then refused, not waited for.
    visit.solver.work_on(scene)
    return download.describe(visit.shown(), (visit.figure_size["width"], visit.figure_size["height"]))
