"""A round of melee."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from samurai_sim._late import Drawn
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.model.values import Named
from samurai_sim.rulings.dice import Odds, mixed_odds, read_dice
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

    _internal = ("why",)

    @property
    def reason(self) -> str:
        return str(self.why)

    @property
    def why(self) -> Reason:
        return Reason("melee.first_round" if self.round == 1 else "melee.later_round", round=self.round)


def melee(
    scenario: Scenario, first: str, second: str, *, round: int = 1, dice: Mapping[str, int] | None = None
) -> Melee:
    """The odds for two enemies in contact. Each rolls a die for each front-rank base, with that troop's bonus.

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

    pools = _pools(scenario, names, dice)
    cover = {name: ground.cover(row) if round == 1 else "none" for name, row in zip(names, rows, strict=True)}
    received = {name: mixed_odds(pools[foe], cover[name], scenario.rules) for name, foe in (names, names[::-1])}
    rolled = Named((name, len(bonuses)) for name, bonuses in pools.items())
    return Melee(names, round, rolled, Named(cover), Named(received), scenario)


def _pools(scenario: Scenario, names: tuple[str, str], given: Mapping[str, int] | None) -> dict[str, list[int]]:
    """The bonus of each die that each formation rolls. A weapon's dice and bonus are for shooting alone."""
    if not isinstance(given, Mapping | None):
        raise readers.wrong("table", given)
    pools = {name: [base.troop.bonus for base in scenario.body(name).layout.front_rank] for name in names}
    for name, count in (given or {}).items():
        pools[Named(zip(names, names, strict=True))[name]] = [0] * readers.argument("dice", read_dice, count)
    return pools
