"""The recovery copy: unsaved work, kept where the system keeps a program's state."""

import hashlib
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from samurai_sim.files import disk

FOLDER_VARIABLE = "SAMURAI_SIM_STATE"


@dataclass(frozen=True)
class Draft:
    """A scenario's text, when it was written, and the `digest` of what its file held then."""

    text: str
    time: float
    over: str


class Recovery:
    """The one file that holds a document's drafts, oldest first. `key` tells the document from others."""

    def __init__(self, key: str) -> None:
        self.path = state_folder() / "recovery" / f"{digest(key)}.json"

    def read(self) -> list[Draft]:
        try:
            kept = json.loads(self.path.read_bytes())
            return [Draft(str(each["text"]), float(each["time"]), str(each["over"])) for each in kept]
        except (OSError, ValueError, TypeError, KeyError):
            return []

    def write(self, drafts: Sequence[Draft]) -> None:
        """Replace the copy, or remove it if there is nothing to keep."""
        if not drafts:
            with suppress(OSError):
                self.path.unlink()
            return
        with suppress(OSError):  # writing then says what is wrong
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        disk.write_text(self.path, json.dumps([asdict(draft) for draft in drafts]))


def digest(text: str | None) -> str:
    return hashlib.sha256((text or "").encode(errors="backslashreplace")).hexdigest()[:32]


def state_folder() -> Path:
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen)
    variable, usual = {
        "win32": ("LOCALAPPDATA", "~/AppData/Local"),
        "darwin": ("XDG_STATE_HOME", "~/Library/Application Support"),
    }.get(sys.platform, ("XDG_STATE_HOME", "~/.local/state"))
    return Path(os.environ.get(variable) or os.path.expanduser(usual), "samurai-sim")  # noqa: PTH111, which never raises
