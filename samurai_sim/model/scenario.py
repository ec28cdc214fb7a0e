"""A table with everything on it."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from shapely import Polygon

from samurai_sim import _late
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import limits, readers
from samurai_sim.model.formation import Formation
from samurai_sim.model.ground import Body, Ground
from samurai_sim.model.layout import lay_out
from samurai_sim.model.problems import Problem, errors_of, warnings_of
from samurai_sim.model.readers import Faults
from samurai_sim.model.rules import DEFAULT_RULES, Rules
from samurai_sim.model.script import Expect, Step
from samurai_sim.model.terrain import Terrain
from samurai_sim.model.values import Named, Value, reads
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, KeyPath, ScenarioError, UnknownNameError
from samurai_sim.words.reasons import Reason

FORMAT = 1

# The lists of a scenario: the attribute, then the file's word for one entry, its type and its limit.
LISTS: dict[str, tuple[str, type[Value], str]] = {
    "terrain": ("terrain", Terrain, "pieces"),
    "formations": ("formation", Formation, "formations"),
    "expects": ("expect", Expect, "expects"),
    "steps": ("step", Step, "steps"),
}


@dataclass(frozen=True)
class Source:
    """The text that a scenario was read from, so that saving can keep its comments. An example has no path."""

    text: str
    path: Path | None
    folder: Path


def read_format(given: Any) -> int:
    version = readers.whole(1, 10**9)(given)
    if version > FORMAT:
        raise ScenarioError(Reason("error.format", given=version, known=FORMAT))
    return version


def read_path(given: Any) -> Path:
    text = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(text, str) or not text.strip() or "\0" in text:
        raise readers.wrong("path", given)
    return Path(os.path.expanduser(text))  # noqa: PTH111, as Path's own method raises on an unknown user


def _as_is(given: Any) -> Any:
    return given


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Scenario(Value, _late.Drawn):
    """A table, its rules, formations and terrain. Every method that changes it returns a copy.

    >>> s = ss.example("rulebook_example")
    >>> closer = s.change("Horse", at=(10, 5)).with_rules(sight="any")
    >>> s["Horse"].at, closer["Horse"].at, closer.rules.sight
    ((10.0, 6.0), (10.0, 5.0), 'any')
    """

    title: str = reads(lambda given: readers.text(given, "name_length"), "")
    notes: str = reads(readers.text, "")
    table: Point = reads(readers.extent, (48.0, 32.0))
    rules_file: Path | None = reads(readers.optional(lambda given: read_path(given).absolute()), None)
    rules: Rules = reads(_as_is, DEFAULT_RULES)
    terrain: tuple[Terrain, ...] = reads(_as_is, ())
    formations: tuple[Formation, ...] = reads(_as_is, ())
    expects: tuple[Expect, ...] = reads(_as_is, ())
    steps: tuple[Step, ...] = reads(_as_is, ())

    def __getitem__(self, name: str) -> Any:
        """The formation or the piece of that name."""
        return self._by_name[name]

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[Formation | Terrain]:
        return iter((*self.formations, *self.terrain))

    def footprint(self, name: str) -> Polygon:
        """The ground that a formation or a piece covers."""
        thing = self[name]
        return thing.shape if isinstance(thing, Terrain) else self.body(name).shape

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """Every illegal placement, then every warning."""
        return (*self.errors, *warnings_of(self.ground))

    def add(self, *things: Formation | Terrain) -> Self:
        """A copy with more formations or pieces."""
        for thing in things:
            if not isinstance(thing, Formation | Terrain):
                raise readers.wrong("thing", thing)
        return self._holding([*self, *things], things)

    def remove(self, *names: str) -> Self:
        """A copy without those formations or pieces. Steps and expectations that name them stay."""
        gone = {self[name].name for name in names}
        return self._holding([thing for thing in self if thing.name not in gone], ())

    def change(self, name: str, /, **fields: Any) -> Self:
        """A copy in which a formation or a piece has new values. For a piece, `at` moves its centroid."""
        old = self[name]
        new = old.changed(fields)
        changed = self._holding([new if thing is old else thing for thing in self], [new])
        if new.name == old.name:
            return changed
        return changed.copy(
            expects=tuple(expect.renamed(old.name, new.name) for expect in self.expects),
            steps=tuple(step.renamed(old.name, new.name) for step in self.steps),
        )

    def with_rules(self, **options: Any) -> Self:
        """A copy with some options changed. Tables merge at every depth."""
        rules, faults = self.rules.changed(options), Faults()
        for formation in self.formations:
            with faults.at(formation.name, "ranks"):
                lay_out(formation.ranks, rules)
        faults.raise_any()
        return self.copy(rules=rules)

    def save(self, path: _late.FilePath) -> None:
        """Write a file that loads back equal. A scenario read from a file keeps that file's comments."""
        _late.save(self, path)

    # What follows is for the other layers, and is not public.

    @property
    def source(self) -> Source | None:
        return vars(self).get("_source")

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.table, self.rules, self._bodies(self.formations), self.terrain)

    @cached_property
    def errors(self) -> tuple[Problem, ...]:
        return tuple(errors_of(self.ground))

    def body(self, name: str) -> Body:
        """A formation with its shape. The name of a piece is an error here."""
        if name not in self:
            raise UnknownNameError(spelling.unknown("name", name, (formation.name for formation in self.formations)))
        thing = self[name]
        if isinstance(thing, Terrain):
            raise ScenarioError(Reason("error.not_formation", name=thing.name))
        return self._bodies([thing])[0]

    def row(self, name: str) -> int:
        """A formation's row in `ground`."""
        rows = self.ground.row
        return rows[name if isinstance(name, str) and name in rows else self.body(name).formation.name]

    def entry_of(self, name: str) -> KeyPath:
        """The list that a formation or a piece is in, and its place there."""
        key = "terrain" if isinstance(self[name], Terrain) else "formations"
        return key, [thing.name for thing in getattr(self, key)].index(name)

    def copy(self, **fields: Any) -> Self:
        """A copy with fields that are known to be valid."""
        copy = object.__new__(type(self))
        vars(copy).update(self.__getstate__(), **fields)
        return copy

    def _bodies(self, formations: Sequence[Formation]) -> list[Body]:
        # Each is kept on its formation, so that a changed copy reshapes only what has changed.
        bodies = {}
        for formation in formations:
            rules, body = vars(formation).get("_body", (None, None))
            if rules is self.rules:
                bodies[formation.name] = body
        if new := [formation for formation in formations if formation.name not in bodies]:
            for body in Body.all_of(new, self.rules) if len(new) > 1 else [Body.of(new[0], self.rules)]:
                bodies[body.formation.name] = body
                vars(body.formation)["_body"] = self.rules, body
        return [bodies[formation.name] for formation in formations]

    @cached_property
    def _by_name(self) -> Named[Formation | Terrain]:
        return Named({thing.name: thing for thing in self})

    def _holding(self, things: list[Formation | Terrain], new: Iterable[Formation | Terrain]) -> Self:
        copy = self.copy(
            formations=tuple(thing for thing in things if isinstance(thing, Formation)),
            terrain=tuple(thing for thing in things if isinstance(thing, Terrain)),
        )
        checks = _checks(self.rules)
        for thing in new:
            thing.read(thing, **checks)
        if len(copy._by_name) < len(things):
            raise ScenarioError(Reason("error.duplicate", name=Counter(t.name for t in things).most_common(1)[0][0]))
        limits.hold("formations", len(copy.formations))
        limits.hold("pieces", len(copy.terrain))
        return copy

    def _fill(self, given: Any, checks: Mapping[str, Any], base: Mapping[str, Any] | None = None) -> None:
        faults = Faults()
        known = {**self.readers(), "format": read_format}
        plurals = {singular: key for key, (singular, _, _) in LISTS.items() if key not in given}
        fields = readers.table({plurals.get(key, key): value for key, value in given.items()}, known, (), faults)
        fields.pop("format", None)
        unread = any(fault.path == ("rules_file",) for fault in faults.found)
        rules = None if unread else _read_rules(fields.get("rules_file"), fields.get("rules"), faults)
        if rules and "rules" in checks:  # the command line's options, which go on top of the file's
            with faults.at():
                rules = checks["rules"](rules)
        checks = _checks(rules)
        for key, (_, kind, limit) in LISTS.items():
            entries, fields[key] = fields.get(key, ()), ()
            with faults.at(key):
                fields[key] = readers.each(_entry_reader(kind, checks), limit)(entries)
        faults.raise_any()
        vars(self).update(self.defaults(), **{**fields, "rules": rules})

    def _compared(self) -> tuple[Any, ...]:
        return tuple(value for key, value in self.fields().items() if key != "rules_file")

    def __getstate__(self) -> dict[str, Any]:
        return {**self.fields(), "_source": self.source}

    def __repr__(self) -> str:
        return self.explain()


