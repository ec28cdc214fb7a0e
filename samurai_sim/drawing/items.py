"""What a drawing is made of. Each item has a role, which says how it looks, and the name of its thing.

Items compare by identity. Those of a formation, a piece or a zone are the same objects for as long as it is unchanged.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from shapely.geometry.base import BaseGeometry

from samurai_sim.drawing.pictograms import Pictogram
from samurai_sim.geometry.tolerance import Point

Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top."""


@dataclass(frozen=True)
class Key:
    """A line of the legend: its words, and a sample in the look of a role."""

    text: str
    form: Literal["area", "line", "arrow", "mark", "emblem"]
    role: str
    variant: Hashable = None
    pictogram: Pictogram | None = None
    """For an emblem: what is drawn on a base of side 1."""


@dataclass(frozen=True, eq=False)
class Shape:
    """Areas or lines. The `variant` picks among a role's looks: a side, a kind of terrain, a weapon, a shade."""

    role: str
    geometry: BaseGeometry
    thing: str = ""
    variant: Hashable = None
    keys: tuple[Key, ...] = ()


@dataclass(frozen=True, eq=False)
class Mark:
    """Its look's symbol, or else the outlines of `text`, upright on each point and `size` UD across."""

    role: str
    points: tuple[Point, ...]
    size: float
    thing: str = ""
    variant: Hashable = None
    keys: tuple[Key, ...] = ()
    text: str = ""


Item = Shape | Mark


@dataclass(frozen=True, eq=False)
class Label:
    """Words about a shape. `short` stands in for them where room is scarce. A `topic` parts one thing's labels."""

    role: str
    text: str
    about: BaseGeometry
    thing: str = ""
    short: str | None = None
    topic: str = ""

    @property
    def key(self) -> tuple[str, str]:
        """What makes it the same label from one drawing to the next."""
        return self.thing, self.topic
