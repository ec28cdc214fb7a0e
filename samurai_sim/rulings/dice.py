"""Hits, fumbles and cover: exact odds, and seeded rolls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import lcm

import numpy as np

from samurai_sim._late import Drawn
from samurai_sim.model import limits, readers
from samurai_sim.model.entries import read_cover
from samurai_sim.model.rules import DEFAULT_RULES, DIE_FACES, Rules, read_rules
from samurai_sim.words.errors import RuleError
from samurai_sim.words.reasons import Reason

Seed = int | np.random.Generator | None

read_dice = readers.whole(0, limits.MOST["dice"])


@dataclass(frozen=True, repr=False)
class Odds(Drawn):
    """`chances[n]` is the exact chance of n hits after cover. A total of several rolls has no one `cover`.

    `bonuses` holds what is added to each die.
    """

    chances: tuple[Fraction, ...]
    cover: str | None
    rules: Rules
    bonuses: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "bonuses", self.bonuses or (0,) * self.dice)

    @property
    def dice(self) -> int:
        return len(self.chances) - 1

    @property
    def mean(self) -> Fraction:
        return sum((hits * chance for hits, chance in enumerate(self.chances)), Fraction(0))

    def at_least(self, hits: int) -> Fraction:
        """The exact chance of that many hits or more.

        Parameters
        ----------
        hits
            The fewest hits that count, after cover.

        Examples
        --------
        >>> ss.odds(2).at_least(1)
        Fraction(3, 4)
        """
        least = readers.argument("hits", readers.whole(-(10**9), 10**9), hits)
        return sum(self.chances[max(least, 0) :], Fraction(0))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Odds) and self.chances == other.chances

    def __hash__(self) -> int:
        return hash(self.chances)


@dataclass(frozen=True, repr=False)
class Roll(Drawn):
    """One throw. `hits` is what is left after the defender has spent fumbles. Each face has its own of `bonuses`."""

    faces: tuple[int, ...]
    cover: str
    hits_rolled: int
    fumbles_spent: int
    fumbles_left: int
    hits: int
    bonuses: tuple[int, ...] = ()
    rules: Rules = field(default=DEFAULT_RULES, compare=False)

    _internal = ("rules",)

    def __post_init__(self) -> None:
        object.__setattr__(self, "bonuses", self.bonuses or (0,) * len(self.faces))


def odds(dice: int, *, cover: str = "none", rules: Rules | None = None) -> Odds:
    """The exact odds of the hits that a number of dice score on a target in that cover.

    Parameters
    ----------
    dice
        How many d6 are rolled. They have no bonus: for dice that do, take the `odds` of a shot's target or a melee.
    cover
        The target's cover: "none", "light" or "heavy".
    rules
        The rules that say what hits, what fumbles and what cover is worth. The built-in ones by default.

    Examples
    --------
    >>> ss.odds(6).mean, ss.odds(2, cover="light").at_least(1)
    (Fraction(3, 1), Fraction(7, 12))
    """
    return mixed_odds(*_read(dice, cover, rules))


def roll(
    dice: int, *, cover: str = "none", seed: Seed = None, spend: int | None = None, rules: Rules | None = None
) -> Roll:
    """Throw the dice at a target in that cover.

    Parameters
    ----------
    dice
        How many d6 are rolled. They have no bonus.
    cover
        The target's cover: "none", "light" or "heavy".
    seed
        A whole number that fixes the throw, or a NumPy generator to draw it from. A new throw each time by default.
    spend
        How many fumbles the defender spends. By default, the fewest that remove the most hits.
    rules
        The rules that say what hits, what fumbles and what cover is worth. The built-in ones by default.

    Examples
    --------
    >>> ss.roll(6, cover="light", seed=1) == ss.roll(6, cover="light", seed=1)
    True
    """
    bonuses, cover, rules = _read(dice, cover, rules)
    return _scored(random_faces(len(bonuses), seed), bonuses, cover, rules, spend)


def mixed_odds(bonuses: Sequence[int], cover: str, rules: Rules) -> Odds:
    """The exact odds of dice that each have their own bonus."""
    outcomes = DIE_FACES ** len(bonuses)
    chances = tuple(Fraction(ways, outcomes) for ways in _ways_to_score(bonuses, cover, rules))
    return Odds(chances, cover, rules, tuple(bonuses))


@lru_cache(maxsize=4096)
def mean_hits(bonuses: tuple[int, ...], cover: str, rules: Rules) -> float:
    """The mean of `mixed_odds`, for maps, which ask for the same few again and again."""
    return float(mixed_odds(bonuses, cover, rules).mean)


def roll_of(chances: Odds, seed: Seed) -> Roll:
    """Throw the very dice whose odds those are."""
    assert chances.cover is not None  # a total is not one throw
    return _scored(random_faces(chances.dice, seed), chances.bonuses, chances.cover, chances.rules)


def given_roll(chances: Odds, faces: tuple[int, ...]) -> Roll:
    """The same dice, showing those faces: the first is that of the strongest."""
    assert chances.cover is not None
    return _scored(faces, tuple(sorted(chances.bonuses, reverse=True)), chances.cover, chances.rules)


def random_faces(dice: int, seed: Seed) -> tuple[int, ...]:
    return tuple(generator(seed).integers(1, DIE_FACES + 1, dice).tolist())


def pool_of(bonuses: Sequence[int]) -> Reason:
    """Some dice, with how many have each bonus: "6d6", "6d6 (2 at +1)"."""
    counts = sorted(Counter(filter(None, bonuses)).items(), reverse=True)
    if not counts:
        return Reason("dice.plain", dice=len(bonuses))
    if len(set(bonuses)) == 1:
        return Reason("dice.alike", dice=len(bonuses), bonus=f"{bonuses[0]:+}")
    shares = tuple(Reason("dice.share", count=count, bonus=f"{bonus:+}") for bonus, count in counts)
    return Reason("dice.mixed", dice=len(bonuses), shares=shares)


def is_fumble(face: int, rules: Rules) -> bool:
    """A die is a fumble by its face alone."""
    return face <= rules.fumble_on


def is_hit(face: int, bonus: int, rules: Rules) -> bool:
    """Any other die hits if its face and its bonus come to `hit_on` or more."""
    return not is_fumble(face, rules) and face + bonus >= rules.hit_on


def after_cover(hits: int, spent: int, worth: int) -> int:
    """Each fumble spent removes the cover's worth of hits, down to none."""
    return max(0, hits - spent * worth)


