"""The decision function of a 2-D fit over a grid, and term by term at one place."""

import numpy as np

from svm_core.kernels import Array, Kernel
from svm_core.solution import Solution


def expansion_grid(kernel: Kernel, centres: Array, weights: Array, xs: Array, ys: Array) -> Array:
    """Σⱼ weightsⱼ k(centresⱼ, (x, y)), with a row for each y."""
    centres, weights = centres[weights != 0], weights[weights != 0]
    if kernel.name == "linear":
        w = weights @ centres
        return np.asarray(w[0] * xs + w[1] * ys[:, None])
    if kernel.name == "rbf":
        # exp(−γ(Δx² + Δy²)) is a factor in x times a factor in y.
        across, up = (kernel.matrix(centres[:, [axis]], line[:, None]) for axis, line in enumerate((xs, ys)))
        return np.asarray((up.T * weights) @ across)
    # (γ(ax + by) + r)ᵈ = Σ coefficient[i, j] · aⁱxⁱ · bʲyʲ, so the sum over the centres is taken once.
    size = kernel.degree + 1
    coefficient = np.zeros((size, size))
    coefficient[0, 0] = 1
    for _ in range(kernel.degree):
        shifted = np.roll(coefficient, 1, axis=0) + np.roll(coefficient, 1, axis=1)
        coefficient = kernel.coef0 * coefficient + kernel.gamma * shifted
    a, b, x, y = (np.vander(values, size, increasing=True) for values in (*centres.T, xs, ys))
    return np.asarray(y @ np.where(coefficient > 0, coefficient * ((b.T * weights) @ a), 0) @ x.T)


def decision_grid(solution: Solution, xs: Array, ys: Array) -> Array:
    problem = solution._problem
    weights = solution.alpha * problem.y * (solution.w_norm > 0)
    xs, ys = xs - problem.centre[0], ys - problem.centre[1]
    return expansion_grid(problem.kernel, problem.X, weights, xs, ys) + solution._centred_b


def contributions(solution: Solution, x: Array) -> Array:
    """The terms αᵢyᵢk(xᵢ, x), in the caller's coordinates. With b they sum to f(x)."""
    problem = solution._problem
    return np.asarray(solution.alpha * problem.y * problem.kernel.matrix(x[None, :], problem.points)[0])
