"""The tables that a study is about, each with the name that its rows give it."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from samurai_sim import _late
from samurai_sim.lab.tables import RandomTables, Recipe
from samurai_sim.model import limits, readers
from samurai_sim.model.scenario import Scenario, read_scenario
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

_SPECIMENS = 20  # random tables that are made beforehand, to check names and values on
_LEAST_SAMPLE = 10  # so many tables without a file or a title are taken to be random ones


@dataclass(frozen=True)
class Subjects:
    """Tables that were `given`, or the `numbers` of those that a `recipe` makes."""

    given: Mapping[str, Scenario]
    recipe: Recipe | None = None
    numbers: range = range(0)

    def __len__(self) -> int:
        return len(self.given) + len(self.numbers)

    def __iter__(self) -> Iterator[tuple[str, Scenario | int]]:
        yield from self.given.items()
        yield from ((_numbered(number), number) for number in self.numbers)

    @property
    def random(self) -> bool:
        """Whether these are a sample of the tables that might have been, so that their figures need intervals."""
        nameless = all(label == _numbered(number) for number, label in enumerate(self.given))
        return self.recipe is not None or (nameless and len(self) >= _LEAST_SAMPLE)

    def specimens(self) -> Sequence[Scenario]:
        return [*map(self.recipe.table, self.numbers[:_SPECIMENS])] if self.recipe else [*self.given.values()]


def read_subjects(given: Any) -> Subjects:
    if isinstance(given, RandomTables):
        subjects = Subjects({}, given.recipe, given.take_numbers())
    else:
        subjects = Subjects(told_apart(islice(_named(given), limits.MOST["study_tables"] + 1)))
    if not subjects:
        raise ScenarioError(Reason("study.no_tables"))
    return subjects


def _named(given: Any) -> Iterator[tuple[str | None, Scenario]]:
    if isinstance(given, Mapping):
        yield from ((readers.name(label), read_scenario(table)) for label, table in given.items())
        return
    several = isinstance(given, Iterable) and not isinstance(given, Scenario | str | bytes)
    for each in given if several else [given]:
        if isinstance(each, str | os.PathLike):
            yield from _late.load_all(each)
        else:
            source = read_scenario(each).source
            yield source.path.stem if source and source.path else each.title or None, each


def told_apart(named: Iterable[tuple[str | None, Scenario]]) -> dict[str, Scenario]:
    tables, seen = dict[str, Scenario](), Counter[str]()
    for number, (name, table) in enumerate(named):
        label = name = name or _numbered(number)
        while label in tables:
            seen[name] += 1
            label = f"{name} ({seen[name] + 1})"
        tables[label] = table
    return tables


def _numbered(number: int) -> str:
    return f"#{number + 1}"
