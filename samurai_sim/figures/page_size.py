"""How wide a page is, and how large its maps and its text are. Lengths are in points."""

from dataclasses import dataclass, replace

import numpy as np

from samurai_sim.drawing.drawing import TEXT_SIZE
from samurai_sim.drawing.items import Bounds
from samurai_sim.drawing.metrics import LEAST_SIZE
from samurai_sim.figures import axes
from samurai_sim.model.diagram import FigureOptions, millimetres_of, reduction
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

PER_MM = 72 / 25.4
GUTTER, LEGEND_GAP = 18.0, 8.0
PANEL, NARROW = 295.0, 105 * PER_MM
_STORY_WIDTH = "17 cm"

_LEGEND = 190.0
_NARROWEST, _COLUMN, _LARGEST = 40 * PER_MM, 60 * PER_MM, 5000 * PER_MM  # a PDF's page ends at 200 inches
_LEAST_PANEL = 205.0
_A4 = 210 * PER_MM


@dataclass(frozen=True)
class PageSize:
    """A page with a `width` is exactly that wide. One with none is as wide as what is on it."""

    width: float | None = None
    text_size: float = TEXT_SIZE
    label_size: float | None = None
    """Of the text on the maps, if it is smaller than the page's."""
    margin: float = 13.0
    beside: float = _LEGEND
    """The room for a legend on the right. With none, the legend goes below."""
    point: float = 0.0
    """The length on the table of one point."""
    columns: int = 1
    ticks: float = 0.0
    """The size of the numbers along a map's edges, if it has them."""
    paged: bool = False
    """Whether a PDF may break between two rows of panels."""

    def sized(self, size: float) -> float:
        """The size here of what has that size beside text of 9 points."""
        return max(LEAST_SIZE, size * self.text_size / TEXT_SIZE)


def for_page(options: FigureOptions) -> PageSize:
    """What can be said before any map is known."""
    if not options.width:
        return PageSize()
    width = millimetres_of(options.width) * PER_MM
    if not _NARROWEST <= width <= _LARGEST:
        raise ScenarioError(Reason("figure.bad_width", width=options.width))
    return _at_width(width)


def for_maps(options: FigureOptions, frame: Bounds, count: int, ud_mm: float | None) -> PageSize:
    """The plan for that many panels side by side or, for none, for a page's one map."""
    across, up = frame[2] - frame[0], frame[3] - frame[1]
    ticked = not count and "axes" not in options.hide
    if options.scale:
        return _to_scale(options.scale, frame, count or 1, ticked, ud_mm)
    plan = for_page(options)
    if plan.width is None and count:
        return PageSize(point=max(across, up / 1.3) / PANEL, columns=columns_for(count), label_size=7.8)
    if plan.width is None:
        inches = min(max(6.6, min(11.5, across / 4.2)) / across, max(6.2, min(8.5, up / 4)) / up)
        return PageSize(point=1 / (72 * inches), ticks=7.5 * ticked)
    room, ticks = plan.width - 2 * plan.margin, plan.sized(7.5) * ticked
    if count:
        columns = int(np.clip((room + GUTTER) // (_LEAST_PANEL + GUTTER), 1, columns_for(count)))
        each = (room + GUTTER) / columns - GUTTER
        return replace(plan, point=max(across, up / 1.5) / each, columns=columns, label_size=_text_size(each))
    left, right, _ = axes.gutters(frame, ticks)
    if "legend" not in options.hide and room > (420 if across < 1.4 * up else 700):
        plan = replace(plan, beside=min(_LEGEND * plan.text_size / TEXT_SIZE, 0.3 * room))
        right += plan.beside + LEGEND_GAP
    return replace(plan, point=max(across, up / 2) / (room - left - right), ticks=ticks)


def for_story(options: FigureOptions, frame: Bounds, count: int, ud_mm: float | None) -> PageSize:
    """The plan for panels that are read in turn, on upright pages."""
    if options.scale:
        return replace(_to_scale(options.scale, frame, count, False, ud_mm, _A4), paged=True)
    return replace(for_maps(options.changed({"width": options.width or _STORY_WIDTH}), frame, count, ud_mm), paged=True)


def for_host(size: tuple[float, float], frame: Bounds | None = None, count: int = 1, text: float = 0.0) -> PageSize:
    """The plan for the caller's axes. Each of several panels has `text` points of words above and below it."""
    width, height = size
    text_size = max(LEAST_SIZE, TEXT_SIZE * min(1.0, min(size) / 360))
    plan = PageSize(text_size=text_size, beside=min(18 * text_size, max(70, 0.33 * width)))
    if frame is None:
        return plan
    across, up, beside = frame[2] - frame[0], frame[3] - frame[1], min(plan.beside, max(70, 0.25 * width))

    def point(columns: int) -> float:
        each = (width - beside + GUTTER) / columns - GUTTER, height / -(-count // columns) - text
        return max(across / max(30, each[0]), up / max(30, each[1]))

    columns = min(range(1, count + 1), key=point)
    return PageSize(text_size=LEAST_SIZE, beside=beside, point=point(columns), columns=columns)


def columns_for(panels: int) -> int:
    return 2 if panels == 4 else min(panels, 3 if panels <= 12 else 4)


def _to_scale(
    scale: str, frame: Bounds, count: int, ticked: bool, ud_mm: float | None, widest: float = np.inf
) -> PageSize:
    if ud_mm is None:
        raise ScenarioError(Reason("figure.scale_without_ud"))
    point, columns = reduction(scale) / (ud_mm * PER_MM), columns_for(count)
    across, up = (frame[2] - frame[0]) / point, (frame[3] - frame[1]) / point
    columns = int(np.clip(np.floor(widest / (across + GUTTER)), 1, columns))
    if max(across * columns, up * -(-count // columns)) > _LARGEST or min(across, up) < 10 * PER_MM:
        sides = {"across": round(across / PER_MM / 10, 1), "up": round(up / PER_MM / 10, 1)}
        raise ScenarioError(Reason("figure.bad_scale", scale=scale, **sides))
    plan = _at_width(across)
    ticks = plan.sized(7.5) * ticked
    left, right, _ = axes.gutters(frame, ticks)
    width = left + columns * (across + GUTTER) - GUTTER + right + 2 * plan.margin
    return replace(plan, width=max(_COLUMN, width), point=point, columns=columns, ticks=ticks)


def _at_width(width: float) -> PageSize:
    return PageSize(width, _text_size(width), margin=4.0, beside=0.0)


def _text_size(width: float) -> float:
    return round(float(np.interp(width, (240, 480, 600, 850, 1200), (7.2, 8, 9, 10, 12))), 1)
