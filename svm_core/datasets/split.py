"""Seeded choices of rows: the test set, and a stratified sample. Links depend on both staying the same."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

FEWEST_TO_SPLIT = 10


def held_out(signs: NDArray[np.int64], share: float, seed: int) -> NDArray[np.bool_]:
    """Mark a random share of the points for testing, without stratifying.

    The first point of each class always trains, so that no split loses a class or the one outlier.
    """
    mask = np.zeros(len(signs), dtype=bool)
    if len(signs) >= FEWEST_TO_SPLIT:
        # A stream of its own: the generators draw from RandomState(seed).
        order = RandomState([seed, 1]).permutation(len(signs))
        first_of_class = np.unique(signs, return_index=True)[1]
        mask[order[~np.isin(order, first_of_class)][: round(share * len(signs))]] = True
    return mask


def stratified_sample(signs: NDArray[np.int64], size: int) -> NDArray[np.int64]:
    """Return the sorted indices of `size` points, with the classes in their proportions and none lost."""
    rng = RandomState(0)
    if signs.max() > 1:
        return _sample_of_several(signs, size, rng)
    positives = min(max(round(size * float(np.mean(signs > 0))), 1), size - 1)
    positives = int(
        np.clip(positives, size - np.sum(signs < 0), np.sum(signs > 0))
    )  # There may be one class.
    chosen = [
        rng.choice(np.flatnonzero(signs == sign), count, replace=False)
        for sign, count in ((1, positives), (-1, size - positives))
    ]
    return np.sort(np.concatenate(chosen))


def _sample_of_several(signs: NDArray[np.int64], size: int, rng: RandomState) -> NDArray[np.int64]:
    """The rarest class goes first, so that the largest makes up for the rounding."""
    chosen, left = [], len(signs)
    for rows in sorted((np.flatnonzero(signs == sign) for sign in np.unique(signs)), key=len):
        count = min(max(round(size * len(rows) / left), 1), size)
        chosen.append(rng.choice(rows, count, replace=False))
        size, left = size - count, left - len(rows)
    return np.sort(np.concatenate(chosen))
