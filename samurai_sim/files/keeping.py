"""Saving a table that is being edited, so that neither its changes nor anybody else's are lost."""

import tempfile
from pathlib import Path

from samurai_sim.files import disk, saving
from samurai_sim.model.scenario import Scenario
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason


class Keeper:
    """Remembers what its file held when it was last read or written."""

    def __init__(self, scenario: Scenario, path: Path | None) -> None:
        self.source, self.saved = scenario.source, scenario
        self.path = path or (self.source.path if self.source else None)
        self._rescued: Scenario | None = None
        ours = self.source and self.source.path == self.path
        self._on_disk = self.source.text if self.source and ours else self._read()

    def save(self, scenario: Scenario) -> Reason:
        """Write the file. If it has changed since we read it, leave it alone and go on in a file beside it."""
        path, why = self.path or disk.unused(Path("board.toml").absolute()), "board.saved"
        if self.path and path.exists() and (self._on_disk is None or self._read() != self._on_disk):
            path, why = disk.unused(path.with_stem(f"{path.stem}.board")), "board.saved_beside"
        self.source = saving.save(scenario.with_source(self.source), path)
        self.path, self.saved, self._on_disk = path, scenario, self.source.text
        return Reason(why, file=path.name)

    def rescue(self, scenario: Scenario) -> Path | None:
        """Write unsaved changes to a new file, beside ours or failing that in the temporary folder."""
        if scenario in (self.saved, self._rescued):
            return None
        ours = self.path or Path("board.toml").absolute()
        name = f"{ours.stem}.unsaved.toml"
        try:
            written = saving.save(scenario.with_source(self.source), disk.unused(ours.with_name(name)))
        except ScenarioError:
            written = saving.save(scenario.with_source(self.source), disk.unused(Path(tempfile.gettempdir(), name)))
        self._rescued = scenario
        return written.path

    def _read(self) -> str | None:
        try:
            return disk.read_text(self.path) if self.path else None
        except ScenarioError:
            return None
