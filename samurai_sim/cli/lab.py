"""The commands that try a change of the rules, on one table or on many."""

import re
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any

import click

import samurai_sim as ss
from samurai_sim.cli import options, output
from samurai_sim.cli.options import Flags, read_settings
from samurai_sim.cli.streams import aside
from samurai_sim.files import disk
from samurai_sim.files.finding import scenario_names
from samurai_sim.files.loading import load_statements
from samurai_sim.files.own import load_own
from samurai_sim.lab import studies
from samurai_sim.lab.hunt_questions import DIFFERS, NAMES, shooters_in
from samurai_sim.lab.subjects import told_apart
from samurai_sim.lab.tables import random_tables, read_count
from samurai_sim.lab.trials import ChanceToWin
from samurai_sim.lab.variants import ALL, Variant, left_in_force, merged, one_at_a_time, typed
from samurai_sim.model import limits, readers
from samurai_sim.views.comparison import still_in_force
from samurai_sim.views.hunt import finds_drawn
from samurai_sim.views.registry import record
from samurai_sim.views.report import Report, table
from samurai_sim.views.spreadsheets import SUFFIXES
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, say, term

variant = click.option("--variant", "--variants", "given", multiple=True, metavar="KEY=VALUE|FILE")

_processes = click.option("--processes", default="1", metavar="N")

_MOST_PROCESSES = 61  # Windows allows no more


@options.command
@click.argument("scenario")
@click.argument("shooter", required=False)
@variant
@options.order
@options.shared()
def compare(flags: Flags, scenario: str, shooter: str | None, given: tuple[str, ...], order: str) -> None:
    """Rule on one shot under each other reading of the rulebook, or under your variants."""
    ground = flags.scenario(scenario)
    variants, left = dict[str, Variant](), {}
    for each in given:
        if each.lower() in ALL:
            variants |= one_at_a_time(ground.rules, ss.Rules.wordings())
        else:
            variants[each] = stated = _checked(_variant(each), ground.rules)
            if _is_rules_file(each):
                left[readers.name(each)] = left_in_force(ground.rules, stated)
    comparison = ss.compare(ground, the_shooter(ground, shooter), variants=variants or None, order=order)
    output.answer(flags, replace(comparison, left_in_force=left))


@options.command
@click.argument("question", required=False)
@variant
@click.option("--tries", default="2000", metavar="N")
@click.option("--limit", default="3", metavar="N")
@click.option("--around", metavar="SCENARIO")
@_processes
@click.option("--save", metavar="FILE")
@options.seed
@options.shared(writes=(".toml",))
def hunt(
    flags: Flags,
    question: str | None,
    given: tuple[str, ...],
    around: str | None,
    processes: str,
    save: str | None,
    **more: Any,
) -> None:
    """Ask a named QUESTION of random tables, and shrink what is found. With none, list the questions."""
    if question is None:
        meanings = table("question meaning", "ll", [(name, term("question", name)) for name in NAMES])
        output.tell(flags, Report(say("hunt.questions"), meanings).text(), lambda: {"questions": list(NAMES)})
        return
    if flags.writes(".toml"):
        save, flags = flags.output, replace(flags, output=None)
    if save is not None:
        disk.check_writable(disk.unused(readers.path(save)))
    start = None if around is None else flags.scenario(around)
    rules = flags.rules() if start is None else start.rules
    tried = reduce(merged, map(_variant, given), dict[str, Any]()) or None
    tried = tried and _checked(tried, rules)
    if tried is not None and any(map(_is_rules_file, given)):
        for line in still_in_force(left_in_force(rules, tried)):
            aside(line)
    if question == DIFFERS and tried is None and rules.own:  # "hunt differs --own mine.py" can only mean this
        tried, rules = {"own": dict(rules.own)}, rules.changed({"own": dict.fromkeys(rules.own)})
    with _pool(processes) as executor:
        result = ss.hunt(question, variant=tried, around=start, rules=rules, executor=executor, **more)
        _deliver(flags, result, lambda: _write_finds(flags, result, save))


