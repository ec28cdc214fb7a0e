"""A shot and its targets: their words, their JSON, their drawing and their figure."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from samurai_sim.drawing.annotations import Gauge
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.framing import frame_round
from samurai_sim.drawing.items import Bounds
from samurai_sim.drawing.table import draw_table, name_of
from samurai_sim.geometry.tolerance import TOLERANCE, at_most, shape_array
from samurai_sim.model import limits
from samurai_sim.model.entries import HOUSE
from samurai_sim.model.formation import Formation
from samurai_sim.model.ground import Body, Ground
from samurai_sim.model.rules import DEFAULT_RULES, Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.special import SHOOTING
from samurai_sim.rulings.aim import Aim
from samurai_sim.rulings.dice import pool_of
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.rulings.stages.own import quoted
from samurai_sim.rulings.traces import (
    Span,
    corridor_lines,
    has_more_traces,
    range_line,
    spans_of,
    traces,
    weapon_ranges,
)
from samurai_sim.views.odds import bonus_values, dice_values
from samurai_sim.views.registry import present, record
from samurai_sim.views.report import Record, Report, fields, named, placeholders, table
from samurai_sim.views.sight import draw_blocked, ring_round
from samurai_sim.views.special import special_lines
from samurai_sim.words.reasons import Reason, length, number, printable, say, sentence, term

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page

FEW = 8  # a table with no more formations than this is all action, unless they are far off

_MOST_BEYOND = 24


def distance_text(target: Target) -> str:
    """A target's distance, with the digits that tell it from its rivals' and from the shooter's ranges."""
    return length(target.distance, target.beside)


def dice_of(target: Target) -> str:
    """In brackets if the target may not be shot."""
    return f"{target.dice}d6" if target.allowed else f"({target.dice}d6)"


def shot_title(shot: Shot) -> str:
    return say("shot.title", name=shot.shooter, order=shot.order)


def shot_reasons(shot: Shot) -> list[str]:
    notes = [sentence(say("report.note", why=note)) for note in shot.objections]
    return [*(named(target.name, target.why) for target in shot), *notes]


def shot_values(shot: Shot) -> list[str]:
    """The values and wordings behind a shot, each with its mark."""
    rules, ranges = shot.scenario.rules, weapon_ranges(shot.aim)
    values = [(f"weapons.{key}.range", Reason("value.range", weapon=key, value=reach)) for key, reach in ranges.items()]
    values += [
        (f"weapons.{key}.dice", Reason("value.weapon_dice", weapon=key, count=rules.weapons[key].dice))
        for key in ranges
        if rules.weapons[key].dice != 1
    ]
    values += [*bonus_values(rules, (base.name for base in shot.aim.armed), shooting=True), *dice_values(rules)]
    values += [("sight", Reason("value.sight", value=rules.sight)), *_other_wordings(rules)]
    values += [("corridor_angle", Reason("value.corridor_angle", value=rules.corridor_angle))] * bool(shot.aim.lean)
    return [*placeholders(rules, values), *special_lines(rules, SHOOTING), *own_lines(rules)]


def own_lines(rules: Rules) -> list[str]:
    """Which own functions are in force, if any."""
    named_rules = tuple(
        Reason("value.own", stage=stage, rule=quoted(function)) for stage, function in rules.own.items()
    )
    usual_lines = [say("shot.usual_lines")] * ("corridor" in rules.own)
    return [say("shot.own", rules=named_rules), *usual_lines] if named_rules else []


def _other_wordings(rules: Rules) -> list[tuple[str, Reason]]:
    options = (option for option in Rules.wordings() if option not in Rules.readings())
    changed = (option for option in options if getattr(rules, option) != getattr(DEFAULT_RULES, option))
    return [(option, Reason(f"value.{option}", value=getattr(rules, option))) for option in changed]


def rolled_at(target: Target) -> str:
    return str(pool_of(target.bonuses)) if target.allowed else dice_of(target)


def _target_report(target: Target) -> Report:
    return Report(sentence(say("shot.target", name=target.name, state=target.state, why=target.why)))


def _target_record(target: Target) -> Record:
    return fields(target, "name bases status distance visible cover dice") | {"mean_hits": target.mean_hits}


