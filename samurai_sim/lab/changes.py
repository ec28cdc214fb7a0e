"""What has changed in meaning between two versions of a game."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from samurai_sim import _late
from samurai_sim.lab import meaning
from samurai_sim.lab.checking import Rulings, Subject
from samurai_sim.lab.meaning import Meaning
from samurai_sim.model.diagram import Diagram
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.script import Expect
from samurai_sim.model.values import Named
from samurai_sim.rulings.shooting import shooters
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import PLAIN, Phrasing, Reason, capital, say, sentence

KINDS = ("expect", "figure", "step", "placement", "shot", "added", "removed", "unreadable")

State = Rulings | Fault | None
"""A scenario in one version: its rulings, or why it does not load, or None if it is not there."""

_MOST_CLAUSES = 8


@dataclass(frozen=True)
class Side:
    """One thing as one version has it: the clauses in which it differs from the other, and what shows them."""

    clauses: tuple[Reason, ...]
    subject: Subject | None = field(default=None, compare=False)
    phrasing: Phrasing = field(default=PLAIN, compare=False)

    def __str__(self) -> str:
        rest = len(self.clauses) - _MOST_CLAUSES
        clauses = [*self.clauses[:_MOST_CLAUSES], *[Reason("change.more", count=rest)] * (rest > 0)]
        text = say("form.semicolon").join(str(clause.phrased(self.phrasing)).rstrip(".") for clause in clauses)
        return sentence(text if clauses[0].starts_with_a_name else capital(text))


@dataclass(frozen=True, repr=False)
class Change(_late.Drawn):
    """One thing whose meaning has changed. Its `block` is the case or the figure, if it is one."""

    file: str
    kind: str
    name: str
    old: Side
    new: Side
    block: Expect | Diagram | None = field(default=None, compare=False)
    title: str = field(default="", compare=False)

    @property
    def figure(self) -> Diagram | None:
        return self.block if isinstance(self.block, Diagram) else None

    @property
    def row(self) -> dict[str, str]:
        before, after = str(self.old), str(self.new)
        after = f"{after} {say('changes.finer')}" if before == after else after
        return {"scenario": self.file, "kind": self.kind, "name": self.name, "before": before, "after": after}


@dataclass(frozen=True, repr=False)
class Changes(_late.Drawn):
    """The `rules` that differ, as `{key: (before, after)}`, and the `rows`: each thing whose meaning has changed."""

    rules: Named[tuple[Any, Any]]
    found: tuple[Change, ...]
    since: str = field(default="", compare=False)
    unread: tuple[str, ...] = ()
    """The files that load in neither version, and so could not be compared."""
    phrasing: Phrasing = field(default=PLAIN, compare=False)

    editions: tuple[Rules, ...] = field(default=(), compare=False)
    """The shared rules as they were and as they are, if both can be read."""

    _internal = ("found", "since", "unread", "phrasing", "editions", "special")

    @property
    def special(self) -> list[str]:
        """The names of the special rules that differ."""
        names = sorted({name for rules in self.editions for name in rules.special})
        return [name for name in names if len({rules.special.get(name) for rules in self.editions}) > 1]

    @property
    def rows(self) -> list[dict[str, str]]:
        """A dict for each, with its `scenario`, `kind` and `name`, and a sentence for `before` and for `after`."""
        return [change.row for change in self.found]

    def save(self, path: _late.FilePath, *, lang: str | None = None) -> None:
        """Write one page that shows each change before and after.

        Parameters
        ----------
        path
            The file to write, whose name ends in .html.
        lang
            "en" or "fr". By default, the language in force.
        """
        _late.save_changes(self, path, lang)


def in_order(found: Iterable[Change]) -> tuple[Change, ...]:
    return tuple(sorted(found, key=lambda change: KINDS.index(change.kind)))


def of_rules(old: Rules, new: Rules) -> Named[tuple[Any, Any]]:
    """Each value that differs, and that either version states. The others only follow from those."""
    before, after = ({".".join(each.path): each for each in rules.settings()} for rules in (old, new))
    found = {}
    for key in before | after:
        settings = before.get(key), after.get(key)
        was, now = (each and each.value for each in settings)
        differs = old.ud_mm != new.ud_mm if key == "ud" else was != now
        if differs and any(each and each.typed is not None for each in settings):
            found[key] = _plain(was), _plain(now)
    return Named(found, "key")


def of_scenario(file: str, old: State, new: State, *, shots: bool = True) -> Iterator[Change]:
    """What has changed in one scenario: in what it promises and, if asked, in all of its `shots`."""
    if isinstance(old, Rulings) and isinstance(new, Rulings):
        if old.scenario != new.scenario:
            yield from _Pair(file, old, new).changes(shots)
    elif type(old) is not type(new):
        kind = "unreadable" if isinstance(new, Fault) or (old and new) else "added" if new else "removed"
        title = next((each.scenario.title for each in (new, old) if isinstance(each, Rulings)), "")
        yield Change(file, kind, "", _whole(old), _whole(new), title=title)


def shot_changed(table: Scenario, before: Rules, shooter: str) -> Change | None:
    """How a shot differs from what it was under other rules. None if it does not, or if the table was not legal."""
    try:
        old = table.replace(rules=before)
    except ScenarioError:  # with other bases, a rank may be wider than its front
        return None
    return None if old.errors else next(_Pair("", Rulings(old), Rulings(table)).shots([shooter]), None)


@dataclass(frozen=True)
class _Pair:
    file: str
    old: Rulings
    new: Rulings

    def changes(self, shots: bool) -> Iterator[Change]:
        old, new = self.old, self.new
        cases = _by_question(old.scenario)
        for question, (number, now) in _by_question(new.scenario).items():
            if question in cases:
                was = cases[question][1]
                meanings = meaning.of_case(old, was, now), meaning.of_case(new, now, was)
                yield from self._differing("expect", str(number), *meanings, block=now)
        figures = {figure.name: figure for figure in old.scenario.figures}
        for look in (figure for figure in new.scenario.figures if figure.name in figures):
            meanings = meaning.of_figure(old, figures[look.name], look), meaning.of_figure(new, look, look)
            yield from self._differing("figure", look.name, *meanings, block=look)
        yield from self._differing("placement", "", *map(meaning.of_placement, (old.scenario, new.scenario)))
        if not (old.scenario.errors or new.scenario.errors):
            for number, steps in enumerate(zip(meaning.of_steps(old), meaning.of_steps(new), strict=False), start=1):
                yield from self._differing("step", str(number), *steps)
            yield from self.shots((*shooters(new.scenario), *shooters(old.scenario)) if shots else ())

    def shots(self, names: Iterable[str]) -> Iterator[Change]:
        old, new = self.old.scenario, self.new.scenario
        orders = [order for order in new.rules.orders if order in old.rules.orders]
        for name in dict.fromkeys(names):
            for order in orders:
                meanings = (meaning.of_shot(each, name, order) for each in (self.old, self.new))
                if found := list(self._differing("shot", name, *meanings, order=order)):
                    yield from found
                    break

    def _differing(
        self, kind: str, name: str, *meanings: Meaning, block: Expect | Diagram | None = None, order: str = "standard"
    ) -> Iterator[Change]:
        before, after = meanings
        if not (keys := before.differing(after)):
            return
        keys = ["holds", *keys] if kind == "expect" else keys
        lead = [Reason("changes.under", order=order)] * (order != "standard")
        old, new = (
            Side(
                (*lead, *_clauses(kind, each, dict.fromkeys(keys)), *[Reason("turn.seeded")] * each.seeded),
                each.subject,
                rulings.scenario.phrasing,
            )
            for each, rulings in ((before, self.old), (after, self.new))
        )
        yield Change(self.file, kind, name, old, new, block, self.new.scenario.title)


def _clauses(kind: str, of: Meaning, keys: Mapping[Hashable, None]) -> list[Reason]:
    if kind == "shot":
        return [of.facts[key].words if key in of.facts else Reason("changes.not_taken", name=key) for key in keys]
    return [of.facts[key].words for key in keys if key in of.facts] or [Reason(f"changes.plain_{kind}")]


def _by_question(scenario: Scenario) -> dict[Hashable, tuple[int, Expect]]:
    """Each case with its number. Those that ask the same question are told apart by their order."""
    asked, found = Counter[Hashable](), dict[Hashable, tuple[int, Expect]]()
    for number, expect in enumerate(scenario.expects, start=1):
        asked[question := scenario.question_of(expect)] += 1
        found[question, asked[question]] = number, expect
    return found


def _whole(state: State) -> Side:
    if isinstance(state, Rulings):
        return Side((Reason("changes.loads"),), state.scenario, state.scenario.phrasing)
    return Side((Reason("changes.unreadable", why=state) if state else Reason("changes.absent"),))


def _plain(value: Any) -> Any:
    """A length that was typed in a real unit, as a number like any other."""
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return float(value) if isinstance(value, float) else value
