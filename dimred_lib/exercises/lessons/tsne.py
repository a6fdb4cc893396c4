"""Lesson 16: beyond eigenproblems."""

import numpy as np
from scipy.spatial.distance import cdist

from ..inputs import TRIANGLE, table
from ..kinds import Calculation, Coding, Prediction
from .laplacian import laplacian, weights


def picture_affinities(Y: np.ndarray) -> np.ndarray:
    closeness = 1 / (1 + ((Y[:, None] - Y[None, :]) ** 2).sum(axis=2))
    np.fill_diagonal(closeness, 0)
    return closeness / closeness.sum()


def tsne_gradient(W: np.ndarray, Y: np.ndarray) -> np.ndarray:
    closeness = 1 / (1 + ((Y[:, None] - Y[None, :]) ** 2).sum(axis=2))
    np.fill_diagonal(closeness, 0)
    springs = (W - closeness / closeness.sum()) * closeness
    return 4 * (np.diag(springs.sum(axis=1)) - springs) @ Y


def _closeness(Y: np.ndarray, power: int = 2) -> np.ndarray:
    return 1 / (1 + cdist(Y, Y) ** power) - np.eye(len(Y))


def _with_diagonal(W: np.ndarray, Y: np.ndarray) -> np.ndarray:
    c = _closeness(Y) + np.eye(len(Y))
    return 4 * laplacian((W - c / c.sum()) * c) @ Y


_PICTURES = [TRIANGLE, table(6, 2)]

EXERCISES = {
    "perplexity_by_hand": Calculation(
        right=2**1.5,
        mistakes={
            "That is the entropy, in bits. Raise 2 to that power.": 1.5,
            "That is the number of neighbours. Unequal shares count for fewer.": 3,
            "Use one base throughout: 2 to the power of an entropy in log₂.": 2
            ** (1.5 * np.log(2)),
        },
        hints=("log₂ ½ = −1 and log₂ ¼ = −2.",),
        reasoning="The entropy is ½ × 1 + ¼ × 2 + ¼ × 2 = 1.5, and 2^1.5 = 2.83.",
    ),
    "picture_affinities": Coding(
        right=picture_affinities,
        cases=[(Y,) for Y in _PICTURES],
        mistakes={
            "Set the diagonal to 0 before you divide: a point is not its own neighbour.": (
                lambda Y: (c := _closeness(Y) + np.eye(len(Y))) / c.sum()
            ),
            "The whole table adds up to 1, not each row.": (
                lambda Y: _closeness(Y) / _closeness(Y).sum(axis=1, keepdims=True)
            ),
            "Square the distances.": lambda Y: _closeness(Y, 1) / _closeness(Y, 1).sum(),
            "Divide by the sum, so that the table adds up to 1.": _closeness,
            "Clear the diagonal first, so that what is left adds up to 1.": (
                lambda Y: _closeness(Y) / (_closeness(Y).sum() + len(Y))
            ),
        },
        hints=('Start from `1 / (1 + cdist(Y, Y, "sqeuclidean"))`.',),
        reasoning="Since the total is fixed, one pair can gain only at the expense of the others. "
        "That is where the repulsion comes from.",
    ),
    "tsne_gradient": Coding(
        right=tsne_gradient,
        cases=[(weights(len(Y)) / weights(len(Y)).sum(), Y) for Y in _PICTURES],
        mistakes={
            "That is the force, which points downhill. The gradient is its negative.": (
                lambda W, Y: -tsne_gradient(W, Y)
            ),
            "The factor 4 is missing.": lambda W, Y: tsne_gradient(W, Y) / 4,
            "Multiply each spring by the pair's closeness.": (
                lambda W, Y: 4 * laplacian(W - picture_affinities(Y)) @ Y
            ),
            "Multiply the springs by the closeness itself, before it is divided by its sum.": (
                lambda W, Y: tsne_gradient(W, Y) / _closeness(Y).sum()
            ),
            "Clear the diagonal of the closeness before you divide by its sum.": _with_diagonal,
            "That is the attraction alone. Subtract Q from W.": (
                lambda W, Y: 4 * laplacian(W * _closeness(Y)) @ Y
            ),
            "Those are the springs' weights times Y. You need their Laplacian, D − W.": (
                lambda W, Y: 4 * ((W - picture_affinities(Y)) * _closeness(Y)) @ Y
            ),
        },
        hints=("Form the n × n springs (W − Q)·c entry by entry, and take their Laplacian.",),
        reasoning="Row i of L·Y is the sum over j of spring × (yᵢ − yⱼ).",
    ),
    "sizes_and_gaps": Prediction(
        right="c",
        mistakes={
            "a": "Each point's Gaussian was sized to fit its own neighbours. What is left in W of "
            "how wide a cluster is?",
            "b": "Between clusters W is all but zero, however far apart they are.",
        },
        hints=("t-SNE sees only W. Does W change if one cluster is enlarged, or moved away?",),
        reasoning="Neither is in W, so the cost cannot ask for either.",
    ),
    "tsne_of_noise": Prediction(
        right="b",
        mistakes={
            "a": "That would be faithful. But by chance some links are weak. What do they do?",
            "c": "Only eight neighbours pull, and every crowded pair pushes.",
        },
        hints=("A random sample has thin places. What does a stretched t-SNE spring do?",),
        reasoning="The weak links give way, and chance thin places open into gaps.",
    ),
    "slope_of_closeness": Calculation(
        right=-0.16,
        mistakes={
            "Mind the sign: closeness falls as the distance grows.": 0.16,
            "By the chain rule, multiply by the derivative of 1 + t², which is 2t.": -0.04,
            "That is the slope of log c. For c itself, the bracket is squared.": -0.8,
            "That is c itself, not its slope.": 0.2,
        },
        hints=("The derivative of 1/u is −1/u², times the derivative of u.",),
        reasoning="It is −2t/(1 + t²)² = −2t·c², which is −4/25.",
    ),
}
