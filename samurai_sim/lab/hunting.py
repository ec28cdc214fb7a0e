"""Asking a question of many random tables."""

import os
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from contextlib import closing
from dataclasses import dataclass
from time import monotonic
from typing import Any

import numpy as np

from samurai_sim._late import Shown
from samurai_sim.lab.questions import QUESTIONS, Question
from samurai_sim.lab.shrinking import simpler
from samurai_sim.lab.tables import SHOOTER, jostled, random_table
from samurai_sim.model import readers
from samurai_sim.model.rules import Rules, read_rules
from samurai_sim.model.scenario import Scenario, legal_ground
from samurai_sim.words.errors import HuntError, ScenarioError, UnknownNameError
from samurai_sim.words.reasons import Reason, say

_BATCH = 20  # tables in one task: enough to drown the cost of sending it, few enough to stop promptly

Answers = Iterator[tuple[int, bool]]


@dataclass(frozen=True, repr=False)
class Hunt(Shown):
    """The shrunk tables that were `found`, out of how many `tried`. Finding none proves nothing."""

    found: tuple[Scenario, ...]
    tried: int
    seed: int
    interrupted: bool


@dataclass(frozen=True)
class _Search:
    """Table number n depends on the seed and n alone, so it is the same wherever it is made."""

    question: Question
    seed: int
    rules: Rules
    around: Scenario | None

    def table(self, number: int) -> Scenario:
        rng = np.random.default_rng([self.seed, number])
        return random_table(rng, self.rules) if self.around is None else jostled(rng, self.around)

    def ask(self, table: Scenario, removed: frozenset[str] = frozenset()) -> bool:
        try:
            return bool(self.question(table))
        except Exception as error:
            # While shrinking, a question that misses a formation by name is saying that it must stay.
            missed = isinstance(error, UnknownNameError) or (
                isinstance(error, KeyError) and removed & {*error.args[:1]}
            )
            if removed and missed:
                return False
            raise _carrying(table, error) from error


def hunt(
    question: Question | str,
    *,
    tries: int = 2000,
    seed: int | None = None,
    around: Scenario | None = None,
    rules: Rules | None = None,
    limit: int = 3,
    executor: Executor | None = None,
    progress: bool = True,
) -> Hunt:
    """Ask `question(scenario)` of random legal tables, and shrink the first `limit` for which it is true.

    The tables are made up, with a shooter named "Shooter", or are jostled copies of `around`. The same seed
    gives the same finds, with or without an `executor`. Ctrl-C stops the hunt and keeps what it has found.

    >>> h = ss.hunt(lambda s: len(ss.shoot(s, "Shooter").allowed) > 1, seed=1, limit=1, progress=False)
    >>> len(h.found[0].formations), len(h.found[0].terrain)
    (3, 0)
    """
    tries = readers.argument("tries", readers.whole(0, 10**9), tries)
    limit = readers.argument("limit", readers.whole(1, 10**9), limit)
    search = _search(question, seed, around, rules)
    if executor is not None and not hasattr(executor, "submit"):
        raise readers.wrong("executor", executor)
    answers = _ask_here(search, tries) if executor is None else _ask_elsewhere(search, tries, executor)
    found: list[Scenario] = []
    tried, interrupted = 0, False
    report = _Progress(tries) if progress else None
    try:
        with closing(answers):  # type: ignore[type-var]
            for number, yes in answers:
                tried = number + 1
                if yes:
                    _shrink_into(found, search, number)
                if report:
                    report.show(tried, len(found))
                if len(found) == limit:
                    break
    except KeyboardInterrupt:
        interrupted = True
    finally:
        if report:
            report.close(tried, len(found))
    return Hunt(tuple(found), tried, search.seed, interrupted)


