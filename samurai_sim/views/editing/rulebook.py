"""Editing a scenario's rules: one value at a time, and the designer's own troops, weapons, kinds and orders."""

from collections.abc import Mapping, Sequence
from typing import Any

from samurai_sim.files.loading import load_rules
from samurai_sim.model import readers
from samurai_sim.model.formation import troops_in
from samurai_sim.model.rules import DEFAULT_RULES, Rules, Setting
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.values import Named
from samurai_sim.words import spelling
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, number

RulePath = str | Sequence[str]
"""The keys that lead to a value, in a list or joined by dots."""

_PLAIN = {"troops": "ashigaru_yari", "weapons": "teppo", "terrain": "field", "orders": "standard"}
"""The tables that take new entries, each with the one that a new entry copies."""
_LOOKS = ("label", "symbol")
"""What tells entries apart, and so is not copied."""


def typed_rule(rules: Rules, setting: Setting) -> str:
    """A value as one would type it. A real length is as it was typed."""
    stated = _found(rules.stated(), setting.path)
    return _typed(setting.value if stated is None or setting.value is None else stated)


def with_rule(scenario: Scenario, path: RulePath, typed: Any) -> Scenario:
    """With one value stated. An empty box takes the statement back, or for a troop's weapon means none."""
    keys = _keys(scenario.rules, path)
    if isinstance(typed, str) and not typed.strip() and keys[-1] != "weapon":
        return without_rule(scenario, keys)
    for key in reversed(keys):
        typed = {key: typed}
    return scenario.with_rules(**typed)


def without_rule(scenario: Scenario, path: RulePath) -> Scenario:
    """With one value back to what the rules file says, or else to ours."""
    return _without(scenario, _keys(scenario.rules, path))


def with_entry(scenario: Scenario, table: str, name: str, like: str | None) -> Scenario:
    table, name, rules = readers.choice(_PLAIN, "key")(table), readers.name(name), scenario.rules
    entries = getattr(rules, table)
    if name in entries:
        raise ScenarioError(Reason("editor.entry_exists", name=name))
    model = spelling.match(like or _PLAIN[table], entries) or entries[like]
    copied = {key: value for key, value in entries[model].fields().items() if key not in _LOOKS}
    return scenario.with_rules(**{table: {name: copied}})


def without_entry(scenario: Scenario, table: str, name: str) -> Scenario:
    table = readers.choice(_PLAIN, "key")(table)
    key = readers.choice(getattr(scenario.rules, table))(name)
    if key in list(getattr(_base(scenario), table)):
        raise ScenarioError(Reason("editor.entry_fixed", name=key))
    if users := _users(scenario, table, key):
        raise ScenarioError(Reason("editor.entry_used", name=key, users=tuple(users[:5])))
    return _without(scenario, (table, key))


def _users(scenario: Scenario, table: str, key: str) -> list[str]:
    if table == "troops":
        return [each.name for each in scenario.formations if any(key in troops_in(rank) for rank in each.ranks)]
    if table == "weapons":
        return [name for name, troop in scenario.rules.troops.items() if troop.weapon == key]
    return [piece.name for piece in scenario.terrain if table == "terrain" and piece.kind == key]


def _keys(rules: Rules, path: RulePath) -> tuple[str, ...]:
    paths = {".".join(setting.path): setting.path for setting in rules.settings()}
    return Named(paths, "key")[".".join(readers.each(readers.name, "nesting")(path))]


def _base(scenario: Scenario) -> Rules:
    return load_rules(scenario.rules_file) if scenario.rules_file else DEFAULT_RULES


def _without(scenario: Scenario, keys: Sequence[str]) -> Scenario:
    stated = _pruned(scenario.rules.stated(), keys)
    return scenario.replace(rules=_base(scenario).changed({**stated, "own": dict(scenario.rules.own)}))


def _pruned(table: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    first, *rest = keys
    found = spelling.match(first, table)
    return {
        key: _pruned(value, rest) if key == found else value for key, value in table.items() if rest or key != found
    }


def _found(table: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        table = table.get(spelling.match(key, table)) if isinstance(table, Mapping) else None
    return table


def _typed(value: Any) -> str:
    if isinstance(value, tuple | list):
        return " x ".join(map(_typed, value))
    if isinstance(value, float):
        return number(value, 6)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
