"""A formation's shape, and where it may stand."""

import pytest
import shapely
from tables import blue, box, red, table

import samurai_sim as ss

WAISTED = ["3 samurai_yumi", "1 samurai_cavalry", "2 samurai_yumi", "2 samurai_cavalry", "1 samurai_yumi"]


def codes(scenario):
    return [(problem.code, *problem.names) for problem in scenario.errors]


def test_the_centre_is_the_footprints_centroid_whatever_the_ranks_depths():
    body = table(red((10, 8), WAISTED, facing=40)).body("Shot")
    assert tuple(body.centre) == pytest.approx(body.shape.centroid.coords[0])


def test_the_core_and_the_parts_are_the_footprint_drawn_in_on_every_side():
    body = table(red((10, 8), WAISTED)).body("Shot")
    core, parts = body.solid.cores[0], shapely.union_all(shapely.polygons(body.layout.parts(0.0) + body.formation.at))
    for shape in (core, parts):
        assert shape.geom_type == "Polygon" and body.shape.contains(shape)
        assert shape.distance(body.shape.boundary) == pytest.approx(1e-6, rel=0.01)
        assert shape.hausdorff_distance(body.shape) < 2e-6


def test_the_slowest_base_sets_the_pace():
    assert table(red((10, 8), "1 samurai_cavalry, 1 samurai_yumi")).body("Shot").layout.move == 4


def test_two_groups_run_together_are_told_as_a_bad_rank_and_not_as_an_unknown_troop():
    with pytest.raises(ss.ScenarioError) as caught:
        table(red((10, 8), "2 samurai_yumi and ashigaru_yari"))
    assert caught.value.faults[0].why.code == "error.expected"


def test_contact_excuses_a_straddle_of_the_enemys_own_piece_alone():
    pieces = box(1, 1, 5, 5, "Far"), box(10.5, 2, 15, 6, "Beside"), box(6, 6, 14, 12, "Held")
    scenario = table(blue((10, 6.5)), red((10, 6.5), ["2 samurai_cavalry"]), *pieces)
    assert codes(scenario) == [("straddle", "Shot", "Beside")]
    assert codes(scenario.remove("Beside")) == []
    assert codes(scenario.remove("Beside").change("Spears", side="red")) == [("straddle", "Shot", "Held")]


def test_either_of_two_defenders_may_leave_while_the_other_excuses_the_attacker():
    defenders = blue((9, 6.5), name="Left"), blue((11, 6.5), name="Right")
    scenario = table(red((10, 6.5), "4 samurai_cavalry"), *defenders, box(6, 6, 14, 12))
    assert ss.threat_map(scenario, "Shot", "Left", spacing=2).dice[1, 1] == 0
    assert ss.threat_map(scenario.remove("Right"), "Shot", "Left", spacing=2).dice[1, 1] == -1


def test_a_base_typed_in_millimetres_without_the_unit_is_blamed_for_leaving_the_table():
    scenario = table(red((10, 3), "1 canon"), troops={"canon": {"base": (60, 80)}})
    assert codes(scenario) == [("off_table", "Shot")] and 'write "60 x 80 mm"' in scenario.errors[0].message
    assert "mm" not in scenario.replace(table=(1200, 800)).errors[0].message
    assert "mm" not in table(red((0, 3))).errors[0].message
