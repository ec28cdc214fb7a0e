"""Playing by hand in the studio."""

import json
from base64 import b64decode
from functools import partial
from pathlib import Path

import pytest
from pages import Page

import samurai_sim as ss
from samurai_sim.editing import descriptions
from samurai_sim.editing.document import Document
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.open_game import OpenGame
from samurai_sim.studio.game_session import GameSession
from samurai_sim.studio.session import Session

EXAMPLE = ss.example("three_turns")
SET_UP = EXAMPLE.replace(steps=[], figures=[])
HORSE, GUNNERS, ARCHERS = (8, 1.5), (8, 9.8), (16, 3.5)


def playing(scenario=SET_UP, session=None, name="page"):
    page = Page(session or Session(Document(Editor(scenario))), name)
    page.send = partial(page.send, tab="play")
    page.click = lambda at: (page.send("press", at=at), page.send("release"))
    page.send("poll")
    return page, getattr(page.session, "editor", None)


def fight(page, **chosen):
    for key, value in chosen.items():
        page.send("set_duel", key=key, value=value)
    return page.press("Work out the chances")


def test_each_action_is_a_step_with_its_dice_and_the_set_up_stays():
    page, editor = playing()
    page.drag(HORSE, (8, 6.5))
    page.click((2, 2))
    page.click(GUNNERS)
    assert page.statuses()["Horse"] == "priority"
    page.click((8, 6.5))
    page.send("act", action="shoot", first="6 4 3 1")
    page.press("End the turn")
    page.drag((8, 6.5), GUNNERS)
    page.click(GUNNERS)
    page.press("Roll to fight")
    steps = editor.scenario.steps
    assert [(each.turn, each.action) for each in steps] == [(1, "move"), (1, "shoot"), (2, "contact"), (2, "melee")]
    assert steps[1].dice == (6, 4, 3, 1) and [len(each) for each in steps[3].dice.values()] == [4, 4]
    assert editor.scenario.formations == SET_UP.formations and ss.play(editor.scenario) == ss.play(editor.scenario)
    assert "red: " in page.text("play")


def test_a_refused_move_or_roll_says_why_and_changes_nothing():
    page, editor = playing()
    page.drag(HORSE, (2, 7.5))
    assert "allows 6" in page.reply["error"]
    page.drag(HORSE, (8, 6.5))
    page.drag((8, 6.5), (7, 6))
    assert "already moved" in page.reply["error"]
    page.send("pick", value="Gunners")
    page.send("aim", value="Horse")
    assert "gives 2 faces" in page.send("act", action="shoot", first="6 6")["error"]
    assert "never changes the set-up" in page.send("delete")["message"]
    assert editor.scenario.replace(steps=[]) == SET_UP and len(editor.scenario.steps) == 1


def test_a_drag_just_past_the_allowance_stops_at_it_and_a_turn_joins_the_move():
    page, editor = playing()
    page.drag(HORSE, (14.2, 1.5))
    page.send("turn", way=6)
    (event,) = ss.play(editor.scenario).events
    assert (event.ruling.length, event.scenario["Horse"].facing) == (pytest.approx(6), 90)


def test_undo_takes_back_the_end_of_a_turn_and_then_a_step():
    page, editor = playing()
    page.drag(HORSE, (8, 4))
    page.press("End the turn")
    page.send("undo")
    assert len(editor.scenario.steps) == 1 and "Turn 2" not in page.text("play")
    page.send("undo")
    assert editor.scenario == SET_UP


def test_a_step_that_is_put_in_or_taken_out_keeps_the_others_their_turns_and_the_figures():
    page, editor = playing(EXAMPLE)
    page.send("step_by", way=-7)
    page.send("pick", value="Spears")
    page.drag((17, 13.5), (17, 13.2))
    assert (len(editor.scenario.steps), editor.scenario.figures[1].steps) == (9, (1, 9))
    page.send("remove_step", step=json.loads(page.tags("data-key", "play")[1][1]["data-send"])["step"])
    assert (editor.scenario.steps[0].turn, editor.scenario.figures[1].steps) == (1, (1, 8))


def test_a_spoilt_step_is_marked_the_others_are_kept_and_it_can_be_rolled_again():
    page, editor = playing(EXAMPLE.replace(steps=EXAMPLE.steps[:3], figures=[]))
    page.send("set_rule", path=["weapons", "teppo", "dice"], value="2")
    assert len(page.tags("data-spoilt")) == 1 and "Archers run round Paddy" in page.text("play")
    page.send("poll", tab="ruling")
    assert "Step 2 can no longer be played" in page.text("broken")
    page.send("step_by", way=-1)
    assert "rolls 8 dice" in page.text("play")
    page.press("Roll again")
    assert not page.tags("data-spoilt") and len(editor.scenario.steps[1].dice) == 8


