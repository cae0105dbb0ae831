"""Many features: the score on the board's columns beside the score on all of them."""

from dataclasses import replace

from svm_core.driver import Clock
from svm_playground.blocks import row, table, text, verbatim
from svm_playground.blocks.kinds import Block
from svm_playground.readout.tasks import headline, main_labels
from svm_playground.scene.changes import change_setting
from svm_playground.scene.fits import Unfitted, missing_class
from svm_playground.scene.fitting import fit_at_rest, fit_points, known_fit
from svm_playground.scene.memo import Memo
from svm_playground.scene.points import Points, points_of, unedited_points
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit, TaskFit, Voting
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.advice import advise, notice, offer
from svm_playground.views.columns_picture import picture
from svm_playground.views.content import Content, no_fit
from svm_playground.views.examples import example
from svm_playground.views.jobs import Job
from svm_playground.views.stopping import Stop
from svm_playground.views.view import View
from svm_playground.wording import counted, short

_CAP = 5_000
# The fit that the board does not show starts cold, so a drag can wait for it only when it is small.
_MOST_LIVE, _SECONDS_LIVE = 1_000, 0.25


def _switched(scene: Scene, all_columns: bool) -> Scene:
    """With the γ and the standardisation that the switch would bring."""
    whole = change_setting(scene.with_data(cap=MAX_POINTS), "all_columns", all_columns)
    return whole.with_data(cap=scene.data.cap)


_jobs: Memo[Job[AnyFit]] = Memo(4)


def _progress(scene: Scene, other: Scene) -> Content | None:
    """None once the other fit is made."""
    points = points_of(other.data)
    job = _jobs.get((other.data, other.model), lambda: Job(lambda: map(fit_at_rest, [other])))
    if not (stop := Stop(scene, ("columns", other.model), points)).is_pressed:
        job.advance()
    bar = stop.beside_progress(1, 2, f"Fitting on {_title(points).lower()}")
    return None if job.results or job.is_done else Content([bar], working=not stop.is_pressed)


def _other_fit(other: Scene, at_rest: bool) -> AnyFit | None:
    """None if a gesture cannot wait for it."""
    points = points_of(other.data)
    if at_rest or known_fit(other):
        fit = fit_at_rest(other)
    elif len(points) > _MOST_LIVE or _may_need_time(
        fit := fit_points(points, other.model, Clock(_SECONDS_LIVE))
    ):
        return None
    return fit.seen_in(other) if isinstance(fit, TaskFit) else fit


def _may_need_time(fit: AnyFit) -> bool:
    return fit.lacks == "digits or time" if isinstance(fit, Unfitted) else bool(fit.caveat and not fit.flaw)


def content(scene: Scene, fit: AnyFit, at_rest: bool) -> Content | None:
    if not unedited_points(replace(scene.data, all_columns=True)).is_wide:
        return Content(_without_others(scene))
    if unfitted := missing_class(fit.points):
        return no_fit(scene, unfitted)
    if at_rest and isinstance(fit, Unfitted) and not known_fit(scene):
        return no_fit(scene, fit)  # The board's own fit goes first.
    switched = _switched(scene, not fit.points.is_wide)
    if at_rest and not known_fit(switched) and (progress := _progress(scene, switched)):
        return progress
    if (other := _other_fit(switched, at_rest)) is None:
        return None
    few, every = (other, fit) if fit.points.is_wide else (fit, other)
    blocks = [*notice(*advise(scene, fit)), _scores(scene, few, every)]
    if trouble := _trouble(other):
        blocks.append(verbatim(f"{_title(other.points)}: {trouble}", "note"))
    if isinstance(fit, Voting) and fit.focus is not None and len(fit.parts) > 1:
        blocks.append(text("These scores are for all the classes, not only the chosen pair.", "note"))
    if fit is few:
        words = f"The board still shows the fit on {_title(fit.points)}."
        blocks.append(row(text(words, "note"), *_switch_on(scene)))
    return Content(blocks + (picture(scene, every) if isinstance(every, TaskFit) else []))


def _switch_on(scene: Scene) -> list[Block]:
    return offer(scene, "Use more columns", "all_columns", True)


def _without_others(scene: Scene) -> list[Block]:
    purpose = "This view compares a fit on the board's columns with a fit on all the columns of a table."
    # A file's other columns come into the Scene only with the switch.
    if scene.data.own and not scene.data.all_columns:
        words = f"{purpose} If your table has more columns of numbers, bring them in."
        return [text(words, "task"), row(*_switch_on(scene))]
    return [
        text(f"{purpose} These data have no other columns to use.", "task"),
        row(
            example("Penguins, 4 columns", "view=columns&data=penguins&all_columns=1"),
            example("Iris, 4 columns", "view=columns&data=iris&all_columns=1"),
        ),
    ]


def _trouble(fit: AnyFit) -> str:
    return fit.hint if isinstance(fit, Unfitted) else fit.caveat


def _title(points: Points) -> str:
    return "All " * points.is_wide + counted(len(points.input_names), "column")


def _scores(scene: Scene, *fits: AnyFit) -> Block:
    """The same figures as the board gives with the switch off and on."""
    labels = [label for label in main_labels(fits[0].points) if label.startswith(("Train", "Test", "Outl"))]
    header = ["Fit on", *(label.replace("error", "error (RMS)") for label in labels)]
    models, notation = [_switched(scene, fit.points.is_wide).model for fit in fits], notation_of(scene)
    figures = [{figure.label: figure.value for figure in headline(fit)} for fit in fits]
    rows = [
        [_title(fit.points), *(values[label] for label in labels)]
        for fit, values in zip(fits, figures, strict=True)
    ]
    settings = {}
    if "gamma" in scene.model.k.parameters():
        settings[f"${notation.width_symbol(scene.model)}$"] = [
            short(notation.width(model, model.gamma)) for model in models
        ]
    if models[0].standardise != models[1].standardise:
        settings["Standardised"] = ["yes" if model.standardise else "no" for model in models]
    rows = [[*line, *(values[at] for values in settings.values())] for at, line in enumerate(rows)]
    return table("The same points, on few columns and on all", [*header, *settings], rows)


VIEW = View(content, cap=_CAP, build_task=content)
