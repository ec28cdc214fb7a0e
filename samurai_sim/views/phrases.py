"""Short phrases that tables and figures share."""

from collections.abc import Iterable
from fractions import Fraction

from samurai_sim.lab.comparing import changes
from samurai_sim.lab.sweeps import Flip
from samurai_sim.model.rules import HOUSE, Rules
from samurai_sim.rulings.dice import Odds, Roll
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move
from samurai_sim.rulings.playing import Event
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.words.reasons import Reason, number, say, sentence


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


def dice_values(rules: Rules) -> list[tuple[str, Reason]]:
    return [
        ("hit_on", Reason("value.hit_on", value=rules.hit_on)),
        ("fumble_on", Reason("value.fumble_on", value=rules.fumble_on)),
    ]


def weapon_ranges(shot: Shot) -> dict[str, float]:
    """The range of each weapon that the shooter can fire, shortest first."""
    weapons = {base.troop.weapon or "": float(r) for base, r in zip(shot.aim.armed, shot.aim.ranges, strict=True)}
    return dict(sorted(weapons.items(), key=lambda weapon: weapon[::-1]))


def dice_of(target: Target) -> str:
    """In brackets if the target may not be shot."""
    return f"{target.dice}d6" if target.allowed else f"({target.dice}d6)"


def shot_title(shot: Shot) -> str:
    return say("shot.title", name=shot.shooter, order=shot.order)


def shot_reasons(shot: Shot) -> list[str]:
    notes = [sentence(say("report.note", why=note)) for note in shot.objections]
    return [*(named(target.name, target.why) for target in shot), *notes]


def move_title(move: Move) -> str:
    verdict = Reason("move.legal" if move.legal else "move.illegal")
    facts = {"name": move.formation, "order": move.order, "verdict": verdict}
    if move.enemy:
        return say("move.title_contact", enemy=move.enemy, **facts)
    return say("move.title", to=move.to, **facts)


def odds_title(odds: Odds) -> str:
    return say("odds.title" if odds.cover else "odds.title_total", dice=odds.dice, cover=odds.cover)


def rolled(roll: Roll) -> Reason:
    faces = " ".join(map(str, roll.faces)) or "–"
    code = "roll.in_cover" if roll.fumbles_spent else "roll.plain"
    return Reason(
        code, faces=faces, hits=roll.hits, rolled=roll.hits_rolled, spent=roll.fumbles_spent, left=roll.fumbles_left
    )


def roll_at(name: str, roll: Roll) -> str:
    return sentence(say("event.roll", name=name, dice=len(roll.faces), cover=roll.cover, roll=rolled(roll)))


def event_title(event: Event) -> str:
    ruling, facts = event.ruling, {"number": event.number, "name": event.formation}
    if isinstance(ruling, Melee):
        return say("event.melee", enemy=ruling.names[1], round=ruling.round, **facts)
    if isinstance(ruling, Shot):
        return say("event.shoot", enemy=next(iter(event.rolls)), order=ruling.order, **facts)
    return say(f"event.{event.action}", enemy=ruling.enemy, to=ruling.to, order=ruling.order, **facts)


def ruling_line(why: Reason) -> str:
    return sentence(say("event.ruling", why=why))


def event_lines(event: Event) -> list[str]:
    ruling = event.ruling
    why = ruling[next(iter(event.rolls))].why if isinstance(ruling, Shot) else ruling.why
    return [ruling_line(why), *(roll_at(name, roll) for name, roll in event.rolls.items())]


def amount(value: float, turning: bool) -> str:
    return say("form.degrees" if turning else "form.length", value=number(value, 3 if turning else 4))


def flip_title(flip: Flip) -> str:
    return say("sweep.flip", amount=amount(flip.amount, flip.course.turn is not None))


def flip_lines(flip: Flip) -> list[str]:
    if flip.before and flip.after:
        return differences(flip.before, flip.after)
    return [say("sweep.to_legal" if flip.after else "sweep.to_illegal")]


def differences(before: Shot, after: Shot) -> list[str]:
    return [sentence(str(change)) for change in changes(before, after)] or [say("compare.same")]
