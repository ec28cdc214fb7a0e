"""The rest of what the release could do, timed beside it. Run it as a script."""

from bench import compare
from release import now_and_then

ON_A_FRESH_TABLE = """
from itertools import combinations
table = {table}
def setup():
    return fresh(table)
def action(s):
    {work}
"""
WORK = {
    "One shot": ("battle()", 'ss.shoot(s, "Red bows")'),
    "One shot on ten battles": ("tiled(battle())", 'ss.shoot(s, "Red bows")'),
    "A shot and all of its reasons": ("battle()", '[target.reason for target in ss.shoot(s, "Red bows")]'),
    "Sight under any, all pairs": (
        'battle(sight="any")',
        "[ss.sight(s, a.name, b.name) for a, b in combinations(s.formations, 2)]",
    ),
    "A run across the table": ("battle()", 'ss.move(s, "Red horse", to=(46, 3), order="run")'),
    "A runner's reach": ("battle()", 'ss.reach(s, "Red horse", order="run")'),
    # A new text each time, as the last few that were parsed are remembered.
    "Loading": ("battle()", 'ss.loads(s.source.text + f"# {np.random.random()}")'),
    "A hunt of 30 tables": (
        "battle()",
        'ss.hunt(lambda t: not ss.shoot(t, "Shooter"), tries=30, seed=1, progress=False)',
    ),
}

if __name__ == "__main__":
    for title, (table, work) in WORK.items():
        now, then = now_and_then(ON_A_FRESH_TABLE.format(table=table, work=work), 20)
        compare(title, ("now", now), ("release", then), at_most=1.1)