def _shot_report(shot: Shot) -> Report:
    rows = [
        (
            printable(t.name),
            str(t.bases),
            term("status", t.status),
            distance_text(t),
            term("cover", t.cover),
            rolled_at(t) if t.dice else "–",
            number(t.mean_hits) if t.allowed else "–",
        )
        for t in shot
    ]
    return Report(
        shot_title(shot),
        table("target bases status distance cover dice mean", "lrlrlrr", rows),
        [say("shot.allowed", names=shot.allowed) if shot.allowed else say("shot.nobody"), *shot_reasons(shot)],
        shot_values(shot),
    )


def _shot_record(shot: Shot) -> Record:
    return fields(shot, "shooter order priority allowed") | {"targets": list(map(record, shot))}


def shot_extent(shot: Shot, chosen: str | None = None) -> list[Any]:
    """What a figure of the shot must show: the shooter, its reach, and the enemies and pieces that bear on it."""
    scenario, reach = shot.scenario, max([4.0, *(span.reach for span in spans_of(shot))])
    few = len(scenario.formations) <= FEW
    near = [
        t
        for t in shot
        if t.distance <= reach * (2.5 if few else 1.7 if t.visible is not None else 1) or t.name == chosen
    ]
    names = [shot.shooter, *(target.name for target in near or shot.targets[:1])]
    shapes = [*map(scenario.footprint, names), *shot.virtual_bases, *_range_lines(shot, spans_of(shot)).values()]
    around = shapely.box(*shapely.total_bounds(shapes))
    blockers = {name for target in near for name in target.blocked_by}
    for piece in scenario.terrain:
        if piece.breadth <= 2.5 * reach and (piece.name in blockers or (few and piece.shape.intersects(around))):
            shapes.append(piece.shape)
    return shapes


def gauge_of(shot: Shot) -> Gauge:
    """A measure from the shooter to an enemy shows the ruling's own distance."""

    def gauge(names: Sequence[str]) -> tuple[BaseGeometry, BaseGeometry, str] | None:
        if shot.shooter not in names or (enemy := names[names[0] == shot.shooter]) not in shot:
            return None
        part = traces(shot, shot[enemy]).part or shot.scenario.footprint(enemy)
        return shot.aim.front, part, distance_text(shot[enemy])

    return gauge


def subject_of(shown: Shot | Scenario) -> tuple[Scenario, Gauge | None]:
    """What a page needs to know of a map or a panel."""
    return (shown.scenario, gauge_of(shown)) if isinstance(shown, Shot) else (shown, None)


def frame_of_shots(shots: Sequence[Shot], more: Sequence[Any] = ()) -> Bounds:
    """One frame for several rulings on much the same table, and for some `more` shapes."""
    return frame_round(shots[0].scenario, [*(shape for shot in shots for shape in shot_extent(shot)), *more], margin=2)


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


def draw_ruling(drawing: Drawing, shot: Shot, chosen: str | None = None, *, range_labels: bool = True) -> None:
    """The corridor, the ranges, the sight lines, the allowed targets, and the bases that fire at the `chosen` one."""
    draw_corridor(drawing, shot)
    draw_ranges(drawing, shot, labelled=range_labels)
    for target in shot:
        if target.visible is not None and drawing.shows(shape := shot.scenario.footprint(target.name)):
            _draw_traces(drawing, shot, target)
            if target.allowed:
                role = "priority" if target.status == "priority" else "allowed"
                drawing.shape(role, ring_round(shape, drawing.unit), target.name)
            elif target.status == "forbidden":
                drawing.shape("forbidden", ring_round(shape, drawing.unit), target.name)
    chosen = chosen or next(iter(shot.priority), None)
    if chosen and shot[chosen].dice:
        draw_firing(drawing, shot, shot[chosen])


