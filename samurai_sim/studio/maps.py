"""Each layer that can be switched on: what it works out, its title, and how it is drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, log2, sqrt

import shapely

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.geometry.frames import place
from samurai_sim.lab.dead_ground import dead_ground
from samurai_sim.lab.firing_map import firing_map
from samurai_sim.lab.threat_map import threat_map
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.movement import reach
from samurai_sim.rulings.shooting import shooters
from samurai_sim.views.dead_ground import dead_title, draw_dead_ground
from samurai_sim.views.firing_map import draw_fire
from samurai_sim.views.reach import draw_reaches
from samurai_sim.views.threat_map import draw_danger
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, say

Painter = Callable[[Drawing], None]
Check = Callable[..., None]
"""Called between batches of work. It raises if the work is no longer wanted."""


@dataclass(frozen=True)
class Ask:
    """A table, the formation that the layers are about, and the order of the shot."""

    scenario: Scenario
    name: str
    order: str


def _reach(ask: Ask, check: Check) -> tuple[str, Painter]:
    reaches = []
    for order in ("run", "standard"):
        check()
        reaches.append(reach(ask.scenario, ask.name, order=order))

    def paint(drawing: Drawing) -> None:
        draw_reaches(drawing, reaches)
        formation = ask.scenario.formation(ask.name)
        ahead = place((0, 18 * drawing.point), formation.at, formation.facing)  # where its handle stands
        handle = shapely.LineString([formation.at, tuple(ahead)]).buffer(14 * drawing.point)
        run, walk = (each.area.difference(handle) for each in reaches)
        for each, area in zip(reaches, (run.difference(walk), walk), strict=True):
            if area.area > (20 * drawing.point) ** 2:
                words = say(f"studio.reach_{each.order}", allowance=each.allowance)
                drawing.label("piece_label", words, max(shapely.get_parts(area), key=shapely.area), topic=each.order)

    return "", paint


def _dead(ask: Ask, check: Check) -> tuple[str, Painter]:
    dead = dead_ground(ask.scenario, [ask.name], progress=check)
    return dead_title(dead), lambda drawing: draw_dead_ground(drawing, dead)


def _threat(ask: Ask, check: Check) -> tuple[str, Painter]:
    scenario = ask.scenario
    enemies = [
        name
        for name in shooters(scenario)
        if scenario.formation(name).side_key != scenario.formation(ask.name).side_key
    ]
    if not enemies:
        raise ScenarioError(Reason("studio.no_threat", name=ask.name))
    threat = threat_map(
        scenario, enemies, ask.name, spacing=_spacing(scenario, 30_000), order=ask.order, progress=check
    )
    return say("studio.threat_title", name=ask.name), lambda drawing: draw_danger(drawing, threat)


def _firing(ask: Ask, check: Check) -> tuple[str, Painter]:
    if ask.name not in shooters(ask.scenario):
        raise ScenarioError(Reason("studio.unarmed", name=ask.name))
    found = firing_map(ask.scenario, ask.name, spacing=_spacing(ask.scenario, 7_000), order=ask.order, progress=check)
    return say("studio.firing_title", name=ask.name), lambda drawing: draw_fire(drawing, found)


def _spacing(scenario: Scenario, cells: int) -> float:
    """The finest of 0.125, 0.25, 0.5 UD and so on that needs no more cells than that, so that any table is quick."""
    width, depth = scenario.table
    return max(0.125, 2.0 ** ceil(log2(sqrt(width * depth / cells))))


MAPS = {"reach": _reach, "dead": _dead, "threat": _threat, "firing": _firing}
