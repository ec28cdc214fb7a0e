"""Readers: each takes a value as a person typed it, and returns it clean or says what is wrong.

They serve Python arguments, files and the command line alike.
"""

import math
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import shapely

from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import lengths, limits
from samurai_sim.model.faults import Faults
from samurai_sim.words import spelling
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

T = TypeVar("T")
Reader = Callable[[Any], T]

_COMPASS = ("north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west")
_NUMBER = re.compile(r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,3})?)\s*(\D*)", re.ASCII)
_LENGTH_UNITS = ("", "ud", "uds")
_ANGLE_UNITS = ("", "°", "o", "deg", "degree", "degrees", "degre", "degres")  # º folds to o


def argument(name: str, reader: Reader[T], given: Any) -> T:
    """Read one argument of a function, and name it in any error."""
    try:
        return reader(given)
    except ScenarioError as error:
        raise type(error)(*(replace(fault, path=(name, *fault.path)) for fault in error.faults)) from None


def wrong(expected: str, given: Any, **facts: Any) -> ScenarioError:
    typed = Reason("form.quoted", text=shown(given)[1:].removesuffix('"')) if isinstance(given, str) else shown(given)
    return ScenarioError(Reason("error.expected", expected=Reason(f"expected.{expected}", **facts), given=typed))


def shown(given: Any) -> str:
    """A faulty value as it would be typed, cut short."""
    try:
        typed = (
            f'"{given}"' if isinstance(given, str) else str(given).lower() if isinstance(given, bool) else str(given)
        )
    except (ValueError, RecursionError):  # an integer of thousands of digits, or endless nesting
        typed = "…"
    return typed if len(typed) <= 60 else typed[:59] + "…"


def text(given: Any, limit: str = "notes_length") -> str:
    if not isinstance(given, str) or re.search("[\ud800-\udfff]", given):
        raise wrong("text", given)
    limits.hold(limit, len(given))
    return unicodedata.normalize("NFC", given).replace("\r\n", "\n")


def name(given: Any) -> str:
    if not (clean := text(given, "name_length").strip()):
        raise wrong("name", given)
    return clean


def word(kind: str) -> Reader[str]:
    """A troop, kind or order, which the rules may define. The scenario checks that they do."""

    def read(given: Any) -> str:
        if not (ours := spelling.canonical(kind, name(given))):
            raise wrong("name", given)
        return ours

    return read


def choice(options: Iterable[str], kind: str = "choice") -> Reader[str]:
    exact = set(options)

    def read(given: Any) -> str:
        if isinstance(given, str) and given in exact:
            return given
        found = spelling.match(given, options, kind) if isinstance(given, str) else None
        if found is None:
            raise ScenarioError(spelling.unknown(kind, given if isinstance(given, str) else shown(given), options))
        return found

    return read


def flag(given: Any) -> bool:
    if isinstance(given, bool | np.bool_):
        return bool(given)
    if isinstance(given, str) and (found := spelling.match(given, ("true", "false"), "flag")):
        return found == "true"
    raise wrong("flag", given)


def number(least: float, most: float = limits.LARGEST, units: tuple[str, ...] = _LENGTH_UNITS) -> Reader[float]:
    def read(given: Any) -> float:
        if units is _LENGTH_UNITS and isinstance(given, str) and (mm := _real_length(given)) is not None:
            return _converted(given.strip(), mm, least, most)
        value = _spelt_number(given, units) if isinstance(given, str) else given
        if isinstance(value, bool) or not isinstance(value, Real) or value != value or value in (math.inf, -math.inf):
            raise wrong("number", given)
        if not least <= value <= most:  # type: ignore[operator]
            raise wrong("between", given, least=float(least), most=float(most))
        return value if isinstance(value, lengths.Converted) else float(value) + 0.0

    return read


def _plain(given: str) -> str:
    return unicodedata.normalize("NFKC", given[:200]).strip().lower().replace("−", "-").replace("–", "-")


