"""Casualties, turns and given dice."""

import numpy as np
import pytest
from hypothesis import given, settings
from tables import blue, box, names, red, scatter, seeds, table

import samurai_sim as ss
from samurai_sim.model.script import Step
from samurai_sim.rulings.stepping import Position, take

VOLLEY = {"formation": "Shot", "shoot": "Spears"}


def facing_off(*steps, ranks="2 ashigaru_yari", **rules):
    return table(red((10, 3)), blue((10, 7), ranks), **rules).replace(steps=steps)


def at_the_wood(*more, **rules):
    """The horse are astride the wood's edge, 0.5 UD in, to reach the one base of gunners."""
    things = (
        box(6, 8, 14, 14),
        red((10, 8.5), "1 ashigaru_teppo", facing=180),
        blue((10, 8.5), "2 samurai_cavalry", "Horse", 0),
    )
    step = {"formation": "Horse", "melee": "Shot", "dice": {"Horse": [6, 6], "Shot": [2]}}
    return table(*things, *more, hits_per_base=1, **rules).replace(steps=[step])


def test_hits_remove_nothing_and_are_written_nowhere_until_the_designer_says():
    s = facing_off(VOLLEY | {"dice": [6] * 4}, troops={"ashigaru_yari": {"hits_per_base": 1}})
    assert ss.play(s).scenario == s and s.change("Spears", hits=9).standing("Spears") == 2


def test_bases_are_lost_from_the_last_that_was_typed_each_after_its_own_share():
    s = facing_off(
        ranks=["2 ashigaru_yari", "1 samurai_cavalry"],
        hits_per_base=2,
        troops={"samurai_cavalry": {"hits_per_base": 3}},
    )
    assert [s.change("Spears", hits=hits).standing("Spears") for hits in range(9)] == [3, 3, 3, 2, 2, 1, 1, 0, 0]
    assert [each.code for each in s.change("Spears", hits=7).problems] == ["destroyed"]


def test_only_standing_bases_fire_and_the_footprint_corridor_and_pace_stay():
    whole = facing_off(hits_per_base=1).change("Shot", ranks=["3 samurai_yumi, 1 samurai_cavalry"])
    hit = whole.change("Shot", hits=2)
    before, after = ss.shoot(whole, "Shot"), ss.shoot(hit, "Shot")
    assert (before["Spears"].dice, after["Spears"].dice) == (3, 2) and before.corridor.equals(after.corridor)
    assert hit.footprint("Shot").equals(whole.footprint("Shot")) and ss.reach(hit, "Shot").allowance == 4


def test_the_larger_target_and_special_rules_count_standing_bases():
    rules = {
        "Riders": {"when": {"target_has": "mounted"}, "then": {"dice": 1}},
        "Few": {"when": {"target_bases": {"at_most": 3}}, "then": {"dice": 2}},
    }
    far = blue((11.5, 8), ["3 ashigaru_yari", "1 samurai_cavalry"], "Far")
    s = table(red((10, 3)), blue((9, 6)), far, hits_per_base=1, special=rules)
    found = [ss.shoot(each, "Shot")["Far"] for each in (s, s.change("Far", hits=1))]
    assert [(each.status, each.bases, each.dice) for each in found] == [("larger", 4, 5), ("screened", 3, 6)]


def test_each_standing_front_base_rolls_its_melee_dice_and_both_roll_before_either_loses_a_base():
    things = red((10, 5), ["2 samurai_katana", "2 samurai_katana"]), blue((10, 5))
    s = table(*things, hits_per_base=1, troops={"samurai_katana": {"melee_dice": 2, "bonus": 1}}).change("Shot", hits=3)
    assert ss.melee(s, "Shot", "Spears").odds["Spears"].bonuses == (1, 1)
    game = ss.play(
        s.replace(steps=[{"formation": "Shot", "melee": "Spears", "dice": {"Shot": [3, 3], "Spears": [4, 1]}}])
    )
    assert game.hits == {"Shot": 1, "Spears": 2} and not game.scenario.formations


def test_an_attacker_that_is_left_astride_takes_the_shortest_slide():
    game = ss.play(at_the_wood())
    assert game.scenario["Horse"].at == (10, 8) and "end 0.5 UD away" in str(game)


def test_it_slides_the_other_way_if_a_friend_is_behind_it():
    after = ss.play(at_the_wood(blue((10, 7), "8 ashigaru_yari", facing=0))).scenario
    assert after["Horse"].at == (10, 9.5) and not after.errors


def test_the_step_is_refused_if_it_has_nowhere_to_slide():
    step = {"formation": "Horse", "melee": "Shot", "dice": {"Horse": [6, 6], "Shot": [2]}}
    things = (
        box(0, 1, 1.5, 2.25),
        red((0.75, 1.5), "1 ashigaru_teppo", facing=180),
        blue((0.75, 1.5), "2 samurai_cavalry", "Horse", 0),
    )
    s = ss.Scenario(table=(1.5, 2.25), rules={"hits_per_base": 1, "min_terrain_diameter": 0}, steps=[step]).add(*things)
    with pytest.raises(ss.RuleError, match="no legal place"):
        ss.play(s)


