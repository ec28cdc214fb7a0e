"""What the user takes away: the present view or a diagram as a picture, a page to share, and the scenario."""

from base64 import b64encode
from collections.abc import Container, Iterable
from contextlib import suppress
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from samurai_sim.drawing.items import Bounds
from samurai_sim.editing.document import when
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.history import Entry
from samurai_sim.editing.pointer import Pointer
from samurai_sim.files import disk
from samurai_sim.files.merging import free_name
from samurai_sim.files.saving import standalone
from samurai_sim.lab.plates import MapLayer
from samurai_sim.model import readers
from samurai_sim.model.diagram import Diagram
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.duelling import Duel
from samurai_sim.studio.book import Book
from samurai_sim.studio.duel_page import chart_of
from samurai_sim.studio.layers import wanted
from samurai_sim.studio.pictures import PICTURES, printed
from samurai_sim.studio.shared_page import page
from samurai_sim.studio.standalone import stem_of
from samurai_sim.words.errors import Fault, SamuraiError, ScenarioError
from samurai_sim.words.reasons import Reason, say

_TYPES = {
    "png": "image/png",
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "html": "text/html",
    "toml": "application/toml",
    "zip": "application/zip",
}
_MOST_FAULTS = 4
_MARGIN = 0.02
"""How much of what lies beyond the table's edge a figure keeps, as a share of the table's size."""


def view(pointer: Pointer, form: str, frame: Bounds, layers: Container[str]) -> dict[str, str]:
    """A file for the browser to save. Nothing is written here."""
    form, editor = readers.choice((*PICTURES, "html", "toml"))(form), pointer.editor
    if form == "toml":
        content = standalone(editor.scenario).encode()
    elif form == "html":
        content = page(editor.scenario, editor.shooter if editor.shot() else None, editor.order).encode()
    else:
        content = printed(editor.scenario, Diagram.read({"name": "-"} | figure_keys(pointer, frame, layers)), form)
    return file(stem_of(editor.scenario), form, content)


def diagram(scenario: Scenario, block: Diagram, form: str) -> dict[str, str]:
    form, stem = readers.choice(PICTURES)(form), stem_of(scenario)
    return file(stem if stem == block.name else f"{stem} - {block.name}", form, printed(scenario, block, form))


def diagrams(scenarios: Iterable[Scenario], form: str, stem: str) -> dict[str, Any]:
    """A reply with them all in one archive, each under its own name. One that cannot be drawn is left out, and told."""
    form, taken, faults = readers.choice(PICTURES)(form), set[str](), list[str]()
    with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED) as packing:
        for scenario, block in ((each, block) for each in scenarios for block in each.figures):
            name = "figure" if disk.unfit_name(block.name) else block.name
            name = f"{stem_of(scenario)} - {name}" if name.casefold() in taken else name
            name = free_name(name.casefold(), taken) if name.casefold() in taken else name
            try:
                packing.writestr(f"{name}.{form}", printed(scenario, block, form))
                taken.add(name.casefold())
            except SamuraiError as error:
                faults.append(str(Fault(Reason("figures.failed", name=block.name, why=error.faults[0].why))))
    if not taken and not faults:
        raise ScenarioError(Reason("diagrams.none"))
    packed = {"download": file(say("diagrams.archive", name=stem), "zip", archive.getvalue())} if taken else {}
    return packed | ({"error": "\n".join(faults[:_MOST_FAULTS])} if faults else {})


def book(made: Book) -> dict[str, Any]:
    """A reply with its page, and with what is wrong in it."""
    warned = {"error": "\n".join(made.warnings[:_MOST_FAULTS])} if made.warnings else {}
    return {"download": file(say("book.file", name=made.stem), "html", made.page.encode())} | warned


def set_up_sheet(scenario: Scenario) -> dict[str, str]:
    """The map alone, on A4."""
    size = say("set_up.table", width=float(scenario.table[0]), depth=float(scenario.table[1]))
    sheet = Diagram(name="-", width="A4", setup=True, hide=("warnings", "axes"), caption=size)
    return file(
        say("fairness_tab.sheet_file", name=stem_of(scenario)),
        "pdf",
        printed(scenario.replace(formations=()), sheet, "pdf"),
    )


def duel_chart(duel: Duel, form: str, stem: str) -> dict[str, str]:
    from samurai_sim.figures import export  # Matplotlib is slow to import

    form = readers.choice(PICTURES)(form)
    name = say("playing.duel_file", name=stem, attacker=duel.attacker, defender=duel.defender)
    return file(name, form, export.bytes_of(chart_of(duel), form))


def version(entry: Entry) -> dict[str, str]:
    """A text of the history, to the letter."""
    stem = entry.context.path.stem if entry.context.path else say("studio.untitled")
    return file(f"{stem} {when(entry, 'history.stamp')}", "toml", entry.version.text.encode(errors="surrogateescape"))


def file(stem: str, form: str, content: bytes) -> dict[str, str]:
    return {"name": f"{stem}.{form}", "type": _TYPES[form], "base64": b64encode(content).decode()}


def figure_keys(pointer: Pointer, frame: Bounds, layers: Container[str]) -> dict[str, Any]:
    """What a figure needs to show what the view does: its frame, shot, target, layers and ruler."""
    editor, table = pointer.editor, pointer.editor.scenario.table
    margin = _MARGIN * max(table)
    left, bottom = (round(max(edge, -margin), 2) for edge in frame[:2])
    right, top = (round(min(edge, size + margin), 2) for edge, size in zip(frame[2:], table, strict=True))
    if left >= right or bottom >= top:
        raise ScenarioError(Reason("studio.nothing_in_view"))
    keys: dict[str, Any] = {"frame": (left, bottom, right, top)}
    if shot := editor.shot():
        keys |= {
            "shooter": shot.shooter,
            "order": shot.order,
            "target": editor.selected if editor.selected in shot else None,
        }
    subject, kinds = wanted(editor, layers)
    if subject and (maps := [kind for kind in kinds if _can_be_made(editor, kind, subject)]):
        keys |= {"map": maps, "formation": None if subject == keys.get("shooter") else subject, "order": editor.order}
    return keys | ({"measure": [(pointer.ruler.start, pointer.ruler.end)]} if pointer.ruler else {})


def _can_be_made(editor: Editor, kind: str, name: str) -> bool:
    with suppress(SamuraiError):
        MapLayer(kind, editor.scenario, name, editor.order).check()
        return True
    return False
