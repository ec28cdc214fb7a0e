import os

import matplotlib
import pytest
from hypothesis import HealthCheck, settings

import samurai_sim as ss
from samurai_sim.cli.main import run

matplotlib.use("agg")
# Seeded, so that a failure repeats. EXAMPLES=5000 makes a long hunt for faults.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("EXAMPLES", 60)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Mark the tests that a plain `test` install skips, so that CI can run just those with the rest installed."""
    for item in items:
        reasons = " ".join(str(mark.kwargs.get("reason")) for mark in item.iter_markers("skipif"))
        if any(need in reasons for need in ("Chromium", "Firefox", "with-lab", "Xvfb", "mypy")):
            item.add_marker("development")


@pytest.fixture(autouse=True)
def _clean_room(tmp_path, tmp_path_factory, monkeypatch):
    """Each test works in an empty folder, and leaves no language or figure behind."""
    from matplotlib import pyplot

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SAMURAI_SIM_STATE", str(tmp_path_factory.getbasetemp() / f"state-{tmp_path.name}"))
    yield
    ss.set_language("en")
    pyplot.close("all")


@pytest.fixture
def book():
    return ss.example("rulebook_example")


@pytest.fixture
def cli(capsys):
    """Run a command, and give its exit status, standard output and standard error."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return call
