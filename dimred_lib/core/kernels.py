"""Kernel functions, with a default width that comes from the data."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from .centring import centre
from .checks import as_count, as_positive, as_table, require_choice
from .resources import blocks, steps
from .row_order import sample_rows

KernelChoice = str | Callable[..., Any]

TYPICAL_ROWS = 200  # enough for a steady median distance


def squared_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """‖a − b‖² (m × n) for the rows of A and B, which must be centred to keep their digits."""
    squares = np.vecdot(A, A)[:, None] + np.vecdot(B, B) - 2 * (A @ B.T)
    return np.maximum(squares, 0)


class Kernel:
    """k(a, b) for a kernel's keywords, with whatever they leave open settled from X (n × d)."""

    def __init__(
        self, X: np.ndarray, kernel: KernelChoice, gamma: object, degree: object, coef0: object
    ) -> None:
        if not callable(kernel):
            require_choice(kernel, "kernel", ("rbf", "poly", "linear", "precomputed"))
        if not isinstance(coef0, Real) or not np.isfinite(float(coef0)):
            raise ValueError(f"coef0 must be a number, not {coef0!r}.")
        self.kind, self.degree, self.coef0 = kernel, as_count(degree, "degree"), float(coef0)
        self.gamma = None if gamma is None else as_positive(gamma, "gamma")
        if kernel == "rbf":
            self.mean = centre(X[:: 1 + len(X) // TYPICAL_ROWS])[1]  # any origin amid X will do
            self.gamma = self.gamma or 1 / _median_squared_distance(X)
        elif kernel == "poly":
            self.gamma = self.gamma or 1 / (np.vecdot(X, X).mean() or 1)

    def __call__(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        """The m × n matrix of k(a, b) for the rows of A and B."""
        return self.between(self.prepared(A), self.prepared(B))

    def prepared(self, X: np.ndarray) -> np.ndarray:
        """A copy of X in the form that `between` takes, for rows that are used many times."""
        if self.kind != "rbf":
            return X.copy()
        # With two more columns, −γ‖a − b‖² = 2γ a·b − γ‖a‖² − γ‖b‖² is a single product.
        rows = np.ones((len(X), X.shape[1] + 2))
        scaled = np.subtract(X, self.mean, out=rows[:, :-2])
        scaled *= np.sqrt(2 * (self.gamma or 0))
        rows[:, -1] = -np.vecdot(scaled, scaled) / 2
        return rows

    def between(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        """The m × n matrix of k(a, b) for `prepared` rows."""
        if callable(self.kind):
            return as_table(_apply(self.kind, A, B), "The kernel function's result")
        if self.kind == "rbf":
            K = np.hstack([A[:, :-2], A[:, [-1, -2]]]) @ B.T  # each one's norm meets the other's 1
            for block in blocks(*K.shape):
                np.exp(np.clip(K[block], -500, 0, out=K[block]), out=K[block])  # underflow is slow
            return K
        K = A @ B.T
        if self.kind == "poly":
            with np.errstate(over="ignore"):
                for block in blocks(*K.shape):
                    base = self.gamma * K[block] + self.coef0
                    K[block] = base
                    for _ in range(self.degree - 1):  # far quicker than a general power
                        K[block] *= base
            return as_table(K, "The polynomial kernel, at this gamma and degree,")
        return K

    def require_contrast(self, X: np.ndarray) -> None:
        """Refuse a Gaussian so narrow or so wide that K says nothing about X."""
        if self.kind != "rbf" or self.gamma is None:
            return
        distinct = X[sample_rows(X, len(X))] - self.mean
        squares = squared_distances(distinct[:32], distinct)
        farthest = squares.max()
        np.fill_diagonal(squares, np.inf)
        if self.gamma * np.median(squares.min(axis=1)) > 18:  # exp(−18) is 1.5e-8
            fault = "large: K is the identity, with every point unlike every other"
        elif self.gamma * farthest < 1e-10:
            fault = "small: K is a constant, with every point like every other"
        else:
            return
        raise ValueError(
            f"For these data gamma={self.gamma:g} is too {fault}. "
            f"Try {1 / _median_squared_distance(X):.3g}, which gamma=None would choose."
        )


def _median_squared_distance(X: np.ndarray) -> float:
    rows, _ = centre(X[sample_rows(X, TYPICAL_ROWS)])
    if len(rows) == 1:
        return 1.0  # equal rows have the same kernel at any width
    return float(np.median(squared_distances(rows, rows)[np.triu_indices(len(rows), 1)])) or 1.0


def _apply(function: Callable[..., Any], A: np.ndarray, B: np.ndarray) -> Any:
    """Call a function of two tables once, or one of two rows (scikit-learn's way) on every pair."""
    m, n = (4, 5) if A.shape[1] in (2, 3) else (2, 3)  # shapes that cannot come out by accident
    try:
        takes_tables = np.shape(function(A[[0] * m], B[[0] * n])) == (m, n)
    except ValueError, TypeError, IndexError:
        takes_tables = False
    if takes_tables:
        return function(A, B)
    return [[function(A[i], b) for b in B] for i in steps(len(A), "Computing the kernel")]
