"""What a shot, its targets and a line of sight say of themselves."""

import shapely

from samurai_sim.model.rules import DEFAULT_RULES, Rules
from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.rulings.sight import Sight
from samurai_sim.rulings.steps.own import quoted
from samurai_sim.rulings.traces import weapon_ranges
from samurai_sim.views.reports.dice import bonus_values, dice_values, pool
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import english, fields, named, placeholders, table
from samurai_sim.views.reports.registry import Record, present, record
from samurai_sim.words.reasons import Reason, length, number, printable, say, sentence, term


def distance_text(target: Target) -> str:
    """A target's distance, with the digits that tell it from its rivals' and from the shooter's ranges."""
    return length(target.distance, target.beside)


def dice_of(target: Target) -> str:
    """In brackets if the target may not be shot."""
    return f"{target.dice}d6" if target.allowed else f"({target.dice}d6)"


def shot_title(shot: Shot) -> str:
    return say("shot.title", name=shot.shooter, order=shot.order)


def shot_reasons(shot: Shot) -> list[str]:
    notes = [sentence(say("report.note", why=note)) for note in shot.objections]
    return [*(named(target.name, target.why) for target in shot), *notes]


def shot_values(shot: Shot) -> list[str]:
    """The values and wordings behind a shot, each with its mark."""
    rules, ranges = shot.scenario.rules, weapon_ranges(shot.aim)
    values = [(f"weapons.{key}.range", Reason("value.range", weapon=key, value=reach)) for key, reach in ranges.items()]
    values += [
        (f"weapons.{key}.dice", Reason("value.weapon_dice", weapon=key, count=rules.weapons[key].dice))
        for key in ranges
        if rules.weapons[key].dice != 1
    ]
    values += [*bonus_values(rules, (base.name for base in shot.aim.armed), shooting=True), *dice_values(rules)]
    values += [("sight", Reason("value.sight", value=rules.sight)), *_other_wordings(rules)]
    return [*placeholders(rules, values), *own_lines(rules)]


def own_lines(rules: Rules) -> list[str]:
    """Which own functions are in force, if any."""
    named_rules = tuple(Reason("value.own", step=step, rule=quoted(function)) for step, function in rules.own.items())
    return [say("shot.own", rules=named_rules)] if named_rules else []


def _other_wordings(rules: Rules) -> list[tuple[str, Reason]]:
    options = (option for option in Rules.wordings() if option not in Rules.readings())
    changed = (option for option in options if getattr(rules, option) != getattr(DEFAULT_RULES, option))
    return [(option, Reason(f"value.{option}")) for option in changed]


def _pool_of(target: Target) -> str:
    return str(pool(target.bonuses)) if target.allowed else dice_of(target)


def _sight_report(view: Sight) -> Report:
    first, second = view.names
    return Report(
        sentence(say("sight.sees" if view.visible else "sight.hidden", first=first, second=second, why=view.why))
    )


def _sight_record(view: Sight) -> Record:
    line = view.line and shapely.get_coordinates(view.line).round(9).tolist()
    return fields(view, "names visible blocked_by") | {"line": line, "reason": english(view.why)}


def _target_report(target: Target) -> Report:
    return Report(sentence(say("shot.target", name=target.name, state=target.state, why=target.why)))


def _target_record(target: Target) -> Record:
    return fields(target, "name bases status distance visible cover dice") | {"mean_hits": target.mean_hits}


def _shot_report(shot: Shot) -> Report:
    rows = [
        (
            printable(t.name),
            str(t.bases),
            term("status", t.status),
            distance_text(t),
            term("cover", t.cover),
            _pool_of(t) if t.dice else "–",
            number(t.mean_hits) if t.allowed else "–",
        )
        for t in shot
    ]
    return Report(
        shot_title(shot),
        table("target bases status distance cover dice mean", "lrlrlrr", rows),
        [say("shot.allowed", names=shot.allowed) if shot.allowed else say("shot.nobody"), *shot_reasons(shot)],
        shot_values(shot),
    )


def _shot_record(shot: Shot) -> Record:
    return fields(shot, "shooter order priority allowed") | {"targets": list(map(record, shot))}


present(Sight, report=_sight_report, record=_sight_record, picture="shots:sight_picture")
present(Target, report=_target_report, record=_target_record, picture=None)
present(Shot, report=_shot_report, record=_shot_record, picture="shots:picture")
