"""The page round the maps: their sizes, titles and captions."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import ScaledTranslation

from samurai_sim.views.figures import fonts
from samurai_sim.views.figures.keys import LEGEND_WIDTH, draw_legend, draw_scale
from samurai_sim.views.figures.sheet import Bounds, Legend, Sheet
from samurai_sim.views.figures.style import GREY, INK, TEXT_SIZE, WHITE
from samurai_sim.words.reasons import say

# In inches.
_MARGIN, _GUTTER, _PANEL = 0.18, 0.3, 4.1
_LINE = TEXT_SIZE * 1.3 / 72


class Page:
    """A figure of our own that is sized to what is on it, or the caller's `host` axes.

    A `managed` figure belongs to pyplot, so that `plt.show()` and notebooks show it.
    """

    def __init__(self, host: Axes | None = None, *, managed: bool = False) -> None:
        self.host, self.scale = host, 1.0
        self.legend: Legend = {}
        self.sheets: list[Sheet] = []
        self.figure: Any = host.figure if host else new_figure(managed)
        self.beside: Axes | None = None
        """The axes to whose right the legend goes, if not the main one."""
        self._size, self._headroom = np.ones(2), 0.0

    def map(self, frame: Bounds) -> Sheet:
        """The one map of a page."""
        width, height = frame[2] - frame[0], frame[3] - frame[1]
        if self.host:
            self.scale = float(np.clip(self._host_inches().min() / 5, 0.62, 1))
            return self._sheet(self.host, frame, ticks=True)
        inches = min(max(6.6, min(11.5, width / 4.2)) / width, max(6.2, min(8.5, height / 4)) / height)
        return self._sheet(self.axes(0, 0, width * inches, height * inches), frame, ticks=True)

    def chart(self, width: float, height: float) -> Axes:
        return self.host or self.axes(0, 0, width, height)

    @staticmethod
    def panels_width(count: int) -> float:
        return _columns(count) * (_PANEL + _GUTTER) - _GUTTER

    def panels(self, frame: Bounds, texts: Sequence[tuple[str, Sequence[str]]], top: float = 0.0) -> list[Sheet]:
        """Small maps in rows, each with a title and a caption, starting `top` inches down."""
        columns = _columns(len(texts))
        height = _PANEL * min(1.3, (frame[3] - frame[1]) / (frame[2] - frame[0]))
        titles = [fonts.wrapped(title, _PANEL * 72, 1.12 * TEXT_SIZE) for title, _ in texts]
        captions = [fonts.wrapped("\n".join(lines), _PANEL * 72, 0.92 * TEXT_SIZE) for _, lines in texts]
        above, below = (_LINE * (max(text.count("\n") for text in each) + 1) + 0.1 for each in (titles, captions))
        step = above + height + below + 0.2
        self._fit_host(columns * (_PANEL + _GUTTER) + LEGEND_WIDTH, top + step * ceil(len(texts) / columns))
        sheets = []
        for index, (title, caption) in enumerate(zip(titles, captions, strict=True)):
            row, column = divmod(index, columns)
            ax = self.axes(column * (_PANEL + _GUTTER), top + row * step + above, _PANEL, height)
            sheets.append(self._sheet(ax, frame, ticks=False, scale=0.8))
            sheets[-1].shares_legend = True
            self.write(ax, title, (0, 1), (0, 4), va="bottom", fontweight="bold")
            self.write(ax, caption, (0, 0), (0, -5), va="top", size=0.92)
        self.beside, self._headroom = sheets[columns - 1].ax, 72 * above if not top else 0.0
        return sheets

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        """Axes at a place in inches from the top left. The figure is cut to fit at the end."""
        if self.host:
            across, down = self._size
            return self.host.inset_axes((left / across, 1 - (top + height) / down, width / across, height / down))
        across, down = self.figure.get_size_inches()
        return self.figure.add_axes((left / across, 1 - (top + height) / down, width / across, height / down))

    def write(self, ax: Axes, text: str, corner: Any, offset: Any, size: float = 1.0, **look: Any) -> None:
        """Text at an offset in points from a point of the axes' frame."""
        shift = ScaledTranslation(offset[0] * self.scale / 72, offset[1] * self.scale / 72, ax.figure.dpi_scale_trans)
        look = {"color": INK, "fontsize": TEXT_SIZE * size * self.scale, **look, **fonts.literal(text)}
        ax.text(corner[0], corner[1], text, transform=ax.transAxes + shift, **look)

    def finish(self, ax: Axes, title: str, caption: Sequence[str] = (), *, lift: float = 0.0, drop: float = 20) -> Axes:
        """Add the title `lift` points above `ax`, a caption `drop` below it, the scale and the legend."""
        beside = self.beside or ax
        ax.apply_aspect()
        points = ((beside.bbox.x1 - ax.bbox.x0) / self.figure.dpi + LEGEND_WIDTH * self.scale * bool(self.legend)) * 72
        size = 1.3 * TEXT_SIZE * self.scale
        heading = fonts.wrapped(title, points, 1.12 * size)
        ax.set_title(
            heading,
            loc="left",
            pad=8 + (lift + self._headroom) * self.scale,
            fontsize=size,
            fontweight="bold",
            color=INK,
            **fonts.literal(title),
        )
        if caption:
            text = fonts.wrapped("\n".join(caption), points, 0.95 * TEXT_SIZE * self.scale)
            self.write(ax, text, (0, 0), (0, -drop), va="top", size=0.95, linespacing=1.35)
        for sheet in self.sheets:
            draw_scale(sheet)
        if self.legend:
            draw_legend(beside, self.legend, self.scale, loc="upper left", bbox_to_anchor=(1, 1), borderaxespad=0.9)
        if not self.host:
            self._cut_to_fit()
        elif ax is self.host and self.legend and self.figure.get_layout_engine() is None:
            self._make_room(ax)
        for sheet in self.sheets:
            sheet.ax.apply_aspect()
            sheet.labels.place(None)
        return self.host or ax

    def _sheet(self, ax: Axes, frame: Bounds, ticks: bool, scale: float = 1.0) -> Sheet:
        set_up_map(ax, frame, self.scale if ticks else 0)
        self.sheets.append(Sheet(ax, self.legend, self.scale * scale))
        return self.sheets[-1]

    def _host_inches(self) -> Any:
        assert self.host
        return self.host.get_position(original=True).transformed(self.figure.transSubfigure).size / self.figure.dpi

    def _fit_host(self, width: float, height: float) -> None:
        if self.host:
            self.host.set_axis_off()
            self.scale = float(min(1, *self._host_inches() / (width, height)))
            self._size = self._host_inches() / self.scale

    def _make_room(self, ax: Axes) -> None:
        """Take the legend's room from the caller's axes, as a colour bar does."""
        legend, box = ax.get_legend(), ax.get_position(original=True)
        assert legend
        share = min(0.45, (legend.get_window_extent().width / self.figure.dpi + 0.1) / self._host_inches()[0])
        ax.set_position((box.x0, box.y0, box.width * (1 - share), box.height))
        ax.set_in_layout(True)

    def _cut_to_fit(self) -> None:
        figure = self.figure
        box, before = figure.get_tightbbox().padded(_MARGIN), figure.get_size_inches()
        for ax in figure.axes:
            place = ax.get_position(original=True)
            ax.set_position((*(place.p0 * before - box.p0) / box.size, *place.size * before / box.size))
        figure.set_size_inches(box.size)


def _columns(panels: int) -> int:
    return 2 if panels == 4 else min(panels, 3 if panels <= 12 else 4)


def new_figure(managed: bool, **options: Any) -> Figure:
    options = {"layout": "none", "facecolor": WHITE, **options}
    if managed:
        from matplotlib import pyplot

        return pyplot.figure(**options)
    return FigureCanvasAgg(Figure(**options)).figure


def set_up_map(ax: Axes, frame: Bounds, tick_scale: float) -> None:
    ax.set(xlim=frame[::2], ylim=frame[1::2], aspect="equal", anchor="NW", facecolor="#e9e9ea")
    ax.grid(False)
    for spine in ax.spines.values():
        spine.set(color="#b5b5b8", linewidth=0.6, visible=True)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_visible(bool(tick_scale))
        axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 4, 5, 10], integer=True))
        axis.set_major_formatter(decimal_ticks())
    ax.tick_params(labelsize=7.5 * (tick_scale or 1), colors=GREY, length=2.5, width=0.6)


def decimal_ticks() -> FuncFormatter:
    mark = say("form.decimal")  # fixed now, as ticks are worded later, when the figure is drawn
    return FuncFormatter(lambda value, _: f"{value:g}".replace(".", mark))
