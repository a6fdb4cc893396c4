import base64
import io

import numpy as np
import pytest
from PIL import Image

from dimred_lib import viz
from dimred_lib.course.saving import WIDGET
from dimred_lib.viz.panel import as_image, encode_quickly


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)


def moving_dot(start):
    (panel,) = viz.panels("")

    def draw(x):
        if x == 3:
            raise ValueError("Not at $3^$, please.")
        viz.scatter(
            [[x, 0.5]], ["a"], xlim=(0, 5 if x < 4 else 9), ylim=(0, 1), title=f"{x}", on=panel
        )
        return f"x is {x}"

    return viz.Explorer(draw, on=panel, x=viz.slider("x", range(5), start=start))


def test_a_frame_leaves_no_trace_on_the_next():
    explorer = moving_dot(0)
    first, artists = pixels(explorer.image.value), len(explorer.figure.findobj())
    for x in [1, 2, 3, 4]:
        explorer.controls["x"].value = x
        assert (pixels(explorer.image.value) != first).any()
    explorer.controls["x"].value = 0
    assert (pixels(explorer.image.value) == first).all()
    assert len(explorer.figure.findobj()) < artists + 30  # a few cached ticks, no old frames


@pytest.mark.parametrize("x", [2, 4])
def test_the_quick_picture_equals_a_full_redraw(x):
    explorer = moving_dot(0)
    explorer.controls["x"].value = x
    painted = as_image(explorer.figure)
    explorer.figure.canvas.draw()
    assert painted == as_image(explorer.figure)
    assert explorer.image.value == encode_quickly(explorer.figure)


def test_an_error_becomes_a_message_and_then_passes():
    explorer = moving_dot(0)
    explorer.controls["x"].value = 3
    assert "Not at" in str(explorer.error) and "No picture" in explorer.readout
    explorer.controls["x"].value = 2
    assert explorer.error is None and explorer.readout == "x is 2"


def test_static_readers_get_the_same_picture():
    explorer = moving_dot(1)
    data, _ = explorer._repr_mimebundle_()
    assert WIDGET in data and data["text/plain"].endswith("x is 1")
    saved = pixels(base64.b64decode(data["image/png"]))
    assert np.abs(saved - as_image(explorer.figure)).max() < 16  # it has only 256 colours


def test_a_class_keeps_its_colour_in_a_subset(iris):
    everything = viz.scatter(iris.X, iris.labels)
    subset = viz.scatter(iris.X[100:], iris.labels[100:], classes=iris.labels)
    assert subset.lines[0].get_color() == everything.lines[2].get_color()


def test_labels_are_not_read_as_formulas():
    panel = viz.scatter([[0, 0], [1, 1]], [r"$\oops$", "b"], names=["$^$", "y"], title="T")
    data, _ = panel._repr_mimebundle_()
    assert data["text/plain"].startswith("Figure: T (y against")


def test_a_legend_lists_only_the_bars_of_this_frame():
    (panel,) = viz.panels("")
    panel.bar([0], [1], label="still")

    def draw(height):
        panel.bar([1], [height], label="moving")
        panel.legend()
        return ""

    explorer = viz.Explorer(draw, on=panel, height=viz.slider("height", [1, 2, 3], start=1))
    for height in [2, 3]:
        explorer.controls["height"].value = height
    assert [text.get_text() for text in panel.get_legend().get_texts()] == ["still", "moving"]


def test_curves_leave_chosen_ticks_alone_and_otherwise_use_whole_numbers():
    chosen, free = viz.panels("", "")
    chosen.set_xticks([0, 2])
    for panel in (chosen, free):
        viz.curves(range(3), [1, 2, 4], on=panel)
    assert chosen.get_xticks().tolist() == [0, 2] and not (free.get_xticks() % 1).any()
