"""A table with everything on it."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import attrs
from attrs import field
from shapely import Polygon

from samurai_sim import _late
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import lengths, limits, readers
from samurai_sim.model.assembling import LISTS, Included, Overlay, assembled, checks_under
from samurai_sim.model.diagram import Diagram
from samurai_sim.model.faults import Faults
from samurai_sim.model.formation import Formation
from samurai_sim.model.ground import Body, Ground, bodies_of
from samurai_sim.model.layout import layouts_under
from samurai_sim.model.problems import Problem, errors_of, warnings_of
from samurai_sim.model.readers import Reader, optional
from samurai_sim.model.rules import DEFAULT_RULES, Rules
from samurai_sim.model.script import QUESTION, Expect, Keepable, Step
from samurai_sim.model.style import DEFAULT_STYLE, Style, per_ud
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.model.values import Checks, Fields, Named, Value, read_once
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, KeyPath, ScenarioError, UnknownNameError
from samurai_sim.words.reasons import PLAIN, Phrasing, Reason

if TYPE_CHECKING:
    from matplotlib.figure import Figure

T = TypeVar("T")
Thing = Formation | Terrain | Zone

FORMAT = 1


_THINGS: dict[str, type[Thing]] = {"formations": Formation, "terrain": Terrain, "zones": Zone}
_FILES = {"rules_file": "rules", "style_file": "style"}


@dataclass(frozen=True)
class Source:
    """The text that a scenario was read from, so that saving can keep its comments. An example has no path."""

    text: str
    path: Path | None
    folder: Path
    renames: tuple[tuple[str, str | None], ...] = ()
    """Each thing that has since been renamed, or removed (None), so that its comments can follow it."""
    example: str | None = None
    on_disk: str | None = None
    """What the file last held, where `text` has edits that are not saved."""


def read_format(given: Any) -> int:
    version = readers.whole(1, 10**9)(given)
    if version > FORMAT:
        raise ScenarioError(Reason("error.format", given=version, known=FORMAT))
    return version


def _read_title(given: Any) -> str:
    return readers.text(given, "name_length")


def _read_file(given: Any) -> Path:
    return readers.path(given).absolute()


def _part(given: Any) -> Any:
    """The rules, the style and the lists depend on each other, so `assembling` reads them together."""
    return given


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Scenario(Value, _late.Drawn):
    """A table, its rules, formations and terrain. Every method that changes it returns a copy.

    Parameters
    ----------
    title, notes
        Your own words, shown with the table.
    table
        Its width and depth in UD or, once the rules have a `ud`, a real size such as "120 x 80 cm".
    rules_file, style_file
        Files that several scenarios share. `rules` and `style` go on top of them.
    rules
        A `Rules`, or a dict of its options.
    style
        A dict with any of `sides` and `terrain` (colours by name), `font` and `units`.
    terrain, zones, formations
        `Terrain`, `Zone` and `Formation` values, or dicts of their fields.
    expects, steps, figures
        Dicts, with the keys of the `[[expect]]`, `[[step]]` and `[[figure]]` blocks of a file.

    >>> s = ss.example("rulebook_example")
    >>> closer = s.change("Horse", at=(10, 5)).with_rules(sight="any")
    >>> s["Horse"].at, closer["Horse"].at, closer.rules.sight
    ((10.0, 6.0), (10.0, 5.0), 'any')
    """

    _internal = (
        *("source", "with_source", "included", "read_under", "argument", "phrasing", "ground", "errors"),
        *("body", "formation", "row", "entry_of", "question_of", "with_things", "with_hits"),
    )

    title: str = field(converter=_read_title, default="")
    notes: str = field(converter=readers.text, default="")
    table: Point = field(converter=readers.extent, default=(48.0, 32.0))
    rules_file: Path | None = field(converter=optional(_read_file), default=None)
    style_file: Path | None = field(converter=optional(_read_file), default=None)
    rules: Rules = field(converter=_part, default=DEFAULT_RULES)
    style: Style = field(converter=_part, default=DEFAULT_STYLE)
    terrain: tuple[Terrain, ...] = field(converter=_part, default=())
    zones: tuple[Zone, ...] = field(converter=_part, default=())
    formations: tuple[Formation, ...] = field(converter=_part, default=())
    expects: tuple[Expect, ...] = field(converter=_part, default=())
    steps: tuple[Step, ...] = field(converter=_part, default=())
    figures: tuple[Diagram, ...] = field(converter=_part, default=())
    _source: Source | None = field(init=False, default=None)
    _included: Mapping[str, Included] = field(init=False, factory=dict)
    _known: Mapping[str, Body] = field(init=False, factory=dict)
    """The bodies of the scenario that this one is a copy of. It is never changed, so threads may share it."""

    def __getitem__(self, name: str) -> Formation | Terrain | Zone:
        """The formation, piece or zone of that name."""
        return self._by_name[name]

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[Formation | Terrain]:
        return iter((*self.formations, *self.terrain))

    def footprint(self, name: str) -> Polygon:
        """The ground that the formation, piece or zone called `name` covers."""
        thing = self[name]
        return self.body(name).shape if isinstance(thing, Formation) else thing.shape

    def terrain_under(self, name: str) -> tuple[Terrain, ...]:
        """The pieces that wholly hold the formation called `name`.

        >>> [piece.kind for piece in ss.example("melee_in_cover").terrain_under("Shot")]
        ['forest']
        """
        return tuple(self.terrain[piece] for piece in sorted(self.ground.holders.get(self.row(name), ())))

    def standing(self, name: str) -> int:
        """How many bases the formation called `name` has left.

        >>> s = ss.example("rulebook_example").change("Spears", hits=5)
        >>> s.standing("Spears"), s.with_rules(hits_per_base=2).standing("Spears")
        (12, 10)
        """
        return len(self.body(name).standing)

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """Every illegal placement, then every warning."""
        return (*self.errors, *self._phrased(warnings_of(self.ground)))

    def add(self, *things: Thing) -> Self:
        """A copy with more `things`: formations, pieces or zones."""
        for thing in things:
            if not isinstance(thing, Thing):
                raise readers.wrong("thing", thing)
        return self._holding([*self._things, *things], things)

    def remove(self, *names: str) -> Self:
        """A copy without the formations, pieces or zones of those `names`. Blocks that name them stay."""
        gone = dict.fromkeys(self[name].name for name in names)
        return self._holding([thing for thing in self._things if thing.name not in gone], ())._noting(gone)

    def change(self, name: str, /, **fields: Any) -> Self:
        """A copy in which one formation, piece or zone has new values.

        Parameters
        ----------
        name
            The one to change.
        **fields
            Any arguments of its constructor. For a piece or a zone, `at` moves its centroid. A new `name` is
            followed by the expectations, steps and figures.
        """
        old = self[name]
        with lengths.scaled(self.rules.ud_mm):
            new = old.changed(fields)
        changed = self._holding([new if thing is old else thing for thing in self._things], [new])
        if new.name == old.name:
            return changed
        lists = ("expects", "steps", "figures")
        blocks = {key: tuple(block.renamed(old.name, new.name) for block in getattr(self, key)) for key in lists}
        return changed._with(**blocks)._noting({old.name: new.name})

    def replace(self, **fields: Any) -> Self:
        """A copy with new values for any `fields` of a `Scenario`, checked as its constructor checks them.

        A dict of `rules` or `style` takes the place of the scenario's own, on top of its file's. To change one
        option and keep the others, use `with_rules`.

        >>> ss.example("rulebook_example").replace(title="Ford", table=(30, 20)).table
        (30.0, 20.0)
        """
        return self.changed(fields)

    def with_rules(self, **options: Any) -> Self:
        """A copy with some `options` of `Rules` changed. Tables merge at every depth, and nothing moves."""
        rules, faults = self.rules.changed(options), Faults()
        for formation in self.formations:
            with faults.at(formation.name, "ranks"):
                layouts_under(rules)(formation.ranks)
        with faults.at("ud"):
            per_ud(self.style.units, rules.ud_mm)
        faults.raise_any()
        return self._with(rules=rules, _known={})

    def expecting(self, *rulings: Keepable, note: str = "") -> Self:
        """A copy whose `[[expect]]` blocks hold those rulings. A block that asks the same question is replaced.

        Parameters
        ----------
        *rulings
            Shots and moves. Of a shot it keeps the priority and the allowed targets, and the status, dice, cover and
            mean hits of each of those. Of a move it keeps whether it is legal.
        note
            Your own words on why the case matters. By default, a block that is replaced keeps its note.

        >>> s = ss.example("wood_between").replace(expects=[])
        >>> kept = s.expecting(ss.shoot(s, "Shot"), note="The wood hides them.")
        >>> len(ss.check(kept)), len(ss.check(kept.with_rules(sight="any"))) > 0
        (0, True)
        """
        expects, note = list(self.expects), readers.argument("note", readers.text, note)
        for ruling in rulings:
            if not isinstance(ruling, Keepable):
                raise readers.wrong("ruling", ruling)
            new = ruling.expectation()
            same = [old for old in expects if self.question_of(old) == self.question_of(new)]
            place = expects.index(same[0]) if same else len(expects)
            expects = [old for old in expects if old not in same]
            expects.insert(place, new.changed({"note": note or "\n".join(filter(None, (old.note for old in same)))}))
        return self.replace(expects=expects)

    def figure(self, name: str, *, lang: str | None = None) -> Figure:
        """Draw a `[[figure]]` block.

        Parameters
        ----------
        name
            The block's name.
        lang
            "en" or "fr"; by default, the language in force.
        """
        return _late.diagram(self, Named(((each.name, each) for each in self.figures), "figure")[name], lang)

    def save(self, path: _late.FilePath) -> None:
        """Write a file at `path` that loads back equal. A scenario read from a file keeps that file's comments."""
        _late.save(self, path)

    # What follows is for the other layers, and is not public.

    @classmethod
    def read_under(cls, given: Mapping[str, Any], overlay: Overlay | None) -> Self:
        """A scenario with further statements on top of its rules, which may define troops that it uses."""
        return cls._of(cls._gather(given, {}, None, overlay))

    @property
    def source(self) -> Source | None:
        return self._source

    def with_source(self, source: Source | None) -> Self:
        return self._with(_source=source)

    def included(self, key: str) -> Included | None:
        """What `rules_file` or `style_file` held when it was read."""
        return self._included.get(key)

    def argument(self, name: str, reader: Reader[T], given: Any) -> T:
        """Read one argument of a function, in which lengths may be real ones."""
        return self.rules.argument(name, reader, given)

    @cached_property
    def phrasing(self) -> Phrasing:
        units, labelled = self.style.units, self.rules.phrasing
        return labelled if units == "UD" else Phrasing(units, per_ud(units, self.rules.ud_mm), labelled.labels)

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.table, self.rules, list(self._bodies.values()), self.terrain)

    @cached_property
    def errors(self) -> tuple[Problem, ...]:
        return self._phrased(errors_of(self.ground))

    def body(self, name: str) -> Body:
        """A formation with its shape. The name of a piece is an error here."""
        if name not in self:
            raise UnknownNameError(spelling.unknown("name", name, (formation.name for formation in self.formations)))
        thing = self[name]
        if not isinstance(thing, Formation):
            raise ScenarioError(Reason("error.not_formation", name=thing.name))
        return self._bodies[thing.name]

    def formation(self, name: str) -> Formation:
        return self.body(name).formation

    def row(self, name: str) -> int:
        """A formation's row in `ground`."""
        rows = self.ground.row
        return rows[name if isinstance(name, str) and name in rows else self.body(name).formation.name]

    def question_of(self, expect: Expect) -> tuple[Any, ...]:
        """What an expectation asks. A move that states the facing that its formation has asks nothing more."""
        mover = self._by_name.get(expect.formation or "")
        unturned = isinstance(mover, Formation) and expect.facing == mover.facing
        return tuple(None if key == "facing" and unturned else getattr(expect, key) for key in QUESTION)

    def with_things(self, things: Iterable[Thing]) -> Self:
        """A copy with each of those in place of the thing of its name."""
        new = {thing.name: thing for thing in things}
        return self._holding([new.get(thing.name, thing) for thing in self._things], new.values())

    def with_hits(self, hits: Mapping[str, int]) -> Self:
        """A copy in which those formations carry those totals. Nothing moves, so no shape is made again."""
        bodies = dict(self._bodies)
        for name, total in hits.items():
            bodies[name] = dataclasses.replace(bodies[name], formation=bodies[name].formation.changed({"hits": total}))
        copy = self._with(formations=tuple(body.formation for body in bodies.values()), _known=bodies)
        vars(copy)["ground"] = self.ground.with_casualties(list(bodies.values()))
        return copy

    def entry_of(self, name: str) -> KeyPath:
        """The list that a formation, piece or zone is in, and its place there."""
        key = next(key for key, kind in _THINGS.items() if isinstance(self[name], kind))
        return key, [thing.name for thing in getattr(self, key)].index(name)

    @cached_property
    def _bodies(self) -> Mapping[str, Body]:
        return bodies_of(self.formations, self.rules, self._known)

    @property
    def _things(self) -> tuple[Thing, ...]:
        return (*self.formations, *self.terrain, *self.zones)

    @cached_property
    def _by_name(self) -> Named[Thing]:
        return Named({thing.name: thing for thing in self._things})

    def _phrased(self, problems: Iterable[Problem]) -> tuple[Problem, ...]:
        plain = self.phrasing is PLAIN
        return tuple(each if plain else dataclasses.replace(each, phrasing=self.phrasing) for each in problems)

    def _with(self, **fields: Any) -> Self:
        """A copy with fields that the caller has checked."""
        return self._of(self.__getstate__() | {"_known": vars(self).get("_bodies", self._known)} | fields)

    def _noting(self, renames: Mapping[str, str | None]) -> Self:
        if self._source is None:
            return self
        return self.with_source(dataclasses.replace(self._source, renames=(*self._source.renames, *renames.items())))

    def _holding(self, things: list[Thing], new: Iterable[Thing]) -> Self:
        lists = {key: tuple([t for t in things if isinstance(t, kind)]) for key, kind in _THINGS.items()}
        copy = self._with(**lists, _known=self._bodies)  # so that many copies of one table shape only what they change
        checks = checks_under(self.rules)
        for thing in new:
            thing.read(thing, **checks)
        if len(copy._by_name) < len(things):
            raise ScenarioError(Reason("error.duplicate", name=Counter(t.name for t in things).most_common(1)[0][0]))
        for key in _THINGS:
            limits.hold(LISTS[key][2], len(getattr(copy, key)))
        return copy

    @classmethod
    def _gather(cls, given: Any, checks: Checks, old: Self | None, overlay: Overlay | None = None) -> Fields:
        faults, known = Faults(), {**cls.readers(), "format": read_format}
        plurals = {singular: key for key, (singular, _, _) in LISTS.items() if key not in given}
        typed = readers.keyed({plurals.get(k, k): v for k, v in given.items()}, readers.choice(known, "key"), faults)
        with faults.at("format"):
            read_format(typed.pop("format", FORMAT))
        parts = (cls.defaults() if old is None else old.fields()) | typed
        included = {key: _included(key, typed, old, faults) for key in _FILES}
        for key, part in _FILES.items():
            # A changed copy is laid on its file again only for a new file, or for a new table of options.
            relaid = old is None or typed.get(key) is not None or not isinstance(parts[part], Rules | Style)
            parts[key] = included[key] if relaid else None
            if old and typed.get(key) is not None and part not in typed:
                parts[part] = old._own_share(key)
        fields = assembled(parts, known, overlay, faults)
        faults.raise_any()
        return fields | {
            **{key: file and file.path for key, file in included.items()},
            "_source": old and old._source,
            "_included": {key: file for key, file in included.items() if file},
            "_known": old._bodies if old and old.rules is fields["rules"] else {},
        }

    def _own_share(self, key: str) -> Any:
        """The rules or the style, less what came from their file."""
        file = self._included.get(key)
        whole = self.rules.everything_stated() if key == "rules_file" else self.style.stated()
        theirs = {} if file is None else file.content.stated() if isinstance(file.content, Style) else file.content
        return _less(whole, theirs or {})

    def _compared(self) -> tuple[Any, ...]:
        return tuple(value for key, value in self.fields().items() if key not in _FILES)

    def __getstate__(self) -> Fields:
        return super().__getstate__() | {"_known": {}}  # shapes are cheaper to remake than to send

    def __repr__(self) -> str:
        return self.explain()


def _included(key: str, typed: Fields, old: Scenario | None, faults: Faults) -> Included | None:
    """The file that a scenario names. One that is given as a path is read here, as a convenience."""
    given = typed.get(key, old and old.included(key))
    if given is None or isinstance(given, Included):
        return given
    with faults.at(key):
        return _late.include(key, _read_file(given))
    return Included(Path(), None)


def _less(table: Mapping[str, Any], other: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _less(value, other[key]) if isinstance(value, Mapping) and key in other else value
        for key, value in table.items()
        if other.get(key, ...) != value
    }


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
