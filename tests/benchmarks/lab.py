"""Threat maps and sweeps, against a loop of `change` and `shoot`. Run it as a script."""

import numpy as np
from bench import battle, compare, fresh, peak_bytes, seconds

import samurai_sim as ss

SHOOTER, PROBE = "Red bows", "Blue skirmishers"


def ask(table, at):
    """One `change` and `shoot`. An illegal place is left as cheaply as it can be."""
    moved = table.change(PROBE, at=at)
    return None if moved.errors else ss.shoot(moved, SHOOTER)


def main():
    rng = np.random.default_rng(0)
    for sight in ("centre", "any"):
        table = battle(sight=sight)
        threat = ss.threat_map(table, [SHOOTER], PROBE)
        sample = np.column_stack([rng.choice(threat.x, 400), rng.choice(threat.y, 400)])
        loop = seconds(lambda _, t=table, s=sample: [ask(t, at) for at in s], repeat=3) / len(sample) * threat.dice.size
        ours = seconds(lambda s: ss.threat_map(s, [SHOOTER], PROBE), lambda t=table: fresh(t), 5)
        compare(f"Threat map of {threat.dice.size} cells under {sight}", ("loop", loop), ("ours", ours), at_least=50)

        table = table.change(PROBE, at=(23.5, 23.2))
        one = seconds(lambda _, t=table: [ask(t, (23.5, 23.2)) for _ in range(100)]) / 100
        for name, start, end in (
            ("behind the village", (23.5, 23.2), (35.5, 23.2)),
            ("across the front", (24, 16.6), (36, 16.6)),
        ):
            begun = table.change(PROBE, at=start)
            begun = begun if not begun.errors else table.change(PROBE, at=end)
            goal = end if begun[PROBE].at == start else start
            ours = seconds(lambda s, to=goal: ss.sweep(s, SHOOTER, PROBE, to=to), lambda t=begun: fresh(t), 5)
            flips = len(ss.sweep(begun, SHOOTER, PROBE, to=goal).flips)
            compare(
                f"Sliding a target 12 UD {name} under {sight} ({flips} flips)",
                ("sweep", ours),
                ("change and shoot", one),
                at_most=200,
            )

    table = battle()
    per_cell = []
    for spacing in (0.25 / 10**0.5, 0.25):
        cells = ss.threat_map(table, [SHOOTER], PROBE, spacing=spacing).dice.size
        per_cell.append(
            (f"{cells} cells", peak_bytes(lambda s=spacing: ss.threat_map(table, [SHOOTER], PROBE, spacing=s)) / cells)
        )
    compare("Peak memory for each cell", *per_cell, lambda value: f"{value:.0f} B", at_most=1)


if __name__ == "__main__":
    main()
