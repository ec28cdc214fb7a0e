"""The panel of the rules: every value with its mark, and the designer's own troops, weapons, kinds and orders."""

from collections.abc import Iterable
from functools import lru_cache

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.rulebook import typed_rule
from samurai_sim.model.entries import CATALOGUES, COVERS, CUSTOM, SYMBOLS
from samurai_sim.model.marks import Setting
from samurai_sim.model.rules import DEFAULT_RULES, WORDINGS, Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.studio.controls import (
    button,
    choice,
    field,
    fold,
    icon_button,
    note,
    request,
    row,
    stack,
    text,
    with_unit,
    yes_or_no,
)
from samurai_sim.words.reasons import language, phrasing, say, term

_SECTIONS = {"sizes": ("ud", "bases", "max_bases", "min_terrain_diameter"), "dice": ("hit_on", "fumble_on", "cover")}
"""Any other option is one of shooting."""
_LENGTHS = ("range", "move", "base", "foot", "mounted", "min_terrain_diameter")
_UNMARKED = ("label", "symbol")
"""They say how an entry is shown, and are nobody's rule."""


def rules(scenario: Scenario, prefix: str) -> Tag:
    # Rules that are equal may differ in their marks, so they are told apart by identity.
    return _panel(scenario.rules, prefix, (id(scenario.rules), language(), phrasing()))


@lru_cache(4)
def _panel(rules: Rules, prefix: str, wording: object) -> Tag:
    grouped: dict[str, list[Setting]] = {name: [] for name in ("shooting", *_SECTIONS, *CATALOGUES)}
    for setting in rules.settings():
        first = setting.path[0]
        section = next((name for name, keys in _SECTIONS.items() if first in keys), "shooting")
        grouped[first if first in CATALOGUES else section].append(setting)
    sections = (
        fold(
            say(f"studio_rule.{name}_section"),
            _entries(rules, name, settings, prefix) if name in CATALOGUES else _form(rules, settings, prefix),
        )
        for name, settings in grouped.items()
    )
    marks = (
        tag("p", "note", _mark(mark), f" {say(f'studio_mark.{mark}')}") for mark in ("book", "reading", "house", CUSTOM)
    )
    own = note(say("studio.own_functions", stages=tuple(rules.own))) if rules.own else None
    symbols = (tag("option", "", term("studio_symbol", symbol), value=symbol) for symbol in SYMBOLS)
    return tag("div", "", *sections, stack(*marks, own), tag("datalist", "", *symbols, id=f"{prefix}symbols"))


def _entries(rules: Rules, table: str, settings: list[Setting], prefix: str) -> Tag:
    by_name: dict[str, list[Setting]] = {}
    for setting in settings:
        by_name.setdefault(setting.path[1], []).append(setting)
    entries = []
    for name, own in by_name.items():
        label, send = term(CATALOGUES[table].kind, name), request("remove_entry", table=table, name=name)
        ours = name in set(getattr(DEFAULT_RULES, table))
        remove = None if ours else stack(button(say("studio.remove", name=label), send))
        entries.append(fold(label, _form(rules, own, prefix), remove))
    naming = field(say(f"studio_rule.{table}_new"), text("", None, name="name"))
    adding = stack(row(naming, button(say("studio.add"), None)))
    return tag(
        "div", "", *entries, tag("form", "", adding, data_send=request("add_entry", table=table)), data_entries=table
    )


def _form(rules: Rules, settings: Iterable[Setting], prefix: str) -> Tag:
    return stack(*(_setting(rules, setting, prefix) for setting in settings))


def _setting(rules: Rules, setting: Setting, prefix: str) -> Tag:
    path, shown = setting.path, typed_rule(rules, setting)
    label = term("studio_rule", "_".join(path[::2] if len(path) == 3 else path))
    label = with_unit(label, shown) if path[-1] in _LENGTHS else label
    send = request("set_rule", path=path)
    if options := _options(rules, setting):
        value = str(setting.value).lower() if isinstance(setting.value, bool) else setting.value or ""
        control = choice(value, options, send)
    else:
        hint = {"ud": say("studio.ud_example"), "symbol": say("studio.symbol_example")}.get(path[-1])
        control = text(shown, send, placeholder=hint, list=path[-1] == "symbol" and f"{prefix}symbols")
    marked = path[-1] not in _UNMARKED and (setting.value is not None or path != ("ud",))
    reset = icon_button("undo", say("studio.reset", what=label), request("reset_rule", path=path))
    resettable = setting.mark == CUSTOM and (len(path) < 3 or path[1] in set(getattr(DEFAULT_RULES, path[0])))
    entry = field(label, control, beside=_mark(setting.mark) if marked else None)
    return tag("div", "rule", entry, reset if resettable else None, data_rule=".".join(path))


def _options(rules: Rules, setting: Setting) -> dict[str, str]:
    """What can be chosen, or nothing if the value is typed."""
    key = setting.path[-1]
    if isinstance(setting.value, bool):
        return yes_or_no()
    if key in WORDINGS and isinstance(setting.value, str):
        return {each: term("studio_wording", f"{key}_{each}") for each in WORDINGS[key]}
    if key == "weapon":
        return {"": say("studio.no_weapon"), **{name: term("weapon", name) for name in rules.weapons}}
    return {each: term("cover", each) for each in COVERS} if key == "cover" else {}


def _mark(mark: str) -> Tag:
    return tag("span", "mark", term("mark", mark), data_mark=mark, title=say(f"studio_mark.{mark}"))
