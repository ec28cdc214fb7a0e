"""The questions that are put over the table. None of them blocks it."""

from samurai_sim.views.editing.document import Document
from samurai_sim.views.studio.controls import button, field, note, row, text
from samurai_sim.views.studio.markup import Tag, request, tag
from samurai_sim.words.errors import Fault
from samurai_sim.words.reasons import say

ASKED = ("figure", "mentions")
"""The questions that follow from something that the user did, and that Escape withdraws."""


def question(document: Document, asked: str | None) -> Tag:
    cancel = button(say("studio.cancel"), request("dismiss"))
    if asked == "figure":
        name = field(say("studio.figure_name"), text("", None, name="name", placeholder=say("studio.figure_example")))
        keep = row(cancel, button(say("studio.keep"), None, main=True))
        return _card(say("studio.ask_figure"), name, note(say("studio.figure_help")), keep, send="keep_figure")
    if asked == "mentions" and (mentions := document.editor.selected and document.editor.mentions()):
        alone = button(say("studio.delete_alone"), request("delete", mentions=False))
        together = button(say("studio.delete_together"), request("delete", mentions=True), main=True)
        return _card(str(Fault(mentions)), row(cancel, alone, together))
    if document.conflict:
        ways = ("theirs", "mine", "both")
        answers = (button(say(f"studio.keep_{way}"), request("resolve", keep=way), main=way == "both") for way in ways)
        return _card(say("studio.ask_conflict"), row(*answers))
    if offer := document.offer:
        discard = button(say("studio.discard"), request("discard"))
        return _card(str(Fault(offer)), row(discard, button(say("studio.recover"), request("recover"), main=True)))
    return tag("div")


def _card(words: str, *children: Tag, send: str | None = None) -> Tag:
    attributes = {"role": "alertdialog", "aria_label": words, "data_send": send and request(send)}
    return tag("form", "card question", tag("p", "", words), *children, **attributes)
