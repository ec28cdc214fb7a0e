"""One step of a game. `take` is the only way in which a script, a charge, a duel or the studio changes a table."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from samurai_sim._late import Drawn, Shown
from samurai_sim.model.diagram import Diagram, ShownMove
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.script import Expect, Step
from samurai_sim.model.values import Named
from samurai_sim.rulings.aim import read_order
from samurai_sim.rulings.casualties import after_hits
from samurai_sim.rulings.dice import Odds, Roll, given_roll, roll_of
from samurai_sim.rulings.melee import Melee, melee
from samurai_sim.rulings.movement import Move, contact, move
from samurai_sim.rulings.shooting import Shot, shoot
from samurai_sim.words.errors import RuleError
from samurai_sim.words.reasons import Reason

SKIPPED = "skipped"


@dataclass(frozen=True)
class Position:
    """A table, and what the next step must know of the steps before it."""

    table: Scenario
    steps: int = 0
    turn: int | None = None
    """None before the first turn, when a formation may do any number of things."""
    orders: Named[str] = field(default_factory=Named)
    """Each formation's, in this turn."""
    done: frozenset[tuple[str, ...]] = frozenset()
    """What has been done in this turn, as `_deed` gives it."""
    melees: tuple[tuple[str, ...], ...] = ()
    """Likewise every round of the game."""
    removed: frozenset[str] = frozenset()

    def in_turn(self, turn: int | None) -> "Position":
        """This position, or else the start of a later turn."""
        if turn is None or (self.turn is not None and turn <= self.turn):
            return self
        return replace(self, turn=turn, orders=Named(), done=frozenset())

    def passing(self, step: Step) -> "Position":
        """After a step that changes nothing. Its turn still holds."""
        return replace(self.in_turn(step.turn), steps=self.steps + 1)

    def order_of(self, step: Step) -> str:
        return read_order(self.table.rules, step.stated_order or self.orders.get(step.formation, "standard"))[0]

    def why_not(self, step: Step) -> Reason | None:
        """In one turn a formation has one order, one move and one shot, and two enemies fight one round."""
        if self.turn is None:
            return None
        facts: dict[str, Any] = {"name": step.formation, "turn": self.turn}
        if step.turn is not None and step.turn < self.turn:
            return Reason("turn.goes_down", given=step.turn, **facts)
        if not step.melee and (held := self.orders.get(step.formation)) not in (None, order := self.order_of(step)):
            return Reason("turn.has_an_order", held=held, order=order, **facts)
        if step.shoot and held and not self.table.rules.orders[held].shoots:
            return Reason("turn.may_not_shoot", held=held, **facts)
        if (deed := _deed(step)) in self.done:
            return Reason(f"turn.one_{deed[0]}", enemy=step.melee, **facts)
        return None


@dataclass(frozen=True, repr=False)
class Skip(Shown):
    """Stands for the ruling on a step that names a formation which is no longer on the table."""

    why: Reason
    scenario: Scenario

    @property
    def reason(self) -> str:
        return str(self.why)


@dataclass(frozen=True, repr=False)
class Event(Drawn):
    """One step as it was played, from the table `before` it to the `scenario` after it.

    `rolls` and `odds` go by the name of the formation that receives the hits.
    """

    number: int
    formation: str
    action: str
    ruling: Shot | Move | Melee | Skip
    rolls: Named[Roll]
    odds: Named[Odds]
    scenario: Scenario
    turn: int | None = None
    note: str = ""
    given: bool = field(default=False, compare=False)
    """Whether its step gave the dice."""

    _internal = ("given",)

    @property
    def before(self) -> Scenario:
        return self.ruling.before if isinstance(self.ruling, Move) else self.ruling.scenario

    @property
    def hits(self) -> Named[int]:
        return Named((name, rolled.hits) for name, rolled in self.rolls.items())


def take(position: Position, step: Step, dice: np.random.Generator) -> tuple[Event, Position]:
    """Play a step, or raise why it is refused. `dice` rolls for a step that gives none."""
    position = position.in_turn(step.turn)
    ruling = rule_on(position, step)
    odds = received(ruling, step)
    rolls = Named(_given_rolls(step, odds) or {name: roll_of(each, dice) for name, each in odds.items()})
    if isinstance(ruling, Move):
        if ruling.scenario is None:
            raise RuleError(ruling.why)
        table = ruling.scenario
    else:
        table = after_hits(position.table, {name: roll.hits for name, roll in rolls.items()})
    action, told = (
        SKIPPED if isinstance(ruling, Skip) else step.action,
        (position.turn, step.note, step.dice is not None),
    )
    event = Event(position.steps + 1, step.formation, action, ruling, rolls, odds, table, *told)
    return event, position.passing(step) if isinstance(ruling, Skip) else _after(position, step, table)


