"""Special rules and decisions as they are stated: in Python, in files and in flags."""

import pickle
from pathlib import Path

import pytest

import samurai_sim as ss

LONG = {"when": {"distance": {"more_than": 4}}, "only": "yumi", "then": {"bonus": -1}}


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        ({"when": {"target_in_mele": True}}, 'mean "target_in_melee"'),
        ({"when": {"target_has": "samurai_cavalery"}}, 'mean "samurai_cavalry"'),
        ({"when": {"attacker_in": ["fort", "forrest"]}}, 'mean "forest"'),
        ({"when": {"across": "open"}}, "kind of terrain"),
        ({"when": {"from": "flanks"}}, 'mean "flank"'),
        ({"when": {"order": "shot"}}, 'mean "shoot"'),
        ({"when": {"target_has": []}}, "list is empty"),
        ({"when": {"distance": 2}}, "at_most = 2"),
        ({"when": {"distance": {}}}, "at_most = 2"),
        ({"when": {"distance": {"more_than": 4, "at_most": 4}}}, "could never be true"),
        ({"when": {"distance": {"less_than": 0}}}, "could never be true"),
        ({"unless": {"target_bases": {"more_than": 3, "less_than": 4}}}, "could never be true"),
        ({"when": {"round": {"at_most": 1}}}, "for a melee alone"),
        ({"during": "melee", "then": {"range": 1}}, "for shooting alone"),
        ({"during": "melee", "when": {"order": "shoot"}}, "for shooting alone"),
        ({"only": "yumi", "then": {"bonus": 1, "dice": 1}}, "cannot limit `dice`"),
        ({"then": {}}, "has no effect"),
        ({"then": {"dice_times": -1}}, "from 0"),
        ({"bonus": 1}, "belongs under `then`"),
        ({"then": {"distance": 1}}, "belongs under `when`"),
        ({"alors": {}}, 'mean "then"'),
    ],
)
def test_no_rule_is_silent(rule, told):
    with pytest.raises(ss.ScenarioError, match=told):
        ss.Rules(special={"Mine": {"then": {"bonus": 1}} | rule})


def test_bounds_that_meet_in_one_value_are_met(book):
    s = book.with_rules(special={"A": {"when": {"distance": {"at_least": 3, "at_most": 3}}, "then": {"dice": 1}}})
    assert [each.dice for each in ss.shoot(s, "Shot")] == [7, 4]


def test_layers_merge_key_by_key_and_none_takes_back(book):
    s = book.with_rules(special={"Long bowshot": LONG})
    s = s.with_rules(special={"long_bowshot": {"when": {"distance": {"at_most": "32 cm"}}}}, ud="4 cm")
    assert s.rules.special["Long bowshot"].when == {"distance": {"more_than": 4, "at_most": 8}}
    assert s.rules.mark("special.Long bowshot.then.bonus") == "custom" and pickle.loads(pickle.dumps(s)) == s
    assert s.with_rules(special={"Long bowshot": {"when": None}}).rules.special["Long bowshot"].when == {}
    assert ss.Rules(ud="4 cm", special=s.rules.special) == s.rules
    assert s.with_rules(special={"Long bowshot": None}, ud=None) == book
    with pytest.raises(ss.ScenarioError, match='mean "Long bowshot"'):
        s.with_rules(special={"Long bowshoot": {"on": False}})


def test_french_words_and_a_troop_of_a_later_layer(book):
    typed = {
        "when": {"target_has": ["À cheval", "Moine"], "attacker_in": "Forêt", "from": "dos"},
        "then": {"cover": "léger"},
    }
    rules = ss.Rules(special={"A": typed}, troops={"Moine": {"move": 5}})
    assert rules.special["A"].when == {
        "target_has": ("mounted", "moine"),
        "attacker_in": ("forest",),
        "from": ("rear",),
    }


def test_they_are_saved_and_a_files_comments_stay(book):
    s = book.with_rules(special={'No. 1 "long"': LONG | {"text": "Two\nlines"}}, decided={"sight": "String."})
    s.save("a.toml")
    assert ss.load("a.toml") == s
    Path("b.toml").write_text('[rules.special."Far"]  # mine\nthen = { range = 2 }  # for now\n', "utf-8")
    ss.load("b.toml").with_rules(special={"Far": {"then": {"range": 3}, "on": False}}).save("b.toml")
    assert (
        Path("b.toml").read_text("utf-8").count("#") == 2 and ss.load("b.toml").rules.special["Far"].then["range"] == 3
    )


def test_flags_studies_and_changes_reach_into_them(cli, book):
    (s := book.with_rules(special={"No. 1": {"then": {"dice": 1}}})).save("a.toml")
    assert "8d6" in cli("shoot", "a.toml", "Shot", "--set", 'special."No. 1".then.dice=2')[1]
    found = ss.study(s, {'special."No. 1".on': [True, False]}, measure=lambda s: ss.shoot(s, "Shot")["Horse"].dice)
    assert [row["value"] for row in found.rows] == [7, 6]
    s.with_rules(special={"No. 1": {"on": False}}).save("b.toml")
    changes = ss.changes("b.toml", since="a.toml")
    assert changes.rules == {"special.No. 1.on": (True, False)} and "The attacker rolls 1 more die." in str(changes)


def test_a_decision_changes_no_ruling_and_its_key_is_a_questions(book):
    assert ss.shoot(book.with_rules(decided={"sight": "Why"}), "Shot").outcome == ss.shoot(book, "Shot").outcome
    with pytest.raises(ss.ScenarioError, match='mean "sight"'):
        ss.Rules(decided={"site": "Why"})


@pytest.mark.parametrize("angle", [-5, 81, "90°"])
def test_the_corridors_angle_has_its_limits(angle):
    with pytest.raises(ss.ScenarioError, match="from 0 to 80"):
        ss.Rules(corridor_angle=angle)
