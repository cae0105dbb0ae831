"""The grid as small boards, as heat maps and as validation curves."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_playground.blocks import charts, row, text
from svm_playground.blocks.kinds import Block, SmallBoard
from svm_playground.drawing.packing import packed
from svm_playground.scene.action_types import Action
from svm_playground.typesetting.glossary import untaught
from svm_playground.views.advice import offer
from svm_playground.views.grid import Grid
from svm_playground.views.grid_search import Score
from svm_playground.views.small_boards import sheet, small_window
from svm_playground.wording import capitalised

_SYMBOLS = {"best": "★", "underfits": "▽", "overfits": "▲", "": ""}
NO_FIT = "∅"
_MOST_POINTS_SHOWN, _MOST_POINTS_IN_ALL = 200, 8_000
# With more values on a side than this, there is room only for what chooses the best cell.
_ROOMY = 8


def validates(grid: Grid) -> bool:
    """Until a lesson has taught cross-validation, the grid has no folds and no best cell."""
    return grid.measure.is_score and "validation" not in untaught(grid.scene.view)


def _is_dense(grid: Grid) -> bool:
    return bool(grid.other) and max(len(grid.firsts), len(grid.others)) > _ROOMY


def _symbol(grid: Grid, score: Score, judges: bool) -> str:
    verdict = _SYMBOLS[grid.diagnosis(score)] or "☆" * (score in grid.tied)
    return NO_FIT * bool(score.failure) + verdict * judges + "≈" * bool(score.doubt)


def _validation(grid: Grid, score: Score) -> str:
    return "no score" if score.failure else grid.measure.written(score.validation, grid.decimals)


def _chooser(grid: Grid) -> str:
    return "validation" if grid.by_held else "cross-validation"


def boards(grid: Grid) -> list[Block]:
    view, judges, is_dense, measure = grid.scene.view, validates(grid), _is_dense(grid), grid.measure
    has_held = bool(grid.points.is_test.sum() >= measure.fewest_points)
    can_choose = judges and (has_held if grid.by_held else grid.folds is not None)
    as_predicted = view.colour == "predicted" and grid.points.has_classes
    is_test, held_out = view.shown == "test", "validation" if grid.by_held else "test"
    wanted = np.flatnonzero(grid.points.is_test == is_test)
    most = min(_MOST_POINTS_SHOWN, _MOST_POINTS_IN_ALL // len(grid.in_rows))
    shown = wanted[np.linspace(0, len(wanted) - 1, min(len(wanted), most)).astype(int)]

    def cell(score: Score | None) -> SmallBoard:
        if score is None:
            return {"label": "Not fitted yet", "caption": "", "actions": []}
        train, test = (
            "" if np.isnan(value) else f"{name} {measure.written(value, 0)}"
            for name, value in (("train", score.train), ("test", score.test))
        )
        top, aside = train or "no fit", test * (is_test or not measure.is_score)
        if can_choose:
            # With the verdict's decimals: whole percents would hide why the star is where it is.
            top, aside = _validation(grid, score), test if is_test and not grid.by_held else train
        caption = f"{_symbol(grid, score, judges)} {top}".strip()
        verdict = grid.diagnosis(score) * judges
        value = score.validation if can_choose else score.train
        brief = _symbol(grid, score, judges) + ("" if np.isnan(value) else measure.bare(value))
        return {
            "label": " ".join(
                filter(
                    None,
                    (f"{grid.name(score)}:", caption, aside, verdict, score.failure and f"({score.failure})"),
                )
            ),
            "aside": aside,
            "caption": brief if is_dense else caption if grid.other else f"{grid.name(score)} · {caption}",
            "best": verdict == "best",
            "actions": grid.opens(score),
            "picture": score.picture,
            "signs": packed(score.predicted(shown), "i1") if as_predicted and score.picture else None,
        }

    cells = list(map(cell, grid.in_rows))
    columns, rows = [""] * min(len(cells), 4), []
    if grid.other:
        # Many columns have room for the symbol only once.
        columns = [
            label if is_dense and place else f"{grid.other_symbol} = {label}"
            for place, label in enumerate(grid.other_labels.values())
        ]
        rows = [f"{grid.first_symbol} = {label}" for label in grid.first_labels.values()]
    note = f"Each board gives its {_chooser(grid) if can_choose else 'training'} {measure.name}"
    if not measure.is_score:
        note = "Choose a model to open it. " * grid.can_open + f"Each board gives the {measure.name}"
    note += " in %." if is_dense and measure.is_share else "."
    if grid.points.is_wide:
        note += (
            f" Its picture is a slice, and its numbers come from all {len(grid.points.input_names)} columns."
        )
    if not len(wanted):
        note += f" There are no {held_out} points."
    elif len(shown) < len(wanted):
        note += f" It draws {len(shown)} of the {len(wanted):,} {held_out if is_test else 'training'} points."
    picture = sheet(grid.points, shown, small_window(grid.scene), cells, columns, rows, opens=grid.can_open)
    return [picture, *_note(grid, note)]


def _note(grid: Grid, words: str = "") -> list[Block]:
    words = f"{words} {grid.measure.meaning}".strip()
    return [text(words, "note")] * bool(words)


def _clicks(grid: Grid) -> list[list[Action]]:
    return [grid.opens(score) if score else [] for score in grid.in_rows if grid.can_open]


def heat_maps(grid: Grid) -> list[Block]:
    parts = {"train": "Training"} | ({} if grid.by_held else {"test": "Test"})
    if grid.measure.is_score:
        parts["validation"] = "Validation" if grid.by_held else f"{grid.scene.view.folds}-fold"
    titles = {name: f"{part} {grid.measure.name}" for name, part in parts.items()}
    titles["supports"] = "Support vectors"
    maps = {name: _heat_map(grid, name, title) for name, title in titles.items()}
    if _has_large_map(grid):
        return [row(maps.pop("validation"), *maps.values(), look="maps"), *_note(grid)]
    pairs = list(maps.values())
    return [row(*pairs[:2]), row(*pairs[2:]), *_note(grid)]


def _has_large_map(grid: Grid) -> bool:
    return grid.measure.is_score and (_is_dense(grid) or (grid.by_held and bool(grid.other)))


def _cell_axis(title: str, labels: Collection[str], step: int) -> dict[str, Any]:
    ticks = {"tickvals": list(range(len(labels)))[::step], "ticktext": list(labels)[::step]}
    return charts.categories(title, range(len(labels))) | ticks


def _heat_map(grid: Grid, name: str, title: str) -> Block:
    values, is_count, chooses = grid.table(name), name == "supports", name == "validation"
    measure = grid.measure
    is_beside, longest = _has_large_map(grid) and not chooses, max(values.shape)
    # Beside a large map, the others give their numbers under the pointer.
    is_bare, is_crowded = is_beside and longest > 5, is_beside or longest > _ROOMY
    words, hovers = np.full((2, values.size), "", dtype=object)
    for place, (score, value) in enumerate(zip(grid.in_rows, values.flat, strict=True)):
        if score and not np.isnan(value):
            # A model that lacks only a fold's fit has its other numbers.
            symbol = _symbol(grid, score, chooses).removeprefix(NO_FIT)
            whole = f"{value:,.0f}" if is_count else measure.written(value)
            brief = symbol + (whole if is_count else measure.bare(value).replace("100.0", "100"))
            words[place] = symbol if is_bare else brief if is_crowded else f"{symbol} {whole}".strip()
            hovers[place] = f"{grid.name(score)}: {_validation(grid, score) if chooses else whole}"
    has_failed = [bool(score and score.failure) for score in grid.in_rows]
    layers = [
        np.reshape(layer, values.shape) for layer in (values, words, hovers, range(values.size), has_failed)
    ]
    # On its side, a lone ν reads as ">".
    rows_title = "value of ν" if grid.first == "nu" else grid.first_symbol
    across, down = (
        _cell_axis(symbol, labels.values(), 1 + is_bare * (len(labels) // 4))
        for symbol, labels in ((grid.other_symbol, grid.other_labels), (rows_title, grid.first_labels))
    )
    if not grid.other:
        layers, across, down = [layer.T for layer in layers], down, {"visible": False}
    values, words, hovers, places, failed = layers
    trace = {
        "type": "heatmap",
        **{"z": charts.numbers(values), "text": words.tolist(), "customdata": places.tolist()},
        **{
            "texttemplate": "%{text}",
            "textfont": {
                "color": "#1c2230",
                "size": 11 if is_crowded or (longest > 6 and not grid.by_held) else 13,
            },
        },
        "zmin": 0 if is_count else measure.by_chance(grid.points),
        "zmax": len(grid.points.training_signs) if is_count else 1,
        "colorscale": [[0, "#f1eefb"], [1, "#a893ec"]]
        if is_count or not measure.is_score
        else [[0, "#f4f1ea"], [0.7, "#b9e2d8"], [1, "#45bba6"]],
        **{"showscale": False, "xgap": 2 * (not is_bare), "ygap": 2 * (not is_bare)},
        **{
            "hovertext": hovers.tolist(),
            "hovertemplate": "%{hovertext}<extra></extra>",
            "hoverongaps": False,
        },
    }
    if grid.is_done and np.isnan(values).all():
        lacks_fits, has_some = all(score.failure for score in grid.scores), grid.points.is_test.any()
        is_few = has_some or (chooses and not grid.by_held)
        title += (
            ": no fits" if lacks_fits and grid.scores else ": too few points" if is_few else ": no points"
        )
    elif is_crowded and measure.is_share and not (is_count or is_bare):
        title += ", in %"
    layout = {"title": {"text": title}, "xaxis": across, "yaxis": down | {"range": [len(values) - 0.5, -0.5]}}
    if is_bare:
        layout |= {axis: layout[axis] | {"title": {"text": ""}} for axis in ("xaxis", "yaxis")}
        layout["margin"] = {"l": 30, "r": 10, "t": 24, "b": 20}
    traces = [trace, *_gap_marks(failed & np.isnan(values))]
    return charts.figure(f"{title}, as a heat map.", traces, layout, clicks=_clicks(grid))


def _gap_marks(is_gap: NDArray[np.bool_]) -> list[charts.Trace]:
    """Not the map's own text, whose colour suits its cells but not a dark page."""
    down, across = np.nonzero(is_gap)
    marks = charts.line(
        across, down, charts.MUTED, mode="text", text=NO_FIT, textfont={"color": charts.MUTED}
    )
    return [marks] if len(down) else []


