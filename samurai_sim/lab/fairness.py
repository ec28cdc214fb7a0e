"""What a map gives each side, measure by measure."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial

import shapely
from shapely import LineString, MultiPolygon, Polygon

from samurai_sim._late import Drawn
from samurai_sim.geometry.shapes import as_area
from samurai_sim.geometry.tolerance import TOLERANCE
from samurai_sim.geometry.ways import shortest_way
from samurai_sim.lab.dead_ground import dead_to
from samurai_sim.model.ground import Ground
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

Area = Polygon | MultiPolygon

UNEVEN = 0.1
"""A measure is uneven if the least falls short of the most by more than this share of it."""

# What `rows` calls each measure. These are data, so they are the same in every language.
_NAMES = {
    "zone_area": "zone area",
    "light_in_zone": "light cover in zone",
    "heavy_in_zone": "heavy cover in zone",
    "light_near": "light cover within one run",
    "heavy_near": "heavy cover within one run",
    "walk": "walk to {}",
    "run": "run to {}",
    "seen": "share of table seen",
    "hidden": "share of zone hidden",
}
_ORDERS = {"walk": "standard", "run": "run"}


@dataclass(frozen=True)
class Measure:
    """One figure for each side, in the order of the sides. None is where a side has no way, or no army."""

    code: str
    objective: str | None
    values: tuple[float | None, ...]

    @property
    def name(self) -> str:
        return _NAMES[self.code].format(self.objective)

    @property
    def uneven(self) -> bool:
        known = [value for value in self.values if value is not None]
        if len(known) < len(self.values):
            return bool(known) and self.objective is not None  # a way that only some have; no army is no unfairness
        return max(known) - min(known) > max(UNEVEN * max(known), 100 * TOLERANCE)


@dataclass(frozen=True)
class Camp:
    """One side's ground: its `zone`, what is `near` it, and its `ways` to the objectives.

    `unseen` is the dead ground of its army, and `hidden` what of its zone is dead to the enemy's.
    """

    side: str
    zone: Area
    near: Area
    unseen: Area | None
    hidden: Area | None
    ways: dict[tuple[str, str], LineString | None]


@dataclass(frozen=True, repr=False)
class Fairness(Drawn):
    """What a map gives each side that has a zone, as `rows`. `run` is the length of one run, in UD."""

    scenario: Scenario
    # The scenario decides these, so comparing it is enough.
    run: float = field(compare=False)
    camps: tuple[Camp, ...] = field(compare=False)
    measures: tuple[Measure, ...] = field(compare=False)

    _internal = ("camps", "measures")

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(camp.side for camp in self.camps)

    @property
    def rows(self) -> list[dict[str, str | float | None]]:
        """For each measure, its name under "measure", and a number or None under each side's name."""
        return [{"measure": each.name, **dict(zip(self.sides, each.values, strict=True))} for each in self.measures]

    @property
    def uneven(self) -> tuple[str, ...]:
        """The measures on which the sides differ by more than a tenth."""
        return tuple(each.name for each in self.measures if each.uneven)


def fairness(scenario: Scenario) -> Fairness:
    """Measure what the map gives each side that has a zone, and mark the measures that are uneven.

    They are the zone's area, the cover in it and within one run of it, the way to each objective at a walk and at
    a run and, if armies are placed, what each sees and hides. Printing the result states each method.

    Parameters
    ----------
    scenario
        A legal table with a zone for each side. A zone with no side is an objective.

    Examples
    --------
    >>> fair = ss.fairness(ss.example("river_crossing"))
    >>> fair.rows[0], "heavy cover within one run" in fair.uneven
    ({'measure': 'zone area', 'Takeda': 144.0, 'Oda': 144.0}, True)
    """
    ground = legal_ground(scenario)
    spelt = {each.side_key: each.side for each in reversed(scenario.formations)}  # as the legend has it
    sides: dict[str | None, str] = {}
    for zone in scenario.zones:
        if zone.side is not None:
            sides.setdefault(zone.side_key, spelt.get(zone.side_key or "", zone.side))
    if not sides:
        raise ScenarioError(Reason("error.no_zones"))
    if "measure" in sides.values():
        raise ScenarioError(Reason("error.side_named_measure"))
    run = _usual_move(ground) * ground.rules.orders["run"].moves
    dead = cache(partial(dead_to, ground))  # of two sides, one's army is the other's enemy
    camps = tuple(_camp(scenario, key, side, run, dead) for key, side in sides.items())
    figures = [dict(_figures(ground, camp)) for camp in camps]
    measures = (Measure(*key, tuple(_tidy(each[key]) for each in figures)) for key in figures[0])
    return Fairness(scenario, run, camps, tuple(measures))


def _usual_move(ground: Ground) -> float:
    """One yardstick for all sides: the commonest move of the formations, or else of the troops. Ties go to the slow."""
    moves = [body.layout.move for body in ground.bodies] or [troop.move for troop in ground.rules.troops.values()]
    return Counter(sorted(moves)).most_common(1)[0][0]


def _camp(scenario: Scenario, key: str | None, side: str, run: float, dead: Callable[[tuple[int, ...]], Area]) -> Camp:
    ground = scenario.ground
    zone = as_area(shapely.union_all([each.shape for each in scenario.zones if each.side_key == key]) & ground.surface)
    own = tuple(row for row, of in enumerate(ground.sides) if of == key)
    enemies = tuple(row for row, of in enumerate(ground.sides) if of != key)
    ways = {
        (code, objective.name): _way(ground, zone, objective.shape, order)
        for objective in scenario.zones
        if objective.side is None
        for code, order in _ORDERS.items()
    }
    return Camp(
        side,
        zone,
        near=as_area(zone.buffer(run, quad_segs=64) & ground.surface),
        unseen=dead(own) if own else None,
        hidden=as_area(dead(enemies) & zone) if enemies else None,
        ways=ways,
    )


def _way(ground: Ground, zone: Area, objective: Polygon, order: str) -> LineString | None:
    obstacles = ground.pieces if ground.rules.orders[order].avoids_terrain else ground.pieces[:0]
    return shortest_way(zone, objective, obstacles, ground.size)


def _figures(ground: Ground, camp: Camp) -> Iterator[tuple[tuple[str, str | None], float | None]]:
    yield ("zone_area", None), camp.zone.area
    covers = _covers(ground)
    for place, area in (("in_zone", camp.zone), ("near", camp.near)):
        for cover in ("light", "heavy"):
            yield (f"{cover}_{place}", None), covers[cover].intersection(area).area
    for key, way in camp.ways.items():
        yield key, None if way is None else way.length
    if ground.bodies:
        yield ("seen", None), None if camp.unseen is None else 1 - camp.unseen.area / ground.surface.area
        yield ("hidden", None), None if camp.hidden is None or camp.zone.is_empty else camp.hidden.area / camp.zone.area


def _covers(ground: Ground) -> dict[str, Area]:
    """The ground that gives each cover. Where pieces overlap, the best counts, as it does for a formation."""
    worse, better = sorted(("light", "heavy"), key=ground.rules.cover.__getitem__)
    of = {
        cover: shapely.union_all([piece.shape for piece in ground.terrain if ground.cover_of(piece) == cover])
        for cover in (worse, better)
    }
    return {worse: as_area(of[worse] - of[better]), better: as_area(of[better])}


def _tidy(value: float | None) -> float | None:
    """Rounded past the hair by which a way clears its corners, so that mirrored sides get the very same number."""
    return None if value is None else round(value, 6) + 0.0
