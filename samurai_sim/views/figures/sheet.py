"""A layer of drawing on a map of the table: shapes, marks and labels, each with its line in the legend."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.shapes import parts_of
from samurai_sim.views.figures import fonts, style
from samurai_sim.views.figures.labels import Label, Labels
from samurai_sim.views.figures.style import ALARM, GREY, INK, WHITE, Style

Legend = dict[str, Artist]
Bounds = tuple[float, float, float, float]

_LABEL_WIDTH = 210  # points
# The kinds of label, in the order in which they choose their places: text colour, box colour, box edge, weight.
_LABELS = {
    "priority": (WHITE, INK, INK, "bold"),
    "allowed": (INK, WHITE, INK, "bold"),
    "alarm": (ALARM, WHITE, ALARM, "bold"),
    "main": (INK, (1, 1, 1, 0.85), "none", "bold"),
    "plain": (INK, (1, 1, 1, 0.85), "none", "normal"),
    "faint": (GREY, (1, 1, 1, 0.75), "none", "normal"),
    "area": (INK, WHITE, "none", "bold"),
    "piece": ("#3d3a32", (1, 1, 1, 0.75), "none", "normal"),
}


class Sheet:
    """What is drawn on one sheet can be cleared together. A sheet laid `over` another keeps clear of its labels."""

    def __init__(self, ax: Axes, legend: Legend, scale: float = 1.0, over: "Sheet | None" = None) -> None:
        self.ax, self.legend, self.scale = ax, legend, scale
        self.artists: list[Artist] = []
        self.shares_legend = False
        (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
        self.view = shapely.box(left, bottom, right, top)
        """Nothing outside this is drawn."""
        self.on_table: BaseGeometry = self.view
        self.labels: Labels = Labels(ax, over.labels if over else None)
        self.add(self.labels)
        self.add(self.labels.leaders)

    @property
    def point(self) -> float:
        """The length on the table of one typographic point."""
        box = self.ax.get_position(original=True).transformed(self.ax.figure.transSubfigure)
        return float(np.divide(self.ax.viewLim.size, box.size).max() * self.ax.figure.dpi / 72)

    def add(self, artist: Artist) -> None:
        artist.set_in_layout(False)
        self.artists.append(self.ax.add_artist(artist))

    def clear(self) -> None:
        for artist in self.artists:
            artist.remove()
        self.artists.clear()

    def paint(self, renderer: Any) -> None:
        """Draw this sheet alone onto the canvas as it stands, which is far quicker than drawing the figure."""
        for artist in sorted(self.artists, key=Artist.get_zorder):
            artist.draw(renderer)

    def shows(self, shape: Any) -> bool:
        return bool(np.any(shapely.intersects(self.view, shape)))

    def shape(self, shape: Any, look: Style, key: str | None = None, *, avoid: bool = False) -> None:
        """Draw areas or lines. They are filled if the style has a `facecolor`. Labels `avoid` them if they can."""
        if not self.shows(shape):
            return
        self.path(style.path_of(shape), look)
        parts = parts_of(shape)
        is_line = shapely.get_dimensions(parts).max() < 2
        if avoid:
            self.labels.lines += list(parts if is_line else shapely.boundary(parts))
        if key and key not in self.legend:
            line = {
                "color": look.get("edgecolor"),
                "linewidth": look.get("linewidth"),
                "linestyle": look.get("linestyle", "-"),
            }
            self.legend[key] = Line2D([], [], **line) if is_line else Patch(**self._patch_style(look))

    def path(self, path: Path, look: Style) -> None:
        self.add(PathPatch(path, **self._patch_style(look)))

    def marks(self, points: Any, key: str | None, **look: Any) -> None:
        points = np.reshape(points, (-1, 2))
        if self.shows(shapely.points(points)):
            self.add(Line2D(*points.T, linestyle="none", zorder=4.2, **look))
            if key:
                self.legend.setdefault(key, Line2D([], [], linestyle="none", **{**look, "markersize": 9}))

    def arrow(self, points: Any, colour: str, key: str | None, dashes: Any = "-") -> None:
        line = shapely.LineString(points)
        if line.length < self.point:
            return
        self.shape(line, {"edgecolor": colour, "linewidth": 1.9, "linestyle": dashes, "zorder": 3.7}, avoid=True)
        tail, head = line.interpolate(max(0, line.length - 6 * self.point)), line.interpolate(1, normalized=True)
        look: Style = {
            "arrowstyle": "-|>",
            "mutation_scale": 15 * self.scale,
            "shrinkA": 0,
            "shrinkB": 0,
            "color": colour,
        }
        self.add(FancyArrowPatch((tail.x, tail.y), (head.x, head.y), zorder=3.7, **look))
        if key:
            self.legend.setdefault(
                key, Line2D([], [], color=colour, linewidth=1.9, linestyle=dashes, marker=">", markersize=5)
            )

    def label(self, text: str, about: BaseGeometry, kind: str = "plain") -> None:
        if not self.shows(about):
            return
        colour, face, edge, weight = _LABELS[kind]
        size = style.TEXT_SIZE * self.scale * (0.9 if kind in ("faint", "piece") else 1.0)
        words = Text(
            text=fonts.wrapped(text, _LABEL_WIDTH * self.scale, size),
            color=colour,
            fontsize=size,
            fontweight=weight,
            fontstyle="italic" if kind == "piece" else "normal",
            horizontalalignment="center",
            verticalalignment="center",
            bbox={"boxstyle": "round,pad=0.25", "facecolor": face, "edgecolor": edge, "linewidth": 0.9},
            zorder=5,
            **fonts.literal(text),
        )
        words.set_position((about.centroid.x, about.centroid.y))
        self.add(words)
        seen = about if self.view.contains(about) else about.intersection(self.view)
        self.labels.labels.append(Label(words, seen, kind in ("area", "piece"), list(_LABELS).index(kind)))

    def keep_clear(self, shapes: Iterable[BaseGeometry], margin: float = 0.0) -> None:
        self.labels.solids += [np.add(shape.bounds, (-margin, -margin, margin, margin)) for shape in shapes]

    def _patch_style(self, look: Style) -> Style:
        return {
            "facecolor": "none",
            "joinstyle": "round",
            **look,
            "linewidth": look.get("linewidth", 0) * self.scale**0.5,
        }
