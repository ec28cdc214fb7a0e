"""The figures of a played script."""

from typing import Any

from samurai_sim.model import limits
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move
from samurai_sim.rulings.playing import Event, Game
from samurai_sim.views.drawing.framing import frame_round
from samurai_sim.views.figures import old_moves as moves
from samurai_sim.views.figures import old_shots as shots
from samurai_sim.views.figures.sheet import Bounds, Sheet
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason


def frame_of(game: Game) -> Bounds:
    """One frame for every step, so that the eye can follow from one to the next."""
    if not game.events:
        raise ScenarioError(Reason("game.empty"))
    limits.hold("panels", len(game.events))
    return frame_round(game.start, [shape for event in game.events for shape in _action(event)])


def draw_event(sheet: Sheet, event: Event) -> None:
    if isinstance(event.ruling, Move):
        moves.draw_whole(sheet, event.ruling)
    elif isinstance(event.ruling, Melee):
        moves.draw_melee(sheet, event.ruling)
    else:
        shots.draw_whole(sheet, event.ruling, next(iter(event.rolls)))


def _action(event: Event) -> list[Any]:
    if isinstance(event.ruling, Move):
        return moves.action(event.ruling)
    return [event.scenario.footprint(name) for name in (event.formation, *event.rolls)]
