"""Which picture each value has."""

from collections.abc import Callable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from samurai_sim.lab.comparing import Comparison
from samurai_sim.lab.sweeps import Sweep
from samurai_sim.lab.threats import ThreatMap
from samurai_sim.model import reading
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.dice import Odds
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move, Reach
from samurai_sim.rulings.playing import Event, Game
from samurai_sim.rulings.shooting import Shot
from samurai_sim.rulings.sight import Sight
from samurai_sim.views.figures import games, lab, moves, odds, shots, table
from samurai_sim.views.figures.page import Page
from samurai_sim.words.errors import SamuraiError, known_language
from samurai_sim.words.reasons import overriding

_PICTURES: dict[type, Callable[..., Axes]] = {
    Scenario: table.picture,
    Shot: shots.picture,
    Sight: shots.sight_picture,
    Odds: odds.picture,
    list: odds.side_by_side,
    Move: moves.picture,
    Reach: moves.reach_picture,
    Melee: moves.melee_picture,
    Event: games.event_picture,
    Game: games.storyboard,
    ThreatMap: lab.threat_picture,
    Sweep: lab.sweep_picture,
    Comparison: lab.comparison_picture,
}


def plot(value: Any, ax: Axes | None, lang: str | None, managed: bool = True, **options: Any) -> Axes:
    if ax is not None and not isinstance(ax, Axes):
        raise reading.wrong("axes", ax)
    with overriding(known_language(lang)):
        page = Page(ax, managed=managed)
        try:
            return next(draw for kind, draw in _PICTURES.items() if isinstance(value, kind))(value, page, **options)
        except SamuraiError:
            if managed and ax is None:  # leave no empty window behind
                from matplotlib import pyplot

                pyplot.close(page.figure)
            raise


def figure_of(value: Any, *, lang: str | None = None, managed: bool = False, **options: Any) -> Figure:
    figure = plot(value, None, lang, managed, **options).figure
    assert isinstance(figure, Figure)
    return figure
