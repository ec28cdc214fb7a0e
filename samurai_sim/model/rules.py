"""The rules as one value. Every number of the game is here, with the mark that says whose it is."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import limits, readers
from samurai_sim.model.readers import Faults, choice, flag, length, number, whole
from samurai_sim.model.values import Named, Value, reads
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason

BOOK, READING, HOUSE = "book", "reading", "house"
CUSTOM = "custom"
"""The mark of any value that the designer has changed or added."""

COVERS = ("none", "light", "heavy")
DIE_FACES = 6

read_cover = choice(COVERS, "cover")
_read_factor = number(0.0, 100.0, units=("",))


def _read_score(given: Any) -> int:
    return whole(1, DIE_FACES + 1)(given.strip().removesuffix("+") if isinstance(given, str) else given)


def _read_weapon(given: Any) -> str | None:
    weapon = None if given in (None, "") else readers.word("weapon")(given)
    return None if weapon == "none" else weapon


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Weapon(Value):
    """How far a weapon reaches, and whether it fires from the second rank."""

    range: float = reads(length, mark=HOUSE)
    support: bool = reads(flag, False, mark=BOOK)


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Troop(Value):
    """A kind of base: its weapon, its width and depth, and its move."""

    weapon: str | None = reads(_read_weapon, None, mark=BOOK)
    base: Point = reads(readers.pair(number(limits.SMALLEST, 100.0)), (0.75, 0.75), mark=HOUSE)
    move: float = reads(length, 4.0, mark=HOUSE)


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Kind(Value):
    """A kind of terrain."""

    cover: str = reads(read_cover, "none", mark=BOOK)
    blocks_sight: bool = reads(flag, True, mark=BOOK)


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Order(Value):
    """A face of the order die."""

    moves: float = reads(_read_factor, 1.0, mark=HOUSE)
    shoots: bool = reads(flag, True, mark=HOUSE)
    free_target: bool = reads(flag, False, mark=BOOK)
    avoids_terrain: bool = reads(flag, False, mark=BOOK)


_WEAPONS = {"teppo": Weapon(range=4), "yumi": Weapon(range=6, support=True)}
_TROOPS = {
    "ashigaru_teppo": Troop(weapon="teppo"),
    "samurai_teppo": Troop(weapon="teppo"),
    "ashigaru_yumi": Troop(weapon="yumi"),
    "samurai_yumi": Troop(weapon="yumi"),
    "ashigaru_yari": Troop(),
    "samurai_yari": Troop(),
    "samurai_katana": Troop(),
    "samurai_cavalry": Troop(base=(0.75, 1.5), move=6),
}
_KINDS = {
    "field": Kind(),
    "river": Kind(),
    "forest": Kind(cover="light"),
    "hamlet": Kind(cover="light"),
    "fort": Kind(cover="heavy"),
    "escarpment": Kind(cover="heavy"),
}
_ORDERS = {
    "standard": Order(),
    "shoot": Order(moves=0, free_target=True),
    "run": Order(moves=2, shoots=False, avoids_terrain=True),
}
# Where an entry's mark is not that of its field. The standard order is ours from end to end.
_OWN_MARKS = {
    ("orders", "standard", "free_target"): HOUSE,
    ("orders", "standard", "avoids_terrain"): HOUSE,
    ("orders", "shoot", "shoots"): BOOK,
    ("orders", "run", "moves"): BOOK,
}

T = TypeVar("T")


def _table(entries: Mapping[str, T], kind: str) -> Named[T]:
    return reads(lambda given: given, Named(entries, kind), kind=kind, mark=BOOK)


def _reading(*options: str) -> str:
    """A rule that the book leaves open. The first option is our default."""
    return reads(choice(options), options[0], mark=READING, readings=options)


@dataclass(frozen=True)
class Setting:
    """One value of the rules: the keys that lead to it, the value, and its mark."""

    path: tuple[str, ...]
    value: Any
    mark: str


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Rules(Value):
    """Every option of the game. State only what differs: tables merge with the defaults at every depth.

    >>> rules = ss.Rules(sight="any", weapons={"teppo": {"range": 5}})
    >>> rules.weapons["teppo"].range, rules.weapons["yumi"].range
    (5.0, 6.0)
    >>> rules.mark("weapons.yumi.range"), rules.mark("max_bases"), rules.mark("weapons.teppo.range")
    ('house', 'book', 'custom')
    """

    sight: str = _reading("centre", "any", "whole")
    corridor_margin: float = reads(_read_factor, 1.0, mark=READING, readings=(1.0, 0.5, 0.0))
    corridor_test: str = _reading("any", "centre", "whole")
    range_from: str = _reading("base", "formation")
    support_from: str = _reading("front", "base")
    formations_block_sight: bool = reads(flag, False, mark=HOUSE)
    larger_target_ratio: float = reads(_read_factor, 2.0, mark=BOOK)
    max_bases: int = reads(whole(1, 10_000), 12, mark=BOOK)
    min_terrain_diameter: float = reads(length, 4.0, mark=BOOK)
    hit_on: int = reads(_read_score, 4, mark=HOUSE)
    fumble_on: int = reads(whole(0, DIE_FACES), 1, mark=HOUSE)
    cover: Named[int] = _table({"none": 0, "light": 1, "heavy": 2}, "cover")
    weapons: Named[Weapon] = _table(_WEAPONS, "weapon")
    troops: Named[Troop] = _table(_TROOPS, "troop")
    terrain: Named[Kind] = _table(_KINDS, "kind")
    orders: Named[Order] = _table(_ORDERS, "order")

    def mark(self, key: str) -> str:
        """Whose value a dotted key holds: "book", "reading", "house", or "custom" for the designer's own."""
        return self._settings[key].mark

    def settings(self) -> tuple[Setting, ...]:
        return tuple(self._settings.values())

    def differences(self, base: "Rules") -> dict[str, Any]:
        """The nested table that turns `base` into these rules."""
        theirs = {setting.path: setting.value for setting in base.settings()}
        nested: dict[str, Any] = {}
        for setting in self.settings():
            if theirs.get(setting.path, ...) != setting.value:
                table = nested
                for key in setting.path[:-1]:
                    table = table.setdefault(key, {})
                table[setting.path[-1]] = "none" if setting.value is None else setting.value
        return nested

    def stated(self) -> dict[str, Any]:
        return self.differences(DEFAULT_RULES)

    @classmethod
    def readings(cls) -> dict[str, tuple[Any, ...]]:
        """Each option that the rulebook leaves open, with the ways to read it."""
        return {f.name: f.metadata["readings"] for f in dataclasses.fields(cls) if "readings" in f.metadata}

    def merged(self, changes: Any, faults: Faults) -> Self:
        """These rules with as much of `changes` as can be read, so that reading a scenario can go on."""
        rules = object.__new__(type(self))
        rules._merge(changes, self.fields(), faults)
        return rules

    def _fill(self, given: Any, checks: Mapping[str, Any], base: Mapping[str, Any] | None = None) -> None:
        faults = Faults()
        self._merge(given, base or self.defaults(), faults)
        faults.raise_any()

    def _merge(self, changes: Any, base: Mapping[str, Any], faults: Faults) -> None:
        vars(self).update(base)
        with faults.at():
            for key, value in readers.table(changes, self.readers(), (), faults).items():
                vars(self)[key] = _merged_table(key, base[key], value, faults) if key in TABLES else value
        if self.fumble_on >= self.hit_on:
            faults.add(Reason("error.fumble_is_hit", fumble=self.fumble_on, hit=self.hit_on), "fumble_on")
        for key, troop in self.troops.items():
            if troop.weapon and troop.weapon not in self.weapons:
                faults.add(spelling.unknown("weapon", troop.weapon, self.weapons), "troops", key, "weapon")

    @cached_property
    def _settings(self) -> Named[Setting]:
        ours = {setting.path: setting.value for setting in _leaves(self.defaults())}
        return Named(
            {
                ".".join(s.path): s if ours.get(s.path, ...) == s.value else Setting(s.path, s.value, CUSTOM)
                for s in _leaves(self.fields())
            },
            "key",
        )


