"""Cholesky's A = ZZᵀ, which answers many questions at a tenth of the cost of a spectrum."""

from typing import NamedTuple

import numpy as np

from .centring import EPS

SHORT_FROM = 500  # rows; below this a full decomposition is as quick as `short_factor`


class Factor(NamedTuple):
    """Coordinates Z (n × r) for points whose inner products are ZZᵀ."""

    Z: np.ndarray
    pivots: np.ndarray  # the r rows of Z that form a lower triangle


def exceeds(A: np.ndarray, floor: float | np.ndarray) -> bool:
    """Whether A − floor·I is positive definite: Cholesky fails on any other matrix."""
    lowered = A.copy()
    lowered.flat[:: len(A) + 1] -= floor
    try:
        np.linalg.cholesky(lowered.T)  # the same matrix, in the order that LAPACK reads
    except np.linalg.LinAlgError:
        return False
    return True


def whitening_of(B: np.ndarray) -> np.ndarray:
    """T with TᵀBT = I, for positive definite B."""
    try:
        L = np.linalg.cholesky(B.T)
    except np.linalg.LinAlgError:
        raise ValueError(
            "The scatter being minimised is not positive in every direction. Raise the shrinkage. "
            "If negative weights are the cause, add a multiple of the penalty graph to the graph."
        ) from None
    sizes = np.sqrt(B.diagonal())  # taken out and put back, so that units cost no digits
    L /= sizes[:, None]
    return np.divide(_invert_triangle(L), sizes, out=L).T


def _invert_triangle(L: np.ndarray) -> np.ndarray:
    """Invert lower-triangular L in place, by halves: [P 0; Q R]⁻¹ = [P⁻¹ 0; −R⁻¹QP⁻¹ R⁻¹].

    NumPy's `inv` ignores the zeros. SciPy's routine would set its own threads against NumPy's.
    """
    if (h := len(L) // 2) < 32:
        L[:] = np.linalg.inv(L)
    else:
        L[h:, :h] = -_invert_triangle(L[h:, h:]) @ L[h:, :h] @ _invert_triangle(L[:h, :h])
    return L


def full_factor(G: np.ndarray, floor: float) -> Factor | None:
    """The factor of n centred points, if their scatter exceeds the floor in n − 1 directions."""
    if not exceeds(G + G.trace() / G.size, floor):  # the constant fills the one direction left
        return None
    L = np.linalg.cholesky(G[:-1, :-1].T)
    return Factor(np.vstack([L, -L.sum(axis=0)]), np.arange(len(L)))  # the points sum to 0


def short_factor(A: np.ndarray, scale: float) -> Factor | None:
    """The factor of A (n × n), if A is large and its rank is under n/2.

    Taking the largest remaining diagonal entry first, Cholesky runs out after as many steps as A
    has rank. A smooth kernel of few features has a low one. `scale` is as in the rank rule.
    """
    n, left = len(A), A.diagonal().copy()
    R, first = np.empty((n // 2, n)), left.max()
    pivots: list[int] = []
    for r in range(n // 2 if n > SHORT_FROM else 0):
        pivot = int(left.argmax())
        if left[pivot] <= 256 * EPS * max(first, scale):  # all that is left is round-off
            # Negative eigenvalues would hide from Cholesky, but not from a random vector.
            probe, R = np.random.default_rng(0).standard_normal(n), R[:r]
            missed = np.linalg.norm((A @ probe - (R @ probe) @ R) / (first or 1))
            fits = r and missed < n * EPS * np.vecdot(R, R).max() / first / 2
            return Factor(R.T, np.array(pivots)) if fits else None
        if r > n // 8 and left[pivot] > 1e-3 * first:  # too slow a fall to end in time
            break
        R[r] = (A[pivot] - R[:r, pivot] @ R[:r]) / np.sqrt(left[pivot])
        left -= R[r] ** 2
        pivots.append(pivot)
    return None
