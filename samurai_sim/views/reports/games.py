"""What a played script says of itself."""

from samurai_sim.files.examples import shown
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.playing import Event, Game
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.reports.dice import dice_values, roll_at, summary
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.moves import destination
from samurai_sim.views.reports.phrases import fields, placeholders, ruling_line, table, under
from samurai_sim.views.reports.registry import Record, present, record
from samurai_sim.words.reasons import Reason, printable, say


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


present(Event, report=_event_report, record=_event_record, picture="games:event_picture")
present(Game, report=_game_report, record=game_record, picture="games:storyboard")
