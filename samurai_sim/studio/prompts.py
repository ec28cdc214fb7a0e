"""The questions that are put over the table. None of them blocks it."""

from collections.abc import Iterator

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing import descriptions
from samurai_sim.editing.document import Document, when
from samurai_sim.studio.controls import button, field, note, request, row, text
from samurai_sim.studio.history_tab import Past, banner
from samurai_sim.words.errors import Fault
from samurai_sim.words.reasons import say

ASKED = ("figure", "mentions")
"""The questions that follow from something that the user did, and that Escape withdraws."""


def prompt(document: Document, asked: str | None, warned: bool, past: Past | None) -> Tag:
    cancel = button(say("studio.cancel"), request("dismiss"))
    if asked == "figure":
        name = field(say("studio.figure_name"), text("", None, name="name", placeholder=say("studio.figure_example")))
        keep = row(cancel, button(say("studio.keep"), None, main=True))
        return _card(say("studio.ask_figure"), name, note(say("studio.figure_help")), keep, send="keep_figure")
    if asked == "mentions" and (mentions := document.editor.selected and document.editor.mentions()):
        alone = button(say("studio.delete_alone"), request("delete", mentions=False))
        together = button(say("studio.delete_together"), request("delete", mentions=True), main=True)
        return _card(str(Fault(mentions)), row(cancel, alone, together))
    if past and past.scenario:
        return _card(*banner(past))
    cards = [*_clashes(document), *_trouble(document), *_offer(document, warned)]
    return cards[0] if len(cards) == 1 else tag("div", "cards" if cards else "", *cards)


def _clashes(document: Document) -> Iterator[Tag]:
    """One key at a time. The table has the value of "mine" meanwhile."""
    for asked, other in (clashes := document.clashes)[:1]:
        address, trees = asked.address, (document.editor.version.tree, other.tree)
        sides = ("here", "file") if asked.other is None else ("recovered", "table")
        answers = [
            button(
                say(f"studio.keep_{side}", value=descriptions.value(address, tree)),
                request("answer", address=address, keep=keep),
            )
            for side, keep, tree in zip(sides, ("mine", "theirs"), trees, strict=True)
        ]
        words = say(f"studio.ask_{sides[0]}", what=descriptions.subject(address, *trees))
        more = note(say("studio.more_questions", count=len(clashes) - 1)) if clashes[1:] else None
        yield _card(words, more, row(*answers))


def _trouble(document: Document) -> Iterator[Tag]:
    if document.unkept:
        yield _card(str(document.unkept))
    if document.trouble and document.changed_elsewhere:
        yield _card(str(document.trouble), row(button(say("studio.save_over"), request("save_over"))))
    elif document.trouble:
        mend = row(button(say("studio.write_missing"), request("write_missing"))) if document.missing else None
        yield _card(str(document.trouble), mend)


def _offer(document: Document, warned: bool) -> Iterator[Tag]:
    if document.clashes:  # more work would only bring more of them
        return
    if offer := document.offer:
        file = elsewhere.name if (elsewhere := document.goes_on_in(offer)) and elsewhere != document.path else None
        code, yes, no = "offer_in" if file else "offer", "recover", "discard"
        if file and offer.is_saved:
            code, yes, no = "offer_saved", "resume", "start_afresh"
        answers = (
            button(say(f"studio.{no}"), request("discard")),
            button(say(f"studio.{yes}", file=file), request("recover"), main=True),
        )
        yield _card(say(f"document.{code}", when=when(offer), file=file), note(document.offered), row(*answers))
    elif document.displacing and document.path and not warned:
        theirs = button(say("studio.open_displaced"), request("open_displaced"))
        ours = button(say("studio.keep_ours"), request("keep_ours"))
        yield _card(say("document.displaced", file=document.path.name), row(ours, theirs))


def _card(words: str, *children: Tag | None, send: str | None = None) -> Tag:
    attributes = {"role": "alertdialog", "aria_label": words, "data_send": send and request(send)}
    return tag("form", "card question", tag("p", "", words), *children, **attributes)
