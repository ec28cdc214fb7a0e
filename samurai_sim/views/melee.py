"""A melee: its words, its JSON, its drawing and its figure."""

from __future__ import annotations

from typing import TYPE_CHECKING

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.table import draw_table, name_of
from samurai_sim.model.special import MELEE
from samurai_sim.rulings.dice import pool_of
from samurai_sim.rulings.melee import Melee
from samurai_sim.views.odds import bonus_values, dice_values, summary
from samurai_sim.views.registry import present, report, report_lines
from samurai_sim.views.report import Record, Report, fields, placeholders, table
from samurai_sim.views.special import special_lines
from samurai_sim.words.reasons import printable, say, term

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def _melee_report(fight: Melee) -> Report:
    rules, rows, troops = fight.scenario.rules, [], []
    for name, foe in (fight.names, fight.names[::-1]):
        bonuses = fight.odds[foe].bonuses
        rows.append(
            (printable(name), str(pool_of(bonuses)), term("cover", fight.cover[name]), *summary(fight.odds[name]))
        )
        if any(bonuses):
            troops += [base.name for base in fight.scenario.body(name).layout.front_rank]
    return Report(
        say("melee.title", first=fight.names[0], second=fight.names[1], why=fight.why),
        table("formation rolls cover mean_taken any_taken", "lrlrr", rows),
        [say("melee.dice"), *placeholders(rules, dice_values(rules) + bonus_values(rules, troops, shooting=False))],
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
    first, second = map(scenario.footprint, fight.names)
    drawing.mark("contact", first.buffer(0.01).intersection(second).centroid.coords[0], fight.names[0])
    for name, foe in zip(told, told[::-1], strict=True):
        head, dice = name_of(drawing, scenario[name]), pool_of(fight.odds[foe].bonuses or [0] * fight.dice[name])
        text = f"{head}\n{say('figure.melee', dice=dice, cover=fight.cover[name])}".strip("\n")
        drawing.label("allowed_label", text, scenario.footprint(name), name, short=f"{head}\n{dice}".strip("\n"))


def melee_picture(fight: Melee, page: Page) -> Axes:
    scenario = fight.scenario
    draw_melee(page.map(scenario, page.frame_round(scenario, map(scenario.footprint, fight.names), margin=3)), fight)
    return page.finish(report(fight).title, reasons=report_lines(fight))


present(Melee, report=_melee_report, record=_melee_record, picture=melee_picture)
