"""The memory and the time that a GIF of 60 steps takes, here and in the release."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import release
from bench import compare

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
    """The peak of the whole process, as the system counts it: tracemalloc does not see Pillow's images."""
    played, start = game(), time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        played.animate(Path(folder, "game.gif"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return peak / 1e6, time.perf_counter() - start


def measured_in(root):
    command = [sys.executable, __file__, "--once"]
    return json.loads(subprocess.check_output(command, cwd=root, env=release.environment(root)))


def main():
    (peak, took), (old_peak, old_took) = map(measured_in, (release.ROOT, release.tree()))
    verdict = "met" if peak <= 300 else "MISSED"
    print(f"A GIF of 60 steps, peak memory: now {peak:.0f} MB, release {old_peak:.0f} MB (target <= 300: {verdict})")
    compare("A GIF of 60 steps", ("now", took), ("release", old_took), unit="{:.1f} s".format)


if __name__ == "__main__":
    print(json.dumps(measure())) if "--once" in sys.argv else main()
