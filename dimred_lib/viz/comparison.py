"""All the methods side by side."""

import textwrap
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..comparison import MANY_ROWS, METHODS, Trial, charged_rows, standardised, try_method
from ..core.checks import as_labels, as_table
from ..datasets import Table, load_table
from .maps import embedding
from .panel import Bundle, Panel, panels
from .style import as_plain_text

PAINTS = ["false neighbours", "lost neighbours"]


def scores_in_words(trial: Trial) -> str:
    """Trustworthiness, continuity, the share kept and, if there is one, held-out accuracy."""
    scores = f"T {trial.trustworthiness:.2f}  C {trial.continuity:.2f}  kept {trial.kept:.0%}"
    return scores if np.isnan(trial.accuracy) else f"{scores}  acc {trial.accuracy:.0%}"


def show_trial(trial: Trial, labels: ArrayLike | None, *, on: Panel, **look: Any) -> Panel:
    """The trial's picture or, if the method could not run, its reason."""
    if trial.Y is None:
        reason = textwrap.fill(as_plain_text(trial.failure), 32, max_lines=11)
        on.text(0, 0, reason, ha="center", va="center", size=9.5, in_layout=False)
        box = (-1.08, 1.08)
        on.set(xlim=box, ylim=box, xticks=[], yticks=[], xlabel="", aspect="equal")
        return on
    Y = trial.Y
    if Y.shape[1] == 1:  # spread upward at random, so that the points do not hide each other
        Y = np.c_[Y, np.ptp(Y) / 4 * np.random.default_rng(0).uniform(size=len(Y))]
    return embedding(Y, labels, on=on, names=("", ""), **look)


def show_charges(trial: Trial, X: np.ndarray, paint: str, *, on: Panel) -> Panel:
    """The trial's picture of X, painted with one of the `PAINTS`.

    Yellow is a charge as large as the number of rows, so that one total stranger is enough.
    """
    if trial.Y is None:
        return show_trial(trial, None, on=on)
    Y, charges = charged_rows(X, trial.Y, lost=paint == PAINTS[1])
    show_trial(replace(trial, Y=Y), None, colour=charges, on=on).collections[-1].set_clim(0, len(Y))
    on.set_xlabel(f"dark: no charge     yellow: {len(Y):,} or more")
    return on


@dataclass(frozen=True, eq=False)
class Comparison:
    """The `trials` by method name, and an account of the table. It displays as a figure."""

    trials: dict[str, Trial]
    account: str
    panel: Panel

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        return self.panel._repr_mimebundle_()


def compare_methods(
    X: Any,
    labels: ArrayLike | None = None,
    *,
    standardise: bool = False,
    n_neighbors: int = 10,
    colour: ArrayLike | None = None,
) -> Comparison:
    """Every method's picture of an array, DataFrame or Table, with its scores and its time.

    `labels` is one label a row, or the name of a DataFrame's column. A DataFrame is tidied as by
    `load_table`. Without labels, `colour` may give a number for each row.
    """
    X, classes, colour, account = _as_rows(X, labels, colour)
    data = standardised(as_table(X)) if standardise else as_table(X)

    trials, grid = {}, panels(*METHODS, rows=3, height=3.4)
    slow = data.size > 100 * MANY_ROWS or len(data) > MANY_ROWS
    for k, (name, panel) in enumerate(zip(METHODS, grid, strict=True)):
        if slow:
            print(f"\rMethod {k + 1} of {len(METHODS)}", end="", flush=True)
        trials[name] = trial = try_method(name, data, classes, n_neighbors)
        show_trial(trial, classes, colour=colour, legend=False, on=panel)
        if trial.Y is not None:
            caption = f"{scores_in_words(trial)}  {1000 * trial.seconds:.0f} ms\n"
            panel.set_xlabel(caption.replace("  kept", "\nkept"), size=10.5)
    if slow:
        print("\r" + " " * 20, end="\r")  # wipe the count
    handles = max((panel.get_legend_handles_labels() for panel in grid), key=lambda h: len(h[0]))
    if 0 < len(handles[0]) <= 12:
        grid[0].figure.legend(*handles, loc="outside upper center", ncols=6, markerscale=1.6)
    return Comparison(trials, account, grid[0])


def _as_rows(
    X: Any, labels: ArrayLike | None, colour: ArrayLike | None
) -> tuple[Any, np.ndarray | None, ArrayLike | None, str]:
    """The numbers, class and colour of each usable row, and an account of any left out."""
    if isinstance(X, Table):
        X, labels = X.X, X.labels if labels is None else labels
    named = labels if isinstance(labels, str) else None
    classes = None if labels is None or named else as_labels(labels, len(X))
    if colour is not None and (
        np.shape(colour) != (len(X),) or np.asarray(colour).dtype.kind not in "biuf"
    ):
        raise ValueError("colour takes one number for each row. Pass groups as labels.")
    account = ""
    if hasattr(X, "itertuples"):
        # A column that is the labels would pass for a perfect feature.
        leaks = [
            str(c) for c in X.columns if classes is not None and X[c].tolist() == classes.tolist()
        ]
        table = load_table(X, named, drop=leaks)
        X, rows, account = table.X, table.lines - 2, repr(table)  # line 1 is the header
        classes = table.labels if classes is None else classes[rows]
        colour = None if colour is None else np.asarray(colour)[rows]
        print(account)
    elif named:
        raise ValueError(f"An array has no column {named!r}. Pass the labels themselves.")
    return X, classes, colour, account
