"""What the two scripts of the Windows folder run, in the system's language. The first argument says which it is."""

import ctypes
import locale
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

import platformdirs

from samurai_sim.cli.main import main
from samurai_sim.editing.history import History, state_folder
from samurai_sim.files.finding import is_shared
from samurai_sim.words.errors import SamuraiError
from samurai_sim.words.reasons import LANGUAGES, templates


def system_language() -> str:
    if sys.platform == "win32":
        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    else:
        name = locale.getlocale()[0]
    return lang if (lang := (name or "")[:2]) in LANGUAGES else "en"


def usual_game(lang: str) -> Path:
    """In the Documents folder. One that was begun in another language goes on, or else the last to be open."""
    home = platformdirs.user_documents_path() / "samurai-sim"
    games = [home / templates(each)["server.usual_game"] for each in (lang, *LANGUAGES)]
    files = sorted(filter(Path.is_file, home.glob("*/*.toml")), key=lambda file: -file.stat().st_mtime)
    with suppress(SamuraiError):
        files = sorted(files, key=History(state_folder()).recency, reverse=True)
    return next((game for game in (*games, *(file.parent for file in files)) if game.is_dir()), games[0])


def dropped(first: str, *others: str) -> str:
    """Several files stand for their game, and so does its rules file or its style file."""
    path = Path(first := first.rstrip('"'))  # Windows takes a last backslash for an escaped quote
    return str(path.parent) if others or (path.is_file() and is_shared(path)) else first


def arguments_for(script: str, given: Sequence[str]) -> list[str]:
    """Those of `samurai-sim`. Any flags of the `studio` command may follow what was dropped on Studio.bat."""
    lang = ["--lang", system_language()]
    if script != "studio":
        return [*lang, *given]
    files = list(takewhile(lambda each: not each.startswith("-"), given))
    return [*lang, "studio", dropped(*files) if files else f"{usual_game(lang[1])}/", *given[len(files) :]]


if __name__ == "__main__":
    sys.argv[1:] = arguments_for(sys.argv[1], sys.argv[2:])
    main()
