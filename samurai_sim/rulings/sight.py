"""Who sees whom."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely import LineString

from samurai_sim._late import Drawn
from samurai_sim.geometry import visibility
from samurai_sim.geometry.obstacles import Obstacles
from samurai_sim.geometry.tolerance import Array, Solids, touch
from samurai_sim.model.ground import Ground, grouped
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason


@dataclass(frozen=True)
class SightReading:
    """One way to read "between": how it finds clear lines, and the ground whose obstacles it blames."""

    clear_lines: Callable[[Solids, Solids, Obstacles], Array]
    between: Callable[[Solids, Solids], Array]

    def lines(self, body: Solids, eye: Solids, others: Solids, obstacles: Obstacles) -> Array:
        """A clear line to each footprint that a body sees from its eye, and None for each that it does not."""
        lines = self.clear_lines(eye, others, obstacles)
        (hidden,) = shapely.is_missing(lines).nonzero()
        # Formations that touch always see each other, if only at the point where they touch.
        for row in hidden[touch(visibility.eye_for(body, hidden).shapes, others.shapes[hidden])] if len(hidden) else ():
            own = visibility.eye_for(body, [row])
            (line,) = visibility.any_lines(own, others[[row]], obstacles[[row]])
            lines[row] = line or shapely.shortest_line(own.shapes[0], others.shapes[row])
        return lines

    def blockers(self, ground: Ground, eye: Solids, others: Solids, obstacles: Obstacles) -> list[tuple[str, ...]]:
        """For each footprint, the names of what stands between it and the eye."""
        found = grouped(np.array(obstacles.touching(self.between(eye, others))))
        return [tuple(sorted(map(ground.name_in_tree, found[row]))) for row in range(len(others))]

    def tested(self, eye: Solids, other: Solids) -> LineString:
        """The line, or the outline of the ground, that was tested for one footprint."""
        (between,) = self.between(eye, other)
        return between if isinstance(between, LineString) else between.boundary


SIGHT_READINGS = {
    "centre": SightReading(visibility.centre_lines, visibility.between_centres),
    "any": SightReading(visibility.any_lines, visibility.between_outlines),
    "whole": SightReading(visibility.open_hull_lines, visibility.between_outlines),
}


@dataclass(frozen=True, repr=False)
class Sight(Drawn):
    """Whether two formations see each other: a clear `line` as proof, or what they are `blocked_by`."""

    names: tuple[str, str]
    line: LineString | None
    scenario: Scenario

    _internal = ("tested", "why")

    @cached_property
    def blocked_by(self) -> tuple[str, ...]:
        if self.visible:
            return ()
        return self._reading.blockers(self.scenario.ground, *_question(self.scenario, *self.names))[0]

    @property
    def tested(self) -> LineString | None:
        """The line, or the outline of the ground, that is blocked. It is None if they see each other."""
        return None if self.visible else self._reading.tested(*(self.scenario.body(n).solid for n in self.names))

    @property
    def visible(self) -> bool:
        return self.line is not None

    @property
    def reason(self) -> str:
        return str(self.why)

    @property
    def why(self) -> Reason:
        if self.visible and touch(*map(self.scenario.footprint, self.names)):
            return Reason("sight.touching")
        return Reason(f"sight.{'clear' if self.visible else 'blocked'}_{self.scenario.rules.sight}", by=self.blocked_by)

    @property
    def _reading(self) -> SightReading:
        return SIGHT_READINGS[self.scenario.rules.sight]


def sight(scenario: Scenario, first: str, second: str) -> Sight:
    """Rule on whether two formations see each other, under the scenario's reading of sight.

    The answer is the same both ways round. So it takes no notice of what belongs to a shot alone: `sight_from`,
    `friends_block` and an own `sight` function.

    Parameters
    ----------
    scenario : Scenario
        The table, which must be legal.
    first, second : str
        The names of two formations, of any sides.

    Examples
    --------
    >>> view = ss.sight(ss.example("wood_between"), "Shot", "Spears")
    >>> view.visible, view.blocked_by
    (False, ('Wood',))
    """
    eye, other, obstacles = _question(scenario, first, second)
    (line,) = SIGHT_READINGS[scenario.rules.sight].lines(eye, eye, other, obstacles)
    return Sight((scenario[first].name, scenario[second].name), line, scenario)


def _question(scenario: Scenario, first: str, second: str) -> tuple[Solids, Solids, Obstacles]:
    ground = legal_ground(scenario)
    eye, row = scenario.row(first), scenario.row(second)
    if eye == row:
        raise ScenarioError(Reason("error.same_formation", name=ground.names[eye]))
    obstacles = Obstacles(ground.opaque_tree, blocking_between(ground, eye, np.array([row])))
    return ground.bodies[eye].solid, ground.bodies[row].solid, obstacles


def blocking_between(ground: Ground, eye: int, rows: Array, lifted: int = -1) -> Array:
    """Which shapes of the ground's tree block between the eye and each of those formations.

    A formation in a piece sees out and is seen, so a piece that either one stands in is ignored. The formation
    `lifted` is taken to stand in none.
    """
    blocking, pieces = ground.opaque[None].repeat(len(rows), axis=0), len(ground.pieces)
    for row in {eye, *rows.tolist()}:
        asked = slice(None) if row == eye or len(rows) == 1 else rows == row
        for index in (pieces + row, *(() if row == lifted else ground.placement.occupied.get(row, ()))):
            blocking[asked, index] = False
    return blocking
