"""Nothing is lost: saving, the history, recovered work, and edits that are made elsewhere."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from tables import ROOT

import samurai_sim as ss
from samurai_sim.cli.options import Flags
from samurai_sim.cli.studio import _opened
from samurai_sim.editing import descriptions, revisions
from samurai_sim.editing.document import Document
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.history import FOLDER_VARIABLE, digest, place_of
from samurai_sim.editing.sharing import Sharing

TEXT = (ROOT / "scenarios/rulebook_example.toml").read_text("utf-8").replace("[10, 6]", "[10, 6]  # three UD off")
FILE, RULES = Path("table.toml"), Path("army.toml")
CAMP = '\n# by hand\n[[zone]]\nname = "Camp"\ncircle = { at = [3, 3], diameter = 2 }\n'


@pytest.fixture(autouse=True)
def state(tmp_path_factory, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder := tmp_path_factory.mktemp("state")))
    return folder


@pytest.fixture
def document():
    FILE.write_text(TEXT, "utf-8", newline="")
    return opened()


@pytest.fixture
def in_a_game():
    RULES.write_text("weapons.teppo.range = 5  # as tested\n", newline="")
    FILE.write_text('rules_file = "army.toml"\n' + TEXT.replace("format = 1", ""), "utf-8", newline="")
    return opened()


def opened(scenario=None, path=None, **options):
    document = Document(Editor(scenario or ss.load(FILE)), path, **options)
    if "Horse" in document.editor.scenario:
        document.editor.select("Horse")
    return document


def saved():
    return FILE.read_text("utf-8")


def elsewhere(old="[10, 3]", new="[11, 3]"):
    assert old in saved()
    FILE.write_text(saved().replace(old, new), "utf-8", newline="")


def append(text):
    FILE.write_text(saved() + text, "utf-8", newline="")


def asked(document):
    return [descriptions.subject(q.address, document.editor.version.tree, other.tree) for q, other in document.clashes]


def answer(document, keep):
    document.answer(document.clashes[0][0].address, keep)


def entries(document):
    return [document.history.entry(number) for number in document.versions()]


def teppo(scenario):
    return scenario.rules.weapons["teppo"].range


# Comments


def test_delete_save_undo_save_brings_the_comments_back(document):
    document.editor.delete(mentions=True)
    document.save()
    assert "Horse" not in ss.load(FILE) and not document.unsaved
    document.editor.undo()
    document.save()
    assert saved() == TEXT


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("commented", [False, True])
def test_comments_follow_a_thing_that_is_renamed_and_changed(document, killed, commented):
    document.editor.change(name="Riders")
    document.editor.change(at=(12, 6), facing=90, side="green", ranks="3 samurai_yumi")
    if commented:
        elsewhere('name = "Horse"', 'name = "Horse"  # fast')
    if killed:
        (document := opened()).recover()
    document.save()
    assert "[12, 6]  # three UD off" in saved() and ('name = "Riders"  # fast' in saved()) == commented
    assert "Horse" not in ss.load(FILE) and ss.load(FILE).expects[0].allowed == ("Riders", "Spears")


def test_undo_keeps_a_comment_that_was_written_elsewhere_since(document):
    document.editor.nudge(1, 0)
    elsewhere("three UD off", "close")
    assert document.look() is None
    document.editor.undo()
    document.save()
    assert saved() == TEXT.replace("three UD off", "close")


def test_a_thing_that_comes_back_brings_its_comments_past_an_edit_made_elsewhere(document):
    document.editor.delete()
    document.save()
    document.editor.undo()
    append(CAMP)
    document.save()
    assert '# three UD off\n[[formation]]\nname = "Horse"' in saved() and saved().endswith(CAMP)


def test_a_table_from_another_file_brings_its_own_comments(document):
    Path("other.toml").write_text("table = [9, 9]  # small\n", newline="")
    document.assign(ss.load("other.toml"))
    document.save()
    assert saved() == "table = [9, 9]  # small\n"


# Edits that are made elsewhere


def test_a_file_changed_elsewhere_is_taken_in_under_the_same_functions_and_can_be_undone(document):
    document = opened(ss.load(FILE).with_rules(own={"sight": bool}))
    elsewhere()
    assert "Shot moved to (11, 3)" in str(document.look()) and document.look() is None and not document.unsaved
    assert document.editor.scenario["Shot"].at == (11, 3) and document.editor.scenario.rules.own
    document.editor.undo()
    assert document.editor.scenario["Shot"].at == (10, 3) and document.editor.scenario.rules.own


def test_changes_to_other_keys_are_merged_with_no_question(document):
    document.editor.nudge(1, 0)
    elsewhere("2 samurai_cavalry", "3 samurai_cavalry")
    append(CAMP)
    document.save()
    assert (ss.load(FILE)["Horse"].at, ss.load(FILE)["Horse"].bases) == ((11, 6), 3) and saved().endswith(CAMP)


@pytest.mark.parametrize(("keep", "x"), [("mine", 11), ("theirs", 4)])
def test_one_key_changed_on_both_sides_is_asked_until_it_is_answered(document, keep, x):
    document.editor.nudge(1, 0)
    document.editor.set_title("Mine")
    elsewhere("[10, 6]", "[4, 6]")
    elsewhere()
    with pytest.raises(ss.ScenarioError, match="Answer the question"):
        document.save()
    append("# later\n")
    document.look()
    document.editor.change(name="Riders")
    assert asked(document) == ["Riders, Place"]
    (again := opened()).recover()
    assert asked(again) == ["Riders, Place"] and ss.load(FILE)["Horse"].at == (4, 6)
    answer(again, keep)
    again.save()
    result = ss.load(FILE)
    assert (result["Riders"].at, result["Shot"].at, result.title) == ((x, 6), (11, 3), "Mine") and "# later" in saved()


def test_a_thing_deleted_here_and_commented_there_is_asked_about(document):
    document.editor.delete()
    elsewhere("three UD off", "do not delete")
    document.look()
    assert asked(document) == ["Horse"]
    answer(document, "theirs")
    document.save()
    assert "Horse" in ss.load(FILE) and "do not delete" in saved()


def test_a_change_that_cannot_go_with_ours_is_asked_about_alone(document):
    document.editor.set_rule("hit_on", 2)
    append(CAMP + "\n[rules]\nfumble_on = 2\nmax_bases = 20\n")
    document.look()
    assert asked(document) == ["A die fumbles on, or under"]
    answer(document, "mine")
    document.save()
    rules = ss.load(FILE).rules
    assert (rules.hit_on, rules.fumble_on, rules.max_bases) == (2, 1, 20) and CAMP in saved()


def test_a_troop_that_is_used_here_and_removed_there_is_asked_about(document):
    append(monks := '\n[rules]\ntroops.monk = { weapon = "yumi", move = 5 }\n')
    document.look()
    document.editor.change(ranks="2 monk")
    elsewhere(monks, CAMP)
    document.look()
    assert len(asked(document)) == 1 and "monk" in asked(document)[0]
    assert document.editor.scenario.rules.troops["monk"].move == 5 and "Camp" in document.editor.scenario


def test_another_kind_of_outline_clashes_with_a_drag_and_with_nothing_else(document):
    append(CAMP)
    document.look()
    document.editor.apply(document.editor.scenario.change("Camp", at=(4, 4)))
    elsewhere("circle = { at = [3, 3], diameter = 2 }", 'polygon = [[0, 0], [3, 0], [0, 3]]\nside = "red"')
    document.look()
    assert asked(document) == ["Camp, Outline"]
    assert (document.editor.scenario["Camp"].at, document.editor.scenario["Camp"].side) == ((4, 4), "red")


def test_undo_takes_back_our_edit_and_not_what_was_saved_elsewhere_since(document):
    document.editor.nudge(1, 0)
    elsewhere('"Spears"', '"Pikes"')
    append(CAMP)
    theirs = saved()
    document.look()
    document.editor.undo()
    document.save()
    assert saved() == theirs and not document.editor.can_undo


def test_undoing_an_answer_asks_again(document):
    document.editor.nudge(1, 0)
    elsewhere("[10, 6]", "[4, 6]")
    document.look()
    answer(document, "theirs")
    document.editor.undo()
    assert asked(document) == ["Horse, Place"]


def test_a_block_that_is_cut_and_pasted_back_is_the_same_thing(document):
    document.editor.nudge(1, 0)
    block = TEXT[TEXT.index('[[formation]]\nname = "Horse"') : TEXT.index('[[formation]]\nname = "Spears"')]
    elsewhere(block, "")
    document.look()
    append("\n" + block)
    document.look()
    assert len(document.editor.scenario.formations) == 3 and asked(document) == []
    assert document.editor.scenario["Horse"].at == (11, 6)


@pytest.mark.parametrize(("by_hand", "x"), [(False, 11), (True, 22)])
def test_a_new_ud_elsewhere_treats_our_drag_as_it_does_the_rest_of_the_table(by_hand, x):
    FILE.write_text(
        TEXT.replace("[10, 6]", '["40 cm", "24 cm"]').replace("[10, 8]", '["40 cm", "32 cm"]'), "utf-8", newline=""
    )
    append('\n[rules]\nud = "4 cm"\n')
    (document := opened()).editor.nudge(1, 0)
    if by_hand:
        elsewhere('"4 cm"', '"2 cm"')
    else:
        ss.load(FILE).with_rules(ud="2 cm").save(FILE)
    document.save()
    assert ss.load(FILE)["Horse"].at[0] == x


def test_a_cell_that_is_run_again_with_a_stale_table_shows_the_file(document):
    stale = ss.load(FILE)
    document.editor.nudge(1, 0)
    document.save()
    (again := opened(stale)).look()
    assert again.editor.scenario["Horse"].at == (11, 6) and not again.unsaved


def test_a_studio_on_another_studios_unsaved_table_keeps_its_edits(document):
    document.editor.nudge(1, 0)
    opened(document.editor.scenario).save()
    assert ss.load(FILE)["Horse"].at == (11, 6)


@pytest.mark.parametrize("broken", [TEXT.replace("[10, 3]", "[11 3").encode(), b"", b"\x8e\xff\x81 = 3\n"])
def test_a_file_that_no_longer_loads_is_written_over_only_when_asked_and_is_then_in_the_history(document, broken):
    document.editor.nudge(1, 0)
    FILE.write_bytes(broken)
    with pytest.raises(ss.ScenarioError, match="no longer loads"):
        document.save()
    assert FILE.read_bytes() == broken and document.editor.scenario["Shot"].at == (10, 3)
    document.write()
    assert ss.load(FILE)["Horse"].at == (11, 6) and not document.trouble
    assert broken in [entry.version.text.encode(errors="surrogateescape") for entry in entries(document)]


def test_a_file_that_is_mended_is_taken_in(document):
    elsewhere(new="[11 3")
    document.look()
    assert "line" in str(document.trouble)
    elsewhere("[11 3", "[11, 3]")
    document.look()
    assert not document.trouble and document.editor.scenario["Shot"].at == (11, 3)


def test_a_deleted_file_is_written_again(document):
    FILE.unlink()
    assert "deleted" in str(document.look()) and document.unsaved
    document.save()
    assert saved() == TEXT


# Shared files and flags


def test_a_changed_rules_file_is_taken_in_and_never_copied(in_a_game):
    in_a_game.editor.nudge(1, 0)
    RULES.write_text("weapons.teppo.range = 7\n", newline="")
    assert "army.toml" in str(in_a_game.look()) and teppo(in_a_game.editor.scenario) == 7
    for step in (in_a_game.editor.undo, in_a_game.editor.redo, in_a_game.save):
        step()
        assert teppo(in_a_game.editor.scenario) == 7
    assert ss.load(FILE)["Horse"].at == (11, 6) and "range" not in saved()
    assert "weapons.teppo.range = 5  # as tested\n" in [entry.version.text for entry in entries(in_a_game)]


def test_a_value_that_is_taken_back_follows_the_rules_file_again(in_a_game):
    in_a_game.editor.set_rule("weapons.teppo.range", 9)
    Sharing(in_a_game).reset_rule("weapons.teppo.range")
    in_a_game.save()
    assert "range" not in saved()


def test_a_typo_in_the_rules_file_is_told_and_its_line_stays(in_a_game):
    RULES.write_text("weapons.teppo.rnage = 7\n", newline="")
    in_a_game.editor.nudge(1, 0)
    assert "rnage" in " ".join(map(str, in_a_game.save()))
    assert saved().startswith('rules_file = "army.toml"') and "range" not in saved() and "[11, 6]" in saved()
    assert teppo(_opened(Flags(), str(FILE), None, "standard").editor.scenario) == 5
    RULES.write_text("weapons.teppo.range = 7\n", newline="")
    in_a_game.look()
    assert not in_a_game.trouble and teppo(in_a_game.editor.scenario) == 7


def test_a_rules_file_that_has_gone_can_be_written_again(in_a_game):
    RULES.unlink()
    (again := _opened(Flags(), str(FILE), None, "standard")).look()
    assert "cannot be found" in str(again.trouble)
    again.write_missing()
    assert RULES.read_text() == "weapons.teppo.range = 5  # as tested\n" and not again.trouble


def test_saving_in_another_folder_still_names_the_rules_file_even_after_undo(in_a_game):
    Path("sub").mkdir()
    in_a_game.editor.nudge(1, 0)
    in_a_game.save("sub/t.toml")
    in_a_game.editor.undo()
    in_a_game.save()
    assert Path("sub/t.toml").read_text("utf-8") == saved().replace("army.toml", "../army.toml")


def test_flags_are_applied_once_and_then_count_as_stated():
    RULES.write_text('weapons.teppo.range = 5\ntroops.monk = { weapon = "yumi" }\n', newline="")
    FILE.write_text(TEXT.replace("2 samurai_cavalry", "2 monk"), "utf-8", newline="")
    document = _opened(Flags(rules_file=str(RULES)), str(FILE), None, "standard")
    document.editor.set_rule("weapons.teppo.range", 7)
    for comment in ("# before the first save\n", "# after it\n"):
        append(comment)
        document.save()
        assert teppo(ss.load(FILE)) == 7 and comment in saved()
    assert RULES.read_text() in [entry.version.text for entry in entries(document)]


# Unsaved work


def test_the_next_opening_offers_back_what_was_not_saved(document):
    document.editor.nudge(1, 0)
    document.editor.set_rule("hit_on", 4)
    assert [path.name for path in Path().iterdir()] == [FILE.name] and document.kept
    again = opened()
    assert again.offered == "A die hits on: 4; Horse moved to (11, 6)" and not again.unsaved
    again.recover()
    assert again.editor.scenario == document.editor.scenario and again.editor.scenario.rules.mark("hit_on") == "custom"
    again.save()
    assert "[11, 6]  # three UD off" in saved() and opened().offer is None


def test_a_save_in_another_studio_does_not_take_the_offer_away(document):
    other = opened()
    document.editor.nudge(1, 0)
    other.editor.set_title("Theirs")
    other.save()
    (again := opened()).recover()
    assert (again.editor.scenario["Horse"].at, again.editor.scenario.title) == ((11, 6), "Theirs")


def test_recovering_over_a_file_that_has_gained_a_zone_keeps_the_zone(document):
    document.editor.nudge(1, 0)
    append(CAMP)
    opened().recover()
    (again := opened()).recover()
    append("# more\n")
    again.save()
    assert CAMP in saved() and ss.load(FILE)["Horse"].at == (11, 6) and again.offer is None


def test_each_opening_that_left_work_is_offered_newest_first(document):
    document.editor.nudge(1, 0)
    opened().editor.set_title("Second")
    (third := opened()).recover()
    assert third.editor.scenario["Horse"].at == (10, 6) and third.editor.scenario.title == "Second"
    third.recover()
    assert third.editor.scenario["Horse"].at == (11, 6) and third.offer is None


def test_work_whose_file_has_gone_comes_back_whole(document):
    document.editor.nudge(1, 0)
    FILE.unlink()
    (again := _opened(Flags(), str(FILE), None, "standard")).recover()
    assert again.editor.version.text == document.editor.version.text and not again.clashes
    again.save()
    FILE.unlink()
    assert "History" in str(_opened(Flags(), str(FILE), None, "standard").look())


def test_a_flag_that_overrides_a_stated_value_is_told(document):
    append("\n[rules]\nhit_on = 5\n")
    assert "5 → 3" in str(_opened(Flags(settings=("hit_on=3",)), str(FILE), None, "standard").look())


def test_an_undone_edit_leaves_nothing_to_offer(document):
    document.editor.nudge(1, 0)
    document.editor.undo()
    assert opened().offer is None and not document.kept


def test_discarded_work_is_not_offered_again_and_can_still_be_restored(document):
    document.editor.nudge(1, 0)
    opened().discard()
    again = opened()
    assert again.offer is None
    again.restore(next(entry for entry in entries(again) if entry.kind == "edit"))
    assert again.editor.version.text == TEXT.replace("[10, 6]", "[11, 6]")
    again.editor.undo()
    assert again.editor.version.text == TEXT


def test_a_thing_that_is_restored_is_still_the_one_in_the_file(document):
    document.editor.delete()
    document.restore(entries(document)[-1])
    elsewhere("three UD off", "close")
    document.save()
    assert saved() == TEXT.replace("three UD off", "close")


def test_each_cell_is_offered_its_own_work(book):
    cells = {"other_cells": {"a", "b", "c"}}
    opened(book, cell="a", **cells).editor.nudge(1, 0)
    opened(book, cell="b", **cells).editor.nudge(2, 0)
    assert "(11, 6)" in opened(book, cell="a", **cells).offered and "(12, 6)" in opened(book, cell="b", **cells).offered
    assert opened(book, cell="c", **cells).offer is None
    assert opened(book, cell="retyped").offer and opened(ss.example("tie")).offer is None


@pytest.mark.parametrize("by_name", [False, True])
def test_an_example_that_was_saved_goes_on_in_its_file(book, by_name):
    (first := opened(book)).editor.set_title("Saved")
    first.save()
    assert opened(ss.load("scenario.toml")).offer is None and opened(book).offer.is_saved
    first.editor.nudge(1, 0)
    Path("scenario.toml").write_text(Path("scenario.toml").read_text("utf-8") + CAMP, "utf-8", newline="")
    (again := opened(ss.load("scenario.toml") if by_name else book)).recover()
    again.save()
    result = ss.load("scenario.toml")
    assert (result.title, result["Horse"].at, len(result.zones)) == ("Saved", (11, 6), 1)
    assert [path.name for path in Path().iterdir()] == ["scenario.toml"]


@pytest.mark.parametrize("source", ["example", "file", "python"])
def test_a_cell_with_another_rule_gets_the_drags_and_not_the_old_rule(document, book, source):
    table = {"example": book, "file": ss.load(FILE), "python": ss.Scenario(formations=book.formations)}[source]
    opened(table.with_rules(sight="any", hit_on=5)).editor.nudge(1, 0)
    (again := opened(table.with_rules(sight="whole"))).recover()
    assert again.editor.scenario == table.with_rules(sight="whole").change("Horse", at=(11, 6)) and not again.clashes


def test_what_python_sets_is_never_offered_and_pushes_nothing_out(book):
    def run_all():
        document = opened(book)
        document.assign(document.editor.scenario.with_rules(sight="any"))
        return document

    run_all()
    assert opened(book).offer is None
    run_all().editor.nudge(1, 0)
    for _ in range(6):
        last = run_all()
    assert last.offered == "Horse moved to (11, 6)"
    last.recover()
    assert last.offer is None


def test_another_table_in_the_file_can_be_opened_or_written_over_with_a_warning(document):
    other = opened(ss.example("tie"), FILE)
    assert other.displacing and other.unsaved
    other.open_displaced()
    assert other.editor.version.text == TEXT and not other.unsaved
    told = (other := opened(ss.example("tie"), FILE)).save()
    assert "held something else" in str(told[1]) and ss.load(FILE) == ss.example("tie")
    assert TEXT in [entry.version.text for entry in entries(other)]


def test_work_whose_rules_file_has_gone_comes_back_with_the_rules_that_it_had(document):
    RULES.write_text("hit_on = 5", newline="")
    document.editor.apply(document.editor.scenario.replace(rules_file=RULES))
    RULES.unlink()
    (again := opened()).recover()
    assert again.editor.scenario.rules.hit_on == 5 and again.missing


@pytest.mark.parametrize("path", ["nowhere/table.toml", "x" * 300 + ".toml", "."])
def test_a_file_that_cannot_be_written_is_a_clear_error_and_the_work_is_still_kept(book, path):
    (document := opened(book, path)).editor.nudge(1, 0)
    with pytest.raises(ss.ScenarioError):
        document.save()
    assert opened(book, path).offer


@pytest.mark.parametrize("since", ["", CAMP])
def test_a_recovery_copy_of_version_1_1_is_offered_once(document, state, since):
    draft = TEXT.replace("[10, 6]", "[11, 6]")
    (state / "recovery").mkdir()
    copy = [{"text": draft, "time": time.time() - 400 * 86_400, "over": digest(TEXT)}]
    (state / "recovery" / f"{place_of(FILE)}.json").write_text(json.dumps(copy), newline="")
    append(since)
    opened()
    (again := opened()).recover()
    assert asked(again) == ["Horse, Place"] * bool(since)  # it cannot tell who moved it
    for _ in asked(again):
        answer(again, "mine")
    again.save()
    assert saved() == draft + since and opened().offer is None


def test_a_recovery_copy_of_an_example_is_offered_too(book, state):
    text = book.source.text
    (state / "recovery").mkdir()
    copy = [{"text": text.replace("[10, 6]", "[11, 6]"), "time": 1.0, "over": digest("")}]
    (state / "recovery" / f"{digest(text)}.json").write_text(json.dumps(copy), newline="")
    (again := opened(book)).recover()
    assert again.editor.scenario == book.change("Horse", at=(11, 6))


# The history itself


def test_old_edits_are_pruned_and_unsaved_work_and_files_are_not(document, state):
    for _ in range(3):
        document.editor.nudge(1, 0)

    def kinds_after(days):
        with closing(sqlite3.connect(state / "history.sqlite")) as database, database:
            database.execute("PRAGMA journal_mode = PERSIST")  # Windows cannot delete the journal that we hold open
            database.execute("UPDATE entries SET time = ?", [time.time() - days * 86_400])
        return [entry.kind for entry in entries(opened()) if entry.kind != "opened"]

    assert kinds_after(89) == ["edit", "edit", "edit", "file"]
    assert kinds_after(91) == kinds_after(5000) == ["edit", "file"] and "(13, 6)" in opened().offered


def test_several_processes_add_to_it_at_once(document):
    code = """import samurai_sim as ss, sys
