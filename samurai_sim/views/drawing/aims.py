"""What a shooter brings to a drawing: its corridor, its range lines, and the bases that fire."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.tolerance import at_most, shape_array
from samurai_sim.model.entries import HOUSE
from samurai_sim.model.formation import Formation
from samurai_sim.model.ground import Body, Ground
from samurai_sim.model.rules import Rules
from samurai_sim.rulings import traces
from samurai_sim.rulings.aim import Aim
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.words.reasons import say


def draw_corridor(drawing: Drawing, shot: Shot) -> None:
    if drawing.wants("corridor"):
        drawing.shape("corridor", shot.corridor, shot.shooter)
        drawing.shape("corridor_line", traces.corridor_lines(shot.aim), shot.shooter)
        drawing.shape("virtual_base", shapely.multipolygons(shot.aim.virtual_bases), shot.shooter)


def draw_ranges(drawing: Drawing, shot: Shot, *, labelled: bool = True) -> None:
    for weapon, line in range_lines(shot).items() if drawing.wants("range") else ():
        key, text = _range_words(weapon, shot.scenario.rules)
        drawing.shape("range", line, shot.shooter, key=key, variant=weapon)
        if labelled and len(seen := shapely.get_coordinates(shapely.clip_by_rect(line, *drawing.frame))):
            drawing.label(
                "range_label", text, shapely.points(max(seen.tolist())), shot.shooter, topic=f"range {weapon}"
            )


def range_lines(shot: Shot) -> dict[str, BaseGeometry]:
    """As `traces.range_lines`, but worked out once for a formation's ranks, and then carried to where it stands."""
    body, table = shot.aim.body, shot.scenario.ground.surface
    lines = _range_lines_at_origin(body.formation.ranks, shot.scenario.rules)
    placed = {weapon: shapely.transform(line, body.on_table) for weapon, line in lines.items()}
    return {weapon: line if table.contains(line) else line.intersection(table) for weapon, line in placed.items()}


def draw_firing(drawing: Drawing, shot: Shot, target: Target) -> None:
    """A star in a rear corner of each base that fires, clear of its emblem. It is pale if the base is out of range."""
    if "dice" in target.overruled or not drawing.wants("firing"):
        return
    aim, shape = shot.aim, shot.scenario.footprint(target.name)
    size = min(0.47 * min(min(base.troop.base) for base in aim.armed), 16 * drawing.unit)
    corners = [(base.left + 0.45 * size, base.front - base.troop.base[1] + 0.4 * size) for base in aim.armed]
    spots, firing = aim.body.on_table(corners), np.array(target.firing)
    reaching = firing & at_most(aim.ranges_to(shape_array([shape]))[0], aim.ranges)
    key = say("legend.firing" if target.allowed else "legend.would_fire", name=target.name, dice=target.dice)
    key = say("legend.any_firing") if drawing.shared or drawing.hide & {"names", "statuses"} else key
    drawing.mark("firing", spots[reaching], shot.shooter, key=key, size=size)
    if (firing & ~reaching).any():
        drawing.mark("supporting", spots[firing & ~reaching], shot.shooter, size=size)


@lru_cache(64)
def _range_lines_at_origin(ranks: tuple[str, ...], rules: Rules) -> dict[str, BaseGeometry]:
    alone = Body.of(Formation(name="-", side="-", at=(0, 0), ranks=ranks), rules)
    room = (
        2 * alone.layout.radius * (2 + rules.corridor_margin) + max(each.range for each in rules.weapons.values()) + 1
    )
    body = Body(alone.formation.changed({"at": (room, room)}), alone.layout, alone.solid)
    lines = traces.range_lines(Aim(Ground((2 * room, 2 * room), rules, [body], []), 0))
    return {weapon: shapely.transform(line, lambda points: points - room) for weapon, line in lines.items()}


def _range_words(weapon: str, rules: Rules) -> tuple[str, str]:
    """For the legend, where a placeholder of ours is marked as one, and for the line itself."""
    mark = rules.mark(f"weapons.{weapon}.range")
    facts = {"weapon": weapon, "range": rules.weapons[weapon].range, "mark": mark}
    return say("legend.range" if mark == HOUSE else "legend.own_range", **facts), say("figure.range", **facts)
