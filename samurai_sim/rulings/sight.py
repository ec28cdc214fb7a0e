"""Who sees whom."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely import LineString

from samurai_sim._late import Drawn
from samurai_sim.geometry import visibility
from samurai_sim.geometry.tolerance import Array, Solids, touch
from samurai_sim.geometry.visibility import Obstacles
from samurai_sim.model.ground import Ground, Standing, grouped
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

_READINGS = {"centre": visibility.centre_lines, "any": visibility.any_lines, "whole": visibility.open_hull_lines}


@dataclass(frozen=True, repr=False)
class Sight(Drawn):
    """Whether two formations see each other: a clear `line` as proof, or what they are `blocked_by`."""

    names: tuple[str, str]
    line: LineString | None
    scenario: Scenario

    @cached_property
    def blocked_by(self) -> tuple[str, ...]:
        return () if self.visible else blockers(*_question(self.scenario, *self.names))[0]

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


def sight(scenario: Scenario, first: str, second: str) -> Sight:
    """Rule on whether two formations see each other, under the scenario's reading of sight.

    >>> view = ss.sight(ss.example("wood_between"), "Shot", "Spears")
    >>> view.visible, view.blocked_by
    (False, ('Wood',))
    """
    (line,) = sight_lines(*_question(scenario, first, second))
    return Sight((scenario[first].name, scenario[second].name), line, scenario)


def _question(scenario: Scenario, first: str, second: str) -> tuple[Ground, int, Solids, Obstacles]:
    ground = legal_ground(scenario)
    eye, row = scenario.row(first), scenario.row(second)
    if eye == row:
        raise ScenarioError(Reason("error.same_formation", name=ground.names[eye]))
    rows = np.array([row])
    return ground, eye, ground.bodies[row].solid, obstacles_between(ground, eye, ground.standing, rows, rows)


def obstacles_between(ground: Ground, eye: int, standing: Standing, rows: Array, who: Array) -> Obstacles:
    """What blocks between the eye and each of those rows of `standing`, which stand for the formations `who`.

    A formation in a piece sees out and is seen, so a piece that either one stands in is ignored.
    """
    blocking, occupied = ground.opaque[None].repeat(len(rows), axis=0), standing.occupied
    for question, (row, formation) in enumerate(zip(rows.tolist(), who.tolist(), strict=True)):
        for index in (*occupied.get(row, ()), len(ground.pieces) + formation):
            blocking[question, index] = False
    for index in (*ground.standing.occupied.get(eye, ()), len(ground.pieces) + eye):
        blocking[:, index] = False
    return Obstacles(ground.tree, blocking)


def sight_lines(ground: Ground, eye: int, others: Solids, obstacles: Obstacles) -> Array:
    """A clear line from the eye to each footprint that it sees, and None for each that it does not."""
    solid = ground.bodies[eye].solid
    lines = _READINGS[ground.rules.sight](solid, others, obstacles)
    (hidden,) = shapely.is_missing(lines).nonzero()
    # Formations that touch always see each other, if only at the point where they touch.
    for row in hidden[touch(solid.shapes, others.shapes[hidden])] if len(hidden) else ():
        (line,) = visibility.any_lines(solid, others[[row]], obstacles[[row]])
        lines[row] = line or shapely.shortest_line(solid.shapes[0], others.shapes[row])
    return lines


def blockers(ground: Ground, eye: int, others: Solids, obstacles: Obstacles) -> list[tuple[str, ...]]:
    """For each footprint, the names of what blocks the centre line or, under the other readings, the hull."""
    solid = ground.bodies[eye].solid
    if ground.rules.sight == "centre":
        between = visibility.between_centres(solid, others)
    else:
        between = visibility.joint_hulls(solid.shapes, others.shapes)
    found = grouped(np.array(obstacles.touching(between)))
    return [tuple(sorted(map(ground.name_in_tree, found[row]))) for row in range(len(others))]
