"""A GIF that is written frame by frame. Pillow's own writer keeps every frame until the end."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

from samurai_sim.files import disk

Frame = tuple[Image.Image, int]
"""An RGB image, and how many milliseconds it stays."""

_CLEAR = 255  # the last entry of a palette shows the frame before


def write(path: Path, frames: Iterable[Frame]) -> None:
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
