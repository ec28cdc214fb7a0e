"""What the unsaved changes to a game's rules would change. It is worked out on the side, and gives way to a drag."""

from functools import partial

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing.open_game import OpenGame
from samurai_sim.files.editions import between
from samurai_sim.files.games import GameReader, Members
from samurai_sim.lab.changes import Change, Changes, in_order, of_scenario
from samurai_sim.studio.controls import button, note, request
from samurai_sim.studio.jobs import Check, Job, Runner
from samurai_sim.views.changes import heading, would_change
from samurai_sim.words.reasons import say

_MOST_NAMED = 3


class Impact:
    """Both versions have the tables as they are on screen, so a case that has just been kept counts too."""

    def __init__(self, game: OpenGame, run: Runner) -> None:
        self._game, self._run = game, run
        self._job: Job | None = None
        self._asked: object = None
        self.found: tuple[Change, ...] | None = None
        """The last answer, which may be late."""
        self._known: tuple[Members, Members] | None = None

    @property
    def working(self) -> bool:
        return bool(self._job and self._job.working)

    def follow(self) -> None:
        """Set the count going, if anything has changed since it last was."""
        if not self._game.rules_unsaved:
            self.pause()
            self.found = self._known = self._asked = None
        elif (asked := self._game.stamp) != self._asked:
            self.pause()
            self._asked, self._job = asked, Job(partial(self._count, *self._readers()), self._run)

    def pause(self) -> None:
        if self._job and self.working:
            self._job.stop()
            self._asked = None

    def in_full(self) -> Changes:
        """With the rules that differ, and every other shot."""
        old, new = map(self._game.edition, self._readers())
        # One that uses a troop which is not saved yet has nothing to be compared with.
        known = [name for name, member in old[0].items() if member.scenario and name in new[0]]
        old, new = (({name: members[name] for name in known}, rules) for members, rules in (old, new))
        return between(old, new, "")

    def card(self) -> Tag:
        if not self._game.rules_unsaved:
            return tag("div")
        found, fault = self.found or (), self._job.fault if self._job else ""
        if fault or self.found is None:
            words = fault or say("impact.counting")
        else:
            words = would_change(found) if found else say("impact.nothing")
        more = note(say("change.more", count=len(found) - _MOST_NAMED)) if found[_MOST_NAMED:] else None
        named = (tag("p", "note", _named(change), title=heading(change)) for change in found[:_MOST_NAMED])
        show = button(say("impact.show"), request("show_impact"))
        told = tag("strong", "", words), *named, more, show
        return tag("div", "problem alert impact", *told, role="status", aria_busy=str(self.working).lower())

    def _readers(self) -> tuple[GameReader, GameReader]:
        now = self._game.reader()
        before, after = self._known or (now.known, now.known)
        return GameReader(self._game.texts_under_saved_rules, known=before), GameReader(now.texts, known=after)

    def _count(self, old: GameReader, new: GameReader, check: Check) -> None:
        old.check = new.check = check
        self._known = before, after = self._game.read(old), self._game.read(new)
        found = list[Change]()
        for name in (name for name in after if name in before and before[name].scenario):
            check()
            found += of_scenario(name, before[name].state, after[name].state, shots=False)
        check()
        self.found = in_order(found)


def _named(change: Change) -> str:
    """The thing comes before its scenario, whose title may be cut short."""
    return say(f"impact.{change.kind}", name=change.name, scenario=change.title or change.file)
