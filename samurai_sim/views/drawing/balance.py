"""The drawings of dead ground and of a map's fairness. The table is the caller's to draw."""

import shapely

from samurai_sim.geometry.shapes import edges_of, lines_of
from samurai_sim.lab.dead_ground import DeadGround
from samurai_sim.lab.fairness import Camp, Fairness
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.words.reasons import length, say, term


def draw_dead_ground(drawing: Drawing, dead: DeadGround) -> None:
    _draw_shadow(drawing, dead.area, say("dead.legend"))
    for name in dead.observers:
        body = dead.scenario.body(name)
        drawing.shape(
            "priority", body.shape.buffer(3 * drawing.unit, join_style="mitre"), name, key=say("dead.observer")
        )
        drawing.mark("spot", body.centre, name, key=say("dead.legend_eye"))


def draw_fairness(drawing: Drawing, fair: Fairness) -> None:
    """For each side: how far one run goes, what of its zone is hidden, and its run to each objective."""
    edge = fair.scenario.ground.surface.exterior.buffer(drawing.point / 10)
    for camp in fair.camps:
        limit = shapely.line_merge(camp.near.boundary.difference(edge)) if camp.near else None
        if limit:
            drawing.shape("range", limit, key=say("fair.legend_near", run=float(fair.run)))
            drawing.label("range_label", say("fair.label_near", side=camp.side), limit, topic=camp.side)
        if camp.hidden:
            _draw_shadow(drawing, camp.hidden, say("fair.legend_hidden"))
        _draw_ways(drawing, camp)


def _draw_shadow(drawing: Drawing, area: shapely.Geometry, key: str) -> None:
    drawing.shape("unseen", area, key=key)
    drawing.shape("shadow_edge", shapely.boundary(area))


def _draw_ways(drawing: Drawing, camp: Camp) -> None:
    for (code, objective), way in camp.ways.items():
        if code == "run" and way is not None and way.length > drawing.point:
            drawing.arrow("path", way.coords, objective, key=say("fair.legend_run"))
            text = say("form.named", name=term("side", camp.side), why=length(round(way.length, 4)))
            longest = max(lines_of(edges_of(way)), key=shapely.length)  # a label on a bend would hide it
            drawing.label("measure_label", text, longest.centroid, objective, topic=camp.side)
