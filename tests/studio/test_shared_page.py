"""The shared page: one file that holds every shot, and the scenario itself."""

import base64
import re
from pathlib import Path

import pytest
from browser import chromium, needs_chromium, tab

import samurai_sim as ss
from samurai_sim.studio.shared_page import page

ODD_NAME = '</script><b id="x">&amp; "Q"'


def downloaded(text):
    return base64.b64decode(re.search(r'href="data:application/toml;base64,([^"]*)"', text)[1]).decode()


def test_its_scenario_has_the_rules_and_the_style_written_in(book):
    Path("house.toml").write_text("hit_on = 5")
    Path("look.toml").write_text('sides = { red = "gold" }')
    scenario = book.replace(rules_file="house.toml", style_file="look.toml")
    text = page(scenario, "Shot")
    Path("house.toml").unlink()
    Path("look.toml").unlink()
    assert ss.loads(downloaded(text)) == scenario and str(Path.cwd()) not in text + downloaded(text)


def test_the_first_shot_can_be_read_without_scripts_and_is_the_same_each_time(cli):
    assert cli("shoot", "rulebook_example", "Shot", "--lang", "fr", "-o", "a.html")[0] == 0
    assert cli("shoot", "rulebook_example", "Shot", "--lang", "fr", "-o", "b.html")[0] == 0
    text = Path("a.html").read_text("utf-8")
    assert 'lang="fr"' in text and "plus proche des cibles possibles" in text.partition("<script")[0]
    assert text == Path("b.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("scenario", "words"),
    [(ss.example("illegal_placements"), "No shot can be ruled on"), (ss.Scenario(), "No formation on this table")],
)
def test_a_table_with_no_shot_says_why(scenario, words):
    assert words in page(scenario)


def test_the_page_has_a_scale_bar_in_the_units_of_its_style():
    empty = ss.Scenario(table=(24, 16), rules={"ud": "4 cm"}, style={"units": "cm"})
    assert re.search(r">\d+\scm<", page(empty).partition("<script")[0])


def test_own_functions_are_honoured_and_owned_up_to(book):
    def blind(case):
        """Smoke hides everybody."""
        return False

    text = page(book.with_rules(own={"sight": blind}), "Shot")
    assert "Smoke hides everybody" in text and "own functions" in text


def test_a_table_with_too_many_shots_is_refused_at_once():
    crowd = [ss.Formation(name=str(n), side="ab"[n % 2], at=(n + 1, 2), ranks="1 samurai_yumi") for n in range(200)]
    with pytest.raises(ss.ScenarioError, match="too many"):
        page(ss.Scenario(table=(210, 10), formations=crowd))


@needs_chromium
def test_a_reader_picks_any_shot_reads_every_reason_and_downloads_the_scenario():
    scenario = ss.example("skirmish").replace(title=ODD_NAME, notes=ODD_NAME)
    scenario = scenario.change(scenario.formations[0].name, name=ODD_NAME)
    Path("fight.html").write_text(page(scenario), "utf-8")
    with chromium() as browser, tab(browser) as reader:
        fetched, faults = [], []
        reader.on("request", lambda request: fetched.append(request.url))
        reader.on("pageerror", lambda fault: faults.append(fault))
        reader.on("console", lambda message: faults.append(message.text))
        reader.goto(address := Path("fight.html").absolute().as_uri())
        assert reader.title() == ODD_NAME and not reader.locator("#x").count()
        names = reader.get_by_label("Shooter").locator("option").evaluate_all("(all) => all.map((it) => it.value)")[1:]
        assert len(names) > 1
        for name in names:
            for order in ("shoot", "standard"):
                reader.get_by_label("Shooter").select_option(name)
                reader.get_by_label("Order").select_option(order)
                shot, said = ss.shoot(scenario, name, order=order), reader.locator("aside").text_content()
                drawn = "(all) => all.map((it) => [it.dataset.name, it.dataset.status])"
                assert dict(reader.locator("[data-status]").evaluate_all(drawn)) == {t.name: t.status for t in shot}
                assert all(target.reason[1:] in said for target in shot)
        enemy = next(target.name for target in shot if target.name != ODD_NAME)
        reader.locator(f'[data-name="{enemy}"]').click()
        assert reader.locator("[aria-current]").get_attribute("data-target") == enemy
        with reader.expect_download() as download:
            reader.get_by_text("Download the scenario").click()
        assert ss.load(download.value.path()) == scenario
    assert [url for url in fetched if not url.startswith("data:")] == [address] and not faults
