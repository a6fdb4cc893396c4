"""Lesson 10: kernel discriminant analysis."""

import numpy as np
from scipy.spatial.distance import cdist

from ..compare import same_line
from ..inputs import floats, table
from ..kinds import Calculation, Coding, Prediction
from .kernels import gaussian_kernel
from .lda import within_scatter


def kernel_fisher(K: np.ndarray, is_b: np.ndarray, tau: float) -> np.ndarray:
    A, B = K[~is_b], K[is_b]
    Ac, Bc = A - A.mean(axis=0), B - B.mean(axis=0)
    N_w = Ac.T @ Ac + Bc.T @ Bc
    return np.linalg.solve(N_w + tau * K, B.mean(axis=0) - A.mean(axis=0))


def kernel_scores(X: np.ndarray, alpha: np.ndarray, gamma: float, new: np.ndarray) -> np.ndarray:
    K_new = np.exp(-gamma * ((new[:, None] - X[None, :]) ** 2).sum(axis=2))
    return K_new @ alpha


def held_out_scores(K: np.ndarray, is_b: np.ndarray, held: np.ndarray, tau: float) -> np.ndarray:
    known, known_b = K[~held][:, ~held], is_b[~held]
    A, B = known[~known_b], known[known_b]  # as in `kernel_fisher`
    R = np.vstack([A - A.mean(axis=0), B - B.mean(axis=0)])
    gap = B.mean(axis=0) - A.mean(axis=0)
    alpha = np.linalg.solve(R.T @ R + tau * known, gap)
    return K[held][:, ~held] @ alpha


def _with_a_plain_ridge(
    K: np.ndarray, is_b: np.ndarray, held: np.ndarray, tau: float
) -> np.ndarray:
    known, known_b = K[~held][:, ~held], is_b[~held]
    N_w = within_scatter(known, known_b) + tau * np.eye(len(known))
    return K[held][:, ~held] @ np.linalg.solve(N_w, _gap(known, known_b))


def _gap(K: np.ndarray, is_b: np.ndarray) -> np.ndarray:
    return K[is_b].mean(axis=0) - K[~is_b].mean(axis=0)


_POINTS = [floats([0], [1], [2], [4], [5.5]), table(9, 3)]

