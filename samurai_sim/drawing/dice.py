"""Dice as they are drawn: their faces, their looks, and their places in a row."""

from dataclasses import dataclass
from typing import NamedTuple

from samurai_sim.drawing.colours import ALARM, GREY, INK, WHITE

_CORNERS, _OTHER_CORNERS = ((0.27, 0.27), (0.73, 0.73)), ((0.27, 0.73), (0.73, 0.27))
_MIDDLE, _SIDES = ((0.5, 0.5),), ((0.27, 0.5), (0.73, 0.5))
PIPS = {
    1: _MIDDLE,
    2: _OTHER_CORNERS,
    3: _OTHER_CORNERS + _MIDDLE,
    4: _CORNERS + _OTHER_CORNERS,
    5: _CORNERS + _OTHER_CORNERS + _MIDDLE,
    6: _CORNERS + _OTHER_CORNERS + _SIDES,
}
"""On a die of side 1."""
PIP = 0.09
"""A pip's radius."""

_GAP, _TRAY = 0.22, 0.17


class DieLook(NamedTuple):
    fill: str
    stroke: str
    pips: str
    width: float
    """Of the outline, as a share of the side."""


LOOKS = {
    "hit": DieLook(INK, INK, WHITE, 0.05),
    "cancelled": DieLook("#c4c4c8", GREY, INK, 0.05),
    "fumble": DieLook(WHITE, ALARM, ALARM, 0.12),
    "miss": DieLook(WHITE, GREY, GREY, 0.05),
}
"""A cancelled hit is struck through as well."""


class Die(NamedTuple):
    face: int
    kind: str
    bonus: int = 0


@dataclass(frozen=True)
class Throw:
    """Dice in groups. One of several dice lies in a tray, and is never split between two lines."""

    groups: tuple[tuple[Die, ...], ...]

    @property
    def dice(self) -> list[Die]:
        return [die for group in self.groups for die in group]

    @property
    def line(self) -> float:
        """The height of one line, with room for any bonus under its die."""
        return 1 + 2 * _TRAY + 0.1 + 0.55 * any(die.bonus for die in self.dice)

    def laid_out(self, width: float) -> "Laid":
        """In that many sides of a die, from the top left, with y downward."""
        dice, trays, x, y, right = [], [], 0.0, 0.0, 0.0
        for group in self.groups:
            pad = _TRAY * (len(group) > 1)
            across = len(group) * (1 + _GAP) - _GAP + 2 * pad
            if x and x + across > width:
                x, y = 0.0, y + self.line
            dice += [(die, x + pad + place * (1 + _GAP), y + _TRAY) for place, die in enumerate(group)]
            trays += [(x, y, across, 1 + 2 * _TRAY)] * bool(pad)
            x, right = x + across + _GAP, max(right, x + across)
        return Laid(dice, trays, right, y + self.line)


class Laid(NamedTuple):
    dice: list[tuple[Die, float, float]]
    trays: list[tuple[float, float, float, float]]
    """The left, top, width and height of each."""
    width: float
    height: float
