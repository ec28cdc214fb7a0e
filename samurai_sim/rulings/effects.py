"""What the special rules that hold add up to, and which of them made a difference.

`holding` says which rules hold: a row for each pair, and a column for each rule.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import cycle, islice
from typing import Any

import numpy as np

from samurai_sim.geometry.tolerance import TOLERANCE, Array
from samurai_sim.model import limits
from samurai_sim.model.ground import Ground
from samurai_sim.model.layout import Base
from samurai_sim.model.rules import Rules
from samurai_sim.model.special import EFFECTS
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason


class Effects:
    """Those of the rules that are on during one phase. It is false if there are none."""

    def __init__(self, rules: Rules, during: str) -> None:
        in_force = {name: rule for name, rule in rules.special.items() if rule.on and rule.during == during}
        self.names, self.rules = tuple(in_force), tuple(in_force.values())
        self._having = {
            effect: np.array([self._has(rule.then.get(effect), term.takes) for rule in self.rules], dtype=bool)
            for effect, term in EFFECTS.items()
        }
        self._used = {effect for effect, having in self._having.items() if having.any()}
        self._hiding = self._each("sees", True) == 0
        self._times, self._added = self._each("dice_times", 1.0), self._each("dice", 0)

    def __bool__(self) -> bool:
        return bool(self.rules)

    def include(self, *effects: str) -> bool:
        return not self._used.isdisjoint(effects)

    def any(self, effect: str, holding: Array) -> Array:
        """For each pair, whether a rule with that effect holds."""
        return holding @ self._having[effect]

    def sight(self, holding: Array, seen: Array) -> Array:
        return (seen | self.any("sees", holding)) & ~(holding @ self._hiding)

    def by_base(self, effect: str, bases: Sequence[Base]) -> Array:
        """What each rule adds to the range or the bonus of each base: `(rules, bases)`."""
        added = np.zeros((len(self.rules), len(bases)), dtype=float if effect == "range" else int)
        for row in self._having[effect].nonzero()[0].tolist():
            only, amount = self.rules[row].only, self.rules[row].then[effect]
            added[row] = [amount * any(map(base.words.__contains__, only)) for base in bases] if only else amount
        return added

    def counts(self, holding: Array, dice: Array, name: str) -> Array:
        """How many dice that formation rolls in place of those. With none to start from, it gets none."""
        counts = np.maximum(self._multiplied(holding, dice) + holding @ self._added, 0) * (dice > 0)
        counts[self.any("forbid", holding)] = 0
        if (rolled := counts.max(initial=0)) > (most := limits.MOST["dice"]):
            raise ScenarioError(Reason("special.too_many_dice", name=name, dice=int(rolled), most=most))
        return counts.astype(int)

    def pool(self, holds: Array, bonuses: list[int], count: int) -> tuple[int, ...]:
        """The bonuses of the `count` dice that are rolled in place of those, for one pair."""
        multiplied = int(self._multiplied(holds[None], np.array([len(bonuses)]))[0])
        if multiplied == len(bonuses) == count:
            return tuple(bonuses)
        strongest = sorted(bonuses, reverse=True)
        kept = sorted(islice(cycle(strongest), min(multiplied, count * len(bonuses))), reverse=True)[:count]
        for_all = (
            rule.then.get("bonus", 0) for rule, held in zip(self.rules, holds, strict=True) if held and not rule.only
        )
        return (*kept, *[sum(for_all)] * (count - len(kept)))

    def covers(self, holding: Array, covers: Array, ground: Ground) -> Array:
        covers, rank = covers.copy(), ground.covers.index
        for row in self._having["cover"].nonzero()[0].tolist():
            given = self.rules[row].then["cover"]
            for worse in ground.covers[: rank(given)]:
                covers[holding[:, row] & (covers == worse)] = given
        covers[self.any("ignore_cover", holding)] = "none"
        return covers

    def decisive(self, holding: Array, effects: Sequence[str], outcome: Callable[[Array], object]) -> tuple[str, ...]:
        """The names of the rules that brought an outcome about. `outcome` gives it under any `holding`.

        A rule counts if it tips the outcome when it is added to none of the others, to all, or to any run of them. So
        each of several that suffice is named, and one that changes nothing is not.
        """
        having = np.logical_or.reduce([self._having[effect] for effect in effects])
        columns = (holding.any(axis=0) & having).nonzero()[0].tolist()
        if not columns:
            return ()
        final, known = outcome(holding), dict[frozenset[int], bool]()

        def reached(some: list[int]) -> bool:
            if (key := frozenset(some)) not in known:
                known[key] = outcome(holding & (~having | np.isin(np.arange(len(having)), some))) == final
            return known[key]

        def tips(place: int) -> bool:
            others = columns[place + 1 :] + columns[:place]
            runs = (others[:count] for count in range(len(columns)))
            return any(reached([*run, columns[place]]) and not reached(run) for run in runs)

        return tuple(self.names[column] for place, column in enumerate(columns) if tips(place))

    def _multiplied(self, holding: Array, dice: Array) -> Array:
        if "dice_times" not in self._used:
            return dice
        factors = np.where(holding, self._times, 1.0)
        with np.errstate(over="ignore", invalid="ignore"):  # hundreds of rules may each multiply by 100
            return np.ceil(np.nan_to_num(dice * factors.prod(axis=1), posinf=1e9).clip(max=1e9) - TOLERANCE)

    def _each(self, effect: str, otherwise: Any) -> Array:
        return np.array([rule.then.get(effect, otherwise) for rule in self.rules], dtype=type(otherwise))

    @staticmethod
    def _has(value: object, takes: str) -> bool:
        return bool(value) if takes == "switch" else value is not None


effects_of = lru_cache(64)(Effects)


def naming(names: tuple[str, ...], what: Reason) -> Reason:
    """What some rules did."""
    return Reason("special.by_rule" if len(names) == 1 else "special.by_rules", names=names, what=what)
