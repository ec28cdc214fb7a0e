"""A figure that looks the same whatever the user's Matplotlib settings, whenever it is drawn or saved."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial
from io import BytesIO, TextIOBase
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rcParams, rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase, RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from samurai_sim.figures import fonts, svg

# These say how Matplotlib behaves, and not how a figure looks, so they stay the user's.
_THEIRS = (
    *("backend", "interactive", "toolbar", "keymap.", "webagg.", "tk.", "macosx.", "animation.", "docstring."),
    *("figure.max_open_warning", "figure.raise_window", "savefig.directory", "savefig.format", "pgf."),
)
_OF_FILES = ("pdf.", "ps.", "svg.")
_DEFAULTS: dict[str, Any] = {key: rcParamsDefault[key] for key in rcParamsDefault if not key.startswith(_THEIRS)}
_LOOK = {key: value for key, value in _DEFAULTS.items() if not key.startswith(_OF_FILES)}
_LOOK["text.hinting"] = "none"  # hinted text is up to 13% wider on a screen than the room that it was given
# Text stays text, and neither an id nor a date changes from one run to the next.
_FILES = {key: value for key, value in _DEFAULTS.items() if key.startswith(_OF_FILES)} | {
    "svg.fonttype": "none",
    "svg.hashsalt": "samurai-sim",
}
METADATA: dict[str, Any] = {"png": {"Software": None}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}

_A4, _PRINTED_HEIGHT = (210 / 25.4, 297 / 25.4), 240 / 25.4  # inches; the second leaves room for a heading

_lock = threading.RLock()  # the settings are the whole process's, and the studio draws from several threads


@contextmanager
def own_settings(font: str | None = None) -> Iterator[None]:
    """Matplotlib's defaults, with that font or else the one in force, for as long as the block lasts."""
    with _lock, fonts.using(font), _settings(_LOOK | {"font.family": [fonts.family()]}):
        yield


@contextmanager
def file_settings(figures: Iterable[Figure], kind: str) -> Iterator[None]:
    """Our way to write a file. It must hold from a PDF's first page until it is closed, when fonts are embedded."""
    with own_settings():
        # Matplotlib 3.11 splits a PDF's fonts by the PostScript setting, and kerns twice across a split.
        font_types = dict.fromkeys(("pdf.fonttype", "ps.fonttype"), fonts.font_type(figures)) if kind == "pdf" else {}
        with _settings(_FILES | font_types):
            yield


@contextmanager
def _settings(wanted: Mapping[str, Any]) -> Iterator[None]:
    """Unlike `rc_context`, this keeps what a backend sets as it starts, without which a notebook shows nothing."""
    params: Any = rcParams
    theirs = {key: params[key] for key, value in wanted.items() if params[key] != value}
    try:
        params.update({key: wanted[key] for key in theirs})
        yield
    finally:
        params.update(theirs)


class Paper(Figure):
    """A figure of our own. It keeps the font that was in force when it was made."""

    def __init__(self, *args: Any, **options: Any) -> None:
        self.font = fonts.family()
        self.exact = False
        """Whether its size was asked for, so that no margin may be added."""
        self.rows: list[tuple[float, list[Axes]]] = []
        """Those between which a page may break: how many inches down each begins, and its axes."""
        super().__init__(*args, **options)

    def sheets(self, *, trimmed: bool = False) -> Iterator[Bbox | None]:
        """Each page in turn, with all that is on the others hidden meanwhile. None is the whole figure.

        They are all of one height, unless they are `trimmed` to what is on them.
        """
        width, height = self.get_size_inches()
        tallest = min(max(_PRINTED_HEIGHT, width * _A4[1] / _A4[0]), _A4[1] if width <= _A4[0] + 1e-6 else np.inf)
        if not self.rows or height <= tallest:
            yield None
            return
        pages: list[tuple[float, list[Axes]]] = [(0.0, [])]
        for (start, maps), end in zip(self.rows, [*(start for start, _ in self.rows[1:]), height], strict=True):
            if pages[-1][1] and end - pages[-1][0] > tallest:
                pages.append((start, []))
            pages[-1][1].extend(maps)
        try:
            for (start, maps), end in zip(pages, [*(start for start, _ in pages[1:]), height], strict=True):
                for ax in self.axes:
                    ax.set_visible(ax in maps)
                yield Bbox.from_extents(
                    0, height - (end if trimmed else max(end, start + tallest)), width, height - start
                )
        finally:
            for ax in self.axes:
                ax.set_visible(True)

    def draw(self, renderer: RendererBase) -> None:
        with own_settings(self.font):
            super().draw(renderer)

    def get_tightbbox(self, *args: Any, **options: Any) -> Bbox:
        with own_settings(self.font):
            return super().get_tightbbox(*args, **options)

    def savefig(self, *args: Any, **options: Any) -> None:
        with own_settings(self.font):
            super().savefig(*args, **options)

    def set_canvas(self, canvas: FigureCanvasBase) -> None:
        # A notebook goes straight to the canvas, whose class is the backend's to choose.
        vars(canvas)["print_figure"] = partial(self._print, canvas)
        super().set_canvas(canvas)

    def _print(self, canvas: FigureCanvasBase, filename: Any, *args: Any, **options: Any) -> Any:
        named = isinstance(filename, str | PathLike)
        kind = (options.get("format") or (Path(filename).suffix[1:] if named else "")).lower()
        if kind in METADATA:
            options["metadata"] = METADATA[kind] | (options.get("metadata") or {})
        write = partial(type(canvas).print_figure, canvas)
        # The pages of a caller's PdfPages are closed under their settings, and a mixture would garble the text.
        a_page = hasattr(filename, "get_pagecount")
        with own_settings(self.font), nullcontext() if a_page else file_settings([self], kind):
            if kind == "pdf" and self.rows:
                return self._print_pages(partial(write, **options | {"format": kind}), filename, options["metadata"])
            if kind != "svg":
                return write(filename, *args, **options)
            layered = svg.layered(self, lambda: _captured(write, args, options | {"format": kind}))
        if named:
            return Path(filename).write_bytes(layered)
        return filename.write(layered.decode() if isinstance(filename, TextIOBase) else layered)

    def _print_pages(self, write: Callable[..., object], file: Any, metadata: Any) -> None:
        from matplotlib.backends.backend_pdf import PdfPages

        with nullcontext(file) if isinstance(file, PdfPages) else PdfPages(file, metadata=metadata) as pages:
            for sheet in self.sheets():
                write(pages, bbox_inches=sheet)


def _captured(write: Any, args: tuple[Any, ...], options: dict[str, Any]) -> bytes:
    write(buffer := BytesIO(), *args, **options)
    return buffer.getvalue()


def new_figure(managed: bool, **options: Any) -> Paper:
    """An empty figure. A `managed` one belongs to pyplot, so that `plt.show()` and notebooks show it."""
    options = {"layout": "none", **options}
    with own_settings():
        if managed:
            from matplotlib import pyplot

            figure = pyplot.figure(FigureClass=Paper, **options)
        else:
            figure = FigureCanvasAgg(Paper(**options)).figure
    assert isinstance(figure, Paper)
    return figure
