"""The studio on a whole game, with no browser."""

import json
import threading
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pages import Page

import samurai_sim as ss
from samurai_sim.cli.options import Flags
from samurai_sim.cli.studio import _apply, _is_game
from samurai_sim.editing.document import Document
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.history import History
from samurai_sim.editing.open_game import OpenGame
from samurai_sim.studio.game_actions import GameActions
from samurai_sim.studio.game_session import GameSession
from samurai_sim.studio.requests import actions_of
from samurai_sim.studio.session import Session
from samurai_sim.words.reasons import overriding

GAME = Path("game")
RULES, STYLE, A, B = (GAME / f"{name}.toml" for name in ("rules", "style", "a", "b"))
COMMENTED = "# Our rules\nhit_on = 4  # as tested\n\n[weapons.yumi]  # the long bow\nrange = 6\n"
TEPPO = ["weapons", "teppo", "range"]


def at_once(work):
    work()


def opened(name=None, run=at_once, **options):
    page = Page(GameSession(OpenGame(GAME), run=run, **options))
    if name:
        page.send("go", name=name)
    return page


def scenario(page):
    return page.session.game.tables[page.reply["state"]["file"]].editor.scenario


def files():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def game(book):
    GAME.mkdir()
    RULES.write_text(COMMENTED)
    STYLE.write_text("# Our colours\n")
    for path in (A, B):
        book.replace(title=path.stem.upper(), rules_file=RULES, style_file=STYLE).save(path)


@pytest.fixture
def page(game):
    return opened("a.toml")


@pytest.mark.parametrize(("lang", "rules"), [("en", "rules.toml"), ("fr", "regles.toml")])
def test_a_new_game_has_its_files_and_the_rulebooks_example(cli, lang, rules):
    with overriding(lang):
        page = opened()
    (example,) = (ss.load(path) for path in GAME.glob("*.toml") if path.name not in (rules, "style.toml"))
    assert (example.rules_file.name, example.style_file.name) == (rules, "style.toml")
    assert example.title in page.text("sheet") and "✓ 2" in page.text("sheet")
    assert cli("check", GAME, "--strict")[0] == 0


def test_what_is_a_game():
    Path("there").mkdir()
    assert [_is_game(each) for each in ("there", "new/", "new\\", "new", "new.toml")] == [True] * 3 + [False] * 2


def test_the_page_says_of_each_scenario_whether_its_cases_hold(game):
    page = opened()
    B.write_text(B.read_text().replace("Spears = 4", "Spears = 5", 1))
    (GAME / "c.toml").write_text("[[formation]]\nnmae = 1")
    page.send("poll")
    said = [each for each in ("2 cases hold", "1 case fails, of 2", "It does not load") if each in page.text("sheet")]
    assert len(said) == 3 and len(page.tags("src")) == 2 and "c.toml" in page.send("go", name="c.toml")["error"]


def test_a_shared_rule_goes_to_the_rules_file_with_its_comments_and_to_no_scenario(page):
    before = files()
    page.send("set_rule", path=TEPPO, value="5")
    page.send("set_rule", path=["weapons", "yumi", "range"], value="7")
    page.send("set_rule", path=["hit_on"], value="5")
    assert files() == before and scenario(page).rules.hit_on == 5 and "Not saved" in page.reply["state"]["title"]
    assert "rules.toml" in page.send("save")["message"]
    assert RULES.read_text() == COMMENTED.replace("4", "5").replace("6", "7").replace(
        "tested\n", "tested\nweapons.teppo = { range = 5 }\n"
    )
    assert A.read_bytes() == before["game/a.toml"] and ss.load(B).rules.weapons["teppo"].range == 5


@pytest.mark.parametrize(
    "text", ["", "format = 1", "[rules]\n# pasted\nsight = 'any'", "\ufeffweapons = { yumi = { range = 7 } }\r\n"]
)
def test_any_rules_file_takes_a_rule_and_gives_it_back(game, text):
    RULES.write_bytes(text.encode())
    page, rules = opened("a.toml"), ss.load(B).rules
    page.send("set_rule", path=TEPPO, value="5")
    page.send("add_entry", table="troops", name="Moine guerrier")
    page.send("save")
    assert (
        ss.load(B).rules
        == ss.load(A).rules
        == rules.changed({"weapons": {"teppo": {"range": 5}}, "troops": {"Moine guerrier": {}}})
    )
    page.send("reset_rule", path=TEPPO)
    page.send("remove_entry", table="troops", name="moine_guerrier")
    page.send("save")
    assert ss.load(B).rules == rules and "teppo" not in RULES.read_text("utf-8")


