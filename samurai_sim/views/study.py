"""A study: its words, its JSON, and its figure, which has curves for one varied key and a heat map for more."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import floor, log10
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np

from samurai_sim.files.examples import shown
from samurai_sim.geometry.tolerance import Array
from samurai_sim.lab.studies import Study
from samurai_sim.lab.tallies import Estimate, Tally, common_tables, is_number, tallies
from samurai_sim.lab.variants import typed
from samurai_sim.views.duel import duel_notes, duel_title
from samurai_sim.views.registry import present
from samurai_sim.views.report import Record, Report, Table, fields, percent
from samurai_sim.words.reasons import number, printable, say, sentence, term

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page

REAL_LENGTH = re.compile(r"\s*([0-9]+(?:[.,][0-9]+)?)\s*(mm|cm|m|in|ft|pouces|pieds|UD)\s*", re.I)

_MOST_LINES = 40
_MISSING = "–"

_MOST_CURVES = 6
_MOST_MARKS = 30
_LENGTHS = (".range", ".move", "diameter", ".width")

Curve = dict[int, Estimate]
"""A figure for each value of the one key, by its place. A value with no table to summarise has none."""


def study_title(study: Study) -> str:
    combinations = study.combinations
    counts = {"tables": study.planned // combinations, "combinations": combinations}
    if study.seed is not None:
        return say("study.title_random", seed=study.seed, **counts)
    if study.scenario is not None and study.scenario.title:
        return say("study.title_one", name=shown(study.scenario, study.scenario.title), combinations=combinations)
    return say("study.title", **counts)


def value_text(value: Any) -> str:
    """A varied or a measured value, with the language's decimal mark. Ranks are parted as in a scenario's report."""
    if (
        isinstance(value, tuple)
        and value
        and all(isinstance(part, str) and not REAL_LENGTH.fullmatch(part) for part in value)
    ):
        return " / ".join(map(printable, value))
    if isinstance(value, tuple):
        return f"({say('study.separator').join(map(value_text, value))})"
    if is_number(value) and not isinstance(value, bool):
        return number(float(value), 6)
    return _MISSING if value is None else printable(typed(value))


def measure_name(study: Study) -> str:
    if study.duel:
        return say("duel.measure", name=study.duel.attacker)
    return printable(study.measure) if study.measure and study.measure.isidentifier() else term("column", "value")


def figure_writer(values: Sequence[float]) -> Callable[[float], str]:
    """Write a column's figures with the decimals that give its largest three digits, and tell them all apart."""
    distinct = {round(value, 9) for value in values}
    if all(value % 1 == 0 for value in distinct):
        return number
    least = max(2, 2 - floor(log10(max(map(abs, distinct)))))
    decimals = next((n for n in (least, least + 1) if len({round(v, n) for v in distinct}) == len(distinct)), least + 1)
    return lambda value: number(value, decimals, padded=True)


def study_notes(study: Study, *, intervals: bool = True) -> Iterator[str]:
    """What must be known to read its figures rightly."""
    if study.duel:
        method, *values = duel_notes(study.duel)
        yield from (f"{sentence(duel_title(study.duel))} {method}", say("duel.first_of_study"), *values)
    yield from _which_tables(study)
    if study.random and intervals:
        yield say("study.intervals")
    if study.first_illegal:
        count = sum(not outcome.legal for outcome in study.outcomes)
        yield sentence(say("study.illegal", count=count, total=len(study.outcomes), first=study.first_illegal))
    lacking = Counter(name for names in {o.label: o.lacking for o in study.outcomes}.values() for name in names)
    yield from (say("study.lacking", name=name, count=count) for name, count in lacking.items())
    if study.interrupted:
        yield say("study.interrupted", done=len(study.outcomes), planned=study.planned)


def _which_tables(study: Study) -> Iterator[str]:
    common, tried = common_tables(study), len({outcome.label for outcome in study.outcomes})
    uneven = any(outcome.legal and outcome.label not in common for outcome in study.outcomes)
    if study.random and common and (uneven or study.first_illegal):
        yield say("study.common", count=len(common), total=tried)
    elif study.random and uneven:
        yield say("study.none_common")
    elif uneven and study.first_illegal:
        yield say("study.uneven")


def plain_cell(value: Any) -> Any:
    """Whatever a measure gave, as something that JSON or a spreadsheet can hold."""
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else round(float(value), 9) if is_number(value) else None
    if isinstance(value, Mapping):
        return {str(key): plain_cell(each) for key, each in value.items()}
    return [*map(plain_cell, value)] if isinstance(value, list | tuple) else str(value)


