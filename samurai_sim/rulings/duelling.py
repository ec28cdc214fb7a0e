"""Two enemies fight to the end. The chances are worked out over all rolls.

A charge's places do not depend on the dice, so a round starts from a stage, which is a place and a round of melee, and
from the hits on each side. Stages and hits only go up, so one pass carries every chance to its ending.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from samurai_sim._late import Drawn
from samurai_sim.geometry.tolerance import Array
from samurai_sim.model import limits, readers
from samurai_sim.model.layout import cost_of
from samurai_sim.model.scenario import Scenario, read_scenario
from samurai_sim.model.script import Step
from samurai_sim.model.special import MELEE
from samurai_sim.model.values import Named
from samurai_sim.rulings.charging import enemies_touching, hold_length, next_move, take_move, target_of
from samurai_sim.rulings.dice import Odds, Seed, generator
from samurai_sim.rulings.effects import effects_of
from samurai_sim.rulings.melee import melee
from samurai_sim.rulings.movement import Move, contact
from samurai_sim.rulings.playing import Game
from samurai_sim.rulings.stepping import Event, Position, take
from samurai_sim.words.errors import RuleError
from samurai_sim.words.reasons import Reason

TACTICS = ("charge", "shoot")

_NO_HITS = np.ones(1)
_NEGLIGIBLE = 1e-14


@dataclass(frozen=True, repr=False)
class Duel(Drawn):
    """How a fight to the end turns out. `wins`, `standing` and `points_lost` go by name."""

    scenario: Scenario
    attacker: str
    defender: str
    order: str
    tactic: str
    endings: tuple[tuple[int, int, float], ...] = field(compare=False)
    """The bases that the attacker and the defender have left, and the chance of that."""
    halt: Reason | None = field(compare=False)
    """Why the attacker does not reach the defender, if it ever tries to move on and cannot."""

    _internal = ("endings", "halt", "names")

    @property
    def names(self) -> tuple[str, str]:
        return self.attacker, self.defender

    @cached_property
    def wins(self) -> Named[float]:
        """The chance that each is left, and the other is not."""
        return self._mean(lambda name, own, other: bool(own and not other))

    @property
    def draw(self) -> float:
        """The chance that both go, or that nothing can change any more."""
        return sum((chance for first, second, chance in self.endings if bool(first) == bool(second)), 0.0)

    @cached_property
    def standing(self) -> Named[float]:
        """The mean number of bases that each has left."""
        return self._mean(lambda name, own, other: own)

    @cached_property
    def points_lost(self) -> Named[float | None]:
        """The mean cost of the bases that each loses, or None if one of its troops has no cost."""
        bases = {name: self.scenario.body(name).standing for name in self.names}
        means = self._mean(lambda name, own, other: cost_of(bases[name][own:]) or 0.0)
        return Named((name, None if cost_of(bases[name]) is None else means[name]) for name in self.names)

    def game(self, seed: Seed = None) -> Game:
        """One such fight, played out. Each of its rounds is a turn.

        Parameters
        ----------
        seed
            A whole number that fixes the rolls, or a NumPy generator to draw them from. New rolls each time by default.

        Examples
        --------
        >>> fight = ss.duel(ss.example("melee_in_cover").with_rules(hits_per_base=1), "Horse", "Shot").game(seed=1)
        >>> fight.events[0].action, len(fight.scenario.formations) < 2
        ('melee', True)
        """
        return self._fight.played(generator(seed))

    def __getstate__(self) -> dict[str, object]:
        return {key: vars(self)[key] for key in self.__dataclass_fields__}

    @cached_property
    def _fight(self) -> "_Fight":
        return _Fight(self.scenario, self.attacker, self.defender, self.order, self.tactic)

    def _mean(self, of: Callable[[str, int, int], float]) -> Named[float]:
        first = sum(chance * of(self.attacker, own, other) for own, other, chance in self.endings)
        second = sum(chance * of(self.defender, own, other) for other, own, chance in self.endings)
        return Named({self.attacker: float(first), self.defender: float(second)})


def duel(scenario: Scenario, attacker: str, defender: str, *, order: str = "standard", tactic: str = "charge") -> Duel:
    """Work out who wins when two enemies fight to the end. The others do nothing, but still block and screen.

    Each round, the attacker shoots or moves. If the two then touch they fight, and if not the defender shoots.

    Parameters
    ----------
    scenario
        A legal table, whose rules state `hits_per_base`. Its own steps are not played.
    attacker, defender
        The names of the two. The defender never moves, and nobody turns.
    order
        The order of the attacker's moves, such as "standard" or "run". Every shot is under the standard order.
    tactic
        With "charge", the attacker always moves on. With "shoot", it stands and shoots whenever it may.

    Examples
    --------
    >>> yari = ss.Formation(name="Yari", side="red", at=(10, 3), ranks="ashigaru_yari")
    >>> yumi = ss.Formation(name="Yumi", side="blue", at=(10, 10), facing=180, ranks="ashigaru_yumi")
    >>> d = ss.duel(ss.Scenario(rules={"hits_per_base": 1}).add(yari, yumi), "Yari", "Yumi")
    >>> round(d.wins["Yari"], 4), round(d.wins["Yumi"], 4), round(d.draw, 4)
    (0.1667, 0.6667, 0.1667)
    """
    tactic = readers.argument("tactic", readers.choice(TACTICS, "tactic"), tactic)
    slide = contact(read_scenario(scenario), attacker, defender, order=order)
    if not scenario.rules.hits_per_base:
        raise RuleError(Reason("error.no_casualties"))
    asked = scenario, slide.formation, slide.enemy or defender, slide.order, tactic
    fight = _Fight(*asked)
    return Duel(*asked, fight.endings(), fight.halt)


class _Stage(NamedTuple):
    moves: int
    """How many the attacker has made."""
    round: int
    """That of the next melee."""


Hits = tuple[int, int]
"""Those that the attacker and the defender have taken in the duel."""


class _Fight:
    """One duel's rounds. `_round` gives the chances of one, and `played` rolls them."""

    def __init__(self, scenario: Scenario, attacker: str, defender: str, order: str, tactic: str) -> None:
        self.names, self.order, self.tactic = (attacker, defender), order, tactic
        self.places = {0: scenario}
        """The table after each of the attacker's moves."""
        self.halt: Reason | None = None
        bodies = [scenario.body(name) for name in self.names]
        self.carried = [body.formation.hits for body in bodies]
        self.lasts = [body.layout.losses[-1] - body.formation.hits for body in bodies]
        """How many more hits remove each."""
        limits.hold("duel_hits", max(self.lasts))
        self.left = [
            [len(body.layout.standing(body.formation.hits + more)) for more in range(lasts + 1)]
            for body, lasts in zip(bodies, self.lasts, strict=True)
        ]
        self.last_round = _last_different_round(scenario)
        # Hits that cost no base change no ruling, unless an own function reads them.
        self._alike = [range(len(left)) if scenario.rules.own else [*map(left.index, left)] for left in self.left]
        self._onward, self._touching, self._table = cache(self._next_move), cache(self._in_contact), cache(self._hit)
        self._shot, self._blows = cache(self._chances_of_shot), cache(self._chances_of_melee)

    def endings(self) -> tuple[tuple[int, int, float], ...]:
        """A grid holds the chance that a round starts from each pair of hits. Its far edges are where one has gone."""
        ended = np.zeros(np.add(self.lasts, 1))
        grids: dict[_Stage, Array] = defaultdict(lambda: np.zeros_like(ended))
        grids[_Stage(0, 1)][0, 0] = 1
        while grids:
            grid = grids[stage := min(grids)]
            for hits in np.ndindex(*self.lasts) if grid[:-1, :-1].sum() > _NEGLIGIBLE else ():
                if not (chance := grid[hits]):
                    continue
                following, outcomes = self._round(stage, hits)
                if following == stage:  # a round that changes nothing is as if it had not been
                    if not (changing := outcomes.flat[1:].sum()):
                        continue
                    chance /= changing
                _add(grids[following], hits, chance * outcomes)
                grid[hits] = 0
            ended += grids.pop(stage)
            hold_length(stage.moves, self.names[0])
            limits.hold("duel_rounds", stage.round)
        endings: dict[tuple[int, int], float] = defaultdict(float)
        for first, second in np.argwhere(ended).tolist():
            endings[self.left[0][first], self.left[1][second]] += ended.item(first, second)
        return tuple((*bases, chance) for bases, chance in endings.items())

    def played(self, dice: np.random.Generator) -> Game:
        (attacker, defender), stage = self.names, _Stage(0, 1)
        position, events = Position(self.places[0]), list[Event]()

        def play(taken: tuple[Event, Position]) -> Position:
            events.append(taken[0])
            return taken[1]

        for turn in count(1):
            if position.removed:
                break
            position, hits = position.in_turn(turn), self._hits_on(position.table)
            following, outcomes = self._round(stage, hits)
            if following == stage and not outcomes.flat[1:].any():
                break
            if self._own_shot(stage.moves, hits) is not None:
                position = play(take(position, Step(formation=attacker, shoot=defender), dice))
            elif onward := self._onward(stage.moves):
                position = play(take_move(position, onward, dice))
            if self._touching(following.moves):
                position = play(take(position, Step(formation=attacker, melee=defender), dice))
            elif not position.removed and target_of(position.table, defender, attacker):
                position = play(take(position, Step(formation=defender, shoot=attacker), dice))
            stage = following
        return Game(self.places[0], tuple(events))

    def _round(self, stage: _Stage, hits: Hits) -> tuple[_Stage, Array]:
        """The next round's stage, and the chance of each number of further hits on the attacker and on the defender."""
        moves, dealt = stage.moves, self._own_shot(stage.moves, hits)
        if dealt is None:
            moves, dealt = moves + bool(self._onward(moves)), _NO_HITS
        if self._touching(moves):
            following = _Stage(moves, min(stage.round + 1, self.last_round))
            return following, self._blows(moves, self._like(hits), stage.round)
        replies = [
            self._shot(moves, self._like((hits[0], total)), 1) if total < self.lasts[1] else None
            for total in range(hits[1], hits[1] + len(dealt))
        ]
        outcomes = np.zeros((max(len(each) for each in (_NO_HITS, *replies) if each is not None), len(dealt)))
        for more, reply in enumerate(_NO_HITS if each is None else each for each in replies):
            outcomes[: len(reply), more] = dealt[more] * reply
        return _Stage(moves, stage.round), outcomes

    def _own_shot(self, moves: int, hits: Hits) -> Array | None:
        """The attacker's, if it stands and shoots."""
        return self._shot(moves, self._like(hits), 0) if self.tactic == "shoot" and not self._touching(moves) else None

    def _next_move(self, moves: int) -> Move | None:
        if self._touching(moves):
            return None
        if onward := next_move(slide := contact(self.places[moves], *self.names, order=self.order)):
            assert onward.scenario is not None
            self.places[moves + 1] = onward.scenario
        else:
            self.halt = Reason("duel.halts" if moves else "duel.cannot_start", moves=moves, why=slide.why)
        return onward

    def _in_contact(self, moves: int) -> bool:
        return self.names[1] in enemies_touching(self.places[moves], self.names[0])

    def _chances_of_shot(self, moves: int, hits: Hits, shooter: int) -> Array | None:
        target = target_of(self._table(moves, hits), self.names[shooter], self.names[1 - shooter])
        return None if target is None else _chances(target.odds)

    def _chances_of_melee(self, moves: int, hits: Hits, round: int) -> Array:
        fight = melee(self._table(moves, hits), *self.names, round=round)
        return np.outer(*(_chances(fight.odds[name]) for name in self.names))

    def _hit(self, moves: int, hits: Hits) -> Scenario:
        return self.places[moves].with_hits({self.names[side]: self.carried[side] + hits[side] for side in (0, 1)})

    def _like(self, hits: Hits) -> Hits:
        return self._alike[0][hits[0]], self._alike[1][hits[1]]

    def _hits_on(self, table: Scenario) -> Hits:
        first, second = (table.formation(self.names[side]).hits - self.carried[side] for side in (0, 1))
        return first, second


def _last_different_round(scenario: Scenario) -> int:
    """One past the highest that any rule names. Cover ends with the first."""
    rules = effects_of(scenario.rules, MELEE).rules
    named = (bound for rule in rules for part in (rule.when, rule.unless) for bound in part.get("round", {}).values())
    return int(max([1, *named])) + 1


def _chances(odds: Odds) -> Array:
    return np.array(odds.chances, dtype=float)


def _add(grid: Array, hits: Hits, outcomes: Array) -> None:
    """Hits beyond those that remove a formation count as just those."""
    rows, columns = (np.arange(hits[axis], hits[axis] + outcomes.shape[axis]) for axis in (0, 1))
    np.add.at(grid, (np.minimum(rows, grid.shape[0] - 1)[:, None], np.minimum(columns, grid.shape[1] - 1)), outcomes)
