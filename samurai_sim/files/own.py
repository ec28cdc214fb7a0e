"""A designer's own functions, from a Python file. Only the command line's `--own` leads here: no TOML file does."""

import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from samurai_sim.files import disk, syntax
from samurai_sim.model.statements import STAGES
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason

_MODULE = "__own__"


def load_own(path: Path) -> dict[str, Callable[..., Any]]:
    """Run a file, and take its functions that are named after stages."""
    disk.check_suffix(path, (".py",), "file.not_python")
    names = {name: value for name, value in _run(path).items() if callable(value) and not _is_borrowed(value, path)}
    if functions := {stage: names[stage] for stage in STAGES if stage in names}:
        return functions
    guesses = ((name, stage) for name in names if (stage := spelling.closest(name, STAGES, "stage", cutoff=0.7)))
    if slip := next(guesses, None):
        raise ScenarioError(Fault(Reason("file.stage_close", given=slip[0], guess=slip[1]), file=str(path)))
    raise ScenarioError(Fault(Reason("file.no_stages", stages=STAGES), file=str(path)))


def _run(path: Path) -> dict[str, Any]:
    text, module = syntax.tidy(disk.read_text(path)), ModuleType(_MODULE)
    module.__file__ = str(path)
    if (folder := str(path.absolute().parent)) not in sys.path:
        sys.path.append(folder)  # like any script, it may import its neighbours
    sys.modules[_MODULE] = module
    try:
        with redirect_stdout(sys.stderr):  # what it prints is no part of the answer
            exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise ScenarioError(_fault(error, str(path))) from error
    finally:
        del sys.modules[_MODULE]  # so that its functions go to other processes whole, and not by name
    return vars(module)


def _fault(error: BaseException, file: str) -> Fault:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, cause = [error.lineno], error.msg
    why = Reason("file.own_failed", error=type(error).__name__, cause=cause.strip().partition("\n")[0][:300])
    return Fault(why, file=file, line=lines[-1] if lines else None)


def _is_borrowed(function: Any, path: Path) -> bool:
    """After `from shapely import distance`, that name is a library's, and no wording of a stage."""
    home = sys.modules.get(getattr(function, "__module__", None) or "")
    if home is None or getattr(home, getattr(function, "__name__", ""), None) is not function:
        return False
    return Path(getattr(home, "__file__", None) or "").absolute().parent != path.absolute().parent