def _write_finds(flags: Flags, result: ss.Hunt, save: str | None) -> None:
    paths = []
    try:
        for find in result.found if save is not None else ():
            find.save(path := disk.unused(readers.path(save), numbered=len(result.found) > 1))
            paths.append(path)
    finally:
        if paths:
            output.wrote(paths)
    output.draw(flags, finds_drawn(result))


def _variant(given: str) -> dict[str, Any]:
    """KEY=VALUE, a rules file, or a Python file of own functions."""
    if _is_rules_file(given):
        return load_statements(given, {})
    return read_settings([given]) if "=" in given else {"own": load_own(readers.path(given))}


def _is_rules_file(given: str) -> bool:
    return "=" not in given and not given.lower().endswith(".py")


def _checked(options: dict[str, Any], rules: ss.Rules) -> dict[str, Any]:
    """Lay a faulty option at the door of the flag, and not of the variant's label."""
    try:
        rules.changed(options)
    except ss.ScenarioError as error:
        raise ss.ScenarioError(*(replace(fault, file=fault.file or "--variant") for fault in error.faults)) from None
    return options


def the_shooter(scenario: ss.Scenario, given: str | None) -> str:
    """The one named or, if only one formation can fire, that one."""
    names = shooters_in(scenario) if given is None else (given,)
    if len(names) != 1:
        raise ss.ScenarioError(Reason("usage.which_shooter", options=names))
    return names[0]


@options.command
@click.argument("scenarios", nargs=-1, metavar="[SCENARIO]...")
@click.option("--vary", multiple=True, metavar="KEY=[VALUE, ...]")
@click.option("--random", metavar="N")
@click.option("--shooter", "--shooters", "shooters", multiple=True, metavar="NAME")
@click.option("--duel", nargs=2, metavar="ATTACKER DEFENDER")
@options.order
@options.tactic
@options.seed
@_processes
@options.shared(writes=SUFFIXES)
def study(
    flags: Flags,
    scenarios: tuple[str, ...],
    vary: tuple[str, ...],
    random: str | None,
    shooters: tuple[str, ...],
    duel: tuple[str, str] | None,
    order: str,
    tactic: str,
    seed: str | None,
    processes: str,
) -> None:
    """Rule on every shot of some tables, under every combination of some values."""
    if (duel and shooters) or (not duel and tactic != "charge"):
        raise ScenarioError(Reason("duel.no_shooters" if duel else "duel.stray_tactic"))
    measure = ChanceToWin(readers.name(duel[0]), readers.name(duel[1]), order, tactic) if duel else None
    varied, tables = _varied(vary), _tables(flags, scenarios, random, seed)
    flags.loaded.clear()  # a fault in --vary has no line in a scenario
    with _pool(processes) as executor:
        result = studies.study(
            tables, varied, shooters=shooters or None, order=order, measure=measure, executor=executor
        )
        _deliver(flags, result, lambda: _write(flags, result))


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


@contextmanager
def _pool(count: str) -> Iterator[Executor | None]:
    """The executor that `--processes` asks for, or None for one process."""
    if (workers := readers.argument("processes", readers.whole(1, _MOST_PROCESSES), count)) == 1:
        yield None
        return
    with ProcessPoolExecutor(workers, initializer=_ignore_ctrl_c) as executor:
        yield executor


def _deliver(flags: Flags, result: Any, write: Callable[[], None]) -> None:
    """Write the files, and print the result even if that fails: it took long, and it holds the seed."""
    try:
        write()
    finally:
        output.tell(flags, str(result), lambda: record(result))


def _ignore_ctrl_c() -> None:
    """It reaches the whole process group, and only the first process should answer it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


COMMANDS = {"try": (compare, hunt, study)}
