"""A formation, as the designer writes it."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any

from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import limits, readers
from samurai_sim.model.values import Value, reads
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


def _read_rank(given: Any) -> str:
    if not isinstance(given, str):
        raise readers.wrong("rank", given)
    return ", ".join(f"{len(list(run))} {troop}" for troop, run in groupby(troops_in(readers.text(given))))


def _read_ranks(given: Any) -> tuple[str, ...]:
    if not (ranks := readers.each(_read_rank, "ranks")(given)):
        raise ScenarioError(Reason("error.no_ranks"))
    return ranks


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Formation(Value):
    """Bases in ranks, front rank first. `at` is the midpoint of the front edge, and `facing` a compass bearing.

    >>> horse = ss.Formation(name="Horse", side="blue", at=(10, 6), facing="south", ranks="2x Samurai Cavalry")
    >>> horse.facing, horse.ranks, horse.bases
    (180.0, ('2 samurai_cavalry',), 2)
    """

    name: str = reads(readers.name)
    side: str = reads(readers.name)
    at: Point = reads(readers.point)
    facing: float = reads(readers.bearing, 0.0)
    ranks: tuple[str, ...] = reads(_read_ranks)

    @cached_property
    def bases(self) -> int:
        return sum(len(troops_in(rank)) for rank in self.ranks)

    @cached_property
    def side_key(self) -> str:
        """The side without its case, spaces, accents or hyphens: no slip in typing it should make an enemy."""
        visible = "".join(filter(str.isprintable, self.side.replace("’", "'")))
        return squash(visible) or self.side

    def _compared(self) -> tuple[Any, ...]:
        return self.name, self.side_key, self.at, self.facing, self.ranks
