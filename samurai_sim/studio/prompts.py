"""The questions that are put over the table. None of them blocks it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing import descriptions
from samurai_sim.editing.document import Document, when
from samurai_sim.editing.groups import sides_of
from samurai_sim.editing.open_game import title_of
from samurai_sim.editing.sharing import Sharing
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario
from samurai_sim.studio.controls import button, choice, field, note, request, row, text
from samurai_sim.studio.history_tab import Past, banner
from samurai_sim.words.errors import Fault
from samurai_sim.words.reasons import say

ASKED = ("figure", "mentions", "army")
"""The questions that follow from something that the user did, and that Escape withdraws."""


def prompt(sharing: Sharing, asked: str | None, warned: bool, past: Past | None) -> Tag:
    document = sharing.document
    cancel = button(say("studio.cancel"), request("dismiss"))
    if asked == "figure":
        name = field(say("studio.figure_name"), text("", None, name="name", placeholder=say("studio.figure_example")))
        keep = row(cancel, button(say("studio.keep"), None, main=True))
        return _card(say("studio.ask_figure"), name, note(say("studio.figure_help")), keep, send="keep_figure")
    if asked == "mentions" and (mentions := document.editor.all_selected and document.editor.mentions()):
        alone = button(say("studio.delete_alone"), request("delete", mentions=False))
        together = button(say("studio.delete_together"), request("delete", mentions=True), main=True)
        return _card(str(Fault(mentions)), row(cancel, alone, together))
    if asked == "army":
        return _army(sharing, cancel)
    if past and past.scenario:
        return _card(*banner(past))
    return cards(sharing.documents, [] if warned else list(_displaced(document)))


def other_armies(sharing: Sharing) -> dict[str, tuple[str, Scenario, str]]:
    """Each side of the game's other scenarios: its words, its scenario and its key."""
    found = {}
    for name, member in sharing.game.members().items() if sharing.game else ():
        if (scenario := member.scenario) and member.path != sharing.document.path:
            for side, count in Counter(each.side_key for each in scenario.formations).items():
                words = say("studio.army", title=title_of(member), side=sides_of(scenario)[side], count=count)
                found[f"{name}\t{side}"] = words, scenario, side
    return found


def _army(sharing: Sharing, cancel: Tag) -> Tag:
    if not (offered := {key: words for key, (words, _, _) in other_armies(sharing).items()}):
        return _card(say("studio.no_army"), row(cancel))
    camps = (zone for zone in sharing.editor.scenario.zones if zone.side)
    zones = {zone.name: say("studio.camp", name=zone.name, side=zone.side) for zone in camps} | {
        "": say("studio.in_place")
    }
    army = field(say("studio.which_army"), choice(next(iter(offered)), offered, None, name="army"))
    zone = field(say("studio.into"), choice(next(iter(zones)), zones, None, name="zone"))
    return _card(
        say("studio.ask_army"), army, zone, row(cancel, button(say("studio.add"), None, main=True)), send="add_from"
    )


def cards(documents: Sequence[Document], otherwise: Sequence[Tag] = ()) -> Tag:
    """What those documents have to ask. A request says which it answers by its place among them, as `of`."""
    clashes = [card for of, each in enumerate(documents) for card in _clashes(each, of, len(documents) > 1)][:1]
    troubles = [card for of, each in enumerate(documents) for card in _trouble(each, of)]
    unkept = [_card(str(each.unkept)) for each in documents if each.unkept][:1]
    # More work would only bring more clashes.
    found = [*clashes, *unkept, *troubles, *(() if clashes else list(_offer(documents)) or otherwise)]
    return found[0] if len(found) == 1 else tag("div", "cards" if found else "", *found)


def nth(documents: Sequence[Document], of: int) -> Document:
    return documents[readers.whole(-1, len(documents) - 1)(of)]


def _clashes(document: Document, of: int, named: bool) -> Iterator[Tag]:
    """One key at a time. The table has the value of "mine" meanwhile."""
    for asked, other in (clashes := document.clashes)[:1]:
        address, trees = asked.address, (document.editor.version.tree, other.tree)
        sides = ("here", "file") if asked.other is None else ("recovered", "table")
        answers = [
            button(
                say(f"studio.keep_{side}", value=descriptions.value(address, tree)),
                request("answer", address=address, keep=keep, of=of),
            )
            for side, keep, tree in zip(sides, ("mine", "theirs"), trees, strict=True)
        ]
        words = say(f"studio.ask_{sides[0]}", what=descriptions.subject(address, *trees))
        file = note(document.path.name) if named and document.path else None
        more = note(say("studio.more_questions", count=len(clashes) - 1)) if clashes[1:] else None
        yield _card(words, file, more, row(*answers))


def _trouble(document: Document, of: int) -> Iterator[Tag]:
    if document.trouble and document.changed_elsewhere:
        yield _card(str(document.trouble), row(button(say("studio.save_over"), request("save_over", of=of))))
    elif document.trouble:
        mend = row(button(say("studio.write_missing"), request("write_missing"))) if document.missing else None
        yield _card(str(document.trouble), mend)


def _offer(documents: Sequence[Document]) -> Iterator[Tag]:
    """One button takes back the newest work of them all."""
    if not (offers := [(each.offer, each) for each in documents if each.offer]):
        return
    offer, document = max(offers, key=lambda each: each[0].time)
    file = elsewhere.name if (elsewhere := document.goes_on_in(offer)) and elsewhere != document.path else None
    code, yes, no = "offer_in" if file else "offer", "recover", "discard"
    if file and offer.is_saved:
        code, yes, no = "offer_saved", "resume", "start_afresh"
    answers = (
        button(say(f"studio.{no}"), request("discard")),
        button(say(f"studio.{yes}", file=file), request("recover"), main=True),
    )
    told = (
        say("form.named", name=each.path.name, why=each.offered) if documents[1:] and each.path else each.offered
        for _, each in offers
    )
    yield _card(say(f"document.{code}", when=when(offer), file=file), *map(note, told), row(*answers))


def _displaced(document: Document) -> Iterator[Tag]:
    if document.displacing and document.path:
        theirs = button(say("studio.open_displaced"), request("open_displaced"))
        ours = button(say("studio.keep_ours"), request("keep_ours"))
        yield _card(say("document.displaced", file=document.path.name), row(ours, theirs))


def _card(words: str, *children: Tag | None, send: str | None = None) -> Tag:
    attributes = {"role": "alertdialog", "aria_label": words, "data_send": send and request(send)}
    return tag("form", "card question", tag("p", "", words), *children, **attributes)
