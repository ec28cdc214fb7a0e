"""What the user takes away: the present view as a picture or a figure block, a page to share, and the scenario."""

from base64 import b64encode
from typing import TYPE_CHECKING, Any

from samurai_sim.drawing.items import Bounds
from samurai_sim.editing.document import Document, when
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.history import Entry
from samurai_sim.files.saving import standalone
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario
from samurai_sim.studio.layers import Layers
from samurai_sim.studio.scene import draw_editor
from samurai_sim.studio.shared_page import page
from samurai_sim.views.shot import gauge_of
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, language, say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page

_TYPES = {
    "png": "image/png",
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "html": "text/html",
    "toml": "application/toml",
}
_MARGIN = 0.02
"""How much of what lies beyond the table's edge a figure keeps, as a share of the table's size."""


def download(document: Document, form: str, frame: Bounds, layers: Layers) -> dict[str, str]:
    """A file for the browser to save. Nothing is written here."""
    form, editor = readers.choice(_TYPES)(form), document.editor
    if form == "toml":
        content = standalone(editor.scenario).encode()
    elif form == "html":
        content = page(editor.scenario, editor.shooter if editor.shot() else None, editor.order).encode()
    else:
        content = _picture(editor, form, frame, layers)
    stem = document.path.stem if document.path else say("studio.untitled")
    return file(stem, form, content)


def version(entry: Entry) -> dict[str, str]:
    """A text of the history, to the letter."""
    stem = entry.context.path.stem if entry.context.path else say("studio.untitled")
    return file(f"{stem} {when(entry, 'history.stamp')}", "toml", entry.version.text.encode(errors="surrogateescape"))


def file(stem: str, form: str, content: bytes) -> dict[str, str]:
    return {"name": f"{stem}.{form}", "type": _TYPES[form], "base64": b64encode(content).decode()}


def figure_keys(editor: Editor, frame: Bounds) -> dict[str, Any]:
    """What a figure needs, besides the shooter and its order, to show what the view does."""
    margin = _MARGIN * max(editor.scenario.table)
    left, bottom = (round(max(edge, -margin), 2) for edge in frame[:2])
    right, top = (
        round(min(edge, size + margin), 2) for edge, size in zip(frame[2:], editor.scenario.table, strict=True)
    )
    if left >= right or bottom >= top:
        raise ScenarioError(Reason("studio.nothing_in_view"))
    shot = editor.shot()
    target = {"target": editor.selected} if shot and editor.selected in shot else {}
    return {"frame": (left, bottom, right, top), **target}


def _picture(editor: Editor, form: str, frame: Bounds, layers: Layers) -> bytes:
    from samurai_sim.figures import export  # Matplotlib is slow to import
    from samurai_sim.views import display  # Matplotlib is slow to import

    shot, keys, maps = editor.shot(), figure_keys(editor, frame), layers.maps(editor)

    def with_maps(scenario: Scenario, paper: "Page", target: str | None = None) -> "Axes":
        sheet = paper.map(scenario, keys["frame"], gauge_of(shot) if shot else None)
        draw_editor(sheet, scenario, shot, target)
        for each in maps:
            each.paint(sheet)
        return paper.finish(maps[0].title, [each.title for each in maps[1:]])

    subject = editor.scenario if maps or not shot else shot
    figure = display.figure_of(subject, lang=language(), picture=with_maps if maps else None, **keys)
    return export.bytes_of(figure, form)
