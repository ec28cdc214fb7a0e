"""The figure of a study: curves for one varied key, and a heat map for more."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from samurai_sim.geometry.tolerance import Array
from samurai_sim.lab.studies import Study
from samurai_sim.lab.tallies import Estimate, Tally, is_number, tallies
from samurai_sim.views.figures import charts
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.studies import (
    REAL_LENGTH,
    figure_writer,
    measure_name,
    study_notes,
    study_title,
    value_text,
)
from samurai_sim.words.reasons import printable, say

_MOST_CURVES = 6
_MOST_MARKS = 30
_LENGTHS = (".range", ".move", "diameter", ".width")

Curve = dict[int, Estimate]
"""A figure for each value of the one key, by its place. A value with no table to summarise has none."""


def picture(study: Study, page: Page) -> Axes:
    lines = tallies(study)
    caption = (_draw_heat if len(study.varied) > 1 else _draw_curves)(page, study, lines)
    if not any(_main(study, tally) for tally in lines):
        measured = study.measure is not None and any(tally.summarised for tally in lines)
        caption = [say("study_chart.no_numbers" if measured else "study_chart.nothing")]
    return page.finish(study_title(study), [*caption, *study_notes(study, intervals=len(study.varied) < 2)])


def _main(study: Study, tally: Tally) -> Estimate | None:
    return tally.mean_hits if study.measure is None else tally.measure


def _draw_curves(page: Page, study: Study, lines: Sequence[Tally]) -> list[str]:
    key, values = study.varied[0] if study.varied else ("", (say("study_chart.as_given"),))
    numbers, unit = _scale(key, values)
    x = np.array(numbers or range(len(values)), float)
    ax = page.chart(6.4, 3.2)
    up = say("study_chart.mean_hits") if study.measure is None else measure_name(study)
    charts.plain(ax, _axis_name(key, unit), up, whole=not (x % 1).any())
    curves, caption = _curves(study, lines)
    for index, (name, curve) in enumerate(curves.items()):
        line = _draw_curve(ax, x, curve, index)
        if name:
            page.legend[name] = line
    margin = (0.05 * np.ptp(x) or 1) if numbers else 0.5
    ax.set_xlim(x.min() - margin, x.max() + margin)
    if not numbers:
        charts.categories(ax, ax.xaxis, [*map(_tick, values)])
    figures = [estimate.value for curve in curves.values() for estimate in curve.values()]
    if min(figures, default=0) >= 0:
        top = 1.05 * ax.get_ylim()[1] if any(figures) else 1
        ax.set_ylim(-0.03 * top, top)
    ax.grid(axis="y", color="#e4e4e6", linewidth=0.6)
    ax.set_axisbelow(True)
    return caption


def _scale(key: str, values: Sequence[Any]) -> tuple[list[float], str]:
    """The values as numbers, with their unit, if they are numbers or are all typed in one unit, as "20 cm" is."""
    if all(is_number(value) and not isinstance(value, bool) for value in values):
        return [*values], "UD" if key.endswith(_LENGTHS) else ""
    found = [match for value in values if isinstance(value, str) and (match := REAL_LENGTH.fullmatch(value))]
    if len(found) == len(values) and len({match[2] for match in found}) == 1:
        return [float(match[1].replace(",", ".")) for match in found], found[0][2]
    return [], ""


def _axis_name(key: str, unit: str) -> str:
    return f"{printable(key)} ({unit})" if unit else printable(key)


def _tick(value: Any) -> str:
    """A line may break between ranks, but not between a count and its troop."""
    return re.sub(r"(?<=\d) | (?=/)", "\N{NO-BREAK SPACE}", value_text(value))


def _draw_curve(ax: Axes, x: Array, curve: Curve, index: int) -> Artist:
    look, order = charts.curve(index), np.argsort(x, kind="stable").tolist()
    # Hollow marks of different sizes all show where curves lie on each other.
    look |= {"markerfacecolor": "none", "markersize": 5 + index if len(x) <= _MOST_MARKS else 0}
    (line,) = ax.plot(x[order], [curve[place].value if place in curve else np.nan for place in order], **look)
    for place, estimate in curve.items():
        if estimate.interval:
            ax.plot([x[place]] * 2, estimate.interval, color=look["color"], linewidth=1, marker="_", markersize=5)
    return line


def _curves(study: Study, lines: Sequence[Tally]) -> tuple[dict[str, Curve], list[str]]:
    """A curve for each shooter and target, or for each table, while they are few. Else their means."""
    each = {} if study.random else _each_pair(study) if study.measure is None else _each_table(study)
    if 0 < len(each) <= _MOST_CURVES:
        return each, [say("study_chart.pairs")] if study.measure is None else []

    def curve(figure: str) -> Curve:
        return {_place(tally.combination): getattr(tally, figure) for tally in lines if getattr(tally, figure)}

    if study.measure is not None:
        return {"": curve("measure")}, [say("study_chart.mean_measure")]
    both = {say("study_chart.best_shot"): curve("best_shot"), say("study_chart.every_ruling"): curve("mean_hits")}
    return both, [say("study_chart.overall")]


def _each_pair(study: Study) -> dict[str, Curve]:
    curves: dict[tuple[str, str, str], Curve] = defaultdict(dict)
    for outcome in study.outcomes:
        for ruling in outcome.rulings:
            curves[outcome.label, ruling.shooter, ruling.target][_place(outcome.combination)] = Estimate(
                ruling.mean_hits
            )
    named = {}
    for (label, shooter, target), curve in curves.items():
        if any(estimate.value for estimate in curve.values()):
            pair = say("study_chart.pair", shooter=shooter, target=target)
            named[say("form.named", name=label, why=pair) if study.planned > study.combinations else pair] = curve
    return named


def _each_table(study: Study) -> dict[str, Curve]:
    curves: dict[str, Curve] = defaultdict(dict)
    for outcome in study.outcomes:
        if is_number(outcome.value):
            name = printable(outcome.label) if study.planned > study.combinations else ""
            curves[name][_place(outcome.combination)] = Estimate(float(outcome.value))
    return curves


def _place(combination: tuple[int, ...]) -> int:
    return combination[0] if combination else 0


def _draw_heat(page: Page, study: Study, lines: Sequence[Tally]) -> list[str]:
    """The first key runs across. Each combination of the others has a row."""
    (across, columns), *others = study.varied
    rows = ["  ·  ".join(map(_tick, values)) for values in product(*(values for _, values in others))]
    grid = np.full([len(values) for _, values in study.varied], np.nan)
    for tally in lines:
        if estimate := _main(study, tally):
            grid[tally.combination] = estimate.value
    ax = page.chart(min(7.5, max(5.0, 0.9 * len(columns))), min(7.0, max(2.2, 0.55 * len(rows))))
    unit = {key: _scale(key, values)[1] if is_number(values[0]) else "" for key, values in study.varied}
    charts.plain(ax, _axis_name(across, unit[across]), "  ·  ".join(_axis_name(key, unit[key]) for key, _ in others))
    page.legend |= charts.heat(ax, grid.reshape(len(columns), -1).T, figure_writer(grid[np.isfinite(grid)].tolist()))
    charts.categories(ax, ax.xaxis, [*map(_tick, columns)])
    charts.categories(ax, ax.yaxis, rows)
    what = (
        say("study_chart.heat") if study.measure is None else say("study_chart.heat_measure", name=measure_name(study))
    )
    return [what, *[say("study_chart.hatched")] * bool(np.isnan(grid).any())]
