"""Values to TOML text."""

import re
from collections.abc import Mapping
from typing import Any

from samurai_sim.files import units

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_UNSAFE = re.compile('["\\\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]')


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
    return "".join(pair(key, value) for key, value in units.as_typed(fields).items())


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