def best_spend(hits: int, fumbles: int, worth: int) -> int:
    """The fewest fumbles that remove the most hits."""
    return min(fumbles, -(-hits // worth)) if worth else 0


def total(rolls: Iterable[Odds], rules: Rules) -> Odds:
    """The odds of the sum of separate rolls."""
    ways, outcomes = np.array([1], dtype=object), 1
    bonuses: list[int] = []
    for each in rolls:
        common = lcm(*(chance.denominator for chance in each.chances))
        ways = np.convolve(ways, np.array([int(chance * common) for chance in each.chances], dtype=object))
        outcomes *= common
        bonuses += each.bonuses
    return Odds(tuple(Fraction(count, outcomes) for count in ways), None, rules, tuple(bonuses))


def generator(seed: Seed) -> np.random.Generator:
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(readers.argument("seed", readers.seed, seed))


def _ways_to_score(bonuses: Sequence[int], cover: str, rules: Rules) -> list[int]:
    """How many of all the throws leave each number of hits.

    Start from every die hitting. A miss loses its own hit, and a fumble loses the cover's worth more. Losses only
    add up, so a throw that is down to no hits needs no more following.
    """
    faces = {bonus: _faces(bonus, rules) for bonus in set(bonuses)}
    fumble_loss = [0] * (1 + rules.cover[cover])
    ways = [1] + [0] * (len(bonuses) - 1) if bonuses else []  # by the number of hits lost
    for bonus in bonuses:
        hit, miss, fumble = faces[bonus]
        before = zip(ways, [0, *ways], fumble_loss + ways, strict=False)
        ways = [hit * same + miss * one_less + fumble * fewer for same, one_less, fewer in before]
    return [DIE_FACES ** len(bonuses) - sum(ways), *reversed(ways)]


@lru_cache(maxsize=256)
def _faces(bonus: int, rules: Rules) -> tuple[int, int, int]:
    """How many faces of a die hit, simply miss, and fumble."""
    faces = range(1, DIE_FACES + 1)
    hit, fumble = sum(is_hit(face, bonus, rules) for face in faces), sum(is_fumble(face, rules) for face in faces)
    return hit, DIE_FACES - hit - fumble, fumble


def _scored(
    faces: tuple[int, ...], bonuses: tuple[int, ...], cover: str, rules: Rules, spend: int | None = None
) -> Roll:
    hits = sum(is_hit(face, bonus, rules) for face, bonus in zip(faces, bonuses, strict=True))
    fumbles, worth = sum(is_fumble(face, rules) for face in faces), rules.cover[cover]
    spent = best_spend(hits, fumbles, worth) if spend is None else readers.argument("spend", read_dice, spend)
    if spent > fumbles:
        raise RuleError(Reason("error.overspent", spend=spent, fumbles=fumbles))
    if spent and cover == "none" and not worth:
        raise RuleError(Reason("error.spend_in_open"))
    return Roll(faces, cover, hits, spent, fumbles - spent, after_cover(hits, spent, worth), bonuses, rules)


def _read(dice: object, cover: object, rules: object) -> tuple[tuple[int, ...], str, Rules]:
    """Dice that are given as a bare number have no bonus."""
    argument = readers.argument
    bonuses = (0,) * argument("dice", read_dice, dice)
    return bonuses, argument("cover", read_cover, cover), argument("rules", read_rules, rules)
