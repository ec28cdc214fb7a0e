"""Playing a scenario by hand. Each action becomes a step of its script, so the set-up is never edited."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import dist, isclose
from typing import Any

import numpy as np
import shapely

from samurai_sim.editing.editor import Editor, with_steps
from samurai_sim.editing.pen_strokes import tidy
from samurai_sim.editing.pointer import thing_at
from samurai_sim.files.versions import WORDS
from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import Point, at_most
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.model.script import Step, read_faces
from samurai_sim.rulings.aim import armed_bases, read_order
from samurai_sim.rulings.charging import enemies_touching
from samurai_sim.rulings.dice import Odds, generator, random_faces
from samurai_sim.rulings.duelling import Duel, duel
from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move
from samurai_sim.rulings.shooting import Shot
from samurai_sim.rulings.stepping import Event, Position, Skip, received, rollers, rule_on, take
from samurai_sim.words.errors import RuleError, SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason

_TREMOR = 0.4
"""How far a click may miss, or a drag end from its start and be none, as a share of the pointer's reach."""


@dataclass(frozen=True)
class Option:
    """A step that is not played yet: its ruling if it has one, the `odds` by who rolls, and any `refusal`."""

    step: Step
    ruling: Shot | Move | Melee | Skip | None
    odds: Mapping[str, Odds]
    refusal: Reason | None

    @classmethod
    def of(cls, position: Position, step: Step) -> "Option":
        ruling = None
        try:
            ruling = rule_on(position.in_turn(step.turn), step)
            refusal = ruling.why if isinstance(ruling, Move) and not ruling.legal else None
            return cls(step, ruling, rollers(step, received(ruling, step)), refusal)
        except SamuraiError as error:
            return cls(step, ruling, {}, error.faults[0].why)


@dataclass
class TurnEnd:
    """A script shows that a turn is over only by the next one's first step. Until then, all views share this."""

    turn: int | None = None
    version: object = None
    """That of the scenario when the turn was ended."""


