"""An editor and its file: saving, the recovery copy, and edits that are made elsewhere."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from samurai_sim._late import FilePath
from samurai_sim.files import loading
from samurai_sim.files.keeping import Keeper, alike, text_at
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario, Source
from samurai_sim.views.editing.editor import Editor
from samurai_sim.views.editing.recovery import Draft, Recovery, digest
from samurai_sim.words.errors import SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason, say

_MOST_DRAFTS = 4
"""How many earlier openings' work is kept while its offer goes unanswered."""


class Document:
    """Keeps an editor's work safe. `path` is by default the scenario's own file, and `read` is how that is loaded.

    `conflict` is true while the file and the editor have both changed, and the user has yet to `resolve` it.
    """

    def __init__(
        self, editor: Editor, path: FilePath | None = None, read: Callable[[Path], Scenario] = loading.load
    ) -> None:
        self.editor, self.conflict, self._read = editor, False, read
        self._keeper = Keeper(editor.scenario, None if path is None else readers.path(path).absolute())
        self._displaced = self._open()
        self._seen = (self._keeper.on_disk, *self._texts()[1:])
        self._recovery = Recovery(self._key())
        self._earlier = [draft for draft in self._recovery.read() if not self._holds(draft)][-_MOST_DRAFTS:]
        self._news: Reason | None = None
        self._can_keep = True
        self.saves = 0
        editor.on_edit.append(self._keep)

    @property
    def path(self) -> Path | None:
        return self._keeper.path

    @property
    def unsaved(self) -> bool:
        return self._is_edited() or (self.path is not None and self._seen[0] is None)

    @property
    def kept(self) -> bool:
        """Whether the next opening will have work to offer."""
        return bool(self._recovery.read())

    @property
    def offer(self) -> Reason | None:
        """Work that an earlier opening left, until it is taken back or discarded."""
        if self._earlier:
            when = time.strftime(say("document.time"), time.localtime(self._earlier[-1].time))
            return Reason("document.offer", when=when)
        return Reason("document.displaced", file=self._name) if self._displaced else None

    def text(self) -> str:
        """What saving would write."""
        return self._keeper.text(self.editor.scenario)

    def save(self, path: FilePath | None = None) -> Reason:
        """Write the file, or another from now on. One that was changed elsewhere is left alone: see `conflict`."""
        self.editor.commit()
        target = self.path if path is None else readers.path(path).absolute()
        if target and target == self.path:
            news = self.look()
            if self.conflict or self._keeper.changed_elsewhere():
                self.conflict = True
                return news or Reason("document.conflict", file=self._name)
        self._keeper.write(self.editor.scenario, target)
        return self._saved(Reason("document.saved", file=self._name))

    def look(self) -> Reason | None:
        """Take in what has been done to the file, or to its rules or style, since the last look. Returns any news."""
        news, self._news = self._news, None
        if self.path is None or (texts := self._texts()) == self._seen:
            return news
        self._seen = texts
        if texts[0] is None:
            return Reason("document.gone", file=self._name)
        try:
            theirs = self._theirs()
        except SamuraiError as error:
            return Reason("document.unreadable", file=self._name, why=str(error).partition("\n")[0])
        if alike(theirs, self._keeper.saved) or alike(theirs, self.editor.scenario):  # its comments, say
            self._keeper.adopt(theirs)
            self.conflict = False
            self._keep()
            return news
        self.conflict = self._is_edited()
        return Reason("document.conflict", file=self._name) if self.conflict else self._reload(theirs)

    def resolve(self, keep: str) -> Reason:
        """End a conflict: write "mine" over the file, load "theirs", or keep "both" by going on in a file beside it."""
        keep = readers.choice(("mine", "theirs", "both"))(keep)
        if keep == "theirs":
            return self._reload(self._theirs())
        if keep == "both":
            self._keeper.write(self.editor.scenario, self._keeper.beside("studio"))
            return self._saved(Reason("document.saved_beside", file=self._name))
        with suppress(SamuraiError):  # their comments can still be kept
            self._keeper.adopt(self._theirs())
        self._keeper.write(self.editor.scenario, self.path)
        return self._saved(Reason("document.saved", file=self._name))

    def recover(self) -> None:
        """Take up the offer. What was on the table, and any older work that was on offer, is an undo away."""
        self.look()
        drafts, now = self._earlier, text_at(self.path)
        tables = [self._loaded(draft) for draft in drafts] or filter(None, [self._displaced])
        self._earlier, self._displaced = [], None
        for table in tables:
            self.editor.apply(table)
        self.conflict |= bool(drafts and now is not None and drafts[-1].over != digest(now))
        self._keep()

    def discard(self) -> None:
        """Turn down the offer."""
        self._earlier, self._displaced = [], None
        self._keep()

    @property
    def _name(self) -> str:
        return self.path.name if self.path else ""

    def _open(self) -> Scenario | None:
        """Learn what the file holds. Returns that, if it is another table than the one that we were given."""
        scenario, source = self.editor.scenario, self.editor.scenario.source
        ours = source is not None and source.path == self.path
        with suppress(SamuraiError):
            if source and ours and self._keeper.changed_elsewhere():  # since it was loaded: the first look will tell
                self._keeper.saved = self._with_own(loading.from_source(source))
            elif self.path:
                theirs = self._keeper.saved = self._theirs()
                if not ours and not alike(theirs, scenario):
                    return theirs
                self._keeper.adopt(theirs)
        return None

    def _texts(self) -> tuple[str | None, ...]:
        saved = self._keeper.saved
        return tuple(text_at(path) for path in (self.path, saved.rules_file, saved.style_file))

    def _key(self) -> str:
        """A table with no file is known again by what it first held."""
        return os.path.normcase(os.path.realpath(self.path)) if self.path else self.text()

    def _is_edited(self) -> bool:
        return not alike(self.editor.scenario, self._keeper.saved)

    def _theirs(self) -> Scenario:
        if self.path is None:
            raise ScenarioError(Reason("document.no_file"))
        return self._with_own(self._read(self.path))

    def _with_own(self, scenario: Scenario) -> Scenario:
        """A file holds no functions, so ours carry over to whatever is read."""
        own = self.editor.scenario.rules.own
        return scenario.with_rules(own=dict(own)) if own else scenario

    def _loaded(self, draft: Draft) -> Scenario:
        return self._with_own(loading.from_source(Source(draft.text, None, self._keeper.folder)))

    def _holds(self, draft: Draft) -> bool:
        """Whether a draft has nothing that the editor lacks."""
        try:
            return alike(self._loaded(draft), self.editor.scenario)
        except SamuraiError:
            return False

    def _reload(self, theirs: Scenario) -> Reason:
        self._keeper.adopt(theirs)
        self.conflict, self._seen = False, self._texts()
        self.editor.apply(theirs)
        return Reason("document.reloaded", file=self._name)

    def _saved(self, why: Reason) -> Reason:
        self.conflict, self._displaced, self._seen = False, None, self._texts()
        self.saves += 1
        self._keep()
        self._recovery = Recovery(self._key())
        return why

    def _keep(self) -> None:
        """Bring the recovery copy up to date. A failure is told once, and never stops the editing."""
        try:
            over = digest(self._keeper.on_disk)
            drafts = [Draft(self.text(), time.time(), over)] if self._is_edited() else []
            self._recovery.write([*self._earlier, *drafts])
        except SamuraiError as error:
            self._news = Reason("document.no_recovery", why=str(error)) if self._can_keep else self._news
            self._can_keep = False
        else:
            self._can_keep = True
