"""The drawing of a shot, and of a line of sight."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import shapely
from shapely import LineString, Polygon

from samurai_sim.geometry.frames import norm
from samurai_sim.geometry.tolerance import TOLERANCE
from samurai_sim.model.rules import DEFAULT_RULES
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.rulings.sight import Sight
from samurai_sim.rulings.traces import traces
from samurai_sim.views.drawing import aims
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.framing import frame_round
from samurai_sim.views.drawing.items import Bounds
from samurai_sim.views.drawing.table import draw_table, name_of
from samurai_sim.views.reports.dice import pool
from samurai_sim.views.reports.shots import dice_of, distance_text
from samurai_sim.words.reasons import say, term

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
    shapes = [*map(scenario.footprint, names), *shot.virtual_bases, *aims.range_lines(shot).values()]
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
    first, second = view.names
    if view.line:
        drawing.shape("sight", view.line, second)
    else:
        _draw_blocked(drawing, view.scenario, second, view.scenario.body(first).centre, view.tested, view.blocked_by)


def draw_ruling(drawing: Drawing, shot: Shot, chosen: str | None = None, *, range_labels: bool = True) -> None:
    """The corridor, the ranges, the sight lines, the allowed targets, and the bases that fire at the `chosen` one."""
    aims.draw_corridor(drawing, shot)
    aims.draw_ranges(drawing, shot, labelled=range_labels)
    for target in shot:
        if target.visible is not None and drawing.shows(shape := shot.scenario.footprint(target.name)):
            _draw_traces(drawing, shot, target)
            if target.allowed:
                role = "priority" if target.status == "priority" else "allowed"
                drawing.shape(role, _ring(shape, drawing.unit), target.name)
    chosen = chosen or next(iter(shot.priority), None)
    if chosen and shot[chosen].dice:
        aims.draw_firing(drawing, shot, shot[chosen])


def label_target(drawing: Drawing, shot: Shot, target: Target) -> None:
    ground = shot.scenario.ground
    body = ground.bodies[ground.row[target.name]]
    name = name_of(drawing, body.formation)
    if drawing.hide & {"statuses", "ruling"}:
        drawing.label("label", name, body.shape, target.name)
        return
    role, about = "faint_label" if target.visible is None else "label", body.shape
    if target.allowed:
        role, about = "priority_label" if target.status == "priority" else "allowed_label", _ring(about, drawing.unit)
    short = "\n".join(filter(None, [name, dice_of(target) if target.dice else ""]))
    drawing.label(
        role,
        "\n".join(filter(None, [name, *state(shot, target, named=bool(name))])),
        about,
        target.name,
        short=short or None,
    )


def state(shot: Shot, target: Target, *, named: bool = True) -> list[str]:
    """The status; the distance and the dice; any cover that those dice would meet; and what else decided it."""
    blocked_by = target.blocked_by if named else ()
    status = say("figure.hidden_by", by=blocked_by) if blocked_by else term("status", target.status)
    lines = [status, distance_text(target)]
    if target.dice:
        lines[-1] += f" · {pool(target.bonuses) if target.allowed and any(target.bonuses) else dice_of(target)}"
        lines += [term("in_cover", target.cover)] if target.cover != "none" else []
    if target.status == "screened" and shot.priority and not target.overruled:
        ratio = shot.scenario.rules.larger_target_ratio
        if math.isclose(target.bases, ratio * min(shot[name].bases for name in shot.priority)):
            lines.append(say("figure.just_the_ratio", ratio=ratio))
    return [*lines, say("figure.overruled")] if target.overruled else lines


@lru_cache(64)
def _ring(shape: Polygon, unit: float) -> Polygon:
    return shape.buffer(4.5 * unit, quad_segs=3)


def _draw_traces(drawing: Drawing, shot: Shot, target: Target) -> None:
    """How an enemy in the corridor was judged: where sight starts, what it meets, and the part that range runs to."""
    scenario, aim, name = shot.scenario, shot.aim, target.name
    if target.line:
        drawing.shape("sight", target.line, name)
    plain = scenario.rules.sight_from == DEFAULT_RULES.sight_from and not aim.cuts_targets
    if target.line and plain:  # there is no more to show, and this is most of a drag
        return
    found = traces(shot, target)
    if found.part:
        drawing.shape("counted", found.part, name)
    if math.dist(found.eye, aim.body.centre) > TOLERANCE:
        drawing.mark("eye", found.eye, shot.shooter)
    if found.tested:
        _draw_blocked(drawing, scenario, name, found.eye, found.tested, found.blockers)
    elif not target.visible:
        drawing.shape("no_sight", LineString([found.eye, tuple(scenario.body(name).centre)]), name)
    for friend in found.friends:
        drawing.shape("blocker", _ring(scenario.footprint(friend), drawing.unit / 2), friend)


def _draw_blocked(
    drawing: Drawing, scenario: Scenario, name: str, eye: Any, tested: Any, blockers: Sequence[str]
) -> None:
    """What was tested, what is in its way, and a cross where it meets the first of those."""
    drawing.shape("no_sight", tested, name)
    shapes = [scenario.footprint(blocker) for blocker in blockers]
    for blocker, shape in zip(blockers, shapes, strict=True):
        drawing.shape("blocker", _ring(shape, drawing.unit / 2) if blocker in scenario.ground.row else shape, blocker)
    met = shapely.get_coordinates(shapely.intersection(shapes, tested))
    if len(met):
        drawing.mark("cross", met[norm(met - eye).argmin()], name)
