"""Panels: Matplotlib axes that show their whole figure when they end a cell."""

import base64
import io
from collections.abc import Sequence
from typing import Any, TypedDict, Unpack, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .style import ROUND_STEPS, SCREEN_DPI

Bundle = tuple[dict[str, Any], dict[str, Any]]  # what Jupyter displays: data and metadata


class Panel(Axes):
    """Ordinary Matplotlib axes. They bypass pyplot, so no figure is left open or shown twice."""

    @property
    def whole_figure(self) -> Figure:
        """The figure that holds this panel and its neighbours."""
        return cast(Figure, self.figure)

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        self.figure.canvas.draw()
        return picture_bundle(self.whole_figure, encode(self.whole_figure), repr(self))

    def __repr__(self) -> str:
        """The figure in words, for where no picture can be shown."""
        parts = []
        for panel in self.figure.axes:
            x, y = panel.get_xlabel(), panel.get_ylabel()
            parts.append(f"{panel.get_title()} ({y} against {x})" if x and y else panel.get_title())
        return "Figure: " + "; ".join(" ".join(part.split()) for part in parts if part)


class Frame(TypedDict, total=False):
    """The keywords that every plot helper takes. `on` is the panel to draw on, else a new one."""

    on: Panel
    title: str
    xlabel: str
    ylabel: str
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    xscale: str
    yscale: str


def panels(
    *titles: str,
    rows: int = 1,
    height: float = 3.8,
    widths: Sequence[float] | None = None,
    wide: bool = False,
) -> list[Panel]:
    """A new figure with one panel for each title. `height` is that of a row, in inches."""
    columns = -(-len(titles) // rows)
    width = 10 if wide or columns > 1 else 6.6
    figure = Figure((width, rows * height), layout="constrained")
    FigureCanvasAgg(figure)
    grid = figure.add_gridspec(rows, columns, width_ratios=widths)
    for k, title in enumerate(titles):
        figure.add_subplot(grid[k], axes_class=Panel, title=title).locator_params(steps=ROUND_STEPS)
    return cast(list[Panel], figure.axes)


def framed(**frame: Unpack[Frame]) -> Panel:
    """The panel that a helper should draw on, with its title, labels and limits set."""
    panel = frame.pop("on", None) or panels("", height=4.2)[0]
    panel.set(**frame)
    return panel


def as_image(figure: Figure) -> Image.Image:
    """The figure's pixels as last drawn."""
    pixels = np.asarray(cast(FigureCanvasAgg, figure.canvas).buffer_rgba())
    return Image.fromarray(pixels).convert("RGB")


def encode(figure: Figure) -> bytes:
    """The figure as last drawn, as a small PNG for saving."""
    file = io.BytesIO()
    picture = as_image(figure).quantize(method=Image.Quantize.MAXCOVERAGE)  # 256 colours are plenty
    levels = np.array(picture.getpalette())
    picture.putpalette(np.where(levels > 251, 255, levels).tolist())  # keep white white
    picture.save(file, "png")
    return file.getvalue()


def encode_quickly(figure: Figure) -> bytes:
    """The figure as last drawn, as a fine JPEG, which takes a fifth of the time of a PNG."""
    file = io.BytesIO()
    as_image(figure).save(file, "jpeg", quality=95, subsampling=0)
    return file.getvalue()


def screen_width(figure: Figure) -> int:
    """How wide to show the figure, in CSS pixels."""
    return round(figure.get_figwidth() * SCREEN_DPI)


def picture_bundle(figure: Figure, png: bytes, description: str) -> Bundle:
    """A picture with its description, as Jupyter wants it."""
    data = {"image/png": base64.b64encode(png).decode(), "text/plain": description}
    return data, {"image/png": {"width": screen_width(figure), "alt": description}}
