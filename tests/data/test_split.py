import numpy as np
import pytest

from svm_core.datasets.split import held_out, stratified_sample


def test_a_seed_gives_the_same_split_for_good():
    assert np.flatnonzero(held_out(np.repeat([1, -1], 10), 0.2, 3)).tolist() == [9, 15, 17, 19]


@pytest.mark.parametrize("seed", range(20))
def test_a_split_has_its_size_and_never_loses_a_class(seed):
    signs = np.array([-1] * 39 + [1])
    test = held_out(signs, 0.5, seed)
    assert test.sum() == 20
    assert set(signs[~test]) == {-1, 1}


def test_a_handful_of_points_all_train():
    assert not held_out(np.repeat([1, -1], 4), 0.5, 0).any()


@pytest.mark.parametrize(("positives", "kept"), [(300, 30), (1, 1), (999, 99)])
def test_a_stratified_sample_keeps_the_proportions_and_both_classes(positives, kept):
    signs = np.repeat([1, -1], [positives, 1000 - positives])
    chosen = stratified_sample(signs, 100)
    assert len(set(chosen)) == 100
    assert np.sum(signs[chosen] > 0) == kept
