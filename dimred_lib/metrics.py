"""Judging an embedding."""

import numpy as np
from numpy.typing import ArrayLike

from .core.centring import EPS, centre
from .core.checks import as_count, as_labels, as_neighbour_count, as_table, require_choice
from .core.kernels import squared_distances
from .core.neighbours import NeighbourSearch
from .core.resources import blocks
from .core.square_tables import require_distances


def nearest_neighbour_accuracy(
    train: ArrayLike, train_labels: ArrayLike, test: ArrayLike, test_labels: ArrayLike
) -> float:
    """The share of test rows (m × p) whose nearest training row (n × p) has their label.

    >>> nearest_neighbour_accuracy([[0], [10]], ["a", "b"], [[1], [4]], ["a", "b"])
    0.5
    """
    known, unknown = as_table(train, "train"), as_table(test, "test")
    if known.shape[1] != unknown.shape[1]:
        raise ValueError(
            f"train has {known.shape[1]} columns and test has {unknown.shape[1]}. "
            "Put both through the same map."
        )
    _, nearest = NeighbourSearch(known).nearest(1, unknown)
    guesses = as_labels(train_labels, len(known))[nearest[:, 0]]
    return float(np.mean(guesses == as_labels(test_labels, len(unknown))))


def charges(X: ArrayLike, Y: ArrayLike, n_neighbors: int = 5) -> np.ndarray:
    """How false each row's neighbours in the embedding Y (n × p) are, by X (n × d): n numbers.

    Row i is charged Σⱼ max(0, rᵢⱼ − k), where j runs over its k nearest in Y, and rᵢⱼ is j's rank
    by distance from i in X. Equal distances share the best of their ranks.
    Swap X and Y to charge for lost neighbours.
    """
    data, picture = _same_rows(X, Y)
    n, k = len(data), as_count(n_neighbors, "n_neighbors")
    if 2 * k >= n:
        raise ValueError(f"n_neighbors={k} must be less than half the number of rows, {n}.")
    _, neighbours = NeighbourSearch(picture).nearest(k)
    data, _ = centre(data)
    slack = 16 * data.shape[1] * EPS * np.vecdot(data, data)
    excess = np.zeros(n, int)
    for block in blocks(n, n // 4, "Ranking distances"):
        squares = squared_distances(data[block], data)
        theirs = np.take_along_axis(squares, neighbours[block], 1)
        theirs -= slack[block, None] + slack[neighbours[block]]
        for limit in theirs.T:  # a point's distance to itself makes the count a rank
            ranks = np.count_nonzero(squares < limit[:, None], axis=1)
            excess[block] += np.maximum(ranks - k, 0)
    return excess


def trustworthiness(X: ArrayLike, Y: ArrayLike, n_neighbors: int = 5) -> float:
    """Are neighbours in the embedding Y (n × p) really near in X (n × d)? 1 if always.

    T = 1 − 2 Σ `charges` / (n·k·(2n − 3k − 1)) (Venna and Kaski 2001). Chance gives about 0.5.
    """
    excess, k = charges(X, Y, n_neighbors), int(n_neighbors)
    return float(1 - 2 * excess.mean() / (k * (2 * len(excess) - 3 * k - 1)))


def continuity(X: ArrayLike, Y: ArrayLike, n_neighbors: int = 5) -> float:
    """Do neighbours in X stay near in the embedding Y? `trustworthiness` with the two swapped."""
    data, picture = _same_rows(X, Y)
    return trustworthiness(picture, data, n_neighbors)


def neighbours_kept(X: ArrayLike, Y: ArrayLike, n_neighbors: int = 5) -> float:
    """The mean share of a row's k nearest in X (n × d) that are its k nearest in Y (n × p) too."""
    tables = _same_rows(X, Y)
    k = as_neighbour_count(n_neighbors, len(tables[0]))
    lists = [NeighbourSearch(table).nearest(k)[1] for table in tables]
    both = np.sort(np.hstack(lists), axis=1)  # a neighbour that is kept stands twice in its row
    return float(np.sum(both[:, 1:] == both[:, :-1]) / lists[0].size)


def residual_variance(X: ArrayLike, Y: ArrayLike, *, metric: str = "euclidean") -> float:
    """1 − r², where r correlates the distances in X with those in Y (n × p) over all pairs.

    It is 0 when the embedding keeps all distances, up to scale. With metric="precomputed",
    X is the n × n table of distances, such as geodesic ones.

    >>> round(residual_variance([[0], [1], [3]], [[0], [2], [6]]), 9)
    0.0
    """
    require_choice(metric, "metric", ("euclidean", "precomputed"))
    data, picture = _same_rows(X, Y)
    if metric == "precomputed":
        require_distances(data)
    tables = [data if metric == "precomputed" else centre(data)[0], centre(picture)[0]]
    n, moments, origin = len(data), np.zeros((3, 3)), None
    for block in blocks(n - 1, n // 4, "Comparing distances"):
        later = np.arange(block.start, n) > np.arange(n)[block, None]
        pairs = np.ones((3, later.sum()))
        for row, table in enumerate(tables):
            if row == 0 and metric == "precomputed":
                pairs[row] = table[block, block.start :][later]
            else:
                pairs[row] = np.sqrt(squared_distances(table[block], table[block.start :])[later])
        origin = pairs[:2].mean(axis=1, keepdims=True) if origin is None else origin
        pairs[:2] -= origin  # near the means, so that the sums below do not cancel
        moments += pairs @ pairs.T
    scatter = moments[:2, :2] - np.outer(moments[2, :2], moments[2, :2]) / moments[2, 2]
    if scatter.diagonal().min() <= 0:
        raise ValueError("All the distances in X or in Y are equal, so they have no correlation.")
    return float(max(0, 1 - scatter[0, 1] / scatter[0, 0] * scatter[0, 1] / scatter[1, 1]))


def _same_rows(X: ArrayLike, Y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    data, picture = as_table(X), as_table(Y, "Y")
    if len(data) != len(picture) or len(data) < 3:
        raise ValueError(
            f"X has {len(data)} rows and Y has {len(picture)}. They need the same rows, 3 or more."
        )
    return data, picture
