"""A threat map: its words, its JSON, its drawing and its figure."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import shapely

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.framing import frame_round
from samurai_sim.drawing.table import draw_ghost, draw_table, name_of
from samurai_sim.geometry.tolerance import Array
from samurai_sim.lab.threat_map import ThreatMap
from samurai_sim.model.special import SHOOTING
from samurai_sim.rulings.aim import Aim
from samurai_sim.rulings.traces import field_of_fire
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
from samurai_sim.views.registry import present, report
from samurai_sim.views.report import Record, Report, fields, table
from samurai_sim.views.shot import own_lines
from samurai_sim.views.special import special_lines
from samurai_sim.words.reasons import number, say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def grid_lines(threat: ThreatMap) -> list[str]:
    """How the map was made."""
    grid = say("threat.grid", probe=threat.probe, facing=threat.facing, spacing=threat.spacing, order=threat.order)
    return [grid, *widening(threat)]


def _threat_report(threat: ThreatMap) -> Report:
    kinds = {
        say("threat.illegal"): threat.dice < 0,
        say("threat.beyond"): _beyond(threat),
        say("threat.hidden"): threat.hidden,
        say("threat.screened"): threat.screened,
        say("threat.forbidden"): threat.forbidden,
        **{f"{dice}d6": threat.dice == dice for dice in np.unique(threat.dice[threat.dice > 0])},
    }
    rows = [(kind, str(cells.sum()), _span(threat.hits[cells])) for kind, cells in kinds.items() if cells.any()]
    return Report(
        say("threat.title", shooters=threat.shooters, probe=threat.probe),
        grid_lines(threat),
        table("dice cells mean", "lrr", rows),
        [*special_lines(threat.scenario.rules, SHOOTING), *own_lines(threat.scenario.rules)],
    )


def _beyond(threat: ThreatMap) -> Array:
    """The cells that are out of range, or outside the corridors."""
    return (threat.dice == 0) & ~(threat.hidden | threat.screened | threat.forbidden)


def _span(hits: Array) -> str:
    least, most = number(hits.min()), number(hits.max())
    return "–" if hits.max() <= 0 else least if least == most else say("threat.hits", least=least, most=most)


def _threat_record(threat: ThreatMap) -> Record:
    return fields(threat, "shooters probe facing order") | grid_record(threat, "dice hits")


def draw_threat(drawing: Drawing, threat: ThreatMap) -> None:
    """The table, with the probe lifted from it, and the map."""
    scenario = threat.scenario
    draw_table(drawing, scenario, without={threat.probe}, unnamed=threat.shooters)
    draw_danger(drawing, threat)
    for name in threat.shooters:
        if name != threat.probe:
            drawing.label("main_label", name_of(drawing, scenario[name]), scenario.footprint(name), name)
    draw_ghost(drawing, scenario.body(threat.probe), say("legend.lifted", name=threat.probe))


def draw_danger(drawing: Drawing, threat: ThreatMap, fixed_scale: bool = False) -> None:
    """The dice that each place takes and, for a place under the guns that takes none, why not."""
    scenario, dice = threat.scenario, threat.dice
    draw_shades(drawing, _shades(threat, fixed_scale))
    drawing.shape("contour", threat.area_of(dice > 0))
    drawing.shape("sheltered", threat.area_of(threat.hidden), key=say("legend.unseen"))
    drawing.shape("far", threat.area_of(threat.screened), key=say("legend.screened"))
    drawing.shape("banned", threat.area_of(threat.forbidden))
    drawing.shape("safe", threat.area_of(_beyond(threat)))
    drawing.shape("barred", threat.area_of(dice < 0), key=say("legend.cannot_stand", name=threat.probe))
    enemies = [
        name
        for name in threat.shooters
        if scenario.formation(name).side_key != scenario.formation(threat.probe).side_key
    ]
    for name in enemies:
        drawing.shape("field_of_fire", shapely.boundary(field_of_fire(Aim(scenario.ground, scenario.row(name)))), name)


def _shades(threat: ThreatMap, fixed_scale: bool) -> list[Shade]:
    """By dice or, where the same dice do not always score alike, as in cover, by mean hits."""
    dice, hits, shot_at = threat.dice, to_tenths(threat.hits), threat.dice > 0
    alike = all(np.ptp(hits[dice == count]) == 0 for count in np.unique(dice[shot_at]))

    def shade(cells: Array, depth: float = 0.0) -> Shade:
        rolled = f"{_range_of(dice[cells])}d6"
        text = rolled if alike else say("legend.scoring", dice=rolled, hits=_range_of(hits[cells]))
        return Shade(text, threat.area_of(cells), depth)

    if fixed_scale:
        return [shade(*band) for band in on_the_fixed_scale(np.where(shot_at, hits, 0))]
    values = dice if alike else hits
    levels = np.unique(values[shot_at])
    groups = np.array_split(levels, min(len(levels), MOST_SHADES)) if len(levels) else []
    return spread([shade(np.isin(values, group) & shot_at) for group in groups])


def _range_of(values: Array) -> str:
    return "–".join(dict.fromkeys(number(float(end)) for end in (values.min(), values.max())))


def threat_picture(threat: ThreatMap, page: Page) -> Axes:
    scenario = threat.scenario
    draw_threat(page.map(scenario, frame_round(scenario, [scenario.ground.surface])), threat)
    return page.finish(report(threat).title, reasons=[*grid_lines(threat), say("figure.threat")])


present(ThreatMap, report=_threat_report, record=_threat_record, picture=threat_picture)
