"""A sweep and its flips: their words, their JSON and their figure."""

from __future__ import annotations

from typing import TYPE_CHECKING

from samurai_sim.drawing.table import draw_problems, draw_table
from samurai_sim.lab.sweeps import Flip, Sweep
from samurai_sim.views.comparison import differences
from samurai_sim.views.registry import present, record
from samurai_sim.views.report import Record, Report, fields, under
from samurai_sim.views.shot import draw_shot, frame_of_shots, own_lines, subject_of
from samurai_sim.words.reasons import number, phrasing, say, term

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page

_MOST_FLIPS = 11
_NAMES = 94.0  # points


def amount(value: float, turning: bool) -> str:
    """With all the digits to which a flip is located."""
    if turning:
        return say("form.degrees", value=number(value, 3))
    return say("form.length", value=number(value * phrasing().per_ud, 4))


def flip_title(flip: Flip) -> str:
    return say("sweep.flip", amount=amount(flip.amount, flip.course.turn is not None))


def flip_lines(flip: Flip) -> list[str]:
    if flip.before and flip.after:
        return differences(flip.before, flip.after)
    return [say("sweep.to_legal" if flip.after else "sweep.to_illegal")]


def sweep_title(sweep: Sweep) -> str:
    course = sweep.course
    facts = {"shooter": sweep.start.shooter, "name": course.moving, "flips": len(sweep.flips)}
    return (
        say("sweep.title_slide", to=course.to, **facts)
        if course.to
        else say("sweep.title_turn", turn=course.turn, **facts)
    )


def _flip_report(flip: Flip) -> Report:
    return Report(flip_title(flip), flip_lines(flip))


def _flip_record(flip: Flip) -> Record:
    return fields(flip, "fraction amount") | {"before": record(flip.before), "after": record(flip.after)}


def _sweep_report(sweep: Sweep) -> Report:
    lines = [line for flip in sweep.flips for line in under(flip_title(flip), flip_lines(flip))]
    return Report(sweep_title(sweep), lines or [say("sweep.none")], own_lines(sweep.scenario.rules))


def _sweep_record(sweep: Sweep) -> Record:
    flips = list(map(record, sweep.flips))
    return fields(sweep.course, "moving to turn") | {"start": record(sweep.start), "flips": flips}


def sweep_picture(sweep: Sweep, page: Page) -> Axes:
    """A band of statuses for each target and, on a page of our own, the table at the start and past each flip."""
    from samurai_sim.figures import bands, page_size

    shown = min(len(sweep.flips), _MOST_FLIPS)
    if not page.host:
        _draw_tables(sweep, page, shown)
    rows = _bands(sweep)
    width = max(2, page_size.columns_for(shown + 1)) * (page_size.PANEL + page_size.GUTTER) - page_size.GUTTER - _NAMES
    ax = page.chart(width / 72, 0.42 * max(1, len(rows)) + 0.1, left=_NAMES)
    course, unit = sweep.course, phrasing().per_ud if sweep.course.to else 1.0
    edges = [unit * amount for amount in (0.0, *(flip.amount for flip in sweep.flips), course.amount or 1.0)]
    across = say(
        "sweep.axis_slide" if course.to else "sweep.axis_turn", name=course.moving, unit=term("unit", phrasing().unit)
    )
    page.legend |= bands.draw_bands(ax, rows, edges, across)
    more = len(sweep.flips) - shown
    return page.finish(sweep_title(sweep), [say("sweep.more", count=more)] if more else [])


def _bands(sweep: Sweep) -> dict[str, list[tuple[str, int]]]:
    """The status and the dice between the flips, of the targets that are ever in the corridor or else the first few."""
    shots, names = [sweep.start, *(flip.after for flip in sweep.flips)], [target.name for target in sweep.start]
    names = [name for name in names if any(shot[name].visible is not None for shot in shots if shot)] or names[:3]
    return {name: [shot.outcome[name] if shot else ("illegal", 0) for shot in shots] for name in names}


def _draw_tables(sweep: Sweep, page: Page, count: int) -> None:
    course, flips = sweep.course, sweep.flips[:count]
    shots = [sweep.start, *(flip.after for flip in flips)]
    tables = [
        sweep.start.scenario,
        *(f.after.scenario if f.after else course.table_at(f.fraction + 1e-5 / course.amount) for f in flips),
    ]
    words = [(say("sweep.start"), []), *((f"{n}. {flip_title(f)}", flip_lines(f)) for n, f in enumerate(flips, 1))]
    ends = [table.footprint(course.moving) for table in tables if course.moving in sweep.start.scenario.ground.row]
    panels = [(*subject_of(shot or table), *each) for shot, table, each in zip(shots, tables, words, strict=True)]
    drawings = page.panels(panels, frame_of_shots([shot for shot in shots if shot], ends))
    for drawing, shot, table in zip(drawings, shots, tables, strict=True):
        if shot:
            draw_shot(drawing, shot)
        else:
            draw_table(drawing, table)
            draw_problems(drawing, table, table.errors)


present(Flip, report=_flip_report, record=_flip_record)
present(Sweep, report=_sweep_report, record=_sweep_record, picture=sweep_picture)
