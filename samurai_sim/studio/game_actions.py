"""Each thing that a page can ask of a whole game. It is a method of `GameActions`, with the request's keys."""

from collections.abc import Callable
from dataclasses import dataclass, field

from samurai_sim.drawing.markup import Tag
from samurai_sim.editing import rulebook
from samurai_sim.editing.open_game import OpenGame
from samurai_sim.editing.rulebook import RulePath
from samurai_sim.lab.changes import Changes
from samurai_sim.model import readers
from samurai_sim.studio import changes_page, downloads
from samurai_sim.studio.book import Book
from samurai_sim.studio.guide import guide
from samurai_sim.studio.impact import Impact
from samurai_sim.studio.jobs import Runner
from samurai_sim.studio.requests import Outcome
from samurai_sim.studio.search import Search
from samurai_sim.studio.session import Session
from samurai_sim.studio.viewport import Viewport
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, language, say

EXAMPLES = "examples"


@dataclass
class Visitor:
    """Where one view is: at a `table`, or else at the game's page; and what it has `over` that."""

    port: Viewport = field(default_factory=lambda: Viewport("", (1, 1)))
    table: Session | None = None
    over: str | Search | tuple[Changes, list[Tag]] | None = None
    renaming: str | None = None

    def go(self, table: Session | None, over: "str | Search | tuple[Changes, list[Tag]] | None" = None) -> None:
        if isinstance(self.over, Search):
            self.over.job.stop()
        self.table, self.over, self.renaming = table, over, None


class GameActions:
    view: Visitor
    """The one that is asking."""

    def __init__(self, game: OpenGame, opening: Callable[[str], Session], impact: Impact, run: Runner) -> None:
        self.game, self._opening, self._impact, self._run = game, opening, impact, run

    def go(self, name: str | None = None) -> None:
        """To a table, or to the game's page."""
        self.view.go(None if name is None else self._opening(name))

    def back(self) -> None:
        self.view.go(self.view.table)

    def guide(self) -> Outcome:
        return {"guide": guide(language())}

    def save_all(self) -> Outcome:
        self.game.look()
        unsaved = [each for each in self.game.documents if each.path in self.game.texts]
        told = [str(why) for document in unsaved for why in document.save()]
        return {"message": " ".join(told)} if told else Reason("folder.all_saved")

    # The scenarios.

    def add(self, title: str = "") -> None:
        self.go(self.game.add(title))

    def copy(self, name: str) -> Outcome:
        return Reason("folder.copied", file=self.game.copy(name))

    def ask_title(self, name: str) -> Outcome:
        self.view.renaming = name
        return {"focus": ".ss-renaming input"}

    def rename(self, name: str, title: str) -> Outcome:
        renamed, self.view.renaming = self.game.rename(name, title), None
        return Reason("folder.renamed", file=renamed)

    def remove(self, name: str) -> Outcome:
        self.game.remove(name)
        return Reason("folder.gone", file=name)

    def put_back(self, number: int) -> Outcome:
        return Reason("folder.is_back", file=self.game.put_back(number))

    def browse(self) -> None:
        self.view.go(None, EXAMPLES)

    def copy_example(self, name: str) -> Outcome:
        self.go(copied := self.game.add_example(name))
        return Reason("folder.copied", file=copied)

    # What has changed.

    def keep_version(self, name: str) -> Outcome:
        self.game.keep_version(name)
        return Reason("folder.version_kept", name=name.strip())

    def show_changes(self, since: str) -> None:
        self.game.look()
        self._show(self.game.changes_since(since))

    def show_impact(self) -> None:
        self._show(self._impact.in_full())

    def download_all_figures(self, form: str) -> Outcome:
        self.game.look()
        scenarios = (each.scenario for each in self.game.members().values() if each.scenario)
        return downloads.diagrams(scenarios, form, self.game.folder.name)

    def download_book(self) -> Outcome:
        self.game.look()
        return downloads.book(Book.of_game(self.game.folder.name, self.game.members(), self.game.reader()))

    def download_changes(self) -> Outcome:
        if not isinstance(self.view.over, tuple):
            raise ScenarioError(Reason("studio.bad_request"))
        page = changes_page.page(self.view.over[0])
        return {
            "download": downloads.file(say("folder.changes_file", name=self.game.folder.name), "html", page.encode())
        }

    def hunt(self, path: RulePath) -> None:
        if (table := self.view.table) is None:
            raise ScenarioError(Reason("studio.bad_request"))
        scenario, before = table.editor.scenario, table.sharing.rules_before(path)
        if before == scenario.rules:
            raise ScenarioError(Reason("hunting.unchanged"))
        self.view.go(table, Search(scenario, before, rulebook.keys_of(scenario.rules, path), self._run))

    def stop_hunt(self) -> None:
        self._search.job.stop()

    def open_find(self, number: int) -> Outcome:
        search, table = self._search, self.view.table
        if not (table and search.finds):
            raise ScenarioError(Reason("studio.bad_request"))
        found, _ = search.finds[readers.whole(0, len(search.finds) - 1)(number)]
        self.go(name := self.game.add_beside(table.editor, found, say("hunting.scenario", change=search.change)))
        return Reason("folder.made", file=name)

    @property
    def _search(self) -> Search:
        if not isinstance(self.view.over, Search):
            raise ScenarioError(Reason("studio.bad_request"))
        return self.view.over

    def _show(self, changes: Changes) -> None:
        self.view.go(self.view.table, (changes, list(changes_page.sections(changes, changes_page.MOST_IN_THE_STUDIO))))