def test_this_table_only_and_moving_a_value_between_the_two(page):
    page.send("set_here_only", value=True)
    page.send("set_rule", path=TEPPO, value="5")
    page.send("set_here_only", value=False)
    page.send("set_rule", path=TEPPO, value="4.5")
    page.send("save")
    assert RULES.read_text() == COMMENTED and "4.5" in A.read_text() and "This table's own." in page.text("rules")
    page.press("Move to the game", "rules")
    page.send("save")
    assert ss.load(B).rules.weapons["teppo"].range == 4.5 and "range" not in A.read_text().split("[[formation]]")[0]
    page.send("move_value", address=["rules", "hiton"])
    page.send("save")
    assert "hit_on = 4" in A.read_text() and "hit_on" not in RULES.read_text() and "# as tested" in RULES.read_text()
    page.send("undo")
    page.send("save")
    assert "hit_on" not in A.read_text() and "hit_on = 4" in RULES.read_text()


def test_undo_takes_back_drags_and_shared_rules_in_their_order_and_leaves_other_tables_changes(page):
    page.send("set_rule", path=TEPPO, value="5")
    page.drag([10, 6.75], [15, 6.75])
    other = Page(page.session, "other")
    other.send("go", name="b.toml")
    other.send("set_rule", path=["hit_on"], value="6")
    page.send("poll")
    page.send("undo")
    assert scenario(page)["Horse"].at == (10, 6) and scenario(page).rules.weapons["teppo"].range == 5
    page.send("undo")
    other.send("poll")
    assert scenario(other).rules == scenario(page).rules == ss.Rules(hit_on=6)
    page.send("redo")
    assert scenario(page).rules.weapons["teppo"].range == 5


def test_colours_and_units_work_alike(page):
    page.send("set_rule", path=["ud"], value="4 cm")
    page.send("set_style", keys=["units"], value="cm")
    page.send("set_style", keys=["sides", "red"], value="#112233")
    page.send("set_here_only", value=True)
    page.send("set_style", keys=["sides", "blue"], value="#445566")
    page.send("save")
    assert (ss.load(B).style.units, ss.load(B).style.sides) == ("cm", {"red": "#112233"})
    assert ss.load(A).style.sides == {"red": "#112233", "blue": "#445566"} and "# Our colours" in STYLE.read_text()
    page.press("Move to the game", "table")
    assert "comes from the game" in page.send("reset_style", keys=["sides", "red"])["error"]
    page.send("set_here_only", value=False)
    page.send("reset_style", keys=["sides", "red"])
    page.send("save")
    assert ss.load(B).style.sides == {"blue": "#445566"}


def test_a_shared_rule_that_the_table_cannot_take_is_refused(page):
    assert "error" in page.send("set_rule", path=["fumble_on"], value="5")
    assert "error" in page.send("set_rule", path=["troops", "ashigaru_teppo", "base"], value="banana")
    assert not page.session.game.texts


def test_renaming_or_removing_a_troop_says_which_scenarios_use_it(page):
    page.send("add_entry", table="troops", name="monk")
    page.send("go", name="b.toml")
    page.send("select", value="Horse")
    page.send("set_troop", value="monk")
    page.send("go", name="a.toml")
    assert page.send("remove_entry", table="troops", name="monk")["error"].endswith("used in B. Change that first.")
    assert "B could not do without it" in page.send("move_value", address=["rules", "troops", "monk"])["error"]
    assert "shows in B" in page.send("set_rule", path=["troops", "monk", "label"], value="Sohei")["message"]
    page.send("go")
    page.press("Save everything")
    assert ss.load(B).rules.troops["monk"].label == "Sohei" and ss.load(B)["Horse"].ranks == ("2 monk",)


def test_both_halves_of_a_move_are_saved_from_any_table(page):
    page.send("move_value", address=["rules", "hiton"])
    page.send("go", name="b.toml")
    page.send("save")
    assert "hit_on = 4" in A.read_text() and "hit_on" not in RULES.read_text()


def test_a_troop_that_is_moved_to_the_game_changes_nothing_and_is_not_copied_until_it_is_saved(game):
    A.write_text(A.read_text().replace("samurai_cavalry", "monk") + "[rules]\ntroops.monk = { mounted = true }\n")
    page = opened("a.toml")
    page.send("move_value", address=["rules", "troops", "monk"])
    assert "no case and no diagram" in page.text("impact") and "Save first" in page.send("copy", name="a.toml")["error"]


