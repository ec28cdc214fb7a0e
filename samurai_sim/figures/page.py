"""A page: what a picture asks for maps and charts, and what applies the designer's options to them."""

import math
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import shapely
from matplotlib.axes import Axes

from samurai_sim.drawing import annotations, framing, labels
from samurai_sim.drawing.annotations import Gauge, draw_scale
from samurai_sim.drawing.dice import LOOKS, Throw
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.items import Bounds, Label
from samurai_sim.drawing.labels import Lettering
from samurai_sim.drawing.palette import palette_of
from samurai_sim.figures import axes, fonts, legends, page_size, paper
from samurai_sim.figures.dice import DieSample, paint_dice
from samurai_sim.figures.page_layout import PageLayout, Panel
from samurai_sim.model.diagram import FigureOptions
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.style import DEFAULT_STYLE, Style
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, printable, say

_MOST_NAMES = 80  # beyond this, names would hide the table
_CROWD = 24  # things in view, beyond which labels are a size smaller
_NAMES = ("label", "faint_label", "piece_label", "zone_label")
_FOR_MAPS = ("scale", "frame", "measure", "callouts", "setup")
_LARGE_DIE = 24.0  # points
_STORY_DPI = 110  # at which the smallest text is over 10 pixels


class StoryPanel(NamedTuple):
    table: Scenario
    gauge: Gauge | None
    frame: Bounds
    heading: str
    title: str
    caption: Sequence[str | Throw]


class _CrampedError(Exception):
    """Nothing is painted yet, and the picture should be drawn again with more room round it."""


