"""Nothing is lost: saving, the recovery copy, and edits that are made elsewhere."""

from pathlib import Path

import pytest
from tables import ROOT

import samurai_sim as ss
from samurai_sim.views.editing.document import Document
from samurai_sim.views.editing.editor import Editor
from samurai_sim.views.editing.recovery import FOLDER_VARIABLE

TEXT = (ROOT / "scenarios/rulebook_example.toml").read_text("utf-8").replace("[10, 6]", "[10, 6]  # three UD off")
FILE = Path("table.toml")


@pytest.fixture(autouse=True)
def state(tmp_path_factory, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder := tmp_path_factory.mktemp("state")))
    return folder


@pytest.fixture
def document():
    FILE.write_text(TEXT, "utf-8")
    return opened()


def opened(scenario=None, path=None):
    document = Document(Editor(scenario or ss.load(FILE), "Shot"), path)
    document.editor.select("Horse")
    return document


def elsewhere(old="[10, 3]", new="[11, 3]"):
    assert old in FILE.read_text("utf-8")
    FILE.write_text(FILE.read_text("utf-8").replace(old, new), "utf-8")


def test_delete_save_undo_save_brings_the_comments_back(document):
    document.editor.delete(mentions=True)
    document.save()
    assert "Horse" not in ss.load(FILE) and not document.unsaved
    document.editor.undo()
    document.save()
    assert FILE.read_text("utf-8") == TEXT


def test_the_next_opening_offers_back_what_was_not_saved(document, state):
    document.editor.nudge(1, 0)
    document.editor.set_rule("hit_on", 4)
    assert [path.name for path in Path().iterdir()] == [FILE.name] and len(list(state.rglob("*.json"))) == 1
    again = opened()
    assert "unsaved changes" in str(again.offer) and not again.unsaved
    again.recover()
    assert again.editor.scenario == document.editor.scenario and again.editor.scenario.rules.mark("hit_on") == "custom"
    again.save()
    assert "[11, 6]  # three UD off" in FILE.read_text("utf-8")
    assert opened().offer is None and not list(state.rglob("*.json"))


def test_a_table_with_no_file_is_known_again(book):
    opened(book).editor.nudge(1, 0)
    assert opened(book.change("Horse", at=(3, 3))).offer is None
    opened(book).discard()
    assert opened(book).offer is None
    (first := opened(book)).editor.nudge(1, 0)
    assert opened(book).offer
    first.save()
    assert ss.load("scenario.toml") == first.editor.scenario and opened(book).offer is None


def test_an_undone_edit_leaves_nothing_to_offer(document):
    document.editor.nudge(1, 0)
    document.editor.undo()
    assert opened().offer is None


def test_editing_past_an_offer_does_not_lose_it(document):
    document.editor.nudge(1, 0)
    opened().editor.nudge(2, 0)
    (third := opened()).recover()
    assert third.editor.scenario["Horse"].at == (12, 6)
    third.editor.undo()
    assert third.editor.scenario["Horse"].at == (11, 6)


def test_recovering_over_a_file_that_has_changed_since_is_a_conflict(document):
    document.editor.nudge(1, 0)
    elsewhere()
    (again := opened()).recover()
    again.save()
    assert again.conflict and ss.load(FILE)["Shot"].at == (11, 3)


def test_a_damaged_copy_and_an_unwritable_folder_stop_nothing(document, state, monkeypatch):
    document.editor.nudge(1, 0)
    next(state.rglob("*.json")).write_text('[{"text": 3')
    assert opened().offer is None
    monkeypatch.setenv(FOLDER_VARIABLE, str(FILE.absolute()))
    (again := opened()).editor.nudge(1, 0)
    assert "save often" in str(again.look()) and again.look() is None


def test_a_file_changed_elsewhere_is_reloaded_under_the_same_functions(document):
    document = opened(ss.load(FILE).with_rules(own={"sight": bool}))
    elsewhere()
    assert "reloaded" in str(document.look()) and document.look() is None and not document.unsaved
    assert document.editor.scenario["Shot"].at == (11, 3) and document.editor.scenario.rules.own


def test_a_changed_rules_file_is_reloaded_too():
    Path("house.toml").write_text("hit_on = 5")
    FILE.write_text('rules_file = "house.toml"\n' + TEXT.replace("format = 1", ""), "utf-8")
    document = opened()
    Path("house.toml").write_text("hit_on = 3")
    assert document.look() and document.editor.scenario.rules.hit_on == 3


def test_a_cell_that_is_run_again_with_a_stale_table_shows_the_file(document):
    stale = document.editor.scenario
    document.editor.nudge(1, 0)
    document.save()
    (again := opened(stale)).look()
    assert again.editor.scenario["Horse"].at == (11, 6) and not again.conflict


def test_a_comment_written_elsewhere_is_no_conflict(document):
    document.editor.nudge(1, 0)
    elsewhere("three UD off", "close")
    document.save()
    assert "[11, 6]  # close" in FILE.read_text("utf-8")


@pytest.mark.parametrize(("keep", "shot", "horse"), [("mine", 10, 11), ("theirs", 11, 10), ("both", 11, 10)])
def test_when_both_have_changed_the_user_chooses(document, keep, shot, horse):
    document.editor.nudge(1, 0)
    mine = document.editor.scenario
    elsewhere()
    assert "Choose" in str(document.save()) and document.conflict and ss.load(FILE)["Horse"].at == (10, 6)
    assert "Choose" in str(document.save())
    document.resolve(keep)
    assert (ss.load(FILE)["Shot"].at[0], ss.load(FILE)["Horse"].at[0]) == (shot, horse)
    assert not document.conflict and not document.unsaved and document.look() is None
    if keep == "theirs":
        document.editor.undo()
    assert mine == (ss.load("table.studio.toml") if keep == "both" else document.editor.scenario)


def test_a_file_that_no_longer_loads_is_neither_shown_nor_written_over(document):
    elsewhere(new="[11 3")
    assert "no longer loads" in str(document.look()) and document.editor.scenario["Shot"].at == (10, 3)
    document.save()
    assert document.conflict and "[11 3" in FILE.read_text("utf-8")
    elsewhere("[11 3", "[10, 3]")
    document.look()
    assert not document.conflict


def test_a_deleted_file_is_written_again(document):
    FILE.unlink()
    assert "deleted" in str(document.look()) and document.unsaved
    document.save()
    assert FILE.read_text("utf-8") == TEXT


def test_a_path_that_holds_another_table_is_offered_first(book):
    book.change("Horse", at=(3, 3)).save(FILE)
    document = opened(book, FILE)
    assert "another table" in str(document.offer) and document.unsaved
    document.recover()
    assert document.editor.scenario["Horse"].at == (3, 3) and not document.unsaved


def test_work_that_cannot_be_loaded_for_now_stays_on_offer(document):
    Path("house.toml").write_text("hit_on = 5")
    document.editor.apply(document.editor.scenario.replace(rules_file="house.toml"))
    Path("house.toml").rename("away.toml")
    with pytest.raises(ss.ScenarioError, match=r"house\.toml"):
        opened().recover()
    Path("away.toml").rename("house.toml")
    (again := opened()).recover()
    assert again.editor.scenario.rules.hit_on == 5


@pytest.mark.parametrize("path", ["nowhere/table.toml", "x" * 300 + ".toml", "."])
def test_a_file_that_cannot_be_written_is_a_clear_error_and_the_work_is_still_kept(book, path):
    (document := opened(book, path)).editor.nudge(1, 0)
    with pytest.raises(ss.ScenarioError):
        document.save()
        document.resolve("mine")
    assert opened(book, path).kept
