"""The two ways to write a scenario: by revising the text that it came from, or afresh."""

import math
import os
from collections.abc import Iterable, Mapping
from typing import Any

from samurai_sim.files import matching, syntax, writing
from samurai_sim.files.contents import SHARED_FILES, Contents, changes
from samurai_sim.files.loading import KEYS
from samurai_sim.files.patching import Patch
from samurai_sim.files.text_map import comments_in
from samurai_sim.model import lengths, readers
from samurai_sim.model.assembling import LISTS
from samurai_sim.model.faults import Faults
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import FORMAT, Scenario, Source
from samurai_sim.model.values import Fields

_THINGS = ("formations", "terrain", "zones")


def revised(source: Source, contents: Contents) -> str:
    """The source's text, changed only where it would not read as the scenario now is."""
    ud_mm = contents.scenario.rules.ud_mm
    patch = Patch(source.text, ud_mm)
    typed = readers.keyed(syntax.parse(patch.text).data, readers.choice(KEYS, "key"), Faults())
    # With no `ud` left, one that no designer has chosen makes every real length come out wrong, and so be rewritten.
    with lengths.scaled(ud_mm or 10 * math.pi):
        patch.put((), _head(typed, contents), contents.head())
        _put_sections(patch, typed, contents)
        _put_lists(patch, typed, contents, source)
    return patch.result()


def fresh(contents: Contents) -> str:
    """A whole new text. The comments of any source are kept at its top."""
    scenario = contents.scenario
    head = {key: value for key, value in contents.head().items() if value is not None}
    sections = {
        "rules": changes(contents.rules(contents.shared_rules()), contents.rules(scenario.rules.stated())),
        "style": changes(contents.style(contents.shared_style()), contents.style(scenario.style)),
    }
    parts = [
        writing.pairs({"format": FORMAT, **head}),
        *(writing.section(word, table) for word, table in sections.items() if table),
        *(writing.block(word, entry) for key, (word, _, _) in LISTS.items() for entry in _entries(contents, key)),
    ]
    old = scenario.source.text if scenario.source else ""
    return syntax.saved_like(old, comments_in(syntax.tidy(old)) + "\n".join(parts))


def _head(typed: Fields, contents: Contents) -> Fields:
    """The keys at the top of the text. The name of a shared file stands while it leads to that file."""
    old = {
        key: Scenario.readers()[key](typed.get(key, Scenario.defaults()[key])) for key in ("title", "notes", "table")
    }
    for key in typed.keys() & SHARED_FILES:
        leads_to = os.path.realpath(contents.folder / typed[key].replace("\\", "/"))
        stands = key in contents.shared and leads_to == os.path.realpath(contents.shared[key])
        old[key] = contents.head()[key] if stands else typed[key]
    return {key: value or None for key, value in old.items()}


def _put_sections(patch: Patch, typed: Fields, contents: Contents) -> None:
    scenario, below = contents.scenario, contents.shared_rules()
    old_rules, new_rules = Rules.layered(below, typed.get("rules", {}), Faults()), scenario.rules.stated()
    old_style = contents.shared_style().changed(typed.get("style", {}))
    sections: dict[str, Iterable[Fields]] = {
        "rules": map(contents.rules, (old_rules, new_rules, below)),
        "style": map(contents.style, (old_style, scenario.style, contents.shared_style())),
    }
    for word, (old, new, shared) in sections.items():
        followed = shared if contents.follows and f"{word}_file" in contents.shared else {}
        patch.put_section(word, changes(new, old), _left_to(followed, changes(old, new)))


def _left_to(shared: Mapping[str, Any], wanted: Mapping[str, Any]) -> Fields:
    """A value that goes back to the shared file's is no longer stated, so that it follows that file again."""
    left = dict(wanted)
    for key in wanted.keys() & shared.keys():
        if isinstance(wanted[key], Mapping):
            left[key] = _left_to(shared[key], wanted[key])
        elif wanted[key] == shared[key]:
            left[key] = None
    return left


def _put_lists(patch: Patch, typed: Fields, contents: Contents, source: Source) -> None:
    before = {
        key: [contents.entry(kind.read(entry)) for entry in typed.get(word, ())]
        for key, (word, kind, _) in LISTS.items()
    }
    became = matching.fates((thing["name"] for key in _THINGS for thing in before[key]), source.renames)
    for key, (word, kind, _) in LISTS.items():
        old, new = before[key], _entries(contents, key)
        if "name" in kind.readers():
            pairs = matching.by_name(old, new, became if key in _THINGS else {})
        else:
            pairs = matching.by_content(old, new, became)
        for now, was in pairs.items():
            new[now] = _restated(old[was], kind.defaults()) | new[now]
        patch.put_entries(word, old, new, pairs)


def _entries(contents: Contents, key: str) -> list[Fields]:
    scenario = contents.scenario
    return [writing.holding(contents.entry(entry), scenario.rules.ud_mm) for entry in getattr(scenario, key)]


def _restated(old: Fields, defaults: dict[str, Any]) -> Fields:
    """A facing or an order that goes back to its default keeps its line, and so its comment."""
    return {key: defaults[key] for key in old if isinstance(defaults.get(key), float | str)}
