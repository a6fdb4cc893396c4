"""Lesson 09: kernels and kernel PCA."""

import numpy as np
from scipy.spatial.distance import cdist

from ..compare import up_to_sign
from ..inputs import TABLES, floats
from ..kinds import Calculation, Coding, Prediction
from .mds import points_from_gram


def gaussian_kernel(A: np.ndarray, B: np.ndarray, gamma: float) -> np.ndarray:
    squared_distances = ((A[:, None] - B[None, :]) ** 2).sum(axis=2)
    return np.exp(-gamma * squared_distances)


def kernel_pca_scores(K: np.ndarray, p: int) -> np.ndarray:
    J = np.eye(len(K)) - 1 / len(K)
    values, U = np.linalg.eigh(J @ K @ J)
    return U[:, ::-1][:, :p] * np.sqrt(values[::-1][:p])


def _lengths(K: np.ndarray, p: int) -> np.ndarray:
    return np.linalg.norm(kernel_pca_scores(K, p), axis=0)


def centre_new_rows(K_new: np.ndarray, K: np.ndarray) -> np.ndarray:
    row_means = K_new.mean(axis=1, keepdims=True)
    return K_new - K.mean(axis=0) - row_means + K.mean()


def _kernels(new: np.ndarray, old: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return new @ old.T, old @ old.T


EXERCISES = {
    "kernel_by_hand": Calculation(
        right=25,
        mistakes={
            "That is x·x′. The kernel is its square.": 5,
            "You left out the middle feature, √2·x₀x₁.": 13,
            "Both middle features carry a √2, and √2 × √2 = 2.": 19,
        },
        hints=("φ(1, 2) = (1, 2√2, 4). Or take the short cut.",),
        reasoning="1 × 9 + 2√2 × 3√2 + 4 × 1 = 25, and by the short cut (3 + 2)² = 25.",
    ),
    "gaussian_kernel": Coding(
        right=gaussian_kernel,
        cases=[
            (floats([0, 0], [1, 2]), floats([0, 0], [1, 0], [3, 1]), 0.2),
            (TABLES[2][:4], TABLES[2][4:], 0.03),
        ],
        mistakes={
            "Square the distance.": lambda A, B, gamma: np.exp(-gamma * cdist(A, B)),
            "The minus sign is missing, so far points come out most alike.": (
                lambda A, B, gamma: gaussian_kernel(A, B, -gamma)
            ),
            "You divided by γ, as if it were a width. It multiplies.": (
                lambda A, B, gamma: gaussian_kernel(A, B, 1 / gamma)
            ),
            "You treated γ as σ in exp(−‖·‖²/2σ²). Here it simply multiplies.": (
                lambda A, B, gamma: gaussian_kernel(A, B, 1 / (2 * gamma**2))
            ),
            "This is transposed. Rows belong to A, and columns to B.": (
                lambda A, B, gamma: gaussian_kernel(B, A, gamma)
            ),
            "You squared the whole value. Square the distance, inside the exponential.": (
                lambda A, B, gamma: np.exp(-gamma * cdist(A, B)) ** 2
            ),
        },
        hints=('`cdist(A, B, "sqeuclidean")` gives the squared distances.',),
        reasoning="Equal points score 1, and the score fades over a distance of about 1/√γ.",
    ),
    "width_to_gamma": Calculation(
        right=2,
        mistakes={
            "That is 1/σ². This spelling has a 2 as well.": 4,
            "That is 2σ² itself. γ is its reciprocal.": 0.5,
            "Square σ before you double it.": 1,
        },
        hints=("Whatever multiplies the squared distance is γ.",),
        reasoning="γ = 1/(2σ²) = 1/(2 × 0.25) = 2.",
    ),
    "centre_inputs": Prediction(
        right="b",
        mistakes={
            "a": "The mean of φ(x) is not φ of the mean. Where is the origin, in the cone?",
            "c": "Standardising makes the mean of x₀² exactly 1, which is still not 0.",
        },
        hints=("Can x₀² average to zero?",),
        reasoning="Squares are never negative, so the lifted points cannot average to zero.",
    ),
    "kernel_pca_scores": Coding(
        right=kernel_pca_scores,
        same=up_to_sign,
        cases=[
            (floats([4, 1, 0], [1, 3, 1], [0, 1, 1]), 1),
            (gaussian_kernel(TABLES[2][:8], TABLES[2][:8], 0.1), 2),
        ],
        mistakes={
            "K is not centred. Put a J on each side of it first.": points_from_gram,
            "Those are the eigenvectors, of length 1. Multiply each by √λ.": (
                lambda K, p: kernel_pca_scores(K, p) / _lengths(K, p)
            ),
            "Multiply by the root of λ. A column's sum of squares should be λ.": (
                lambda K, p: kernel_pca_scores(K, p) * _lengths(K, p)
            ),
            "That is lesson 07's −½, which was for squared distances. K needs only the two Js.": (
                lambda K, p: kernel_pca_scores(K / 2, p)
            ),
        },
        hints=("`J = np.eye(n) - 1 / n`, and `eigh` puts the largest eigenvalue last.",),
        reasoning="It is classical MDS, from the point at which that has its Gram matrix.",
    ),
    "centre_new_rows": Coding(
        right=centre_new_rows,
        cases=[
            _kernels(floats([1, 0], [4, 2]), TABLES[0]),
            _kernels(TABLES[2][:3], TABLES[2][3:9]),
        ],
        mistakes={
            "You centred the new points on their own mean. The origin is the *training* mean, "
            "so take the column means from K.": (
                lambda N, K: N - N.mean(axis=0) - N.mean(axis=1, keepdims=True) + N.mean()
            ),
            "The overall mean of K has been removed twice. Add it back once.": (
                lambda N, K: centre_new_rows(N, K) - K.mean()
            ),
            "The overall mean of K is added, not subtracted.": (
                lambda N, K: centre_new_rows(N, K) - 2 * K.mean()
            ),
            "Subtract the column means of K too.": lambda N, K: N - N.mean(axis=1, keepdims=True),
            "That centres the new points. The old ones need it too: remove each row's mean.": (
                lambda N, K: N - K.mean(axis=0)
            ),
            "The last term is m·m, the overall mean of the training matrix K, not of K_new.": (
                lambda N, K: centre_new_rows(N, K) - K.mean() + N.mean()
            ),
            "One overall mean is not enough. Each row and each column has its own.": (
                lambda N, K: N - K.mean()
            ),
        },
        hints=(
            "Multiply out (φ(x) − m)·(φ(xⱼ) − m), for the training mean m.",
            "The four terms are the entry, its row's mean, K's column mean and K's overall mean.",
        ),
        reasoning="m·φ(xⱼ) is the mean of K's column j, φ(x)·m that of the new row, m·m that of K.",
    ),
    "kernel_axes": Prediction(
        right="b",
        mistakes={
            "a": "The axis is a direction in feature space. In the plane, a direction would give "
            "scores that are equal along straight lines.",
            "c": "A large γ gives narrow bumps, which are even less like a straight ramp.",
        },
        hints=("What do points with equal scores look like, if the rings are separated?",),
        reasoning="An axis is a curved function on the inputs, with no arrow to draw.",
    ),
    "sum_of_kernels": Prediction(
        right="a",
        mistakes={
            "b": "Whatever γ is, vᵀK₁v ≥ 0 and vᵀK₂v ≥ 0. What of their sum?",
            "c": "Write one point's two lists of features end to end, and take a dot product.",
        },
        hints=("Can vᵀ(K₁ + K₂)v be negative?",),
        reasoning="Join the two lists of features. Their dot product is the sum of the kernels.",
    ),
}
