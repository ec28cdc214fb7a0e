"""The rules as one value. Every number of the game is here or in its entries, with the mark that says whose it is."""

from collections.abc import Callable, Mapping
from functools import cached_property
from math import hypot
from typing import Any, Self

import attrs
from attrs import field

from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import lengths, readers, special, statements
from samurai_sim.model.entries import (
    BASES,
    CATALOGUES,
    FROM_BOOK,
    FROM_HOUSE,
    HOUSE,
    MOVES,
    READING,
    Kind,
    Order,
    Troop,
    Weapon,
    gait,
    read_factor,
    read_share,
)
from samurai_sim.model.faults import Faults
from samurai_sim.model.marks import Setting, settings_of
from samurai_sim.model.readers import choice, flag, length, optional, whole
from samurai_sim.model.special import SpecialRule
from samurai_sim.model.statements import FIXED_TABLES, Stated, key_of, keyed_path, leaves, nested
from samurai_sim.model.values import Checks, Fields, Named, Value, read_once
from samurai_sim.words import spelling
from samurai_sim.words.reasons import PLAIN, Phrasing, Reason

DIE_FACES = 6

TABLES = {"cover": "cover", "bases": "key"} | {option: catalogue.kind for option, catalogue in CATALOGUES.items()}
"""The options that are tables, each with the kind of word that names its entries."""


def _wordings(mark: str, *others: Any, compared: bool = False) -> dict[str, Any]:
    """The metadata of an option of the shot that can be worded in `others` ways than its default.

    If it is `compared`, `compare` tries them when it is given no variants.
    """
    return {"mark": mark, "others": others, "compared": compared}


def _with_choices(cls: type, fields: list[Any]) -> list[Any]:
    """An option that has no reader of its own takes its wordings, and nothing else."""
    bare = {
        each.name: choice((each.default, *each.metadata["others"]))
        for each in fields
        if each.init and not each.converter
    }
    return read_once(cls, [each.evolve(converter=bare[each.name]) if each.name in bare else each for each in fields])


def _read_score(given: Any) -> int:
    return whole(1, DIE_FACES + 1)(given.strip().removesuffix("+") if isinstance(given, str) else given)


def _table(given: Any) -> Any:
    """A table is merged into the layers below it, so `statements` reads it."""
    return given


def _entries(option: str, stated: Stated, bases: Mapping[str, Point], faults: Faults) -> Named[Any]:
    catalogue = CATALOGUES[option]
    given, typed, entries = dict(catalogue.ours), {}, {}
    for name, fields in stated.items():
        key = key_of(catalogue, name)
        label = {"label": name} if key not in catalogue.ours and "label" in catalogue.entry.readers() else {}
        typed[key], given[key] = name, label | given.get(key, {}) | fields
    for key, fields in given.items():
        if catalogue.entry is Troop:
            on = gait(fields.get("mounted", False))
            fields = {"base": bases[on], "move": MOVES[on]} | fields
        with faults.at(option, typed.get(key, key)):
            entries[key] = catalogue.entry.read(fields)
    return Named(entries, catalogue.kind)


_OURS = {option: _entries(option, {}, BASES, Faults()) for option in CATALOGUES}


