"""Where a formation can be shot, and with how many dice."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from samurai_sim._late import Drawn
from samurai_sim.geometry.frames import blocks
from samurai_sim.geometry.shapes import as_area
from samurai_sim.geometry.tolerance import TOLERANCE, Array
from samurai_sim.lab.probing import BATCH, Probe, Watch
from samurai_sim.model import limits, readers
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.aim import ALLOWED, shooting_order
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason


@dataclass(frozen=True, repr=False)
class ThreatMap(Drawn):
    """`dice[j, i]` may be aimed at the probe with its `at` on `(x[i], y[j])`. It is -1 where it cannot stand."""

    scenario: Scenario
    shooters: tuple[str, ...]
    probe: str
    facing: float
    order: str
    spacing: float
    # The fields above decide these, so comparing them is enough.
    x: Array = field(compare=False)
    y: Array = field(compare=False)
    dice: Array = field(compare=False)

    @cached_property
    def safe(self) -> Polygon | MultiPolygon:
        """The cells where the probe can stand and takes no dice, each a square about its point."""
        return self.area_of(self.dice == 0)

    def area_of(self, cells: Array) -> Polygon | MultiPolygon:
        # Whole runs of cells on whole numbers merge quickly and exactly. Only then are they scaled.
        steps = np.diff(np.pad(cells, ((0, 0), (1, 1))).astype(np.int8))
        (row, start), (_, stop) = np.nonzero(steps == 1), np.nonzero(steps == -1)
        merged = shapely.union_all(shapely.box(start, row, stop, row + 1)).simplify(0)
        scaled = shapely.transform(merged, lambda corners: (corners - 0.5) * self.spacing)
        return as_area(scaled.intersection(self.scenario.ground.surface))


def threat_map(
    scenario: Scenario,
    shooters: Iterable[str] | str,
    probe: str,
    *,
    spacing: float = 0.25,
    facing: float | str | None = None,
    order: str = "standard",
) -> ThreatMap:
    """For every place on a grid, the dice that those shooters are allowed to aim at the probe standing there.

    >>> threat = ss.threat_map(ss.example("rulebook_example"), ["Shot"], probe="Horse", spacing=1)
    >>> threat.dice[:8, 10].tolist()
    [0, -1, -1, 6, 6, 6, 6, -1]
    """
    lifted = Probe(scenario, probe)
    given = readers.argument("shooters", readers.each(readers.name, "formations"), shooters)
    names = tuple(dict.fromkeys(scenario.body(name).formation.name for name in given))
    spacing = readers.argument("spacing", readers.size, spacing)
    facing = lifted.body.formation.facing if facing is None else readers.argument("facing", readers.bearing, facing)
    order, _ = shooting_order(scenario.rules, order)
    side = lifted.body.formation.side_key
    watches = [Watch(lifted, name, order) for name in names if scenario[name].side_key != side]
    if not watches:
        raise ScenarioError(Reason("error.no_enemy_shooter", name=lifted.name))

    columns, rows = (int((extent + TOLERANCE) / spacing) + 1 for extent in scenario.table)
    limits.hold("map_cells", columns * rows)
    x, y = np.arange(columns) * spacing, np.arange(rows) * spacing
    dice = np.empty(columns * rows, dtype=np.int32)
    for batch in blocks(len(dice), 1, BATCH):
        j, i = np.divmod(np.arange(*batch.indices(len(dice))), columns)
        poses = lifted.put(np.column_stack([x[i], y[j]]), facing)
        dice[batch] = np.where(poses.legal, 0, -1)
        for watch in watches:
            if len(near := watch.in_reach(poses)):
                status, rolled = watch.rule(poses, near)
                dice[batch.start + near] += rolled[:, -1] * np.isin(status[:, -1], ALLOWED)
    for array in (x, y, dice):
        array.flags.writeable = False
    return ThreatMap(scenario, names, lifted.name, facing, order, spacing, x, y, dice.reshape(rows, columns))
