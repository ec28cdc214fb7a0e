"""A played script as a GIF."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import shapely
from matplotlib.artist import Artist
from PIL import Image

from samurai_sim._late import FilePath
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.charging import Charge
from samurai_sim.rulings.movement import Move
from samurai_sim.rulings.playing import Game
from samurai_sim.views.drawing import metrics
from samurai_sim.views.drawing.colours import INK
from samurai_sim.views.drawing.drawing import TEXT_SIZE, Drawing
from samurai_sim.views.drawing.framing import frame_round
from samurai_sim.views.drawing.items import Bounds
from samurai_sim.views.drawing.moves import draw_event, draw_path
from samurai_sim.views.drawing.palette import palette_of
from samurai_sim.views.drawing.scale import draw_scale
from samurai_sim.views.drawing.table import draw_ghost, draw_table, draw_things
from samurai_sim.views.figures import axes, export, fonts, games, gif, measuring, painting, paper
from samurai_sim.views.reports.charges import charge_title, outcome_lines
from samurai_sim.views.reports.games import event_lines, event_title
from samurai_sim.words.errors import known_language
from samurai_sim.words.reasons import overriding, phrased, phrasing_of

Words = tuple[str, str]
"""The title of a step, and its caption."""

_WIDTH, _TALLEST, _MARGIN, _GAP, _TITLE_SIZE = 576.0, 468.0, 14.0, 7.0, 11.0  # points
_STRIDE, _MOST_STRIDES = 0.5, 24  # UD between frames, and frames in one slide
_FRAME_MS, _PAUSE_MS = 70, 2200


def animate(game: Game, path: FilePath, lang: str | None) -> None:
    target = export.checked(path, (".gif",))
    with overriding(known_language(lang)), phrased(phrasing_of(game)), paper.own_settings(game.start.style.font):
        gif.write(target, _standstill(game) if isinstance(game, Charge) and not game.events else _frames(game))


def _frames(game: Game) -> Iterator[gif.Frame]:
    words = [_wrapped(event_title(event), event_lines(event)) for event in game.events]
    screen = _Screen(games.frame_of(game), words)
    for event, said in zip(game.events, words, strict=True):
        screen.say(said)
        if isinstance(event.ruling, Move):
            yield from ((image, _FRAME_MS) for image in _slide(screen, event.ruling))
        drawing = screen.drawing(event.scenario)
        draw_event(drawing, event)
        yield screen.still(drawing, event.scenario), _PAUSE_MS


def _standstill(charge: Charge) -> Iterator[gif.Frame]:
    """A charge that never started, with the reason."""
    table, said = charge.start, _wrapped(charge_title(charge), outcome_lines(charge))
    screen = _Screen(frame_round(table, [table.footprint(name) for name in (charge.charger, charge.enemy)]), [said])
    screen.say(said)
    drawing = screen.drawing(table)
    draw_table(drawing, table)
    yield screen.still(drawing, table), _PAUSE_MS


def _slide(screen: "_Screen", move: Move) -> Iterator[Image.Image]:
    """The formation at each stride along its path, over a background that is painted once."""
    name, background = move.formation, screen.drawing(move.before)
    draw_table(background, move.before, without={name})
    draw_ghost(background, move.before.body(name))
    draw_path(background, move)
    screen.still(background, move.before)
    strides = min(_MOST_STRIDES, int((move.length or 0) / _STRIDE) + 2)
    for point in shapely.line_interpolate_point(move.path, np.linspace(0, 1, strides), normalized=True):
        sliding = screen.drawing(move.before)
        draw_things(sliding, move.before.change(name, at=point), [name], unnamed=[name])
        yield screen.over_the_still(sliding)


def _wrapped(title: str, lines: Sequence[str]) -> Words:
    return measuring.wrapped(title, _WIDTH, _TITLE_SIZE, True), measuring.wrapped("\n".join(lines), _WIDTH, TEXT_SIZE)


class _Screen:
    """One map of a fixed frame, with room above and below it for the longest words that any step has."""

    def __init__(self, frame: Bounds, words: Sequence[Words]) -> None:
        across, up = frame[2] - frame[0], frame[3] - frame[1]
        size = np.array([across, up]) * min(_WIDTH / across, _TALLEST / up)
        head = max(measuring.height(title, _TITLE_SIZE) for title, _ in words) + _GAP + _MARGIN
        foot = max(measuring.height(caption, TEXT_SIZE) for _, caption in words) + _GAP + _MARGIN
        whole = np.array([_WIDTH + 2 * _MARGIN, head + size[1] + foot])
        figure: Any = paper.new_figure(False, figsize=whole / 72, dpi=90)
        self._canvas, self._frame, self._still = figure.canvas, frame, None
        self._ax = figure.add_axes((*(_MARGIN, foot) / whole, *size / whole))
        axes.set_up_map(self._ax, frame, 0)
        look = {"color": INK, "linespacing": metrics.LINE}
        self._texts = (
            figure.text(*(_MARGIN, foot + size[1] + _GAP) / whole, "", size=_TITLE_SIZE, weight="bold", **look),
            figure.text(*(_MARGIN, foot - _GAP) / whole, "", size=TEXT_SIZE, va="top", **look),
        )

    def say(self, words: Words) -> None:
        for text, said in zip(self._texts, words, strict=True):
            text.set(text=said, **fonts.literal(said))

    def drawing(self, table: Scenario) -> Drawing:
        return Drawing(palette_of(table), self._frame, axes.point_of(self._ax))

    def still(self, drawing: Drawing, table: Scenario) -> Image.Image:
        draw_scale(drawing, table.table)
        with self._painted(drawing):
            self._canvas.draw()
        self._still = self._canvas.copy_from_bbox(self._canvas.figure.bbox)
        return self._image()

    def over_the_still(self, drawing: Drawing) -> Image.Image:
        self._canvas.restore_region(self._still)
        with self._painted(drawing) as artists:
            for artist in sorted(artists, key=Artist.get_zorder):
                self._ax.draw_artist(artist)
        return self._image()

    @contextmanager
    def _painted(self, drawing: Drawing) -> Iterator[list[Artist]]:
        artists = painting.paint(self._ax, drawing)
        yield artists
        for artist in artists:
            artist.remove()

    def _image(self) -> Image.Image:
        return Image.fromarray(np.asarray(self._canvas.buffer_rgba())).convert("RGB")
