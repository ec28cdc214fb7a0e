"""Record the pictures of the studio, by working it in Chromium. Run `python docs/record_studio.py`."""

import io
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from samurai_sim.figures.export import with_palette
from samurai_sim.words.reasons import LANGUAGES, templates

DOCS = Path(__file__).parent
sys.path.append(str(DOCS.parent / "tests"))
import week  # noqa: E402
from browser import chromium, opened, served, tab  # noqa: E402

WINDOW = {"width": 1000, "height": 600}
ARROW = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])


class Film:
    """Takes a frame once Python has answered, so the film is the same on a slow machine."""

    def __init__(self, hand):
        self.hand, self.frames, self.durations, self.at = hand, [], [], (600, 480)

    def frame(self, milliseconds=90):
        self.hand.settle()
        image = Image.open(io.BytesIO(self.hand.page.screenshot())).convert("RGB")
        ImageDraw.Draw(image).polygon([tuple(point) for point in ARROW + self.at], fill="black", outline="white")
        self.frames.append(image)
        self.durations.append(milliseconds)

    def glide(self, pixel, steps, pause=90):
        for index, at in enumerate(np.linspace(self.at, pixel, steps + 1)[1:].tolist(), 1):
            self.at = at
            self.hand.mouse.move(*at)
            self.frame(pause if index == steps else 90)

    def drag(self, start, *legs):
        """Each leg is a point of the table, its steps, and the pause at its end."""
        self.glide(self.hand.pixel(start), 3)
        self.hand.mouse.down()
        for point, steps, pause in legs:
            self.glide(self.hand.pixel(point), steps, pause)
        self.hand.mouse.up()

    def press(self, label):
        box = self.hand.root.get_by_role("button", name=label, exact=True).bounding_box()
        self.glide((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), 4)
        self.hand.press(label)
        self.frame(400)

    def save(self, path):
        """With one palette for all frames, each holds only what has changed."""
        sample = Image.fromarray(np.vstack(self.frames[:: len(self.frames) // 4] + self.frames[-1:]))
        palette = sample.quantize(128, Image.Quantize.FASTOCTREE)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0, optimize=True)


def act(film):
    film.frame(1500)
    film.drag((10, 6.75), ((13.375, 6), 7, 1400), ((17, 5), 5, 1100))
    film.press("Freehand")
    outline = [
        (8, 4.6),
        (10, 4.2),
        (12.4, 4.6),
        (12.8, 6.2),
        (11, 7.2),
        (8, 7.2),
        (5, 8.6),
        (3, 6.5),
        (4.5, 3.6),
        (7, 4),
    ]
    film.drag((7, 4), *((point, 1, 90) for point in outline))
    film.frame(3000)


def guide(lang):
    with (
        tempfile.TemporaryDirectory() as folder,
        served(f"{folder}/{templates(lang)['server.usual_game']}/", "--lang", lang) as (_, address),
        chromium() as browser,
        tab(browser, week.WINDOW) as page,
    ):
        page.goto(address)
        week.Week(page, lang, DOCS / "guide").run()
    for picture in DOCS.glob(f"guide/*.{lang}.png"):
        picture.write_bytes(with_palette(picture.read_bytes()))


def main():
    for lang in LANGUAGES:
        guide(lang)
    with served("rulebook_example") as (_, address), chromium() as browser, tab(browser, WINDOW) as page:
        film = Film(opened(page, address))
        act(film)
    film.save(DOCS / "images" / "studio.gif")


if __name__ == "__main__":
    main()