class Page:
    """A figure of our own, or the caller's `host` axes. A `managed` figure belongs to pyplot.

    A picture asks for a `map`, for `panels`, a `story`, `dice` or a `chart`, draws on what it gets, and calls `finish`.
    """

    def __init__(
        self,
        host: Axes | None = None,
        *,
        managed: bool = False,
        options: FigureOptions | None = None,
        style: Style = DEFAULT_STYLE,
    ) -> None:
        self.host, self.options, self.style = host, options or FigureOptions(), style
        if host and self.exact:
            raise ScenarioError(Reason("figure.sized_axes"))
        self.sizes = page_size.for_host(tuple(axes.size_of(host))) if host else page_size.for_page(self.options)
        self.figure: Any = host.figure if host else paper.new_figure(managed)
        self.legend: legends.Handles = {}
        """A chart's samples, by their words. Those of maps follow from their drawings."""
        self._may_be_tight, self._tight = True, False
        self._charts: list[Axes] = []
        self._maps: list[tuple[Drawing, Scenario, Gauge | None, str, Sequence[str | Throw], str]] = []

    @property
    def exact(self) -> bool:
        """Whether the size was asked for, so that the figure stands alone, without the reasons."""
        return bool(self.options.width or self.options.scale)

    def take(self, picture: Callable[["Page"], Axes]) -> Axes:
        """Have a picture drawn. In a narrow column it is framed tightly or, if that cramps its labels, as usual."""
        first = self.sizes
        try:
            return picture(self)
        except _CrampedError:
            self.sizes, self._maps, self._may_be_tight = first, [], False
            return picture(self)

    def frame_round(self, scenario: Scenario, shapes: Iterable[Any], margin: float = 1.5) -> Bounds:
        """A view of those shapes that suits this page's width."""
        narrow = (self.sizes.width or math.inf) < page_size.NARROW and not self.options.frame
        self._tight = narrow and self._may_be_tight
        return framing.frame_round(scenario, shapes, margin, tight=self._tight)

    def map(self, scenario: Scenario, frame: Bounds, gauge: Gauge | None = None) -> Drawing:
        """The page's one map. It shows `frame` unless the options say otherwise. Measures ask the `gauge`."""
        frame = self._framed(scenario, frame)
        if self.host:
            frame = self._fit_host(self.host, frame)
        else:
            self.sizes = page_size.for_maps(self.options, frame, 0, scenario.rules.ud_mm)
        if self.exact and len(scenario.ground.tree.query(shapely.box(*frame))) > _CROWD:
            self.sizes = replace(self.sizes, label_size=max(7.2, self.sizes.text_size - 0.8))
        return self._drawing(frame, scenario, gauge, "", ())

    def panels(
        self, panels: Sequence[tuple[Scenario, Gauge | None, str, Sequence[str]]], frame: Bounds
    ) -> list[Drawing]:
        """Maps of one frame side by side, each with its table, its gauge, a title and the lines of a caption."""
        tables = [table for table, *_ in panels]
        frame = self._framed(tables[0], frame)
        if self.host:
            text = 9.0 * max(3 + len("".join(lines)) // 35 + len(lines) for *_, lines in panels)
            self.sizes = page_size.for_host(tuple(axes.size_of(self.host)), frame, len(panels), text)
        else:
            self.sizes = page_size.for_maps(self.options, frame, len(panels), tables[0].rules.ud_mm)
        return [self._drawing(frame, table, gauge, title or " ", lines) for table, gauge, title, lines in panels]

    def story(self, panels: Sequence[StoryPanel]) -> list[Drawing]:
        """Maps that are read in turn, down pages of A4 at most. Their frames are of one size."""
        framed = [self._framed(each.table, each.frame) for each in panels]
        size = np.max([np.subtract(frame[2:], frame[:2]) for frame in framed], axis=0)
        frames = [framing.of_size(each.table, frame, *size) for each, frame in zip(panels, framed, strict=True)]
        self.sizes = page_size.for_story(self.options, frames[0], len(panels), panels[0].table.rules.ud_mm)
        self.figure.set_dpi(_STORY_DPI)
        for each in panels:
            self._key_dice(part for part in each.caption if isinstance(part, Throw))
        return [
            self._drawing(frame, each.table, each.gauge, each.title, each.caption, each.heading)
            for each, frame in zip(panels, frames, strict=True)
        ]

    def dice(self, throw: Throw) -> None:
        """Dice alone, as large as a page of rules wants them."""
        room = axes.size_of(self.host)[0] if self.host else (self.sizes.width or 380) - 2 * self.sizes.margin
        laid = throw.laid_out(room / _LARGE_DIE)
        size = np.array([room, laid.height * _LARGE_DIE + 4])
        ax = self.host or self.figure.add_axes((0, 0, *size / 72 / self.figure.get_size_inches()))
        ax.set(
            xlim=(-0.1, room / _LARGE_DIE - 0.1), ylim=(size[1] / _LARGE_DIE - 0.1, -0.1), aspect="equal", anchor="NW"
        )
        ax.set_axis_off()
        paint_dice(ax, laid, ax.transData, _LARGE_DIE)
        self._charts.append(ax)
        self.sizes = replace(self.sizes, beside=0.0)
        self._key_dice([throw])

    def chart(self, width: float, height: float, *, left: float = 45.0) -> Axes:
        """Axes of that many inches, or else of about those proportions, with `left` points for their numbers."""
        size = 72 * np.array([width, height])
        if self.sizes.width:
            across = self.sizes.width - 2 * self.sizes.margin - min(left, 0.36 * self.sizes.width) - 6
            size = np.array([across, max(min(size[1], 95), min(size[1] * across / size[0], 1.6 * size[1]))])
        self._charts.append(self.host or self.figure.add_axes((0, 0, *size / 72 / self.figure.get_size_inches())))
        return self._charts[-1]

    def finish(self, title: str, caption: Sequence[str] = (), *, reasons: Sequence[str] = ()) -> Axes:
        """Paint it all. The designer's title and caption take the place of ours. An exact page has no `reasons`."""
        options = self.options
        if not self._maps and (key := next((key for key in _FOR_MAPS if getattr(options, key)), None)):
            raise ScenarioError(Reason("figure.not_a_map", option=key))
        title = title if options.title is None else "\n".join(map(printable, options.title.splitlines()))
        if options.caption is not None:
            caption, reasons = list(map(printable, options.caption.splitlines())), ()
        panels = [self._lettered(*each) for each in self._maps]
        of_maps = legends.handles(*(panel.drawing for panel in panels))
        samples = (
            {} if "legend" in options.hide else (of_maps if self.sizes.paged else self.legend | of_maps) | self.legend
        )
        if self.host and self._charts and samples and self.sizes.beside:
            self._make_room(self.host)
        if not self.host:
            self.figure.exact = self.exact
        layout = PageLayout(self.figure, self.host, self.sizes)
        return layout.set(self._charts, panels, title, [*caption, *(() if self.exact else reasons)], samples)

    def _key_dice(self, throws: Iterable[Throw]) -> None:
        kinds = {die.kind for throw in throws for die in throw.dice}
        self.legend |= {say(f"die.{kind}"): DieSample(kind) for kind in LOOKS if kind in kinds}

    def _framed(self, scenario: Scenario, frame: Bounds) -> Bounds:
        options = self.options
        if options.frame:
            return options.frame
        if options.scale:
            return (0.0, 0.0, *scenario.table)
        shapes = [annotations.shape_of(scenario, place) for place in options.places]
        shapes += [scenario.ground.surface] if options.setup else []
        return framing.taking_in(scenario, frame, shapes)

    def _fit_host(self, host: Axes, frame: Bounds) -> Bounds:
        """With no legend to make room for, the map fills the caller's axes, and so leaves them their size."""
        if "legend" in self.options.hide:
            frame = self.options.frame or framing.widened(frame, *axes.size_of(host))
        else:
            self._make_room(host)
        ticks = self.sizes.sized(7.5) * ("axes" not in self.options.hide)
        point = float((np.subtract(frame[2:], frame[:2]) / axes.size_of(host)).max())
        self.sizes = replace(self.sizes, point=point, ticks=ticks)
        return frame

    def _make_room(self, host: Axes) -> None:
        """A legend takes its room from the caller's axes, as a colour bar does, unless a layout engine sees to that."""
        if self.figure.get_layout_engine() is None:
            share, box = (
                (self.sizes.beside + page_size.LEGEND_GAP) / axes.size_of(host)[0],
                host.get_position(original=True),
            )
            host.set_position((box.x0, box.y0, box.width * max(0.5, 1 - share), box.height))
            host.set_in_layout(True)

    def _drawing(
        self,
        frame: Bounds,
        table: Scenario,
        gauge: Gauge | None,
        title: str,
        lines: Sequence[str | Throw],
        heading: str = "",
    ) -> Drawing:
        look: dict[str, Any] = {
            "text_size": self.sizes.label_size or self.sizes.text_size,
            "hide": self.options.hide,
            "shared": bool(title),
        }
        drawing = Drawing(palette_of(table, self.style), frame, self.sizes.point, **look)
        drawing.measured = [frozenset(ends) for ends in self.options.measure]
        self._maps.append((drawing, table, gauge, title, lines, heading))
        return drawing

    def _lettered(
        self,
        drawing: Drawing,
        table: Scenario,
        gauge: Gauge | None,
        title: str,
        lines: Sequence[str | Throw],
        heading: str,
    ) -> Panel:
        for unseen in annotations.annotate(drawing, table, self.options, gauge):
            warnings.warn(say("figure.out_of_frame", what=unseen), stacklevel=2)
        draw_scale(drawing, table.table, self.options.scale)
        if not self.exact and sum(label.role in _NAMES for label in drawing.labels) > _MOST_NAMES:
            drawing.labels = [label for label in drawing.labels if label.role not in _NAMES]
        lettering: Lettering = labels.place(drawing, fonts.measure(), terse=self.exact)
        if self._tight and lettering.cramped:
            raise _CrampedError
        if lettering.left_out:
            why = _what_to_hide(lettering.left_out, drawing)
            if self.exact:
                raise ScenarioError(why)
            if self.host or self.options.callouts or self.options.measure:
                warnings.warn(str(why), stacklevel=2)
        return Panel(drawing, lettering, title, lines, heading)


def _what_to_hide(left_out: Sequence[Label], drawing: Drawing) -> Reason:
    roles = {label.role for label in drawing.labels}
    by_word = {"names": {*_NAMES, "main_label"}, "statuses": {"priority_label", "allowed_label", "faint_label"}}
    by_word |= {"warnings": {"alarm_label"}, "scale": {"scale_label"} & {label.role for label in left_out}}
    words = tuple(f'"{word}"' for word, hidden in by_word.items() if roles & hidden and word not in drawing.hide)
    return Reason("figure.no_room" if words else "figure.no_room_for_words", count=len(left_out), words=words)
