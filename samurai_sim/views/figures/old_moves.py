"""The figures of a move, a reach and a melee."""

from typing import Any

import shapely

from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.ground import Body
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move
from samurai_sim.views.figures.old_table import draw_ghost, draw_table, name_of
from samurai_sim.views.figures.sheet import Sheet
from samurai_sim.views.figures.style import ALARM, GOLD, INK, PATH
from samurai_sim.views.reports.registry import report
from samurai_sim.words.reasons import say

_REACH_STYLES = (
    {"facecolor": (0.42, 0.62, 0.9, 0.6), "edgecolor": PATH, "linewidth": 1.2, "zorder": 2.2},
    {
        "facecolor": (1.0, 0.85, 0.4, 0.25),
        "edgecolor": "#8a5a00",
        "linewidth": 1.5,
        "linestyle": (0, (5, 2)),
        "zorder": 2.1,
    },
    {"facecolor": "none", "edgecolor": INK, "linewidth": 1.5, "linestyle": (0, (1, 1.5)), "zorder": 2.3},
)


def action(move: Move) -> list[Any]:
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


def draw_whole(sheet: Sheet, move: Move) -> None:
    """After a legal move the formation is drawn where it ends; after an illegal one, where it stays."""
    draw_table(sheet, move.scenario or move.before)
    end = _end(move)
    if move.legal:
        draw_ghost(sheet, move.before.body(move.formation), say("legend.start"))
    elif end:
        draw_ghost(sheet, end, say("legend.refused"), alarm=True)
    draw_path(sheet, move)


def draw_path(sheet: Sheet, move: Move) -> None:
    if move.path is None or not move.path.length:
        return
    points = path_of_centre(move)
    line, key = shapely.LineString(points), say("legend.path" if move.legal else "legend.refused_path")
    sheet.arrow(points, PATH if move.legal else ALARM, key, "-" if move.legal else (0, (4, 2)))
    sheet.label(
        say("form.length", value=line.length), line.interpolate(0.5, normalized=True), "main" if move.legal else "alarm"
    )
    if round(line.length - move.allowance, 6) > 0:
        spent = line.interpolate(move.allowance).coords[0]
        sheet.marks(
            spent,
            say("legend.spent", allowance=move.allowance),
            marker="D",
            markersize=7,
            color=GOLD,
            markeredgecolor=INK,
        )


def path_of_centre(move: Move) -> Array:
    """The path is that of `at`. The centre's is easier on the eye: it keeps clear of what the formation goes round."""
    body = move.before.body(move.formation)
    return shapely.get_coordinates(move.path) + (body.centre - body.formation.at)


def draw_melee(sheet: Sheet, fight: Melee) -> None:
    scenario = fight.scenario
    draw_table(sheet, scenario, unnamed=fight.names)
    first, second = map(scenario.footprint, fight.names)
    meeting = first.buffer(0.01).intersection(second).centroid.coords[0]
    sheet.marks(
        meeting, say("legend.contact"), marker=(8, 1, 0), markersize=15 * sheet.scale, color=GOLD, markeredgecolor=INK
    )
    for name in fight.names:
        text = say("figure.melee", dice=fight.dice[name], cover=fight.cover[name])
        sheet.label(f"{name_of(scenario, name)}\n{text}", scenario.footprint(name), "allowed")


def _end(move: Move) -> Body | None:
    if move.to is None:
        return None
    return Body.of(move.before[move.formation].changed({"at": move.to, "facing": move.facing}), move.before.rules)


def _lines(value: object) -> list[str]:
    return [line for block in report(value).blocks if isinstance(block, list) for line in block]
