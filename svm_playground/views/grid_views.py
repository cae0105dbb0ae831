"""The grid as small boards, as heat maps and as validation curves."""

from collections.abc import Callable

import numpy as np

from svm_playground.blocks import button, charts, choice, entry, progress, row, text
from svm_playground.blocks.kinds import Block, SmallBoard
from svm_playground.drawing.packing import packed
from svm_playground.readout import accuracy
from svm_playground.scene.action_types import Action
from svm_playground.scene.fits import Classifier, Fit, Fitted, Unfitted, missing_class
from svm_playground.scene.rbf_width import SETTABLE, sigma_of
from svm_playground.scene.state import Scene
from svm_playground.typesetting.glossary import untaught
from svm_playground.views.advice import notice, offer, remedies
from svm_playground.views.content import Content, no_fit, refused
from svm_playground.views.examples import example
from svm_playground.views.grid import Grid, Score, diagnosis, grid_of
from svm_playground.views.small_boards import sheet, small_window
from svm_playground.wording import counted, short

# This seed's split is a little unbalanced, as most are. An exactly balanced one would hide the effect.
REFERENCE = (
    "data=four-gaussians&seed=18&kernel=rbf&solver=dual&Cs=0.01,0.1,0.5,1&gammas=10,50,100,500&view=scores"
)
_SYMBOLS = {"best": "★", "underfits": "▽", "overfits": "▲", "": ""}
_MOST_POINTS_SHOWN = 200
_WHY_RULES_DIFFER = (
    "The mean rule averages $b$ over all support vectors, "
    "which is not optimal once some $αᵢ$ are at $C$. At small $C$ "
    "every $αᵢ$ of the smaller class is at $C$, "
    "so the optimal $b$ moves towards ±1 and the larger class wins everywhere; "
    "the mean rule stays near 0, and can score better by luck."
)


def _view(
    body: Callable[[Scene, Grid], list[Block]], *controls: str
) -> Callable[[Scene, Fit, bool], Content]:
    def content(scene: Scene, fit: Fit, at_rest: bool) -> Content:
        if unfitted := missing_class(fit.points):
            return no_fit(scene, unfitted)
        grid = grid_of(scene, advance=at_rest)
        total = len(grid.Cs) * len(grid.others)
        status = _verdict(scene, grid) if grid.is_done else [progress(len(grid.scores), total, "Fitting")]
        is_reference = scene.data.data == "four-gaussians" and grid.others == (10, 50, 100, 500)
        extras = [
            button("Download CSV", [], download={"name": "svm-grid.csv", "text": csv(grid)})
        ] * grid.is_done
        blocks = [
            _entries(scene, grid),
            *status,
            *body(scene, grid),
            row(*map(choice, (*controls, "rule")), example("Reference experiment", REFERENCE), *extras),
            *([text(_WHY_RULES_DIFFER, "note")] if is_reference or scene.view.rule == "mean" else []),
        ]
        return Content(blocks, working=not grid.is_done)

    return content


def mean_rule_notice(scene: Scene, fit: Classifier | Unfitted) -> str:
    """Why the board's score is not that of the cell that opened it."""
    if scene.view.rule != "mean" or not isinstance(fit, Fitted):
        return ""
    mean, optimal = (accuracy(each, test=False)[0] for each in (fit.with_mean_rule(), fit))
    return (
        f"This board uses the optimal $b$, and its train accuracy is {optimal}. The Explore page is set to "
        f"the mean rule for $b$, which gives {mean} but is not the SVM's optimum."
    )


def _entries(scene: Scene, grid: Grid) -> Block:
    others = "sigmas" if grid.in_sigma else f"{grid.other}s"
    lists = {"Cs": grid.Cs} | ({others: tuple(map(grid.written, grid.others))} if grid.other else {})
    entries = [entry(name, SETTABLE[name].write(values).replace(",", ", ")) for name, values in lists.items()]
    folds = [entry("folds", str(scene.view.folds))] * _validates(scene)
    return row(*entries, *folds, shares=[None] * len(entries) + [0])


def _validates(scene: Scene) -> bool:
    """Until a lesson has taught cross-validation, the grid has no folds and no best cell."""
    return "validation" not in untaught(scene.view)


