"""A round of melee."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

import numpy as np

from samurai_sim._late import Drawn
from samurai_sim.geometry.tolerance import Array
from samurai_sim.model import limits, readers
from samurai_sim.model.ground import Body
from samurai_sim.model.layout import Base
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.model.special import MELEE
from samurai_sim.model.values import Named
from samurai_sim.rulings.aim import Aim
from samurai_sim.rulings.conditions import Circumstances
from samurai_sim.rulings.dice import Odds, mixed_odds, read_dice
from samurai_sim.rulings.effects import effects_of, naming
from samurai_sim.rulings.pairs import Pairs, Tables
from samurai_sim.rulings.stages.cover import cover_ruled_by
from samurai_sim.rulings.stages.dice_count import dice_changed
from samurai_sim.words.errors import RuleError
from samurai_sim.words.reasons import Reason


@dataclass(frozen=True, repr=False)
class Melee(Drawn):
    """By name: the `dice` that each side rolls, the `cover` that it has, and the `odds` of the hits that it takes."""

    names: tuple[str, str]
    round: int
    dice: Named[int]
    cover: Named[str]
    odds: Named[Odds]
    scenario: Scenario = field(compare=False)
    remarks: tuple[Reason, ...] = field(default=(), compare=False)
    """What special rules changed."""

    _internal = ("remarks", "why")

    @property
    def reason(self) -> str:
        return str(self.why.phrased(self.scenario.phrasing))

    @property
    def why(self) -> Reason:
        later = "melee.later_round" if {*self.cover.values()} == {"none"} else "melee.later_round_covered"
        why = Reason("melee.first_round" if self.round == 1 else later, round=self.round)
        return reduce(lambda first, second: Reason("form.both", first=first, second=second), self.remarks, why)


def melee(
    scenario: Scenario, first: str, second: str, *, round: int = 1, dice: Mapping[str, int] | None = None
) -> Melee:
    """The odds for two enemies in contact. Each standing front-rank base rolls its troop's dice, with its bonus.

    Parameters
    ----------
    scenario
        A legal table.
    first, second
        The names of the two formations, either way round.
    round
        Which round of their melee this is, from 1. Cover counts in the first only.
    dice
        How many dice a formation rolls instead, by its name. Dice that are given so have no bonus.

    Examples
    --------
    >>> s = ss.example("melee_in_cover")
    >>> [ss.melee(s, "Horse", "Shot", round=n).odds["Shot"].mean for n in (1, 2)]
    [Fraction(7, 6), Fraction(3, 2)]
    """
    ground = legal_ground(scenario)
    rows = scenario.row(first), scenario.row(second)
    first, second = names = ground.names[rows[0]], ground.names[rows[1]]
    round = readers.argument("round", readers.whole(1, 10**6), round)
    if ground.sides[rows[0]] == ground.sides[rows[1]]:
        raise RuleError(Reason("error.not_enemies", first=first, second=second))
    if rows[1] not in ground.enemies_touching(rows[0]):
        gap = scenario.footprint(first).distance(scenario.footprint(second))
        raise RuleError(Reason("error.not_in_contact", scenario.phrasing, first=first, second=second, gap=gap))

    if not isinstance(dice, Mapping | None):
        raise readers.wrong("table", dice)
    spelt = Named(zip(names, names, strict=True))
    given = {spelt[name]: readers.argument("dice", read_dice, count) for name, count in (dice or {}).items()}
    blows = [_blow(scenario, attacker, target, round, given) for attacker, target in (rows, rows[::-1])]
    return Melee(
        names,
        round,
        Named((name, blow.odds.dice) for name, blow in zip(names, blows, strict=True)),
        Named((name, blow.cover) for name, blow in zip(names, blows[::-1], strict=True)),
        Named((name, blow.odds) for name, blow in zip(names, blows[::-1], strict=True)),
        scenario,
        tuple(remark for blow in blows for remark in blow.remarks),
    )


def fighting(body: Body) -> list[Base]:
    return [base for base in body.standing if base.rank == 0]


class _Blow(NamedTuple):
    """One formation's roll, with the cover that it meets and what special rules did to it."""

    odds: Odds
    cover: str
    remarks: list[Reason]


def _blow(scenario: Scenario, attacker: int, target: int, round: int, given: Mapping[str, int]) -> _Blow:
    """A weapon's dice and bonus are for shooting alone. No rule changes dice that are `given`."""
    ground, special = scenario.ground, effects_of(scenario.rules, MELEE)
    name = ground.names[attacker]
    front = [base for base in fighting(ground.bodies[attacker]) for _ in range(base.troop.melee_dice)]
    limits.hold("dice", len(front))
    pair = Pairs(Aim(ground, attacker), "", Tables(scenario), np.array([0]), np.array([target]))
    holding = Circumstances(pair, round=round).holding(special.rules)

    def pool(holding: Array) -> tuple[int, ...]:
        if name in given:
            return (0,) * given[name]
        bonuses = holding[0] @ special.by_base("bonus", front) + [base.troop.bonus for base in front]
        return special.pool(holding[0], bonuses.tolist(), special.counts(holding, np.array([len(front)]), name).item())

    plain, remarks = ground.cover(target) if round == 1 else "none", []
    if names := special.decisive(holding, ("bonus", "dice_times", "dice"), lambda holding: sorted(pool(holding))):
        changed = naming(names, dice_changed(pool(holding), pool(np.zeros_like(holding))))
        remarks.append(Reason("special.for", name=name, why=changed))
    if covered := cover_ruled_by(special, holding, plain, ground):
        remarks.append(Reason("special.for", name=ground.names[target], why=covered))
    (cover,) = special.covers(holding, np.array([plain], dtype=object), ground)
    return _Blow(mixed_odds(pool(holding), cover, scenario.rules), cover, remarks)
