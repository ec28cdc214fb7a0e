"""The studio's side of the conversation with the pages that show a game. Each open table has a `Session` of its own."""

from collections.abc import Callable, Mapping
from threading import RLock
from typing import Any

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.document import Document
from samurai_sim.editing.open_game import OpenGame
from samurai_sim.model import readers
from samurai_sim.studio.controls import button
from samurai_sim.studio.controls import request as requesting
from samurai_sim.studio.game_actions import GameActions, Visitor
from samurai_sim.studio.game_page import examples_page, game_page
from samurai_sim.studio.impact import Impact
from samurai_sim.studio.jobs import Runner, in_background
from samurai_sim.studio.prompts import nth
from samurai_sim.studio.requests import ENVELOPE, MOST_VIEWS, Outcome, Reply, action, actions_of, attempt, offline_words
from samurai_sim.studio.search import Search
from samurai_sim.studio.session import Session
from samurai_sim.views.changes import changes_title
from samurai_sim.words.errors import known_language
from samurai_sim.words.reasons import Reason, in_forms, overriding, printable, say


class GameSession:
    """Answers every view of one game. `first` is done to the first table that is opened: it applies the flags."""

    def __init__(
        self,
        game: OpenGame,
        lang: str | None = None,
        run: Runner = in_background,
        first: Callable[[Document], None] | None = None,
    ) -> None:
        self.game, self.lang, self.lock = game, known_language(lang), RLock()
        self._run, self._first = run, first
        self._impact = Impact(game, run)
        self._actions = GameActions(game, self._opening, self._impact, run)
        self._sessions: dict[Document, Session] = {}
        self._views: dict[str, Visitor] = {}

    def handle(self, request: Any) -> Reply:
        """Answer a request, whatever it holds. What is not for the game goes on to the view's table."""
        request = request if isinstance(request, Mapping) else {}
        if request.get("do") == "words":
            return {"words": offline_words(self.lang)}
        with self.lock, overriding(self.lang), in_forms():
            view = self._actions.view = self._view(str(request.get("view"))[:40])
            told, was_at = self._leave_if_removed(view), view.table
            if request.get("do") == "open_questions" and view.table is None:
                told = attempt(lambda: self._actions.go(self.game.under_its_rules()))
            if request.get("do") == "dismiss" and (view.over or view.table is None):
                request = {**request, "do": "back"}
            if request.get("do") == "press":
                self._impact.pause()
            if view.table is None or str(request.get("do")) in actions_of(self._actions):
                told = told or attempt(lambda: self._act(view, request))  # it was meant for a table that has gone
                request = {key: request[key] for key in ENVELOPE if key in request} | {"do": "poll"}
            if was_at and was_at is not view.table:
                was_at.uncover(str(request.get("view"))[:40])
            reply = view.table.handle(request) if view.table else self._without_a_table(request)
            shown = attempt(lambda: {"parts": self._parts(view, request)})
            parts = reply["parts"] | shown.pop("parts", {})
            return reply | told | shown | {"parts": parts, "state": self._state(view, reply["state"])}

    @property
    def kept(self) -> bool:
        return any(each.kept for each in self.game.documents)

    def close(self) -> None:
        with self.lock:
            self._impact.pause()
            for view in self._views.values():
                view.go(None)
            for session in self._sessions.values():
                session.close()

    def _view(self, name: str) -> Visitor:
        view = self._views.pop(name, None) or Visitor()
        self._views = dict([*self._views.items(), (name, view)][-MOST_VIEWS:])
        return view

    def _opening(self, name: str) -> Session:
        if (document := self.game.table(name)) not in self._sessions:
            self._sessions[document] = Session(document, self.lang, self._run, self.game)
        first, self._first = self._first, None
        if first:
            first(document)
        return self._sessions[document]

    def _name_of(self, view: Visitor) -> str | None:
        return next(
            (name for name, each in self.game.tables.items() if view.table and each is view.table.document), None
        )

    def _leave_if_removed(self, view: Visitor) -> Reply:
        if view.table is None or self._name_of(view):
            return {}
        view.go(None)
        return attempt(lambda: Reason("folder.removed_elsewhere"))

    def _act(self, view: Visitor, request: Mapping[str, Any]) -> Outcome:
        """At the game's page, saving and the questions are about all that is open."""
        do, documents = str(request.get("do")), self.game.documents
        if do in actions_of(self._actions):
            return action(self._actions, request)()
        if do == "save":
            return self._actions.save_all()
        if do == "recover":
            waiting = [(each.offer.time, name) for name, each in self.game.tables.items() if each.offer]
            for document in documents:
                document.recover()
            self._actions.go(waiting[0][1] if len(waiting) == 1 else None)
        elif do == "answer":
            address = tuple(readers.listed(request.get("address"), "nesting"))
            nth(documents, request.get("of", -1)).answer(address, request.get("keep", ""))
        elif do == "save_over":
            nth(documents, request.get("of", -1)).save_over()
        for document in documents:
            if do == "discard":
                document.discard()
            elif do == "write_missing":
                document.write_missing()
        self.game.look()
        return None

    def _without_a_table(self, request: Mapping[str, Any]) -> Reply:
        still = {
            "table": (1, 1),
            "extent": (0, 0, 1, 1),
            "tool": "select",
            "working": False,
            "holding": False,
            "sliding": [],
        }
        state = {"title": printable(self.game.folder.name), "lang": self.lang, **still}
        return {"view": request.get("view"), "id": request.get("id"), "revision": 0, "parts": {}, "state": state}

    def _parts(self, view: Visitor, request: Mapping[str, Any]) -> dict[str, Any]:
        view.port.hear({key: request[key] for key in ("id", "seen") if key in request})
        if request.get("do") == "drag":
            return {}
        if not request.get("held"):
            self._impact.follow()
        card = self._impact.card()
        return view.port.news({"impact": card if view.table else tag("div"), "sheet": self._sheet(view, card)})

    def _sheet(self, view: Visitor, impact: Tag) -> Tag:
        """What takes the whole window, if anything does."""
        over, more = view.over, None
        if over is None:
            return tag("div") if view.table else tag("main", "sheet", *game_page(self.game, view.renaming, impact))
        if isinstance(over, Search):
            title, shown = say("hunting.title", change=over.change), list(over.page())
        elif isinstance(over, tuple):
            title, shown = changes_title(over[0]), over[1]
            more = button(say("folder.download_changes"), requesting("download_changes"))
        else:
            title, shown = say("folder.examples"), list(examples_page())
        back = button(say("folder.back_to_table" if view.table else "folder.back"), requesting("back"))
        return tag("main", "sheet", tag("nav", "row", back, more), tag("h1", "", title), *shown)

    def _state(self, view: Visitor, of_table: Mapping[str, Any]) -> dict[str, Any]:
        hunting = isinstance(view.over, Search) and view.over.job.working
        sheet = type(view.over).__name__ if view.over or not view.table else of_table["sheet"]
        working = of_table["working"] or self._impact.working or hunting
        return {**of_table, "working": working, "file": self._name_of(view), "sheet": sheet}
