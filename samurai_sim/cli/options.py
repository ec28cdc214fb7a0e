"""The flags that commands share, and reading what was typed after them."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from pathlib import Path
from typing import Any

import click

from samurai_sim.cli import figure_flags
from samurai_sim.cli.help import Worded
from samurai_sim.cli.streams import aside
from samurai_sim.files import disk, examples, loading, syntax
from samurai_sim.files.own import load_own
from samurai_sim.files.text_map import normal
from samurai_sim.model import readers
from samurai_sim.model.assembling import Included
from samurai_sim.model.faults import Faults
from samurai_sim.model.rules import Rules
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.statements import Stated, leaves
from samurai_sim.model.style import DEFAULT_STYLE, Style
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason, say

Command = Callable[..., Any]

FIGURE_SUFFIXES = (".png", ".svg", ".pdf")

order = click.option("--order", default="standard", metavar="ORDER")
tactic = click.option("--tactic", default="charge", metavar="charge|shoot")
seed = click.option("--seed", metavar="N")
facing = click.option("--facing", metavar="DEGREES")
to = click.option("--to", nargs=2, metavar="X Y")
lang = click.option("--lang", metavar="en|fr", expose_value=False)

_SHARED = {
    "json": click.option("--json", is_flag=True),
    "rules_file": click.option("--rules", "rules_file", metavar="FILE"),
    "settings": click.option("--set", "settings", multiple=True, metavar="KEY=VALUE"),
    "own": click.option("--own", metavar="FILE.py"),
    "style_file": click.option("--style", "style_file", metavar="FILE"),
    "units": click.option("--units", metavar="UNIT"),
    "output": click.option("-o", "--output", metavar="FILE"),
    "show": click.option("--show", is_flag=True),
    "dpi": click.option("--dpi", metavar="N", callback=lambda context, flag, given: figure_flags.read_dpi(given)),
    **figure_flags.FLAGS,
}
# A command that leaves one of these out has no use for the flags that go with it.
_GO_WITH = {"output": ("dpi", *figure_flags.FLAGS), "settings": ("own", "style_file", "units")}


@dataclass(frozen=True)
class Flags:
    output: str | None = None
    show: bool = False
    json: bool = False
    rules_file: str | None = None
    settings: tuple[str, ...] = ()
    own: str | None = None
    style_file: str | None = None
    units: str | None = None
    dpi: float | None = None
    look: dict[str, Any] = field(default_factory=dict)
    """The options of the figure."""
    loaded: list[Any] = field(default_factory=list)
    """The scenario that was last read and its name, to give later errors their file and line."""

    def writes(self, suffix: str) -> bool:
        return (self.output or "").lower().endswith(suffix)

    def rules(self) -> Rules:
        """The rules of a command that has no scenario."""
        with self._blaming(()):
            return Rules.from_stated(self.layers({}))

    def style(self, below: Style = DEFAULT_STYLE) -> Style:
        style = below if self.style_file is None else loading.load_style(self.style_file, below)
        return style if self.units is None else style.changed({"units": self.units})

    def scenario(self, given: str) -> Scenario:
        """A file or, if there is none of that name, a built-in example."""
        with self._blaming(("rules",)):
            scenario = self._load(given)
        self.loaded[:] = scenario, given
        return self._styled(scenario)

    def on(self, scenario: Scenario) -> Scenario:
        """A scenario that has been read already, under its shared files as it has them."""
        assert scenario.source

        def include(key: str, path: Path) -> Included:
            return scenario.included(key) or loading.include(key, path)

        return self._styled(loading.from_source(scenario.source, self.layers, shared=include))

    def _styled(self, scenario: Scenario) -> Scenario:
        return scenario if (style := self.style(scenario.style)) is scenario.style else scenario.replace(style=style)

    def _load(self, given: str) -> Scenario:
        path = readers.path(given)
        if not os.path.isfile(path):  # noqa: PTH113, which unlike Path's own never raises
            if spelling.match(given, examples.examples()):
                return examples.example_under(given, self.layers)
            if path == Path(path.stem) and not os.path.isdir(path):  # noqa: PTH112
                if os.path.isfile(f"{path}.toml"):  # noqa: PTH113
                    raise ScenarioError(Fault(Reason("file.missing_close", guess=f"{path}.toml"), file=given))
                raise ScenarioError(spelling.unknown("scenario", given, examples.examples()))
        return loading.load_under(path, self.layers)

    def layers(self, below: Stated) -> Stated:
        stated, faults = below if self.rules_file is None else loading.load_statements(self.rules_file, below), Faults()
        with faults.at():
            stated = Rules.layered(stated, read_settings(self.settings), faults)
        if faults.found:
            raise ScenarioError(*(Fault(fault.why, fault.path, "--set") for fault in faults.found))
        return stated | {"own": self._functions} if self.own is not None else stated

    @cached_property
    def _functions(self) -> dict[str, Command]:
        return load_own(readers.path(self.own))

    @contextmanager
    def _blaming(self, within: tuple[str, ...]) -> Iterator[None]:
        """Some faults show only once all the layers are together. Lay each at the door of the flag that stated it."""
        try:
            yield
        except ScenarioError as error:
            error.faults = tuple(self._blamed(fault, within) for fault in error.faults)
            raise

    def _blamed(self, fault: Fault, within: tuple[str, ...]) -> Fault:
        if fault.file == "--set" or fault.path[: len(within)] != within or not (path := fault.path[len(within) :]):
            return fault
        if normal(path) in map(normal, leaves(read_settings(self.settings))):
            return Fault(fault.why, path, "--set")
        return (self.rules_file and loading.stated_in(Path(self.rules_file), replace(fault, path=path))) or fault


def command(function: Command) -> click.Command:
    """Make a command, whose help is in the words files. Underscores in its name become hyphens."""
    return click.command(cls=Worded)(function)


def shared(*left_out: str, writes: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Give a command the shared flags, but for those left out, as one first argument.

    `-o` is checked before the command starts. It takes a figure, or a suffix that the command `writes` itself.
    """
    unwanted = {*left_out, *(other for name in left_out for other in _GO_WITH.get(name, ()))}
    names = [name for name in _SHARED if name not in unwanted]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> Any:
            figure = figure_flags.options_of({name: given.pop(name) for name in names if name in figure_flags.FLAGS})
            flags = Flags(look=figure, **{name: given.pop(name) for name in names if name not in figure_flags.FLAGS})
            _check(flags, (*FIGURE_SUFFIXES, *writes))
            try:
                return command(flags, **given)
            except SamuraiError as error:
                if flags.loaded:
                    error.faults = tuple(loading.located(fault, *flags.loaded) for fault in error.faults)
                raise

        decorated: Command = run
        for option in (*(_SHARED[name] for name in reversed(names)), lang):
            decorated = option(decorated)
        return decorated

    return decorate


