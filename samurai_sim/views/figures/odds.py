"""Odds as a bar chart."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from samurai_sim.rulings.dice import Odds
from samurai_sim.views.drawing.colours import INK
from samurai_sim.views.figures import charts, fonts
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.dice import dice_values, odds_notes, odds_title
from samurai_sim.views.reports.phrases import percent, placeholders
from samurai_sim.words.reasons import say, term

_BARS = {"none": ("#17508f", None), "light": ("#7fb2dc", ".."), "heavy": ("#e3eef8", "xx")}


def picture(odds: Odds, page: Page) -> Axes:
    return side_by_side([odds], page)


def side_by_side(columns: Sequence[Odds], page: Page) -> Axes:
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
    whole = [str(round(100 * chance)) if not 0 < chance <= 0.005 else "<1" for chance in odds.chances]
    wordings = (list(map(percent, odds.chances)), whole)
    return next((labels for labels in wordings if all(charts.fits(ax, label, 1) for label in labels)), [])
