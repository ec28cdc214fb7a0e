"""Odds: their words, their JSON, and their bar chart."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from samurai_sim.drawing.colours import INK
from samurai_sim.model.rules import Rules
from samurai_sim.rulings.dice import Odds, Roll, pool_of
from samurai_sim.views.registry import present
from samurai_sim.views.report import Record, Report, Table, fields, percent, placeholders, table
from samurai_sim.words.reasons import Reason, number, say, term

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page

_LONGEST_FRACTION = 12  # dice; beyond this, exact fractions no longer fit a line

_BARS = {"none": ("#17508f", None), "light": ("#7fb2dc", ".."), "heavy": ("#e3eef8", "xx")}


def dice_values(rules: Rules) -> list[tuple[str, Reason]]:
    return [
        ("hit_on", Reason("value.hit_on", value=rules.hit_on)),
        ("fumble_on", Reason("value.fumble_on", value=rules.fumble_on)),
    ]


def bonus_values(rules: Rules, troops: Iterable[str], *, shooting: bool) -> list[tuple[str, Reason]]:
    """The bonuses that those troops roll with, for `placeholders`. A weapon's counts in shooting only."""
    values = {}
    for name in troops:
        troop = rules.troops[name]
        if troop.bonus:
            values[f"troops.{name}.bonus"] = Reason("dice.troop_bonus", troop=name, bonus=f"{troop.bonus:+}")
        if shooting and troop.weapon and (bonus := rules.weapons[troop.weapon].bonus):
            what = Reason("dice.weapon_bonus", weapon=troop.weapon, bonus=f"{bonus:+}")
            values[f"weapons.{troop.weapon}.bonus"] = what
    return list(values.items())


def odds_notes(odds: Odds | Roll) -> list[str]:
    """The values behind some odds, with their marks. A bonus is always the designer's: ours are all 0."""
    return [*placeholders(odds.rules, dice_values(odds.rules)), *([say("dice.bonus")] if any(odds.bonuses) else [])]


def odds_title(odds: Odds) -> str:
    return say("odds.title" if odds.cover else "odds.title_total", dice=pool_of(odds.bonuses), cover=odds.cover)


def summary(odds: Odds) -> tuple[str, str]:
    return number(float(odds.mean)), percent(1 - odds.chances[0])


def odds_side_by_side(columns: Sequence[Odds]) -> Report:
    """The same dice under several covers."""
    first = columns[0]
    exact = first.dice <= _LONGEST_FRACTION

    def cell(value: Any, rounded: str) -> str:
        return f"{value} = {rounded}" if exact and value else rounded

    rows = [
        [str(hits), *(cell(o.chances[hits], percent(o.chances[hits])) for o in columns)]
        for hits in range(first.dice + 1)
    ]
    rows.append([term("column", "mean"), *(cell(o.mean, number(float(o.mean), padded=True)) for o in columns)])
    header = [term("column", "hits"), *(term("in_cover", odds.cover or "none") for odds in columns)]
    title = say("odds.title_covers", dice=first.dice)
    return Report(title, Table(header, rows, "r" * len(header)), placeholders(first.rules, dice_values(first.rules)))


def odds_table(odds: Odds) -> Table:
    exact = odds.dice <= _LONGEST_FRACTION
    rows, left = [], sum(odds.chances)
    for hits, chance in enumerate(odds.chances):
        rows.append((str(hits), percent(chance), percent(left), *([str(chance)] if exact else [])))  # type: ignore[arg-type]
        left -= chance
    return table("hits chance at_least" + " exact" * exact, "rrr" + "r" * exact, rows)


def _odds_report(odds: Odds) -> Report:
    return Report(odds_title(odds), odds_table(odds), [say("odds.mean", mean=float(odds.mean)), *odds_notes(odds)])


def _odds_record(odds: Odds) -> Record:
    exact = {"chances": list(map(str, odds.chances)), "mean": str(odds.mean)}
    return fields(odds, "dice cover") | exact | bonuses_if_any(odds)


def bonuses_if_any(dice: Odds | Roll) -> Record:
    return {"bonuses": list(dice.bonuses)} if any(dice.bonuses) else {}


def odds_picture(odds: Odds, page: Page) -> Axes:
    return side_by_side([odds], page)


def side_by_side(columns: Sequence[Odds], page: Page) -> Axes:
    from samurai_sim.figures import charts, fonts

    first, width = columns[0], 0.84 / len(columns)
    ax = page.chart(6.4, 2.8)
    charts.plain(ax, term("column", "hits"), say("figure.chance"), whole=True)
    ax.set_xlim(-0.6, first.dice + 0.6)
    ax.margins(y=0.14)
    if charts.fits(ax, str(first.dice), 0.8):
        ax.set_xticks(range(first.dice + 1))
    for index, odds in enumerate(columns):
        cover = odds.cover or "none"
        fill, hatch = _BARS[cover]
        x = np.arange(odds.dice + 1) + (index - (len(columns) - 1) / 2) * width
        heights = [100 * float(chance) for chance in odds.chances]
        bars = ax.bar(x, heights, width, color=fill, edgecolor=INK, linewidth=0.5, hatch=hatch)
        if len(columns) > 1:
            page.legend[say("legend.odds", cover=cover, mean=float(odds.mean))] = bars[0]
        elif labels := _labels(ax, odds):
            look = {"fontsize": charts.note_size(ax), "color": INK, **fonts.literal("".join(labels))}
            ax.bar_label(bars, labels, padding=2, **look)
    if len(columns) > 1:
        caption = placeholders(first.rules, dice_values(first.rules))
        return page.finish(say("odds.title_covers", dice=first.dice), caption)
    return page.finish(odds_title(first), [say("odds.mean", mean=float(first.mean)), *odds_notes(first)])


def _labels(ax: Axes, odds: Odds) -> list[str]:
    """The chances in full or, over narrow bars, in the whole numbers of the axis. Over narrower ones, nothing."""
    from samurai_sim.figures import charts

    whole = [str(round(100 * chance)) if not 0 < chance <= 0.005 else "<1" for chance in odds.chances]
    wordings = (list(map(percent, odds.chances)), whole)
    return next((labels for labels in wordings if all(charts.fits(ax, label, 1) for label in labels)), [])


present(Odds, report=_odds_report, record=_odds_record, picture=odds_picture)
