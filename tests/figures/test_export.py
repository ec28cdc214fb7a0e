"""What goes out to a file: the same under any Matplotlib settings, and fit for a layout program."""

import errno
import logging
import os
import subprocess
import sys
import warnings
import weakref
from io import BytesIO, StringIO
from pathlib import Path
from xml.etree import ElementTree

import matplotlib.style
import numpy as np
import pdfplumber
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.font_manager import fontManager
from matplotlib.patches import Circle
from PIL import Image, ImageSequence

import samurai_sim as ss
from samurai_sim.figures import export, fonts, paper, svg
from samurai_sim.figures.film import write_gif

INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
ODD = "$5 & <b>$ \"x\" 'y'  _z"
THEIR_SETTINGS = {
    **matplotlib.style.library["dark_background"],
    **{"text.usetex": True, "font.family": "No Such Font", "font.size": 22, "hatch.linewidth": 4, "axes.grid": True},
    **{"savefig.transparent": True, "savefig.bbox": "tight", "figure.dpi": 60, "figure.autolayout": True},
    **{"path.sketch": (2, 50, 2), "pdf.fonttype": 3, "pdf.use14corefonts": True, "svg.fonttype": "path"},
}


def sketch(font=None, text="firing office, forêt"):
    with paper.own_settings(font):
        figure = paper.new_figure(False, figsize=(2, 1))
        ax = figure.add_subplot()
        for layer, name in (("terrain", ODD), ("formations", "terrain"), ("formations", "terrain")):
            ax.add_patch(svg.tag(Circle((0.5, 0.5), 0.2, hatch="xx"), layer, name))
        ax.text(0, 0.5, text, fontweight="bold", **fonts.literal(text))
    return figure


def saved(figure, kind):
    figure.savefig(buffer := BytesIO(), format=kind)
    return buffer.getvalue()


def pdf_text(content):
    with pdfplumber.open(BytesIO(content)) as document:
        return " ".join(page.extract_text() for page in document.pages)


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_a_users_settings_change_nothing_in_a_file(kind, caplog):
    plain = saved(sketch(), kind)
    with matplotlib.rc_context(THEIR_SETTINGS):
        before = dict(matplotlib.rcParams), list(warnings.filters)
        assert saved(sketch(), kind) == plain
        assert (dict(matplotlib.rcParams), list(warnings.filters)) == before
    assert "findfont" not in caplog.text


def test_a_users_settings_change_nothing_in_our_pictures(book):
    def pictures():
        values = (ss.odds(5), ss.sweep(book, "Shot", "Horse", to=(10, 6.2)))
        return [export.bytes_of(value.plot().figure, "png", 30) for value in values]

    plain = pictures()
    with matplotlib.rc_context(THEIR_SETTINGS):
        assert pictures() == plain


def test_a_notebook_draws_it_the_same_later():
    def shown(figure):
        figure.canvas.print_figure(buffer := BytesIO(), format="png", bbox_inches="tight")
        return buffer.getvalue()

    figure, plain = sketch(), shown(sketch())
    with matplotlib.rc_context(THEIR_SETTINGS):
        assert shown(figure) == plain


def test_a_pdf_embeds_truetype_and_can_be_searched():
    content = saved(sketch(), "pdf")
    assert b"/FontFile2" in content and b"/Type3" not in content
    assert "firing office, forêt" in pdf_text(content)


def test_a_curly_apostrophe_keeps_its_place_in_a_pdf():
    with pdfplumber.open(BytesIO(saved(sketch(text="L’axe"), "pdf"))) as document:
        letter, apostrophe = (next(c for c in document.pages[0].chars if c["text"] == text) for text in "L’")
    assert apostrophe["x0"] > letter["x0"] + letter["width"] / 2