@attrs.frozen(kw_only=True, field_transformer=_with_choices, slots=False, eq=False, repr=False)
class Rules(Value):
    """Every option of the game. State only what differs: tables merge with the defaults at every depth.

    Parameters
    ----------
    sight
        Two formations see each other if the line between their centres is clear ("centre"), if "any" line is, or if
        the "whole" ground between them is.
    corridor_margin
        How far outside the front each line of the corridor runs, in widths of a virtual base: 1, 0.5 or 0.
    corridor_angle
        How many degrees each line of the corridor leans outward, from 0 to 80.
    corridor_test
        A target is in the corridor if "any" of it is, if its "centre" is, or if the "whole" of it is.
    range_from
        Each "base" measures range from its own front edge, or all from the "formation"'s.
    support_from
        A supporting base measures from the "front" line ahead of it, or from its own "base".
    range_to
        Range and distance run to the nearest point of the "target", or of its part in the "corridor".
    sight_from
        In a shot, sight is from the shooter's whole "formation", or from its "front" edge.
    support_in_range
        Whether a supporting base must be in range itself. If not, it fires once any armed base is in range.
    larger_target_test
        A larger target needs "at_least" the ratio of bases, or "more_than" it.
    friends_block
        Whether a friend in the corridor hides the enemies beyond it.
    formations_block_sight
        Whether formations block sight as terrain does.
    larger_target_ratio
        How many times the priority target's bases let a farther target be chosen.
    max_bases
        The most bases in a formation.
    min_terrain_diameter
        How far across the smallest piece of terrain is.
    hit_on
        The lowest score of a die that hits.
    fumble_on
        The highest face of a die that is a fumble.
    hits_per_base
        How many hits remove a base. Until it is stated, hits remove nothing.
    ud
        The real length of one UD, such as "4 cm". With it, any length may be typed in mm, cm, m, in or ft.
    cover
        The hits that each fumble removes, under "none", "light" and "heavy".
    bases
        The width and depth of the base of every "foot" and every "mounted" troop that states none.
    weapons
        By name: `range`, `support` (it fires from the second rank), `dice` for each base, `bonus` and `label`.
    troops
        By name: `weapon`, `base`, `move`, `mounted`, `bonus`, `melee_dice`, `hits_per_base`, `cost` in points for
        each base, `label` and `symbol`.
    terrain
        By kind: `cover`, `blocks_sight` and `label`.
    orders
        By name: `moves`, `shoots`, `free_target` and `avoids_terrain`.
    special
        Special rules, by name: `when`, `unless`, `then`, `only`, `during`, `on` and `text`. None removes one, or a
        key of one.
    decided
        The reason for your answer to an open question, by that question's key. It changes no ruling.
    own
        Your own function of a `Case` for any stage of a shot: "corridor", "sight", "dice", "distance", "allowed" or
        "cover". None in place of a function removes it.

    >>> rules = ss.Rules(sight="any", weapons={"teppo": {"range": 5}})
    >>> rules.weapons["teppo"].range, rules.weapons["yumi"].range
    (5.0, 6.0)
    >>> rules.mark("weapons.yumi.range"), rules.mark("max_bases"), rules.mark("weapons.teppo.range")
    ('house', 'book', 'custom')
    """

    _internal = (
        *("settings", "readings", "wordings", "layered", "from_stated", "as_variant_of", "argument"),
        *("ud_mm", "phrasing", "smallest_piece", "everything_stated", "typed_path"),
    )

    sight: str = field(default="centre", metadata=_wordings(READING, "any", "whole", compared=True))
    corridor_margin: float = field(
        converter=read_factor, default=1.0, metadata=_wordings(READING, 0.5, 0.0, compared=True)
    )
    corridor_angle: float = field(converter=readers.degrees(0, 80), default=0.0, metadata=FROM_BOOK)
    corridor_test: str = field(default="any", metadata=_wordings(READING, "centre", "whole", compared=True))
    range_from: str = field(default="base", metadata=_wordings(READING, "formation", compared=True))
    support_from: str = field(default="front", metadata=_wordings(READING, "base", compared=True))
    range_to: str = field(default="target", metadata=_wordings(READING, "corridor"))
    sight_from: str = field(default="formation", metadata=_wordings(READING, "front"))
    support_in_range: bool = field(converter=flag, default=True, metadata=_wordings(READING, False))
    larger_target_test: str = field(default="at_least", metadata=_wordings(READING, "more_than"))
    friends_block: bool = field(converter=flag, default=False, metadata=_wordings(HOUSE, True))
    formations_block_sight: bool = field(converter=flag, default=False, metadata=FROM_HOUSE)
    larger_target_ratio: float = field(converter=read_factor, default=2.0, metadata=FROM_BOOK)
    max_bases: int = field(converter=whole(1, 10_000), default=12, metadata=FROM_BOOK)
    min_terrain_diameter: float = field(converter=length, default=4.0, metadata=FROM_BOOK)
    hit_on: int = field(converter=_read_score, default=4, metadata=FROM_HOUSE)
    fumble_on: int = field(converter=whole(0, DIE_FACES), default=1, metadata=FROM_HOUSE)
    hits_per_base: int | None = field(converter=read_share, default=None, metadata=FROM_HOUSE)
    ud: str | None = field(converter=optional(readers.real_length), default=None, metadata=FROM_HOUSE)
    cover: Named[int] = field(
        converter=_table, default=Named({"none": 0, "light": 1, "heavy": 2}, "cover"), metadata=FROM_BOOK
    )
    bases: Named[Point] = field(converter=_table, default=Named(BASES, "key"), metadata=FROM_HOUSE)
    weapons: Named[Weapon] = field(converter=_table, default=_OURS["weapons"])
    troops: Named[Troop] = field(converter=_table, default=_OURS["troops"])
    terrain: Named[Kind] = field(converter=_table, default=_OURS["terrain"])
    orders: Named[Order] = field(converter=_table, default=_OURS["orders"])
    special: Named[SpecialRule] = field(converter=_table, default=Named((), "special"))
    decided: Named[str] = field(converter=_table, default=Named((), "question"))
    own: Named[Callable[..., Any]] = field(converter=_table, default=Named((), "stage"))
    _stated: Stated = field(init=False, factory=dict)

    def mark(self, key: str) -> str:
        """Whose value it is: "book", "reading", "house", or "custom" once the designer has stated it.

        Parameters
        ----------
        key
            An option, with dots into a table: "weapons.yumi.range".

        >>> ss.Rules().mark("hit_on"), ss.Rules(hit_on=4).mark("hit_on")
        ('house', 'custom')
        """
        return self._settings[key].mark

    # What follows is for the other layers, and is not public.

    def settings(self) -> tuple[Setting, ...]:
        return tuple(self._settings.values())

    def stated(self) -> Stated:
        """What the designer has stated, less their functions: all that a file can hold."""
        return nested({path: value for path, value in leaves(self._stated).items() if path[0] != "own"})

    def everything_stated(self) -> Stated:
        return nested(leaves(self._stated))

    def as_variant_of(self, other: "Rules") -> Self:
        """These rules, with the entries that `other` adds and its `ud`, so that its table still loads."""
        kept: Stated = {"ud": other.ud} if other.ud else {}
        for option in CATALOGUES:
            added = {
                name: each for name, each in other._stated.get(option, {}).items() if name not in getattr(self, option)
            }
            if entries := added | self._stated.get(option, {}):
                kept[option] = entries
        return self.from_stated(kept | {key: value for key, value in self._stated.items() if key not in CATALOGUES})

    def typed_path(self, path: tuple[str, ...]) -> tuple[str, ...]:
        """The path of a setting, with the designer's own entry named as they typed it."""
        names = self._stated.get(path[0], ()) if path[0] in CATALOGUES else ()
        return next(((path[0], name, *path[2:]) for name in names if keyed_path((path[0], name)) == path[:2]), path)

    def argument(self, name: str, reader: readers.Reader[Any], given: Any) -> Any:
        with lengths.scaled(self.ud_mm):
            return readers.argument(name, reader, given)

    @cached_property
    def ud_mm(self) -> float | None:
        return None if self.ud is None else readers.millimetres(self.ud)

    @cached_property
    def phrasing(self) -> Phrasing:
        labels = tuple(
            (catalogue.kind, key, label)
            for option, catalogue in CATALOGUES.items()
            for name, fields in self._stated.get(option, {}).items()
            for key in [key_of(catalogue, name)]
            if (label := fields.get("label", None if key in catalogue.ours else name))
        )
        return Phrasing(labels=labels) if labels else PLAIN

    @property
    def smallest_piece(self) -> float:
        """The diameter of the smallest circle that holds `max_bases` foot bases in a block of equal ranks."""
        (width, depth), most = self.bases["foot"], self.max_bases
        return min(hypot(files * width, most // files * depth) for files in range(1, most + 1) if most % files == 0)

    @classmethod
    def readings(cls) -> dict[str, tuple[Any, ...]]:
        """The wordings that `compare` tries when it is given no variants."""
        return {each.name: WORDINGS[each.name] for each in attrs.fields(cls) if each.metadata.get("compared")}

    @classmethod
    def wordings(cls) -> dict[str, tuple[Any, ...]]:
        return dict(WORDINGS)

    @classmethod
    def layered(cls, below: Stated, given: Any, faults: Faults) -> Stated:
        """One more layer of statements. It need not make whole rules yet: a later one may set `ud`."""
        return statements.merged(below, given._stated if isinstance(given, Rules) else given, cls.readers(), faults)

    @classmethod
    def from_stated(cls, stated: Stated) -> Self:
        faults = Faults()
        fields = cls._worked_out(stated, faults)
        faults.raise_any()
        return cls._of(fields)

    @classmethod
    def _gather(cls, given: Any, checks: Checks, old: Self | None) -> Fields:
        faults = Faults()
        fields = cls._worked_out(cls.layered({} if old is None else old._stated, given, faults), faults)
        faults.raise_any()
        return fields

    @classmethod
    def _worked_out(cls, stated: Stated, faults: Faults) -> Fields:
        fields: Fields = cls.defaults() | {"_stated": stated, "own": Named(stated.get("own", ()), "stage")}
        fields["decided"] = Named(stated.get("decided", ()), "question")
        with lengths.scaled(readers.millimetres(stated["ud"]) if "ud" in stated else None):
            for option in (key for key in stated if key not in (*TABLES, "special", "decided", "own")):
                with faults.at(option):
                    fields[option] = cls.readers()[option](stated[option])
            for option in FIXED_TABLES.keys() & stated.keys():
                table = dict(fields[option])
                for key, value in stated[option].items():
                    with faults.at(option, key):
                        table[key] = FIXED_TABLES[option][key](value)
                fields[option] = Named(table, TABLES[option])
            for option in (key for key in CATALOGUES if key in stated or (key == "troops" and "bases" in stated)):
                fields[option] = _entries(option, stated.get(option, {}), fields["bases"], faults)
            if "special" in stated:
                fields["special"] = special.read_rules(stated["special"], special.vocabulary_of(fields), faults)
        if fields["fumble_on"] >= fields["hit_on"]:
            faults.add(Reason("error.fumble_is_hit", fumble=fields["fumble_on"], hit=fields["hit_on"]), "fumble_on")
        weapons = Named(dict.fromkeys([*_OURS["weapons"], *map(spelling.fold, stated.get("weapons", ()))]), "weapon")
        typed = {key_of(CATALOGUES["troops"], name): name for name in stated.get("troops", ())}
        for key, troop in fields["troops"].items():
            if troop.weapon and troop.weapon not in weapons:
                why = spelling.unknown("weapon", troop.weapon, weapons)
                why = why if spelling.closest(troop.weapon, weapons, "weapon") else Reason("error.no_weapon", why=why)
                faults.add(why, "troops", typed[key], "weapon")
        return fields

    def _compared(self) -> tuple[Any, ...]:
        # A function is the same as itself alone, and need not be hashable.
        functions = tuple((stage, _identity(function)) for stage, function in self.own.items())
        return tuple((self.fields() | {"ud": self.ud_mm, "own": functions}).values())

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in self._stated.items())})"

    @cached_property
    def _settings(self) -> Named[Setting]:
        return settings_of(self, self._stated)


def _identity(function: Callable[..., Any]) -> object:
    try:
        hash(function)
    except TypeError:
        return id(function)
    return function


DEFAULT_RULES = Rules()
WORDINGS: dict[str, tuple[Any, ...]] = {
    each.name: (each.default, *each.metadata["others"]) for each in attrs.fields(Rules) if "others" in each.metadata
}
"""The ways in which each rule of the shot can be worded, with ours first."""


def read_rules(given: Any) -> Rules:
    """Rules from a value, a table of changes, or None for the defaults."""
    return DEFAULT_RULES if given is None else Rules.read(given)