def curves(grid: Grid) -> list[Block]:
    if not grid.measure.is_score:
        way = offer(grid.scene, "Show the small boards", "view", "sheet")
        return [row(text("Without a score there are no validation curves.", "task"), *way)]
    if (best := grid.best) is None:
        return []
    scores = [score for score in grid.in_rows if score]
    fixed = f"at {grid.other_symbol} = {grid.other_labels[best.other]}" if grid.other else ""
    figures = [
        _curve(grid, [score for score in scores if score.other == best.other], grid.first_symbol, fixed)
    ]
    if grid.other:
        along_other = [score for score in scores if score.first == best.first]
        fixed = f"at {grid.first_symbol} = {grid.first_labels[best.first]}"
        figures.append(_curve(grid, along_other, grid.other_symbol, fixed))
    band = f"The band runs from the worst to the best of the {grid.scene.view.folds} folds."
    return [row(*figures), *_note(grid, band * (not grid.by_held))]


def _curve(grid: Grid, scores: Sequence[Score], symbol: str, title: str) -> Block:
    assert grid.best
    is_first, measure = symbol == grid.first_symbol, grid.measure
    *x, best_x = (score.first if is_first else grid.written(score.other) for score in (*scores, grid.best))
    traces = [
        charts.line(x, [score.train for score in scores], charts.MUTED, "training", dash="dash"),
        charts.line(
            x,
            [score.validation for score in scores],
            charts.TEAL,
            _chooser(grid),
            3,
            mode="lines+markers",
            marker={"size": 9},
            customdata=list(map(grid.in_rows.index, scores)),
            hoverinfo="all",
            hovertext=[f"{grid.name(score)}: {_validation(grid, score)}" for score in scores],
            hovertemplate="%{hovertext}<extra></extra>",
        ),
        charts.dot(best_x, grid.best.validation, charts.INK, "best", "star", 17),
    ]
    if not grid.by_held:
        scored = [at for at, score in zip(x, scores, strict=True) if not score.failure]
        folds = np.array([score.folds for score in scores if not score.failure])
        outline, tint = np.append(folds.min(axis=1), folds.max(axis=1)[::-1]), "rgba(20,160,140,0.18)"
        traces.insert(
            0,
            charts.line(scored + scored[::-1], outline, charts.TEAL, width=0, fill="toself", fillcolor=tint),
        )
    labels, step = list((grid.first_labels if is_first else grid.other_labels).values()), 1 + (len(x) > 11)
    # Where only every second value is named, the best is one of them.
    named = slice(x.index(best_x) % step, None, step)
    ticks = {
        "tickvals": x[named],
        "ticktext": labels[named],
        "type": "linear" if symbol == "degree" else "log",
    }
    up: dict[str, Any] = {"tickformat": ".0%"} if measure.is_share else {}
    # R² has no lower bound, and one wild fold would flatten all the rest.
    floor = min(grid.best.validation, 0) - 0.5
    if any((np.append(score.folds, score.validation) < floor).any() for score in scores):
        up["range"] = [floor, 1.05]
    layout = {
        "xaxis": charts.axis(f"{symbol}   ({title})" if title else symbol, **ticks),
        "yaxis": charts.axis(measure.name, **up, showgrid=True),
    }
    return charts.figure(
        f"{capitalised(measure.name)} against {symbol}.", traces, layout, clicks=_clicks(grid)
    )
