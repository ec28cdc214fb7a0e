"""The panel of the rules: every value with its mark, and the designer's own troops, weapons, kinds and orders."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.rulebook import typed_rule
from samurai_sim.editing.sharing import TABLE, Origins, Sharing, address_of
from samurai_sim.model.entries import CATALOGUES, COVERS, CUSTOM, SYMBOLS
from samurai_sim.model.marks import Setting
from samurai_sim.model.rules import WORDINGS, Rules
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
from samurai_sim.studio.origins import origin, scope
from samurai_sim.studio.special_form import special_rules
from samurai_sim.views.questions import still_open
from samurai_sim.views.rules import LENGTHS, rule_label
from samurai_sim.words.reasons import language, phrasing, say, term
from samurai_sim.words.spelling import squash

_SECTIONS = {
    "sizes": ("ud", "bases", "max_bases", "min_terrain_diameter"),
    "dice": ("hit_on", "fumble_on", "cover", "hits_per_base"),
}
"""Any other option is one of shooting."""
_UNMARKED = ("label", "symbol")
"""They say how an entry is shown, and are nobody's rule."""
_NOT_OF_A_SHOT = (
    "ud",
    "max_bases",
    "min_terrain_diameter",
    "move",
    "moves",
    "avoids_terrain",
    *_UNMARKED,
    "hits_per_base",
    "melee_dice",
    "cost",
)


def rules(sharing: Sharing, prefix: str) -> Tag:
    # Rules that are equal may differ in their marks, so they are told apart by identity.
    scenario, origins = sharing.editor.scenario, sharing.origins
    form = _Form(scenario.rules, origins, prefix, bool(sharing.game), scenario)
    panel = _panel(form, (id(scenario.rules), language(), phrasing()))
    return tag("div", "", scope(sharing, "rules"), stack(questions_button(sharing.shared_rules)), panel)


def questions_button(rules: Rules) -> Tag:
    return button(say("questions.button", left=len(still_open(rules))), request("open_questions"))


def control_of(rules: Rules, setting: Setting, **attributes: object) -> Tag:
    """The list or the field in which a value is changed."""
    send = request("set_rule", path=setting.path)
    if options := _options(rules, setting):
        value = str(setting.value).lower() if isinstance(setting.value, bool) else setting.value or ""
        return choice(value, options, send)
    return text(typed_rule(rules, setting), send, **attributes)


@dataclass(frozen=True)
class _Form:
    rules: Rules
    origins: Origins
    prefix: str
    in_a_game: bool
    scenario: Scenario = dataclasses.field(compare=False)


@lru_cache(4)
def _panel(form: _Form, wording: object) -> Tag:
    rules = form.rules
    grouped: dict[str, list[Setting]] = {name: [] for name in ("shooting", *_SECTIONS, *CATALOGUES)}
    for setting in (each for each in rules.settings() if each.path[0] not in ("special", "decided")):
        first = setting.path[0]
        section = next((name for name, keys in _SECTIONS.items() if first in keys), "shooting")
        grouped[first if first in CATALOGUES else section].append(setting)
    sections = (
        fold(
            say(f"studio_rule.{name}_section"),
            _entries(form, name, settings) if name in CATALOGUES else _settings(form, settings),
        )
        for name, settings in grouped.items()
    )
    marks = (
        tag("p", "note", _mark(mark), f" {say(f'studio_mark.{mark}')}") for mark in ("book", "reading", "house", CUSTOM)
    )
    own = note(say("studio.own_functions", stages=tuple(rules.own))) if rules.own else None
    symbols = (tag("option", "", term("studio_symbol", symbol), value=symbol) for symbol in SYMBOLS)
    listed = tag("datalist", "", *symbols, id=f"{form.prefix}symbols")
    return tag("div", "", special_rules(form.scenario, form.origins), *sections, stack(*marks, own), listed)


def _entries(form: _Form, table: str, settings: list[Setting]) -> Tag:
    by_name: dict[str, list[Setting]] = {}
    for setting in settings:
        by_name.setdefault(setting.path[1], []).append(setting)
    entries = []
    for name, own in by_name.items():
        label, send = term(CATALOGUES[table].kind, name), request("remove_entry", table=table, name=name)
        where = origin(form.origins, address_of("rules", table, name), label)
        remove = (
            None if name in CATALOGUES[table].ours else stack(where, button(say("studio.remove", name=label), send))
        )
        entries.append(fold(label, _settings(form, own), remove, data_key=f"{table}.{squash(name)}"))
    naming = field(say(f"studio_rule.{table}_new"), text("", None, name="name"))
    adding = stack(row(naming, button(say("studio.add"), None)))
    return tag("div", "", *entries, tag("form", "", adding, data_send=request("add_entry", table=table)))


def _settings(form: _Form, settings: Iterable[Setting]) -> Tag:
    return stack(*(_setting(form, setting) for setting in settings))


def _setting(form: _Form, setting: Setting) -> Tag:
    path, shown = setting.path, typed_rule(form.rules, setting)
    label = with_unit(rule_label(path), shown) if path[-1] in LENGTHS else rule_label(path)
    hints = {"ud": say("studio.ud_example"), "symbol": say("studio.symbol_example")}
    hint = (hints | {"hits_per_base": say("playing.as_the_rules" if path[1:] else "playing.no_casualties")}).get(
        path[-1]
    )
    control = control_of(form.rules, setting, placeholder=hint, list=path[-1] == "symbol" and f"{form.prefix}symbols")
    marked = path[-1] not in _UNMARKED and (
        setting.value is not None or path[-1] not in ("ud", "hits_per_base", "cost")
    )
    entry = field(label, control, beside=_mark(setting.mark) if marked else None)
    return tag("div", "rule", entry, *_beside(form, path, label), data_rule=".".join(path))


def _beside(form: _Form, path: tuple[str, ...], label: str) -> tuple[Tag, Tag]:
    """The button that takes a value back, and the line under it. An own entry has one such line for all its values."""
    origins, address = form.origins, address_of("rules", *path)
    ours, where = len(path) < 3 or path[1] in CATALOGUES[path[0]].ours, origins.of(address)
    overrides = where == TABLE and address[:3] in origins.shared
    changed = (ours and where) or overrides
    reset = icon_button("undo", say("studio.reset", what=label), request("reset_rule", path=path))
    huntable = form.in_a_game and path[-1] not in _NOT_OF_A_SHOT and (changed or address in origins.unsaved)
    hunt = button(say("hunting.where"), request("hunt", path=path), title=label) if huntable else None
    return (
        reset if changed and (where == TABLE or "rules" in origins.editable) else tag("span"),
        origin(origins, address, label, hunt) if changed else tag("div", "origin", hunt),
    )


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
