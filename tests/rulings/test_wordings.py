"""The five newer wordings, weapons' dice and bonuses, and the digits that a distance is shown with."""

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from tables import blue, box, every_wording, names, red, scatter, seeds, table
from wordings import ARMY, ByHand

import samurai_sim as ss
from samurai_sim.rulings import traces
from samurai_sim.views.shot import distance_text

fewer = settings(max_examples=settings.default.max_examples // 2)


def spears(scenario, **rules):
    return ss.shoot(scenario.with_rules(**rules), "Shot")["Spears"]


@fewer
@given(seeds, every_wording)
def test_every_combination_of_wordings_agrees_with_the_rules_done_by_hand(seed, rules):
    rules["sight"], order = rules["sight"].replace("any", "centre"), ("standard", "shoot")[seed % 3 == 0]
    scenario = scatter(seed, formations=9, pieces=3, **rules, **ARMY)
    for name in names(scenario):
        shot, by_hand = ss.shoot(scenario, name, order=order), ByHand(scenario, name, order)
        assert {t.name: (t.status, list(t.bonuses)) for t in shot} == by_hand.ruling()
        assert [t.distance for t in shot] == pytest.approx([by_hand.distance(t.name) for t in shot])
    assert shot.explain() != shot.explain(lang="fr")


@fewer
@given(seeds)
def test_any_line_from_the_front_edge_is_found_and_is_clear(seed):
    scenario = scatter(seed, pieces=8, sight="any", sight_from="front", corridor_margin=20)
    for name in names(scenario)[:3]:
        by_hand = ByHand(scenario, name)
        for target in (t for t in ss.shoot(scenario, name) if t.visible is not None):
            shape, obstacles = (
                scenario.footprint(target.name),
                shapely.GeometryCollection(by_hand.obstacles(target.name)),
            )
            if not target.visible:
                first, second = (shapely.get_coordinates(each.segmentize(0.15)) for each in (by_hand.front, shape))
                shapely.prepare(grown := obstacles.buffer(1e-4))
                assert grown.intersects(
                    shapely.linestrings(np.stack(np.broadcast_arrays(first[:, None], second), 2))
                ).all()
            elif shape.distance(scenario.footprint(name)) > 1e-6:
                start, end = shapely.points(target.line.coords)
                assert max(by_hand.front.distance(start), shape.distance(end)) < 1e-8
                assert not shapely.dwithin(target.line, obstacles, 1e-6)


class TestRangeToTheCorridor:
    column = table(red((10, 3)), blue((12, 11), ["1 ashigaru_yari"] * 8, facing=330))

    def test_the_part_outside_brings_nothing_into_range(self):
        assert spears(self.column).dice == 3
        cut = spears(self.column, range_to="corridor")
        assert (cut.status, round(cut.distance, 2)) == ("out_of_range", 6.86)
        assert cut.reason.endswith("to its part in the corridor, while its nearest point is 4.11 UD away")

    def test_it_decides_priority(self):
        scenario = self.column.add(blue((9, 8), name="Near")).with_rules(weapons={"yumi": {"range": 9}})
        assert ss.shoot(scenario, "Shot").priority == ("Spears",)
        assert ss.shoot(scenario.with_rules(range_to="corridor"), "Shot").priority == ("Near",)

    def test_a_formation_outside_the_corridor_is_measured_whole(self):
        outside = spears(self.column, range_to="corridor", corridor_test="whole")
        assert (outside.status, outside.distance) == ("outside_corridor", spears(self.column).distance)

    def test_the_reason_is_silent_where_it_makes_no_difference(self):
        scenario = table(red((10, 3)), blue((12, 6)))
        assert spears(scenario, range_to="corridor").reason == spears(scenario).reason

    def test_the_traces_show_the_part_and_stop_at_the_lines(self):
        shot = ss.shoot(self.column.with_rules(range_to="corridor"), "Shot")
        found = traces.traces(shot, shot["Spears"])
        assert found.part.bounds[2] == pytest.approx(12.25) and found.ruler.length == shot["Spears"].distance
        (span,) = traces.spans_of(shot)
        assert traces.range_line(shot.aim, span).bounds[::2] == (7.75, 12.25)
        assert traces.range_line(ss.shoot(self.column, "Shot").aim, span).bounds[::2] == (7.25, 12.75)


class TestSightFromTheFront:
    deep = red((10, 5), ["2 samurai_yumi"] * 6)

    def test_the_middle_of_the_front_stands_for_the_centre(self):
        scenario = table(self.deep, blue((12, 9)), box(10.9, 2, 15, 6))
        assert spears(scenario).blocked_by == ("Wood",)
        seen = spears(scenario, sight_from="front")
        assert seen.line.coords[0] == (10, 5) and "seen from the front edge" in seen.reason

    def test_it_can_hide_too_but_plain_sight_takes_no_notice(self):
        scenario = table(self.deep, blue((12, 9)), box(6, 6, 10.6, 6.5), sight_from="front", min_terrain_diameter=0)
        assert spears(scenario, sight_from="formation").visible and ss.sight(scenario, "Shot", "Spears").visible
        assert spears(scenario).reason.endswith("the middle of the shooter's front to its centre is blocked by Wood")

    @pytest.mark.parametrize("sight", ["any", "whole"])
    def test_a_piece_flush_with_the_flank_is_not_in_the_way(self, sight):
        scenario = table(self.deep, blue((12, 9)), box(10.75, 1, 15, 5), sight=sight, sight_from="front")
        assert spears(scenario).visible

    @pytest.mark.parametrize("sight", ["centre", "any", "whole"])
    def test_formations_that_touch_at_the_flank_still_see_each_other(self, sight):
        hook = blue((10.75, 5), "6 ashigaru_yari", facing=270), box(6, 5, 10.75, 9)
        assert spears(table(self.deep, *hook, sight=sight, sight_from="front")).visible


def test_support_fires_from_beyond_range_once_any_base_is_in_range():
    shooter = red((10, 3), ["2 samurai_yumi, 1 ashigaru_teppo", "2 samurai_yumi, 1 ashigaru_teppo", "1 samurai_yumi"])
    scenario = table(shooter, blue((10, 8.9), "3 ashigaru_yari"), support_from="base")
    assert spears(scenario).dice == 2
    carried = spears(scenario, support_in_range=False)
    assert carried.dice == 4 and "2 supporting bases fire from beyond range" in carried.reason
    assert spears(scenario.change("Spears", at=(10, 9.01)), support_in_range=False).status == "out_of_range"


@pytest.mark.parametrize(
    ("bases", "test", "status", "english", "french"),
    [
        (4, "at_least", "larger", "at least 2 times", "au moins le double"),
        (3, "at_least", "screened", "less than 2 times", "c'est moins du double"),
        (5, "more_than", "larger", ": more than 2 times", ": plus du double"),
        (4, "more_than", "screened", "not more than 2 times", "ce n'est pas plus du double"),
    ],
)
def test_exactly_the_ratio_is_enough_only_for_at_least(bases, test, status, english, french):
    scenario = table(red((10, 3)), blue((10, 5), name="Ennemis"), blue((10, 7), f"{bases} ashigaru_yari"))
    target = spears(scenario, larger_target_test=test)
    assert target.status == status and english in target.reason and french in target.explain(lang="fr")


@pytest.mark.parametrize(("test", "status"), [("at_least", "larger"), ("more_than", "screened")])
def test_a_ratio_that_floats_cannot_hold_is_still_exact(test, status):
    scenario = table(red((10, 3)), blue((10, 5), "10 ashigaru_yari", "Near"), blue((10, 7), "11 ashigaru_yari"))
    assert spears(scenario, larger_target_ratio=1.1, larger_target_test=test).status == status


class TestFriendsBlock:
    def scenario(self, y, **rules):
        return table(
            red((10, 3)), red((11.5, 6.75), "1 ashigaru_yari", "Levy"), blue((9, y)), friends_block=True, **rules
        )

    @pytest.mark.parametrize(("y", "hidden"), [(5, False), (6, False), (6.0000009, False), (6.000002, True), (8, True)])
    def test_only_what_is_farther_by_more_than_the_tolerance_is_hidden(self, y, hidden):
        target = spears(self.scenario(y))
        assert (target.visible, target.blocked_by) == (not hidden, ("Levy",) * hidden)

    def test_the_reason_tells_the_two_distances_apart(self):
        assert (
            spears(self.scenario(6.003)).reason
            == "3.003 UD away, but a friend stands nearer in the corridor: Levy at 3 UD"
        )

    def test_the_friend_is_judged_by_the_corridor_reading(self):
        assert spears(self.scenario(8), corridor_test="whole", corridor_margin=0.4).status == "priority"

    def test_terrain_is_named_too_only_if_it_hides(self):
        scenario = self.scenario(12, sight="any").add(box(5, 8, 9.2, 10))
        assert spears(scenario).blocked_by == ("Levy",)
        shot = ss.shoot(scenario.with_rules(sight="whole"), "Shot")
        found = traces.traces(shot, shot["Spears"])
        assert (shot["Spears"].blocked_by, found.blockers, found.friends) == (("Levy", "Wood"), ("Wood",), ("Levy",))

    def test_without_it_there_is_only_a_note(self):
        shot = ss.shoot(self.scenario(8).with_rules(friends_block=False), "Shot")
        assert shot.allowed == ("Spears",) and "Levy, a friend, stands in the corridor at 3 UD" in shot.notes[0]
        assert not ss.shoot(self.scenario(6).with_rules(friends_block=False), "Shot").notes


def test_each_base_rolls_its_weapons_dice_with_both_bonuses():
    army = {"weapons": {"teppo": {"dice": 2, "bonus": 1}}, "troops": {"samurai_teppo": {"bonus": 1}}}
    scenario = table(red((10, 3), "1 samurai_teppo, 1 ashigaru_teppo, 1 samurai_yumi"), blue((10, 6)), **army)
    shot = ss.shoot(scenario, "Shot")
    assert (shot["Spears"].bonuses, shot["Spears"].dice) == ((2, 2, 1, 1, 0), 5)
    assert float(shot["Spears"].odds.mean) == shot["Spears"].mean_hits == (5 + 5 + 4 + 4 + 3) / 6
    assert "2 dice for each teppo [custom]" in str(shot) and "5d6 (2 at +2 and 2 at +1)" in str(shot)
    assert [dice for _, dice in traces.traces(shot, shot["Spears"]).firing] == [2, 2, 1]


def test_a_shot_of_more_dice_than_the_limit_is_refused(book):
    assert ss.shoot(book.with_rules(weapons={"yumi": {"dice": 124}, "teppo": {"dice": 2}}), "Shot")["Horse"].dice == 500
    with pytest.raises(ss.ScenarioError, match="Shot could roll 502 dice"):
        ss.shoot(book.with_rules(weapons={"yumi": {"dice": 125}}), "Shot")


def test_the_report_marks_each_wording_that_is_not_the_default(book):
    assert "friends" not in str(ss.shoot(book, "Shot"))
    assert "friends block the shot [custom]" in str(ss.shoot(book.with_rules(friends_block=True), "Shot"))


@pytest.mark.parametrize(("gap", "priority"), [(0.0000009, ("Left", "Right")), (0.000002, ("Right",))])
def test_targets_tie_within_the_tolerance_and_are_then_listed_by_name(gap, priority):
    shot = ss.shoot(table(red((10, 3)), blue((11, 6), name="Right"), blue((9, 6 + gap), name="Left")), "Shot")
    assert shot.priority == priority and shot.targets[0].name == priority[0]
    assert ("tied" in shot["Right"].reason) == (len(priority) == 2)


@pytest.mark.parametrize(("gap", "dice"), [(0, 4), (0.0000009, 4), (0.000002, 0)])
def test_a_range_reaches_as_far_as_the_tolerance(gap, dice):
    assert spears(table(red((10, 3)), blue((10, 9 + gap), "4 ashigaru_yari"))).dice == dice


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [(3, 3.003, ["3", "3.003"]), (3.497, 3.5, ["3.497", "3.5"]), (3.9967, 5.123, ["3.997", "5.12"])],
)
def test_a_distance_has_the_digits_that_explain_the_ruling(first, second, shown):
    shot = ss.shoot(table(red((10, 3)), blue((9, 3 + first), name="Near"), blue((11, 3 + second))), "Shot")
    for target, digits in zip(shot, shown, strict=True):
        assert distance_text(target) == f"{digits} UD" and f"{digits} UD" in target.reason
        assert f" {digits} UD  " in str(shot)


