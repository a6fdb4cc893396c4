"""When two answers count as the same. Each function takes two numeric arrays of one shape."""

from collections.abc import Callable

import numpy as np

Same = Callable[[np.ndarray, np.ndarray], bool]


def close(got: np.ndarray, expected: np.ndarray) -> bool:
    """Equal but for round-off. The inputs of every exercise are of ordinary size."""
    return np.allclose(got, expected, rtol=1e-6, atol=1e-7, equal_nan=True)


def close_by_hand(got: np.ndarray, expected: np.ndarray) -> bool:
    """Equal to the two decimals that a calculation by hand is asked for."""
    return np.allclose(got, expected, rtol=0, atol=0.00501)


def up_to_sign(got: np.ndarray, expected: np.ndarray) -> bool:
    """Equal once each column (or the one vector) may be negated."""
    return close(got * np.where((got * expected).sum(axis=0) < 0, -1, 1), expected)


def same_line(got: np.ndarray, expected: np.ndarray) -> bool:
    """Each column (or the one vector) is a non-zero multiple of its counterpart."""
    lengths = [np.linalg.norm(vectors, axis=0) for vectors in (got, expected)]
    return bool(np.all(lengths)) and up_to_sign(got / lengths[0], expected / lengths[1])


def same_up_to_ties(got: np.ndarray, expected: np.ndarray) -> bool:
    """Equal up to signs, and up to a rotation among orthogonal columns of equal length.

    That is all the freedom there is in an embedding whose columns have length √λ.
    """
    products = [(Y @ Y.T, np.abs(Y.T @ Y)) for Y in (got, expected)]
    return all(map(close, *products, strict=True))


def same_edges(got: np.ndarray, expected: np.ndarray) -> bool:
    """Two graphs are equal off the diagonal, which no Laplacian sees."""
    return close(got - np.diag(got.diagonal()), expected - np.diag(expected.diagonal()))
