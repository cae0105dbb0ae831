"""A classifier's programs written out as dense matrices, for  min ½uᵀPu + qᵀu  with  Gu ≤ h, Au = r.

The solvers never form these. They are for showing, and for checking the solvers against.
"""

from typing import NamedTuple

import numpy as np

from svm_core.linalg import Array
from svm_core.qp import QP


class Matrices(NamedTuple):
    P: Array
    q: Array
    G: Array
    h: Array
    A: Array
    r: Array


def primal_matrices(problem: QP, features: Array) -> Matrices:
    """u = (w, b, ξ), or (w, b) for the hard margin."""
    n, d = features.shape
    G = -problem.y[:, None] * np.column_stack([features, np.ones(n)])
    q, h = np.zeros(d + 1), -np.ones(n)
    if not problem.hard:
        G = np.block([[G, -np.eye(n)], [np.zeros_like(G), -np.eye(n)]])
        q, h = np.append(q, problem.C), np.append(h, np.zeros(n))
    return Matrices(np.diag(1.0 * (np.arange(len(q)) < d)), q, G, h, np.empty((0, len(q))), np.empty(0))


def dual_matrices(problem: QP) -> Matrices:
    """u = α."""
    y, n = problem.y, len(problem.y)
    G, h = -np.eye(n), np.zeros(n)
    if not problem.hard:
        G, h = np.vstack([np.eye(n), G]), np.append(problem.C, h)
    P = np.outer(y, y) * problem.K[:]
    return Matrices(P, -np.ones(n), G, h, y[None, :], np.zeros(1))
