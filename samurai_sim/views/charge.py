"""A charge: its words, its JSON and its storyboard."""

from __future__ import annotations

from typing import TYPE_CHECKING

from samurai_sim.drawing.framing import frame_round
from samurai_sim.drawing.table import draw_table
from samurai_sim.rulings.charging import Charge
from samurai_sim.rulings.dice import pool_of
from samurai_sim.views.example_of_play import draw_story
from samurai_sim.views.game import game_notes, game_record, step_lines
from samurai_sim.views.move import pace
from samurai_sim.views.odds import odds_table, summary
from samurai_sim.views.registry import present
from samurai_sim.views.report import Record, Report, english, fields
from samurai_sim.words.reasons import say, sentence

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def charge_title(charge: Charge) -> str:
    return say("charge.title", name=charge.charger, enemy=charge.enemy, order=charge.order)


def outcome_lines(charge: Charge) -> list[str]:
    """How it ended, and what it can be expected to cost."""
    ending, odds = sentence(say("charge.outcome", why=charge.why)), charge.odds[charge.charger]
    if not odds.dice:
        return [ending, say("charge.unharmed")]
    shots = sum(event.action == "shoot" for event in charge.events)
    cost = say("charge.cost", shots=shots, dice=pool_of(odds.bonuses), mean=float(odds.mean), chance=summary(odds)[1])
    return [ending, cost, say("charge.this_time", hits=charge.hits[charge.charger])]


def charge_notes(charge: Charge) -> list[str]:
    """The method, and the values that the moves and the rolls rest on."""
    return [say("charge.method"), *game_notes(charge, pace(charge.start, charge.charger))]


def _report(charge: Charge) -> Report:
    odds = charge.odds[charge.charger]
    return Report(
        charge_title(charge),
        outcome_lines(charge),
        *step_lines(charge),
        odds_table(odds) if odds.dice else [],
        charge_notes(charge),
    )


def _record(charge: Charge) -> Record:
    return fields(charge, "charger enemy order arrived") | {"reason": english(charge.why)} | game_record(charge)


def charge_picture(charge: Charge, page: Page) -> Axes:
    """A panel for each step, all with both in view; or the table as it stands, if nobody moved."""
    start = charge.start
    ends = [start.footprint(charge.charger), start.footprint(charge.enemy)]
    if charge.events:
        draw_story(page, charge.events, ends)
    else:
        draw_table(page.map(start, frame_round(start, ends)), start)
    return page.finish(charge_title(charge), [" ".join(outcome_lines(charge)), *charge_notes(charge)])


present(Charge, report=_report, record=_record, picture=charge_picture)
