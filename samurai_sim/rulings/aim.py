"""What a shooter brings to a shot: its corridor, the bases that can fire, and where they measure from."""

from functools import cached_property
from math import radians, tan

import numpy as np
import shapely
from shapely import LineString, Polygon

from samurai_sim.geometry.tolerance import Array
from samurai_sim.model import readers
from samurai_sim.model.entries import Order
from samurai_sim.model.ground import Body, Ground
from samurai_sim.model.layout import Base
from samurai_sim.model.rules import Rules
from samurai_sim.model.special import SHOOTING
from samurai_sim.rulings.effects import effects_of
from samurai_sim.rulings.stance import Stance
from samurai_sim.words.errors import RuleError
from samurai_sim.words.reasons import Reason
from samurai_sim.words.spelling import spoken


class Aim:
    """One formation as a shooter. Its shapes are those of the place where it stands."""

    def __init__(self, ground: Ground, row: int) -> None:
        self.ground, self.row, self.rules, self.body = ground, row, ground.rules, ground.bodies[row]
        front = self.body.layout.front_rank
        self.ends = front[0], front[-1]
        self.armed = armed_bases(self.body, self.rules)
        self.weapons = [self.rules.weapons[base.troop.weapon or ""] for base in self.armed]
        self.ranges = np.array([weapon.range for weapon in self.weapons])
        (left, right), margin = self.ends, self.rules.corridor_margin
        self.edges = left.left - margin * left.troop.base[0], right.right + margin * right.troop.base[0]
        """Where the corridor's two lines cross the front line, in the shooter's frame."""
        self.lean = tan(radians(self.rules.corridor_angle))
        """How far each of those lines runs outward for each UD ahead."""
        self.cuts_targets = self.rules.range_to == "corridor"
        """Whether range and distance run only to the part of a formation that is in the corridor."""
        self.stance = self.posed(np.array([self.body.formation.at]), self.body.formation.facing)

    def posed(self, at: Array, facing: Array | float) -> Stance:
        """The shooter in other poses."""
        left, right = self.ends
        return Stance(at, facing, (left.left, right.right), self.edges, self.lean, self.ground.size, self._muzzles)

    @property
    def front(self) -> LineString:
        return self.stance.fronts[0]

    @property
    def corridor(self) -> Polygon:
        """The corridor, long enough to leave the table."""
        return self.stance.corridors[0]

    @property
    def lines(self) -> Array:
        """The corridor's left and right lines in the shooter's frame, each from the front line to beyond the table."""
        length = sum(self.ground.size)
        sides = zip(self.edges, (-1, 1), strict=True)
        return np.array([[(edge, 0), (edge + outward * self.lean * length, length)] for edge, outward in sides])

    @property
    def muzzles(self) -> Array:
        """The line from which each armed base measures its range."""
        return self.stance.muzzles[0]

    @cached_property
    def virtual_bases(self) -> Array:
        """The corners of an empty base on each side of the front rank, the size of its neighbour."""
        left, right = self.ends
        return self.body.on_table([left.corners - (left.troop.base[0], 0), right.corners + (right.troop.base[0], 0)])  # noqa: RUF005

    def measured(self, shapes: Array, stance: Stance | None = None) -> Array:
        """What range and distance run to, for footprints that are in the corridor."""
        return (stance or self.stance).inside(shapes) if self.cuts_targets else shapes

    def ranges_to(self, shapes: Array, stance: Stance | None = None) -> Array:
        """How far each armed base is from each of those footprints: `(footprints, bases)`."""
        return shapely.distance(self.measured(shapes, stance)[:, None], (stance or self.stance).muzzles)

    def ranges_under(self, holding: Array | None) -> Array:
        """Each armed base's range, for each pair of which that says what special rules hold. If unknown, the most."""
        return self.farthest if holding is None else self.ranges + holding @ self.added_ranges

    @cached_property
    def farthest(self) -> Array:
        """The most that each armed base's range can be."""
        return self.ranges + self.added_ranges.clip(min=0).sum(axis=0) if self.rules.special else self.ranges

    @cached_property
    def added_ranges(self) -> Array:
        return effects_of(self.rules, SHOOTING).by_base("range", self.armed)

    @cached_property
    def _muzzles(self) -> list[tuple[float, float, float]]:
        if self.rules.range_from == "formation":
            return [(self.ends[0].left, self.ends[1].right, 0.0)] * len(self.armed)
        own_edge = self.rules.support_from == "base"
        return [(base.left, base.right, base.front if own_edge else 0.0) for base in self.armed]


def armed_bases(body: Body, rules: Rules) -> tuple[Base, ...]:
    """Every weapon of the front rank fires, and those of the second rank that can give support."""
    return tuple(
        base
        for base in body.standing
        if base.troop.weapon and (base.rank == 0 or (base.rank == 1 and rules.weapons[base.troop.weapon].support))
    )


def read_order(rules: Rules, order: str) -> tuple[str, Order]:
    name = readers.argument("order", readers.choice(rules.orders, "order"), order)
    return name, rules.orders[name]


def shooting_order(rules: Rules, order: str) -> tuple[str, Order]:
    name, found = read_order(rules, order)
    if not found.shoots:
        others = tuple(spoken("order", key) for key, other in rules.orders.items() if other.shoots)
        raise RuleError(Reason("error.no_shooting", order=name, orders=others))
    return name, found
