"""Unsaved work that an earlier opening left in the history, and how it fits the table of this one."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain
from pathlib import Path

from samurai_sim.editing.history import Clash, Context, Entry, History, digest, place_of, subject_at
from samurai_sim.files import loading, merging, saving
from samurai_sim.files.versions import SECTIONS, Version, differences, value_at
from samurai_sim.model.assembling import Included
from samurai_sim.model.scenario import Scenario, Source
from samurai_sim.words.errors import SamuraiError


@dataclass(frozen=True)
class Work:
    """An entry's versions, in which each thing has the identity that it has on today's table."""

    start: Version | None
    """What the work's changes are changes to."""
    version: Version
    base: Version | None
    clashes: tuple[Clash, ...]

    def keeping_what_was_saved(self, table: Version) -> "Work":
        """A rule that a flag or a cell stated, and that was saved, stays when the table is opened without it."""
        if not (self.start and self.base):
            return self
        unstated = (at for at, _, now in differences(self.start.tree, table.tree) if at[0] in SECTIONS and now is None)
        saved = [address for address in unstated if value_at(self.base.tree, address) is not None]
        return replace(self, start=reduce(merging.without, saved, self.start))


def subject_of(scenario: Scenario, path: Path | None, cell: str) -> str:
    """What tells a table from others when it is opened again, even with another rule."""
    source = scenario.source
    if source and (source.path or source.example):
        origin = place_of(source.path) or str(source.example)
    else:
        origin = cell or repr([scenario.title, *(thing.name for thing in (*scenario, *scenario.zones))])
    return subject_at(origin, path)


def fitted(entry: Entry, start: Version | None, table: Version, displaced: Version | None = None) -> Work:
    """The work that was done since `start` or, if it is to take the place of a `displaced` table, the whole of it."""
    context, version = entry.context, entry.version
    version = version if version.ids else (start or table).followed_by(version.text, version.folder)
    known = start or version
    ids = dict(zip(chain(*known.ids), chain(*table.followed_by(known.text).ids), strict=True))

    def ours(each: Version | None) -> Version | None:
        return each and each.with_ids(ids)

    clashes = (Clash(tuple(ids.get(key, key) for key in each.address), ours(each.other)) for each in context.clashes)
    return Work(displaced or ours(start), version.with_ids(ids), ours(context.base), tuple(clashes))


def as_it_was(entry: Entry) -> loading.Include:
    """Gives the shared files as they were when the entry was made."""

    def include(key: str, path: Path) -> Included:
        return loading.include(key, path, entry.context.shared.get(key))

    return include


def last_table(history: History, path: Path) -> Scenario | None:
    """For a file that no longer loads: the table that it last held while it was open, or else the last one shown."""
    with suppress(SamuraiError):
        if (entry := history.last_shown(path)) and (base := entry.context.base):
            with suppress(SamuraiError):
                return loading.from_source(Source(base.text, path, base.folder), shared=as_it_was(entry))
            shown = Source(entry.version.text, path, entry.version.folder, on_disk=base.text)
            return loading.from_source(shown, shared=as_it_was(entry))
    return None


def take_over_copies(history: History, scenario: Scenario, subject: str, context: Context) -> None:
    """Add to the history the drafts of version 1.1, which kept one JSON file of them for each table."""
    if not history.folder or not (folder := history.folder / "recovery").is_dir():
        return
    path, base = context.path, context.base
    with suppress(OSError, ValueError, TypeError, KeyError):
        key = os.path.normcase(os.path.realpath(path)) if path else saving.text_for(scenario, Path("scenario.toml"))
        for draft in json.loads((folder / f"{digest(key)}.json").read_bytes()):
            if not history.has_writer(writer := digest(json.dumps(draft))):
                # A draft has only the digest of what the file held. If that has changed, what is new is not known.
                start = context.given if base is None else base if digest(base.text) == draft["over"] else None
                text = Version(str(draft["text"]), path.parent if path else Path.cwd())
                version = start.followed_by(text.text, text.folder) if start else text
                about = Context(path, given=start, base=base and start)
                history.add(Entry("edit", version, start, about, writer, subject, True, float(draft["time"])))
