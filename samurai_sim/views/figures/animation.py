"""A played script as a GIF."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely
from PIL import Image

from samurai_sim._late import FilePath
from samurai_sim.rulings.movement import Move
from samurai_sim.rulings.playing import Game
from samurai_sim.views.figures import export, fonts, games, gif, moves, paper
from samurai_sim.views.figures.keys import draw_scale
from samurai_sim.views.figures.page import set_up_map
from samurai_sim.views.figures.sheet import Sheet
from samurai_sim.views.figures.style import INK, TEXT_SIZE
from samurai_sim.views.figures.table import draw_ghost, draw_table, draw_things
from samurai_sim.views.reports.games import event_lines, event_title
from samurai_sim.words.errors import known_language
from samurai_sim.words.reasons import overriding

_WIDTH, _HEAD, _FOOT = 8.0, 0.6, 1.15  # inches
_STRIDE, _MOST_STRIDES = 0.5, 24  # UD between frames, and frames in one slide
_FRAME_MS, _PAUSE_MS = 70, 2200


def animate(game: Game, path: FilePath, lang: str | None) -> None:
    target = export.checked(path, (".gif",))
    with overriding(known_language(lang)), paper.own_settings():
        gif.write(target, _frames(game))


def _frames(game: Game) -> Iterator[tuple[Image.Image, int]]:
    left, bottom, right, top = frame = games.frame_of(game)
    height = min(6.5, _WIDTH * (top - bottom) / (right - left))
    whole = _HEAD + height + _FOOT
    figure: Any = paper.new_figure(False, figsize=(_WIDTH + 0.4, whole), dpi=90)
    ax = figure.add_axes((0.2 / (_WIDTH + 0.4), _FOOT / whole, _WIDTH / (_WIDTH + 0.4), height / whole))
    set_up_map(ax, frame, 0)
    title = figure.text(0.025, 1 - (_HEAD - 0.1) / whole, "", va="bottom", fontsize=11, fontweight="bold", color=INK)
    caption = figure.text(0.025, (_FOOT - 0.1) / whole, "", va="top", fontsize=TEXT_SIZE, color=INK)

    def snapshot() -> Image.Image:
        return Image.fromarray(np.array(figure.canvas.buffer_rgba())[..., :3])

    for event in game.events:
        for text, words, size in (
            (title, event_title(event), 12.5),
            (caption, "\n".join(event_lines(event)), TEXT_SIZE),
        ):
            text.set(text=fonts.wrapped(words, _WIDTH * 72, size), **fonts.literal(words))
        if isinstance(event.ruling, Move):
            yield from ((snapshot(), _FRAME_MS) for _ in _slide(Sheet(ax, {}), event.ruling))
        sheet = Sheet(ax, {})
        games.draw_event(sheet, event)
        draw_scale(sheet)
        figure.canvas.draw()
        yield snapshot(), _PAUSE_MS
        sheet.clear()


def _slide(still: Sheet, move: Move) -> Iterator[None]:
    """Paint the formation at each stride along its path, over a background that is drawn once."""
    canvas: Any = still.ax.figure.canvas
    draw_table(still, move.before, without={move.formation})
    draw_ghost(still, move.before.body(move.formation), "")
    moves.draw_path(still, move)
    draw_scale(still)
    canvas.draw()
    background = canvas.copy_from_bbox(still.ax.figure.bbox)
    strides = min(_MOST_STRIDES, int((move.length or 0) / _STRIDE) + 2)
    for point in shapely.line_interpolate_point(move.path, np.linspace(0, 1, strides), normalized=True):
        sliding = Sheet(still.ax, {}, over=still)
        draw_things(sliding, move.before.change(move.formation, at=point), [move.formation])
        canvas.restore_region(background)
        sliding.paint(canvas.get_renderer())
        yield
        sliding.clear()
    still.clear()
