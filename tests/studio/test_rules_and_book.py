"""Special rules from menus, the open questions, and the book, with no browser."""

import base64
import html
import json
import re
from pathlib import Path

import pytest
from pages import Page

import samurai_sim as ss
from samurai_sim.editing.open_game import OpenGame
from samurai_sim.model.questions import OPEN_QUESTIONS, STARTERS
from samurai_sim.model.rules import WORDINGS
from samurai_sim.model.special import PARTS
from samurai_sim.studio.game_session import GameSession
from samurai_sim.views.prose import Prose
from samurai_sim.views.questions import answer_in, illustrations, ours_to_state
from samurai_sim.words.reasons import overriding

RULES, A, B = (Path("game", f"{name}.toml") for name in ("rules", "a", "b"))
BOW = "Long bowshot"


@pytest.fixture
def game(book):
    RULES.parent.mkdir()
    RULES.write_text("# Our rules\nhit_on = 4  # as tested\n")
    for path in (A, B):
        book.replace(title=path.stem.upper(), rules_file=RULES).save(path)


def opened(name="a.toml", **options):
    page = Page(GameSession(OpenGame(RULES.parent), run=lambda work: work(), **options))
    page.send("go", name=name)
    return page


def did(page, do, **arguments):
    assert "error" not in page.send(do, **arguments), page.reply["error"]


def saved(page, path=B):
    did(page, "save")
    return ss.load(path).rules


def test_a_rule_is_built_in_the_games_file_and_each_change_is_one_step(game):
    did(page := opened(), "add_special", start="long_bowshot")
    did(page, "set_special", name=BOW, keys=["when", "distance", "more_than"], value="2,5")
    did(page, "set_special_bound", name=BOW, keys=["when", "distance"], old="more_than", value="at_least")
    did(page, "set_special_word", name=BOW, keys=["only"], place=1, value="teppo")
    did(page, "add_special_part", name=BOW, part="unless", value="target_has")
    did(page, "rename_special", name=BOW, value="Far. Away")
    told = "When the distance is at least 2.5 UD, each die of yumi and teppo bases gets −1, unless the target has"
    assert told in page.text("rules") and "4d6 (-1 each)" in page.text("ruling")
    assert saved(page).special["Far. Away"].when == {"distance": {"at_least": 2.5}}
    assert RULES.read_text("utf-8").count("#") == 2 and "special" not in A.read_text()
    for _ in range(6):
        did(page, "undo")
    assert not saved(page).special


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_starter_and_every_entry_of_the_menus_makes_a_rule(game, lang):
    page = opened(lang=lang)
    for start in (*STARTERS, "blank", "blank"):
        did(page, "add_special", start=start)
    name = next(iter(saved(page).special))
    did(page, "remove_special", name=name)
    did(page, "add_special", start="blank")
    name = "My rule 3" if lang == "en" else "Ma règle 3"
    for part, key in ((part, key) for part, terms in PARTS.items() for key in terms if key != "round"):
        did(page, "add_special_part", name=name, part=part, value=key)
    assert len(saved(page).special) == len(STARTERS) + 2 and len(saved(page).special[name].then) == len(PARTS["then"])


def test_what_would_make_a_rule_silent_is_refused_in_the_forms_words(game):
    did(page := opened(), "add_special", start="long_bowshot")
    for do, arguments, told in (
        ("set_special", {"keys": ["during"], "value": "melee"}, '"The distance is" is for shooting alone'),
        ("add_special_part", {"part": "then", "value": "forbid"}, "cannot be limited to some bases"),
        ("remove_special_part", {"keys": ["then", "bonus"]}, "needs an effect"),
        ("set_special", {"keys": ["then", "bonus"], "value": "lots"}, "whole number"),
        ("set_special", {"keys": ["then", "dice"], "value": "1"}, "changed elsewhere"),
    ):
        assert told in page.send(do, name=BOW, **arguments)["error"]
    assert (
        page.session.game.tables["a.toml"].editor.scenario.rules.special
        == ss.Rules(special={BOW: STARTERS["long_bowshot"]}).special
    )


def test_one_table_switches_a_shared_rule_off_and_then_it_cannot_go_from_under_it(game):
    did(page := opened(), "add_special", start="long_bowshot")
    did(page, "set_here_only", value=True)
    did(page, "set_special", name=BOW, keys=["on"], value=False)
    assert "switch the rule off" in page.send("remove_special", name=BOW)["error"]
    assert saved(page).special[BOW].on and not ss.load(A).rules.special[BOW].on
    page.send("go", name="b.toml")
    assert "A" in page.send("remove_special", name=BOW)["error"] and BOW in saved(page).special


