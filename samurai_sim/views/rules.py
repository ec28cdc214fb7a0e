"""The rules, each value with its mark: their words and their JSON."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from samurai_sim.files.writing import value_text
from samurai_sim.geometry.tolerance import at_most
from samurai_sim.model.entries import CATALOGUES
from samurai_sim.model.marks import Setting
from samurai_sim.model.rules import WORDINGS, Rules
from samurai_sim.views.registry import present
from samurai_sim.views.report import Record, Report, fields, table
from samurai_sim.views.special import idle_lines, part_label, told
from samurai_sim.words.reasons import number, printable, say, term

LENGTHS = ("range", "move", "base", "foot", "mounted", "min_terrain_diameter")
"""The keys whose values are lengths or sizes, unless they are yes or no."""
_UNLESS_STATED = (("label",), ("symbol",), ("cost",), ("hits_per_base",))
"""The keys of an entry that are listed only once they have a value."""


def _value_text(setting: Setting) -> str:
    """A value as a file takes it. A real length is given as it was typed, and then in UD."""
    if setting.value is None:
        return say("rules.unset") if setting.path in (("ud",), ("hits_per_base",)) else value_text("none")
    if setting.typed is None or setting.typed == setting.value:
        return printable(value_text(_in_ud(setting.value)))
    return printable(f"{value_text(setting.typed)} = {value_text(_in_ud(setting.value))} UD")


def _in_ud(value: Any) -> Any:
    return (
        tuple(map(_in_ud, value))
        if isinstance(value, tuple)
        else round(value, 6)
        if isinstance(value, float)
        else value
    )


def rule_label(path: Sequence[str]) -> str:
    """What a form calls a value, under its entry's heading."""
    return term("studio_rule", "_".join(path[::2] if len(path) == 3 else path))


def rule_name(path: Sequence[str]) -> str:
    """The same, where no heading names its entry: "teppo, Range"."""
    if path[0] == "special":
        return ", ".join([say("special.named", name=path[1]), *([part_label(path[2:])] if path[2:] else [])])
    if path[0] == "decided":
        return say("questions.reason_for", question=term("open_question", path[1]))
    return ", ".join([*([term(CATALOGUES[path[0]].kind, path[1])] if len(path) == 3 else []), rule_label(path)])


def rule_value(path: Sequence[str], value: Any) -> str:
    """A value in a form's words."""
    key = path[-1]
    if value is None:
        return say("form.nothing")
    if isinstance(value, bool):
        return say("studio.yes" if value else "studio.no")
    if isinstance(value, tuple):
        return say("studio.size", width=float(value[0]), depth=float(value[1]))
    if key == "corridor_angle":
        return say("form.degrees", value=float(value))
    if not isinstance(value, str):
        return say("rules.length", value=float(value)) if key in LENGTHS else number(value, 6)
    if key in WORDINGS:
        return term("studio_wording", f"{key}_{value}")
    return term(key, value) if key in ("cover", "weapon") else printable(value)


def _crowded(rules: Rules) -> bool:
    return bool(rules.min_terrain_diameter) and not at_most(rules.smallest_piece, rules.min_terrain_diameter)


def _rules_report(rules: Rules) -> Report:
    rows = [
        (printable(".".join(rules.typed_path(s.path))), _value_text(s), f"[{term('mark', s.mark)}]")
        for s in rules.settings()
        if s.path[0] not in ("special", "decided") and (s.path[2:] not in _UNLESS_STATED or s.typed is not None)
    ]
    notes = [
        say("special.listed" if rule.on else "special.listed_off", name=name, rule=told(rule, rules))
        for name, rule in rules.special.items()
    ]
    notes += idle_lines(rules, rules.special)
    notes += [
        say("form.named", name=rule_name(("decided", key)), why=" ".join(why.split()) or say("questions.no_reason"))
        for key, why in rules.decided.items()
    ]
    notes += [
        say("rules.own", stage=stage, name=getattr(f, "__name__", type(f).__name__)) for stage, f in rules.own.items()
    ]
    if _crowded(rules):
        sizes = {"least": rules.min_terrain_diameter, "needed": ceil(round(100 * rules.smallest_piece, 6)) / 100}
        notes.append(say("rules.crowded", bases=rules.max_bases, **sizes))
    marks = [say(f"rules.{mark}") for mark in ("book", "reading", "house", "custom")]
    return Report(say("rules.title"), table("option value mark", "lll", rows), marks, notes)


def _rules_record(rules: Rules) -> Record:
    values = {".".join(setting.path): fields(setting, "value mark") for setting in rules.settings()}
    return {"rules": values, "own": list(rules.own), "smallest_piece": round(rules.smallest_piece, 9)}


present(Rules, report=_rules_report, record=_rules_record)
