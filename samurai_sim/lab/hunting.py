"""Asking a question of many random tables."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from samurai_sim._late import Shown
from samurai_sim.lab.batches import WorkerError, described, read_executor, results
from samurai_sim.lab.changes import shot_changed
from samurai_sim.lab.comparing import Comparison
from samurai_sim.lab.hunt_questions import DIFFERS, NAMES, QUESTIONS, Differs
from samurai_sim.lab.progress import progressing
from samurai_sim.lab.tables import SHOOTER, Recipe, asks_about_melees, read_count
from samurai_sim.lab.variants import Variant, varied
from samurai_sim.model import readers
from samurai_sim.model.formation import Formation, troops_in
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain
from samurai_sim.words.errors import HuntError, ScenarioError, UnknownNameError
from samurai_sim.words.reasons import Reason

_LENGTH_STEPS = (1.0, 0.5, 0.25, 0.1)
_ANGLE_STEPS = (90.0, 45.0, 15.0, 5.0, 1.0)


@dataclass(frozen=True, repr=False)
class Hunt(Shown):
    """The shrunk tables that were `found`, out of how many `tried`. Finding none proves nothing.

    A hunt for "differs" has `comparisons` too: for each find, its shot with and without the variant.
    """

    found: tuple[Scenario, ...]
    tried: int
    seed: int
    interrupted: bool
    comparisons: tuple[Comparison, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class _Search:
    question: Callable[[Scenario], object]
    recipe: Recipe

    def answer(self, number: int) -> bool:
        return self.ask(self.recipe.table(number))

    def ask(self, table: Scenario, removed: frozenset[str] = frozenset()) -> bool:
        try:
            return bool(self.question(table))
        except Exception as error:
            if removed and _misses_a_name(error, removed):
                return False  # while shrinking, that is the question's way of saying that the thing must stay
            raise self.failure(table, described(error)) from error

    def failure(self, table: Scenario, cause: str) -> HuntError:
        error = HuntError(Reason("hunt.raised", cause=cause.rstrip("."), seed=self.recipe.seed))
        error.scenario = table
        return error


def hunt(
    question: Callable[[Scenario], object] | str,
    *,
    variant: Variant | None = None,
    tries: int = 2000,
    seed: int | None = None,
    around: Scenario | None = None,
    rules: Rules | None = None,
    limit: int = 3,
    executor: Executor | None = None,
    progress: bool = True,
) -> Hunt:
    """Ask a question of random legal tables, and shrink those for which it is true. Ctrl-C keeps what is found.

    Parameters
    ----------
    question
        A function of a scenario, or the name of one of ours: "larger_target", "priority_not_nearest",
        "readings_disagree", "one_more_base", or "differs", which needs `variant`.
    variant
        For "differs": the options to try, as `compare` takes them, `own` included. A find is a table on which
        they change a status, the dice or the odds.
    tries
        The most tables to try.
    seed
        The same seed gives the same finds, with or without an executor. If it is left out, one is drawn.
    around
        A table to jostle, by about 1 UD and 15 degrees. Without it, tables are made up round a "Shooter".
    rules
        The rules of the tables: by default those of `around`, or else the built-in ones.
    limit
        Stop at this many finds.
    executor
        A `concurrent.futures` executor, such as a `ProcessPoolExecutor`, to share the work.
    progress
        Whether a long hunt shows a progress bar.

    >>> h = ss.hunt(lambda s: len(ss.shoot(s, "Shooter").allowed) > 1, seed=1, limit=1, progress=False)
    >>> len(h.found[0].formations), len(h.found[0].terrain)
    (3, 0)
    >>> ss.hunt("differs", variant={"sight": "any"}, seed=1, limit=1, progress=False).comparisons[0].changed
    ('sight=any',)
    """
    tries = readers.argument("tries", read_count, tries)
    limit = readers.argument("limit", readers.whole(1, 10**9), limit)
    search = _search(question, variant, Recipe.read(seed, around, rules))
    answers = results(search.answer, range(tries), tries, read_executor(executor))
    found: list[Scenario] = []
    tried, interrupted = 0, False
    try:
        with closing(answers), progressing(Reason("hunt.progress", found=0), tries, progress) as bar:
            for tried, yes in enumerate(answers, start=1):
                if yes:
                    _shrink_into(found, search, tried - 1)
                bar.advance(doing=Reason("hunt.progress", found=len(found)))
                if len(found) == limit:
                    break
    except KeyboardInterrupt:
        interrupted = True
    except WorkerError as error:
        raise search.failure(search.recipe.table(error.item), error.cause) from None
    asked = search.question
    comparisons = tuple(filter(None, map(asked.comparison, found))) if isinstance(asked, Differs) else ()
    return Hunt(tuple(found), tried, search.recipe.seed, interrupted, comparisons)


def where_it_matters(
    before: Rules, after: Rules, tries: int, trying: Callable[[int], None], seed: int = 1
) -> Iterator[Scenario]:
    """The smallest tables on which the two rules differ in who may be shot, or in the odds. They are under `after`.

    `trying` is told the number of each table as it is worked on, and stops the hunt by raising.
    """
    recipe, number = Recipe(seed, after, None, melees=asks_about_melees(before)), 0

    def matters(table: Scenario) -> bool:
        trying(number)
        return shot_changed(table, before, SHOOTER) is not None

    for number in range(tries):
        if matters(table := recipe.table(number)):
            smaller: Scenario | None = table
            while smaller is not None:
                table = [smaller, *simpler(smaller, matters, keep=(SHOOTER,))][-1]
                smaller = next((each for each in _with_fewer_bases(table) if not each.errors and matters(each)), None)
            yield table


def _with_fewer_bases(table: Scenario) -> Iterator[Scenario]:
    """The table with one formation cut down: to its first ranks, or by a base at either end of one rank."""
    for formation in table.formations:
        ranks = [troops_in(rank) for rank in formation.ranks]
        shallower = (ranks[:depth] for depth in range(1, len(ranks)))
        narrower = (
            [*ranks[:n], cut, *ranks[n + 1 :]]
            for n, each in enumerate(ranks)
            for cut in (each[:1], each[1:], each[:-1])
            if cut and cut != each
        )
        for fewer in (*shallower, *narrower):
            with suppress(ScenarioError):  # a rank would be wider than the front
                yield table.change(formation.name, ranks=[", ".join(rank) for rank in fewer])


def _search(question: Any, variant: Any, recipe: Recipe) -> _Search:
    if isinstance(question, str):
        question = readers.choice(NAMES, "question")(question)
    elif not callable(question):
        raise readers.wrong("question", question)
    if question != DIFFERS:
        if variant is not None:
            raise ScenarioError(Reason("hunt.stray_variant"))
        return _Search(QUESTIONS[question] if isinstance(question, str) else question, recipe)
    if variant is None or variant == {}:
        raise ScenarioError(Reason("hunt.no_variant"))
    theirs = readers.argument("variant", lambda given: varied(Scenario(rules=recipe.rules), given), variant).rules
    # A rule about hills can matter only if the tables have hills, so what the variant adds is on both sides.
    adds = {*theirs.terrain} - {*recipe.rules.terrain} or {*theirs.troops} - {*recipe.rules.troops}
    if adds and recipe.around is None:
        recipe = Recipe.read(recipe.seed, None, recipe.rules.as_variant_of(theirs))
    return _Search(Differs(variant), replace(recipe, melees=asks_about_melees(theirs)))


def _misses_a_name(error: BaseException, removed: frozenset[str]) -> bool:
    if isinstance(error, UnknownNameError) or (isinstance(error, KeyError) and removed & {*error.args[:1]}):
        return True
    return error.__cause__ is not None and _misses_a_name(error.__cause__, removed)  # it may be an own function's


def _shrink_into(found: list[Scenario], search: _Search, number: int) -> None:
    """The find joins the list at once and is shrunk in place, so that an interruption loses nothing."""
    table = search.recipe.table(number)
    names = frozenset(thing.name for thing in table)

    def holds(candidate: Scenario) -> bool:
        return search.ask(candidate, names - {thing.name for thing in candidate})

    found.append(table)
    for smaller in simpler(table, holds, keep=(SHOOTER,) if search.recipe.around is None else ()):
        found[-1] = smaller
    if found[-1] in found[:-1]:
        found.pop()


def simpler(scenario: Scenario, holds: Callable[[Scenario], bool], keep: tuple[str, ...]) -> Iterator[Scenario]:
    """Ever simpler tables for which `holds`. From the last, nothing more can be removed or rounded."""
    settled = False
    while not settled:
        settled = True
        for name in [thing.name for thing in scenario if thing.name not in keep][::-1]:
            if not (fewer := scenario.remove(name)).errors and holds(fewer):
                scenario, settled = fewer, False
                yield scenario
        if not settled:
            continue  # rounding what will be removed is wasted work
        for thing in list(scenario):
            for key in _roundable(thing):
                rounder = next((s for s in _rounded(scenario, thing.name, key) if not s.errors and holds(s)), None)
                if rounder is not None:
                    scenario, settled = rounder, False
                    yield scenario


def _roundable(thing: Formation | Terrain) -> list[tuple[str, ...]]:
    """The numbers of a formation or a piece, each as the keys that lead to it."""
    if isinstance(thing, Formation):
        return [("facing",), ("at",)]
    if thing.polygon:
        return [("turn",), ("polygon",)]
    shape = next(key for key in ("circle", "rectangle", "strip") if getattr(thing, key))
    return [("turn",), *((shape, key) for key in getattr(thing, shape))]


def _rounded(scenario: Scenario, name: str, key: tuple[str, ...]) -> Iterator[Scenario]:
    """The table with one value on each grid that is coarser than its own, coarsest first."""
    field = getattr(scenario[name], key[0])
    value = np.array(field[key[1]] if len(key) > 1 else field)
    for step in _ANGLE_STEPS if key[0] in ("facing", "turn") else _LENGTH_STEPS:
        rounded: Any = (np.round(value / step) * step).round(6)
        if np.array_equal(rounded, value):
            return
        rounded = rounded.tolist()
        try:
            yield scenario.change(name, **{key[0]: {**field, key[1]: rounded} if len(key) > 1 else rounded})
        except ScenarioError:  # rounding has flattened the shape, or made it cross itself
            continue
