"""What every immutable value is built on."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from inspect import Parameter, Signature
from typing import Any, Self, TypeVar

from samurai_sim._late import Shown
from samurai_sim.model import readers
from samurai_sim.model.readers import Faults, Reader
from samurai_sim.words import spelling
from samurai_sim.words.errors import UnknownNameError

T = TypeVar("T")


class Named(Mapping[str, T]):
    """A mapping that is immutable, hashable and picklable, and that suggests a name when given a wrong one."""

    def __init__(self, items: Mapping[str, T] | Iterable[tuple[str, T]] = (), kind: str = "name") -> None:
        self._items, self._kind = dict(items), kind

    def __getitem__(self, key: str) -> T:
        if (found := self._spelling_of(key)) is None:
            raise UnknownNameError(spelling.unknown(self._kind, key, self._items))
        return self._items[found]

    def __contains__(self, key: object) -> bool:
        return self._spelling_of(key) is not None  # Mapping's own would work out a suggestion, and drop it

    def _spelling_of(self, key: object) -> str | None:
        if not isinstance(key, str):
            return None
        if key in self._items:
            return key
        exact = self._kind in ("name", "enemy", "variant")
        found = readers.text(key).strip() if exact else spelling.match(key, self._items, self._kind)
        return found if found in self._items else None

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return self._items == (other._items if isinstance(other, Named) else other)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


def reads(reader: Reader[T], default: Any = dataclasses.MISSING, **about: Any) -> T:
    """Declare a field with its reader. One without a default is required."""
    field: Any = dataclasses.field(metadata={"reader": reader, "default": default, **about})
    return field


def record(**known: Reader[Any]) -> Reader[Named[Any]]:
    """A reader for a small table whose keys are all required."""

    def read(given: Any) -> Named[Any]:
        faults = Faults()
        fields = readers.table(given, known, known, faults)
        faults.raise_any()
        return Named({key: fields[key] for key in known}, "key")

    return read


class _Signature:
    """Shows a value's fields to `help` and to notebooks, as its constructor takes them by `**`."""

    def __get__(self, instance: object, owner: type["Value"]) -> Signature:
        defaults = {key: owner.defaults().get(key, Parameter.empty) for key in owner.readers()}
        return Signature([Parameter(key, Parameter.KEYWORD_ONLY, default=each) for key, each in defaults.items()])


@dataclasses.dataclass(frozen=True, init=False, repr=False, eq=False)
class Value(Shown):
    """A frozen dataclass whose fields pass through their readers, and whose faults are reported together."""

    __signature__ = _Signature()

    def __init__(self, /, **given: Any) -> None:
        self._fill(given, {})

    @classmethod
    def read(cls, given: Any, **checks: Callable[[Any], object]) -> Self:
        """Take a value or a table of its fields. `checks` hold fields to what only the caller knows."""
        if isinstance(given, cls):
            faults = Faults()
            _check(vars(given), checks, faults)
            faults.raise_any()
            return given
        value = object.__new__(cls)
        value._fill(given, checks)
        return value

    @classmethod
    @cache
    def readers(cls) -> dict[str, Reader[Any]]:
        return {field.name: field.metadata["reader"] for field in dataclasses.fields(cls)}

    @classmethod
    @cache
    def defaults(cls) -> dict[str, Any]:
        declared = {field.name: field.metadata["default"] for field in dataclasses.fields(cls)}
        return {key: default for key, default in declared.items() if default is not dataclasses.MISSING}

    def fields(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.readers()}

    def stated(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        defaults = self.defaults()
        return {key: value for key, value in self.fields().items() if key not in defaults or value != defaults[key]}

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with some fields read anew."""
        value = object.__new__(type(self))
        value._fill(changes, {}, self.fields())
        return value

    def _fill(self, given: Any, checks: Mapping[str, Any], base: Mapping[str, Any] | None = None) -> None:
        faults, known, base = Faults(), self.readers(), self.defaults() if base is None else base
        fields = {**base, **readers.table(given, known, [key for key in known if key not in base], faults)}

        def faulty() -> set[str | None]:
            return {spelling.closest(str(fault.path[0]), known) for fault in faults.found if fault.path}

        _check({key: fields[key] for key in fields.keys() - faulty()}, checks, faults)
        vars(self).update(fields)
        if not faulty() & self._related():
            with faults.at():
                self._validate()
        faults.raise_any()

    def _related(self) -> set[str]:
        """The fields that `_validate` looks at. It is skipped if one of them could not be read."""
        return set(self.readers())

    def _validate(self) -> None:
        """Check the fields against each other."""

    def _compared(self) -> tuple[Any, ...]:
        return tuple(self.fields().values())

    def __eq__(self, other: object) -> bool:
        return other is self or (type(other) is type(self) and self._key == other._key)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _key(self) -> tuple[Any, ...]:
        return self._compared()

    @cached_property
    def _hash(self) -> int:
        return hash(self._key)  # once, as rules are the key of every cached layout

    def __getstate__(self) -> dict[str, Any]:
        return self.fields()  # cached geometry is cheaper to remake than to send

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in self.stated().items())})"


def _check(fields: Mapping[str, Any], checks: Mapping[str, Any], faults: Faults) -> None:
    for key, check in checks.items():
        if fields.get(key) is not None:
            with faults.at(key):
                check(fields[key])