class Playthrough:
    """One view's place in the script, the formation that it has picked, and the enemy that this one aims at."""

    def __init__(self, editor: Editor, ended: TurnEnd) -> None:
        self.editor, self._ended = editor, ended
        self.dragged: Option | None = None
        self._behind: list[str] | None = None
        """The steps before the position on show, some of which may have gone since. At first, it is all of them."""
        self._picked: str | None = None
        self._target: str | None = None
        self._order = "standard"
        self._held: tuple[str, Point] | None = None
        self._duellists: dict[str, str] = {}
        """The identities of those chosen for a duel, by role."""
        self.duel_way = {"tactic": "charge", "order": "standard"}

    # Where it is.

    @property
    def steps(self) -> dict[str, Step]:
        """Each by its identity, which another view's edits do not disturb."""
        return dict(zip(self.editor.version.ids[WORDS.index("step")], self.editor.scenario.steps, strict=True))

    @property
    def played(self) -> int:
        numbers = {each: number for number, each in enumerate(self.editor.version.ids[WORDS.index("step")], start=1)}
        return len(numbers) if self._behind is None else max((numbers.get(each, 0) for each in self._behind), default=0)

    @property
    def position(self) -> Position:
        """In the turn that the next action would be of. It raises if the set-up is illegal."""
        after, following = self._after(self.played), self.editor.scenario.steps[self.played :]
        if after.turn is None:  # a step that is put among those before the first turn has none either
            return after.in_turn(following[0].turn if following else 1)
        return after.in_turn(after.turn + self.between_turns)

    @property
    def table(self) -> Scenario:
        return self._after(self.played).table

    @property
    def between_turns(self) -> bool:
        return self._ended.turn == self._after(self.played).turn and self._last_of_turn

    @property
    def can_end_turn(self) -> bool:
        return self._last_of_turn and not self.between_turns

    @property
    def _last_of_turn(self) -> bool:
        turn, following = self._after(self.played).turn, self.editor.scenario.steps[self.played :]
        return turn is not None and (not following or (following[0].turn or 0) > turn)

    def go_to(self, played: int) -> None:
        """The last turn stays ended while its steps are looked at."""
        if self._ended.turn is not None and self._ended.turn != self._after(len(self.steps)).turn:
            self.reopen_turn()
        self._behind = list(self.steps)[: max(played, 0)]
        self.pick(None)

    def end_turn(self) -> None:
        if self.can_end_turn:
            self._ended.turn, self._ended.version = self._after(self.played).turn, self.editor.version
            self.pick(None)

    @property
    def just_ended(self) -> bool:
        """Whether the end of a turn is the last thing that was done."""
        return self._ended.version is self.editor.version

    def reopen_turn(self) -> None:
        self._ended.turn = self._ended.version = None

    @property
    def left_out(self) -> Reason | None:
        """The warning that the position on show lacks some steps, as they are spoilt."""
        numbers = tuple(number for number in self.editor.rulings.spoilt if number <= self.played)
        return Reason("playing.left_out", numbers=numbers) if numbers else None

    # Who acts.

    @property
    def picked(self) -> str | None:
        return self._picked if self._picked in self.table.ground.row else None

    @property
    def target(self) -> str | None:
        return self._target if self.picked and self._target in self.table.ground.row else None

    @property
    def order(self) -> str:
        chosen = self._order if self._order in self.table.rules.orders else "standard"
        return self.position.orders.get(self.picked or "", chosen)

    @property
    def held(self) -> bool:
        return self._held is not None

    def pick(self, name: str | None) -> None:
        name = name and self.table.formation(name).name
        self._picked, self._target, self._order = name, None, self._order if name == self._picked else "standard"

    def aim(self, name: str | None) -> None:
        self._target = name and self.table.formation(name).name
        if name:
            self._duellists = {}

    @property
    def has_an_order(self) -> bool:
        """Whether it is too late to give the picked formation another."""
        return self.picked in self._before_pivot.orders

    def give_order(self, order: str) -> None:
        order, _ = read_order(self.table.rules, order)
        if self.pivot:
            self._amend(self._last_step.changed({"order": order}))
        else:
            self._order = order

    def option(self, **action: Any) -> Option:
        """That of the picked formation."""
        if self.picked is None:
            raise ScenarioError(Reason("playing.pick_first"))
        if self.pivot and ("move" in action or "contact" in action):
            unturned = {"move": None, "facing": None} if "contact" in action else {}
            return Option.of(self._before_pivot, self._last_step.changed(unturned | action))
        order = {} if "melee" in action else {"order": self.order}
        return Option.of(self.position, Step(turn=self.position.turn, formation=self.picked, **order, **action))

    def options(self) -> list[Option]:
        """All that it might do to its target."""
        table, name, enemy = self.table, self.picked, self.target
        if name is None or enemy is None:
            return []
        actions = ["melee" if enemy in enemies_touching(table, name) else "contact"]
        actions += ["shoot"] * bool(armed_bases(table.body(name), table.rules))
        return sorted(
            (self.option(**{action: enemy}) for action in actions), key=lambda each: (bool(each.refusal), not each.odds)
        )

    # A duel.

    @property
    def duellists(self) -> tuple[str, str] | None:
        """Those that were chosen, through any renaming, or else the picked one and its target. None with no enemies."""
        table = self.table
        names = {identity: name for name, identity in self._identities.items() if name in table.ground.row}
        attacker, defender = (names.get(self._duellists.get(role, "")) for role in ("attacker", "defender"))
        attacker = attacker or self.picked or next(iter(table.ground.names), "")
        enemies = [each.name for each in table.formations if each.side_key != table.formation(attacker).side_key]
        return next(((attacker, each) for each in (defender, self.target, *enemies) if each and each in enemies), None)

    def choose_duellist(self, role: str, name: str) -> None:
        chosen = dict(zip(("attacker", "defender"), self.duellists or (), strict=False))
        chosen[role] = self.table.formation(name).name
        self._duellists = {role: self._identities[name] for role, name in chosen.items()}

    def duel(self) -> Duel:
        if not (names := self.duellists):
            raise ScenarioError(Reason("playing.no_duel"))
        return duel(self.table, *names, **self.duel_way)

    @property
    def _identities(self) -> dict[str, str]:
        names = (each.name for each in self.editor.scenario.formations)
        return dict(zip(names, self.editor.version.ids[WORDS.index("formation")], strict=True))

    # The pointer.

    def press(self, point: Point, reach: float) -> None:
        name = thing_at(self.table, point, _TREMOR * reach, zones=False)
        self._held, self.dragged = (name, point) if name and name in self.table.ground.row else None, None

    def drag(self, point: Point, reach: float) -> None:
        """It takes a longer way to begin a move than to keep one, so that a click that slips uses up none."""
        if self._held and (name := self._held[0]) in self.table:
            far = dist(point, self._held[1]) > (_TREMOR if self.dragged else 1) * reach
            if far:
                self.pick(name)
            self.dragged = self._slide(name, np.subtract(point, self._held[1]), reach) if far else None

    def release(self) -> None:
        """A drag is a move. A click picks a formation, or else aims at an enemy of the one that is picked."""
        name, dragged = self._held and self._held[0], self.dragged
        self.let_go()
        if dragged:
            self.record(dragged.step)
        elif name and self.picked and self.table.formation(name).side_key != self.table.formation(self.picked).side_key:
            self.aim(name)
        else:
            self.pick(name)

    def let_go(self) -> None:
        self._held = self.dragged = None

    # The script.

    def record(self, step: Step, typed: Sequence[str] | None = None) -> None:
        """Put a step at the position on show, with the faces that were `typed` or else with new rolls."""
        if self.pivot and (step.move or step.contact):
            self._amend(step)
        else:
            self._put(self.played, self._with_dice(self.position, step, typed), new=True)
        self._target = None

    def turn(self, degrees: float) -> None:
        """The picked formation turns about its centre: at the end of its move in this turn, or else as its move."""
        standing_still = self.option(move=(0, 0)).step
        body = self.table.body(standing_still.formation)
        facing = readers.bearing(body.formation.facing + degrees)
        pose = {"move": as_point(body.at_for(body.centre, facing).round(7) + 0.0), "facing": facing}
        pivot, last = self.pivot, self._own_move
        if pivot and not pivot.note and isclose(facing, pivot.before.formation(pivot.formation).facing, abs_tol=1e-9):
            self.remove(list(self.steps)[self.played - 1])
        elif last:
            self._amend(self._last_step.changed(pose))
        else:
            self.record(standing_still.changed(pose))

    @property
    def pivot(self) -> Event | None:
        """The picked formation's move, if it has only turned on the spot. An order, a drag or a charge joins it."""
        last = self._own_move
        return last if last and isinstance(last.ruling, Move) and at_most(last.ruling.length or 0, 0) else None

    @property
    def _own_move(self) -> Event | None:
        """The step on show, if it is the picked formation's move in this turn."""
        last = self.editor.rulings.steps[self.played - 1].outcome if self.played else None
        if isinstance(last, Event) and (last.action, last.formation) == ("move", self.picked):
            return last if last.turn == self.position.turn else None
        return None

    @property
    def _last_step(self) -> Step:
        return self.editor.scenario.steps[self.played - 1]

    @property
    def _before_pivot(self) -> Position:
        return self._after(self.played - 1).in_turn(self.position.turn) if self.pivot else self.position

    def _amend(self, step: Step) -> None:
        self._put(self.played - 1, self._with_dice(self._after(self.played - 1), step, None))

    def set_note(self, identity: str, note: str) -> None:
        self._put(self.index(identity), self.steps[identity].changed({"note": note}))

    def set_dice(self, identity: str, typed: Sequence[str] | None) -> None:
        index = self.index(identity)
        self._put(index, self._with_dice(self._after(index), self.steps[identity], typed))

    def remove(self, identity: str) -> None:
        gone, scenario = self.index(identity), self.editor.scenario
        self._behind = list(self.steps)[: self.played]
        self.editor.apply(with_steps(scenario, [pair for pair in enumerate(scenario.steps) if pair[0] != gone]))

    def option_of(self, identity: str) -> Option:
        """A step of the script, as if it gave no dice."""
        return Option.of(self._after(self.index(identity)), self.steps[identity].changed({"dice": None}))

    def _after(self, steps: int) -> Position:
        legal_ground(self.editor.scenario)
        return self.editor.rulings.steps[steps - 1].position if steps else Position(self.editor.scenario)

    def index(self, identity: str) -> int:
        if not isinstance(identity, str) or identity not in self.steps:
            raise ScenarioError(Reason("playing.step_gone"))
        return list(self.steps).index(identity)

    def _slide(self, name: str, by: Any, reach: float) -> Option:
        """Onto an enemy, it is a charge. Just past the allowance, it stops there."""
        ground, body = self.table.ground, self.table.body(name)
        there = shapely.transform(body.shape, lambda points: points + by)
        enemies = ground.sides != body.formation.side_key
        covered = shapely.area(shapely.intersection(there, ground.solids.shapes)) * enemies
        if covered.any():
            return self.option(contact=ground.names[covered.argmax()])
        option = self._move_by(name, tidy(by))
        if isinstance(move := option.ruling, Move) and move.path and 0 < move.path.length - move.allowance < 2 * reach:
            start, end = move.path.coords[0], move.path.interpolate(move.allowance).coords[0]
            shorter = self._move_by(name, np.subtract(end, start))
            return option if shorter.refusal else shorter
        return option

    def _move_by(self, name: str, by: Any) -> Option:
        return self.option(move=as_point(np.add(self.table.formation(name).at, by).round(7)))

    def _with_dice(self, position: Position, step: Step, typed: Sequence[str] | None) -> Step:
        """The step with its faces, once it is known to play."""
        option, dice = Option.of(position, step := step.changed({"dice": None})), generator(None)
        if option.refusal:
            raise RuleError(option.refusal)
        rolled = [random_faces(odds.dice, dice) for odds in option.odds.values()]
        faces = dict(zip(option.odds, rolled if typed is None else map(read_faces, typed), strict=False))
        step = step.changed({"dice": faces if step.melee else faces.get(step.formation)}) if faces else step
        take(position, step, dice)
        return step

    def _put(self, index: int, step: Step, *, new: bool = False) -> None:
        """In place of the one of that index or, if it is `new`, before it."""
        played, steps = self.played + new, list[tuple[int | None, Step]](enumerate(self.editor.scenario.steps))
        steps[index : index + (not new)] = [(None if new else index, step)]
        self.editor.apply(with_steps(self.editor.scenario, steps))
        self._behind = list(self.steps)[:played]
