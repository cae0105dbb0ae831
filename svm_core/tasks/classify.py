"""Two classes: the soft-margin support vector machine.

    Primal:  min ½‖w‖² + Σ Cᵢξᵢ   with  yᵢ(w·φ(xᵢ) + b) ≥ 1 − ξᵢ,  ξᵢ ≥ 0
    Dual:    max Σαᵢ − ½ΣΣ αᵢαⱼyᵢyⱼk(xᵢ, xⱼ)   with  0 ≤ αᵢ ≤ Cᵢ,  Σαᵢyᵢ = 0

With cᵢ = αᵢyᵢ we have Σαᵢ = yᵀc, so the dual is the program of qp.py with p = y and the one sum Σcᵢ = 0.
"""

from dataclasses import replace

import numpy as np

from svm_core.certificate import Answer
from svm_core.decision import Decision
from svm_core.gram import Gram
from svm_core.linalg import Array
from svm_core.qp import QP
from svm_core.solution import Problem, Solution


def program(K: Gram, y: Array, C: Array) -> QP:
    """Every point is in the one sum, and its total is 0."""
    return QP(K, y, C, p=y, sums=np.zeros(len(y), dtype=np.intp), totals=np.zeros(1))


def read_answer(problem: Problem, answer: Answer, route: str) -> Solution:
    """α = |c|,  f(x) = Σcᵢk(xᵢ, x) + b,  and  ξᵢ = max(0, 1 − yᵢf(xᵢ))."""
    alpha, b = np.abs(answer.c), float(answer.b[0])
    decision = Decision.expansion(problem.K, answer.c * (answer.w_norm > 0), b)
    margins = problem.y * (answer.Kc + b)
    # The points were centred for the solver. Moving them back shifts b.
    low, high = (answer.b_interval[0] + (decision.b - b)).tolist()
    # Only a point at its bound has slack; in a certified fit, anything else is rounding.
    has_slack = (alpha == problem.C) | (not answer.stationary)
    return Solution(
        alpha=alpha,
        bounds=problem.C,
        b=(low + high) / 2,
        b_interval=(low, high),
        w=decision.w,
        w_norm=answer.w_norm,
        margins=margins,
        slack=np.maximum(1 - margins, 0) * has_slack,
        classes=problem.classes,
        solver=route,
        certificate=answer.certificate,
        problem=problem,
        decision=decision,
        _answer=answer,
    )


def with_every_row(problem: Problem, answer: Answer) -> Answer:
    """Put back the points with C = 0."""
    K, counted = problem.K, problem.C > 0
    c, Kc = np.zeros((2, len(counted)))
    c[counted], Kc[counted] = answer.c, answer.Kc
    Kc[~counted] = K.kernel.expansion(K.X[~counted], K.X, c * (answer.w_norm > 0))
    return replace(answer, c=c, Kc=Kc)
