"""Reading text as editors really save it, and writing files that are whole or untouched."""

import codecs
import errno
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from samurai_sim.files import foreign
from samurai_sim.model import limits
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason, printable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Any bytes decode as Windows-1252. These are what Mac Roman, Shift JIS and the like turn into, and French never does.
_NOT_WESTERN = re.compile("[ƒˆ˜‚„†‡‰ŠšŽž¤¦¨¯¸ÐðÞþ]|[¡-ÿ]{5}")
_CAUSES = {errno.ENOENT: "no_folder", errno.EACCES: "denied", errno.EROFS: "denied", errno.ENOSPC: "full"}
_SPECIAL = re.compile(r'[/\\:*?"<>|]|^\.')
_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
_LONGEST_NAME = 200  # bytes
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)  # seconds


def read_text(path: Path) -> str:
    try:
        if path.is_dir():
            raise _fault(path, Reason("file.folder"))
        if not path.is_file():
            raise _fault(path, _why_missing(path))
        if (size := path.stat().st_size) > (most := limits.MOST["file_bytes"]):
            raise _fault(path, Reason("error.limit", what="file_bytes", count=size, most=most))
        return _decode(path.read_bytes(), path)
    except OSError as error:
        raise _fault(path, Reason("file.unreadable", cause=cause_of(error))) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a file to write, which takes the place of `path` only once it is complete."""
    with _draft_for(path) as (draft, target):
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written)
        if target.exists():
            shutil.copymode(target, draft)
        patiently(lambda: draft.replace(target))


def check_writable(path: Path, suffixes: tuple[str, ...] = ()) -> None:
    """Raise now what writing there would raise later, and leave nothing behind."""
    if suffixes:
        check_suffix(path, suffixes)
    with _draft_for(path) as (draft, _):
        draft.write_bytes(b"\n")  # a full disk still takes an empty file


def check_suffix(path: Path, suffixes: tuple[str, ...], code: str = "file.suffix") -> None:
    if path.suffix.lower() not in suffixes:
        raise _fault(path, Reason(code, options=suffixes))


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(text.encode())


def unfit_name(name: str) -> Reason | None:
    """Why a file cannot have that name. Files go from one machine to another, so every system's rules hold."""
    if _SPECIAL.search(name) or printable(name) != name:
        return Reason("figures.special", name=name)
    if _DEVICE.fullmatch(name):
        return Reason("figures.reserved", name=name)
    return Reason("figures.long") if len(name.encode()) > _LONGEST_NAME else None


def stamp(path: Path) -> tuple[int, int] | None:
    """Changes when the file does."""
    with suppress(OSError):
        return (found := path.stat()).st_mtime_ns, found.st_size
    return None


def unused(path: Path, *, numbered: bool = False) -> Path:
    """That path or, if it is taken or must be `numbered`, the first free one with a number added."""
    names = (path.name if n == 1 and not numbered else f"{path.stem}-{n}{path.suffix}" for n in count(1))
    return next(path.parent / name for name in names if not os.path.lexists(path.parent / name))


@contextmanager
def _draft_for(path: Path) -> Iterator[tuple[Path, Path]]:
    """An empty file that lasts for the block, and the file beside it that `path` leads to."""
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise _fault(path, Reason("file.folder"))
        if target.exists() and (cause := _why_locked(target)):
            raise _fault(path, Reason("file.unwritable", cause=cause))
        draft.touch(exist_ok=False)
        yield draft, target
    except OSError as error:
        raise _fault(path, Reason("file.unwritable", cause=cause_of(error))) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _why_locked(target: Path) -> Reason | None:
    """On Windows, a file that another program holds passes `os.access`. Only opening it tells."""
    if not os.access(target, os.W_OK):
        return Reason("file.denied")
    try:
        patiently(lambda: target.open("rb+").close())
    except PermissionError:
        return Reason("file.in_use")
    return None


def patiently(attempt: Callable[[], object]) -> None:
    """On Windows, a virus scanner holds a new file for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            attempt()
            return
        time.sleep(pause)
    attempt()


def _decode(data: bytes, path: Path) -> str:
    if why := foreign.binary_kind(data):
        raise _fault(path, why)
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if not encoding and 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    # A file that is partly UTF-8 would come out with wrong accents in half of its names.
    if not encoding and not re.search(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]|^\xef\xbb\xbf", data):
        with suppress(UnicodeDecodeError):
            if not _NOT_WESTERN.search(text := data.decode("cp1252")):
                return text
    raise ScenarioError(Fault(Reason("file.encoding"), file=str(path), line=line))


def _why_missing(path: Path) -> Reason:
    with suppress(OSError):
        neighbours = [other.name for other in path.parent.glob("*.toml*")]
        if guess := spelling.closest(path.name, neighbours, cutoff=0.8):
            return Reason("file.missing_close", guess=guess)
    return Reason("file.missing")


def cause_of(error: OSError) -> Reason:
    known = _CAUSES.get(error.errno or 0)
    return Reason(f"file.{known}") if known else Reason("file.other", cause=error.strerror or str(error))


def _fault(path: Path, why: Reason) -> ScenarioError:
    return ScenarioError(Fault(why, file=str(path)))
