from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

import samurai_sim as ss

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


@pytest.mark.parametrize("dice", [-1, 2.5, True, 501, "many", None])
def test_bad_numbers_of_dice(dice):
    with pytest.raises(ss.ScenarioError, match="dice"):
        ss.odds(dice)
