"""An editor, its file and the history: saving, edits that are made elsewhere, and work that is recovered.

Three versions meet in each merge: the table, another version, and the one that both come from.
"""

import os
import secrets
import time
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from samurai_sim._late import FilePath
from samurai_sim.editing import recovery
from samurai_sim.editing.clashes import Clashes, reconciled
from samurai_sim.editing.descriptions import changes, summary
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.history import Clash, Context, Entry, History, file_kind, place_of, state_folder
from samurai_sim.files import disk, loading, merging
from samurai_sim.files.contents import SHARED_FILES
from samurai_sim.files.versions import Address, Version, differences, value_at
from samurai_sim.model import readers
from samurai_sim.model.assembling import Included
from samurai_sim.model.scenario import Scenario
from samurai_sim.words.errors import SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason, say


class Document:
    """Keeps an editor's work safe. `path` is by default the scenario's own file, and `history` the user's.

    In a notebook, `cell` is the one that opened it. The work of the `other_cells` is left for them to offer.
    In a game, `drafts` gives the text of a shared file that is being edited, which the table follows.
    """

    def __init__(
        self,
        editor: Editor,
        path: FilePath | None = None,
        history: History | None = None,
        *,
        cell: str = "",
        other_cells: Container[str] = (),
        new_name: str = "scenario",
        drafts: Callable[[Path], str | None] = lambda path: None,
    ) -> None:
        self.editor, self.history = editor, history or History(state_folder())
        self.path = editor.source.path if path is None else readers.path(path).absolute()
        self.saves = 0
        self.trouble: Reason | None = None
        """Why the file, or one that it names, cannot be taken in as it now is."""
        self.displacing = False
        """Whether the file holds another table, which saving will replace."""
        self._cell, self._other_cells, self._new_name = cell, other_cells, new_name
        self._drafts, self._kind = drafts, file_kind(editor.version)
        self._writer, self._subject = secrets.token_hex(8), recovery.subject_of(editor.scenario, self.path, cell)
        self._origin = place_of(editor.source.path)
        self._given = editor.version
        self._base: Version | None = None
        """What the file held when we last read or wrote it. `_on_disk` is the same to the letter."""
        self._on_disk: str | None = None
        self._nameless, self._clashes = self.path is None, Clashes()
        self._waiting: list[Entry] = []
        self._files: dict[Path, str | None] = {}
        """The last text that we saw in each file that has a part in this table."""
        self._news: Reason | None = None
        self.unkept: Reason | None = None
        """Why the history cannot be added to."""
        self._open()
        editor.on_step.append(self._stepped)

    # How things stand.

    @property
    def unsaved(self) -> bool:
        if self.path is None:
            return self.edited
        return not self.editor.version.alike(self._base) or self._files.get(self.path) is None

    @property
    def edited(self) -> bool:
        """Whether the user has made changes that no file has."""
        version = self.editor.version
        return not (version.alike(self._given) or version.alike(self._base))

    @property
    def saved(self) -> Version | None:
        """What the file held when it was last read or written."""
        return self._base

    @property
    def kept(self) -> bool:
        """Whether the next opening will have work to offer."""
        return not self.unkept and (self.edited or self.offer is not None)

    @property
    def changed_elsewhere(self) -> bool:
        return self.path is not None and text_at(self.path) not in (None, self._on_disk)

    @property
    def offer(self) -> Entry | None:
        """The newest work that another opening left, until it is taken back or discarded."""
        ours = (
            each
            for each in self._waiting
            if each.context.cell == self._cell or each.context.cell not in self._other_cells
        )
        return min(ours, key=lambda each: each.context.cell != self._cell, default=None)

    @property
    def offered(self) -> str:
        """What the work on offer would change."""
        with suppress(SamuraiError):
            if entry := self.offer:
                return summary(changes(self.editor.version.tree, self._with_work(entry).tree))
        return ""

    @property
    def clashes(self) -> list[tuple[Clash, Version]]:
        """Each key that two sides changed and that still differs, with the other side's version."""
        return self._clashes.standing(self.editor.version, self._base)

    @property
    def standing(self) -> object:
        """Changes whenever anything here does that the table alone would not show."""
        return self.path, self._on_disk, self.unsaved, self.trouble, self.unkept, self.offer, len(self._clashes.open)

    def goes_on_in(self, entry: Entry) -> Path | None:
        """The file that some work had been saved in, if recovering it makes that file ours."""
        resumes = entry.subject == self._subject and entry.context.base and not (self._comes_from_file or self.saves)
        return entry.context.path if resumes else None

    @property
    def missing(self) -> list[Included]:
        """The shared files that have gone."""
        return [file for file in self._shared.values() if self._files.get(file.path, "") is None]

    def versions(self, most: int = -1) -> list[int]:
        """The numbers of the history's entries about this table and its files, newest first."""
        return self.history.numbers(self._subject, self._files, most)

    def beside(self, word: str) -> Path:
        """A free name next to our file, with that word in it."""
        ours = self.path or Path(f"{self._new_name}.toml").absolute()
        return disk.unused(ours.with_name(f"{ours.stem}.{word}.toml"))

    # Saving.

    def save(self, path: FilePath | None = None) -> list[Reason]:
        """Write the file, with all that was done to it elsewhere; or another file, from now on."""
        self.editor.commit()
        target = self.path if path is None else readers.path(path).absolute()
        ours = place_of(target) == place_of(self.path)
        self._news = None
        if ours:
            self.check_savable()
        told = self.write(target)
        self._news = self.look()
        return [*told, *filter(None, [self.trouble])]

    def check_savable(self) -> None:
        self._news = self.look()
        if why := self._folder_gone:
            raise ScenarioError(why)
        if self.clashes:
            raise ScenarioError(Reason("document.unanswered", file=self._name))
        if self.trouble and self.changed_elsewhere:
            raise ScenarioError(Reason("document.not_saved", why=self.trouble))

    def save_over(self) -> list[Reason]:
        """Save, even over a file that does not load."""
        self.look()
        return self.write() if self.changed_elsewhere else self.save()

    def write(self, path: Path | None = None) -> list[Reason]:
        """Write the table as it is, over whatever the file holds, and go on in that file."""
        path = path or self.path or disk.unused(Path(f"{self._new_name}.toml").absolute())
        expected = self._on_disk if place_of(path) == place_of(self.path) and not self.displacing else None
        version, old = self.copy_to(path, expected)
        self.path, self.trouble, self.displacing, self._clashes = path, None, False, Clashes()
        self._agree(version, version.text)
        self._given = version if self._comes_from_file else self._given
        self.editor.become(version, self.editor.scenario)
        self.saves += 1
        self._stepped("saved", None)
        told = [Reason("document.saved", file=self._name)]
        if old not in (None, expected, version.text):
            told.append(Reason("document.replaced", file=self._name))
        return told

    def copy_to(self, path: Path, expected: str | None = None) -> tuple[Version, str | None]:
        """Write the table there. Returns what was written, and what the file held, which the history now has."""
        version = merging.moved(self.editor.version, path.parent)
        self.editor.loaded(version)  # past the limits, it is refused now and not when it is opened
        if (old := text_at(path)) not in (None, expected, version.text):
            self.history.add_file(self._kind, path, str(old))
        disk.write_text(path, version.text)
        return version, old

    def write_missing(self) -> Reason | None:
        """Put back the shared files that have gone, as we last read them."""
        self.look()
        for file in self.missing:
            disk.write_text(file.path, file.text)
        return self.look()

    def follow(self, path: Path) -> None:
        """Go on in the same file, which has been given that name."""
        assert self.path
        self._files[path] = self._files.pop(self.path)
        self.path, self._origin = path, place_of(path)
        self.editor.source = replace(self.editor.source, path=path)
        self.editor.become(self.editor.version, self.editor.scenario)
        self._subject = recovery.subject_of(self.editor.scenario, path, self._cell)
        self._stepped("opened", None)

    # What others do.

    def look(self) -> Reason | None:
        """Take in what has been done to the file, or to its rules or style, since the last look. Returns any news."""
        self.editor.commit()
        news, self._news = self._news, None
        was_there = self.path and self._files.get(self.path) is not None
        text = self.read(self._kind, self.path) if self.path else None
        stale = [file for key, file in self._shared.items() if self.read(key, file.path) != file.text]
        self.trouble = None
        if text is not None and text != self._on_disk:
            news = self._take_in(text) or news
        elif stale:
            scenario = self._loaded(self.editor.version)
            if not self.trouble:
                self.editor.become(self.editor.version, scenario)
        if stale and not (self.trouble or news):
            news = Reason("document.shared_taken", files=tuple(file.path.name for file in stale))
        self.hold_on()
        return self._folder_gone or Reason("document.gone", file=self._name) if was_there and text is None else news

    def hold_on(self) -> None:
        """Keep our work on offer, even if another studio has turned it down."""
        if self.edited:
            with suppress(SamuraiError):
                self.history.unsettle(self._writer)

    def read(self, kind: str, path: Path) -> str | None:
        """What a file holds, if it is there. The history then has it."""
        draft = None if kind == self._kind else self._drafts(path)
        text = text_at(path) if draft is None else draft
        if draft is None and text is not None and text != self._files.get(path):
            with self._keeping():
                self.history.add_file(kind, path, text)
        self._files[path] = text
        return text

    def assign(self, scenario: Scenario) -> None:
        """Take a table from Python. That is an edit, but it is no work of the user's: the cell will make it again."""
        self.editor.commit()
        version = self.editor.version_of(scenario).known_to(self._base)
        self._given, _ = merging.merge(self.editor.version, version, self._given)
        self.editor.step("assigned", version, scenario)

    def answer(self, address: Address, keep: str) -> None:
        """Settle one question: keep "mine", which is on the table, or "theirs"."""
        theirs = readers.choice(("mine", "theirs"))(keep) == "theirs"
        self.editor.commit()
        for clash, other in (asked for asked in self.clashes if asked[0].address == address):
            before = self.editor.version
            version = merging.with_value(before, address, other) if theirs else before
            scenario = self.editor.loaded(version)
            self._clashes.answered(clash, theirs)
            self._step("answered", version, scenario)

    # The history.

    def recover(self) -> None:
        """Take up the offer, as an edit that can be undone."""
        self.look()
        if (entry := self.offer) is None:
            return
        work, table = self._work(entry), self.editor.version
        load = partial(self._revived, entry)
        version, clashes = reconciled(work.start, work.version, table, load)
        scenario = load(version)
        self._clashes.add([*work.clashes, *(Clash(address, table) for address in clashes)])
        if work.base and (path := self.goes_on_in(entry)):
            self.path, self.displacing = path, False
            self._agree(work.base, work.base.text)
        self._step("recovered", version, scenario)
        self._settle(entry)
        self._news = self.look()

    def discard(self) -> None:
        """Turn down the offer. Its work stays in the history."""
        if entry := self.offer:
            self._settle(entry)

    def version_in(self, entry: Entry) -> tuple[Version, Scenario]:
        """The table of an entry of the history."""
        label = entry.context.path.name if entry.context.path else None
        try:
            version = self.editor.version.followed_by(entry.version.text, entry.version.folder).known_to(self._base)
        except SamuraiError:
            self.editor.loaded(entry.version, label=label)  # which says why, with the line
            raise
        return version, self._revived(entry, version)

    def restore(self, entry: Entry) -> None:
        self.editor.commit()
        self.editor.step("restored", *self.version_in(entry))

    def open_displaced(self) -> None:
        """Go on with the table that the file holds, in place of ours."""
        self.look()
        if self.displacing and self.path and self._on_disk is not None:
            version, scenario = self.version_in(Entry("file", Version(self._on_disk, self.path.parent)))
            self.displacing, self._base = False, version
            self._step("restored", version, scenario)

    @property
    def _name(self) -> str:
        return self.path.name if self.path else ""

    @property
    def _folder_gone(self) -> Reason | None:
        gone = self.path and self._base and not os.path.lexists(self.path.parent)
        return Reason("document.folder_gone", folder=self.path.parent.name) if self.path and gone else None

    @property
    def _comes_from_file(self) -> bool:
        """Whether opening this table again would read it from the file that we write."""
        return self.path is not None and place_of(self.path) == self._origin

    @property
    def _shared(self) -> dict[str, Included]:
        return {key: file for key in SHARED_FILES if (file := self.editor.scenario.included(key))}

    def _open(self) -> None:
        editor, source = self.editor, self.editor.source
        with self._keeping():
            self.history.prune()
            read = {
                file.path: (key, file.text) for key, file in self._shared.items() if self._drafts(file.path) is None
            }
            if source.path and source.on_disk:
                read[source.path] = self._kind, source.on_disk
            self.history.notice_moves(read)
            for path, (kind, held) in read.items():
                self.history.add_file(kind, path, held)
        self._files = {file.path: file.text for file in self._shared.values()}
        if self.path and self._comes_from_file:  # if it has changed since it was loaded, the first look will tell
            self._files[self.path] = source.on_disk
            self._agree(editor.version.followed_by(source.on_disk or ""), source.on_disk)
        elif self.path and (text := self.read("file", self.path)) is not None:
            self._on_disk, self.displacing = text, True
            with suppress(SamuraiError):
                theirs = editor.version.followed_by(text, self.path.parent)
                if (scenario := editor.loaded(theirs)) == editor.scenario and (
                    scenario.rules.stated() == editor.scenario.rules.stated()
                ):
                    self.displacing, self._given = False, theirs
                    self._agree(theirs, text)
                    editor.become(theirs, scenario)
        with self._keeping():
            recovery.take_over_copies(self.history, editor.scenario, self._subject, self._context())
            self._waiting = self.history.waiting(self._subject, [self.path] if self.path else [])
        self._news = self._news or self._remark()
        self._stepped("opened", self._base)

    def _remark(self) -> Reason | None:
        """What one might not expect of the table as it has opened."""
        if self._base:
            tree = self.editor.version.tree
            overridden = [at for at, was, now in differences(self._base.tree, tree) if None not in (was, now)]
            clauses = changes(self._base.tree, tree, overridden)
            return Reason("document.overridden", file=self._name, changes=summary(clauses)) if clauses else None
        with self._keeping():
            if self.path and not self.displacing and self.history.last_shown(self.path) and not self._waiting:
                return Reason("document.was_here", file=self._name)
        return None

    def _agree(self, version: Version, text: str | None) -> None:
        """Note that the file holds that version."""
        self._base, self._on_disk = version, text
        self.editor.source = replace(self.editor.source, path=self.path, on_disk=text)
        if self.path:
            self._files[self.path] = text

    def _take_in(self, text: str) -> Reason | None:
        """Merge what the file now holds into the table."""
        assert self.path
        if self.displacing:
            self._on_disk = text
            return None
        mine, base = self.editor.version, self._base or self._given
        try:
            # What was cut from the file, and has been pasted back, is the thing that we were asking about.
            disputed = {key for clash in self._clashes.open for key in clash.address}
            theirs = base.followed_by(text, self.path.parent).known_to(mine, disputed)
            base = self._clashes.before_cuts(base, theirs)
            version, clashes = reconciled(base, mine, theirs, self._loaded)
            self.trouble = None
            scenario = self._loaded(version)
        except SamuraiError as error:
            self.trouble = Reason("document.unreadable", file=self._name, why=_why_not(self._kind, self.path, error))
            return None
        if self._comes_from_file:
            self._given, _ = merging.merge(base, self._given, theirs)
        self._agree(theirs, text)
        self._clashes.add(map(Clash, clashes), base)
        changed = version.text != mine.text and value_at(version.tree, ()) != value_at(mine.tree, ())
        # While there is work in hand, undo is meant for that, and must not take back what others have done.
        if changed and mine.alike(base):
            self.editor.step("merged", version, scenario)
        else:
            self.editor.merge_in(base, theirs, version, scenario)
        told = summary(changes(mine.tree, version.tree))
        return Reason("document.taken", file=self._name, changes=told) if changed else None

    def _loaded(self, version: Version) -> Scenario:
        """Under the shared files as they are or, with the `trouble` noted, as we last read them."""
        try:
            return self.editor.loaded(version, lambda key, path: loading.include(key, path, self._drafts(path)))
        except SamuraiError as error:
            scenario = self.editor.loaded(version)
            files = tuple(each.path.name for each in self._shared.values() if self._files.get(each.path) != each.text)
            code = "document.shared_gone" if self.missing else "document.shared_unfit"
            self.trouble = Reason(code, files=files, why=_first_fault(error))
            return scenario

    def _revived(self, entry: Entry, version: Version) -> Scenario:
        """An old version under today's shared files or, if it does not load so, under those of its time."""
        try:
            return self.editor.loaded(version)
        except SamuraiError:
            return self.editor.loaded(version, recovery.as_it_was(self.history.first_shown(entry) or entry))

    def _step(self, kind: str, version: Version, scenario: Scenario) -> None:
        """A step that the history must hear of, even if the table stays as it is."""
        if version.text == self.editor.version.text:
            self._stepped(kind, None)
        else:
            self.editor.step(kind, version, scenario)

    def _stepped(self, kind: str, before: Version | None) -> None:
        self._clashes.stepped(kind)
        if kind in ("undo", "redo") and self._base:
            self._clashes.add_disputed(self.editor.disputed, self._base)
        # A table that had no file is offered back even once it is saved, or its next save would make another.
        unsaved = self.edited or bool(self.clashes) or (self._nameless and self.path is not None)
        with self._keeping():
            entry = Entry(kind, self.editor.version, before, self._context(), self._writer, self._subject, unsaved)
            self.history.add(entry)
        if kind != "edit":
            for waiting in [each for each in self._waiting if self._holds(each)]:
                self._settle(waiting, for_good=self.editor.version.alike(self._base) and not waiting.is_saved)

    def _context(self) -> Context:
        shared = {key: file.text for key, file in self._shared.items()}
        return Context(self.path, self._cell, self._given, self._base, tuple(self._clashes.open), shared)

    def _work(self, entry: Entry) -> recovery.Work:
        """Opened in the same way, the work is what the user did. In a file that is there, it is what that lacks."""
        context, table = entry.context, self.editor.version
        if entry.subject == self._subject:
            work = recovery.fitted(entry, context.given, table)
            return work.keeping_what_was_saved(table) if self.goes_on_in(entry) else work
        return recovery.fitted(entry, context.base or context.given, table, None if self._base else self._given)

    def _with_work(self, entry: Entry) -> Version:
        work = self._work(entry)
        return merging.merge(work.start, work.version, self.editor.version)[0]

    def _holds(self, entry: Entry) -> bool:
        """Whether recovering that work would change nothing."""
        with suppress(SamuraiError):
            return self._with_work(entry).alike(self.editor.version)
        return False

    def _settle(self, entry: Entry, for_good: bool = True) -> None:
        self._waiting = [each for each in self._waiting if each is not entry]
        if for_good and not self.unkept:
            with self._keeping():
                self.history.settle(entry)

    @contextmanager
    def _keeping(self) -> Iterator[None]:
        """A failure of the history never stops the editing."""
        try:
            yield
        except SamuraiError as error:
            self.unkept = Reason("document.no_history", why=str(error))
        else:
            self.unkept = None
        if damaged := self.history.set_aside:
            self._news, self.history.set_aside = Reason("history.damaged", file=str(damaged)), None


def when(entry: Entry, code: str = "document.time") -> str:
    return time.strftime(say(code), time.localtime(entry.time))


def text_at(path: Path) -> str | None:
    """What a file holds, or None if there is none. Bytes that are no text are kept too, as lone surrogates."""
    with suppress(ScenarioError):
        return disk.read_text(path)
    with suppress(OSError):
        return path.read_bytes().decode(errors="surrogateescape") if os.path.isfile(path) else None  # noqa: PTH113
    return None


def _why_not(kind: str, path: Path, error: SamuraiError) -> str:
    """The first fault of a file that does not load. Loading it gives its line too."""
    try:
        loading.load(path) if kind == "file" else loading.include(kind, path)
    except SamuraiError as located:
        error = located
    return _first_fault(error)


def _first_fault(error: SamuraiError) -> str:
    fault = error.faults[0]
    return str(replace(fault, file=fault.file and Path(fault.file).name))
