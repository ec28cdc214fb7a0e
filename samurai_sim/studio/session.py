"""The studio's side of the conversation with the pages that show one table: a request in, and what has changed out."""

import secrets
from collections.abc import Callable, Mapping
from functools import partial
from threading import RLock
from typing import Any

import shapely

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.document import Document
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.open_game import OpenGame
from samurai_sim.editing.playthrough import Playthrough, TurnEnd
from samurai_sim.editing.pointer import Pointer
from samurai_sim.editing.sharing import Sharing
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.rulings.shooting import Shot
from samurai_sim.studio.actions import Actions
from samurai_sim.studio.bar import bar, heading, over_the_table, pen
from samurai_sim.studio.cases_tab import broken, cases_tab, keeping
from samurai_sim.studio.diagram_actions import DiagramActions
from samurai_sim.studio.diagram_page import diagram_page
from samurai_sim.studio.fairness_tab import FairnessTab
from samurai_sim.studio.history_tab import history_tab
from samurai_sim.studio.jobs import Runner, in_background
from samurai_sim.studio.layers import Layers, Sheet
from samurai_sim.studio.overlay import kept_clear, overlay, readout
from samurai_sim.studio.play_actions import PlayActions
from samurai_sim.studio.play_scene import play_scene
from samurai_sim.studio.play_tab import play_tab, spoilt
from samurai_sim.studio.prompts import cards, prompt
from samurai_sim.studio.question_actions import QuestionActions
from samurai_sim.studio.questions_page import questions_page
from samurai_sim.studio.requests import LOOKS, MOST_VIEWS, Outcome, Reply, action, actions_of, attempt, offline_words
from samurai_sim.studio.rules_tab import rules
from samurai_sim.studio.ruling_tab import no_ruling, ruling
from samurai_sim.studio.scene import Scene, blank
from samurai_sim.studio.selection import selection
from samurai_sim.studio.special_actions import SpecialActions
from samurai_sim.studio.special_form import as_they_stand
from samurai_sim.studio.table_tab import table_tab
from samurai_sim.studio.window import Window
from samurai_sim.views.questions import overtaken
from samurai_sim.words.errors import Fault, SamuraiError, known_language
from samurai_sim.words.reasons import Reason, in_forms, overriding, phrased, say, term

_ON_THE_TABLE = (
    *("press", "drag", "release", "cancel", "double_click", "finish", "nudge", "turn", "duplicate", "delete"),
    *("choose_shooter", "download", "select_everything", "copy_things", "paste", "keep_ruling", "new_figure"),
    "keep_figure",
)
"""What would be taken to act on an old version or a position that is on show, and so does not reach the set-up then."""
_IN_THE_PAST = ("show_version", "download_version", "list_older")
"""Any other action brings a view back from an old version to the table."""


