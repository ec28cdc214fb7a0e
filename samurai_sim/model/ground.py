"""A scenario's geometry in arrays, and the one test of where a footprint may stand."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from shapely import STRtree

from samurai_sim.geometry.frames import place
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Solids, shape_array
from samurai_sim.model.entries import COVERS
from samurai_sim.model.formation import Formation
from samurai_sim.model.layout import Base, Layout, layouts_under, solids_of
from samurai_sim.model.rules import Rules
from samurai_sim.model.terrain import Terrain

_NOTHING = Solids(shape_array(()), shape_array(()), np.empty((0, 2)))


@dataclass(frozen=True, eq=False)
class Body:
    """A formation with the shape that the rules give it."""

    formation: Formation
    layout: Layout
    solid: Solids

    @classmethod
    def of(cls, formation: Formation, rules: Rules) -> "Body":
        layout = layouts_under(rules)(formation.ranks)
        return cls(formation, layout, layout.solids(formation.at, formation.facing))

    @classmethod
    def all_of(cls, formations: Sequence[Formation], rules: Rules) -> list["Body"]:
        """A whole table at once, as Shapely makes many polygons nearly as quickly as one."""
        layout_of = layouts_under(rules)
        layouts = [layout_of(formation.ranks) for formation in formations]
        solids = solids_of(layouts, [each.at for each in formations], [each.facing for each in formations])
        return [cls(formations[row], layouts[row], solids[row : row + 1]) for row in range(len(formations))]

    @property
    def standing(self) -> tuple[Base, ...]:
        """The bases that it has not lost. The others leave empty places, so its shape stays the same."""
        return self.layout.standing(self.formation.hits)

    @property
    def words(self) -> set[str]:
        """Those by which a special rule can pick it."""
        return self.layout.words[len(self.standing)]

    @property
    def shape(self) -> shapely.Polygon:
        return self.solid.shapes[0]

    @property
    def centre(self) -> Array:
        return self.solid.centres[0]

    def on_table(self, local: Any) -> Array:
        """Points of the formation's own frame, as they lie on the table."""
        return place(local, self.formation.at, self.formation.facing)

    def at_for(self, centre: Any, facing: Any) -> Array:
        """Where `at` is when the centre is there and the formation faces that way."""
        return place(-self.layout.centre, centre, facing)


@dataclass(frozen=True)
class Placement:
    """How some footprints stand. Relations are pairs `(2, n)`: a footprint's row, and a piece's or formation's."""

    off_table: Array
    inside: Array
    astride: Array
    touching: Array
    overlapping: Array

    @cached_property
    def occupied(self) -> dict[int, list[int]]:
        """The pieces that each footprint is in or astride."""
        return grouped(np.concatenate([self.inside, self.astride], axis=1))


def partners(pairs: Array, row: int) -> list[int]:
    """What one footprint is paired with."""
    return pairs[1, pairs[0] == row].tolist()


def pair_list(pairs: Array) -> list[tuple[int, int]]:
    return list(zip(*pairs.tolist(), strict=True))


def as_grid(pairs: Array, rows: int, columns: int) -> Array:
    """Whether each footprint is paired with each piece or formation."""
    grid = np.zeros((rows, columns), dtype=bool)
    grid[pairs[0], pairs[1]] = True
    return grid


def grouped(pairs: Array) -> dict[int, list[int]]:
    """What each footprint is paired with: an empty list for one that is in no pair."""
    groups = defaultdict(list)
    for row, partner in pair_list(pairs):
        groups[row].append(partner)
    return groups


def bodies_of(formations: Sequence[Formation], rules: Rules, known: Mapping[str, Body]) -> dict[str, Body]:
    """Each formation's body, by name. Those that are `known` from a table under the same rules are not made again."""
    bodies = {f.name: body for f in formations if (body := known.get(f.name)) and body.formation is f}
    if new := [formation for formation in formations if formation.name not in bodies]:
        made = Body.all_of(new, rules) if len(new) > 1 else [Body.of(new[0], rules)]
        bodies |= {body.formation.name: body for body in made}
    return {formation.name: bodies[formation.name] for formation in formations}


