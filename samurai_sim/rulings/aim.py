"""The shooting rules, on arrays: corridor, sight, dice, priority.

`shoot` asks them about a table's enemies, and the lab about one enemy in thousands of places.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon

from samurai_sim.geometry.frames import place
from samurai_sim.geometry.shapes import box_corners, lines_of
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Solids, at_most, touch
from samurai_sim.model import readers
from samurai_sim.model.ground import Body, Ground, Standing
from samurai_sim.model.layout import Base
from samurai_sim.model.rules import Order, Rules
from samurai_sim.model.script import STATUSES
from samurai_sim.rulings.sight import obstacles_between, sight_lines
from samurai_sim.words.errors import RuleError
from samurai_sim.words.reasons import Reason
from samurai_sim.words.spelling import spoken

OUTSIDE, HIDDEN, OUT_OF_RANGE, PRIORITY, LARGER, FREE_CHOICE, SCREENED = range(len(STATUSES))
ALLOWED = (PRIORITY, LARGER, FREE_CHOICE)


@dataclass(frozen=True)
class Survey:
    """What a shooter makes of each of some footprints, before any is compared with another."""

    in_corridor: Array
    lines: Array
    distance: Array
    firing: Array
    """Whether each of the shooter's armed bases would fire at each footprint: `(footprints, bases)`."""

    @property
    def visible(self) -> Array:
        return ~shapely.is_missing(self.lines)

    @property
    def dice(self) -> Array:
        return self.firing.sum(axis=1)


class Aim:
    """One formation's corridor, and the bases that can fire down it."""

    def __init__(self, ground: Ground, row: int) -> None:
        self.ground, self.row, self.rules, self.body = ground, row, ground.rules, ground.bodies[row]
        front = self.body.layout.front_rank
        self.ends = front[0], front[-1]
        self.front = shapely.LineString(self.body.on_table([(front[0].left, 0), (front[-1].right, 0)]))
        self.armed = armed_bases(self.body, self.rules)
        self.ranges = np.array([self.rules.weapons[base.troop.weapon or ""].range for base in self.armed])

    @cached_property
    def virtual_bases(self) -> Array:
        """The corners of an empty base on each side of the front rank, the size of its neighbour."""
        left, right = self.ends
        return self.body.on_table([left.corners - (left.troop.base[0], 0), right.corners + (right.troop.base[0], 0)])  # noqa: RUF005

    @cached_property
    def edges(self) -> tuple[float, float]:
        """Where the corridor's two lines cross the front line, in the shooter's frame."""
        (left, right), margin = self.ends, self.rules.corridor_margin
        return left.left - margin * left.troop.base[0], right.right + margin * right.troop.base[0]

    @cached_property
    def corridor(self) -> Polygon:
        """The corridor, long enough to leave the table."""
        return Polygon(self.body.on_table(box_corners(self.edges[0], 0, self.edges[1], sum(self.ground.size))))

    @cached_property
    def muzzles(self) -> Array:
        """The line from which each armed base measures its range."""
        if self.rules.range_from == "formation":
            return np.full(len(self.armed), self.front)
        own_edge = self.rules.support_from == "base"
        edges = [[(x, base.front if own_edge else 0.0) for x in (base.left, base.right)] for base in self.armed]
        return lines_of(self.body.on_table(np.reshape(edges, (-1, 2, 2))))

    def in_corridor(self, solids: Solids) -> Array:
        if self.rules.corridor_test == "centre":
            return touch(self.corridor, shapely.points(solids.centres))
        test = shapely.intersects if self.rules.corridor_test == "any" else shapely.covers
        return test(self.corridor, solids.cores)

    def miss(self, solids: Solids) -> Array:
        """By how far each footprint fails the corridor test."""
        if self.rules.corridor_test == "any":
            return shapely.distance(self.corridor, solids.shapes)
        if self.rules.corridor_test == "centre":
            return np.asarray(shapely.distance(self.corridor, shapely.points(solids.centres)))
        corners, row = shapely.get_coordinates(solids.shapes, return_index=True)
        farthest = np.zeros(len(solids))
        np.maximum.at(farthest, row, shapely.distance(self.corridor, shapely.points(corners)))
        return farthest

    def behind(self, solids: Solids) -> Array:
        """Whether each footprint lies wholly behind the front line."""
        corners, row = shapely.get_coordinates(solids.shapes, return_index=True)
        ahead = place(corners - self.body.formation.at, (0, 0), -self.body.formation.facing)[:, 1] > TOLERANCE
        return np.bincount(row[ahead], minlength=len(solids)) == 0

    def ranges_to(self, shapes: Array) -> Array:
        """How far each armed base is from each footprint: `(footprints, bases)`."""
        return shapely.distance(shapes[:, None], self.muzzles)

    def survey(self, solids: Solids, standing: Standing, rows: Array, who: Array) -> Survey:
        """Corridor, then sight, then dice, for those rows of `solids`, which stand for the formations `who`."""
        solids = solids[rows]
        in_corridor = self.in_corridor(solids)
        lines = np.full(len(solids), None)
        firing = np.zeros((len(solids), len(self.armed)), dtype=bool)
        if in_corridor.any():
            obstacles = obstacles_between(self.ground, self.row, standing, rows[in_corridor], who[in_corridor])
            lines[in_corridor] = sight_lines(self.ground, self.row, solids[in_corridor], obstacles)
            seen = ~shapely.is_missing(lines)
            firing[seen] = at_most(self.ranges_to(solids.shapes[seen]), self.ranges)
        return Survey(in_corridor, lines, shapely.distance(self.front, solids.shapes), firing)


def armed_bases(body: Body, rules: Rules) -> tuple[Base, ...]:
    """Every weapon of the front rank fires, and those of the second rank that can give support."""
    return tuple(
        base
        for base in body.layout.bases
        if base.troop.weapon and (base.rank == 0 or (base.rank == 1 and rules.weapons[base.troop.weapon].support))
    )


def statuses(
    in_corridor: Array, visible: Array, dice: Array, distance: Array, bases: Array, order: Order, rules: Rules
) -> Array:
    """The status of each enemy, as an index into STATUSES. The last axis runs over one table's enemies."""
    eligible = in_corridor & visible & (dice > 0)
    nearest = np.where(eligible, distance, np.inf).min(axis=-1, initial=np.inf, keepdims=True)
    priority = eligible & at_most(distance, nearest)
    smallest = np.where(priority, bases, rules.max_bases).min(axis=-1, initial=rules.max_bases, keepdims=True)
    larger = at_most(rules.larger_target_ratio * smallest, bases)
    tests = [~in_corridor, ~visible, ~eligible, priority, larger, np.full(eligible.shape, order.free_target)]
    return np.stack([*tests, np.ones_like(eligible)]).argmax(axis=0)  # the first that applies


def read_order(rules: Rules, order: str) -> tuple[str, Order]:
    name = readers.argument("order", readers.choice(rules.orders, "order"), order)
    return name, rules.orders[name]


def shooting_order(rules: Rules, order: str) -> tuple[str, Order]:
    name, found = read_order(rules, order)
    if not found.shoots:
        others = tuple(spoken("order", key) for key, other in rules.orders.items() if other.shoots)
        raise RuleError(Reason("error.no_shooting", order=name, orders=others))
    return name, found
