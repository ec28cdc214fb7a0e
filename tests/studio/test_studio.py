"""The studio's side of the conversation, with no browser: requests in, and the page that the replies make."""

import base64
import json
import os
import re
import threading
import time
import tomllib
from pathlib import Path

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from pages import Page, patched, walk
from tables import ROOT

import samurai_sim as ss
from samurai_sim.drawing.markup import changes, html
from samurai_sim.editing.document import Document
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.history import History
from samurai_sim.lab.plates import MapLayer
from samurai_sim.studio.actions import Actions
from samurai_sim.studio.session import Session
from samurai_sim.words.reasons import overriding, templates

HORSE = [10, 6.75]


def studio(scenario, shooter=None, lang=None):
    page = Page(Session(Document(Editor(scenario, shooter)), lang))
    page.editor = page.session.editor
    return page


markups = st.recursive(
    st.sampled_from(["", "a", "b"]),
    lambda inner: st.builds(
        lambda name, attributes, children: [name, attributes, *children],
        st.sampled_from("gp"),
        st.dictionaries(st.sampled_from("xy"), st.sampled_from("12")),
        st.lists(inner, max_size=3),
    ),
    max_leaves=8,
)


@given(markups, markups)
def test_the_changes_to_some_markup_rebuild_it(old, new):
    assert patched(old, changes(new, old)) == new


def test_each_thing_is_one_group_that_holds_its_shape_and_not_its_label():
    zone = ss.Zone(name="Camp", side="red", rectangle={"at": (24, 3), "size": (48, 6)})
    battle = ss.example("battle").add(zone)
    page = studio(battle, "Red bows")  # which looks at one corner only
    groups = page.tags("data-name")
    assert sorted(group[1]["data-name"] for group in groups) == sorted(thing.name for thing in (*battle, zone))
    assert not [each for group in groups for each in walk(group) if isinstance(each, str)]
    assert page.statuses() == {target.name: target.status for target in ss.shoot(battle, "Red bows")}


def test_the_ruling_follows_each_step_of_a_drag_and_little_else_is_sent(book):
    page = studio(book, "Shot")
    assert "priority · 3 UD · 6d6" in page.text("ruling") and "Mean hits: 3. At least one: 98.4%." in page.text(
        "ruling"
    )
    assert page.send("press", at=HORSE)["state"]["sliding"] == ["Horse"]
    reply = page.send("drag", at=[16, 6.75])
    assert page.statuses() == {"Horse": "outside_corridor", "Spears": "priority"}
    assert page.editor.shot()["Horse"].reason in page.text("ruling")
    assert reply["parts"].keys() <= {"picture", "ruling", "selection", "overlay", "readout", "broken"}
    page.send("drag", at=[10, 9])
    assert page.statuses() == {} and page.editor.scenario.problems[0].message in page.text("ruling")
    page.send("cancel")
    assert page.editor.scenario == book and page.statuses()["Horse"] == "priority"


def test_a_straddles_remedy_is_one_click(book):
    page = studio(book.add(ss.Terrain(name="Wood", kind="forest", rectangle={"at": (13.5, 7), "size": (6, 4)})))
    assert "Illegal placement" in page.text("ruling")
    page.send(**json.loads(page.tags("data-send", "ruling")[0][1]["data-send"]))
    assert page.editor.scenario["Horse"].at == (9.75, 6)


def test_a_poll_with_no_news_sends_nothing_and_a_lost_reply_brings_everything(book):
    page = studio(book)
    page.settle()
    assert page.send("poll")["parts"] == {}
    assert page.send("poll", seen=0)["parts"] == page.parts


def test_a_lost_release_ends_the_drag_where_it_was(book):
    page = studio(book)
    page.send("press", at=HORSE)
    page.send("drag", at=[16, 6.75])
    assert page.send("poll", held=False)["state"]["sliding"] == []
    page.send("drag", at=[20, 3])
    assert page.editor.scenario["Horse"].at == (16, 6) and page.editor.can_undo


