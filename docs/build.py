"""Rebuild the gallery and the pictures of the manual with `samurai-sim figures`. Run `python docs/build.py`."""

import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import samurai_sim as ss
from samurai_sim.cli.main import run
from samurai_sim.figures import export
from samurai_sim.files.examples import shown
from samurai_sim.model.entries import SYMBOLS

DOCS = Path(__file__).parent
IMAGES = DOCS / "images"

# The examples’ names, for the figures of the French page.
FRENCH = {
    **{"Shot": "Tireurs", "Horse": "Cavaliers", "Spears": "Lanciers", "Riders": "Cavaliers", "Friends": "Alliés"},
    **{"Four": "Quatre", "Seven": "Sept", "Eight": "Huit", "Slant": "Oblique", "Ahead": "En face", "Block": "Bloc"},
    **{
        "Flush": "Au ras",
        "Over": "Dedans",
        "Reserve": "Réserve",
        "Three ranks": "Trois rangs",
        "Two ranks": "Deux rangs",
    },
    **{"Wood": "Bois", "West wood": "Bois ouest", "East wood": "Bois est", "Paddy": "Rizière", "Hamlet": "Hameau"},
    **{"Bush": "Buisson", "Brook": "Ruisseau"},
}


def in_french(name: str) -> ss.Scenario:
    scenario = ss.example(name)
    if name == "illegal_placements":  # the French page shows it for the sizes of its pieces
        scenario = scenario.remove("Wood", *(formation.name for formation in scenario.formations))
    for thing in list(scenario):
        scenario = scenario.change(thing.name, name=FRENCH.get(thing.name, thing.name))
    return scenario.replace(title="")


def gallery() -> str:
    sections = [
        "# Gallery\n\nEvery built-in scenario. Each file's notes explain it, and `samurai-sim draw NAME` prints them.\n"
        "`python docs/build.py` rebuilds this page.\n"
    ]
    for name in ss.examples():
        scenario = ss.example(name)
        images = "".join(f"![{figure.name}](images/{figure.name}.png)\n" for figure in scenario.figures)
        sections.append(f"## {shown(scenario, scenario.title)}\n\n[`{name}`](../scenarios/{name}.toml)\n\n{images}")
    return "\n".join(sections)


def draw(scenarios: list[Any], into: Path, *flags: str) -> None:
    """Every [[figure]] block of those scenarios, each with a palette to keep the repository small."""
    into.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        if status := run(["figures", *map(str, scenarios), "-o", folder, *flags]):
            sys.exit(status)
        for path in Path(folder).iterdir():
            (into / path.name).write_bytes(export.with_palette(path.read_bytes()))


def draw_french_questions(folder: Path) -> None:
    for name in set(re.findall(r"images/fr/(\w+)\.png", (DOCS / "questions.fr.md").read_text("utf-8"))):
        in_french(name).save(folder / f"{name}.toml")
    draw([folder], IMAGES / "fr", "--lang", "fr", "--dpi", "85")


def write_book(folder: Path) -> None:
    """The files that the page on diagrams spells out."""
    page = (DOCS / "diagrams.md").read_text("utf-8")
    for text, name in re.findall(r"^```toml\n(# (\S+)\n.*?)^```", page, re.S | re.M):
        (folder / name).write_text(text, "utf-8")


def write_pictograms(path: Path) -> None:
    """A base for each symbol, one with characters, and one that is mounted."""
    ours = {symbol: f"ashigaru_{symbol}" for symbol in ("teppo", "yumi", "yari")}
    own = {symbol: {"symbol": symbol} for symbol in SYMBOLS if symbol not in ours}
    own |= {"Ni": {"symbol": "Ni"}, "mounted": {"symbol": "yumi", "mounted": True}}
    bases = [
        ss.Formation(name=name, side="blue", at=(1 + 1.9 * (n % 6), 5 - 2 * (n // 6)), ranks=[f"1 {troop}"])
        for n, (name, troop) in enumerate((ours | {name: f"a_{name}" for name in own}).items())
    ]
    rules = {"troops": {f"a_{name}": troop for name, troop in own.items()}}
    look = {"width": "11 cm", "title": "", "hide": ["axes", "legend", "scale"], "frame": [0, 0.6, 11.5, 5.6]}
    ss.Scenario(rules=rules, figures=[{"name": path.stem, **look}]).add(*bases).save(path)


def write_set_up_sheet(path: Path) -> None:
    table = ss.example("river_crossing").with_rules(ud="4 cm")
    table.replace(style={"units": "cm"}, figures=[{"name": path.stem, "scale": "1:10", "setup": True}]).save(path)


def main() -> None:
    draw(list(ss.examples()), IMAGES, "--dpi", "85")
    draw(["rulebook_example"], IMAGES, "--dpi", "110")  # it opens the README
    (DOCS / "gallery.md").write_text(gallery(), "utf-8")
    with tempfile.TemporaryDirectory() as questions, tempfile.TemporaryDirectory() as book:
        draw_french_questions(Path(questions))
        write_book(Path(book))
        draw([book], IMAGES / "book", "--lang", "fr", "--dpi", "150")
        write_pictograms(pictograms := Path(book, "pictograms.toml"))
        write_set_up_sheet(sheet := Path(book, "river_crossing.toml"))
        draw([pictograms, sheet], IMAGES / "book", "--dpi", "130")


if __name__ == "__main__":
    main()
