from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

import samurai_sim as ss
from samurai_sim.rulings.dice import mean_hits, mixed_odds, roll_of
from samurai_sim.views.registry import record

WORTH = {"none": 0, "light": 1, "heavy": 2}


@pytest.mark.parametrize("cover", WORTH)
@pytest.mark.parametrize(("hit_on", "fumble_on"), [(4, 1), (5, 2), (3, 2), (2, 0)])
def test_odds_equal_the_enumeration_of_all_rolls(cover, hit_on, fumble_on):
    for dice in range(6):
        ways = Counter(
            max(0, sum(face >= hit_on for face in faces) - WORTH[cover] * sum(face <= fumble_on for face in faces))
            for faces in product(range(1, 7), repeat=dice)
        )
        odds = ss.odds(dice, cover=cover, rules=ss.Rules(hit_on=hit_on, fumble_on=fumble_on))
        assert odds.chances == tuple(Fraction(ways[hits], 6**dice) for hits in range(dice + 1))


def scored(faces, bonuses, worth, hit_on, fumble_on):
    hits = sum(face > fumble_on and face + bonus >= hit_on for face, bonus in zip(faces, bonuses, strict=True))
    return max(0, hits - worth * sum(face <= fumble_on for face in faces))


@pytest.mark.parametrize("worth", [0, 1, 2, 7])
@pytest.mark.parametrize(("hit_on", "fumble_on"), [(4, 1), (6, 2), (2, 0)])
@pytest.mark.parametrize("bonuses", [(1,), (10, -10), (0, 1, 1, -1), (3, 0, -2, 2)])
def test_mixed_odds_equal_the_enumeration_of_all_rolls(bonuses, hit_on, fumble_on, worth):
    rules, dice = ss.Rules(hit_on=hit_on, fumble_on=fumble_on, cover={"heavy": worth}), len(bonuses)
    ways = Counter(scored(faces, bonuses, worth, hit_on, fumble_on) for faces in product(range(1, 7), repeat=dice))
    odds = mixed_odds(bonuses, "heavy", rules)
    assert odds.chances == tuple(Fraction(ways[hits], 6**dice) for hits in range(dice + 1))
    assert mean_hits(bonuses, "heavy", rules) == float(odds.mean)


@pytest.mark.parametrize("seed", range(10))
def test_a_bonus_changes_the_hits_of_a_roll_and_not_its_faces(seed):
    bonuses = (5, 5, 1, 0, 0, -1, -2)
    roll = roll_of(mixed_odds(bonuses, "light", ss.Rules()), seed)
    assert (roll.faces, roll.hits) == (ss.roll(7, seed=seed).faces, scored(roll.faces, bonuses, 1, 4, 1))


@pytest.mark.parametrize(("hit_on", "fumble_on"), [(2, 1), (3, 2), (6, 0), (6, 3)])
def test_a_roll_hits_and_fumbles_as_the_rules_say(hit_on, fumble_on):
    roll = ss.roll(60, seed=1, rules=ss.Rules(hit_on=hit_on, fumble_on=fumble_on))
    assert roll.hits == sum(face >= hit_on for face in roll.faces)
    assert roll.fumbles_left == sum(face <= fumble_on for face in roll.faces)


def test_a_report_says_which_dice_have_which_bonus():
    odds = mixed_odds((1, 0, 1, -1), "none", ss.Rules())
    assert "4d6 (2 at +1 and 1 at -1)" in str(odds) and "[custom]" in str(odds)
    assert "4d6 (dont 2 à +1 et 1 à -1)" in odds.explain(lang="fr")
    assert "rolled 3+1 4 5+1 6-1, for 4 hits" in str(roll_of(odds, 1))
    assert "soit 4 touches, sans maladresse" in roll_of(odds, 1).explain(lang="fr")
    assert record(odds)["bonuses"] == [1, 0, 1, -1] and "bonuses" not in record(ss.odds(4))


@pytest.mark.parametrize("cover", WORTH)
def test_icepool_agrees_on_twelve_dice(cover):
    theirs = (12 @ icepool.Die([-WORTH[cover], 0, 0, 1, 1, 1])).map(lambda hits: max(0, hits))
    ours = ss.odds(12, cover=cover)
    assert (ours.mean, ours.at_least(3)) == (theirs.mean(), theirs.probability(">=", 3))


@pytest.mark.parametrize("seed", range(20))
def test_the_defender_spends_the_fewest_fumbles_that_remove_the_most_hits(seed):
    roll = ss.roll(8, cover="heavy", seed=seed)
    hits, fumbles = sum(face >= 4 for face in roll.faces), roll.faces.count(1)
    left, spent = min((max(0, hits - 2 * spent), spent) for spent in range(fumbles + 1))
    assert (roll.hits, roll.fumbles_left) == (left, fumbles - spent)
    unspent = ss.roll(8, cover="heavy", seed=seed, spend=0)
    assert (unspent.faces, unspent.hits, unspent.fumbles_left) == (roll.faces, hits, fumbles)


def test_only_fumbles_that_were_rolled_can_be_spent():
    with pytest.raises(ss.RuleError, match="spend 7 fumbles"):
        ss.roll(6, cover="light", seed=1, spend=7)


def test_only_a_target_in_cover_spends_fumbles():
    assert ss.roll(12, cover="light", seed=1, spend=1).fumbles_spent == 1
    assert ss.roll(12, seed=1, spend=1, rules=ss.Rules(cover={"none": 1})).fumbles_spent == 1
    assert ss.roll(12, cover="light", seed=1, spend=1, rules=ss.Rules(cover={"light": 0})).fumbles_spent == 1
    with pytest.raises(ss.RuleError, match="in cover"):
        ss.roll(12, seed=1, spend=1)


def test_odds_know_their_dice_and_are_equal_only_if_their_chances_are():
    assert [ss.odds(dice).dice for dice in (0, 1, 6)] == [0, 1, 6]
    assert ss.odds(1) == ss.odds(1, cover="light") and ss.odds(2) != ss.odds(2, cover="light") != 2


def test_dice_that_are_made_without_bonuses_have_none():
    odds, roll = ss.odds(2), ss.roll(2, seed=1)
    assert ss.Odds(odds.chances, "none", odds.rules).bonuses == (0, 0)
    assert ss.Roll(roll.faces, "none", roll.hits_rolled, 0, roll.fumbles_left, roll.hits) == roll


@pytest.mark.parametrize("dice", [-1, 2.5, True, 501, "many", None])
def test_bad_numbers_of_dice(dice):
    with pytest.raises(ss.ScenarioError, match="dice"):
        ss.odds(dice)
