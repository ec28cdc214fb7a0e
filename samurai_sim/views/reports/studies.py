"""What a study says of itself."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import floor, log10
from numbers import Integral, Real
from typing import Any

from samurai_sim.files.examples import shown
from samurai_sim.lab.studies import Study
from samurai_sim.lab.tallies import Estimate, Tally, common_tables, is_number, tallies
from samurai_sim.lab.variants import typed
from samurai_sim.views.reports.layout import Report, Table
from samurai_sim.views.reports.phrases import fields, percent
from samurai_sim.views.reports.registry import Record, present
from samurai_sim.words.reasons import number, printable, say, sentence, term

REAL_LENGTH = re.compile(r"\s*([0-9]+(?:[.,][0-9]+)?)\s*(mm|cm|m|in|ft|pouces|pieds|UD)\s*", re.I)

_MOST_LINES = 40
_MISSING = "–"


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


present(Study, report=_study_report, record=_study_record, picture="studies:picture")
