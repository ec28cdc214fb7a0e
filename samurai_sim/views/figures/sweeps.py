"""The figure of a sweep."""

from matplotlib.axes import Axes

from samurai_sim.lab.sweeps import Sweep
from samurai_sim.views.drawing.shots import draw_shot, frame_of_shots
from samurai_sim.views.drawing.table import draw_problems, draw_table
from samurai_sim.views.figures import bands, plan
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.sweeps import flip_lines, flip_title, sweep_title
from samurai_sim.words.reasons import say

_MOST_FLIPS = 11
_NAMES = 94.0  # points


def picture(sweep: Sweep, page: Page) -> Axes:
    """A band of statuses for each target and, on a page of our own, the table at the start and past each flip."""
    shown = min(len(sweep.flips), _MOST_FLIPS)
    if not page.host:
        _draw_tables(sweep, page, shown)
    width = max(2, plan.columns_for(shown + 1)) * (plan.PANEL + plan.GUTTER) - plan.GUTTER - _NAMES
    ax = page.chart(width / 72, 0.42 * max(1, len(bands.rows_of(sweep))) + 0.1, left=_NAMES)
    page.legend |= bands.draw_bands(ax, sweep)
    more = len(sweep.flips) - shown
    return page.finish(sweep_title(sweep), [say("sweep.more", count=more)] if more else [])


def _draw_tables(sweep: Sweep, page: Page, count: int) -> None:
    course, flips = sweep.course, sweep.flips[:count]
    shots = [sweep.start, *(flip.after for flip in flips)]
    tables = [
        sweep.start.scenario,
        *(f.after.scenario if f.after else course.table_at(f.fraction + 1e-5 / course.amount) for f in flips),
    ]
    words = [(say("sweep.start"), []), *((f"{n}. {flip_title(f)}", flip_lines(f)) for n, f in enumerate(flips, 1))]
    ends = [table.footprint(course.moving) for table in tables if course.moving in sweep.start.scenario.ground.row]
    panels = [(shot or table, *each) for shot, table, each in zip(shots, tables, words, strict=True)]
    drawings = page.panels(panels, frame_of_shots([shot for shot in shots if shot], ends))
    for drawing, shot, table in zip(drawings, shots, tables, strict=True):
        if shot:
            draw_shot(drawing, shot)
        else:
            draw_table(drawing, table)
            draw_problems(drawing, table, table.errors)