def legal_ground(scenario: Any) -> Ground:
    """The ground of a scenario that can be ruled on. One with errors is refused, with their list."""
    if errors := read_scenario(scenario).errors:
        faults = (Fault(error.why, entry=scenario.entry_of(error.names[0])) for error in errors[:50])
        raise ScenarioError(Reason("error.illegal_table", count=len(errors)), *faults)
    return scenario.ground


def read_scenario(given: Any) -> Scenario:
    if not isinstance(given, Scenario):
        raise readers.wrong("scenario", given)
    return given


def _read_rules(file: Path | None, given: Any, faults: Faults) -> Rules | None:
    """The scenario's own options on top of its rules file, or None if that file cannot be read."""
    base, inner = None if file else DEFAULT_RULES, Faults()
    if file:
        with faults.at("rules_file"):
            base = _late.load_rules(file)
    if given is None or (isinstance(given, Rules) and not file):
        return given or base
    with faults.at("rules"):
        rules = (base or DEFAULT_RULES).merged(given.stated() if isinstance(given, Rules) else given, inner)
        inner.raise_any()
    return rules if base else None


def _checks(rules: Rules | None) -> dict[str, Callable[[Any], object]]:
    """What a scenario asks of its entries: a free name, room for their points, and words that its rules define."""

    taken: set[str] = set()
    spent: Counter[str] = Counter()

    def claim(name: str) -> None:
        if name in taken:
            raise ScenarioError(Reason("error.duplicate", name=name))
        taken.add(name)

    def spend(limit: str, points: int) -> None:
        spent[limit] += points
        limits.hold(limit, spent[limit] if points else 0)

    # Points are counted before any shape is built from them.
    checks: dict[str, Callable[[Any], object]] = {
        "name": claim,
        "polygon": lambda ring: spend("table_points", len(ring)),
        "holes": lambda rings: spend("table_points", sum(map(len, rings))),
        "strip": lambda strip: spend("table_strip_points", len(strip["through"])),
    }
    if rules is None:
        return checks
    return checks | {
        "ranks": lambda ranks: lay_out(ranks, rules),
        "kind": rules.terrain.__getitem__,
        "order": rules.orders.__getitem__,
    }


def _entry_reader(kind: type[Value], checks: Mapping[str, Any]) -> Callable[[Any], Value]:
    return lambda entry: kind.read(entry, **checks)
