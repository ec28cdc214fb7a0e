"""A game: the scenarios of a folder, the files that they share, and the versions of it that are kept."""

import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from samurai_sim.files import disk, loading, merging, syntax
from samurai_sim.files.contents import SHARED_FILES, relative
from samurai_sim.files.finding import is_shared, toml_files
from samurai_sim.files.loading import Include
from samurai_sim.files.versions import SECTIONS, Version
from samurai_sim.lab.checking import Rulings
from samurai_sim.model import readers
from samurai_sim.model.assembling import Included, Overlay
from samurai_sim.model.rules import DEFAULT_RULES, Rules
from samurai_sim.model.scenario import Scenario, Source
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason

VERSIONS = ".versions"


@dataclass(frozen=True)
class Member:
    """One scenario of a game, as it was read: with its `rulings`, or with the `fault` that keeps it from loading."""

    path: Path
    text: str
    state: Rulings | Fault
    named: Mapping[str, Path] = field(default_factory=dict)
    """Its `rules_file` and its `style_file`, even if it does not load."""
    own: Mapping[str, Any] = field(default_factory=dict)
    """Its `[rules]` and its `[style]`, as typed."""

    @property
    def scenario(self) -> Scenario | None:
        return self.state.scenario if isinstance(self.state, Rulings) else None


Members = dict[str, Member]
"""The scenarios of a game, by their paths in its folder, with forward slashes."""


@dataclass
class GameReader:
    """Reads one version of a game, each shared file once. What `texts` has for a path stands in place of that file.

    A scenario that is `known` from an earlier reading is loaded again only if its text or its `ud` has changed.
    """

    texts: Mapping[Path, str] = field(default_factory=dict)
    overlay: Overlay | None = None
    rules: Included | None = None
    """Stands in place of every `rules_file`."""
    known: Members = field(default_factory=dict)
    check: Callable[[], None] = lambda: None
    """It is called before each scenario, and stops the reading by raising."""
    _shared: dict[tuple[str, Path], Included | ScenarioError] = field(default_factory=dict)

    def game(self, folder: Path, paths: Iterable[Path] | None = None) -> Members:
        """Those files of the folder, by default all, that are scenarios."""
        named = {path.relative_to(folder).as_posix(): path for path in (toml_files(folder) if paths is None else paths)}
        members = {name: self.member(name, path) for name, path in named.items()}
        shared = {path for member in members.values() for path in member.named.values()}
        return {name: each for name, each in members.items() if _is_scenario(each, shared)}

    def member(self, name: str, path: Path) -> Member:
        self.check()
        text, named = "", dict[str, Path]()

        def include(key: str, path: Path) -> Included:
            named[key] = real(path)
            return self.include(key, path)

        try:
            text = self.texts[path] if path in self.texts else disk.read_text(path)
            if (known := self.known.get(name)) and known.text == text and (again := self._again(known)):
                return again
            scenario = loading.from_source(Source(text, path, path.parent), self.overlay, name, include)
            typed = {spelling.match(key, SECTIONS): value for key, value in syntax.parse(text).data.items()}
            return Member(path, text, Rulings(scenario), named, {key: typed.get(key, {}) for key in SECTIONS})
        except ScenarioError as error:
            fault = error.faults[0]
            return Member(path, text, replace(fault, file=fault.file and Path(fault.file).name), named)

    def include(self, key: str, path: Path) -> Included:
        if key == "rules_file" and self.rules:
            return self.rules
        if (at := (key, real(path))) not in self._shared:
            try:
                self._shared[at] = loading.include(*at, self.texts.get(at[1]))
            except ScenarioError as error:
                self._shared[at] = error
        if isinstance(found := self._shared[at], ScenarioError):
            raise ScenarioError(*found.faults)
        return found

    def _again(self, known: Member) -> Member | None:
        """The same scenario, on top of its shared files as they now are. None if it has to be loaded."""
        if (scenario := known.scenario) is None:
            return None
        with suppress(ScenarioError):
            files = {key: self.include(key, path) for key, path in known.named.items()}
            if all((had := scenario.included(key)) and had.text == file.text for key, file in files.items()):
                return known
            if (relaid := scenario.replace(**files, **known.own)).rules.ud == scenario.rules.ud:
                return replace(known, state=Rulings(relaid))
        return None