def label_target(drawing: Drawing, shot: Shot, target: Target) -> None:
    ground = shot.scenario.ground
    body = ground.bodies[ground.row[target.name]]
    name = name_of(drawing, body.formation)
    if drawing.hide & {"statuses", "ruling"}:
        drawing.label("label", name, body.shape, target.name)
        return
    role, about = "faint_label" if target.visible is None else "label", body.shape
    if target.allowed:
        role, about = (
            "priority_label" if target.status == "priority" else "allowed_label",
            ring_round(about, drawing.unit),
        )
    elif target.status == "forbidden":
        about = ring_round(about, drawing.unit)
    hidden = drawing.hide | ({"distances"} if frozenset((shot.shooter, target.name)) in drawing.measured else set())
    short = "\n".join(filter(None, [name, dice_of(target) if target.dice and "dice" not in hidden else ""]))
    text = "\n".join(filter(None, [name, *state(shot, target, hidden)]))
    drawing.label(role, text, about, target.name, short=short or None)


def state(shot: Shot, target: Target, hidden: Collection[str] = ()) -> list[str]:
    """The status; the distance and the dice; any cover that those dice would meet; and what else decided it."""
    rolled = target.dice and "dice" not in hidden
    dice = pool_of(target.bonuses) if target.allowed and any(target.bonuses) else dice_of(target)
    numbers = [*[distance_text(target)] * ("distances" not in hidden), *[str(dice)] * bool(rolled)]
    lines = [" · ".join(numbers)] if numbers else []
    lines += [term("in_cover", target.cover)] if rolled and target.cover != "none" else []
    if "verdicts" in hidden:
        return lines
    blocked_by = () if "names" in hidden else target.blocked_by
    lines.insert(0, say("figure.hidden_by", by=blocked_by) if blocked_by else term("status", target.status))
    if target.status == "screened" and shot.priority and not target.overruled:
        ratio = shot.scenario.rules.larger_target_ratio
        if math.isclose(target.bases, ratio * min(shot[name].bases for name in shot.priority)):
            lines.append(say("figure.just_the_ratio", ratio=ratio))
    return [*lines, say("figure.overruled")] if target.overruled else lines


def _draw_traces(drawing: Drawing, shot: Shot, target: Target) -> None:
    """How an enemy in the corridor was judged: where sight starts, what it meets, and the part that range runs to."""
    scenario, aim, name = shot.scenario, shot.aim, target.name
    if target.line:
        drawing.shape("sight", target.line, name)
    if not has_more_traces(shot, target):  # as in most of a drag
        return
    found = traces(shot, target)
    if found.part:
        drawing.shape("counted", found.part, name)
    if math.dist(found.eye, aim.body.centre) > TOLERANCE:
        drawing.mark("eye", found.eye, shot.shooter)
    if found.tested:
        draw_blocked(drawing, scenario, name, found.eye, found.tested, found.blockers)
    elif not target.visible:
        drawing.shape("no_sight", LineString([found.eye, tuple(scenario.body(name).centre)]), name)
    for friend in found.friends:
        drawing.shape("blocker", ring_round(scenario.footprint(friend), drawing.unit / 2), friend)


def draw_corridor(drawing: Drawing, shot: Shot) -> None:
    if drawing.wants("corridor"):
        key = say("legend.usual_corridor") if "corridor" in shot.scenario.rules.own else None
        drawing.shape("corridor", shot.corridor, shot.shooter, key=key)
        drawing.shape("corridor_line", corridor_lines(shot.aim), shot.shooter)
        drawing.shape("virtual_base", shapely.multipolygons(shot.aim.virtual_bases), shot.shooter)


def draw_ranges(drawing: Drawing, shot: Shot, *, labelled: bool = True) -> None:
    spans = spans_of(shot) if drawing.wants("range") else {}
    for span, line in _range_lines(shot, spans).items():
        key, text = _range_words(span, shot.scenario.rules)
        drawing.shape("range", line, shot.shooter, key=key, variant=span.weapon)
        if labelled and len(seen := shapely.get_coordinates(shapely.clip_by_rect(line, *drawing.frame))):
            at_some = spans[span] and span.rules and "names" not in drawing.hide
            whole = say("figure.range_at", range=text, names=spans[span]) if at_some else text
            end, topic = shapely.points(max(seen.tolist())), f"range {span.weapon}{f' {span.reach}' * bool(span.rules)}"
            drawing.label("range_label", whole, end, shot.shooter, short=text if at_some else None, topic=topic)


