"""A scenario and its text, which each edit revises; and undo and redo."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from samurai_sim.editing.clashes import reconciled
from samurai_sim.files import loading, merging, saving
from samurai_sim.files.contents import SHARED_FILES
from samurai_sim.files.loading import Include
from samurai_sim.files.versions import Address, Version
from samurai_sim.model.assembling import Included
from samurai_sim.model.scenario import Scenario, Source
from samurai_sim.words.errors import SamuraiError

MOST_STEPS, MOST_CHARACTERS = 500, 20_000_000
"""How far back undo goes. The history goes further."""


@dataclass(frozen=True)
class SharedEdit:
    """What a step does to the rules file or the style file, whose own revisions are `file`."""

    file: "Revisions"
    before: Version
    after: Version

    def undone(self) -> "SharedEdit":
        """The edit that takes this one back, and leaves whatever else has been done to the file since."""
        now = self.file.version
        undone, clashes = merging.merge(self.after, self.before, now)
        for address in clashes:
            undone = merging.with_value(undone, address, now)
        return SharedEdit(self.file, now, undone)


@dataclass(frozen=True)
class _Undo:
    """How things stood before a step of that `kind`, when `seen` changes from elsewhere had been taken in."""

    kind: str
    before: Version
    own: Mapping[str, Any]
    files: Mapping[str, Included]
    seen: int
    shared: SharedEdit | None


class Revisions:
    """`version` is the text of the last step, and `on_step` holds what to call after each: with its kind, and the
    version before it.

    A drag sets `scenario` freely, and commits once when it ends.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.on_step: list[Callable[[str, Version], None]] = []
        source = scenario.source or Source("", None, Path.cwd())
        self.source = replace(source, renames=(), on_disk=source.on_disk or source.text)
        """Where the table comes from, and what its file last held."""
        self._past: list[_Undo] = []
        self._future: list[_Undo] = []
        self._elsewhere: list[tuple[Version, Version]] = []
        self.disputed: list[tuple[Address, Version]] = []
        """Each key at which the last undo or redo went against a change from elsewhere, with that side's version."""
        self.become(Version(saving.revision(scenario, source.folder), source.folder).identified(), scenario)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def last_step(self) -> str | None:
        """The kind of step that undo would take back."""
        return self._past[-1].kind if self._past else None

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def apply(self, scenario: Scenario) -> None:
        """Become that scenario, in one step."""
        self.scenario = scenario
        self.commit()

    def commit(self) -> None:
        """Make all that has changed since the last step into one."""
        if (edited := self.scenario) is not self._committed:
            self.revert()
            self.step("edit", self.version_of(edited), edited)

    def revert(self) -> None:
        """Drop all that has changed since the last step."""
        self.scenario = self._committed

    def undo(self) -> None:
        self._travel("undo", self._past, self._future)

    def redo(self) -> None:
        self._travel("redo", self._future, self._past)

    def version_of(self, scenario: Scenario) -> Version:
        """The text of an edited scenario. One from another file has that file's comments, and any other has ours."""
        source = scenario.source or self._committed.source
        assert source
        version = self.version.followed_by(saving.revision(scenario.with_source(source), source.folder), source.folder)
        older = source.text != self.version.text and (source.path, source.example) == (
            self.source.path,
            self.source.example,
        )
        return merging.with_value(self.version, (), version) if older and (source.path or source.example) else version

    def loaded(self, version: Version, shared: Include | None = None, label: str | None = None) -> Scenario:
        """A version as a scenario with our own functions, under the shared files as we last read them."""
        source = Source(version.text, self.source.path, version.folder)
        return _with_own(loading.from_source(source, None, label, shared or self._last_read), self.scenario.rules.own)

    def loaded_under(self, version: Version, edit: SharedEdit | None) -> Scenario:
        """The same, once that edit is made."""

        def include(key: str, path: Path) -> Included:
            edited = edit and os.path.realpath(path) == str(edit.file.source.path)
            return loading.include(key, path, edit.after.text) if edit and edited else self._last_read(key, path)

        return self.loaded(version, include)

    def step(self, kind: str, version: Version, scenario: Scenario, shared: SharedEdit | None = None) -> None:
        """Go on to that version, as a step that can be undone. The same step may edit a `shared` file."""
        if version.text == self.version.text and scenario.rules.own == self.scenario.rules.own and not shared:
            return
        self._past.append(self._standing(kind, shared))
        while len(self._past) > MOST_STEPS or sum(len(each.before.text) for each in self._past[1:]) > MOST_CHARACTERS:
            del self._past[0]
        self._future.clear()
        self.take_in(kind, version, scenario, shared)

    def take_in(self, kind: str, version: Version, scenario: Scenario, shared: SharedEdit | None = None) -> None:
        """Go on to that version, with no step."""
        before = self.version
        if shared:
            shared.file.take_in(kind, shared.after, shared.file.scenario)
        self.become(version, scenario)
        for listener in () if shared and version.text == before.text else self.on_step:
            listener(kind, before)

    def merge_in(self, base: Version, theirs: Version, version: Version, scenario: Scenario) -> None:
        """Go on to a version that has their changes since `base`. Undo and redo will leave those changes in."""
        self._elsewhere.append((base, theirs))
        self.take_in("merged", version, scenario)

    def become(self, version: Version, scenario: Scenario) -> None:
        """Change with no step."""
        self.version = version
        self.scenario = scenario.with_source(replace(self.source, text=version.text, folder=version.folder))
        self._committed = self.scenario

    def _last_read(self, key: str, path: Path) -> Included:
        known = self.scenario.included(key)
        return known if known and os.path.realpath(known.path) == os.path.realpath(path) else loading.include(key, path)

    def _standing(self, kind: str, shared: SharedEdit | None) -> _Undo:
        files = {key: file for key in SHARED_FILES if (file := self.scenario.included(key))}
        return _Undo(kind, self.version, self.scenario.rules.own, files, len(self._elsewhere), shared)

    def _travel(self, kind: str, toward: list[_Undo], away: list[_Undo]) -> None:
        self.commit()
        if not toward:
            return
        step = toward[-1]
        version, shared = merging.moved(step.before, self.version.folder), step.shared and step.shared.undone()

        def load(version: Version) -> Scenario:
            try:
                return self.loaded_under(version, shared)
            except SamuraiError:  # it may use a troop that the rules file has since lost
                return self.loaded(version, lambda key, path: step.files.get(key) or self._last_read(key, path))

        self.disputed = []
        for base, theirs in self._elsewhere[step.seen :]:
            version, clashes = reconciled(base, version, theirs, load)
            self.disputed += [(address, theirs) for address in clashes]
        version = merging.moved(version, self.version.folder)
        scenario = _with_own(load(version), step.own)
        away.append(self._standing(toward.pop().kind, shared))
        self.take_in(kind, version, scenario, shared)


def _with_own(scenario: Scenario, own: Mapping[str, Any]) -> Scenario:
    """A text holds no functions, so ours carry over to whatever is read."""
    return scenario if scenario.rules.own == own else scenario.with_rules(own=None).with_rules(own=dict(own))