@pytest.mark.parametrize("new", ["Averse d'été", "PLUIE"])
def test_renaming_keeps_a_rules_comments_and_one_tables_exception_its_own(game, new):
    RULES.write_text(
        text
        := "# La Pluie.\n[special.Pluie]  # wet\nthen.bonus = -1  # at least\n[special.Pluie.when]\norder = 'shoot'\n"
    )
    did(page := opened(), "set_here_only", value=True)
    did(page, "set_special", name="Pluie", keys=["on"], value=False)
    did(page, "set_here_only", value=False)
    did(page, "rename_special", name="Pluie", value=new)
    assert saved(page).special[new].on and not ss.load(A).rules.special[new].on
    assert RULES.read_text("utf-8").replace('"', "") == text.replace("l.Pluie", f"l.{new}")
    page.press("Back to the game's rule")
    assert saved(page, A).special[new].on and "special" not in A.read_text("utf-8")


def test_a_troop_that_a_rule_names_stays_and_a_rule_that_cannot_act_says_so(game):
    RULES.write_text("troops.Monk.move = 5\nspecial.Zeal = { only = 'Monk', then.range = 1 }\n")
    assert '"Zeal"' in (page := opened()).send("remove_entry", table="troops", name="Monk")["error"]
    assert all("none of those bases has a weapon" in page.text(part) for part in ("rules", "ruling"))
    assert "from 0 to 80" in page.send("set_rule", path=["corridor_angle"], value="90")["error"]


def test_a_decision_is_never_given_as_the_opposite_of_the_rules(game):
    did(page := opened(), "decide", question="into_melee", answer="forbidden", reason="Too risky.")
    asked = {"name": "No shooting into a melee", "part": "unless", "value": "attacker_has"}
    assert "reason for another answer" in page.send("add_special_part", **asked)["message"]
    assert answer_in(page.session.game.tables["a.toml"].editor.scenario.rules, "into_melee") is None
    did(page, "decide", question="into_melee", answer="allowed")
    assert not saved(page).special[asked["name"]].on
    assert "clear it" in page.send("decide", question="flush", answer="ours", reason="Mine.")["error"]
    assert ("bases", "mounted") in [each.path for each in ours_to_state(ss.Rules())]


def test_no_edit_of_the_game_turns_another_tables_own_lines_into_another_rule(game):
    RULES.write_text("special.Flank = { when.from = 'flank', then.dice = 1 }\n")
    own = {"Flank": {"then": {"dice": 2}}, "Enfilade": {"then": {"bonus": 1}}}
    ss.load(B).with_rules(special=own).save(B)
    before, page = ss.load(B).rules.special, opened()
    for do, arguments in (
        ("rename_special", {"name": "Flank", "value": "Side"}),
        ("remove_special", {"name": "Flank"}),
        ("move_value", {"address": ["rules", "special", "flank"]}),
    ):
        assert 'changed for one table only in "B"' in page.send(do, **arguments)["error"]
    did(page, "add_special", start="enfilade")
    assert "rule of its own" in page.send("rename_special", name="Enfilade 2", value="enfilade")["error"]
    page.send("poll")
    did(page, "set_title", value="A")
    assert {name: rule for name, rule in saved(page).special.items() if name != "Enfilade 2"} == before


def test_a_rule_is_compared_and_stands_for_the_chosen_target(game):
    did(page := opened(), "add_special", start="long_bowshot")
    page.drag([10, 6.75], [10, 6.75])
    assert "Long bowshot  does not hold. It needs that the distance is more than 4 UD." in page.text("ruling")
    did(page, "compare_special", name=BOW)
    assert all(each in page.text("desk") for each in ("Without", "With", "a.toml", "b.toml", "1.33"))
    page.send("dismiss")
    assert not page.reply["state"]["sheet"]


