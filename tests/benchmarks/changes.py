"""`changes` and the studio's live count, on a game of 50 scenarios with one battle among them."""

import shutil
import tempfile
from itertools import count
from pathlib import Path

from bench import compare, seconds, side_by_side

import samurai_sim as ss
from samurai_sim.editing.history import History
from samurai_sim.editing.open_game import OpenGame
from samurai_sim.editing.sharing import Sharing
from samurai_sim.rulings.shooting import shooters
from samurai_sim.studio.game_page import game_page
from samurai_sim.studio.impact import Impact

RULES = 'hit_on = 5\nweapons.teppo.range = 5\nsight = "any"\n'


def write_games(folder):
    """Built-in examples, each with its cases and its diagrams."""
    old, new = Path(folder, "old"), Path(folder, "new")
    old.mkdir()
    (old / "rules.toml").write_text("")
    for number, name in enumerate(sorted(ss.examples(), key=lambda name: name != "battle")[:50]):
        ss.example(name).replace(rules_file=old / "rules.toml").save(old / f"{number}.toml")
    shutil.copytree(old, new)
    (new / "rules.toml").write_text(RULES)
    return old, new


def load_and_rule(*games):
    for path in (path for game in games for path in game.glob("[0-9]*.toml")):
        scenario = ss.load(path)
        for name in () if scenario.errors else shooters(scenario):
            for order in (order for order, each in scenario.rules.orders.items() if each.shoots):
                ss.shoot(scenario, name, order=order)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        old, new = write_games(folder)
        ours, plain = side_by_side(lambda _: ss.changes(new, since=old).rows, lambda _: load_and_rule(old, new))
        compare("What has changed", ("changes", ours), ("loading both and every shot", plain), at_most=1.3)
        ranges = count(1)

        def edited(sharing):
            sharing.set_rule("weapons.teppo.range", 5 + next(ranges) / 100)

        def opened():
            game = OpenGame(old, History(None))
            list(game_page(game, None, None))  # as the studio opens on it
            edited(sharing := Sharing(game.table("49.toml"), game))
            return sharing, Impact(game, lambda work: work())

        first = seconds(lambda given: given[1].follow(), opened)
        compare("The first live count", ("count", first), ("loading both and every shot", plain), at_most=0.5)
        sharing, impact = opened()
        later = seconds(lambda _: impact.follow(), lambda: edited(sharing))
        assert impact.found
        compare("Each later one", ("count", later), ("loading both and every shot", plain), at_most=0.5)
