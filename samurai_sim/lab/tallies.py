"""A study in figures: what each combination comes to, and how sure that is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite, sqrt
from numbers import Real
from typing import Any

import numpy as np

from samurai_sim.lab.studies import Study
from samurai_sim.lab.trials import Outcome
from samurai_sim.lab.varying import Combination

_Z = 1.959964  # standard errors on each side of a 95% interval


@dataclass(frozen=True)
class Estimate:
    """A figure and, over random tables, its 95% interval."""

    value: float
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Tally:
    """One combination over a study's tables. The means leave out illegal ones, and are None if no table is left."""

    combination: Combination
    values: tuple[Any, ...]
    tables: int
    illegal: int
    summarised: int
    """How many tables the figures below are taken from. Of random ones, only the `common_tables` count."""
    rulings: int
    changed: int
    tables_changed: Estimate | None
    """The share of the legal tables on which some ruling changes."""
    mean_hits: Estimate | None
    best_shot: Estimate | None
    measure: Estimate | None
    """The mean of the measure, if it gives numbers."""
    measured: tuple[Any, ...]


def tallies(study: Study) -> list[Tally]:
    groups = defaultdict(list)
    for outcome in study.outcomes:
        groups[outcome.combination].append(outcome)
    common = common_tables(study)
    return [_tally(study, combination, outcomes, common) for combination, outcomes in groups.items()]


def common_tables(study: Study) -> set[str]:
    """The tables that are legal under every combination that has any. Only over those do means compare."""
    legal = defaultdict[Combination, set[str]](set)
    for outcome in study.outcomes:
        if outcome.legal:
            legal[outcome.combination].add(outcome.label)
    return set.intersection(*legal.values()) if legal else set()


def is_number(value: Any) -> bool:
    return isinstance(value, Real) and isfinite(value)


def share(count: int, total: int, random: bool) -> Estimate | None:
    """The interval is Wilson's, which stays true to its word when the count is near none or all."""
    if not total:
        return None
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return Estimate(count / total, (max(0.0, middle - half), min(1.0, middle + half)) if random else None)


def mean(tables: Sequence[Sequence[float]], random: bool) -> Estimate | None:
    """The mean of all the tables' numbers. Those of one table go together, so the interval counts tables."""
    sums, counts = np.array([sum(each) for each in tables]), np.array([len(each) for each in tables])
    if not counts.sum():
        return None
    value = float(sums.sum() / counts.sum())
    if not random or np.count_nonzero(counts) < 2:
        return Estimate(value)
    half = _student(len(tables) - 1) * float((sums - value * counts).std(ddof=1) / sqrt(len(tables)) / counts.mean())
    floor = 0.0 if all(number >= 0 for each in tables for number in each) else -np.inf
    return Estimate(value, (max(floor, value - half), value + half))


def _student(freedom: int) -> float:
    """`_Z`, widened for a small sample. Beyond the first two, a series gives Student's figure to within 1%."""
    series = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    series += (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / (384 * freedom**3)
    return {1: 12.706, 2: 4.303}.get(freedom, series)


def _tally(study: Study, combination: Combination, outcomes: Sequence[Outcome], common: set[str]) -> Tally:
    summarised = [each for each in outcomes if each.legal and each.label in common] if study.random else outcomes
    legal = [outcome for outcome in summarised if outcome.legal]
    changes = [sum(ruling.changed for ruling in outcome.rulings) for outcome in legal]
    measured = tuple(outcome.value for outcome in summarised if outcome.value is not None)
    numbers = [[float(value)] for value in measured if is_number(value)]
    all_numbers = all(isinstance(value, Real) for value in measured)
    if study.random and measured and all(isinstance(value, bool) for value in measured):
        measure = share(sum(measured), len(measured), study.random)
    else:
        measure = mean(numbers, study.random) if all_numbers else None
    return Tally(
        combination=combination,
        values=tuple(values[place] for (_, values), place in zip(study.varied, combination, strict=True)),
        tables=len(outcomes),
        illegal=sum(not outcome.legal for outcome in outcomes),
        summarised=len(summarised),
        rulings=sum(len(outcome.rulings) for outcome in legal),
        changed=sum(changes),
        tables_changed=share(sum(map(bool, changes)), len(legal), study.random),
        mean_hits=mean([[ruling.mean_hits for ruling in outcome.rulings] for outcome in legal], study.random),
        best_shot=mean([outcome.best for outcome in legal], study.random),
        measure=measure,
        measured=measured,
    )
