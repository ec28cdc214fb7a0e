"""Hits, fumbles and cover: exact odds, and seeded rolls."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import comb, lcm

import numpy as np

from samurai_sim._late import Drawn, Shown
from samurai_sim.model import limits, readers
from samurai_sim.model.rules import DIE_FACES, Rules, read_cover, read_rules
from samurai_sim.words.errors import RuleError
from samurai_sim.words.reasons import Reason

Seed = int | np.random.Generator | None

read_dice = readers.whole(0, limits.MOST["dice"])


@dataclass(frozen=True, repr=False)
class Odds(Drawn):
    """`chances[n]` is the exact chance of n hits after cover. A total of several rolls has no one `cover`."""

    chances: tuple[Fraction, ...]
    cover: str | None
    rules: Rules

    @property
    def dice(self) -> int:
        return len(self.chances) - 1

    @property
    def mean(self) -> Fraction:
        return sum((hits * chance for hits, chance in enumerate(self.chances)), Fraction(0))

    def at_least(self, hits: int) -> Fraction:
        least = readers.argument("hits", readers.whole(-(10**9), 10**9), hits)
        return sum(self.chances[max(least, 0) :], Fraction(0))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Odds) and self.chances == other.chances

    def __hash__(self) -> int:
        return hash(self.chances)


@dataclass(frozen=True, repr=False)
class Roll(Shown):
    """One throw. `hits` is what is left after the defender has spent fumbles."""

    faces: tuple[int, ...]
    cover: str
    hits_rolled: int
    fumbles_spent: int
    fumbles_left: int
    hits: int


def odds(dice: int, *, cover: str = "none", rules: Rules | None = None) -> Odds:
    """The exact odds of the hits that a number of dice score on a target in that cover.

    >>> ss.odds(6).mean, ss.odds(2, cover="light").at_least(1)
    (Fraction(3, 1), Fraction(7, 12))
    """
    dice, cover, rules = _read(dice, cover, rules)
    hit_faces, fumble_faces = DIE_FACES + 1 - rules.hit_on, rules.fumble_on
    other_faces, worth = DIE_FACES - hit_faces - fumble_faces, rules.cover[cover]
    ways = [0] * (dice + 1)
    for hits in range(dice + 1):
        rest, ways_to_hit = dice - hits, comb(dice, hits) * hit_faces**hits
        for fumbles in range(rest + 1):
            ways_to_miss = comb(rest, fumbles) * fumble_faces**fumbles * other_faces ** (rest - fumbles)
            ways[after_cover(hits, best_spend(hits, fumbles, worth), worth)] += ways_to_hit * ways_to_miss
    return Odds(tuple(Fraction(count, DIE_FACES**dice) for count in ways), cover, rules)


def roll(
    dice: int, *, cover: str = "none", seed: Seed = None, spend: int | None = None, rules: Rules | None = None
) -> Roll:
    """Throw the dice. The defender spends `spend` fumbles, or else the fewest that remove the most hits.

    >>> ss.roll(6, cover="light", seed=1) == ss.roll(6, cover="light", seed=1)
    True
    """
    dice, cover, rules = _read(dice, cover, rules)
    faces = tuple(generator(seed).integers(1, DIE_FACES + 1, dice).tolist())
    hits, fumbles = sum(face >= rules.hit_on for face in faces), sum(face <= rules.fumble_on for face in faces)
    worth = rules.cover[cover]
    spent = best_spend(hits, fumbles, worth) if spend is None else readers.argument("spend", read_dice, spend)
    if spent > fumbles:
        raise RuleError(Reason("error.overspent", spend=spent, fumbles=fumbles))
    if spent and cover == "none" and not worth:
        raise RuleError(Reason("error.spend_in_open"))
    return Roll(faces, cover, hits, spent, fumbles - spent, after_cover(hits, spent, worth))


def after_cover(hits: int, spent: int, worth: int) -> int:
    """Each fumble spent removes the cover's worth of hits, down to none."""
    return max(0, hits - spent * worth)


def best_spend(hits: int, fumbles: int, worth: int) -> int:
    """The fewest fumbles that remove the most hits."""
    return min(fumbles, -(-hits // worth)) if worth else 0


def total(rolls: Iterable[Odds], rules: Rules) -> Odds:
    """The odds of the sum of separate rolls."""
    ways, outcomes = np.array([1], dtype=object), 1
    for each in rolls:
        common = lcm(*(chance.denominator for chance in each.chances))
        ways = np.convolve(ways, np.array([int(chance * common) for chance in each.chances], dtype=object))
        outcomes *= common
    return Odds(tuple(Fraction(count, outcomes) for count in ways), None, rules)


def generator(seed: Seed) -> np.random.Generator:
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(readers.argument("seed", readers.seed, seed))


def _read(dice: object, cover: object, rules: object) -> tuple[int, str, Rules]:
    argument = readers.argument
    return argument("dice", read_dice, dice), argument("cover", read_cover, cover), argument("rules", read_rules, rules)
