"""The command that rebuilds every diagram of a book."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from samurai_sim.cli import figure_flags, options, output
from samurai_sim.cli.options import Flags
from samurai_sim.cli.streams import aside
from samurai_sim.files import disk
from samurai_sim.files.finding import scenario_names
from samurai_sim.files.loading import located
from samurai_sim.lab.checking import Rulings, broken_figures
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario
from samurai_sim.words.errors import Fault, SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason, printable, say

_FORMATS = tuple(suffix[1:] for suffix in options.FIGURE_SUFFIXES)


@dataclass(frozen=True)
class _Block:
    """A [[figure]] block, and where it stands."""

    file: str
    scenario: Scenario
    index: int

    @property
    def name(self) -> str:
        return self.scenario.figures[self.index].name

    def fault(self, why: Reason, *keys: str | int) -> Fault:
        return located(Fault(why, keys, self.file, entry=("figures", self.index, *keys)), self.scenario, self.file)


@options.command
@click.argument("scenarios", nargs=-1, required=True, metavar="SCENARIO...")
@click.option("-o", "--output", "folder", required=True, metavar="FOLDER")
@click.option("--format", "kind", default="png", metavar="|".join(_FORMATS))
@click.option("--dpi", metavar="N")
@figure_flags.FLAGS["width"]
@figure_flags.FLAGS["scale"]
@figure_flags.FLAGS["title"]
@figure_flags.FLAGS["caption"]
@figure_flags.FLAGS["hide"]
@options.shared("output", "show")
def figures(flags: Flags, scenarios: tuple[str, ...], folder: str, kind: str, dpi: str | None, **given: Any) -> None:
    """Write every [[figure]] block, or else nothing: all are checked and drawn before the first is written."""
    from samurai_sim.figures import export

    kind = readers.argument("--format", readers.choice(_FORMATS, "file_format"), kind.removeprefix("."))
    flags = replace(flags, dpi=figure_flags.read_dpi(dpi), look=figure_flags.options_of(given))
    figure_flags.check(flags.look)
    blocks = _blocks(flags, scenarios)
    _check_names(blocks)
    paths = [readers.path(folder) / f"{block.name}.{kind}" for block in blocks]
    _prepare(readers.path(folder), paths)
    for path, content in zip(paths, _drawn(flags, blocks, kind), strict=True):
        export.store(path, content)
    for file, scenario in {block.file: block.scenario for block in blocks}.items():
        for failure in broken_figures(Rulings(scenario)):
            aside(output.placed(failure, scenario, file))
    lines = [say("figures.wrote", count=len(paths)), *(f"  {printable(str(path))}" for path in paths)]
    written = [{"name": b.name, "scenario": b.file, "file": str(path)} for b, path in zip(blocks, paths, strict=True)]
    output.tell(flags, "\n".join(lines), lambda: {"figures": written})


def _blocks(flags: Flags, given: Sequence[str]) -> list[_Block]:
    blocks, faults = [], list[Fault]()
    for file in dict.fromkeys(scenario_names(given)):
        try:
            scenario = flags.scenario(file)
            blocks += [_Block(file, scenario, index) for index in range(len(scenario.figures))]
        except ScenarioError as error:
            faults += error.faults
    flags.loaded.clear()  # a later fault may be any file's, so each block places its own
    if faults or not blocks:
        raise ScenarioError(*faults or [Fault(Reason("figures.none"))])
    return blocks


def _check_names(blocks: Sequence[_Block]) -> None:
    seen: dict[str, _Block] = {}
    faults = []
    for block in blocks:
        # Windows and macOS take names that differ only by case, or by how an accent is stored, for one file.
        first = seen.setdefault(unicodedata.normalize("NFKD", block.name).casefold(), block)
        twice = None if first is block else Reason("figures.twice", name=block.name, other=first.name, file=first.file)
        if why := disk.unfit_name(block.name) or twice:
            faults.append(block.fault(why, "name"))
    if faults:
        raise ScenarioError(*faults)


def _prepare(folder: Path, paths: Sequence[Path]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise ScenarioError(Fault(Reason("figures.not_a_folder"), file=str(folder))) from None
    except OSError as error:
        raise ScenarioError(Fault(Reason("file.unwritable", cause=disk.cause_of(error)), file=str(folder))) from None
    for path in paths:
        disk.check_writable(path)


def _drawn(flags: Flags, blocks: Sequence[_Block], kind: str) -> list[bytes]:
    from samurai_sim.figures import export
    from samurai_sim.views import display

    contents, faults = [], list[Fault]()
    for block in blocks:
        try:
            given = dict(flags.look)
            given["hide"] = (*block.scenario.figures[block.index].hide, *given.get("hide", ()))
            figure = display.block_figure(block.scenario, block.scenario.figures[block.index], **given)
            contents.append(export.bytes_of(figure, kind, flags.dpi))
        except SamuraiError as error:
            whys = (Reason("figures.failed", name=block.name, why=fault.why) for fault in error.faults)
            faults += map(block.fault, whys)
    if faults:
        raise ScenarioError(*faults)
    return contents


COMMANDS = {"every_day": (figures,)}
