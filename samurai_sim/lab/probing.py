"""Many tables that differ by where one thing stands, for the rule code that `shoot` uses."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from samurai_sim.geometry.frames import dot, norm, place
from samurai_sim.geometry.obstacles import Obstacles
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Solids, touch
from samurai_sim.model.formation import Formation
from samurai_sim.model.ground import Placement, as_grid, pair_list
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.aim import Aim
from samurai_sim.rulings.pairs import Pairs, Tables
from samurai_sim.rulings.sight import blocking_between
from samurai_sim.rulings.stance import Stance


class Moved(Tables):
    """What a moved formation and a moved piece share. Their shapes are made only when they are needed."""

    name: str
    index: int
    """Its place in the ground's tree."""
    radius: float
    middles: Array
    """With `radius`, a circle round it on each table."""
    fields: Callable[[int], dict[str, Any]]
    """What `Scenario.change` takes to put it where it is on one table."""

    _last: tuple[int, Scenario] | None = None

    @property
    def legal(self) -> Array:
        """Whether each table is legal."""
        raise NotImplementedError

    def may_block(self, pairs: Pairs) -> Array | bool:
        if not self.ground.opaque[self.index] or self.mover == pairs.aim.row:
            return False
        # All sight between two formations stays near the segment that joins their centres.
        span, offset = pairs.target_centres - pairs.aim.body.centre, self.middles[pairs.table] - pairs.aim.body.centre
        along = np.clip(dot(offset, span) / np.maximum(dot(span, span), TOLERANCE**2), 0, 1)
        room = self.radius + np.maximum(pairs.target_radii, pairs.aim.body.layout.radius)
        return norm(offset - along[:, None] * span) <= room + 100 * TOLERANCE

    def plain_scenario(self, table: int) -> Scenario:
        if self._last is None or self._last[0] != table:
            self._last = table, super().plain_scenario(table).change(self.name, **self.fields(table))
        return self._last[1]


class MovedFormation(Moved):
    """The tables on which one formation has its `at` on each of some points, with one facing or one for each."""

    def __init__(self, scenario: Scenario, row: int, at: Array, facing: Array | float) -> None:
        super().__init__(scenario)
        self.count, self.mover, self.at, self.facing = len(at), row, at, facing
        self.name, self.layout = self.ground.names[row], self.ground.bodies[row].layout
        self.index = len(self.ground.pieces) + row
        self.radius, self.middles = self.layout.radius, place(self.layout.centre, at, facing)
        self.fields = lambda table: {"at": at[table], "facing": facing if isinstance(facing, float) else facing[table]}

    @cached_property
    def footprints(self) -> Solids:
        return self.layout.solids(self.at, self.facing)

    @cached_property
    def legal(self) -> Array:
        placement = self._placement
        legal = self.ground.legal(placement, self._who)
        for attacker, piece in self._dependants():
            held = placement.inside[0, placement.inside[1] == piece]
            touched = placement.touching[0, placement.touching[1] == attacker]
            legal &= np.isin(np.arange(self.count), np.intersect1d(held, touched))
        return legal

    def solids(self, table: Array, rows: Array) -> Solids:
        solids, moved = super().solids(table, rows), rows == self.mover
        if moved.any():
            ours = self.footprints[table[moved]]
            solids.shapes[moved], solids.cores[moved], solids.centres[moved] = ours.shapes, ours.cores, ours.centres
        return solids

    def centres(self, table: Array, rows: Array) -> Array:
        return np.where((rows == self.mover)[:, None], self.middles[table], super().centres(table, rows))

    def stance(self, aim: Aim, table: Array) -> Stance:
        if aim.row != self.mover:
            return aim.stance
        return aim.posed(self.at[table], self.facing if isinstance(self.facing, float) else self.facing[table])

    def obstacles(self, table: Array, eye: int, rows: Array) -> Obstacles:
        blocking, involved = (
            blocking_between(self.ground, eye, rows, self.mover),
            (rows == self.mover) | (eye == self.mover),
        )
        blocking[involved, : len(self.ground.pieces)] &= ~self._occupied[table[involved]]
        if not blocking[:, self.index].any():
            return Obstacles(self.ground.opaque_tree, blocking)
        return Obstacles(self.ground.opaque_tree, blocking, self.index, self.footprints.shapes[table])

    def held(self, table: Array, rows: Array) -> Array:
        return np.where((rows == self.mover)[:, None], self._held[table], super().held(table, rows))

    def in_melee(self, table: Array, rows: Array) -> Array:
        with_others = np.asarray(np.delete(self.ground.engaged, self.mover, axis=1).any(axis=1))[rows]
        with_mover = self._engaged[table, rows]
        return np.where(rows == self.mover, self._engaged[table].any(axis=1), with_others | with_mover)

    def facings(self, table: Array, rows: Array) -> Array:
        moved = self.facing if isinstance(self.facing, float) else self.facing[table]
        return np.where(rows == self.mover, moved, super().facings(table, rows))

    def formation(self, table: int, row: int) -> Formation:
        formation = super().formation(table, row)
        return formation.changed(self.fields(table)) if row == self.mover else formation

    @property
    def _who(self) -> Array:
        return np.full(self.count, self.mover)

    @cached_property
    def _placement(self) -> Placement:
        return self.ground.stand(self.footprints, self._who)

    @cached_property
    def _held(self) -> Array:
        return as_grid(self._placement.inside, self.count, len(self.ground.pieces))

    @cached_property
    def _engaged(self) -> Array:
        """The enemies that it touches: `(tables, formations)`."""
        return as_grid(self.ground.contacts(self._placement, self._who), self.count, len(self.ground.bodies))

    @cached_property
    def _occupied(self) -> Array:
        """The pieces that it is in or astride: `(tables, pieces)`."""
        return self._held | as_grid(self._placement.astride, self.count, len(self.ground.pieces))

    def _dependants(self) -> list[tuple[int, int]]:
        """Attackers astride a piece, who stay legal only while this formation stays inside it and in contact."""
        ground = self.ground
        return [
            (attacker, piece)
            for attacker, piece in pair_list(ground.placement.astride)
            if [row for row in ground.enemies_touching(attacker) if piece in ground.holders[row]] == [self.mover]
        ]