TABLES = {field.name: field.metadata["kind"] for field in dataclasses.fields(Rules) if "kind" in field.metadata}
"""The options that are tables, each with the kind of word that names its entries."""


def _leaves(options: Mapping[str, Any]) -> Iterator[Setting]:
    for option in dataclasses.fields(Rules):
        value, mark = options[option.name], option.metadata["mark"]
        if option.name not in TABLES:
            yield Setting((option.name,), value, mark)
            continue
        for key, entry in value.items():
            if not isinstance(entry, Value):
                yield Setting((option.name, key), entry, mark)
                continue
            for field in dataclasses.fields(entry):
                path = (option.name, key, field.name)
                yield Setting(path, getattr(entry, field.name), _OWN_MARKS.get(path, field.metadata["mark"]))


def _merged_table(option: str, base: Named[Any], changes: Any, faults: Faults) -> Named[Any]:
    kind, entries, inner = TABLES[option], dict(base), Faults()

    def read_key(typed: Any) -> str:
        return read_cover(typed) if kind == "cover" else _entry_name(kind, typed, base)

    with faults.at(option):
        for key, given in readers.keyed(changes, read_key, inner).items():
            # A faulty new entry is still known by name, so that each use of it is not reported as well.
            entries.setdefault(key, next(iter(base.values())))
            with inner.at(key):
                entries[key] = whole(0, 100)(given) if kind == "cover" else _merged_entry(key, given, base, kind)
            limits.hold("rule_entries", len(entries))
        inner.raise_any()
    return Named(entries, kind)


def _entry_name(kind: str, typed: Any, known: Named[Any]) -> str:
    key = readers.word(kind)(typed)
    if kind == "troop" and (key[0].isdigit() or not set(key).isdisjoint(",+;×*")):
        raise ScenarioError(Reason("error.troop_name", given=key))
    return spelling.match(key, known) or key


def _merged_entry(key: str, given: Any, base: Named[Value], kind: str) -> Value:
    entry_type = type(next(iter(base.values())))
    if isinstance(given, entry_type):
        return given
    if key in set(base):
        return base[key].changed(given)
    entry = entry_type.read(given)
    # Half an entry under a name one slip from a known one is a misspelt change, not a new entry.
    guess = spelling.closest(key, base, kind, cutoff=0.75 if len(key) < 7 else 0.88)
    if guess and len(given) < len(entry_type.readers()):
        raise ScenarioError(Fault(Reason("error.new_entry", given=key, guess=guess, keys=tuple(entry_type.readers()))))
    return entry


DEFAULT_RULES = Rules()


def read_rules(given: Any) -> Rules:
    """Rules from a value, a table of changes, or None for the defaults."""
    return DEFAULT_RULES if given is None else Rules.read(given)