def _range_lines(shot: Shot, spans: Iterable[Span]) -> dict[Span, BaseGeometry]:
    """As `traces.range_line`, but worked out once for a formation's ranks, and then carried to where it stands."""
    body, table = shot.aim.body, shot.scenario.ground.surface
    lines = {span: _range_line_at_origin(body.formation.ranks, shot.scenario.rules, span) for span in spans}
    placed = {span: shapely.transform(line, body.on_table) for span, line in lines.items()}
    return {span: line if table.contains(line) else line.intersection(table) for span, line in placed.items()}


def draw_firing(drawing: Drawing, shot: Shot, target: Target) -> None:
    """A star in a rear corner of each base that fires, clear of its emblem. It is pale if the base is out of range."""
    if "dice" in target.overruled or not drawing.wants("firing"):
        return
    aim, shape = shot.aim, shot.scenario.footprint(target.name)
    size = min(0.47 * min(min(base.troop.base) for base in aim.armed), 16 * drawing.unit)
    corners = [(base.left + 0.45 * size, base.front - base.troop.base[1] + 0.4 * size) for base in aim.armed]
    spots, firing = aim.body.on_table(corners), np.array(target.firing)
    reaching = firing & at_most(aim.ranges_to(shape_array([shape]))[0], aim.ranges_under(np.array(target.holding)))
    key = say("legend.firing" if target.allowed else "legend.would_fire", name=target.name, dice=target.dice)
    key = say("legend.any_firing") if drawing.shared or drawing.hide & {"names", "statuses", "dice"} else key
    drawing.mark("firing", spots[reaching], shot.shooter, key=key, size=size)
    if (firing & ~reaching).any():
        drawing.mark("supporting", spots[firing & ~reaching], shot.shooter, size=size)


@lru_cache(128)
def _range_line_at_origin(ranks: tuple[str, ...], rules: Rules, span: Span) -> BaseGeometry:
    alone = Body.of(Formation(name="-", side="-", at=(0, 0), ranks=ranks), rules)
    room = min(2 * alone.layout.radius * (2 + rules.corridor_margin) + span.reach + 1, limits.LARGEST)
    body = Body(alone.formation.changed({"at": (room, room)}), alone.layout, alone.solid)
    line = range_line(Aim(Ground((2 * room, 2 * room), rules, [body], []), 0), span)
    return shapely.transform(line, lambda points: points - room)


def _range_words(span: Span, rules: Rules) -> tuple[str, str]:
    """For the legend, where a placeholder of ours is marked as one, and for the line itself."""
    mark = rules.mark(f"weapons.{span.weapon}.range")
    facts = {"weapon": span.weapon, "range": span.reach, "mark": mark}
    key = say("legend.range" if mark == HOUSE else "legend.own_range", **facts)
    return say("legend.changed_range", range=key, names=span.rules) if span.rules else key, say("figure.range", **facts)


def shot_picture(shot: Shot, page: Page, target: str | None = None, reasons: bool = False) -> Axes:
    """With `reasons`, the caption explains every status, for a handout."""
    chosen = None if target is None else shot[target].name
    drawing = page.map(shot.scenario, page.frame_round(shot.scenario, shot_extent(shot, chosen)), gauge_of(shot))
    draw_shot(drawing, shot, chosen)
    return page.finish(
        shot_title(shot),
        reasons=shot_reasons(shot) if reasons else [*_beyond(drawing, shot), *own_lines(shot.scenario.rules)],
    )


def _beyond(drawing: Drawing, shot: Shot) -> list[str]:
    beyond = [target for target in shot if not drawing.shows(shot.scenario.footprint(target.name))]
    if not beyond or drawing.hide & {"names", "statuses", "ruling", "labels", "verdicts"}:
        return []
    each = (
        f"{printable(target.name)} ({', '.join(state(shot, target, drawing.hide))})" for target in beyond[:_MOST_BEYOND]
    )
    return [
        sentence(say("figure.beyond", listed=say("form.semicolon").join(each) + "…" * (len(beyond) > _MOST_BEYOND)))
    ]


present(Target, report=_target_report, record=_target_record)
present(Shot, report=_shot_report, record=_shot_record, picture=shot_picture)
