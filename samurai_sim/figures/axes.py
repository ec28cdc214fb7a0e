"""Axes that show a part of the table."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from samurai_sim.drawing.colours import GREY, OFF_TABLE
from samurai_sim.drawing.items import Bounds
from samurai_sim.figures import fonts
from samurai_sim.geometry.tolerance import Array
from samurai_sim.words.reasons import phrasing, say

_TICK, _TICK_PAD = 2.5, 2.5  # points


class _RoundTicks(MaxNLocator):
    """Ticks on round numbers of the units in force, while the axes stay in UD."""

    def __init__(self, most: int) -> None:
        super().__init__(most, steps=[1, 2, 4, 5, 10], integer=True)
        self._per_ud, self._mark = phrasing().per_ud, say("form.decimal")  # ticks are worded later, when drawn

    def tick_values(self, vmin: float, vmax: float) -> Any:
        return np.divide(super().tick_values(vmin * self._per_ud, vmax * self._per_ud), self._per_ud)

    def worded(self, value: float, position: object = None) -> str:
        return f"{round(value * self._per_ud, 9) + 0.0:g}".replace(".", self._mark)


def set_up_map(ax: Axes, frame: Bounds, tick_size: float) -> None:
    """Show the frame, with numbers of that size in points along its edges, or with none for 0."""
    ax.set(xlim=frame[::2], ylim=frame[1::2], aspect="equal", anchor="NW", facecolor=OFF_TABLE)
    ax.grid(False)
    for spine in ax.spines.values():
        spine.set(color="#b5b5b8", linewidth=0.6, visible=True)
    point = point_of(ax)
    for axis, (low, high) in ((ax.xaxis, frame[::2]), (ax.yaxis, frame[1::2])):
        axis.set_visible(bool(tick_size))
        ticks = _RoundTicks(int(np.clip((high - low) / point / (tick_size * 4.5 or 1), 1, 7)))
        axis.set_major_locator(ticks)
        axis.set_major_formatter(FuncFormatter(ticks.worded))
    if tick_size:
        look: dict[str, Any] = {"labelsize": tick_size, "labelfontfamily": fonts.family(), "colors": GREY}
        ax.tick_params(length=_TICK, pad=_TICK_PAD, width=0.6, **look)


def gutters(frame: Bounds, tick_size: float) -> tuple[float, float, float]:
    """The room in points that the numbers take on the left of a map, on its right, and below it."""
    if not tick_size:
        return 0.0, 0.0, 0.0
    ticks = _RoundTicks(7)
    across, up = (
        max(len(ticks.worded(value)) for value in ticks.tick_values(*ends)) * 0.66 * tick_size
        for ends in (frame[::2], frame[1::2])
    )
    return max(up + _TICK + _TICK_PAD, across / 2), across / 2, 1.2 * tick_size + _TICK + _TICK_PAD


def size_of(ax: Axes) -> Array:
    """The width and height in points that the axes may take."""
    return np.array(ax.get_position(original=True).transformed(ax.figure.transSubfigure).size) * 72 / ax.figure.dpi


def point_of(ax: Axes) -> float:
    """The length on the table of one typographic point."""
    return float(np.abs(np.divide(ax.viewLim.size, size_of(ax))).max())


def frame_of(ax: Axes) -> Bounds:
    box = ax.viewLim
    return float(box.xmin), float(box.ymin), float(box.xmax), float(box.ymax)
