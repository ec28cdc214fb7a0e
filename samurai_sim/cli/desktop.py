"""What the two scripts of the Windows folder run, in the system's language. The first argument says which it is."""

import ctypes
import locale
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from samurai_sim.cli.main import main
from samurai_sim.files.finding import is_shared
from samurai_sim.words.reasons import LANGUAGES, templates


def system_language() -> str:
    if sys.platform == "win32":
        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    else:
        name = locale.getlocale()[0]
    return lang if (lang := (name or "")[:2]) in LANGUAGES else "en"


def usual_game(lang: str) -> Path:
    """In the Documents folder. One that was begun in another language goes on."""
    home = platformdirs.user_documents_path() / "samurai-sim"
    games = [home / templates(each)["server.usual_game"] for each in (lang, *LANGUAGES)]
    return next((game for game in games if game.is_dir()), games[0])


def dropped(given: str) -> str:
    """A rules file or a style file stands for its game. Windows takes a last backslash for an escaped quote."""
    path = Path(given := given.rstrip('"'))
    return str(path.parent) if path.is_file() and is_shared(path) else given


def arguments_for(script: str, given: Sequence[str]) -> list[str]:
    """Those of `samurai-sim`. Any flags of the `studio` command may follow what was dropped on Studio.bat."""
    lang = ["--lang", system_language()]
    if script != "studio":
        return [*lang, *given]
    if given and not given[0].startswith("-"):
        return [*lang, "studio", dropped(given[0]), *given[1:]]
    return [*lang, "studio", f"{usual_game(lang[1])}/", *given]


if __name__ == "__main__":
    sys.argv[1:] = arguments_for(sys.argv[1], sys.argv[2:])
    main()
