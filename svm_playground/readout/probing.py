"""What a task's fit says of one place in the slice."""

import numpy as np

from svm_playground.scene.task_fits import Curve, Region, TaskFit, Voting
from svm_playground.wording import class_labels, counted, level, short


@np.errstate(over="ignore", invalid="ignore")
def reading_at(fit: TaskFit, place: tuple[float, float]) -> tuple[str, list[tuple[str, str]]] | None:
    """A heading and some labelled values, as plain text. None where f has no value."""
    xs, ys = np.array(place)[:, None]
    if isinstance(fit, Curve):
        ours, straight = (float(fit.along(xs, each)[0]) for each in (fit.decisions[0], fit.least_squares))
        said = (
            f"At {short(place[0], 4)} the curve predicts {short(ours, 4)}",
            [("Least squares", short(straight, 4))],
        )
        return said if np.isfinite(ours) else None
    values = np.hstack([fit.grid(decision, xs, ys) for decision in fit.decisions])
    if not np.isfinite(values).all():
        return None
    if isinstance(fit, Region):
        f = fit.tidied(values)[0, 0]
        return f"f = {short(f)}: {'in the region' if f >= 0 else 'an outlier'}", []
    assert isinstance(fit, Voting)
    names, f = class_labels(fit.points.class_names), values[0]
    winner = names[fit.winners(values)[0]]
    if fit.focus is not None:
        side = fit.contests[fit.focus][int(f[fit.focus] > 0)]
        heading = f"f = {level(f[fit.focus])}: {'the rest' if side is None else names[side]}"
        return heading, [("All the SVMs choose", winner)] * (len(f) > 1)
    if fit.is_against_rest:
        rows = [
            (names[contest.plus], f"f = {level(value)}")
            for contest, value in zip(fit.contests, f, strict=True)
        ]
        return f"{winner} has the largest f", rows
    rows = [
        (name, counted(int(votes), "vote")) for name, votes in zip(names, fit.votes(values)[0], strict=False)
    ]
    return f"A tie: {winner} comes first" if fit.is_tied(values)[0] else f"{winner} wins", rows
