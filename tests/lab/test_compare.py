import json
from pathlib import Path

import pytest
from matplotlib.text import Text

import samurai_sim as ss
from samurai_sim.figures import export
from samurai_sim.views.comparison import still_in_force

RELEASED = [
    "sight=any", "sight=whole", "corridor_margin=0.5", "corridor_margin=0", "corridor_test=centre",
    "corridor_test=whole", "range_from=formation", "support_from=base",
]  # fmt: skip
NEWER = [
    "range_to=corridor", "sight_from=front", "support_in_range=false", "larger_target_test=more_than",
    "friends_block=true",
]  # fmt: skip


def compare(scenario, **variants):
    return ss.compare(scenario, "Shot", variants=variants)


def test_without_variants_the_labels_are_those_of_the_first_five_readings(book):
    assert list(ss.compare(book, "Shot").shots) == RELEASED


def test_all_adds_the_newer_wordings_and_leaves_out_those_in_force(book):
    assert set(ss.compare(book, "Shot", variants="all").shots) == {*RELEASED, *NEWER}
    labels = ss.compare(book.with_rules(friends_block=True), "Shot", variants="all").shots
    assert "friends_block=false" in labels and "friends_block=true" not in labels


def test_whole_rules_reset_the_built_in_values(book):
    comparison = compare(book.with_rules(weapons={"teppo": {"range": 5}}), book=ss.Rules())
    assert comparison.differing == ("book",)
    assert (comparison.now["Spears"].dice, comparison.shots["book"]["Spears"].dice) == (6, 4)


def test_whole_rules_keep_the_scenarios_own_entries_and_its_ud(book):
    army = {"ud": "4 cm", "weapons": {"canon": {"range": "40 cm"}}, "troops": {"canonnier": {"weapon": "canon"}}}
    table = book.with_rules(hit_on=5, **army).change("Shot", ranks="3 canonnier")
    rules = compare(table, book=ss.Rules()).shots["book"].scenario.rules
    assert (rules.hit_on, rules.ud, rules.weapons["canon"].range) == (4, "4 cm", 10)


def test_a_table_of_options_goes_on_top_of_the_scenarios(book):
    shot = compare(book.with_rules(hit_on=5), loose={"sight": "any"}).shots["loose"]
    assert (shot.scenario.rules.hit_on, shot.scenario.rules.sight) == (5, "any")


def test_changed_odds_are_shown_but_are_not_differing(book):
    comparison = compare(book, harder={"hit_on": 5}, idle={"fumble_on": 2})
    assert (comparison.differing, comparison.changed) == ((), ("harder",))
    assert "Horse: the mean hits go from 3 to 2." in str(comparison) and "1 of 2" in str(comparison)
    assert str(comparison).count("No change") == 1
    assert "passe de 3 à 2" in comparison.explain(lang="fr")


def test_odds_that_change_about_the_same_mean_are_shown(book):
    mixed = book.change("Shot", ranks="1 ashigaru_teppo, 1 samurai_teppo")
    bonuses = {"troops": {"ashigaru_teppo": {"bonus": -1}, "samurai_teppo": {"bonus": 1}}}
    assert "the mean hits stay at 1" in str(compare(mixed, mixed=bonuses))


def test_fewer_dice_need_no_line_about_the_odds_unless_each_die_changes_too(book):
    shorter = {"weapons": {"teppo": {"range": 2}}}
    assert "mean hits" not in str(compare(book, short=shorter))
    assert "mean hits go from 3 to 1.33" in str(compare(book, short=shorter | {"hit_on": 5}))


def test_a_variant_may_hold_own_functions(book):
    def blind(case):
        """Nobody sees cavalry."""
        return case.usual and case.target.name != "Horse"

    comparison = compare(book, blind={"own": {"sight": blind}}, whole=ss.Rules(own={"sight": blind}))
    assert comparison.differing == ("blind", "whole")
    assert comparison.shots["blind"].priority == comparison.shots["whole"].priority == ("Spears",)