def _check(flags: Flags, suffixes: tuple[str, ...]) -> None:
    """Refuse now what would otherwise fail only after the work is done."""
    if flags.output is not None:
        disk.check_writable(readers.path(flags.output), suffixes)
    flags.style()
    figure_flags.check(flags.look)
    unused = tuple(f"--{key.removesuffix('s')}" for key in (*flags.look, *["dpi"] * bool(flags.dpi)))
    if unused and not flags.show and not any(map(flags.writes, FIGURE_SUFFIXES)):
        suffix = Path(flags.output or "").suffix
        aside(say("usage.plain_output", flags=unused, suffix=suffix) if suffix else say("usage.no_figure"))


def read_settings(settings: Iterable[str]) -> dict[str, Any]:
    """`weapons.teppo.range=5` as a nested table. A value is read as TOML if it can be, and else as text."""
    nested: dict[str, Any] = {}
    for setting in settings:
        typed, equals, text = setting.partition("=")
        keys = spelling.dotted(typed)
        if not equals or not all(map(spelling.fold, keys)) or not text.strip():
            raise ScenarioError(Reason("usage.setting", given=setting))
        *tables, last = keys[1:] if len(keys) > 1 and spelling.fold(keys[0]) == "rules" else keys
        table = nested
        for key in tables:
            if not isinstance(table := table.setdefault(spelling.match(key, table) or key, {}), dict):
                raise ScenarioError(Reason("usage.setting", given=setting))
        last, value = spelling.match(last, table) or last, _value(text)
        table[last] = table[last] | value if isinstance(value, dict) and isinstance(table.get(last), dict) else value
    return nested


def _value(text: str) -> Any:
    try:
        parsed = syntax.parse(f"value = {text}")
    except ScenarioError:
        return text
    return parsed.data["value"] if list(parsed.data) == ["value"] and not parsed.faults else text
