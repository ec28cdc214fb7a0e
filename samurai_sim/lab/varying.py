"""What a study varies: its keys, their values, and the table that each combination makes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set, Sized
from dataclasses import dataclass
from functools import partial, reduce
from itertools import islice, product
from math import prod
from typing import Any

import numpy as np

from samurai_sim.lab.variants import merged, typed
from samurai_sim.model import limits, readers
from samurai_sim.model.faults import Faults
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.words import spelling
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

Combination = tuple[int, ...]
"""For each key, the place of one of its values."""

_TRIALS = 50  # combinations in which a value is tried, before it is held to be wrong in itself


@dataclass(frozen=True)
class Key:
    """One varied key: a `path` into the formation or piece called `owner` or, if there is none, into the rules."""

    text: str
    owner: str | None
    path: tuple[str, ...]
    values: tuple[Any, ...]

    def applies_to(self, table: Scenario) -> bool:
        return self.owner is None or self.owner in table

    def table_of(self, place: int) -> dict[str, Any]:
        """One value, as the nested table that sets it."""
        return reduce(lambda inner, key: {key: inner}, reversed(self.path), self.values[place])


def read_keys(given: Any, tables: Sequence[Scenario]) -> tuple[Key, ...]:
    """Read `vary`, against tables on which its names are looked for."""
    if not isinstance(given, Mapping):
        raise readers.wrong("vary", given)
    faults, keys = Faults(), dict[object, Key]()
    for text, values in given.items():
        with faults.at(str(text)):
            key = Key(text, *_place(readers.text(text, "name_length"), tables), _read_values(values))
            if keys.setdefault((key.owner, key.path), key) is not key:
                raise ScenarioError(Reason("error.key_twice", key=text))
    faults.raise_any()
    limits.hold("combinations", prod(len(key.values) for key in keys.values()))
    return tuple(keys.values())


def combinations(keys: Sequence[Key]) -> Iterator[Combination]:
    """Every combination. The last key changes fastest."""
    return product(*(range(len(key.values)) for key in keys))


def changed(table: Scenario, keys: Sequence[Key], combination: Combination) -> Scenario:
    """The table under one combination. A key whose formation or piece is not on it changes nothing."""
    changes: dict[str | None, dict[str, Any]] = {}
    for key, place in zip(keys, combination, strict=True):
        if key.applies_to(table):
            changes[key.owner] = merged(changes.get(key.owner, {}), key.table_of(place))
    if options := changes.pop(None, None):
        table = table.with_rules(**options)
    for name, fields in changes.items():
        assert name is not None
        # `Wood.circle.diameter` keeps the circle's centre.
        now = {key: getattr(table[name], key, None) for key, value in fields.items() if isinstance(value, Mapping)}
        table = readers.argument(name, partial(_with_fields, table, name), merged(now, fields))
    return table


def refuse_unusable(keys: Sequence[Key], tables: Sequence[Scenario]) -> None:
    """A value that fails in one combination makes an illegal table. One that fails in all is a slip."""
    usable: set[tuple[int, int]] = set()
    failures: dict[tuple[int, int], ScenarioError] = {}
    for index, key in enumerate(keys):
        hosts = [table for table in tables if key.applies_to(table)]
        for place in range(len(key.values)):
            choices = [[place] if other is key else range(len(other.values)) for other in keys]
            trials = ((table, each) for table in hosts for each in _spread(choices))
            for table, combination in islice(trials, _TRIALS * min(len(hosts), 10)):
                if (index, place) in usable:
                    break
                try:
                    changed(table, keys, combination)
                except ScenarioError as error:
                    failures.setdefault((index, place), error)
                else:
                    usable |= {(i, each) for i, each in enumerate(combination) if keys[i].applies_to(table)}
            if (index, place) not in usable:
                raise failures[index, place]


def plain(value: Any) -> Any:
    """A varied value for a row. A list becomes a tuple, so that pandas can group by it."""
    if isinstance(value, list | tuple):
        return tuple(map(plain, value))
    return value if value is None or isinstance(value, str | int | float) else typed(value)


def _with_fields(table: Scenario, name: str, fields: Mapping[str, Any]) -> Scenario:
    return table.change(name, **fields)


def _spread(choices: Sequence[Sequence[int]]) -> list[Combination]:
    """A few of the combinations, evenly spaced, so that no one value of another key is in them all."""
    sizes = list(map(len, choices))
    picks = np.linspace(0, prod(sizes) - 1, min(prod(sizes), _TRIALS)).round().astype(int)
    places = np.column_stack(np.unravel_index(picks, sizes)).tolist()
    return [tuple(choice[place] for choice, place in zip(choices, row, strict=True)) for row in places]


def _place(text: str, tables: Sequence[Scenario]) -> tuple[str | None, tuple[str, ...]]:
    """A name may hold dots, and may be that of an option, so the longest that has the field after it wins."""
    parts = text.split(".")
    splits = [(".".join(parts[:cut]), tuple(map(spelling.fold, parts[cut:]))) for cut in range(len(parts) - 1, 0, -1)]
    owned = [(table[name], path) for name, path in splits for table in tables if name in table]
    folded = tuple(map(spelling.fold, spelling.dotted(text)))
    rule = folded[1:] if folded[0] == "rules" and len(folded) > 1 else folded
    is_rule = spelling.match(rule[0], Rules.readers()) is not None
    for thing, path in sorted(owned, key=lambda each: not hasattr(each[0], each[1][0])):
        if path[0] == "name":
            raise ScenarioError(Reason("study.name"))
        if hasattr(thing, path[0]) or not is_rule:
            return thing.name, path
    if is_rule or len(rule) == 1 or rule is not folded:
        if not is_rule and any(text in table for table in tables):
            raise ScenarioError(Reason("study.no_field", name=text))
        return None, rule  # the rules will name a wrong option, with their own suggestion
    names = dict.fromkeys(thing.name for table in tables for thing in table)
    if spelling.closest(rule[0], Rules.readers(), cutoff=0.8):
        return None, rule
    raise ScenarioError(spelling.unknown("name", splits[0][0], names))


def _read_values(given: Any) -> tuple[Any, ...]:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping) or getattr(given, "ndim", 1) == 0:
        raise readers.wrong("values", given)
    if isinstance(given, Sized):
        limits.hold("combinations", len(given))
    given = sorted(given, key=str) if isinstance(given, Set) else given
    if not (values := tuple(map(_in_python, islice(given, limits.MOST["combinations"] + 1)))):
        raise readers.wrong("values", [])
    return values


def _in_python(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_in_python, value)) if type(value) in (list, tuple) else value
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value