from samurai_sim.editing.document import Document, Editor
document = Document(Editor(ss.load("table.toml")))
for n in range(25): document.editor.set_title(f"{sys.argv[1]} {n}")"""
    writers = [subprocess.Popen([sys.executable, "-c", code, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len({entry.version.text for entry in entries(document) if entry.kind == "edit"}) == 75


def test_a_damaged_history_is_begun_again(state):
    FILE.write_text(TEXT, "utf-8")
    (state / "history.sqlite").write_bytes(b"not a database" * 500)
    (again := opened()).editor.nudge(1, 0)
    assert "damaged" in str(again.look()) and opened().offer and (state / "history-damaged.sqlite").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows removes no file that is open")
def test_a_removed_history_is_begun_again(document, state):
    shutil.rmtree(state)
    document.editor.nudge(2, 0)
    assert "(12, 6)" in opened().offered


def test_a_history_that_cannot_be_kept_is_told_and_nothing_unknown_is_written_over(document, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(FILE.absolute()))
    (again := opened()).editor.nudge(1, 0)
    assert "save often" in str(again.unkept) and not again.kept
    again.save()
    with pytest.raises(ss.ScenarioError, match="history"):
        opened(ss.example("tie"), FILE).save()
    assert ss.load(FILE)["Horse"].at == (11, 6)


@pytest.mark.parametrize(("limit", "most"), [("MOST_STEPS", 3), ("MOST_CHARACTERS", 2.5 * len(TEXT))])
def test_undo_is_capped(document, monkeypatch, limit, most):
    monkeypatch.setattr(revisions, limit, most)
    for step in [lambda: document.editor.nudge(1, 0)] * 6 + [document.editor.undo] * 6:
        step()
    assert document.editor.scenario["Horse"].at == (13, 6)


def test_undoing_a_deletion_brings_the_thing_back_with_what_the_file_did_to_it(document):
    document.editor.delete()
    elsewhere("# three UD off\nfacing = 180", "# three UD off\nfacing = 90  # flank")
    document.look()
    document.editor.undo()
    document.save()
    assert ss.load(FILE)["Horse"].facing == 90 and "# flank" in saved()


def test_undoing_a_drag_that_won_a_question_gives_the_files_place(document):
    document.editor.change(at=(14, 6))
    elsewhere("[10, 6]", "[5, 6]")
    document.look()
    document.answer(document.clashes[0][0].address, "mine")
    document.editor.undo()
    assert document.editor.scenario["Horse"].at == (5, 6) and not document.clashes


def test_an_undo_that_would_remove_what_another_has_changed_asks_first(document):
    document.editor.add_formation((3, 12))
    document.save()
    document.editor.set_title("In hand")
    elsewhere('"Formation 1"', '"Monks"')
    document.look()
    document.editor.undo()
    document.editor.undo()
    with pytest.raises(ss.ScenarioError, match="Answer the question"):
        document.save()
    document.answer(document.clashes[0][0].address, "theirs")
    assert "Monks" in document.editor.scenario


def test_undoing_a_new_ud_leaves_in_place_what_the_file_has_moved():
    FILE.write_text(TEXT.replace("[10, 6]", '["40 cm", "24 cm"]') + '[rules]\nud = "4 cm"\n', "utf-8", newline="")
    (document := opened()).editor.set_rule("ud", "5 cm")
    elsewhere("[10, 8]", '["20 cm", "32 cm"]')
    document.look()
    document.editor.undo()
    assert document.editor.scenario["Spears"].at == (5, 8) and not document.unsaved


def test_undo_and_the_history_go_back_past_a_troop_that_the_rules_file_has_lost():
    RULES.write_text("troops.monk = { mounted = true }", newline="")
    FILE.write_text('rules_file = "army.toml"\n' + TEXT.replace("samurai_cavalry", "monk"), "utf-8", newline="")
    (document := opened()).editor.change(at=(14, 6))
    document.editor.change(ranks="2 samurai_katana")
    RULES.write_text("hit_on = 4", newline="")
    document.look()
    found = next(each for each in map(document.history.entry, document.versions()) if each.kind == "file")
    assert document.version_in(found)[1]["Horse"].ranks == ("2 monk",)
    document.editor.undo()
    document.editor.undo()
    document.look()
    assert document.editor.scenario["Horse"].at == (10, 6) and "army.toml" in str(document.trouble)


def test_going_on_in_a_saved_example_keeps_the_rule_that_a_flag_had_stated(book):
    (first := opened(book.with_rules(hit_on=5))).editor.change(at=(14, 6))
    first.save()
    (second := opened(book)).recover()
    second.save()
    assert second.path == first.path and ss.load(first.path).rules.hit_on == 5
