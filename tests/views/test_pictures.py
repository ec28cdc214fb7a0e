import warnings
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_rgb
from pictures import assert_tidy, results, words
from tables import blue, red, table

import samurai_sim as ss
from samurai_sim.drawing.palette import palette_of
from samurai_sim.figures import fonts

ODD_NAMES = ["$5 & <b>$", "[red]", "_left", "武田"]


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("kind", results())
def test_no_labels_collide_or_leave_the_figure(kind, lang):
    settings, value = dict(matplotlib.rcParams), results()[kind]()
    assert_tidy(value.plot(lang=lang).figure)
    assert value.explain(lang=lang) and dict(matplotlib.rcParams) == settings


@pytest.mark.parametrize("kind", ["shot", "odds", "sweep", "comparison"])
def test_a_plot_goes_on_the_callers_axes(kind):
    _, (left, right) = pyplot.subplots(1, 2, figsize=(14, 5))
    assert results()[kind]().plot(ax=left) is left
    left.figure.canvas.draw()
    assert len(pyplot.get_fignums()) == 1 and not right.has_data()


def test_labels_stay_apart_when_the_figure_is_resized():
    ax = ss.example("battle").plot()
    ax.figure.set_size_inches(ax.figure.get_size_inches() * 0.75)
    ax.figure.canvas.draw()
    assert not any(a.overlaps(b) for a, b in combinations([text.get_window_extent() for text in ax.texts], 2))


def test_the_figure_of_a_shot_says_what_it_must(book):
    ax = ss.shoot(book, "Shot").plot(target="Spears")
    said = words(ax.figure)
    for phrase in (
        "Horse priority 3 UD · 6d6",
        "Spears larger target 5 UD · 4d6",
        "fires at Spears (4d6)",
        "4 UD [house]",
    ):
        assert phrase in said
    assert "katana" not in said and "what hides it" not in said
    assert [len(line.get_xdata()) for line in ax.lines if line.get_marker() == "*"] == [4]
    assert ax.viewLim.width < 16
    assert "hidden by Wood" in words(ss.shoot(ss.example("wood_between"), "Shot").plot().figure)


def test_every_enemy_is_in_the_figure_even_beyond_its_frame():
    shot = ss.shoot(ss.example("battle"), "Red scouts")
    said = words(shot.plot().figure)
    assert all(target.name in said for target in shot)


@pytest.mark.parametrize("sides", [("red", "blue"), ("rouge", "vert"), ("Takeda", "Oda"), ("red", "yellow")])
def test_two_sides_differ_in_greyscale(sides):
    liveries = palette_of(table(*(red((5, 5), name=side).changed({"side": side}) for side in sides))).liveries.values()
    first, second = (sum(w * c for w, c in zip((0.3, 0.59, 0.11), to_rgb(each.fill), strict=True)) for each in liveries)
    assert abs(first - second) > 0.35


@pytest.mark.filterwarnings("ignore:no installed font")
@pytest.mark.parametrize("name", ODD_NAMES)
def test_users_text_stays_text(name, cli):
    scenario = table(red((10, 3)), blue((10, 6), name=name).changed({"side": name}))
    scenario.save("odd.toml")
    status, out, _ = cli("shoot", "odd.toml", "-o", "odd.svg")
    assert status == 0 and f"It may shoot {name}." in out and name in Path("odd.toml").read_text("utf-8")
    assert {name, f"side {name}"} <= {element.text for element in ElementTree.parse("odd.svg").iter()}
    page = ss.shoot(scenario, "Shot")._repr_html_()
    assert "<b>" not in page and name.replace("&", "&amp;").replace("<b>", "&lt;b&gt;") in page


def test_a_missing_font_is_mentioned_once(monkeypatch):
    monkeypatch.setattr(fonts, "_warned", False)
    monkeypatch.setattr(fonts, "_search", lambda character: None)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for _ in range(2):
            table(red((10, 3), name="武田")).plot().figure.canvas.draw()
    assert len(caught) == 1 and "Noto Sans CJK" in str(caught[0].message)


def test_a_notebook_shows_values_without_leaving_figures_open(book):
    for value in (book, ss.shoot(book, "Shot"), ss.odds(3), ss.hunt("larger_target", seed=1, limit=1, progress=False)):
        assert "<img" in value._repr_html_()
    assert "<table" in book.rules._repr_html_() and not pyplot.get_fignums()
