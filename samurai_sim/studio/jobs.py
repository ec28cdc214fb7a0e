"""Work that takes too long for a request. It is done on the side, and can be stopped."""

from collections.abc import Callable
from contextvars import copy_context
from threading import Event, Thread

from samurai_sim.words.errors import SamuraiError
from samurai_sim.words.reasons import say

Runner = Callable[[Callable[[], None]], None]
"""Has some work done, now or later."""
Check = Callable[..., None]
"""Raises once the work is no longer wanted. It takes any arguments, so that it can stand for a progress report."""


def in_background(work: Callable[[], None]) -> None:
    # The copied context carries the language and the units.
    Thread(target=copy_context().run, args=(work,), name="samurai-sim job", daemon=True).start()


class StoppedError(Exception):
    """Nobody wants this work any more."""


class Job:
    """The `work` calls the check that it is given as often as it can. `fault` says what went wrong, if anything did."""

    def __init__(self, work: Callable[[Check], object], run: Runner) -> None:
        self.fault = ""
        self._work, self._over = work, Event()
        run(self._run)

    @property
    def working(self) -> bool:
        return not self._over.is_set()

    def stop(self) -> None:
        self._over.set()

    def _run(self) -> None:
        try:
            self._work(self._check)
        except StoppedError:
            pass
        except Exception as error:  # nobody else would hear of it
            self.fault = told(error)
        self._over.set()

    def _check(self, *progress: object) -> None:
        if self._over.is_set():
            raise StoppedError


def told(error: Exception) -> str:
    return str(error) if isinstance(error, SamuraiError) else say("studio.fault", what=repr(error))
