from fractions import Fraction

import pytest
from PIL import Image

import samurai_sim as ss


def scripted(scenario, *steps):
    return ss.Scenario(table=scenario.table, formations=scenario.formations, terrain=scenario.terrain, steps=steps)


def test_cover_counts_in_the_first_round_only_and_never_for_the_attacker():
    fight = ss.example("melee_in_cover")
    first, second = (ss.melee(fight, "Horse", "Shot", round=n).odds for n in (1, 2))
    assert (first["Shot"], second["Shot"], first["Horse"]) == (ss.odds(3, cover="light"), ss.odds(3), ss.odds(4))
    assert ss.melee(fight, "Horse", "Shot", dice={"Horse": 5}).odds["Shot"] == ss.odds(5, cover="light")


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
