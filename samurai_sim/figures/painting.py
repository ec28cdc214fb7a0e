"""Matplotlib paints a drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import BoxStyle, Patch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from shapely import GeometryCollection
from shapely.geometry.base import BaseGeometry

from samurai_sim.drawing import label_text, labels, metrics, polylines
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.items import Mark, Shape
from samurai_sim.drawing.labels import Lettering, Placed
from samurai_sim.drawing.palette import HEAD
from samurai_sim.drawing.roles import DEPTH, LABELS, ROLES, Look
from samurai_sim.figures import axes, fonts, svg

_MARKERS: dict[str, Any] = {"dot": "o", "diamond": "D", "star": "*", "burst": (8, 1, 0), "cross": "X"}


def paint(ax: Axes, drawing: Drawing, lettering: Lettering | None = None) -> list[Artist]:
    """Add a drawing to axes that show its frame, and return the artists. With no `lettering`, labels are placed now."""
    if lettering is None:
        lettering = labels.place(drawing, fonts.measure())
    items = drawing.items
    paths = iter(paths_of([item.geometry for item in items if isinstance(item, Shape)]))
    artists = [_shape(drawing, i, next(paths)) if isinstance(i, Shape) else _mark(drawing, i) for i in items]
    if lettering.placed:
        artists += _Labels(ax, drawing, lettering).artists
    for artist in artists:
        artist.set_in_layout(False)
        ax.add_artist(artist)
    return artists


def paths_of(geometries: Sequence[BaseGeometry]) -> list[Path]:
    points, starts, closes, owner = polylines.runs(geometries)
    codes = np.where(starts, Path.MOVETO, np.where(closes, Path.CLOSEPOLY, Path.LINETO))
    cuts = np.searchsorted(owner, np.arange(len(geometries) + 1)).tolist()
    return [Path(points[start:stop], codes[start:stop]) for start, stop in pairwise(cuts)]


def lettered(text: str, points: Any, size: float) -> Path:
    """The outlines of some characters, on each point."""
    glyphs = fonts.outline(text)
    return Path.make_compound_path(*(Path(np.asarray(glyphs.vertices) * size + at, glyphs.codes) for at in points))


def patch_look(look: Look) -> dict[str, Any]:
    return {
        "facecolor": to_rgba(look.fill, look.opacity) if look.fill else "none",
        "edgecolor": look.stroke or "none",
        "linewidth": look.width,
        "linestyle": dashes(look),
        "hatch": look.hatch or None,
        "joinstyle": "round",
    }


def finely_hatched(patch: Patch, drawing: Drawing) -> Patch:
    if hasattr(patch, "set_hatch_linewidth"):  # Matplotlib 3.10 and later
        patch.set_hatch_linewidth(0.45 if drawing.small else 0.8)
    return patch


def marker_look(look: Look, size: float) -> dict[str, Any]:
    return {
        "linestyle": "none",
        "marker": _MARKERS[look.symbol],
        "markersize": size,
        "color": look.fill,
        "markeredgecolor": look.stroke,
        "markeredgewidth": min(look.width, size / 9),
    }


def dashes(look: Look) -> Any:
    """Matplotlib counts dashes in widths of the line."""
    return (0, tuple(dash / look.width for dash in look.dashes)) if look.dashes and look.width else "-"


def _shape(drawing: Drawing, shape: Shape, path: Path) -> Artist:
    return _filed(finely_hatched(PathPatch(path, **patch_look(drawing.look(shape))), drawing), shape.role, shape.thing)


def _mark(drawing: Drawing, mark: Mark) -> Artist:
    look, (x, y) = drawing.look(mark), np.transpose(mark.points)
    if mark.text:
        return _filed(PathPatch(lettered(mark.text, mark.points, mark.size), **patch_look(look)), mark.role, mark.thing)
    return _filed(Line2D(x, y, **marker_look(look, mark.size / drawing.point)), mark.role, mark.thing)


def _filed(artist: Any, role: str, thing: str) -> Any:
    """Below 2.5 is under the axes' frame, and 5 is their legend."""
    artist.set_zorder(0.1 + 2.3 * DEPTH[role] / len(DEPTH) + 2.5 * (ROLES[role].layer == LABELS))
    return svg.tag(artist, ROLES[role].layer, thing)


class _Labels(Artist):
    """Places the labels again just before they are drawn, if the axes were resized or zoomed since."""

    def __init__(self, ax: Axes, drawing: Drawing, lettering: Lettering) -> None:
        super().__init__()
        self.set_zorder(-1)
        self._ax, self._drawing, self._lettering, self._font = ax, drawing, lettering, fonts.family()
        self._view = np.array([*drawing.frame, drawing.point])
        self._texts = {each.label: _text(drawing, each) for each in lettering.placed}
        self._lines = {
            (role, head): _filed(
                PathPatch(Path(np.empty((0, 2))), **patch_look(drawing.look(Shape(role, drawing.view, "", head)))),
                role,
                "",
            )
            for role, head in (("leader", None), ("pointer", None), ("pointer", HEAD))
        }
        self.artists: list[Artist] = [self, *self._lines.values(), *self._texts.values()]
        self._show(lettering)

    def draw(self, renderer: Any) -> None:
        frame, point = axes.frame_of(self._ax), axes.point_of(self._ax)
        if np.allclose([*frame, point], self._view, rtol=0.004):
            return
        self._view = np.array([*frame, point])
        with fonts.using(self._font):
            self._show(labels.refit(self._drawing, self._lettering, frame, point, fonts.measure()))

    def _show(self, lettering: Lettering) -> None:
        places = {each.label: each.centre for each in lettering.placed}
        for label, text in self._texts.items():
            text.set_visible(label in places)
            text.set_position(places.get(label, (0, 0)))
        leaders = [shape for each in lettering.placed for shape in each.leader]
        for kind, patch in self._lines.items():
            shapes = [shape.geometry for shape in leaders if (shape.role, shape.variant) == kind]
            patch.set_visible(bool(shapes))
            if shapes:
                patch.set_path(*paths_of([GeometryCollection(shapes)]))


@dataclass(frozen=True)
class _Box:
    """A rounded box whose pads at the sides and at the top may differ. They are shares of the text's size."""

    across: float
    up: float

    def __call__(self, x: float, y: float, width: float, height: float, size: float) -> Path:
        more = (self.across - self.up) * size
        return BoxStyle.Round(self.up)(x - more, y, width + 2 * more, height, size)


def _text(drawing: Drawing, placed: Placed) -> Text:
    look = drawing.look(placed.label)
    box = {key: value for key, value in patch_look(look).items() if key != "hatch"}
    text = Text(
        text=placed.text,
        color=look.ink,
        fontsize=look.size,
        fontweight="bold" if look.bold else "normal",
        fontstyle="italic" if look.italic else "normal",
        horizontalalignment="center",
        verticalalignment="center",
        linespacing=metrics.LINE,
        bbox={"boxstyle": _Box(*label_text.pads(placed.text, look)), **box},
        **fonts.literal(placed.text),
    )
    return _filed(text, placed.label.role, placed.label.thing)
