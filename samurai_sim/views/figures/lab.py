"""The figures of a threat map, a sweep and a comparison."""

from itertools import groupby

import numpy as np
import shapely
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from samurai_sim.lab.comparing import Comparison
from samurai_sim.lab.sweeps import Sweep
from samurai_sim.lab.threats import ThreatMap
from samurai_sim.model import limits
from samurai_sim.rulings.shooting import Shot, shoot
from samurai_sim.views.drawing.framing import frame_round
from samurai_sim.views.figures import fonts, shots
from samurai_sim.views.figures.page import Page, decimal_ticks
from samurai_sim.views.figures.sheet import Bounds
from samurai_sim.views.figures.style import GREY, INK, TEXT_SIZE, WHITE, Style
from samurai_sim.views.figures.table import draw_ghost, draw_problems, draw_table
from samurai_sim.views.reports.comparisons import comparison_title, differences
from samurai_sim.views.reports.registry import report
from samurai_sim.views.reports.sweeps import flip_lines, flip_title, sweep_title
from samurai_sim.words.reasons import printable, say, term

_MOST_SHADES = 8
_MOST_FLIPS = 11
# The fill and pattern of each status. Those that may be shot are dark.
_BANDS = {
    "priority": (INK, None),
    "larger": ("#2f6fb5", None),
    "free_choice": ("#2f6b57", "\\\\"),
    "screened": ("#a9d3f2", None),
    "out_of_range": ("#f7dd85", ".."),
    "hidden": ("#cde0bb", "xx"),
    "outside_corridor": (WHITE, None),
    "illegal": ("#f3c6dd", "////"),
}


def threat_picture(threat: ThreatMap, page: Page) -> Axes:
    scenario = threat.scenario
    danger = threat.area_of(threat.dice > 0)
    fields = [shots.field_of_fire(shoot(scenario, name, order=threat.order)) for name in threat.shooters]
    sheet = page.map(frame_round(scenario, [danger, *fields, *map(scenario.footprint, threat.shooters)]))
    levels = np.unique(threat.dice[threat.dice > 0])
    groups = np.array_split(levels, min(len(levels), _MOST_SHADES)) if len(levels) else []
    for index, group in enumerate(groups):
        colour = colormaps["YlOrBr"](0.15 + 0.5 * (index + 1) / len(groups), 0.85)
        key = f"{group[0]}d6" if len(group) == 1 else f"{group[0]}–{group[-1]}d6"
        area = threat.area_of(np.isin(threat.dice, group))
        sheet.shape(area, {"facecolor": colour, "edgecolor": "none", "zorder": 2}, key)
        for part in shapely.get_parts(area):
            if part.buffer(-7 * sheet.point).area > (12 * sheet.point) ** 2:  # there is room to say it in place
                sheet.label(key, part, "area")
    sheet.shape(danger, {"edgecolor": "#7a3c00", "linewidth": 0.6, "zorder": 2.1}, avoid=True)
    outline = {"edgecolor": INK, "linewidth": 1.0, "linestyle": (0, (6, 3)), "zorder": 2.2}
    sheet.shape(fields, outline, say("legend.field_of_fire"))
    barred = {
        "facecolor": (0.45, 0.45, 0.48, 0.12),
        "edgecolor": (0.45, 0.45, 0.48, 0.35),
        "hatch": "\\\\\\",
        "zorder": 2,
    }
    sheet.shape(threat.area_of(threat.dice < 0), barred, say("legend.cannot_stand", name=threat.probe))
    draw_table(sheet, scenario, without={threat.probe}, unnamed=threat.shooters)
    for name in threat.shooters:
        if name != threat.probe:
            sheet.label(printable(name), scenario.footprint(name), "main")
    draw_ghost(sheet, scenario.body(threat.probe), say("legend.lifted", name=threat.probe))
    caption = [say("threat.grid", probe=threat.probe, facing=threat.facing, spacing=threat.spacing, order=threat.order)]
    return page.finish(sheet.ax, report(threat).title, [*caption, say("figure.threat")])


def comparison_picture(comparison: Comparison, page: Page) -> Axes:
    """The present ruling, then each variant: those that differ first."""
    now, differing = comparison.now, comparison.differing
    labels = sorted(comparison.shots, key=lambda label: label not in differing)
    limits.hold("panels", len(labels) + 1)
    rulings = [now, *(comparison.shots[label] for label in labels)]
    texts = [(say("compare.now"), [""])]
    texts += [
        (
            say("compare.differs", label=label) if label in differing else printable(label),
            differences(now, comparison.shots[label]),
        )
        for label in labels
    ]
    sheets = page.panels(_frame(rulings), texts)
    for sheet, shot in zip(sheets, rulings, strict=True):
        shots.draw_whole(sheet, shot)
    return page.finish(sheets[0].ax, comparison_title(comparison))


