"""Plot helpers and explorers. They take arrays that a lesson computed, and do no mathematics.

Every helper returns its panel, which shows the whole figure when it ends a cell. Importing this
package sets Matplotlib's style, so that your own plots match the course's.
"""

from .charts import bands, bars, curves, histogram, intervals, listing, matrix, rule, spread
from .comparison import PAINTS, compare_methods, scores_in_words, show_charges, show_trial
from .diagrams import course_map, decision_chart, right_triangle
from .explorer import Explorer, menu, slider, text_box
from .maps import edges, embedding, field, grid, in_unit_box, thumbnails
from .own_table import TableExplorer
from .panel import Panel, panels
from .pictures import image_panel, images
from .points import arrows, colour_scale, line, mark, scatter, segments, shadows, write
from .space import Camera, scatter3d, spin
from .style import ACCENT, PULL, PUSH, as_plain_text, use_style

use_style()

__all__ = [
    "ACCENT",
    "PAINTS",
    "PULL",
    "PUSH",
    "Camera",
    "Explorer",
    "Panel",
    "TableExplorer",
    "arrows",
    "as_plain_text",
    "bands",
    "bars",
    "colour_scale",
    "compare_methods",
    "course_map",
    "curves",
    "decision_chart",
    "edges",
    "embedding",
    "field",
    "grid",
    "histogram",
    "image_panel",
    "images",
    "in_unit_box",
    "intervals",
    "line",
    "listing",
    "mark",
    "matrix",
    "menu",
    "panels",
    "right_triangle",
    "rule",
    "scatter",
    "scatter3d",
    "scores_in_words",
    "segments",
    "shadows",
    "show_charges",
    "show_trial",
    "slider",
    "spin",
    "spread",
    "text_box",
    "thumbnails",
    "write",
]
