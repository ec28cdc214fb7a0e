"""What has changed, before and after side by side: in the studio, and as one page for a reader with no Python."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from samurai_sim._late import FilePath
from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.files import disk
from samurai_sim.lab.changes import Change, Changes
from samurai_sim.model import readers
from samurai_sim.model.script import Expect
from samurai_sim.studio.controls import grid, note
from samurai_sim.studio.pictures import picture, size_for
from samurai_sim.studio.standalone import document
from samurai_sim.views.changes import changes_title, heading, rules_table
from samurai_sim.views.plate import frame_of
from samurai_sim.words.errors import known_language
from samurai_sim.words.reasons import overriding, phrased, printable, say

_WIDTH = 480  # pixels
_COLUMNS = ("before", "after")
_MOST_PICTURED, MOST_IN_THE_STUDIO = 200, 60
"""Later changes are told in words alone."""


def save(changes: Changes, path: FilePath, lang: str | None) -> None:
    disk.check_writable(path := readers.path(path), (".html",))
    with overriding(known_language(lang)):
        disk.write_text(path, page(changes))


def page(changes: Changes) -> str:
    title = changes_title(changes)
    return document(
        title, tag("div", "studio document", tag("main", "sheet", tag("h1", "", title), *sections(changes)))
    )


def sections(changes: Changes, most: int = _MOST_PICTURED, columns: Sequence[str] = _COLUMNS) -> Iterator[Tag]:
    """The rules that differ, and then the changes by kind. The first `most` have pictures."""
    with phrased(changes.phrasing):
        rules = rules_table(changes)
    if rules.rows:
        listed = grid(rules.header, rules.rows)
        yield tag("section", "", tag("h2", "", say("changes_kind.rules")), listed, note(say("changes.house")))
    for kind, found in groupby(enumerate(changes.found), lambda each: each[1].kind):
        told = (before_and_after(change, heading(change), number < most, columns=columns) for number, change in found)
        yield tag("section", "", tag("h2", "", say(f"changes_kind.{kind}")), *told)
    if changes.unread:
        yield tag("p", "problem error", say("changes.unread", files=changes.unread))


def before_and_after(
    change: Change, title: str, pictured: bool = True, buttons: Sequence[Tag] = (), columns: Sequence[str] = _COLUMNS
) -> Tag:
    subjects = {"before": change.old.subject, "after": change.new.subject}
    pictures = dict.fromkeys(subjects, tag("span"))
    if pictured and (drawn := {when: subject for when, subject in subjects.items() if subject is not None}):
        frame = frame_of(list(drawn.values()), change.figure)
        size = size_for(frame, _WIDTH)
        pictures |= {when: picture(each, frame, size, change.row[when], change.figure) for when, each in drawn.items()}
    heads = dict(zip(subjects, columns, strict=True))
    captions = {when: (tag("strong", "", say(f"column.{heads[when]}")), change.row[when]) for when in subjects}
    sides = (tag("figure", "", tag("figcaption", "", *captions[when]), pictures[when]) for when in subjects)
    file = note(printable(change.file)) if change.title and change.file else None
    header = tag("header", "", tag("h3", "", title), file, *buttons)
    return tag("article", "change", header, *map(note, _own_words(change)), tag("div", "pair", *sides))


def _own_words(change: Change) -> list[str]:
    """What the designer wrote with a case or a figure, which the change may have made wrong."""
    if isinstance(block := change.block, Expect):
        return [say("changes.note", text=block.note.replace("\n", " "))] if block.note else []
    texts = (block.title, block.caption, *(callout["text"] for callout in block.callouts)) if block else ()
    return [say("changes.printed", text=text.replace("\n", " ")) for text in texts if text]
