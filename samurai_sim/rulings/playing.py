"""Running a scenario's script."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from samurai_sim import _late
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.model.values import Named
from samurai_sim.rulings.dice import Odds, Seed, generator, total
from samurai_sim.rulings.stepping import Event as Event
from samurai_sim.rulings.stepping import Position, take
from samurai_sim.words.errors import Fault, SamuraiError
from samurai_sim.words.reasons import Reason

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from samurai_sim.model.style import Style


@dataclass(frozen=True, repr=False)
class Game(_late.Shown):
    """A script as it was played: its `events`, and the table at the `start` and at the end (`scenario`)."""

    start: Scenario
    events: tuple[Event, ...]

    @property
    def scenario(self) -> Scenario:
        return self.events[-1].scenario if self.events else self.start

    @property
    def hits(self) -> Named[int]:
        """The hits that each formation took in this play."""
        taken = Counter(dict.fromkeys(self.start.ground.names, 0))
        for event in self.events:
            taken.update(event.hits)
        return Named(taken)

    @cached_property
    def odds(self) -> Named[Odds]:
        """The exact odds of each total. With casualties, they are those of the rolls as they were made."""
        received: dict[str, list[Odds]] = {name: [] for name in self.start.ground.names}
        for event in self.events:
            for name, odds in event.odds.items():
                received[name].append(odds)
        return Named((name, total(rolls, self.start.rules)) for name, rolls in received.items())

    def storyboard(
        self,
        *,
        lang: str | None = None,
        width: str | None = None,
        scale: str | None = None,
        title: str | None = None,
        caption: str | None = None,
        hide: Iterable[str] = (),
        frame: Sequence[_late.Length] | None = None,
        measure: Iterable[Sequence[_late.Place]] = (),
        callouts: Iterable[Mapping[str, Any]] = (),
        style: Mapping[str, Any] | Style | _late.FilePath | None = None,
    ) -> Figure:
        """An example of play: a numbered panel for each step, with its dice. Saved as a PDF, it breaks into pages.

        The options are those of `plot`, for every panel.

        Parameters
        ----------
        lang
            "en" or "fr". By default, the language in force.
        width
            Of the whole figure on paper; by default, "17 cm".
        scale
            In place of a width, such as "1:20". It needs `ud`.
        title, caption
            Words above and under the whole figure, in place of ours; "" for none.
        hide
            What to leave out, such as "legend", "names" or "ranges".
        frame
            The part of the table to show: left, bottom, right and top. By default, each step's action.
        measure
            Pairs of names or points, each drawn as a dimension line.
        callouts
            Words with an arrow, each as `{"text": ..., "at": a name or a point}`.
        style
            A `[style]` table, or the path of a style file, that goes on top of the scenario's own.

        Examples
        --------
        >>> len(ss.play(ss.example("melee_in_cover"), seed=1).storyboard(width="16 cm").axes)
        2
        """
        words = {"title": title, "caption": caption, "measure": measure, "callouts": callouts}
        return _late.storyboard(self, lang, width=width, scale=scale, hide=hide, frame=frame, style=style, **words)

    def animate(self, path: _late.FilePath, *, lang: str | None = None) -> None:
        """Write a GIF in which the formations slide along their paths.

        Parameters
        ----------
        path
            The file to write, whose name ends in .gif.
        lang
            "en" or "fr". By default, the language in force.

        Examples
        --------
        >>> ss.play(ss.example("melee_in_cover"), seed=1).animate("melee.gif")
        """
        _late.animate(self, path, lang)


def play(scenario: Scenario, *, seed: Seed = None) -> Game:
    """Run the scenario's steps. An illegal one raises a `RuleError` that names it.

    Parameters
    ----------
    scenario
        A legal table, with its `steps`.
    seed
        A whole number that fixes the rolls, or a NumPy generator to draw them from. New rolls each time by default.

    Examples
    --------
    >>> game = ss.play(ss.example("skirmish"), seed=1)
    >>> game.events[0].action, game.hits == ss.play(ss.example("skirmish"), seed=1).hits
    ('shoot', True)
    """
    return game_of(scenario, attempts(scenario, seed))


class Attempt(NamedTuple):
    """A step's event or why it is refused, and the position after it. A refusal leaves the table as it was."""

    outcome: Event | SamuraiError
    position: Position


def attempts(scenario: Scenario, seed: Seed) -> Iterator[Attempt]:
    legal_ground(scenario)
    dice, position = generator(seed), Position(scenario)
    for step in scenario.steps:
        try:
            attempt = Attempt(*take(position, step, dice))
        except SamuraiError as error:
            attempt = Attempt(error, position.passing(step))
        yield attempt
        position = attempt.position


def game_of(scenario: Scenario, played: Iterable[Attempt]) -> Game:
    """It raises at the first step that is refused."""
    events = []
    for index, (event, _) in enumerate(played):
        if isinstance(event, SamuraiError):
            facts = {"number": index + 1, "name": scenario.steps[index].formation, "why": event.faults[0].why}
            fault = Fault(Reason("error.step", scenario.phrasing, **facts), entry=("steps", index))
            raise type(event)(fault) from event.__cause__
        events.append(event)
    return Game(scenario, tuple(events))


def hangs_on_the_seed(events: Iterable[Event]) -> bool:
    """Whether dice that the script does not give may have changed the table."""
    return any(each.rolls and not each.given and each.before.rules.hits_per_base for each in events)
