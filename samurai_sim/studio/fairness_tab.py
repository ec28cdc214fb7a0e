"""The panel that says whether the map is fair. It follows the edits, and is worked out on the side."""

from functools import partial

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.lab.fairness import Fairness, fairness
from samurai_sim.model.scenario import Scenario
from samurai_sim.studio.controls import button, fold, note, request, stack
from samurai_sim.studio.jobs import Check, Job, Runner
from samurai_sim.views.fairness import measures_table, method_lines, verdict, warning_lines
from samurai_sim.words.reasons import say


class FairnessTab:
    """That of one view. Until it has caught up with the table, its last figures stay on show, faded."""

    def __init__(self, run: Runner) -> None:
        self._run = run
        self._job: tuple[Job, Scenario] | None = None
        self._found: Fairness | None = None
        self.working = False
        """Whether the panel was behind when it was last made."""

    def pause(self) -> None:
        if self._job and self._job[0].working:
            self._job[0].stop()
            self._job = None

    def panel(self, scenario: Scenario, resting: bool) -> Tag:
        if resting and not (self._job and self._job[1] is scenario):
            self.pause()
            self._job = Job(partial(self._weigh, scenario), self._run), scenario
        self.working = bool(self._job and self._job[0].working)
        sheet = button(say("fairness_tab.sheet"), request("download_set_up"), data_meanwhile=say("studio.preparing"))
        if self._job and (fault := self._job[0].fault):
            return stack(tag("p", "problem", say("studio.needs_legal_map") if scenario.errors else fault), sheet)
        if (found := self._found) is None:
            return stack(note(say("fairness_tab.working")), sheet)
        warnings = (tag("p", "problem error", line) for line in warning_lines(found))
        methods = fold(say("fairness_tab.methods"), stack(*map(note, method_lines(found))))
        told = stack(tag("strong", "", verdict(found)), *warnings, _table(found), sheet)
        return tag("div", "fairness", told, methods, aria_busy=str(found.scenario is not scenario).lower())

    def _weigh(self, scenario: Scenario, check: Check) -> None:
        found = fairness(scenario, progress=check)
        check()
        self._found = found


def _table(found: Fairness) -> Tag:
    """The panel is narrow, so each measure has a line to itself, above its figures."""
    table, span = measures_table(found), len(found.sides)
    head = tag("thead", "", tag("tr", "", *(tag("th", "", side, scope="col") for side in table.header[1:-1])))
    measures = (
        tag(
            "tbody",
            "uneven" if uneven else "",
            tag("tr", "", tag("th", "", name, tag("em", "", uneven), colspan=span, scope="rowgroup")),
            tag("tr", "", *(tag("td", "", cell) for cell in cells)),
        )
        for name, *cells, uneven in table.rows
    )
    return tag("table", "", head, *measures)
