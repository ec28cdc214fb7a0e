"""Figures to files."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from samurai_sim.figures import paper
from samurai_sim.files import disk
from samurai_sim.model import readers
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason

FORMATS = (".png", ".svg", ".pdf")

_DPI, _LEAST_DPI = 200, 20
_MOST_PIXELS, _LONGEST_SIDE = 150e6, 2**15  # 600 MB as it is painted; more than Agg can be trusted with
_PAGE = np.array([8.27, 11.69]) * 1.3  # inches: wide enough for nearly any figure


def checked(path: Any, suffixes: tuple[str, ...] = FORMATS) -> Path:
    target = readers.path(path)
    if target.suffix.lower() not in suffixes:
        raise ScenarioError(Fault(Reason("file.suffix", options=suffixes), file=str(target)))
    return target


def write(figures: Iterable[Figure], count: int, path: Path, dpi: float | None = None) -> Sequence[Path]:
    """Several figures make the pages of one PDF, or else numbered files. Return what was written."""
    kind = path.suffix.lower()[1:]
    if kind == "pdf" and count > 1:
        store(path, _pages(list(figures)))
        return [path]
    paths = numbered(path, count)
    for figure, target in zip(figures, paths, strict=True):
        store(target, bytes_of(figure, kind, dpi))
    return paths


def bytes_of(figure: Figure, kind: str, dpi: float | None = None, sheet: Bbox | None = None) -> bytes:
    """The whole of a "png", "svg" or "pdf" file. Only a PNG takes notice of `dpi`."""
    buffer = BytesIO()
    with paper.file_settings([figure], kind):
        resolution = _resolution(figure, dpi) if kind == "png" else _DPI
        figure.savefig(buffer, format=kind, dpi=resolution, bbox_inches=sheet, metadata=paper.METADATA[kind])
    return buffer.getvalue()


def store(path: Path, content: bytes) -> None:
    """Files are made in memory first, as Matplotlib does not survive a disk that fills under it."""
    with disk.replacing(path) as draft:
        draft.write_bytes(content)


def _resolution(figure: Figure, asked: float | None) -> float:
    size = figure.get_size_inches()
    most = int(min(_LONGEST_SIDE / size.max(), (_MOST_PIXELS / size.prod()) ** 0.5))
    dpi = _DPI if asked is None else asked
    if not _LEAST_DPI <= dpi <= most:
        code = "export.bad_dpi" if most >= _LEAST_DPI else "export.too_large"
        raise ScenarioError(Reason(code, given=f"{dpi:g}", least=_LEAST_DPI, most=most))
    return dpi


def _pages(figures: Sequence[Figure]) -> bytes:
    """A PDF has one type of font throughout, so every page must be known before the first is written."""
    from matplotlib.backends.backend_pdf import PdfPages

    buffer = BytesIO()
    with paper.file_settings(figures, "pdf"), PdfPages(buffer, metadata=paper.METADATA["pdf"]) as pages:
        for figure in figures:
            pages.savefig(figure, bbox_inches=None if getattr(figure, "exact", False) else _sheet_of_paper(figure))
    return buffer.getvalue()


def _sheet_of_paper(figure: Figure) -> Bbox:
    """A page in A4's proportions with the figure at its top, so that every page of a handout prints alike."""
    width, height = figure.get_size_inches()
    page = _PAGE * max(1.0, (width + 0.6) / _PAGE[0], (height + 0.6) / _PAGE[1])
    return Bbox.from_bounds((width - page[0]) / 2, height + 0.5 - page[1], *page)


def small_png(figure: Figure, dpi: float = 90) -> bytes:
    """A PNG for the screen. A story has small text, and knows the resolution that it needs."""
    dpi = figure.dpi if getattr(figure, "rows", None) else dpi
    figure.savefig(full := BytesIO(), format="png", dpi=dpi, pil_kwargs={"compress_level": 0})
    return with_palette(full.getvalue())


def with_palette(png: bytes) -> bytes:
    """The same picture in a third of the size, which counts in a notebook or a repository that is shared."""
    image = Image.open(BytesIO(png)).convert("RGB")
    image.quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE).save(small := BytesIO(), "png")
    return small.getvalue()


def numbered(path: Path, count: int) -> list[Path]:
    """Files are numbered, never named after a formation, so that no name can steer where one is written."""
    return (
        [path] if count == 1 else [path.with_stem(f"{path.stem}-{n:0{len(str(count))}}") for n in range(1, count + 1)]
    )