def test_undoing_a_shared_rule_leaves_what_was_typed_in_its_file_and_says_when_it_can_do_nothing(page):
    page.send("set_rule", path=["fumble_on"], value="2")
    page.send("set_rule", path=["hit_on"], value="5")
    page.send("save")
    RULES.write_text(
        RULES.read_text().replace("hit_on = 5", "hit_on = 6") + (more := "# March\n[cover]\nlight = 2  # tried\n")
    )
    page.send("poll")
    assert "changed elsewhere" in page.send("undo")["message"]
    page.send("undo")
    page.send("save")
    assert RULES.read_text() == COMMENTED.replace("4", "6") + more


def test_the_count_follows_scenarios_that_come_and_go(page):
    page.send("set_rule", path=TEPPO, value="5")
    page.send("remove", name="b.toml")
    assert "2 cases and 1 diagram" in page.text("impact")


def test_flags_go_to_the_open_table_alone(game):
    page = opened("a.toml", first=partial(_apply, Flags(settings=("hit_on=6",)), None, "standard"))
    page.send("save")
    page.send("go", name="b.toml")
    assert (ss.load(A).rules.hit_on, scenario(page).rules.hit_on, RULES.read_text()) == (6, 4, COMMENTED)


def test_a_scenario_that_is_opened_alone_writes_only_its_own_file_and_says_so(game):
    page = Page(Session(Document(Editor(ss.load(A)))))
    page.send("set_rule", path=["hit_on"], value="5")
    page.send("save")
    assert RULES.read_text() == COMMENTED and ss.load(A).rules.hit_on == 5 and "opened alone" in page.text("rules")


def test_a_scenario_that_names_no_rules_takes_none_until_it_is_told_to(game, book):
    RULES.write_text("hit_on = 5")
    book.with_rules(sight="any").save(GAME / "c.toml")
    page = opened("c.toml")
    assert scenario(page).rules.hit_on == 4
    page.press("Follow the game's rules and style", "rules")
    page.send("save")
    assert ss.load(GAME / "c.toml").rules == ss.Rules(hit_on=5, sight="any", weapons={})


def test_a_rules_file_that_changes_elsewhere_is_merged_and_a_clash_is_asked(page):
    page.send("set_rule", path=TEPPO, value="5")
    page.send("set_rule", path=["hit_on"], value="5")
    RULES.write_text("sight = 'any'  # by hand\n" + COMMENTED.replace("hit_on = 4", "hit_on = 3"))
    assert "Answer the question" in page.send("save")["error"] and "A die hits on" in page.text("prompt")
    page.press("The file's: 3", "prompt")
    page.send("save")
    assert ss.load(B).rules == ss.Rules(hit_on=3, sight="any", weapons={"teppo": {"range": 5}})
    assert "# by hand" in RULES.read_text()


@pytest.mark.parametrize("where", [None, "a.toml"])
def test_one_button_recovers_the_table_and_the_shared_rules_that_it_needs(page, where):
    page.send("add_entry", table="troops", name="monk")
    page.send("select", value="Horse")
    page.send("set_troop", value="monk")
    again = opened(where)
    again.press("Recover my work")
    assert scenario(again)["Horse"].ranks == ("2 monk",) and "Recover" not in again.text("prompt")
    again.send("save")
    assert "monk" in ss.load(B).rules.troops and "Recover" not in opened().text("sheet")


def test_a_version_of_the_rules_file_is_restored_from_the_history(page):
    page.send("set_rule", path=["hit_on"], value="5")
    page.send("save")
    page.send("poll", tab="history")
    assert "A die hits on: 4 → 5 (rules.toml)" in page.text("history")
    page.send(
        "restore",
        number=next(
            entry.number
            for entry in map(page.session.game.history.entry, page.session.game.tables["a.toml"].versions())
            if entry.kind == "rules_file"
        ),
    )
    page.send("save")
    assert RULES.read_text() == COMMENTED


