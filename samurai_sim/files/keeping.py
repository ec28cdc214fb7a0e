"""Saving a table that is being edited, so that neither its changes nor anybody else's are lost."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from samurai_sim.files import disk, saving
from samurai_sim.model.scenario import Scenario
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason


class Keeper:
    """Remembers the table that was `saved` last, and the text that was `on_disk` then.

    Every save patches the text as it was opened, so what is deleted, saved and brought back has its comments again.
    """

    def __init__(self, scenario: Scenario, path: Path | None, new_name: str = "scenario") -> None:
        self._opened, self.saved, self._new_name = scenario.source, scenario, new_name
        self.path = path or (self._opened.path if self._opened else None)
        self._rescued: Scenario | None = None
        ours = self._opened and self._opened.path == self.path
        self.on_disk = self._opened.text if self._opened and ours else text_at(self.path)

    @property
    def folder(self) -> Path:
        return self._target().parent

    def changed_elsewhere(self) -> bool:
        if self.path is None or not os.path.exists(self.path):  # noqa: PTH110, which never raises
            return False
        return self.on_disk is None or text_at(self.path) != self.on_disk

    def adopt(self, scenario: Scenario) -> None:
        """Go on from a table that has just been read from the file."""
        self.saved, self._opened = scenario, scenario.source
        self.on_disk = scenario.source.text if scenario.source else text_at(self.path)

    def beside(self, word: str) -> Path:
        """A free name next to our file, with that word in it."""
        ours = self._target()
        return disk.unused(ours.with_name(f"{ours.stem}.{word}.toml"))

    def text(self, scenario: Scenario) -> str:
        return saving.source_of(self._as_opened(scenario), self._target()).text

    def write(self, scenario: Scenario, path: Path | None) -> None:
        """Write that file, or with none a new one in the working folder, and go on in it."""
        path = path or disk.unused(self._target())
        self.on_disk = saving.save(self._as_opened(scenario), path).text
        self.path, self.saved = path, scenario

    def save(self, scenario: Scenario) -> Reason:
        """Write the file. If it has changed since we read it, leave it alone and go on in a file beside it."""
        changed = self.changed_elsewhere()
        self.write(scenario, self.beside("board") if changed else self.path)
        return Reason("document.saved_beside" if changed else "document.saved", file=self._target().name)

    def rescue(self, scenario: Scenario) -> Path | None:
        """Write unsaved changes to a new file, beside ours or failing that in the temporary folder."""
        if alike(scenario, self.saved) or scenario is self._rescued:
            return None
        try:
            written = saving.save(self._as_opened(scenario), self.beside("unsaved"))
        except (ScenarioError, OSError):  # the working folder itself may be gone
            name = f"{self.path.stem if self.path else self._new_name}.unsaved.toml"
            written = saving.save(self._as_opened(scenario), disk.unused(Path(tempfile.gettempdir(), name)))
        self._rescued = scenario
        return written.path

    def _as_opened(self, scenario: Scenario) -> Scenario:
        """A table that comes from our text keeps its own source, which knows what has been renamed since."""
        source, opened = scenario.source, self._opened
        return scenario if not opened or (source and source.text == opened.text) else scenario.with_source(opened)

    def _target(self) -> Path:
        return self.path or Path(f"{self._new_name}.toml").absolute()


def alike(first: Scenario, second: Scenario) -> bool:
    """Whether two tables would be saved alike. Equality alone overlooks marks, units and the spelling of sides."""
    if first is second or first != second:
        return first is second
    sides = [([f.side for f in table.formations], [z.side for z in table.zones]) for table in (first, second)]
    return sides[0] == sides[1] and (first.rules is second.rules or first.rules.stated() == second.rules.stated())


def text_at(path: Path | None) -> str | None:
    """What a file holds, or None if it cannot be read."""
    with suppress(ScenarioError):
        return disk.read_text(path) if path else None
    return None
