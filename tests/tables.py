"""Short ways to build tables for tests."""

from pathlib import Path

import numpy as np
import shapely
from hypothesis import strategies as st

import samurai_sim as ss

ROOT = Path(__file__).parents[1]
seeds = st.integers(0, 2**32)
every_wording = st.fixed_dictionaries({key: st.sampled_from(values) for key, values in ss.Rules.wordings().items()})
options = st.fixed_dictionaries(
    {key: st.sampled_from(values) for key, values in ss.Rules.readings().items()}
    | {"formations_block_sight": st.booleans()}
)
_RANKS = (
    ["3 samurai_yumi"],
    ["1 ashigaru_teppo, 2 samurai_yumi", "1 samurai_yumi"],
    ["4 ashigaru_teppo", "1 samurai_yumi", "3 ashigaru_yari"],
    ["1 samurai_cavalry, 1 samurai_yumi", "2 ashigaru_yumi"],
    ["1 samurai_yumi"],
)


def red(at, ranks="4 samurai_yumi", name="Shot", facing=0):
    return ss.Formation(name=name, side="red", at=at, facing=facing, ranks=ranks)


def blue(at, ranks="2 ashigaru_yari", name="Spears", facing=180):
    return ss.Formation(name=name, side="blue", at=at, facing=facing, ranks=ranks)


def box(left, bottom, right, top, name="Wood", kind="forest", **more):
    return ss.Terrain(name=name, kind=kind, shape=shapely.box(left, bottom, right, top), **more)


def table(*things, **rules):
    return ss.Scenario(table=(24, 16), rules=rules).add(*things)


def ragged_woods(points):
    """Two armies, their zones, and a shrine between two woods whose outlines have that many points, in spikes."""
    rng, turn = np.random.default_rng(1), np.linspace(0, 2 * np.pi, points, endpoint=False)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    woods = [
        ss.Terrain(name=name, kind="forest", shape=shapely.Polygon(at + circle * rng.uniform(3.4, 4.6, (points, 1))))
        for name, at in (("South wood", (19, 10)), ("North wood", (27, 22)))
    ]
    zones = [
        ss.Zone(name="South", side="red", shape=shapely.box(15, 0, 23, 4)),
        ss.Zone(name="North", side="blue", shape=shapely.box(26, 28, 34, 32)),
        ss.Zone(name="Shrine", shape=shapely.box(20, 17, 22, 19)),
    ]
    armies = [army((x, y), name=f"{army.__name__} {x}") for army, y in ((red, 3), (blue, 29)) for x in (14, 24, 34)]
    return ss.Scenario().add(*woods, *zones, *armies)


def scatter(seed, formations=6, pieces=5, **rules):
    """A crowded legal table. Odd seeds keep to a grid and right angles, so that things touch and line up."""
    rng, square = np.random.default_rng(seed), seed % 2
    scenario = ss.Scenario(table=(18, 14), rules={"min_terrain_diameter": 0, **rules})

    def spot():
        at = rng.uniform((1, 1), (17, 13))
        return (at / 0.375).round() * 0.375 if square else at

    for number in range(pieces):
        at, size = spot(), rng.integers(1, 6, 2) * 0.75
        if square:
            shape = shapely.box(*at - size / 2, *at + size / 2)
            shape = shape.difference(shapely.box(*at, *at + size)) if number % 2 else shape
        elif number % 3:
            angles = (np.arange(9) + rng.uniform(0, 0.9, 9)) * 2 * np.pi / 9
            shape = shapely.Polygon(
                at + np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(0.4, 2.8, (9, 1))
            )
        else:
            shape = shapely.Point(at).buffer(size[0] / 2 + 0.5)
        scenario = scenario.add(
            ss.Terrain(name=f"P{number}", kind=["forest", "fort", "field"][number % 3], shape=shape)
        )
    while len(scenario.formations) < formations:
        number = len(scenario.formations)
        facing = rng.integers(4) * 90 if square else rng.uniform(0, 360)
        more = scenario.add((red, blue)[number % 2](spot(), _RANKS[rng.integers(len(_RANKS))], f"F{number}", facing))
        scenario = scenario if more.errors else more
    return scenario


def names(scenario):
    return [formation.name for formation in scenario.formations]