def test_a_step_that_names_a_removed_formation_is_skipped_unless_it_gives_dice():
    first = VOLLEY | {"dice": [6] * 4}
    game = ss.play(facing_off(first, VOLLEY, {"formation": "Spears", "move": (10, 6)}, hits_per_base=1))
    assert [event.action for event in game.events] == ["shoot", "skipped", "skipped"]
    assert game.events[1].ruling.reason in str(game) and len(game.storyboard().axes) == 3
    with pytest.raises(ss.RuleError, match=r"Step 2.*taken off"):
        ss.play(facing_off(first, first, hits_per_base=1))


def test_a_charge_ends_when_its_charger_is_removed_and_later_enemies_hold_their_fire():
    s = table(
        red((9, 3)),
        red((12, 3), name="More"),
        blue((10.5, 12), "1 ashigaru_yari"),
        hits_per_base=1,
        hit_on=1,
        fumble_on=0,
    )
    game = ss.charge(s, "Spears", "Shot", seed=1)
    assert [event.formation for event in game.events] == ["Spears", "Shot"] and not game.arrived
    assert "taken off" in game.reason and "as they were made" in str(game)


MOVE = {"formation": "Shot", "move": (10, 3.5)}


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        ([MOVE | {"turn": 1}, MOVE], "already moved"),
        ([VOLLEY | {"turn": 1}, MOVE, VOLLEY], "already shot"),
        ([MOVE | {"turn": 1, "order": "run"}, VOLLEY], "may not shoot under it"),
        ([VOLLEY | {"turn": 1, "order": "shoot"}, MOVE | {"order": "standard"}], "cannot have the standard order"),
        ([VOLLEY | {"turn": 2}, MOVE | {"turn": 1}], "comes after a step of turn 2"),
        ([VOLLEY | {"dice": [6, 6, 6]}], "rolls 4 dice, and the step gives 3 faces"),
    ],
)
def test_a_turn_refuses(steps, why):
    with pytest.raises(ss.RuleError, match=f"Step {len(steps)} .*{why}"):
        ss.play(facing_off(*steps))


def test_a_step_takes_its_formations_order_and_steps_before_the_first_turn_are_free():
    steps = VOLLEY, VOLLEY, VOLLEY | {"turn": 1, "order": "advance"}, MOVE, VOLLEY | {"turn": 2}
    events = ss.play(facing_off(*steps, orders={"advance": {"moves": 0.5}})).events
    assert [(each.turn, each.ruling.order) for each in events[1:]] == [
        (None, "standard"),
        (1, "advance"),
        (1, "advance"),
        (2, "standard"),
    ]


def test_two_enemies_fight_one_round_in_a_turn_and_their_rounds_count_on():
    s, fight = table(red((10, 5)), blue((10, 5))), {"formation": "Shot", "melee": "Spears"}
    assert [
        each.ruling.round for each in ss.play(s.replace(steps=[fight | {"turn": 1}, fight | {"turn": 3}])).events
    ] == [1, 2]
    with pytest.raises(ss.RuleError, match="already fought"):
        ss.play(s.replace(steps=[fight | {"turn": 1}, {"formation": "Spears", "melee": "Shot"}]))


def test_given_faces_go_to_the_strongest_dice_first():
    s = facing_off(troops={"samurai_yumi": {"bonus": 1}}).change("Shot", ranks="1 ashigaru_yumi, 1 samurai_yumi")
    assert [ss.play(s.replace(steps=[VOLLEY | {"dice": faces}])).hits["Spears"] for faces in ([3, 2], "2, 3")] == [1, 0]


def test_a_stated_standard_order_survives_saving():
    steps = [MOVE | {"turn": 1, "order": "run", "note": "Vite !"}, VOLLEY | {"order": "standard", "dice": "6411"}]
    (s := facing_off(*steps, hits_per_base=2).change("Spears", hits=1)).save("game.toml")
    assert (again := ss.load("game.toml")) == s and again.steps[1].stated_order == "standard"


@pytest.mark.parametrize(
    "rules", [{"weapons": {"katana": {"bonus": 1}}}, {"troops": {"samurai_katana": {"weapon": "katana"}}}]
)
def test_a_weapon_with_no_range_points_to_melee_dice_and_bonus(rules):
    with pytest.raises(ss.ScenarioError, match="melee_dice or a bonus"):
        ss.Rules(**rules)


@settings(max_examples=25)
@given(seeds)
def test_random_games_leave_a_legal_table_after_every_step(seed):
    rng, position = np.random.default_rng(seed), Position(scatter(seed, hits_per_base=1))
    for _ in range(30):
        if len(left := names(position.table)) < 2:
            break
        name, other = rng.choice(left, 2, replace=False).tolist()
        for action in ("melee", "contact", "melee", "shoot"):
            try:
                event, position = take(position, Step(formation=name, **{action: other}), rng)
            except ss.RuleError:
                continue
            fresh = ss.Scenario(table=event.scenario.table, rules=event.scenario.rules).add(*event.scenario)
            assert not fresh.errors and all(map(fresh.standing, names(fresh)))


def test_a_misspelt_name_is_an_error_in_a_skipped_step_too():
    with pytest.raises(ss.SamuraiError, match="Zed"):
        ss.play(facing_off(VOLLEY | {"dice": [6] * 4}, {"formation": "Spears", "shoot": "Zed"}, hits_per_base=1))
