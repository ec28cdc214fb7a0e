"""The History tab: the versions by time, what each changed, and the one that a view is looking at."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.editing import descriptions
from samurai_sim.editing.document import Document, when
from samurai_sim.editing.history import DAYS, Entry, History
from samurai_sim.editing.sharing import Sharing
from samurai_sim.files import loading
from samurai_sim.files.versions import Tree, Version
from samurai_sim.model.scenario import Scenario
from samurai_sim.studio.controls import button, fold, note, request, row, stack
from samurai_sim.words.errors import SamuraiError
from samurai_sim.words.reasons import language, phrasing, printable, say

PAGE = 30
"""How many more versions each press of the button lists."""
_MOST_CHANGES, _MOST_LETTERS = 30, 20_000


@dataclass(frozen=True)
class Past:
    """A version on show: with its table, or with why it has none. A rules file or a style file has neither."""

    entry: Entry
    scenario: Scenario | None = None
    why: str = ""

    @classmethod
    def of(cls, document: Document, entry: Entry) -> "Past":
        try:
            _check_shared(entry)
            return cls(entry, None if _is_shared(entry) else document.version_in(entry)[1])
        except SamuraiError as error:
            return cls(entry, why=str(error).partition("\n")[0])


def history_tab(sharing: Sharing, most: int, past: Past | None) -> Tag:
    document, restorable = sharing.document, bool(past and sharing.file_of(past.entry))
    try:
        numbers = document.versions(most + 1)
        lines = [_line(document.history, number, (language(), phrasing())) for number in numbers[:most]]
    except SamuraiError as error:
        return stack(tag("p", "problem error", str(error)))
    listed: list[Tag] = []
    newest = {line.again: line for line in reversed(lines)}
    lines = [line for line in lines if line.what and newest[line.again] is line]
    for day, of_day in groupby(lines, lambda line: line.day):
        listed += [tag("h3", "", day), *(_listed(line, past, restorable) for line in of_day)]
    more = button(say("history.older"), request("list_older")) if numbers[most:] else None
    return stack(note(say("history.help")), *listed, more, note(say("history.kept", days=DAYS)))


def banner(past: Past) -> tuple[str, Tag]:
    """What stands over the table while it shows an old version."""
    restore = button(say("history.restore"), request("restore", number=past.entry.number), main=True)
    return say("history.showing", when=when(past.entry)), row(button(say("history.back"), request("dismiss")), restore)


@dataclass(frozen=True)
class _Line:
    number: int
    day: str
    hour: str
    what: str
    """Empty for a step that left the text as another line has it."""
    changes: list[str]
    again: object
    """The same for each time that a cell made the same table, so that only the last is listed."""


@lru_cache(1024)  # an entry never changes
def _line(kept: History, number: int, wording: object) -> _Line:
    entry, changes = kept.entry(number), []
    with suppress(SamuraiError):  # a file may have held anything
        changes = descriptions.changes(*_trees(entry, entry.before)) if entry.before else []
    file = entry.context.path.name if entry.context.path else ""
    what = say(f"history_kind.{entry.kind}", file=file)
    if entry.kind in ("opened", "merged") and entry.version.alike(entry.context.base):
        what = ""
    elif changes:
        summary = descriptions.summary(changes, 2)
        what = summary if entry.kind == "edit" else say("form.named", name=what, why=summary)
        what += f" ({printable(file)})" if _is_shared(entry) and file not in what else ""
    try:
        _check_shared(entry)
    except SamuraiError:
        what = say("history.unsound", what=what)
    again = entry.version.text if entry.kind in ("opened", "assigned") else number
    return _Line(number, when(entry, "history.day"), when(entry, "history.hour"), what, changes, again)


def _trees(entry: Entry, before: Version) -> tuple[Tree, Tree]:
    before = before.identified()
    return before.tree, (entry.version if entry.version.ids else before.followed_by(entry.version.text)).tree


def _listed(line: _Line, past: Past | None, restorable: bool) -> Tag:
    shown = past if past and past.entry.number == line.number else None
    send = request("dismiss") if shown else request("show_version", number=line.number)
    words = tag("time", "", line.hour), tag("span", "", line.what)
    pick = tag("button", "", *words, type="button", data_send=send, aria_pressed=str(bool(shown)).lower())
    return tag("div", "version", pick, _details(line, shown, restorable) if shown else None)


def _details(line: _Line, past: Past, restorable: bool) -> Tag:
    text = "\n".join(map(printable, past.entry.version.text[:_MOST_LETTERS].lstrip("\ufeff").expandtabs().splitlines()))
    changes = line.changes[:_MOST_CHANGES] if len(line.changes) > 2 else []
    restore = button(say("history.restore"), request("restore", number=line.number))
    sound = _is_shared(past.entry) and not past.why
    return stack(
        *map(note, changes),
        tag("p", "problem error", past.why) if past.why else None,
        (restore if restorable else note(say("history.shared_help"))) if sound else None,
        button(say("history.download"), request("download_version", number=line.number)),
        fold(say("history.text"), tag("pre", "", text), opened=past.scenario is None),
    )


def _check_shared(entry: Entry) -> None:
    """Raise if it is a rules file or a style file that does not load."""
    if _is_shared(entry) and entry.context.path:
        loading.include(f"{entry.version.section}_file", Path(entry.context.path.name), entry.version.text)


def _is_shared(entry: Entry) -> bool:
    return bool(entry.version.section)
