"""Each thing that a page can ask for. It is a method of `Actions`, and the request's keys are its arguments."""

import json
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from samurai_sim.editing import armies, fields, groups
from samurai_sim.editing.document import when
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.fields import ranks_of
from samurai_sim.editing.history import Entry
from samurai_sim.editing.pointer import Pointer
from samurai_sim.editing.rulebook import RulePath
from samurai_sim.editing.sharing import Sharing
from samurai_sim.editing.sketches import SKETCHES
from samurai_sim.editing.snapping import GRID, SNAPS
from samurai_sim.geometry.tolerance import TOLERANCE, Point
from samurai_sim.model import readers
from samurai_sim.model.diagram import MAPS
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.values import Named
from samurai_sim.studio import downloads
from samurai_sim.studio.book import Book
from samurai_sim.studio.diagram_actions import Desk
from samurai_sim.studio.guide import guide
from samurai_sim.studio.history_tab import PAGE, Past
from samurai_sim.studio.prompts import ASKED, nth, other_armies
from samurai_sim.studio.requests import Outcome
from samurai_sim.studio.standalone import stem_of
from samurai_sim.studio.window import Window
from samurai_sim.words import spelling
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, language, say, term

_FINE, NOTCH = 0.01, 15


class Actions:
    """Holds what the views share besides the document: the tool, the layers, and any open question."""

    view: Window
    """The one that is asking."""

    def __init__(self, sharing: Sharing) -> None:
        self.sharing, self.document, self.editor = sharing, sharing.document, sharing.editor
        self.pointer, self.layers = Pointer(self.editor), {"reach"}
        self.asked: str | None = None
        self.warned = False
        """Whether the user has taken note that the file holds another table."""
        self.tracing = False
        self.sliding: list[str] = []
        self.gripping = False
        """Whether the last press took hold of anything. If not, a drag pans."""
        self._kind: str | None = "forest"
        self._pressed_with: deque[str] = deque(maxlen=2)

    # The pointer and the keys.

    def use(self, tool: str) -> None:
        self.tracing = tool == "picture"
        kind = "river" if tool == "river" else self._kind
        known = kind is None or kind in self.editor.scenario.rules.terrain
        self.pointer.use("select" if self.tracing else tool, kind if known else "forest")

    def set_kind(self, value: str) -> None:
        self.pointer.use(self.pointer.tool, value or None)
        self._kind = self._kind if self.pointer.tool == "river" else self.pointer.kind

    def press(self, at: Point, free: bool = False, more: bool = False) -> None:
        """With `more`, it adds to the selection."""
        pointer, reach = self.pointer, self.view.reach
        self._pressed_with.append("more" if more else pointer.tool)
        self.gripping, self.sliding = True, []
        if more and pointer.tool == "select":
            pointer.press_to_add(at, reach)
            return
        self.gripping = pointer.tool != "select" or pointer.handle_at(readers.point(at), reach) is not None
        self.sliding = self.editor.all_selected if pointer.press(at, reach, free) else []
        self.gripping |= bool(self.sliding)

    def drag(self, at: Point, free: bool = False) -> None:
        self.pointer.move(at, free)

    def release(self, stroke: list[Point] | None = None) -> Outcome:
        if stroke:
            self.pointer.trace(stroke)
        self.pointer.release()
        return self.pointer.note

    def double_click(self, at: Point) -> Outcome:
        # The clicks that ended an outline, or placed a formation, are not also meant for what they made.
        if self.pointer.busy or set(self._pressed_with) == {"select"}:
            self.pointer.double_click(at, self.view.reach)
        return self.pointer.note

    def finish(self) -> Outcome:
        """Enter ends an outline. With none begun, it draws one in the middle of the view."""
        if self.pointer.tool == "formation":
            self.editor.add_formation()
            self.pointer.use("select")
        elif self.pointer.tool in ("circle", "rectangle") and not self.pointer.busy:
            left, bottom, right, top = self.view.frame
            self.pointer.press((round((left + right) / 2), round((bottom + top) / 2)), self.view.reach, free=True)
        self.pointer.finish()
        return self.pointer.note

    def cancel(self) -> None:
        self.pointer.cancel()

    def nudge(self, way: Point, fine: bool = False) -> None:
        self.editor.nudge(*(step * (_FINE if fine else GRID) for step in readers.point(way)))

    def turn(self, way: float) -> None:
        self.editor.turn(NOTCH * readers.coordinate(way))

    def select(self, value: str) -> None:
        self.editor.select(value)

    def select_side(self, side: str) -> None:
        self.editor.select_all(each.name for each in self.editor.scenario.formations if each.side_key == side)

    def select_everything(self) -> None:
        self.editor.select_all(each.name for each in (*self.editor.scenario, *self.editor.scenario.zones))

    def select_next(self, way: int) -> None:
        scenario, selected = self.editor.scenario, self.editor.selected
        if names := [thing.name for thing in (*scenario, *scenario.zones)]:
            step = readers.whole(-1, 1)(way)
            self.editor.select(names[(names.index(selected) + step) % len(names) if selected else min(step, 0)])

    # The bar.

    def undo(self) -> Outcome:
        if self.pointer.take_back():
            return None
        if self.view.playing and self.view.play.just_ended:
            self.view.play.reopen_turn()
            return None
        theirs = Reason("studio.undid_theirs") if self.editor.last_step == "merged" else None
        return self._travel(self.editor.undo) or theirs if self.editor.can_undo else None

    def redo(self) -> Outcome:
        return self._travel(self.editor.redo) if not self.pointer.put_back() and self.editor.can_redo else None

    def guide(self) -> Outcome:
        return {"guide": guide(language())}

    def choose_shooter(self, value: str | None = None) -> None:
        self.editor.choose_shooter(value)

    def choose_order(self, value: str) -> None:
        self.editor.choose_order(value)

    def set_snap(self, name: str, value: bool) -> None:
        _switch(self.pointer.snaps, readers.choice(SNAPS)(name), value)

    def set_layer(self, name: str, value: bool) -> None:
        _switch(self.layers, readers.choice(MAPS)(name), value)

    def download(self, form: str) -> Outcome:
        return {"download": downloads.view(self.pointer, form, self.view.frame, self.layers)}

    # The selection.

    def set_field(self, key: str, value: str) -> None:
        self.editor.set_field(key, value)

    def set_distance(self, value: str) -> None:
        self.editor.set_distance(value)

    def set_side(self, value: str) -> None:
        self.editor.set_side(value)

    def shift(self, x: str, y: str, degrees: str) -> None:
        """Move and turn the selection by what was typed, as one step."""
        scenario, names = self.editor.scenario, self.editor.group()
        typed = (fields.length_meant(scenario, readers.text(each).strip() or 0, 0) for each in (x, y))
        moved = groups.shifted(scenario, names, scenario.argument("by", readers.point, tuple(typed)))
        self.editor.apply(groups.turned(moved, names, readers.angle(readers.text(degrees).strip() or 0)))

    def mirror(self, how: str, copy: bool = False) -> None:
        self.editor.mirror(how, readers.flag(copy))

    def bring_back(self, name: str) -> None:
        self.editor.apply(groups.brought_back(self.editor.scenario, name))
        self.editor.select(name)

    def copy_things(self, cut: bool = False) -> Outcome:
        names = self.editor.group()
        copied = {
            "clipboard": armies.copied(self.editor.scenario, names),
            "message": say("studio.copied", count=len(names)),
        }
        outcome = self.delete() if cut else None
        return copied | (outcome if isinstance(outcome, dict) else {})

    def paste(self, text: str) -> Outcome:
        self.editor.paste(text)
        return _under_our_rules(self.editor.scenario, armies.read(text, self.editor.scenario), self.editor.all_selected)

    def add_from(self, army: str, zone: str = "") -> Outcome:
        """`army` is one of those that the question offered."""
        if not isinstance(army, str) or army not in (offered := other_armies(self.sharing)):
            raise ScenarioError(Reason("folder.no_such_scenario"))
        _, source, side = offered[army]
        self.editor.deploy(source, side, zone)
        scenario = self.editor.scenario
        room = scenario.footprint(zone).buffer(TOLERANCE) if zone else None
        outside = tuple(name for name in self.editor.all_selected if room and not room.covers(scenario.footprint(name)))
        return (
            Reason("studio.no_room_in_zone", names=outside)
            if outside
            else _under_our_rules(scenario, source, self.editor.all_selected)
        )

    def slide(self, name: str, by: Point) -> None:
        """Carry out a problem's remedy."""
        self.editor.select(name)
        self.editor.nudge(*readers.point(by))

    def set_troop(self, value: str, rank: int | None = None, base: int | None = None) -> None:
        """Of one base, or of them all."""
        ranks = ranks_of(self.editor.formation())
        for index, row in enumerate(ranks):
            row[:] = (value if rank is None or (index, n) == (rank, base) else troop for n, troop in enumerate(row))
        if value:  # the list's "mixed" is no troop
            self.editor.set_ranks(ranks)

    def widen_rank(self, rank: int, by: int) -> None:
        ranks = ranks_of(self.editor.formation())
        row = ranks[readers.whole(0, len(ranks) - 1)(rank)]
        row[-1:] = row[-1:] * (1 + readers.whole(-1, 1)(by))
        self.editor.set_ranks(ranks)

    def add_rank(self) -> None:
        ranks = ranks_of(self.editor.formation())
        self.editor.set_ranks([*ranks, ranks[-1]])

    def duplicate(self) -> None:
        self.editor.duplicate()

    def delete(self, mentions: bool | None = None) -> Outcome:
        if self.pointer.take_back() or self.pointer.busy or self.pointer.tool in SKETCHES:  # it is meant for a point
            return None
        if mentions is None and self.editor.mentions():
            return self.ask("mentions")
        self.editor.delete(bool(mentions))
        return None

    # The table and the rules.

    def set_title(self, value: str) -> None:
        self.editor.set_title(value)

    def set_notes(self, value: str) -> None:
        self.editor.set_notes(value)

    def set_table(self, side: str, value: str) -> None:
        width, depth = self.editor.scenario.table
        self.editor.set_table(*((value, depth) if side == "width" else (width, value)))

    def set_style(self, keys: list[str], value: str) -> None:
        if keys == ["units"] and value != "UD" and not self.editor.scenario.rules.ud:
            raise ScenarioError(Reason("studio.ud_first"))
        self.sharing.set_style(keys, value)

    def reset_style(self, keys: list[str]) -> None:
        self.sharing.reset_style(keys)

    def set_rule(self, path: RulePath, value: str) -> Outcome:
        return self.sharing.set_rule(path, value)

    def reset_rule(self, path: RulePath) -> None:
        self.sharing.reset_rule(path)

    def add_entry(self, table: str, name: str) -> Outcome:
        self.sharing.add_entry(table, name)
        return {"focus": f"[data-key={json.dumps(table + '.' + spelling.squash(name), ensure_ascii=False)}] input"}

    def remove_entry(self, table: str, name: str) -> None:
        self.sharing.remove_entry(table, name)

    def set_here_only(self, value: bool) -> None:
        self.sharing.here_only = readers.flag(value)

    def move_value(self, address: list[str]) -> Outcome:
        return self.sharing.move(address)

    def name_the_games_files(self) -> None:
        self.sharing.name_the_games_files()

    # The cases and the figures.

    def keep_ruling(self, note: str = "") -> Outcome:
        before, number = len(self.editor.cases), self.editor.keep_ruling(note)
        return Reason("cases.kept" if number > before else "cases.kept_again", number=number)

    def show_case(self, case: str) -> None:
        if shooter := (asked := self.editor.case(case)).shooter:
            self.editor.choose_order(asked.order)
            self.editor.choose_shooter(shooter)
        self.editor.select(shooter or asked.formation)

    def accept_case(self, case: str) -> Outcome:
        self.editor.accept_case(case)
        return Reason("cases.accepted")

    def note_case(self, case: str, value: str) -> None:
        self.editor.note_case(case, value)

    def remove_case(self, case: str) -> None:
        self.editor.remove_case(case)

    def keep_figure(self, name: str) -> Outcome:
        return kept_figure(self.editor, name, **downloads.figure_keys(self.pointer, self.view.frame, self.layers))

    def new_figure(self) -> None:
        """Of the shot and the ruler, for a column of the rulebook."""
        keys = downloads.figure_keys(self.pointer, self.view.frame, self.layers - {"reach"})
        open_new_figure(self.sharing, self.view, **keys | {"frame": None, "width": "8 cm", "hide": ["axes"]})

    def open_figure(self, name: str) -> None:
        self.view.desk = _desk(self.editor, name)

    def close_figure(self) -> None:
        self.view.desk = None

    def download_all_figures(self, form: str) -> Outcome:
        return downloads.diagrams([self.editor.scenario], form, stem_of(self.editor.scenario))

    def download_book(self) -> Outcome:
        return downloads.book(Book.of_table(self.editor.scenario))

    def download_set_up(self) -> Outcome:
        return {"download": downloads.set_up_sheet(self.editor.scenario)}

    def download_duel(self, form: str) -> Outcome:
        return {"download": downloads.duel_chart(self.view.play.duel(), form, stem_of(self.editor.scenario))}

    def remove_figure(self, name: str) -> None:
        self.editor.remove_figure(name)

    # The file, and questions.

    def save(self) -> Outcome:
        return self._saved(self.sharing.save())

    def save_over(self, of: int = -1) -> Outcome:
        """Write over a file that does not load."""
        return self._saved(nth(self.sharing.documents, of).save_over())

    def write_missing(self) -> Outcome:
        return self.document.write_missing()

    def answer(self, address: list[str], keep: str, of: int = -1) -> None:
        nth(self.sharing.documents, of).answer(tuple(readers.listed(address, "nesting")), keep)
        self.sharing.look()

    def open_displaced(self) -> None:
        self.document.open_displaced()

    def keep_ours(self) -> None:
        self.warned = True

    def recover(self) -> None:
        for document in self.sharing.documents:
            document.recover()
        self.sharing.look()

    def discard(self) -> None:
        for document in self.sharing.documents:
            document.discard()

    def list_older(self) -> None:
        self.view.listed += PAGE

    def show_version(self, number: int) -> None:
        self.view.past = Past.of(self.document, self._entry(number))

    def restore(self, number: int) -> Outcome:
        self.sharing.restore(entry := self._entry(number))
        return Reason("history.restored_shared" if entry.version.section else "history.restored", when=when(entry))

    def download_version(self, number: int) -> Outcome:
        return {"download": downloads.version(self._entry(number))}

    def ask(self, question: str) -> Outcome:
        self.asked = readers.choice(ASKED)(question)
        return {"focus": ".ss-question :is(input, select, .ss-main)"}

    def dismiss(self) -> None:
        """Give up a click on a diagram, or leave a page, a question or an old version; or else select nothing."""
        if desk := self.view.desk:
            self.view.desk = replace(desk, placing=None, first=None) if desk.placing else None
        elif self.view.over:
            self.view.over = None
        elif self.asked is None and self.view.past is None:
            self.editor.select(None)

    def _travel(self, step: Callable[[], None]) -> Outcome:
        before = self.editor.scenario.rules.own, [each.editor.version.text for each in self.sharing.documents]
        step()
        after = self.editor.scenario.rules.own, [each.editor.version.text for each in self.sharing.documents]
        return Reason("studio.overtaken") if after == before else None

    def _saved(self, told: list[Reason]) -> Outcome:
        """Whatever the file lacks is said with it."""
        file, own = self.document.path and self.document.path.name, tuple(self.editor.scenario.rules.own)
        if self.view.refused:
            told[0] = Reason("studio.saved_without", file=file, why=self.view.refused)
        told += [Reason("file.own_left_out", file=file, stages=own)] if own else []
        wrong = self.view.refused or any(each.trouble for each in self.sharing.documents)
        return {"error" if wrong else "message": " ".join(map(str, told))}

    def _entry(self, number: int) -> Entry:
        """A page is given the versions of its own table, and no others."""
        if number not in self.document.versions():
            raise ScenarioError(Reason("history.gone"))
        return self.document.history.entry(number)


