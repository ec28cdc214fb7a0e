"""What a scenario says beyond its table: the steps that `play` runs, and what `check` expects."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import limits, readers
from samurai_sim.model.readers import Faults, Reader, bearing, choice, each, flag, name, optional, point
from samurai_sim.model.rules import read_cover
from samurai_sim.model.values import Named, Value, reads
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason

STATUSES = ("outside_corridor", "hidden", "out_of_range", "priority", "larger", "free_choice", "screened")
ERROR_CODES = ("straddle", "overlap", "off_table", "too_many_bases", "terrain_too_small")
ACTIONS = ("shoot", "move", "contact", "melee")

_read_order = readers.word("order")
_read_names = optional(each(name, "formations"))


def _by_name(reader: Reader[Any]) -> Reader[Named[Any] | None]:
    def read(given: Any) -> Named[Any]:
        faults, values = Faults(), {}
        for key, value in readers.keyed(given, name, faults).items():
            with faults.at(key):
                values[key] = reader(value)
        faults.raise_any()
        return Named(values)

    return optional(read)


def _read_target(given: Any) -> str | bool | None:
    if given is False:
        raise readers.wrong("target", given)
    return given if given is True or given is None else name(given)


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Entry(Value):
    """A step or an expectation. It refers to formations by name, and outlives their removal."""

    def renamed(self, old: str, new: str) -> Self:
        def swap(value: Any) -> Any:
            if isinstance(value, Mapping):
                return {swap(key): entry for key, entry in value.items()}
            return tuple(map(swap, value)) if isinstance(value, tuple) else new if value == old else value

        return self.changed({key: swap(v) for key, v in self.stated().items() if key not in ("order", "problems")})

    def _only(self, keys: tuple[str, ...], kind: str) -> None:
        if stray := [key for key in self.stated() if key not in keys]:
            raise ScenarioError(*(Fault(Reason("error.stray_key", key=key, kind=kind), (key,)) for key in stray))

    def _one_of(self, keys: tuple[str, ...]) -> str:
        stated = [key for key in keys if getattr(self, key, None) is not None]
        if len(stated) != 1:
            raise ScenarioError(Reason("error.one_of", count=len(stated), options=keys))
        return stated[0]


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Step(Entry):
    """One action of a script."""

    formation: str = reads(name)
    order: str = reads(_read_order, "standard")
    shoot: str | bool | None = reads(_read_target, None)
    move: Point | None = reads(optional(point), None)
    facing: float | None = reads(optional(bearing), None)
    contact: str | None = reads(optional(name), None)
    melee: str | None = reads(optional(name), None)

    @property
    def action(self) -> str:
        return self._one_of(ACTIONS)

    def _related(self) -> set[str]:
        return {*ACTIONS, "facing"}

    def _validate(self) -> None:
        if self.action != "move" and self.facing is not None:
            raise ScenarioError(Fault(Reason("error.stray_key", key="facing", kind=self.action), ("facing",)))


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Expect(Entry):
    """A ruling that `check` holds a scenario to: of a shot, of a move, or the table's errors."""

    shooter: str | None = reads(optional(name), None)
    formation: str | None = reads(optional(name), None)
    order: str = reads(_read_order, "standard")
    priority: tuple[str, ...] | None = reads(_read_names, None)
    allowed: tuple[str, ...] | None = reads(_read_names, None)
    dice: Named[int] | None = reads(_by_name(readers.whole(0, limits.MOST["dice"])), None)
    status: Named[str] | None = reads(_by_name(choice(STATUSES, "status")), None)
    cover: Named[str] | None = reads(_by_name(read_cover), None)
    move: Point | None = reads(optional(point), None)
    facing: float | None = reads(optional(bearing), None)
    contact: str | None = reads(optional(name), None)
    legal: bool | None = reads(optional(flag), None)
    problems: tuple[str, ...] | None = reads(optional(each(choice(ERROR_CODES, "problem"), "expects")), None)

    def _validate(self) -> None:
        subject = self._one_of(("shooter", "formation", "problems"))
        if subject == "shooter":
            self._only(("shooter", "order", "priority", "allowed", "dice", "status", "cover"), subject)
        elif subject == "problems":
            self._only(("problems",), subject)
        else:
            action = self._one_of(("move", "contact"))
            self._only(("formation", "order", "legal", action, *(("facing",) if action == "move" else ())), action)
