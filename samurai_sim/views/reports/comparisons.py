"""What a comparison says of itself."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from samurai_sim.lab.comparing import Comparison, changes
from samurai_sim.lab.variants import typed
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import fields, under
from samurai_sim.views.reports.registry import Record, present, record
from samurai_sim.words.reasons import printable, say, sentence


def differences(before: Shot, after: Shot) -> list[str]:
    return [sentence(str(change)) for change in changes(before, after)] or [say("compare.same")]


def variant_lines(c: Comparison, label: str, most: int | None = None) -> list[str]:
    return [*differences(c.now, c.shots[label]), *still_in_force(c.left_in_force.get(label, {}), most)]


def still_in_force(values: Mapping[str, Any], most: int | None = None) -> list[str]:
    named = dict(islice(values.items(), most))
    more = [say("compare.more_in_force", count=len(values) - len(named))] if len(named) < len(values) else []
    return [say("compare.left_in_force", values=typed(named)), *more] if values else []


def comparison_title(c: Comparison) -> str:
    if len(c.shots) == 1:
        return say("compare.title_changed" if c.changed else "compare.title_same", name=c.now.shooter)
    return say("compare.title", name=c.now.shooter, differing=len(c.changed), variants=len(c.shots))


def _comparison_report(c: Comparison) -> Report:
    lines = [line for label in c.shots for line in under(printable(label), variant_lines(c, label))]
    return Report(comparison_title(c), lines)


def _comparison_record(comparison: Comparison) -> Record:
    shots = {label: record(shot) for label, shot in comparison.shots.items()}
    return {"now": record(comparison.now), "shots": shots, **fields(comparison, "differing changed left_in_force")}


present(Comparison, report=_comparison_report, record=_comparison_record, picture="comparisons:picture")
