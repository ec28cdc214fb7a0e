"""Snapping: from where the hand is to the exact place that it means."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import shapely

from samurai_sim.editing.pen_strokes import FINE, tidy
from samurai_sim.editing.snap_offsets import Neighbours, Rail, Range, Sights, nearest_on
from samurai_sim.geometry.frames import as_point, cross, norm, unit
from samurai_sim.geometry.shapes import parts_of
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Point
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.aim import Aim
from samurai_sim.words.reasons import Reason

SNAPS = ("grid", "corridor", "range", "flush")
GRID, GRID_DEGREES = 0.25, 15.0

_SQUARE_WITHIN = 2.0
"""A formation that is turned to within this many degrees of square with a close neighbour is made square with it."""
_CLOSE = 1.0
_MOST_RUNS = 24

Stop = Rail | Range
_Candidate = tuple[Any, Array, tuple[Stop, ...]]
"""How far an offset is from the hand, the offset, and what holds there."""


@dataclass(frozen=True)
class Snap:
    """Why a thing is where it is, and the lines that show it."""

    why: Reason
    guides: tuple[shapely.LineString, ...] = ()


class Snapper:
    """Works out the places of one thing, for one drag."""

    def __init__(self, scenario: Scenario, name: str, shooter: str | None, order: str) -> None:
        self.at, self.table = np.array(scenario[name].at), scenario.table
        self.neighbours = Neighbours(scenario, name)
        self.sights = Sights(scenario, name, shooter, order) if shooter and name in scenario.ground.row else None

    def place(self, offset: Array, reach: float, snaps: Collection[str]) -> tuple[Point, Snap | None]:
        """Where the thing's `at` goes when the hand has moved by `offset`. Two stops at once beat one."""
        hand = (self.at + offset).clip(np.minimum(self.at, 0), np.maximum(self.at, self.table)) - self.at
        plain = tidy(self.at + hand, GRID) - self.at if "grid" in snaps else tidy(hand)
        rails, ranges = self._stops(hand, reach, snaps)
        for candidates in (_double(rails, ranges, hand), _single(rails, ranges, hand, plain), _wedged(rails, hand)):
            for gap, found, stops in sorted(candidates, key=lambda candidate: candidate[0]):
                if gap <= reach and all(stop.allows(found) for stop in stops if isinstance(stop, Rail)):
                    return as_point((self.at + found).round(10) + 0.0), _snap(stops, found)
        return as_point((self.at + plain).round(10) + 0.0), None

    def _stops(self, hand: Array, reach: float, snaps: Collection[str]) -> tuple[list[Rail], list[Range]]:
        rails = list(self.neighbours.rails(hand, reach)) if "flush" in snaps else []
        if self.sights and "corridor" in snaps:
            rails += self.sights.rails(hand, reach)
        return rails, list(self.sights.ranges(hand, reach)) if self.sights and "range" in snaps else []


def snapped_point(
    scenario: Scenario, point: Point, reach: float, snaps: Collection[str], shooter: str | None, but: str | None = None
) -> tuple[Point, Snap | None]:
    """A ruler's end or an outline's point: on a corner, an edge or a corridor line near by, or else on the grid."""
    lines: list[tuple[Any, Reason]] = []
    if "flush" in snaps:
        names = [thing.name for thing in scenario if thing.name != but]
        lines += [(scenario.footprint(name).boundary, Reason("snap.on", name=name)) for name in names]
        lines.append((scenario.ground.surface.boundary, Reason("snap.table_edge")))
    if "corridor" in snaps and shooter:
        corridor = Aim(scenario.ground, scenario.row(shooter)).corridor
        lines.append((corridor.boundary, Reason("snap.on_corridor", shooter=shooter)))
    pointer, plain = shapely.Point(point), tidy(point, GRID if "grid" in snaps else FINE)
    near = [(line, why) for line, why in lines if line.dwithin(pointer, reach)]
    if not near:
        return as_point(plain), None
    corners = [(shapely.extract_unique_points(line), why) for line, why in near]
    target, why = min(
        [each for each in corners if each[0].dwithin(pointer, reach)] or near,
        key=lambda each: each[0].distance(pointer),
    )
    found = shapely.get_coordinates(shapely.shortest_line(target, shapely.Point(plain)))[0]
    return as_point(found.round(10) + 0.0), Snap(why)