def test_two_views_and_python_share_one_table(book):
    first = studio(book)
    second = Page(first.session, "second")
    first.drag(HORSE, [16, 6.75])
    second.send("poll")
    assert second.statuses()["Horse"] == "outside_corridor"
    first.editor.apply(book)
    first.send("poll")
    assert first.statuses()["Horse"] == "priority"


def test_a_drag_on_empty_ground_is_left_to_the_page_to_pan(book):
    page = studio(book)
    assert not page.send("press", at=[2, 2])["state"]["holding"]


def test_the_double_click_that_closes_a_polygon_does_not_then_edit_it(book):
    page = studio(book)
    page.send("use", tool="polygon")
    for at in ([16, 2], [22, 2], [22, 8], [16, 8], [16, 2], [16, 2]):
        page.send("press", at=at)
        page.send("release")
    assert page.send("double_click", at=[16, 2])["state"]["tool"] == "select"
    assert len(page.editor.scenario.terrain[0].polygon) == 4


def test_a_table_can_be_laid_out_by_keyboard(book):
    page = studio(ss.Scenario(table=(24, 16)))
    assert "Add a formation" in page.text("ruling")
    for tool in ("circle", "formation"):
        page.send("use", tool=tool)
        page.send("finish")
    page.send("select_next", way=1)
    page.send("nudge", way=[1, 0])
    page.send("turn", way=-1)
    (piece,), (formation,) = page.editor.scenario.terrain, page.editor.scenario.formations
    assert (piece.at, piece.turn % 360, formation.bases) == ((12.25, 8), 345, 4)


def test_ranks_are_edited_base_by_base(book):
    page = studio(book)
    page.send("select", value="Horse")
    page.send("add_rank")
    assert "Move bases to the front" in page.send("widen_rank", rank=1, by=1)["error"]
    page.send("widen_rank", rank=0, by=1)
    page.send("set_troop", rank=1, base=0, value="samurai_yumi")
    assert page.editor.scenario["Horse"].ranks == ("3 samurai_cavalry", "1 samurai_yumi, 1 samurai_cavalry")
    page.send("set_troop", value="ashigaru_yari")
    page.send("widen_rank", rank=1, by=-1)
    page.send("widen_rank", rank=1, by=-1)
    assert page.editor.scenario["Horse"].ranks == ("3 ashigaru_yari",)


def test_each_rule_shows_its_mark_and_becomes_the_designers_when_typed(book):
    page = studio(book)

    def marks():
        rules = {each[1]["data-rule"]: html([each]) for each in page.tags("data-rule")}
        return {key: "".join(re.findall(r'data-mark="(\w+)"', text)) for key, text in rules.items()}

    assert marks().keys() == {".".join(s.path) for s in book.rules.settings()}
    assert (marks()["weapons.yumi.range"], marks()["max_bases"], marks()["sight"]) == ("house", "book", "reading")
    page.send("set_rule", path=["weapons", "yumi", "range"], value="4,5")
    assert marks()["weapons.yumi.range"] == "custom" and page.statuses()["Spears"] == "out_of_range"
    page.send("reset_rule", path=["weapons", "yumi", "range"])
    assert marks()["weapons.yumi.range"] == "house"


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_control_has_a_label_in_the_language(lang):
    page = studio(ss.example("covers"), lang=lang)
    for thing in (page.editor.scenario.formations[0], page.editor.scenario.terrain[0]):
        page.send("select", value=thing.name)
        for tag, attributes, *children in page.tags("data-send"):
            if tag != "form" and attributes.get("type") != "checkbox":
                assert "_" not in (attributes.get("aria-label") or children[0])
        assert not re.findall(r"\w+_\w+", " ".join(map(page.text, page.parts)))


def test_every_field_takes_back_the_value_that_it_shows():
    scenario = ss.example("covers").with_rules(ud="4 cm", troops={"moine": {"weapon": "yumi", "base": "25 x 50 mm"}})
    scenario = scenario.replace(style={"units": "cm"})
    page = studio(scenario, lang="fr")
    actions = Actions(page.session.sharing)
    for thing in (scenario.formations[0], scenario.terrain[0]):
        page.send("select", value=thing.name)
        actions.select(thing.name)
        for _, attributes, *_ in page.tags("value"):
            if attributes.get("type") != "color" and (request := json.loads(attributes.get("data-send", "{}"))):
                with overriding("fr"):
                    getattr(actions, request.pop("do"))(**request, value=attributes["value"])
    assert actions.editor.scenario == scenario


