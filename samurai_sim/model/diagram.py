"""A `[[figure]]` block, and the options that it shares with `.plot()`."""

import re
from collections.abc import Mapping
from typing import Any, Self

import attrs
from attrs import field

from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import limits, readers
from samurai_sim.model.readers import each, name, optional, point
from samurai_sim.model.script import Entry, one_of, only
from samurai_sim.model.values import Fields, Named, Value, read_once, record
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

HIDEABLE = (
    *("axes", "legend", "scale", "names", "statuses", "ranges", "sight", "corridor", "firing", "zones", "warnings"),
    *("terrain", "ruling", "formations", "labels", "verdicts", "distances", "dice"),
)
MAPS = ("reach", "dead_ground", "threat", "firing")

_PAPERS = {"A6": 105.0, "A5": 148.0, "A4": 210.0, "A3": 297.0, "A2": 420.0, "LETTER": 215.9}

Place = str | Point
"""A thing by its name, or a point of the table."""


def _read_place(given: Any) -> Place:
    return name(given) if isinstance(given, str) else point(given)


def _read_ends(given: Any) -> tuple[Place, Place]:
    if not isinstance(given, list | tuple) or len(given) != 2:
        raise readers.wrong("measure", given)
    return _read_place(given[0]), _read_place(given[1])


def _read_frame(given: Any) -> tuple[float, float, float, float]:
    edges = () if isinstance(given, str) else each(readers.coordinate, "annotations")(given)
    if len(edges) != 4 or edges[2] <= edges[0] or edges[3] <= edges[1]:
        raise readers.wrong("frame", given)
    return edges[0], edges[1], edges[2], edges[3]


def _read_width(given: Any) -> str:
    return given.strip() if isinstance(given, str) and given.strip().upper() in _PAPERS else readers.real_length(given)


def millimetres_of(width: str) -> float:
    """A width such as "8 cm", or that of an upright sheet such as "A4"."""
    return _PAPERS.get(width.upper()) or float(readers.millimetres(width))


def reduction(scale: Any) -> float:
    """How many times smaller than life a scale such as "1:10" is."""
    number = r"\s*([0-9]{1,6}(?:[.,][0-9]{1,6})?)\s*"
    found = re.fullmatch(f"{number}[:/]{number}", scale) if isinstance(scale, str) else None
    paper, table = (float(part.replace(",", ".")) for part in found.groups()) if found else (0, 0)
    if not paper or not table:
        raise readers.wrong("scale", scale)
    return table / paper


def _read_scale(given: Any) -> str:
    reduction(given)
    return name(given)


def _read_hidden(given: Any) -> tuple[str, ...]:
    listed = [part for part in given.split(",") if part.strip()] if isinstance(given, str) else given
    return tuple(dict.fromkeys(each(readers.choice(HIDEABLE, "layer"), "annotations")(listed)))


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class FigureOptions(Value):
    """How a figure is laid out, and the designer's own words on it. A `title` of None is ours, and "" is none."""

    width: str | None = field(converter=optional(_read_width), default=None)
    scale: str | None = field(converter=optional(_read_scale), default=None)
    title: str | None = field(converter=optional(readers.text), default=None)
    caption: str | None = field(converter=optional(readers.text), default=None)
    hide: tuple[str, ...] = field(converter=_read_hidden, default=())
    frame: tuple[float, float, float, float] | None = field(converter=optional(_read_frame), default=None)
    measure: tuple[tuple[Place, Place], ...] = field(converter=each(_read_ends, "annotations"), default=())
    callouts: tuple[Named[Any], ...] = field(
        converter=each(record(text=readers.text, at=_read_place), "annotations"), default=()
    )
    setup: bool = field(converter=readers.flag, default=False)

    _internal = ("places",)

    @property
    def places(self) -> list[Place]:
        """All that it measures or points to."""
        return [*(end for ends in self.measure for end in ends), *(callout["at"] for callout in self.callouts)]

    @classmethod
    def _validate(cls, fields: Fields) -> None:
        if fields["width"] and fields["scale"]:
            raise ScenarioError(Reason("error.width_or_scale"))


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class ShownMove(Entry):
    """One of a figure's `moves`."""

    formation: str = field(converter=readers.name)
    order: str = field(converter=readers.word("order"), default="standard")
    move: Point | None = field(converter=optional(point), default=None)
    facing: float | None = field(converter=optional(readers.bearing), default=None)
    contact: str | None = field(converter=optional(readers.name), default=None)
    legal: bool | None = field(converter=optional(readers.flag), default=None)

    @classmethod
    def _validate(cls, fields: Fields) -> None:
        if one_of(fields, ("move", "contact")) == "contact":
            only(fields, ("formation", "order", "contact", "legal"), "contact", cls.defaults())


