"""Curves, histograms, bars and small matrices."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any, Unpack

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from .panel import Frame, Panel, framed
from .points import each_class
from .style import ACCENT, CURVE_COLOURS, CURVE_DASHES, GREY, INK, SIGNED_COLOURS, as_plain_text

Series = Mapping[str, ArrayLike] | ArrayLike  # several named series, or one without a name


def _named(series: Series) -> Mapping[str, ArrayLike]:
    return series if isinstance(series, Mapping) else {"": series}


def curves(
    x: ArrayLike, series: Series, *, dots: bool = False, legend: bool = True, **frame: Unpack[Frame]
) -> Panel:
    """One curve against x, or a dict of named ones. `dots` marks the measured points."""
    panel = framed(**frame)
    looks = zip(cycle(CURVE_COLOURS), cycle(CURVE_DASHES))
    for (name, values), (colour, dashes) in zip(_named(series).items(), looks, strict=False):
        panel.plot(x, values, color=colour, ls=dashes, marker="o" if dots else "", ms=5, label=name)
    if np.asarray(x).dtype.kind == "i" and isinstance(panel.xaxis.get_major_locator(), MaxNLocator):
        panel.locator_params("x", integer=True)
    if legend and isinstance(series, Mapping):
        panel.legend()
    return panel


def rule(*, on: Panel, x: float | None = None, y: float | None = None, name: str = "") -> Panel:
    """A thin reference line: upright at x, or level at y."""
    look: dict[str, Any] = {"color": GREY, "lw": 1.4, "ls": ":", "label": name}
    if x is not None:
        on.axvline(x, **look)
    if y is not None:
        on.axhline(y, **look)
    if name:
        on.legend()
    return on


def histogram(
    values: ArrayLike,
    labels: ArrayLike | None = None,
    *,
    bins: int = 30,
    classes: ArrayLike | None = None,
    legend: bool = True,
    **frame: Unpack[Frame],
) -> Panel:
    """How values (n,) are spread, class by class. The bins divide `xlim`, if it is given."""
    numbers, panel = np.ravel(values), framed(**frame)
    edges = np.histogram_bin_edges(numbers, bins, frame.get("xlim"))
    for name, rows, colour, _ in each_class(labels, len(numbers), classes):
        counts, _ = np.histogram(numbers[rows], edges)
        panel.stairs(counts, edges, fill=True, fc=(colour, 0.5), ec=colour, lw=1.2, label=name)
    panel.set_ylabel(frame.get("ylabel", "count"))
    if legend and labels is not None:
        panel.legend(handlelength=1)
    return panel


def bars(names: Sequence[Any], series: Series, **frame: Unpack[Frame]) -> Panel:
    """Level bars, one for each name from the top down; a dict of series gives groups of bars."""
    panel, named = framed(**frame), _named(series)
    thickness = 0.8 / len(named)
    for k, (name, values) in enumerate(named.items()):
        places = np.arange(len(names)) - 0.4 + (k + 0.5) * thickness
        colour = (GREY, ACCENT, INK)[k % 3]
        panel.barh(places, values, thickness, color=colour, label=name)
    if isinstance(series, Mapping):
        panel.legend()
    return _name_rows(panel, names)


def intervals(
    names: Sequence[Any], centres: ArrayLike, reaches: ArrayLike, **frame: Unpack[Frame]
) -> Panel:
    """A dot for each name from the top down, with a stroke that reaches so far to either side."""
    panel = framed(**frame)
    panel.errorbar(centres, range(len(names)), xerr=reaches, fmt="o", color=INK, ecolor=ACCENT)
    return _name_rows(panel, names)


def _name_rows(panel: Panel, names: Sequence[Any]) -> Panel:
    panel.set_yticks(range(len(names)), map(as_plain_text, names))
    panel.set_ylim(len(names) - 0.4, -0.6)
    return panel


def matrix(
    M: ArrayLike,
    *,
    names: Sequence[Any] = (),
    columns: Sequence[Any] = (),
    limit: float | None = None,
    **frame: Unpack[Frame],
) -> Panel:
    """A matrix in colour, blue below zero and red above, at full strength at ±limit.

    A small one has its entries written in, and a large one gets a colour bar.
    `names` label the rows, and the columns too unless `columns` is given.
    """
    entries, panel = np.asarray(M, dtype=float), framed(**frame)
    limit = limit or float(np.abs(entries).max()) or 1.0
    image = panel.imshow(entries, SIGNED_COLOURS, vmin=-limit, vmax=limit, interpolation="nearest")
    if entries.size <= 50:
        for (row, column), value in np.ndenumerate(entries):
            text = f"{value:z.2f}".rstrip("0").rstrip(".").replace("-", "−").replace("inf", "∞")
            colour = "white" if 0.6 * limit < abs(value) < np.inf else INK
            panel.text(column, row, text, ha="center", va="center", color=colour)
        panel.set(xticks=[], yticks=[])
    else:
        panel.figure.colorbar(image, cax=panel.inset_axes((1.03, 0, 0.04, 1)))
    if len(names):
        panel.set_xticks(range(entries.shape[1]), map(as_plain_text, columns or names))
        panel.set_yticks(range(len(names)), map(as_plain_text, names))
    panel.spines[:].set_visible(False)
    return panel


def listing(lines: Sequence[str], *, on: Panel) -> Panel:
    """Lines of text in place of a plot."""
    text = as_plain_text("\n".join(lines))
    on.text(
        0,
        1,
        text,
        va="top",
        family="monospace",
        size=12,
        linespacing=1.5,
        transform=on.transAxes,
        in_layout=False,
    )
    on.set_axis_off()
    return on


def bands(x: ArrayLike, repeats: Mapping[str, ArrayLike], **frame: Unpack[Frame]) -> Panel:
    """For each named table (repeats × len(x)), its mean curve within one standard deviation."""
    means = {name: np.mean(np.asarray(table), axis=0) for name, table in repeats.items()}
    panel = curves(x, means, dots=True, **frame)
    for (name, table), colour in zip(repeats.items(), CURVE_COLOURS, strict=False):
        width = np.std(np.asarray(table), axis=0, ddof=1)
        panel.fill_between(x, means[name] - width, means[name] + width, fc=(colour, 0.15))
    return panel


def spread(repeats: Mapping[str, ArrayLike], **frame: Unpack[Frame]) -> Panel:
    """For each name, a dot for every repeat and a bar at their mean. Lines join like repeats."""
    panel, table = framed(**frame), [np.asarray(values) for values in repeats.values()]
    # Each repeat has its own place across the bar, so that equal values do not hide each other.
    places = [k + np.linspace(-0.2, 0.2, len(values)) for k, values in enumerate(table)]
    if len({len(values) for values in table}) == 1:
        panel.plot(places, table, color=GREY, lw=0.7)
    for k, values in enumerate(table):
        panel.plot(places[k], values, "o", color=GREY, ms=5)
        panel.hlines(values.mean(), k - 0.3, k + 0.3, ACCENT, lw=3)
    panel.set_xticks(range(len(repeats)), list(repeats))
    return panel
