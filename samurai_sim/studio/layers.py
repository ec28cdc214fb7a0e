"""The layers that take too long for a step of a drag: a formation's reach, and the three maps.

They are worked out on a thread of their own, which gives way as soon as a drag begins. Until a layer has caught up
with the table, its last result stays on show.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.editing.editor import Editor
from samurai_sim.lab.plates import MapLayer
from samurai_sim.model.diagram import MAPS
from samurai_sim.model.scenario import Scenario
from samurai_sim.studio.jobs import Check, Job, Runner, StoppedError, told
from samurai_sim.views.plate import draw_map, map_title
from samurai_sim.words.reasons import say

Painter = Callable[[Drawing], None]
Blank = Callable[[], Drawing]
"""Makes an empty drawing at a view's zoom."""


@dataclass(frozen=True)
class Ask:
    """A table, the formation that the layers are about, and the order of the shot."""

    scenario: Scenario
    name: str
    order: str

    def layer(self, kind: str) -> MapLayer:
        return MapLayer(kind, self.scenario, self.name, self.order)


def wanted(editor: Editor, on: Container[str]) -> tuple[str | None, list[str]]:
    """The formation that the layers are about, and those of them that are to be shown."""
    selected = editor.selected if editor.selected in editor.scenario.ground.row else None
    muddied = not selected or "threat" in on or "firing" in on  # the reach would muddy their shades
    return selected or editor.shooter, [kind for kind in MAPS if kind in on and not (kind == "reach" and muddied)]


def _nothing(drawing: Drawing) -> None:
    """For a layer that has only words to show."""


@dataclass(frozen=True)
class Sheet:
    """A layer as it is shown. With no `title`, its keys go in the ordinary legend."""

    title: str
    paint: Painter = _nothing
    stale: bool = False
    _last: dict[Any, Drawing] = field(default_factory=dict, compare=False)

    def drawn(self, blank: Drawing) -> Drawing:
        """A blank drawing with the layer on it, or the last such, while the zoom and the colours are the same."""
        key = blank.point, blank.text_size, blank.palette
        if key not in self._last:
            self.paint(blank)
            for old in list(self._last)[:-1]:  # one other is kept, for a second view
                del self._last[old]
            self._last[key] = blank
        return self._last[key]


def _work_out(names: list[str], ask: Ask, done: dict[str, tuple[Ask, Sheet]], blank: Blank, check: Check) -> None:
    """Some layers in turn. Each goes into `done`, or else what went wrong with it does."""
    for name in names:
        try:
            found = ask.layer(name).made(check)
            sheet = Sheet("" if name == "reach" else map_title(found), partial(draw_map, found=found))
            check()
            sheet.drawn(blank())
        except StoppedError:
            raise
        except Exception as error:
            sheet = Sheet(_said(name, told(error)))
        check()
        done[name] = ask, sheet


class Layers:
    """Those of one view. `on` holds the names of those that are switched on."""

    def __init__(self, on: set[str], run: Runner) -> None:
        self.on, self._run = on, run
        self.working = False
        self._done: dict[str, tuple[Ask, Sheet]] = {}
        self._job: tuple[Job, Ask, list[str]] | None = None

    def sheets(self, editor: Editor, blank: Blank, resting: bool) -> list[Sheet]:
        """What there is to show now. While the pointer is `resting`, whatever is out of date is set going."""
        scenario, done = editor.scenario, dict(self._done)
        subject, names = wanted(editor, self.on)
        if subject is None or (scenario.errors and resting):
            self.pause()
            why = say("studio.needs_legal" if subject else "studio.needs_formation")
            return [Sheet(_said(name, why)) for name in names if name != "reach"]
        ask = Ask(scenario, subject, editor.order)
        late = [name for name in names if name not in done or not _same(done[name][0], ask)]
        self.working = bool(late) and resting
        if not self.working:
            self.pause()
        elif not (self._job and _same(self._job[1], ask) and set(late) <= set(self._job[2])):
            self.pause()
            job = Job(partial(_work_out, late, ask, self._done, blank), self._run)
            self._job, self.working = (job, ask, late), True
        shown = (_meanwhile(name, done.get(name), ask) if name in late else done[name][1] for name in names)
        return [sheet for sheet in shown if sheet]

    def pause(self) -> None:
        if self._job:
            self._job[0].stop()
        self._job, self.working = None, False


def _meanwhile(name: str, last: tuple[Ask, Sheet] | None, ask: Ask) -> Sheet | None:
    """In a drag, the reach from where it began is just what one wants to see."""
    usable = last[1] if last and last[0].name == ask.name and _same_sides(last[0].scenario, ask.scenario) else None
    if name == "reach":
        return usable
    return replace(usable or Sheet(""), title=_said(name, say("studio.working")), stale=True)


def _same(first: Ask, second: Ask) -> bool:
    return first.scenario is second.scenario and (first.name, first.order) == (second.name, second.order)


def _same_sides(first: Scenario, second: Scenario) -> bool:
    """An old layer is painted in today's colours, which must still have those that it asks for."""
    before, now = ({formation.side_key for formation in each.formations} for each in (first, second))
    return first.rules is second.rules and before == now


def _said(name: str, why: str) -> str:
    return say("form.named", name=say(f"studio_layer.{name}"), why=why.partition("\n")[0])