def _verdict(scene: Scene, grid: Grid) -> list[Block]:
    varied = ("C", grid.other)
    if grid.refusal:
        return refused(scene, grid.refusal, varied)
    if not _validates(scene):
        return []
    if (best := grid.best) is None:
        fewest = min(int(np.sum(grid.points.training_signs == sign)) for sign in (-1, 1))
        return notice(
            f"No cross-validation, so no best cell. "
            f"The smaller class has {counted(fewest, 'training point')}, and each of the {scene.view.folds} "
            "folds needs one.",
            offer(scene, f"Use {fewest} folds", "folds", fewest) if fewest > 1 else [],
        )
    is_mean = grid.rule == "mean"
    words = "These scores use the mean rule for $b$, which is not optimal. " * is_mean
    words += f"★ Best by cross-validation: {grid.name(best)}, at {best.validation:.1%}."
    if not np.isnan(best.test):
        words += f" It then scores {best.test:.1%} on the test points."
    words += (
        " ▽ underfits, ▲ overfits."
        + f" Choose a model to open it{' with its optimal $b$' * is_mean}." * grid.can_open
    )
    if rough := sum(not score.certified for score in grid.scores):
        words += f" ≈ marks {counted(rough, 'approximate fit')}."
    return [row(text(words), *(remedies(scene, words, varied) if rough else []))]


def _symbol(score: Score, best: Score | None) -> str:
    return _SYMBOLS[diagnosis(score, best)] + "≈" * (not score.certified)


def csv(grid: Grid) -> str:
    folds = [f"fold_{k + 1}" for k in range(len(grid.scores[0].folds))] if grid.scores else []
    other, best = [grid.other] * bool(grid.other), grid.best
    lines = [
        [
            "C",
            *other,
            *["sigma"] * grid.in_sigma,
            "train_accuracy",
            "test_accuracy",
            "cv_accuracy",
            *folds,
            "support_vectors",
            "training_points",
            "rule_for_b",
            "certified",
            "verdict",
        ]
    ]
    for score in grid.scores:
        numbers = [
            score.C,
            *[score.other] * len(other),
            *([sigma_of(score.other)] if grid.in_sigma else []),
            score.train,
            score.test,
            score.validation,
            *score.folds,
            score.supports,
            len(grid.points.training_signs),
        ]
        cells = ["" if np.isnan(number) else f"{number:.10g}" for number in numbers]
        # The certificate is for the optimal b. It says nothing of another.
        is_certified = score.certified and grid.rule == "optimal"
        lines.append([*cells, grid.rule, str(is_certified).lower(), diagnosis(score, best)])
    return "".join(",".join(line) + "\n" for line in lines)


def _boards(scene: Scene, grid: Grid) -> list[Block]:
    view, best = scene.view, grid.best if _validates(scene) else None
    has_folds = _validates(scene) and any(len(score.folds) for score in grid.scores)
    wanted = np.flatnonzero(grid.points.is_test == (view.shown == "test"))
    shown = wanted[np.linspace(0, len(wanted) - 1, min(len(wanted), _MOST_POINTS_SHOWN)).astype(int)]

    def cell(score: Score | None) -> SmallBoard:
        if score is None:
            return {"label": "Not fitted yet", "caption": "", "actions": []}
        train, test = f"train {score.train:.0%}", "" if np.isnan(score.test) else f"test {score.test:.0%}"
        is_test = view.shown == "test"
        top, aside = train, test * is_test
        if has_folds:
            # To one decimal, as in the verdict: whole percents would hide why the star is where it is.
            top, aside = f"{score.validation:.1%}", test if is_test else train
        caption = f"{_symbol(score, best)} {top}".strip()
        return {
            "label": " ".join(filter(None, (f"{grid.name(score)}:", caption, aside, diagnosis(score, best)))),
            "aside": aside,
            "caption": caption if grid.other else f"{grid.name(score)} · {caption}",
            "best": score is best,
            "actions": grid.opens(score),
            "picture": score.picture,
            "signs": packed(score.predicted[shown], "i1") if view.colour == "predicted" else None,
        }

    cells = [cell(grid.at(i, j)) for i in range(len(grid.Cs)) for j in range(len(grid.others))]
    columns = (
        [f"{grid.other_symbol} = {short(grid.written(value))}" for value in grid.others]
        if grid.other
        else [""] * min(len(cells), 4)
    )
    rows = [f"C = {short(C)}" for C in grid.Cs] if grid.other else []
    which = "test" if view.shown == "test" else "training"
    note = f"Each board gives its {'cross-validation' if has_folds else 'training'} accuracy at the top."
    if not len(wanted):
        note += " There are no test points."
    elif len(shown) < len(wanted):
        note += f" It draws {len(shown)} of the {len(wanted)} {which} points."
    boards = sheet(grid.points, shown, small_window(scene), cells, columns, rows, opens=grid.can_open)
    return [boards, text(note, "note")]


def _clicks(grid: Grid) -> list[list[Action]]:
    return [grid.opens(score) for score in grid.scores if grid.can_open]


