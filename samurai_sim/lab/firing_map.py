"""Where a formation should stand to shoot, and which way it should face."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import shapely

from samurai_sim.geometry.frames import as_point, norm
from samurai_sim.geometry.tolerance import Array, Point, touch
from samurai_sim.lab.grids import Grid, GridMap, Usual, Watcher, batches, counting
from samurai_sim.lab.probing import MovedFormation
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.judge import Judge
from samurai_sim.rulings.shooting import shoot
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

_SPACING = Usual(0.5)
_FACINGS = tuple(float(bearing) for bearing in range(0, 360, 30))
_FEW = 3


class Place(NamedTuple):
    """A good place to shoot from, with the target that gives its mean hits."""

    at: Point
    facing: float
    hits: float
    target: str
    dice: int


@dataclass(frozen=True, repr=False)
class FiringMap(GridMap):
    """With the shooter's `at` on `(x[i], y[j])`, `hits[j, i]` is the best mean hits on a target that it may shoot.

    `facing[j, i]` is the first of the `facings` that gives them. Where the shooter can stand at none of them, `hits`
    is -1 and `facing` is NaN.
    """

    shooter: str
    facings: tuple[float, ...]
    within: str | None
    order: str
    hits: Array = field(compare=False)
    facing: Array = field(compare=False)

    @cached_property
    def best(self) -> tuple[Place, ...]:
        """The best few places, well apart. Among equals, those come first that are farthest from any enemy."""
        j, i = np.nonzero(self.hits > 0)
        points, hits, ground = np.column_stack([self.x[i], self.y[j]]), self.hits[j, i], self.scenario.ground
        row = self.scenario.row(self.shooter)
        enemies = shapely.multipolygons(ground.solids.shapes[ground.sides != ground.sides[row]])
        left, places = np.ones(len(hits), dtype=bool), list[Place]()
        while left.any() and len(places) < _FEW:
            (equals,) = (left & (hits == hits[left].max())).nonzero()
            chosen = equals[shapely.distance(enemies, shapely.points(points[equals])).round(6).argmax()]
            places.append(self._place(points[chosen], float(self.facing[j[chosen], i[chosen]])))
            left &= norm(points - points[chosen]) > 3 * ground.radii[row]
        return tuple(places)

    def _place(self, at: Array, facing: float) -> Place:
        shot = shoot(self.scenario.change(self.shooter, at=at, facing=facing), self.shooter, order=self.order)
        target = max((target for target in shot if target.allowed), key=lambda target: target.mean_hits)
        return Place(as_point(at.round(9)), facing, target.mean_hits, target.name, target.dice)


def firing_map(
    scenario: Scenario,
    shooter: str,
    *,
    spacing: float | str | None = _SPACING,
    facings: Iterable[float | str] | float | str | None = None,
    within: str | None = None,
    order: str = "standard",
    progress: Watcher = True,
) -> FiringMap:
    """For every place on a grid, the best mean hits that a formation could score from there, and which way to face.

    Parameters
    ----------
    scenario : Scenario
        The table, which must be legal. Everything but the shooter stays where it is.
    shooter : str
        The formation that is lifted, and stood with the middle of its front on each point.
    spacing : float or str
        The distance between points, in UD or as a real length. Left out, it widens on a table too large for it.
    facings : list of float or str, optional
        The bearings to try at each point. By default, every 30 degrees.
    within : str, optional
        A zone, or a piece, that must hold the whole formation.
    order : str
        The order under which it shoots.
    progress : bool or callable
        Whether long work shows a bar. A function is called with the work done and its total instead.

    Examples
    --------
    >>> found = ss.firing_map(ss.example("rulebook_example"), "Shot", spacing=1, facings=[0])
    >>> found.hits[:8, 10].tolist()
    [-1.0, -1.0, 2.5, 3.0, 3.0, 3.0, 3.0, -1.0]
    """
    judge = Judge(scenario, shooter, order)
    name = judge.aim.body.formation.name
    bearings = _FACINGS if facings is None else readers.argument("facings", _read_facings, facings)
    within = readers.argument("within", readers.optional(lambda given: _read_zone(scenario, given)), within)
    grid = Grid(scenario, spacing, _SPACING)
    search = _Search(judge, grid, None if within is None else scenario.footprint(within))
    with counting(Reason("firing.doing"), len(search.cells) * len(bearings), progress) as advance:
        for batch in batches(scenario, len(search.cells), progress):
            for bearing in bearings:
                search.try_facing(search.cells[batch], bearing)
                advance(len(batch))
    arrays = grid.fields(hits=search.hits, facing=search.facing)
    return FiringMap(scenario, shooter=name, facings=bearings, within=within, order=judge.order, **arrays)


class _Search:
    """The best found so far in each cell."""

    def __init__(self, judge: Judge, grid: Grid, zone: shapely.Geometry | None) -> None:
        self.judge, self.grid, self.zone = judge, grid, zone
        self.hits, self.facing, self.cells = np.full(grid.size, -1.0), np.full(grid.size, np.nan), np.arange(grid.size)
        if zone is not None:
            self.zone = shapely.from_wkb(
                shapely.to_wkb(zone)
            )  # a copy, as preparing it is not safe while another thread reads it
            shapely.prepare(self.zone)
            near = [
                touch(self.zone, shapely.points(grid.points(cells)))
                for cells in batches(judge.scenario, grid.size, False)
            ]
            self.cells = self.cells[np.concatenate(near)]

    def try_facing(self, cells: Array, bearing: float) -> None:
        judge, points = self.judge, self.grid.points(cells)
        everywhere = MovedFormation(judge.scenario, judge.aim.row, points, bearing)
        hopeful = judge.hopeful(judge.pairs(everywhere, np.arange(len(cells)), judge.enemies), roughly=True)
        # With nobody in reach, a cell needs one facing at which to stand, and no more.
        wanted = self.hits[cells] < 0
        wanted[hopeful.table] = True
        if not wanted.any():
            return
        tables, cells = MovedFormation(judge.scenario, judge.aim.row, points[wanted], bearing), cells[wanted]
        legal = tables.legal if self.zone is None else tables.legal & shapely.covers(self.zone, tables.footprints.cores)
        pairs = hopeful.on(tables, (wanted.cumsum() - 1)[hopeful.table])
        verdicts = judge.rule(pairs[legal[pairs.table]])
        (allowed,) = verdicts.allowed.given.nonzero()
        hits = np.where(legal, 0.0, -1.0)
        np.maximum.at(hits, verdicts.pairs.table[allowed], judge.mean_hits(verdicts, allowed))
        better = hits > self.hits[cells]
        self.hits[cells[better]], self.facing[cells[better]] = hits[better], bearing


def _read_facings(given: Any) -> tuple[float, ...]:
    bearings = readers.each(readers.bearing, "facings")([given] if isinstance(given, Real) else given)
    if not bearings:
        raise ScenarioError(Reason("error.no_facings"))
    return tuple(dict.fromkeys(bearings))


def _read_zone(scenario: Scenario, given: Any) -> str:
    name = scenario[readers.name(given)].name
    if name in scenario.ground.row:
        raise ScenarioError(Reason("error.within_formation", name=name))
    return name
