"""Drawings that explain an idea instead of showing data."""

import numpy as np
from matplotlib.patches import Arc
from numpy.typing import ArrayLike

from .panel import Panel, panels
from .points import arrows, line, mark, segments, write
from .style import ACCENT, CLASS_COLOURS, GREY

PARTS = {
    "Keep the variance": "01  Variance on a line\n02  PCA: eigenvectors\n03  PCA: the SVD\n"
    "04  PCA in practice",
    "Keep classes apart": "05  The LDA ratio",
    "Follow a curved sheet": "06  LLE\n07  Classical MDS\n08  Isomap",
    "Bend the space": "09  Kernel PCA\n10  Kernel LDA",
    "See them all as graphs": "11  Laplacians and LPP\n12  Penalty graphs",
    "Put them to work": "13  Faces\n14  Text\n15  Choosing a method\n16  Beyond eigenproblems",
}


def right_triangle(x: ArrayLike, u: ArrayLike, foot: ArrayLike) -> Panel:
    """A point x, the line along the unit vector u, and the foot of x on that line."""
    x, u, foot = np.asarray(x), np.asarray(u), np.asarray(foot)
    (panel,) = panels("The score of x is how far along the line its foot lies")
    line(u, on=panel)
    segments([[0, 0]], [foot], on=panel, colour=CLASS_COLOURS[1], width=9)
    segments([x], [foot], on=panel, width=1.5)
    up = (x - foot) / np.linalg.norm(x - foot)
    corner = foot + 0.25 * np.array([-u, up - u, up])
    panel.plot(*corner.T, color=GREY, lw=1)
    arrows({"x": x}, on=panel, colour=CLASS_COLOURS[0])
    arrows({"": u}, on=panel)
    mark(foot, on=panel)
    of_u, of_x = (np.angle(complex(*v), deg=True) for v in (u, x))
    start, end = sorted([of_u, of_x])
    panel.add_patch(Arc((0, 0), 2.2, 2.2, theta1=start, theta2=end, color=ACCENT, lw=1.5))
    panel.add_patch(Arc((0, 0), 4.4, 4.4, theta2=of_u, color=GREY))
    segments([[0, 0]], [[2.8, 0]], on=panel, width=1)
    write([[2.45, 0.35]], ["β"], on=panel, size=14)
    between = u + x / np.linalg.norm(x)
    places = [1.35 * between / np.linalg.norm(between), 0.6 * u - 0.5 * up, 0.67 * foot + 0.35 * up]
    write([*places, foot - 0.45 * up], ["θ", "u", "‖x‖ cos θ", "foot"], on=panel, size=14)
    panel.set(aspect="equal", xlabel="feature 0", ylabel="feature 1")
    panel.margins(0.2, 0.12)
    return panel


def course_map() -> Panel:
    """The parts of the course, and the lessons in each."""
    (panel,) = panels("Each part answers “what should the new features keep?” in its own way")
    panel.whole_figure.set_size_inches(10, 3.6)
    for k, (aim, lessons) in enumerate(PARTS.items()):
        x, y, colour = k % 3, -(k // 3), CLASS_COLOURS[k]
        panel.fill_between([x, x + 0.94], y, y - 0.92, fc=(colour, 0.15), ec=colour, lw=2)
        panel.text(x + 0.05, y - 0.08, aim, va="top", weight="bold")
        panel.text(x + 0.05, y - 0.28, lessons, va="top", linespacing=1.3)
    panel.set_axis_off()
    panel.margins(0.01)
    return panel


CHOICES = [
    ("To keep", "Try first", "Judge it by", "Then try"),
    ("the data, to\nrebuild them", "PCA", "error on\nheld-out rows", "more axes"),
    ("neighbours", "PCA", "trustworthiness,\ncontinuity and\nthe share kept",
     "• more axes\n• LPP, UDP, LLE,\nIsomap, eigenmaps"),
    ("distances", "PCA, or MDS of\na distance table", "residual\nvariance",
     "• more axes\n• on a sheet: Isomap,\njudged on geodesics"),
    ("classes apart", "LDA", "accuracy on\nheld-out rows",
     "• up to r − 1 axes\n• curved: kernel LDA\n• split classes: MFA"),
    ("the subjects\nof texts", "LSA", "searches with\nknown answers",
     "another number\nof factors"),
]  # fmt: skip


def decision_chart() -> Panel:
    """For each purpose, which method to try first, how to judge it, and what to try next."""
    (panel,) = panels("", wide=True, height=5)
    edges = [0, 2.2, 4.7, 7.2, 10.4]
    colours = [GREY, CLASS_COLOURS[0], CLASS_COLOURS[2], CLASS_COLOURS[1]]
    for (row, column), text in np.ndenumerate(np.array(CHOICES)):
        left, right, colour = edges[column], edges[column + 1] - 0.4, colours[column]
        if row == 0:
            panel.text((left + right) / 2, -0.35, text, ha="center", weight="bold")
            continue
        panel.fill_between([left, right], -row - 0.44, 0.44 - row, fc=(colour, 0.15), ec=colour)
        panel.text((left + right) / 2, -row, text, ha="center", va="center")
        if column:
            arrows({"": (0.4, 0)}, start=(left - 0.4, -row), on=panel)
    panel.set(xlim=(-0.05, 10.05), ylim=(-5.5, -0.1))
    panel.set_axis_off()
    return panel
