"""Reading the parts of a scenario in the order in which they depend on each other: rules, style, then the table."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from samurai_sim.model import lengths, limits, readers
from samurai_sim.model.diagram import Diagram
from samurai_sim.model.faults import Faults
from samurai_sim.model.formation import Formation
from samurai_sim.model.layout import layouts_under
from samurai_sim.model.readers import Reader
from samurai_sim.model.rules import DEFAULT_RULES, Rules
from samurai_sim.model.script import Expect, Step
from samurai_sim.model.statements import Stated, leaves, nested
from samurai_sim.model.style import DEFAULT_STYLE, Style, per_ud
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.model.values import Fields, Value
from samurai_sim.words import spelling
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

# The lists of a scenario: the attribute, then the file's word for one entry, its type and its limit.
LISTS: dict[str, tuple[str, type[Value], str]] = {
    "terrain": ("terrain", Terrain, "pieces"),
    "zones": ("zone", Zone, "zones"),
    "formations": ("formation", Formation, "formations"),
    "expects": ("expect", Expect, "expects"),
    "steps": ("step", Step, "steps"),
    "figures": ("figure", Diagram, "figures"),
}

Overlay = Callable[[Stated], Stated]
"""Further statements on top of a scenario's own rules, such as the command line's."""


@dataclass(frozen=True)
class Included:
    """A rules file or a style file, once it has been read. `content` is None if it could not be."""

    path: Path
    content: Stated | Style | None
    text: str = ""


def assembled(given: Fields, known: Mapping[str, Reader[Any]], overlay: Overlay | None, faults: Faults) -> Fields:
    """The fields of a scenario. In `given`, `rules_file` and `style_file` are `Included` or None."""
    rules, ud_mm = _rules(given["rules_file"], given["rules"], overlay, faults)
    fields: Fields = {"rules": rules, "style": _style(given["style_file"], given["style"], faults)}
    if rules:
        with faults.at("style", "units"):
            per_ud(fields["style"].units, rules.ud_mm)
    checks = checks_under(rules)
    with lengths.scaled(ud_mm):
        for key in ("title", "notes", "table"):
            with faults.at(key):
                fields[key] = known[key](given[key])
        for key, (_, kind, limit) in LISTS.items():
            # Figures have names of their own, apart from those of the things on the table.
            own = checks | {"name": checks_under(None)["name"]} if kind is Diagram else checks
            with faults.at(key):
                fields[key] = readers.each(_entry_reader(kind, own), limit)(given[key])
    return fields


def checks_under(rules: Rules | None) -> dict[str, Callable[[Any], object]]:
    """What a scenario asks of its entries: a free name, room for their points, and words that its rules define."""
    taken: set[str] = set()
    spent: Counter[str] = Counter()

    def claim(name: str) -> None:
        if name in taken:
            raise ScenarioError(Reason("error.duplicate", name=name))
        taken.add(name)

    def spend(limit: str, points: int) -> None:
        spent[limit] += points
        limits.hold(limit, spent[limit] if points else 0)

    # Points are counted before any shape is built from them.
    checks: dict[str, Callable[[Any], object]] = {
        "name": claim,
        "polygon": lambda ring: spend("table_points", len(ring)),
        "holes": lambda rings: spend("table_points", sum(map(len, rings))),
        "strip": lambda strip: spend("table_strip_points", len(strip["through"])),
    }
    if rules is None:
        return checks
    return checks | {
        "ranks": layouts_under(rules),
        "kind": rules.terrain.__getitem__,
        "order": rules.orders.__getitem__,
    }


def _entry_reader(kind: type[Value], checks: Mapping[str, Any]) -> Reader[Value]:
    relevant = {key: check for key, check in checks.items() if key in kind.readers()}
    return lambda entry: kind.read(entry, **relevant)


def _rules(
    file: Included | None, given: Any, overlay: Overlay | None, faults: Faults
) -> tuple[Rules | None, float | None]:
    """The rules, or None if too little of them can be read to check the table by; and the table's own UD."""
    if not file and not overlay and isinstance(given, Rules | None):
        rules = given or DEFAULT_RULES
        return rules, rules.ud_mm
    below, inner = file.content if file else {}, Faults()
    assert not isinstance(below, Style)
    stated = below or {}
    with faults.at("rules"):
        stated = Rules.layered(stated, {} if given is None else given, inner)
        inner.raise_any()
    # A flag's `ud` converts the table's lengths only if the files have none.
    ud = stated.get("ud")
    if overlay:
        with faults.at():
            stated = overlay(stated)
    ud = ud or stated.get("ud")
    unsettled = below is None or any(spelling.fold(str(fault.path[0])) == "ud" for fault in inner.found if fault.path)
    if unsettled:  # whatever else seemed wrong might only be an echo of that
        return None, lengths.UNSETTLED
    return _as_far_as_they_go(stated, faults), readers.millimetres(ud) if ud else None


def _as_far_as_they_go(stated: Stated, faults: Faults) -> Rules | None:
    """Rules without the statements that clash, so that the rest of the scenario can still be checked."""
    try:
        return Rules.from_stated(stated)
    except ScenarioError as error:
        faults.note(error, ("rules",))
        clashing = {"hit_on", "fumble_on", "weapon"}
    with suppress(ScenarioError):
        return Rules.from_stated(nested({path: v for path, v in leaves(stated).items() if path[-1] not in clashing}))
    return None


def _style(file: Included | None, given: Any, faults: Faults) -> Style:
    below = file.content if file and isinstance(file.content, Style) else DEFAULT_STYLE
    if given is None or (isinstance(given, Style) and not file):
        return given or below
    with faults.at("style"):
        return below.changed(given)
    return below
