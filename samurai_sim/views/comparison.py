"""A comparison: its words, its JSON and its figure."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from samurai_sim.lab.comparing import Comparison, changes
from samurai_sim.lab.variants import typed
from samurai_sim.model import limits
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.registry import present, record
from samurai_sim.views.report import Record, Report, fields, under
from samurai_sim.views.shot import draw_shot, frame_of_shots, subject_of
from samurai_sim.words.reasons import printable, say, sentence

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page

_MOST_VALUES = 8  # named under a panel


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


def comparison_picture(comparison: Comparison, page: Page) -> Axes:
    """The present ruling, then each variant: those that differ first."""
    now, changed = comparison.now, comparison.changed
    limits.hold("panels", len(comparison.shots) + 1)
    panels = [(now, say("compare.now"), list[str]())]
    for label in sorted(comparison.shots, key=lambda label: label not in changed):
        title = say("compare.differs", label=label) if label in changed else printable(label)
        panels.append((comparison.shots[label], title, variant_lines(comparison, label, _MOST_VALUES)))
    subjects = [(*subject_of(shot), title, lines) for shot, title, lines in panels]
    rulings = [shot for shot, _, _ in panels]
    for drawing, shot in zip(page.panels(subjects, frame_of_shots(rulings)), rulings, strict=True):
        draw_shot(drawing, shot)
    return page.finish(comparison_title(comparison))


present(Comparison, report=_comparison_report, record=_comparison_record, picture=comparison_picture)
