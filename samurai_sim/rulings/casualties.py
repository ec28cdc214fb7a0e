"""What hits do to the table, once the rules say how many remove a base."""

from collections.abc import Mapping

import numpy as np
import shapely

from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.growing import grown, grown_outline
from samurai_sim.geometry.paths import Slider, segments_outside
from samurai_sim.geometry.tolerance import TOLERANCE, Array
from samurai_sim.model.scenario import Scenario
from samurai_sim.words.errors import RuleError
from samurai_sim.words.reasons import Reason

_FITS = (0.01 * TOLERANCE, 0.99 * TOLERANCE)
"""The tighter gives round numbers. The looser finds a place that only the tolerance makes large enough."""


def after_hits(table: Scenario, hits: Mapping[str, int]) -> Scenario:
    """Each formation carries its new hits. One with no base left is taken off, and its attackers leave any edge."""
    if not table.rules.hits_per_base or not any(hits.values()):
        return table
    table = table.with_hits({name: table.formation(name).hits + taken for name, taken in hits.items()})
    if not (destroyed := [name for name in hits if not table.standing(name)]):
        return table
    table = table.remove(*destroyed)
    while table.errors:  # only straddles, and each slide mends one formation for good
        table = _off_the_edge(table, *table.errors[0].names)
    return table


def _off_the_edge(table: Scenario, name: str, piece: str) -> Scenario:
    """The table once that formation has taken the shortest slide to a legal place."""
    for inset in _FITS:
        if (path := _shortest_slide(table, name, inset)) is not None:
            after = table.change(name, at=as_point(path[-1].round(7) + 0.0))
            if not any(name in error.names for error in after.errors):
                return after
    raise RuleError(Reason("error.left_astride", name=name, piece=piece))


def _shortest_slide(table: Scenario, name: str, inset: float) -> Array | None:
    """Round the other formations, to where it is on the table and astride nothing."""
    ground, row, body = table.ground, table.row(name), table.body(name)
    parts, others = body.layout.parts(body.formation.facing, inset), np.arange(len(ground.bodies)) != row
    astride = shapely.union_all([grown_outline(piece, parts) for piece in ground.pieces])
    on_table = shapely.box(*-parts.min(axis=(0, 1)), *(ground.size - parts.max(axis=(0, 1))))
    taken = (grown(shape, parts) for shape in ground.solids.shapes[others])
    goals = segments_outside(astride.boundary.intersection(on_table), taken)
    solid = np.concatenate([np.zeros(len(ground.pieces), dtype=bool), others])
    slider = Slider(body.layout.parts(body.formation.facing), ground.tree, solid, ground.size)
    return slider.route(np.array(body.formation.at), goals).points
