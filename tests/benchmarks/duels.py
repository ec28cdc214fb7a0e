"""A duel of twelve bases against twelve, beside one ruling on the battle and beside sampling. Run it as a script."""

import numpy as np
from bench import battle, compare, fresh, seconds, side_by_side

import samurai_sim as ss

SAMPLED, GAMES = 100, 10_000
RANKS = ["6 samurai_yumi", "6 samurai_yumi"]
TABLE = ss.Scenario(rules={"hits_per_base": 2}).add(
    ss.Formation(name="Red", side="red", at=(24, 5), ranks=RANKS),
    ss.Formation(name="Blue", side="blue", at=(24, 25), facing=180, ranks=RANKS),
)

if __name__ == "__main__":
    full = battle()
    at = np.add(full["Blue skirmishers"].at, (0.01, 0))
    for tactic, most in (("charge", 150), ("shoot", 600)):
        exact, call = side_by_side(
            lambda table, tactic=tactic: ss.duel(table, "Red", "Blue", tactic=tactic),
            lambda _: [ss.shoot(full.change("Blue skirmishers", at=at), "Red bows") for _ in range(20)],
            lambda: fresh(TABLE),
            rounds=7,
        )
        compare(f"A duel, {tactic}", ("exact", exact), ("one call", call / 20), at_most=most)
        duel = ss.duel(TABLE, "Red", "Blue", tactic=tactic)
        sampled = seconds(lambda _, duel=duel: [duel.game(seed) for seed in range(SAMPLED)], repeat=1)
        compare(f"{GAMES} games, scaled from {SAMPLED}", ("sampled", sampled * GAMES / SAMPLED), ("exact", exact))
