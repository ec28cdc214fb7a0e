"""Doing the same work on many items, here or on an executor, with the same results in the same order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import islice
from typing import Any, TypeVar

from samurai_sim.lab.progress import hushed
from samurai_sim.model import readers
from samurai_sim.words.errors import SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason, language, overriding

Item = TypeVar("Item")
Result = TypeVar("Result")

_LARGEST_BATCH = 20  # enough to drown the cost of sending it, few enough to stop promptly


class WorkerError(SamuraiError):
    """The work on `item` failed in a worker with `cause`, and would not fail again here."""

    item: Any = None
    cause = ""


def read_executor(given: Any) -> Executor | None:
    if given is not None and (isinstance(given, type) or not hasattr(given, "submit")):
        raise readers.wrong("executor", given)
    return given


def results(
    work: Callable[[Item], Result], items: Iterable[Item], count: int, executor: Executor | None
) -> Generator[Result, None, None]:
    """`work(item)` for each of `count` items. Close the generator to cancel what has not been started."""
    if executor is None:
        yield from map(work, items)
        return
    # A worker that was spawned knows neither our language nor a notebook's functions, so both are sent.
    packed, waiting = _packed((work, language())), iter(items)
    ahead = 4 * (os.cpu_count() or 1)
    batch = min(_LARGEST_BATCH, count // ahead + 1)  # a few slow items must be shared out too
    pending: deque[tuple[list[Item], Future[bytes]]] = deque()
    try:
        while True:
            while len(pending) < ahead and (some := list(islice(waiting, batch))):
                pending.append((some, executor.submit(_do_batch, packed, _packed(some))))
            if not pending:
                return
            yield from _received(work, *pending.popleft())
    except BrokenExecutor as error:
        raise ScenarioError(Reason("workers.broken")) from error
    finally:
        for _, future in pending:
            future.cancel()


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def _received(work: Callable[[Item], Result], items: list[Item], future: Future[bytes]) -> Iterable[Result]:
    done, failure = _unpacked(future.result())
    yield from done
    if failure == KeyboardInterrupt.__name__:
        raise KeyboardInterrupt
    if failure:
        work(items[len(done)])  # it should raise here too, with a traceback that the designer can follow
        error = WorkerError(Reason("workers.failed", cause=failure))
        error.item, error.cause = items[len(done)], failure
        raise error


def _do_batch(packed: bytes, items: bytes) -> bytes:
    """The results up to the first item on which the work raises, and what it raised."""
    (work, lang), done, failure = _unpacked(packed), [], None
    with overriding(lang), hushed():
        try:
            for item in _unpacked(items):
                done.append(work(item))
        except KeyboardInterrupt:
            failure = KeyboardInterrupt.__name__
        except Exception as error:
            failure = described(error.__cause__ or error)
        return _packed((done, failure))


def _packed(value: Any) -> bytes:
    import cloudpickle  # plain pickle cannot carry a lambda

    try:
        return cloudpickle.dumps(value)
    except Exception as error:
        raise ScenarioError(Reason("workers.unsendable", cause=str(error))) from error


def _unpacked(packed: bytes) -> Any:
    import cloudpickle

    return cloudpickle.loads(packed)
