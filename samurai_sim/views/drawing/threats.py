"""The drawing of a threat map."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.tolerance import Array
from samurai_sim.lab.threats import ThreatMap
from samurai_sim.rulings.aim import Aim
from samurai_sim.rulings.traces import field_of_fire
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.shades import MOST_SHADES, draw_shades, to_tenths
from samurai_sim.views.drawing.table import draw_ghost, draw_table, name_of
from samurai_sim.words.reasons import number, say


def draw_threat(drawing: Drawing, threat: ThreatMap) -> None:
    """The table, with the probe lifted from it, and the map."""
    scenario = threat.scenario
    draw_table(drawing, scenario, without={threat.probe}, unnamed=threat.shooters)
    draw_danger(drawing, threat)
    for name in threat.shooters:
        if name != threat.probe:
            drawing.label("main_label", name_of(drawing, scenario[name]), scenario.footprint(name), name)
    draw_ghost(drawing, scenario.body(threat.probe), say("legend.lifted", name=threat.probe))


def draw_danger(drawing: Drawing, threat: ThreatMap) -> None:
    """The dice that each place takes and, for a place under the guns that takes none, why not."""
    scenario, dice = threat.scenario, threat.dice
    draw_shades(drawing, list(_shades(threat)))
    drawing.shape("contour", threat.area_of(dice > 0))
    drawing.shape("unseen", threat.area_of(threat.hidden), key=say("legend.unseen"))
    drawing.shape("far", threat.area_of(threat.screened), key=say("legend.screened"))
    drawing.shape("safe", threat.area_of((dice == 0) & ~threat.hidden & ~threat.screened))
    drawing.shape("barred", threat.area_of(dice < 0), key=say("legend.cannot_stand", name=threat.probe))
    enemies = [name for name in threat.shooters if scenario[name].side_key != scenario[threat.probe].side_key]
    for name in enemies:
        drawing.shape("field_of_fire", shapely.boundary(field_of_fire(Aim(scenario.ground, scenario.row(name)))), name)


def _shades(threat: ThreatMap) -> Iterator[tuple[str, BaseGeometry]]:
    """By dice or, where the same dice do not always score alike, as in cover, by mean hits."""
    dice, hits, shot_at = threat.dice, to_tenths(threat.hits), threat.dice > 0
    alike = all(np.ptp(hits[dice == count]) == 0 for count in np.unique(dice[shot_at]))
    values = dice if alike else hits
    levels = np.unique(values[shot_at])
    for group in np.array_split(levels, min(len(levels), MOST_SHADES)) if len(levels) else ():
        cells = np.isin(values, group) & shot_at
        rolled = f"{_span(dice[cells])}d6"
        yield rolled if alike else say("legend.scoring", dice=rolled, hits=_span(hits[cells])), threat.area_of(cells)


def _span(values: Array) -> str:
    return "–".join(dict.fromkeys(number(float(end)) for end in (values.min(), values.max())))
