"""What a scenario says beyond its table: the steps that `play` runs, and what `check` expects."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Protocol, Self, runtime_checkable

import attrs
from attrs import field

from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import limits, readers
from samurai_sim.model.entries import read_cover
from samurai_sim.model.readers import Reader, bearing, choice, each, flag, name, optional, point
from samurai_sim.model.rules import DIE_FACES
from samurai_sim.model.values import Fields, Named, Value, by_key, read_once
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason

STATUSES = ("outside_corridor", "hidden", "out_of_range", "forbidden", "priority", "larger", "free_choice", "screened")
ERROR_CODES = ("straddle", "overlap", "off_table", "too_many_bases", "terrain_too_small", "destroyed")
ACTIONS = ("shoot", "move", "contact", "melee")
OF_TARGETS = ("status", "dice", "cover", "mean_hits")
"""What an expectation can state of each target."""
QUESTION = ("shooter", "formation", "order", "move", "facing", "contact")
"""The keys by which an expectation asks. The others give its answer."""

_read_order = readers.word("order")
_read_names = optional(each(name, "formations"))


def _by_name(reader: Reader[Any]) -> Reader[Named[Any] | None]:
    return optional(by_key(name, reader))


def _read_target(given: Any) -> str | bool | None:
    if given is False:
        raise readers.wrong("target", given)
    return given if given is True or given is None else name(given)


def read_faces(given: Any) -> tuple[int, ...]:
    """As a list or as text, in which each digit is a die: "6 4 1", "6, 4, 1" or "641"."""
    listed = re.findall(r"(?<!\d)-\d|[^\s,;/+-]", given) if isinstance(given, str) else given
    return each(_read_face, "dice")(listed)


def _read_face(given: Any) -> int:
    with suppress(ScenarioError):
        return readers.whole(1, DIE_FACES)(given)
    raise readers.wrong("face", given)


def _read_dice(given: Any) -> tuple[int, ...] | Named[tuple[int, ...]]:
    return by_key(name, read_faces)(given) if isinstance(given, Mapping) else read_faces(given)


class _Unstated(str):
    """The order of a step that gives none. It reads as "standard", but gives way to the formation's for the turn."""


class Entry(Value):
    """A step or an expectation. It refers to formations by name, and outlives their removal."""

    def renamed(self, old: str, new: str) -> Self:
        def swap(value: Any) -> Any:
            if isinstance(value, Mapping):
                return {swap(key): entry for key, entry in value.items()}
            return tuple(map(swap, value)) if isinstance(value, tuple) else new if value == old else value

        names = {key: value for key, value in self.stated().items() if key not in ("order", "problems", "note")}
        return self.changed({key: swap(value) for key, value in names.items()})


def only(fields: Fields, keys: tuple[str, ...], kind: str, defaults: Fields) -> None:
    """Refuse any key but those, in a block of that kind."""
    if stray := [key for key, value in fields.items() if key not in keys and value != defaults.get(key, value)]:
        raise ScenarioError(*(Fault(Reason("error.stray_key", key=key, kind=kind), (key,)) for key in stray))


def one_of(fields: Fields, keys: tuple[str, ...]) -> str:
    stated = [key for key in keys if fields.get(key) is not None]
    if len(stated) != 1:
        raise ScenarioError(Reason("error.one_of", count=len(stated), options=keys))
    return stated[0]


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Step(Entry):
    """One action of a script."""

    _internal = ("names", "stated_order")

    turn: int | None = field(converter=optional(readers.whole(0, 10**6)), default=None)
    formation: str = field(converter=name)
    order: str = field(converter=_read_order, default=_Unstated("standard"))
    shoot: str | bool | None = field(converter=_read_target, default=None)
    move: Point | None = field(converter=optional(point), default=None)
    facing: float | None = field(converter=optional(bearing), default=None)
    contact: str | None = field(converter=optional(name), default=None)
    melee: str | None = field(converter=optional(name), default=None)
    dice: tuple[int, ...] | Named[tuple[int, ...]] | None = field(converter=optional(_read_dice), default=None)
    note: str = field(converter=readers.text, default="")

    @property
    def stated_order(self) -> str | None:
        return None if isinstance(self.order, _Unstated) else self.order

    @property
    def names(self) -> list[str]:
        """The formation that acts, and any enemy."""
        return [each for each in (self.formation, self.shoot, self.contact, self.melee) if isinstance(each, str)]

    def stated(self) -> Fields:
        kept = super().stated().keys() | ({"order"} if self.stated_order else set())
        return {key: value for key, value in self.fields().items() if key in kept}

    @property
    def action(self) -> str:
        return one_of(self.fields(), ACTIONS)

    @classmethod
    def _related(cls) -> set[str]:
        return {*ACTIONS, "facing", "dice"}

    @classmethod
    def _validate(cls, fields: Fields) -> None:
        if (action := one_of(fields, ACTIONS)) != "move" and fields["facing"] is not None:
            raise ScenarioError(Fault(Reason("error.stray_key", key="facing", kind=action), ("facing",)))
        if (dice := fields["dice"]) is not None and action not in ("shoot", "melee"):
            raise ScenarioError(Fault(Reason("error.stray_key", key="dice", kind=action), ("dice",)))
        if dice is not None and isinstance(dice, Mapping) != (action == "melee"):
            raise ScenarioError(Fault(Reason(f"error.dice_of_{action}"), ("dice",)))


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Expect(Entry):
    """A ruling that `check` holds a scenario to: of a shot, of a move, or the table's errors."""

    shooter: str | None = field(converter=optional(name), default=None)
    formation: str | None = field(converter=optional(name), default=None)
    order: str = field(converter=_read_order, default="standard")
    priority: tuple[str, ...] | None = field(converter=_read_names, default=None)
    allowed: tuple[str, ...] | None = field(converter=_read_names, default=None)
    dice: Named[int] | None = field(converter=_by_name(readers.whole(0, limits.MOST["dice"])), default=None)
    status: Named[str] | None = field(converter=_by_name(choice(STATUSES, "status")), default=None)
    cover: Named[str] | None = field(converter=_by_name(read_cover), default=None)
    mean_hits: Named[float] | None = field(converter=_by_name(readers.number(0.0, units=("",))), default=None)
    move: Point | None = field(converter=optional(point), default=None)
    facing: float | None = field(converter=optional(bearing), default=None)
    contact: str | None = field(converter=optional(name), default=None)
    legal: bool | None = field(converter=optional(flag), default=None)
    problems: tuple[str, ...] | None = field(
        converter=optional(each(choice(ERROR_CODES, "problem"), "expects")), default=None
    )
    note: str = field(converter=readers.text, default="")

    @classmethod
    def _validate(cls, fields: Fields) -> None:
        kind = one_of(fields, ("shooter", "formation", "problems"))
        keys: tuple[str, ...] = ("problems",)
        if kind == "shooter":
            keys = ("shooter", "order", "priority", "allowed", *OF_TARGETS)
        elif kind == "formation":
            kind = one_of(fields, ("move", "contact"))
            keys = ("formation", "order", "legal", kind, *(("facing",) if kind == "move" else ()))
        only(fields, (*keys, "note"), kind, cls.defaults())


@runtime_checkable
class Keepable(Protocol):
    """A ruling that can be kept as a case: a shot or a move."""

    def expectation(self) -> Expect: ...
