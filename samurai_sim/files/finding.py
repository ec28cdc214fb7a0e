"""The scenarios that files, folders and patterns stand for."""

import os
from collections.abc import Iterable
from contextlib import suppress
from glob import glob
from pathlib import Path

from samurai_sim.files.loading import load_rules
from samurai_sim.model.scenario import read_path
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason


def scenario_names(given: Iterable[str]) -> list[str]:
    """Each name as it is, but for a folder or a pattern the scenario files in it, less any rules and style files."""
    return [name for each in given for name in _names(each)]


def _names(given: str) -> list[str]:
    if os.path.isdir(given):  # noqa: PTH112, which unlike Path's own never raises
        found = list(map(str, _toml_files(read_path(given))))
    elif set(given) & set("*?") and not os.path.lexists(given):  # Windows leaves a pattern for us to expand
        found = sorted(glob(given))  # noqa: PTH207
    else:
        return [given]
    if names := [name for name in found if not _is_shared(name)]:
        return names
    raise ScenarioError(Fault(Reason("file.no_scenarios"), file=given))


def _toml_files(folder: Path) -> list[Path]:
    files = [path for path in folder.rglob("*") if path.suffix.lower() == ".toml" and path.name != "pyproject.toml"]
    return sorted(path for path in files if not any(part.startswith(".") for part in path.relative_to(folder).parts))


def _is_shared(name: str) -> bool:
    """Whether it is a file that scenarios share, and not one of them."""
    for load in (load_rules,):
        with suppress(ScenarioError):
            load(name)
            return True
    return False