def test_a_distance_is_told_from_a_range():
    assert distance_text(spears(table(red((10, 3)), blue((10, 7.497))), weapons={"yumi": {"range": 4.5}})) == "4.497 UD"


def test_reasons_come_in_the_scenarios_units(book):
    target = ss.shoot(book.with_rules(ud="4 cm").replace(style={"units": "cm"}), "Shot")["Horse"]
    assert (target.distance, target.reason) == (3, "the nearest eligible target, at 12 cm")


def test_french_quotes_a_rivals_name():
    scenario = table(red((10, 3)), blue((10, 5), name="Ennemis"), blue((10, 7)))
    assert "plus loin que «\u00a0Ennemis" in ss.shoot(scenario, "Shot", order="tir")["Spears"].explain(lang="fr")


def test_the_reason_counts_only_the_support_that_is_out_of_range():
    scenario = ss.example("support_any_range").change("Spears", at=(13.4, 8.93))
    assert "5 supporting bases fire" in spears(scenario).reason


def test_whole_sight_from_the_front_ignores_what_is_ahead_of_the_front_but_beside_the_way():
    scenario = table(red((10, 5), "2 samurai_yumi"), blue((12, 7), "6 ashigaru_yari"), box(5, 5.9, 9.3, 10))
    assert spears(scenario, sight="whole", sight_from="front").visible


