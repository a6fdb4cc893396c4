"""Lesson 12: penalty graphs."""

import numpy as np
from scipy.linalg import eigh
from scipy.spatial.distance import cdist

from ..compare import close, same_edges, same_line
from ..inputs import floats, table
from ..kinds import Calculation, Coding, Prediction
from .laplacian import laplacian, weights


def film_graph(n: int) -> np.ndarray:
    return np.eye(n, k=1) + np.eye(n, k=-1)


def _follows_the_slow_change(W: np.ndarray, n: int) -> bool:
    """Whether the graph's axis finds a slow wave under a stronger flicker."""
    slow, flicker = np.sin(np.linspace(0, 7, n)), 3 * np.random.default_rng(n).standard_normal(n)
    X = np.c_[flicker + slow, flicker - slow]
    X -= X.mean(axis=0)
    ratios, axes = eigh(X.T @ laplacian(W) @ X, X.T @ X)
    clear_winner = ratios[0] < 0.8 * ratios[1] and ratios[1] > 1e-9
    return close(W, W.T) and clear_winner and abs(np.corrcoef(X @ axes[:, 0], slow)[0, 1]) > 0.9


def margin_graph(Delta: np.ndarray, labels: np.ndarray, n_pairs: int) -> np.ndarray:
    to_strangers = np.where(labels[:, None] == labels, np.inf, Delta)
    in_order = np.sort(to_strangers, axis=None)[::2]  # each stood twice
    return 1.0 * (to_strangers <= in_order[n_pairs - 1])


def mutual_graph(Delta: np.ndarray, k: int) -> np.ndarray:
    rank = np.argsort(np.argsort(Delta, axis=1), axis=1)
    near = (rank >= 1) & (rank <= k)  # rank 0 is the point itself
    return 1.0 * (near & near.T)


def class_graph(labels: np.ndarray) -> np.ndarray:
    same = labels[:, None] == labels[None, :]
    return same / same.sum(axis=1)


def springs_behind(misses: np.ndarray) -> np.ndarray:
    return -misses.T @ misses


def best_scores(Z: np.ndarray, W: np.ndarray, penalty: np.ndarray, tau: float) -> np.ndarray:
    from scipy.linalg import eigh

    pull = Z.T @ (np.diag(W.sum(axis=1)) - W) @ Z
    push = Z.T @ (np.diag(penalty.sum(axis=1)) - penalty) @ Z
    return Z @ eigh(push, pull + tau * np.eye(len(pull)))[1][:, -1]


def _axes(Z: np.ndarray, W: np.ndarray, penalty: np.ndarray, ridge: np.ndarray) -> np.ndarray:
    return eigh(Z.T @ laplacian(penalty) @ Z, Z.T @ laplacian(W) @ Z + ridge)[1]


def _near(Delta: np.ndarray, k: int) -> np.ndarray:
    return (Delta > 0) & (np.sort(Delta)[:, [k]] >= Delta)


def _same(labels: np.ndarray) -> np.ndarray:
    return 1.0 * (labels[:, None] == labels)


