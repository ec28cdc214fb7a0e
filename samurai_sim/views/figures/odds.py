"""Odds as a bar chart."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from samurai_sim.rulings.dice import Odds
from samurai_sim.views.figures import style
from samurai_sim.views.figures.page import Page, decimal_ticks
from samurai_sim.views.figures.style import INK, TEXT_SIZE
from samurai_sim.views.reports.dice import dice_values, odds_title
from samurai_sim.views.reports.phrases import percent, placeholders
from samurai_sim.words.reasons import say, term

_FILLS = {"none": "#17508f", "light": "#7fb2dc", "heavy": "#e3eef8"}
_MOST_LABELLED = 13


def picture(odds: Odds, page: Page) -> Axes:
    return side_by_side([odds], page)


def side_by_side(columns: Sequence[Odds], page: Page) -> Axes:
    first, width = columns[0], 0.84 / len(columns)
    ax = page.chart(6.4, 2.8)
    for index, odds in enumerate(columns):
        cover = odds.cover or "none"
        x = np.arange(odds.dice + 1) + (index - (len(columns) - 1) / 2) * width
        heights = [100 * float(chance) for chance in odds.chances]
        bars = ax.bar(
            x, heights, width, color=_FILLS[cover], edgecolor=INK, linewidth=0.5, hatch=style.COVER_HATCH[cover]
        )
        if len(columns) > 1:
            page.legend[say("legend.odds", cover=cover, mean=float(odds.mean))] = bars[0]
        elif len(x) <= _MOST_LABELLED:
            ax.bar_label(bars, list(map(percent, odds.chances)), padding=2, fontsize=7.5)
    ax.xaxis.set_major_locator(MaxNLocator(14, integer=True, min_n_ticks=1))
    ax.yaxis.set_major_formatter(decimal_ticks())
    ax.set_xlim(-0.6, first.dice + 0.6)
    ax.set_xlabel(term("column", "hits"), fontsize=TEXT_SIZE)
    ax.set_ylabel(say("figure.chance"), fontsize=TEXT_SIZE)
    ax.margins(y=0.12)
    ax.tick_params(labelsize=TEXT_SIZE)
    ax.spines[["top", "right"]].set_visible(False)
    caption = placeholders(first.rules, dice_values(first.rules))
    if len(columns) > 1:
        return page.finish(ax, say("odds.title_covers", dice=first.dice), caption, drop=36)
    return page.finish(ax, odds_title(first), [say("odds.mean", mean=float(first.mean)), *caption], drop=36)
