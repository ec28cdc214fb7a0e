"""Running a scenario's script."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from samurai_sim import _late
from samurai_sim.model.diagram import Diagram, ShownMove
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.model.script import Expect, Step
from samurai_sim.model.values import Named
from samurai_sim.rulings.dice import Odds, Roll, Seed, generator, roll_of, total
from samurai_sim.rulings.melee import Melee, melee
from samurai_sim.rulings.movement import Move, contact, move
from samurai_sim.rulings.shooting import Shot, shoot
from samurai_sim.words.errors import Fault, RuleError, SamuraiError
from samurai_sim.words.reasons import Reason

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from samurai_sim.model.style import Style


@dataclass(frozen=True, repr=False)
class Event(_late.Drawn):
    """One step as it was played. `rolls` and `odds` go by the name of the formation that receives the hits."""

    number: int
    formation: str
    action: str
    ruling: Shot | Move | Melee
    rolls: Named[Roll]
    odds: Named[Odds]
    scenario: Scenario

    @property
    def hits(self) -> Named[int]:
        return Named((name, rolled.hits) for name, rolled in self.rolls.items())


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
        """The exact odds of each total. Hits remove no bases, so no roll changes a later step."""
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
        """A figure with a captioned panel for each step. The options are those of `plot`, for every panel.

        Parameters
        ----------
        lang
            "en" or "fr". By default, the language in force.
        width
            Of the whole figure on paper, such as "16 cm".
        scale
            In place of a width, such as "1:20". It needs `ud`.
        title, caption
            Words above and under the whole figure, in place of ours; "" for none.
        hide
            What to leave out, such as "legend", "names" or "ranges".
        frame
            The part of the table to show: left, bottom, right and top. By default, all of the action.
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
    events = []
    for number, event in enumerate(attempts(scenario, seed)):
        if isinstance(event, SamuraiError):
            facts = {"number": number + 1, "name": scenario.steps[number].formation, "why": event.faults[0].why}
            fault = Fault(Reason("error.step", scenario.phrasing, **facts), entry=("steps", number))
            raise type(event)(fault) from event.__cause__
        events.append(event)
    return Game(scenario, tuple(events))


def attempts(scenario: Scenario, seed: Seed) -> Iterator[Event | SamuraiError]:
    """Each step's event, or why it is refused. A step that is refused leaves the table as it was."""
    legal_ground(scenario)
    dice, events = generator(seed), list[Event]()
    for number, step in enumerate(scenario.steps, start=1):
        try:
            events.append(_event(number, step, events[-1].scenario if events else scenario, events, dice))
        except SamuraiError as error:
            yield error
        else:
            yield events[-1]


def ruled_move(scenario: Scenario, entry: Step | Expect | Diagram | ShownMove) -> Move:
    """The ruling on the move that a step, an expectation or a figure describes."""
    assert entry.formation is not None
    if entry.move is not None:
        return move(scenario, entry.formation, entry.move, facing=entry.facing, order=entry.order)
    return contact(scenario, entry.formation, entry.contact or "", order=entry.order)


def moved(number: int, ruling: Move) -> Event:
    """The event of a move, which must be legal."""
    if ruling.scenario is None:
        raise RuleError(ruling.why)
    action = "move" if ruling.enemy is None else "contact"
    return Event(number, ruling.formation, action, ruling, Named(()), Named(()), ruling.scenario)


def rolled(number: int, name: str, ruling: Shot | Melee, received: dict[str, Odds], dice: np.random.Generator) -> Event:
    """The event of a shot or a melee, with a roll for each formation that receives hits."""
    action = "melee" if isinstance(ruling, Melee) else "shoot"
    rolls = Named((target, roll_of(odds, dice)) for target, odds in received.items())
    return Event(number, name, action, ruling, rolls, Named(received), ruling.scenario)


def _event(number: int, step: Step, table: Scenario, earlier: list[Event], dice: np.random.Generator) -> Event:
    if step.shoot is not None:
        shot = shoot(table, step.formation, order=step.order)
        name = _chosen_target(shot, step.shoot)
        return rolled(number, step.formation, shot, {name: shot[name].odds}, dice)
    if step.melee is not None:
        pair = {table.formation(name).name for name in (step.formation, step.melee)}
        fought = sum(isinstance(event.ruling, Melee) and set(event.ruling.names) == pair for event in earlier)
        fight = melee(table, step.formation, step.melee, round=fought + 1)
        return rolled(number, step.formation, fight, {name: fight.odds[name] for name in reversed(fight.names)}, dice)
    return moved(number, ruled_move(table, step))


def _chosen_target(shot: Shot, wanted: str | bool) -> str:
    if isinstance(wanted, bool):
        if not shot.priority:
            raise RuleError(Reason("error.no_target", name=shot.shooter))
        return shot.priority[0]
    name = shot.scenario.formation(wanted).name
    if name not in shot:
        raise RuleError(Reason("error.not_enemies", first=shot.shooter, second=name))
    if not shot[name].allowed:
        raise RuleError(Reason("error.not_allowed", name=name, status=shot[name].status, why=shot[name].why))
    return name