EXERCISES = {
    "axis_length": Calculation(
        right=3,
        mistakes={
            "That is ‖α‖². The two lifted points are not perpendicular, so K comes in.": 5,
            "The cross term appears twice, as K₀₁ and as K₁₀.": 4,
            "Mind the sign of α₁ in the cross term.": 7,
            "That is ‖w‖. The question asks for its square.": 3**0.5,
            "That is ‖Kα‖², the sum of the squared scores. The length has K in it once.": 2.25,
        },
        hints=("‖w‖² = αᵀKα.",),
        reasoning="4 × 1 + 2 × (2 × −1 × 0.5) + 1 × 1 = 3.",
    ),
    "held_out_scores": Coding(
        right=held_out_scores,
        same=same_line,
        cases=[
            (gaussian_kernel(X, X, 0.3), np.arange(9) % 2 == 0, np.arange(9) % 3 == 1, tau)
            for X, tau in [(np.arange(9.0)[:, None] ** 1.2, 0.1), (_POINTS[1], 0.5)]
        ],
        mistakes={
            "That fits all the points, so the held ones have had a say. Leave them out of K.": (
                lambda K, is_b, held, tau: K[held] @ kernel_fisher(K, is_b, tau)
            ),
            "The ridge is τ times the kernel matrix of the fitted points, and not τI.": (
                _with_a_plain_ridge
            ),
            "Those are the scores of the fitted points. Take the held rows instead.": (
                lambda K, is_b, held, tau: (
                    K[~held][:, ~held] @ kernel_fisher(K[~held][:, ~held], is_b[~held], tau)
                )
            ),
        },
        hints=(
            "`K[~held][:, ~held]` is the kernel matrix of the points that remain.",
            "To score, you need the held rows, with a column for each point that has a weight.",
        ),
        reasoning="A held point takes no part in the fit, and is scored as new.",
    ),
    "kernel_scores": Coding(
        right=kernel_scores,
        cases=[
            (floats([0], [1], [3]), floats(1, -2, 0.5), 0.5, floats([0.5], [2])),
            (table(5, 2), floats(1, -1, 2, 0, -3), 0.1, table(5, 2)[::-1] + 1),
        ],
        mistakes={
            "These are the scores of the training points. Use the kernel between `new` and X.": (
                lambda X, alpha, gamma, new: gaussian_kernel(X, X, gamma) @ alpha
            ),
            "α has one weight for each training point, so those must be the columns.": (
                lambda X, alpha, gamma, new: gaussian_kernel(X, new, gamma) @ alpha
            ),
            "Square the distance.": lambda X, alpha, gamma, new: (
                np.exp(-gamma * cdist(new, X)) @ alpha
            ),
            "You used plain dot products. Use the kernel in their place.": (
                lambda X, alpha, gamma, new: new @ X.T @ alpha
            ),
        },
        hints=("Build the m × n kernel matrix of the new points against the training points.",),
        reasoning="The fitted model is the training points and their weights. Both must be kept.",
    ),
    "rank_of_within": Calculation(
        right=47,
        mistakes={
            "That is its size. Each class's residuals add up to zero, which costs a dimension.": 50,
            "One dimension is lost for each class, not just one in all.": 49,
            "That is the rank of N_b.": 2,
            "The number of features no longer matters: the rows of K have n entries.": 4,
        },
        hints=("Lesson 05 counted the dimensions that the residuals can span.",),
        reasoning="n − r = 47, short of the 50 that an inverse needs, whatever the data.",
    ),
    "kernel_fisher": Coding(
        right=kernel_fisher,
        same=same_line,
        cases=[(gaussian_kernel(X, X, 0.5), np.arange(len(X)) % 3 == 1, 0.1) for X in _POINTS],
        mistakes={
            "That ridge is τ‖α‖². It is a usable method, but ours is τ‖w‖², which adds τK.": (
                lambda K, b, tau: np.linalg.solve(
                    within_scatter(K, b) + tau * np.eye(len(K)), _gap(K, b)
                )
            ),
            "This only joins the two means. Correct it for the scatter within the classes.": (
                lambda K, b, tau: _gap(K, b)
            ),
            "`np.cov` divides by the class's size less one. Use the plain scatter.": (
                lambda K, b, tau: np.linalg.solve(
                    np.cov(K[b].T) + np.cov(K[~b].T) + tau * K, _gap(K, b)
                )
            ),
            "N_w is a sum of squares. Do not divide it by n.": (
                lambda K, b, tau: kernel_fisher(K, b, tau * len(K))
            ),
            "`** -1` inverts each entry, not the matrix. Use `np.linalg.solve`.": (
                lambda K, b, tau: (within_scatter(K, b) + tau * K) ** -1 @ _gap(K, b)
            ),
        },
        hints=(
            "Treat the rows of K as data, and follow `fisher_direction` from lesson 05.",
            "The one change is to add `tau * K` to the within-class scatter.",
        ),
        reasoning="Kernel LDA is LDA on the rows of K, with a ridge on the axis's length.",
    ),
    "perfect_training": Prediction(
        right="c",
        mistakes={
            "a": "Any labels at all can be separated like this, even random ones. So the "
            "separation cannot be evidence.",
            "b": "To fit the points that lie on the wrong side, wide bumps must get huge "
            "heights that cancel there. Between the points they do not.",
            "d": "Most training points are on their proper side, and it honours those too.",
        },
        hints=("Would the picture look any different if the labels were shuffled?",),
        reasoning="The boundary has learned the noise in these particular points.",
    ),
}
