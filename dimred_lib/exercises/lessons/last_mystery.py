"""Lesson 15's last job: a faithful picture of a large table, by any route."""

from typing import Any

import numpy as np

from ... import PCA, UDP, LaplacianEigenmaps, datasets, metrics
from ...comparison import METHODS
from ...metrics import neighbours_kept as kept
from .. import answers
from ..kinds import Challenge

SAMPLE_ONLY = "That is only a sample. Place all 50,000 rows with the fitted method's `transform`."
COUNTER = "Your picture drifts with the row number. Use `sensors`, which has no counter."
UNRELATED = (
    "This is no better than chance. Did you use `sensors`, and did one fit place all the rows, "
    "in their order?"
)
FOLDED = "Strangers lie side by side, so this picture is folded. Does another method score better?"
SHUFFLED = (
    "Few strangers meet, but too many neighbours are shuffled. Try another method, or more rows."
)


def last_mystery() -> np.ndarray:
    sensors = datasets.make_sensor_log()[:, 1:]
    some = sensors[:1000]
    names = ["PCA", "LPP", "UDP", "Isomap", "LLE", "LaplacianEigenmaps"]
    fitted = [METHODS[name](2).fit(some) for name in names]
    best = max(fitted, key=lambda m: kept(some, m.transform(some), 10))
    Y = best.transform(sensors)
    return Y


def _measure(answer: Any) -> tuple[str | None, str]:
    sensors, Y = datasets.make_sensor_log()[:, 1:], answers.as_numbers(answer)
    if Y is not None and Y.shape[1:] == (2,) and len(Y) < len(sensors):
        return SAMPLE_ONLY, ""
    if (misfit := answers.misfit(answer, sensors[:, :2])) or Y is None:
        return misfit, ""
    some, drawn = sensors[25::50], Y.squeeze()[25::50]
    trust, share = metrics.trustworthiness(some, drawn, 10), kept(some, drawn, 10)
    fault = UNRELATED if trust < 0.6 else FOLDED if trust < 0.95 else SHUFFLED
    drift = np.abs(np.cov(np.arange(len(Y)), Y.squeeze().T)[0, 1:])
    if (drift > 0.03 * np.arange(len(Y)).std() * Y.std(axis=0)).any():  # chance gives 0.005
        fault = COUNTER
    figures = f"Among 1,000 rows, T = {trust:.2f} and {share:.1%} are kept."
    return None if share >= 0.82 else fault, figures


def _picture(method: Any, first_column: int = 1) -> np.ndarray:
    table = datasets.make_sensor_log()[:, first_column:]
    return method.fit(table[:1000]).transform(table)


EXERCISES = {
    "last_mystery": Challenge(
        right=last_mystery,
        measure=_measure,
        mistakes={
            SAMPLE_ONLY: lambda: _picture(UDP(2))[:1000],
            COUNTER: lambda: _picture(PCA(2), first_column=0),
            UNRELATED: lambda: _picture(UDP(2))[::-1],
            FOLDED: lambda: _picture(PCA(2)),
            SHUFFLED: lambda: _picture(LaplacianEigenmaps(2)),
        },
        hints=(
            "Take `some = sensors[:1000]`. For each method in the chart's second row, print "
            "`kept(some, method.fit_transform(some), 10)`.",
            "A method that was fitted to the sample places all the rows with `transform`.",
        ),
        reasoning="That is a faithful picture of the sensors. Draw it with `viz.scatter(Y)`.",
    ),
}
