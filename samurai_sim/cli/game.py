"""The commands on a whole game: what has changed since an older version, and its book."""

from dataclasses import replace

import click

from samurai_sim.cli import options, output
from samurai_sim.cli.options import Flags
from samurai_sim.cli.streams import aside, echo
from samurai_sim.files import disk
from samurai_sim.files.editions import changes_under
from samurai_sim.files.games import GameReader, real
from samurai_sim.model import readers
from samurai_sim.views.changes import changes_drawn
from samurai_sim.views.registry import record
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason, say, term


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


@options.command
@click.argument("game")
@click.option("-o", "--output", "file", required=True, metavar="FILE")
@options.shared("json", "output", "style_file", "units")
def book(flags: Flags, game: str, file: str) -> None:
    from samurai_sim.studio.book import Book

    disk.check_writable(path := readers.path(file), (".html",))
    flags.layers({})  # likewise
    if (folder := readers.path(game)).is_dir():
        members = (reader := GameReader(overlay=flags.layers)).game(folder := real(folder))
        if not members:
            raise ScenarioError(Fault(Reason("file.no_scenarios"), file=game))
        made = Book.of_game(folder.name, members, reader)
    else:
        made = Book.of_table(flags.scenario(game))
    disk.write_text(path, made.page)
    for warning in made.warnings:
        aside(say("form.named", name=term("severity", "warning"), why=warning))
    echo(say("usage.wrote", files=(str(path),), count=1))


COMMANDS = {"every_day": (changes, book)}
