"""The studio under a real mouse and keyboard, from the command and in JupyterLab."""

import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from browser import Hand, Lab, chromium, needs_chromium, needs_lab, opened, served, studio_in, tab
from PIL import Image

import samurai_sim as ss

pytestmark = needs_chromium

HORSE = (10, 6.75)
OPEN = "import samurai_sim as ss\nstudio = ss.Studio(ss.load({path!r}), 'Shot')\nstudio"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with tab(browser) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack or ""))
        yield page
        assert not [error for error in errors if re.search(r"/app\.js|blob:", error)]


@pytest.fixture
def file(book, tmp_path):
    book.save(path := tmp_path / "table.toml")
    return path


@pytest.fixture
def hand(page, file):
    with studio_at("command", page, file) as hand:
        yield hand


@contextmanager
def studio_at(host, page, path):
    """A hand on the studio of that file, which need not exist yet."""
    if host == "command":
        with served(path) as (_, address):
            yield opened(page, address)
        return
    table = f"ss.load({str(path)!r})" if path.exists() else "ss.Scenario()"
    lab = Lab(page, f"import samurai_sim as ss\nss.Studio({table}, path={str(path)!r})")
    yield studio_in(lab)
    lab.shut_down()


both_hosts = pytest.mark.parametrize("host", ["command", pytest.param("lab", marks=needs_lab)])


def saved(hand, path):
    """What Python holds, checked against what the page shows."""
    hand.table.focus()
    hand.key("Control+s")
    scenario = ss.load(path)
    assert_shows(hand, scenario)
    return scenario


def assert_shows(hand, scenario):
    things = [thing.name for thing in (*scenario, *scenario.zones)]
    assert hand.root.locator("[data-name]").count() == len(things)
    for name in things:
        middle = scenario.footprint(name).envelope.centroid.coords[0]
        assert hand.centre(name) == pytest.approx(middle, abs=0.12), name  # the mark of its front juts out
    shot = () if scenario.errors else ss.shoot(scenario, hand.field("Shooter").input_value())
    assert hand.statuses() == {target.name: target.status for target in shot}


@both_hosts
def test_a_whole_scenario_is_built_through_the_controls(host, page, tmp_path):
    with studio_at(host, page, path := tmp_path / "ford.toml") as hand:
        hand.press("Table")
        for label, text in (("Title", "Le gué"), ("One UD is", "4 cm"), ("Table width (UD)", "1,2 m")):
            hand.type(label, text)
        hand.type("Table depth (UD)", "24")

        hand.press("Rules")
        hand.press("Troops")
        hand.type("New troop", "Moine")
        hand.choose("Weapon", "yumi")
        hand.press("Troops")
        hand.press("Kinds of terrain")
        hand.type("New kind", "Rizière")
        hand.choose("Cover", "light")

        hand.press("Ruling")
        hand.press("Formation")
        hand.click((5, 5))
        for label, text in (("Name", "<b>Arcs</b>"), ("x (UD)", "24 cm"), ("y (UD)", "4"), ("Facing (°)", "north")):
            hand.type(label, text)
        hand.press("Add a rank")
        hand.press("One base fewer in rank 2")
        hand.choose("Rank 1, base 2", "Moine")
        hand.key("Escape", "f")
        hand.click((6, 8))
        hand.type("Side", "blue")
        hand.type("Facing (°)", "south")

        hand.press("Circle")
        hand.choose("Draw", "Rizière")
        hand.drag((15, 5), (18, 5))
        hand.press("Polygon")
        hand.click((21, 2), (28, 2), (28, 9), (22, 8), (21, 2))
        hand.press("Freehand")
        hand.drag((3, 14), (9, 14), (9, 20), (3, 20), (3.5, 13), (4, 12.5))  # it overshoots, and crosses itself
        hand.press("River")
        hand.drag((13, 11), (14, 16), (13, 22))
        hand.press("Rectangle")
        hand.choose("Draw", "a zone or an objective")
        hand.drag((20, 14), (28, 20))
        hand.type("Side", "red")
        s = saved(hand, path)

    assert (s.title, s.table, s.rules.ud) == ("Le gué", (30, 24), "4 cm")
    bows, enemy = s.formations
    assert (bows.name, bows.at, bows.facing) == ("<b>Arcs</b>", (6, 4), 0)
    assert bows.ranks == ("1 samurai_yumi, 1 moine, 2 samurai_yumi", "3 samurai_yumi")
    assert ss.shoot(s, bows.name)[enemy.name].dice == 7
    circle, polygon, freehand, river = s.terrain
    assert circle.circle["diameter"] == pytest.approx(6, abs=0.2) and s.rules.terrain[circle.kind].cover == "light"
    assert len(polygon.polygon) == 4 and freehand.shape.area == pytest.approx(35, abs=2)
    assert river.kind == "river" and river.strip
    assert s.zones[0].side == "red" and s.zones[0].shape.area == pytest.approx(48, abs=2)


