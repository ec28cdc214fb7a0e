from itertools import pairwise, product

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from tables import blue, box, options, red, scatter, seeds, table

import samurai_sim as ss

fewer = settings(max_examples=settings.default.max_examples // 4)


def dice_by_shoot(scenario, shooters, probe, at, **order):
    moved = scenario.change(probe, at=at)
    if moved.errors:
        return -1
    return sum(t.dice for name in shooters if (t := ss.shoot(moved, name, **order)[probe]).allowed)


def assert_map_equals_shoot(scenario, shooters, probe, spacing, **order):
    threat = ss.threat_map(scenario, shooters, probe, spacing=spacing, **order)
    assert threat.dice.tolist() == [
        [dice_by_shoot(scenario, shooters, probe, (x, y), **order) for x in threat.x] for y in threat.y
    ]
    return threat


@fewer
@given(seeds, options)
def test_every_cell_of_a_threat_map_equals_shoot(seed, rules):
    assert_map_equals_shoot(
        scatter(seed, pieces=3, **rules), ["F0", "F2"], "F1", 0.75, order=("standard", "shoot")[seed % 2]
    )


@pytest.mark.parametrize(("sight", "test"), list(product(["centre", "any", "whole"], ["any", "centre", "whole"])))
def test_the_map_under_every_sight_and_corridor_reading(sight, test):
    wood = ss.Terrain(name="Wood", kind="forest", circle={"at": (3, 4), "diameter": 2})
    things = red((4, 1)), blue((5, 5), name="Screen"), blue((2, 8), "1 ashigaru_yari"), wood
    scenario = ss.Scenario(table=(8, 9), rules={"sight": sight, "corridor_test": test, "min_terrain_diameter": 2}).add(
        *things
    )
    assert {-1, 0, 4} <= set(assert_map_equals_shoot(scenario, ["Shot"], "Spears", 0.5).dice.ravel())


def test_lifting_a_defender_leaves_its_attacker_astride():
    fight = ss.example("melee_in_cover").change("Horse", ranks="3 samurai_yumi")
    assert (assert_map_equals_shoot(fight, ["Horse"], "Shot", 0.5).dice >= 0).any()


def test_safe_is_the_cells_with_no_dice(book):
    threat = ss.threat_map(book, ["Shot"], probe="Horse", spacing=0.5)
    assert (threat.x[-1], threat.y[-1]) == (24, 16)
    assert (shapely.intersects_xy(threat.safe, *np.meshgrid(threat.x, threat.y)) == (threat.dice == 0)).all()
    assert 0 < threat.safe.intersection(ss.reach(book, "Horse").area).area < ss.reach(book, "Horse").area.area


def outcome(shot):
    return shot and shot.outcome


def outcome_at(sweep, fraction):
    scenario = sweep.course.table_at(fraction)
    return None if scenario.errors else ss.shoot(scenario, sweep.start.shooter).outcome


@fewer
@given(seeds, options)
def test_shoot_agrees_with_each_flip_and_a_scan_finds_no_other(seed, rules):
    scenario, rng = scatter(seed, pieces=2, **rules), np.random.default_rng(seed)
    moving = ("F1", "F1", "F0", "P0")[seed % 4]
    way = (
        {"turn": rng.uniform(-25, 25)}
        if seed % 3 == 0
        else {"to": rng.normal(scenario[moving].at, 5 if moving == "F1" else 1)}
    )
    sweep = ss.sweep(scenario, "F0", moving, **way)
    near = (0.001 if "turn" in way else 0.0001) / sweep.course.amount
    for flip in sweep.flips:
        if all(other is flip or abs(other.fraction - flip.fraction) > 2 * near for other in sweep.flips):
            assert outcome_at(sweep, max(0, flip.fraction - near)) == outcome(flip.before)
            assert outcome_at(sweep, flip.fraction + near) == outcome(flip.after)
    for fraction in rng.uniform(0, 1, 100):
        passed = [flip.after for flip in sweep.flips if flip.fraction < fraction]
        assert outcome_at(sweep, fraction) == outcome(passed[-1] if passed else sweep.start)


def test_a_glimpse_through_a_slit_is_found():
    scenario = table(red((10, 3)), blue((8, 8.5)), box(5, 4, 10, 8), box(10.008, 4, 15, 8, "Other"))
    for start in np.linspace(8, 8.008, 5):  # wherever the samples fall
        opens, shuts = ss.sweep(scenario.change("Spears", at=(start, 8.5)), "Shot", "Spears", to=(12, 8.5)).flips
        assert (opens.after["Spears"].status, shuts.after["Spears"].status) == ("priority", "hidden")
        assert shuts.amount - opens.amount < 0.01


def test_the_two_sides_of_a_tie_are_one_flip():
    scenario = table(red((10, 3)), blue((9, 6), name="Left"), blue((11, 7), name="Right"))
    (flip,) = ss.sweep(scenario, "Shot", "Right", to=(11, 5)).flips
    assert (flip.before.priority, flip.after.priority) == (("Left",), ("Right",))
    assert flip.amount == pytest.approx(1, abs=1e-4)


def test_flips_chain_through_an_illegal_stretch(book):
    flips = ss.sweep(book, "Shot", "Horse", to=(10, 12)).flips
    assert flips[0].after is None and flips[0].amount == pytest.approx(0.5, abs=1e-4)
    assert all(outcome(first.after) == outcome(second.before) for first, second in pairwise(flips))


def test_compare_tries_each_other_reading_or_the_designers_variants(book):
    comparison = ss.compare(ss.example("corridor_margin"), "Shot")
    assert len(comparison.shots) == 8 and "sight=centre" not in comparison.shots
    assert comparison.differing == (
        "corridor_margin=0.5",
        "corridor_margin=0",
        "corridor_test=centre",
        "corridor_test=whole",
    )
    own = ss.compare(book, "Shot", variants={"long": {"weapons": {"teppo": {"range": 5}}}, "same": {"sight": "any"}})
    assert own.differing == ("long",) and "larger target (4d6) becomes larger target (6d6)" in str(own)
