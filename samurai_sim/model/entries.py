"""The entries of the rules' tables: weapons, troops, kinds of terrain and orders, and those that we supply."""

import unicodedata
from typing import Any

import attrs
from attrs import field

from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import limits, readers
from samurai_sim.model.readers import flag, length, optional, whole
from samurai_sim.model.values import Fields, Value, read_once
from samurai_sim.words import spelling
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

BOOK, READING, HOUSE = "book", "reading", "house"
CUSTOM = "custom"
"""The mark of any value that the designer has stated or added."""

COVERS = ("none", "light", "heavy")
SYMBOLS = ("teppo", "yumi", "yari", "katana", "cavalry", "naginata", "banner", "general", "cannon", "foot")
BASES = {"foot": (0.75, 0.75), "mounted": (0.75, 1.5)}
MOVES = {"foot": 4.0, "mounted": 6.0}

FROM_BOOK, FROM_HOUSE = {"mark": BOOK}, {"mark": HOUSE}

read_cover = readers.choice(COVERS, "cover")
read_factor = readers.number(0.0, 100.0, units=("",))
read_base = readers.dimensions(readers.number(limits.SMALLEST, 100.0))
_read_label = optional(readers.name)
_read_bonus = whole(-5, 5)
read_share = optional(whole(1, 100))
_read_cost = optional(readers.number(0.0, units=("", "pt", "pts", "point", "points")))


def _read_weapon(given: Any) -> str | None:
    weapon = None if given is None or (isinstance(given, str) and not given) else readers.word("weapon")(given)
    return None if weapon == "none" else weapon


def _read_symbol(given: Any) -> str:
    typed = readers.name(given)
    if ours := spelling.match(typed, SYMBOLS, "symbol"):
        return ours
    if sum(not unicodedata.category(character).startswith("M") for character in typed) > 2:
        raise ScenarioError(Reason("error.symbol", why=spelling.unknown("symbol", typed, SYMBOLS)))
    return typed


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Weapon(Value):
    """How far a weapon reaches, whether it fires from the second rank, and what each base that fires it rolls."""

    range: float = field(converter=length, metadata=FROM_HOUSE)
    support: bool = field(converter=flag, default=False, metadata=FROM_BOOK)
    dice: int = field(converter=whole(1, limits.MOST["dice"]), default=1, metadata=FROM_BOOK)
    bonus: int = field(converter=_read_bonus, default=0, metadata=FROM_HOUSE)
    label: str | None = field(converter=_read_label, default=None, metadata=FROM_HOUSE)


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Troop(Value):
    """A kind of base: its weapon, its width and depth, its move, how it fights, its points, and how it is shown."""

    weapon: str | None = field(converter=_read_weapon, default=None, metadata=FROM_BOOK)
    base: Point = field(converter=read_base, default=BASES["foot"], metadata=FROM_HOUSE)
    move: float = field(converter=length, default=MOVES["foot"], metadata=FROM_HOUSE)
    mounted: bool = field(converter=flag, default=False, metadata=FROM_HOUSE)
    bonus: int = field(converter=_read_bonus, default=0, metadata=FROM_HOUSE)
    melee_dice: int = field(converter=whole(0, limits.MOST["dice"]), default=1, metadata=FROM_HOUSE)
    hits_per_base: int | None = field(converter=read_share, default=None, metadata=FROM_HOUSE)
    cost: float | None = field(converter=_read_cost, default=None, metadata=FROM_HOUSE)
    label: str | None = field(converter=_read_label, default=None, metadata=FROM_HOUSE)
    symbol: str | None = field(converter=optional(_read_symbol), default=None, metadata=FROM_HOUSE)


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Kind(Value):
    """A kind of terrain."""

    cover: str = field(converter=read_cover, default="none", metadata=FROM_BOOK)
    blocks_sight: bool = field(converter=flag, default=True, metadata=FROM_BOOK)
    label: str | None = field(converter=_read_label, default=None, metadata=FROM_HOUSE)


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Order(Value):
    """A face of the order die."""

    moves: float = field(converter=read_factor, default=1.0, metadata=FROM_HOUSE)
    shoots: bool = field(converter=flag, default=True, metadata=FROM_HOUSE)
    free_target: bool = field(converter=flag, default=False, metadata=FROM_BOOK)
    avoids_terrain: bool = field(converter=flag, default=False, metadata=FROM_BOOK)


@attrs.frozen
class Catalogue:
    """One table of the rules: the word for an entry, its type, and ours, each by what differs from the defaults."""

    kind: str
    entry: type[Value]
    ours: dict[str, Fields]
    essential: tuple[str, ...]
    """An entry that lacks one of these keys, under a name one slip from a known one, is taken for a misspelling."""


CATALOGUES = {
    "weapons": Catalogue(
        "weapon", Weapon, {"teppo": {"range": 4}, "yumi": {"range": 6, "support": True}}, ("range", "support")
    ),
    "troops": Catalogue(
        "troop",
        Troop,
        {
            "ashigaru_teppo": {"weapon": "teppo"},
            "samurai_teppo": {"weapon": "teppo"},
            "ashigaru_yumi": {"weapon": "yumi"},
            "samurai_yumi": {"weapon": "yumi"},
            "ashigaru_yari": {},
            "samurai_yari": {},
            "samurai_katana": {},
            "samurai_cavalry": {"mounted": True},
        },
        ("weapon", "base", "move"),
    ),
    "terrain": Catalogue(
        "kind",
        Kind,
        {
            "field": {},
            "river": {},
            "forest": {"cover": "light"},
            "hamlet": {"cover": "light"},
            "fort": {"cover": "heavy"},
            "escarpment": {"cover": "heavy"},
        },
        ("cover", "blocks_sight"),
    ),
    "orders": Catalogue(
        "order",
        Order,
        {
            "standard": {},
            "shoot": {"moves": 0, "free_target": True},
            "run": {"moves": 2, "shoots": False, "avoids_terrain": True},
        },
        ("moves", "shoots", "free_target", "avoids_terrain"),
    ),
}
# Where an entry's mark is not that of its field. The standard order is ours from end to end.
OWN_MARKS = {
    ("orders", "standard", "free_target"): HOUSE,
    ("orders", "standard", "avoids_terrain"): HOUSE,
    ("orders", "shoot", "shoots"): BOOK,
    ("orders", "run", "moves"): BOOK,
}


def gait(mounted: bool) -> str:
    """A troop's key in `bases`."""
    return "mounted" if mounted else "foot"
