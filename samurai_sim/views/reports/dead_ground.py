"""What dead ground says of itself."""

from fractions import Fraction

from samurai_sim.lab.dead_ground import DeadGround
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import fields, percent
from samurai_sim.views.reports.registry import Record, present
from samurai_sim.words.reasons import say

_MOST_NAMED = 4


def share(value: float) -> str:
    return percent(Fraction(round(value, 9)))


def dead_title(dead: DeadGround) -> str:
    if len(dead.observers) > _MOST_NAMED:
        return say("dead.title_many", count=len(dead.observers))
    return say("dead.title", observers=dead.observers)


def dead_lines(dead: DeadGround) -> list[str]:
    found = say("dead.none") if dead.area.is_empty else say("dead.found", area=dead.area.area, share=share(dead.share))
    return [found, say("dead.method" if len(dead.observers) == 1 else "dead.method_many"), say("dead.caveat")]


def _report(dead: DeadGround) -> Report:
    unnamed = [say("dead.observers", observers=dead.observers)] if len(dead.observers) > _MOST_NAMED else []
    return Report(dead_title(dead), unnamed, dead_lines(dead))


def _record(dead: DeadGround) -> Record:
    return fields(dead, "observers share") | {"area": dead.area.__geo_interface__}


present(DeadGround, report=_report, record=_record, picture="balance:dead_ground_picture")
