"""A played script as a GIF."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import shapely

from samurai_sim._late import FilePath
from samurai_sim.drawing.framing import frame_round
from samurai_sim.drawing.table import draw_ghost, draw_table, draw_things
from samurai_sim.rulings.charging import Charge
from samurai_sim.rulings.movement import Move
from samurai_sim.rulings.playing import Game
from samurai_sim.views.charge import charge_title, outcome_lines
from samurai_sim.views.example_of_play import event_extent, hold_panels
from samurai_sim.views.game import draw_event, event_lines, event_title
from samurai_sim.views.move import draw_path
from samurai_sim.words.errors import known_language
from samurai_sim.words.reasons import overriding, phrased, phrasing_of

if TYPE_CHECKING:
    from PIL import Image

    from samurai_sim.figures.film import Frame, Screen

_STRIDE, _MOST_STRIDES = 0.5, 24  # UD between frames, and frames in one slide
_FRAME_MS, _PAUSE_MS = 70, 2200


def animate(game: Game, path: FilePath, lang: str | None) -> None:
    from samurai_sim.figures import export, film, paper

    target = export.checked(path, (".gif",))
    with overriding(known_language(lang)), phrased(phrasing_of(game)), paper.own_settings(game.start.style.font):
        film.write_gif(target, _standstill(game) if isinstance(game, Charge) and not game.events else _frames(game))


def _frames(game: Game) -> Iterator[Frame]:
    from samurai_sim.figures.film import Screen, wrapped_words

    hold_panels(game.events)
    words = [wrapped_words(event_title(event), event_lines(event)) for event in game.events]
    screen = Screen(frame_round(game.start, [shape for event in game.events for shape in event_extent(event)]), words)
    for event, said in zip(game.events, words, strict=True):
        screen.say(said)
        if isinstance(event.ruling, Move):
            yield from ((image, _FRAME_MS) for image in _slide(screen, event.ruling))
        drawing = screen.drawing(event.before)
        draw_event(drawing, event)
        yield screen.still(drawing, event.before), _PAUSE_MS


def _standstill(charge: Charge) -> Iterator[Frame]:
    """A charge that never started, with the reason."""
    from samurai_sim.figures.film import Screen, wrapped_words

    table, said = charge.start, wrapped_words(charge_title(charge), outcome_lines(charge))
    screen = Screen(frame_round(table, [table.footprint(name) for name in (charge.charger, charge.enemy)]), [said])
    screen.say(said)
    drawing = screen.drawing(table)
    draw_table(drawing, table)
    yield screen.still(drawing, table), _PAUSE_MS


def _slide(screen: Screen, move: Move) -> Iterator[Image.Image]:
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
