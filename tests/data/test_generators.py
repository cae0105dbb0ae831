import numpy as np
import pytest

import svm_core
from svm_core.datasets.generators import SAMPLERS, generate, six_points

# Links depend on these for good: (first point, sum of i·x over all points) for n = 50, seed = 7.
PINNED = {
    "blobs": ([3.1657, 0.2308], [-789.6019, -596.0847]),
    "outlier": ([-1.3, 0.9], [-1481.1814, -577.3061]),
    "two-gaussians": ([1.9657, 3.1159], [2294.3981, 544.7919]),
    "four-gaussians": ([1.1977, 3.3947], [-1029.122, 1567.1606]),
    "moons": ([0.9395, -0.3711], [574.944, -311.6112]),
    "circles": ([0.8297, -0.0909], [14.6235, -203.707]),
    "xor": ([-1.5254, -0.4748], [22.4087, -29.6938]),
    "spirals": ([0.248, 0.1477], [-352.1536, -161.594]),
    "checkerboard": ([-1.5127, -0.9874], [-72.7908, 39.1534]),
}


@pytest.mark.parametrize("name", SAMPLERS)
def test_a_seed_gives_the_same_points_for_good(name):
    X, _ = generate(name, 50, noise=1.3, balance=0.4, seed=7)
    first, weighted_sum = PINNED[name]
    assert X[0].tolist() == first
    assert np.arange(50) @ X == pytest.approx(weighted_sum, abs=1e-6)


@pytest.mark.parametrize("name", SAMPLERS)
@pytest.mark.parametrize("n", [2, 3, 7, 201])
@pytest.mark.parametrize("balance", [0.05, 0.5, 0.95])
def test_exactly_n_points_of_both_classes(name, n, balance):
    X, signs = generate(name, n, balance=balance)
    assert X.shape == (n, 2)
    assert set(signs) == {-1, 1}
    assert abs(np.sum(signs > 0) - n * balance) <= 1


@pytest.mark.parametrize("name", SAMPLERS)
def test_seed_and_noise_matter(name):
    X = generate(name)[0]
    assert not np.allclose(X, generate(name, seed=1)[0])
    assert not np.allclose(X, generate(name, noise=2)[0])


@pytest.mark.parametrize(
    ("name", "means", "covariance"),
    [
        ("two-gaussians", {1: [(0, 2)], -1: [(2, 0)]}, [[0.8, 0.6], [0.6, 0.8]]),
        ("four-gaussians", {1: [(-1, 2), (4, -4)], -1: [(1, -1), (-4, 4)]}, [[1, 0.8], [0.8, 1]]),
    ],
)
def test_the_reference_generators_have_their_moments(name, means, covariance):
    X, signs = generate(name, 20_000)
    for sign, centres in means.items():
        for k, centre in enumerate(centres):
            cluster = X[signs == sign][k :: len(centres)]
            assert cluster.mean(axis=0) == pytest.approx(centre, abs=0.06)
            assert np.cov(cluster.T) == pytest.approx(np.array(covariance), abs=0.06)


def test_six_points_have_their_hand_solution():
    model = svm_core.fit(*six_points())
    assert model.w == pytest.approx([0.5, 0.5])
    assert model.b == pytest.approx(-3)
    assert model.alpha == pytest.approx([0, 1 / 8, 1 / 8, 1 / 4, 0, 0])


@pytest.mark.parametrize("seed", range(5))
def test_the_outlier_narrows_a_hard_margin_that_still_exists(seed):
    X, signs = generate("outlier", seed=seed)
    with_it, without_it = (svm_core.fit(X[start:], signs[start:], C=np.inf) for start in (0, 1))
    assert np.linalg.norm(with_it.w) > 2 * np.linalg.norm(without_it.w)
