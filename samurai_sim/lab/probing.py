"""Asking about one formation in many poses at once, through the rule code that `shoot` uses."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from samurai_sim.geometry.tolerance import Array, Solids, at_most, touch
from samurai_sim.geometry.visibility import joint_hulls
from samurai_sim.model.ground import Standing, pair_list
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.model.script import STATUSES
from samurai_sim.rulings.aim import Aim, shooting_order, statuses
from samurai_sim.rulings.shooting import Shot, shoot

BATCH = 4096
"""Poses asked about at once. It bounds the memory of a map or a sweep of any size."""


@dataclass(frozen=True)
class Poses:
    """Where the probe is put, and how it stands there."""

    at: Array
    facing: Array
    solids: Solids
    standing: Standing
    legal: Array


class Probe:
    """A formation lifted from its place."""

    def __init__(self, scenario: Scenario, name: str) -> None:
        self.scenario, self.ground = scenario, legal_ground(scenario)
        self.row = scenario.row(name)
        self.body, self.name = self.ground.bodies[self.row], self.ground.names[self.row]

    def put(self, at: Array, facing: Array | float) -> Poses:
        ground, solids, who = self.ground, self.body.layout.solids(at, facing), np.full(len(at), self.row)
        standing = ground.stand(solids, who)
        legal = ground.legal(standing, who)
        for attacker, piece in self._dependants:
            held = standing.inside[0, standing.inside[1] == piece]
            touched = standing.touching[0, standing.touching[1] == attacker]
            legal &= np.isin(np.arange(len(at)), np.intersect1d(held, touched))
        return Poses(at, np.broadcast_to(facing, len(at)), solids, standing, legal)

    @cached_property
    def rest(self) -> Scenario:
        """The table without the probe."""
        return self.scenario.remove(self.name)

    @cached_property
    def _dependants(self) -> list[tuple[int, int]]:
        """Attackers astride a piece, who stay legal only while the probe stays inside it and in contact."""
        rest = self.rest.ground
        straddles = pair_list(rest.straddles(rest.standing, np.arange(len(rest.bodies))))
        return [(self.ground.row[rest.names[attacker]], piece) for attacker, piece in straddles]


class Watch:
    """One shooter's ruling on every enemy, wherever an enemy probe is put. The probe is the last of `names`."""

    def __init__(self, probe: Probe, shooter: str, order: str) -> None:
        self.probe, self.shooter = probe, shooter
        self.order, self.face = shooting_order(probe.scenario.rules, order)
        self.aim = Aim(probe.ground, probe.scenario.row(shooter))
        rest = probe.rest.ground
        others = Aim(rest, probe.rest.row(shooter))
        rows = np.flatnonzero(rest.sides != rest.sides[others.row])
        self.names = (*(rest.names[row] for row in rows), probe.name)
        self.bases = np.array([probe.scenario[name].bases for name in self.names])
        self.others = others.survey(rest.solids, rest.standing, rows, rows)
        seen = rest.solids.shapes[rows[self.others.visible]]
        blocks = rest.rules.formations_block_sight
        self.lanes = joint_hulls(self.aim.body.solid.shapes, seen) if blocks and len(seen) else ()

    def in_reach(self, poses: Poses) -> Array:
        """The legal poses in which the probe might take a die: in the corridor, and in some base's range."""
        rows = np.flatnonzero(poses.legal)
        x, y = (poses.solids.centres[rows] - self.aim.body.centre).T
        bound = self.aim.ranges.max(initial=0) + self.aim.body.layout.radius + self.probe.body.layout.radius
        rows = rows[at_most(np.hypot(x, y), bound)]
        rows = rows[self.aim.in_corridor(poses.solids[rows])]
        return rows[at_most(self.aim.ranges_to(poses.solids.shapes[rows]), self.aim.ranges).any(axis=1)]

    def rule(self, poses: Poses, rows: Array) -> tuple[Array, Array]:
        """The statuses and the dice `(rows, names)`, with the probe in each of those legal poses."""
        survey = self.aim.survey(poses.solids, poses.standing, rows, np.full(len(rows), self.probe.row))
        in_corridor, visible, dice, distance = (
            np.column_stack([np.tile(getattr(self.others, fact), (len(rows), 1)), getattr(survey, fact)])
            for fact in ("in_corridor", "visible", "dice", "distance")
        )
        status = statuses(in_corridor, visible, dice, distance, self.bases, self.face, self.aim.rules)
        # Where the probe may hide another enemy, the others' survey does not hold. Ask `shoot` itself.
        for index in np.flatnonzero(touch(poses.solids.shapes[rows, None], np.array(self.lanes, object)).any(axis=1)):
            row = rows[index]
            moved = self.probe.scenario.change(self.probe.name, at=poses.at[row], facing=poses.facing[row])
            status[index], dice[index] = as_arrays(shoot(moved, self.shooter, order=self.order), self.names)
        return status, dice


def as_arrays(shot: Shot, names: Iterable[str]) -> Array:
    """A shot's statuses and dice for those enemies, `(2, names)`."""
    return (
        np.array([(STATUSES.index(shot[name].status), shot[name].dice) for name in names], dtype=int).reshape(-1, 2).T
    )
