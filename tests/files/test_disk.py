"""Writing a file that another program holds, as Windows reports it."""

import errno
from pathlib import Path
from unittest.mock import Mock

import pytest

import samurai_sim as ss
from samurai_sim.files import disk


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr("time.sleep", (taken := []).append)
    return taken


@pytest.fixture
def refuse(monkeypatch, pauses):
    """Make a method of `Path` fail so many times, on the files that match a pattern."""

    def start(method, pattern, times, code=errno.EACCES):
        usual, refusals = getattr(Path, method), iter(range(times))

        def call(path, *arguments, **options):
            if path.match(pattern) and next(refusals, None) is not None:
                raise OSError(code, "refused")
            return usual(path, *arguments, **options)

        monkeypatch.setattr(Path, method, call)

    Path("study.xlsx").write_text("old")
    return start


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


@pytest.mark.parametrize(("method", "pattern"), [("replace", "*.tmp"), ("open", "study.xlsx")])
def test_a_file_that_is_held_for_a_moment_is_waited_for(refuse, pauses, method, pattern):
    refuse(method, pattern, 3)
    disk.write_text(Path("study.xlsx"), "new")
    assert files() == {"study.xlsx": "new"} and len(pauses) == 3


def test_a_replace_that_stays_refused_is_soon_given_up_and_loses_nothing(refuse, pauses):
    refuse("replace", "*.tmp", 1000)
    with pytest.raises(ss.ScenarioError, match="Close any program"):
        disk.write_text(Path("study.xlsx"), "new")
    assert files() == {"study.xlsx": "old"} and 1 < sum(pauses) < 2


def test_only_a_refusal_is_waited_for(refuse, pauses):
    refuse("replace", "*.tmp", 1, errno.ENOSPC)
    with pytest.raises(ss.ScenarioError, match="disk is full"):
        disk.write_text(Path("study.xlsx"), "new")
    assert not pauses


@pytest.mark.parametrize(("lang", "remedy"), [("en", "Close it there"), ("fr", "Fermez-le")])
def test_a_workbook_that_is_open_in_excel_is_refused_before_the_study(refuse, cli, monkeypatch, lang, remedy):
    refuse("open", "study.xlsx", 1000)
    monkeypatch.setattr("samurai_sim.lab.studies.study", study := Mock())
    status, out, err = cli("study", "rulebook_example", "-o", "study.xlsx", "--lang", lang)
    assert (status, out, study.called) == (2, "", False)
    assert "study.xlsx" in err and "Excel" in err and remedy in err


def test_a_read_only_file_is_refused_at_once_and_excel_is_not_blamed(refuse, pauses, monkeypatch):
    refuse("open", "study.xlsx", 1000)
    monkeypatch.setattr("os.access", lambda path, mode: False)
    with pytest.raises(ss.ScenarioError, match="permission is denied"):
        disk.check_writable(Path("study.xlsx"))
    assert not pauses


def test_checking_a_file_leaves_it_as_it_is():
    (path := Path("study.xlsx")).write_text("old")
    before = path.stat().st_mtime_ns
    disk.check_writable(path)
    assert files() == {"study.xlsx": "old"} and path.stat().st_mtime_ns == before
