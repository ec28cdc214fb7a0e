"""The drawings of dead ground and of a map's fairness. The table is the caller's to draw."""

import shapely

from samurai_sim.geometry.shapes import edges_of, lines_of
from samurai_sim.lab.dead_ground import DeadGround
from samurai_sim.lab.fairness import Camp, Fairness
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.words.reasons import say


def draw_dead_ground(drawing: Drawing, dead: DeadGround) -> None:
    _draw_shadow(drawing, dead.area, say("dead.legend"))
    for name in dead.observers:
        body = dead.scenario.body(name)
        drawing.shape(
            "priority", body.shape.buffer(3 * drawing.unit, join_style="mitre"), name, key=say("dead.observer")
        )
        drawing.mark("spot", body.centre, name, key=say("dead.legend_eye"))


def draw_fairness(drawing: Drawing, fair: Fairness) -> None:
    """For each side: what is near its zone, what of it is hidden, its run to each objective, and its walk to cover."""
    edge = fair.scenario.ground.surface.exterior.buffer(drawing.point / 10)
    for camp in fair.camps:
        limit = shapely.line_merge(camp.near.boundary.difference(edge)) if camp.near else None
        if limit:
            drawing.shape("range", limit, key=say("fair.legend_near", run=float(fair.run)))
            text = say("fair.label_near", side=camp.side, run=float(fair.run))
            drawing.label("range_label", text, limit, topic=camp.side)
        if camp.hidden:
            _draw_shadow(drawing, camp.hidden, say("fair.legend_hidden"))
        _draw_ways(drawing, camp)


def _draw_shadow(drawing: Drawing, area: shapely.Geometry, key: str) -> None:
    drawing.shape("unseen", area, key=key)
    drawing.shape("shadow_edge", shapely.boundary(area))


def _draw_ways(drawing: Drawing, camp: Camp) -> None:
    runs = {objective: way for (code, objective), way in camp.ways.items() if code == "run"}
    for role, kind, ways in (("path", "run", runs), ("slide", "cover", camp.to_cover)):
        # Two objectives may have the same cover, and so the same walk to it.
        for way, objective in {way: objective for objective, way in ways.items()}.items():
            if way is not None and way.length > drawing.point:
                drawing.arrow(role, way.coords, objective, key=say(f"fair.legend_{kind}"))
                text = say(f"fair.label_{kind}", side=camp.side, length=round(way.length, 4))
                longest = max(lines_of(edges_of(way)), key=shapely.length)  # a label on a bend would hide it
                drawing.label("measure_label", text, longest.centroid, objective, topic=camp.side)
