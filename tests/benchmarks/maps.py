"""Threat maps, firing maps and sweeps, against the release and in its calls. Run it as a script."""

import numpy as np
from bench import battle, compare, fresh, seconds
from release import CALL, now_and_then, released_call

import samurai_sim as ss

SHOOTER, PROBE, PIECE = "Red bows", "Blue skirmishers", "Bamboo grove"
SET_UP = """
s = battle(sight={sight!r}).change("Blue skirmishers", at=(23.5, 23.2))
reds = [f.name for f in s.formations if f.side == "red"]
def setup():
    return fresh(s)
def action(s):
    {work}
"""
RELEASED_WORK = {
    "Every formation's shot": "[ss.shoot(s, f.name) for f in s.formations]",
    "A threat map of one shooter": 'ss.threat_map(s, "Red bows", "Blue skirmishers")',
    "A threat map of a whole army": 'ss.threat_map(s, reds, "Blue skirmishers")',
    "Sliding a target 12 UD": 'ss.sweep(s, "Red bows", "Blue skirmishers", to=(35.5, 23.2))',
}


def short_sighted(case):
    """Nothing is seen beyond 5 UD."""
    return case.usual and case.shooter_footprint.distance(case.target_footprint) <= 5


def against_the_release():
    now, then = now_and_then(CALL, 200)
    compare("One change and shoot", ("now", now), ("release", then), at_most=1.1)
    for sight in ("centre", "any"):
        for title, work in RELEASED_WORK.items():
            now, then = now_and_then(SET_UP.format(sight=sight, work=work), 7)
            compare(f"{title}, under {sight}", ("now", now), ("release", then), at_most=1.1)


def own_sight():
    table, rng = battle(own={"sight": short_sighted}), np.random.default_rng(0)
    threat = ss.threat_map(table, SHOOTER, PROBE, progress=False)
    sample = np.column_stack([rng.choice(threat.x, 400), rng.choice(threat.y, 400)])

    def loop(_):
        return [moved.errors or ss.shoot(moved, SHOOTER) for moved in (table.change(PROBE, at=at) for at in sample)]

    looped = seconds(loop, repeat=3) / len(sample) * threat.dice.size
    ours = seconds(lambda _: ss.threat_map(table, SHOOTER, PROBE, progress=False), repeat=3)
    compare("A threat map under an own sight function", ("loop", looped), ("ours", ours), at_least=20)


def in_calls():
    table, call = battle(), ("a released call", released_call())
    for title, moving, way in (
        ("Turning the shooter by 90 degrees", SHOOTER, {"turn": 90}),
        ("Turning it the other way", SHOOTER, {"turn": -90}),
        ("Sliding a piece 12 UD", PIECE, {"to": np.add(table[PIECE].at, (12, 0))}),
    ):

        def sweep(table, moving=moving, way=way):
            return ss.sweep(table, SHOOTER, moving, progress=False, **way)

        ours = seconds(sweep, lambda: fresh(table), 3)
        compare(f"{title} ({len(sweep(table).flips)} flips)", ("sweep", ours), call, at_most=150)
    found = ss.firing_map(table, SHOOTER, progress=False)
    poses = found.hits.size * len(found.facings)
    ours = seconds(lambda s: ss.firing_map(s, SHOOTER, progress=False), lambda: fresh(table), 2)
    compare(f"A firing map of {poses} poses", ("each 1,000", ours / poses * 1000), call, at_most=20)


if __name__ == "__main__":
    against_the_release()
    own_sight()
    in_calls()
