"""Unsaved work and the history follow what is moved outside the studio, and outlive another studio's answer."""

import shutil
from pathlib import Path

import pytest

import samurai_sim as ss
from samurai_sim.editing.document import Document
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.open_game import OpenGame
from samurai_sim.editing.sharing import Sharing


def left_unsaved(folder="mine"):
    """A game with a title and a shared rule that no file has."""
    game = OpenGame(Path(folder))
    table = game.table(game.add("Ford"))
    table.editor.set_title("Bridge")
    Sharing(table, game).set_rule(("hit_on",), "5")
    return game


def offers(folder):
    return sorted(each.path.name for each in OpenGame(Path(folder)).documents if each.offer)


@pytest.mark.parametrize("names", [["renamed"], ["renamed", "mine"], ["renamed", "again"]])
def test_a_renamed_game_gives_its_work_back_and_saves_it_in_the_new_folder(names):
    folder = left_unsaved().folder
    for name in names:
        game = OpenGame(folder := folder.rename(name))
    for each in game.documents:
        each.recover()
        each.save()
    saved = ss.load(folder / "ford.toml")
    assert (saved.title, saved.rules.hit_on) == ("Bridge", 5) and offers(folder) == []
    assert 'rules_file = "rules.toml"' in (folder / "ford.toml").read_text("utf-8")


def test_work_that_was_done_under_the_new_name_comes_back_to_the_old():
    (game := OpenGame(Path("mine"))).table(game.add("Hill"))
    Path("mine").rename("renamed")
    OpenGame(Path("renamed")).table("hill.toml").editor.set_title("Ridge")
    Path("renamed").rename("mine")
    assert offers("mine") == ["hill.toml"]


def test_a_version_from_before_the_move_is_restored_under_the_new_folders_rules():
    left_unsaved().folder.rename("renamed")
    table = OpenGame(Path("renamed")).table("ford.toml")
    table.restore(next(each for each in map(table.history.entry, table.versions()) if "Bridge" in each.version.text))
    table.save()
    assert ss.load("renamed/ford.toml").title == "Bridge" and "mine" not in Path("renamed/ford.toml").read_text("utf-8")


def test_a_version_of_the_rules_from_before_the_move_is_restored():
    game = left_unsaved()
    Sharing(game.table("ford.toml"), game).save()
    game = OpenGame(game.folder.rename("renamed"))
    sharing = Sharing(table := game.table("ford.toml"), game)
    entries = [each for each in map(table.history.entry, table.versions()) if each.context.path.name == "rules.toml"]
    assert "renamed" in [each.kind for each in entries] and all(map(sharing.file_of, entries))
    sharing.restore(entries[-1])
    sharing.save()
    assert ss.load("renamed/ford.toml").rules.hit_on == 4


def test_a_scenario_that_is_moved_alone_keeps_its_work():
    ss.example("rulebook_example").save("old.toml")
    Document(Editor(ss.load("old.toml"))).editor.set_title("Bridge")
    Path("elsewhere").mkdir()
    (document := Document(Editor(ss.load(Path("old.toml").rename("elsewhere/new.toml"))))).recover()
    document.save()
    assert ss.load("elsewhere/new.toml").title == "Bridge" and not Path("old.toml").exists()


@pytest.mark.parametrize("others", [["backup"], ["older"], ["mine"], ["renamed", "mine"]])
def test_no_backup_and_no_game_with_the_same_texts_takes_the_work(others):
    OpenGame(Path("older"))
    shutil.copytree(folder := left_unsaved().folder, "backup")
    folder.rename("renamed")
    for other in others:
        assert offers(other) == ["ford.toml", "rules.toml"] * (other == "renamed")
    assert offers("renamed") == ["ford.toml", "rules.toml"]


def test_a_game_that_takes_anothers_name_does_not_take_its_work():
    left_unsaved()
    OpenGame(Path("better"))
    Path("mine").rename("former")
    assert offers(Path("better").rename("mine")) == [] and offers("former") == ["ford.toml", "rules.toml"]


def titles_on_offer(folder):
    table, titles = OpenGame(Path(folder)).table("ford.toml"), []
    while table.offer:
        titles += [each for each in ("Bridge", "Ridge") if each in table.offered]
        table.discard()
    return titles


def test_a_game_gets_its_work_even_after_a_backup_was_opened_under_its_old_name():
    shutil.copytree(folder := left_unsaved().folder, "backup")
    folder.rename("renamed")
    OpenGame(Path("backup").rename("mine")).table("ford.toml").editor.set_title("Ridge")
    assert (titles_on_offer("renamed"), titles_on_offer("mine")) == (["Bridge"], ["Ridge"])