@both_hosts
def test_the_page_matches_python_after_any_use_of_the_mouse(host, page, file, book):
    with studio_at(host, page, file) as hand:
        hand.drag(HORSE, (20, 12), (3, 12), (18, 2), (16, 6.75), steps=15)
        fast = saved(hand, file)
        assert fast["Horse"].at == pytest.approx((16, 6), abs=0.1) and hand.statuses()["Spears"] == "priority"

        hand.click((16, 6.75), count=2)
        hand.mouse.move(*hand.pixel((20, 3)), steps=3)
        assert saved(hand, file) == fast

        hand.drag((16, 6.75), (16, 12), release=False)
        hand.mouse.move(2, 2, steps=2)
        hand.mouse.up()
        hand.settle()
        left_at = hand.centre("Horse")
        hand.mouse.move(*hand.pixel((20, 3)), steps=3)
        assert hand.centre("Horse") == left_at and saved(hand, file) != fast

        hand.key("Control+z")
        hand.drag((16, 6.75), (20, 10), release=False)
        hand.key("Escape")
        hand.mouse.up()
        hand.mouse.move(*hand.pixel((10, 2.5)))
        hand.mouse.wheel(0, -100)
        assert saved(hand, file) == fast

        hand.key("Meta+z")
        assert saved(hand, file) == book
        hand.key("Control+Shift+z")
        assert saved(hand, file) == fast


def test_a_drag_snaps_exactly_and_only_selected_terrain_moves(page, book, file):
    book.add(ss.Terrain(name="Wood", kind="forest", circle={"at": (19, 11), "diameter": 5})).save(file)
    with studio_at("command", page, file) as hand:
        hand.drag(HORSE, (12, 7.8), release=False)
        hand.sees("Illegal placement")
        hand.mouse.move(*hand.pixel((13.42, 4.75)))
        hand.sees("exactly on the corridor line")
        hand.mouse.up()
        assert saved(hand, file)["Horse"].at[0] == 13.375

        hand.drag((19, 11), (20, 12))
        assert saved(hand, file)["Wood"].at == (19, 11)
        hand.click((19, 11))
        hand.drag((19, 11), (20, 12))
        assert saved(hand, file)["Wood"].at == pytest.approx((20, 12), abs=0.1)

        hand.key("0", "m")
        hand.drag((10.02, 3.03), (10.02, 7.97))
        assert hand.table.locator(".ss-tag").text_content() == "5 UD"


def test_work_outlives_a_reload_a_closed_tab_and_a_killed_server(page, file, book):
    with served(file) as (server, address):
        hand = opened(page, address)
        hand.drag(HORSE, (16, 6.75), release=False)
        hand.settle()
        page.reload()
        page.mouse.up()
        hand = Hand(page)
        assert hand.statuses()["Horse"] == "outside_corridor"
        server.kill()
        hand.sees("The studio has stopped")
        before = hand.thing("Spears").evaluate("(group) => group.outerHTML")
        hand.drag((10, 9), (14, 12), release=False)
        assert hand.thing("Spears").evaluate("(group) => group.outerHTML") == before
        hand.mouse.up()
    assert ss.load(file) == book
    with served(file) as (_, address):
        hand = opened(page, address)
        hand.press("Recover my work")
        assert saved(hand, file)["Horse"].at == pytest.approx((16, 6), abs=0.1)


def test_a_file_edited_elsewhere_is_taken_in_or_the_user_chooses(page, file, book):
    with studio_at("command", page, file) as hand:
        book.change("Horse", name="Riders").save(file)
        hand.thing("Riders").wait_for()
        hand.click(HORSE)
        hand.key("Delete")
        hand.sees("2 cases")
        hand.press("Delete those too")
        book.change("Horse", name="Riders", facing=90).replace(title="Theirs").save(file)
        hand.press("Mine: removed")
        assert [formation.name for formation in saved(hand, file).formations] == ["Shot", "Spears"]
        assert ss.load(file).title == "Theirs"