def test_the_questions_are_settled_from_the_games_page(game):
    page = opened(None)
    page.press("Open questions (23 left)")
    assert "23 of 23 still open" in page.text("desk") and "teppo, Range" in json.dumps(page.parts["desk"])
    did(page, "set_here_only", value=True)
    did(page, "decide", question="corridor_test", answer="centre", reason="Easier.")
    assert "2. When is terrain between" in page.text("desk")
    did(page, "decide", question="sight", answer="centre")
    did(page, "decide", question="into_melee", answer="forbidden")
    assert "will not follow" in page.send("decide", question="flush", answer="own", reason="Out.")["message"]
    assert "write your answer" in page.send("decide", question="nearest", answer="own")["error"].lower()
    did(page, "keep_our_value", path=["weapons", "teppo", "range"])
    rules = saved(page)
    assert rules.decided == {"corridor_test": "Easier.", "sight": "", "into_melee": "", "flush": "Out."}
    assert (rules.corridor_test, rules.mark("sight"), rules.mark("weapons.teppo.range")) == (
        "centre",
        "custom",
        "custom",
    )
    did(page, "decide", question="into_melee", answer="allowed")
    assert (answer_in(rules, "into_melee"), answer_in(saved(page), "into_melee")) == ("forbidden", "allowed")
    page.send("go")
    assert not page.send("go", name="a.toml")["state"]["sheet"]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_each_answer_rules_otherwise_on_its_table_and_ours_is_first(game, lang):
    page = opened(lang=lang)
    for key, asked in OPEN_QUESTIONS.items():
        did(page, "open_questions", question=key)
        assert answer_in(ss.Rules(), key) == next(iter(asked.answers))
        if asked.has_a_switch:
            assert len({str(shot.outcome) for _, shot in illustrations(key)}) == len(asked.answers)
    assert WORDINGS.keys() <= OPEN_QUESTIONS.keys()
    assert (counts := [each.changes for each in OPEN_QUESTIONS.values()]) == sorted(counts, reverse=True)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_wording_has_its_own_sentence_and_only_ours_are_marked(lang):
    def lines(**options):
        with overriding(lang):
            return {line for lines in Prose(ss.Rules(**options)).sections().values() for line in lines}

    ours = lines()
    for option, value in [(option, value) for option, values in WORDINGS.items() for value in values[1:]] + [
        *[("corridor_angle", 20), ("hit_on", 7), ("fumble_on", 0), ("fumble_on", 2), ("corridor_margin", 2)]
    ]:
        assert (new := lines(**{option: value}) - ours) and not any(line.mark for line in new)
    assert [line.mark for line in ours - lines(decided={"flush": ""})] == ["reading"]


def words_of(page):
    return html.unescape(re.sub("<[^>]+>", "", page.split("</style>")[1]))


def test_the_book_has_the_rules_decisions_cases_and_diagrams(game, cli):
    RULES.write_text(
        'hit_on = 5\nweapons.yumi.range = 7\ndecided.sight = "<b>String</b>"\ndecided.flush = "Always out."\n'
        'special."<i>" = { when = { target_in_melee = true }, then = { forbid = true }, text = "Hold fire & wait." }\n'
        "special.Off = { on = false, then = { dice = 1 } }\n"
    )
    ss.load(B).with_rules(hit_on=4).save(B)
    Path("game/c.toml").write_text('rules_file = "rules.toml"\ntitel = 1')
    status, _, warned = cli("book", "game", "-o", "book.html")
    words = words_of(page := Path("book.html").read_text("utf-8"))
    assert (
        status == 0 and 'Case 1 of "A" is broken' in warned and "c.toml is left out" in warned and '"B"' not in warned
    )
    for told in (
        *("A die hits on 5 or more, counting any bonus.A face", "teppo4 UD [house]", "yumi7 UD1", "Why: <b>String</b>"),
        *("Hold fire & wait.", "do not follow this answer", "This case is broken", "On this table only: A die hits"),
    ):
        assert told in words
    assert "<b>" not in page and "<i>" not in page and "Off" not in words and "<script" not in page
    assert (page.count("data:image/png"), page.count("data:image/svg+xml;base64")) == (2, 4)
    assert base64.b64decode(opened(None).press("Download the book")["download"]["base64"]).decode() == page


@pytest.mark.parametrize(
    ("given", "told"), [("game/rules.toml", "rules"), ("nowhere", "nowhere"), ("empty", "no scenario")]
)
def test_a_book_of_nothing_is_refused(game, cli, given, told):
    Path("empty").mkdir()
    status, _, error = cli("book", given, "-o", "book.html")
    assert status and told in error.lower() and not Path("book.html").exists()
