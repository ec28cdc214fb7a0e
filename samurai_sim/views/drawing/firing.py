"""What the picture of a firing map shows."""

from collections.abc import Iterator

import numpy as np
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import place
from samurai_sim.lab.firing import FiringMap
from samurai_sim.model.ground import Body
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.shades import MOST_SHADES, draw_shades, to_tenths
from samurai_sim.views.drawing.table import draw_ghost
from samurai_sim.words.reasons import number, say


def draw_fire(drawing: Drawing, found: FiringMap) -> None:
    """The mean hits from each point, and the best places. The caller draws the table."""
    if not found.within:  # else it would be most of the table, and the zone's own line says as much
        drawing.shape("barred", found.area_of(found.hits < 0), key=say("firing.barred", name=found.shooter))
    draw_shades(drawing, list(_shades(found)))
    drawing.shape("contour", found.area_of(found.hits > 0).boundary)
    formation = found.scenario[found.shooter]
    for rank, best in enumerate(found.best, 1):
        body = Body.of(formation.changed({"at": best.at, "facing": best.facing}), found.scenario.rules)
        draw_ghost(drawing, body, say("firing.best"))
        drawing.arrow("slide", [best.at, place((0, 20 * drawing.unit), best.at, best.facing)], key="")
        title, score = say("firing.rank", number=rank), say("firing.place", hits=best.hits, target=best.target)
        drawing.label("allowed_label", f"{title}\n{score}", body.shape, short=title, topic=f"place {rank}")


def _shades(found: FiringMap) -> Iterator[tuple[str, BaseGeometry]]:
    """The best level has a shade to itself, and the others share the rest."""
    hits = to_tenths(found.hits)
    levels = np.unique(hits[found.hits > 0])
    lesser = np.array_split(levels[:-1], min(len(levels) - 1, MOST_SHADES - 1)) if len(levels) > 1 else []
    for group in [*lesser, levels[-1:]] if len(levels) else []:
        code = "firing.hits" if len(group) == 1 else "firing.hits_between"
        text = say(code, hits=float(group[0]), least=number(group[0]), most=float(group[-1]))
        yield text, found.area_of(np.isin(hits, group) & (found.hits > 0))
