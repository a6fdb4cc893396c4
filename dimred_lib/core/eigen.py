"""The symmetric eigenproblem, and the one rule for which eigenvalues are really there."""

from itertools import pairwise

import numpy as np

from .centring import EPS

TIE = 1e-9  # eigenvalues this close, relatively, count as one repeated eigenvalue


def count_above_roundoff(values: np.ndarray, size: int, scale: float = 0.0) -> int:
    """The rank rule: how many of the values exceed size · ε · (the largest value).

    The values are the eigenvalues or singular values of a matrix with `size` rows, and ε is
    2.2e-16. Pass the problem's natural `scale` where even the largest may be round-off.
    """
    return int((values > max(size, 16) * EPS * max(values.max(initial=0.0), scale)).sum())


def axes_to_keep(wanted: int | None, available: int, reason: str) -> int:
    """The number of axes wanted, or all there are for None. Asking for more is an error."""
    if available == 0:
        raise ValueError(f"No axis exists: {reason}.")
    if wanted is not None and wanted > available:
        exist = "1 axis exists" if available == 1 else f"{available} axes exist"
        raise ValueError(
            f"n_components={wanted}, but only {exist}: {reason}. Ask for {available} or fewer."
        )
    return available if wanted is None else wanted


def tied_groups(values: np.ndarray) -> list[np.ndarray]:
    """The positions of sorted values, split wherever one value differs from the next."""
    earlier, later = values[:-1], values[1:]
    differs = abs(later - earlier) > TIE * abs(later)
    cuts = [0, *(np.flatnonzero(differs) + 1), len(values)]
    return [np.arange(start, stop) for start, stop in pairwise(cuts)]


def count_with_ties(values: np.ndarray, count: int) -> int:
    """`count`, raised until it does not cut through a repeated value.

    A repeated eigenvalue has a plane of eigenvectors, and `orientation` needs the whole plane
    to choose among them repeatably.
    """
    while count < len(values) and len(tied_groups(values[count - 1 : count + 1])) == 1:
        count += 1
    return min(count, len(values))


def top_eigenpairs(A: np.ndarray, count: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The largest eigenvalues of a symmetric m × m matrix, and unit eigenvectors as columns.

    Best first: `count` of them and any that tie with the last, or all m for None.
    """
    values, vectors = np.linalg.eigh(A)
    keep = len(A) if count is None else count_with_ties(values[::-1], count)
    return values[::-1][:keep], vectors[:, ::-1][:, :keep]
