"""A firing map: its words, its JSON, its drawing and its figure."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.framing import frame_round
from samurai_sim.drawing.table import draw_ghost, draw_table, name_of
from samurai_sim.geometry.frames import place
from samurai_sim.geometry.tolerance import Array
from samurai_sim.lab.firing_map import FiringMap
from samurai_sim.model.ground import Body
from samurai_sim.rulings.shooting import shoot
from samurai_sim.views.grid_map import (
    MOST_SHADES,
    Shade,
    draw_shades,
    grid_record,
    on_the_fixed_scale,
    spread,
    to_tenths,
    widening,
)
from samurai_sim.views.registry import present
from samurai_sim.views.report import Record, Report, fields, table
from samurai_sim.views.shot import shot_values
from samurai_sim.words.reasons import number, printable, say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def firing_title(found: FiringMap) -> str:
    return say("firing.title_within" if found.within else "firing.title", name=found.shooter, zone=found.within)


def firing_method(found: FiringMap) -> list[str]:
    grid = say("firing.grid", spacing=found.spacing, facings=len(found.facings), order=found.order)
    return [say("firing.method"), grid, *widening(found)]


def firing_verdict(found: FiringMap) -> str:
    if found.best:
        return say("firing.ties")
    return say("firing.nowhere" if (found.hits >= 0).any() else "firing.no_room")


def _report(found: FiringMap) -> Report:
    rows = [
        (
            str(rank),
            say("firing.at", at=place.at),
            say("form.degrees", value=place.facing),
            printable(place.target),
            f"{place.dice}d6",
            number(place.hits),
        )
        for rank, place in enumerate(found.best, 1)
    ]
    now = shoot(found.scenario, found.shooter, order=found.order)
    counts = {"cells": found.hits.size, "stands": int((found.hits >= 0).sum()), "scores": int((found.hits > 0).sum())}
    hits = max((target.mean_hits for target in now if target.allowed), default=0.0)
    return Report(
        firing_title(found),
        table("firing_rank firing_at facing target dice mean", "rlrlrr", rows),
        [firing_verdict(found), say("firing.now", hits=hits), say("firing.counts", **counts)],
        firing_method(found),
        shot_values(now),
    )


def _record(found: FiringMap) -> Record:
    best = [fields(place, "at facing hits target dice") for place in found.best]
    return fields(found, "shooter facings within order") | grid_record(found, "hits facing") | {"best": best}


def draw_fire(drawing: Drawing, found: FiringMap, fixed_scale: bool = False) -> None:
    """The mean hits from each point, and the best places. The caller draws the table."""
    if not found.within:  # else it would be most of the table, and the zone's own line says as much
        drawing.shape("no_stand", found.area_of(found.hits < 0), key=say("firing.barred", name=found.shooter))
    draw_shades(drawing, _shades(found, fixed_scale), "fire_shade")
    drawing.shape("fire_contour", found.area_of(found.hits > 0).boundary)
    formation = found.scenario.formation(found.shooter)
    for rank, best in enumerate(found.best, 1):
        body = Body.of(formation.changed({"at": best.at, "facing": best.facing}), found.scenario.rules)
        draw_ghost(drawing, body, say("firing.best"))
        drawing.arrow("slide", [best.at, place((0, 20 * drawing.unit), best.at, best.facing)], key="")
        title, score = say("firing.rank", number=rank), say("firing.place", hits=best.hits, target=best.target)
        drawing.label("allowed_label", f"{title}\n{score}", body.shape, short=title, topic=f"place {rank}")


def _shades(found: FiringMap, fixed_scale: bool) -> list[Shade]:
    """On a scale of its own, the best level has a shade to itself, and the others share the rest."""
    hits = to_tenths(found.hits)

    def shade(cells: Array, depth: float = 0.0) -> Shade:
        least, most = float(hits[cells].min()), float(hits[cells].max())
        text = say(
            "firing.hits" if least == most else "firing.hits_between", hits=least, least=number(least), most=most
        )
        return Shade(text, found.area_of(cells), depth)

    if fixed_scale:
        return [shade(*band) for band in on_the_fixed_scale(found.hits)]
    levels = np.unique(hits[found.hits > 0])
    lesser = np.array_split(levels[:-1], min(len(levels) - 1, MOST_SHADES - 1)) if len(levels) > 1 else []
    return spread([shade(np.isin(hits, group) & (found.hits > 0)) for group in [*lesser, levels[-1:]] if len(group)])


def firing_picture(found: FiringMap, page: Page) -> Axes:
    scenario = found.scenario
    drawing = page.map(scenario, frame_round(scenario, [scenario.ground.surface]))
    draw_table(drawing, scenario, unnamed={found.shooter})
    draw_fire(drawing, found)
    drawing.label(
        "main_label", name_of(drawing, scenario[found.shooter]), scenario.footprint(found.shooter), found.shooter
    )
    return page.finish(firing_title(found), [firing_verdict(found)], reasons=firing_method(found))


present(FiringMap, report=_report, record=_record, picture=firing_picture)
