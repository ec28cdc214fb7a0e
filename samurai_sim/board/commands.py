"""The edits that the board's buttons make. With no boxes to type in, each steps on to the next choice."""

from collections.abc import Iterable
from typing import TypeVar

from samurai_sim.editing.editor import Editor
from samurai_sim.editing.fields import ranks_of
from samurai_sim.editing.placing import bearing_of
from samurai_sim.editing.snapping import GRID_DEGREES, snapped_bearing
from samurai_sim.files.merging import free_name
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model.formation import Formation
from samurai_sim.model.rules import WORDINGS
from samurai_sim.model.terrain import Terrain
from samurai_sim.words.reasons import say

T = TypeVar("T")

_NOTCH_DEGREES = 5.0
_SHORT_RANK = 4


class BoardEditor(Editor):
    """The shared editor, with a method for each button. `snap` is the grid."""

    snap = False

    @property
    def snaps(self) -> set[str]:
        return {"grid"} if self.snap else set()

    def add_formation(self, at: Point | None = None) -> None:
        """An enemy of the shooter, facing it, as the board has no form in which to give it a side."""
        if self.shooter is None:
            super().add_formation(at)
            return
        shooter, name = self.scenario.formation(self.shooter), free_name(say("editor.new_formation"), self.scenario)
        facing, side = (shooter.facing + 180) % 360, self.side_after(shooter)
        self._add(Formation(name=name, side=side, at=self._middle, facing=facing, ranks="4 ashigaru_yari"), True)

    def toggle_snap(self) -> None:
        self.snap = not self.snap

    def turn_notch(self, way: int) -> None:
        """One notch of the wheel: 1 is clockwise, and -1 the other way."""
        thing, degrees = self.thing(), way * (GRID_DEGREES if self.snap else _NOTCH_DEGREES)
        now = bearing_of(thing)
        self.turn(snapped_bearing(self.scenario, thing.name, now, degrees, self.snaps)[0] - now)

    def next_order(self) -> None:
        orders = [name for name, order in self.scenario.rules.orders.items() if order.shoots]
        self.choose_order(_after(self.order, orders or [self.order]))

    def next_sight(self) -> None:
        self.set_rule("sight", _after(self.scenario.rules.sight, WORDINGS["sight"]))

    def next_side(self) -> None:
        self.change(side=self.side_after(self.formation()))

    def next_type(self) -> None:
        """A piece becomes the next kind, and a whole formation the next troop."""
        thing, rules = self.thing(), self.scenario.rules
        if isinstance(thing, Terrain):
            self.change(kind=_after(thing.kind, rules.terrain))
        else:
            ranks = ranks_of(self.formation())
            troop = _after(ranks[0][0], rules.troops)
            self.set_ranks([[troop] * len(rank) for rank in ranks])

    def add_base(self) -> None:
        """Widen a short single rank; otherwise fill the last rank, and then start another."""
        ranks = ranks_of(self.formation())
        if len(ranks[-1]) < (len(ranks[0]) if len(ranks) > 1 else _SHORT_RANK):
            ranks[-1].append(ranks[-1][-1])
        else:
            ranks.append(ranks[-1][-1:])
        self.set_ranks(ranks)

    def remove_base(self) -> None:
        *ahead, last = ranks_of(self.formation())
        self.set_ranks([*ahead, last[:-1]])


def _after(current: T, options: Iterable[T]) -> T:
    ring = list(options)
    return ring[(ring.index(current) + 1) % len(ring) if current in ring else 0]