def test_every_variant_is_ruled_under_the_order(book):
    comparison = ss.compare(ss.example("free_choice"), "Shot", variants={"same": {}}, order="shoot")
    assert comparison.shots["same"].order == comparison.now.order == "shoot" and not comparison.changed


@pytest.mark.parametrize(
    ("variants", "told"),
    [("everything", '"all"'), (["sight"], '"all"'), ({"mine": {"sihgt": "any"}}, "mine.sihgt"), ({"mine": 3}, "mine")],
)
def test_bad_variants_are_named(book, variants, told):
    with pytest.raises(ss.ScenarioError, match=told):
        ss.compare(book, "Shot", variants=variants)


def test_the_command_takes_all_settings_and_files(cli):
    Path("blind.py").write_text("def sight(case):\n    return False\n")
    Path("hard.toml").write_text("hit_on = 5\n")
    flags = ["--variant", "all", "--variant", "blind.py", "--variant", "hard.toml", "--variant", "hit_on=3"]
    status, out, _ = cli("compare", "rulebook_example", *flags, "--json")
    answer = json.loads(out)
    assert status == 0 and len(answer["shots"]) == len(RELEASED + NEWER) + 3
    assert "blind.py" in answer["differing"] and {"hard.toml", "hit_on=3"} == {*answer["changed"]} - {
        *answer["differing"]
    }


@pytest.fixture
def new_rules():
    """The new file has two lines that the old one lacks, and spells the others differently."""
    Path("new.toml").write_text(
        'hit_on = 4\nud = "4 cm"\n[weapons]\nteppo = {range = "20 cm", dice = 1}\n"Long bow" = {range = 8}\n'
    )
    Path("old.toml").write_text('ud = "40 mm"\n[weapons]\nTeppo = {dice = 1}\nlongbow = {range = 7}\n')
    return "--rules", "new.toml"


def test_a_rules_file_names_the_stated_values_that_it_leaves_in_force(cli, new_rules, monkeypatch):
    command = ["compare", "rulebook_example", *new_rules, "--variant", "old.toml"]
    monkeypatch.setattr(export, "write", lambda figures, *rest: drawn.extend(figures) or [])
    drawn, named = [], "does not state: hit_on=4, weapons.teppo.range=20 cm."
    _, out, _ = cli(*command, "-o", "both.png")
    assert "No change." in out and named in out
    assert named in " ".join(" ".join(text.get_text() for text in drawn[0].findobj(Text)).split())
    assert "laisse en vigueur" in cli(*command, "--lang", "fr")[1]
    _, out, _ = cli(*command, "--variant", "new.toml", "--variant", "hit_on=5", "--json")
    left = {"old.toml": {"hit_on": 4, "weapons.teppo.range": "20 cm"}, "new.toml": {}}
    assert json.loads(out)["left_in_force"] == left


def test_a_list_of_values_that_is_cut_short_counts_the_rest():
    first, rest = still_in_force({"hit_on": 5, "sight": "any", "max_bases": 9}, most=1)
    assert first.endswith(": hit_on=5.") and rest.startswith("And 2 more values")


@pytest.mark.parametrize("variant", ["new.toml", "hit_on=5", "all"])
def test_other_variants_say_nothing_of_what_is_in_force(cli, new_rules, variant):
    status, out, _ = cli("compare", "rulebook_example", *new_rules, "--variant", variant)
    assert status == 0 and "in force" not in out


def test_a_hunt_names_what_its_variants_together_leave_in_force(cli, new_rules):
    _, _, err = cli("hunt", "differs", *new_rules, "--variant", "old.toml", "--variant", "Hit on=4", "--tries", 1)
    assert "does not state: weapons.teppo.range=20 cm." in err


@pytest.mark.parametrize("command", [["compare", "rulebook_example"], ["hunt", "differs"]])
def test_a_faulty_variant_is_blamed_on_its_flag(cli, command):
    status, _, err = cli(*command, "--variant", "hit_on=9")
    assert status == 2 and err.startswith("--variant: hit_on: cannot use 9")
