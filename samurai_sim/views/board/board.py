"""The live board: mouse and keys in, edits out."""

import atexit
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from matplotlib import is_interactive
from matplotlib.axes import Axes
from matplotlib.backend_bases import MouseButton
from matplotlib.figure import Figure

from samurai_sim._late import FilePath
from samurai_sim.files.keeping import Keeper
from samurai_sim.geometry.frames import norm
from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.scenario import Scenario, read_path, read_scenario
from samurai_sim.rulings.aim import shooting_order
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.board import scene
from samurai_sim.views.board.controls import BY_KEY, Buttons
from samurai_sim.views.board.editor import FINE, GRID, Editor
from samurai_sim.views.figures.page import new_figure
from samurai_sim.views.reports.registry import report
from samurai_sim.words.errors import SamuraiError, known_language
from samurai_sim.words.reasons import overriding, say

_GRAB, _TREMOR = 7.0, 2.0  # points: how near a press must be to the handle, and how far a click may slip
_WAIT_MS = 6
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


@dataclass
class _Drag:
    start: Scenario
    pressed: Array
    turning: bool
    was_selected: bool
    moved: bool = False


class Board:
    """A table to push formations around on, in JupyterLab (after `%matplotlib widget`) or in a window.

    `scenario` is always what is shown, and `shot` its ruling. Saving writes to `path`, which is by default the
    file that the scenario was loaded from.

    >>> with warnings.catch_warnings(action="ignore"):  # here, it warns that it cannot be dragged
    ...     board = ss.Board(ss.example("rulebook_example"), shooter="Shot")
    >>> board.shot.priority
    ('Horse',)
    """

    figure: Figure

    def __init__(
        self,
        scenario: Scenario,
        shooter: str | None = None,
        *,
        order: str = "standard",
        path: FilePath | None = None,
        lang: str | None = None,
    ) -> None:
        order, _ = shooting_order(read_scenario(scenario).rules, order)
        shooter = None if shooter is None else scenario.body(shooter).formation.name
        self._lang = known_language(lang)
        self._drag: _Drag | None = None
        self._pending: Callable[[], None] | None = None
        self._made_in = _cell()
        self._editor = Editor(scenario, shooter, order)
        self._keeper = Keeper(scenario, None if path is None else read_path(path).absolute(), "board")
        self.figure = new_figure(True, figsize=scene.SIZE)
        with overriding(self._lang):
            self._scene = scene.Scene(self.figure, self._editor)
            self._buttons = Buttons(self.figure.add_axes((scene.PANEL_LEFT, 0.585, scene.PANEL_WIDTH, 0.37)))
            self._connect()
            self._redraw()
            if can_drag(self.figure):
                atexit.register(self._close, None)
            else:
                warnings.warn(say("board.static"), stacklevel=2)

    @property
    def scenario(self) -> Scenario:
        return self._editor.scenario

    @property
    def shot(self) -> Shot | None:
        """The ruling that is shown: None while the table is illegal, or has nobody to shoot."""
        return self._editor.shot()

    @property
    def ax(self) -> Axes:
        return self._scene.ax

    def save(self) -> None:
        """Do what the Save button does."""
        with overriding(self._lang):
            self._redraw(str(self._keeper.save(self.scenario)))

    def __repr__(self) -> str:
        with overriding(self._lang):
            return report(self.shot or self.scenario).text()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        # A notebook shows each new figure at the end of its cell, so showing it here too would make two.
        if _cell() != self._made_in or not is_interactive():
            display(self.figure.canvas if can_drag(self.figure) else self.figure)

    def _connect(self) -> None:
        canvas: Any = self.figure.canvas
        canvas.mpl_disconnect(canvas.manager.key_press_handler_id)  # Matplotlib's own keys would fight ours
        self.figure.stale_callback = None  # the scene says when to draw
        canvas.manager.set_window_title("samurai-sim")
        if hasattr(canvas, "header_visible"):  # ipympl
            canvas.header_visible, canvas.footer_visible, canvas.capture_scroll = False, False, True
        handlers = {
            "button_press_event": self._press,
            "motion_notify_event": self._move,
            "button_release_event": self._release,
            "scroll_event": self._scroll,
            "key_press_event": self._key,
            "close_event": self._close,
        }
        for name, handler in handlers.items():
            canvas.mpl_connect(name, self._guarded(handler))

    def _guarded(self, handler: Callable[[Any], None]) -> Callable[[Any], None]:
        """A handler that speaks the board's language, and shows an error in place of raising it."""

        def guarded(event: Any) -> None:
            with overriding(self._lang):
                try:
                    handler(event)
                except SamuraiError as error:
                    self._end_drag()
                    self._redraw(str(error))

        return guarded

    def _press(self, event: Any) -> None:
        if event.button != MouseButton.LEFT or self.figure.canvas.widgetlock.locked():
            return
        self._end_drag()  # its release may have happened outside the window
        editor = self._editor
        if event.inaxes is self._buttons.ax:
            self._do(self._buttons.action_at(event.xdata, event.ydata))
        elif event.inaxes is self.ax:
            point, handle = self._point(event), self._scene.handle
            turning = handle is not None and bool(norm(point - handle) <= _GRAB * self._scene.live.point)
            name = editor.selected if turning else self._thing_at(point)
            self._drag = _Drag(self.scenario, point, turning, name == editor.selected) if name else None
            editor.select(name)
            self._redraw(lifted=name)

    def _move(self, event: Any) -> None:
        drag, editor = self._drag, self._editor
        if drag is None or editor.selected is None:
            return
        point = self._point(event)
        drag.moved = drag.moved or bool(norm(point - drag.pressed) > _TREMOR * self._scene.live.point)
        if not drag.moved:
            return
        if drag.turning:
            centre = shapely.get_coordinates(drag.start.footprint(editor.selected).centroid)[0]
            degrees = np.degrees(np.arctan2(*(point - centre)) - np.arctan2(*(drag.pressed - centre)))
            editor.scenario = editor.turned(drag.start, degrees)
        else:
            editor.scenario = editor.moved(drag.start, point - drag.pressed)
        self._soon(self._scene.follow)

    def _release(self, event: Any) -> None:
        drag, editor = self._drag, self._editor
        if drag is None or event.button != MouseButton.LEFT:
            return
        self._move(event)
        self._end_drag()
        # One click on an enemy reads its reason, so it takes a second to make it the shooter.
        if not drag.moved and not drag.turning and editor.selected in self.scenario.ground.row:
            sides = {self.scenario[name].side_key for name in (editor.selected, editor.shooter) if name}
            if drag.was_selected or len(sides) == 1:
                editor.choose_shooter()
        self._redraw()

    def _scroll(self, event: Any) -> None:
        if event.inaxes is self.ax and not self._drag:
            editor, point = self._editor, self._point(event)
            editor.select(self._thing_at(point) or editor.selected)
            editor.turn(-np.sign(event.step))
            self._soon(self._redraw)

    def _key(self, event: Any) -> None:
        key = event.key or ""
        if self._drag:
            if key == "escape":
                self._editor.scenario, self._drag = self._drag.start, None
                self._redraw()
        elif arrow := _ARROWS.get(key.removeprefix("shift+")):
            self._editor.nudge(*np.multiply(arrow, FINE if key.startswith("shift+") else GRID))
            self._soon(self._redraw)
        elif action := BY_KEY.get(key) or BY_KEY.get(key.removeprefix("shift+").lower()):
            self._do(action)

    def _close(self, event: Any) -> None:
        with overriding(self._lang):
            if path := self._keeper.rescue(self.scenario):
                print(say("board.rescued", file=str(path)), file=sys.stderr)

    def _do(self, action: str) -> None:
        if action == "save":
            self.save()
        else:
            getattr(self._editor, action)()
            self._redraw()

    def _end_drag(self) -> None:
        if self._drag:
            self._editor.commit(self._drag.start)
        self._drag = None

    def _soon(self, paint: Callable[[], None]) -> None:
        """Paint once the events that are waiting have been taken in, so that the picture never trails the hand."""
        idle, self._pending = self._pending is None, paint
        if not can_drag(self.figure):
            self._paint(None)  # no event loop would run the timer
        elif idle:
            self._timer = self.figure.canvas.new_timer(interval=_WAIT_MS)
            self._timer.single_shot = True
            self._timer.add_callback(self._guarded(self._paint), None)
            self._timer.start()

    def _paint(self, event: None) -> None:
        paint, self._pending = self._pending, None
        if paint:
            paint()

    def _redraw(self, message: str = "", lifted: str | None = None) -> None:
        self._pending = None
        self._buttons.show(self._editor, unsaved=self.scenario != self._keeper.saved)
        self._scene.redraw(message, lifted)

    def _point(self, event: Any) -> Array:
        """Where the pointer is on the table, even when it has left the axes."""
        return self.ax.transData.inverted().transform((event.x, event.y))

    def _thing_at(self, point: Array) -> str | None:
        """The formation under the pointer or, if there is none, the smallest piece."""
        ground, pointer = self.scenario.ground, shapely.Point(point)
        found = ground.tree.query(pointer, "dwithin", _TREMOR * self._scene.live.point).tolist()
        shapes = ground.tree.geometries.tolist()
        best = min(
            found, key=lambda i: (i < len(ground.pieces), shapes[i].distance(pointer), shapes[i].area), default=None
        )
        return None if best is None else ground.name_in_tree(best)


def _cell() -> object:
    """What tells one run of a notebook cell from the next, or None outside a notebook."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell and shell.execution_count


def can_drag(figure: Figure) -> bool:
    """Whether the backend is a desktop window or a browser's canvas."""
    canvas = figure.canvas
    return canvas.required_interactive_framework is not None or hasattr(canvas, "handle_event")
