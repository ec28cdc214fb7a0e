"""What a map gives each side, measure by measure."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import shapely
from shapely import GeometryCollection, LineString, MultiPolygon, Polygon

from samurai_sim._late import Drawn
from samurai_sim.geometry.shapes import as_area
from samurai_sim.geometry.tolerance import TOLERANCE, at_most, shape_array
from samurai_sim.geometry.ways import shortest_way
from samurai_sim.lab.dead_ground import dead_to, steps_per_observer
from samurai_sim.lab.grids import Watcher, counting
from samurai_sim.model.ground import Ground
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.model.terrain import Zone
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

Area = Polygon | MultiPolygon
Rows = tuple[int, ...]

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
    "walk_to_cover": "walk to cover at {}",
}
_ORDERS = {"walk": "standard", "run": "run"}


@dataclass(frozen=True)
class Measure:
    """One figure for each side, in the order of the sides. None is where a side has no way, cover or army."""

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
        return _differ(min(known), max(known))

    def favoured(self, sides: Sequence[str]) -> tuple[str, ...]:
        """The sides that are even with the best figure: the shortest way, or the most of anything else."""
        known = {side: value for side, value in zip(sides, self.values, strict=True) if value is not None}
        best = (max if self.objective is None else min)(known.values(), default=0.0)
        return tuple(side for side, value in known.items() if not _differ(value, best))


@dataclass(frozen=True)
class Camp:
    """One side's ground: its `zone`, what is `near` it, and its `ways` to the objectives.

    `unseen` is the dead ground of its army, and `hidden` what of its zone is dead to the enemy's.
    `to_cover` is its walk to the cover at each objective.
    """

    side: str
    zone: Area
    near: Area
    unseen: Area | None
    hidden: Area | None
    ways: dict[tuple[str, str], LineString | None]
    to_cover: dict[str, LineString | None]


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

    @property
    def favours(self) -> dict[str, tuple[str, ...]]:
        """For each uneven measure, the sides that it favours."""
        return {each.name: each.favoured(self.sides) for each in self.measures if each.uneven}

    @property
    def without_zone(self) -> tuple[str, ...]:
        """The sides that have formations and no zone, and so are not measured."""
        zoned = {zone.side_key for zone in self.scenario.zones}
        return tuple(side for key, side in _armies(self.scenario).items() if key not in zoned)


def fairness(scenario: Scenario, *, progress: Watcher = True) -> Fairness:
    """Measure what the map gives each side that has a zone, and say whom each uneven measure favours.

    The measures are the zone's area, the cover in it and near it, the way to each objective at a walk and at a run,
    what each army sees and hides, and the walk to the cover at each objective. Printing the result states each
    method, and warns of a side that has formations and no zone.

    Parameters
    ----------
    scenario
        A legal table with a zone for each side. A zone with no side is an objective.
    progress
        Whether long work shows a bar. A function is called with the work done and its total instead.

    Examples
    --------
    >>> fair = ss.fairness(ss.example("river_crossing"))
    >>> fair.rows[0], fair.favours["run to Shrine"]
    ({'measure': 'zone area', 'Takeda': 144.0, 'Oda': 144.0}, ('Oda',))
    """
    ground, spelt = legal_ground(scenario), _armies(scenario)
    sides: dict[str | None, str] = {}
    for zone in scenario.zones:
        if zone.side is not None:
            sides.setdefault(zone.side_key, spelt.get(zone.side_key or "", zone.side))
    if not sides:
        raise ScenarioError(Reason("error.no_zones"))
    if "measure" in sides.values():
        raise ScenarioError(Reason("error.side_named_measure"))
    run = _usual_move(ground) * ground.rules.orders["run"].moves
    # Of two sides, one's army is the other's enemy, and its dead ground is found once.
    armies = dict.fromkeys(rows for key in sides for rows in _own_and_enemies(ground, key) if rows)
    work = sum(map(len, armies)) * steps_per_observer(ground) + len(sides) * len(_objectives(scenario))
    with counting(Reason("fair.doing"), work, progress) as advance:
        dead = {rows: dead_to(ground, rows, advance) for rows in armies}
        camps = tuple(_camp(scenario, key, side, run, dead, advance) for key, side in sides.items())
    figures = [dict(_figures(ground, camp)) for camp in camps]
    measures = (Measure(*key, tuple(_tidy(each[key]) for each in figures)) for key in figures[0])
    return Fairness(scenario, run, camps, tuple(measures))


def longest_range(rules: Rules) -> float:
    """How far from an objective cover still counts as being at it."""
    return max(weapon.range for weapon in rules.weapons.values())


def _armies(scenario: Scenario) -> dict[str, str]:
    """The name of each side that has formations, by its key. The first formation spells it, as in the legend."""
    spelt: dict[str, str] = {}
    for formation in scenario.formations:
        spelt.setdefault(formation.side_key, formation.side)
    return spelt


def _objectives(scenario: Scenario) -> list[Zone]:
    return [zone for zone in scenario.zones if zone.side is None]


def _own_and_enemies(ground: Ground, key: str | None) -> tuple[Rows, Rows]:
    own = tuple(row for row, of in enumerate(ground.sides) if of == key)
    return own, tuple(row for row, of in enumerate(ground.sides) if of != key)


def _usual_move(ground: Ground) -> float:
    """One yardstick for all sides: the commonest move of the formations, or else of the troops. Ties go to the slow."""
    moves = [body.layout.move for body in ground.bodies] or [troop.move for troop in ground.rules.troops.values()]
    return Counter(sorted(moves)).most_common(1)[0][0]


def _camp(
    scenario: Scenario, key: str | None, side: str, run: float, dead: dict[Rows, Area], advance: Callable[[int], None]
) -> Camp:
    ground = scenario.ground
    zone = as_area(shapely.union_all([each.shape for each in scenario.zones if each.side_key == key]) & ground.surface)
    own, enemies = _own_and_enemies(ground, key)
    ways = {}
    to_cover: dict[str, LineString | None] = {}
    for objective in _objectives(scenario):
        for code, order in _ORDERS.items():
            ways[code, objective.name] = _way(ground, zone, objective.shape, order)
        to_cover[objective.name] = shapely.shortest_line(zone, _cover_at(scenario, objective.shape))
        advance(1)
    return Camp(
        side,
        zone,
        near=as_area(zone.buffer(run, quad_segs=64) & ground.surface),
        unseen=dead[own] if own else None,
        hidden=as_area(dead[enemies] & zone) if enemies else None,
        ways=ways,
        to_cover=to_cover,
    )


def _way(ground: Ground, zone: Area, objective: Polygon, order: str) -> LineString | None:
    obstacles = ground.pieces if ground.rules.orders[order].avoids_terrain else ground.pieces[:0]
    return shortest_way(zone, objective, obstacles, ground.size)


def _cover_at(scenario: Scenario, objective: Polygon) -> GeometryCollection:
    """The pieces that give cover, are not narrow, and are in range of an objective, as far as they lie on the table."""
    ground = scenario.ground
    narrow = {problem.names[0] for problem in scenario.problems if problem.code == "terrain_narrow"}
    covering = (each for each in ground.terrain if ground.cover_of(each) != "none" and each.name not in narrow)
    pieces = shape_array(as_area(piece.shape & ground.surface) for piece in covering)
    in_range = at_most(shapely.distance(pieces, objective & ground.surface), longest_range(ground.rules))
    return GeometryCollection(list(pieces[in_range]))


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
    for objective, walk in camp.to_cover.items():
        yield ("walk_to_cover", objective), None if walk is None else walk.length


def _covers(ground: Ground) -> dict[str, Area]:
    """The ground that gives each cover. Where pieces overlap, the best counts, as it does for a formation."""
    worse, better = sorted(("light", "heavy"), key=ground.rules.cover.__getitem__)
    of = {
        cover: shapely.union_all([piece.shape for piece in ground.terrain if ground.cover_of(piece) == cover])
        for cover in (worse, better)
    }
    return {worse: as_area(of[worse] - of[better]), better: as_area(of[better])}


def _differ(first: float, second: float) -> bool:
    return abs(first - second) > max(UNEVEN * max(first, second), 100 * TOLERANCE)


def _tidy(value: float | None) -> float | None:
    """Rounded past the hair by which a way clears its corners, so that mirrored sides get the very same number."""
    return None if value is None else round(value, 6) + 0.0
