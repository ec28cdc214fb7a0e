"""What a comparison says of itself."""

from samurai_sim.lab.comparing import Comparison, changes
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import fields, under
from samurai_sim.views.reports.registry import Record, present, record
from samurai_sim.words.reasons import printable, say, sentence


def differences(before: Shot, after: Shot) -> list[str]:
    return [sentence(str(change)) for change in changes(before, after)] or [say("compare.same")]


def comparison_title(c: Comparison) -> str:
    if len(c.shots) == 1:
        return say("compare.title_changed" if c.changed else "compare.title_same", name=c.now.shooter)
    return say("compare.title", name=c.now.shooter, differing=len(c.changed), variants=len(c.shots))


def _comparison_report(c: Comparison) -> Report:
    lines = [line for label, shot in c.shots.items() for line in under(printable(label), differences(c.now, shot))]
    return Report(comparison_title(c), lines)


def _comparison_record(comparison: Comparison) -> Record:
    shots = {label: record(shot) for label, shot in comparison.shots.items()}
    return {"now": record(comparison.now), "shots": shots, **fields(comparison, "differing changed")}


present(Comparison, report=_comparison_report, record=_comparison_record, picture="comparisons:picture")
