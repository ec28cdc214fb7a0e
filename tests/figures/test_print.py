"""Figures on paper, measured in their PDF as a rulebook's editor would."""

import runpy
from pathlib import Path

import pytest
from printed import POINTS_PER_CM, bases_on, faults_of, pages_of
from tables import ROOT

import samurai_sim as ss
from samurai_sim.figures import export
from samurai_sim.views import display


def faults(figures, centimetres):
    """By name, from `{name: (figure, scenario)}`. They go in one PDF, as embedding fonts is what takes time."""
    export.write((figure for figure, _ in figures.values()), len(figures), path := Path("pages.pdf"))
    found = {}
    for (name, (figure, scenario)), page in zip(figures.items(), pages_of(path.read_bytes()), strict=True):
        found[name] = faults_of(page, bases_on(figure.axes[0], scenario) if scenario else ())
        if abs(page.width - centimetres * POINTS_PER_CM) > 0.01:
            found[name].append(f"{page.width / POINTS_PER_CM} cm wide")
        if not page.chars:
            found[name].append("no text")
    return {name: each for name, each in found.items() if each}


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("centimetres", [8, 17])
def test_every_example_is_fit_to_print(centimetres, lang):
    figures = {}
    for name in ss.examples():
        scenario = ss.example(name)
        figures[name] = (
            display.block_figure(scenario, scenario.figures[0], lang=lang, width=f"{centimetres} cm"),
            scenario,
        )
    assert faults(figures, centimetres) == {}


def test_the_diagrams_of_the_manual_are_fit_to_print():
    runpy.run_path(str(ROOT / "docs/build.py"))["write_book"](Path())
    tables = {name: ss.load(f"{name}.toml") for name in ("couloir", "priorite", "bois", "course")}
    assert faults({name: (table.figure(name, lang="fr"), table) for name, table in tables.items()}, 8) == {}


@pytest.mark.parametrize("centimetres", [6, 17])
def test_charts_are_fit_to_print(centimetres, book):
    charts = {
        "no dice": ss.odds(0),
        "a few dice": ss.odds(6),
        "a dozen": ss.odds(12, cover="heavy"),
        "a hundred": ss.odds(100),
        "three covers": [ss.odds(6, cover=cover) for cover in ("none", "light", "heavy")],
        "sweep": ss.sweep(book.change("Spears", name="Lanciers de la garde du château"), "Shot", "Shot", turn=90),
        "curves": ss.study(book, vary={"weapons.teppo.range": [3, 4.5, 6]}, progress=False),
        "heat map": ss.study(book, vary={"hit_on": [3, 4], "weapons.teppo.range": list(range(1, 13))}, progress=False),
    }
    look = {"lang": "fr", "width": f"{centimetres} cm"}
    assert faults({name: (display.figure_of(each, **look), None) for name, each in charts.items()}, centimetres) == {}


def test_the_measuring_finds_each_kind_of_fault(book):
    ax = book.plot(width="8 cm", hide=["names"])
    for x, y, text, size in (
        (*book["Horse"].at, "on a base", 8),
        (ax.viewLim.x1, 3, "off the edge of the page", 8),
        (12.5, 5, "tiny", 6),
        (12.5, 5, "twice", 8),
    ):
        ax.text(x, y, text, size=size)
    found = faults({"spoilt": (ax.figure, book)}, 9)["spoilt"]
    assert [fault[:7] for fault in found[:4]] == ["too sma", "overlap", "cut off", "covers "] and "wide" in found[4]
