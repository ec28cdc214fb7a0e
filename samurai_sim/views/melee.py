"""A melee: its words, its JSON, its drawing and its figure."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.table import draw_table, name_of
from samurai_sim.model.entries import HOUSE
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.special import MELEE
from samurai_sim.rulings.dice import pool_of
from samurai_sim.rulings.melee import Melee, fighting
from samurai_sim.views.odds import bonus_values, dice_values, summary
from samurai_sim.views.registry import present, report, report_lines
from samurai_sim.views.report import Record, Report, fields, placeholders, table
from samurai_sim.views.special import special_lines
from samurai_sim.words.reasons import Reason, printable, say, term

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def melee_values(scenario: Scenario, names: Iterable[str]) -> list[tuple[str, Reason]]:
    """The dice that the front ranks of those formations roll, for `placeholders`."""
    troops = {base.name: base.troop for name in names for base in fighting(scenario.body(name))}
    return [
        (f"troops.{name}.melee_dice", Reason("value.melee_dice", troop=name, count=troop.melee_dice))
        for name, troop in troops.items()
    ]


def _melee_report(fight: Melee) -> Report:
    rules, rows, troops = fight.scenario.rules, [], []
    for name, foe in (fight.names, fight.names[::-1]):
        bonuses = fight.odds[foe].bonuses
        rows.append(
            (printable(name), str(pool_of(bonuses)), term("cover", fight.cover[name]), *summary(fight.odds[name]))
        )
        if any(bonuses):
            troops += [base.name for base in fighting(fight.scenario.body(name))]
    own = [each for each in melee_values(fight.scenario, fight.names) if rules.mark(each[0]) != HOUSE]
    values = dice_values(rules) + own + bonus_values(rules, troops, shooting=False)
    return Report(
        say("melee.title", first=fight.names[0], second=fight.names[1], why=fight.why),
        table("formation rolls cover mean_taken any_taken", "lrlrr", rows),
        [say("melee.other_dice" if own else "melee.dice"), *placeholders(rules, values)],
        special_lines(rules, MELEE),
    )


def _melee_record(fight: Melee) -> Record:
    found = fields(fight, "names round") | {"dice": dict(fight.dice), "cover": dict(fight.cover)}
    bonuses = {name: list(fight.odds[foe].bonuses) for name, foe in (fight.names, fight.names[::-1])}
    return found | ({"bonuses": bonuses} if any(map(any, bonuses.values())) else {})


def draw_melee(drawing: Drawing, fight: Melee) -> None:
    scenario = fight.scenario
    told = () if drawing.hide & {"statuses", "ruling"} else fight.names
    draw_table(drawing, scenario, unnamed=told)
    draw_contact(drawing, fight)
    for name, foe in zip(told, told[::-1], strict=True):
        head, dice = name_of(drawing, scenario[name]), pool_of(fight.odds[foe].bonuses or [0] * fight.dice[name])
        text = f"{head}\n{say('figure.melee', dice=dice, cover=fight.cover[name])}".strip("\n")
        drawing.label("allowed_label", text, scenario.footprint(name), name, short=f"{head}\n{dice}".strip("\n"))


def draw_contact(drawing: Drawing, fight: Melee) -> None:
    first, second = map(fight.scenario.footprint, fight.names)
    drawing.mark("contact", first.buffer(0.01).intersection(second).centroid.coords[0], fight.names[0])


def melee_picture(fight: Melee, page: Page) -> Axes:
    scenario = fight.scenario
    draw_melee(page.map(scenario, page.frame_round(scenario, map(scenario.footprint, fight.names), margin=3)), fight)
    return page.finish(report(fight).title, reasons=report_lines(fight))


present(Melee, report=_melee_report, record=_melee_record, picture=melee_picture)
