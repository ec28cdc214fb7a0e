"""Short phrases that several reports and figures share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from samurai_sim.model.entries import HOUSE
from samurai_sim.model.rules import Rules
from samurai_sim.views.reports.layout import Table
from samurai_sim.views.reports.registry import Record
from samurai_sim.words import reasons
from samurai_sim.words.reasons import Reason, number, say, sentence, term


def percent(chance: Fraction) -> str:
    """A chance that is neither nothing nor certain never rounds to either."""
    if 0 < chance < Fraction(1, 2000):
        return "<" + say("form.percent", value=number(0.1))
    if Fraction(1999, 2000) <= chance < 1:
        return ">" + say("form.percent", value=number(99.9))
    return say("form.percent", value=number(float(100 * chance), 1, padded=True))


def named(name: str, why: Reason | str) -> str:
    return sentence(say("form.named", name=name, why=why))


def placeholders(rules: Rules, values: Iterable[tuple[str, Reason]]) -> list[str]:
    """The values behind a ruling, each with its mark, so that ours are never taken for the rulebook's."""
    marked = [(rules.mark(key), what) for key, what in values]
    listed = tuple(Reason("form.marked", what=what, mark=mark) for mark, what in marked)
    caveat = [say("report.house")] if any(mark == HOUSE for mark, _ in marked) else []
    return [" ".join([say("report.values", values=listed), *caveat])]


def ruling_line(why: Reason) -> str:
    return sentence(say("event.ruling", why=why))


def under(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"   {line}" for line in lines)]


def table(columns: str, align: str, rows: Sequence[Sequence[str]]) -> Table:
    return Table([term("column", column) for column in columns.split()], rows, align)


def fields(value: Any, names: str) -> Record:
    """Those attributes, with floats rounded below the tolerance so that 4 does not print as 4.000000000000001."""
    found = {name: getattr(value, name) for name in names.split()}
    return {name: round(item, 9) if isinstance(item, float) else item for name, item in found.items()}


def english(why: object) -> str:
    with reasons.overriding("en"), reasons.phrased(reasons.PLAIN):
        return str(why)
