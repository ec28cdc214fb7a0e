"""One page's view of the table: what it looks at, where its labels are, and what it has been sent."""

from collections.abc import Mapping
from typing import Any

from samurai_sim.drawing.items import Bounds
from samurai_sim.drawing.labels import Lettering
from samurai_sim.drawing.markup import Tag, changes
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import readers

_REACH = 8  # pixels
_FIRST_WIDTH = 900  # pixels, until the page has said how wide it is
_MOST_PIXELS = 20_000

_read_edge = readers.number(-1e7, 1e7)


class Viewport:
    """`pixel` is the length of a pixel on the table. `prefix` keeps its ids apart from those of other views."""

    general_keys = False
    """Whether its legend must hold for any target."""

    def __init__(self, prefix: str, table: Point) -> None:
        self.prefix = prefix
        self.frame: Bounds = (0.0, 0.0, *table)
        self.pixel = max(table) / _FIRST_WIDTH
        self.lettering: Lettering | None = None
        self.lettered: object = None
        """What the labels were last placed afresh for."""
        self.shown: object = None
        """What stood when it was last answered. While that holds, there is nothing new to send."""
        self.drawn: object = None
        """The part of that on which its picture depends."""
        self._sent: dict[str, Tag] = {}
        self._last: object = None

    @property
    def reach(self) -> float:
        """How near a handle or a snap the pointer must be, in UD."""
        return _REACH * self.pixel

    @property
    def width(self) -> float:
        """In pixels."""
        return (self.frame[2] - self.frame[0]) / self.pixel

    @property
    def text_size(self) -> float:
        return 9.0 if self.width > 750 else 8.0

    def hear(self, request: Mapping[str, Any]) -> None:
        """Take in where it looks. If it has missed a reply, it gets everything afresh."""
        if not request.get("seen") or request["seen"] != self._last:
            self._sent, self.shown = {}, None
        self._last = request.get("id")
        if "frame" not in request:
            return
        edges = readers.each(_read_edge, "ranks")(request["frame"])
        pixel = 1 / readers.number(1e-4, 1e7)(request.get("scale"))
        if len(edges) != 4 or not all(0 < edges[n + 2] - edges[n] < _MOST_PIXELS * pixel for n in (0, 1)):
            raise readers.wrong("list", request["frame"])
        self.frame, self.pixel = (edges[0], edges[1], edges[2], edges[3]), pixel

    def news(self, parts: Mapping[str, Tag]) -> dict[str, Any]:
        """Those parts that it does not have yet, each cut down to what has changed."""
        changed = {name: changes(part, self._sent.get(name)) for name, part in parts.items()}
        self._sent.update(parts)
        return {name: part for name, part in changed.items() if part is not None}