class Session:
    """Answers every view of one document. Hold `lock` to change that document from anywhere else.

    All that is stored goes through the document and its history, and all that is slow through `run`.
    """

    def __init__(
        self, document: Document, lang: str | None = None, run: Runner = in_background, game: OpenGame | None = None
    ) -> None:
        self.document, self.editor, self.lang = document, document.editor, known_language(lang)
        self.lock, self._run = RLock(), run
        self.sharing = Sharing(document, game)
        self._actions = Actions(self.sharing)
        self._views: dict[str, Window] = {}
        self._ended = TurnEnd()
        self._revision = 0
        self._holder: Window | None = None
        """The view whose button is down."""
        self._steps = 0
        """Of its drag. The more cases there are, the fewer steps check them, as each costs a ruling."""

    def handle(self, request: Any) -> Reply:
        """Answer a request, whatever it holds. What goes wrong is the reply's `error`."""
        request = request if isinstance(request, Mapping) else {}
        if request.get("do") == "words":
            return {"words": offline_words(self.lang)}
        with self.lock, overriding(self.lang), in_forms():
            view = self._view(str(request.get("view"))[:40])
            reply: Reply = {"view": request.get("view"), "id": request.get("id"), "parts": {}}
            self.editor.selection = view.selection
            self._try(reply, lambda: self._act(view, request))
            view.selection = self.editor.selection
            if request.get("do") not in LOOKS:
                view.refused = reply.get("error") if "value" in request else None
            self._try(reply, lambda: {"parts": view.news(self._parts(view, request.get("do")))})
            return reply | {"revision": self._revision, "state": self._state(view)}

    @property
    def kept(self) -> bool:
        """Whether the next opening will have work to offer."""
        return self.document.kept

    def uncover(self, view: str) -> None:
        """That view has left for another table, or for the game's page."""
        with self.lock:
            self._view(view).over = None

    def close(self) -> None:
        with self.lock:
            self.editor.commit()
            self._let_go()
            self._pause()

    def _view(self, name: str) -> Window:
        prefix, layers = f"ss{secrets.token_hex(3)}", Layers(self._actions.layers, self._run)
        table, selected = self.editor.scenario.table, self.editor.selection
        view = self._views.pop(name, None) or Window(
            prefix, table, selected, layers, FairnessTab(self._run), Playthrough(self.editor, self._ended)
        )
        self._views = dict([*self._views.items(), (name, view)][-MOST_VIEWS:])
        return view

    def _try(self, reply: Reply, step: Callable[[], Outcome]) -> None:
        with phrased(self.editor.scenario.phrasing):
            reply |= attempt(step, self.editor.scenario)

    def _act(self, view: Window, request: Mapping[str, Any]) -> Outcome:
        do, actions = request.get("do"), self._actions
        view.hear(request)
        if do == "open" or (self._holder is view and do == "poll" and not request.get("held")):
            self._let_go()  # its release was lost, or its page was closed
        if do in LOOKS:
            return None if actions.pointer.busy else self.sharing.look()
        others = (
            *[PlayActions(self.sharing, view, actions.pointer)] * view.playing,
            DiagramActions(self.editor, view.desk),
            *(each(self.sharing, view) for each in (SpecialActions, QuestionActions)),
        )
        asked = action(next((each for each in others if do in actions_of(each)), actions), request)
        self._revision += 1
        if view.past and view.past.scenario and do in _ON_THE_TABLE:
            actions.gripping = False  # so a drag pans
            return None if do in ("press", "drag", "release", "cancel") else Reason("history.only_shown")
        if view.playing and do in _ON_THE_TABLE and do not in actions_of(others[0]):
            return Reason("playing.not_the_set_up")
        if do in ("press", "release", "cancel"):
            self._holder = view if do == "press" else None
        actions.view, self._steps = view, self._steps + 1 if do == "drag" else 0
        if do == "press":
            self._pause()
        before, outcome = self.editor.scenario, asked()
        if do not in ("undo", "redo") and before.rules.decided and before.rules is not self.editor.scenario.rules:
            stale = overtaken(self.sharing.shared_rules_of(before), self.sharing.shared_rules)
            outcome = _with_stale_reasons(outcome, stale)
        view.past = view.past if do in _IN_THE_PAST else None
        if do != "ask" and not (
            do in ("delete", "copy_things") and actions.asked == "mentions" and outcome
        ):  # doing anything else withdraws a question
            actions.asked = None
        return outcome

    def _pause(self) -> None:
        for view in self._views.values():
            view.layers.pause()
            view.fairness.pause()

    def _let_go(self) -> None:
        if self._holder:
            self._holder.play.let_go()
            self._holder = None
            self._revision += 1
            self._actions.pointer.release()

    def _parts(self, view: Window, do: object) -> dict[str, Tag]:
        """Those that may have changed since the view was last answered. A step of a drag leaves the forms alone."""
        editor, sharing, pointer = self.editor, self.sharing, self._actions.pointer
        view.drop_stale_page()
        if view.playing and not editor.scenario.errors:
            return self._parts_in_play(view, stepping=do == "drag")
        dragging = self._holder is not None and self._actions.gripping
        past = view.past.scenario if view.past else None
        sheets = [] if past else view.layers.sheets(editor, partial(blank, editor.scenario, view), not dragging)
        table = id(editor.scenario), editor.scenario, editor.shooter, editor.order, editor.selection, id(past)
        drawn = table, sheets, view.frame, view.pixel, dragging
        stepping = do == "drag" and view.shown is not None
        shown = drawn, self._revision, stepping or [each.standing for each in sharing.documents]
        parts = {} if stepping else self._on_demand(view, resting=not dragging)
        if shown == view.shown:
            return parts
        if past:
            editor = Editor(past, editor.shooter if editor.shooter in past.ground.row else None)
            editor.select(None)
            pointer = Pointer(editor)
        parts |= {"overlay": overlay(pointer, view), "readout": readout(pointer)}
        if view.shown is None or drawn != view.drawn:
            parts |= _table(pointer, view, sheets, dragging, editable=not past)
        if not stepping or self._steps % max(2 * len(editor.scenario.expects), 1) == 1:
            parts["broken"] = tag("div", "", broken(self.editor), None if dragging else spoilt(self.editor))
        if not stepping:
            parts |= self._forms(view)
        view.shown, view.drawn = shown, drawn
        return parts

    def _parts_in_play(self, view: Window, stepping: bool) -> dict[str, Tag]:
        standing = [each.standing for each in self.sharing.documents]
        shown = "play", id(self.editor.scenario), self.editor.scenario, view.frame, view.pixel, self._revision, standing
        if shown == view.shown:
            return {}
        view.layers.pause()
        view.shown, view.drawn = shown, None
        return play_scene(view.play, view, self._actions.pointer.ruler) | (
            {} if stepping else self._on_demand(view, True) | self._forms(view)
        )

    def _on_demand(self, view: Window, resting: bool) -> dict[str, Tag]:
        """The parts that are made only while they are on show."""
        if view.desk and view.desk.identity not in self.editor.figures:
            view.desk = None
        parts = {"desk": diagram_page(self.sharing, view.desk) if view.desk else self._over(view)}
        if view.tab == "history":
            parts["history"] = history_tab(self.sharing, view.listed, view.past)
        if view.tab == "play":
            parts["play"] = play_tab(view.play, self.sharing)
        if view.tab == "fairness":
            parts["fairness"] = view.fairness.panel(self.editor.scenario, resting)
        return parts

    def _over(self, view: Window) -> Tag:
        if view.over is None:
            return tag("div")
        shown = questions_page(self.sharing, view.over) if isinstance(view.over, str) else view.over
        return tag("main", "sheet", over_the_table(self.sharing), cards(self.sharing.documents), *shown)

    def _forms(self, view: Window) -> dict[str, Tag]:
        actions = self._actions
        return {
            "bar": bar(self.sharing, actions.pointer, actions.layers),
            "pen": pen(actions.pointer),
            "prompt": prompt(self.sharing, actions.asked, actions.warned, view.past),
            "table": table_tab(self.sharing),
            "cases": cases_tab(self.editor),
            "rules": rules(self.sharing, view.prefix),
        }

    def _state(self, view: Window) -> dict[str, Any]:
        actions, scenario = self._actions, (view.past and view.past.scenario) or self.editor.scenario
        held = self._holder is view
        sliding = actions.sliding if held and actions.pointer.busy else []
        return {
            "title": heading(self.sharing) or "samurai-sim",
            "lang": self.lang,
            "table": scenario.table,
            "tool": "picture" if actions.tracing else actions.pointer.tool,
            "extent": _extent(scenario),
            "sheet": view.sheet,
            "working": (view.layers.working and not view.past) or (view.tab == "fairness" and view.fairness.working),
            "holding": (view.play.held or (actions.pointer.tool == "ruler" and held))
            if view.playing
            else actions.gripping and (held or actions.pointer.busy),
            "sliding": sliding,
        }


