"""The grid's downloads: its scores, and the folds that gave them."""

import numpy as np

from svm_playground.scene.rbf_width import sigma_of
from svm_playground.views.grid import Grid


def csv(grid: Grid) -> str:
    folds = [f"fold_{k + 1}" for k in range(len(grid.scores[0].folds))] if grid.scores else []
    other, rule = [grid.other] * bool(grid.other), grid.scene.view.rule
    held_out = ["validation_accuracy"] if grid.by_held else ["test_accuracy", "cv_accuracy", *folds]
    header = ["C", *other, *["sigma"] * grid.in_sigma, "train_accuracy", *held_out]
    lines = [[*header, "support_vectors", "training_points", "rule_for_b", "certified", "verdict"]]
    for score in grid.scores:
        numbers = [
            score.C,
            *[score.other] * len(other),
            *([sigma_of(score.other)] if grid.in_sigma else []),
            score.train,
            *([score.validation] if grid.by_held else [score.test, score.validation, *score.folds]),
            score.supports,
            len(grid.points.training_signs),
        ]
        cells = ["" if np.isnan(number) else f"{number:.12g}" for number in numbers]
        # The certificate is for the optimal b. It says nothing of another.
        is_certified = not score.doubt and rule == "optimal"
        lines.append([*cells, rule, str(is_certified).lower(), grid.diagnosis(score)])
    return "".join(",".join(line) + "\n" for line in lines)


def folds_csv(grid: Grid) -> str:
    """The training points that were searched, each with the fold that scored it."""
    assert grid.folds is not None
    points, axes = grid.points, ["x1"] if grid.points.has_one_feature else ["x1", "x2"]
    coordinates = points.training_X.T[: len(axes)]
    columns = points.training_numbers, *coordinates, points.training_signs, grid.folds + 1
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return "".join(",".join(map(str, line)) + "\n" for line in (["point", *axes, "y", "fold"], *rows))
