"""Moving and turning one thing."""

import numpy as np

from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model.formation import Formation
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain, Zone

Thing = Formation | Terrain | Zone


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
