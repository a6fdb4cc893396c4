"""Reading whatever a learner hands in: blanks, numbers of any shape, exceptions."""

import dis
import sysconfig
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from .compare import Same

# Words from NumPy's commonest complaints, and what usually lies behind each.
ADVICE = {
    "indexing arrays could not": "`A[rows, columns]` pairs the two lists up, and picks single "
    "entries. For a block, write `A[rows][:, columns]`.",
    "could not be broadcast": "Two shapes do not line up. To use one number a row, make it a "
    "column with `[:, None]` or `keepdims=True`. For all pairs, set a column against a row.",
    "mismatch in its core dimension": "In `A @ B`, A needs as many columns as B has rows. "
    "Print both shapes. Is a `.T` missing, or a step? A vector of scales needs `*`, not `@`.",
    "truth value of an array": "`min`, `max`, `and`, `or` and `if` want single values. For "
    "arrays, use `np.minimum`, `np.maximum`, `&`, `|` and `np.where`.",
    "of B is not positive definite": "`eigh(A, B)` divides by B, which must be positive in every "
    "direction. Are the two the right way round?",
    "has no attribute 'upper'": "NumPy's `eigh` takes one matrix. For two, use SciPy's.",
}


def advice(error: Exception) -> str:
    """What usually lies behind this error, if it is a common one."""
    return next((text for words, text in ADVICE.items() if words in str(error)), "")


def is_blank(answer: Any) -> bool:
    """Whether the answer is still `...`, or a list with `...` in it."""
    return answer is ... or (isinstance(answer, list | tuple) and any(map(is_blank, answer)))


def is_stub(function: Callable[..., Any]) -> bool:
    """Whether the function's body does nothing, as with `...`, `pass` or `return ...`."""
    if not hasattr(function, "__code__"):
        return False
    return all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or ("CONST" in step.opname and (step.argval is None or step.argval is ...))
        for step in dis.get_instructions(function)
    )


def as_numbers(value: Any) -> np.ndarray | None:
    """The value as an array of floats, or None if it is no such thing."""
    try:
        array = np.real_if_close(value.toarray() if hasattr(value, "toarray") else value)
    except TypeError, ValueError:
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def _in_shape_of(value: Any, expected: np.ndarray) -> np.ndarray | None:
    got = as_numbers(value)
    if got is None or got.squeeze().shape != expected.squeeze().shape:
        return None
    return got.reshape(expected.shape)  # a column is as good as a flat vector


def agree(value: Any, expected: Any, same: Same) -> bool:
    """Whether both are numbers, of one shape, and the same in the exercise's sense."""
    wanted = as_numbers(expected)
    if wanted is None or (got := _in_shape_of(value, wanted)) is None:
        return False
    with np.errstate(all="ignore"):
        return bool(same(got, wanted))


def misfit(value: Any, expected: Any) -> str | None:
    """Why the value cannot even be compared with the expected one, if it cannot."""
    got, wanted = as_numbers(value), np.asarray(expected)
    if got is None:
        return f"The answer should be {_shape_in_words(wanted)}, but yours is not real numbers."
    if _in_shape_of(got, wanted) is None:
        return f"The answer should be {_shape_in_words(wanted)}, not {_shape_in_words(got)}."
    if not np.isfinite(got).all() and np.isfinite(wanted).all():
        return "Yours holds NaN or infinity. Did you divide by 0, or take a negative root?"
    return None


def _shape_in_words(array: np.ndarray) -> str:
    if array.ndim == 1:
        return f"{len(array)} numbers"
    return f"an array of shape {array.shape}" if array.ndim else "one number"


def shown(value: Any) -> str:
    """A value in a few lines, however large it is."""
    numbers = as_numbers(value)
    if numbers is None:
        return repr(value)[:200]
    return np.array2string(
        numbers, separator=", ", threshold=60, formatter={"float_kind": "{:z.5g}".format}
    )


def pointer(error: Exception) -> str:
    """The error, and the last of the learner's own lines that it passed through."""
    libraries = tuple(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib"))
    frames = traceback.extract_tb(error.__traceback__)[1:]  # the first frame is the checker's
    own = [frame for frame in frames if not frame.filename.startswith(libraries)]
    where = f"line {own[-1].lineno}, in {own[-1].name}: {own[-1].line}\n" if own else ""
    return f"{where}{type(error).__name__}: {error}"
