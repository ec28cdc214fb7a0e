"""Figures to files."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from samurai_sim.files import disk
from samurai_sim.model.scenario import read_path
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason

FORMATS = (".png", ".svg", ".pdf")

_DPI = 200
_PAGE = np.array([8.27, 11.69]) * 1.3  # inches: wide enough for nearly any figure
# Text stays text in an SVG, and the same figure gives the same bytes.
_SETTINGS: Any = {"svg.fonttype": "none", "svg.hashsalt": "samurai-sim", "savefig.bbox": None}
_METADATA: Any = {".png": {"Software": None}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}


def checked(path: Any, suffixes: tuple[str, ...] = FORMATS) -> Path:
    target = read_path(path)
    if target.suffix.lower() not in suffixes:
        raise ScenarioError(Fault(Reason("file.suffix", options=suffixes), file=str(target)))
    return target


def write(figures: Iterable[Figure], count: int, path: Path) -> Sequence[Path]:
    """Several figures make the pages of one PDF, or else numbered files. Return what was written."""
    suffix = path.suffix.lower()
    with rc_context(_SETTINGS):
        if suffix == ".pdf":
            from matplotlib.backends.backend_pdf import PdfPages

            with disk.replacing(path) as draft, PdfPages(draft, metadata=_METADATA[suffix]) as pages:
                for figure in figures:
                    pages.savefig(figure, bbox_inches=_sheet_of_paper(figure) if count > 1 else None)
            return [path]
        paths = numbered(path, count)
        for figure, target in zip(figures, paths, strict=True):
            with disk.replacing(target) as draft:
                figure.savefig(draft, format=suffix[1:], dpi=_DPI, metadata=_METADATA[suffix])
        return paths


def _sheet_of_paper(figure: Figure) -> Bbox:
    """A page in A4's proportions with the figure at its top, so that every page of a handout prints alike."""
    width, height = figure.get_size_inches()
    page = _PAGE * max(1.0, (width + 0.6) / _PAGE[0], (height + 0.6) / _PAGE[1])
    return Bbox.from_bounds((width - page[0]) / 2, height + 0.5 - page[1], *page)


def small_png(figure: Figure, dpi: float = 90) -> bytes:
    """A PNG for the screen, with a palette: a third of the size, which counts in a notebook that is shared."""
    full, small = BytesIO(), BytesIO()
    figure.savefig(full, format="png", dpi=dpi, pil_kwargs={"compress_level": 0})
    Image.open(full).convert("RGB").quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE).save(small, "png")
    return small.getvalue()


def numbered(path: Path, count: int) -> list[Path]:
    """Files are numbered, never named after a formation, so that no name can steer where one is written."""
    return (
        [path] if count == 1 else [path.with_stem(f"{path.stem}-{n:0{len(str(count))}}") for n in range(1, count + 1)]
    )
