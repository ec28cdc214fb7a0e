"""What Studio.bat runs, and the folder for Windows itself, under Wine. `.ci/windows/run` sets that up."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
import week
from browser import Hand, chromium, opened, tab

import samurai_sim as ss
from samurai_sim.cli import desktop
from samurai_sim.editing.open_game import OpenGame

FOLDER = os.environ.get("SAMURAI_WINDOWS_FOLDER")
needs_wine = pytest.mark.skipif(not FOLDER, reason="the tests of the folder for Windows need .ci/windows/run")


def test_it_opens_what_is_dropped_or_else_the_game_that_was_begun_in_any_language(monkeypatch, tmp_path):
    monkeypatch.setattr(desktop.platformdirs, "user_documents_path", lambda: tmp_path)
    monkeypatch.setattr(desktop, "system_language", lambda: "fr")
    Path("rules.toml").write_text("hit_on = 5")
    for given, opened_file in (("gué.toml", "gué.toml"), ('Jeu deux"', "Jeu deux"), ("rules.toml", ".")):
        assert desktop.arguments_for("studio", [given]) == ["--lang", "fr", "studio", opened_file]
    assert Path(desktop.arguments_for("studio", ["--no-browser"])[3]) == tmp_path / "samurai-sim/Mon jeu"
    (begun := tmp_path / "samurai-sim/My game").mkdir(parents=True)
    assert Path(desktop.arguments_for("studio", [])[3]) == begun
    ss.example("rulebook_example").save(begun / "ford.toml")
    renamed = begun.rename(begun.with_name("Sengoku"))
    assert Path(desktop.arguments_for("studio", [])[3]) == renamed
    OpenGame(renamed)
    for name in ("Ancien", "Vieux"):  # backups, on either side of it in the alphabet
        shutil.copytree(renamed, renamed.with_name(name))
    renamed = renamed.rename(renamed.with_name("Edo"))
    assert Path(desktop.arguments_for("studio", [])[3]) == renamed
    assert desktop.arguments_for("studio", ["game/a.toml", "game/b.toml", "--port", "0"])[3:] == ["game", "--port", "0"]


def test_the_commands_speak_the_systems_language_unless_another_is_asked_for(monkeypatch, cli):
    monkeypatch.setattr(desktop, "system_language", lambda: "fr")
    told = [cli(*desktop.arguments_for("commands", ["odds", "2", *more]))[1] for more in ([], ["--lang", "en"])]
    assert [each.split()[0] for each in told] == ["Touches", "Hits"]


def wine(script, *arguments):
    """On a French Windows, beside another Python whose settings would break ours."""
    Path("other").mkdir(exist_ok=True)
    Path("other/shapely.py").write_text("raise SystemExit('the other Python')")
    other = {"PYTHONPATH": on_z("other"), "PYTHONHOME": on_z("other"), "MPLBACKEND": "other", "LC_ALL": "fr_FR.UTF-8"}
    environment = {key: value for key, value in os.environ.items() if key != "SAMURAI_SIM_STATE"} | other
    command = ["wine", "cmd", "/c", "call", on_z(Path(FOLDER, script)), *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, env=environment, encoding="cp1252", errors="replace", **pipes)


def on_z(path):
    return f"Z:{Path(path).absolute()}".replace("/", "\\")


@contextmanager
def started(*dropped):
    with wine("Studio.bat", *dropped, "--no-browser") as window:
        try:
            yield next(line.strip() for line in window.stdout if line.startswith("http"))
        finally:
            subprocess.run(["wineserver", "-k"], check=False)  # as closing the window does


@needs_wine
def test_the_whole_week_in_french_and_then_a_second_start_and_a_closed_window_lose_nothing():
    with chromium() as browser, tab(browser, week.WINDOW) as page, tab(browser, week.WINDOW) as second:
        with started() as address:
            page.goto(address)
            week.Week(page, "fr").run()
            with started() as again:
                second.goto(again)
                for each, field, typed in ((page, "Titre", "Le gué d'été"), (second, "Largeur", "120")):
                    each.get_by_role("button", name="Le gué", exact=True).click()
                    (hand := Hand(each)).press("Table")
                    hand.type(field, typed)
                hand.press("Enregistrer")
        with started() as address:
            page.goto(address)
            page.get_by_role("button", name="Reprendre mon travail").click()
            Hand(page).press("Enregistrer")
    (file,) = Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/Documents/samurai-sim/Mon jeu/le_gue.toml")
    saved = ss.load(file)
    assert (saved.title, saved.table[0], len(saved.steps), ss.check(saved, strict=True)) == ("Le gué d'été", 30, 3, ())


@needs_wine
def test_a_dropped_scenario_is_opened_and_saved(book):
    book.save(file := Path("Le gué d'été.toml"))
    with started(on_z(file)) as address, chromium() as browser, tab(browser) as page:
        (hand := opened(page, address)).drag((10, 6.75), (16, 6.75))
        hand.press("Enregistrer")
    assert ss.load(file)["Horse"].at == (16, 6)


@needs_wine
def test_a_failure_leaves_the_window_open_with_its_reason():
    Path("broken.toml").write_text("table = [")
    with wine("Studio.bat", on_z("broken.toml")) as window:
        assert "broken.toml" in window.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            window.wait(4)
        assert "Traceback" not in window.communicate("\n")[0] and window.returncode


@needs_wine
def test_the_commands_and_the_licences():
    with wine("samurai-sim.bat", "shoot", "-o", "tir d'été.pdf") as window:
        assert "6d6" in window.communicate()[0] and window.returncode == 0
    assert Path("tir d'été.pdf").read_bytes()[:4] == b"%PDF"
    carried = {
        each.name.removesuffix(".dist-info") for each in Path(FOLDER).glob("python/Lib/site-packages/*.dist-info")
    }
    licensed = {each.parent.name.lower().replace("-", "_") for each in Path(FOLDER).glob("licences/*/*")}
    assert [each for each in carried if each.replace("-", "_") not in licensed and "samurai" not in each] == []
