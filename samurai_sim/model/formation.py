"""A formation, as the designer writes it."""

import re
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any

import attrs
from attrs import field

from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import limits, readers
from samurai_sim.model.values import Value, read_once
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason
from samurai_sim.words.spelling import squash

# A count, a sign for "times" and a troop. An x is that sign only where it cannot begin the troop's name.
_GROUP = re.compile(r"(?:([0-9]{1,12})\s*(?:[×*]|x(?=\s|ashigaru|samo?ura[iï]))?)?\s*([^0-9×*.\-].*)", re.I | re.S)


@lru_cache(maxsize=1024)
def troops_in(rank: str) -> tuple[str, ...]:
    """The troop of each base in a rank, from the formation's left to its right."""
    if re.search(r"(?:^|[\s,+;])[0-9]+,[0-9]", rank):
        raise readers.wrong("rank", rank)
    troops: list[str] = []
    for group in re.split("[,+;]", rank.rstrip().rstrip(",+;")):
        found = _GROUP.fullmatch(group.strip())
        if not found or not (count := int(found[1] or 1)):
            raise readers.wrong("rank", rank)
        limits.hold("rank_bases", len(troops) + count)
        troop = readers.word("troop")(found[2])
        if troop[0].isdigit() or re.match(r"x_|[.×*]", troop) or not set(troop).isdisjoint(",+;"):
            raise readers.wrong("rank", rank)
        troops += [troop] * count
    return tuple(troops)


def side_key(side: str) -> str:
    """A side without its case, spaces, accents or hyphens: no slip in typing it should make an enemy."""
    return squash("".join(filter(str.isprintable, side.replace("’", "'")))) or side


def _read_rank(given: Any) -> str:
    if not isinstance(given, str):
        raise readers.wrong("rank", given)
    return ", ".join(f"{len(list(run))} {troop}" for troop, run in groupby(troops_in(readers.text(given))))


def _read_ranks(given: Any) -> tuple[str, ...]:
    if not (ranks := readers.each(_read_rank, "ranks")(given)):
        raise ScenarioError(Reason("error.no_ranks"))
    return ranks


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Formation(Value):
    """Bases in ranks, front rank first.

    Parameters
    ----------
    name
        What rulings call it. No other formation, piece or zone may have it.
    side
        Formations of different sides are enemies. Case, spaces, accents and hyphens do not count.
    at
        The midpoint of the front edge, `(x, y)` in UD from the table's bottom left corner.
    facing
        Degrees clockwise from north, or a word such as "south-east".
    ranks
        One string for each rank, such as "2 ashigaru_teppo, 3 samurai_yumi", from its own left to its right.
    hits
        Those that it has taken so far. They remove bases once the rules state `hits_per_base`.

    >>> horse = ss.Formation(name="Horse", side="blue", at=(10, 6), facing="south", ranks="2x Samurai Cavalry")
    >>> horse.facing, horse.ranks, horse.bases
    (180.0, ('2 samurai_cavalry',), 2)
    """

    _internal = ("side_key",)

    name: str = field(converter=readers.name)
    side: str = field(converter=readers.name)
    at: Point = field(converter=readers.point)
    facing: float = field(converter=readers.bearing, default=0.0)
    ranks: tuple[str, ...] = field(converter=_read_ranks)
    hits: int = field(converter=readers.whole(0, 10**6), default=0)

    @cached_property
    def bases(self) -> int:
        return sum(len(troops_in(rank)) for rank in self.ranks)

    @cached_property
    def side_key(self) -> str:
        return side_key(self.side)

    def _compared(self) -> tuple[Any, ...]:
        return self.name, self.side_key, self.at, self.facing, self.ranks, self.hits
