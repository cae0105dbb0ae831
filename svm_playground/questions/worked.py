"""A practice problem's solution, step by step."""

from collections.abc import Iterable
from fractions import Fraction

from svm_core.io.wording import listed
from svm_playground.blocks import table, text
from svm_playground.blocks.kinds import Block
from svm_playground.exact import beside, written
from svm_playground.exact.surds import surd
from svm_playground.questions.practice import Problem

Number = Fraction | int


def worked_solution(problem: Problem) -> list[Block]:
    steps = {
        "Find the points that hold the margin.": _holding(problem),
        "Solve for $w$ and $b$.": _from_pair(problem) if len(problem.holding) == 2 else _from_three(problem),
        "Measure the margin.": _width(problem),
        "Find $α$.": _multipliers(problem),
        "Check.": _check(problem),
    }
    blocks = [
        block
        for number, (title, words) in enumerate(steps.items(), start=1)
        for block in (text(f"{number}. {title}", "label"), text(words))
    ]
    rows = [
        [name, *(written(surd(value)) for value in values)]
        for name, values in (("$yᵢf(xᵢ)$", problem.margins), ("$αᵢ$", problem.alpha))
    ]
    return [*blocks, table("The check", ["Point", *(str(i + 1) for i in range(len(problem.alpha)))], rows)]


def _tex(value: Number) -> str:
    return written(surd(value), tex=True)


def _pair(values: Iterable[Number]) -> str:
    return f"({', '.join(map(_tex, values))})"


def _sum(*terms: tuple[Number, str]) -> str:
    """Of coefficients times symbols, such as 2w₁ − w₂ + b."""
    parts = [
        f"{'−' if c < 0 else '+'} {'' if abs(c) == 1 else _tex(max(c, -c))}{symbol}"
        for c, symbol in terms
        if c
    ]
    return " ".join(parts).removeprefix("+ ") or "0"


def _equation(x: tuple[int, int], total: int, b: int = 0) -> str:
    return f"${_sum((x[0], 'w₁'), (x[1], 'w₂'), (b, 'b'))} = {_tex(total)}$"


def _alpha(index: int) -> str:
    return f"α_{{{index + 1}}}"


def _points(indices: Iterable[int]) -> str:
    return listed([str(i + 1) for i in indices])


def _holding(problem: Problem) -> str:
    holding = problem.holding
    if len(holding) == 2:
        why = f"Points {_points(holding)} are the nearest pair across the classes. Try the band between them."
    else:
        twins = [i for i in holding if sum(problem.signs[j] == problem.signs[i] for j in holding) == 2]
        lone = _points(i for i in holding if i not in twins)
        why = f"Try a band with points {_points(twins)} on one edge and point {lone} on the other."
    if problem.paying:
        why = f"Point {_points(problem.paying)} has slack, so it is a support vector with $α = C$. {why}"
    equations = (f"Point {i + 1}: {_equation(problem.places[i], problem.signs[i], b=1)}" for i in holding)
    return "\n".join([f"{why} On the margin, $w·xᵢ + b = yᵢ$:", *equations])


def _difference(problem: Problem, one: int, other: int) -> tuple[int, int]:
    (x1, x2), (z1, z2) = problem.places[one], problem.places[other]
    return x1 - z1, x2 - z2


def _bias(problem: Problem) -> str:
    i = problem.holding[0]
    y, b = problem.signs[i], problem.b
    return f"Put $w$ into the equation of point {i + 1}: ${_tex(y - b)} + b = {_tex(y)}$, so $b = {_tex(b)}$."


def _from_pair(problem: Problem) -> str:
    negative, positive = sorted(problem.holding, key=lambda i: problem.signs[i])
    step = _difference(problem, positive, negative)
    return (
        f"With two support vectors, $w$ points from one to the other: $w = t{_pair(step)}$. Subtract the "
        f"equations: {_equation(step, 2)}. So ${_sum((step[0] ** 2 + step[1] ** 2, 't'))} = 2$, "
        f"and $w = {_pair(problem.w)}$.\n{_bias(problem)}"
    )


def _from_three(problem: Problem) -> str:
    first, *others = problem.holding
    equations = (
        _equation(_difference(problem, i, first), problem.signs[i] - problem.signs[first]) for i in others
    )
    return (
        f"Subtract the first equation from the others: {' and '.join(equations)}. "
        f"So $w = {_pair(problem.w)}$.\n{_bias(problem)}"
    )


def _width(problem: Problem) -> str:
    squared = problem.w[0] ** 2 + problem.w[1] ** 2
    width = surd(4 / squared).sqrt()
    return f"$‖w‖² = {_tex(squared)}$, so the width is $2/‖w‖ = {beside(float(width), width, tex=True)}$."


def _multipliers(problem: Problem) -> str:
    supports = sorted(problem.holding + problem.paying)
    totals: tuple[Number, ...] = (*problem.w, 0)
    factors = [[x[0] for x in problem.places], [x[1] for x in problem.places], [1] * len(problem.places)]
    equations = (
        f"${left} = {_tex(total)}$"
        for row, total in zip(factors, totals, strict=True)
        if (left := _sum(*((problem.signs[i] * row[i], _alpha(i)) for i in supports))) != "0"
    )
    known = "".join(f" with ${_alpha(i)} = C = {_tex(problem.alpha[i])}$" for i in problem.paying)
    found = listed([f"${_alpha(i)} = {_tex(problem.alpha[i])}$" for i in problem.holding])
    lead = "The other points have $α = 0$. Write out $Σᵢαᵢyᵢxᵢ = w$ and $Σᵢαᵢyᵢ = 0$:"
    return "\n".join([lead, *equations, f"Solve these{known}: {found}."])


def _check(problem: Problem) -> str:
    allowed = (
        "Each $α$ is from 0 to $C$, and only the point with $α = C$ has $yᵢf(xᵢ) < 1$."
        if problem.C
        else "No $α$ is negative, and every point has $yᵢf(xᵢ) ≥ 1$."
    )
    return f"{allowed} Outside the margin, $α = 0$. These are the KKT conditions, so the guess was right."
