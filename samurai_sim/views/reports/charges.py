"""What a charge says of itself."""

from samurai_sim.rulings.charging import Charge
from samurai_sim.views.reports.dice import odds_table, pool, summary
from samurai_sim.views.reports.games import game_notes, game_record, step_lines
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.moves import pace
from samurai_sim.views.reports.phrases import english, fields
from samurai_sim.views.reports.registry import Record, present
from samurai_sim.words.reasons import say, sentence


def charge_title(charge: Charge) -> str:
    return say("charge.title", name=charge.charger, enemy=charge.enemy, order=charge.order)


def outcome_lines(charge: Charge) -> list[str]:
    """How it ended, and what it can be expected to cost."""
    ending, odds = sentence(say("charge.outcome", why=charge.why)), charge.odds[charge.charger]
    if not odds.dice:
        return [ending, say("charge.unharmed")]
    shots = sum(event.action == "shoot" for event in charge.events)
    cost = say("charge.cost", shots=shots, dice=pool(odds.bonuses), mean=float(odds.mean), chance=summary(odds)[1])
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


present(Charge, report=_report, record=_record, picture="balance:charge_picture")
