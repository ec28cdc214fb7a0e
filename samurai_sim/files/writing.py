"""Values to TOML text."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import FORMAT, LISTS, Scenario
from samurai_sim.model.values import Value

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_UNSAFE = re.compile('["\\\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]')


def document(scenario: Scenario, folder: Path, base: Rules) -> str:
    """A whole file for that folder, stating only the rules that differ from `base`."""
    head = {"format": FORMAT, **{key: value for key, value in top_fields(scenario, folder).items() if value}}
    sections = ["".join(pair(key, value) for key, value in head.items())]
    if rules := scenario.rules.differences(base):
        sections.append("[rules]\n" + "".join(rule_lines(rules)))
    sections += [block(word, entry) for key, (word, _, _) in LISTS.items() for entry in getattr(scenario, key)]
    return "\n".join(sections)


def top_fields(scenario: Scenario, folder: Path) -> dict[str, Any]:
    rules_file = scenario.rules_file and _relative(scenario.rules_file, folder)
    return {"title": scenario.title, "notes": scenario.notes, "table": scenario.table, "rules_file": rules_file}


def block(word: str, entry: Value) -> str:
    return f"[[{word}]]\n" + "".join(pair(key, value) for key, value in entry.stated().items())


def rule_lines(rules: Mapping[str, Any]) -> Iterator[str]:
    for option, value in rules.items():
        if isinstance(value, Mapping):
            yield from (f"{option}.{pair(key, entry)}" for key, entry in value.items())
        else:
            yield pair(option, value)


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


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(os.path.realpath(path.parent), os.path.realpath(folder)), path.name).as_posix()
    except ValueError:  # on another Windows drive
        return path.as_posix()
