"""The flags that commands share, and reading what was typed after them."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Any

import click

from samurai_sim.cli.help import Worded
from samurai_sim.files import disk, examples, loading, syntax
from samurai_sim.model.readers import Faults
from samurai_sim.model.rules import DEFAULT_RULES, Rules
from samurai_sim.model.scenario import Scenario, read_path
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason

Command = Callable[..., Any]

FIGURE_SUFFIXES = (".png", ".svg", ".pdf")

order = click.option("--order", default="standard", metavar="ORDER")
seed = click.option("--seed", metavar="N")
facing = click.option("--facing", metavar="DEGREES")
to = click.option("--to", nargs=2, metavar="X Y")
lang = click.option("--lang", metavar="en|fr", expose_value=False)

_SHARED = {
    "output": click.option("-o", "--output", metavar="FILE"),
    "show": click.option("--show", is_flag=True),
    "json": click.option("--json", is_flag=True),
    "rules_file": click.option("--rules", "rules_file", metavar="FILE"),
    "settings": click.option("--set", "settings", multiple=True, metavar="KEY=VALUE"),
}


@dataclass(frozen=True)
class Flags:
    output: str | None = None
    show: bool = False
    json: bool = False
    rules_file: str | None = None
    settings: tuple[str, ...] = ()
    loaded: list[Any] = field(default_factory=list)
    """The scenario that was last read and its name, to give later errors their file and line."""

    def rules(self, base: Rules = DEFAULT_RULES) -> Rules:
        rules = loading.load_rules(self.rules_file, base) if self.rules_file is not None else base
        faults = Faults()
        with faults.at():
            rules = rules.changed(read_settings(self.settings))
        if faults.found:
            raise ScenarioError(*(Fault(fault.why, fault.path, "--set") for fault in faults.found))
        return rules

    def scenario(self, given: str) -> Scenario:
        """A file or, if there is none of that name, a built-in example."""
        scenario = self._load(given)
        self.loaded[:] = scenario, given
        return scenario

    def _load(self, given: str) -> Scenario:
        path, overlay = read_path(given), self.rules if self.rules_file is not None or self.settings else None
        if not os.path.isfile(path):  # noqa: PTH113, which unlike Path's own never raises
            if spelling.match(given, examples.examples()):
                return examples.example_under(given, overlay)
            if path == Path(path.stem) and not os.path.isdir(path):  # noqa: PTH112
                if os.path.isfile(f"{path}.toml"):  # noqa: PTH113
                    raise ScenarioError(Fault(Reason("file.missing_close", guess=f"{path}.toml"), file=given))
                raise ScenarioError(spelling.unknown("scenario", given, examples.examples()))
        return loading.load_under(path, overlay)


def command(function: Command) -> click.Command:
    """Make a command, whose help is in the words files. Underscores in its name become hyphens."""
    return click.command(cls=Worded)(function)


def shared(*left_out: str, writes: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Give a command the shared flags, but for those left out, as one first argument.

    `-o` is checked before the command starts. It takes a figure, or a suffix that the command `writes` itself.
    """

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> Any:
            flags = Flags(**{name: given.pop(name) for name in _SHARED if name in given})
            if flags.output is not None:
                disk.check_writable(read_path(flags.output), (*FIGURE_SUFFIXES, *writes))
            try:
                return command(flags, **given)
            except SamuraiError as error:
                if flags.loaded:
                    error.faults = tuple(loading.located(fault, *flags.loaded) for fault in error.faults)
                raise

        decorated: Command = run
        for option in (lang, *(option for name, option in reversed(_SHARED.items()) if name not in left_out)):
            decorated = option(decorated)
        return decorated

    return decorate


def read_settings(settings: Iterable[str]) -> dict[str, Any]:
    """`weapons.teppo.range=5` as a nested table. A value is read as TOML if it can be, and else as text."""
    nested: dict[str, Any] = {}
    for setting in settings:
        typed, equals, text = setting.partition("=")
        keys = [spelling.fold(key) for key in typed.split(".")]
        if not equals or not all(keys) or not text.strip():
            raise ScenarioError(Reason("usage.setting", given=setting))
        *tables, last = keys[1:] if len(keys) > 1 and keys[0] == "rules" else keys
        table = nested
        for key in tables:
            if not isinstance(table := table.setdefault(key, {}), dict):
                raise ScenarioError(Reason("usage.setting", given=setting))
        value = _value(text)
        table[last] = table[last] | value if isinstance(value, dict) and isinstance(table.get(last), dict) else value
    return nested


def _value(text: str) -> Any:
    try:
        parsed = syntax.parse(f"value = {text}")
    except ScenarioError:
        return text
    return parsed.data["value"] if list(parsed.data) == ["value"] and not parsed.faults else text
