"""The exact path in C: what changes, and at which breakpoint."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.driver import Clock
from svm_core.linalg import Array
from svm_core.metrics import misclassified
from svm_core.path import AT_BOUND, AT_ZERO, FREE, Path, follow_path
from svm_playground.blocks import button, charts, row, scrubber, setting, text
from svm_playground.blocks.kinds import Block
from svm_playground.scene.fits import Fit, missing_class, problem_of
from svm_playground.scene.hidden import hidden
from svm_playground.scene.memo import Memo
from svm_playground.scene.points import Points
from svm_playground.scene.state import Scene
from svm_playground.typesetting.glossary import untaught
from svm_playground.views.advice import notice, remedies
from svm_playground.views.content import Content, mark_on, no_fit, refused, selected
from svm_playground.views.jobs import Job
from svm_playground.views.stopping import Stop
from svm_playground.wording import counted, short

_LOW, _HIGH = 1e-3, 1e6
_SECONDS = 4.0
_NAMED_EVENTS = 3
EVENTS = {
    (AT_ZERO, FREE): "reaches the margin from outside",
    (FREE, AT_ZERO): "leaves the margin, outwards",
    (FREE, AT_BOUND): "leaves the margin, inwards",
    (AT_BOUND, FREE): "reaches the margin from inside",
    (AT_ZERO, AT_BOUND): "crosses the margin, inwards",
    (AT_BOUND, AT_ZERO): "crosses the margin, outwards",
}


@dataclass(frozen=True)
class SampledPath:
    """The path, sampled at every breakpoint and in between. `values` has a column for each of MEASURES."""

    path: Path
    Cs: Array
    alphas: Array
    values: Array
    certified: bool


MEASURES = ("width", "total slack", "SVs", "errors")


def _sample(scene: Scene, points: Points) -> Iterator[SampledPath | float]:
    """Yields its progress from 0 to 1, and then the result."""
    yield 0.0
    unit, signs = problem_of(points, replace(scene.model, C=1.0, hard=False)), points.training_signs
    path = follow_path(unit, (_LOW, _HIGH), Clock(_SECONDS))
    # A count jumps at its breakpoint, so it is read just past it.
    Cs = np.unique(
        np.append(np.geomspace(_LOW, _HIGH, 240), np.minimum(path.breakpoints * (1 + 1e-9), _HIGH)).clip(
            _LOW, _HIGH
        )
    )
    alphas, values, certified = [], [], True
    for done, C in enumerate(Cs):
        solution = path.at(C)
        width = 2 / solution.w_norm if solution.w_norm else math.nan
        errors = misclassified(signs, solution.margins * signs).sum()
        alphas.append(solution.alpha)
        values.append((width, solution.slack.sum(), np.count_nonzero(solution.alpha), errors))
        certified &= solution.certificate.optimal
        if done % 20 == 0:
            yield done / len(Cs)
    yield SampledPath(path, Cs, np.array(alphas, dtype=float), np.array(values), certified)


_jobs: Memo[Job[SampledPath | float]] = Memo(12)


def content(scene: Scene, fit: Fit, at_rest: bool) -> Content | None:
    points, C = fit.points, scene.model.C
    if unfitted := missing_class(points):
        return no_fit(scene, unfitted)
    key = scene.data, replace(scene.model, C=1.0)
    job = _jobs.get(key, lambda: Job(partial(_sample, scene, points))) if at_rest else _jobs.known(key)
    if job is None:
        return None
    stop = Stop(scene, ("path", key[1]), points)
    if at_rest and not stop.is_pressed:
        job.advance()
    if job.refusal:
        return Content(refused(scene, job.refusal, ignoring=("C",)))
    sampled = job.results[-1] if job.results else 0.0
    if not isinstance(sampled, SampledPath):
        bar = stop.beside_progress(round(100 * sampled), 100, "Following the path")
        return Content([bar], working=not stop.is_pressed)

    path, breakpoints = sampled.path, sampled.path.breakpoints
    passed = int(np.searchsorted(breakpoints, C, side="right"))
    earlier, later = breakpoints[breakpoints < C][-1:].tolist(), breakpoints[passed:][:1].tolist()
    events = path.events[passed - 1][:_NAMED_EVENTS] if passed else ()
    can_move, has_alpha = "C" not in hidden(scene), "multiplier" not in untaught(scene.view)
    # While C moves the picture stays as it is, and only its cursor is sent.
    chosen = selected(scene, points)
    picture = _figure(sampled, points, chosen, has_alpha) if at_rest else charts.figure("", None, {})
    assert picture["kind"] == "figure"
    picture["scrub"], picture["cursor"] = scrubber("C") if can_move else None, C
    steppers = row(
        button("◀ Previous breakpoint", setting(C=earlier[0]) if earlier else []),
        button("Next breakpoint ▶", setting(C=later[0]) if later else []),
    )
    blocks = [
        text(event_sentence(path, points, passed), "lead"),
        picture,
        *[steppers] * can_move,
        text("Drag along the plots to move $C$. " * can_move + _summary(path, has_alpha), "note"),
    ]
    if not sampled.certified:
        cause = "Some of the path is approximate."
        blocks += notice(cause, remedies(scene, cause, ignoring=("C",)))
    marks = [mark_on(points, index, str(points.training_numbers[index])) for index, *_ in events]
    return Content(blocks, marks=marks)


def event_sentence(path: Path, points: Points, passed: int) -> str:
    if not passed:
        first = (
            f"The first is at $C = {short(path.breakpoints[0], 4)}$."
            if len(path.breakpoints)
            else "There is none in this range."
        )
        return f"No breakpoint yet. {first}"
    events = path.events[passed - 1]
    named = [
        f"point {points.training_numbers[index]} {EVENTS[old, new]}"
        for index, old, new in events[:_NAMED_EVENTS]
    ]
    named += [f"{len(events) - _NAMED_EVENTS} more change"] * (len(events) > _NAMED_EVENTS)
    where = (
        f"Breakpoint {passed} of {len(path.breakpoints)}, at $C = {short(path.breakpoints[passed - 1], 4)}$"
    )
    return f"{where}: {'; '.join(named) or 'the fit changes direction'}."


def _summary(path: Path, has_alpha: bool) -> str:
    words = f"Except at the {counted(len(path.breakpoints), 'breakpoint')}, $α$ is linear in $C$." * has_alpha
    if path.settled is not None:
        words += f" From $C = {short(path.settled, 4)}$ this is the hard margin, and nothing changes."
    return words


def _alpha_lines(sampled: SampledPath, members: NDArray[np.bool_]) -> tuple[Array, Array]:
    """Each α where it is free, with a sample either side. The rest runs along α = C, or is 0."""
    alphas = sampled.alphas[:, members].T
    free = (alphas > 0) & (alphas < sampled.Cs * sampled.path.unit.C[members, None])
    near = np.pad(free, ((0, 0), (1, 2)))
    drawn = near[:, :-2] | near[:, 1:-1] | near[:, 2:]
    drawn[:, -1] = False
    y = np.where(drawn, np.maximum(np.pad(alphas, ((0, 0), (0, 1))), 1e-30), np.nan).ravel()
    kept = drawn.ravel() | np.roll(drawn.ravel(), 1)
    return np.tile(np.append(sampled.Cs, np.nan), len(alphas))[kept], y[kept]


def _alpha_plot(sampled: SampledPath, points: Points, chosen: int | None) -> tuple[list[charts.Trace], Any]:
    """Its traces, with a tick at each breakpoint, and its axis."""
    Cs, path, top = sampled.Cs, sampled.path, float(sampled.alphas.max())
    traces = [
        charts.line(Cs, Cs * weight, charts.MUTED, width=1.5, dash="dot") for weight in np.unique(path.unit.C)
    ]
    for sign, colour in charts.CLASS_COLOURS.items():
        traces.append(charts.line(*_alpha_lines(sampled, points.training_signs == sign), colour, width=1))
    if chosen is not None:
        traces.append(charts.line(Cs, np.maximum(sampled.alphas[:, chosen], 1e-30), charts.ACCENT, width=3.5))
    lowest = math.log10(min(float(sampled.alphas[0].max()), _LOW) or _LOW) - 0.5
    ticks = np.full(len(path.breakpoints), 10**lowest)
    traces.append(charts.dot(path.breakpoints, ticks, charts.MUTED, symbol="line-ns-open", size=5))
    ends = [lowest, math.log10(top or 1) + 0.3]
    return traces, charts.axis("α", type="log", domain=[0.62, 1], range=ends, nticks=5)


def _figure(sampled: SampledPath, points: Points, chosen: int | None, has_alpha: bool) -> Block:
    Cs, path, height = sampled.Cs, sampled.path, 0.155 if has_alpha else 0.25
    traces, alpha_axis = _alpha_plot(sampled, points, chosen) if has_alpha else ([], {"visible": False})
    layout: dict[str, Any] = {
        "xaxis": charts.axis(
            "C", type="log", range=[math.log10(_LOW), math.log10(_HIGH)], anchor="y5", dtick=1
        ),
        "yaxis": alpha_axis,
        "margin": {"l": 56},
    }
    for place, (name, values) in enumerate(zip(MEASURES, sampled.values.T, strict=True), start=2):
        is_count, bottom = place > 3, height * (5 - place)
        trace = charts.line(Cs, values, charts.TEAL if is_count else charts.INK, yaxis=f"y{place}")
        trace["line"]["shape"] = "hv" if is_count else "linear"
        traces.append(trace)
        scale = {"type": "log", "dtick": 1} if name == "width" else {"rangemode": "tozero", "nticks": 3}
        layout[f"yaxis{place}"] = charts.axis(
            name.split()[-1], domain=[bottom, bottom + height - 0.03], **scale
        )
    if path.settled is not None:
        still = {
            "type": "rect",
            "x0": path.settled,
            "x1": _HIGH,
            "y0": 0,
            "y1": 1,
            "yref": "paper",
            "line": {"width": 0},
        }
        layout["shapes"] = [{**still, "fillcolor": charts.MUTED, "opacity": 0.12}]
        layout["annotations"] = [
            charts.label(math.log10(_HIGH), 0.65, "hard margin", yref="paper", xanchor="right")
        ]
    return charts.figure(
        "α, " * has_alpha + "the margin's width, total slack, support vectors and errors, against C.",
        traces,
        layout,
    )
