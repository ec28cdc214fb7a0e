"""Every example in a docstring or in the manual runs, and says what it does."""

import doctest
import importlib
import pkgutil
import re
import runpy
import shlex
from pathlib import Path

import pytest
import shapely
from tables import ROOT

import samurai_sim as ss

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [module.name for module in pkgutil.walk_packages(ss.__path__, "samurai_sim.")]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def test_docstrings():
    finder, names = doctest.DocTestFinder(), {"ss": ss, "shapely": shapely}
    found = (each for name in MODULES for each in finder.find(importlib.import_module(name), extraglobs=names))
    results = [doctest.DocTestRunner().run(each) for each in found if each.examples]
    assert sum(result.failed for result in results) == 0 and sum(result.attempted for result in results) > 40


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual(page, cli, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    monkeypatch.setattr("samurai_sim.studio.server.Server.serve_forever", lambda server: None)  # as if Ctrl+C came
    named = {text: re.match(r"# (\S+\.(?:toml|py))\n", text) for text in blocks(page, "(?:toml|python)")}
    for text, name in named.items():
        if name:  # a file that the page goes on to use
            Path(name[1]).write_text(text, "utf-8")
    session = doctest.DocTestParser().get_doctest("".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(session).failed == 0
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("samurai-sim"):
            assert cli(*shlex.split(line, comments=True)[1:])[0] == 0, line
    for text in blocks(page, "toml"):
        if not named[text]:
            scenario = ss.loads(text)
            assert ss.check(scenario) == () and len(ss.play(scenario).events) == len(scenario.steps)
    for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / link).exists(), link


def test_the_pages_that_are_built_are_up_to_date():
    build = runpy.run_path(str(ROOT / "docs/build.py"))
    assert build["gallery"]() == (ROOT / "docs/gallery.md").read_text("utf-8")
    for lang, words in build["QUESTION_PAGES"].items():
        assert build["questions"](lang) == (ROOT / "docs" / words["file"]).read_text("utf-8")


def test_every_public_name_is_in_the_manual():
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    assert [name for name in ss.__all__ if not re.search(rf"`(ss\.)?{name}\b", manual)] == []
