"""A played script and its events: their words, their JSON, their drawings and the storyboard."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from samurai_sim.drawing.annotations import Gauge
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.framing import frame_round
from samurai_sim.drawing.items import Bounds
from samurai_sim.files.examples import shown
from samurai_sim.model import limits
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move
from samurai_sim.rulings.playing import Event, Game
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.melee import draw_melee
from samurai_sim.views.move import destination, draw_move, move_extent
from samurai_sim.views.odds import dice_values, roll_at, summary
from samurai_sim.views.registry import present, record, report
from samurai_sim.views.report import Record, Report, fields, placeholders, ruling_line, table, under
from samurai_sim.views.shot import draw_shot, subject_of
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, printable, say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def event_title(event: Event) -> str:
    ruling, facts = event.ruling, {"number": event.number, "name": event.formation}
    if isinstance(ruling, Melee):
        return say("event.melee", enemy=ruling.names[1], round=ruling.round, **facts)
    if isinstance(ruling, Shot):
        return say("event.shoot", enemy=next(iter(event.rolls)), order=ruling.order, **facts)
    return say(f"event.{event.action}", enemy=ruling.enemy, to=destination(ruling), order=ruling.order, **facts)


def event_lines(event: Event) -> list[str]:
    ruling = event.ruling
    why = ruling[next(iter(event.rolls))].why if isinstance(ruling, Shot) else ruling.why
    return [ruling_line(why), *(roll_at(name, roll) for name, roll in event.rolls.items())]


def _event_report(event: Event) -> Report:
    return Report(event_title(event), event_lines(event))


def _event_record(event: Event) -> Record:
    rolls = {name: record(roll) for name, roll in event.rolls.items()}
    return fields(event, "number formation action") | {"ruling": record(event.ruling), "rolls": rolls}


def step_lines(game: Game) -> list[list[str]]:
    return [under(event_title(event), event_lines(event)) for event in game.events]


def game_notes(game: Game, *more: tuple[str, Reason]) -> list[str]:
    """The values behind a game's rolls, with their marks."""
    rules, bonuses = game.start.rules, any(any(odds.bonuses) for odds in game.odds.values())
    return [*placeholders(rules, [*more, *dice_values(rules)]), *([say("dice.bonus")] if bonuses else [])]


def _game_report(game: Game) -> Report:
    title = shown(game.start, game.start.title) or say("game.untitled")
    hits = game.hits
    totals = [(printable(name), str(hits[name]), *summary(odds)) for name, odds in game.odds.items() if odds.dice]
    return Report(
        say("game.title", title=title, steps=len(game.events)),
        *(step_lines(game) or [[say("game.empty")]]),
        table("formation taken mean_taken any_taken", "lrrr", totals),
        game_notes(game),
    )


def game_record(game: Game) -> Record:
    odds = {name: record(odds) for name, odds in game.odds.items()}
    return {"events": list(map(record, game.events)), "hits": dict(game.hits), "odds": odds}


def event_extent(event: Event) -> list[Any]:
    if isinstance(event.ruling, Move):
        return move_extent(event.ruling)
    return [event.scenario.footprint(name) for name in (event.formation, *event.rolls)]


def draw_event(drawing: Drawing, event: Event) -> None:
    if isinstance(event.ruling, Move):
        draw_move(drawing, event.ruling)
    elif isinstance(event.ruling, Melee):
        draw_melee(drawing, event.ruling)
    else:
        draw_shot(drawing, event.ruling, next(iter(event.rolls)))


def storyboard(game: Game, page: Page) -> Axes:
    draw_panels(page, game.events, frame_of(game))
    return page.finish(report(game).title)


def event_picture(event: Event, page: Page) -> Axes:
    frame = page.frame_round(event.scenario, event_extent(event), margin=2)
    table, gauge = _subject(event)
    draw_event(page.map(table, frame, gauge), event)
    return page.finish(event_title(event), reasons=event_lines(event))


def frame_of(game: Game) -> Bounds:
    """One frame for every step, so that the eye can follow from one to the next."""
    if not game.events:
        raise ScenarioError(Reason("game.empty"))
    limits.hold("panels", len(game.events))
    return frame_round(game.start, [shape for event in game.events for shape in event_extent(event)])


def draw_panels(page: Page, events: Sequence[Event], frame: Bounds) -> None:
    panels = [(*_subject(event), event_title(event), event_lines(event)) for event in events]
    for drawing, event in zip(page.panels(panels, frame), events, strict=True):
        draw_event(drawing, event)


def _subject(event: Event) -> tuple[Scenario, Gauge | None]:
    return subject_of(event.ruling if isinstance(event.ruling, Shot) else event.scenario)


present(Event, report=_event_report, record=_event_record, picture=event_picture)
present(Game, report=_game_report, record=game_record, picture=storyboard)
