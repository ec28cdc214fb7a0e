"""The commands that move one thing about: the threat map, the sweep and the firing map."""

import re
from typing import Any

import click

import samurai_sim as ss
from samurai_sim.cli import options, output
from samurai_sim.cli.lab import the_shooter
from samurai_sim.cli.options import Flags
from samurai_sim.lab import firing
from samurai_sim.rulings.shooting import shooters as armed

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
    side = table.body(probe).formation.side_key
    able = table.ground.names if "dice" in table.rules.own else armed(table)  # a function may give dice to anyone
    names = shooters or [name for name in able if table[name].side_key != side]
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
    output.answer(flags, firing.firing_map(table, the_shooter(table, shooter), facings=bearings, **more))


def _bearings(listed: str) -> list[str]:
    """From "0,30", "[0, 30]", "0 30" or, with decimal commas, "22,5; 45"."""
    parts = re.split(";" if ";" in listed else r",|(?<=\d)\s+(?=[-\d])", listed.strip().strip("[]"))
    return [bearing for part in parts if (bearing := part.strip(" \"'"))]


COMMANDS = (threat, sweep, firing_map)
