"""A game as the rulebook would print it: a panel for each step, in the players' words, with its dice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import dist
from typing import TYPE_CHECKING, Any

import numpy as np

from samurai_sim.drawing.dice import Throw
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.framing import frame_round
from samurai_sim.drawing.items import Bounds
from samurai_sim.drawing.table import draw_table
from samurai_sim.geometry.frames import place
from samurai_sim.geometry.tolerance import TOLERANCE
from samurai_sim.model import limits
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move
from samurai_sim.rulings.shooting import Shot
from samurai_sim.rulings.stepping import Event, Skip
from samurai_sim.views.melee import draw_contact
from samurai_sim.views.move import draw_move, move_extent
from samurai_sim.views.report import ruling_line
from samurai_sim.views.roll import result_of, throw_of
from samurai_sim.views.shot import draw_corridor, draw_firing, gauge_of
from samurai_sim.views.sight import ring_round
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, capital, printable, say, sentence

if TYPE_CHECKING:
    from samurai_sim.figures.page import Page

_ONE_FRAME = 1.5
"""While all the action is no more than this many times as wide as one step's, every panel shows the same ground."""


def what_happens(event: Event) -> str:
    """One sentence, with no coordinates."""
    ruling, name = event.ruling, event.formation
    if isinstance(ruling, Skip):
        return sentence(say("told.skipped", why=ruling.why))
    if isinstance(ruling, Melee):
        return sentence(say("told.melee", name=name, enemy=ruling.names[1], round=ruling.round))
    if isinstance(ruling, Shot):
        target = ruling[next(iter(event.rolls))]
        shot = Reason("told.shot", name=name, enemy=target.name, distance=target.distance, beside=target.beside)
        return sentence(say(f"told.shot_{target.status}", shot=shot, order=ruling.order))
    return sentence(str(_moved(ruling)))


def what_follows(event: Event) -> Iterator[str | Throw]:
    """Its dice, and what they come to."""
    ruling = event.ruling
    if isinstance(ruling, Shot) and any((target := ruling[next(iter(event.rolls))]).holding):
        yield ruling_line(target.why)
    if isinstance(ruling, Melee) and ruling.remarks:
        yield ruling_line(ruling.why)
    rollers = ruling.names if isinstance(ruling, Melee) else [event.formation]
    for roller, (name, roll) in zip(rollers, event.rolls.items(), strict=False):
        code = "told.rolls" if roll.cover == "none" else "told.rolls_at_cover"
        yield say(code, name=roller, dice=len(roll.faces), cover=roll.cover)
        yield from [throw_of(roll)] * bool(roll.faces)
        yield " ".join([sentence(capital(str(result_of(roll)))), *losses(event, name)])
    yield from slides(event)


def note_lines(event: Event) -> list[str]:
    return [printable(line) for line in event.note.strip().splitlines()]


def losses(event: Event, name: str) -> list[str]:
    """What its hits cost one formation, if anything."""
    if name not in event.scenario:
        return [say("told.removed", name=name)]
    left, hits = event.scenario.standing(name), event.scenario.formation(name).hits
    if lost := event.before.standing(name) - left:
        return [say("told.loses", name=name, lost=lost, left=left)]
    return [say("told.carries", name=name, hits=hits)] * (hits != event.before.formation(name).hits)


def slides(event: Event) -> list[str]:
    return [say("told.slides", name=name, length=length) for name, length in _slid(event).items()]


def hold_panels(events: Sequence[Event]) -> None:
    if not events:
        raise ScenarioError(Reason("game.empty"))
    if len(events) > (most := limits.MOST["panels"]):
        raise ScenarioError(Reason("error.too_many_panels", count=len(events), most=most))


def draw_story(page: Page, events: Sequence[Event], always: Sequence[Any] = ()) -> None:
    """Each panel has the shapes `always` in view."""
    from samurai_sim.figures.page import StoryPanel
    from samurai_sim.figures.page_layout import Aside

    hold_panels(events)
    panels = []
    for event, last, frame in zip(events, [None, *events], _frames(events, always), strict=False):
        new_turn = event.turn is not None and (last is None or last.turn != event.turn)
        gauge = gauge_of(event.ruling) if isinstance(event.ruling, Shot) else None
        heading, title = say("turn.heading", turn=event.turn) * new_turn, f"{event.number}. {what_happens(event)}"
        panels.append(
            StoryPanel(
                _shown(event), gauge, frame, heading, title, [*what_follows(event), *map(Aside, note_lines(event))]
            )
        )
    for drawing, event in zip(page.story(panels), events, strict=True):
        draw_step(drawing, event)


