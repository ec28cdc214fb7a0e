"""Editing a scenario's rules: one value at a time, and the designer's own troops, weapons, kinds and orders."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from samurai_sim.editing.fields import meant
from samurai_sim.model import readers
from samurai_sim.model.entries import CATALOGUES
from samurai_sim.model.formation import troops_in
from samurai_sim.model.marks import Setting
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.statements import Stated, leaves, nested
from samurai_sim.model.values import Named
from samurai_sim.views.rules import LENGTHS
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, number, phrased, phrasing, say, term

RulePath = str | Sequence[str]
"""The keys that lead to a value, in a list or joined by dots."""

_PLAIN = {"troops": "ashigaru_yari", "weapons": "teppo", "terrain": "field", "orders": "standard"}
"""The tables that take new entries, each with the one that a new entry copies."""
_LOOKS = ("label", "symbol")
"""What tells entries apart, and so is not copied."""


def typed_rule(rules: Rules, setting: Setting) -> str:
    """A value as one would type it. A length is in the units in force or, if that is UD, as it was typed."""
    value, units = setting.value, phrasing()
    if setting.path[-1] in LENGTHS and not isinstance(value, bool) and units.unit != "UD":
        scaled = tuple(each * units.per_ud for each in (value if isinstance(value, tuple) else [value]))
        return f"{_typed(scaled)} {term('unit', units.unit)}"
    return _typed(value if setting.typed is None or value is None else setting.typed)


def with_rule(scenario: Scenario, path: RulePath, typed: Any) -> Scenario:
    """With one value stated. A bare length is in the unit that its field shows."""
    keys = keys_of(scenario.rules, path)
    setting = next(each for each in scenario.rules.settings() if each.path == keys)
    if keys[-1] in (*LENGTHS, "ud") and not isinstance(setting.value, bool):
        with phrased(scenario.phrasing):
            shown = typed_rule(scenario.rules, setting)
        # What the field shows may lack some digits of the length, or be in another unit.
        typed = (setting.typed or setting.value) if typed == shown else meant(typed, shown)
    if keys[-1] in ("hits_per_base", "cost") and not str(typed).strip():
        typed = None  # an emptied field takes it back
    for key in reversed(keys):
        typed = {key: typed}
    return scenario.with_rules(**typed)


def with_entry(scenario: Scenario, table: str, name: str, like: str | None) -> Scenario:
    table, name, rules = readers.choice(_PLAIN, "key")(table), readers.name(name), scenario.rules
    entries = getattr(rules, table)
    if name in entries:
        raise ScenarioError(Reason("editor.entry_exists", name=name))
    catalogue, model = CATALOGUES[table], readers.choice(entries, CATALOGUES[table].kind)(like or _PLAIN[table])
    stated = rules.stated().get(table, {}).get(rules.typed_path((table, model))[1], {})
    copied = {key: value for key, value in {**catalogue.ours.get(model, {}), **stated}.items() if key not in _LOOKS}
    with suppress(ScenarioError):
        return scenario.with_rules(**{table: {name: copied}})
    # A name close to a known one is taken for a slip, unless its entry is whole.
    whole = {key: getattr(entries[model], key) for key in catalogue.essential}
    return scenario.with_rules(**{table: {name: whole | copied}})


def without_entry(scenario: Scenario, table: str, name: str) -> Scenario:
    table = readers.choice(_PLAIN, "key")(table)
    key = readers.choice(getattr(scenario.rules, table))(name)
    if key in CATALOGUES[table].ours or scenario.rules.typed_path((table, key))[1] in _from_file(scenario).get(
        table, ()
    ):
        raise ScenarioError(Reason("editor.entry_fixed", name=key))
    if users := users_of(scenario, table, key):
        raise ScenarioError(Reason("editor.entry_used", name=key, users=tuple(users[:5])))
    return _without(scenario, (table, key))


def users_of(scenario: Scenario, table: str, key: str) -> list[str]:
    """The names of what uses an entry of the rules."""
    special = (say("special.named", name=name) for name in rules_using(scenario.rules, table, key))
    return [*_things_using(scenario, table, key), *special]


def rules_using(rules: Rules, table: str, key: str) -> tuple[str, ...]:
    """The special rules that name it."""
    sorts = {"terrain": ("places", "kinds"), "orders": ("orders",)}.get(table, ("bases",))
    return tuple(name for name, rule in rules.special.items() if key in rule.words(*sorts))


def _things_using(scenario: Scenario, table: str, key: str) -> list[str]:
    if table == "troops":
        return [each.name for each in scenario.formations if any(key in troops_in(rank) for rank in each.ranks)]
    if table == "weapons":
        return [name for name, troop in scenario.rules.troops.items() if troop.weapon == key]
    if table == "orders":
        return [
            say(f"change_of.{word}", number=number, name=getattr(block, "name", ""))
            for word in ("expect", "step", "figure")
            for number, block in enumerate(getattr(scenario, f"{word}s"), start=1)
            if block.order == key
        ]
    return [piece.name for piece in scenario.terrain if piece.kind == key]


def keys_of(rules: Rules, path: RulePath) -> tuple[str, ...]:
    paths = {".".join(setting.path): setting.path for setting in rules.settings()}
    return Named(paths, "key")[".".join(readers.each(readers.name, "nesting")(path))]


def _from_file(scenario: Scenario) -> Stated:
    file = scenario.included("rules_file")
    return file.content if file and isinstance(file.content, dict) else {}


def _without(scenario: Scenario, keys: tuple[str, ...]) -> Scenario:
    gone = scenario.rules.typed_path(keys)
    kept = {
        path: value for path, value in leaves(scenario.rules.everything_stated()).items() if path[: len(gone)] != gone
    }
    return scenario.replace(rules=Rules.from_stated(nested(kept | leaves(_from_file(scenario)) | kept)))


def _typed(value: Any) -> str:
    if isinstance(value, tuple | list):
        return " x ".join(map(_typed, value))
    if isinstance(value, float):
        return number(value, 3)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
