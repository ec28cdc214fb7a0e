"""The figure of a shot, and of a line of sight."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from samurai_sim.geometry.shapes import box_corners
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.views.figures import style
from samurai_sim.views.figures.old_table import draw_table, name_of
from samurai_sim.views.figures.sheet import Sheet
from samurai_sim.views.figures.style import ALARM, GOLD, INK
from samurai_sim.views.reports.shots import dice_of, weapon_ranges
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
    shapes = [*map(scenario.footprint, names), *shot.virtual_bases, *_range_arcs(shot).values()]
    around = shapely.box(*shapely.total_bounds(shapes))
    blockers = {name for target in near for name in target.blocked_by}
    for piece in scenario.terrain:
        if piece.breadth <= 2.5 * reach and (piece.name in blockers or (few and piece.shape.intersects(around))):
            shapes.append(piece.shape)
    return shapes


def draw_whole(sheet: Sheet, shot: Shot, chosen: str | None = None) -> None:
    """The table, with the ruling on it."""
    scenario = shot.scenario
    draw_table(sheet, scenario, unnamed={shot.shooter, *(target.name for target in shot)})
    draw_ruling(sheet, shot, chosen)
    sheet.label(name_of(scenario, shot.shooter), scenario.footprint(shot.shooter), "main")
    for target in shot:
        label_target(sheet, shot, target)


def draw_ruling(sheet: Sheet, shot: Shot, chosen: str | None = None, *, range_labels: bool = True) -> None:
    """The corridor, the reach, the sight lines, the allowed targets and the bases that fire."""
    scenario = shot.scenario
    _draw_corridor(sheet, shot)
    reaches = weapon_ranges(shot)
    for index, (weapon, arc) in enumerate(_range_arcs(shot).items()):
        facts = {"weapon": weapon, "range": reaches[weapon], "mark": scenario.rules.mark(f"weapons.{weapon}.range")}
        look = {"edgecolor": "#6b4e00", "linewidth": 1.3, "linestyle": style.RANGE_DASHES[index % 4], "zorder": 2}
        sheet.shape(arc, look, say("legend.range", **facts), avoid=True)
        if range_labels and not arc.is_empty:
            sheet.label(
                say("figure.range", **facts), shapely.Point(max(shapely.get_coordinates(arc).tolist())), "faint"
            )

    chosen = chosen or next(iter(shot.priority), None)
    for target in shot:
        shape = scenario.footprint(target.name)
        if target.visible is not None and sheet.shows(shape):
            _draw_sight(sheet, scenario, (shot.shooter, target.name), target.line, target.blocked_by)
        if target.allowed:
            first = target.status == "priority"
            ring = shape.buffer(4.5 * sheet.point * sheet.scale, quad_segs=3)
            sheet.shape(
                ring,
                style.PRIORITY_RING if first else style.ALLOWED_RING,
                say("legend.priority" if first else "legend.allowed"),
            )
            sheet.keep_clear([ring])
    if chosen and shot[chosen].dice:
        _draw_firing(sheet, shot, shot[chosen])


def label_target(sheet: Sheet, shot: Shot, target: Target) -> None:
    if target.allowed:
        kind = "priority" if target.status == "priority" else "allowed"
    else:
        kind = "faint" if target.visible is None else "plain"
    lines = [name_of(shot.scenario, target.name), *_state(target)]
    sheet.label("\n".join(lines), shot.scenario.footprint(target.name), kind)


def _state(target: Target) -> list[str]:
    """The status; the distance and the dice; and any cover that those dice would meet."""
    status = say("figure.hidden_by", by=target.blocked_by) if target.blocked_by else term("status", target.status)
    numbers = say("form.length", value=target.distance) + (f" · {dice_of(target)}" if target.dice else "")
    return [status, numbers, *([term("in_cover", target.cover)] if target.dice and target.cover != "none" else [])]


def _draw_corridor(sheet: Sheet, shot: Shot) -> None:
    aim, table = shot.aim, shot.scenario.ground.surface
    sheet.shape(shot.corridor, style.CORRIDOR, say("legend.corridor"))
    lines = [
        [(x, -end.troop.base[1]), (x, sum(shot.scenario.table))] for x, end in zip(aim.edges, aim.ends, strict=True)
    ]
    sheet.shape(
        shapely.intersection(shapely.linestrings(aim.body.on_table(lines)), table), style.CORRIDOR_LINE, avoid=True
    )
    sheet.shape(shot.virtual_bases, style.VIRTUAL_BASE, say("legend.virtual_base"))
    sheet.keep_clear(shot.virtual_bases)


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


def field_of_fire(shot: Shot) -> Any:
    """The corridor as far as the longest weapon reaches."""
    return shot.corridor.intersection(shot.aim.front.buffer(float(shot.aim.ranges.max(initial=0))))


def _draw_sight(sheet: Sheet, scenario: Scenario, names: Sequence[str], line: Any, blocked_by: Sequence[str]) -> None:
    """The proof; or else what was tested, the pieces in its way, and a cross where it meets the first."""
    bodies = [scenario.body(name) for name in names]
    whole = line or shapely.LineString([body.centre for body in bodies])
    if not line and scenario.rules.sight != "centre":
        whole = shapely.MultiPolygon([body.shape for body in bodies]).convex_hull.boundary
    drawn = whole.difference(shapely.union_all([body.shape.buffer(0.01, quad_segs=1) for body in bodies]))
    if line:
        sheet.shape(drawn, style.SIGHT, say("legend.sight"), avoid=True)
        return
    sheet.shape(drawn, style.NO_SIGHT, say("legend.no_sight"), avoid=True)
    pieces = [scenario.footprint(name) for name in blocked_by]
    sheet.shape(pieces, style.BLOCKER, say("legend.blocker"))
    met = shapely.get_coordinates(shapely.intersection(pieces, whole))
    if len(met):
        first = met[np.hypot(*(met - bodies[0].centre).T).argmin()]
        sheet.marks(first, None, marker="X", markersize=9 * sheet.scale, color=ALARM, markeredgecolor="white")


def _draw_firing(sheet: Sheet, shot: Shot, target: Target) -> None:
    bases = [base for base, fires in zip(shot.aim.armed, target.firing, strict=True) if fires]
    width = min(base.troop.base[0] for base in bases)
    spots = shot.aim.body.on_table(
        [(base.left + 0.19 * width, base.front - base.troop.base[1] + 0.17 * width) for base in bases]
    )
    key = say("legend.firing" if target.allowed else "legend.would_fire", name=target.name, dice=target.dice)
    key = say("legend.any_firing") if sheet.shares_legend else key
    size = float(np.clip(0.5 * width / sheet.point, 6, 12))
    sheet.marks(spots, key, marker="*", markersize=size, color=GOLD, markeredgecolor=INK, markeredgewidth=0.5)
