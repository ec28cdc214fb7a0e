"""Sight, and the cost of a larger table. Run it as a script."""

from itertools import combinations, product

import numpy as np
import shapely
from bench import battle, compare, fresh, kb, peak_bytes, seconds, side_by_side, tiled

import samurai_sim as ss


def sampled_sight(scenario):
    """The script that a designer would write: 16 points round each outline, and the first clear line of 256."""
    shapes = {formation.name: scenario.footprint(formation.name) for formation in scenario.formations}
    points = {
        n: [s.exterior.interpolate(i / 16, normalized=True).coords[0] for i in range(16)] for n, s in shapes.items()
    }
    pieces = [piece.shape for piece in scenario.terrain if piece.blocks_sight is not False]
    seen = {}
    for first, second in combinations(shapes, 2):
        blocking = [p for p in pieces if not p.covers(shapes[first]) and not p.covers(shapes[second])]
        lines = (shapely.LineString(ends) for ends in product(points[first], points[second]))
        seen[first, second] = any(not any(line.intersects(piece) for piece in blocking) for line in lines)
    return seen


def exact_sight(scenario):
    names = [formation.name for formation in scenario.formations]
    return {pair: ss.sight(scenario, *pair).visible for pair in combinations(names, 2)}


def jagged(points):
    """Two formations in the bays of one wood with that many corners, with a crooked and ragged track between."""
    rng = np.random.default_rng(0)
    y = np.linspace(4, 28, points // 2)
    middle, half = 16 + 0.62 * np.sin((y - 8) * np.pi / 8), np.where(np.abs(y - 16) > 6, 3.5, 0.5)
    left, right = (np.column_stack([middle + side * (half + rng.uniform(0, 0.1, len(y))), y]) for side in (-1, 1))
    wood = ss.Terrain(name="Wood", kind="forest", polygon=[*left, (8, 28), (8, 2), (24, 2), (24, 28), *right[::-1]])
    return ss.Scenario(rules={"sight": "any"}, terrain=[wood]).add(
        ss.Formation(name="Shot", side="red", at=(17.5, 8), ranks="3 samurai_yumi"),
        ss.Formation(name="Spears", side="blue", at=(15.5, 24), facing=180, ranks="3 ashigaru_yari"),
    )


def main():
    table = battle(sight="any")
    script, ours = side_by_side(sampled_sight, exact_sight, lambda: fresh(table))
    compare("Sight under any, all pairs", ("script", script), ("ours", ours), at_least=5)
    exact, sampled = exact_sight(table), sampled_sight(table)
    print(f"  the script gets {sum(exact[pair] != sampled[pair] for pair in exact)} of {len(exact)} pairs wrong")

    small, large = battle(), tiled(battle())
    times = [seconds(lambda s: ss.shoot(s, "Red bows"), lambda t=t: fresh(t), 15) for t in (large, small)]
    compare("One shot on a fresh table", ("ten battles", times[0]), ("one", times[1]), at_most=12)
    peaks = [peak_bytes(lambda s=fresh(t): ss.shoot(s, "Red bows")) for t in (large, small)]  # noqa: B008
    compare("Its peak memory", ("ten battles", peaks[0]), ("one", peaks[1]), kb, at_most=12)

    def rule(table):
        return table.problems, ss.shoot(table, "Shot"), ss.move(table, "Shot", to=(12, 30), order="run")

    peaks = [peak_bytes(lambda s=jagged(n): rule(s)) for n in (8000, 2000)]  # noqa: B008
    compare("Peak memory with a jagged outline", ("8,000 points", peaks[0]), ("2,000 points", peaks[1]), kb, at_most=4)
    times = [seconds(rule, lambda n=n: jagged(n), 3) for n in (8000, 2000)]
    compare("Its time", ("8,000 points", times[0]), ("2,000 points", times[1]))


if __name__ == "__main__":
    main()
