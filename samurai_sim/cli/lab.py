"""The commands of the rule lab."""

from dataclasses import replace
from functools import reduce
from typing import Any

import click

import samurai_sim as ss
from samurai_sim.cli import options, output, workers
from samurai_sim.cli.options import Flags, read_settings
from samurai_sim.cli.streams import aside
from samurai_sim.files import disk
from samurai_sim.files.loading import load_statements
from samurai_sim.files.own import load_own
from samurai_sim.lab.questions import DIFFERS, NAMES, shooters_in
from samurai_sim.lab.variants import ALL, Variant, left_in_force, merged, one_at_a_time
from samurai_sim.model import readers
from samurai_sim.views.reports.comparisons import still_in_force
from samurai_sim.views.reports.hunts import finds_drawn
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import table
from samurai_sim.words.reasons import Reason, say, term

variant = click.option("--variant", "--variants", "given", multiple=True, metavar="KEY=VALUE|FILE")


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
@workers.processes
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
    with workers.pool(processes) as executor:
        result = ss.hunt(question, variant=tried, around=start, rules=rules, executor=executor, **more)
        workers.deliver(flags, result, lambda: _write_finds(flags, result, save))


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


COMMANDS = (compare, hunt)