def test_a_reason_names_the_smallest_of_the_priority_targets_and_says_that_it_takes_the_shot():
    front = blue((9, 5), name="Two"), blue((11, 5), "3 ashigaru_yari", "Three")
    assert spears(table(red((10, 3)), *front, blue((10, 7)))).reason == (
        "4 UD away, so Two at 2 UD takes the shot; 2 bases against Two's 2 is less than 2 times as many"
    )


def test_range_from_the_formation_runs_from_both_ends_of_its_front():
    for x in (7.5, 12.5):
        assert spears(table(red((10, 3)), blue((x, 8.99))), range_from="formation").dice == 4


@pytest.mark.parametrize(("back", "visible"), [(5, True), (5.01, False)])
def test_whole_sight_from_the_front_starts_at_the_front_line_itself(back, visible):
    scenario = table(red((10, 5), "2 samurai_yumi"), blue((12, 7), "6 ashigaru_yari"), box(10.75, 1, 15, back))
    assert spears(scenario, sight="whole", sight_from="front").visible is visible


def test_each_target_ignores_its_own_piece_and_no_other_targets():
    shot = ss.shoot(table(red((10, 1)), blue((9, 3), name="In"), blue((11, 6.5)), box(7, 2, 13, 6)), "Shot")
    assert (shot["In"].visible, shot["Spears"].blocked_by) == (True, ("Wood",))
