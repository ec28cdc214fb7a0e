"""The commands of the rule lab."""

import signal
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import click

import samurai_sim as ss
from samurai_sim.cli import options, output
from samurai_sim.cli.options import Flags, read_settings
from samurai_sim.files import disk
from samurai_sim.files.loading import load_rules
from samurai_sim.lab.questions import QUESTIONS, shooters_in
from samurai_sim.model import readers
from samurai_sim.model.scenario import read_path
from samurai_sim.rulings.shooting import shooters as armed
from samurai_sim.views.display import finds_as_shots
from samurai_sim.views.reports.layout import Report
from samurai_sim.views.reports.phrases import table
from samurai_sim.views.reports.registry import record
from samurai_sim.words.reasons import Reason, say, term


@options.command
@click.argument("scenario")
@click.argument("shooters", nargs=-1)
@click.option("--probe", required=True, metavar="NAME")
@click.option("--spacing", default="0.25", metavar="UD")
@options.facing
@options.order
@options.shared()
def threat(flags: Flags, scenario: str, shooters: tuple[str, ...], probe: str, **more: Any) -> None:
    """Map the dice that SHOOTERS may aim at a probe, wherever it stands. By default, all of its enemies shoot."""
    ground = flags.scenario(scenario)
    side = ground.body(probe).formation.side_key
    names = shooters or [name for name in armed(ground) if ground[name].side_key != side]
    output.answer(flags, ss.threat_map(ground, names, probe, **more))


@options.command
@click.argument("scenario")
@click.argument("shooter", required=False)
@click.option("--moving", required=True, metavar="NAME")
@options.to
@click.option("--turn", metavar="DEGREES")
@options.order
@options.shared()
def sweep(flags: Flags, scenario: str, shooter: str | None, **more: Any) -> None:
    """Slide or turn one thing, and find where SHOOTER's ruling flips."""
    ground = flags.scenario(scenario)
    output.answer(flags, ss.sweep(ground, _shooter(ground, shooter), **more))


@options.command
@click.argument("scenario")
@click.argument("shooter", required=False)
@click.option("--variant", "--variants", "given", multiple=True, metavar="KEY=VALUE|FILE")
@options.order
@options.shared()
def compare(flags: Flags, scenario: str, shooter: str | None, given: tuple[str, ...], order: str) -> None:
    """Rule on one shot under each other reading of the rulebook, or under your variants."""
    ground = flags.scenario(scenario)
    variants = {
        each: read_settings([each]) if "=" in each else load_rules(each, ground.rules).differences(ground.rules)
        for each in given
    }
    output.answer(flags, ss.compare(ground, _shooter(ground, shooter), variants=variants or None, order=order))


@options.command
@click.argument("question", required=False)
@click.option("--tries", default="2000", metavar="N")
@click.option("--limit", default="3", metavar="N")
@click.option("--around", metavar="SCENARIO")
@click.option("--processes", default="1", metavar="N")
@click.option("--save", metavar="FILE")
@options.seed
@options.shared(writes=(".toml",))
def hunt(flags: Flags, question: str | None, around: str | None, processes: str, save: str | None, **more: Any) -> None:
    """Ask a named QUESTION of random tables, and shrink what is found. With none, list the questions."""
    if question is None:
        listing = Report(
            say("hunt.questions"), table("question meaning", "ll", [(q, term("question", q)) for q in QUESTIONS])
        )
        output.tell(flags, listing.text(), lambda: {"questions": list(QUESTIONS)})
        return
    if flags.output and flags.output.lower().endswith(".toml"):
        save, flags = flags.output, replace(flags, output=None)
    if save is not None:
        disk.check_writable(disk.unused(read_path(save)))
    workers = readers.argument("processes", readers.whole(1, 61), processes)
    where: dict[str, Any] = {"rules": flags.rules()} if around is None else {"around": flags.scenario(around)}
    # Ctrl-C reaches the whole process group. Only this process should answer it.
    deaf = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    with ProcessPoolExecutor(workers, **deaf) if workers > 1 else nullcontext() as executor:  # type: ignore[call-overload]
        result = ss.hunt(question, executor=executor, **where, **more)
    if save is not None and result.found:
        paths = []
        for find in result.found:
            paths.append(disk.unused(read_path(save), numbered=len(result.found) > 1))
            find.save(paths[-1])
        output.wrote(paths)
    output.draw(flags, finds_as_shots(result))
    output.tell(flags, str(result), lambda: record(result))


def _shooter(scenario: ss.Scenario, given: str | None) -> str:
    """The one named or, if only one formation can fire, that one."""
    names = shooters_in(scenario) if given is None else (given,)
    if len(names) != 1:
        raise ss.ScenarioError(Reason("usage.which_shooter", options=names))
    return names[0]


COMMANDS = (threat, sweep, compare, hunt)