def snapped_bearing(
    scenario: Scenario, name: str, now: float, degrees: float, snaps: Collection[str]
) -> tuple[float, Snap | None]:
    """The bearing after a turn: square with a formation close by, or on the grid's, or whole degrees from `now`."""
    shape = scenario.footprint(name)
    for other in scenario.formations if "flush" in snaps and name in scenario.ground.row else ():
        skew = (other.facing - now - degrees + 45) % 90 - 45
        if other.name != name and abs(skew) <= _SQUARE_WITHIN and shape.dwithin(scenario.footprint(other.name), _CLOSE):
            return round(now + degrees + skew, 9) % 360, Snap(Reason("snap.square", name=other.name))
    return float(tidy(now + degrees, GRID_DEGREES) if "grid" in snaps else now + round(degrees)) % 360, None


def _single(rails: Sequence[Rail], ranges: Sequence[Range], hand: Array, plain: Array) -> Iterator[_Candidate]:
    """Each stop is judged by its distance from the hand, and is met first at a round place along it."""
    for rail in rails:
        nearest = nearest_on(rail.runs, hand)
        for gap, *offsets in zip(norm(nearest - hand), nearest_on(rail.runs, plain), nearest, strict=True):
            yield from ((gap, offset, (rail,)) for offset in offsets)
    for each in ranges:
        if (found := each.reached(plain)) is not None:
            yield abs(each.excess(hand)), found, (each,)


def _double(rails: Sequence[Rail], ranges: Sequence[Range], hand: Array) -> Iterator[_Candidate]:
    for first, second in combinations(rails, 2):
        yield from _crossings(first, second, hand)
    for rail in rails:
        if rail.stops_at_ends:  # corner to corner
            yield from ((norm(end - hand), end, (rail,)) for end in rail.runs.reshape(-1, 2))
        for each in ranges:
            for run in _nearest_runs(rail, hand)[:4]:
                found = each.reached(nearest_on(run[None], hand)[0], unit(run[1] - run[0]))
                if found is not None and norm(nearest_on(run[None], found)[0] - found) < TOLERANCE / 100:
                    yield norm(found - hand), found, (rail, each)


def _wedged(rails: Sequence[Rail], hand: Array) -> Iterator[_Candidate]:
    """In a nook of one outline, where being flush with either side alone would cut the other."""
    for rail in rails:
        yield from _crossings(rail, rail, hand)


def _crossings(first: Rail, second: Rail, hand: Array) -> Iterator[_Candidate]:
    ours, theirs = _nearest_runs(first, hand)[:, None], _nearest_runs(second, hand)[None]
    way, their_way = ours[..., 1, :] - ours[..., 0, :], theirs[..., 1, :] - theirs[..., 0, :]
    apart, skew = theirs[..., 0, :] - ours[..., 0, :], cross(way, their_way)
    skew = np.where(abs(skew) > TOLERANCE * norm(way) * norm(their_way), skew, np.nan)
    share, their_share = cross(apart, their_way) / skew, cross(apart, way) / skew
    meet = (share >= 0) & (share <= 1) & (their_share >= 0) & (their_share <= 1)
    for found in (ours[..., 0, :] + share[..., None] * way)[meet]:
        yield norm(found - hand), found, tuple(dict.fromkeys((first, second)))


def _nearest_runs(rail: Rail, hand: Array) -> Array:
    return rail.runs[norm(nearest_on(rail.runs, hand) - hand).argsort()[:_MOST_RUNS]]


def _snap(stops: tuple[Stop, ...], offset: Array) -> Snap:
    why = stops[0].why if len(stops) == 1 else Reason("form.both", first=stops[0].why, second=stops[1].why)
    guides = parts_of([stop.guide(offset) for stop in stops])
    return Snap(why, tuple(guides[shapely.length(guides) > 0]))
