"""The history: every version that was read, shown or written, in one database that any number of processes add to.

The database's format is part of what users keep, so tests/compatibility/ holds a sample of it.
"""

import hashlib
import json
import math
import os
import sqlite3
import sys
import time
import weakref
import zlib
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from samurai_sim.files import disk
from samurai_sim.files.versions import Address, Version
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

T = TypeVar("T")

FOLDER_VARIABLE = "SAMURAI_SIM_STATE"
DAYS = 90
"""How long each edit is kept. What a file held, and unsaved work that nobody has taken up, are kept for good."""
FILE_KINDS = ("file", "saved", "rules_file", "style_file", "renamed", "removed")
"""The kinds of entry that are the text of a file. The others are steps of an editor."""

_TABLES = """
CREATE TABLE IF NOT EXISTS texts (digest TEXT PRIMARY KEY, body BLOB);
CREATE TABLE IF NOT EXISTS entries (
    number INTEGER PRIMARY KEY AUTOINCREMENT, time REAL, kind TEXT, writer TEXT, subject TEXT, place TEXT,
    unsaved INTEGER, version TEXT, before TEXT, context TEXT
);
CREATE TABLE IF NOT EXISTS settled (number INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS files (identity TEXT PRIMARY KEY, place TEXT, path BLOB, until INTEGER);
CREATE INDEX IF NOT EXISTS files_by_place ON files (place);
CREATE INDEX IF NOT EXISTS by_writer ON entries (writer);
CREATE INDEX IF NOT EXISTS by_subject ON entries (subject);
CREATE INDEX IF NOT EXISTS by_place ON entries (place);
CREATE INDEX IF NOT EXISTS by_kind ON entries (kind);
"""
_WAITING = """unsaved AND number NOT IN (SELECT number FROM settled)
AND number = (SELECT max(number) FROM entries AS later WHERE later.writer = entries.writer)"""


@dataclass(frozen=True)
class Clash:
    """A key that two sides changed, and the `other` side's version. With none, that side is the file."""

    address: Address
    other: Version | None = None


@dataclass(frozen=True)
class Context:
    """All that is needed to go on from a version."""

    path: Path | None = None
    cell: str = ""
    """The notebook's cell in which it was made."""
    given: Version | None = None
    """The table without the user's unsaved work: as a file, flags and Python made it."""
    base: Version | None = None
    """What the file last held."""
    clashes: tuple[Clash, ...] = ()
    shared: Mapping[str, str] = field(default_factory=dict)
    """The texts of its rules file and its style file."""


@dataclass(frozen=True)
class Entry:
    """A version, and the one `before` it. `writer` tells one opening from another, and `subject` what was opened."""

    kind: str
    version: Version
    before: Version | None = None
    context: Context = Context()
    writer: str = ""
    subject: str = ""
    unsaved: bool = False
    time: float = field(default_factory=time.time)
    number: int = 0

    @property
    def is_saved(self) -> bool:
        return self.version.alike(self.context.base) and not self.context.clashes