def test_every_word_that_the_front_end_asks_for_exists():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "samurai_sim/studio/frontend/src").glob("*.js"))
    assert {f"shell.{word}" for word in re.findall(r"\bwords\.(\w+)", source)} <= templates("fr").keys()


def test_users_text_stays_text(book):
    name = '<img src=x onerror="alert(1)">'
    page = studio(book.change("Horse", name=name))
    assert name in page.statuses() and name in page.text("ruling")
    assert "<img" not in html(page.parts.values())


def test_bad_input_is_told_and_changes_nothing(book):
    page = studio(book, "Shot", "fr")
    assert "onglet Table" in page.send("set_field", key="x", value="12 cm")["error"]
    assert page.send("set_field", key="side", value="")["error"].startswith("Impossible")
    assert "UD" in page.send("set_style", keys=["units"], value="cm")["error"]
    assert "rechargez" in page.send("save", path="elsewhere.toml")["error"]
    assert page.editor.scenario == book and not page.editor.can_undo


junk = st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3) | st.lists(st.floats(), max_size=4)


@settings(max_examples=15)
@given(
    st.sampled_from(["press", "drag", "nudge", "turn", "set_rule", "widen_rank", "use", "__init__"]), junk, st.data()
)
def test_no_request_can_break_the_session(do, value, data):
    page = studio(ss.example("rulebook_example"), "Shot")
    keys = data.draw(
        st.sets(st.sampled_from(["at", "way", "tool", "path", "value", "rank", "by", "frame"]), max_size=2)
    )
    page.send(do, **dict.fromkeys(keys, value))
    assert page.send("open", seen=0)["parts"]["picture"] and page.session.handle(value)["error"]


def test_an_own_function_that_fails_is_told_in_the_panel(book):
    page = studio(book.with_rules(own={"sight": lambda case: 1 / 0}), "Shot")
    assert "sight" in page.text("ruling") and len(page.tags("data-name")) == 3


def test_deleting_what_an_expectation_names_asks_first(book):
    page = studio(book)
    page.send("select", value="Horse")
    page.send("delete")
    assert "2 cases" in page.text("prompt") and page.editor.scenario == book
    page.send("dismiss")
    assert not page.text("prompt") and page.editor.selected == "Horse"
    page.send("delete", mentions=False)
    assert "Horse" not in page.editor.scenario and len(page.editor.scenario.expects) == 2


def test_the_selected_formation_shows_its_walk_and_run(book):
    page = studio(book)
    page.send("select", value="Horse")
    page.settle()
    assert "walk 6 UD" in page.text("picture") and "run 12 UD" in page.text("picture")
    page.send("dismiss")
    assert "walk" not in page.text("picture")


def test_the_three_maps_follow_edits():
    page = studio(ss.example("wood_between"))
    target = page.editor.shot().targets[0].name
    for name in ("dead_ground", "firing"):
        page.send("set_layer", name=name, value=True)
    page.settle()
    assert "Dead ground" in page.text("keys") and "could score" in page.text("keys")
    page.send("set_layer", name="firing", value=False)
    page.send("set_layer", name="threat", value=True)
    page.send("select", value=target)
    page.settle()
    assert f"that {target} would take" in page.text("keys") and "24d6" not in page.text("keys")
    page.editor.apply(page.editor.scenario.with_rules(weapons={"yumi": {"dice": 2}, "teppo": {"dice": 2}}))
    page.settle()
    assert "24d6" in page.text("keys")


def test_a_map_that_cannot_be_made_says_what_to_select(book):
    page = studio(book, "Shot")
    for name, layer, why in (("Shot", "threat", "o enemy of Shot"), ("Horse", "firing", "Horse has nothing to shoot")):
        page.send("select", value=name)
        page.send("set_layer", name=layer, value=True)
        page.settle()
        assert why in page.text("keys")


