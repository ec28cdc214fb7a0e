"""The board's picture, in two sheets: what stands still during a drag, and what follows it."""

from typing import Any

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from samurai_sim.geometry.frames import place
from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.terrain import Terrain
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.views.board.editor import Editor
from samurai_sim.views.board.stamping import Stamper
from samurai_sim.views.figures import fonts, shots
from samurai_sim.views.figures.keys import draw_legend, draw_scale
from samurai_sim.views.figures.page import set_up_map
from samurai_sim.views.figures.sheet import Legend, Sheet
from samurai_sim.views.figures.style import ALARM, GREY, INK, PATH, WHITE
from samurai_sim.views.figures.table import draw_problems, draw_table, draw_things, name_of
from samurai_sim.views.reports.registry import report
from samurai_sim.views.reports.shots import shot_reasons
from samurai_sim.words.reasons import printable, say

SIZE = (11.0, 7.4)  # inches
PANEL_LEFT, PANEL_WIDTH = 0.745, 0.245

_SELECTED = {"edgecolor": PATH, "linewidth": 1.6, "zorder": 3.8}
_HANDLE_POINTS = 16


class Scene:
    def __init__(self, figure: Figure, editor: Editor) -> None:
        self.figure, self.editor = figure, editor
        self.ax: Axes = figure.add_axes((0.035, 0.225, 0.695, 0.725))
        shapes = [editor.scenario.ground.surface, *editor.scenario.ground.solids.shapes]
        left, bottom, right, top = shapely.total_bounds(shapes)
        margin = 0.015 * (right - left)
        set_up_map(self.ax, (left - margin, bottom - margin, right + margin, top + margin), 1)
        self.view = shapely.box(left, bottom, right, top).buffer(right - left)
        title = printable(editor.scenario.title)[:90]
        self.ax.set_title(title, loc="left", fontsize=11, fontweight="bold", color=INK, **fonts.literal(title))
        self.reading = figure.text(PANEL_LEFT + 0.004, 0.565, "", va="top", fontsize=8.5, color=INK, linespacing=1.3)
        self.message = figure.text(PANEL_LEFT + 0.004, 0.175, "", va="bottom", fontsize=8.5, color=PATH)
        self._write(
            figure.text(PANEL_LEFT + 0.004, 0.015, "", va="bottom", fontsize=7.5, color=GREY), say("board.help")
        )
        self.legend: Legend = {}
        self.still = self.live = self._sheet()
        self.handle: Array | None = None
        self._lifted: str | None = None
        self._followed: set[str] = set()
        """The things whose labels are on the live sheet."""
        self._background: Any = None
        self._stamper: Any = None

    def redraw(self, message: str, lifted: str | None = None) -> None:
        """Draw everything anew. With a thing `lifted`, keep the rest as a background for `follow`."""
        self.live.clear()
        self.still.clear()
        self.legend.clear()
        shot = self.editor.shot()
        self.still, self._lifted, self._background = self._sheet(), lifted, None
        self._followed = {target.name for target in shot or () if self._is_told(target)} | {
            name for name in (lifted, self.editor.shooter) if name
        }
        draw_table(self.still, self.editor.scenario, without=[lifted] if lifted else (), unnamed=self._followed)
        draw_scale(self.still)
        self._write(self.message, message)
        self._lay_live(shot)
        # The ruling's labels choose their places first, and the plain names fit round them.
        self.ax.apply_aspect()
        self.still.labels.beside = self.live.labels
        self.live.labels.place(None)
        self.still.labels.place(None)
        self._lay_legend()

        canvas: Any = self.figure.canvas
        if not lifted or not hasattr(canvas, "get_renderer"):
            canvas.draw_idle()
            return
        self.live.clear()
        self.reading.set_text("")
        self._stamper = Stamper(canvas.get_renderer())
        self.figure.draw(canvas.get_renderer())  # `canvas.draw` would show the table without the thing
        self._background = self.figure.bbox.bounds, canvas.copy_from_bbox(self.figure.bbox)
        self.follow()

    def follow(self) -> None:
        """One step of a drag: rule again, and paint only what can have changed."""
        canvas: Any = self.figure.canvas
        self.live.clear()
        self._lay_live(self.editor.shot())
        if self._background is None or self._background[0] != self.figure.bbox.bounds:
            canvas.draw_idle()
            return
        self._stamper.renderer = canvas.get_renderer()
        canvas.restore_region(self._background[1])
        self.live.paint(self._stamper)
        self.reading.draw(self._stamper)
        canvas.blit(self.figure.bbox)
        self.figure.stale = False  # or a notebook would draw it all again

    def _sheet(self, over: Sheet | None = None) -> Sheet:
        sheet = Sheet(self.ax, self.legend, 0.9 if self.editor.scenario.table[0] <= 32 else 0.76, over)
        sheet.view, sheet.shares_legend = self.view, True  # the toolbar can pan and zoom without a redraw
        return sheet

    def _is_told(self, target: Target) -> bool:
        """An enemy outside the corridor shows its status only when it is selected."""
        return target.visible is not None or target.name == self.editor.selected

    def _lay_live(self, shot: Shot | None) -> None:
        editor, scenario = self.editor, self.editor.scenario
        sheet = self.live = self._sheet(self.still)
        if self._lifted:
            draw_things(sheet, scenario, [self._lifted], unnamed=[self._lifted], see_through=True)
        told = [target for target in shot or () if self._is_told(target)]
        if shot:
            chosen = next((target.name for target in told if target.name == editor.selected and target.dice), None)
            shots.draw_ruling(sheet, shot, chosen, range_labels=False)
            for target in told:
                shots.label_target(sheet, shot, target)
        for name in sorted(self._followed - {target.name for target in told}):
            sheet.label(
                name_of(scenario, name), scenario.footprint(name), "main" if name == editor.shooter else "plain"
            )
        draw_problems(sheet, scenario, scenario.errors)
        self._lay_selection(sheet)
        self._write(self.reading, "\n\n".join(self._reading(shot)))
        self.reading.set_color(ALARM if scenario.errors else INK)

    def _lay_legend(self) -> None:
        if self.legend:
            corner = {"loc": "upper left", "bbox_to_anchor": (0.03, 0.185), "bbox_transform": self.figure.transFigure}
            draw_legend(self.ax, self.legend, 0.8, ncols=max(4, -(-len(self.legend) // 7)), columnspacing=1, **corner)
        elif legend := self.ax.get_legend():
            legend.remove()

    def _lay_selection(self, sheet: Sheet) -> None:
        """An outline, and a round handle on a stalk that points the way the thing faces."""
        scenario, name, self.handle = self.editor.scenario, self.editor.selected, None
        if name is None:
            return
        thing, shape = scenario[name], scenario.footprint(name)
        if isinstance(thing, Terrain):
            root, bearing, stalk = np.array(thing.at), thing.turn, 2 * _HANDLE_POINTS
        else:
            root, bearing, stalk = np.array(thing.at), thing.facing, _HANDLE_POINTS
        self.handle = place((0, stalk * sheet.point), root, bearing)
        sheet.shape([shape.boundary, shapely.linestrings([root, self.handle])], _SELECTED)
        sheet.marks(
            self.handle,
            say("legend.handle"),
            marker="o",
            markersize=8,
            color=WHITE,
            markeredgecolor=PATH,
            markeredgewidth=1.8,
        )
        sheet.keep_clear([shapely.Point(self.handle)], 6 * sheet.point)

    def _reading(self, shot: Shot | None) -> list[str]:
        scenario, name = self.editor.scenario, self.editor.selected
        if scenario.errors:
            return [report(error).title for error in scenario.errors[:2]]
        if shot is None:
            return [say("board.no_shooter")]
        lines = [say("board.ruling", name=shot.shooter, names=shot.allowed[:6])]
        if name is not None:
            lines.append(report(shot[name] if name in shot else scenario[name]).title)
        lines += shot_reasons(shot)[len(shot) :][:1]
        return lines

    def _write(self, text: Any, words: str) -> None:
        lines = fonts.wrapped(words, PANEL_WIDTH * SIZE[0] * 72, text.get_fontsize()).split("\n")
        text.set(text="\n".join(lines if len(lines) <= 15 else [*lines[:14], "…"]), **fonts.literal(words))
