"""What the benchmarks share: fresh scenarios, timing side by side, and the verdict line."""

import gc
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np

import samurai_sim as ss


def fresh(scenario):
    """The same scenario as if it had just been loaded: its values are read, and nothing is worked out."""
    with tempfile.TemporaryDirectory() as folder:
        scenario.save(path := Path(folder, "fresh.toml"))
        return ss.load(path)


def battle(**rules):
    return ss.example("battle").with_rules(**rules)


def tiled(scenario, columns=5, rows=2):
    """Ten copies side by side: ten times the formations and pieces on ten times the area."""
    width, depth = scenario.table
    things = [
        thing.changed(
            {"name": thing.name + (f" {i}.{j}" if i or j else ""), "at": np.add(thing.at, (i * width, j * depth))}
        )
        for i in range(columns)
        for j in range(rows)
        for thing in scenario
    ]
    return ss.Scenario(table=(columns * width, rows * depth), rules=scenario.rules).add(*things)


def seconds(action, setup=lambda: None, repeat=7):
    """The best time of `action(setup())`, which a busy machine disturbs least. The set-up is not timed."""
    times = []
    for _ in range(repeat):
        given = setup()
        gc.collect()
        start = time.perf_counter()
        action(given)
        times.append(time.perf_counter() - start)
    return min(times)


def side_by_side(first, second, setup=lambda: None, rounds=15):
    """The best times of two actions that take turns, so that a slow spell of the machine falls on both."""
    times = [(seconds(first, setup, 1), seconds(second, setup, 1)) for _ in range(rounds)]
    return tuple(map(min, zip(*times, strict=True)))


def peak_bytes(action):
    """The most that Python and NumPy hold during an action. It does not see what GEOS allocates."""
    gc.collect()
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def ms(value):
    return f"{value * 1000:,.2f} ms"


def kb(value):
    return f"{value / 1000:,.0f} kB"


def compare(title, first, second, unit=ms, at_least=None, at_most=None):
    """Print two named measurements, the first divided by the second, and whether that meets the target."""
    ratio = first[1] / second[1]
    verdict = ""
    if at_least or at_most:
        met = ratio >= at_least if at_least else ratio <= at_most
        verdict = f" (target {'>=' if at_least else '<='} {at_least or at_most}: {'met' if met else 'MISSED'})"
    print(
        f"{title}: {first[0]} {unit(first[1])}, {second[0]} {unit(second[1])}, ratio {ratio:.2f}{verdict}", flush=True
    )