class History:
    """The one in that `folder` or, with none, one in memory. Whatever goes wrong with it is a `ScenarioError`."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.set_aside: Path | None = None
        """Where a damaged database has been put, until that has been told."""
        self._database: sqlite3.Connection | None = None

    def add(self, entry: Entry) -> None:
        def write(database: sqlite3.Connection) -> None:
            texts = (_keep(database, each) for each in (entry.version, entry.before, entry.context))
            about = entry.time, entry.kind, entry.writer, *_whereabouts(database, entry), entry.unsaved
            _see(database, filter(None, [entry.context.path]))
            database.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*about, *texts))

        self._run(write)

    def add_file(self, kind: str, path: Path, text: str) -> None:
        """Note what a file holds, unless that is what it last held."""
        last = self._held(path)
        if not last or last.text != text:
            self.add(Entry(kind, Version(text, path.parent), last, Context(path)))

    def settle(self, entry: Entry) -> None:
        """Note that some unsaved work has been taken back or turned down."""
        self._run(lambda database: database.execute("INSERT OR IGNORE INTO settled VALUES (?)", [entry.number]))

    def unsettle(self, writer: str) -> None:
        """That opening is still at work, whatever another has answered about its last entry."""
        last = "FROM settled WHERE number = (SELECT max(number) FROM entries WHERE writer = ?)"
        if self._run(lambda database: database.execute(f"SELECT 1 {last}", [writer]).fetchone()):  # it takes no lock
            self._run(lambda database: database.execute(f"DELETE {last}", [writer]))

    def numbers(self, subject: str, paths: Collection[Path], most: int = -1) -> list[int]:
        """Those of the entries about that subject or those files, newest first."""
        about, values = _about(subject, paths)
        query = f"SELECT number FROM entries WHERE {about} ORDER BY number DESC LIMIT ?"
        return [row[0] for row in self._run(lambda database: database.execute(query, [*values, most]).fetchall())]

    def entry(self, number: int) -> Entry:
        if not (found := self._select("number = ?", [number])):
            raise ScenarioError(Reason("history.gone"))
        return found[0]

    def waiting(self, subject: str, paths: Collection[Path]) -> list[Entry]:
        """The unsaved work that each opening of that subject or those files was left with, newest first."""
        about, values = _about(subject, paths)
        return self._select(f"{about} AND {_WAITING}", values)

    def add_renaming(self, old: Path, new: Path, until: float = math.inf) -> None:
        """The old file's entries, up to that number, become the new one's. A file that it replaces leaves its text."""
        replaced = self._held(new)
        self.vacate(new)
        self._run(lambda database: _move(database, old, new, until))
        held = self._held(new)
        if replaced and not (held and held.text == replaced.text):
            self.add(Entry(file_kind(replaced), replaced, None, Context(new)))
        if held:
            self.add(Entry("renamed", held, None, Context(new)))

    def notice_moves(self, paths: Collection[Path]) -> None:
        """Give each of those files what is known of it under an earlier name, and note where it now is.

        One that was edited meanwhile cannot be told by its number, and goes with the rest of its folder.
        """
        former: dict[Path, Path] = {}
        for path in paths:
            if seen := self._last_seen(path):
                old = Path(os.fsdecode(seen[1]))
                if _identity(old) != _identity(path):
                    self.add_renaming(old, path, seen[2])
                    former |= {} if os.path.lexists(old.parent) else {path.parent: old.parent}
        for path in paths:
            if path.parent in former and not self._held(path):
                self.add_renaming(former[path.parent] / path.name, path)
        self._run(lambda database: _see(database, paths))

    def vacate(self, where: Path) -> None:
        """Put away what is known of the files that were at or under that path, until they turn up elsewhere."""

        def put_away(database: sqlite3.Connection) -> None:
            present = database.execute("SELECT path, identity FROM files WHERE until = ?", [math.inf]).fetchall()
            for stored, identity in present:
                if (path := Path(os.fsdecode(stored))).is_relative_to(where) and path.name != identity:
                    _move(database, path, path.with_name(identity), math.inf)

        self._run(put_away)

    def recency(self, path: Path) -> int:
        """The later a file was open, under any name, the higher. One that never was has 0."""
        return seen[0] if (seen := self._last_seen(path)) else 0

    def add_removal(self, game: Path, path: Path, text: str) -> None:
        self.add(Entry("removed", Version(text, path.parent), None, Context(path), subject=place_of(game)))

    def add_return(self, removal: Entry, path: Path) -> None:
        """A removed scenario is back, as that file, and takes what was put away for it."""
        self.settle(removal)
        query = "SELECT path FROM files WHERE place = (SELECT place FROM entries WHERE number = ?)"
        row = self._run(lambda database: database.execute(query, [removal.number]).fetchone())
        if row and not os.path.lexists(away := Path(os.fsdecode(row[0]))):
            self.add_renaming(away, path)

    def removals(self, game: Path) -> list[Entry]:
        """The scenarios that were removed from that folder and not put back, newest first."""
        return self._select("subject = ? AND kind = 'removed' AND number NOT IN settled", [place_of(game)])

    def last_shown(self, path: Path) -> Entry | None:
        """The last table that an editor had for that file."""
        return next(iter(self._select("place = ? AND writer != ''", [place_of(path)], 1)), None)

    def first_shown(self, entry: Entry) -> Entry | None:
        """For the text of a file: the first table that an editor had for that file from then on."""
        first = "SELECT min(number) FROM entries WHERE place = ? AND writer != '' AND number >= ?"
        values = [place_of(entry.context.path), entry.number]
        return None if entry.writer else next(iter(self._select(f"number = ({first})", values)), None)

    def has_writer(self, writer: str) -> bool:
        return bool(self._select("writer = ?", [writer], 1))

    def prune(self) -> None:
        def drop(database: sqlite3.Connection) -> None:
            # A writer's last entry stays, or an earlier one would seem to be the work that it was left with.
            last = "SELECT max(number) FROM entries GROUP BY writer"
            old = f"DELETE FROM entries WHERE time < ? AND kind NOT IN {FILE_KINDS} AND number NOT IN ({last})"
            if database.execute(old, [time.time() - DAYS * 86_400]).rowcount:
                used = " UNION ".join(f"SELECT {each} FROM entries" for each in ("version", "before", "context"))
                database.execute(f"DELETE FROM texts WHERE digest NOT IN ({used})")

        self._run(drop)

    def _held(self, path: Path) -> Version | None:
        """What that file was last known to hold."""
        last = self._select(f"place = ? AND kind IN {FILE_KINDS}", [place_of(path)], 1)
        return last[0].version if last else None

    def _last_seen(self, path: Path) -> tuple[int, bytes, float] | None:
        query = "SELECT rowid, path, until FROM files WHERE identity = ?"
        return self._run(lambda database: next(database.execute(query, [_identity(path)]), None))

    def _select(self, where: str, values: list[Any], most: int = -1) -> list[Entry]:
        def read(database: sqlite3.Connection) -> list[Entry]:
            query = f"SELECT * FROM entries WHERE {where} ORDER BY time DESC, number DESC LIMIT ?"
            return [_entry(database, *row) for row in database.execute(query, [*values, most]).fetchall()]

        return self._run(read)

    def _run(self, work: Callable[[sqlite3.Connection], T], again: bool = True) -> T:
        """One transaction. It is tried twice, as the folder may have been emptied, or the file damaged."""
        file = self.folder and self.folder / "history.sqlite"
        try:
            with self._connected(file) as database:
                return work(database)
        except (sqlite3.Error, OSError, zlib.error) as error:
            if self._database and file:
                self._database.close()
                self._database = None
            if not again:
                cause = disk.cause_of(error) if isinstance(error, OSError) else str(error)
                raise ScenarioError(Reason("history.failed", folder=str(self.folder), cause=cause)) from None
            if file and type(error) is sqlite3.DatabaseError:  # it is set aside, for whoever can still read it
                with suppress(OSError):
                    self.set_aside = file.rename(disk.unused(file.with_name("history-damaged.sqlite")))
            return self._run(work, again=False)

    def _connected(self, file: Path | None) -> sqlite3.Connection:
        if self._database is None:
            if file:
                file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Whoever uses a history from several threads holds a lock.
            self._database = sqlite3.connect(file or ":memory:", isolation_level="IMMEDIATE", check_same_thread=False)
            weakref.finalize(self, self._database.close).atexit = False  # a board rescues its work at exit
            self._database.executescript(f"PRAGMA journal_mode = PERSIST; {_TABLES}")
        return self._database


def state_folder() -> Path:
    """Where the system keeps a program's state."""
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen).absolute()
    variable, usual = {
        "win32": ("LOCALAPPDATA", "~/AppData/Local"),
        "darwin": ("XDG_STATE_HOME", "~/Library/Application Support"),
    }.get(sys.platform, ("XDG_STATE_HOME", "~/.local/state"))
    return Path(os.environ.get(variable) or os.path.expanduser(usual), "samurai-sim")  # noqa: PTH111, which never raises


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


