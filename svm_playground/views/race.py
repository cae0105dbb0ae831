"""Primal against dual, timed on this computer as the number of points and of features vary."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice, product
from typing import NamedTuple

import numpy as np

from svm_core import linalg
from svm_core.fitting import read_problem
from svm_core.interruption import checkpoint, own_seconds
from svm_core.solvers import interior_point
from svm_core.solvers.dual import Dual
from svm_core.solvers.primal import Primal
from svm_playground.blocks import button, charts, row, setting, slider, text
from svm_playground.blocks.kinds import Block
from svm_playground.scene.fits import Fit
from svm_playground.scene.memo import Memo
from svm_playground.scene.state import Scene
from svm_playground.views.content import Content
from svm_playground.views.jobs import Job
from svm_playground.views.stopping import Stop
from svm_playground.wording import short

# A browser has no fast linear algebra, and would need most of a minute for steps of 1,000 equations.
POINTS = (30, 100, 300, 1000) if linalg.scipy else (30, 100, 300)
FEATURES = (2, 10, *POINTS)
_TIE = 1.25


class Heat(NamedTuple):
    """Each program's milliseconds, and the optimum that it found."""

    primal_time: float
    dual_time: float
    primal_value: float
    dual_value: float


def heat(n: int, d: int, seed: int = 0) -> Heat:
    signs = np.resize([1.0, -1.0], n)
    X = (np.random.RandomState(seed).standard_normal((n, d)) + signs[:, None] / math.sqrt(d)) / math.sqrt(d)
    problem = read_problem(X, signs)
    times, values = [], []
    for build in (lambda: Primal(problem, problem.K.X), lambda: Dual(problem, None)):
        attempts: list[float] = []
        # Short runs are repeated.
        while len(attempts) < 3 and sum(attempts) < 0.04:
            began = own_seconds()
            for step in interior_point.interior_point_steps(build(), np.zeros(n)):
                last = step
                checkpoint()
            attempts.append(own_seconds() - began)
        times.append(max(1000 * min(attempts), 0.01))
        values.append(abs(last.detail.progress.primal_cost))
    return Heat(times[0], times[1], values[0], values[1])


def _heats(seed: int, done: Sequence[Heat] = ()) -> Iterator[Heat]:
    return (heat(n, d, seed) for n, d in islice(product(POINTS, FEATURES), len(done), None))


_jobs: Memo[Job[Heat]] = Memo(32)


def _unused_seed(seed: int) -> int:
    """Visitors share finished races, and "again" must run a new one."""
    later = (number % 10**6 for number in count(seed + 1))
    return next(number for number in later if _jobs.known(number) is None)


def content(scene: Scene, _: Fit, at_rest: bool) -> Content:
    seed = scene.view.question
    rest, stop = partial(_heats, seed), Stop(scene, ("race", seed))
    job = _jobs.get(seed, lambda: Job(rest, rest))
    if at_rest and not stop.is_pressed:
        job.advance()
    heats, times = list(job.results), np.full((len(POINTS), len(FEATURES), 2), np.nan)
    for place, each in enumerate(heats):
        times[divmod(place, len(FEATURES))] = each.primal_time, each.dual_time
    chosen = min(scene.view.position, len(POINTS) - 1)
    blocks = [
        text(
            "A primal step solves $d + 1$ equations, and a dual step $n$. "
            "So the primal wins when $n$ is much the larger, and the dual when $d$ is.",
            "lead",
        ),
        *([] if job.is_done else [stop.beside_progress(len(heats), times.size // 2, "Racing")]),
        row(_winners(times), _times(times[chosen], POINTS[chosen])),
        row(
            slider("position", 0, len(POINTS) - 1, 1, f"{POINTS[chosen]:,}", label="Points n"),
            button("Race again", setting(question=_unused_seed(seed)) if job.is_done else []),
        ),
        text(
            f"Measured here with {interior_point.BACK_END}, on random data with $d$ features, "
            "the linear kernel and $C = 1$. "
            "This dual is the textbook's, which sees only the $n × n$ Gram matrix. "
            "The playground's own is faster when there are few features. "
            "At $d = n$ the dual is ahead, since the primal must build its equations anew at each step. "
            "Short times are noisy, so a small problem's winner can change from race to race.",
            "note",
        ),
    ]
    return Content(blocks, working=not (job.is_done or stop.is_pressed))


def verdict(primal: float, dual: float) -> str:
    if math.isnan(primal):
        return ""
    ratio = max(primal / dual, dual / primal)
    return "tie" if ratio < _TIE else f"{'primal' if primal < dual else 'dual'}<br>{short(ratio, 2)}×"


def _winners(times: np.ndarray) -> Block:
    trace = {
        "type": "heatmap",
        "z": charts.numbers(np.log10(times[..., 1] / times[..., 0])),
        "text": [[verdict(*pair) for pair in line] for line in times],
        "texttemplate": "%{text}",
        "textfont": {"color": charts.INK, "size": 14},
        "customdata": [[place] * len(FEATURES) for place in range(len(POINTS))],
        **{"colorscale": charts.SIGNED, "zmin": -2, "zmax": 2, "showscale": False, "xgap": 3, "ygap": 3},
        "hoverinfo": "none",
    }
    layout = {
        "xaxis": charts.categories("features d", FEATURES),
        "yaxis": charts.categories("points n", POINTS),
    }
    clicks = [setting(position=place) for place in range(len(POINTS))]
    return charts.figure("Which program is faster, and by how much.", [trace], layout, clicks=clicks)


def _times(times: np.ndarray, n: int) -> Block:
    traces = [
        charts.line(FEATURES, times[:, 0], charts.TEAL, "primal", 3, mode="lines+markers"),
        charts.line(FEATURES, times[:, 1], charts.ROSE, "dual", 3, "dash", mode="lines+markers"),
    ]
    widest = math.log10(FEATURES[-1]) + 0.1
    layout = {
        "xaxis": charts.axis("features d", type="log", tickvals=FEATURES, range=[0.2, widest]),
        "yaxis": charts.axis(f"milliseconds, at n = {n:,}", type="log", range=[-1, 3.5], dtick=1),
        "shapes": [charts.rule("x", n)],
        "annotations": [charts.label(math.log10(n), 3.3, "d = n", xanchor="right")],
    }
    return charts.figure("Each program's time against the number of features.", traces, layout)
