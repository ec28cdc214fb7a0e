"""Finishing a map or a diagram with a real mouse and keyboard, and reading the shared page on a phone."""

import zipfile
from pathlib import Path

import pytest
from browser import Hand, chromium, needs_chromium, opened, served, tab

import samurai_sim as ss

pytestmark = needs_chromium

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
HORSE, SPEARS = (10, 6.75), (10, 9)
SMALLEST_LABEL = """(svg) => Math.min(...[...svg.querySelectorAll("text:has(tspan)")].map(
    (text) => Number(text.getAttribute("font-size")) * Math.abs(text.getScreenCTM().a)))"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with tab(browser, permissions=["clipboard-read", "clipboard-write"]) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack))
        yield page
        assert not errors


@pytest.fixture
def hand(page, book):
    book.with_rules(ud="4 cm").save("table.toml")
    with served("table.toml") as (_, address):
        yield opened(page, address)


def saved(hand, file="table.toml"):
    hand.key("Control+s")
    return ss.load(file)


def downloaded(hand, *labels):
    with hand.page.expect_download() as download:
        for label in labels:
            hand.press(label)
    download.value.save_as(download.value.suggested_filename)
    return Path(download.value.suggested_filename)


def pinch(page, middle, start, end):
    """Two fingers, that far to each side of the middle."""
    session = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", start), ("touchMove", (start + end) / 2), ("touchMove", end), ("touchEnd", 0)):
        fingers = [{"x": middle[0] + side * apart, "y": middle[1], "id": side + 1} for side in (-1, 1) if apart]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def view_width(page):
    return float(page.locator(".ss-table").get_attribute("viewBox").split()[2])


def test_an_army_is_redeployed_and_mirrored_in_a_few_actions(hand, book):
    hand.page.keyboard.down("Shift")
    hand.drag((7, 12), (13, 6.5))
    hand.page.keyboard.up("Shift")
    hand.drag(SPEARS, (19, 12))
    hand.press("Copy for the other side: Half turn")
    found = saved(hand)
    moved = found["Horse"].at[0] - 10
    assert found["Spears"].at == pytest.approx((10 + moved, found["Horse"].at[1] + 2)) and abs(moved - 9) < 0.2
    assert (found["Horse 2"].side, found["Horse 2"].facing, found["Horse 2"].at[0]) == (
        "red",
        0,
        pytest.approx(14 - moved),
    )
    hand.key("Control+z", "Control+z")
    assert saved(hand).formations == book.formations


def test_shift_click_ctrl_a_and_a_side_select_several(hand):
    hand.click(HORSE)
    hand.page.keyboard.down("Shift")
    hand.click((10, 2.5))
    hand.page.keyboard.up("Shift")
    hand.sees("2 selected")
    hand.key("Control+a")
    hand.sees("3 selected")
    hand.press("Table")
    hand.press("Select blue (2)")
    hand.key("ArrowRight")
    assert [each.at[0] for each in saved(hand).formations] == [10, 10.25, 10.25]


def test_the_clipboard_carries_an_army_to_another_studio(page):
    with served("armee_en_centimetres") as (_, address), served("new.toml") as (_, empty):
        (first := opened(page, address)).key("Control+a", "Control+c")
        first.sees("copied")
        assert ss.loads(page.evaluate("navigator.clipboard.readText()")).formations
        (second := opened(page.context.new_page(), empty)).key("Control+v")
        second.sees("selected")
        assert saved(second, "new.toml").formations == ss.example("armee_en_centimetres").formations


def test_a_side_is_added_from_another_scenario_into_a_zone(page):
    Path("game").mkdir()
    ss.example("house_rules").save("game/army.toml")
    ss.example("river_crossing").replace(formations=[], expects=[], steps=[], figures=[], title="Map").save(
        "game/map.toml"
    )
    with served("game") as (_, address):
        page.goto(address)
        page.get_by_role("button", name="Map", exact=True).click()
        (hand := Hand(page)).press("Table")
        hand.press("Add from…")
        hand.choose("Into the zone", "Oda camp (side Oda)")
        hand.press("Add")
        found = saved(hand, "game/map.toml")
    assert found["Oda camp"].shape.covers(found.footprint("Shot")) and "cannon" in found.rules.troops


def test_typing_in_centimetres_a_distance_and_a_place_off_the_table(hand):
    hand.press("Table")
    hand.choose("Show lengths in", "cm")
    hand.click(HORSE)
    hand.type("Distance from Shot", "10")
    assert ss.shoot(saved(hand), "Shot")["Horse"].distance == pytest.approx(2.5)
    hand.type("x", "140")
    assert hand.table.bounding_box()["x"] + hand.table.bounding_box()["width"] > hand.pixel((35.8, 6))[0]
    hand.press("Ruling")
    hand.press("Bring it back")
    assert not saved(hand).errors


def test_a_diagram_is_made_at_its_printed_size_reopened_and_downloaded(hand):
    hand.press("Diagrams")
    hand.press("New diagram of this shot…")
    printed = hand.page.locator(".ss-printed")
    assert printed.bounding_box()["width"] == pytest.approx(8 / 2.54 * 96, abs=0.1)
    hand.type("Title", "Priority")
    hand.press("What is shown")
    for part in ("Verdicts", "Distances", "Legend"):
        hand.field(part).uncheck()
        hand.settle()
    hand.press("Frame")
    for edge, value in (("Left", "4"), ("Right", "16"), ("Bottom", "1"), ("Top", "11")):
        hand.type(f"{edge} (UD)", value)
    box = printed.bounding_box()

    def click(x, y):
        scale = (box["width"] - 10.7) / 12
        hand.mouse.click(box["x"] + 5.3 + (x - 4) * scale, box["y"] + box["height"] - 5.3 - (y - 1) * scale)
        hand.settle()

    hand.press("Add a measurement")
    click(10, 2.5)
    click(*SPEARS)
    hand.press("Add a callout")
    click(*HORSE)
    hand.page.keyboard.type("Nearest")
    hand.key("Enter")
    hand.press("← Table")
    block = saved(hand).figures[1]
    assert (block.title, block.width, block.frame, block.measure) == (
        "Priority",
        "8 cm",
        (4, 1, 16, 11),
        (("Shot", "Spears"),),
    )
    assert block.callouts == ({"text": "Nearest", "at": "Horse"},) and {"verdicts", "distances"} <= set(block.hide)
    hand.press("Diagrams")
    hand.press('Edit "figure-1"')
    file = downloaded(hand, "Download SVG")
    assert file.name == "table - figure-1.svg" and all(each in file.read_text("utf-8") for each in ("Nearest", ">6d6<"))
    hand.press("Add a move")
    click(*HORSE)
    click(13, 6)
    hand.key("Escape")
    assert saved(hand).figures[1].moves == ({"formation": "Horse", "move": (13, 6)},)
    names = zipfile.ZipFile(downloaded(hand, "Diagrams", "Download all these diagrams")).namelist()
    assert names == ["rulebook_example.pdf", "figure-1.pdf"]


def test_export_and_a_kept_view_have_all_that_is_on_screen(hand):
    hand.click(SPEARS)
    hand.press("Ruler")
    hand.page.keyboard.down("Alt")
    hand.drag((16, 4), (19, 8))
    hand.page.keyboard.up("Alt")
    text = downloaded(hand, "Export", "Download this view as SVG").read_text("utf-8")
    assert all(each in text for each in ("fires at Spears", "walk 4 UD", "run 8 UD", ">5 UD<"))
    hand.press("Layers")
    hand.field("Threat map").check()
    assert "Spears would take" in downloaded(hand, "Export", "Download this view as SVG").read_text("utf-8")
    hand.press("Export")
    hand.press("Keep this view as a figure of the scenario…")
    hand.type("Name of the figure", "seen")
    block = saved(hand).figures[1]
    assert (block.target, block.formation, block.map, len(block.measure)) == ("Spears", "Spears", ("threat",), 1)


def test_the_fairness_panel_follows_edits_and_gives_the_set_up_sheet(page):
    with served("river_crossing") as (_, address):
        hand = opened(page, address)
        hand.press("Table")
        hand.press("Fort")
        hand.press("Fairness")
        before = page.locator(".ss-uneven").count()
        hand.table.focus()
        hand.key("Delete")
        assert 0 < page.locator(".ss-uneven").count() < before
        assert downloaded(hand, "Download the set-up sheet (PDF)").read_bytes().startswith(b"%PDF")


def test_nothing_is_in_the_way(browser):
    with tab(browser, {"width": 683, "height": 500}, forced_colors="active") as page, served("battle") as (_, address):
        hand = opened(page, address)
        for label in ("Snap", "Layers", "Diagrams", "Export"):
            hand.press(label)
            box = page.locator(".ss-menu[open] > div").bounding_box()
            assert box["x"] >= 0 and box["x"] + box["width"] <= 683 and box["y"] + box["height"] <= 500
        hand.press("Layers")
        hand.field("Threat map").check()
        hand.settle()
        table, keys = hand.table.bounding_box(), page.locator("[data-part=keys]").bounding_box()
        assert keys["y"] >= table["y"] + table["height"] and keys["height"] > 40
        assert page.locator("[data-target]").locator("visible=true").count() < page.locator("[data-target]").count()
        ink = page.locator(".ss-tools .ss-icon").first.evaluate("icon => getComputedStyle(icon).backgroundColor")
        assert ink == "rgb(0, 0, 0)"


def test_an_example_opens_in_french_and_takes_its_english_shooter(page):
    with served("battle", "--lang", "fr", "--shooter", "Red guns") as (_, address):
        hand = opened(page, address)
        assert hand.field("Tireur").input_value() == "Arquebusiers rouges" and "Cavaliers bleus" in hand.statuses()
        hand.press("Table")
        assert hand.field("Titre").input_value() == "La bataille du gué"


@pytest.mark.parametrize(("example", "shooter"), [("rulebook_example", ()), ("battle", ("Red bows",))])
def test_the_shared_page_on_a_phone(browser, cli, example, shooter):
    cli("shoot" if shooter else "draw", example, *shooter, "-o", "page.html")
    with tab(browser, **PHONE) as page:
        page.goto(Path("page.html").absolute().as_uri())
        assert page.locator("[data-status]").count() and page.locator(".ss-table").evaluate(SMALLEST_LABEL) >= 11
        for control in page.locator("select, button, summary, a").locator("visible=true").all():
            assert min(control.bounding_box()["width"], control.bounding_box()["height"]) >= 44
        card = page.locator("[data-target]:has(.ss-odds)").last
        card.tap()
        assert page.locator("[data-stars]").get_attribute("data-stars") == card.get_attribute("data-target")
        box, before = page.locator(".ss-table").bounding_box(), view_width(page)
        assert box["y"] >= 0 and page.evaluate("document.documentElement.scrollWidth") <= 390
        pinch(page, (195, box["y"] + 200), 40, 80)
        assert view_width(page) == pytest.approx(before / 2, rel=0.05)


def test_a_pinch_zooms_the_studio_and_moves_nothing(browser):
    with tab(browser, has_touch=True) as page, served("rulebook_example") as (_, address):
        hand = opened(page, address)
        before = view_width(page)
        pinch(page, hand.pixel(SPEARS), 30, 60)
        hand.settle()
        assert view_width(page) == pytest.approx(before / 2, rel=0.05) and "Not saved" not in page.title()


def test_without_scripts_the_shared_page_offers_no_control_that_does_nothing(browser, cli):
    cli("draw", "rulebook_example", "-o", "page.html")
    with tab(browser, java_script_enabled=False) as page:
        page.goto(Path("page.html").absolute().as_uri())
        assert page.locator("select, button, .ss-hint").locator("visible=true").count() == 0
        assert page.locator("[data-stars=Horse]").count() == 1


def test_a_diagram_is_never_replaced_unasked_and_keys_work_after_a_download(hand, book):
    hand.press("Export")
    hand.press("Keep this view as a figure of the scenario…")
    hand.type("Name of the figure", "Rulebook_example")
    hand.sees("already")
    hand.key("Escape", "Escape")
    hand.click(HORSE)
    hand.type("Distance from Shot (UD)", "5")
    hand.sees("would be on another formation")
    hand.type("Distance from Shot (UD)", "2")
    downloaded(hand, "Diagrams", "Download all these diagrams")
    hand.key("Control+z")
    assert (found := saved(hand)).figures == book.figures and found.formations == book.formations


def test_a_special_rule_is_built_from_menus_and_a_question_is_answered(hand):
    for label in ("Rules", "Special rules", "Add this rule"):
        hand.press(label)
    hand.sees("When the target is in melee, it cannot be shot.")
    hand.press("Remove: When, The target is in melee")
    hand.choose("Add a condition…", "The distance is")
    hand.type("When, The distance is, at most", "12 cm")
    assert hand.statuses() == {"Horse": "forbidden", "Spears": "priority"}
    hand.field("In force").uncheck()
    assert hand.statuses()["Horse"] == "priority"
    hand.press("Open questions (23 left)")
    hand.page.locator("[name=reason]").fill("Easier to see.")
    hand.page.get_by_role("button", name="Choose this answer").last.dblclick()
    hand.sees("22 of 23")
    assert hand.page.locator("[name=reason]").input_value() == ""
    hand.key("Escape")
    rules = saved(hand).rules
    assert (rules.corridor_test, rules.decided) == ("whole", {"corridor_test": "Easier to see."})
    assert rules.special["No shooting into a melee"].when == {"distance": {"at_most": 3}}


def test_the_book_fits_a_phone(browser, cli):
    cli("book", "house_rules", "--lang", "fr", "-o", "book.html")
    with tab(browser, **PHONE) as page:
        page.goto(Path("book.html").absolute().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert page.evaluate("document.images.length && [...document.images].every((each) => each.naturalWidth)")


def test_a_pinch_on_a_phone_brings_in_the_names_of_a_crowded_table(browser, cli):
    cli("draw", "battle", "-o", "page.html")
    with tab(browser, **PHONE) as page:
        page.goto(Path("page.html").absolute().as_uri())
        before = page.locator("[data-follows]").count()
        pinch(page, (195, page.locator(".ss-table").bounding_box()["y"] + 200), 30, 120)
        assert page.locator("[data-follows]").count() >= 24 > before


def test_typing_stays_with_its_rule_and_its_question(hand):
    for label in ("Rules", "Special rules", "Add this rule"):
        hand.press(label)
    hand.field("In your own words (optional)").fill("Hold")
    other = opened(hand.page.context.new_page(), hand.page.url)
    for label in ("Rules", "Special rules"):
        other.press(label)
    other.choose("Start from", "Enfilade")
    other.press("Add this rule")
    hand.sees("Enfilade")
    hand.page.keyboard.type(" fire.")
    hand.type("Name of the rule", "enfilade")
    hand.sees("Choose another name")
    hand.type("Name of the rule", "Restraint")
    hand.key("Control+s")
    hand.sees("Saved table.toml")
    hand.press("Open questions (23 left)")
    hand.page.locator("[name=reason]").fill("For the first.")
    hand.press("Skip for now")
    hand.press("I agree")
    rules = saved(hand).rules
    assert [rule.text for rule in rules.special.values()] == ["", "Hold fire."] and rules.decided == {"sight": ""}
