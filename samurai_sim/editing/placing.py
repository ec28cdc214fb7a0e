"""Moving and turning a thing, and finding a new one some room."""

import numpy as np
import shapely

from samurai_sim.editing.snap_offsets import shifted
from samurai_sim.editing.snapping import GRID
from samurai_sim.geometry.frames import as_point, norm
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model.formation import Formation
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain, Zone

Thing = Formation | Terrain | Zone

_SEARCH = np.mgrid[-12:13, -12:13].reshape(2, -1).T
_NEAREST_FIRST = _SEARCH[norm(_SEARCH).argsort(kind="stable")]


def bearing_of(thing: Thing) -> float:
    return thing.facing if isinstance(thing, Formation) else thing.turn


def centre_of(scenario: Scenario, name: str) -> Point:
    """What a thing turns about."""
    thing = scenario[name]
    return as_point(scenario.body(name).centre) if isinstance(thing, Formation) else thing.at


def moved(scenario: Scenario, name: str, at: Point) -> Scenario:
    return scenario if np.allclose(at, scenario[name].at, rtol=0, atol=1e-9) else scenario.change(name, at=at)


def turned(scenario: Scenario, name: str, bearing: float) -> Scenario:
    """With that thing turned about its centre, to that bearing."""
    thing, bearing = scenario[name], round(bearing % 360, 9)
    if bearing == round(bearing_of(thing) % 360, 9):
        return scenario
    if not isinstance(thing, Formation):
        return scenario.change(name, turn=bearing)
    body = scenario.body(name)
    return scenario.change(name, at=body.at_for(body.centre, bearing).round(4), facing=bearing)


def with_room_for(scenario: Scenario, thing: Thing) -> Scenario:
    """With the thing added at the nearest place where it is on nothing else, if there is one close by."""
    added = scenario.add(thing)
    shape, ground = added.footprint(thing.name), scenario.ground
    if isinstance(thing, Zone):  # it may lie over anything, but a copy should show beside its original
        return added.change(thing.name, at=np.add(thing.at, (1, -1)).round(9))
    for offset in _NEAREST_FIRST:
        trial = shifted(shape, offset)
        on_table = ground.surface.covers(trial if isinstance(thing, Formation) else shapely.centroid(trial))
        if on_table and not len(ground.tree.query(trial, "dwithin", GRID)):
            return moved(added, thing.name, as_point((thing.at + offset).round(9)))
    return added
