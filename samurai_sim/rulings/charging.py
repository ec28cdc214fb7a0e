"""A charge: move after move toward an enemy, under fire."""

from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely.ops import substring

from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import TOLERANCE
from samurai_sim.model import limits
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.script import Step
from samurai_sim.rulings.dice import Seed, generator
from samurai_sim.rulings.movement import Move, contact, move
from samurai_sim.rulings.mover import Mover
from samurai_sim.rulings.playing import Game
from samurai_sim.rulings.shooting import Target, shoot
from samurai_sim.rulings.stepping import Event, Position, take
from samurai_sim.words.errors import RuleError
from samurai_sim.words.reasons import Reason

_LEAST_PROGRESS = 100 * TOLERANCE


@dataclass(frozen=True, repr=False)
class Charge(Game):
    """A charge as it was played: a `Game` that says whether the `charger` has `arrived` at its `enemy`, and why."""

    charger: str
    enemy: str
    order: str
    why: Reason

    _internal = ("why",)

    @property
    def arrived(self) -> bool:
        return self.charger in self.scenario and self.enemy in enemies_touching(self.scenario, self.charger)

    @property
    def reason(self) -> str:
        """Why the charge ended."""
        return str(self.why)


def charge(scenario: Scenario, charger: str, enemy: str, *, order: str = "standard", seed: Seed = None) -> Charge:
    """Move a formation toward an enemy until they touch, and find the exact odds of the hits taken on the way.

    Each move follows the shortest slide to contact as far as the order allows, and ends at the last legal place
    on it. After each move that does not end in contact, every enemy that may shoot the charger does so once. With
    `hits_per_base`, it loses bases as it goes.

    Parameters
    ----------
    scenario
        A legal table. Its own steps are not played.
    charger
        The name of the formation that charges. Nobody else moves.
    enemy
        The name of the enemy that it charges.
    order
        The order of every move, such as "standard" or "run". The enemy shoots under the standard order.
    seed
        A whole number that fixes the rolls, or a NumPy generator. Without casualties, the odds do not depend on it.

    Examples
    --------
    >>> s = ss.example("rulebook_example").change("Spears", at=(10.875, 8.5)).remove("Horse")
    >>> game = ss.charge(s, "Spears", "Shot", seed=1)
    >>> [event.action for event in game.events], game.arrived, game.odds["Spears"].mean
    (['move', 'shoot', 'contact'], True, Fraction(3, 1))
    """
    slide = contact(scenario, charger, enemy, order=order)
    charger, enemy, order = slide.formation, slide.enemy or enemy, slide.order
    dice, position, events = generator(seed), Position(scenario), list[Event]()
    while onward := next_move(slide):
        event, position = take_move(position, onward, dice)
        events.append(event)
        for shooter in () if enemies_touching(position.table, charger) else _enemies_of(scenario, charger):
            if charger in position.table and target_of(position.table, shooter, charger):
                event, position = take(position, Step(formation=shooter, shoot=charger), dice)
                events.append(event)
        hold_length(len(events), charger)
        if charger not in position.table:
            break
        slide = contact(position.table, charger, enemy, order=order)
    moves = sum(isinstance(event.ruling, Move) for event in events)
    why = (
        _ending(slide, enemy, moves)
        if charger in position.table
        else Reason("charge.removed", name=charger, enemy=enemy)
    )
    return Charge(scenario, tuple(events), charger, enemy, order, why.phrased(scenario.phrasing))


def next_move(slide: Move) -> Move | None:
    """The whole slide if it is legal, else the move to the last legal place on it, if that is any progress."""
    if slide.legal:
        return slide
    if slide.path is None or min(slide.path.length, slide.allowance) < _LEAST_PROGRESS:
        return None
    way = shapely.LineString(substring(slide.path, 0, slide.allowance).coords)
    stops = Mover(slide.before, slide.formation, slide.order).stops_along(way)
    # The stops come a hair apart at each edge. The first of them is the flush one, which gives round numbers.
    for cluster in reversed(np.split(stops, np.flatnonzero(np.diff(stops) > _LEAST_PROGRESS) + 1)):
        if cluster[0] < _LEAST_PROGRESS:
            break
        for point in shapely.get_coordinates(shapely.line_interpolate_point(way, cluster)).round(10):
            if (step := move(slide.before, slide.formation, as_point(point), order=slide.order)).legal:
                return step if way.length - cluster[0] < _LEAST_PROGRESS else _cut_short(step, slide)
    return None


def take_move(position: Position, onward: Move, dice: np.random.Generator) -> tuple[Event, Position]:
    """Play what `next_move` gave. Its event keeps the reason for which it stops short, if it does."""
    way = {"move": onward.to} if onward.enemy is None else {"contact": onward.enemy}
    event, position = take(position, Step.read({"formation": onward.formation, "order": onward.order, **way}), dice)
    assert isinstance(event.ruling, Move)
    return replace(event, ruling=replace(event.ruling, why=onward.why)), position


def target_of(table: Scenario, shooter: str, name: str) -> Target | None:
    """That enemy, if it may be shot under the standard order."""
    if not table.rules.orders["standard"].shoots:
        return None
    return target if (target := shoot(table, shooter)[name]).allowed else None


def hold_length(steps: int, charger: str) -> None:
    if steps > limits.MOST["steps"]:
        raise RuleError(Reason("error.endless_charge", name=charger, most=limits.MOST["steps"]))


def enemies_touching(table: Scenario, name: str) -> tuple[str, ...]:
    return table.ground.names_of(table.ground.enemies_touching(table.row(name)))


def _cut_short(step: Move, slide: Move) -> Move:
    """A move that stops before its allowance is spent says why."""
    return replace(step, why=Reason("charge.short", step.phrasing, why=step.why, further=_why_stuck(slide)))


def _enemies_of(table: Scenario, name: str) -> list[str]:
    return [each.name for each in table.formations if each.side_key != table.formation(name).side_key]


def _ending(slide: Move, enemy: str, moves: int) -> Reason:
    """Why no move follows that last try at contact."""
    name, touched = slide.formation, enemies_touching(slide.before, slide.formation)
    if enemy in touched:
        return Reason("charge.arrived" if moves else "charge.already", name=name, enemy=enemy, moves=moves)
    if touched and moves:
        return Reason("charge.caught", name=name, enemy=enemy, others=touched, moves=moves)
    if slide.path is None:
        return Reason("charge.no_slide", name=name, enemy=enemy, why=slide.why)
    return Reason("charge.no_progress", name=name, enemy=enemy, why=_why_stuck(slide))


def _why_stuck(slide: Move) -> Reason:
    """What forbids a full move along the slide: its own reason may be only that it is long."""
    assert slide.path is not None
    if not 0 < slide.allowance < slide.path.length:
        return slide.why
    to = as_point(slide.path.interpolate(slide.allowance).coords[0])
    return move(slide.before, slide.formation, to, order=slide.order).why
