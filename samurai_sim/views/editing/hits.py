"""What lies under the pointer."""

import shapely

from samurai_sim.geometry.tolerance import Point
from samurai_sim.model.scenario import Scenario


def thing_at(scenario: Scenario, point: Point, reach: float, *, zones: bool = True) -> str | None:
    """The nearest formation within `reach` or, failing that, the smallest piece, or the smallest zone.

    A zone's outline comes before a piece's inside, or an objective in a wood could never be picked.
    """
    pointer, marked = shapely.Point(point), scenario.zones if zones else ()
    layers = (
        {formation.name: scenario.footprint(formation.name) for formation in scenario.formations},
        {zone.name: zone.shape.boundary for zone in marked},
        {piece.name: piece.shape for piece in scenario.terrain},
        {zone.name: zone.shape for zone in marked},
    )
    for layer in layers:
        shapes = list(layer.values())
        found = zip(shapely.distance(shapes, pointer), shapely.area(shapes), layer, strict=True)
        if near := [each for each in found if each[0] <= reach]:
            return min(near)[2]
    return None
