"""The drawing of a shot, and of a line of sight."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from samurai_sim.geometry.shapes import box_corners
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.rulings.sight import Sight
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.framing import frame_round
from samurai_sim.views.drawing.items import Bounds
from samurai_sim.views.drawing.table import draw_table, name_of
from samurai_sim.views.reports.shots import dice_of, weapon_ranges
from samurai_sim.words.reasons import length, say, term

_FEW = 8  # a table with no more formations than this is all action, unless they are far off


def action(shot: Shot, chosen: str | None = None) -> list[Any]:
    """What a figure of the shot must show: the shooter, its reach, and the enemies and pieces that bear on it."""
    scenario, reach = shot.scenario, float(shot.aim.ranges.max(initial=4))
    few = len(scenario.formations) <= _FEW
    near = [
        t
        for t in shot
        if t.distance <= reach * (2.5 if few else 1.7 if t.visible is not None else 1) or t.name == chosen
    ]
    names = [shot.shooter, *(target.name for target in near or shot.targets[:1])]
    shapes = [*map(scenario.footprint, names), *shot.virtual_bases, *_range_arcs(shot).values()]
    around = shapely.box(*shapely.total_bounds(shapes))
    blockers = {name for target in near for name in target.blocked_by}
    for piece in scenario.terrain:
        if piece.breadth <= 2.5 * reach and (piece.name in blockers or (few and piece.shape.intersects(around))):
            shapes.append(piece.shape)
    return shapes


def frame_of_shots(shots: Sequence[Shot], more: Sequence[Any] = ()) -> Bounds:
    """One frame for several rulings on much the same table, and for some `more` shapes."""
    return frame_round(shots[0].scenario, [*(shape for shot in shots for shape in action(shot)), *more], margin=2)


def draw_shot(drawing: Drawing, shot: Shot, chosen: str | None = None, *, brief: bool = False) -> None:
    """The table, with the ruling on it. If `brief`, an enemy outside the corridor shows only its name."""
    scenario = shot.scenario
    told = [target for target in shot if not brief or target.visible is not None or target.name == chosen]
    draw_table(drawing, scenario, unnamed={shot.shooter, *(target.name for target in told)})
    draw_ruling(drawing, shot, chosen)
    shooter = scenario.body(shot.shooter)
    drawing.label("main_label", name_of(drawing, shooter.formation), shooter.shape, shot.shooter)
    for target in told:
        label_target(drawing, shot, target)


def draw_sight(drawing: Drawing, view: Sight) -> None:
    draw_table(drawing, view.scenario)
    _draw_line(drawing, view.scenario, view.names, view.line, view.blocked_by)


def draw_ruling(drawing: Drawing, shot: Shot, chosen: str | None = None, *, range_labels: bool = True) -> None:
    """The corridor, the ranges, the sight lines, the allowed targets, and the bases that fire at the `chosen` one."""
    _draw_corridor(drawing, shot)
    _draw_ranges(drawing, shot, range_labels)
    for target in shot:
        if target.visible is None:
            continue
        shape = shot.scenario.footprint(target.name)
        if drawing.shows(shape):
            _draw_line(drawing, shot.scenario, (shot.shooter, target.name), target.line, target.blocked_by)
        if target.allowed:
            ring = shape.buffer(4.5 * drawing.unit, quad_segs=3)
            drawing.shape("priority" if target.status == "priority" else "allowed", ring, target.name)
    chosen = chosen or next(iter(shot.priority), None)
    if chosen and shot[chosen].dice:
        _draw_firing(drawing, shot, shot[chosen])


def label_target(drawing: Drawing, shot: Shot, target: Target) -> None:
    body = shot.scenario.body(target.name)
    name = name_of(drawing, body.formation)
    if drawing.hide & {"statuses", "ruling"}:
        drawing.label("label", name, body.shape, target.name)
        return
    if target.allowed:
        role = "priority_label" if target.status == "priority" else "allowed_label"
    else:
        role = "faint_label" if target.visible is None else "label"
    short = "\n".join(filter(None, [name, dice_of(target) if target.dice else ""]))
    text = "\n".join(filter(None, [name, *state(shot, target)]))
    drawing.label(role, text, body.shape, target.name, short=short or None)


def state(shot: Shot, target: Target) -> list[str]:
    """The status; the distance and the dice; and any cover that those dice would meet."""
    status = say("figure.hidden_by", by=target.blocked_by) if target.blocked_by else term("status", target.status)
    numbers = distance_of(shot, target) + (f" · {dice_of(target)}" if target.dice else "")
    return [status, numbers, *([term("in_cover", target.cover)] if target.dice and target.cover != "none" else [])]


def distance_of(shot: Shot, target: Target) -> str:
    """With the digits that tell it from the other targets' distances, and from the weapons' ranges."""
    rivals = [other.distance for other in shot if other.visible] if target.visible else []
    return length(target.distance, [*rivals, *shot.aim.ranges.tolist()] if target.visible else ())


def field_of_fire(shot: Shot) -> Any:
    """The corridor as far as the longest weapon reaches."""
    return shot.corridor.intersection(shot.aim.front.buffer(float(shot.aim.ranges.max(initial=0))))


def _draw_corridor(drawing: Drawing, shot: Shot) -> None:
    aim, scenario = shot.aim, shot.scenario
    lines = [[(x, -end.troop.base[1]), (x, sum(scenario.table))] for x, end in zip(aim.edges, aim.ends, strict=True)]
    on_table = shapely.intersection(shapely.linestrings(aim.body.on_table(lines)), scenario.ground.surface)
    drawing.shape("corridor", shot.corridor, shot.shooter)
    drawing.shape("corridor_line", on_table, shot.shooter)
    drawing.shape("virtual_base", shot.virtual_bases, shot.shooter)


def _draw_ranges(drawing: Drawing, shot: Shot, labelled: bool) -> None:
    reaches = weapon_ranges(shot)
    for weapon, arc in _range_arcs(shot).items() if drawing.wants("range") else ():
        mark = shot.scenario.rules.mark(f"weapons.{weapon}.range")
        facts = {"weapon": weapon, "range": reaches[weapon], "mark": mark}
        key = say("legend.range" if mark == "house" else "legend.own_range", **facts)
        drawing.shape("range", arc, shot.shooter, key=key, variant=weapon)
        seen = arc.intersection(drawing.view)
        if labelled and not seen.is_empty:
            end = shapely.Point(max(shapely.get_coordinates(seen).tolist()))
            drawing.label("range_label", say("figure.range", **facts), end, shot.shooter, topic=f"range {weapon}")


def _range_arcs(shot: Shot) -> dict[str, Any]:
    """The far limit of each weapon, across the corridor and a little beyond, as range is not cut by it."""
    aim = shot.aim
    weapons = np.array([base.troop.weapon for base in aim.armed])
    band = shapely.Polygon(
        aim.body.on_table(box_corners(aim.edges[0] - 0.5, 0, aim.edges[1] + 0.5, sum(shot.scenario.table)))
    )
    ahead = band.intersection(shot.scenario.ground.surface)
    return {
        weapon: shapely.multilinestrings(aim.muzzles[weapons == weapon]).buffer(reach).boundary.intersection(ahead)
        for weapon, reach in weapon_ranges(shot).items()
    }


def _draw_line(
    drawing: Drawing, scenario: Scenario, names: Sequence[str], line: Any, blocked_by: Sequence[str]
) -> None:
    """The proof; or else what was tested, what is in its way, and a cross where it meets the first of those."""
    if line:
        drawing.shape("sight", line, names[1])
        return
    bodies = [scenario.body(name) for name in names]
    tested: Any = shapely.LineString([body.centre for body in bodies])
    if scenario.rules.sight != "centre":
        tested = shapely.MultiPolygon([body.shape for body in bodies]).convex_hull.boundary
    drawing.shape("no_sight", tested, names[1])
    blockers = [scenario.footprint(name) for name in blocked_by]
    for name, shape in zip(blocked_by, blockers, strict=True):
        drawing.shape("blocker", shape, name)
    met = shapely.get_coordinates(shapely.intersection(blockers, tested))
    if len(met):
        drawing.mark("cross", met[np.hypot(*(met - bodies[0].centre).T).argmin()], names[1])


def _draw_firing(drawing: Drawing, shot: Shot, target: Target) -> None:
    """A star in a rear corner of each base, small enough to leave its emblem clear."""
    bases = [base for base, fires in zip(shot.aim.armed, target.firing, strict=True) if fires]
    if not bases:
        return
    width = min(min(base.troop.base) for base in bases)
    spots = [(base.left + 0.17 * width, base.front - base.troop.base[1] + 0.15 * width) for base in bases]
    key = say("legend.firing" if target.allowed else "legend.would_fire", name=target.name, dice=target.dice)
    key = say("legend.any_firing") if drawing.shared else key
    drawing.mark("firing", shot.aim.body.on_table(spots), shot.shooter, key=key, size=0.44 * width)
