"""Where a formation can be shot, and with how many dice."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from shapely import MultiPolygon, Polygon

from samurai_sim.geometry.tolerance import Array
from samurai_sim.lab.grids import Grid, GridMap, Usual, Watcher, batches, counting
from samurai_sim.lab.probing import MovedFormation
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.rulings.aim import shooting_order
from samurai_sim.rulings.judge import Judge
from samurai_sim.rulings.stages.priority import FORBIDDEN, HIDDEN, SCREENED
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

_SPACING = Usual(0.25)


@dataclass(frozen=True, repr=False)
class ThreatMap(GridMap):
    """`dice[j, i]` may be aimed at the probe with its `at` on `(x[i], y[j])`, for a mean of `hits[j, i]` after cover.

    Both are -1 where it cannot stand. Of the cells where it takes no dice, those that are `screened` are seen and in
    range, but another target takes the shot. Those that are `hidden` are in a corridor and in range, but unseen.
    Those that are `forbidden` are seen and in range, but a special rule leaves no shot.
    """

    shooters: tuple[str, ...]
    probe: str
    facing: float
    order: str
    dice: Array = field(compare=False)
    hits: Array = field(compare=False)
    hidden: Array = field(compare=False)
    screened: Array = field(compare=False)
    forbidden: Array = field(compare=False)

    @cached_property
    def safe(self) -> Polygon | MultiPolygon:
        """The cells where the probe can stand and takes no dice, each a square about its point."""
        return self.area_of(self.dice == 0)


def threat_map(
    scenario: Scenario,
    shooters: Iterable[str] | str,
    probe: str,
    *,
    spacing: float | str | None = _SPACING,
    facing: float | str | None = None,
    order: str = "standard",
    progress: Watcher = True,
) -> ThreatMap:
    """For every place on a grid, the dice that those shooters are allowed to aim at the probe standing there.

    Parameters
    ----------
    scenario : Scenario
        The table, which must be legal.
    shooters : str or list of str
        The formations that shoot. Their dice add up. Any on the probe's own side is ignored.
    probe : str
        The formation that is lifted, and stood with the middle of its front on each point.
    spacing : float or str
        The distance between points, in UD or as a real length. Left out, it widens on a table too large for it.
    facing : float or str, optional
        The probe's bearing everywhere. By default, the one that it has.
    order : str
        The order under which they all shoot.
    progress : bool or callable
        Whether long work shows a bar. A function is called with the work done and its total instead.

    Examples
    --------
    >>> threat = ss.threat_map(ss.example("rulebook_example"), ["Shot"], probe="Horse", spacing=1)
    >>> threat.dice[:8, 10].tolist(), float(threat.hits[3, 10])
    ([0, -1, -1, 6, 6, 6, 6, -1], 3.0)
    """
    ground, row = legal_ground(scenario), scenario.row(probe)
    lifted = ground.bodies[row].formation
    given = readers.argument("shooters", readers.each(readers.name, "formations"), shooters)
    names = tuple(dict.fromkeys(scenario.formation(name).name for name in given))
    bearing = lifted.facing if facing is None else readers.argument("facing", readers.bearing, facing)
    order, _ = shooting_order(scenario.rules, order)
    watches = [
        _Watch(Judge(scenario, name, order), row)
        for name in names
        if scenario.formation(name).side_key != lifted.side_key
    ]
    if not watches:
        raise ScenarioError(Reason("error.no_enemy_shooter", name=lifted.name))

    grid = Grid(scenario, spacing, _SPACING)
    layers = _Layers(grid.size)
    with counting(Reason("threat.doing"), grid.size, progress) as advance:
        for cells in batches(scenario, grid.size, progress):
            tables = MovedFormation(scenario, row, grid.points(cells), bearing)
            layers.bar(cells[~tables.legal])
            for watch in watches:
                watch.add(layers, cells, tables)
            advance(len(cells))
    arrays = layers.finished()
    return ThreatMap(scenario, shooters=names, probe=lifted.name, facing=bearing, order=order, **grid.fields(**arrays))


class _Layers:
    def __init__(self, size: int) -> None:
        self.dice, self.hits = np.zeros(size, dtype=np.int32), np.zeros(size)
        self.hidden, self.screened, self.forbidden = np.zeros((3, size), dtype=bool)

    def bar(self, cells: Array) -> None:
        self.dice[cells] = self.hits[cells] = -1

    def finished(self) -> dict[str, Array]:
        self.screened &= self.dice == 0
        self.forbidden &= (self.dice == 0) & ~self.screened
        self.hidden &= (self.dice == 0) & ~self.screened & ~self.forbidden
        return vars(self)


class _Watch:
    """One shooter, with the enemies that might take its shot away from the probe."""

    def __init__(self, judge: Judge, probe: int) -> None:
        self.judge, self.probe = judge, np.array([probe])

    @cached_property
    def targets(self) -> Array:
        """The probe comes last."""
        others = self.judge.here(self.judge.enemies[self.judge.enemies != self.probe])
        return np.concatenate([self.judge.hopeful(others).target, self.probe])

    def add(self, layers: _Layers, cells: Array, tables: MovedFormation) -> None:
        judge = self.judge
        near = judge.hopeful(judge.pairs(tables, tables.legal.nonzero()[0], self.probe)).table
        if not len(near):
            return
        verdicts = judge.rule(judge.pairs(tables, near, self.targets))
        (ours,) = (verdicts.pairs.target == self.probe).nonzero()
        unseen = verdicts.pairs[ours[verdicts.status[ours] == HIDDEN]]
        # So far, they were only in the longest range that any special rule could give.
        layers.hidden[cells[(judge.hopeful(unseen) if judge.special.include("range") else unseen).table]] = True
        cells, shot = cells[near], verdicts.allowed.given[ours]
        layers.dice[cells[shot]] += verdicts.dice.given[ours[shot]]
        layers.hits[cells[shot]] += judge.mean_hits(verdicts, ours[shot])
        layers.screened[cells] |= verdicts.status[ours] == SCREENED
        layers.forbidden[cells] |= verdicts.status[ours] == FORBIDDEN
