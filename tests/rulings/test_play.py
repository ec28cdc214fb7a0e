from fractions import Fraction

import pytest
from PIL import Image
from tables import blue, box, red, table

import samurai_sim as ss
from samurai_sim.views.registry import record


def scripted(scenario, *steps):
    return ss.Scenario(table=scenario.table, formations=scenario.formations, terrain=scenario.terrain, steps=steps)


def test_cover_counts_in_the_first_round_only_and_never_for_the_attacker():
    fight = ss.example("melee_in_cover")
    first, second = (ss.melee(fight, "Horse", "Shot", round=n).odds for n in (1, 2))
    assert (first["Shot"], second["Shot"], first["Horse"]) == (ss.odds(3, cover="light"), ss.odds(3), ss.odds(4))
    assert ss.melee(fight, "Horse", "Shot", dice={"Horse": 5}).odds["Shot"] == ss.odds(5, cover="light")


def test_only_the_front_rank_fights():
    deep = red((12, 8), ["3 samurai_katana", "3 ashigaru_yari", "2 samurai_yumi"])
    assert dict(ss.melee(table(deep, blue((12, 8))), "Shot", "Spears").dice) == {"Shot": 3, "Spears": 2}


def veterans():
    rules = {"troops": {"samurai_yumi": {"bonus": 1}}, "weapons": {"yumi": {"bonus": 1, "dice": 2}}}
    return table(red((12, 8), "1 samurai_yumi, 1 ashigaru_yumi"), blue((12, 8)), **rules)


def test_in_a_melee_only_the_troops_bonus_counts():
    fight = ss.melee(veterans(), "Shot", "Spears")
    assert fight.odds["Spears"].chances == (Fraction(1, 6), Fraction(1, 2), Fraction(1, 3))
    assert fight.odds["Shot"] == ss.odds(2) and record(fight)["bonuses"] == {"Shot": [1, 0], "Spears": [0, 0]}
    assert "2d6 (1 at +1)" in str(fight) and "+1 to each die for yumi samurai [custom]" in str(fight)


def test_dice_that_are_given_as_a_number_have_no_bonus():
    fight = ss.melee(veterans(), "Shot", "Spears", dice={"Shot": 2})
    assert fight.odds["Spears"] == ss.odds(2) and "+1" not in str(fight)


def test_a_script_rolls_each_die_with_its_bonus():
    game = ss.play(veterans().replace(steps=[{"formation": "Shot", "melee": "Spears"}] * 20), seed=1)
    rolls = [event.rolls["Spears"] for event in game.events]
    assert [roll.hits for roll in rolls] == [(roll.faces[0] >= 3) + (roll.faces[1] >= 4) for roll in rolls]
    assert game.odds["Spears"].mean == 20 * Fraction(7, 6) and "[custom]" in str(game)


def test_a_script_rolls_under_its_own_rules(book):
    hard = book.with_rules(hit_on=6, fumble_on=3).replace(steps=[{"formation": "Shot", "shoot": True}] * 5)
    for event in ss.play(hard, seed=1).events:
        roll = event.rolls["Horse"]
        assert (roll.hits, roll.fumbles_left) == (roll.faces.count(6), sum(face <= 3 for face in roll.faces))


def test_each_pair_counts_its_own_rounds():
    flanker = blue((12, 7.25), name="Rear", facing=0)
    steps = [{"formation": name, "melee": "Shot"} for name in ("Spears", "Rear", "Spears", "Rear")]
    scenario = table(red((12, 8)), blue((12, 8)), flanker, box(8, 4, 16, 12)).replace(steps=steps)
    assert [event.ruling.round for event in ss.play(scenario).events] == [1, 1, 2, 2]


def test_a_melees_reason_says_whether_cover_counts():
    reasons = [ss.melee(ss.example("melee_in_cover"), "Horse", "Shot", round=n).reason for n in (1, 2)]
    assert reasons == ["round 1, in which cover counts", "round 2, in which cover no longer counts"]


def test_a_step_into_contact_has_its_own_order_and_the_game_ends_on_the_last_table():
    steps = [{"formation": "Shot", "move": (12, 3)}, {"formation": "Spears", "contact": "Shot", "order": "run"}]
    game = ss.play(table(red((12, 2)), blue((12, 10))).replace(steps=steps))
    assert game.scenario["Spears"].at == (12, 3) and game.events[1].ruling.order == "run"


def test_an_illegal_step_is_traced_to_its_own_entry():
    table(red((12, 2))).replace(steps=[{"formation": "Shot", "move": (12, y)} for y in (3, 15, 4)]).save("far.toml")
    with pytest.raises(ss.RuleError) as caught:
        ss.play(ss.load("far.toml"))
    assert caught.value.faults[0].entry == ("steps", 1)


def test_an_own_functions_error_keeps_its_cause(book):
    broken = book.with_rules(own={"sight": lambda case: 1 / 0}).replace(steps=[{"formation": "Shot", "shoot": True}])
    with pytest.raises(ss.SamuraiError, match=r"Step 1 .*sight") as caught:
        ss.play(broken)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_melee_needs_contact(book):
    with pytest.raises(ss.RuleError, match="3 UD apart"):
        ss.melee(book, "Horse", "Shot")


def test_a_pairs_rounds_are_counted_whoever_strikes():
    game = ss.play(ss.example("melee_in_cover"), seed=0)
    assert [event.rolls["Shot"].cover for event in game.events] == ["light", "none"]
    first, second = ss.odds(3, cover="light").chances, ss.odds(3).chances
    total = [sum((a * second[n - i] for i, a in enumerate(first) if 0 <= n - i <= 3), Fraction(0)) for n in range(7)]
    assert list(game.odds["Shot"].chances) == total


def test_a_seed_fixes_the_play():
    skirmish = ss.example("skirmish")
    game = ss.play(skirmish, seed=0)
    assert game == ss.play(skirmish, seed=0) != ss.play(skirmish, seed=1)
    assert game.hits["Gunners"] == sum(event.hits.get("Gunners", 0) for event in game.events)
    assert game.scenario["Scouts"].facing == 315 and game.odds["Scouts"].chances == (1,)


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ({"formation": "Horse", "move": (20, 6)}, "a standard move allows 6"),
        ({"formation": "Horse", "shoot": True}, "no eligible target"),
        ({"formation": "Horse", "shoot": "Shot"}, "out of range"),
        ({"formation": "Shot", "shoot": True, "order": "run"}, "may not shoot"),
        ({"formation": "Shot", "melee": "Horse"}, "not in contact"),
    ],
)
def test_an_illegal_step_is_named_with_its_reason(book, step, reason):
    with pytest.raises(ss.RuleError, match=f"Step 2 .*{reason}"):
        ss.play(scripted(book, {"formation": "Shot", "shoot": True}, step))


def test_storyboard_and_animation(book):
    game = ss.play(
        scripted(book, {"formation": "Shot", "shoot": True}, {"formation": "Horse", "contact": "Shot"}), seed=1
    )
    assert len(game.storyboard().axes) == 2
    game.animate("fight.gif")
    with Image.open("fight.gif") as gif:
        assert gif.n_frames > 6
