"""Points in the plane, and the lines, arrows and shadows drawn over them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Unpack

import numpy as np
from matplotlib import patheffects
from matplotlib.collections import LineCollection
from matplotlib.colors import CenteredNorm
from numpy.typing import ArrayLike

from .panel import Frame, Panel, framed
from .style import ACCENT, CLASS_COLOURS, CLASS_MARKERS, GREY, INK, SIGNED_COLOURS, as_plain_text

HALO = [patheffects.withStroke(linewidth=3, foreground="white")]  # keeps text legible over points
MOST_CLASSES = 40  # more cannot be told apart, and are all drawn grey
BESIDE: dict[str, Any] = {"loc": "center left", "bbox_to_anchor": (1, 0.5)}  # for a long legend


def each_class(
    labels: ArrayLike | None, n: int, classes: ArrayLike | None = None
) -> Iterator[tuple[str | None, np.ndarray, str, str]]:
    """The name, row mask, colour and marker of each class present.

    Colours go by sorted label. To plot only some classes in their usual colours, list them all
    in `classes`.
    """
    if labels is None or len(np.unique(labels)) > MOST_CLASSES:
        yield None, np.ones(n, dtype=bool), GREY, "o"
        return
    for k, name in enumerate(np.unique(labels if classes is None else classes)):
        if (rows := np.asarray(labels) == name).any():
            colour = CLASS_COLOURS[k % len(CLASS_COLOURS)]
            yield as_plain_text(name), rows, colour, CLASS_MARKERS[k % len(CLASS_MARKERS)]


def scatter(
    X: ArrayLike,
    labels: ArrayLike | None = None,
    *,
    colour: ArrayLike | None = None,
    signed: bool = False,
    names: Sequence[str] = ("axis 0", "axis 1"),
    classes: ArrayLike | None = None,
    legend: bool = True,
    equal: bool = True,
    faint: bool = False,
    **frame: Unpack[Frame],
) -> Panel:
    """The first two columns of X as points, coloured by label; `names` label the axes.

    Or give `colour`, a number for each point: dark to light, or blue to red if `signed`.
    `equal` draws both axes to one scale, so that angles and distances can be believed.
    """
    points, panel = np.asarray(X), framed(**frame)
    groups = list(each_class(labels, len(points), classes)) if colour is None else []
    size = float(np.clip(120 / np.sqrt(len(points)), 3.5, 5.5))
    size = min(size, max(1, 250 / np.sqrt(len(points))))  # or a large table would be one blot
    look: dict[str, Any] = {"ms": size, "mew": 0, "alpha": 0.25 if faint else 0.8}
    if colour is not None:
        scale: dict[str, Any] = {"cmap": SIGNED_COLOURS, "norm": CenteredNorm()} if signed else {}
        x, y = points[:, :2].T
        panel.scatter(x, y, size**2, np.asarray(colour), lw=0, alpha=look["alpha"], **scale)
    # Many short labels, such as digits, read better written in place than in a legend.
    in_place = len(groups) > 5 and all(len(str(name)) <= 2 for name, *_ in groups)
    for name, rows, shade, marker in groups:
        panel.plot(*points[rows, :2].T, marker, color=shade, label=name, **look)
        if legend and in_place:
            members = points[rows, :2]  # on one of them, as the median may lie between islands
            central = np.abs(members - np.median(members, axis=0)).sum(axis=1).argmin()
            write(members[[central]], [name], on=panel, size=16)
    if legend and groups and groups[0][0] is not None and not in_place:
        panel.legend(markerscale=7 / size, handlelength=1, **(BESIDE if len(groups) > 5 else {}))
    panel.set(xlabel=as_plain_text(names[0]), ylabel=as_plain_text(names[1]))
    if equal:
        panel.set_aspect("equal")
    return panel


def colour_scale(panels: Sequence[Panel], top: float, name: str) -> Panel:
    """Put the `colour` of these panels' points on one scale, from 0 to `top`, and show it."""
    for panel in panels:
        panel.collections[-1].set_clim(0, top)
    panel.figure.colorbar(panel.collections[-1], ax=panels, label=name, extend="max", shrink=0.7)
    return panel


def write(places: ArrayLike, texts: Sequence[Any], *, on: Panel, size: float = 11) -> Panel:
    """One piece of text centred at each of the places (m × 2)."""
    for (x, y), text in zip(np.asarray(places), texts, strict=True):
        on.text(x, y, str(text), size=size, ha="center", va="center", path_effects=HALO, zorder=6)
    return on


def mark(points: ArrayLike, *, on: Panel, name: str | None = None, ring: bool = False) -> Panel:
    """Pick out one point (2,) or several (m × 2), with a dot or a ring."""
    fill = "none" if ring else ACCENT
    x, y = np.atleast_2d(np.asarray(points)).T[:2]
    on.plot(x, y, "o", ms=9, mfc=fill, mec=INK, mew=1.2, zorder=5, label=name)
    if name:
        on.legend()
    return on


def line(
    direction: ArrayLike,
    *,
    on: Panel,
    through: ArrayLike = (0, 0),
    name: str | None = None,
    dashed: bool = False,
) -> Panel:
    """An endless line along `direction`: solid and black, or dashed in the accent colour."""
    start = np.asarray(through, dtype=float)
    end = start + np.asarray(direction)
    look: dict[str, Any] = {"color": ACCENT, "ls": "--"} if dashed else {"color": INK}
    on.axline(tuple(start), tuple(end), lw=1.6, label=name, **look)
    if name:
        on.legend()
    return on


def arrows(
    vectors: Mapping[str, ArrayLike], *, on: Panel, start: ArrayLike = (0, 0), colour: str = INK
) -> Panel:
    """Arrows from `start`, each with its name beyond its tip."""
    tail = np.asarray(start, dtype=float)
    for name, vector in vectors.items():
        step = np.asarray(vector, dtype=float)
        look = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
        on.annotate("", tuple(tail + step), tuple(tail), arrowprops=look, zorder=5)
        on.update_datalim([tail, tail + 1.2 * step])
        dx, dy = step / (np.linalg.norm(step) or 1)
        on.annotate(
            as_plain_text(name),
            tuple(tail + step),
            (5 * dx, 5 * dy),
            textcoords="offset points",
            ha="left" if dx > 0.4 else "right" if dx < -0.4 else "center",
            va="bottom" if dy > 0.4 else "top" if dy < -0.4 else "center",
            color=colour,
            path_effects=HALO,
            zorder=6,
        )
    on.autoscale_view()
    return on


def segments(
    starts: ArrayLike, ends: ArrayLike, *, on: Panel, colour: str = GREY, width: Any = 0.5
) -> Panel:
    """A straight stroke from each start (m × 2) to its end (m × 2), with one width or m."""
    pairs = np.stack(np.broadcast_arrays(starts, ends), axis=1)
    on.add_collection(LineCollection(list(pairs), colors=colour, linewidths=width, zorder=1))
    return on


def shadows(X: ArrayLike, feet: ArrayLike, labels: ArrayLike | None = None, *, on: Panel) -> Panel:
    """Join each point of X (n × 2) to its foot on a line (n × 2), and dot the foot."""
    ends = np.asarray(feet)
    segments(X, ends, on=on, width=0.35)
    for _, rows, colour, marker in each_class(labels, len(ends)):
        on.plot(*ends[rows].T, marker, color=colour, ms=4.5, mew=0, zorder=3)
    return on
