"""Matplotlib paints a drawing."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import BoxStyle, Patch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text

from samurai_sim.views.drawing import labels, metrics, outlines
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.items import Item, Mark, Shape
from samurai_sim.views.drawing.labels import Lettering, Placed
from samurai_sim.views.drawing.palette import HEAD
from samurai_sim.views.drawing.roles import DEPTH, LABELS, ROLES, Look
from samurai_sim.views.figures import axes, fonts, layers, measuring

_MARKERS: dict[str, Any] = {"dot": "o", "diamond": "D", "star": "*", "burst": (8, 1, 0), "cross": "X"}


def paint(ax: Axes, drawing: Drawing, lettering: Lettering | None = None) -> list[Artist]:
    """Add a drawing to axes that show its frame, and return the artists. With no `lettering`, labels are placed now."""
    if lettering is None:
        lettering = labels.place(drawing, measuring.measure())
    artists: list[Artist] = [_artist(drawing, item) for item in drawing.items]
    if lettering.placed:
        artists += _Labels(ax, drawing, lettering).artists
    for artist in artists:
        artist.set_in_layout(False)
        ax.add_artist(artist)
    return artists


def path_of(geometry: Any) -> Path:
    points, run, rings = outlines.runs(geometry)
    codes = np.full(len(points), Path.LINETO)
    codes[(np.diff(run, append=-1) != 0) & (run < rings)] = Path.CLOSEPOLY
    codes[np.diff(run, prepend=-1) != 0] = Path.MOVETO
    return Path(points, codes)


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


def _artist(drawing: Drawing, item: Item) -> Artist:
    look, artist = drawing.look(item), Artist()
    if isinstance(item, Shape):
        artist = finely_hatched(PathPatch(path_of(item.geometry), **patch_look(look)), drawing)
    elif item.text:
        artist = PathPatch(lettered(item.text, item.points, item.size), **patch_look(look))
    else:
        artist = _markers(item, look, drawing.point)
    return _filed(artist, item.role, item.thing)


def _markers(mark: Mark, look: Look, point: float) -> Line2D:
    x, y = np.transpose(mark.points)
    return Line2D(x, y, **marker_look(look, mark.size / point))


def _filed(artist: Any, role: str, thing: str) -> Any:
    """Below 2.5 is under the axes' frame, and 5 is their legend."""
    artist.set_zorder(0.1 + 2.3 * DEPTH[role] / len(DEPTH) + 2.5 * (ROLES[role].layer == LABELS))
    return layers.tag(artist, ROLES[role].layer, thing)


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
                PathPatch(path_of([]), **patch_look(drawing.look(Shape(role, drawing.view, "", head)))), role, ""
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
            self._show(labels.refit(self._drawing, self._lettering, frame, point, measuring.measure()))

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
                patch.set_path(path_of(shapes))


class _Box(BoxStyle.Round):
    """A little wider than Matplotlib's, so that bold letters do not touch its outline."""

    def __call__(self, x0: float, y0: float, width: float, height: float, mutation_size: float) -> Path:
        more = labels.SIDE_PAD * mutation_size
        return super().__call__(x0 - more, y0, width + 2 * more, height, mutation_size)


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
        bbox={"boxstyle": _Box(labels.PAD) if look.stroke else BoxStyle.Round(labels.PAD), **box},
        **fonts.literal(placed.text),
    )
    return _filed(text, placed.label.role, placed.label.thing)