def sweep_picture(sweep: Sweep, page: Page) -> Axes:
    """A band of statuses for each target and, on a page of our own, the table at the start and past each flip."""
    stretches = [(0.0, sweep.start), *((flip.amount, flip.after) for flip in sweep.flips)]
    rulings = [shot for _, shot in stretches if shot]
    names = [t.name for t in sweep.start if any(shot[t.name].visible is not None for shot in rulings)]
    names = names or [target.name for target in sweep.start][:3]
    height, flips = 0.42 * max(1, len(names)) + 0.1, sweep.flips[:_MOST_FLIPS]
    texts = [(say("sweep.start"), [""])] + [(f"{n}. {flip_title(f)}", flip_lines(f)) for n, f in enumerate(flips, 1)]
    caption = [say("sweep.more", count=len(sweep.flips) - len(flips))] if len(flips) < len(sweep.flips) else []
    ax = page.host or page.axes(1.3, 0, page.panels_width(len(texts)) - 1.3, height)
    _draw_bands(ax, page, sweep, stretches, names)
    if not page.host:
        course = sweep.course
        tables = [
            sweep.start.scenario,
            *(f.after.scenario if f.after else course.table_at(f.fraction + 1e-5 / course.amount) for f in flips),
        ]
        ends = [table.footprint(course.moving) for table in tables if course.moving in sweep.start.scenario.ground.row]
        sheets = page.panels(_frame(rulings[: len(tables)], ends), texts, top=height + 0.75 + 0.2 * len(caption))
        for sheet, table, (_, shot) in zip(sheets, tables, stretches, strict=False):
            if shot:
                shots.draw_whole(sheet, shot)
            else:
                draw_table(sheet, table)
                draw_problems(sheet, table, table.errors)
        page.beside = ax
    return page.finish(ax, sweep_title(sweep), caption, lift=12, drop=36)


def _draw_bands(
    ax: Axes, page: Page, sweep: Sweep, stretches: list[tuple[float, Shot | None]], names: list[str]
) -> None:
    whole = sweep.course.amount or 1.0
    ends = [start for start, _ in stretches[1:]] + [whole]
    for row, name in enumerate(names):
        states = [
            (shot.outcome[name] if shot else ("illegal", 0), start, end)
            for (start, shot), end in zip(stretches, ends, strict=True)
        ]
        for (status, dice), run in groupby(states, key=lambda state: state[0]):
            spans = list(run)
            start, end, (fill, hatch) = spans[0][1], spans[-1][2], _BANDS[status]
            look: Style = {"facecolor": fill, "edgecolor": GREY, "linewidth": 0.6, "hatch": hatch}
            ax.add_patch(Rectangle((start, row - 0.38), end - start, 0.76, **look))
            page.legend.setdefault(term("status", status), Patch(**look))
            if dice and end - start > whole / 16:
                text = f"({dice}d6)" if status == "screened" else f"{dice}d6"
                ax.text(
                    (start + end) / 2,
                    row,
                    text,
                    ha="center",
                    va="center",
                    fontsize=TEXT_SIZE,
                    color=INK if status == "screened" else WHITE,
                )
    # Flips too close to number apart share one mark.
    groups: list[list[int]] = []
    for index, flip in enumerate(sweep.flips):
        ax.axvline(flip.amount, color=INK, linewidth=0.7, zorder=0.5)
        if groups and flip.amount - sweep.flips[groups[-1][0]].amount < whole / 16:
            groups[-1].append(index)
        else:
            groups.append([index])
    for group in groups:
        text = str(group[0] + 1) + (f"–{group[-1] + 1}" if len(group) > 1 else "")
        page.write(ax, text, (sweep.flips[group[0]].amount / whole, 1), (0, 2), ha="center", va="bottom", size=0.85)
    ax.set(xlim=(0, whole), ylim=(max(1, len(names)) - 0.5, -0.5))
    labels = [fonts.wrapped(printable(name), 90, TEXT_SIZE) for name in names]
    ax.set_yticks(range(len(names)), labels, **fonts.literal("".join(labels)))
    ax.set_xlabel(
        say("sweep.axis_slide" if sweep.course.to else "sweep.axis_turn", name=sweep.course.moving),
        fontsize=TEXT_SIZE,
        **fonts.literal(sweep.course.moving),
    )
    ax.xaxis.set_major_formatter(decimal_ticks())
    ax.tick_params(labelsize=TEXT_SIZE)
    ax.tick_params(axis="y", length=0)
    ax.spines[["top", "left", "right"]].set_visible(False)


def _frame(rulings: list[Shot], more: list[shapely.Polygon] | None = None) -> Bounds:
    shapes = [shape for shot in rulings for shape in shots.action(shot)]
    return frame_round(rulings[0].scenario, shapes + (more or []), margin=2)
