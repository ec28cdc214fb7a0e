"""The commands that ask how a table treats each side."""

import click

import samurai_sim as ss
from samurai_sim.cli import options, output
from samurai_sim.cli.options import Flags


@options.command
@click.argument("scenario")
@click.argument("charger")
@click.argument("enemy")
@options.order
@options.seed
@options.shared(writes=(".gif",))
def charge(flags: Flags, scenario: str, charger: str, enemy: str, order: str, seed: int | None) -> None:
    """Charge an enemy, and give the odds of the hits taken on the way."""
    game = ss.charge(flags.scenario(scenario), charger, enemy, order=order, seed=seed)
    output.answer(output.film(flags, game), game)


@options.command
@click.argument("scenario")
@click.argument("observers", nargs=-1, required=True)
@options.shared()
def dead_ground(flags: Flags, scenario: str, observers: tuple[str, ...]) -> None:
    """Find the ground that some observers cannot see."""
    output.answer(flags, ss.dead_ground(flags.scenario(scenario), observers))


@options.command
@click.argument("scenario")
@options.shared()
def fairness(flags: Flags, scenario: str) -> None:
    """Compare what the map gives each side."""
    output.answer(flags, ss.fairness(flags.scenario(scenario)))


COMMANDS = (charge, dead_ground, fairness)
