"""The one class behind every explorer: controls, a function that draws, and a quick picture."""

import textwrap
from collections.abc import Callable, Iterable
from typing import Any, cast

import ipywidgets
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from .panel import Bundle, Panel, encode, encode_quickly, picture_bundle, screen_width
from .style import ACCENT, as_plain_text

type Control = ipywidgets.SelectionSlider | ipywidgets.Dropdown | ipywidgets.Text


def slider(name: str, values: Iterable[Any], start: Any = None, shown: str = "{:g}") -> Control:
    """A slider over the given values, each labelled by the format `shown`."""
    options = [(shown.format(value), value) for value in values]
    return ipywidgets.SelectionSlider(
        description=name,
        options=options,
        value=options[0][1] if start is None else start,
        style={"description_width": "initial"},
        layout={"width": "420px", "max_width": "100%"},
    )


def menu(name: str, values: Iterable[Any]) -> Control:
    """A drop-down list of the given values."""
    return ipywidgets.Dropdown(
        description=name, options=list(values), style={"description_width": "initial"}
    )


def text_box(name: str, start: str = "", placeholder: str = "") -> Control:
    """A line of text, which takes effect on Enter."""
    return ipywidgets.Text(
        start,
        description=name,
        placeholder=placeholder,
        continuous_update=False,
        style={"description_width": "initial"},
        layout={"width": "420px", "max_width": "100%"},
    )


def _show(artists: list[Artist], captions: list[Text], shown: bool) -> None:
    for artist in artists:
        artist.set_visible(shown)
    for caption in captions:
        caption.set_alpha(float(shown))  # Matplotlib would misplace a title that is not visible


class Explorer:
    """A figure that follows its controls.

    Whatever is already on the figure of `on` stays as the background. `draw` is called with each
    control's value as a keyword, adds the moving parts with any plot helper, and returns one line
    to show above them. If it raises an error, its message is shown instead.

    Ticks and labels are most of the cost of a figure, so they are drawn once and only the moving
    parts are painted over a copy. Axis limits stay as the first frame left them, unless `draw`
    sets them.
    """

    def __init__(self, draw: Callable[..., str], *, on: Panel, **controls: Control) -> None:
        self.draw, self.controls, self.figure = draw, controls, on.whole_figure
        self.error: Exception | None = None
        self._panels = list(self.figure.axes)
        self._still = set(self._artists())
        self._still_bars = [list(panel.containers) for panel in self._panels]
        self._readout = self.figure.suptitle(" ", weight="bold")
        box = {"fc": "white", "ec": ACCENT, "pad": 10}
        self._notice = Text(0.5, 0.5, ha="center", va="center", bbox=box, figure=self.figure)
        self._notice.set_transform(self.figure.transFigure)
        self._backdrop: tuple[object, object] = (None, None)  # what it shows, and its pixels

        self._readout.set_text(draw(**self.values))
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        for panel in self._panels:
            panel.set_autoscale_on(False)

        size = {"width": f"{screen_width(self.figure)}px", "max_width": "100%"}
        self._blit()
        self.image = ipywidgets.Image(value=encode_quickly(self.figure), format="jpeg", layout=size)
        row = ipywidgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        self.widget = ipywidgets.VBox([row, self.image])
        # The browser holds back a control's next value until the kernel is idle, and then sends
        # only the latest. Drawing inside the handler is thus what keeps a drag from queueing.
        for control in controls.values():
            control.observe(self._refresh, "value")

    @property
    def values(self) -> dict[str, Any]:
        """The value of each control."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def readout(self) -> str:
        """The line shown above the picture."""
        return self._readout.get_text()

    def _artists(self) -> list[Artist]:
        return [artist for panel in self._panels for artist in panel.get_children()]

    def _moving(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self._still]

    def _refresh(self, _change: object) -> None:
        self.paint(self.values)
        self.image.value = encode_quickly(self.figure)

    def paint(self, values: dict[str, Any]) -> None:
        """Draw the frame for these values on the figure's canvas. The controls stay put."""
        for artist in self._moving():
            artist.remove()
        for panel, bars in zip(self._panels, self._still_bars, strict=True):
            panel.containers[:] = bars  # or a legend would list every frame's bars
        try:
            self._readout.set_text(self.draw(**values))
            self.error = None
        except Exception as error:  # Jupyter would hide a handler's traceback in its log
            self._readout.set_text("No picture for these settings")
            self._notice.set_text(textwrap.fill(as_plain_text(error), 64))
            self.error = error
        self._blit()

    def _blit(self) -> None:
        canvas = cast(FigureCanvasAgg, self.figure.canvas)
        moving = sorted(self._moving(), key=Artist.get_zorder)
        captions = [*(panel.title for panel in self._panels), self._readout]
        frames = [(p.viewLim.bounds, p.get_xlabel(), p.get_ylabel()) for p in self._panels]
        if frames != self._backdrop[0]:
            _show(moving, captions, False)
            canvas.draw()
            self._backdrop = frames, canvas.copy_from_bbox(self.figure.bbox)
            _show(moving, captions, True)
        canvas.restore_region(self._backdrop[1])
        for artist in [self._readout, self._notice] if self.error else moving + captions:
            self.figure.draw_artist(artist)

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        """The live widget, and beside it a plain picture for readers without a kernel."""
        names = ", ".join(control.description for control in self.controls.values())
        description = f"Explorer (run the cell to change {names}): {self.readout}"
        data, metadata = picture_bundle(self.figure, encode(self.figure), description)
        return self.widget._repr_mimebundle_() | data, metadata
