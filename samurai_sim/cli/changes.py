"""The command that says what has changed since an older version of a game."""

from dataclasses import replace

import click

from samurai_sim.cli import options, output
from samurai_sim.cli.options import Flags
from samurai_sim.files.editions import changes_under
from samurai_sim.model import readers
from samurai_sim.views.changes import changes_drawn
from samurai_sim.views.registry import record


@options.command
@click.argument("game")
@click.option("--since", required=True, metavar="OLD")
@options.shared("style_file", "units", writes=(".html",))
def changes(flags: Flags, game: str, since: str) -> None:
    flags.layers({})  # or a fault in a flag would seem to be each scenario's
    found = changes_under(readers.path(game), since, flags.layers)
    if flags.writes(".html"):
        found.save(path := readers.path(flags.output))
        output.wrote([path])
        flags = replace(flags, output=None)
    output.draw(flags, changes_drawn(found))
    output.tell(flags, str(found), lambda: record(found))


COMMANDS = {"every_day": (changes,)}
