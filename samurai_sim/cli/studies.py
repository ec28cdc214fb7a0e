"""The command that studies many tables under many values."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from samurai_sim.cli import options, output, workers
from samurai_sim.cli.options import Flags, read_settings
from samurai_sim.cli.streams import aside
from samurai_sim.files.finding import scenario_names
from samurai_sim.lab import studies
from samurai_sim.lab.subjects import told_apart
from samurai_sim.lab.tables import random_tables, read_count
from samurai_sim.lab.variants import typed
from samurai_sim.model import limits, readers
from samurai_sim.views.reports.spreadsheets import SUFFIXES
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, say


@options.command
@click.argument("scenarios", nargs=-1, metavar="[SCENARIO]...")
@click.option("--vary", multiple=True, metavar="KEY=[VALUE, ...]")
@click.option("--random", metavar="N")
@click.option("--shooter", "--shooters", "shooters", multiple=True, metavar="NAME")
@options.order
@options.seed
@workers.processes
@options.shared(writes=SUFFIXES)
def study(
    flags: Flags,
    scenarios: tuple[str, ...],
    vary: tuple[str, ...],
    random: str | None,
    shooters: tuple[str, ...],
    order: str,
    seed: str | None,
    processes: str,
) -> None:
    """Rule on every shot of some tables, under every combination of some values."""
    varied, tables = _varied(vary), _tables(flags, scenarios, random, seed)
    flags.loaded.clear()  # a fault in --vary has no line in a scenario
    with workers.pool(processes) as executor:
        result = studies.study(tables, varied, shooters=shooters or None, order=order, executor=executor)
        workers.deliver(flags, result, lambda: _write(flags, result))


def _tables(flags: Flags, given: tuple[str, ...], random: str | None, seed: Any) -> Any:
    names = scenario_names(given)
    if random is None:
        if not names:
            raise ScenarioError(Reason("study.which_tables"))
        if seed is not None:
            raise ScenarioError(Reason("study.stray_seed"))
        return told_apart((Path(name).stem, flags.scenario(name)) for name in names)
    if len(names) > 1:
        raise ScenarioError(Reason("study.one_to_jostle", count=len(names)))
    where: dict[str, Any] = {"around": flags.scenario(names[0])} if names else {"rules": flags.rules()}
    tables = random_tables(readers.argument("random", read_count, random), seed=seed, **where)
    if tables.recipe.rules.ud:  # with none, no table could be given in the units of --units or --style
        tables.recipe = replace(tables.recipe, style=flags.style())
    return tables


def _write(flags: Flags, result: studies.Study) -> None:
    if any(map(flags.writes, SUFFIXES)):
        result.save(path := readers.path(flags.output))
        output.wrote([path])
        flags = replace(flags, output=None)
    output.draw(flags, [result])


def _varied(given: Iterable[str]) -> dict[str, list[Any]]:
    varied = {}
    for setting in given:
        if not (found := re.fullmatch(r"\s*(.+?)\s*=\s*(\S.*?)\s*", setting, re.S)):
            raise ScenarioError(Reason("study.bad_vary", given=setting))
        key, text = found.groups()
        if key in varied:
            raise ScenarioError(Reason("study.vary_twice", key=key))
        limits.hold("nesting", max(map(len, re.findall(r"\[+", text.replace(" ", ""))), default=0))
        values = _value(text if text.startswith("[") else f"[{text}]")
        if not isinstance(values, list):
            raise ScenarioError(Reason("study.bad_vary", given=setting))
        if _mixes_commas(text):
            why = say("study.mixed_commas", key=key, count=len(values), values=typed(values))
            aside(say("form.named", name=say("severity.warning"), why=why))
        varied[key] = values
    return varied


def _mixes_commas(text: str) -> bool:
    """Whether some commas look decimal beside others that separate, as in `4,5, 5,5` or `4,5 cm, 5 cm`."""
    unquoted = re.sub(r"""(["']).*?\1""", '""', text)
    return bool(re.search(r"\d,\d", unquoted) and re.search(r"\w(\s+,\s*|,\s+)[-+]?\d", unquoted))


def _value(text: str) -> Any:
    """TOML if it can be. But shells eat quotes, so a list may hold bare words, parted by commas or semicolons."""
    value = read_settings([f"value={text}"])["value"]
    if value == text and text.startswith("[") and text.endswith("]") and text.count("[") == text.count("]"):
        parts = max((_split(text[1:-1], ";"), _split(text[1:-1], ",")), key=lambda parts: len(parts) > 1)
        return [_value(part.strip()) for part in parts if part.strip()]
    return float(text.replace(",", ".")) if re.fullmatch(r"-?[0-9]+,[0-9]{1,2}", text) else value


def _split(text: str, mark: str) -> list[str]:
    """Split at the marks that are outside all brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "[{") - (character in "]}")
        if character == mark and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return parts


COMMANDS = (study,)
