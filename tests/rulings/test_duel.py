"""A duel's chances: worked by hand, and against games that are played out."""

import json

import numpy as np
import pytest
from tables import blue, box, red, table

import samurai_sim as ss

YARI, YUMI = red((10, 3), "1 ashigaru_yari", "Yari"), blue((10, 10), "1 ashigaru_yumi", "Yumi")


def chances(duel):
    return pytest.approx((*duel.wins.values(), duel.draw), abs=1e-12)


def test_one_yari_charges_one_yumi():
    duel = ss.duel(table(YARI, YUMI, hits_per_base=1, troops={"ashigaru_yari": {"cost": 6}}), "Yari", "Yumi")
    assert chances(duel) == (1 / 6, 2 / 3, 1 / 6) and dict(duel.standing) == pytest.approx(
        {"Yari": 1 / 6, "Yumi": 2 / 3}
    )
    assert dict(duel.points_lost) == {"Yari": pytest.approx(5), "Yumi": None}


def test_the_one_that_shoots_first_wins_two_in_three():
    s = table(red((10, 5), "1 ashigaru_yumi"), YUMI, hits_per_base=1)
    assert chances(ss.duel(s, "Shot", "Yumi", tactic="shoot")) == (2 / 3, 1 / 3, 0)


def test_hits_that_are_carried_count_and_rounds_start_from_one_in_contact():
    """In round 1 the yari cannot miss but on a 1. Afterwards it rolls nothing."""
    rules = {
        "Impact": {
            "during": "melee",
            "when": {"attacker_has": "ashigaru_yari", "round": {"at_most": 1}},
            "then": {"bonus": 5},
        },
        "Spent": {
            "during": "melee",
            "when": {"attacker_has": "ashigaru_yari", "round": {"at_least": 2}},
            "then": {"dice": -1},
        },
    }
    s = table(YARI, YUMI, hits_per_base=2, special=rules).change("Yari", at=(10, 10), hits=1).change("Yumi", hits=1)
    assert chances(ss.duel(s, "Yari", "Yumi")) == (5 / 12, 1 / 6, 5 / 12)


def test_it_is_a_draw_when_nothing_can_change():
    s = table(YARI, YUMI, box(0, 4, 24, 8), hits_per_base=1)
    duel = ss.duel(s, "Yari", "Yumi", order="run")
    assert chances(duel) == (0, 0, 1) and not duel.game(seed=1).events and "neither can harm" in str(duel)


def test_an_attacker_that_a_third_formation_holds_never_fights_it():
    s = table(YARI, YUMI.changed({"at": (10, 7)}), blue((10, 3), "1 ashigaru_yari", "Third"), hits_per_base=1)
    assert chances(ss.duel(s.with_rules(friends_block=False), "Yari", "Yumi")) == (0, 1, 0)


def test_it_says_why_an_attacker_never_arrives():
    s = table(YARI, YUMI, box(0, 0, 24, 5), hits_per_base=1)
    assert "cannot advance: Yari starts inside Wood" in str(ss.duel(s, "Yari", "Yumi", order="run"))
    s = table(YARI, YUMI, hits_per_base=1)
    held = ss.duel(s.add(blue((10, 6), "1 ashigaru_yari", "Third")), "Yari", "Yumi")
    assert "stops short, after 1 move: Yari is in contact with Third" in str(held)
    assert "The attacker" not in str(ss.duel(s, "Yari", "Yumi"))


def test_without_hits_per_base_the_error_says_what_to_state():
    with pytest.raises(ss.SamuraiError, match="State hits_per_base"):
        ss.duel(table(YARI, YUMI), "Yari", "Yumi")


def test_an_own_function_that_reads_the_hits_is_asked_again_at_each():
    def wounded_hold_their_fire(case):
        return 0 if case.shooter.hits else case.usual

    s = table(red((10, 5), "1 ashigaru_yumi"), YUMI, hits_per_base=2)
    plain, own = (
        ss.duel(each, "Shot", "Yumi", tactic="shoot")
        for each in (s, s.with_rules(own={"dice": wounded_hold_their_fire}))
    )
    assert own.wins["Yumi"] != pytest.approx(plain.wins["Yumi"])


@pytest.mark.parametrize("tactic", ["charge", "shoot"])
def test_the_chances_agree_with_games_that_are_played_step_by_step(tactic):
    rules = {
        "Few": {
            "during": "melee",
            "when": {"target_bases": {"at_most": 1}, "round": {"more_than": 1}},
            "then": {"dice": 1},
        }
    }
    things = (
        red((10, 2), ["2 ashigaru_teppo", "1 samurai_yumi"]),
        blue((10, 10), ["2 ashigaru_teppo"], "Guns"),
        box(7, 9, 13, 14),
    )
    duel = ss.duel(table(*things, hits_per_base=2, special=rules), "Shot", "Guns", tactic=tactic)
    dice, games = np.random.default_rng(1), 300
    ends = [duel.game(dice).scenario for _ in range(games)]
    for name, other in (("Shot", "Guns"), ("Guns", "Shot")):
        won, left = np.mean(
            [(name in end and other not in end, end.standing(name) if name in end else 0) for end in ends], axis=0
        )
        assert 0.1 < duel.wins[name] < 0.9 and abs(won - duel.wins[name]) < 3.5 * 0.5 / games**0.5
        assert abs(left - duel.standing[name]) < 3.5 * 1.3 / games**0.5


def test_the_commands(cli):
    duel = ss.duel(ss.example("three_turns"), "Horse", "Gunners")
    found = json.loads(cli("duel", "three_turns", "Horse", "Gunners", "--seed", "1", "--json")[1])
    assert found["wins"] == duel.wins and found["game"]["hits"] == duel.game(1).hits
    study = "study", "three_turns", "--duel", "Horse", "Gunners", "--vary", "hits_per_base=[1, 2]"
    assert json.loads(cli(*study, "--json")[1])["rows"][1]["value"] == pytest.approx(duel.wins["Horse"])
    assert "Chance that Horse win" in (text := cli(*study, "-o", "study.svg")[1]) and "teppo range 4 UD [house]" in text
    status, _, error = cli("study", "rulebook_example", "--duel", "Horse", "Shot")
    assert status == 2 and "State hits_per_base" in error
