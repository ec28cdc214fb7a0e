"""Rebuild the gallery and every picture in the docs from scenarios/. Run `python docs/build.py`."""

import warnings
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backend_bases import MouseEvent
from PIL import Image

import samurai_sim as ss
from samurai_sim.rulings.playing import ruled_move
from samurai_sim.views.figures import drawing, export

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
    **{"Bush": "Buisson", "Brook": "Ruisseau", "red": "rouge", "blue": "bleu"},
}


def subject(scenario: ss.Scenario) -> Any:
    """What an example is there to show: the first shot or move that it expects, or else the table."""
    for expect in scenario.expects if len(scenario.formations) < 20 else ():
        if expect.shooter:
            return ss.shoot(scenario, expect.shooter, order=expect.order)
        if expect.formation:
            return ruled_move(scenario, expect)
    return scenario


def in_french(name: str) -> ss.Scenario:
    scenario = ss.example(name)
    if name == "illegal_placements":  # the French page shows it for the sizes of its pieces
        scenario = scenario.remove("Wood", *(formation.name for formation in scenario.formations))
    for thing in list(scenario):
        side = {"side": FRENCH[thing.side]} if isinstance(thing, ss.Formation) else {}
        scenario = scenario.change(thing.name, name=FRENCH[thing.name], **side)
    return scenario.copy(title="")


def gallery() -> str:
    sections = ["# Gallery\n\nEvery built-in scenario. `python docs/build.py` rebuilds this page from `scenarios/`.\n"]
    for name in ss.examples():
        scenario = ss.example(name)
        link = f"[`{name}`](../scenarios/{name}.toml)"
        sections.append(f"## {scenario.title}\n\n{link}. {scenario.notes}\n\n![{scenario.title}](images/{name}.png)\n")
    return "\n".join(sections)


def board_frames() -> Iterator[Image.Image]:
    """The rulebook’s example with a wood added, pushed about by mouse events."""
    wood = ss.Terrain(name="Cedar wood", kind="forest", circle={"at": (16, 9), "diameter": 5})
    with warnings.catch_warnings(action="ignore"):
        board = ss.Board(ss.example("rulebook_example").add(wood), "Shot")
    canvas: Any = board.figure.canvas

    def drag(*points: tuple[float, float]) -> Iterator[Image.Image]:
        way = np.concatenate([np.linspace(a, b, 9)[1:] for a, b in pairwise(points)])
        for name, point in (
            ("button_press_event", points[0]),
            *(("motion_notify_event", p) for p in way),
            ("button_release_event", points[-1]),
        ):
            canvas.callbacks.process(name, MouseEvent(name, canvas, *board.ax.transData.transform(point), button=1))
            yield Image.fromarray(np.array(canvas.buffer_rgba())[..., :3]).resize((880, 592), Image.Resampling.LANCZOS)

    yield from drag((10, 6.75), (14.5, 4.6), (16, 8.8))
    yield from drag((10, 2.4), (16, 3.2), (10, 2.4))
    yield from drag((16, 8.8), (14.5, 4.6), (10, 6.75))


def main() -> None:
    matplotlib.use("agg")
    (IMAGES / "fr").mkdir(parents=True, exist_ok=True)

    def draw(value: Any, name: str, lang: str = "en", dpi: float = 85) -> None:
        (IMAGES / f"{name}.png").write_bytes(export.small_png(drawing.figure_of(value, lang=lang), dpi))

    french_page = (DOCS / "questions.fr.md").read_text("utf-8")
    for name in ss.examples():
        draw(subject(ss.example(name)), name, dpi=110 if name == "rulebook_example" else 85)
        if f"images/fr/{name}.png" in french_page:
            draw(subject(in_french(name)), f"fr/{name}", "fr")
    (DOCS / "gallery.md").write_text(gallery(), "utf-8")

    frames = list(board_frames())
    palette = Image.fromarray(np.concatenate(frames[::8])).quantize(200, Image.Quantize.MEDIANCUT)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "board.gif", save_all=True, append_images=rest, duration=160, loop=0)


if __name__ == "__main__":
    main()
