"""The choice of data: thumbnails, the chosen source's own controls, the split and the scaling."""

from collections.abc import Collection

from svm_core.datasets.generators import SAMPLERS
from svm_core.datasets.samples import SAMPLES
from svm_core.datasets.split import FEWEST_TO_SPLIT
from svm_playground.blocks import button, lazy_fold, number_entry, row, slider, switch, text
from svm_playground.blocks.kinds import Block
from svm_playground.panels.table import BEYOND_TWO, sample_panel, upload_panel
from svm_playground.scene.action_types import Action
from svm_playground.scene.own_work import TILES, OwnWork
from svm_playground.scene.points import points_of, unedited_points
from svm_playground.scene.settings import DATA_SETS, MAX_POINTS
from svm_playground.scene.state import Data, Scene
from svm_playground.scene.task_examples import GENERATED, SUITED, suits, thumbnail_of
from svm_playground.scene.task_settings import MAX_CLASSES, SEVERAL
from svm_playground.views.catalogue import VIEWS

_FEATURED = ("blobs", "outlier", "moons", "circles", "xor", "penguins")
_EXAMPLE = "study, sleep, result\n1.5, 2.25, fail\n2.5, 1.75, fail\n5.5, 6.25, pass\n6.75, 4.5, pass"
_PASTE_HELP = (
    "One point on each line: one or two numbers, then its class. The names in the first line are optional. "
    "Lists work too, as in Red: (3, 4), (1/2, 2). Blue: (2, 1)."
)
_PRIVACY = "Uploaded data never leaves this browser."


def data_panel(scene: Scene, work: OwnWork, unfolded: Collection[str], stays_here: bool) -> list[Block]:
    """With `stays_here`, no server sees an upload."""
    if not VIEWS[scene.view.view].uses_points:
        return [text("This view does not use your points. They are kept for the other views.", "note")]
    data, is_folded = scene.data, "data" not in unfolded
    task = data.chosen_task
    featured = _FEATURED if data.class_count == 2 else (*SUITED[task], *SAMPLES)[: len(_FEATURED)]
    suited = (name for name in DATA_SETS if suits(name, task) or name == data.data)
    others = [name for name in suited if name not in (*featured, *TILES)]
    # What is in use is never folded away.
    names = [
        *featured,
        *[data.data] * (is_folded and data.data in others),
        *(n for n in TILES if n in work.latest),
    ]
    blocks = [_gallery("gallery", names, data, work), *_bringing(work, stays_here)]
    if task == SEVERAL:
        blocks.append({**number_entry("classes", data.classes), "steps": (3, MAX_CLASSES, 1)})
    if data.columns:
        blocks += sample_panel(scene, data.columns, unfolded)
    elif data.own:
        blocks += upload_panel(scene, data.own, work.on_board(data), unfolded)
    elif data.data == "number-line":
        blocks += _clearing(data)
    is_plain = task == "classify" and not data.all_columns
    waiting = [block for block in blocks if is_plain and block.get("key") in BEYOND_TWO]
    return [
        *(block for block in blocks if block not in waiting),
        *[switch("standardise")] * (is_folded and scene.model.standardise),
        lazy_fold(
            "data",
            "More data",
            unfolded,
            lambda: [
                *waiting,
                *[_gallery("gallery-rest", others, data, work)] * bool(others),
                *_recipe(data),
            ],
        ),
    ]


def _clearing(data: Data) -> list[Block]:
    """One undo brings every point back."""
    places = points_of(data).X.tolist()
    erasures: list[Action] = [
        {"type": "erase", "at": at, "index": 0, "joins": bool(count)} for count, at in enumerate(places)
    ]
    return [button("Clear the line", erasures)] * bool(places)


def _recipe(data: Data) -> list[Block]:
    blocks: list[Block] = []
    if data.data in GENERATED:
        noise = slider("noise", 0, 3, 0.1, f"{data.noise:g}")
        blocks.append(row(number_entry("n", data.n, 50), noise, look="columns"))
    if data.data in SAMPLERS and data.chosen_task != SEVERAL:
        blocks.append(slider("balance", 0.05, 0.95, 0.05, f"{data.balance:.0%}"))
    if len(unedited_points(data)) >= FEWEST_TO_SPLIT and not (data.own and data.own.held):
        test = slider("test", 0, 0.5, 0.05, f"{data.test:.0%}")
        blocks.append(row(test, number_entry("seed", data.seed), look="columns"))
    return [*blocks, switch("standardise")]


def _gallery(key: str, names: list[str], data: Data, work: OwnWork) -> Block:
    buttons = (
        button(
            TILES.get(name, DATA_SETS[name]),
            [{"type": "tile", "name": name}],
            thumbnail=thumbnail_of(name, data),
            pressed=work.latest[name].data.work == data.work if name in TILES else name == data.data,
        )
        for name in names
    )
    return row(*buttons, look="gallery", key=key)


def _bringing(work: OwnWork, stays_here: bool) -> list[Block]:
    refusal = work.refusal
    lines = [refusal.reason, *["The board keeps its data."] * (not refusal.offer)] if refusal else []
    # The open box would cover a message below it.
    is_in_box = refusal is not None and refusal.is_pasted and not refusal.offer
    controls = row(
        button("Draw", [{"type": "draw"}], icon="edit"),
        {"kind": "uploader", "key": "table", "label": "Upload a table of points"},
        {"kind": "paste", "example": _EXAMPLE, "help": _PASTE_HELP, "refusal": lines * is_in_box},
        look="bring",
    )
    blocks: list[Block] = [
        controls,
        *[text(_PRIVACY, "note")] * stays_here,
        text("" if is_in_box else "\n".join(lines), "bad"),
    ]
    if refusal and refusal.offer:
        blocks.append(button(f"Use a stratified sample of {MAX_POINTS:,}", [{"type": "sample"}]))
    return blocks
