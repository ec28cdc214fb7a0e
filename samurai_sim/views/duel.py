"""A duel: its words, its JSON, and the chart of how it ends."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from samurai_sim.drawing.colours import INK
from samurai_sim.drawing.palette import palette_of
from samurai_sim.model.special import MELEE, SHOOTING
from samurai_sim.rulings.aim import armed_bases
from samurai_sim.rulings.charging import enemies_touching
from samurai_sim.rulings.duelling import Duel
from samurai_sim.views.game import casualty_values
from samurai_sim.views.melee import melee_values
from samurai_sim.views.move import pace
from samurai_sim.views.odds import bonus_values, dice_values
from samurai_sim.views.registry import present
from samurai_sim.views.report import Record, Report, Table, fields, percent, placeholders, table
from samurai_sim.views.shot import own_lines
from samurai_sim.views.special import special_lines
from samurai_sim.words.reasons import Reason, number, printable, say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def duel_title(duel: Duel) -> str:
    return say(
        f"duel.title_{'melee' if _in_contact(duel) else duel.tactic}",
        name=duel.attacker,
        enemy=duel.defender,
        order=duel.order,
    )


def chances(duel: Duel) -> Table:
    priced, rows = any(points is not None for points in duel.points_lost.values()), []
    for name in duel.names:
        bases, points = duel.scenario.standing(name), duel.points_lost[name]
        row = [printable(name), _percent(duel.wins[name]), str(bases), number(bases - duel.standing[name])]
        rows.append(row + ["–" if points is None else number(points, 1)] * priced)
    return table("formation wins bases mean_lost" + " mean_points_lost" * priced, "lrrr" + "r" * priced, rows)


def findings(duel: Duel) -> list[str]:
    """What the table of chances does not tell."""
    return [*_halt(duel), *_draws(duel)]


def _halt(duel: Duel) -> list[str]:
    return [str(duel.halt)] if duel.halt else []


def _draws(duel: Duel) -> list[str]:
    both, neither = (sum(chance for *left, chance in duel.endings if [*map(bool, left)] == [way] * 2) for way in (0, 1))
    code = "duel.draws" if both and neither else "duel.stalemate" if neither else "duel.both_go"
    return [say(code, chance=_percent(duel.draw), both=_percent(both), neither=_percent(neither))] if duel.draw else []


def duel_notes(duel: Duel) -> list[str]:
    """The method, and the values that it rests on."""
    scenario, rules = duel.scenario, duel.scenario.rules
    shooters = duel.names if duel.tactic == "shoot" else [duel.defender]
    armed = [base for name in shooters for base in armed_bases(scenario.body(name), rules)]
    ranges = {
        f"weapons.{key}.range": Reason("value.range", weapon=key, value=rules.weapons[key].range)
        for key in (base.troop.weapon or "" for base in armed)
    }
    troops = (base.name for name in duel.names for base in scenario.body(name).standing)
    bonuses = bonus_values(rules, (base.name for base in armed), shooting=True) + bonus_values(
        rules, troops, shooting=False
    )
    values = [
        *casualty_values(scenario, duel.names),
        pace(scenario, duel.attacker),
        *ranges.items(),
        *dice_values(rules),
    ]
    values += [*melee_values(scenario, duel.names), *dict(bonuses).items()]
    special = [line for during in (SHOOTING, MELEE) for line in special_lines(rules, during)]
    begun = [say("duel.in_contact")] * _in_contact(duel)
    return [
        " ".join([say(f"duel.method_{duel.tactic}"), *begun]),
        *placeholders(rules, values),
        *special,
        *own_lines(rules),
    ]


def _in_contact(duel: Duel) -> bool:
    return duel.defender in enemies_touching(duel.scenario, duel.attacker)


def _percent(chance: float) -> str:
    return percent(Fraction(round(chance, 12)))


def _report(duel: Duel) -> Report:
    return Report(duel_title(duel), chances(duel), findings(duel), duel_notes(duel))


def _record(duel: Duel) -> Record:
    by_name = {key: dict(getattr(duel, key)) for key in ("wins", "standing", "points_lost")}
    return fields(duel, "attacker defender order tactic") | by_name | {"draw": duel.draw}


def duel_picture(duel: Duel, page: Page) -> Axes:
    """From the attacker's best ending on the left to the defender's on the right, with the draws between."""
    from samurai_sim.figures import charts

    scenario, palette = duel.scenario, palette_of(duel.scenario, page.style)
    bases, ax = [scenario.standing(name) for name in duel.names], page.chart(6.4, 2.6)
    heights = dict.fromkeys(range(-bases[0], bases[1] + 1), 0.0)
    for first, second, chance in duel.endings:
        heights[0 if first and second else second - first] += 100 * chance
    charts.plain(ax, say("duel.across"), say("figure.chance"))
    ax.set(xlim=(-0.6, len(heights) - 0.4), ylim=(0, 1.14 * max(heights.values())))
    charts.categories(ax, ax.xaxis, [str(abs(left)) if left else "=" for left in heights])
    fills = [palette.liveries[scenario.formation(name).side_key].fill for name in duel.names]
    groups = {
        say("duel.wins", name=duel.attacker, chance=_percent(duel.wins[duel.attacker])): (
            range(-bases[0], 0),
            fills[0],
        ),
        say("duel.draw", chance=_percent(duel.draw)): (range(1), None),
        say("duel.wins", name=duel.defender, chance=_percent(duel.wins[duel.defender])): (
            range(1, bases[1] + 1),
            fills[1],
        ),
    }
    for words, (endings, fill) in groups.items():
        look: dict[str, Any] = {
            "color": fill or "white",
            "hatch": None if fill else "////",
            "edgecolor": INK,
            "linewidth": 0.5,
        }
        page.legend[words] = ax.bar([left + bases[0] for left in endings], [heights[left] for left in endings], **look)[
            0
        ]
    for left, height in heights.items():
        if height >= 0.5:
            charts.note(ax, str(round(height)), (left + bases[0], height + 0.01 * ax.get_ylim()[1]), 1, va="bottom")
    method, values, *_ = duel_notes(duel)
    return page.finish(duel_title(duel), [*_halt(duel), values], reasons=[method])


present(Duel, report=_report, record=_record, picture=duel_picture)
