"""What the long commands share: their processes, and losing nothing when a file cannot be written."""

import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

import click

from samurai_sim.cli import output
from samurai_sim.cli.options import Flags
from samurai_sim.model import readers
from samurai_sim.views.reports.registry import record

processes = click.option("--processes", default="1", metavar="N")

_MOST_PROCESSES = 61  # Windows allows no more


@contextmanager
def pool(count: str) -> Iterator[Executor | None]:
    """The executor that `--processes` asks for, or None for one process."""
    if (workers := readers.argument("processes", readers.whole(1, _MOST_PROCESSES), count)) == 1:
        yield None
        return
    with ProcessPoolExecutor(workers, initializer=_ignore_ctrl_c) as executor:
        yield executor


def deliver(flags: Flags, result: Any, write: Callable[[], None]) -> None:
    """Write the files, and print the result even if that fails: it took long, and it holds the seed."""
    try:
        write()
    finally:
        output.tell(flags, str(result), lambda: record(result))


def _ignore_ctrl_c() -> None:
    """It reaches the whole process group, and only the first process should answer it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
