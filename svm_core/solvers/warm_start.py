"""Turning an earlier solution into a feasible start for a problem that has changed a little."""

import numpy as np

from svm_core.kernels import Array
from svm_core.problem import Problem


def carried_over(problem: Problem, old: Problem, old_alpha: Array) -> Array | None:
    """A feasible c = αy, or None if the old problem has too little in common with this one."""
    if old.kernel.name != problem.kernel.name or old.X.shape[1] != problem.X.shape[1]:
        return None
    source = _same_points(problem, old)
    kept = (source >= 0) & (old.y[source] == problem.y)
    if kept.sum() < len(kept) / 2:
        return None
    alpha, old_bounds = np.where(kept, old_alpha[source], 0.0), old.bounds[source]
    bounded = alpha == old_bounds
    if bounded.any() and not problem.hard:
        # While some α are at C, all tend to scale with it.
        alpha = np.where(bounded, problem.bounds, alpha * (problem.bounds / old_bounds))
    return problem.dual.balanced(alpha * problem.y)


def _same_points(problem: Problem, old: Problem) -> np.ndarray:
    """For each point, its index in the old problem, or −1."""
    if len(problem.y) == len(old.y):
        return np.arange(len(old.y))
    places = {row.tobytes(): index for index, row in enumerate(old.points)}
    return np.array([places.get(row.tobytes(), -1) for row in problem.points])


def updated_product(problem: Problem, c: Array, old: Problem, old_c: Array, old_Kc: Array) -> Array | None:
    """Kc from the old Kc, at the cost of a few kernel rows, or None if too much has changed."""
    if problem.kernel != old.kernel or problem.kernel.name == "linear" or len(c) != len(old_c):
        return None
    moved = (problem.X != old.X).any(axis=1)
    changed = np.flatnonzero(moved | (c != old_c))
    if 4 * len(changed) > np.count_nonzero(c):
        return None
    centres = np.vstack([problem.X[changed], old.X[changed]])
    Kc = old_Kc + problem.kernel.expansion(problem.X, centres, np.append(c[changed], -old_c[changed]))
    Kc[moved] = problem.kernel.expansion(problem.X[moved], problem.X, c)
    return Kc
