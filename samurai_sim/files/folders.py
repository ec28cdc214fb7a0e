"""Loading every scenario that a folder or a pattern stands for."""

from pathlib import Path

from samurai_sim._late import FilePath
from samurai_sim.files.finding import scenario_names
from samurai_sim.files.loading import load
from samurai_sim.model import readers
from samurai_sim.model.scenario import Scenario


def load_all(given: FilePath) -> list[tuple[str, Scenario]]:
    """Each scenario, after the name of its file."""
    return [(Path(name).stem, load(name)) for name in scenario_names([str(readers.path(given))])]