def _read_move(given: Any) -> Named[Any]:
    """It is kept as a table, like a callout, so that a file can hold it."""
    return Named(ShownMove.read(dict(given) if isinstance(given, Mapping) else given).stated(), "key")


def _read_maps(given: Any) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each(readers.choice(MAPS, "map"), "annotations")(given)))


def _read_steps(given: Any) -> tuple[int, int]:
    """The first and the last. One number is both."""
    listed = given if isinstance(given, list | tuple) else [given]
    ends = each(readers.whole(1, limits.MOST["steps"]), "steps")(listed)
    if len(ends) not in (1, 2) or ends[0] > ends[-1]:
        raise readers.wrong("steps", given)
    return ends[0], ends[-1]


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Diagram(FigureOptions):
    """A named figure: of a shot, of moves, a reach or some steps, or of the table alone, with or without maps."""

    name: str = field(converter=readers.name)
    shooter: str | None = field(converter=optional(readers.name), default=None)
    formation: str | None = field(converter=optional(readers.name), default=None)
    order: str = field(converter=readers.word("order"), default="standard")
    target: str | None = field(converter=optional(readers.name), default=None)
    move: Point | None = field(converter=optional(point), default=None)
    facing: float | None = field(converter=optional(readers.bearing), default=None)
    contact: str | None = field(converter=optional(readers.name), default=None)
    legal: bool | None = field(converter=optional(readers.flag), default=None)
    moves: tuple[Named[Any], ...] = field(converter=each(_read_move, "annotations"), default=())
    map: tuple[str, ...] = field(converter=_read_maps, default=())
    steps: tuple[int, int] | None = field(converter=optional(_read_steps), default=None)

    _internal = ("all_moves",)

    @property
    def all_moves(self) -> tuple[ShownMove, ...]:
        """Its `moves`, or its one move."""
        one = {key: getattr(self, key) for key in ShownMove.readers()}
        return tuple(ShownMove.read(dict(each)) for each in ([one] if self.move or self.contact else self.moves))

    def renamed(self, old: str, new: str) -> Self:
        def swap(value: Any) -> Any:
            if isinstance(value, Mapping):
                return {**value, "at": swap(value["at"])}
            return tuple(map(swap, value)) if isinstance(value, tuple) else new if value == old else value

        keys = ("shooter", "formation", "target", "contact", "measure", "callouts")
        moves = [ShownMove.read(dict(each)).renamed(old, new) for each in self.moves]
        return self.changed({key: swap(getattr(self, key)) for key in keys} | {"moves": moves})

    @classmethod
    def _validate(cls, fields: Fields) -> None:
        super()._validate(fields)
        own = {
            "steps": ("steps",),
            "moves": ("moves",),
            "shooter": ("shooter", "order", "target", "map", *["formation"] * bool(fields["map"])),
            "move": ("formation", "order", "move", "facing", "legal"),
            "contact": ("formation", "order", "contact", "legal"),
            "formation": ("formation", "order", "map"),
        }
        kind = next((key for key in own if fields[key]), None)
        of_nobody = not (fields["shooter"] or fields["formation"] or fields["moves"] or fields["steps"])
        if of_nobody and (kind or fields["map"] or fields["target"]):
            raise ScenarioError(Reason("error.missing", key="formation" if kind or fields["map"] else "shooter"))
        only(fields, (*FigureOptions.readers(), "name", *own.get(kind or "", ())), kind or "table", cls.defaults())
