"""Many features: the score on the board's columns beside the score on all of them."""

from dataclasses import replace

import numpy as np

from svm_playground.blocks import row, table, text, verbatim
from svm_playground.blocks.kinds import Block
from svm_playground.readout.tasks import headline, main_labels
from svm_playground.scene.changes import change_setting
from svm_playground.scene.fits import Unfitted, missing_class
from svm_playground.scene.fitting import SECONDS_AT_REST, fit_points
from svm_playground.scene.memo import Memo
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit, TaskFit, Voting
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.advice import advise, notice, offer
from svm_playground.views.columns_picture import picture
from svm_playground.views.content import Content, no_fit
from svm_playground.views.examples import example
from svm_playground.views.view import View
from svm_playground.wording import counted, short

_CAP = 5_000
# The fit that the board does not show starts cold, so a drag can wait for it only when it is small.
_MOST_LIVE, _SECONDS_LIVE = 1_000, 0.25
_others: Memo[AnyFit] = Memo(8)


def switched(scene: Scene, all_columns: bool) -> Scene:
    """With the γ and the standardisation that the switch would bring."""
    whole = change_setting(scene.with_data(cap=MAX_POINTS), "all_columns", all_columns)
    return whole.with_data(cap=scene.data.cap)


def both_fits(scene: Scene, fit: AnyFit, at_rest: bool = True) -> tuple[AnyFit, AnyFit] | None:
    """On the board's columns and on all, with the rows and the split of the latter.

    None if a gesture cannot wait for them.
    """
    wide = switched(scene, True)
    points = points_of(wide.data)

    def fitted(these: Points) -> AnyFit | None:
        if these.is_wide == fit.points.is_wide and _same_rows(these, fit.points):
            return fit
        model = switched(scene, these.is_wide).model
        key = wide.data, model, these.is_wide
        if at_rest or _others.known(key):
            return _others.get(key, lambda: fit_points(these, model, SECONDS_AT_REST))
        quick = fit_points(these, model, _SECONDS_LIVE) if len(these) <= _MOST_LIVE else None
        return None if quick is None or _may_need_time(quick) else quick

    few, every = fitted(replace(points, given_others=None)), fitted(points)
    if few is None or every is None:
        return None
    return few, every.seen_in(wide) if isinstance(every, TaskFit) else every


def _same_rows(one: Points, other: Points) -> bool:
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in ("X", "signs", "is_test"))


def _may_need_time(fit: AnyFit) -> bool:
    return fit.lacks == "digits or time" if isinstance(fit, Unfitted) else bool(fit.caveat and not fit.flaw)


def content(scene: Scene, fit: AnyFit, at_rest: bool) -> Content | None:
    if not points_of(scene.with_data(all_columns=True).data).is_wide:
        return Content(_without_others())
    if unfitted := missing_class(fit.points):
        return no_fit(scene, unfitted)
    if not (fits := both_fits(scene, fit, at_rest)):
        return None
    blocks = [*notice(*advise(scene, fit)), _scores(scene, *fits)]
    for each in fits:
        if each.points.is_wide != fit.points.is_wide and (trouble := _trouble(each)):
            blocks.append(verbatim(f"{_title(each.points)}: {trouble}", "note"))
    if isinstance(fit, Voting) and fit.focus is not None and len(fit.parts) > 1:
        blocks.append(text("These scores are for all the classes, not only the chosen pair.", "note"))
    if not fit.points.is_wide:
        words = f"The board still shows the fit on {_title(fit.points)}."
        if not _same_rows(fits[0].points, fit.points):
            words += " The table uses only the rows that have every column."
        blocks.append(row(text(words, "note"), *offer(scene, "Use more columns", "all_columns", True)))
    if isinstance(every := fits[1], TaskFit):
        # A point's number belongs to the board, so it names the same point only among the same rows.
        blocks += picture(scene, every, is_linked=_same_rows(every.points, fit.points))
    return Content(blocks)


def _without_others() -> list[Block]:
    return [
        text(
            "This view compares a fit on the board's columns with a fit on all the columns of a table. "
            "These data have no other columns to use.",
            "task",
        ),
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
    models, notation = [switched(scene, fit.points.is_wide).model for fit in fits], notation_of(scene)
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
