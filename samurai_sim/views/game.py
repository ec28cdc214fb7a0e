"""A played script and its events: their words, their JSON and their drawings."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.table import draw_table
from samurai_sim.files.examples import shown
from samurai_sim.model.layout import cost_of
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move
from samurai_sim.rulings.playing import Game
from samurai_sim.rulings.shooting import Shot
from samurai_sim.rulings.stepping import Event, Skip
from samurai_sim.views.example_of_play import draw_losses, draw_story, event_extent, losses, note_lines, slides
from samurai_sim.views.melee import draw_melee, melee_values
from samurai_sim.views.move import destination, draw_move
from samurai_sim.views.odds import dice_values, summary
from samurai_sim.views.registry import present, record
from samurai_sim.views.report import Record, Report, Table, english, fields, placeholders, ruling_line, table, under
from samurai_sim.views.roll import roll_at
from samurai_sim.views.shot import draw_shot, subject_of
from samurai_sim.words.reasons import Reason, number, printable, say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def event_title(event: Event) -> str:
    ruling, facts = event.ruling, {"number": event.number, "name": event.formation}
    if isinstance(ruling, Skip):
        return say("event.skipped", **facts)
    if isinstance(ruling, Melee):
        return say("event.melee", enemy=ruling.names[1], round=ruling.round, **facts)
    if isinstance(ruling, Shot):
        return say("event.shoot", enemy=next(iter(event.rolls)), order=ruling.order, **facts)
    return say(f"event.{event.action}", enemy=ruling.enemy, to=destination(ruling), order=ruling.order, **facts)


def event_lines(event: Event) -> list[str]:
    ruling = event.ruling
    why = ruling[next(iter(event.rolls))].why if isinstance(ruling, Shot) else ruling.why
    rolls = (line for name, roll in event.rolls.items() for line in (roll_at(name, roll), *losses(event, name)))
    return [ruling_line(why), *rolls, *slides(event), *note_lines(event)]


def casualty_values(scenario: Scenario, names: Iterable[str]) -> list[tuple[str, Reason]]:
    """How many hits remove a base of those formations, for `placeholders`."""
    if not (share := scenario.rules.hits_per_base):
        return []
    own = {base.name: base.troop.hits_per_base for name in names for base in scenario.body(name).standing}
    return [("hits_per_base", Reason("value.hits_per_base", hits=share))] + [
        (f"troops.{troop}.hits_per_base", Reason("value.own_hits_per_base", troop=troop, hits=hits))
        for troop, hits in own.items()
        if hits
    ]


def _event_report(event: Event) -> Report:
    return Report(event_title(event), event_lines(event))


def _event_record(event: Event) -> Record:
    rolls = {name: record(roll) for name, roll in event.rolls.items()}
    found = fields(event, "number formation action") | {"ruling": record(event.ruling), "rolls": rolls}
    found |= {} if event.turn is None else {"turn": event.turn}
    return found | ({"note": event.note} if event.note else {})


def step_lines(game: Game) -> list[list[str]]:
    blocks, turn = [], None
    for event in game.events:
        blocks += [[say("turn.heading", turn=event.turn)]] * (event.turn != turn)
        blocks.append(under(event_title(event), event_lines(event)))
        turn = event.turn
    return blocks


def game_notes(game: Game, *more: tuple[str, Reason]) -> list[str]:
    """The values behind a game's rolls, with their marks."""
    rules, bonuses = game.start.rules, any(any(odds.bonuses) for odds in game.odds.values())
    values = [*more, *dice_values(rules), *casualty_values(game.start, game.start.ground.names)]
    as_rolled = [say("game.as_rolled")] * bool(rules.hits_per_base)
    return [*as_rolled, *placeholders(rules, values), *[say("dice.bonus")] * bonuses]


def game_title(game: Game) -> str:
    return shown(game.start, game.start.title) or say("game.untitled")


def _left(game: Game) -> dict[str, int]:
    return {name: game.scenario.standing(name) if name in game.scenario else 0 for name in game.start.ground.names}


def _totals(game: Game) -> Table:
    hits, left, start = game.hits, _left(game), game.start
    rows = {name: [printable(name), str(hits[name]), *summary(odds)] for name, odds in game.odds.items() if odds.dice}
    if not start.rules.hits_per_base:
        return table("formation taken mean_taken any_taken", "lrrr", list(rows.values()))
    priced = any(cost_of(start.body(name).standing) is not None for name in rows)
    for name, row in rows.items():
        points = cost_of(start.body(name).standing[left[name] :])
        row += [say("study.out_of", count=left[name], total=start.standing(name))]
        row += ["–" if points is None else number(points)] * priced
    columns = "formation taken mean_taken any_taken left" + " points_lost" * priced
    return table(columns, "lrrrr" + "r" * priced, list(rows.values()))


def _game_report(game: Game) -> Report:
    title = say("game.title", title=game_title(game), steps=len(game.events))
    return Report(title, *(step_lines(game) or [[say("game.empty")]]), _totals(game), game_notes(game))


def game_record(game: Game) -> Record:
    odds = {name: record(odds) for name, odds in game.odds.items()}
    found = {"events": list(map(record, game.events)), "hits": dict(game.hits), "odds": odds}
    return found | ({"standing": _left(game)} if game.start.rules.hits_per_base else {})


def draw_event(drawing: Drawing, event: Event) -> None:
    """With the whole of its ruling."""
    if isinstance(event.ruling, Move):
        draw_move(drawing, event.ruling)
    elif isinstance(event.ruling, Melee):
        draw_melee(drawing, event.ruling)
    elif isinstance(event.ruling, Shot):
        draw_shot(drawing, event.ruling, next(iter(event.rolls)))
    else:
        draw_table(drawing, event.scenario)
    draw_losses(drawing, event)


def storyboard(game: Game, page: Page, seeded: bool = False) -> Axes:
    """If it is `seeded`, its caption says that we rolled some of its dice."""
    draw_story(page, game.events)
    values: dict[str, Reason] = {}
    for event in (each for each in game.events if each.rolls):
        values.update(dice_values(event.before.rules) + casualty_values(event.before, event.rolls))
        values.update(melee_values(event.before, event.rolls) if event.action == "melee" else ())
    reasons = placeholders(game.start.rules, values.items()) if values else []
    return page.finish(game_title(game), [say("turn.seed_note")] * seeded, reasons=reasons)


def event_picture(event: Event, page: Page) -> Axes:
    frame = page.frame_round(event.scenario, event_extent(event), margin=2)
    table, gauge = subject_of(
        event.ruling if isinstance(event.ruling, Shot) else event.before if event.rolls else event.scenario
    )
    draw_event(page.map(table, frame, gauge), event)
    return page.finish(event_title(event), reasons=event_lines(event))


present(Skip, report=lambda skip: Report(ruling_line(skip.why)), record=lambda skip: {"reason": english(skip.why)})
present(Event, report=_event_report, record=_event_record, picture=event_picture)
present(Game, report=_game_report, record=game_record, picture=storyboard)
