"""The grid's downloads: its scores, and the folds that gave them."""

import numpy as np

from svm_playground.scene.rbf_width import sigma_of
from svm_playground.scene.task_settings import SEVERAL
from svm_playground.views.grid import Grid


def csv(grid: Grid) -> str:
    folds = [f"fold_{k + 1}" for k in range(len(grid.scores[0].folds))] if grid.scores else []
    other, rule = [grid.other] * bool(grid.other), "mean" if grid.is_mean_rule else "optimal"
    # Each column's name, and its field of a Score.
    held_out = {"validation": "validation"} if grid.by_held else {"test": "test"}
    parts = {"train": "train", **held_out}
    parts |= {"cv": "validation"} if grid.measure.is_score and not grid.by_held else {}
    measured = [f"{name}_{grid.measure.column}" for name in parts]
    header = [grid.first, *other, *["sigma"] * grid.in_sigma, *measured, *folds]
    lines = [[*header, "support_vectors", "training_points", "rule_for_b", "certified", "verdict"]]
    for score in grid.scores:
        numbers = [
            score.first,
            *[score.other] * len(other),
            *([sigma_of(score.other)] if grid.in_sigma else []),
            *(getattr(score, part) for part in parts.values()),
            *score.folds,
            score.supports,
            len(grid.points.training_signs),
        ]
        cells = ["" if np.isnan(number) else f"{number:.12g}" for number in numbers]
        # The certificate is for the optimal b. It says nothing of another.
        is_certified = not (score.doubt or score.failure or grid.is_mean_rule)
        verdict = "no fit" if score.failure else grid.diagnosis(score)
        lines.append([*cells, rule, str(is_certified).lower(), verdict])
    return "".join(",".join(line) + "\n" for line in lines)


def folds_csv(grid: Grid) -> str:
    """The training points that were searched, each with its inputs, its y and the fold that scored it."""
    assert grid.folds is not None
    points = grid.points.among(~grid.points.is_test)
    inputs = points.input_values.T
    y = (
        points.members + 1
        if points.task == SEVERAL
        else points.signs
        if points.has_classes
        else points.X[:, 1]
    )
    header = ["point", *(f"x{place + 1}" for place in range(len(inputs))), "y", "fold"]
    columns = points.training_numbers, *inputs, y, grid.folds + 1
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return "".join(",".join(map(str, line)) + "\n" for line in (header, *rows))
