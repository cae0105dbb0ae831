"""The grid's three views: its controls, its progress and its verdict, around one of its pictures."""

import re
from collections.abc import Callable

import numpy as np

from svm_core.mercer import FLAWED
from svm_playground.blocks import button, choice, entry, row, switch, text
from svm_playground.blocks.kinds import Block
from svm_playground.readout import accuracy
from svm_playground.scene.fits import Fitted, cause_in, missing_class
from svm_playground.scene.points import unedited_points
from svm_playground.scene.rbf_width import SETTABLE
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit, Drawn, TaskFit
from svm_playground.typesetting.notation import Notation
from svm_playground.views import grid_pictures
from svm_playground.views.advice import notice, offer, remedies
from svm_playground.views.content import Content, no_fit, refused
from svm_playground.views.examples import example
from svm_playground.views.grid import SAMPLE, Grid, grid_of, grid_values
from svm_playground.views.grid_files import csv, folds_csv
from svm_playground.views.grid_measures import measure_of
from svm_playground.views.grid_numbers import as_typed, in_full
from svm_playground.views.grid_pictures import NO_FIT, validates
from svm_playground.views.grid_search import IN_A_FOLD, Score, first_setting, uses_mean_rule
from svm_playground.wording import counted

# This seed's split is a little unbalanced, as most are. An exactly balanced one would hide the effect.
REFERENCE = (
    "data=four-gaussians&seed=18&kernel=rbf&solver=dual&Cs=0.01,0.1,0.5,1&gammas=10,50,100,500&view=scores"
)
_WHY_RULES_DIFFER = (
    "The mean rule averages $b$ over all support vectors, "
    "which is not optimal once some $αᵢ$ are at $C$. At small $C$ "
    "every $αᵢ$ of the smaller class is at $C$, "
    "so the optimal $b$ moves towards ±1 and the larger class wins everywhere; "
    "the mean rule stays near 0, and can score better by luck."
)
_RANGES = {"C": "2^-5..2^15 or 0.01, 0.03, ..., 30", "nu": "0.1, 0.2, ..., 0.9"}
_NO_SCORE = "One class has no score, so no cell is the best: no labels say which points really are outliers."


def _view(body: Callable[[Grid], list[Block]], *controls: str) -> Callable[[Scene, AnyFit, bool], Content]:
    def content(scene: Scene, fit: AnyFit, at_rest: bool) -> Content:
        if unfitted := missing_class(fit.points):
            return no_fit(scene, unfitted)
        grid = grid_of(scene, advance=at_rest)
        is_reference = scene.data.data == "four-gaussians" and grid.others == (10, 50, 100, 500)
        options = {"shown": {"train": "Training", "test": "Validation"}} if grid.by_held else {}
        acts = {"colour": grid.points.has_classes, "rule": grid.points.is_plain}
        names = [name for name in (*controls, "rule") if acts.get(name, True)]
        choices = [choice(name, options=options.get(name)) for name in names]
        reference = [example("Reference experiment", REFERENCE)] * grid.points.is_plain
        explains_rules = grid.is_mean_rule or (is_reference and grid.points.is_plain)
        blocks = [
            _lists(grid),
            *_method(grid),
            *(_verdict(grid) if grid.is_done else [_progress(grid)]),
            *body(grid),
            row(*choices, *reference, *_downloads(grid)),
            *[text(_WHY_RULES_DIFFER, "note")] * explains_rules,
        ]
        return Content(blocks, working=not (grid.is_done or grid.is_stopped))

    return content


