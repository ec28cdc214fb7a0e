"""A piece of terrain and a zone, as the designer writes them."""

from functools import lru_cache
from typing import Any

import attrs
from attrs import field

from samurai_sim.geometry import shapes
from samurai_sim.model import readers
from samurai_sim.model.entries import read_cover
from samurai_sim.model.formation import side_key
from samurai_sim.model.outlines import Outlined
from samurai_sim.model.readers import optional
from samurai_sim.model.values import read_once


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Terrain(Outlined):
    """A piece of terrain.

    Parameters
    ----------
    name
        What rulings call it. No other formation, piece or zone may have it.
    kind
        "field", "river", "forest", "hamlet", "fort", "escarpment", or a kind that the rules add.
    cover
        "none", "light" or "heavy", in place of its kind's.
    blocks_sight
        Whether it hides what is behind it, in place of its kind's answer.
    circle
        `{"at": (x, y), "diameter": d}`. Give one of `circle`, `rectangle`, `polygon`, `strip` and `shape`.
    rectangle
        `{"at": its centre, "size": (width, depth)}`.
    polygon
        Its corners, in order round the edge.
    holes
        With `polygon`: the corners of each hole in it.
    strip
        `{"through": points, "width": w}`, with flat ends and round bends.
    turn
        Degrees clockwise about its centroid.
    shape
        Any Shapely polygon.

    >>> wood = ss.Terrain(name="Wood", kind="forêt", rectangle={"at": (18, 8), "size": (6, 4)}, turn=90)
    >>> wood.kind, wood.shape.bounds
    ('forest', (16.0, 5.0, 20.0, 11.0))
    """

    _internal = ("holds_circle",)

    name: str = field(converter=readers.name)
    kind: str = field(converter=readers.word("kind"))
    cover: str | None = field(converter=optional(read_cover), default=None)
    blocks_sight: bool | None = field(converter=optional(readers.flag), default=None)

    def holds_circle(self, diameter: float) -> bool:
        return _holds_circle(self, diameter)


@lru_cache(maxsize=256)  # each step of a drag asks it again of the same pieces
def _holds_circle(piece: Terrain, diameter: float) -> bool:
    return shapes.holds_circle(piece.shape, diameter)


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Zone(Outlined):
    """A deployment zone or, with no side, an objective. It is drawn and measured, and changes no ruling.

    Parameters
    ----------
    name
        What figures and maps call it. No other formation, piece or zone may have it.
    side
        The side that deploys in it. Leave it out for an objective.
    circle
        `{"at": (x, y), "diameter": d}`. Give one of `circle`, `rectangle`, `polygon`, `strip` and `shape`.
    rectangle
        `{"at": its centre, "size": (width, depth)}`.
    polygon
        Its corners, in order round the edge.
    holes
        With `polygon`: the corners of each hole in it.
    strip
        `{"through": points, "width": w}`, with flat ends and round bends.
    turn
        Degrees clockwise about its centroid.
    shape
        Any Shapely polygon.

    >>> ss.Zone(name="Camp", side="red", rectangle={"at": (12, 2), "size": (24, 4)}).shape.area
    96.0
    """

    _internal = ("side_key",)

    name: str = field(converter=readers.name)
    side: str | None = field(converter=optional(readers.name), default=None)

    @property
    def side_key(self) -> str | None:
        return self.side and side_key(self.side)

    def _compared(self) -> tuple[Any, ...]:
        name, _, *outline = super()._compared()
        return name, self.side_key, *outline
