"""What a move and a reach say of themselves."""

import shapely

from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.movement import Move, Reach
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import english, fields, placeholders, ruling_line
from samurai_sim.views.reports.registry import Record, present
from samurai_sim.words.reasons import Reason, phrasing, say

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


def _pace_note(scenario: Scenario, name: str) -> list[str]:
    return placeholders(scenario.rules, [pace(scenario, name)])


def _move_report(move: Move) -> Report:
    return Report(move_title(move), [ruling_line(move.why)], _pace_note(move.before, move.formation))


def _move_record(move: Move) -> Record:
    path = move.path and shapely.get_coordinates(move.path).round(9).tolist()
    return fields(move, "formation order legal length allowance to facing enemy") | {
        "path": path,
        "reason": english(move.why),
    }


def _reach_report(reach: Reach) -> Report:
    title = say("move.title_reach", name=reach.formation, order=reach.order)
    return Report(title, [ruling_line(reach.why)], _pace_note(reach.scenario, reach.formation))


def _reach_record(reach: Reach) -> Record:
    return fields(reach, "formation order allowance") | {
        "area": reach.area.__geo_interface__,
        "reason": english(reach.why),
    }


present(Move, report=_move_report, record=_move_record, picture="moves:picture")
present(Reach, report=_reach_report, record=_reach_record, picture="moves:reach_picture")
