"""A few eigenpairs of a large symmetric matrix that is known only through its products."""

from collections.abc import Callable

import numpy as np

from .centring import EPS
from .eigen import count_above_roundoff, count_with_ties, top_eigenpairs
from .products import times
from .resources import blocks, require_memory, steps

Product = Callable[[np.ndarray], np.ndarray]  # V (n × b) ↦ AV (n × b)

TOLERANCE = 1e-11  # on ‖Av − λv‖ / λ
MOST_STEPS = 2000


def is_worth_iterating(n: int, count: int | None) -> bool:
    """Whether `count` eigenpairs are so few of n that a full decomposition would be wasteful."""
    return count is not None and n > 100 + 8 * count


def top_eigenpairs_by_products(
    product: Product, n: int, count: int | None, scale: float = 0.0
) -> tuple[np.ndarray, np.ndarray]:
    """As `top_eigenpairs`, for the n × n matrix A behind `product`.

    Give a `scale` if the product's round-off comes from numbers larger than A's eigenvalues.
    """
    wanted = count or n
    width = 2 if wanted < 200 else wanted // 16  # a wide step reads a big basis less often
    while count and is_worth_iterating(n, wanted):
        if (found := _block_lanczos(product, n, wanted, width, scale)) is None:
            break
        values, vectors, error = found
        keep = count_with_ties(values, count)
        real = values[: count_above_roundoff(values, n, scale / n)]
        # `width` starting vectors find that many copies of an eigenvalue, and may miss any more.
        crowded = real[: 1 - width] - real[width - 1 :] <= 100 * error[: len(real)][width - 1 :]
        if keep > wanted and len(real) >= keep:
            wanted *= 4  # the cut goes through a tie, whose end we have not seen
        elif not crowded.any():
            return values[:keep], vectors[:, :keep]
        width = min(4 * width, wanted + 2)
    require_memory(n, n, "Ask for fewer axes.", copies=6)
    A = np.eye(n)
    for block in blocks(n, 4 * n):
        A[:, block] = product(A[:, block])
    return top_eigenpairs(A, count)


def _block_lanczos(
    product: Product, n: int, count: int, width: int, scale: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
    """The top `count` eigenpairs, a rough next one that shows a tie, and the errors allowed.

    Grow an orthonormal basis by whatever of A·(its newest `width` vectors) sticks out of it, and
    solve the problem within the basis. Vectors are rows here, to keep them contiguous.
    Gives None once it has taken more products than writing A out would.
    """
    room = min(n - width, max(48, 5 * count + 12 * width))
    basis, small = np.empty((room + width, n)), np.zeros((room, room))
    rng = np.random.default_rng(0)
    _extend(basis, 0, rng.random((width, n)) - 0.5, rng)
    size, linked, unit, next_look = 0, 0, 0.0, count + 2 * width
    for _ in steps(min(2 * n // width, MOST_STEPS), "Finding eigenvectors"):
        new, size = slice(size, size + width), size + width
        images = product(basis[new].T).T
        unit = unit or np.abs(images).max() or 1.0  # in this unit no square overflows
        outside = np.divide(images, unit, order="C")
        # A is symmetric, so the images lean only on the vectors whose images led to the newest.
        near, linked = slice(linked, size), new.start
        small[new, near] = outside @ basis[near].T
        outside -= small[new, near] @ basis[near]
        _extend(basis, size, outside, rng)
        full = size + width > room
        if full or size >= next_look:
            spectrum, mixtures = np.linalg.eigh(small[:size, :size])  # reads the lower triangle
            values, best = spectrum[::-1][: count + 1], mixtures.T[::-1][: count + 1]
            # Av − λv is the part of Av outside the basis, and only the newest vectors have one.
            errors = np.linalg.norm(best[:, new] @ (outside @ basis[size:][:width].T), axis=1)
            roundoff = EPS * max(16 * np.abs(spectrum).max(), scale / unit)
            allowed = TOLERANCE * np.abs(values) + roundoff
            settled = errors <= allowed
            if settled[:-1].all() and (settled[-1] or values[-1] + 10 * errors[-1] < values[-2]):
                return unit * values, (best @ basis[:size]).T, unit * allowed
            # A look is costly, so wait the longer the more digits are missing.
            missing = np.log10(max(errors[:-1].max() / (allowed.min() or EPS), 1))
            next_look = size + int(missing * (size + 12) / 36)
        if full:  # start again from the best half
            half = room // 2
            basis[:half] = mixtures.T[-half:] @ basis[:size]
            basis[half:][:width] = basis[size:][:width]
            small = np.diag(np.pad(spectrum[-half:], (0, room - half)))
            size, linked, next_look = half, 0, next_look - size + half
    return None


def _extend(basis: np.ndarray, size: int, rows: np.ndarray, rng: np.random.Generator) -> None:
    """Gram–Schmidt: write what is new in the rows after the first `size` rows of the basis."""
    cleared = rows - times(basis[:size].T, times(basis[:size], rows.T)).T
    for end, (row, before) in enumerate(zip(cleared, np.vecdot(rows, rows), strict=True), size):
        row -= np.dot(basis[size:end] @ row, basis[size:end])
        while (square := row @ row) <= before / 4:  # mostly cancelled, so round-off matters
            if square <= EPS**2 * before:  # nothing sticks out, and any direction will do
                row = rng.standard_normal(len(row))
            before = row @ row
            row -= (basis[:end] @ row) @ basis[:end]
        basis[end] = row / np.sqrt(square)
