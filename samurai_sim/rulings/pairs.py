"""What the stages of a shot are asked about: pairs of a shooter and another formation, on one table or on many.

`shoot` asks about one table's enemies. The lab asks about thousands of tables that differ by where one thing stands.
"""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import Any, Self

import numpy as np
import shapely

from samurai_sim.geometry.obstacles import Obstacles
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Solids
from samurai_sim.model.formation import Formation
from samurai_sim.model.ground import as_grid
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.aim import Aim
from samurai_sim.rulings.sight import blocking_between
from samurai_sim.rulings.stance import Stance


class Tables:
    """The table as it stands, which is number 0. A subclass holds many, and says what differs on each."""

    count = 1
    mover = -1
    """The row of the formation that stands somewhere else on each table, if one does."""
    moves_a_piece = False

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.ground = scenario, scenario.ground

    def solids(self, table: Array, rows: Array) -> Solids:
        """The footprints of those formations, each on its table."""
        return self.ground.solids[rows]

    def centres(self, table: Array, rows: Array) -> Array:
        return self.ground.solids.centres[rows]

    def stance(self, aim: Aim, table: Array) -> Stance:
        return aim.stance

    def obstacles(self, table: Array, eye: int, rows: Array) -> Obstacles:
        """What blocks between the eye and each of those formations."""
        return Obstacles(self.ground.opaque_tree, blocking_between(self.ground, eye, rows))

    def may_block(self, pairs: "Pairs") -> Array | bool:
        """Whether the thing that moves may have any bearing on each pair's sight."""
        return False

    def held(self, table: Array, rows: Array) -> Array:
        """Which pieces wholly hold each of those formations: `(formations, pieces)`."""
        return self.ground.held[rows]

    def in_melee(self, table: Array, rows: Array) -> Array:
        return np.asarray(self.ground.engaged.any(axis=1))[rows]

    def facings(self, table: Array, rows: Array) -> Array:
        return self.ground.facings[rows]

    def met_by(self, table: Array, lines: Array, pieces: Array) -> Array:
        """Whether each line touches each of the pieces of those indices: `(lines, pieces)`."""
        found = shapely.STRtree(lines).query(self.ground.pieces[pieces], "dwithin", TOLERANCE)
        return as_grid(found[::-1], len(lines), len(pieces))

    def formation(self, table: int, row: int) -> Formation:
        return self.ground.bodies[row].formation

    def plain_scenario(self, table: int) -> Scenario:
        """One of the tables as a scenario, without the own functions."""
        return self._plain

    @cached_property
    def _plain(self) -> Scenario:
        return self.scenario.with_rules(own=dict.fromkeys(self.scenario.rules.own))


class Pairs:
    """The shooter with the formation of row `target[n]`, on the table of number `table[n]`.

    Once any special rules have been judged, `holding[n]` says which of them hold.
    """

    def __init__(
        self, aim: Aim, order: str, tables: Tables, table: Array, target: Array, holding: Array | None = None
    ) -> None:
        self.aim, self.order, self.tables, self.table, self.target = aim, order, tables, table, target
        self.holding = holding

    def __len__(self) -> int:
        return len(self.target)

    def __getitem__(self, rows: Any) -> Self:
        holding = None if self.holding is None else self.holding[rows]
        return type(self)(self.aim, self.order, self.tables, self.table[rows], self.target[rows], holding)

    def under(self, holding: Array) -> Self:
        """The same pairs, with those special rules holding."""
        pairs = copy(self)
        pairs.holding = holding
        return pairs

    def on(self, tables: Tables, table: Array) -> Self:
        """The same pairs, on tables that are numbered otherwise."""
        return type(self)(self.aim, self.order, tables, table, self.target)

    def crossed(self, tables: Array, targets: Array) -> Self:
        """The same shooter with each of those formations, on each of those tables."""
        target = targets[None].repeat(len(tables), axis=0).ravel()
        return type(self)(self.aim, self.order, self.tables, tables.repeat(len(targets)), target)

    @cached_property
    def targets(self) -> Solids:
        return self.tables.solids(self.table, self.target)

    @property
    def target_centres(self) -> Array:
        """As `targets.centres`, but no shape is made."""
        return self.tables.centres(self.table, self.target)

    @property
    def holds(self) -> Array:
        """`holding`, where it is known to have been judged."""
        assert self.holding is not None
        return self.holding

    @property
    def shooter_rows(self) -> Array:
        return np.full(len(self), self.aim.row)

    @property
    def shooter_centres(self) -> Array:
        return self.tables.centres(self.table, self.shooter_rows)

    @property
    def target_radii(self) -> Array:
        """From each target's centre to its farthest corner."""
        return self.aim.ground.radii[self.target]

    @cached_property
    def shooters(self) -> Solids:
        """The shooter's footprint: one for all, unless it is what moves."""
        if self.tables.mover != self.aim.row:
            return self.aim.body.solid
        return self.tables.solids(self.table, self.shooter_rows)

    @cached_property
    def stance(self) -> Stance:
        """The shooter's lines: in one pose for all, unless it is what moves."""
        return self.tables.stance(self.aim, self.table)

    @property
    def obstacles(self) -> Obstacles:
        return self.tables.obstacles(self.table, self.aim.row, self.target)

    def once(self, test: Callable[[Self], Array], disturbed: Array | bool = False) -> Array:
        """`test(self)`, for a test that reads only the two formations, or more only where they are `disturbed`.

        Two formations that stand still get the same answer on every table, so it is worked out once.
        """
        if self.tables.count == 1 or self.tables.mover == self.aim.row:
            return test(self)
        index, still = np.arange(len(self)), ~((self.target == self.tables.mover) | disturbed)
        stand_in = np.zeros(len(self.aim.ground.bodies), dtype=int)
        stand_in[self.target[still]] = index[still]
        source = np.where(still, stand_in[self.target], index)
        asked = source == index
        return test(self[asked])[(asked.cumsum() - 1)[source]]