def test_keys_and_typed_values_go_where_they_are_meant_to(page, browser, file):
    with served(file) as (_, address), tab(browser) as other:
        hand, second = opened(page, address), opened(other, address)
        hand.click(HORSE)
        hand.field("All bases").focus()
        hand.choose("All bases", "katana samurai")
        hand.key("ArrowRight")
        hand.field("Facing (°)").fill("170")
        second.click((10, 9))
        page.wait_for_timeout(1500)  # for the first to ask what has changed
        hand.key("Enter")
        hand.field("x (UD)").fill("far")
        hand.key("Control+s")
        hand.sees("What you typed was refused")
        horse, spears = ss.load(file).formations[1:]
        assert (horse.ranks, horse.at, horse.facing, spears.facing) == (("2 samurai_katana",), (10.25, 6), 170, 180)


def test_an_old_version_is_shown_and_restored(page, file, book):
    with studio_at("command", page, file) as hand:
        hand.drag(HORSE, (16, 6.75))
        hand.press("History")
        hand.root.get_by_role("button", name="Found in table.toml").click()
        assert_shows(hand, book)
        hand.press("Restore this version")
        assert saved(hand, file) == book
        hand.key("Control+z")
        assert hand.statuses()["Horse"] == "outside_corridor"


def test_the_view_is_taken_away_and_a_traced_picture_is_not(page, file):
    Image.new("RGB", (60, 40), "green").save("map.png")
    with studio_at("command", page, file) as hand:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        with page.expect_file_chooser() as chooser:
            hand.press("Picture")
        chooser.value.set_files("map.png")
        hand.table.locator("image").wait_for()
        hand.press("Export")
        with page.expect_download() as download:
            hand.press("Download this view as PDF")
        assert download.value.suggested_filename == "table.pdf"
        assert Path(download.value.path()).read_bytes().startswith(b"%PDF")
        hand.press("Export")
        hand.press("Keep this view as a figure of the scenario…")
        page.keyboard.type("choice\n")
        hand.settle()
        assert [(each.name, each.shooter) for each in saved(hand, file).figures][-1] == ("choice", "Shot")
        assert "map" not in file.read_text("utf-8")
        assert all(url.removeprefix("blob:").startswith(page.url.partition("/#")[0]) for url in asked)