def _search(question: Any, seed: Any, around: Any, rules: Any) -> _Search:
    question = QUESTIONS[question] if isinstance(question, str) else question
    if not callable(question):
        raise readers.wrong("question", question)
    seed = (
        int(np.random.default_rng().integers(10**6)) if seed is None else readers.argument("seed", readers.seed, seed)
    )
    chosen = readers.argument("rules", read_rules, rules)
    if around is not None:
        legal_ground(around)
        # Its notes, script and expectations describe the table as it was.
        fields = {"table": around.table, "formations": around.formations, "terrain": around.terrain}
        around = Scenario(rules=around.rules if rules is None else chosen, **fields)
    search = _Search(question, seed, chosen, around)
    legal_ground(search.table(0) if around is None else around)
    return search


def _shrink_into(found: list[Scenario], search: _Search, number: int) -> None:
    """The find joins the list at once and is shrunk in place, so that an interruption loses nothing."""
    table = search.table(number)
    names = frozenset(thing.name for thing in table)

    def holds(candidate: Scenario) -> bool:
        return search.ask(candidate, names - {thing.name for thing in candidate})

    found.append(table)
    for smaller in simpler(table, holds, keep=(SHOOTER,) if search.around is None else ()):
        found[-1] = smaller
    if found[-1] in found[:-1]:
        found.pop()


def _ask_here(search: _Search, tries: int) -> Answers:
    return ((number, search.ask(search.table(number))) for number in range(tries))


def _ask_elsewhere(search: _Search, tries: int, executor: Executor) -> Answers:
    """Keep the executor busy with batches, and read their answers in order."""
    import cloudpickle  # plain pickle cannot carry a lambda

    try:
        packed = cloudpickle.dumps(search)
    except Exception as error:
        raise ScenarioError(Reason("hunt.unsendable", cause=str(error))) from error
    starts = iter(range(0, tries, _BATCH))
    pending: deque[tuple[int, Future[tuple[list[bool], str | None]]]] = deque()
    try:
        while True:
            while len(pending) < 4 * (os.cpu_count() or 1) and (start := next(starts, None)) is not None:
                pending.append((start, executor.submit(_ask_batch, packed, start, min(start + _BATCH, tries))))
            if not pending:
                return
            start, future = pending.popleft()
            answers, failure = future.result()
            yield from enumerate(answers, start)
            if failure == KeyboardInterrupt.__name__:
                raise KeyboardInterrupt
            if failure:
                table = search.table(start + len(answers))
                search.ask(table)  # it should raise here too, with a traceback that the designer can follow
                raise _carrying(table, failure)
    finally:
        for _, future in pending:
            future.cancel()


def _ask_batch(packed: bytes, start: int, stop: int) -> tuple[list[bool], str | None]:
    """The answers up to the first table on which the question raises, and what it raised."""
    import cloudpickle

    search, answers = cloudpickle.loads(packed), []
    try:
        for number in range(start, stop):
            answers.append(search.ask(search.table(number)))
    except KeyboardInterrupt:
        return answers, KeyboardInterrupt.__name__
    except HuntError as error:
        return answers, repr(error.__cause__)
    return answers, None


def _carrying(table: Scenario, cause: Exception | str) -> HuntError:
    error = HuntError(
        Reason("hunt.raised", cause=cause if isinstance(cause, str) else f"{type(cause).__name__}: {cause}")
    )
    error.scenario = table
    return error


class _Progress:
    """One line on standard error, rewritten twice a second. A hunt that is over at once shows none."""

    def __init__(self, tries: int) -> None:
        self.tries, self.due, self.shown = tries, monotonic() + 0.5, False

    def show(self, tried: int, found: int) -> None:
        if monotonic() >= self.due:
            self._write(tried, found, "")
            self.due, self.shown = monotonic() + 0.5, True

    def close(self, tried: int, found: int) -> None:
        if self.shown:
            self._write(tried, found, "\n")

    def _write(self, tried: int, found: int, end: str) -> None:
        print(
            "\r" + say("hunt.progress", tried=tried, tries=self.tries, found=found),
            end=end,
            file=sys.stderr,
            flush=True,
        )
