"""Running a solver: the one place that watches the clock, and the rule "finish, then certify"."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import replace

import numpy as np

from svm_core.certificate import Answer, Certificate, certify, explained
from svm_core.interruption import checkpoint, work_seconds
from svm_core.linalg import EPS, Array
from svm_core.qp import QP
from svm_core.solvers import FINISH, Solver, Step
from svm_core.solvers.active_set import active_set_steps
from svm_core.solvers.feasible import feasible
from svm_core.solvers.shrinking import shrunk_steps
from svm_core.tolerances import EXACT, HOPELESS_ROUNDING, OPTIMAL, UNSEEN, rounding, snap

SECONDS = 10.0
_LATE = "The solver ran out of time."
OUT_OF_TIME = f"{_LATE} Try fewer points, a smaller C or another solver."
_SECONDS_AN_ENTRY = 1e-8
# From this many points, it is worth finding how many entries a local kernel can leave out.
_THINS_FROM = 5_000
# Rounds of the finish: among the points near the margin, if there are many points, and then among all.
_SHRINKS_FROM, _MOST_SHRUNK, _MOST_WHOLE = 600, 8, 3
# It is handed each c that a cold fit goes on to improve in place, and must only read it.
onlooker: ContextVar[Callable[[QP, Array], None]] = ContextVar("onlooker", default=lambda qp, c: None)


class Clock:
    """Unless it `advises`, no time goes into finding a setting that would work in place of a refused one."""

    def __init__(self, seconds: float = math.inf, advises: bool = True) -> None:
        self.began, self.seconds, self.cancelled = work_seconds(), seconds, False
        self.advises = advises

    def is_up(self, share: float = 1.0) -> bool:
        """Any thread may set `cancelled`, which ends the work at its next step."""
        checkpoint()
        return self.cancelled or work_seconds() - self.began >= share * self.seconds

    def run(self, steps: Iterable[Step], share: float = 1.0) -> str:
        """Take steps until they end or this share of the time is gone. Return the method that led."""
        method = FINISH
        for step in steps:
            method = method if step.method == FINISH else step.method
            if self.is_up(share):
                break
        return method


class Share(Clock):
    """A share of the time that another clock has left."""

    def __init__(self, whole: Clock, share: float) -> None:
        super().__init__(share * max(whole.began + whole.seconds - work_seconds(), 0))
        self._whole = whole

    def is_up(self, share: float = 1.0) -> bool:
        return super().is_up(share) or self._whole.is_up()


class Counted(Share):
    """All the time that another clock has left, but only so many steps."""

    def __init__(self, whole: Clock, most: float) -> None:
        super().__init__(whole, 1)
        self.steps, self._most = 0, most

    def is_up(self, share: float = 1.0) -> bool:
        return self.steps >= self._most or super().is_up(share)

    def run(self, steps: Iterable[Step], share: float = 1.0) -> str:
        def counted() -> Iterator[Step]:
            for step in steps:
                self.steps += 1
                yield step

        return super().run(counted(), share)


def ran_out_of_time(certificate: Certificate) -> bool:
    return _LATE in certificate.reason


def with_remedy(certificate: Certificate, remedy: str) -> Certificate:
    """Reword running out of time, for a caller who has no choice of solver, and perhaps no C."""
    flaw, late, _ = certificate.reason.partition(_LATE)
    return replace(certificate, reason=f"{flaw}{late} {remedy}") if late else certificate


def solve(qp: QP, solver: Solver, clock: Clock, warm: Solver | None = None) -> tuple[Answer, str]:
    """The best answer in the time allowed, and its route. `warm` is a short cut, kept only if it is exact."""
    if (answer := warmed(qp, warm, clock)) and is_exact(answer):
        return answer, "warm"
    usable = _usable(qp, clock)
    onlooker.get()(qp, c := feasible(qp, np.zeros(len(qp.y))))
    route = clock.run(solver(qp, c), 0.8 * usable)
    return finished(qp, c, clock, usable), route


def warmed(qp: QP, warm: Solver | None, clock: Clock) -> Answer | None:
    """Where a short cut ends, if there is one."""
    # An indefinite kernel has many stationary points. The start must not decide which one is found.
    if not warm or qp.K.is_indefinite:
        return None
    clock.run(warm(qp, c := np.zeros(len(qp.y))), _usable(qp, clock) / 2)
    return judged(qp, c)


def _usable(qp: QP, clock: Clock) -> float:
    """The share of the time for solving. Some is kept back for the last Kc, which the certificate needs."""
    reserve = 0 if qp.K.kernel.is_linear else _SECONDS_AN_ENTRY * len(qp.y) ** 2
    if qp.K.kernel.is_local and len(qp.y) > _THINS_FROM:
        reserve *= float((qp.K.sampled_rows() > UNSEEN).mean())
    return max(0.93 - reserve / max(clock.seconds, EPS), 0.5)


def finished(qp: QP, c: Array, clock: Clock, share: float = 1.0) -> Answer:
    """Finish and certify until c is exact. Each round starts from fresh residuals, since rounding gathers."""
    answers = [judged(qp, c)]
    if not rounding(qp.K.sizes, answers[0].c).max() < HOPELESS_ROUNDING:
        # No digit of this start can be trusted, so the finish makes its own way.
        answers.append(judged(qp, np.zeros(len(c))))
    shrunk, whole = _MOST_SHRUNK * (len(c) > _SHRINKS_FROM), _MOST_WHOLE
    while whole and not (is_exact(last := answers[-1]) or clock.is_up(share)):
        onlooker.get()(qp, c := last.c.copy())
        if shrunk and last.certificate.residuals.complementary_slackness > OPTIMAL:
            shrunk, steps = shrunk - 1, shrunk_steps(qp, c, qp.p - last.Kc - last.b[qp.sums])
        else:
            whole, steps = whole - 1, active_set_steps(qp, c)
        clock.run(steps, share)
        answers.append(judged(qp, c))
    best = answers[-1] if is_exact(answers[-1]) else min(reversed(answers), key=_error)
    if clock.is_up(share) and not best.stationary:
        return replace(best, certificate=replace(best.certificate, reason=explained(qp, OUT_OF_TIME)))
    return best


def judged(qp: QP, c: Array) -> Answer:
    """Clear c of rounding, and certify it."""
    snap(c := feasible(qp, c), qp.lower, qp.upper, qp.K.sizes.max())
    answer = certify(qp, c)
    # On separated classes, a large C would magnify a support vector's rounding error into real slack.
    # Stretching f by as little puts them all on the safe side.
    if (closest := float((qp.p * (answer.Kc + answer.b[0])).min())) > 1 - OPTIMAL:
        stretch = (1 + 20 * rounding(qp.K.sizes, c).max() + 4 * EPS * (1 + abs(answer.b[0]))) / closest
        if abs(stretch - 1) < 0.3 * OPTIMAL and (np.abs(c) * stretch < qp.C).all() and (qp.p == qp.y).all():
            return certify(qp, stretch * c, stretch * answer.b)
    return answer


def _error(answer: Answer) -> tuple[bool, float]:
    return not answer.stationary, np.nan_to_num(abs(answer.certificate.gap), nan=math.inf)


def is_exact(answer: Answer) -> bool:
    certificate = answer.certificate
    return answer.stationary and max(certificate.gap, certificate.residuals.complementary_slackness) < EXACT
