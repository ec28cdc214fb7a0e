"""A variant of the rules: what it makes of a table, and what it is called."""

from collections.abc import Iterator, Mapping
from typing import Any

from samurai_sim.model import readers
from samurai_sim.model.faults import Faults
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.statements import Stated, keyed_path, leaves
from samurai_sim.rulings.stages.own import quoted
from samurai_sim.words import spelling
from samurai_sim.words.errors import KeyPath

Variant = Mapping[str, Any] | Rules

ALL = ("all", "toutes")
"""What asks a comparison for every wording."""


def varied(scenario: Scenario, variant: Variant) -> Scenario:
    """A table of options goes on top of the scenario's. Whole rules replace them, but for its own troops and such."""
    if isinstance(variant, Rules):
        return scenario.replace(rules=variant.as_variant_of(scenario.rules))
    faults = Faults()
    options = readers.keyed(variant, readers.name, faults)
    faults.raise_any()
    return scenario.with_rules(**options)


def left_in_force(rules: Rules, options: Stated) -> dict[str, Any]:
    """What the rules state and the options laid on them do not, by dotted key."""

    def key(path: KeyPath) -> tuple[str, ...]:
        return tuple(spelling.squash(str(part)) for part in keyed_path(path))

    restated = set(map(key, leaves(options)))
    stated = leaves(rules.stated()).items()
    return {".".join(map(str, path)): value for path, value in stated if key(path) not in restated and value != {}}


def one_at_a_time(rules: Rules, choices: Mapping[str, tuple[Any, ...]]) -> dict[str, Variant]:
    """A variant for each of the choices that these rules do not follow, by its label."""
    others = ({key: value} for key, values in choices.items() for value in values if value != getattr(rules, key))
    return {label_of(variant): variant for variant in others}


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Two nested tables as one, at every depth."""
    table = dict(base)
    for key, value in changes.items():
        both = isinstance(value, Mapping) and isinstance(table.get(key), Mapping)
        table[key] = merged(table[key], value) if both else value
    return table


def label_of(variant: Variant) -> str:
    """A variant as `--set` would take it, such as `sight=any`, with own functions in their own words."""
    table = variant.everything_stated() if isinstance(variant, Rules) else variant
    own = table["own"] if isinstance(table.get("own"), Mapping) else {}
    functions = [
        f"“{quoted(each).rstrip('.')}” ({stage})" if each else f"own.{stage}=none" for stage, each in own.items()
    ]
    return ", ".join([*_settings({key: table[key] for key in table if key != "own"}), *functions]) or "Rules()"


def typed(value: Any) -> str:
    """A value much as it would be typed. A function goes by its name."""
    if isinstance(value, Mapping):
        return ", ".join(_settings(value))
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(typed, value))}]"
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.12g}"
    return getattr(value, "__name__", type(value).__name__) if callable(value) else str(value)


def _settings(table: Mapping[str, Any], under: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _settings(value, f"{under}{key}.")
        else:
            yield f"{under}{key}={typed(value)}"