def place_of(path: Path | None) -> str:
    """The same for every way to name one file."""
    return digest(os.path.normcase(os.path.realpath(path))) if path else ""


def file_kind(version: Version) -> str:
    """That of the entry for finding it in a file."""
    return f"{version.section}_file" if version.section else "file"


def subject_at(origin: str, path: Path | None) -> str:
    """That of a table which comes from there, and is written to that file."""
    return digest(f"{origin}\n{place_of(path)}")


def _keep(database: sqlite3.Connection, value: Version | Context | None) -> str:
    """Store a value once, however many entries have it."""
    key = digest(text := json.dumps(value and asdict(value), default=str))
    database.execute("INSERT OR IGNORE INTO texts VALUES (?, ?)", (key, zlib.compress(text.encode(), 1)))
    return key


def _about(subject: str, paths: Collection[Path]) -> tuple[str, list[str]]:
    return f"(subject = ? OR place IN ({', '.join('?' * len(paths))}))", [subject, *map(place_of, paths)]


def _identity(path: Path) -> str | None:
    """It lasts through a move on one disk, and a copy has another. The time is there as a disk reuses its numbers."""
    with suppress(OSError):
        return f"{(found := path.stat()).st_ino}-{found.st_mtime_ns}"
    return None


def _see(database: sqlite3.Connection, paths: Iterable[Path]) -> None:
    """Any other file that was in the same place was there `until` the last entry so far."""
    leaving = "UPDATE files SET until = (SELECT coalesce(max(number), 0) FROM entries) WHERE place = ? AND until = ?"
    for path in paths:
        if identity := _identity(path):
            database.execute(leaving, (place := place_of(path), math.inf))
            database.execute("REPLACE INTO files VALUES (?, ?, ?, ?)", (identity, place, os.fsencode(path), math.inf))