def real(path: Path) -> Path:
    """The same for every way to name one file."""
    return Path(os.path.realpath(path))


def shared_file(members: Members, key: str) -> Path | None:
    """The `rules_file` or the `style_file` that most of the scenarios name."""
    named = Counter(member.named[key] for member in members.values() if key in member.named)
    return max(named, key=named.__getitem__, default=None)


def shared_rules(members: Members, include: Include, overlay: Overlay | None = None) -> Rules | None:
    """What the game's rules file states, or None if that cannot be read."""
    path = shared_file(members, "rules_file")
    with suppress(ScenarioError):
        content = include("rules_file", path).content if path else {}
        assert isinstance(content, dict)
        stated = overlay(content) if overlay else content
        with suppress(ScenarioError):
            return Rules.from_stated(stated) if stated else DEFAULT_RULES
        users = (each.scenario for each in members.values() if each.scenario and each.named.get("rules_file") == path)
        if ud := next((each.rules.ud for each in users if each.rules.ud), None):  # its real lengths need one
            return Rules.from_stated({"ud": ud} | stated)
    return None


def kept_versions(folder: Path) -> list[str]:
    """Their names, newest first."""
    with suppress(OSError):
        kept = [each for each in (folder / VERSIONS).iterdir() if each.is_dir() and not each.name.startswith(".")]
        return [each.name for each in sorted(kept, key=lambda each: (each.stat().st_mtime, each.name), reverse=True)]
    return []


def keep_version(folder: Path, name: str, members: Members, texts: Mapping[Path, str]) -> None:
    """Copy the game to `.versions/NAME`, whole or not at all. What `texts` has for a path stands in place of it."""
    name = readers.name(name)
    if why := disk.unfit_name(name):
        raise ScenarioError(why)
    target = folder / VERSIONS / name
    if os.path.lexists(target) or name.casefold() in map(str.casefold, kept_versions(folder)):
        raise ScenarioError(Reason("folder.version_exists", name=name))
    if real(target.parent).parent != real(folder):
        raise ScenarioError(Reason("folder.leads_outside", name=VERSIONS))
    try:
        target.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as draft:
            _copy(real(folder), Path(draft, "game"), members, texts)
            disk.patiently(lambda: Path(draft, "game").rename(target))
    except OSError as error:
        raise ScenarioError(Fault(Reason("file.unwritable", cause=disk.cause_of(error)), file=str(target))) from None


def _copy(folder: Path, copy: Path, members: Members, texts: Mapping[Path, str]) -> None:
    """Each scenario names the copies of its shared files, wherever those were."""

    def put(source: Path, target: Path, text: str | None) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        if text is not None:
            disk.write_text(target, text)
        elif source.is_file():
            shutil.copyfile(source, target)

    copy.mkdir()
    copies: dict[Path, Path] = {}
    for path in sorted({path for member in members.values() for path in member.named.values()}):
        inside = path.is_relative_to(folder)
        copies[path] = copy / path.relative_to(folder) if inside else disk.unused(copy / ".shared" / path.name)
        put(path, copies[path], texts.get(path))
    for name, member in members.items():
        named = {key: relative(copies[member.named[key]], (copy / name).parent) for key in member.named}
        text = _naming(member, named)
        put(member.path, copy / name, text if text != member.text or member.path in texts else None)


def _naming(member: Member, files: Mapping[str, str]) -> str:
    with suppress(SamuraiError):  # a text that does not parse is copied as it is
        version = Version(member.text, member.path.parent).identified()
        if any(version.tree.get(key) != files[key] for key in files):
            return merging.with_keys(version, files).text
    return member.text


def _is_scenario(member: Member, shared: set[Path]) -> bool:
    """A rules file that nothing names may load as an empty table, or not at all."""
    if (scenario := member.scenario) and (scenario.title or scenario.formations or scenario.terrain):
        return True
    names_files = member.named.keys() & SHARED_FILES
    return bool(names_files) or not (real(member.path) in shared or is_shared(member.path))