def grid_notice(scene: Scene, fit: Drawn) -> str:
    """What a board that a cell opened must say about its scores."""
    if not isinstance(fit, Fitted | TaskFit):
        return ""
    # The scene's points, since the fit may be one pair of several classes.
    points = unedited_points(scene.data)
    if isinstance(fit, Fitted) and uses_mean_rule(scene, points):
        mean, optimal = (accuracy(each, test=False)[0] for each in (fit.with_mean_rule(), fit))
        return (
            f"This board uses the optimal $b$, and its train accuracy is {optimal}. The Explore page is set "
            f"to the mean rule for $b$, which gives {mean} but is not the SVM's optimum."
        )
    if scene.view.choose == "held" and fit.points.is_test.any() and measure_of(points.task).is_score:
        firsts, other, others = grid_values(scene)
        is_row = getattr(fit.model, first_setting(points.task)) in firsts
        if is_row and (not other or getattr(fit.model, other) in others):
            figure = "accuracy" if points.has_classes else "error"
            return (
                "The Explore page uses the test points as a validation set. "
                f"If they chose this model, its test {figure} is too hopeful."
            ) + " The picture is a slice." * points.is_wide
    return ""


def _lists(grid: Grid) -> Block:
    others = "sigmas" if grid.in_sigma else f"{grid.other}s"
    lists = {f"{grid.first}s": grid.firsts}
    lists |= {others: tuple(map(grid.written, grid.others))} if grid.other else {}
    entries = [entry(name, as_typed(SETTABLE[name], values)) for name, values in lists.items()]
    has_width = Notation(prefers_sigma=True).uses_sigma(grid.scene.model) and not grid.scene.view.lesson
    return row(*entries, *[choice("rbf_symbol")] * has_width, key="lists")


def _method(grid: Grid) -> list[Block]:
    """How the best cell is chosen, and on which rows. A lesson has room only for the folds."""
    view, points = grid.scene.view, grid.points
    folds = [entry("folds", str(view.folds))] * (validates(grid) and not grid.by_held)
    if view.lesson:
        return [row(*folds, key="method", shares=[0])] if folds else []
    can_choose = grid.by_held or (grid.measure.is_score and bool(points.is_test.any()))
    is_large = grid.scene.data.cap < MAX_POINTS or len(points.training_signs) > SAMPLE
    controls = [
        *[choice("choose")] * can_choose,
        *folds,
        *[switch("shuffle")] * len(folds),
        *[switch("all_rows")] * is_large,
    ]
    hint = text(f"The lists take ranges, such as {_RANGES[grid.first]}.", "note")
    return [row(*controls, hint, key="method", shares=[0] * len(controls))]


def _progress(grid: Grid) -> Block:
    stopped = "Stopped, so there is no best cell yet"
    return grid.stop.beside_progress(grid.fits_done, grid.fits_in_all, "Fitting", stopped)


def _downloads(grid: Grid) -> list[Block]:
    if not grid.is_done:
        return []
    files = [button("Download CSV", [], download={"name": "svm-grid.csv", "text": csv(grid)})]
    if grid.folds is not None and not grid.scene.view.lesson:
        files.append(
            button("Download folds", [], download={"name": "svm-folds.csv", "text": folds_csv(grid)})
        )
    return files


def _verdict(grid: Grid) -> list[Block]:
    scene = grid.scene
    if grid.refusal:
        return refused(scene, grid.refusal, (grid.first, grid.other))
    caveat = _failures(grid) + _caveat(grid)
    if not grid.measure.is_score:
        return [text(_NO_SCORE), *caveat]
    if not validates(grid):
        return _failures(grid)
    if (best := grid.best) is None:
        return _no_best(grid) + caveat
    is_mean = grid.is_mean_rule
    words = "These scores use the mean rule for $b$, which is not optimal. " * is_mean
    words += f"{_winner(grid, best)}{_tie(grid)} ▽ underfits, ▲ overfits."
    words += f" Choose a model to open it{' with its optimal $b$' * is_mean}." * grid.can_open
    use = [button("Use the best", grid.opens(best))] * (grid.can_open and not scene.view.lesson)
    return [row(text(words), *use, key="verdict"), *caveat]