def test_a_position_is_kept_as_a_scenario_of_the_game():
    Path("game").mkdir()
    EXAMPLE.save("game/wood.toml")
    page, _ = playing(session=GameSession(OpenGame(Path("game"))))
    page.send("go", name="wood.toml")
    page.send("step_by", way=-3)
    assert "starts again" in page.press("Keep this position as a scenario")["message"]
    (kept,) = (ss.load(path) for path in Path("game").glob("three*.toml"))
    assert kept.title == "Three turns at the wood, after step 5"
    assert kept.formations == ss.play(EXAMPLE).events[4].scenario.formations and not kept.steps
    page.press("Keep this position as a scenario")
    assert {ss.load(path).title for path in Path("game").glob("three*.toml")} == {kept.title, f"{kept.title} (2)"}


def test_the_example_the_diagram_and_the_duel():
    page, editor = playing(EXAMPLE)
    assert b64decode(page.press("Download as an example of play")["download"]["base64"]).startswith(b"%PDF")
    page.press("Make it a diagram")
    page.send("set_figure", key="last", value="3")
    assert editor.scenario.figures[-1].steps == (1, 3)
    page.send("close_figure")
    page.send("step_by", way=-8)
    fight(page, attacker="Horse", defender="Gunners")
    assert "12.1%" in page.text("desk") and "[house]" in page.text("desk")
    chart = page.press("Download SVG")["download"]
    assert chart["name"].endswith(" - duel Horse - Gunners.svg")
    assert all(each in b64decode(chart["base64"]) for each in (b"Duel: Horse charge Gunners", b"[house]"))
    page.send("dismiss")
    fight(page, order="run")
    assert b"cannot advance" in b64decode(page.press("Download SVG")["download"]["base64"])


def test_casualties_can_be_stated_and_taken_back_in_the_tab():
    page, editor = playing(ss.example("rulebook_example"))
    assert "top of the Play tab" in fight(page, attacker="Horse", defender="Shot")["error"]
    for typed, value in (("2", 2), ("", None)):
        page.send("set_rule", path=["hits_per_base"], value=typed)
        assert editor.scenario.rules.hits_per_base == value


def test_a_window_stays_on_its_step_whatever_comes_or_goes_after_it():
    page, editor = playing(EXAMPLE)
    other = Page(page.session, "other")
    page.send("step_by", way=-5)
    for do, arguments in (("pick", {"value": "Archers"}), ("aim", {"value": "Spears"}), ("act", {"action": "melee"})):
        other.send(do, tab="play", **arguments)
    for do, shown in (("poll", "Step 3 of 9"), ("undo", "Step 3 of 8")):
        page.send(do)
        assert shown in page.text("play")
    page.send(
        **json.loads(
            next(each for each in page.tags("aria-label") if "Remove step" in each[1]["aria-label"])[1]["data-send"]
        )
    )
    page.send("undo")
    assert "Step 3 of 8" in page.text("play") and editor.scenario == EXAMPLE


def test_deleting_a_formation_with_its_steps_keeps_the_turns_and_the_figures():
    editor = Editor(EXAMPLE.replace(figures=[{"name": "late", "steps": [6, 8]}, {"name": "first", "steps": 1}]))
    editor.select("Horse")
    editor.delete(mentions=True)
    assert [(each.formation, each.turn) for each in editor.scenario.steps] == [
        ("Archers", 1),
        ("Archers", 2),
        ("Spears", 3),
    ]
    assert [(each.name, each.steps) for each in editor.scenario.figures] == [("late", (2, 3))]


def test_the_export_menu_and_the_ruler_work_on_the_position():
    page, editor = playing(EXAMPLE)
    page.send("step_by", way=-7)
    assert b"Horse move forward" in b64decode(page.send("download", form="svg")["download"]["base64"])
    page.send("keep_figure", name="first")
    assert editor.scenario.figures[-1].steps == (1, 1)
    page.send("use", tool="ruler")
    page.drag((8, 7), (8, 9.5))
    assert "2.5 UD" in page.text("overlay") and len(editor.scenario.steps) == 8


@pytest.mark.parametrize("example", ["three_turns", "rulebook_example"])
def test_a_renaming_is_one_change_whatever_dice_or_cases_name_the_formation(example):
    before = (editor := Editor(ss.example(example))).version
    editor.select("Horse")
    editor.set_field("name", "Riders")
    assert descriptions.changes(before.tree, editor.version.tree) == ["Horse renamed Riders"]


def test_a_renaming_here_merges_with_new_dice_in_the_file():
    EXAMPLE.save("wood.toml")
    (document := Document(Editor(ss.load("wood.toml")))).editor.select("Horse")
    document.editor.set_field("name", "Riders")
    Path("wood.toml").write_text(Path("wood.toml").read_text("utf-8").replace("[6, 6, 4, 1]", "[2, 2, 2, 2]"), "utf-8")
    document.save()
    assert ss.load("wood.toml").steps[6].dice == {"Riders": (2, 2, 2, 2), "Gunners": (4, 2, 1)}


def test_a_duel_keeps_its_choices_through_a_renaming_and_its_page_goes_with_an_undo():
    page, editor = playing()
    fight(page, attacker="Gunners", defender="Archers", tactic="shoot")
    page.send("dismiss")
    editor.select("Gunners")
    editor.set_field("name", "Teppo")
    fight(page)
    page.send("poll")
    assert "Teppo shoot at Archers" in page.text("desk")
    assert page.send("undo")["state"]["sheet"] == "" and page.text("desk") == ""


