"""A progress bar for long work, in a terminal or in a notebook. Work that is soon over shows none."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec
from threading import RLock
from time import monotonic
from typing import Any

from samurai_sim.words.reasons import Reason, holding, say

PATIENCE = 1.0
"""The seconds of work after which a bar appears."""

_hushed: ContextVar[bool] = ContextVar("hushed", default=False)


class Progress:
    """Counts work as it is done. tqdm is imported only when there is something to show."""

    def __init__(self, doing: Reason, total: int, shown: bool) -> None:
        self._doing, self._total, self._done = doing, total, 0
        self._due = monotonic() + PATIENCE if shown else float("inf")
        self._bar: Any = None

    def advance(self, count: int = 1, doing: Reason | None = None) -> None:
        """Count more work as done and, if `doing` is given, say that from now on."""
        self._done += count
        reworded, self._doing = doing not in (None, self._doing), doing or self._doing
        if self._bar is not None:
            if reworded:
                self._bar.set_description_str(str(self._doing), refresh=False)
            self._bar.update(count)
        elif monotonic() >= self._due and self._done < self._total:
            self._bar = _bar(str(self._doing), self._done, self._total)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def progressing(doing: Reason, total: int, shown: bool = True) -> Iterator[Progress]:
    """Show how much of `total` is done. Work inside other work, such as a map in a study, shows nothing."""
    progress = Progress(doing, total, shown and not _hushed.get() and sys.stderr is not None)
    try:
        with hushed():
            yield progress
    finally:
        progress.close()


@contextmanager
def hushed() -> Iterator[None]:
    """Show no progress here: for a worker, or for work that nobody is waiting on."""
    with holding(_hushed, True):
        yield


def _bar(doing: str, done: int, total: int) -> Any:
    counts = say("progress.counts", done="{n_fmt}", total="{total_fmt}", left="{remaining}")
    look = {"desc": doing, "initial": done, "total": total, "bar_format": "{desc} {bar} " + counts}
    if _in_notebook():
        from tqdm.notebook import tqdm as widget

        return _tame(widget)(leave=False, **look | {"bar_format": "{desc}{bar}" + counts})
    from tqdm import tqdm

    return _tame(tqdm)(file=sys.stderr, dynamic_ncols=True, mininterval=0.5, **look)


def _tame(kind: Any) -> Any:
    """A bar of our own with no thread, which makes a later fork unsafe, and that leaves the start method open."""
    bar: Any = type("Bar", (kind,), {"monitor_interval": 0})
    bar.set_lock(RLock())
    return bar


def _in_notebook() -> bool:
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    return hasattr(shell, "kernel") and find_spec("ipywidgets") is not None
