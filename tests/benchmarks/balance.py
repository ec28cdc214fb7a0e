"""Dead ground, fairness, and a runner's reach among finely drawn outlines. Run it as a script."""

import sys
from pathlib import Path

import numpy as np
from bench import battle, compare, fresh, seconds, side_by_side
from release import released_call

import samurai_sim as ss

sys.path.append(str(Path(__file__).parents[1]))
from tables import ragged_woods

RUNNERS = ("Red guns", "Red vanguard", "Red general", "Red lancers", "Red horse")


def wavy(points):
    """The battle with each piece a smooth wavy outline of that many points, less the formations that this upsets."""
    table, turn = battle(), np.linspace(0, 2 * np.pi, points, endpoint=False)
    wave = np.column_stack([np.cos(turn), np.sin(turn)]) * (1 + 0.12 * np.sin(7 * turn))[:, None]
    for piece in table.terrain:
        radius = 2.5 if piece.strip else max(2.4, np.sqrt(piece.shape.area / np.pi))
        table = table.change(piece.name, polygon=(piece.at + radius * wave).tolist(), turn=0)
    while table.errors:
        table = table.remove(table.errors[0].names[0])
    return table


def checked(table):
    table = fresh(table)
    assert not table.errors
    return table


def among_ragged_woods():
    fine, coarse = ragged_woods(3000), ragged_woods(300)
    jobs = {
        "Dead ground of one observer": lambda s: ss.dead_ground(s, "red 14", progress=False),
        "Dead ground of an army": lambda s: ss.dead_ground(s, "red", progress=False),
        "Fairness": lambda s: ss.fairness(s, progress=False),
        "Fairness with no armies": lambda s: ss.fairness(s.replace(formations=()), progress=False),
    }
    for title, job in jobs.items():
        slow, quick = side_by_side(lambda _, job=job: job(fine), lambda _, job=job: job(coarse), rounds=3)
        compare(f"{title}, two ragged woods", ("3,000 points", slow), ("300 points", quick), at_most=40)


def main():
    table = battle()

    def dead(name):
        return lambda _: ss.dead_ground(table.change("Red horse", facing=1), [name])

    slowest = max((formation.name for formation in table.formations), key=lambda name: seconds(dead(name), repeat=3))
    ours, one = seconds(dead(slowest), repeat=15), released_call()
    compare(f"Dead ground of the slowest observer ({slowest})", ("dead ground", ours), ("one call", one), at_most=5)

    fine, coarse = wavy(3000), wavy(300)
    for name in RUNNERS:
        times = [
            seconds(lambda s, name=name: ss.reach(s, name, order="run"), lambda t=t: checked(t), 2)
            for t in (fine, coarse)
        ]
        compare(f"A runner's reach ({name})", ("3,000 points", times[0]), ("300 points", times[1]), at_most=15)

    among_ragged_woods()


if __name__ == "__main__":
    main()