def _failures(grid: Grid) -> list[Block]:
    failed = [score for score in grid.in_rows if score and score.failure]
    # One cause has other numbers in each cell. One cell stands for all, if possible one without any fit.
    causes: dict[str, Score] = {}
    for score in sorted(failed, key=lambda score: bool(score.picture)):
        causes.setdefault(re.sub(r"[^a-z]", "", score.failure.removeprefix(IN_A_FOLD).split(":")[0]), score)
    words = (
        f"{NO_FIT} marks {counted(len(failed), 'cell')} without a {'score' if validates(grid) else 'fit'}."
    )
    words += "".join(f" {score.failure}" for score in causes.values())
    if grid.can_open and any("ν" in score.failure and not score.picture for score in failed):
        words += " Open such a model to see which ν works."
    return notice(words, []) if failed else []


def _caveat(grid: Grid) -> list[Block]:
    doubts = [cause_in(score.doubt) for score in grid.scores if score.doubt]
    if not doubts:
        return []
    # A kernel's flaw has other numbers in each cell. The first stands for all.
    flawed = [doubt for doubt in doubts if FLAWED in doubt]
    causes = [*flawed[:1], *dict.fromkeys(doubt for doubt in doubts if FLAWED not in doubt)]
    fits = counted(len(doubts), "fit" if flawed else "approximate fit")
    if flawed:
        fits += f" that {'are' if len(doubts) > 1 else 'is'} not known to be optimal. In the first"
    words = f"≈ marks {fits}{':' if flawed else '.'} {' '.join(causes)}"
    return notice(words, remedies(grid.scene, words, (grid.first, grid.other)))


def _no_best(grid: Grid) -> list[Block]:
    scene, points, needed = grid.scene, grid.points, grid.measure.fewest_points
    if grid.folds is not None or (grid.by_held and points.is_test.sum() >= needed):
        return [text("No cell has a score, so none is the best.")]
    if grid.by_held:
        lack = (
            "R² needs two validation points, so there is" if points.is_test.any() else "No validation set, so"
        )
        return notice(
            f"{lack} no best cell. Bring a test file, or raise the test share.",
            offer(scene, "Use cross-validation", "choose", "folds"),
        )
    sizes = np.unique(points.members[~points.is_test], return_counts=True)[1]
    fewest, which = int(sizes.min()), {1: "data", 2: "smaller class"}.get(len(sizes), "smallest class")
    most = fewest // needed
    return notice(
        f"No cross-validation, so no best cell. "
        f"The {which} has {counted(fewest, 'training point')}, and each of the {scene.view.folds} "
        f"folds needs {'one' if needed == 1 else 'two for R²'}.",
        offer(scene, f"Use {most} folds", "folds", most) if most > 1 else [],
    )


def _winner(grid: Grid, best: Score) -> str:
    name = f"{grid.first_symbol} = {in_full(grid.first_labels[best.first], best.first)}"
    score = grid.measure.in_words(best.validation, grid.decimals)
    if grid.other:
        name += f", {grid.other_symbol} = {in_full(grid.other_labels[best.other], grid.written(best.other))}"
    if grid.by_held:
        count = int(grid.points.is_test.sum())
        right = f" ({round(best.validation * count):,} of {count:,})" if grid.measure.is_share else ""
        return (
            f"★ Best on the validation set: {name}, at {score}{right}. "
            "These points chose it, so that is no longer a test score."
        )
    test = (
        ""
        if np.isnan(best.test)
        else f" It then scores {grid.measure.in_words(best.test)} on the test points."
    )
    return f"★ Best by cross-validation: {name}, at {score}.{test}"


def _tie(grid: Grid) -> str:
    if len(grid.tied) < 2:
        return ""
    rule = f"the smallest {grid.first_symbol} wins" + f", then the smallest {grid.other_symbol}" * bool(
        grid.other
    )
    # Equal counts of right answers, summed in another order, can differ in the last bit.
    rule = rule if grid.best is grid.tied[0] else "rounding in the mean of the folds decides"
    # GridSearchCV goes through its settings in alphabetical order, and so takes ν last.
    likeness = "as in scikit-learn, " * (grid.first == "C" or not grid.other)
    return f" It ties with {counted(len(grid.tied) - 1, 'other cell')} (☆); {likeness}{rule}."


boards = _view(grid_pictures.boards, "shown", "colour")
heat_maps = _view(grid_pictures.heat_maps)
curves = _view(grid_pictures.curves)
