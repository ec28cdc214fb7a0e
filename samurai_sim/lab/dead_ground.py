"""The ground that some observers cannot see."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import hypot

import shapely
from shapely import MultiPolygon, Polygon

from samurai_sim._late import Drawn
from samurai_sim.geometry.shadows import shadows
from samurai_sim.geometry.shapes import without_hairlines
from samurai_sim.lab.grids import Watcher, counting
from samurai_sim.model import readers
from samurai_sim.model.ground import Ground
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.words import spelling
from samurai_sim.words.errors import ScenarioError, UnknownNameError
from samurai_sim.words.reasons import Reason


@dataclass(frozen=True, repr=False)
class DeadGround(Drawn):
    """The `area` of the table that none of the `observers` can see, as a Shapely shape."""

    scenario: Scenario
    observers: tuple[str, ...]
    area: Polygon | MultiPolygon

    @property
    def share(self) -> float:
        """How much of the table is dead, from 0 to 1."""
        return self.area.area / self.scenario.ground.surface.area


def dead_ground(scenario: Scenario, observers: Iterable[str] | str, *, progress: Watcher = True) -> DeadGround:
    """Find exactly the ground that is hidden from every one of some formations.

    A point is dead to an observer if the line from the observer's centre to it touches a piece that blocks sight
    and holds neither of them. The rules' `sight` and own functions play no part, and formations hide nothing.

    Parameters
    ----------
    scenario
        A legal table.
    observers
        The names of formations, or the name of one side for all of its formations.
    progress
        Whether long work shows a bar. A function is called with the work done and its total instead.

    Examples
    --------
    >>> dead = ss.dead_ground(ss.example("wood_between"), ["Shot"])
    >>> dead.area.contains(dead.scenario.footprint("Spears").centroid), 0 < dead.share < 1
    (True, True)
    """
    ground = legal_ground(scenario)
    rows = _observers(scenario, observers)
    with counting(Reason("dead.doing"), len(rows) * steps_per_observer(ground), progress) as advance:
        return DeadGround(scenario, tuple(ground.names[row] for row in rows), dead_to(ground, rows, advance))


def steps_per_observer(ground: Ground) -> int:
    """The work that `dead_to` counts: a step for each piece, and one to put their shadows together."""
    return len(ground.pieces) + 1


def dead_to(ground: Ground, rows: Sequence[int], advance: Callable[[int], None]) -> Polygon | MultiPolygon:
    """The part of the table that is dead to all of those formations."""
    dead: Polygon | MultiPolygon = ground.surface
    for row in rows:
        blocking = ground.opaque[: len(ground.pieces)].copy()
        blocking[ground.placement.occupied.get(row, [])] = False
        hidden = []
        for shadow in shadows(ground.solids.centres[row], ground.pieces[blocking], hypot(*ground.size)):
            hidden.append(shadow)
            advance(1)
        dead = without_hairlines(dead.intersection(shapely.union_all(hidden)))
        advance(steps_per_observer(ground) - len(hidden))
    return dead


def _observers(scenario: Scenario, given: Iterable[str] | str) -> list[int]:
    """Where a side and a formation have one name, it means the side on its own, and the formation in a list."""
    ground = scenario.ground
    names = readers.argument("observers", readers.each(readers.name, "formations"), given)
    if not names:
        raise ScenarioError(Reason("error.no_observers"))
    if len(names) == 1 and (isinstance(given, str) or names[0] not in ground.row):
        wanted = spelling.squash(names[0])
        if side := [row for row, each in enumerate(scenario.formations) if spelling.squash(each.side) == wanted]:
            return side
        if names[0] not in scenario:
            known = dict.fromkeys([*ground.names, *(each.side for each in scenario.formations)])
            raise UnknownNameError(spelling.unknown("name", names[0], known))
    return list(dict.fromkeys(map(scenario.row, names)))
