"""Mending multipliers that miss the constraints, as a rough or an earlier answer does."""

import numpy as np

from svm_core.linalg import EPS, Array
from svm_core.qp import QP


def feasible(qp: QP, c: Array) -> Array:
    """A c nearby that keeps the constraints, with few multipliers taken off their bounds."""
    c = qp.clipped(c)
    for members, total in zip(qp.A, qp.totals, strict=True):
        excess = float(c @ members - total)
        if abs(excess) <= 4 * EPS * np.abs(c).sum():
            continue
        heavy = members & (qp.y * np.sign(excess) > 0)
        free = heavy & qp.is_free(c)
        if abs(share := float(c @ free)) > abs(excess):
            c[free] *= 1 - excess / share
            continue
        # The free α cannot shrink enough. So points take what they have room for, one after another.
        order = np.concatenate([np.flatnonzero(some) for some in (free, heavy & ~free, members & ~heavy)])
        room = np.abs(qp.clipped(c - excess) - c)[order]
        c[order] -= np.sign(excess) * np.clip(abs(excess) - (np.cumsum(room) - room), 0, room)
    return c