def _move(database: sqlite3.Connection, old: Path, new: Path, until: float) -> None:
    was, now = place_of(old), place_of(new)
    database.execute(
        "UPDATE entries SET place = ?, subject = replace(subject, ?, ?) WHERE place = ? AND number <= ?",
        (now, subject_at(was, old), subject_at(now, new), was, until),
    )
    database.execute(
        "UPDATE files SET place = ?, path = ? WHERE place = ? AND until <= ?", (now, os.fsencode(new), was, until)
    )


def _whereabouts(database: sqlite3.Connection, entry: Entry) -> tuple[str, str]:
    """Its subject and its place. If its file has been moved under its writer, they follow the writer's last entry."""
    path, query = entry.context.path, "SELECT subject, place FROM entries WHERE writer = ? ORDER BY number DESC LIMIT 1"
    last = entry.writer and path and not _identity(path) and database.execute(query, [entry.writer]).fetchone()
    return last if last and last[0] != entry.subject else (entry.subject, place_of(path))


def _entry(database: sqlite3.Connection, *row: Any) -> Entry:
    """It is in the folder to which its file has since been moved, as its texts name other files from there."""
    number, when, kind, writer, subject, place, unsaved, *keys = row
    bodies = (database.execute("SELECT body FROM texts WHERE digest = ?", [key]).fetchone()[0] for key in keys)
    version, before, about = (json.loads(zlib.decompress(body)) for body in bodies)
    path, moved = about["path"] and Path(about["path"]), {}
    now = database.execute("SELECT path FROM files WHERE place = ?", [place]).fetchone()
    if path and now and place != place_of(path):
        moved[path.parent] = Path(os.fsdecode(now[0])).parent
        path = moved[path.parent] / path.name

    def read(data: Any, section: str = "") -> Any:
        if data is None:
            return None
        folder, ids = Path(data["folder"]), tuple(map(tuple, data["ids"]))
        return Version(data["text"], moved.get(folder, folder), ids, data.get("section") or section)

    context = replace(
        Context(**about),
        path=path,
        given=read(about["given"]),
        base=read(about["base"]),
        clashes=tuple(Clash(tuple(each["address"]), read(each["other"])) for each in about["clashes"]),
    )
    section = kind.removesuffix("_file") if kind.endswith("_file") else ""
    versions = read(version, section), read(before, section)
    return Entry(kind, *versions, context, writer, subject, bool(unsaved), when, number)