@pytest.mark.parametrize("pages", ["w", "ws", "sw", "ssw"])
def test_a_font_that_is_not_truetype_is_never_passed_off_as_one_on_any_page(pages, monkeypatch):
    fonts._embeds.cache_clear()
    builder = FontBuilder(1000, isTTF=False)
    pen = T2CharStringPen(600, None)
    pen.moveTo((50, 0)), pen.lineTo((300, 700)), pen.lineTo((550, 0)), pen.closePath()
    builder.setupGlyphOrder(glyphs := [".notdef", "a"])
    builder.setupCharacterMap({ord("a"): "a"})
    builder.setupCFF("Wedge", {}, dict.fromkeys(glyphs, pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (600, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Wedge", "styleName": "Regular", "psName": "Wedge"})
    builder.setupOS2(), builder.setupPost(), builder.save("wedge.otf")
    monkeypatch.setattr(fontManager, "ttflist", list(fontManager.ttflist))
    fontManager.addfont(Path("wedge.otf").resolve())
    with paper.own_settings("wedge"):
        (figure := paper.new_figure(False)).text(0.5, 0.5, "aa", **fonts.literal("aa"))
    with pytest.warns(UserWarning, match='"Wedge" is not TrueType'):
        export.write((figure if page == "w" else sketch() for page in pages), len(pages), Path("pages.pdf"))
    content = Path("pages.pdf").read_bytes()
    assert b"/FontFile2" not in content and pdf_text(content).count("forêt") == pages.count("s")


def test_a_page_of_the_callers_own_pdf_can_be_read():
    with PdfPages(buffer := BytesIO()) as pages:
        pages.savefig(sketch(text="a wood"))
    assert "a wood" in pdf_text(buffer.getvalue())


def test_an_svg_has_layers_named_groups_and_real_text():
    sketch("serif", ODD).savefig("sketch.svg")
    root = ElementTree.parse("sketch.svg").getroot()
    found = {g.get(f"{INKSCAPE}label"): g for g in root if g.get(f"{INKSCAPE}groupmode") == "layer"}
    assert tuple(found) == svg.LAYERS
    assert [(g.get(f"{INKSCAPE}label"), len(g)) for g in (*found["terrain"], *found["formations"])] == [
        (ODD, 1),
        ("terrain", 2),
    ]
    text = next(element for element in found["labels"].iter() if element.text == ODD)
    assert "'DejaVu Serif', Georgia, serif" in text.get("style")
    ids = [element.get("id") for element in root.iter() if element.get("id")]
    assert len(ids) == len(set(ids))
    sketch().savefig(as_text := StringIO(), format="svg")
    assert "forêt" in as_text.getvalue()


def test_each_thing_has_a_group_in_its_own_layer():
    table = ss.example("river_crossing")
    root = ElementTree.fromstring(saved(table.plot().figure, "svg"))
    names = {layer.get("id"): {group.get(f"{INKSCAPE}label") for group in layer} - {None} for layer in root}
    for layer in ("terrain", "zones", "formations"):
        assert names[layer] == {thing.name for thing in getattr(table, layer)} <= names["labels"]


def test_an_unknown_font_gets_one_plain_warning(caplog):
    fonts._found.cache_clear()
    with warnings.catch_warnings(record=True) as caught, caplog.at_level(logging.WARNING):
        warnings.simplefilter("always")
        pictures = {saved(sketch(font), "png") for font in ("DejaVu Serrif", "DejaVu Serrif", None)}
    assert len(pictures) == 1 and not caplog.text
    assert [str(each.message) for each in caught] == [
        'the font "DejaVu Serrif" is not installed, so figures use DejaVu Sans. Did you mean "DejaVu Serif"?'
    ]


@pytest.mark.parametrize("boxes", [fonts._boxes, lambda: None], ids=["recent Matplotlib", "older Matplotlib"])
def test_a_missing_character_gets_one_warning_and_leaves_the_filters_alone(boxes, monkeypatch):
    monkeypatch.setattr(fonts, "_warned", False)
    monkeypatch.setattr(fonts, "_search", lambda character: None)
    monkeypatch.setattr(fonts, "_boxes", boxes)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        filters = list(warnings.filters)
        assert saved(sketch(text="武田"), "png") and "武田".encode() in saved(sketch(text="武田"), "svg")
        assert warnings.filters == filters
    assert len(caught) == 1 and "Noto Sans CJK" in str(caught[0].message)


@pytest.mark.parametrize(("name", "count"), [("x.pdf", 1), ("x.pdf", 2), ("x.svg", 1), ("x.png", 1)])
def test_a_full_disk_gets_a_plain_error_and_loses_nothing(name, count, monkeypatch):
    def full(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path(name).write_text("as it was")
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(ss.ScenarioError, match="disk is full"):
        export.write([sketch()] * count, count, Path(name))
    assert [path.read_text() for path in Path().iterdir()] == ["as it was"]


def test_a_png_has_the_resolution_that_was_asked():
    with Image.open(BytesIO(export.bytes_of(sketch(), "png", 300))) as image:
        assert image.size == (600, 300) and round(image.info["dpi"][0]) == 300
    for dpi in (0, -5, 1e6, float("nan")):
        with pytest.raises(ss.ScenarioError, match="from 20 to 8660"):
            export.bytes_of(sketch(), "png", dpi)


def test_pages_of_a_stated_size_are_not_padded():
    figure = sketch()
    figure.exact = True
    export.write([figure, sketch()], 2, Path("both.pdf"))
    with pdfplumber.open("both.pdf") as document:
        assert [round(page.width) for page in document.pages] == [144, 774]


def test_a_gif_gives_back_every_frame():
    frames = [Image.new("RGB", (40, 30), "white") for _ in range(4)]
    frames[1].paste("red", (5, 5, 15, 15))
    frames[2].paste("blue", (20, 8, 30, 28))
    frames[3] = frames[2].copy()
    write_gif(Path("film.gif"), zip(frames, (70, 70, 2200, 70), strict=True))
    with Image.open("film.gif") as film:
        read = [(np.array(frame.convert("RGB")), frame.info["duration"]) for frame in ImageSequence.Iterator(film)]
        assert film.info["loop"] == 0
    assert [duration for _, duration in read] == [70, 70, 2200, 70]
    assert all(np.array_equal(got, frame) for (got, _), frame in zip(read, frames, strict=True))


def test_the_same_input_gives_the_same_bytes_in_another_process():
    script = (
        "import hashlib, samurai_sim as ss; from samurai_sim.figures import export;"
        "figure = ss.shoot(ss.example('in_and_behind'), 'Shot').plot(lang='fr').figure;"
        "print([hashlib.md5(export.bytes_of(figure, kind, 50)).hexdigest() for kind in ('png', 'svg', 'pdf')])"
    )
    settings = ({"PYTHONHASHSEED": seed, "MPLBACKEND": "agg"} for seed in "12")
    first, second = (subprocess.check_output([sys.executable, "-c", script], env=os.environ | s) for s in settings)
    assert first == second


def test_a_charge_that_never_starts_is_one_still_frame():
    ss.charge(ss.example("melee_in_cover"), "Horse", "Shot").animate("still.gif")
    with Image.open("still.gif") as film:
        assert film.n_frames == 1


def test_a_gif_keeps_no_frame_once_it_is_written():
    alive = weakref.WeakValueDictionary()

    def frames():
        for index in range(20):
            alive[index] = image = Image.new("RGB", (8, 8), (index, 0, 0))
            assert len(alive) <= 3
            yield image, 70

    write_gif(Path("film.gif"), frames())
