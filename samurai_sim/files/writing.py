"""Values to TOML text. A length stays in the real unit that it was typed in, for as long as that loads back equal."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from samurai_sim.model import lengths, readers
from samurai_sim.model.lengths import Converted
from samurai_sim.words.errors import ScenarioError

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_UNSAFE = re.compile('["\\\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]')

_NUMBER_AND_UNIT = re.compile(r"(.*\d[.,]?)(\D+)")


def block(word: str, fields: Mapping[str, Any]) -> str:
    return f"[[{word}]]\n" + pairs(fields)


def section(word: str, options: Mapping[str, Any]) -> str:
    """A table such as `[rules]`, with a line for each entry of the tables in it."""
    lines = [f"[{word}]\n"]
    for option, value in options.items():
        if isinstance(value, Mapping):
            lines += [f"{option}.{pair(key, entry)}" for key, entry in value.items()]
        else:
            lines.append(pair(option, value))
    return "".join(lines)


def pairs(fields: Mapping[str, Any]) -> str:
    return "".join(pair(key, value) for key, value in as_typed(fields).items())


def pair(key: str, value: Any) -> str:
    return f"{key_text(key)} = {value_text(value)}\n"


def key_text(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _string(key)


def value_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return repr(value).removesuffix(".0")
    if isinstance(value, str):
        return (
            '"""\n' + "\n".join(_string(line)[1:-1] for line in value.split("\n")) + '"""'
            if "\n" in value
            else _string(value)
        )
    if isinstance(value, Mapping):
        return "{ " + ", ".join(pair(key, entry).rstrip("\n") for key, entry in value.items()) + " }" if value else "{}"
    return "[" + ", ".join(map(value_text, value)) + "]"


def _string(text: str) -> str:
    return '"' + _UNSAFE.sub(lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04X}"), text) + '"'


def holding(value: Any, ud_mm: float | None) -> Any:
    """The value, having forgotten how a length was typed where that no longer gives it."""
    return _with_lengths(value, lambda length: length if length.holds_under(ud_mm) else float(length))


def as_typed(value: Any) -> Any:
    return _with_lengths(value, lambda length: length.typed)


def like(old: Any, new: Any, ud_mm: float | None) -> Any:
    """A new length in the unit of the one that it replaces, if a few decimals give it exactly."""
    if isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new):
        return tuple(like(before, after, ud_mm) for before, after in zip(old, new, strict=True))
    typed = isinstance(old, Converted) and _NUMBER_AND_UNIT.fullmatch(old.typed)
    if not typed or ud_mm is None or type(new) is not float or not (unit := lengths.unit_of(typed[2].strip())):
        return new
    number = f"{new * ud_mm / lengths.MILLIMETRES[unit]:.4f}".rstrip("0").rstrip(".")
    with suppress(ScenarioError), lengths.scaled(ud_mm):
        if (real := readers.coordinate(number.replace(".", "," if "," in typed[1] else ".") + typed[2])) == new:
            return real
    return new


def as_one_size(sides: Any) -> Any:
    """Two lengths in one unit as "40 x 80 mm"."""
    typed = [_NUMBER_AND_UNIT.fullmatch(getattr(side, "typed", "")) for side in sides]
    match typed:
        case [re.Match() as width, re.Match() as depth] if width[2] == depth[2]:
            return f"{width[1]} x {depth[0]}"
    return sides


def _with_lengths(value: Any, change: Callable[[Converted], Any]) -> Any:
    if isinstance(value, Mapping):
        return {key: _with_lengths(entry, change) for key, entry in value.items()}
    if isinstance(value, tuple):
        return tuple(_with_lengths(item, change) for item in value)
    return change(value) if isinstance(value, Converted) else value
