"""Measuring the last release beside today's code, in the same run."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

COMMIT = "868759d"
LAST = "645264e"
HERE = Path(__file__).parent
ROOT = HERE.parents[1]

_SERVE = """
import json, sys, time
import samurai_sim as ss
from bench import *
exec(sys.argv[1])
for _ in sys.stdin:
    print(json.dumps(seconds(action, globals().get("setup", lambda: None), 1)), flush=True)
"""
_folder = tempfile.TemporaryDirectory()


@cache
def tree(commit=COMMIT):
    """A folder with the release in it, taken from this clone's history."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(Path(_folder.name, commit), filter="data")
    return Path(_folder.name, commit)


def environment(root):
    """The environment in which a Python process imports the package from that folder."""
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(root), str(HERE)]), "MPLBACKEND": "agg"}


def best_times(*jobs, rounds=15):
    """The best time of each `(root, code)`, in processes that take turns.

    The code has `ss` and the names of bench.py. It defines `action(given)` and may define an untimed `setup()`.
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    workers = [
        subprocess.Popen([sys.executable, "-c", _SERVE, code], cwd=root, env=environment(root), **pipes)
        for root, code in jobs
    ]

    def once(worker):
        print(file=worker.stdin, flush=True)
        return json.loads(worker.stdout.readline())

    try:
        times = [[once(worker) for worker in workers] for _ in range(rounds)]
    finally:
        for worker in workers:
            worker.communicate()
    return tuple(map(min, zip(*times, strict=True)))


def now_and_then(code, rounds=15):
    """The best times of the same code today and at the release."""
    return best_times((ROOT, code), (tree(), code), rounds=rounds)


def at_release(code, rounds=15):
    return best_times((tree(), code), rounds=rounds)[0]


@cache
def released_call():
    """The seconds that one `change` and `shoot` on the battle took at the release: the unit of several targets."""
    return at_release(CALL, 60)


CALL = """
SHOOTER, TARGET = "Red bows", "Blue skirmishers"
s = battle().change(TARGET, at=(23.5, 23.2))
ss.shoot(s, SHOOTER)
def action(_):
    ss.shoot(s.change(TARGET, at=(23.5, 23.2)), SHOOTER)
"""
