"""The commands that weigh a map or an army."""

import re
from dataclasses import replace
from typing import Any

import click

import samurai_sim as ss
from samurai_sim.cli import options, output
from samurai_sim.cli.lab import the_shooter
from samurai_sim.cli.options import Flags
from samurai_sim.rulings.shooting import shooters as armed
from samurai_sim.views.registry import record
from samurai_sim.words.reasons import Reason, say

_spacing = click.option("--spacing", metavar="LENGTH")


@options.command
@click.argument("scenario")
@click.argument("shooters", nargs=-1)
@click.option("--probe", required=True, metavar="NAME")
@_spacing
@options.facing
@options.order
@options.shared()
def threat(flags: Flags, scenario: str, shooters: tuple[str, ...], probe: str, **more: Any) -> None:
    table = flags.scenario(scenario)
    side = table.formation(probe).side_key
    able = table.ground.names if "dice" in table.rules.own else armed(table)  # a function may give dice to anyone
    names = shooters or [name for name in able if table.formation(name).side_key != side]
    output.answer(flags, ss.threat_map(table, names, probe, **more))


@options.command
@click.argument("scenario")
@click.argument("shooter", required=False)
@click.option("--moving", required=True, metavar="NAME")
@options.to
@click.option("--turn", metavar="DEGREES")
@options.order
@options.shared()
def sweep(flags: Flags, scenario: str, shooter: str | None, **more: Any) -> None:
    table = flags.scenario(scenario)
    output.answer(flags, ss.sweep(table, the_shooter(table, shooter), **more))


@options.command
@click.argument("scenario")
@click.argument("shooter", required=False)
@_spacing
@click.option("--facings", multiple=True, metavar="DEGREES")
@click.option("--within", metavar="NAME")
@options.order
@options.shared()
def firing_map(flags: Flags, scenario: str, shooter: str | None, facings: tuple[str, ...], **more: Any) -> None:
    table = flags.scenario(scenario)
    bearings = [bearing for listed in facings for bearing in _bearings(listed)] if facings else None
    output.answer(flags, ss.firing_map(table, the_shooter(table, shooter), facings=bearings, **more))


def _bearings(listed: str) -> list[str]:
    """From "0,30", "[0, 30]", "0 30" or, with decimal commas, "22,5; 45"."""
    parts = re.split(";" if ";" in listed else r",|(?<=\d)\s+(?=[-\d])", listed.strip().strip("[]"))
    return [bearing for part in parts if (bearing := part.strip(" \"'"))]


@options.command
@click.argument("scenario")
@click.argument("charger")
@click.argument("enemy")
@options.order
@options.seed
@options.shared(writes=(".gif",))
def charge(flags: Flags, scenario: str, charger: str, enemy: str, order: str, seed: int | None) -> None:
    game = ss.charge(flags.scenario(scenario), charger, enemy, order=order, seed=seed)
    output.answer(output.film(flags, game), game)


@options.command
@click.argument("scenario")
@click.argument("attacker")
@click.argument("defender")
@options.order
@options.tactic
@options.seed
@options.shared(writes=(".gif",))
def duel(flags: Flags, scenario: str, attacker: str, defender: str, order: str, tactic: str, seed: int | None) -> None:
    found = ss.duel(flags.scenario(scenario), attacker, defender, order=order, tactic=tactic)
    if seed is None:
        if flags.writes(".gif"):
            raise ss.ScenarioError(Reason("duel.film_needs_seed"))
        output.answer(flags, found)
        return
    try:
        game = found.game(seed)
        output.draw(flags := output.film(flags, game), [game if game.events else found])
    except ss.SamuraiError:  # the chances hold, even if this fight cannot be played or drawn
        output.tell(replace(flags, show=False), str(found), lambda: record(found))
        raise
    told = str(game) if game.events else say("duel.nothing_happens")
    output.tell(flags, f"{found}\n\n{told}", lambda: record(found) | {"game": record(game)})


@options.command
@click.argument("scenario")
@click.argument("observers", nargs=-1, required=True)
@options.shared()
def dead_ground(flags: Flags, scenario: str, observers: tuple[str, ...]) -> None:
    output.answer(flags, ss.dead_ground(flags.scenario(scenario), observers))


@options.command
@click.argument("scenario")
@options.shared()
def fairness(flags: Flags, scenario: str) -> None:
    output.answer(flags, ss.fairness(flags.scenario(scenario)))


COMMANDS = {"weigh": (threat, firing_map, sweep, dead_ground, fairness, charge, duel)}