def _with_stale_reasons(outcome: Outcome, questions: list[str]) -> Outcome:
    """A reason stays in the rules when its answer is changed, so the user is told."""
    if not questions:
        return outcome
    why = Fault(Reason("questions.overtaken", questions=tuple(term("open_question", key) for key in questions)))
    return (outcome if isinstance(outcome, dict) else {}) | {"message": str(why)}


def _extent(scenario: Scenario) -> list[float]:
    """The table, and whatever has strayed off it."""
    surface, strays = scenario.ground.surface, [each.names[0] for each in scenario.errors if each.code == "off_table"]
    areas: list[Terrain | Zone] = [*scenario.terrain, *scenario.zones]
    shapes = [
        surface,
        *map(scenario.footprint, strays),
        *(each.shape for each in areas if surface.disjoint(each.shape)),
    ]
    return shapely.total_bounds(shapes).tolist()


def _table(pointer: Pointer, view: Window, sheets: list[Sheet], dragging: bool, editable: bool) -> dict[str, Tag]:
    editor = pointer.editor
    shot, panel = _ruling(editor)
    panel = tag("div", "", keeping() if shot and editable else tag("div"), panel)
    scene = Scene(editor.scenario, shot, editor.selected, view, sheets, kept_clear(pointer, view))
    parts = {"picture": scene.picture(dragging), "ruling": panel, "selection": selection(editor, view.prefix)}
    return parts if dragging and view.shown else parts | {"legend": scene.legend(), "keys": scene.map_keys()}


def _ruling(editor: Editor) -> tuple[Shot | None, Tag]:
    scenario = editor.scenario
    try:
        shot = editor.shot()
    except SamuraiError as error:  # from a function of the designer's own
        return None, no_ruling(say("studio.no_ruling"), str(error))
    if shot:
        return shot, ruling(shot, scenario.problems, editor.selected, more=as_they_stand(shot, editor.selected))
    if scenario.errors:
        return None, no_ruling(say("studio.illegal"), say("studio.illegal_help"), scenario.problems, True)
    return None, no_ruling(say("studio.no_ruling"), say("studio.no_shooter"), scenario.problems)