def test_adding_copying_and_copying_in(game, cli):
    page = opened()
    page.send("add", title="Le gué d'été")
    assert page.reply["state"]["file"] == "le_gue_d_ete.toml" and scenario(page).rules_file.name == "rules.toml"
    page.send("copy", name="a.toml")
    page.send("copy_example", name="house_rules")
    assert scenario(page).rules == ss.example("house_rules").rules and scenario(page).style_file.name == "style.toml"
    copy = ss.load(GAME / "a_copy.toml")
    assert (copy.title, copy.formations) == ("A (copy)", ss.load(A).formations)
    assert copy.figures[0].name != ss.load(A).figures[0].name


@pytest.mark.parametrize("name", ss.examples())
def test_every_example_can_be_copied_in_and_still_holds(game, name):
    game = OpenGame(GAME, History(None))
    assert ss.check(ss.load(GAME / game.add_example(name)), strict=True) == ()


def test_a_renamed_scenario_keeps_its_unsaved_work_its_history_and_its_other_window(page):
    page.drag([10, 6.75], [15, 6.75])
    other = Page(page.session, "other")
    other.send("rename", name="a.toml", title="The ford")
    page.send("poll", tab="history")
    renamed = ss.load(GAME / "the_ford.toml")
    assert not A.exists() and (renamed.title, renamed["Horse"].at) == ("The ford", (10, 6))
    assert page.reply["state"]["file"] == "the_ford.toml" and "Horse moved" in page.text("history")
    again = opened()
    again.press("Recover my work")
    again.send("save")
    assert ss.load(GAME / "the_ford.toml")["Horse"].at == (15, 6) and not A.exists()


def test_a_removed_scenario_is_put_back_with_its_comments_and_unsaved_work(page):
    page.drag([10, 6.75], [15, 6.75])
    Page(page.session, "other").send("remove", name="a.toml")
    assert "removed in another window" in page.send("save")["message"]
    again = opened()
    assert not A.exists() and "Recover" not in again.text("sheet")
    again.press("Put back")
    assert ss.load(A)["Horse"].at == (15, 6) and "# under our placeholder" in A.read_text()
    assert "Put back" not in again.text("sheet")


def test_nothing_is_removed_that_the_history_cannot_keep(game):
    Path("state").write_text("a file, and no folder")
    page = Page(GameSession(OpenGame(GAME, History(Path("state").absolute()))))
    assert "history" in page.send("remove", name="a.toml")["error"] and A.exists()


@pytest.mark.parametrize("name", ["../out", "/tmp/out", "..\\out", "C:out", "CON", ".", "rules", "a\0b", "武田" * 40])
def test_no_name_steers_a_path(game, book, name):
    book.save("out.toml")
    (GAME / "link.toml").symlink_to(Path("out.toml").absolute())
    page, before = opened(), files()
    for do in ("go", "copy", "remove"):
        for each in (name, f"{name}.toml", "link.toml"):
            assert "error" in page.send(do, name=each)
    page.send("add", title=name)
    page.send("rename", name="b.toml", title=name)
    page.send("keep_version", name=name)
    page.send("show_changes", since=name)
    after = files()
    assert all(each.startswith("game/") for each in after.keys() - before.keys())
    assert all(after[each] == before[each] for each in ("out.toml", "game/rules.toml", "game/a.toml"))


def test_a_ruling_is_kept_broken_by_a_drag_and_accepted(page):
    page.send("choose_order", value="shoot")
    assert "Case 2" in page.send("keep_ruling", note="Asked at the club.")["message"]
    assert "Asked at the club." in str(page.parts["cases"]) and not page.text("broken")
    page.send("press", at=[10, 6.75])
    page.send("drag", at=[18, 6.75])
    assert "Case 1 no longer holds" in page.text("broken")
    page.send("release")
    page.press("Accept the new ruling", "broken")
    page.press("Accept the new ruling", "cases")
    page.send("save")
    kept = ss.load(A)
    assert not page.text("broken") and ss.check(kept) == () and kept.expects[1].note == "Asked at the club."
    assert kept.expects[0].status == {"Horse": "outside_corridor", "Spears": "priority"}


def test_the_count_names_unsaved_cases_and_diagrams_before_the_rule_is_saved(page):
    page.send("keep_figure", name="mine")
    page.send("set_rule", path=TEPPO, value="5")
    assert "would change 4 cases and 3 diagrams" in page.text("impact") and "Case 1 no" in page.text("broken")
    page.press("Show before and after", "impact")
    assert 'diagram "mine"' in page.text("sheet") and "teppo, Range" in page.text("sheet")
    assert page.press("Download this page")["download"]["name"] == "game changes.html"
    page.send("back")
    page.send("undo")
    assert not page.text("impact") and not page.reply["state"]["sheet"]


