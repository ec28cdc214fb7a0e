"""What a shot, its targets and a line of sight say of themselves."""

import shapely

from samurai_sim.rulings.shooting import Shot, Target
from samurai_sim.rulings.sight import Sight
from samurai_sim.views.reports.dice import dice_values
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import english, fields, named, placeholders, table
from samurai_sim.views.reports.registry import Record, present, record
from samurai_sim.words.reasons import Reason, number, printable, say, sentence, term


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
    return fields(target, "name bases status distance visible cover dice") | {"mean_hits": float(target.odds.mean)}


def _shot_report(shot: Shot) -> Report:
    rows = [
        (
            printable(t.name),
            str(t.bases),
            term("status", t.status),
            say("form.length", value=t.distance),
            term("cover", t.cover),
            dice_of(t) if t.dice else "–",
            number(float(t.odds.mean)) if t.allowed else "–",
        )
        for t in shot
    ]
    rules = shot.scenario.rules
    ranges = [
        (f"weapons.{weapon}.range", Reason("value.range", weapon=weapon, value=reach))
        for weapon, reach in weapon_ranges(shot).items()
    ]
    values = [*ranges, *dice_values(rules), ("sight", Reason("value.sight", value=rules.sight))]
    return Report(
        shot_title(shot),
        table("target bases status distance cover dice mean", "lrlrlrr", rows),
        [say("shot.allowed", names=shot.allowed) if shot.allowed else say("shot.nobody"), *shot_reasons(shot)],
        placeholders(rules, values),
    )


def _shot_record(shot: Shot) -> Record:
    return fields(shot, "shooter order priority allowed") | {"targets": list(map(record, shot))}


present(Sight, report=_sight_report, record=_sight_record, picture="shots:sight_picture")
present(Target, report=_target_report, record=_target_record, picture=None)
present(Shot, report=_shot_report, record=_shot_record, picture="shots:picture")
