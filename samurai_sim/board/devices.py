"""What mice, trackpads and keyboards really send, which differs from one Matplotlib backend to the next."""

import sys
from math import dist
from time import monotonic
from typing import Any

from matplotlib.backend_bases import FigureCanvasBase, MouseButton

_COMMAND_KEYS = {"meta", "cmd", "super"}
_SAME_SPOT = 6  # pixels
_STREAM_GAP, _STREAM_SHARE = 0.12, 0.1
"""Wheel events with less than this many seconds between them come from a trackpad, and each is that much of a notch."""


def in_browser(canvas: FigureCanvasBase) -> bool:
    return hasattr(canvas, "handle_event")


def can_drag(canvas: FigureCanvasBase) -> bool:
    """Whether the backend is a desktop window or a browser's canvas."""
    return canvas.required_interactive_framework is not None or in_browser(canvas)


def send_whole_frame(canvas: Any) -> None:
    """A browser may skip a frame, so one that holds only what has changed would leave debris."""
    if in_browser(canvas):
        canvas._force_full = True


class Mouse:
    """Tells real presses from echoes, and notices a release that never came."""

    def __init__(self) -> None:
        self._last: tuple[float, float] | None = None
        self._clicks, self.down = 0, False
        self._tells_buttons = False

    def is_echo(self, press: Any) -> bool:
        """Most windows flag the second press of a double-click. GTK and browsers add a third, with no release."""
        again = self._last is not None and dist(self._last, (press.x, press.y)) <= _SAME_SPOT
        before, self._last = self._clicks if again else 0, (press.x, press.y)
        self._clicks = 0 if press.dblclick else before + 1
        was_down, self.down = self.down, True
        if not press.dblclick:
            return False
        return was_down if press.canvas.required_interactive_framework else in_browser(press.canvas) or before != 1

    def has_let_go(self, motion: Any) -> bool:
        """Whether the button is known to be up. Before Matplotlib 3.10, a motion does not say."""
        buttons = getattr(motion, "buttons", None)
        if buttons is None:
            return False
        self._tells_buttons |= bool(buttons) or in_browser(motion.canvas)
        return self._tells_buttons and MouseButton.LEFT not in buttons


class Wheel:
    """Adds up a trackpad's many small events into notches."""

    def __init__(self) -> None:
        self._turned, self._idle_since = 0.0, -_STREAM_GAP

    def notch(self, event: Any) -> int:
        """1 or -1 if this event completes a notch, and otherwise 0."""
        step = max(-1.0, min(1.0, event.step))
        # A browser, or a Mac, calls the least touch a whole step, so only their pace tells them from a wheel's.
        coarse = in_browser(event.canvas) or (sys.platform == "darwin" and can_drag(event.canvas))
        if coarse and monotonic() - self._idle_since < _STREAM_GAP:
            step *= _STREAM_SHARE
        self._turned = step + (self._turned if self._turned * step > 0 else 0)
        self._idle_since = monotonic()
        notch = int(round(self._turned, 6))
        self._turned *= not notch
        return notch

    def was_busy(self, since: float) -> None:
        """Events wait while the board draws, so that time is no gap between them."""
        self._idle_since += monotonic() - since


class Keyboard:
    """A browser names a key without its Cmd, so that Cmd+X would be X. This keeps track of Cmd itself."""

    def __init__(self) -> None:
        self._held: set[str] = set()

    def pressed(self, event: Any) -> str:
        key = event.key or ""
        self._held.add(key.rpartition("+")[2])
        self._held &= {*_COMMAND_KEYS, "shift"}
        flagged = isinstance(event.guiEvent, dict) and event.guiEvent.get("metaKey")
        if (flagged or self._held & _COMMAND_KEYS) and _COMMAND_KEYS.isdisjoint(key.split("+")):
            return "cmd+" + (key.upper() if "shift" in self._held else key)
        return key

    def released(self, event: Any) -> None:
        self._held.discard((event.key or "").rpartition("+")[2])

    def pointed(self, event: Any) -> None:
        """A key that is pressed or let go in another window is noticed at the next mouse event."""
        self._held = set(event.modifiers)
