"""The hunt for the smallest tables on which a change of one rule matters, and the page that follows it."""

from collections.abc import Iterator, Sequence

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.files.merging import free_name
from samurai_sim.lab.changes import Change, shot_changed
from samurai_sim.lab.hunting import where_it_matters
from samurai_sim.lab.tables import SHOOTER
from samurai_sim.model.formation import Formation
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.studio.changes_page import before_and_after
from samurai_sim.studio.controls import button, note, request, row
from samurai_sim.studio.jobs import Check, Job, Runner
from samurai_sim.views.rules import rule_name, rule_value
from samurai_sim.words.reasons import phrased, say, term

TRIES, MOST_FINDS = 2000, 3


class Search:
    """It starts at once, on random tables under the rules and in the style of that `table`."""

    def __init__(self, table: Scenario, before: Rules, path: Sequence[str], run: Runner) -> None:
        self._table, self._before = table, before
        with phrased(table.phrasing):
            old, new = (rule_value(path, _value(rules, path)) for rules in (before, table.rules))
            self.change = say("change.changed", what=rule_name(path), old=old, new=new)
        self.tried, self.finds = 0, list[tuple[Scenario, Tag]]()
        self.job = Job(self._hunt, run)

    def page(self) -> Iterator[Tag]:
        if self.job.working:
            bar = tag("progress", max=TRIES, value=self.tried, aria_label=say("hunting.progress"))
            words = say("hunting.trying", tried=self.tried, found=len(self.finds))
            yield row(bar, tag("span", "", words), button(say("hunting.stop"), request("stop_hunt")))
        else:
            words = say("hunting.found" if self.finds else "hunting.none", tried=self.tried, found=len(self.finds))
            yield tag("p", "problem error", self.job.fault) if self.job.fault else tag("p", "", words)
        yield tag("section", "", *(shown for _, shown in self.finds))
        yield note(say("changes.house"))

    def _hunt(self, check: Check) -> None:
        def trying(number: int) -> None:
            check()
            self.tried = number + 1

        for table in where_it_matters(self._before, self._table.rules, TRIES, trying):
            found, shooter = self._named(table)
            if change := shot_changed(found, self._before, shooter):
                self._keep(found, change)
            if len(self.finds) == MOST_FINDS:
                return

    def _keep(self, found: Scenario, change: Change) -> None:
        notes = [self.change, say("hunting.notes", before=change.row["before"], after=change.row["after"])]
        opening = button(say("hunting.open"), request("open_find", number=len(self.finds)))
        shown = before_and_after(change, say("hunting.find", number=len(self.finds) + 1), buttons=[opening])
        self.finds.append((found.replace(notes="\n".join(notes)), shown))

    def _named(self, table: Scenario) -> tuple[Scenario, str]:
        """The table with its things named in the user's language, and the name of its shooter."""
        things, names = list[Formation | Terrain](), dict[str, str]()
        for thing in table:
            if isinstance(thing, Formation):
                ours = thing.side == table.formation(SHOOTER).side
                name = say(
                    "hunting.shooter" if thing.name == SHOOTER else "hunting.friend" if ours else "hunting.enemy"
                )
                changes = {"side": say("editor.first_side" if ours else "editor.second_side")}
            else:
                with phrased(table.phrasing):
                    name, changes = term("kind", thing.kind).capitalize(), {}
            names[thing.name] = free_name(name, names.values()) if name in names.values() else name
            things.append(thing.changed(changes | {"name": names[thing.name]}))
        empty = table.replace(formations=[], terrain=[], style=self._table.style)
        return empty.add(*things), names[SHOOTER]


def _value(rules: Rules, path: Sequence[str]) -> object:
    return next((each.value for each in rules.settings() if each.path == tuple(path)), None)
