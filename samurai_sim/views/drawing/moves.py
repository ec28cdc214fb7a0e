"""The drawings of a move, a reach, a melee and a step of a script."""

from collections.abc import Sequence
from typing import Any

import shapely
from shapely import LineString
from shapely.ops import substring

from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.ground import Body
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move, Reach
from samurai_sim.rulings.playing import Event
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.shots import draw_shot
from samurai_sim.views.drawing.table import draw_ghost, draw_table, name_of
from samurai_sim.views.reports.dice import pool
from samurai_sim.words.reasons import length, say


def action(move: Move) -> list[Any]:
    """What a figure of the move must show."""
    end = _end(move)
    shapes = [
        move.before.footprint(move.formation),
        move.path,
        end and end.shape,
        move.enemy and move.before.footprint(move.enemy),
    ]
    around = shapely.box(*shapely.total_bounds([shape for shape in shapes if shape]))
    near = [piece.shape for piece in move.before.terrain if piece.breadth <= 12 and piece.shape.intersects(around)]
    return [shape for shape in shapes if shape] + near


def event_action(event: Event) -> list[Any]:
    if isinstance(event.ruling, Move):
        return action(event.ruling)
    return [event.scenario.footprint(name) for name in (event.formation, *event.rolls)]


def draw_move(drawing: Drawing, move: Move) -> None:
    """After a legal move the formation is drawn where it ends; after an illegal one, where it stays."""
    draw_table(drawing, move.scenario or move.before)
    if move.legal:
        draw_ghost(drawing, move.before.body(move.formation), say("legend.start"))
    elif end := _end(move):
        draw_ghost(drawing, end, refused=True)
    draw_path(drawing, move)


def draw_path(drawing: Drawing, move: Move) -> None:
    if move.path is None or not move.path.length or "ruling" in drawing.hide:
        return
    line, name = LineString(_path_of_centre(move)), move.formation
    drawing.arrow("path" if move.legal else "refused_path", _clear_of_bases(drawing, move, line).coords, name)
    if "statuses" not in drawing.hide:
        text, middle = length(line.length, [move.allowance]), line.interpolate(0.5, normalized=True)
        drawing.label("main_label" if move.legal else "alarm_label", text, middle, name, topic="path")
    if round(line.length - move.allowance, 6) > 0 and "ranges" not in drawing.hide:
        key = say("legend.spent", allowance=move.allowance)
        drawing.mark("spent", line.interpolate(move.allowance).coords[0], name, key=key)


def draw_reaches(drawing: Drawing, reaches: Sequence[Reach]) -> None:
    """Where one formation can go under each order. The table is the caller's to draw."""
    for each in reaches:
        role = {"standard": "walk", "run": "run"}.get(each.order, "other_reach")
        key = say("legend.reach", order=each.order, allowance=each.allowance)
        drawing.shape(role, each.area, each.formation, key=key)
    first = reaches[0]
    drawing.mark("spot", first.scenario[first.formation].at, first.formation, key=say("legend.at"))


def draw_melee(drawing: Drawing, fight: Melee) -> None:
    scenario = fight.scenario
    told = () if drawing.hide & {"statuses", "ruling"} else fight.names
    draw_table(drawing, scenario, unnamed=told)
    first, second = map(scenario.footprint, fight.names)
    drawing.mark("contact", first.buffer(0.01).intersection(second).centroid.coords[0], fight.names[0])
    for name, foe in zip(told, told[::-1], strict=True):
        head, dice = name_of(drawing, scenario[name]), pool(fight.odds[foe].bonuses or [0] * fight.dice[name])
        text = f"{head}\n{say('figure.melee', dice=dice, cover=fight.cover[name])}".strip("\n")
        drawing.label("allowed_label", text, scenario.footprint(name), name, short=f"{head}\n{dice}".strip("\n"))


def draw_event(drawing: Drawing, event: Event) -> None:
    if isinstance(event.ruling, Move):
        draw_move(drawing, event.ruling)
    elif isinstance(event.ruling, Melee):
        draw_melee(drawing, event.ruling)
    else:
        draw_shot(drawing, event.ruling, next(iter(event.rolls)))


def _clear_of_bases(drawing: Drawing, move: Move, line: LineString) -> LineString:
    """The path less its end that lies on the formation as it is drawn, unless too little of it would be left."""
    on_it = line.intersection((move.scenario or move.before).footprint(move.formation))
    along = shapely.line_locate_point(line, shapely.points(shapely.get_coordinates(on_it)))
    start, stop = (0.0, along.min(initial=line.length)) if move.legal else (along.max(initial=0), line.length)
    return LineString(substring(line, start, stop).coords) if stop - start > 14 * drawing.unit else line


def _path_of_centre(move: Move) -> Array:
    """The path is that of `at`. The centre's is easier on the eye: it keeps clear of what the formation goes round."""
    body = move.before.body(move.formation)
    return shapely.get_coordinates(move.path) + (body.centre - body.formation.at)


def _end(move: Move) -> Body | None:
    if move.to is None:
        return None
    return Body.of(move.before[move.formation].changed({"at": move.to, "facing": move.facing}), move.before.rules)