def test_a_map_gives_way_to_a_drag(book, monkeypatch):
    begun, dropped = threading.Event(), threading.Event()

    def endless(ask, check):
        begun.set()
        try:
            while True:
                check()
                time.sleep(0.001)
        finally:
            dropped.set()

    monkeypatch.setattr(MapLayer, "made", endless)
    page = studio(book)
    page.send("set_layer", name="firing", value=True)
    assert begun.wait(30) and "working it out" in page.text("keys")
    begun.clear()
    page.send("press", at=HORSE)
    page.send("drag", at=[16, 6.75])
    assert dropped.wait(30) and not begun.is_set() and page.statuses()["Spears"] == "priority"
    page.send("release")
    assert begun.wait(30)
    page.session.close()


def test_downloads_show_what_the_view_does(book):
    page = studio(book, lang="fr")

    def downloaded(form, **view):
        return base64.b64decode(page.send("download", form=form, **view)["download"]["base64"])

    assert downloaded("png").startswith(b"\x89PNG") and b"Horse" in downloaded("html")
    assert [each["name"] for each in tomllib.loads(downloaded("toml").decode())["formation"]] == [
        "Shot",
        "Horse",
        "Spears",
    ]
    page.send("set_layer", name="dead_ground", value=True)
    page.settle()
    close = downloaded("svg", frame=[6, 0, 14, 7.8]).decode()
    assert "Angles morts" in close and "Horse" in close and "Spears" not in close
    assert "hors de vue" in page.send("download", form="png", frame=[90, 0, 99, 9])["error"]


def test_a_kept_figure_has_the_views_shooter_target_and_frame(book):
    page = studio(book)
    page.send("select", value="Spears")
    page.send("keep_figure", name="choice", frame=[6, -9, 14, 12])
    figure = page.editor.scenario.figures[-1]
    assert (figure.name, figure.shooter, figure.target, figure.frame) == (
        "choice",
        "Shot",
        "Spears",
        (6, -0.48, 14, 12),
    )


def clicks(page, *points):
    for point in points:
        page.send("press", at=point, free=True)
        page.send("release")


@pytest.mark.parametrize("back", ["undo", "delete"])
@pytest.mark.parametrize("tool", ["polygon", "river"])
def test_in_the_middle_of_an_outline_undo_and_backspace_take_back_a_point_and_the_kind_can_change(book, tool, back):
    page = studio(book)
    page.send("set_title", value="Kept")
    page.send("use", tool=tool)
    clicks(page, [1, 9], [7, 9], [20, 2])
    page.send(back)
    page.send("set_kind", value="hamlet")
    clicks(page, [7, 15])
    page.send("finish")
    (piece,) = page.editor.scenario.terrain
    assert set(piece.polygon or piece.strip["through"]) == {(1, 9), (7, 9), (7, 15)} and piece.kind == "hamlet"
    assert page.editor.scenario.title == "Kept"


def test_keys_in_an_outline_never_reach_the_table(book):
    page = studio(book, "Horse")
    page.send("nudge", way=[1, 0])
    page.send("undo")
    page.send("use", tool="polygon")
    clicks(page, [1, 9])
    for _ in range(2):
        page.send("delete", mentions=True)
    clicks(page, [1, 9], [7, 9], [7, 15])
    for do in ("undo", "redo", "redo", "finish"):
        page.send(do)
    assert page.editor.scenario.formations == book.formations and len(page.editor.scenario.terrain[0].polygon) == 3


def test_a_change_is_told_in_the_units_on_show(book):
    page = studio(book.with_rules(ud="4 cm").replace(style={"units": "cm"}), "Horse")
    page.send("nudge", way=[4, 0])
    page.send("poll", tab="history")
    assert "Horse moved to (44, 24) cm" in page.text("history")


def test_saving_says_what_the_file_lacks(book):
    page = studio(book.with_rules(own={"sight": bool}), "Shot")
    page.send("set_field", key="x", value="far")
    page.send("poll")
    told = page.send("save")["error"]
    assert "refused" in told and "far" in told and "own functions" in told and "Saved" not in told
    assert page.send("save")["message"].startswith("Saved scenario.toml. ")


