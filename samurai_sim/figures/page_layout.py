"""Laying out a page from the top down: the title, charts, maps, the legend and the caption.

Places are in points from the top left of the content, with y downward. Words hang from the axes that they belong to,
so that they follow when a window is resized.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, ScaledTranslation, Transform

from samurai_sim.drawing import metrics
from samurai_sim.drawing.colours import GREY, INK
from samurai_sim.drawing.dice import Throw
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.labels import Lettering
from samurai_sim.figures import axes, dice, fonts, legends, painting
from samurai_sim.figures.page_size import GUTTER, LEGEND_GAP, PageSize
from samurai_sim.words.reasons import say, sentence

_GAP = 6.0
_DIE = 13.0
_LEAST_TEXT_WIDTH = 330.0


class Aside(str):
    """A line of a panel's caption that is set apart, in italics."""


@dataclass(frozen=True)
class Panel:
    """A map that is ready to paint. One of several has a title and a caption of its own."""

    drawing: Drawing
    lettering: Lettering
    title: str
    caption: Sequence[str | Throw]
    heading: str = ""
    """It starts a new row, under those words."""

    @property
    def size(self) -> tuple[float, float]:
        left, bottom, right, top = self.drawing.frame
        return (right - left) / self.drawing.point, (top - bottom) / self.drawing.point

    @property
    def notes(self) -> list[str]:
        notes = self.lettering.notes
        return [sentence(say("form.semicolon").join(notes))] if notes else []


