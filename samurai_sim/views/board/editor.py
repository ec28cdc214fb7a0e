"""What the board holds, and each thing that a control can do to it. No drawing happens here."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Any, TypeVar

import numpy as np

from samurai_sim.geometry.frames import norm
from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.formation import Formation, troops_in
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.rulings.shooting import Shot, shoot, shooters
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, say

GRID, GRID_DEGREES = 0.25, 15.0
FINE, FINE_DEGREES = 0.01, 1.0

T = TypeVar("T")


class Editor:
    """A scenario with its history, the shooter and its order, and the selected formation or piece."""

    def __init__(self, scenario: Scenario, shooter: str | None, order: str) -> None:
        self.scenario, self.order, self.snap = scenario, order, False
        self._shooter, self._selected = shooter, shooter
        self._past: list[Scenario] = []
        self._future: list[Scenario] = []

    @property
    def shooter(self) -> str | None:
        """The one chosen or, while it is not on the table, the first that can fire."""
        if self._shooter in self.scenario.ground.row:
            return self._shooter
        return next(iter(shooters(self.scenario)), None)

    @property
    def selected(self) -> str | None:
        return self._selected if self._selected is not None and self._selected in self.scenario else None

    def shot(self) -> Shot | None:
        if self.shooter is None or self.scenario.errors:
            return None
        return shoot(self.scenario, self.shooter, order=self.order)

    def select(self, name: str | None) -> None:
        self._selected = name

    def choose_shooter(self) -> None:
        self._shooter = self._formation().name

    def commit(self, before: Scenario) -> None:
        """Make everything since `before` one step of the history."""
        if before != self.scenario:
            self._past.append(before)
            self._future.clear()

    def undo(self) -> None:
        if self._past:
            self._future.append(self.scenario)
            self.scenario = self._past.pop()

    def redo(self) -> None:
        if self._future:
            self._past.append(self.scenario)
            self.scenario = self._future.pop()

    def moved(self, start: Scenario, offset: Array) -> Scenario:
        """The selection slid from where it is in `start`, to a hundredth of a UD or to the grid."""
        thing = start[self._thing().name]
        at = _rounded(thing.at + offset, GRID) if self.snap else thing.at + _rounded(offset, FINE)
        return start.change(thing.name, at=at.clip(0, start.table).round(9))

    def turned(self, start: Scenario, degrees: float) -> Scenario:
        """The selection turned about its centre from how it lies in `start`."""
        thing = start[self._thing().name]
        now = thing.turn if isinstance(thing, Terrain) else thing.facing
        angle = (
            float(_rounded(now + degrees, GRID_DEGREES) if self.snap else now + _rounded(degrees, FINE_DEGREES)) % 360
        )
        if angle == now % 360:
            return start
        if isinstance(thing, Terrain):
            return start.change(thing.name, turn=angle)
        body = start.body(thing.name)
        return start.change(thing.name, at=body.at_for(body.centre, angle).round(4), facing=angle)

    def nudge(self, x: float, y: float) -> None:
        thing = self._thing()
        self._become(self.scenario.change(thing.name, at=np.add(thing.at, (x, y)).round(9)))

    def turn(self, notches: float) -> None:
        self._become(self.turned(self.scenario, notches * (GRID_DEGREES if self.snap else 5)))

    def next_order(self) -> None:
        self.order = _after(self.order, (name for name, order in self.scenario.rules.orders.items() if order.shoots))

    def next_sight(self) -> None:
        self._become(self.scenario.with_rules(sight=_after(self.scenario.rules.sight, Rules.readings()["sight"])))

    def toggle_snap(self) -> None:
        self.snap = not self.snap

    def add_formation(self) -> None:
        """An enemy of the shooter, facing it; or a shooter, if there is none."""
        if self.shooter is None:
            side, facing, ranks = say("board.first_side"), 0.0, "4 samurai_yumi"
        else:
            shooter = self.scenario[self.shooter]
            side, facing, ranks = self._side_after(shooter), (shooter.facing + 180) % 360, "4 ashigaru_yari"
        self._put(
            Formation(
                name=self._free_name(say("board.new_formation")), side=side, at=self._middle, facing=facing, ranks=ranks
            )
        )

    def add_piece(self) -> None:
        circle = {"at": self._middle, "diameter": self.scenario.rules.min_terrain_diameter + 1}
        self._put(Terrain(name=self._free_name(say("board.new_piece")), kind="forest", circle=circle))

    def duplicate(self) -> None:
        thing = self._thing()
        self._put(thing.changed({"name": self._free_name(thing.name)}))

    def delete(self) -> None:
        self._become(self.scenario.remove(self._thing().name))

    def next_side(self) -> None:
        self._change(side=self._side_after(self._formation()))

    def next_type(self) -> None:
        """A piece becomes the next kind, and a whole formation the next troop."""
        thing, rules = self._thing(), self.scenario.rules
        if isinstance(thing, Terrain):
            self._change(kind=_after(thing.kind, rules.terrain))
        else:
            troop = _after(troops_in(thing.ranks[0])[0], rules.troops)
            self._change(ranks=[f"{len(troops_in(rank))} {troop}" for rank in thing.ranks])

    def add_base(self) -> None:
        """Widen a short single rank; otherwise fill the last rank, and then start another."""
        ranks = [list(troops_in(rank)) for rank in self._formation().ranks]
        if len(ranks[-1]) < (len(ranks[0]) if len(ranks) > 1 else 4):
            ranks[-1].append(ranks[-1][-1])
        else:
            ranks.append(ranks[-1][-1:])
        self._change(ranks=map(", ".join, ranks))

    def remove_base(self) -> None:
        *ahead, last = self._formation().ranks
        if ranks := list(filter(None, [*ahead, ", ".join(troops_in(last)[:-1])])):
            self._change(ranks=ranks)

    @property
    def _middle(self) -> Array:
        return (np.array(self.scenario.table) / 2).round()

    def _thing(self) -> Formation | Terrain:
        if self.selected is None:
            raise ScenarioError(Reason("board.select_first"))
        return self.scenario[self.selected]

    def _formation(self) -> Formation:
        return self.scenario.body(self._thing().name).formation

    def _change(self, **fields: Any) -> None:
        self._become(self.scenario.change(self._thing().name, **fields))

    def _become(self, scenario: Scenario) -> None:
        before, self.scenario = self.scenario, scenario
        self.commit(before)

    def _side_after(self, formation: Formation) -> str:
        sides = {other.side_key: other.side for other in self.scenario.formations}
        if len(sides) > 1:
            return sides[_after(formation.side_key, sorted(sides))]
        return next(side for side in (say("board.second_side"), say("board.first_side")) if side not in sides)

    def _free_name(self, like: str) -> str:
        stem = re.sub(r" \d+$", "", like)[:190]
        return next(name for n in count(1 + (like in self.scenario)) if (name := f"{stem} {n}") not in self.scenario)

    def _put(self, thing: Formation | Terrain) -> None:
        """Add a thing at the nearest place where it is legal and on nothing else, if there is one close by."""
        added = self.scenario.add(thing)
        offsets = np.mgrid[-12:13, -12:13].reshape(2, -1).T
        for at in thing.at + offsets[norm(offsets).argsort(kind="stable")]:
            if ((at >= 0) & (at <= added.table)).all():
                trial = added.change(thing.name, at=at.round(9))
                if not len(self.scenario.ground.tree.query(trial.footprint(thing.name), "dwithin", GRID)) and not any(
                    thing.name in error.names for error in trial.errors
                ):
                    added = trial
                    break
        self._become(added)
        self.select(thing.name)


def _rounded(value: Any, step: float) -> Any:
    return np.round(np.divide(value, step)) * step


def _after(current: T, options: Iterable[T]) -> T:
    ring = list(options)
    return ring[(ring.index(current) + 1) % len(ring)]
