"""The scenarios that files, folders and patterns stand for."""

import os
from collections.abc import Iterable
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import Any

from samurai_sim._late import FilePath
from samurai_sim.files.loading import load, load_statements, load_style
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason


def scenario_names(given: Iterable[str], faults: list[Fault] | None = None) -> list[str]:
    """Each name as it is, but for a folder or a pattern the scenario files in it, less any rules and style files.

    A place that holds none is an error, unless there is a list of `faults` to note it in.
    """
    given, names = list(given), []
    for each in given:
        if (found := _found_by(each)) is None:  # several names may be what a shell made of a pattern
            names += [each] * (len(given) == 1 or not _shared_content(each))
        elif scenarios := [name for name in found if not is_shared(name)]:
            names += scenarios
        elif faults is None:
            raise ScenarioError(Fault(Reason("file.no_scenarios"), file=each))
        else:
            faults.append(Fault(Reason("file.no_scenarios"), file=each))
    return names or given * (not faults)


def _found_by(given: str) -> list[str] | None:
    if os.path.isdir(given):  # noqa: PTH112, which unlike Path's own never raises
        return list(map(str, toml_files(readers.path(given))))
    if set(given) & set("*?") and not os.path.lexists(given):  # Windows leaves a pattern for us to expand
        return sorted(glob(given))  # noqa: PTH207
    return None


def toml_files(folder: Path) -> list[Path]:
    files = [path for path in folder.rglob("*") if path.suffix.lower() == ".toml" and path.name != "pyproject.toml"]
    return sorted(path for path in files if not any(part.startswith(".") for part in path.relative_to(folder).parts))


def is_shared(file: FilePath) -> bool:
    """Whether it loads as a rules file or a style file."""
    return _shared_content(file) is not None


def _shared_content(name: FilePath) -> dict[str, Any] | None:
    """What it states if it is a rules file or a style file, and else None."""
    with suppress(ScenarioError):
        return load_statements(name, {})
    with suppress(ScenarioError):
        return load_style(name).fields()
    return None


def load_all(given: FilePath) -> list[tuple[str, Scenario]]:
    """Each scenario, after the name of its file."""
    return [(Path(name).stem, load(name)) for name in scenario_names([str(readers.path(given))])]
