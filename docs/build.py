"""Rebuild the gallery, the open questions and the pictures of the manual. Run `python docs/build.py`."""

import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import samurai_sim as ss
from samurai_sim.cli.main import run
from samurai_sim.figures import export
from samurai_sim.files.examples import shown, translated
from samurai_sim.files.writing import key_text, value_text
from samurai_sim.model.entries import SYMBOLS
from samurai_sim.model.questions import OPEN_QUESTIONS, SAMPLE
from samurai_sim.model.statements import leaves
from samurai_sim.views.questions import answer_text, options_of
from samurai_sim.words.reasons import overriding, term

DOCS = Path(__file__).parent
IMAGES = DOCS / "images"

QUESTION_PAGES = {
    "en": {
        "file": "questions.md",
        "opening": """# Open questions for the designer

[En français](questions.fr.md)

The rulebook leaves these points open. The studio [takes you through them](special.md#the-open-questions), and keeps
each reason under `decided.KEY`. Each has our answer in bold, and a scenario to run. Those that change most rulings
come first: the share is that of {sample:,} random tables, with no melee on them, on which another answer changes
the allowed targets or their dice. `python docs/build.py` rebuilds this page.
""",
        "key": "Key: `{key}`. Scenario: `{example}`.",
        "share": "Changes {share}% of tables.",
        "no_switch": "There is no switch for it.",
        "images": "images",
    },
    "fr": {
        "file": "questions.fr.md",
        "opening": """# Questions ouvertes pour l'auteur des règles

[In English](questions.md)

Le livre de règles laisse ces points ouverts. Le studio vous les pose un à un, et garde chaque raison sous
`decided.CLÉ`. Chacun a notre réponse en gras, et un scénario à lancer avec `--lang fr`. Ceux qui changent le plus
de décisions viennent d'abord : la part indiquée est celle de {sample} tables tirées au hasard, sans corps à corps,
où une autre réponse change les cibles autorisées ou leurs dés.
""",
        "key": "Clé : `{key}`. Scénario : `{example}`.",
        "share": "Change {share} % des tables.",
        "no_switch": "Il n'y a pas de réglage pour cette question.",
        "images": "images/fr",
    },
}


def questions(lang: str) -> str:
    words = QUESTION_PAGES[lang]
    sections = [words["opening"].format(sample=SAMPLE)]
    with overriding(lang):
        for key, asked in OPEN_QUESTIONS.items():
            answers = ""
            for place, answer in enumerate(asked.answers):
                text, stated = answer_text(key, answer), options_of(key, answer)
                typed = [
                    f"`{'.'.join(map(key_text, map(str, at)))} = {value_text(each)}`"
                    for at, each in leaves(stated).items()
                ]
                answers += " ".join(["-", text if place else f"**{text}**", ", ".join(typed)]).rstrip() + "\n"
            facts = [words["key"].format(key=key, example=asked.example)]
            facts += [words["share"].format(share=round(100 * asked.changes / SAMPLE))] * bool(asked.changes)
            facts += [words["no_switch"]] * (not asked.has_a_switch)
            image = f"![{asked.example}]({words['images']}/{asked.example}.png)"
            title, about = term("open_question", key), term("open_about", key)
            sections.append(f"## {title}\n\n{about}\n\n{answers}\n{' '.join(facts)}<br>{image}\n")
    return "\n".join(sections)


def gallery() -> str:
    sections = [
        "# Gallery\n\nEvery [built-in scenario](../scenarios). "
        "`samurai-sim draw NAME` prints the notes that explain it.\n"
        "`python docs/build.py` rebuilds this page.\n"
    ]
    for name in ss.examples():
        scenario = ss.example(name)
        images = "".join(f"![{figure.name}](images/{figure.name}.png)\n" for figure in scenario.figures)
        sections.append(f"## `{name}`: {shown(scenario, scenario.title)}\n\n{images}")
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
    with overriding("fr"):
        for name in {asked.example for asked in OPEN_QUESTIONS.values()}:
            translated(ss.example(name)).replace(title="").save(folder / f"{name}.toml")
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
    for lang, words in QUESTION_PAGES.items():
        (DOCS / words["file"]).write_text(questions(lang), "utf-8")
    with tempfile.TemporaryDirectory() as french, tempfile.TemporaryDirectory() as book:
        draw_french_questions(Path(french))
        write_book(Path(book))
        draw([book], IMAGES / "book", "--lang", "fr", "--dpi", "150")
        write_pictograms(pictograms := Path(book, "pictograms.toml"))
        write_set_up_sheet(sheet := Path(book, "river_crossing.toml"))
        steps = [{"name": "three_turns", "steps": (4, 5), "title": "", "hide": "legend"}]
        ss.example("three_turns").replace(figures=steps).save(example := Path(book, "three_turns.toml"))
        draw([pictograms, sheet, example], IMAGES / "book", "--dpi", "130")


if __name__ == "__main__":
    main()
