"""Giving an answer the way the flags ask: as text or JSON, in a file, in a window."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from samurai_sim.cli.options import Flags
from samurai_sim.cli.streams import aside, echo
from samurai_sim.files import disk
from samurai_sim.files.loading import located
from samurai_sim.lab.checking import Failure
from samurai_sim.model import readers
from samurai_sim.model.problems import Problem
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.playing import Game
from samurai_sim.views.registry import record
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason, say


def answer(flags: Flags, value: Any) -> None:
    draw(flags, [value])
    tell(flags, str(value), lambda: record(value))


def tell(flags: Flags, text: str, data: Any) -> None:
    """Print the text or, for `--json`, what calling `data` gives. Then say what was written, and show any windows."""
    echo(json.dumps(data()) if flags.json else text)
    for line in click.get_current_context().meta.pop("written", ()):
        if flags.json:
            aside(line)
        else:
            echo(f"\n{line}")
    if flags.show:
        from matplotlib import pyplot

        pyplot.show()


def draw(flags: Flags, values: Sequence[Any], **options: Any) -> None:
    """Make the figures before anything is printed, so that a bad `-o` gives an error and nothing else."""
    if flags.output is None and not flags.show:
        return
    from samurai_sim.figures import export
    from samurai_sim.views import display

    if flags.show:
        need_window("usage.no_window")
    options |= flags.look
    if not flags.loaded and (flags.style_file or flags.units):  # a scenario has them in its style already
        options["style"] = flags.style()
    figures: Any = (display.figure_of(value, managed=flags.show, **options) for value in values)
    figures = list(figures) if flags.show else figures
    if flags.output is not None and values:
        wrote(export.write(figures, len(values), readers.path(flags.output), flags.dpi), len(values))


def share(flags: Flags, scenario: Scenario, **view: Any) -> Flags:
    """Write the page that `-o FILE.html` asks for, if it does. Return the flags that are left to answer."""
    if not flags.writes(".html"):
        return flags
    from samurai_sim.studio.shared_page import page

    disk.write_text(path := readers.path(flags.output), page(scenario, **view))
    wrote([path])
    return replace(flags, output=None)


def film(flags: Flags, game: Game) -> Flags:
    """Write the animation that `-o FILE.gif` asks for, if it does. Return the flags that are left to answer."""
    if not flags.writes(".gif"):
        return flags
    game.animate(path := readers.path(flags.output))
    wrote([path])
    return replace(flags, output=None)


def placed(finding: Problem | Failure, scenario: Scenario, name: str) -> str:
    """What `check` found, after its file and its line."""
    if isinstance(finding, Problem):
        entry = scenario.entry_of(finding.names[0])
    else:
        entry = f"{finding.kind}s", finding.number - 1
    return str(located(Fault(Reason("form.text", text=str(finding)), entry=entry), scenario, name))


def wrote(paths: Sequence[Path], count: int = 1) -> None:
    code = "usage.wrote_numbered" if len(paths) > 1 else "usage.wrote_pages" if count > 1 else "usage.wrote"
    line = say(code, files=tuple(map(str, paths)), count=count)
    click.get_current_context().meta.setdefault("written", []).append(line)


def need_window(code: str) -> None:
    from matplotlib import pyplot

    try:
        figure = pyplot.figure()
    except Exception as error:  # each toolkit fails in its own way
        raise ScenarioError(Reason(code)) from error
    toolkit = figure.canvas.required_interactive_framework
    pyplot.close(figure)
    if toolkit is None:
        raise ScenarioError(Reason(code))