def kept_figure(editor: Editor, name: str, **keys: Any) -> Outcome:
    if readers.text(name).strip().casefold() in (each.name.casefold() for each in editor.scenario.figures):
        raise ScenarioError(Reason("diagrams.name_taken", name=name.strip()))
    return Reason("studio.figure_kept", name=editor.keep_figure(name, **keys))


def open_new_figure(sharing: Sharing, view: Window, **keys: Any) -> None:
    """Its name is free throughout the game."""
    others = [each.scenario for each in sharing.game.members().values()] if sharing.game else []
    taken = {figure.name for each in (sharing.editor.scenario, *others) if each for figure in each.figures}
    name = next(name for number in count(1) if (name := f"figure-{number}") not in taken)
    view.desk = _desk(sharing.editor, sharing.editor.keep_figure(name, **keys))


def _desk(editor: Editor, name: str) -> Desk:
    return Desk(Named({figure.name: each for each, figure in editor.figures.items()}, "figure")[name])


def _under_our_rules(table: Scenario, source: Scenario, names: Sequence[str]) -> Reason | None:
    differing = armies.ruled_otherwise(table, source, names)
    return Reason("editor.our_values", entries=tuple(term(*each) for each in differing)) if differing else None


def _switch(chosen: set[str], name: str, on: bool) -> None:
    (chosen.add if readers.flag(on) else chosen.discard)(name)