def summary_rows(study: Study) -> list[dict[str, Any]]:
    """Each combination's figures, for JSON and for a spreadsheet."""
    rows = []
    for tally in tallies(study):
        row = dict(zip((key for key, _ in study.varied), tally.values, strict=True)) | fields(tally, "tables illegal")
        if study.measure is None:
            row |= {"rulings": tally.rulings, "rulings_changed": tally.changed}
        for name in ("tables_changed", "mean_hits", "best_shot") if study.measure is None else ("measure",):
            estimate: Estimate | None = getattr(tally, name)
            row[name] = estimate and estimate.value
            if study.random:
                row[f"{name}_low"], row[f"{name}_high"] = (estimate and estimate.interval) or (None, None)
        rows.append(row | {"tables_summarised": tally.summarised} if study.random else row)
    return rows


def _estimates(estimates: Sequence[Estimate | None], write: Callable[[float], str] | None = None) -> list[str]:
    write = write or figure_writer([estimate.value for estimate in estimates if estimate])

    def cell(estimate: Estimate) -> str:
        if not estimate.interval:
            return write(estimate.value)
        low, high = map(write, estimate.interval)
        return say("study.interval", value=write(estimate.value), low=low, high=high)

    return [cell(estimate) if estimate else _MISSING for estimate in estimates]


def _commonest(tally: Tally) -> str:
    """For a measure that gives no numbers."""
    if not (counts := Counter(map(value_text, tally.measured))):
        return _MISSING
    ((text, count),) = counts.most_common(1)
    text = text.partition("\\n")[0][:60]
    return text if tally.tables == 1 else say("study.commonest", value=text, count=count, total=tally.summarised)


def _columns(study: Study, lines: Sequence[Tally]) -> Iterator[tuple[str, list[str]]]:
    several = study.planned > study.combinations
    if study.measure is not None:
        numeric = any(t.measure for t in lines) and (several or not any(bool in map(type, t.measured) for t in lines))
        heading = say("study.mean_of", name=measure_name(study)) if numeric and several else measure_name(study)
        yield heading, _estimates([t.measure for t in lines]) if numeric else [*map(_commonest, lines)]
    else:
        counts = [say("study.out_of", count=t.changed, total=t.rulings) if t.rulings else _MISSING for t in lines]
        yield say("study.rulings_changed"), counts
        if several:
            shares = _estimates([t.tables_changed for t in lines], lambda share: percent(Fraction(share)))
            yield say("study.tables_changed"), shares
        yield term("column", "mean"), _estimates([t.mean_hits for t in lines])
        yield say("study.best_shot"), _estimates([t.best_shot for t in lines])
    if study.first_illegal:
        yield say("study.illegal_tables"), [str(t.illegal) for t in lines]


def _study_report(study: Study) -> Report:
    every = tallies(study)
    lines = every[:_MOST_LINES]
    keys = [(printable(key), [value_text(t.values[i]) for t in lines]) for i, (key, _) in enumerate(study.varied)]
    headings, cells = zip(*keys, *_columns(study, lines), strict=True)
    table = Table(headings, list(zip(*cells, strict=True)), ("l" * len(keys)).ljust(len(headings), "r"))
    more = [say("study.more", count=len(every) - len(lines))] if len(lines) < len(every) else []
    ruled = any(outcome.rulings for outcome in study.outcomes)
    meanings = (
        [say("study.meanings")] if ruled else [say("study.no_rulings")] if study.measure is None and every else []
    )
    return Report(study_title(study), table, more, [*meanings, *study_notes(study)])


def _study_record(study: Study) -> Record:
    parts = {"vary": dict(study.varied), "summary": summary_rows(study), "rows": study.rows}
    return plain_cell(parts) | fields(study, "seed interrupted")


def study_picture(study: Study, page: Page) -> Axes:
    lines = tallies(study)
    caption = (_draw_heat if len(study.varied) > 1 else _draw_curves)(page, study, lines)
    if not any(_main(study, tally) for tally in lines):
        measured = study.measure is not None and any(tally.summarised for tally in lines)
        caption = [say("study_chart.no_numbers" if measured else "study_chart.nothing")]
    return page.finish(study_title(study), [*caption, *study_notes(study, intervals=len(study.varied) < 2)])


def _main(study: Study, tally: Tally) -> Estimate | None:
    return tally.mean_hits if study.measure is None else tally.measure


def _draw_curves(page: Page, study: Study, lines: Sequence[Tally]) -> list[str]:
    from samurai_sim.figures import charts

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
    from samurai_sim.figures import charts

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
    from samurai_sim.figures import charts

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


present(Study, report=_study_report, record=_study_record, picture=study_picture)
