"""The edge cases at which a dragged thing can stop, each as a set of offsets from where the drag began.

Two outlines touch when a corner of one lies on an edge of the other, so being flush is a few straight runs of offsets,
and so is lying on a corridor line. Being at a weapon's range is measured by the shooting rule itself.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from shapely import LineString, Polygon

from samurai_sim.geometry.frames import cross, dot, norm, place, unit
from samurai_sim.geometry.shapes import lines_of
from samurai_sim.geometry.tolerance import TOLERANCE, Array
from samurai_sim.model.ground import Body
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.aim import Aim
from samurai_sim.rulings.shooting import shoot
from samurai_sim.words.errors import SamuraiError
from samurai_sim.words.reasons import Reason

_EXACT = TOLERANCE / 10_000
_STEP = 10 * TOLERANCE
_TRIES = 12


@dataclass(frozen=True, eq=False)
class Rail:
    """Straight `runs` of offsets `(n, 2, 2)` at which one thing is true, wherever `allows` agrees."""

    runs: Array
    why: Reason
    guide: Callable[[Array], Any]
    allows: Callable[[Array], bool] = lambda offset: True
    stops_at_ends: bool = False


@dataclass(frozen=True, eq=False)
class Range:
    """The offsets at which `excess`, how far a target lies beyond a weapon's range, is nothing."""

    excess: Callable[[Array], float]
    why: Reason
    guide: Callable[[Array], Any]

    def reached(self, offset: Array, along: Array | None = None) -> Array | None:
        """The nearest such offset, in any direction or `along` one, by Newton's method."""
        ways = np.eye(2) if along is None else along[None]
        for _ in range(_TRIES):
            excess = self.excess(offset)
            if abs(excess) < _EXACT:
                return offset
            slope = np.array([self.excess(offset + _STEP * way) - excess for way in ways]) @ ways / _STEP
            if not 0.05 < norm(slope) < np.inf:
                break
            offset = offset - slope * excess / dot(slope, slope)
        return None


def shifted(shape: Any, offset: Array) -> Any:
    return shapely.transform(shape, lambda points: points + offset)


def nearest_on(runs: Array, point: Array) -> Array:
    """The point of each run that is nearest to that one."""
    starts, ways = runs[:, 0], runs[:, 1] - runs[:, 0]
    share = dot(point - starts, ways) / np.maximum(dot(ways, ways), TOLERANCE**2)
    return starts + share.clip(0, 1)[:, None] * ways


class Neighbours:
    """Whatever a formation, a piece or a zone may be laid flush with."""

    def __init__(self, scenario: Scenario, name: str) -> None:
        self.scenario, self.name, self.shape = scenario, name, scenario.footprint(name)
        self.corners = _corners(self.shape.boundary)
        self.others = [thing.name for thing in scenario if thing.name != name]
        self.outlines = shapely.boundary([*map(scenario.footprint, self.others), scenario.ground.surface])

    def rails(self, offset: Array, reach: float) -> Iterator[Rail]:
        outline = shifted(self.shape.boundary, offset)
        for index in np.flatnonzero(shapely.dwithin(self.outlines, outline, reach)).tolist():
            yield self._rail(index, offset, reach)

    @cached_property
    def _core(self) -> Polygon:
        return self.shape.buffer(-TOLERANCE / 2, join_style="mitre")

    def _rail(self, index: int, offset: Array, reach: float) -> Rail:
        outline, name = self.outlines[index], self.others[index] if index < len(self.others) else None
        formations = self.scenario.ground.row
        solid = self.name in formations and name in formations
        obstacle = Polygon(outline) if solid else outline
        ours, theirs = self.corners + offset, _corners(outline)
        runs = [offset + _slides(ours, theirs, reach), offset - _slides(theirs, ours, reach)]

        def allows(offset: Array) -> bool:
            if name in formations and not solid:  # a piece may hold a formation, but may not cut it
                return not shifted(self.shape.boundary, offset).intersects(self.scenario.body(name).solid.cores[0])
            return not shifted(self._core, offset).intersects(obstacle)

        def guide(offset: Array) -> Any:
            return outline.intersection(shifted(self.shape, offset).buffer(2 * reach, quad_segs=2))

        why = Reason("snap.flush", name=name) if name else Reason("snap.table_edge")
        return Rail(np.concatenate(runs), why, guide, allows, stops_at_ends=solid)


