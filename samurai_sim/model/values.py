"""What every immutable value is built on: an attrs class whose converters are our readers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import FrozenInstanceError, dataclass
from functools import cache, cached_property, wraps
from typing import Any, ClassVar, NoReturn, Self, TypeVar

import attrs

from samurai_sim._late import Shown
from samurai_sim.model import readers
from samurai_sim.model.faults import Faults
from samurai_sim.model.readers import Reader
from samurai_sim.words import spelling
from samurai_sim.words.errors import UnknownNameError
from samurai_sim.words.reasons import say

T = TypeVar("T")
Fields = dict[str, Any]
Checks = Mapping[str, Callable[[Any], object]]
"""What the holder of a value asks of its fields, by name, beyond what their readers know."""


class Named(Mapping[str, T]):
    """A mapping that is immutable, hashable and picklable, and that suggests a name when given a wrong one."""

    def __init__(self, items: Mapping[str, T] | Iterable[tuple[str, T]] = (), kind: str = "name") -> None:
        self._items, self._kind = dict(items), kind

    def __getitem__(self, key: str) -> T:
        if (found := self.spelling_of(key)) is None:
            raise UnknownNameError(spelling.unknown(self._kind, key, self._items))
        return self._items[found]

    def __contains__(self, key: object) -> bool:
        return self.spelling_of(key) is not None  # Mapping's own would work out a suggestion, and drop it

    def get(self, key: str, default: Any = None) -> Any:
        return default if (found := self.spelling_of(key)) is None else self._items[found]  # likewise

    def spelling_of(self, key: object) -> str | None:
        if not isinstance(key, str) or not self._items:
            return None
        if key in self._items:
            return key
        exact = self._kind in ("name", "enemy", "variant", "figure")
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


def record(**keys: Reader[Any]) -> Reader[Named[Any]]:
    """A reader for a small table whose keys are all required."""

    def read(given: Any) -> Named[Any]:
        faults = Faults()
        fields = readers.table(given, keys, keys, faults)
        faults.raise_any()
        return Named({key: fields[key] for key in keys}, "key")

    return read


def by_key(key_reader: Reader[str], reader: Reader[T], kind: str = "name") -> Reader[Named[T]]:
    """A reader for a table whose keys are the designer's to choose."""

    def read(given: Any) -> Named[T]:
        faults, values = Faults(), {}
        for key, value in readers.keyed(given, key_reader, faults).items():
            with faults.at(key):
                values[key] = reader(value)
        faults.raise_any()
        return Named(values, kind)

    return read


@dataclass(slots=True)
class _Read:
    """A field that has been through its reader, so that a copy does not pay for that again."""

    value: Any


def read_once(cls: type, fields: list[Any]) -> list[Any]:
    """The `field_transformer` of every value: converters let by what is read already, and own fields come first."""

    def once(reader: Any) -> Reader[Any]:
        return lambda given: given.value if isinstance(given, _Read) else reader(given)

    own = [
        field.evolve(converter=once(field.converter)) if field.init else field
        for field in fields
        if not field.inherited
    ]
    return own + [field for field in fields if field.inherited]


class Value(Shown):
    """The base of a class that is declared with `@attrs.frozen(kw_only=True, field_transformer=read_once, ...)`.

    Its constructor, `read` and `changed` all go through `_gather`, which forgives the spelling of keys and reports
    every fault at once. A field whose name starts with an underscore is no part of the value.
    """

    __attrs_attrs__: ClassVar[Any]
    _internal: ClassVar[tuple[str, ...]] = ("read", "readers", "defaults", "fields", "stated", "changed")

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        assign = cls.__init__
        private = [field.name for field in attrs.fields(cls) if not field.init]

        @wraps(assign)
        def __init__(self: Value, /, **given: Any) -> None:
            if not isinstance(next(iter(given.values()), None), _Read):
                given = _as_read(cls._gather(given, {}, None))
            kept = {name: given.pop(name).value for name in private if name in given}
            assign(self, **given)
            for name, value in kept.items():
                object.__setattr__(self, name, value)

        cls.__init__, cls.__setattr__ = __init__, _refuse_change  # type: ignore[method-assign, assignment]

    @classmethod
    def read(cls, given: Any, **checks: Callable[[Any], object]) -> Self:
        """Take a value, or a table of its fields."""
        if not isinstance(given, cls):
            return cls._of(cls._gather(given, checks, None))
        faults = Faults()
        _check({key: getattr(given, key, None) for key in checks}, checks, faults)
        faults.raise_any()
        return given

    @classmethod
    @cache
    def readers(cls) -> dict[str, Reader[Any]]:
        return {field.name: field.converter for field in attrs.fields(cls) if field.name[0] != "_"}

    @classmethod
    @cache
    def defaults(cls) -> Fields:
        declared = {field.name: field.default for field in attrs.fields(cls) if field.name[0] != "_"}
        return {key: default for key, default in declared.items() if default is not attrs.NOTHING}

    def fields(self) -> Fields:
        return {key: getattr(self, key) for key in self.readers()}

    def stated(self) -> Fields:
        """The fields that differ from their defaults."""
        defaults = self.defaults()
        return {key: value for key, value in self.fields().items() if key not in defaults or value != defaults[key]}

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with some fields read anew."""
        return self._of(self._gather(changes, {}, self))

    @classmethod
    def _of(cls, fields: Fields) -> Self:
        return cls(**_as_read(fields))

    @classmethod
    def _gather(cls, given: Any, checks: Checks, old: Self | None) -> Fields:
        """Every field, from what is given and else from `old` or the defaults."""
        faults, known, base = Faults(), cls.readers(), cls.defaults() if old is None else old.fields()
        fields = base | readers.table(given, known, [key for key in known if key not in base], faults)

        def faulty() -> set[str | None]:
            return {spelling.closest(str(fault.path[0]), known, "key") for fault in faults.found if fault.path}

        _check({key: fields[key] for key in fields.keys() - faulty()}, checks, faults)
        if not faulty() & cls._related():
            with faults.at():
                cls._validate(fields)
        faults.raise_any()
        return fields

    @classmethod
    def _related(cls) -> set[str]:
        """The fields that `_validate` looks at. It is skipped if one of them could not be read."""
        return set(cls.readers())

    @classmethod
    def _validate(cls, fields: Fields) -> None:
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

    def __getstate__(self) -> Fields:
        # What was derived is cheaper to remake than to send.
        return {field.name: getattr(self, field.name) for field in attrs.fields(type(self))}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in self.stated().items())})"


def _as_read(fields: Fields) -> Fields:
    return {key: _Read(value) for key, value in fields.items()}


def _refuse_change(value: Value, name: str, new: object) -> NoReturn:
    raise FrozenInstanceError(say("error.frozen", key=name))


def _check(fields: Mapping[str, Any], checks: Checks, faults: Faults) -> None:
    for key, check in checks.items():
        if fields.get(key) is not None:
            with faults.at(key):
                check(fields[key])
