"""The commands that rule on a table.

Numbers arrive as text and are passed on as they are: the functions read them, as they do a file's.
"""

import click

import samurai_sim as ss
from samurai_sim.cli import options, output
from samurai_sim.cli.options import Flags
from samurai_sim.cli.streams import aside
from samurai_sim.model.entries import COVERS
from samurai_sim.model.scenario import legal_ground
from samurai_sim.rulings.aim import shooting_order
from samurai_sim.rulings.dice import generator, roll_of
from samurai_sim.rulings.shooting import shooters
from samurai_sim.views.odds import odds_side_by_side
from samurai_sim.views.registry import record
from samurai_sim.views.roll import roll_at
from samurai_sim.words.reasons import Reason, say


@options.command
@click.argument("scenario", default="rulebook_example")
@click.argument("shooter", required=False)
@options.order
@click.option("--target", metavar="NAME")
@options.seed
@options.shared(writes=(".html",))
def shoot(flags: Flags, scenario: str, shooter: str | None, order: str, target: str | None, seed: int | None) -> None:
    table = flags.scenario(scenario)
    shooting_order(legal_ground(table).rules, order)
    shots = [ss.shoot(table, name, order=order) for name in (shooters(table) if shooter is None else [shooter])]
    if target is not None and shooter is None:
        target = table.formation(target).name
        shots = [shot for shot in shots if target in shot]
    dice = None if seed is None else generator(seed)
    texts, records = [], []
    for shot in shots:
        texts.append(str(shot))
        records.append(record(shot))
        name = next(iter(shot.priority), None) if target is None else shot[target].name
        if dice and name in shot.allowed:
            roll = roll_of(shot[name].odds, dice)
            texts.append(roll_at(name, roll))
            records[-1]["roll"] = {"target": name, **record(roll)}
    flags = output.share(flags, table, shooter=shooter, order=order)
    if shots:
        output.draw(flags, shots, target=target, reasons=flags.writes(".pdf"))
    else:
        output.draw(flags, [table])
    output.tell(flags, "\n\n".join(texts) or say("usage.no_shooters"), lambda: {"shots": records})


@options.command
@click.argument("scenario")
@options.shared(writes=(".html",))
def draw(flags: Flags, scenario: str) -> None:
    table = flags.scenario(scenario)
    output.answer(output.share(flags, table), table)
    if flags.output is None and not flags.show:
        aside("\n" + say("usage.draw_hint"))


@options.command
@click.argument("dice")
@click.option("--cover", metavar="COVER")
@options.shared()
def odds(flags: Flags, dice: int, cover: str | None) -> None:
    columns = [ss.odds(dice, cover=each, rules=flags.rules()) for each in (COVERS if cover is None else [cover])]
    output.draw(flags, [columns])
    text = odds_side_by_side(columns).text() if cover is None else str(columns[0])
    output.tell(flags, text, lambda: {"odds": list(map(record, columns))})


@options.command
@click.argument("scenario")
@click.argument("formation")
@options.to
@options.facing
@click.option("--contact", "--enemy", "enemy", metavar="NAME")
@click.option("--reach", is_flag=True)
@options.order
@options.shared()
def move(
    flags: Flags,
    scenario: str,
    formation: str,
    to: tuple[float, float] | None,
    facing: str | None,
    enemy: str | None,
    reach: bool,
    order: str,
) -> None:
    if (to is not None) + (enemy is not None) + reach > 1 or (facing is not None and to is None):
        raise ss.ScenarioError(Reason("usage.one_move"))
    table = flags.scenario(scenario)
    if to is not None:
        output.answer(flags, ss.move(table, formation, to, facing=facing, order=order))
    elif enemy is not None:
        output.answer(flags, ss.contact(table, formation, enemy, order=order))
    else:
        output.answer(flags, ss.reach(table, formation, order=order))


@options.command
@click.argument("scenario")
@options.seed
@options.shared(writes=(".gif",))
def play(flags: Flags, scenario: str, seed: int | None) -> None:
    game = ss.play(flags.scenario(scenario), seed=seed)
    output.answer(output.film(flags, game), game)


COMMANDS = {"every_day": (shoot, draw), "rule": (odds, move, play)}
