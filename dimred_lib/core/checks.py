"""Turn what a user passes into arrays we can trust, or say why that cannot be done."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# Methods square the data and sum the squares, which must still fit in a float64.
LARGEST_VALUE = 1e140


def column_names(X: object) -> list[Any]:
    """The column names of a DataFrame. An array has none."""
    return list(getattr(X, "columns", []))


def as_table(X: ArrayLike, name: str = "X") -> np.ndarray:
    """X as a finite n × d array of float64. It may share memory with X, so never write to it."""
    table = _as_array(X, name)
    _require_rows_and_columns(table, name)
    names = column_names(X)
    labels: Any = [repr(column) for column in names] if names else range(table.shape[1])
    if table.dtype.kind not in "biuf":
        # As objects, the numbers in a mixed list stay numbers, so the right column gets the blame.
        cells = np.asarray(X, dtype=object) if table.dtype.kind in "US" else table
        columns = zip(cells.T, labels, strict=True)
        table = np.column_stack([_as_numbers(column, label, name) for column, label in columns])
    table = table.astype(np.float64, copy=False)

    if not is_in_range(table):
        row, column = np.argwhere(~(np.abs(table) < LARGEST_VALUE))[0]
        value, place = table[row, column], f"in row {row}, column {labels[column]}"
        if np.isfinite(value):
            raise ValueError(f"{name} has {value:g} {place}, too large to square. Rescale it.")
        fault = "a missing value (NaN)" if np.isnan(value) else "an infinite value (inf)"
        raise ValueError(f"{name} has {fault} {place}. Drop that row or fill in the value.")
    return table


def is_in_range(values: np.ndarray) -> bool:
    """Whether no value is NaN, infinite or too large to square."""
    with np.errstate(all="ignore"):  # one quick pass clears most: any such value shows in the norm
        if values.flags.forc and np.linalg.norm(values) < LARGEST_VALUE / 2:
            return True
    return bool(values.min() > -LARGEST_VALUE and values.max() < LARGEST_VALUE)  # False for NaN


def _as_array(X: Any, name: str) -> np.ndarray:
    if hasattr(X, "toarray"):
        raise ValueError(f"{name} is sparse, but a dense table is needed. Pass {name}.toarray().")
    if np.ma.isMaskedArray(X):
        return np.ma.filled(X.astype(np.float64), np.nan)
    try:
        return np.asarray(X)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Each needs d values.") from None


def _require_rows_and_columns(table: np.ndarray, name: str) -> None:
    if table.ndim == 0:
        raise ValueError(f"{name} must be a table of numbers, not a {type(table.item()).__name__}.")
    if table.size == 0:
        raise ValueError(f"{name} is empty: its shape is {table.shape}.")
    if table.ndim == 1:
        raise ValueError(
            f"{name} is 1-D, but a table with one row a sample is needed. Reshape your data with "
            f"{name}.reshape(1, -1) for one sample or {name}.reshape(-1, 1) for one feature."
        )
    if table.ndim > 2:
        raise ValueError(
            f"{name} has shape {table.shape}, like a stack of images. "
            f"Flatten each into one row with {name}.reshape(len({name}), -1)."
        )


def _is_missing(value: object) -> bool:
    # pandas' NA refuses to be compared, so it is known by its spelling.
    return value is None or str(value) in ("<NA>", "NaT") or value != value


def _as_numbers(column: np.ndarray, label: object, name: str) -> np.ndarray:
    numbers = np.empty(len(column))
    for row, value in enumerate(column):
        if hasattr(value, "__float__") and not isinstance(value, str | np.generic):
            numbers[row] = value
        elif isinstance(value, np.generic) and value.dtype.kind in "biuf":
            numbers[row] = value.item()
        elif _is_missing(value):
            numbers[row] = np.nan
        else:
            kind = "text" if isinstance(value, str | bytes) else f"{type(value).__name__} values"
            raise ValueError(
                f"Column {label} of {name} holds {kind} ('{value}' in row {row}), not real "
                "numbers. Leave it out, convert it to numbers, or pass it as the labels y."
            )
    return numbers


def as_direction(u: ArrayLike, d: int) -> np.ndarray:
    """The unit vector u / ‖u‖, of shape (d,)."""
    if np.shape(u) not in [(d,), (d, 1), (1, d)]:
        raise ValueError(f"The direction needs one entry a feature ({d}), not shape {np.shape(u)}.")
    vector = as_table(np.reshape(u, (1, d)), "The direction")[0]
    if not vector.any():
        raise ValueError("The direction is the zero vector, which points nowhere.")
    vector = vector / np.abs(vector).max()  # so that the norm cannot underflow
    return vector / np.linalg.norm(vector)


def as_labels(y: ArrayLike | None, n: int) -> np.ndarray:
    """y as an array (n,) of labels, none of them missing."""
    if y is None:
        raise ValueError("This requires y to be passed, but the target y is None. Give labels.")
    labels = np.asarray(y)
    if labels.shape not in [(n,), (n, 1)]:
        raise ValueError(f"X has {n} rows, but y has shape {labels.shape}. Give one label a row.")
    if labels.dtype.kind not in "biu":
        # As objects again: in an array of text, a NaN would become the label "nan".
        for row, label in enumerate(np.asarray(y, dtype=object).ravel()):
            if _is_missing(label):
                raise ValueError(f"The label of row {row} is missing. Drop that row or label it.")
    if labels.dtype == object and len({type(label) for label in labels.flat}) > 1:
        labels = labels.astype(str)  # numbers and words cannot be sorted together
    return labels.ravel()


def as_classes(y: ArrayLike | None, n: int) -> tuple[np.ndarray, np.ndarray]:
    """The r distinct labels, sorted, and for each of the n samples its class number, 0 to r − 1."""
    names, classes = np.unique(as_labels(y, n), return_inverse=True)
    if len(names) == 1:
        raise ValueError(f"y has one class, '{names[0]}'. Telling classes apart needs two or more.")
    fractional = names.dtype.kind == "f" and (names != np.round(names)).any()
    if len(names) == n or (fractional and len(names) > n / 2):
        raise ValueError(
            f"y has {len(names)} different values in {n} rows, like an id or a continuous "
            "measurement. Labels must name classes that several rows share."
        )
    return names, classes


def as_count(value: object, name: str) -> int:
    """A parameter that must be a whole number, 1 or more."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{name} must be a whole number, 1 or more, not {value!r}.")
    return int(value)


def as_neighbour_count(n_neighbors: object, n: int) -> int:
    """A number of neighbours that each of n points can have."""
    if (k := as_count(n_neighbors, "n_neighbors")) >= n:
        raise ValueError(
            f"n_neighbors={k}, but among these {n} points each has only {n - 1} others. "
            f"Use n_neighbors={n - 1} or fewer."
        )
    return k


def as_positive(value: object, name: str) -> float:
    """A parameter that must be a finite number above 0."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < np.inf:
        raise ValueError(f"{name} must be a number above 0, not {value!r}.")
    return float(value)


def is_fraction(value: object) -> bool:
    """Whether value is a number strictly between 0 and 1."""
    return isinstance(value, Real) and 0 < float(value) < 1


def require_choice(value: object, name: str, choices: tuple[object, ...]) -> None:
    """Refuse a parameter that is not one of its few allowed values."""
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
