"""What a file is to say of a scenario, as plain tables in the designer's own spellings."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from samurai_sim.files import writing
from samurai_sim.files.loading import include
from samurai_sim.model.assembling import Included
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.statements import Stated
from samurai_sim.model.style import DEFAULT_STYLE, Style
from samurai_sim.model.values import Fields, Value

SHARED_FILES = ("rules_file", "style_file")

_TABLE_OF = {"kind": "terrain", "order": "orders", "weapon": "weapons"}


@dataclass(frozen=True)
class Contents:
    """A scenario, for a file in `folder` that goes on naming the `shared` files. The others are written in.

    One that `follows` them takes them as it last read them, and so never makes up for a change to them. Any other is
    to load back equal from what they now hold.
    """

    scenario: Scenario
    folder: Path
    shared: Mapping[str, Path]
    follows: bool = False

    def head(self) -> Fields:
        scenario, files = self.scenario, {key: relative(path, self.folder) for key, path in self.shared.items()}
        table = writing.holding(scenario.table, scenario.rules.ud_mm)
        return {"title": scenario.title or None, "notes": scenario.notes or None, "table": table} | files

    def include(self, key: str, path: Path) -> Included:
        return (self.follows and self.scenario.included(key)) or include(key, path)

    def shared_rules(self) -> Stated:
        return self._shared("rules_file") or {}

    def shared_style(self) -> Style:
        return self._shared("style_file") or DEFAULT_STYLE

    def rules(self, stated: Stated) -> Fields:
        troops = {name: self._spelt(troop) for name, troop in stated.get("troops", {}).items()}
        return {option: troops if option == "troops" else value for option, value in stated.items()}

    def style(self, style: Style) -> Fields:
        return style.fields() | {"terrain": {self._name("terrain", kind): c for kind, c in style.terrain.items()}}

    def entry(self, entry: Value) -> Fields:
        return self._spelt(entry.stated())

    def _shared(self, key: str) -> Any:
        return self.include(key, self.shared[key]).content if key in self.shared else None

    def _spelt(self, fields: Fields) -> Fields:
        spelt = fields | {key: self._name(table, fields[key]) for key, table in _TABLE_OF.items() if key in fields}
        if "ranks" in fields:
            spelt["ranks"] = tuple(map(self._rank, fields["ranks"]))
        return spelt

    def _rank(self, rank: str) -> str:
        return re.sub(r"(\d+) ([^,]+)", lambda group: f"{group[1]} {self._name('troops', group[2])}", rank)

    def _name(self, table: str, key: str) -> str:
        return self.scenario.rules.typed_path((table, key))[1]


def changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Fields:
    """What differs in `new`, at every depth, with None for what it lacks."""
    found = {}
    for key in {**new, **old}:
        before, after = old.get(key), new.get(key)
        if before != after:
            found[key] = changes(before, after) if isinstance(before, Mapping) and isinstance(after, Mapping) else after
    return found


def relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(os.path.realpath(path.parent), os.path.realpath(folder)), path.name).as_posix()
    except ValueError:  # on another Windows drive
        return path.as_posix()
