"""The board's picture, in two drawings: what stands still during a drag, and what follows it."""

from dataclasses import replace
from functools import lru_cache
from itertools import compress
from math import ceil
from typing import Any

import numpy as np
import shapely
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from samurai_sim.board import panel
from samurai_sim.board.commands import BoardEditor
from samurai_sim.board.devices import in_browser, send_whole_frame
from samurai_sim.drawing import labels
from samurai_sim.drawing.annotations import draw_scale
from samurai_sim.drawing.colours import INK
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.items import Shape
from samurai_sim.drawing.labels import Lettering
from samurai_sim.drawing.palette import palette_of
from samurai_sim.drawing.table import draw_problems, draw_table, draw_things, name_of
from samurai_sim.editing.handles import turning_handle
from samurai_sim.figures import axes, fonts, legends, painting
from samurai_sim.files.examples import shown
from samurai_sim.geometry.tolerance import Array, Point
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.views.shot import draw_ruling, label_target
from samurai_sim.words.errors import SamuraiError
from samurai_sim.words.reasons import printable

_GRAB = 7.0  # points
_SMALL_TABLE = 32

_MARGIN = 3  # pixels


class Scene:
    def __init__(self, figure: Figure, editor: BoardEditor) -> None:
        self.figure, self.editor, scenario = figure, editor, editor.scenario
        self.ax: Axes = figure.add_axes((0.035, 0.225, 0.695, 0.725))
        left, bottom, right, top = shapely.total_bounds([scenario.ground.surface, *scenario.ground.solids.shapes])
        margin = 0.015 * (right - left)
        axes.set_up_map(self.ax, (left - margin, bottom - margin, right + margin, top + margin), 8)
        title = printable(shown(scenario, scenario.title))[:90]
        self.ax.set_title(title, loc="left", fontsize=11, fontweight="bold", color=INK, **fonts.literal(title))
        self.panel = panel.Panel(figure)
        self.handle: Point | None = None
        self._lifted: str | None = None
        self._followed: set[str] = set()
        """The things whose labels follow a drag."""
        self._fixed: list[Any] = []
        """The still drawing's items, and the boxes of its labels: all that a moving label must keep off."""
        self._lettering = Lettering(())
        self._still: list[Artist] = []
        self._live: list[Artist] = []
        self._background: Any = None
        self._stamper: Any = None

    @property
    def reach(self) -> float:
        """How near a press must be to the handle, in UD."""
        return _GRAB * axes.point_of(self.ax)

    def redraw(self, message: str, lifted: str | None = None) -> None:
        """Draw everything anew. With a thing `lifted`, keep the rest as a background for `follow`."""
        self._lifted, self._background = lifted, None
        self.ax.apply_aspect()
        self.panel.tell(message)
        shot = self._shot()
        told = (target.name for target in shot or () if self._is_told(target))
        self._followed = {name for name in (*told, lifted, self.editor.shooter) if name}
        still, live, whole = self._blank(), self._live_drawing(shot), self._blank()
        draw_table(still, self.editor.scenario, without=[lifted] if lifted else (), unnamed=self._followed)
        draw_scale(still, self.editor.scenario.table)
        whole.add([*still.items, *live.items])
        whole.labels = [*still.labels, *live.labels]
        lettering = labels.place(whole, fonts.measure())
        self._lay_legend(whole)
        if not lifted:
            self._replace(self._live, [])
            self._replace(self._still, painting.paint(self.ax, whole, lettering))
            self.figure.canvas.draw_idle()
            return
        fixed = tuple(each for each in lettering.placed if each.label not in live.labels)
        self._lettering = replace(lettering, placed=tuple(each for each in lettering.placed if each not in fixed))
        boxes = shapely.MultiPolygon([shapely.box(*each.box) for each in fixed])
        self._fixed = [*still.items, Shape("handle", boxes)]
        self._replace(self._live, [])
        self._replace(self._still, painting.paint(self.ax, still, Lettering(fixed)))
        self._keep_background()
        self.follow()

    def follow(self) -> None:
        """One step of a drag: rule again, and paint only what can have changed."""
        canvas: Any = self.figure.canvas
        live, room = self._live_drawing(self._shot()), self._blank()
        room.add([*self._fixed, *live.items])
        room.labels = live.labels
        self._lettering = labels.mend(room, self._lettering, fonts.measure())
        self._replace(self._live, painting.paint(self.ax, live, self._lettering))
        if self._background is None or self._background[0] != self.figure.bbox.bounds:
            canvas.draw_idle()
            return
        canvas.restore_region(self._background[1])
        self._stamper.renderer = canvas.get_renderer()
        for artist in (*sorted(self._live, key=Artist.get_zorder), self.panel.summary):
            artist.draw(self._stamper)
        send_whole_frame(canvas)
        canvas.blit(self.figure.bbox)
        self.figure.stale = False  # or a notebook would draw it all again

    def _keep_background(self) -> None:
        canvas: Any = self.figure.canvas
        if hasattr(canvas, "get_renderer") and (canvas.supports_blit or in_browser(canvas)):
            self.panel.summary.set_text("")
            self._stamper = Stamper(canvas.get_renderer())  # one for the whole drag, as text is measured once for each
            self.figure.draw(canvas.get_renderer())  # `canvas.draw` would show the table without the thing
            self._background = self.figure.bbox.bounds, canvas.copy_from_bbox(self.figure.bbox)

    def _shot(self) -> Shot | None:
        """The ruling, summed up in the panel. A fault in an own function is told there too."""
        try:
            shot = self.editor.shot()
        except SamuraiError as error:
            self.panel.sum_up(self.editor, None, str(error))
            return None
        self.panel.sum_up(self.editor, shot)
        return shot

    def _blank(self) -> Drawing:
        scenario = self.editor.scenario
        size = 8.0 if scenario.table[0] <= _SMALL_TABLE else 7.0
        return Drawing(palette_of(scenario), axes.frame_of(self.ax), axes.point_of(self.ax), text_size=size)

    def _is_told(self, target: Target) -> bool:
        """An enemy outside the corridor shows its status only when it is selected."""
        return target.visible is not None or target.name == self.editor.selected

    def _live_drawing(self, shot: Shot | None) -> Drawing:
        editor, scenario, drawing = self.editor, self.editor.scenario, self._blank()
        if self._lifted:
            lifted = [self._lifted, *self._under(self._lifted)]
            draw_things(drawing, scenario, lifted, unnamed=lifted)
        told = [target for target in shot or () if self._is_told(target)]
        if shot:
            chosen = next((target.name for target in told if target.name == editor.selected and target.dice), None)
            draw_ruling(drawing, shot, chosen, range_labels=False)
            for target in told:
                label_target(drawing, shot, target)
        for name in sorted(self._followed - {target.name for target in told}):
            role = "main_label" if name == editor.shooter else "label"
            drawing.label(role, name_of(drawing, scenario[name]), scenario.footprint(name), name)
        draw_problems(drawing, scenario, scenario.errors)
        self._draw_selection(drawing)
        return drawing

    def _under(self, name: str) -> list[str]:
        """The formations that a lifted piece would cover, unless they were painted again."""
        ground = self.editor.scenario.ground
        covered = shapely.intersects(self.editor.scenario.footprint(name), ground.solids.shapes)
        return [] if name in ground.row else list(compress(ground.names, covered))

    def _draw_selection(self, drawing: Drawing) -> None:
        """An outline, and a round handle on a stalk that points the way the thing faces."""
        scenario, name, self.handle = self.editor.scenario, self.editor.selected, None
        if name is not None:
            handle = turning_handle(scenario[name], _GRAB * drawing.point)
            stalk = shapely.LineString(np.array([handle.root, handle.at]))
            drawing.shape("selection", [scenario.footprint(name).boundary, stalk], name)
            drawing.mark("handle", handle.at, name)
            self.handle = handle.at

    def _lay_legend(self, drawing: Drawing) -> None:
        if samples := legends.handles(drawing):
            corner = {"bbox_to_anchor": (0.03, 0.185), "bbox_transform": self.figure.transFigure}
            legends.draw_legend(self.ax, samples, 7.0, 0.705 * panel.SIZE[0] * 72, columns=5, **corner)
        elif legend := self.ax.get_legend():
            legend.remove()

    @staticmethod
    def _replace(artists: list[Artist], new: list[Artist]) -> None:
        for artist in artists:
            artist.remove()
        artists[:] = new