def rule_on(position: Position, step: Step) -> Shot | Move | Melee | Skip:
    """The ruling on a step, before any die is rolled. It raises if the turn does not allow it."""
    table = position.table
    if gone := tuple(name for name in step.names if name in position.removed):
        for name in set(step.names) - set(gone):
            table.formation(name)  # a misspelt name is still an error
        if step.dice is not None:
            raise RuleError(Reason("turn.dice_for_removed", name=gone[0]))
        return Skip(Reason("turn.removed", name=gone[0]), table)
    if why := position.why_not(step):
        raise RuleError(why)
    if step.melee is not None:
        return melee(table, step.formation, step.melee, round=position.melees.count(_deed(step)) + 1)
    if step.shoot is not None:
        return shoot(table, step.formation, order=position.order_of(step))
    return ruled_move(table, step, position.order_of(step))


def received(ruling: Shot | Move | Melee | Skip, step: Step) -> Named[Odds]:
    """The odds of each roll, by the formation that receives its hits. It raises if the target may not be shot."""
    if isinstance(ruling, Melee):
        return Named((name, ruling.odds[name]) for name in reversed(ruling.names))
    if isinstance(ruling, Shot):
        name = _chosen_target(ruling, step.shoot or True)
        return Named({name: ruling[name].odds})
    return Named()


def rollers(step: Step, odds: Named[Odds]) -> dict[str, Odds]:
    """The same odds, by the formation that rolls."""
    return dict(zip(step.names, odds.values(), strict=False))


def ruled_move(scenario: Scenario, entry: Step | Expect | Diagram | ShownMove, order: str | None = None) -> Move:
    """The ruling on the move that a step, an expectation or a figure describes."""
    assert entry.formation is not None
    if entry.move is not None:
        return move(scenario, entry.formation, entry.move, facing=entry.facing, order=order or entry.order)
    return contact(scenario, entry.formation, entry.contact or "", order=order or entry.order)


def _deed(step: Step) -> tuple[str, ...]:
    """What may be done once in a turn."""
    if step.melee is not None:
        return "melee", *sorted(step.names)
    return "move" if step.shoot is None else "shot", step.formation


def _after(position: Position, step: Step, table: Scenario) -> Position:
    ordered = position.turn is not None and step.melee is None
    return replace(
        position.passing(step),
        table=table,
        orders=Named({**position.orders, step.formation: position.order_of(step)}) if ordered else position.orders,
        done=position.done | {_deed(step)},
        melees=position.melees + (_deed(step),) * (step.melee is not None),
        removed=position.removed | {*position.table.ground.names} - {*table.ground.names},
    )


def _given_rolls(step: Step, odds: Named[Odds]) -> dict[str, Roll]:
    if step.dice is None:
        return {}
    faces = step.dice if isinstance(step.dice, Named) else Named({step.formation: step.dice})
    if strangers := tuple(name for name in faces if name not in step.names):
        raise RuleError(Reason("turn.dice_of_strangers", names=strangers, first=step.formation, second=step.melee))
    rolls = {}
    for target, (roller, chances) in zip(odds, rollers(step, odds).items(), strict=True):
        if len(shown := faces.get(roller, ())) != chances.dice:
            raise RuleError(Reason("turn.wrong_dice", name=roller, dice=chances.dice, faces=len(shown)))
        rolls[target] = given_roll(chances, shown)
    return rolls


def _chosen_target(shot: Shot, wanted: str | bool) -> str:
    if isinstance(wanted, bool):
        if not shot.priority:
            raise RuleError(Reason("error.no_target", name=shot.shooter))
        return shot.priority[0]
    name = shot.scenario.formation(wanted).name
    if name not in shot:
        raise RuleError(Reason("error.not_enemies", first=shot.shooter, second=name))
    if not shot[name].allowed:
        raise RuleError(Reason("error.not_allowed", name=name, status=shot[name].status, why=shot[name].why))
    return name