@pytest.mark.parametrize("second", ["mine", "other"])
def test_two_games_that_swap_names_keep_their_own_work(second):
    left_unsaved().folder.rename("bin")
    (game := OpenGame(Path(second))).table(game.add("Ford")).editor.set_title("Ridge")
    Path(second).rename("aside")
    Path("bin").rename(second)
    Path("aside").rename(third := "other" if second == "mine" else "mine")
    assert (titles_on_offer(second), titles_on_offer(third)) == (["Bridge"], ["Ridge"])


def test_a_scenario_that_takes_anothers_name_does_not_take_its_work():
    (game := left_unsaved()).table(game.add("Hill"))
    Path("mine/ford.toml").rename("mine/old.toml")
    Path("mine/hill.toml").rename("mine/ford.toml")
    assert offers("mine") == ["old.toml", "rules.toml"]


def test_work_in_the_old_window_follows_a_game_that_is_already_open_under_its_new_name():
    OpenGame((game := left_unsaved()).folder.rename("renamed"))
    game.table("ford.toml").editor.set_title("Ridge")
    assert titles_on_offer("renamed") == ["Ridge"] and offers("mine") == []


def test_a_scenario_that_was_put_back_keeps_its_history_through_a_renaming():
    (game := left_unsaved()).remove("ford.toml")
    game.put_back(game.removed()[0].number)
    table = OpenGame(game.folder.rename("renamed")).table("ford.toml")
    assert "edit" in [table.history.entry(each).kind for each in table.versions()]


def titles_in_history(table):
    texts = [table.history.entry(each).version.text for each in table.versions()]
    return [title for title in ("Bridge", "Hill") if any(title in text for text in texts)]


@pytest.mark.parametrize("taken_by", ["a renaming", "a renaming and back", "a new scenario"])
def test_a_removed_scenario_keeps_its_history_when_another_takes_its_name(taken_by):
    (game := left_unsaved()).remove("ford.toml")
    if taken_by == "a new scenario":
        game.table(other := game.add("Ford")).editor.set_title("Hill")
    else:
        other = game.rename(game.add("Hill"), "Ford")
        other = game.rename(other, "Hill") if taken_by.endswith("back") else other
    back = game.table(game.put_back(game.removed()[0].number))
    assert (titles_in_history(back), titles_in_history(game.table(other))) == (["Bridge"], ["Hill"])
    assert "edit" in [back.history.entry(each).kind for each in back.versions()] and not back.offer


@pytest.mark.parametrize("name", ["ford.toml", "rules.toml"])
def test_a_file_that_is_edited_after_its_game_was_renamed_keeps_its_work(name):
    file = left_unsaved().folder.rename("renamed") / name
    file.with_suffix(".new").write_text(file.read_text("utf-8") + "# by hand\n", "utf-8")
    file.with_suffix(".new").replace(file)
    for each in OpenGame(file.parent).documents:
        each.recover()
        each.save()
    saved = ss.load("renamed/ford.toml")
    assert (saved.title, saved.rules.hit_on) == ("Bridge", 5) and "# by hand" in file.read_text("utf-8")


def test_a_file_that_another_is_moved_over_stays_in_the_history():
    for name in ("ours", "theirs"):
        ss.example("rulebook_example").replace(title=name).save(f"{name}.toml")
        Document(Editor(ss.load(f"{name}.toml")))
    document = Document(Editor(ss.load(Path("theirs.toml").replace("ours.toml"))))
    assert any('"ours"' in document.history.entry(each).version.text for each in document.versions())


def test_a_game_that_is_renamed_while_it_is_open_says_where_the_work_will_be():
    (game := left_unsaved()).folder.rename("renamed")
    (table := game.table("ford.toml")).editor.set_title("Ridge")
    assert "open the folder where it now is" in str(table.look())
    with pytest.raises(ss.ScenarioError, match='"mine" has been renamed'):
        Sharing(table, game).save()
    (table := OpenGame(Path("renamed")).table("ford.toml")).recover()
    assert table.editor.scenario.title == "Ridge"


@pytest.mark.parametrize("goes_on", [True, False])
def test_work_that_a_second_studio_turns_down_is_still_offered_if_the_first_goes_on(goes_on):
    first = left_unsaved()
    for each in OpenGame(first.folder).documents:
        each.discard()
    if goes_on:
        Sharing(first.table(first.add("Hill")), first).look()  # even at another table
    assert offers("mine") == ["ford.toml", "rules.toml"] * goes_on


def test_a_scenario_that_is_taken_from_its_game_says_what_else_to_take():
    with pytest.raises(ss.ScenarioError, match="whole folder"):
        ss.load(shutil.copy(left_unsaved().folder / "ford.toml", "alone.toml"))