@pytest.mark.parametrize("rules", ['ud = "4 cm"\nhit_on = 3\nbases.foot = [0.7, 0.7]', 'ud = "5 cm"', "hit_on = 3"])
def test_a_scenario_that_is_not_loaded_again_is_the_same_as_one_that_is(game, rules):
    RULES.write_text('ud = "4 cm"\nhit_on = 5\nsight = "any"')
    A.write_text(A.read_text().replace("[10, 6]", '["40 cm", "24 cm"]') + "[rules]\nhit_on = 5\n")
    (game := OpenGame(GAME)).members()
    RULES.write_text(rules)
    again, afresh = ({name: each.scenario for name, each in g.members().items()} for g in (game, OpenGame(GAME)))
    assert again == afresh and again["b.toml"]


def test_the_count_gives_way_to_a_drag_and_then_goes_on(game):
    waiting = []
    page = opened("a.toml", run=waiting.append)
    page.send("set_rule", path=TEPPO, value="5")
    page.send("press", at=[10, 6.75])
    waiting.pop(0)()
    assert "Looking" in page.text("impact") and page.session._impact.found is None
    page.send("release")
    while waiting:
        waiting.pop()()
    page.send("poll")
    assert "4 cases" in page.text("impact")


def test_a_version_is_kept_as_on_screen_and_compared_later(page):
    page.send("set_rule", path=TEPPO, value="5")
    page.send("go")
    page.send("keep_version", name="0.3")
    assert RULES.read_text() == COMMENTED and ss.changes(GAME, since="0.3").rules == {"weapons.teppo.range": (5, 4)}
    assert [each[1]["value"] for each in page.tags("name", "sheet") if each[1]["name"] == "name"] == ["0.4"]
    page.press("What has changed since 0.3?")
    assert "Nothing has changed" in page.text("sheet")


def test_a_find_opens_as_a_new_scenario_in_the_users_language(game):
    page = opened("a.toml", lang="fr")
    page.send("set_rule", path=["sight"], value="any")
    page.press("Où cela compte-t-il\u00a0?", "rules")
    page.press("Ouvrir comme nouveau scénario")
    page.send("save")
    found = ss.load(GAME / page.reply["state"]["file"])
    assert [thing.name for thing in found.formations] == ["Tireurs", "Ennemi"] and found.formations[0].side == "rouge"
    assert ss.shoot(found, "Tireurs").allowed != ss.shoot(found.with_rules(sight="centre"), "Tireurs").allowed
    assert "sight" not in found.source.text and found.rules_file.name == "rules.toml"


def test_a_find_has_no_base_that_it_can_do_without(page):
    page.send("set_rule", path=["hit_on"], value="5")
    page.send("hunt", path=["hit_on"])
    page.press("Open as a new scenario")
    assert [each.bases for each in scenario(page).formations] == [1, 1]


def test_a_hunt_shows_progress_and_can_be_stopped(game):
    threads = []

    def run(work):
        threads.append(threading.Thread(target=work))
        threads[-1].start()

    page = opened("a.toml", run=run)
    page.send("set_rule", path=["cover", "none"], value="0")
    assert "changes no ruling" in page.send("hunt", path=["cover", "none"])["error"]
    page.send("set_rule", path=["weapons", "teppo", "support"], value="false")
    page.send("set_rule", path=["orders", "run", "free_target"], value="true")
    page.send("hunt", path=["orders", "run", "free_target"])
    assert page.reply["state"]["working"] and page.tags("max", "sheet")
    page.press("Stop")
    threads[-1].join()
    assert "no proof" in page.text("sheet")


values = st.recursive(st.none() | st.integers(-2, 3) | st.sampled_from(["a.toml", "", "x", "hit_on"]), st.lists)


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(
                [*actions_of(GameActions.__new__(GameActions)), "answer", "move_value", "set_style", "accept_case"]
            ),
            st.dictionaries(
                st.sampled_from(["name", "title", "since", "path", "number", "address", "keys", "case"]),
                values,
                max_size=2,
            ),
        ),
        max_size=8,
    )
)
def test_any_request_gets_an_answer_and_no_fault_of_ours(tmp_path_factory, requests):
    page = Page(GameSession(OpenGame(tmp_path_factory.mktemp("any"), History(None)), run=lambda work: None))
    for do, arguments in requests:
        assert json.dumps(page.send(do, **arguments))
