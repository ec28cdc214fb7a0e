"""Nudging everything on a table a little, in a time that grows only as the table does."""

import numpy as np
import shapely
from numpy.random import Generator

from samurai_sim.geometry.tolerance import TOLERANCE, Array
from samurai_sim.model.formation import Formation
from samurai_sim.model.ground import Body, Ground
from samurai_sim.model.problems import errors_of
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain

ATTEMPTS = 8
"""The tries at placing one thing, before it is left out or left where it was."""

_SPREAD_UD, _SPREAD_DEGREES = 1.0, 15.0  # standard deviations


def jostled(rng: Generator, scenario: Scenario) -> Scenario:
    """The same legal table with everything nudged and turned a little, wherever that leaves it legal."""
    table, things = _Table(scenario), list(scenario)
    for index in rng.permutation(len(things)).tolist():
        thing = things[index]
        key = "turn" if isinstance(thing, Terrain) else "facing"
        for _ in range(ATTEMPTS):
            at = rng.normal(thing.at, _SPREAD_UD).round(2)
            angle = round(rng.normal(getattr(thing, key), _SPREAD_DEGREES)) % 360
            if table.put(index, moved := thing.changed({"at": at, key: angle})):
                things[index] = moved
                break
    count = len(scenario.formations)
    return scenario.replace(formations=things[:count], terrain=things[count:])


class _Table:
    """A legal table on which things move one at a time. Each move is judged among its neighbours alone."""

    def __init__(self, scenario: Scenario) -> None:
        self.size, self.rules = scenario.table, scenario.rules
        self.things: list[Body | Terrain] = [*scenario.ground.bodies, *scenario.terrain]
        self.boxes = shapely.bounds([thing.shape for thing in self.things]).reshape(-1, 4)

    def put(self, index: int, moved: Formation | Terrain) -> bool:
        """Let `moved` take the place of one thing, if the table stays legal."""
        old, old_box = self.things[index], self.boxes[index].copy()
        new = self.things[index] = moved if isinstance(moved, Terrain) else Body.of(moved, self.rules)
        self.boxes[index] = new.shape.bounds
        # Leaving can break a neighbour too: an attacker may stand astride a piece only while it touches a defender.
        if not (legal := self._legal(self._near(np.array([old_box, self.boxes[index]])))):
            self.things[index], self.boxes[index] = old, old_box
        return legal

    def _near(self, boxes: Array) -> Array:
        """The things whose bounding boxes touch any of these."""
        lows, highs = boxes[:, None, :2] - 2 * TOLERANCE, boxes[:, None, 2:] + 2 * TOLERANCE
        meet = (self.boxes[:, :2] <= highs) & (self.boxes[:, 2:] >= lows)
        return np.flatnonzero(meet.all(axis=2).any(axis=0))

    def _legal(self, judged: Array) -> bool:
        """Whether those things are legally placed. Their own neighbours are there only as witnesses."""
        near = [self.things[index] for index in self._near(self.boxes[judged]).tolist()]
        bodies = [thing for thing in near if isinstance(thing, Body)]
        ground = Ground(self.size, self.rules, bodies, [thing for thing in near if isinstance(thing, Terrain)])
        names = {_name(self.things[index]) for index in judged.tolist()}
        return not any(error.names[0] in names for error in errors_of(ground))


def _name(thing: Body | Terrain) -> str:
    return thing.name if isinstance(thing, Terrain) else thing.formation.name
