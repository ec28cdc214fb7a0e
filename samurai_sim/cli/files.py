"""The commands that list, start and check files."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

import samurai_sim as ss
from samurai_sim.cli import options, output
from samurai_sim.cli.options import Flags
from samurai_sim.cli.streams import echo
from samurai_sim.files import disk
from samurai_sim.files.examples import shown, starter_text
from samurai_sim.files.finding import scenario_names
from samurai_sim.lab import checking
from samurai_sim.model import readers
from samurai_sim.views.registry import record
from samurai_sim.views.report import table
from samurai_sim.words.errors import Fault
from samurai_sim.words.reasons import Reason, say


@options.command
@click.argument("scenarios", nargs=-1, required=True, metavar="SCENARIO...")
@click.option("--strict", is_flag=True)
@options.shared("output", "show")
def check(flags: Flags, scenarios: tuple[str, ...], strict: bool) -> None:
    lines: list[str] = []
    results: list[dict[str, Any]] = []
    unread: list[Fault] = []
    verdicts: Counter[str] = Counter()
    for name, scenario in _scenarios(flags, scenarios, unread):
        found = checking.findings(rulings := checking.Rulings(scenario), strict=True)
        failed = any(strict or isinstance(each, ss.Problem) or each.kind == "expect" for each in found)
        verdicts[verdict := "failed" if failed else "warned" if found else "passed"] += 1
        findings = [*found, *(problem for problem in scenario.problems if problem.severity == "warning")]
        lines.append(say(f"check.{verdict}", file=name, expects=len(scenario.expects)))
        lines += [f"  {output.placed(finding, scenario, name)}" for finding in findings]
        lines += [f"  {say('turn.seed_note')}"] * (not scenario.errors and rulings.seeded())
        results.append({"file": name, "ok": not failed, "findings": list(map(record, findings))})
    if results:
        counts = {verdict: verdicts[verdict] for verdict in ("passed", "warned", "failed")}
        lines += [say("check.summary_warned" if counts["warned"] else "check.summary", **counts)] * (len(results) > 1)
        output.tell(flags, "\n".join(lines), lambda: {"scenarios": results})
    if unread:
        raise ss.ScenarioError(*unread)
    click.get_current_context().exit(1 if verdicts["failed"] else 0)


@options.command
@options.shared("output", "show", "rules_file", "settings")
def examples(flags: Flags) -> None:
    found = {name: ss.example(name) for name in ss.examples()}
    listing = table("example title", "ll", [(name, shown(each, each.title)) for name, each in found.items()])
    output.tell(flags, listing.text(), lambda: {"examples": {name: each.title for name, each in found.items()}})


@options.command
@click.argument("file")
@options.lang
def new(file: str) -> None:
    path = readers.path(file)
    if os.path.lexists(path):
        raise ss.ScenarioError(Fault(Reason("file.exists"), file=file))
    disk.write_text(path, starter_text())
    echo(say("usage.started", file=file))


@options.command
@click.argument("scenario", required=False)
@options.shared("output", "show", "style_file", "units")
def rules(flags: Flags, scenario: str | None) -> None:
    output.answer(flags, flags.rules() if scenario is None else flags.scenario(scenario).rules)


def _scenarios(flags: Flags, given: tuple[str, ...], unread: list[Fault]) -> Iterator[tuple[str, ss.Scenario]]:
    """Those that can be read. One bad file must not keep the others from being checked."""
    for name in scenario_names(given, unread):
        try:
            yield name, flags.scenario(name)
        except ss.ScenarioError as error:
            unread += error.faults


COMMANDS = {"every_day": (check,), "files": (new, examples, rules)}