class Sights:
    """The corridor lines and the ranges that matter while one formation is dragged: the shooter, or another."""

    def __init__(self, scenario: Scenario, name: str, shooter: str, order: str) -> None:
        self.aim = aim = Aim(scenario.ground, scenario.row(shooter))
        self.shooter, self.moves_shooter = aim.body.formation, name == shooter
        # Moving the shooter one way is moving everybody else the other way.
        self.sign = -1 if self.moves_shooter else 1
        enemies = [body for body in scenario.ground.bodies if self._is_enemy(body)]
        self.bodies = enemies if self.moves_shooter else [scenario.body(name)]
        self.lines, self._scenario, self._order = aim.lines, scenario, order

    def rails(self, offset: Array, reach: float) -> Iterator[Rail]:
        if self.bodies:
            gaps = norm(nearest_on(self._runs.reshape(-1, 2, 2), offset) - offset).reshape(self._runs.shape[:3])
            for row, side in np.argwhere(gaps.min(axis=2) <= reach).tolist():
                yield self._rail(row, side)

    def ranges(self, offset: Array, reach: float) -> Iterator[Range]:
        enemies = list(filter(self._is_enemy, self.bodies))
        if not enemies or not len(self.aim.ranges):
            return
        shapes = shifted([body.shape for body in enemies], self.sign * offset)
        near = shapely.dwithin(self.aim.front, shapes, self.aim.farthest.max() + reach)
        for row in np.flatnonzero(near & shapely.dwithin(self.aim.corridor, shapes, reach)).tolist():
            for length in np.unique(ranges := self._ranges_at(enemies[row])).tolist():
                found = self._range(enemies[row], length, ranges == length)
                if abs(found.excess(offset)) <= reach:
                    yield found

    def _is_enemy(self, body: Body) -> bool:
        return body.formation.side_key != self.shooter.side_key

    @cached_property
    def _runs(self) -> Array:
        """For each formation, each line and each of the formation's spots: the run that keeps the spot on the line."""
        spots = np.array([self._spots(body) for body in self.bodies])
        return self.sign * place(self.lines[None, :, None] - spots[:, None, :, None], (0, 0), self.shooter.facing)

    def _spots(self, body: Body) -> list[Array]:
        """In the shooter's frame: a formation's leftmost and rightmost corners, and its centre if that is the test."""
        points = [*shapely.get_coordinates(body.shape), body.centre]
        local = place(np.subtract(points, self.shooter.at), (0, 0), -self.shooter.facing)
        corners, lean = local[:-1], self.aim.lean
        # How far out each corner is on either side, across a line that leans either way.
        outward = [side * corners[:, 0] + tilt * corners[:, 1] for side in (-1, 1) for tilt in {-lean, lean}]
        flanks = [corners[each.max() - each < TOLERANCE] for each in outward]
        centre = [local[-1]] if self.aim.rules.corridor_test == "centre" else []
        return [*(flank[flank[:, 1].argmax()] for flank in flanks), *centre]

    def _rail(self, row: int, side: int) -> Rail:
        line = LineString(self.aim.body.on_table(self.lines[side]))
        why = Reason("snap.corridor", name=self.bodies[row].formation.name, shooter=self.shooter.name)
        return Rail(self._runs[row, side], why, lambda offset: self._with_shooter(line, offset))

    def _ranges_at(self, body: Body) -> Array:
        """Under the special rules that hold for it where the drag began."""
        return self.aim.ranges_under(self._holding.get(body.formation.name, np.zeros(len(self.aim.added_ranges))))

    @cached_property
    def _holding(self) -> dict[str, Array]:
        with suppress(SamuraiError):  # an illegal table has no ruling
            if self.aim.added_ranges.any():
                shot = shoot(self._scenario, self.shooter.name, order=self._order)
                return {target.name: np.array(target.holding) for target in shot}
        return {}

    def _range(self, body: Body, length: float, bases: Array) -> Range:
        aim = self.aim

        def measured(offset: Array) -> Any:
            return aim.measured(shifted([body.shape], self.sign * offset))[0]

        def excess(offset: Array) -> float:
            return float(shapely.distance(aim.muzzles[bases], measured(offset)).min() - length)

        def guide(offset: Array) -> Any:
            lines = shapely.shortest_line(aim.muzzles[bases], measured(offset))
            return self._with_shooter(lines[shapely.length(lines).argmin()], offset)

        why = Reason("snap.range", name=body.formation.name, range=length, shooter=self.shooter.name)
        return Range(excess, why, guide)

    def _with_shooter(self, line: LineString, offset: Array) -> LineString:
        return shifted(line, offset) if self.moves_shooter else line


def _corners(outline: Any) -> Array:
    """Each corner between its two neighbours, `(n, 3, 2)`. The last two of the three make an edge."""
    rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_parts(outline)]
    return np.concatenate([np.stack([np.roll(ring, 1, 0), ring, np.roll(ring, -1, 0)], axis=1) for ring in rings])


def _slides(moving: Array, fixed: Array, reach: float) -> Array:
    """The runs of offsets that lay a corner of one outline on a nearby edge of another, without poking through it."""
    moving, fixed = _by(moving, fixed, reach), _by(fixed, moving, reach)
    low, high = moving[:, 1] - reach, moving[:, 1] + reach
    corner, edge = shapely.STRtree(lines_of(fixed[:, 1:])).query(shapely.box(*low.T, *high.T))
    corners, edges = moving[corner], fixed[edge, 1:]
    sides = cross(unit(edges[:, 1] - edges[:, 0])[:, None], corners[:, ::2] - corners[:, 1:2])
    touches = (sides > -_EXACT * 100).all(axis=1) | (sides < _EXACT * 100).all(axis=1)
    return edges[touches] - corners[touches, 1:2]


def _by(corners: Array, others: Array, reach: float) -> Array:
    """Those corners whose edges come within reach of the others' bounds."""
    low, high = others.min(axis=(0, 1), initial=np.inf), others.max(axis=(0, 1), initial=-np.inf)
    return corners[((corners.max(axis=1) >= low - reach) & (corners.min(axis=1) <= high + reach)).all(axis=1)]
