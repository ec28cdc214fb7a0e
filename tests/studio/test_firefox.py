"""The studio and the shared page in Firefox. Playwright drives only its own build of it, so these use Selenium."""

import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from browser import served

import samurai_sim as ss

FIREFOX, DRIVER = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
pytestmark = pytest.mark.skipif(
    not (FIREFOX and DRIVER and find_spec("selenium")), reason="these tests need Firefox, geckodriver and Selenium"
)


@pytest.fixture(scope="module")
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    options.set_preference("ui.key.menuAccessKeyFocuses", True)  # as on Windows
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as browser:
        browser.set_window_size(1366, 800)
        yield browser


def found(firefox, selector):
    from selenium.webdriver.support.wait import WebDriverWait

    return WebDriverWait(firefox, 60).until(lambda page: page.find_element("css selector", selector))


def test_a_drag_with_alt_keeps_the_keyboard_and_is_saved(firefox, book):
    from selenium.webdriver import ActionChains, Keys

    book.save("table.toml")
    with served("table.toml") as (_, address):
        firefox.get(address)
        horse = found(firefox, "[aria-busy=false] [data-name=Horse][data-status=priority]")
        firefox.execute_script("addEventListener('keyup', (event) => { window.menuCalled = !event.defaultPrevented; })")
        drag = ActionChains(firefox).click_and_hold(horse).key_down(Keys.ALT)
        drag.move_by_offset(100, 0).move_by_offset(120, 0).release().key_up(Keys.ALT).perform()
        found(firefox, "[aria-busy=false] [data-name=Horse][data-status=outside_corridor]")
        assert firefox.execute_script("return window.menuCalled") is False
        ActionChains(firefox).send_keys("r").key_down(Keys.CONTROL).send_keys("s").key_up(Keys.CONTROL).perform()
        assert "table.toml" in found(firefox, ".ss-toast:not([hidden])").text
    horse = ss.load("table.toml")["Horse"]
    assert horse.at[0] > 13 and horse.facing == 195


def test_the_shared_page_rules_for_another_shooter(firefox, cli):
    from selenium.webdriver.support.select import Select

    cli("shoot", "three_turns", "Gunners", "-o", "page.html")
    firefox.get(Path("page.html").absolute().as_uri())
    assert found(firefox, "[data-name=Horse][data-status=out_of_range]").rect["width"] > 20
    Select(found(firefox, "select")).select_by_visible_text("Archers")
    assert found(firefox, "[data-name=Spears][data-status]").rect["width"] > 20
