"""Taking a table's points again, when the task wants other classes or columns."""

from contextlib import suppress

from svm_core import InputError
from svm_core.datasets.samples import SAMPLES
from svm_core.io.other_tasks import holds_amounts
from svm_playground.scene.changes import rescaled
from svm_playground.scene.first_choice import first_choice
from svm_playground.scene.own_work import OwnWork
from svm_playground.scene.selecting import select_again, with_edits_of
from svm_playground.scene.state import Data, Edits, OwnPoints, Scene
from svm_playground.scene.upload import TableFile, Upload
from svm_playground.wording import quoted

LOST_EDITS = "Some of your edits have no place among these points. Undo brings them back."
_NO_FILE = "These points came without their file, so {}. Upload the file to change that."


def for_new_task(before: Scene, after: Scene, work: OwnWork, setting: str) -> tuple[Scene, list[str]]:
    """`after` has one new setting and the old points. Gives it the right ones, and says what went wrong."""
    old, new = before.data, after.data
    if (old.wanted, old.task == "regression") == (new.wanted, new.task == "regression"):
        return after, []
    if new.columns:
        scene, is_whole = with_edits_of(before, _with_target(after))
    elif not new.own:
        return after, [LOST_EDITS] * (setting != "data" and new.edits.count < old.edits.count)
    elif not (upload := work.on_board(old)):
        return after, _lacking(new, new.own)
    else:
        try:
            upload = upload.for_task(new, keeps_axes=old.edits != Edits())
            scene, is_whole = with_edits_of(before, _with_upload(after, upload, setting))
        except InputError as error:
            if setting == "all_columns":
                raise
            return after, [f"{quoted(upload.file.name)} does not suit this task. {error}", "The points stay."]
        work.remember(upload.points, upload)
    scene = scene if scene.data == new else rescaled(scene)
    return scene, [LOST_EDITS] * (not is_whole)


def _with_target(scene: Scene) -> Scene:
    """A sample that lay on a number line gets a column to predict."""
    data = scene.data
    if data.task != "regression" or not data.columns or data.columns.y:
        return scene
    target = next(name for name in SAMPLES[data.data].features if name != data.columns.x)
    return select_again(scene.with_data(edits=Edits()), columns=data.columns._replace(y=target))[0]


def _with_upload(scene: Scene, upload: Upload, setting: str) -> Scene:
    """A number of classes that the visitor has just set stays. Otherwise it is the file's."""
    if upload.points == scene.data.own:
        return scene
    taken = select_again(scene.with_data(edits=Edits()), own=upload.points)[0]
    return taken.with_data(classes=scene.data.classes) if setting == "classes" else taken


def _lacking(data: Data, own: OwnPoints) -> list[str]:
    if data.class_count and not own.class_names:
        return [_NO_FILE.format("they have no classes")]
    if data.class_count > 2 >= len(own.class_names):
        return [_NO_FILE.format("they have only two classes")]
    if data.class_count == 2 < len(own.class_names):
        return [_NO_FILE.format("the first two classes are shown")]
    return [_NO_FILE.format("they have no other columns")] * (data.all_columns and not own.other_names)


def task_without_label(file: TableFile) -> str:
    """Advice on a file that gives no classes, if it holds measurements that another task could use."""
    with suppress(InputError):
        table = file.table
        choice = first_choice(table, has_classes=False, predicts=len(table.numeric_columns()) > 1)
        if choice.y is None:
            return "To use it without a label, choose the task One class." * holds_amounts(table, choice.x)
        if table.columns[choice.y].finite_values.size > 2:
            return (
                f"To predict {quoted(table.names[choice.y])}, choose the task Regression. "
                "The task One class needs no label either."
            )
    return ""
