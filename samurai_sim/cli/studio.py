"""The commands that open a scenario to edit: in the browser, or on the Matplotlib board."""

import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

import samurai_sim as ss
from samurai_sim.cli import options, output
from samurai_sim.cli.options import Flags
from samurai_sim.cli.streams import aside, echo
from samurai_sim.files import disk, examples
from samurai_sim.files.contents import SHARED_FILES
from samurai_sim.model import readers
from samurai_sim.words import spelling
from samurai_sim.words.reasons import say

if TYPE_CHECKING:
    from samurai_sim.editing.document import Document

_shooter = click.option("--shooter", metavar="NAME")


@options.command
@click.argument("file", required=False)
@click.option("--port", default="0", metavar="N")
@click.option("--no-browser", is_flag=True)
@_shooter
@options.order
@options.shared("output", "show", "json")
def studio(flags: Flags, file: str | None, port: str, no_browser: bool, shooter: str | None, order: str) -> None:
    from samurai_sim.editing.open_game import OpenGame
    from samurai_sim.studio.game_session import GameSession
    from samurai_sim.studio.server import Server
    from samurai_sim.studio.session import Session

    number = readers.argument("--port", readers.whole(0, 65535), port)
    session: Session | GameSession
    if file is not None and _is_game(file):
        flags.layers({})  # a slip in a flag is told now, in the terminal where it was typed
        session = GameSession(
            OpenGame(readers.path(file.rstrip("\\") or file)), first=partial(_apply, flags, shooter, order)
        )
    else:
        session = Session(_opened(flags, file, shooter, order))
    with Server(session.handle, number) as server, suppress(KeyboardInterrupt):
        echo(f"{say('server.serving')}\n{server.address}\n{say('server.stop')}")
        if not no_browser:  # some browsers hold up the call until they are closed
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        server.serve_forever()
    session.close()
    if session.kept:
        aside(say("server.kept"))


@options.command
@click.argument("file")
@_shooter
@options.order
@options.shared("output", "show", "json")
def edit(flags: Flags, file: str, shooter: str | None, order: str) -> None:
    scenario = flags.scenario(file)
    output.need_window("usage.no_board")
    from matplotlib import pyplot

    ss.Board(scenario, shooter, order=order)
    # Tk would swallow a KeyboardInterrupt that came while it drew. The board keeps unsaved changes as we exit.
    usual = signal.signal(signal.SIGINT, lambda *_: sys.exit(0))
    try:
        pyplot.show()
    finally:
        signal.signal(signal.SIGINT, usual)


def _is_game(file: str) -> bool:
    """A folder, or a missing path that ends with a slash."""
    return os.path.isdir(file) or (file.endswith(("/", "\\")) and not os.path.lexists(file.rstrip("/\\")))  # noqa: PTH112


def _apply(flags: Flags, shooter: str | None, order: str, document: "Document") -> None:
    """The flags go to one table of a game, as its own statements."""
    editor = document.editor
    if flags != Flags():
        document.assign(flags.on(editor.scenario))
    if shooter is not None:
        editor.choose_shooter(shooter)
    if order != "standard":
        editor.choose_order(order)


def _opened(flags: Flags, file: str | None, shooter: str | None, order: str) -> "Document":
    """A file, a built-in example, or else an empty table that saving will write to that name."""
    from samurai_sim.editing.document import Document
    from samurai_sim.editing.editor import Editor

    path: Path | None = None
    file = None if file is None else _with_suffix(file)
    if file is None or _is_new(file):
        scenario = ss.Scenario(rules=flags.rules())
        if file is not None:
            path = readers.path(file)
            disk.check_writable(path, (".toml",))
    else:
        scenario = _loaded(flags, file)
        if scenario.source and scenario.source.example:
            scenario = examples.translated(scenario)
            shooter = examples.name_in(shooter) if shooter and shooter not in scenario else shooter
    document = Document(Editor(scenario, shooter, order), path)
    for key in SHARED_FILES:
        if given := getattr(flags, key):
            document.read(key, readers.path(given).absolute())
    return document


def _loaded(flags: Flags, file: str) -> ss.Scenario:
    """A file that no longer loads opens as it last did, if it was ever open: its history is then within reach."""
    from samurai_sim.editing.history import History, state_folder
    from samurai_sim.editing.recovery import last_table

    try:
        return flags.scenario(file)
    except ss.ScenarioError as error:
        plain = flags == Flags()
        if not plain or (last := last_table(History(state_folder()), readers.path(file).absolute())) is None:
            raise
        aside(f"{error}\n{say('server.as_it_was')}")
        return last


def _with_suffix(file: str) -> str:
    """`ford` stands for ford.toml, both the first time and once it has been saved."""
    meant = not Path(file).suffix or os.path.lexists(f"{file}.toml")
    return f"{file}.toml" if _is_new(file) and meant else file


def _is_new(file: str) -> bool:
    return not (os.path.lexists(readers.path(file)) or spelling.match(file, examples.examples()))


COMMANDS = {"every_day": (studio,), "files": (edit,)}
