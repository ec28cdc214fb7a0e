"""Ten special rules on the full battle beside none, and none beside the last release. Run it as a script."""

from bench import battle, compare, fresh, side_by_side
from release import LAST, ROOT, best_times, tree

import samurai_sim as ss
from samurai_sim.model.questions import STARTERS

TEN = {key: rule for key, rule in STARTERS.items() if "during" not in rule} | {
    "over_woods": {"when": {"across": "forest"}, "unless": {"attacker_in": "open"}, "then": {"sees": True}},
    "riders": {"when": {"target_has": "mounted"}, "then": {"dice": 1, "free_choice": True}},
    "open_order": {"when": {"target_bases": {"at_most": 3}, "target_in": "open"}, "then": {"cover": "light"}},
}
WORK = {
    "One shot": ('ss.shoot(s, "Red bows")', 1.5, 200),
    "A threat map": ('ss.threat_map(s, RED, "Blue horse", progress=False)', 2.5, 15),
    "A firing map": ('ss.firing_map(s, "Red bows", spacing=1, progress=False)', None, 15),
    "A sweep": ('ss.sweep(s, "Red bows", "Blue skirmishers", to=(20, 17), progress=False)', None, 15),
}
CODE = """
table = battle()
RED = [each.name for each in table.formations if each.side == "red"]
def setup():
    return fresh(table)
def action(s):
    {work}
"""

if __name__ == "__main__":
    assert len(TEN) == 10
    for title, (work, most, rounds) in WORK.items():
        names = {"ss": ss, "battle": battle, "fresh": fresh}
        exec(code := CODE.format(work=work), names)
        action = names["action"]
        ten, none = side_by_side(
            lambda tables, action=action: action(tables[0]),
            lambda tables, action=action: action(tables[1]),
            lambda: (fresh(battle(special=TEN)), fresh(battle())),
            min(rounds, 40),
        )
        compare(title, ("ten rules", ten), ("none", none), at_most=most)
        now, then = best_times((ROOT, code), (tree(LAST), code), rounds=rounds)
        compare(title, ("none", now), ("release", then), at_most=1.1)