class PageLayout:
    def __init__(self, figure: Any, host: Axes | None, sizes: PageSize) -> None:
        self.figure, self.host, self.sizes = figure, host, sizes
        self.room = sizes.width - 2 * sizes.margin if sizes.width else None
        self.boxes: dict[Axes, tuple[float, float, float, float]] = {}
        """The left, top, width and height of each axes."""
        self.indent = self.right = self.top = self.bottom = self._legend_right = 0.0
        self._rows: list[tuple[float, list[Axes]]] = []
        """Where each row of panels begins, and its axes."""

    def set(
        self, charts: Sequence[Axes], panels: Sequence[Panel], title: str, caption: list[str], samples: legends.Handles
    ) -> Axes:
        for chart in charts:
            self._chart(chart)
        if panels and not panels[0].title:
            self._map(panels[0])
            caption = [*caption, *panels[0].notes]
        elif panels:
            self._panels(panels)
        beside = bool(samples and self.sizes.beside)
        legend_bottom = self._legend_beside(samples) if beside else 0.0
        width = self.room or max(_LEAST_TEXT_WIDTH * (not self.host), self.right + beside * self.sizes.beside)
        self._title(title, width - self.indent)
        if samples and not beside:
            self._legend_below(samples, width - self.indent)
        self._caption(caption, (self.right if legend_bottom > self.bottom else width) - self.indent)
        self.bottom = max(self.bottom, legend_bottom)
        if not self.host:
            self._fit()
        return self.host or next(iter(self.boxes))

    def _chart(self, ax: Axes) -> None:
        """Its numbers and names stand outside its box, by as much as they turn out to need."""
        left, below, right, above = self._overhang(ax)
        width, height = axes.size_of(ax)
        for _ in range(2 if self.room else 0):
            width = (self.room or 0) - left - right
            ax.set_position(np.array([0, 0, width, height]) / 72 / np.tile(self.figure.get_size_inches(), 2))
            left, below, right, above = np.maximum(self._overhang(ax), (left, below, right, above))
        top = self.bottom + above + 2 * _GAP * bool(self.boxes)
        self.boxes[ax] = left, top, width, height
        self.indent = left if self.host else 0.0
        self.right, self.bottom = max(self.right, left + width + right), top + height + below

    def _overhang(self, ax: Axes) -> Any:
        whole = ax.get_tightbbox()
        assert whole
        return (np.subtract(whole.extents, ax.bbox.extents) * (-1, -1, 1, 1)).clip(0) * 72 / self.figure.dpi

    def _map(self, panel: Panel) -> None:
        left, right, below = axes.gutters(panel.drawing.frame, self.sizes.ticks)
        width, height = panel.size
        self.indent = left * bool(self.sizes.beside)
        if self.room and not self.sizes.beside:  # a tall map does not fill the width
            left += max(0.0, self.room - left - right - width) / 2
        ax = self.host or self._axes(left, 0, width, height)
        self.boxes[ax] = left, 0.0, width, height
        axes.set_up_map(ax, panel.drawing.frame, self.sizes.ticks)
        painting.paint(ax, panel.drawing, panel.lettering)
        self.right, self.bottom = left + width + right, height + below

    def _panels(self, panels: Sequence[Panel]) -> None:
        (width, height), columns = panels[0].size, self.sizes.columns
        step = (self.room + GUTTER) / columns if self.room else width + GUTTER
        bold = self.sizes.sized(9.6)
        if self.host:
            self.host.set_axis_off()
            across, down = axes.size_of(self.host)
            self.boxes[self.host] = 0.0, 0.0, across, down
        for row in _in_rows(panels, columns):
            start = self.bottom + 2 * _GAP * bool(self.bottom)
            titles = [fonts.wrapped(panel.title.strip(), step - GUTTER, bold, True) for panel in row]
            above = 2.2 * self.sizes.sized(11) * bool(row[0].heading)
            top = start + above + max(fonts.height(title, bold) for title in titles) + 3
            maps = [self._axes(column * step, top, width, height) for column in range(len(row))]
            self._heading(row[0].heading, maps[0], start + 0.7 * above, columns * step - GUTTER)
            for ax, panel, title in zip(maps, row, titles, strict=True):
                axes.set_up_map(ax, panel.drawing.frame, 0)
                painting.paint(ax, panel.drawing, panel.lettering)
                self._write(title, ax, self.boxes[ax][0], top - 3, bold, va="bottom", fontweight="bold")
                self.bottom = max(self.bottom, self._under(ax, [*panel.caption, *panel.notes], step - GUTTER))
            self._rows.append((start, maps))
        self.right = max(self.right, columns * step - GUTTER)

    def _heading(self, words: str, ax: Axes, y: float, width: float) -> None:
        """Words that stand on a rule."""
        if words:
            self._write(words, ax, 0, y - 1.5, self.sizes.sized(11), va="bottom", fontweight="bold")
            rule = Line2D([0, width], [0, 0], color=GREY, linewidth=0.6, transform=self._from(ax, 0, y), clip_on=False)
            ax.add_artist(rule)

    def _under(self, ax: Axes, caption: Sequence[str | Throw], width: float) -> float:
        """Write a panel's own words and dice. Return where they end."""
        (x, top, _, height), size = self.boxes[ax], self.sizes.sized(8.6)
        y = top + height
        leading = [isinstance(part, Throw) for part in (*caption, "")[1:]]  # such a line goes with its dice
        for (kind, _), pairs in groupby(zip(caption, leading, strict=True), lambda pair: (type(pair[0]), pair[1])):
            run = [part for part, _ in pairs]
            for part in run if kind is Throw else [fonts.wrapped("\n".join(map(str, run)).strip(), width, size)]:
                if isinstance(part, Throw):
                    laid = part.laid_out(width / _DIE)
                    dice.paint_dice(ax, laid, Affine2D().scale(_DIE, -_DIE) + self._from(ax, x, y + 2), _DIE)
                    y += laid.height * _DIE - 1
                elif part:
                    self._write(part, ax, x, y + 4, size, va="top", fontstyle="italic" if kind is Aside else "normal")
                    y += 4 + fonts.height(part, size)
        return y

    def _from(self, ax: Axes, x: float, y: float) -> Transform:
        """From points that are measured from that place, with y upward, to the screen."""
        left, top, _, _ = self.boxes[ax]
        to_inches = Affine2D().translate(x - left, top - y).scale(1 / 72)
        return to_inches + self.figure.dpi_scale_trans + ScaledTranslation(0, 1, ax.transAxes)  # type: ignore[arg-type]

    def _title(self, title: str, width: float) -> None:
        if not title:
            return
        size = self.sizes.sized(10.2 if self.room and self.room < 300 else 11.7)
        text, (ax, (left, top, across, _)) = fonts.wrapped(title, width, size, True), next(iter(self.boxes.items()))
        look: dict[str, Any] = {
            "fontsize": size,
            "fontweight": "bold",
            "color": INK,
            "linespacing": metrics.LINE,
            "va": "bottom",
        }
        heading = ax.set_title(
            text, loc="left", x=(self.indent - left) / across, y=1, pad=top + 5, **look, **fonts.literal(text)
        )
        ax.add_artist(_GivingWay(ax, heading))
        self.top = -fonts.height(text, size) - 5
        self.right = max(self.right, self.indent + metrics.extent(text, size, True, fonts.measure())[0])

    def _legend_beside(self, samples: legends.Handles) -> float:
        """Return where it ends."""
        ax, left = next(iter(self.boxes)), self.right + LEGEND_GAP
        width, height = self._legend(ax, samples, left, self.boxes[ax][1], self.sizes.beside, 1)
        self._legend_right = left + width
        return self.boxes[ax][1] + height

    def _legend_below(self, samples: legends.Handles, width: float) -> None:
        top = self.bottom + _GAP
        ax = list(self.boxes)[-1 if self.sizes.paged else 0]  # so that it is on the last page
        self.bottom = top + self._legend(ax, samples, self.indent, top, width, 6)[1]

    def _legend(self, ax: Axes, samples: legends.Handles, x: float, y: float, width: float, columns: int) -> Any:
        corner, transform = self._anchor(ax, x, y)
        place = {"bbox_to_anchor": corner, "bbox_transform": transform}
        legend = legends.draw_legend(ax, samples, self.sizes.sized(8.3), width, columns=columns, **place)
        return np.array(legend.get_window_extent().size) * 72 / self.figure.dpi

    def _caption(self, lines: Sequence[str], width: float) -> None:
        size = self.sizes.sized(8.55)
        if text := fonts.wrapped("\n".join(lines).strip(), width, size):
            self._write(text, list(self.boxes)[-1], self.indent, self.bottom + _GAP, size, va="top")
            self.bottom += _GAP + fonts.height(text, size)
            self.right = max(self.right, self.indent + metrics.extent(text, size, False, fonts.measure())[0])

    def _axes(self, left: float, top: float, width: float, height: float) -> Axes:
        across, down = axes.size_of(self.host) if self.host else 72 * self.figure.get_size_inches()
        place = (left / across, 1 - (top + height) / down, width / across, height / down)
        ax = self.host.inset_axes(place) if self.host else self.figure.add_axes(place)
        if self.host:
            locate: Any = ax.get_axes_locator()  # an inset would take its place only when it is drawn
            ax.apply_aspect(locate(ax, None))
        self.boxes[ax] = left, top, width, height
        return ax

    def _anchor(self, ax: Axes, x: float, y: float) -> tuple[tuple[int, int], Transform]:
        """The corner of the axes that is nearest to a place, and the shift from there."""
        left, top, width, height = self.boxes[ax]
        right, below = x > left + width, y > top + height
        shift = (x - left - right * width) / 72, (top + below * height - y) / 72
        return (int(right), 1 - below), ax.transAxes + ScaledTranslation(*shift, self.figure.dpi_scale_trans)

    def _write(self, text: str, ax: Axes, x: float, y: float, size: float, **look: Any) -> None:
        if text:
            corner, transform = self._anchor(ax, x, y)
            look = {"color": INK, "fontsize": size, "linespacing": metrics.LINE, **look, **fonts.literal(text)}
            ax.text(*corner, text, transform=transform, **look)

    def _fit(self) -> None:
        margin, top = self.sizes.margin, min(self.top, -0.2 * self.sizes.ticks)
        size = np.array([self.room or max(self.right, self._legend_right), self.bottom - top]) + 2 * margin
        self.figure.set_size_inches(size / 72)
        for ax, (x, y, width, height) in self.boxes.items():
            ax.set_position(np.array([x + margin, self.bottom + margin - y - height, width, height]) / np.tile(size, 2))
        if self.sizes.paged:
            self.figure.rows = [((start - top + margin - _GAP) / 72, maps) for start, maps in self._rows]


def _in_rows(panels: Sequence[Panel], columns: int) -> list[list[Panel]]:
    rows: list[list[Panel]] = []
    for panel in panels:
        if not rows or panel.heading or len(rows[-1]) == columns:
            rows.append([])
        rows[-1].append(panel)
    return rows


class _GivingWay(Artist):
    """Hides our title as soon as the caller gives the axes one of their own."""

    def __init__(self, ax: Axes, ours: Text) -> None:
        super().__init__()
        self._ax, self._ours = ax, ours
        self.set(zorder=-1, in_layout=False)

    def draw(self, renderer: Any) -> None:
        self._ours.set_visible(not (self._ax.get_title() or self._ax.get_title("right")))