def _heat_maps(scene: Scene, grid: Grid) -> list[Block]:
    titles = {
        "train": "Training accuracy",
        "test": "Test accuracy",
        "validation": f"{scene.view.folds}-fold accuracy",
        "supports": "Support vectors",
    }
    maps = [_heat_map(grid, name, title) for name, title in titles.items()]
    return [row(*maps[:2]), row(*maps[2:])]


def _heat_map(grid: Grid, name: str, title: str) -> Block:
    values, best, is_count = grid.table(name), grid.best, name == "supports"
    digits = ".1%" if len(grid.others) <= 6 else ".0%"
    words = np.full(values.shape, "", dtype=object)
    for i, j in np.argwhere(~np.isnan(values)):
        score = grid.at(i, j)
        symbol = _symbol(score, best if name == "validation" else None) if score else ""
        words[i, j] = f"{symbol} {format(values[i, j], '.0f' if is_count else digits)}".strip()
    places = np.arange(values.size).reshape(values.shape[::-1]).T
    across = charts.categories(grid.other_symbol, list(map(grid.written, grid.others)))
    down = charts.categories("C", grid.Cs)
    if not grid.other:
        values, words, places, across, down = (
            values.T,
            words.T,
            places.T,
            down,
            {"visible": False, "range": [0, 1]},
        )
    trace = {
        "type": "heatmap",
        **{"z": charts.numbers(values), "text": words.tolist(), "customdata": places.tolist()},
        **{
            "texttemplate": "%{text}",
            "textfont": {"color": "#1c2230", "size": 13 if len(values) < 8 else 11},
        },
        **{"zmin": 0 if is_count else 0.5, "zmax": len(grid.points.training_signs) if is_count else 1},
        "colorscale": [[0, "#f1eefb"], [1, "#a893ec"]]
        if is_count
        else [[0, "#f4f1ea"], [0.7, "#b9e2d8"], [1, "#45bba6"]],
        **{"showscale": False, "xgap": 2, "ygap": 2, "hoverinfo": "none"},
    }
    if grid.is_done and np.isnan(values).all():
        title += ": no test points" if name == "test" else ": too few points"
    layout = {"title": {"text": title}, "xaxis": across, "yaxis": down | {"range": [len(values) - 0.5, -0.5]}}
    return charts.figure(f"{title}, as a heat map.", [trace], layout, clicks=_clicks(grid))


def _curves(scene: Scene, grid: Grid) -> list[Block]:
    if (best := grid.best) is None:
        return []
    along_C = [place for place, score in enumerate(grid.scores) if score.other == best.other]
    fixed = f"at {grid.other_symbol} = {short(grid.written(best.other))}" if grid.other else ""
    figures = [_curve(grid, along_C, "C", fixed)]
    if grid.other:
        along_other = [place for place, score in enumerate(grid.scores) if score.C == best.C]
        figures.append(_curve(grid, along_other, "other", f"at C = {short(best.C)}"))
    return [
        row(*figures),
        text(f"The band runs from the worst to the best of the {scene.view.folds} folds.", "note"),
    ]


def _curve(grid: Grid, places: list[int], name: str, title: str) -> Block:
    scores = [grid.scores[place] for place in places]
    assert grid.best
    *x, best_x = (score.C if name == "C" else grid.written(score.other) for score in (*scores, grid.best))
    folds = np.array([score.folds for score in scores])
    outline = np.append(folds.min(axis=1), folds.max(axis=1)[::-1])
    traces = [
        charts.line(
            x + x[::-1], outline, charts.TEAL, width=0, fill="toself", fillcolor="rgba(20,160,140,0.18)"
        ),
        charts.line(x, [score.train for score in scores], charts.MUTED, "training", dash="dash"),
        charts.line(
            x,
            folds.mean(axis=1),
            charts.TEAL,
            "cross-validation",
            3,
            mode="lines+markers",
            marker={"size": 9},
        )
        | {"customdata": places, "hoverinfo": "all", "hovertemplate": "%{y:.1%}<extra></extra>"},
        charts.dot(best_x, grid.best.validation, charts.INK, "best", "star", 17),
    ]
    symbol = "C" if name == "C" else grid.other_symbol
    ticks = {
        "tickvals": x,
        "ticktext": [short(value) for value in x],
        "type": "linear" if symbol == "degree" else "log",
    }
    layout = {
        "xaxis": charts.axis(f"{symbol}   ({title})" if title else symbol, **ticks),
        "yaxis": charts.axis("accuracy", tickformat=".0%", showgrid=True),
    }
    return charts.figure(f"Accuracy against {symbol}.", traces, layout, clicks=_clicks(grid))


boards = _view(_boards, "shown", "colour")
heat_maps = _view(_heat_maps)
curves = _view(_curves)
