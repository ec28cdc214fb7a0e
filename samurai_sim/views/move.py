"""A move: its words, its JSON, its drawing and its figure."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import shapely
from shapely import LineString
from shapely.ops import substring

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.table import draw_ghost, draw_table
from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.ground import Body
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.movement import Move
from samurai_sim.views.registry import present, report_lines
from samurai_sim.views.report import Record, Report, english, fields, placeholders, ruling_line
from samurai_sim.words.reasons import Reason, length, phrasing, say, term

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page

_MOST_TYPED = 5  # decimals; a point that has more was worked out


def move_title(move: Move) -> str:
    verdict = Reason("move.legal" if move.legal else "move.illegal")
    facts = {"name": move.formation, "order": move.order, "verdict": verdict}
    if move.enemy:
        return say("move.title_contact", enemy=move.enemy, **facts)
    return say("move.title", to=destination(move), **facts)


def destination(move: Move) -> Reason:
    """Where a move ends. A point that was typed keeps its digits, as a thousandth can decide the ruling."""
    assert move.to is not None
    x, y = (value * phrasing().per_ud for value in move.to)
    if all(round(value, _MOST_TYPED) == round(value, 9) for value in (x, y)):
        return Reason(
            "move.typed_point" if phrasing().unit == "UD" else "move.real_point", x=x, y=y, unit=phrasing().unit
        )
    return Reason("move.point", at=move.to)


def pace(scenario: Scenario, name: str) -> tuple[str, Reason]:
    """The value that sets a formation's pace, for `placeholders`."""
    slowest = min(scenario.body(name).layout.bases, key=lambda base: base.troop.move)
    return f"troops.{slowest.name}.move", Reason("value.move", troop=slowest.name, value=slowest.troop.move)


def pace_note(scenario: Scenario, name: str) -> list[str]:
    return placeholders(scenario.rules, [pace(scenario, name)])


def _move_report(move: Move) -> Report:
    return Report(move_title(move), [ruling_line(move.why)], pace_note(move.before, move.formation))


def _move_record(move: Move) -> Record:
    path = move.path and shapely.get_coordinates(move.path).round(9).tolist()
    return fields(move, "formation order legal length allowance to facing enemy") | {
        "path": path,
        "reason": english(move.why),
    }


def move_extent(move: Move) -> list[Any]:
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


def draw_move(drawing: Drawing, move: Move) -> None:
    """After a legal move the formation is drawn where it ends; after an illegal one, where it stays."""
    draw_table(drawing, move.scenario or move.before)
    if move.legal:
        draw_ghost(drawing, move.before.body(move.formation), say("legend.start"))
    elif end := _end(move):
        draw_ghost(drawing, end, refused=True)
    draw_path(drawing, move)


def draw_moves(drawing: Drawing, moves: Sequence[Move]) -> None:
    """Each from the table as it stands, with the formation's outline where it would end."""
    draw_table(drawing, moves[0].before)
    for number, move in enumerate(moves):
        draw_wanted(drawing, move, number)


def draw_wanted(drawing: Drawing, move: Move, number: int = 0) -> None:
    """A move that is not made, over the table as it stands."""
    if end := _end(move):
        draw_ghost(drawing, end, say("legend.end") if move.legal else None, refused=not move.legal)
    draw_path(drawing, move, among=number)


def draw_path(drawing: Drawing, move: Move, among: int | None = None) -> None:
    """One that is `among` several has that number there. It starts on its formation, and says its order."""
    if move.path is None or not move.path.length or "ruling" in drawing.hide:
        return
    line, name = LineString(_path_of_centre(move)), move.formation
    clear = _clear_of_bases(drawing, move, line, at_end=move.legal and among is None)
    drawing.arrow("path" if move.legal else "refused_path", clear.coords, name)
    if "statuses" not in drawing.hide:
        text, middle = length(line.length, [move.allowance]), line.interpolate(0.5, normalized=True)
        if among is not None:
            text, middle = f"{term('order', move.order)} {text}", line.interpolate(0.6, normalized=True)
        topic = "path" if among is None else f"path {among}"
        drawing.label("main_label" if move.legal else "alarm_label", text, middle, name, topic=topic)
    if round(line.length - move.allowance, 6) > 0 and "ranges" not in drawing.hide:
        key = say("legend.spent", allowance=move.allowance)
        drawing.mark("spent", line.interpolate(move.allowance).coords[0], name, key=key)


def _clear_of_bases(drawing: Drawing, move: Move, line: LineString, at_end: bool) -> LineString:
    """The path less its end that lies on the formation as it is drawn, unless too little of it would be left."""
    on_it = line.intersection((move.scenario if at_end and move.scenario else move.before).footprint(move.formation))
    along = shapely.line_locate_point(line, shapely.points(shapely.get_coordinates(on_it)))
    start, stop = (0.0, along.min(initial=line.length)) if at_end else (along.max(initial=0), line.length)
    return LineString(substring(line, start, stop).coords) if stop - start > 14 * drawing.unit else line


def _path_of_centre(move: Move) -> Array:
    """The path is that of `at`. The centre's is easier on the eye: it keeps clear of what the formation goes round."""
    body = move.before.body(move.formation)
    return shapely.get_coordinates(move.path) + (body.centre - body.formation.at)


def _end(move: Move) -> Body | None:
    if move.to is None:
        return None
    return Body.of(
        move.before.formation(move.formation).changed({"at": move.to, "facing": move.facing}), move.before.rules
    )


def move_picture(move: Move, page: Page) -> Axes:
    draw_move(page.map(move.scenario or move.before, page.frame_round(move.before, move_extent(move))), move)
    return page.finish(move_title(move), reasons=report_lines(move))


present(Move, report=_move_report, record=_move_record, picture=move_picture)