class MovedPiece(Moved):
    """The tables on which one piece has its centroid on each of some points, and each of some turns."""

    moves_a_piece = True

    def __init__(self, scenario: Scenario, name: str, at: Array, turn: Array) -> None:
        super().__init__(scenario)
        self.count, self.name, self.index = len(at), name, [each.name for each in self.ground.terrain].index(name)
        piece = self.ground.terrain[self.index]
        self.rings = [shapely.get_coordinates(ring) - piece.at for ring in shapely.get_rings(piece.shape)]
        self.radius, self.middles, self.turn = float(norm(self.rings[0]).max()), at, turn - piece.turn
        self.fields = lambda table: {"at": at[table], "turn": turn[table]}

    @cached_property
    def shapes(self) -> Array:
        shell, *holes = (
            shapely.linearrings(place(ring, self.middles[:, None], self.turn[:, None])) for ring in self.rings
        )
        return np.asarray(shapely.polygons(shell, np.array(holes).T if holes else None))

    @cached_property
    def legal(self) -> Array:
        """Only a straddle can come of moving a piece. It is excused by touching an enemy that is inside."""
        occupied, held = self._placement
        astride = occupied & ~held
        for attacker, enemy in pair_list(self.ground.contacts(self.ground.placement, np.arange(held.shape[1]))):
            astride[:, attacker] &= ~held[:, enemy]
        return np.logical_not(astride.any(axis=1))

    def obstacles(self, table: Array, eye: int, rows: Array) -> Obstacles:
        blocking, (occupied, _) = blocking_between(self.ground, eye, rows), self._placement
        blocking[:, self.index] = self.ground.opaque[self.index] & ~occupied[table, eye] & ~occupied[table, rows]
        return Obstacles(self.ground.opaque_tree, blocking, self.index, self.shapes[table])

    def held(self, table: Array, rows: Array) -> Array:
        held = super().held(table, rows)
        held[:, self.index] = self._placement[1][table, rows]
        return held

    def met_by(self, table: Array, lines: Array, pieces: Array) -> Array:
        met = super().met_by(table, lines, pieces)
        if self.index in pieces:
            met[:, pieces == self.index] = touch(lines, self.shapes[table])[:, None]
        return met

    @cached_property
    def _placement(self) -> tuple[Array, Array]:
        """Which formations are in or astride it, and which wholly in it: each `(tables, formations)`."""
        occupied, held = np.zeros((2, self.count, len(self.ground.bodies)), dtype=bool)
        cores = self.ground.solids.cores
        table, row = shapely.STRtree(cores).query(self.shapes, "intersects")
        occupied[table, row], held[table, row] = True, shapely.contains_properly(self.shapes[table], cores[row])
        return occupied, held
