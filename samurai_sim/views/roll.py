"""A roll: its words, its JSON, its dice and its figure."""

from __future__ import annotations

from typing import TYPE_CHECKING

from samurai_sim.drawing.dice import Die, Throw
from samurai_sim.rulings.dice import Roll, is_fumble, is_hit, pool_of
from samurai_sim.views.odds import bonuses_if_any, odds_notes
from samurai_sim.views.registry import present
from samurai_sim.views.report import Record, Report, fields
from samurai_sim.words.reasons import Reason, capital, say, sentence

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def rolled(roll: Roll) -> Reason:
    thrown = zip(roll.faces, roll.bonuses, strict=True)
    faces = " ".join(f"{face}{bonus:+}" if bonus else str(face) for face, bonus in thrown) or "–"
    code = "roll.in_cover" if roll.fumbles_spent else "roll.plain" if roll.fumbles_left else "roll.no_fumble"
    return Reason(
        code, faces=faces, hits=roll.hits, rolled=roll.hits_rolled, spent=roll.fumbles_spent, left=roll.fumbles_left
    )


def roll_at(name: str, roll: Roll) -> str:
    return sentence(say("event.roll", name=name, dice=pool_of(roll.bonuses), cover=roll.cover, roll=rolled(roll)))


def throw_of(roll: Roll) -> Throw:
    """The hits that count, each spent fumble with the hits that it cancels, the other fumbles, and the misses."""
    kinds: dict[str, list[Die]] = {"hit": [], "fumble": [], "miss": []}
    for face, bonus in sorted(zip(roll.faces, roll.bonuses, strict=True)):
        kind = "fumble" if is_fumble(face, roll.rules) else "hit" if is_hit(face, bonus, roll.rules) else "miss"
        kinds[kind].append(Die(face, kind, bonus))
    (hits, fumbles, misses), worth = kinds.values(), roll.rules.cover[roll.cover]
    spent = [
        (fumble, *(die._replace(kind="cancelled") for die in hits[place * worth : (place + 1) * worth]))
        for place, fumble in enumerate(fumbles[: roll.fumbles_spent])
    ]
    counting = [(die,) for die in reversed(hits[len(spent) * worth :])]
    return Throw((*counting, *spent, *((die,) for die in (*fumbles[len(spent) :], *reversed(misses)))))


def result_of(roll: Roll) -> Reason:
    """What the dice come to, for a reader who can see them."""
    if not (cancelled := roll.hits_rolled - roll.hits):
        return Reason("told.hits" if roll.hits else "told.no_hit", hits=roll.hits)
    facts = {"rolled": roll.hits_rolled, "spent": roll.fumbles_spent, "cancelled": cancelled, "hits": roll.hits}
    return Reason("told.hits_in_cover", **facts)


def _report(roll: Roll) -> Report:
    return Report(sentence(say("roll.title", dice=pool_of(roll.bonuses), cover=roll.cover, roll=rolled(roll))))


def _record(roll: Roll) -> Record:
    return fields(roll, "faces cover hits_rolled fumbles_spent fumbles_left hits") | bonuses_if_any(roll)


def roll_picture(roll: Roll, page: Page) -> Axes:
    page.dice(throw_of(roll))
    title = say("told.roll", dice=len(roll.faces), cover=roll.cover)
    return page.finish(title, [sentence(capital(str(result_of(roll))))], reasons=odds_notes(roll))


present(Roll, report=_report, record=_record, picture=roll_picture)
