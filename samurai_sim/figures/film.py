"""A map in motion, as a GIF that is written frame by frame. Pillow's own writer keeps every frame until the end."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from PIL import GifImagePlugin, Image, ImageChops

from samurai_sim.drawing import metrics
from samurai_sim.drawing.annotations import draw_scale
from samurai_sim.drawing.colours import INK
from samurai_sim.drawing.drawing import TEXT_SIZE, Drawing
from samurai_sim.drawing.items import Bounds
from samurai_sim.drawing.palette import palette_of
from samurai_sim.figures import axes, fonts, painting, paper
from samurai_sim.files import disk
from samurai_sim.model.scenario import Scenario

Words = tuple[str, str]
"""The title of a step, and its caption."""

_WIDTH, _TALLEST, _MARGIN, _GAP, _TITLE_SIZE = 576.0, 468.0, 14.0, 7.0, 11.0  # points

Frame = tuple[Image.Image, int]
"""An RGB image, and how many milliseconds it stays."""

_CLEAR = 255  # the last entry of a palette shows the frame before


def wrapped_words(title: str, lines: Sequence[str]) -> Words:
    return fonts.wrapped(title, _WIDTH, _TITLE_SIZE, True), fonts.wrapped("\n".join(lines), _WIDTH, TEXT_SIZE)


class Screen:
    """One map of a fixed frame, with room above and below it for the longest words that any step has."""

    def __init__(self, frame: Bounds, words: Sequence[Words]) -> None:
        across, up = frame[2] - frame[0], frame[3] - frame[1]
        size = np.array([across, up]) * min(_WIDTH / across, _TALLEST / up)
        head = max(fonts.height(title, _TITLE_SIZE) for title, _ in words) + _GAP + _MARGIN
        foot = max(fonts.height(caption, TEXT_SIZE) for _, caption in words) + _GAP + _MARGIN
        whole = np.array([_WIDTH + 2 * _MARGIN, head + size[1] + foot])
        figure: Any = paper.new_figure(False, figsize=whole / 72, dpi=90)
        self._canvas, self._frame, self._still = figure.canvas, frame, None
        self._ax = figure.add_axes((*(_MARGIN, foot) / whole, *size / whole))
        axes.set_up_map(self._ax, frame, 0)
        look = {"color": INK, "linespacing": metrics.LINE}
        self._texts = (
            figure.text(*(_MARGIN, foot + size[1] + _GAP) / whole, "", size=_TITLE_SIZE, weight="bold", **look),
            figure.text(*(_MARGIN, foot - _GAP) / whole, "", size=TEXT_SIZE, va="top", **look),
        )

    def say(self, words: Words) -> None:
        for text, said in zip(self._texts, words, strict=True):
            text.set(text=said, **fonts.literal(said))

    def drawing(self, table: Scenario) -> Drawing:
        return Drawing(palette_of(table), self._frame, axes.point_of(self._ax))

    def still(self, drawing: Drawing, table: Scenario) -> Image.Image:
        draw_scale(drawing, table.table)
        with self._painted(drawing):
            self._canvas.draw()
        self._still = self._canvas.copy_from_bbox(self._canvas.figure.bbox)
        return self._image()

    def over_the_still(self, drawing: Drawing) -> Image.Image:
        self._canvas.restore_region(self._still)
        with self._painted(drawing) as artists:
            for artist in sorted(artists, key=Artist.get_zorder):
                self._ax.draw_artist(artist)
        return self._image()

    @contextmanager
    def _painted(self, drawing: Drawing) -> Iterator[list[Artist]]:
        artists = painting.paint(self._ax, drawing)
        yield artists
        for artist in artists:
            artist.remove()

    def _image(self) -> Image.Image:
        return Image.fromarray(np.asarray(self._canvas.buffer_rgba())).convert("RGB")


def write_gif(path: Path, frames: Iterable[Frame]) -> None:
    with disk.replacing(path) as draft, draft.open("wb") as file:
        file.writelines(_blocks(frames))


def _blocks(frames: Iterable[Frame]) -> Iterator[bytes]:
    before = None
    for image, duration in frames:
        patch, corner = _changes(before, image)
        if before is None:
            yield from GifImagePlugin.getheader(patch.copy(), info={"loop": 0})[0]
        look = {"duration": duration, "disposal": 1, "transparency": _CLEAR, "include_color_table": True}
        blocks = GifImagePlugin.getdata(patch, corner, **look)
        yield b"".join(blocks)
        blocks.clear()  # older versions of Pillow keep the list on a class, which is slow to be collected
        before = image
    yield b";"


def _changes(before: Image.Image | None, image: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The pixels that differ, with a palette of their own, and where their rectangle goes."""
    difference = ImageChops.difference(image, before) if before else Image.new("RGB", image.size, "white")
    box = difference.getbbox() or (0, 0, 1, 1)
    changed = np.asarray(difference.crop(box)).max(axis=2) > 0
    changed[0, 0] = True  # a frame cannot be empty
    row = Image.fromarray(np.asarray(image.crop(box))[changed][None])
    row = row.quantize(_CLEAR, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
    entries = np.full(changed.shape, _CLEAR, np.uint8)
    entries[changed] = np.asarray(row)[0]
    patch = Image.fromarray(entries)
    patch.putpalette(bytes(row.getpalette() or ()).ljust(3 * 256, b"\0"))
    return patch, box[:2]
