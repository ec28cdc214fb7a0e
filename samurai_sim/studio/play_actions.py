"""What a page can ask for while its Play tab is on show. These come before the actions of the same names."""

from typing import Any

from samurai_sim.editing.gestures import Ruler
from samurai_sim.editing.pointer import Pointer
from samurai_sim.editing.sharing import Sharing
from samurai_sim.editing.snapping import snapped_point
from samurai_sim.files.examples import shown
from samurai_sim.files.saving import standalone
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import readers
from samurai_sim.model.diagram import Diagram
from samurai_sim.rulings.duelling import TACTICS
from samurai_sim.studio import downloads
from samurai_sim.studio.actions import NOTCH, kept_figure, open_new_figure
from samurai_sim.studio.duel_page import duel_page
from samurai_sim.studio.pictures import PICTURES
from samurai_sim.studio.requests import Outcome
from samurai_sim.studio.standalone import stem_of
from samurai_sim.studio.window import Window
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason, say


class PlayActions:
    def __init__(self, sharing: Sharing, view: Window, pointer: Pointer) -> None:
        self.pointer = pointer
        self.sharing, self.editor, self.view, self.play = sharing, sharing.editor, view, view.play

    # The pointer and the keys.

    def press(self, at: Point, free: bool = False, more: bool = False) -> None:
        if self.editor.scenario.errors:
            return
        self.pointer.ruler = Ruler(*[self._snapped(at, free)] * 2) if self.pointer.tool == "ruler" else None
        if not self.pointer.ruler:
            self.play.press(readers.point(at), self.view.reach)

    def drag(self, at: Point, free: bool = False) -> None:
        if ruler := self.pointer.ruler:
            self.pointer.ruler = Ruler(ruler.start, self._snapped(at, free))
        self.play.drag(readers.point(at), self.view.reach)

    def release(self, stroke: list[Point] | None = None) -> Outcome:
        """What a click offers is at the top of the tab, which may have been scrolled down to the steps."""
        if self.editor.scenario.errors or self.pointer.ruler:
            return None
        clicked = self.play.held and not self.play.dragged
        self.play.release()
        return {"top": "play"} if clicked else None

    def cancel(self) -> None:
        self.play.let_go()

    def double_click(self, at: Point) -> None:
        """Its clicks have aimed at an enemy, which now takes over."""
        if not self.editor.scenario.errors and self.play.target:
            self.play.pick(self.play.target)

    def nudge(self, way: Point, fine: bool = False) -> None:
        across, up = readers.point(way)
        self.step_by(round(across - up))

    def turn(self, way: float) -> None:
        self.play.turn(NOTCH * readers.coordinate(way))

    def select_next(self, way: int) -> None:
        if names := self.play.table.ground.names:
            step = readers.whole(-1, 1)(way)
            self.play.pick(names[(names.index(self.play.picked) + step) % len(names) if self.play.picked else 0])

    def dismiss(self) -> None:
        if not self.editor.scenario.errors:
            self.play.pick(self.play.picked if self.play.target else None)

    # The tab.

    def pick(self, value: str) -> None:
        self.play.pick(value or None)

    def aim(self, value: str) -> None:
        self.play.aim(value or None)

    def give_order(self, value: str) -> None:
        self.play.give_order(value)

    def act(self, action: str, first: str | None = None, second: str = "") -> None:
        """On the target. `first` and `second` are the faces of each side, if they were typed."""
        if self.play.target is None:
            raise ScenarioError(Reason("playing.aim_first"))
        option = self.play.option(**{readers.choice(("shoot", "contact", "melee"))(action): self.play.target})
        self.play.record(option.step, None if first is None else (first, second))

    def end_turn(self) -> None:
        self.play.end_turn()

    def reopen_turn(self) -> None:
        self.play.reopen_turn()

    def step_by(self, way: int) -> None:
        self.play.go_to(self.play.played + readers.whole(-(10**6), 10**6)(way))

    def show_step(self, step: str) -> None:
        self.play.go_to(self.play.index(step) + 1)

    def note_step(self, step: str, value: str) -> None:
        self.play.set_note(step, value)

    def set_dice(self, step: str, first: str | None = None, second: str = "") -> None:
        self.play.set_dice(step, None if first is None else (first, second))

    def remove_step(self, step: str) -> Outcome:
        before = [each.name for each in self.editor.scenario.figures]
        self.play.remove(step)
        gone = tuple(name for name in before if name not in (each.name for each in self.editor.scenario.figures))
        return Reason("playing.figure_gone", names=gone) if gone else None

    # What comes of it.

    def keep_position(self) -> Outcome:
        scenario, game = self.editor.scenario, self.sharing.game
        title = say(
            "playing.position", title=shown(scenario, scenario.title) or stem_of(scenario), number=self.play.played
        )
        cautions = [say("playing.melee_restarts")] * bool(self.play.table.ground.engaged.any())
        cautions += [str(self.play.left_out)] * bool(self.play.left_out)
        if game:
            made = Reason("folder.made", file=game.add_beside(self.editor, self.play.table, title))
            return {"message": " ".join([str(Fault(made)), *cautions])}
        alone = self.play.table.replace(title=title[:200], expects=(), steps=(), figures=()).with_source(None)
        file = downloads.file(f"{stem_of(scenario)} - {self.play.played}", "toml", standalone(alone).encode())
        return {"download": file, "message": " ".join(cautions)}

    def download(self, form: str) -> Outcome:
        """A picture is of the step on show."""
        if form not in PICTURES:
            return {"download": downloads.view(self.pointer, form, self.view.frame, ())}
        block = Diagram(name=say("change_of.step", number=self.play.played), **self._on_show)
        return {"download": downloads.diagram(self.editor.scenario, block, form)}

    def keep_figure(self, name: str) -> Outcome:
        return kept_figure(self.editor, name, shooter=None, **self._on_show)

    def download_example(self) -> Outcome:
        block = Diagram(name=say("playing.file"), steps=self._all_steps())
        return {"download": downloads.diagram(self.editor.scenario, block, "pdf")}

    def new_figure(self) -> None:
        open_new_figure(self.sharing, self.view, shooter=None, steps=self._all_steps())

    def set_duel(self, key: str, value: str) -> None:
        if key in ("attacker", "defender"):
            self.play.choose_duellist(key, value)
        else:
            allowed = TACTICS if key == "tactic" else tuple(self.play.table.rules.orders)
            self.play.duel_way[readers.choice(("tactic", "order"))(key)] = readers.choice(allowed)(value)

    def fight_duel(self) -> None:
        self.view.cover(duel_page(self.play.duel(), self.play.left_out))

    @property
    def _on_show(self) -> dict[str, Any]:
        return {"steps": (self.play.played,) * 2 if self.play.played else None}

    def _snapped(self, at: Point, free: bool) -> Point:
        snaps = () if free else self.pointer.snaps
        return snapped_point(self.play.table, readers.point(at), self.view.reach, snaps, None, None)[0]

    def _all_steps(self) -> tuple[int, int]:
        if not self.editor.scenario.steps:
            raise ScenarioError(Reason("game.empty"))
        return 1, len(self.editor.scenario.steps)