def _real_length(given: str) -> Fraction | None:
    """The millimetres of a length that is typed with a real unit."""
    found = _NUMBER.fullmatch(re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", _plain(given)))  # French writes 1 200 mm
    if not found or len(given) > 200 or not (unit := lengths.unit_of(found[2])):
        return None
    if re.fullmatch(r"[+-]?[1-9]\d?," + (r"\d{3}" if unit == "mm" else "000"), found[1]):
        raise ScenarioError(Reason("error.thousands", given=shown(given)))
    mm = Fraction(found[1].replace(",", ".")) * lengths.MILLIMETRES[unit]
    if abs(mm) > 10**15:
        raise wrong("number", given)
    return mm


def _converted(typed: str, mm: Fraction, least: float, most: float) -> float:
    if not (ud_mm := lengths.ud_in_force()):
        raise ScenarioError(Reason("error.no_ud" if ud_mm is None else "error.no_rules", given=shown(typed)))
    value = (max(least, 0.0) if mm >= 0 else -1.0) if math.isnan(ud_mm) else lengths.in_ud(mm, ud_mm)
    if not least <= value <= most:
        raise wrong("between_ud", typed, least=least, most=most)
    return lengths.Converted(value, typed, mm)


def millimetres(given: Any) -> float:
    """A length that needs its unit, as that of a UD or of a figure on paper."""
    mm = _real_length(given) if isinstance(given, str) else None
    if mm is None or not Fraction(1, 100) <= mm <= 100_000:
        raise wrong("real_length", given)
    return float(mm)


def real_length(given: Any) -> str:
    """Such a length, kept as it was typed."""
    millimetres(given)
    return text(given).strip()


def _spelt_number(given: str, units: tuple[str, ...]) -> float:
    found = _NUMBER.fullmatch(_plain(given))
    if not found or len(given) > 200:
        raise wrong("number", given)
    if spelling.fold(found[2]) not in units or (found[2] and not spelling.fold(found[2])):
        code = "error.length_unit" if units is _LENGTH_UNITS else "error.unit"
        raise ScenarioError(Reason(code, given=shown(given), unit=found[2]))
    if re.fullmatch(r"[+-]?[1-9]\d?,000", found[1]):
        raise ScenarioError(Reason("error.thousands", given=shown(given)))
    return float(found[1].replace(",", "."))


def degrees(least: float, most: float) -> Reader[float]:
    return number(least, most, _ANGLE_UNITS)


coordinate = number(-limits.LARGEST)
length = number(0.0)
size = number(limits.SMALLEST)
angle = degrees(-limits.LARGEST, limits.LARGEST)


def whole(least: int, most: int) -> Reader[int]:
    def read(given: Any) -> int:
        value = given
        if isinstance(given, str) and any(map(str.isdigit, given)):
            value = int(given) if re.fullmatch(r"\s*[0-9]{1,40}\s*", given, re.ASCII) else _spelt_number(given, ("",))
        integral = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
        if isinstance(value, bool) or not integral or not least <= value <= most:
            raise wrong("whole", given, least=least, most=most)
        return int(value)

    return read


seed = whole(0, 2**128)


def bearing(given: Any) -> float:
    """Degrees, or a point of the compass."""
    if isinstance(given, str) and not any(character.isdigit() for character in given):
        return 45.0 * _COMPASS.index(choice(_COMPASS, "bearing")(given))
    return angle(given)


def pair(reader: Reader[float]) -> Reader[Point]:
    def read(given: Any) -> Point:
        if isinstance(given, shapely.Point) and not given.is_empty:
            given = given.x, given.y
        if not isinstance(given, list | tuple | np.ndarray) or getattr(given, "ndim", 1) != 1:
            raise wrong("pair", given)
        if len(given) in (3, 4) and all(isinstance(part, Real) for part in given):
            raise ScenarioError(Reason("error.pair_comma", given=shown(given), count=len(given)))
        if len(given) != 2:
            raise wrong("pair", given)
        return reader(given[0]), reader(given[1])

    return read


def dimensions(reader: Reader[float]) -> Reader[Point]:
    """A width and a depth: a pair, or one string such as "40 x 80 mm"."""
    read_pair = pair(reader)

    def read(given: Any) -> Point:
        if isinstance(given, str) and len(sides := lengths.sides_of(given)) != 2:
            raise wrong("size", given)
        return read_pair(sides if isinstance(given, str) else given)

    return read


point = pair(coordinate)
extent = dimensions(size)


def path(given: Any) -> Path:
    typed = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(typed, str) or not typed.strip() or "\0" in typed:
        raise wrong("path", given)
    return Path(os.path.expanduser(typed))  # noqa: PTH111, as Path's own method raises on an unknown user


def listed(given: Any, limit: str) -> list[Any]:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping) or getattr(given, "ndim", 1) == 0:
        raise wrong("list", given)
    found = list(given)
    limits.hold(limit, len(found))
    return found


def each(reader: Reader[T], limit: str) -> Reader[tuple[T, ...]]:
    """A list. One piece of text stands for a list of one."""

    def read(given: Any) -> tuple[T, ...]:
        faults, values = Faults(), []
        for index, item in enumerate([given] if isinstance(given, str) else listed(given, limit)):
            with faults.at(index):
                values.append(reader(item))
        faults.raise_any()
        return tuple(values)

    return read


def optional(reader: Reader[T]) -> Reader[T | None]:
    return lambda given: None if given is None else reader(given)


def keyed(given: Any, key_reader: Reader[str], faults: Faults) -> dict[str, Any]:
    """A table with its keys read. Two spellings of one key are a fault, as one would be lost."""
    if not isinstance(given, Mapping):
        raise wrong("table", given)
    found: dict[str, Any] = {}
    for typed, value in given.items():
        with faults.at(str(typed)):
            key = key_reader(typed)
            if key in found:
                raise ScenarioError(Reason("error.key_twice", key=key))
            found[key] = value
    return found


def table(given: Any, known: Mapping[str, Reader[Any]], required: Iterable[str], faults: Faults) -> dict[str, Any]:
    """Those fields of a table that can be read. What is wrong with the others goes to `faults`."""
    before = len(faults.found)
    typed = keyed(given, choice(known, "key"), faults)
    misspelt = {dict(fault.why.facts).get("guess") for fault in faults.found[before:]}
    fields = {}
    for key, value in typed.items():
        with faults.at(key):
            fields[key] = known[key](value)
    for key in required:
        if key not in typed and key not in misspelt:
            faults.add(Reason("error.missing", key=key))
    return fields
