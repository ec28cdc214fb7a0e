"""The board's mouse and keys in, edits and redraws out."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import dist
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import MouseButton

from samurai_sim.board import devices
from samurai_sim.board.controls import BY_KEY, Buttons
from samurai_sim.board.devices import can_drag
from samurai_sim.board.scene import Scene
from samurai_sim.editing.document import Document
from samurai_sim.editing.gestures import Moving, Turning
from samurai_sim.editing.pen_strokes import FINE
from samurai_sim.editing.pointer import thing_at
from samurai_sim.editing.snapping import GRID
from samurai_sim.figures import paper
from samurai_sim.files import disk, saving
from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model.scenario import Scenario
from samurai_sim.words.errors import SamuraiError
from samurai_sim.words.reasons import overriding, phrased, say

_WAIT_MS = 6
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


@contextmanager
def speaking(lang: str, scenario: Scenario) -> Iterator[None]:
    """In the board's language, and its scenario's units and font, whatever the user's own settings."""
    with overriding(lang), phrased(scenario.phrasing), paper.own_settings(scenario.style.font):
        yield


class Events:
    """Listens to a scene's canvas from the moment that it is made."""

    def __init__(self, scene: Scene, buttons: Buttons, document: Document, lang: str) -> None:
        self._scene, self._buttons, self._document, self._lang = scene, buttons, document, lang
        self._figure, self._ax, self._editor = scene.figure, scene.ax, scene.editor
        self._mouse, self._wheel, self._keyboard = devices.Mouse(), devices.Wheel(), devices.Keyboard()
        self._drag: Moving | Turning | None = None
        self._was_selected = False
        self._rescued: Scenario | None = None
        self._pending: Callable[[], None] | None = None
        self._connect()
        self._redraw()

    def save(self) -> None:
        """Write the file. If it has changed since we read it, leave it alone and go on in a file beside it."""
        document, beside = self._document, self._document.changed_elsewhere
        self._end_drag()
        told = document.write(document.beside("board") if beside else None)
        assert document.path
        saving.warn_of_functions(self._editor.scenario, document.path, stacklevel=4)
        self._redraw(say("document.saved_beside", file=document.path.name) if beside else " ".join(map(str, told)))

    def _connect(self) -> None:
        canvas: Any = self._figure.canvas
        canvas.mpl_disconnect(canvas.manager.key_press_handler_id)  # Matplotlib's own keys would fight ours
        self._figure.stale_callback = None  # the scene says when to draw
        canvas.manager.set_window_title("samurai-sim")
        if hasattr(canvas, "header_visible"):  # ipympl
            canvas.header_visible, canvas.footer_visible, canvas.capture_scroll = False, False, True
        handlers = {
            "button_press_event": self._press,
            "motion_notify_event": self._move,
            "button_release_event": self._release,
            "figure_leave_event": self._leave,
            "scroll_event": self._scroll,
            "key_press_event": self._key,
            "key_release_event": self._keyboard.released,
            "close_event": self.close,
        }
        for name, handler in handlers.items():
            canvas.mpl_connect(name, self._guarded(handler))
        canvas.mpl_connect("draw_event", lambda event: devices.send_whole_frame(canvas))
        for name in ("xlim_changed", "ylim_changed"):
            self._ax.callbacks.connect(name, self._guarded(self._view_changed))

    def _guarded(self, handler: Callable[[Any], None]) -> Callable[[Any], None]:
        """A handler that speaks the board's language, and shows an error in place of raising it."""

        def guarded(event: Any) -> None:
            with speaking(self._lang, self._editor.scenario):
                try:
                    handler(event)
                except SamuraiError as error:
                    self._end_drag()
                    self._redraw(str(error))

        return guarded

    def _press(self, event: Any) -> None:
        self._keyboard.pointed(event)
        if event.button != MouseButton.LEFT or self._mouse.is_echo(event):
            return
        self._end_drag()  # its release may have been lost
        if event.inaxes is self._buttons.ax:
            self._do(self._buttons.action_at(event.xdata, event.ydata))
        elif event.inaxes is self._ax and self._figure.canvas.widgetlock.locked():
            self._scene.panel.tell(say("board.tool_on"))
            self._figure.canvas.draw_idle()
        elif event.inaxes is self._ax:
            self._lift(self._point(event))

    def _lift(self, point: Point) -> None:
        editor, handle, reach = self._editor, self._scene.handle, self._scene.reach
        turning = handle is not None and dist(point, handle) <= reach
        name = editor.selected if turning else self._thing_at(point)
        self._was_selected = name == editor.selected
        editor.select(name)
        self._drag = (Turning if turning else Moving)(editor, point, reach) if name else None
        self._redraw(lifted=name)

    def _move(self, event: Any) -> None:
        self._keyboard.pointed(event)
        if self._drag and self._mouse.has_let_go(event):
            self._drop()
        elif self._drag:
            self._drag.move(self._point(event), self._editor.snaps)
            if self._drag.moved:
                self._soon(self._scene.follow)

    def _release(self, event: Any) -> None:
        drag, editor, self._mouse.down = self._drag, self._editor, False
        if drag is None or event.button != MouseButton.LEFT:
            return
        drag.move(self._point(event), editor.snaps)
        # One click on an enemy reads its reason, so it takes a second to make it the shooter.
        if not drag.moved and isinstance(drag, Moving) and drag.name in editor.scenario.ground.row:
            sides = {editor.scenario.formation(name).side_key for name in (drag.name, editor.shooter) if name}
            if self._was_selected or len(sides) == 1:
                editor.choose_shooter()
        self._drop()

    def _leave(self, event: Any) -> None:
        """A window hears of a release outside it, and a browser's canvas does not."""
        if self._drag and self._figure.canvas.required_interactive_framework is None:
            self._drop()

    def _scroll(self, event: Any) -> None:
        name = self._thing_at(self._point(event)) if event.inaxes is self._ax and not self._drag else None
        if name and (notch := self._wheel.notch(event)):
            self._editor.select(name)
            self._editor.turn_notch(-notch)
            self._soon(self._redraw)

    def _key(self, event: Any) -> None:
        key = self._keyboard.pressed(event)
        if self._drag:
            if key == "escape":
                self._editor.revert()
                self._drop()
        elif arrow := _ARROWS.get(key.removeprefix("shift+")):
            self._editor.nudge(*np.multiply(arrow, FINE if key.startswith("shift+") else GRID))
            self._soon(self._redraw)
        elif action := BY_KEY.get(key) or BY_KEY.get(key.removeprefix("shift+").lower()):
            self._do(action)

    def _view_changed(self, ax: Axes) -> None:
        if not self._drag:
            self._soon(self._redraw)

    def close(self, event: Any) -> None:
        with overriding(self._lang):
            try:
                path = self._rescue()
                told = path and say("board.rescued", file=str(path))
            except Exception as error:  # the program is ending, and a traceback would help nobody
                told = say("board.not_rescued", why=str(error))
        if told:
            print(told, file=sys.stderr)

    def _rescue(self) -> Path | None:
        """Write unsaved changes to a new file, beside ours or failing that in the temporary folder."""
        document = self._document
        self._end_drag()
        if not document.edited or self._editor.scenario is self._rescued:
            return None
        try:
            document.copy_to(path := document.beside("unsaved"))
        except (SamuraiError, OSError):  # the working folder itself may be gone
            name = f"{document.path.stem if document.path else 'board'}.unsaved.toml"
            document.copy_to(path := disk.unused(Path(tempfile.gettempdir(), name)))
        self._rescued = self._editor.scenario
        return path

    def _do(self, action: str) -> None:
        if action == "save":
            self.save()
        else:
            getattr(self._editor, action)()
            self._redraw()

    def _end_drag(self) -> None:
        self._editor.commit()
        self._drag = None

    def _drop(self) -> None:
        self._end_drag()
        self._redraw()

    def _soon(self, paint: Callable[[], None]) -> None:
        """Paint once the events that are waiting have been taken in, so that the picture never trails the hand."""
        idle, self._pending = self._pending is None, paint
        if not can_drag(self._figure.canvas):
            self._paint(None)  # no event loop would run the timer
        elif idle:
            self._timer = self._figure.canvas.new_timer(interval=_WAIT_MS)
            self._timer.single_shot = True
            self._timer.add_callback(self._guarded(self._paint), None)
            self._timer.start()

    def _paint(self, event: None) -> None:
        paint, self._pending = self._pending, None
        if paint:
            began = monotonic()
            paint()
            self._wheel.was_busy(began)

    def _redraw(self, message: str = "", lifted: str | None = None) -> None:
        self._pending = None
        self._buttons.show(self._editor, unsaved=self._document.edited)
        self._scene.redraw(message, lifted)

    def _point(self, event: Any) -> Point:
        """Where the pointer is on the table, even when it has left the axes."""
        return as_point(self._ax.transData.inverted().transform((event.x, event.y)))

    def _thing_at(self, point: Point) -> str | None:
        return thing_at(self._editor.scenario, point, 0.3 * self._scene.reach, zones=False)
