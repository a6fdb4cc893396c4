import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn import manifold
from sklearn.neighbors import KNeighborsClassifier, kneighbors_graph

from dimred_lib.metrics import (
    charges,
    continuity,
    nearest_neighbour_accuracy,
    neighbours_kept,
    residual_variance,
    trustworthiness,
)


@pytest.mark.parametrize("d", [3, 30])
def test_nearest_neighbour_accuracy_matches_scikit_learn(d, gaussian):
    y = np.arange(300) % 3
    X = gaussian(300, d) + y[:, None] / d
    expected = KNeighborsClassifier(1).fit(X[:200], y[:200]).score(X[200:], y[200:])
    assert nearest_neighbour_accuracy(X[:200], y[:200], X[200:], y[200:]) == expected


@pytest.mark.parametrize(("n", "d", "k"), [(12, 3, 1), (500, 4, 10), (300, 40, 25)])
def test_neighbours_kept_is_the_overlap_of_scikit_learns_graphs(n, d, k, gaussian):
    X = gaussian(n, d)
    shared = kneighbors_graph(X, k).multiply(kneighbors_graph(X[:, :2], k)).sum()
    assert neighbours_kept(X, X[:, :2], k) == pytest.approx(shared / (n * k))


def test_charges_fall_on_the_row_with_the_false_neighbour():
    X, Y = np.c_[[0, 2, 3, 6, 10.5]], np.c_[[0, 2, 3, 6, 7]]
    assert charges(X, Y, 1).tolist() == [0, 0, 0, 2, 0]  # 6 gains 10.5, truly its third
    assert charges(Y, X, 1).tolist() == [0, 0, 0, 1, 0]  # and loses 3, now its second


def test_neighbours_kept_refuses_more_neighbours_than_rows(gaussian):
    with pytest.raises(ValueError, match="n_neighbors=5"):
        neighbours_kept(gaussian(5, 3), gaussian(5, 2))


def test_both_tables_need_the_same_columns():
    with pytest.raises(ValueError, match="2 columns and test has 1"):
        nearest_neighbour_accuracy([[0, 1]], ["a"], [[0]], ["a"])


@pytest.mark.parametrize(("n", "k"), [(40, 3), (1200, 12)])
@pytest.mark.parametrize(("unit", "shift"), [(1, 0), (1e-12, 0), (1, 1e6)])
def test_scores_match_scikit_learn_and_numpy(n, k, unit, shift, gaussian):
    X = gaussian(n, 5)
    Y, moved = X[:, :2], X * unit + shift
    assert trustworthiness(moved, Y, k) == pytest.approx(
        manifold.trustworthiness(X, Y, n_neighbors=k)
    )
    assert continuity(moved, Y, k) == pytest.approx(manifold.trustworthiness(Y, X, n_neighbors=k))
    expected = 1 - np.corrcoef(pdist(X), pdist(Y))[0, 1] ** 2
    assert residual_variance(moved, Y) == pytest.approx(expected)
    assert residual_variance(cdist(X, X), Y, metric="precomputed") == pytest.approx(expected)


def test_a_copy_is_perfect_despite_ties_and_duplicates(iris):
    assert trustworthiness(iris.X, 3 * iris.X) == continuity(iris.X, 3 * iris.X) == 1


@pytest.mark.parametrize("score", [trustworthiness, residual_variance])
def test_memory_does_not_grow_as_n_squared(score, gaussian):
    peaks = []
    for n in [1500, 4500]:
        tracemalloc.start()
        score(gaussian(n, 3), gaussian(n, 2))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 2 * peaks[0]  # n² would make it nine times


def test_refusals(gaussian):
    with pytest.raises(ValueError, match="same rows"):
        continuity(gaussian(9, 2), gaussian(8, 2))
    with pytest.raises(ValueError, match="less than half"):
        trustworthiness(gaussian(9, 2), gaussian(9, 2))
    with pytest.raises(ValueError, match="no correlation"):
        residual_variance(gaussian(9, 2), np.ones((9, 2)))