def test_each_view_has_its_own_selection(book):
    first = studio(book)
    first.send("select", value="Horse")
    (second := Page(first.session, "second")).send("select", value="Spears")
    first.send("set_field", key="name", value="Riders")
    second.send("nudge", way=[1, 0])
    assert [(f.name, f.at) for f in first.editor.scenario.formations[1:]] == [
        ("Riders", (10, 6)),
        ("Spears", (10.25, 8)),
    ]


def control(page, part, words):
    """The request of the button that has those words."""
    found = (each for each in page.tags("data-send", part) if any(words in str(text) for text in walk(each)))
    return json.loads(next(found)[1]["data-send"])


def test_the_history_lists_shows_and_restores_a_version(book):
    page = studio(book, "Shot")
    page.send("select", value="Horse")
    page.send("set_field", key="name", value="Riders")
    page.send("delete", mentions=False)
    page.send("set_rule", path=["weapons", "teppo", "range"], value="5")
    page.send("poll", tab="history")
    assert re.search("teppo, Range: 5.*Riders removed.*Horse renamed Riders.*Opened", page.text("history"))
    page.send(**control(page, "history", "renamed"), tab="history")
    assert "Riders" in page.statuses() and "Riders" not in page.editor.scenario
    assert "only on show" in page.send("delete", tab="history")["message"]
    file = page.send(**control(page, "history", "Download"), tab="history")["download"]
    assert 'name = "Riders"' in base64.b64decode(file["base64"]).decode()
    page.send(**control(page, "prompt", "Restore"), tab="history")
    assert page.editor.scenario == book.change("Horse", name="Riders")
    page.send("undo")
    assert "Riders" not in page.statuses()


def test_a_page_is_not_given_the_history_of_another_table(book):
    studio(ss.example("tie"))
    assert "no such version" in studio(book).send("download_version", number=1)["error"]


@pytest.mark.parametrize(("lang", "words"), [("en", "The file's: (4, 6)"), ("fr", "Le fichier")])
def test_a_question_gives_both_values_of_its_key(book, lang, words):
    book.save("t.toml")
    page = studio(ss.load("t.toml"), "Horse", lang)
    page.send("nudge", way=[4, 0])
    book.change("Horse", at=(4, 6)).save("t.toml")
    assert "error" in page.send("save") and "11" in page.text("prompt")
    page.send(**control(page, "prompt", words))
    assert page.editor.scenario["Horse"].at == (4, 6) and not page.text("prompt")


def at_once(job):
    job()


def test_a_session_runs_with_no_thread_and_no_disk(book, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", None)
    page = Page(Session(Document(Editor(book, "Shot"), history=History(None)), run=at_once))
    page.send("nudge", way=[1, 0])
    page.send("set_layer", name="dead_ground", value=True)
    assert not page.send("poll", tab="history")["state"]["working"]
    assert "Dead ground" in page.text("keys") and "Shot moved" in page.text("history")
    assert not Path(os.environ["SAMURAI_SIM_STATE"]).exists() and not list(Path().iterdir())


@pytest.mark.parametrize("order", ["standard", "shoot"])
def test_the_threat_layer_follows_the_order(book, order):
    """Under the shoot order any target may be chosen, so nobody is screened."""
    page = Page(Session(Document(Editor(book, "Shot", order)), run=at_once))
    page.send("select", value="Horse")
    page.send("set_layer", name="threat", value=True)
    page.send("poll")
    assert (templates("en")["legend.screened"] in page.text("keys")) == (order == "standard")


def test_no_shape_that_threads_share_is_left_prepared():
    page = studio(ss.example("battle"), "Red bows")
    for layer in ("threat", "firing", "dead_ground"):
        page.send("set_layer", name=layer, value=True)
    page.settle()
    page.send("download", form="svg")
    ground = page.editor.scenario.ground
    assert not shapely.is_prepared([*ground.pieces, *ground.solids.shapes, *ground.solids.cores, ground.surface]).any()
