"""A map's fairness: its words, its JSON, its drawing and its figure."""

from __future__ import annotations

from typing import TYPE_CHECKING

import shapely

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.framing import frame_round
from samurai_sim.drawing.table import draw_table
from samurai_sim.geometry.shapes import edges_of, lines_of
from samurai_sim.lab.fairness import UNEVEN, Camp, Fairness, Measure, longest_range
from samurai_sim.views.dead_ground import draw_shadow, share
from samurai_sim.views.registry import present
from samurai_sim.views.report import Record, Report, Table, fields
from samurai_sim.words.reasons import Reason, say, term

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def fair_title(fair: Fairness) -> str:
    return say("fair.title", sides=tuple(term("side", side) for side in fair.sides))


def measure_name(fair: Fairness, measure: Measure) -> Reason:
    return Reason(f"measure.{measure.code}", objective=measure.objective, run=float(fair.run))


def measures_table(fair: Fairness) -> Table:
    rows = [
        [
            str(measure_name(fair, each)),
            *(_cell(each, value) for value in each.values),
            say("fair.uneven", sides=_favoured(fair, each)) if each.uneven else "",
        ]
        for each in fair.measures
    ]
    return Table(
        [term("column", "measure"), *(term("side", side) for side in fair.sides), ""],
        rows,
        f"l{'r' * len(fair.sides)}l",
    )


def verdict(fair: Fairness) -> str:
    if len(fair.sides) == 1:
        return say("fair.one_side", side=fair.sides[0])
    count = len(fair.uneven)
    return say("fair.some" if count else "fair.none", count=count, total=len(fair.measures), margin=100 * UNEVEN)


def warning_lines(fair: Fairness) -> list[str]:
    return [say("fair.without_zone", side=side) for side in fair.without_zone]


def uneven_lines(fair: Fairness) -> list[str]:
    """Any warning, the verdict, and then each uneven measure with whom it favours and every side's figure."""
    lines = [*warning_lines(fair), verdict(fair)]
    for each in (each for each in fair.measures if each.uneven):
        cells = zip(fair.sides, each.values, strict=True)
        figures = tuple(Reason("fair.figure", side=side, value=_cell(each, value)) for side, value in cells)
        lines.append(say("fair.line", measure=measure_name(fair, each), sides=_favoured(fair, each), figures=figures))
    return lines


def method_lines(fair: Fairness) -> list[str]:
    """How each measure that is shown was made."""
    methods = ["zone", "cover", "near"]
    has_objective = any(each.objective is not None for each in fair.measures)
    if has_objective:
        orders = fair.scenario.rules.orders
        methods += ["walk_round" if orders["standard"].avoids_terrain else "walk"]
        methods += ["run" if orders["run"].avoids_terrain else "run_straight"]
    if fair.scenario.formations:
        methods += ["seen", "hidden"]
    if has_objective:
        methods += ["walk_to_cover"]
    lengths = {"run": float(fair.run), "range": float(longest_range(fair.scenario.rules))}
    return [say(f"fair_method.{method}", **lengths) for method in methods]


def _favoured(fair: Fairness, measure: Measure) -> tuple[str, ...]:
    return tuple(term("side", side) for side in measure.favoured(fair.sides))


def _cell(measure: Measure, value: float | None) -> str:
    if value is None:
        if measure.code == "walk_to_cover":
            return say("fair.no_cover")
        return "–" if measure.objective is None else say("fair.no_way")
    if measure.code in ("seen", "hidden"):
        return share(value)
    if measure.objective is None:
        return say("fair.area", value=value)
    # A way clears its corners by a hair, which is no difference to show.
    return say("form.length", value=round(value, 4))


def _report(fair: Fairness) -> Report:
    methods = [say("fair.methods"), *method_lines(fair)]
    return Report(fair_title(fair), warning_lines(fair), measures_table(fair), [verdict(fair)], methods)


def _record(fair: Fairness) -> Record:
    return fields(fair, "sides run rows uneven favours without_zone")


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
            draw_shadow(drawing, camp.hidden, say("fair.legend_hidden"))
        _draw_ways(drawing, camp)


def _draw_ways(drawing: Drawing, camp: Camp) -> None:
    runs = {objective: way for (code, objective), way in camp.ways.items() if code == "run"}
    for role, words, kind, ways in (("path", "measure_label", "run", runs), ("slide", "label", "cover", camp.to_cover)):
        # Two objectives may have the same cover, and so the same walk to it.
        for way, objective in {way: objective for objective, way in ways.items()}.items():
            if way is not None and way.length > drawing.point:
                drawing.arrow(role, way.coords, objective, key=say(f"fair.legend_{kind}"))
                text = say(f"fair.label_{kind}", side=camp.side, length=round(way.length, 4))
                longest = max(lines_of(edges_of(way)), key=shapely.length)  # a label on a bend would hide it
                drawing.label(words, text, longest.centroid, objective, topic=camp.side)


def fairness_picture(fair: Fairness, page: Page) -> Axes:
    drawing = page.map(fair.scenario, frame_round(fair.scenario, [fair.scenario.ground.surface]))
    draw_table(drawing, fair.scenario)
    draw_fairness(drawing, fair)
    return page.finish(fair_title(fair), uneven_lines(fair))


present(Fairness, report=_report, record=_record, picture=fairness_picture)
