"""A game that is being edited: its tables and shared files, each a document, and what is done to its folder."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from samurai_sim.editing import recovery
from samurai_sim.editing.document import Document, text_at
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.history import Entry, History, state_folder
from samurai_sim.files import disk, examples, games, loading, merging, saving
from samurai_sim.files.contents import SHARED_FILES, relative
from samurai_sim.files.editions import Edition, between, edition
from samurai_sim.files.finding import toml_files
from samurai_sim.files.games import GameReader, Member, Members, real
from samurai_sim.files.loading import Include
from samurai_sim.files.versions import SECTIONS, Version
from samurai_sim.lab.changes import Changes
from samurai_sim.model import limits, readers
from samurai_sim.model.scenario import Scenario, Source
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, SamuraiError, ScenarioError
from samurai_sim.words.reasons import LANGUAGES, Reason, language, say, templates

_LONGEST_STEM = 28


class SharedFile(Editor):
    """The revisions of a rules file or a style file. It has no table, so its scenario stays empty."""

    def __init__(self, key: str, path: Path) -> None:
        super().__init__(Scenario())
        self.key, text = key, loading.include(key, path).text
        self.source = Source(text, path, path.parent, on_disk=text)
        self.become(Version(text, path.parent, section=key.removesuffix("_file")).identified(), self.scenario)

    def loaded(self, version: Version, shared: Include | None = None, label: str | None = None) -> Scenario:
        loading.include(self.key, Path(label or self.source.path or ""), version.text)
        return self.scenario


class OpenGame:
    """An empty or missing `folder` becomes a new game. A scenario goes by its path in the folder.

    It reads and writes only in that folder and in the shared files that its scenarios name. A name that a user types
    is a title, of which only letters and digits go into the name of a file.
    """

    def __init__(self, folder: Path, history: History | None = None) -> None:
        self.folder, self.history = real(folder), history or History(state_folder())
        self.tables: dict[str, Document] = {}
        self._shared: dict[Path, Document] = {}
        self._members: Members = {}
        self._renamed: dict[str, str] = {}
        with self._writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            empty = all(each.name.lower() in ("desktop.ini", ".ds_store") for each in self.folder.iterdir())
        if empty:
            with suppress(SamuraiError):
                self.history.vacate(self.folder)
            self.add_example(say("folder.first_example"))
        self._open_those_with_work()

    # How things stand.

    @property
    def documents(self) -> list[Document]:
        """Those that are open. The shared files come first, as the tables may need what is in them."""
        return [*self._shared.values(), *self.tables.values()]

    @property
    def texts(self) -> dict[Path, str]:
        """What has been edited and not saved, by its file."""
        edited = [*self._shared.values(), *(each for each in self.tables.values() if each.edited)]
        return {each.path: each.editor.version.text for each in edited if each.path and each.unsaved}

    @property
    def rules_unsaved(self) -> bool:
        return any(each.unsaved and each.editor.version.section == "rules" for each in self._shared.values())

    @property
    def texts_under_saved_rules(self) -> dict[Path, str]:
        """The same as `texts`, but with the rules of each file as it was saved."""
        texts = self.texts
        for each in self.documents:
            if each.path in texts and each.path and each.saved:
                texts[each.path] = merging.with_value(each.editor.version, ("rules",), each.saved).text
        return texts

    @property
    def stamp(self) -> object:
        """Changes whenever the game does, on screen or on disk."""
        return self.texts, [(path, disk.stamp(path)) for path in toml_files(self.folder)]

    def under_its_rules(self) -> str:
        """A scenario from which the game's rules can be edited."""
        members = self.members()
        file = games.shared_file(members, "rules_file")
        for name, member in members.items():
            if file and member.scenario and member.named.get("rules_file") == file:
                return name
        raise ScenarioError(Reason("questions.no_table"))

    def bound_to(self, files: Sequence[Document]) -> list[Document]:
        """The tables to save with those shared files: each has moved a value, or given up what they drop."""
        paths, bound = {each.path for each in files}, []
        on_disk = (
            self.read(GameReader({each.path: each.editor.version.text for each in files if each.path})) if files else {}
        )
        for name, table in self.tables.items():
            if table.edited and table.saved and name in on_disk and paths & set(on_disk[name].named.values()):
                restated = any(table.saved.tree[each] != table.editor.version.tree[each] for each in SECTIONS)
                bound += [table] * (restated or on_disk[name].scenario is None)
        return bound

    def stopped_by(self, file: Document, text: str, but: Document) -> tuple[str, ...]:
        """The titles of the scenarios that would no longer load if a shared file had that text."""
        now = self.members()
        then = self.read(GameReader(self.texts | ({file.path: text} if file.path else {}), known=now))
        stopped = (each for name, each in now.items() if each.scenario and name in then and not then[name].scenario)
        return tuple(title_of(each) for each in stopped if each.path != but.path)

    def members(self) -> Members:
        """The scenarios as they are on screen, saved or not."""
        self._members = self.read(self.reader())
        return self._members

    def reader(self) -> GameReader:
        return GameReader(self.texts, known=self._members)

    def read(self, reader: GameReader) -> Members:
        """A link that leads out of the folder is passed over. Any thread may call this."""
        paths = {*toml_files(self.folder), *(path for path in reader.texts if path.is_relative_to(self.folder))}
        return reader.game(self.folder, sorted(path for path in paths if real(path).is_relative_to(self.folder)))

    def edition(self, reader: GameReader) -> Edition:
        return (members := self.read(reader)), games.shared_rules(members, reader.include)

    def changes_since(self, version: str) -> Changes:
        if version not in games.kept_versions(self.folder):
            raise ScenarioError(spelling.unknown("version", version, games.kept_versions(self.folder)))
        if not real(kept := self.folder / games.VERSIONS / version).is_relative_to(self.folder):
            raise ScenarioError(Reason("folder.leads_outside", name=version))
        return between(edition(kept, GameReader()), self.edition(self.reader()), version)

    def look(self) -> None:
        for document in self.documents:
            document.look()

    def file_of(self, key: str) -> Path | None:
        """The game's `rules_file` or `style_file`: the one that most scenarios name, or else the one that we made."""
        ours = (self.folder / templates(lang)[f"folder.{key}"] for lang in (language(), *LANGUAGES))
        return games.shared_file(self._members, key) or next((path for path in ours if self._fits(key, path)), None)

    def removed(self) -> list[Entry]:
        with suppress(SamuraiError):
            return self.history.removals(self.folder)
        return []

    # Opening.

    def table(self, name: str) -> Document:
        """A file that no longer loads opens as it last did, if it was ever open: its history is then within reach."""
        while isinstance(name, str) and name in self._renamed and not (self.folder / name).exists():
            name = self._renamed[name]  # the browser's Back button still has the old one
        if not isinstance(name, str) or name not in self.tables:
            member = self._member(name)
            scenario = member.scenario or recovery.last_table(self.history, member.path)
            if scenario is None:
                raise ScenarioError(_fault(member))
            for key in SHARED_FILES:
                self.shared(key, scenario)
            self.tables[name] = Document(Editor(scenario), history=self.history, drafts=self._draft)
        return self.tables[name]

    def shared(self, key: str, scenario: Scenario) -> Document | None:
        """The `rules_file` or the `style_file` that a scenario names, if it names one that can be edited."""
        return self._open_shared(key, real(path)) if (path := getattr(scenario, key)) else None

    # What is done to the folder.

    def add(self, title: str) -> str:
        return self.add_scenario(Scenario(), self._free_title(title, say("folder.untitled")))

    def add_example(self, name: str) -> str:
        example = examples.translated(examples.example(name))
        return self.add_scenario(example, self._free_title(example.title))

    def add_scenario(self, scenario: Scenario, title: str) -> str:
        """A new file, which names the game's files, and keeps on top of them what the scenario states."""
        version = Version(saving.standalone(scenario), self.folder).identified()
        files = {key: relative(self.needed_file(key), self.folder) for key in SHARED_FILES}
        return self._create(self.folder, merging.with_keys(version, files), title)

    def add_beside(self, table: Editor, scenario: Scenario, title: str) -> str:
        """A new file with the things of a scenario, under the rules and the style of that table."""
        kept = {"expects": (), "steps": (), "figures": ()}
        things = {key: getattr(scenario, key) for key in ("notes", "table", "formations", "terrain", "zones")}
        fresh = table.scenario.with_rules(own=None).replace(**kept, **things).with_source(None)
        version = Version(saving.revision(fresh, self.folder), self.folder).identified()
        return self._create(self.folder, version, self._free_title(title[: limits.MOST["name_length"] - 10]))

    def copy(self, name: str) -> str:
        member = self._member(name)
        if member.scenario is None:
            raise ScenarioError(_fault(member))
        title = self._free_title(say("folder.copy_of", title=title_of(member)))
        return self._create(member.path.parent, Version(member.text, member.path.parent).identified(), title)

    def rename(self, name: str, title: str) -> str:
        """Give a scenario another title, and its file a name to match. Its other unsaved changes stay unsaved."""
        document, title = self.table(name), readers.name(title)
        old, before = self._member(name).path, disk.read_text(self._member(name).path)
        text = merging.with_keys(Version(before, old.parent).identified(), {"title": title}).text
        new = old if _stem(title) == old.stem else disk.unused(old.with_name(f"{_stem(title)}.toml"))
        document.look()
        disk.write_text(old, text)
        document.editor.set_title(title)
        document.look()
        if new != old:
            with self._writing(old):
                disk.patiently(lambda: old.rename(new))
            with suppress(SamuraiError):
                self.history.add_renaming(old, new)
            document.follow(new)
            self._renamed.pop(self._name_of(new), None)
            self._renamed[name] = self._name_of(new)
        self.tables[self._name_of(new)] = self.tables.pop(name)
        return self._name_of(new)

    def remove(self, name: str) -> None:
        """Only once the history has it, with any unsaved changes."""
        member = self._member(name)
        if (on_disk := text_at(member.path)) is not None:
            self.history.add_file("file", member.path, on_disk)
        elif member.path.exists():
            raise ScenarioError(_fault(member))
        self.history.add_removal(self.folder, member.path, self.texts.get(member.path, on_disk or ""))
        try:
            with self._writing(member.path):
                disk.patiently(lambda: member.path.unlink(missing_ok=True))
        except ScenarioError:
            self.history.settle(self.history.removals(self.folder)[0])
            raise
        self.tables.pop(name, None)
        for entry in self.history.waiting("", [member.path]):  # it is in the text that would be put back
            self.history.settle(entry)
        self.history.vacate(member.path)

    def put_back(self, number: int) -> str:
        entry = next((each for each in self.removed() if each.number == number), None)
        if not entry or not entry.context.path or not real(entry.context.path.parent).is_relative_to(self.folder):
            raise ScenarioError(Reason("history.gone"))
        with self._writing(path := disk.unused(entry.context.path)):
            path.parent.mkdir(parents=True, exist_ok=True)
        with disk.replacing(path) as draft:
            draft.write_bytes(entry.version.text.encode(errors="surrogateescape"))
        self.history.add_return(entry, path)
        return self._name_of(path)

    def keep_version(self, name: str) -> None:
        """The game as it is on screen."""
        self.look()
        games.keep_version(self.folder, name, self.members(), self.texts)

    def needed_file(self, key: str) -> Path:
        """The game's `rules_file` or `style_file`, which is written if it has none."""
        self.members()
        if (path := self.file_of(key)) is None:
            disk.write_text(path := disk.unused(self.folder / say(f"folder.{key}")), _starter(key))
        return path

    def _open_those_with_work(self) -> None:
        """So that what an earlier opening left unsaved is offered at once."""
        members, waiting = self.members(), list[Entry]()
        named = {path: key for member in members.values() for key, path in member.named.items()}
        paths = [*named, *(member.path for member in members.values())]
        with suppress(SamuraiError):
            self.history.notice_moves(paths)
            waiting = self.history.waiting("", paths)
        for path, key in named.items() if waiting else ():
            self._open_shared(key, path)
        for name, member in members.items() if waiting else ():
            with suppress(SamuraiError):
                if self.history.waiting("", [member.path]):
                    self.table(name)

    def _open_shared(self, key: str, path: Path) -> Document | None:
        if path not in self._shared:
            with suppress(ScenarioError):
                self._shared[path] = Document(SharedFile(key, path), history=self.history)
        document = self._shared.get(path)
        return document if document and f"{document.editor.version.section}_file" == key else None

    def _draft(self, path: Path) -> str | None:
        shared = self._shared.get(real(path))
        return shared.editor.version.text if shared else None

    def _member(self, name: str) -> Member:
        if not isinstance(name, str) or name not in (members := self.members()):
            raise ScenarioError(Reason("folder.no_such_scenario"))
        return members[name]

    def _name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _fits(self, key: str, path: Path) -> bool:
        with suppress(ScenarioError):
            return real(path).is_relative_to(self.folder) and bool(loading.include(key, path))
        return False

    def _free_title(self, typed: str, otherwise: str = "") -> str:
        """A repeat is numbered in brackets, as a number that ends a title may mean something."""
        title = readers.name(readers.text(typed).strip() or otherwise)
        taken, stem = set(map(title_of, self.members().values())), title[: limits.MOST["name_length"] - 10]
        return next(each for n in count(1) if (each := f"{stem} ({n})" if n > 1 else title) not in taken)

    def _create(self, folder: Path, version: Version, title: str) -> str:
        """Its figures get names that no other scenario uses, as `figures` writes them all to one folder."""
        path, reader = disk.unused(folder / f"{_stem(title)}.toml"), self.reader()
        scenario = loading.from_source(Source(version.text, path, folder), shared=reader.include)
        if GameReader({path: version.text}).member(path.name, path).scenario is None:
            raise ScenarioError(Reason("folder.save_rules_first"))
        others = (each.scenario for each in self.members().values() if each.scenario)
        taken, figures = {figure.name for other in others for figure in other.figures}, []
        for figure in scenario.figures:
            free = merging.free_name(figure.name, taken) if figure.name in taken else figure.name
            figures.append(figure.changed({"name": free}))
            taken.add(free)
        disk.write_text(path, saving.revision(scenario.replace(title=title, figures=figures), folder))
        return self._name_of(path)

    @contextmanager
    def _writing(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ScenarioError(Fault(Reason("file.unwritable", cause=disk.cause_of(error)), file=str(path))) from None


def title_of(member: Member) -> str:
    return (member.scenario and member.scenario.title.strip()) or member.path.stem


def _fault(member: Member) -> Fault:
    assert isinstance(member.state, Fault)
    return member.state


def _stem(title: str) -> str:
    words = re.findall(r"[^\W_]+", spelling.fold(title))
    stem = "_".join(textwrap.wrap(" ".join(words), _LONGEST_STEM)[0].split()) if words else ""
    return stem if stem and stem != "pyproject" and not disk.unfit_name(stem) else "scenario"


def _starter(key: str) -> str:
    return "".join(f"# {line}\n" for line in say(f"folder.{key}_starter").splitlines()) + "format = 1\n"
