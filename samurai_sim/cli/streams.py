"""Printing, where the output may be a full disk or a pipe that has closed."""

import os
import sys
from contextlib import suppress

import click

from samurai_sim.files import disk
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason


def echo(text: str) -> None:
    """Print an answer."""
    try:
        click.echo(text)
    except OSError as error:
        cause = Reason("usage.closed_pipe") if isinstance(error, BrokenPipeError) else disk.cause_of(error)
        raise ScenarioError(Reason("usage.no_output", cause=cause)) from None


def aside(text: str) -> None:
    """Print a remark or an error. If that fails, there is nowhere left to say so."""
    with suppress(OSError):
        click.echo(text, err=True)


def forgive_encodings() -> None:
    """Let a console that cannot print a name spell it out."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")


def drop_unwritten() -> None:
    """Python tries again as it exits, and would add its own complaint to ours."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