def test_a_turn_stays_ended_while_its_steps_are_looked_at_until_it_is_reopened():
    page, editor = playing(EXAMPLE)
    page.press("End the turn")
    for way, shown in ((-1, False), (1, True), (-8, False), (8, True)):
        page.send("step_by", way=way)
        assert ("Turn 4" in page.text("play")) == shown
    page.send("reopen_turn")
    assert "Turn 4" not in page.text("play") and not editor.can_undo


def test_a_steps_dice_are_retyped_from_those_that_it_has():
    page, _ = playing(EXAMPLE)
    page.send("step_by", way=-1)
    assert [each[1]["value"] for each in page.tags("name", "play")] == ["6 6 4 1", "4 2 1"]


def test_a_turn_stays_ended_in_another_window_and_after_a_reload():
    page, editor = playing()
    other, _ = playing(session=page.session, name="other")
    page.drag(HORSE, (8, 4))
    page.press("End the turn")
    assert "Turn 2" in playing(session=page.session, name="reloaded")[0].text("play")
    other.drag(ARCHERS, (16, 4.5))
    assert [each.turn for each in editor.scenario.steps] == [1, 2]


@pytest.mark.parametrize(("end", "length"), [((8, 4.5), 3), ((14.2, 1.5), 6)])
def test_a_drag_joins_a_turn_on_the_spot(end, length):
    page, editor = playing()
    page.send("pick", value="Horse")
    page.send("turn", way=6)
    page.drag(HORSE, end)
    (event,) = ss.play(editor.scenario).events
    assert (event.ruling.length, event.scenario["Horse"].facing) == (pytest.approx(length), 90)


def test_an_order_and_a_charge_join_a_turn_on_the_spot():
    page, editor = playing(SET_UP.remove("Wood"))
    page.send("pick", value="Horse")
    page.send("turn", way=1)
    (orders,) = (each[1] for each in page.tags("data-send", "play") if "give_order" in each[1]["data-send"])
    assert not orders.get("disabled")
    page.send("give_order", value="run")
    page.send("aim", value="Gunners")
    page.send("act", action="contact")
    assert [(each.contact, each.order) for each in editor.scenario.steps] == [("Gunners", "run")]
    page.send("undo")
    assert "Step 1 of 1" in page.text("play") and editor.scenario.steps[0].facing == 15


def test_undoing_a_turn_leaves_the_move_on_show():
    page, _ = playing()
    page.drag(HORSE, (8, 4))
    page.send("turn", way=1)
    page.send("undo")
    assert "Step 1 of 1" in page.text("play")


@pytest.mark.parametrize("typed", ["-1 2 3 4", "1.5 2 3", "6-4-3-1", "6 - 4 - 3 - 1"])
def test_a_sign_or_a_decimal_point_is_no_gap_between_dice(typed):
    page, editor = playing(EXAMPLE.replace(steps=EXAMPLE.steps[:1], figures=[]))
    page.send("pick", value="Gunners")
    page.send("aim", value="Horse")
    page.send("act", action="shoot", first=typed)
    assert [each.dice for each in editor.scenario.steps[1:]] == [(6, 4, 3, 1)] * typed.startswith("6")


def test_a_duel_of_two_that_touch_is_not_called_a_charge():
    page, _ = playing(EXAMPLE)
    fight(page, attacker="Horse", defender="Gunners")
    assert "Duel: Horse fight Gunners, from the first round" in " ".join(map(page.text, page.parts))


def test_a_size_that_is_half_in_cm_gives_each_half_its_unit():
    assert descriptions.value(("table",), {"table": (33, "100 cm")}) == "33 UD × 100 cm"


def test_the_alert_counts_the_spoilt_steps():
    page, _ = playing(EXAMPLE.change("Horse", at=(3, 2)))
    page.send("poll", tab="ruling")
    assert "5 steps can no longer be played, starting with step 1" in page.text("broken")
    page.press("Go to that step")
    assert "5 steps can no longer be played" in page.text("play") and "Step 1 of 8" in page.text("play")


def test_what_comes_to_nothing_does_not_use_up_the_move():
    page, editor = playing()
    page.drag(HORSE, (8, 1.5 + 5 / 35))  # a click that slips five pixels
    assert editor.scenario == SET_UP
    for do, at in (("press", HORSE), ("drag", (8, 5)), ("drag", HORSE)):
        page.send(do, at=at)
    page.send("release")
    assert editor.scenario == SET_UP
    for way in (1, -1):
        page.send("turn", way=way)
    assert editor.scenario == SET_UP and editor.can_undo


def test_a_kept_position_and_a_duel_say_which_spoilt_steps_they_leave_out():
    page, _ = playing(EXAMPLE.replace(steps=EXAMPLE.steps[:3], figures=[]))
    assert "leaves out" not in page.press("Keep this position as a scenario").get("message", "")
    page.send("set_rule", path=["weapons", "teppo", "dice"], value="2")
    assert "cannot be played: 2." in page.press("Keep this position as a scenario")["message"]
    fight(page)
    assert "cannot be played: 2." in page.text("desk")