def test_another_page_can_neither_read_nor_drive_the_studio(page, file):
    class Stranger(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<!doctype html><body></body>")

        def log_message(self, *arguments):
            pass

    attempts = """async ([address, origin, token]) => {
        const post = (body, more) => fetch(`${origin}/api`, {method: "POST", body: JSON.stringify(body), ...more});
        const read = (reply) => reply.then((answer) => answer.text(), () => "");
        const title = {do: "set_title", value: "taken"};
        const frame = Object.assign(document.createElement("iframe"), {src: address});
        await new Promise((loaded) => document.body.append(Object.assign(frame, {onload: loaded})));
        return [
            await read(fetch(origin)),
            await read(post({do: "open"})),
            await read(post(title, {mode: "no-cors"})),
            await read(post(title, {headers: {"X-Studio-Token": token}})),
        ];
    }"""
    with served(file) as (_, address), HTTPServer(("127.0.0.1", 0), Stranger) as stranger:
        threading.Thread(target=stranger.handle_request, daemon=True).start()
        page.goto(f"http://127.0.0.1:{stranger.server_port}/")
        assert page.evaluate(attempts, [address, *address.split("/#token=")]) == [""] * 4
        assert not any(frame.locator(".ss-studio").count() for frame in page.frames)
        assert saved(opened(page, address), file).title == "The rulebook's example"


@needs_lab
def test_in_a_notebook_the_studio_keeps_its_keys_and_follows_python(page, file):
    lab = Lab(page, OPEN.format(path=str(file)), "studio")
    first, second = studio_in(lab), Hand(page, 1)
    box, window = first.root.bounding_box(), page.locator(".jp-Notebook").bounding_box()
    assert box["height"] < window["height"] and box["x"] + box["width"] < window["x"] + window["width"]

    first.root.scroll_into_view_if_needed()
    view, before = first.table.get_attribute("viewBox"), first.pixel(HORSE)
    page.mouse.move(*before)
    page.mouse.wheel(0, 60)
    page.wait_for_function("(y) => document.querySelector('.ss-studio').getBoundingClientRect().y != y", arg=box["y"])
    assert first.table.get_attribute("viewBox") == view

    first.click(HORSE)
    first.key("x", "d", "d", "a", "ArrowRight", "Shift+ArrowRight")
    assert lab.ask("studio.scenario['Horse'].at") == (10.26, 6)
    assert page.evaluate("jupyterapp.shell.currentWidget.content.widgets.length") == 2

    lab.ask("setattr(studio, 'scenario', studio.scenario.change('Horse', at=(16, 6)))")
    for hand in (first, second):
        hand.thing("Horse").and_(page.locator("[data-status=outside_corridor]")).wait_for(state="attached")

    lab.start("import time; time.sleep(4)")
    page.mouse.click(*first.pixel((2, 2)))
    first.sees("The kernel is busy")
    first.root.get_by_role("alert").wait_for(state="hidden")
    lab.shut_down()


@needs_lab
def test_a_notebooks_work_outlives_a_reload_a_rerun_cell_and_a_dead_kernel(page, file):
    lab = Lab(page, OPEN.format(path=str(file)))
    studio_in(lab).drag(HORSE, (16, 6.75))
    lab.do("docmanager:save")
    lab.open()
    assert Hand(page).statuses()["Horse"] == "outside_corridor"

    lab.do("notebook:run-all-cells")
    hand = Hand(page)
    hand.sees("Recover my work")
    assert hand.statuses()["Horse"] == "priority"
    hand.press("Recover my work")
    assert lab.ask("studio.shot.priority") == ("Spears",) and hand.statuses()["Horse"] == "outside_corridor"

    lab.do("docmanager:save")
    lab.shut_down()
    page.mouse.click(*hand.pixel((2, 2)))
    hand.sees("has stopped")
    lab.open()
    page.locator(".ss-still img").wait_for()
    assert not page.get_by_text(re.compile("model not found|Error displaying")).locator("visible=true").count()
    lab.shut_down()


@needs_lab
def test_two_cells_on_one_example_each_get_their_own_work_back(page):
    cells = (f"import samurai_sim as ss\n{name} = ss.Studio(ss.example('rulebook_example'))\n{name}" for name in "ab")
    lab = Lab(page, *cells)
    lab.do("notebook:run-all-cells")
    (second := Hand(page, 1)).root.scroll_into_view_if_needed()
    second.drag(HORSE, (16, 6.75))
    old = second.root.element_handle()
    lab.do("notebook:run-all-cells")
    old.wait_for_element_state("hidden")
    Hand(page, 1).press("Recover my work")
    assert lab.ask("a._document.offer, b.shot.priority") == (None, ("Spears",))
    lab.shut_down()


def test_a_shared_rule_is_changed_and_the_case_and_the_diagram_that_it_breaks_are_named(page):
    with served("game/") as (_, address):
        page.goto(address)
        page.get_by_role("button", name="The rulebook's example", exact=True).click()
        hand = Hand(page)
        hand.field("Note (optional)").fill("Asked at the club.")
        hand.press("Keep this ruling")
        hand.press("Export")
        hand.press("Keep this view as a figure of the scenario…")
        hand.type("Name of the figure", "priority")
        for label in ("Rules", "Weapons", "teppo"):
            hand.press(label)
        page.locator('[data-rule="weapons.teppo.range"] input').fill("5")
        hand.key("Enter")
        hand.sees("would change 2 cases and 2 diagrams")
        hand.press("Show before and after")
        for told in ("Asked at the club.", 'diagram "priority"', "Spears: 4d6", "Spears: 6d6"):
            hand.sees(told)
        assert page.locator(".ss-pair img").first.evaluate("image => image.naturalWidth") > 0
        hand.key("Escape", "Control+s")
        hand.sees("Saved rules.toml")
        page.reload()
        assert Hand(page).statuses() == {"Horse": "priority", "Spears": "larger"}
        page.go_back()
        hand.sees("2 cases fail, of 2.")
    assert [path.name for path in Path("game").iterdir() if "range = 5" in path.read_text("utf-8")] == ["rules.toml"]


@needs_lab
def test_in_notebook_7_the_studio_gets_its_keys(page, file):
    lab = Lab(page, OPEN.format(path=str(file)), app="notebooks")
    (hand := studio_in(lab)).click(HORSE)
    hand.key("ArrowUp", "r", "Control+s")
    assert ss.load(file)["Horse"].facing == 195 and ss.load(file)["Horse"].at[1] > 6.2
    assert page.evaluate("jupyterapp.shell.currentWidget.content.widgets[0].model.type") == "code"
    lab.shut_down()


@needs_lab
def test_what_an_own_function_prints_is_shown_and_no_stale_picture_is(page):
    cell = """import gc, weakref, samurai_sim as ss
def sight(case):
    print("asked about", case.target.name)
    return case.usual
studio = ss.Studio(ss.example("rulebook_example").with_rules(own={"sight": sight}))
display(studio)
sessions = [*globals().get("sessions", []), weakref.ref(studio._session)]"""
    lab = Lab(page, cell)
    studio_in(lab)
    page.locator(".jp-OutputArea-output").get_by_text("asked about Horse").locator("visible=true").first.wait_for()
    assert page.locator(".ss-still").count() == 1 and not page.locator(".ss-still:visible").count()
    studio_in(lab).click(HORSE)
    assert lab.ask("(gc.collect(), [each() is None for each in sessions])[1]") == [True, False]
    lab.shut_down()


@pytest.mark.parametrize(("key", "code"), [("à", "Digit0"), ("0", "Numpad0")])
def test_zero_fits_the_table_on_azerty(hand, key, code):
    whole = hand.table.get_attribute("viewBox")
    hand.click((2, 2))
    hand.key("+")
    hand.table.dispatch_event("keydown", {"key": key, "code": code})
    hand.settle()
    assert hand.table.get_attribute("viewBox") == whole


@pytest.mark.parametrize(("turn", "undo"), [(("к", "KeyR"), ("я", "KeyZ")), (("r", "KeyR"), ("z", "KeyW"))])
def test_letters_work_in_russian_and_on_azerty(hand, turn, undo):
    hand.click(HORSE)
    for (key, code), control, facing in ((turn, False, "195"), (undo, True, "180")):
        hand.table.dispatch_event("keydown", {"key": key, "code": code, "ctrlKey": control})
        hand.settle()
        assert hand.field("Facing (°)").input_value() == facing


def test_the_ruler_is_seen_beside_the_guide_in_the_play_tab_and_a_duel_keeps_its_two(hand):
    for label in ("Help", "Play", "Ruler"):
        hand.press(label)
    hand.drag((3, 3), (6, 7))
    assert hand.root.locator("[data-part=overlay] path.ss-guide").bounding_box()["width"] > 20
    hand.type("Hits to remove a base", "1")
    hand.choose("Defender", "Spears (blue)")
    for label in ("Work out the chances", "← Table"):
        hand.press(label)
    assert (
        hand.field("Defender").input_value() == "Spears"
        and hand.root.get_by_text("A week with the studio").is_visible()
    )


def test_a_click_on_an_enemy_brings_its_options_into_view(page, tmp_path):
    ss.example("three_turns").save(path := tmp_path / "played.toml")
    with studio_at("command", page, path) as hand:
        hand.press("Play")
        hand.press("Go to the set-up")
        hand.click(hand.centre("Horse"))
        hand.field("Defender").scroll_into_view_if_needed()
        panel = hand.root.locator("[data-part=play]")
        assert panel.evaluate("(panel) => panel.scrollTop") > 100
        hand.click(hand.centre("Gunners"))
        assert panel.evaluate("(panel) => panel.scrollTop") == 0 and hand.field("Against").input_value() == "Gunners"


def test_typed_faces_are_not_rolled_over_and_a_note_outlives_a_hasty_reload(page, tmp_path):
    example = ss.example("three_turns")
    example.replace(steps=example.steps[:1], figures=[]).save(path := tmp_path / "played.toml")
    with studio_at("command", page, path) as hand:
        hand.press("Play")
        hand.click(hand.centre("Gunners"), hand.centre("Horse"))
        roll = hand.root.get_by_role("button", name="Roll to shoot")
        assert roll.is_visible()
        hand.root.locator("input[name=first]").fill("1 1 1 1")
        assert not roll.is_visible()
        hand.press("Use these faces")
        hand.root.locator("[data-part=play] textarea").fill("Wet powder.")
        page.reload()
        step = saved(Hand(page), path).steps[1]
        assert (step.dice, step.note) == ((1, 1, 1, 1), "Wet powder.")
