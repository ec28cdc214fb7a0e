"""The memory and the time that a GIF of 60 steps takes, here and in the release."""

import resource
import sys
import tempfile
import time
from pathlib import Path

import samurai_sim as ss


def game():
    """On the full battle, a formation walks 4 UD and back, thirty times."""
    battle = ss.example("battle")
    for formation in battle.formations:
        for shift in ((0, 4), (0, -4), (4, 0), (-4, 0)):
            there = (formation.at[0] + shift[0], formation.at[1] + shift[1])
            if ss.move(battle, formation.name, to=there).legal:
                steps = [{"formation": formation.name, "move": to} for to in (there, formation.at)]
                return ss.play(ss.Scenario(table=battle.table, steps=steps * 30).add(*battle), seed=1)
    raise AssertionError("nobody can walk")


def measure():
    played, start = game(), time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        played.animate(path := Path(folder, "game.gif"))
        size = path.stat().st_size
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return peak, time.perf_counter() - start, size


if __name__ == "__main__":
    print(measure())