class Ground:
    """Formations and pieces by row, in the scenario's order, with what is asked of them again and again."""

    def __init__(self, size: tuple[float, float], rules: Rules, bodies: Sequence[Body], terrain: Sequence[Terrain]):
        self.size, self.rules, self.bodies, self.terrain = size, rules, bodies, terrain
        self.names = [body.formation.name for body in bodies]
        self.row = {name: row for row, name in enumerate(self.names)}
        one_of_each = {body.formation.side: body.formation for body in bodies}  # a key is slow to work out
        self.sides = np.array([one_of_each[body.formation.side].side_key for body in bodies], dtype=object)
        self.solids = Solids(
            np.concatenate([_NOTHING.shapes, *(body.solid.shapes for body in bodies)]),
            np.concatenate([_NOTHING.cores, *(body.solid.cores for body in bodies)]),
            np.concatenate([_NOTHING.centres, *(body.solid.centres for body in bodies)]),
        )
        self.pieces = shape_array(piece.shape for piece in terrain)

    def with_casualties(self, bodies: Sequence[Body]) -> "Ground":
        """The same ground under bodies that differ only by their hits. It keeps all that is known of the shapes."""
        same = copy(self)
        same.bodies = bodies
        vars(same).pop("bases", None)
        return same

    @cached_property
    def surface(self) -> shapely.Polygon:
        """The table itself."""
        return shapely.box(0, 0, *self.size)

    @cached_property
    def tree(self) -> STRtree:
        """Everything on the table: the pieces, then the formations."""
        return STRtree(np.concatenate([self.pieces, self.solids.shapes]))

    @cached_property
    def bases(self) -> Array:
        """How many bases each formation has left."""
        return np.array([len(body.standing) for body in self.bodies], dtype=int)

    @cached_property
    def radii(self) -> Array:
        """From each formation's centre to its farthest corner."""
        return np.array([body.layout.radius for body in self.bodies])

    def name_in_tree(self, index: int) -> str:
        return self.terrain[index].name if index < len(self.terrain) else self.names[index - len(self.terrain)]

    def cover_of(self, piece: Terrain) -> str:
        return piece.cover or self.rules.terrain[piece.kind].cover

    def blocks_sight(self, piece: Terrain) -> bool:
        return self.rules.terrain[piece.kind].blocks_sight if piece.blocks_sight is None else piece.blocks_sight

    @cached_property
    def opaque(self) -> Array:
        """Which shapes of the tree block sight."""
        formations = [self.rules.formations_block_sight] * len(self.bodies)
        return np.array([*map(self.blocks_sight, self.terrain), *formations], dtype=bool)

    @cached_property
    def opaque_tree(self) -> STRtree:
        """The tree with only what blocks sight, under the same indices."""
        return STRtree(np.where(self.opaque, np.concatenate([self.pieces, self.solids.shapes]), np.array(None)))

    @cached_property
    def placement(self) -> Placement:
        """How the formations stand now."""
        return self.stand(self.solids, np.arange(len(self.bodies)))

    def stand(self, solids: Solids, who: Array) -> Placement:
        """How footprints would stand, each in place of the formation whose row is in `who`."""
        bounds = shapely.bounds(solids.cores)
        cores = STRtree(solids.cores)
        touching = self._formations.query(solids.shapes, "dwithin", TOLERANCE)
        touching = touching[:, touching[1] != who[touching[0]]]
        return Placement(
            off_table=np.logical_or.reduce((bounds[:, :2] < 0) | (bounds[:, 2:] > self.size), axis=1),
            inside=cores.query(self.pieces, "contains_properly")[::-1],
            astride=cores.query(self._outlines, "intersects")[::-1],
            touching=touching,
            overlapping=self._overlapping(solids, touching),
        )

    def _overlapping(self, solids: Solids, touching: Array) -> Array:
        """Of the pairs that touch, those in which either one's core meets the other."""
        if not touching.size:
            return touching
        ours, theirs = solids[touching[0]], self.solids[touching[1]]
        overlap = shapely.intersects(ours.cores, theirs.shapes)
        overlap[~overlap] = shapely.intersects(ours.shapes[~overlap], theirs.cores[~overlap])
        return touching[:, overlap]

    def overhang(self, body: Body) -> float:
        """How far a formation reaches past the table's edge."""
        left, bottom, right, top = body.shape.bounds
        return max(-left, -bottom, right - self.size[0], top - self.size[1])

    def straddles(self, placement: Placement, who: Array) -> Array:
        """The straddles that are errors: all but those of an attacker who touches an enemy inside the piece."""
        if not placement.astride.size:
            return placement.astride
        excused = [
            row * len(self.pieces) + piece
            for row, enemy in pair_list(self.contacts(placement, who))
            for piece in self.holders[enemy]
        ]
        astride = placement.astride
        return astride[:, ~np.isin(astride[0] * len(self.pieces) + astride[1], excused)] if excused else astride

    def contacts(self, placement: Placement, who: Array) -> Array:
        """The pairs of enemies that touch."""
        row, other = placement.touching
        return placement.touching[:, self.sides[who[row]] != self.sides[other]]

    def legal(self, placement: Placement, who: Array) -> Array:
        """Whether each footprint is legally placed."""
        legal = ~placement.off_table
        legal[placement.overlapping[0]] = False
        legal[self.straddles(placement, who)[0]] = False
        return legal

    @cached_property
    def holders(self) -> dict[int, list[int]]:
        """The pieces that wholly hold each formation."""
        return grouped(self.placement.inside)

    def enemies_touching(self, row: int) -> list[int]:
        return [other for other in partners(self.placement.touching, row) if self.sides[other] != self.sides[row]]

    @cached_property
    def held(self) -> Array:
        """The same, as `(formations, pieces)`."""
        return as_grid(self.placement.inside, len(self.bodies), len(self.pieces))

    @cached_property
    def engaged(self) -> Array:
        """Which formations are in contact with which: `(formations, formations)`."""
        count = len(self.bodies)
        return as_grid(self.contacts(self.placement, np.arange(count)), count, count)

    @cached_property
    def kinds(self) -> list[str | None]:
        """Each piece's, as the rules spell it."""
        return [self.rules.terrain.spelling_of(piece.kind) for piece in self.terrain]

    @cached_property
    def facings(self) -> Array:
        return np.array([body.formation.facing for body in self.bodies])

    @cached_property
    def covers(self) -> list[str]:
        """From the worst to the best."""
        return sorted(COVERS, key=self.rules.cover.__getitem__)

    def cover(self, row: int) -> str:
        """The best cover of the pieces that hold a formation."""
        return self.cover_in(self.held[[row]])[0]

    def cover_in(self, held: Array) -> Array:
        """The best cover of the pieces that are picked in each row."""
        return np.array(["none", *self.covers], dtype=object)[(held * self._cover_ranks).max(axis=1, initial=0)]

    @cached_property
    def _cover_ranks(self) -> Array:
        return np.array([1 + self.covers.index(self.cover_of(piece)) for piece in self.terrain], dtype=np.int8)

    def names_of(self, rows: Sequence[int]) -> tuple[str, ...]:
        return tuple(sorted(self.names[row] for row in rows))

    def piece_names(self, pieces: Sequence[int]) -> tuple[str, ...]:
        return tuple(sorted(self.terrain[piece].name for piece in pieces))

    @cached_property
    def _formations(self) -> STRtree:
        return STRtree(self.solids.shapes)

    @cached_property
    def _outlines(self) -> Array:
        return shapely.boundary(self.pieces)
