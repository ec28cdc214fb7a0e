"""The time and memory of whole commands, on the battle and on ten of it. Run it as a script, on Linux."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench import battle, tiled


def measure(*arguments):
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-m", "samurai_sim", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def main():
    with tempfile.TemporaryDirectory() as folder:
        one, ten, figure = (str(Path(folder, name)) for name in ("one.toml", "ten.toml", "figure.png"))
        battle().save(one)
        tiled(battle()).save(ten)
        for command, *more in (
            ["check"],
            ["shoot"],
            ["draw", "-o", figure],
            ["threat", "Red bows", "--probe", "Blue skirmishers"],
        ):
            results = [min(measure(command, file, *more) for _ in range(3)) for file in (one, ten)]
            print(
                command,
                *(f"{name}: {s:.2f} s, {mb:.0f} MB." for name, (s, mb) in zip(("One", "Ten"), results, strict=True)),
            )


if __name__ == "__main__":
    main()
