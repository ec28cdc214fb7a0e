"""The keys to a map: its scale and its legend."""

from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from matplotlib.axes import Axes

from samurai_sim.views.figures import fonts, style
from samurai_sim.views.figures.sheet import Legend, Sheet
from samurai_sim.views.figures.style import INK, TEXT_SIZE, WHITE
from samurai_sim.words.reasons import number, say

LEGEND_WIDTH = 2.7  # inches


def draw_scale(sheet: Sheet) -> None:
    """A chequered bar of a round length, in the corner that has least in it."""
    left, bottom, right, top = sheet.on_table.bounds
    point, rough = sheet.point, (right - left) / 6
    power = 10 ** np.floor(np.log10(rough))
    length = float(power * max(step for step in (1, 2, 4, 5) if step * power <= rough))
    width, height, inset = length + 42 * point * sheet.scale, 12 * point, 7 * point
    corners = [(x, y) for y in (bottom + inset, top - inset - height) for x in (left + inset, right - inset - width)]
    solids = shapely.box(*np.reshape(sheet.labels.solids, (-1, 4)).T)
    x, y = min(
        corners, key=lambda c: shapely.intersects(solids, shapely.box(c[0], c[1], c[0] + width, c[1] + height)).sum()
    )
    backing = shapely.box(x - 3 * point, y, x + width - 6 * point, y + height)
    sheet.shape(backing, {"facecolor": style.PAPER, "edgecolor": "none", "alpha": 0.9, "zorder": 4.9})
    steps = np.linspace(x, x + length, 6 if round(length / power) == 5 else 5 if round(length / power) == 4 else 3)
    cells = [shapely.box(start, y + 4 * point, end, y + 7.5 * point) for start, end in pairwise(steps)]
    for colour, some in ((INK, cells[::2]), (WHITE, cells[1::2])):
        sheet.shape(some, {"facecolor": colour, "edgecolor": INK, "linewidth": 0.7, "zorder": 5})
    text = say("form.length", value=number(length, 4))
    look: style.Style = {"fontsize": 8 * sheet.scale, "color": INK, "va": "center", "zorder": 5, **fonts.literal(text)}
    sheet.artists.append(sheet.ax.text(x + length + 4 * point, y + 5.5 * point, text, **look))
    sheet.keep_clear([shapely.box(x, y, x + width, y + height)] * 100)  # it is text too, so it weighs as a label does


def draw_legend(ax: Axes, legend: Legend, scale: float, **place: Any) -> None:
    size = 0.92 * TEXT_SIZE * scale
    labels = [fonts.wrapped(label, (LEGEND_WIDTH - 0.5) * 72 * scale, size) for label in legend]
    box = ax.legend(
        list(legend.values()),
        labels,
        fontsize=size,
        frameon=False,
        markerscale=scale,
        handleheight=1.3,
        handlelength=2.4,
        borderpad=0,
        **place,
    )
    for text in box.get_texts():
        text.set(color=INK, **fonts.literal(text.get_text()))
