"""The rules as a value: layers, marks, the designer's army and their own functions."""

import pytest
from tables import blue, box, red, table

import samurai_sim as ss


def test_rules_merge_at_every_depth_and_keep_their_marks(book):
    rules = book.with_rules(weapons={"yumi": {"range": 7}}).with_rules(weapons={"teppo": {"support": True}}).rules
    assert rules == ss.Rules(weapons={"yumi": {"range": 7}, "teppo": {"support": True}})
    keys = ("weapons.yumi.range", "weapons.teppo.range", "weapons.yumi.support", "sight", "orders.run.moves")
    assert [rules.mark(key) for key in keys] == ["custom", "house", "book", "reading", "book"]


def test_a_stated_value_is_the_designers_even_if_it_equals_ours_unless_it_is_the_books():
    rules = ss.Rules(hit_on=4, sight="centre", max_bases=12, bases={"foot": (0.75, 0.75)}).changed({"fumble_on": 1})
    keys = ("hit_on", "sight", "fumble_on", "max_bases", "troops.samurai_yari.base", "troops.samurai_cavalry.base")
    assert [rules.mark(key) for key in keys] == ["custom", "custom", "custom", "book", "custom", "house"]
    assert rules == ss.Rules() and hash(rules) == hash(ss.Rules())


def test_what_an_added_troop_leaves_out_is_still_our_placeholder():
    rules = ss.Rules(troops={"monk": {"move": 4}})
    assert [rules.mark(f"troops.monk.{key}") for key in ("move", "base", "weapon")] == ["custom", "house", "custom"]


def test_equal_rules_do_not_share_their_marks(book):
    assert "hit on 4+ [custom]" in str(ss.shoot(book.with_rules(hit_on=4), "Shot"))
    assert "hit on 4+ [house]" in str(ss.shoot(book, "Shot"))


def test_labels_keep_their_accents():
    troops = {"Porte-étendard": {}, "taisho": {"label": "Général"}}
    scenario = table(
        red((3, 3), "1 porte_etendard, 1 taisho"),
        box(8, 8, 14, 14, kind="riziere"),
        troops=troops,
        terrain={"rizière": {}},
    ).with_rules(troops={"porte etendard": {"move": 3}})
    assert scenario.rules.troops["porte_etendard"].label == "Porte-étendard"
    assert "1 Porte-étendard, 1 Général" in str(scenario) and "rizière" in str(scenario)
    assert not any(folded in str(scenario) + str(scenario.rules) for folded in ("riziere", "etendard"))


def test_a_misspelt_entry_is_judged_by_the_released_keys_alone():
    assert ss.Rules(weapons={"teppo2": {"range": 5, "support": False}}).weapons["teppo2"].dice == 1
    with pytest.raises(ss.ScenarioError, match='Did you mean "teppo"'):
        ss.Rules(weapons={"teppo2": {"range": 5, "bonus": 1}})


def test_own_functions_merge_step_by_step_and_count_in_equality(book):
    def first(case):
        return case.usual

    both = book.with_rules(own={"sight": first}).with_rules(own={"dice": len})
    assert dict(both.rules.own) == {"sight": first, "dice": len} and both.rules.stated() == book.rules.stated()
    assert both.with_rules(own={"dice": None}).rules == ss.Rules(own={"sight": first}) != ss.Rules(own={"sight": len})
    assert both.with_rules(own={"dice": None, "sight": None}) == book


def test_a_whole_rules_as_a_variant_resets_ours_and_keeps_what_was_added():
    theirs = ss.Rules(ud="4 cm", hit_on=5, weapons={"teppo": {"range": 5}, "ozutsu": {"range": "36 cm"}})
    variant = ss.Rules(sight="any").as_variant_of(theirs)
    assert variant == ss.Rules(sight="any", ud="4 cm", weapons={"ozutsu": {"range": 9}})


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"weapons": {"tepo": {"range": 5}}}, 'Did you mean "teppo"'),
        ({"sigth": "any"}, 'Did you mean "sight"'),
        ({"hit_on": 1}, "both a fumble"),
        ({"troops": {"cannon": {"weapon": "ozutsu"}}}, "unknown weapon"),
        ({"corridor_margin": float("nan")}, "finite number"),
        ({"corridor_margin": True}, "finite number"),
        ({"weapons": {"teppo": {"portée": 5}}}, 'Did you mean "range"'),
        ({"armes": {}}, 'Did you mean "weapons"'),
        ({"weapons": {"teppo": {"bonus": 6}}}, "from -5 to 5"),
        ({"troops": {"taisho": {"symbol": "baner"}}}, 'Did you mean "banner"'),
        ({"troops": {"général": {"socle": 1}}}, 'troops.général.socle: .*Did you mean "base"'),
        ({"troops": {"archer monté": {"weapon": "arc"}}}, "troops.archer monté.weapon: unknown weapon"),
        ({"troops": {"archer monté": {"move": "9 cm"}}}, "troops.archer monté.move: "),
        ({"max_bases": "many"}, "a whole number"),
        ({"sight": len}, 'own={"sight": your_function}'),
        ({"dice": len}, 'own={"dice": your_function}'),
        ({"own": {"sigt": len}}, 'Did you mean "sight"'),
        ({"own": {"sight": "os.system"}}, "A file cannot hold one"),
    ],
)
def test_bad_rules(rules, message):
    with pytest.raises(ss.ScenarioError, match=message):
        ss.Rules(**rules)


def test_a_side_is_named_in_french():
    assert "camp bleu" in blue((1, 1)).explain(lang="fr")