def draw_step(drawing: Drawing, event: Event) -> None:
    """A move where it ends. A roll on the table as it was, with a cross on each base that falls."""
    ruling = event.ruling
    if isinstance(ruling, Move):
        draw_move(drawing, ruling)
        return
    draw_table(drawing, event.before)
    if isinstance(ruling, Melee):
        draw_contact(drawing, ruling)
    elif isinstance(ruling, Shot):
        target = ruling[next(iter(event.rolls))]
        draw_corridor(drawing, ruling)
        ring = ring_round(event.before.footprint(target.name), drawing.unit)
        drawing.shape("priority" if target.status == "priority" else "allowed", ring, target.name)
        draw_firing(drawing, ruling, target)
    draw_losses(drawing, event)


def draw_losses(drawing: Drawing, event: Event) -> None:
    for name in event.rolls:
        body = event.before.body(name)
        if lost := body.standing[event.scenario.standing(name) if name in event.scenario else 0 :]:
            middles = body.on_table([base.corners.mean(axis=0) for base in lost])
            drawing.mark("falling", middles, name, size=0.85 * min(min(base.troop.base) for base in lost))
    for name in _slid(event):
        drawing.shape("slid", event.scenario.footprint(name), name)


def event_extent(event: Event) -> list[Any]:
    if isinstance(event.ruling, Move):
        return move_extent(event.ruling)
    names = [event.formation, *event.rolls] if event.formation in event.before else event.before.ground.names
    return [*map(event.before.footprint, names), *map(event.scenario.footprint, _slid(event))]


def _shown(event: Event) -> Scenario:
    return event.scenario if isinstance(event.ruling, Move) else event.before


def _frames(events: Sequence[Event], always: Sequence[Any]) -> list[Bounds]:
    extents = [[*always, *event_extent(event)] for event in events]
    for index, event in enumerate(events[1:], start=1):
        extents[index] = extents[index - 1] if isinstance(event.ruling, Skip) else extents[index]
    own = [frame_round(_shown(event), shapes) for event, shapes in zip(events, extents, strict=True)]
    whole = frame_round(events[0].before, [shape for shapes in extents for shape in shapes])
    largest = np.max([np.subtract(frame[2:], frame[:2]) for frame in own], axis=0)
    return [whole] * len(events) if (np.subtract(whole[2:], whole[:2]) <= _ONE_FRAME * largest).all() else own


def _slid(event: Event) -> dict[str, float]:
    """The attackers that a removal left astride a piece, each with how far away it ends."""
    moved = (each.name for each in event.scenario.formations if event.rolls and each.at != event.before[each.name].at)
    return {name: dist(event.before[name].at, event.scenario[name].at) for name in moved}


def _moved(move: Move) -> Reason:
    assert move.scenario is not None and move.length is not None
    name, gait = move.formation, move.order if move.order in ("standard", "run") else "other"
    facts: dict[str, Any] = {"name": name, "order": move.order, "length": move.length, "beside": (move.allowance,)}
    turn = (move.facing - move.before.formation(name).facing + 180) % 360 - 180
    turning = Reason("told.to_the_right" if turn > 0 else "told.to_the_left", degrees=abs(turn))
    if move.enemy:
        enemy = Reason("told.enemy_round", enemy=move.enemy, around=move.around) if move.around else move.enemy
        return Reason(f"told.contact_{gait}", enemy=enemy, **facts)
    if move.length <= TOLERANCE:
        return Reason("told.turns", name=name, turning=turning) if turn else Reason("told.stays", name=name)
    went = Reason(f"told.move_{gait}", way=_way(move, move.scenario), **facts)
    return Reason("told.then_turns", went=went, turning=turning) if turn else went


def _way(move: Move, after: Scenario) -> Reason:
    """By what it goes into, out of or round; or else by its own front."""
    name, before = move.formation, move.before
    was, now = ([piece.name for piece in table.terrain_under(name)] for table in (before, after))
    ways = {"into": [each for each in now if each not in was], "round": move.around}
    for way, names in (ways | {"out_of": [each for each in was if each not in now]}).items():
        if names:
            return Reason(f"told.{way}", names=tuple(names))
    right, ahead = place(after.body(name).centre - before.body(name).centre, (0, 0), -before.formation(name).facing)
    way = ("forward" if ahead > 0 else "back") if abs(ahead) >= abs(right) else "right" if right > 0 else "left"
    return Reason(f"told.{way}")