def _nearest_strangers(Delta: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    return _near(np.where(_same(labels), np.inf, Delta), k) & (_same(labels) == 0)


_CLOUDS = [floats([0], [1], [3], [7]), floats([0], [1], [3], [7], [15]), np.sqrt(table(9, 3) + 9)]

EXERCISES = {
    "all_pairs_by_hand": Calculation(
        right=14,
        mistakes={
            "That is the sum over the three pairs with weights of 1. Each has weight 1/3.": 42,
            "The half is for a sum that meets each pair twice. You met each once.": 7,
            "That counts each pair twice.": 28,
            "That is the variance. yᵀLy is the scatter, n times as much.": 14 / 3,
        },
        hints=("The three differences are 1, 4 and 5.",),
        reasoning="(1 + 16 + 25)/3 = 14. About the mean of 2, the scatter is 4 + 1 + 9 = 14 too.",
    ),
    "margin_graph": Coding(
        right=margin_graph,
        same=same_edges,
        cases=[
            (cdist(_CLOUDS[0], _CLOUDS[0]), np.array(list("AABB")), 2),
            (cdist(_CLOUDS[2], _CLOUDS[2]), np.array([1, 0, 0, 1, 0, 1, 1, 0, 0]), 4),
        ],
        mistakes={
            "That is half as many pairs. Each stands twice in Delta, as (i, j) and (j, i).": (
                lambda Delta, labels, n_pairs: margin_graph(Delta, labels, n_pairs // 2)
            ),
            "That is one pair too many. Place 0 of a sorted list holds the shortest.": (
                lambda Delta, labels, n_pairs: margin_graph(Delta, labels, n_pairs + 1)
            ),
            "That is one pair too few. Keep the last one as well, with <= and not <.": (
                lambda Delta, labels, n_pairs: margin_graph(Delta, labels, n_pairs - 1)
            ),
            "Those are the longest pairs, which nobody could confuse. Push on the shortest.": (
                lambda Delta, labels, n_pairs: margin_graph(-Delta, labels, n_pairs)
            ),
            "Classmates are among these pairs. Set their distances to infinity before you sort.": (
                lambda Delta, labels, n_pairs: margin_graph(Delta, np.arange(len(Delta)), n_pairs)
            ),
            "Classmates at a distance of 0 come first in the sort. Use infinity for them.": (
                lambda Delta, labels, n_pairs: margin_graph(
                    Delta * (1 - _same(labels)), np.arange(len(Delta)), n_pairs
                )
            ),
            "The pairs are right, but each must stand in W′ both ways. Add the transpose.": (
                lambda Delta, labels, n_pairs: (
                    margin_graph(Delta, labels, n_pairs) * (labels[:, None] < labels)
                )
            ),
            "The pairs are right, but you filled in only one triangle. Add the transpose.": (
                lambda Delta, labels, n_pairs: np.triu(margin_graph(Delta, labels, n_pairs))
            ),
            "That gives every point its own nearest strangers. We want n_pairs pairs in all.": (
                _nearest_strangers
            ),
        },
        hints=(
            "`labels[:, None] == labels` marks the classmates. Set their distances to `np.inf`.",
            "Sort the whole table with `np.sort(…, axis=None)`, and find the longest to keep.",
        ),
        reasoning="Only the points that face the other class get an edge. The rest are safe.",
    ),
    "mutual_graph": Coding(
        right=mutual_graph,
        same=same_edges,
        cases=[(cdist(X, X), k) for X, k in zip(_CLOUDS, [1, 2, 3], strict=True)],
        mistakes={
            "This joins a pair if either is near the other. Mutual means both.": (
                lambda Delta, k: _near(Delta, k) | _near(Delta, k).T
            ),
            "This is one-way. Keep an edge only where the transpose has it too.": _near,
            "Each point's nearest is itself, so you kept only k − 1 others.": (
                lambda Delta, k: mutual_graph(Delta, k - 1)
            ),
        },
        hints=("Build the one-way table `near`, as in lesson 08, and combine it with `near.T`.",),
        reasoning="An outlier has nearest neighbours but is nobody's, so it gets no edges at all.",
    ),
    "unrelated_methods": Prediction(
        right="c",
        mistakes={
            "a": "Isomap's weights are the entries of G. What signs do those products have?",
            "b": "Isomap's neighbour graph only measured the distances. Its weights come from G.",
        },
        hints=("On a line, an entry of G is the product of two positions. Positive attracts.",),
        reasoning="Isomap's graph is G. Pairs on one side of the centre attract. Others repel.",
    ),
    "read_the_costs": Prediction(
        right="b",
        mistakes={
            "a": "The pulling steps are longest that way, and the pull is what we divide by.",
            "c": "The push is the same at 45° as at 90°. At which of them is the pull lower?",
        },
        hints=("The push changes little with the angle. Where is the pull lowest?",),
        reasoning="The push has no favourite direction, so the pull decides. It is least at 90°.",
    ),
    "springs_behind": Coding(
        right=springs_behind,
        same=same_edges,
        cases=[
            (floats([-0.5, 1, -0.5]),),
            (floats([1, -1, 0], [0, 2, -2]),),
            (floats([1, -3, 3, -1], [1, 0, 0, -1], [0, 1, -1, 0], [2, -1, -1, 0]),),
        ],
        mistakes={
            "That is the matrix of the cost. A weight is minus its entry.": lambda R: R.T @ R,
            "That has a row for each miss, and not for each point. Transpose the first.": (
                lambda R: -R @ R.T
            ),
            "`np.outer` is for one miss. For several, add theirs up: `misses.T @ misses`.": (
                lambda R: -np.outer(R, R)
            ),
            "A spring may repel. Flip each entry's sign, and do not take its size.": (
                lambda R: np.abs(R.T @ R)
            ),
            "Keep the negative weights. Without them it is a different cost.": (
                lambda R: np.maximum(-R.T @ R, 0)
            ),
            "The ½ in the cost has already allowed for counting each pair twice.": (
                lambda R: -2 * R.T @ R
            ),
        },
        hints=(
            "The cost is the squared length of `misses @ y`. Write it as yᵀMy.",
            "The cost matrix is `misses.T @ misses`. Compare its entries with the springs above.",
        ),
        reasoning="Each miss adds its own cost matrix, whose rows add up to zero.",
    ),
    "best_scores": Coding(
        right=best_scores,
        same=same_line,
        cases=[
            (table(5, 2), film_graph(5), weights(5), 3),
            (table(8, 3), film_graph(8), weights(8), 2),
            (np.eye(6), film_graph(6), weights(6), 0.5),
        ],
        mistakes={
            "The ridge is missing. Add τI to ZᵀLZ: on the diagonal of W it would just cancel.": (
                lambda Z, W, penalty, tau: best_scores(Z, W, penalty, 0)
            ),
            "You added τI to L. The ridge belongs on ZᵀLZ, after the multiplying.": (
                lambda Z, W, penalty, tau: Z @ _axes(Z, W, penalty, tau * Z.T @ Z)[:, -1]
            ),
            "That is the direction g. Return the scores, Zg.": (
                lambda Z, W, penalty, tau: _axes(Z, W, penalty, tau * np.eye(Z.shape[1]))[:, -1]
            ),
            "You added τ to every entry. A ridge is τI, on the diagonal alone.": (
                lambda Z, W, penalty, tau: Z @ _axes(Z, W, penalty, tau)[:, -1]
            ),
            "That has the least push for its pull. `eigh` puts the largest ratio last.": (
                lambda Z, W, penalty, tau: Z @ _axes(Z, W, penalty, tau * np.eye(Z.shape[1]))[:, 0]
            ),
            "The two graphs are swapped. The push goes on top, as `eigh`'s first matrix.": (
                lambda Z, W, penalty, tau: best_scores(Z, penalty, W, tau)
            ),
        },
        hints=("Each graph gives ZᵀLZ. Add τI to the pull, and use SciPy's `eigh(push, pull)`.",),
        reasoning="The graphs choose the method, and the table Z chooses its form.",
    ),
    "class_graph": Coding(
        right=class_graph,
        same=same_edges,
        cases=[(np.array([0, 0, 1, 1, 1]),), (np.array(list("abcabaa")),)],
        mistakes={
            "With weights of 1, a class counts n_c times too much. Divide by its size.": _same,
            "Divide by the class's size, not by n.": lambda labels: _same(labels) / len(labels),
            "Divide by n_c, not by n_c − 1.": (
                lambda labels: _same(labels) / np.maximum(_same(labels).sum(axis=1) - 1, 1)
            ),
        },
        hints=("Weights of 1/n on all pairs gave the scatter of n points. Do that in each class.",),
        reasoning="Joining everyone in a class, with weights of 1/n_c, gives its scatter.",
    ),
    "rescale_penalty": Prediction(
        right="a",
        mistakes={
            "b": "That would be so if we maximised a difference. In a ratio, every direction's "
            "score changes by the same factor.",
        },
        hints=("What happens to the ratio of every direction?",),
        reasoning="All the ratios change alike, so the best direction stays the best. "
        "A ratio needs no setting to balance its two graphs.",
    ),
    "three_springs": Calculation(
        right=[0.5, -0.25],
        mistakes={
            "Mind the sign of b. The left side has +y₀y₂/2, and the right −2b·y₀y₂.": [0.5, 0.25],
            "The first weight is right. Now match the y₀² terms: ¼ = a + b.": [0.5, 0],
            "y₁² comes from both of the first two edges, so 2a = 1.": [1, -0.25],
            "The left side has y₁² once, and the right 2a times. Then match y₀y₂.": [0.25, 0],
            "b is right. But y₁² stands once on the left, and 2a times here.": [0.25, -0.25],
            "There is no ½ on the right, as each pair stands there only once.": [1, -0.5],
            "The left side has y₀y₂/2, which must equal −2b·y₀y₂.": [0.5, -0.5],
        },
        hints=("Multiply out, and compare the terms in y₁², and then those in y₀y₂.",),
        reasoning="The y₁² terms give 2a = 1, and the y₀y₂ terms −2b = ½. One weight is negative.",
    ),
    "film_graph": Coding(
        right=film_graph,
        same=lambda W, other: same_edges(W / W.max(), other / other.max()),
        is_right=_follows_the_slow_change,
        cases=[(60,), (150,)],
        goal="The axis misses the slow change. Join frames close in time, and both ways.",
        mistakes={
            "That pulls all the frames alike, so no direction is better than another.": (
                lambda n: np.ones((n, n))
            ),
            "This graph has no edges. Which frames must have nearly the same light?": np.eye,
            "That joins every pair but those with the same light.": lambda n: 1 - film_graph(n),
            "The idea is right, but each edge must stand in W both ways. Add the transpose.": (
                lambda n: np.eye(n, k=1)
            ),
            "These weights grow with the gap in time. A heavy edge should mean alike.": (
                lambda n: np.abs(np.arange(n)[:, None] - np.arange(n))
            ),
        },
        hints=(
            "The pulling steps should be changes of tilt, with hardly any change of light.",
            "Which pairs of frames can you be sure of, knowing only their numbers?",
        ),
        reasoning="From one frame to the next only the tilt changes, so the axis ignores it.",
    ),
}