class Stamper:
    """Stands in for an Agg renderer. It sets each line of text once, and from then on stamps its picture."""

    def __init__(self, renderer: RendererAgg) -> None:
        self.renderer = renderer

    def __getattr__(self, name: str) -> Any:
        return getattr(self.renderer, name)

    def draw_text(self, gc: Any, x: float, y: float, s: str, prop: FontProperties, *more: Any, **options: Any) -> None:
        if s.strip():
            picture, baseline = _set(s, prop.copy(), tuple(gc.get_rgb()), self.renderer.dpi)
            self.renderer.draw_image(gc, round(x) - _MARGIN, round(self.renderer.height - y) - baseline, picture)


@lru_cache(maxsize=512)
def _set(line: str, font: FontProperties, colour: Any, dpi: float) -> tuple[Array, int]:
    """A line's picture, bottom row first, and the height of its baseline in it."""
    size = font.get_size_in_points() * dpi / 72
    baseline = ceil(size / 2)
    scrap: Any = RendererAgg(ceil(1.2 * size * len(line)) + 2 * _MARGIN, baseline + ceil(1.3 * size), dpi)
    gc = scrap.new_gc()
    gc.set_foreground(colour, isRGBA=True)
    scrap.draw_text(gc, _MARGIN, scrap.height - baseline, line, font, 0)
    picture = np.asarray(scrap.buffer_rgba())[::-1]
    return picture[:, : np.flatnonzero(picture[..., 3].any(axis=0)).max(initial=0) + 1].copy(), baseline
