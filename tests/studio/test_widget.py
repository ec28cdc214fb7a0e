"""`ss.Studio`, as a notebook's cells use it."""

import gc
import sys
import weakref
from pathlib import Path

import pytest

import samurai_sim as ss
from samurai_sim.studio import widget


def test_without_anywidget_it_says_what_to_install(book, monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    widget._widget_class.cache_clear()
    with pytest.raises(ss.SamuraiError, match="pip install anywidget"):
        ss.Studio(book)


@pytest.fixture
def studio(book):
    pytest.importorskip("anywidget")
    book.save("table.toml")
    return ss.Studio(ss.load("table.toml"), shooter="Shot", order="shoot")


def test_setting_its_scenario_changes_the_ruling_and_tells_its_views(studio, monkeypatch):
    monkeypatch.setattr(studio._outputs.widget, "send", (sent := []).append)
    studio.scenario = studio.scenario.change("Horse", at=(16, 6))
    assert (studio.shot.priority, studio.shot.order, sent) == (("Spears",), "shoot", [{"changed": True}])
    studio.scenario = studio.scenario.change("Horse", at=(10, 9))
    assert studio.shot is None and "overlap" in repr(studio)
    with pytest.raises(ss.ScenarioError):
        studio.scenario = "table.toml"


def test_a_table_from_elsewhere_is_saved_to_its_file(studio):
    studio.scenario = ss.example("tie")
    studio.save()
    assert ss.load("table.toml") == ss.example("tie")


def test_saving_over_the_same_key_changed_elsewhere_is_an_error_that_loses_neither(studio, book):
    studio.scenario = mine = book.change("Horse", at=(16, 6))
    (theirs := book.change("Horse", at=(4, 6))).save("table.toml")
    with pytest.raises(ss.ScenarioError, match="changed elsewhere"):
        studio.save()
    studio.save(Path("mine.toml"))
    assert (ss.load("table.toml"), ss.load("mine.toml")) == (theirs, mine)


def test_saving_over_another_table_warns_and_so_does_leaving_out_a_function(studio, book):
    with pytest.warns(UserWarning, match="held something else"):
        ss.Studio(ss.example("tie"), path="table.toml").save()
    ss.Studio(ss.example("tie"), path="table.toml").save()
    with pytest.warns(UserWarning, match="own functions"):
        ss.Studio(book.with_rules(own={"sight": bool})).save()


@pytest.mark.parametrize("wrong", [{"shooter": "Shoot"}, {"order": "run"}, {"lang": "de"}, {"path": 3}])
def test_a_wrong_argument_is_refused(book, wrong):
    with pytest.raises(ss.SamuraiError):
        ss.Studio(book, **wrong)


def test_it_leaves_a_picture_for_when_the_notebook_is_reopened(studio, monkeypatch):
    outputs = []

    class Handle:
        def update(self, bundle, raw):
            outputs[-1] = bundle

    monkeypatch.setattr("IPython.display.display", lambda bundle, **options: outputs.append(bundle) or Handle())
    studio._ipython_display_()
    live, still = outputs
    assert "application/vnd.jupyter.widget-view+json" in live and "<img" in still["text/html"]
    assert "only a picture" in still["text/html"]
    studio.scenario = studio.scenario.change("Horse", name="Riders")
    studio.save()
    assert "Riders" in outputs[-1]["text/html"]


def test_its_bundle_is_whole_for_colab_and_marimo(studio, monkeypatch):
    widget, shown = studio._outputs.widget, []
    data, _ = widget._repr_mimebundle_()
    monkeypatch.setattr(widget, "_repr_mimebundle_", lambda: (data, {"colab": "manager"}))
    monkeypatch.setattr("IPython.display.display", lambda bundle, **options: shown.append(options))
    studio._ipython_display_()
    bundle, metadata = studio._repr_mimebundle_(include=None, exclude=None)
    assert "application/vnd.jupyter.widget-view+json" in bundle and metadata == shown[0]["metadata"] == {
        "colab": "manager"
    }


def test_it_is_freed_once_neither_python_nor_a_page_uses_it(book):
    pytest.importorskip("anywidget")
    unseen, seen = ss.Studio(book), ss.Studio(book)
    sessions, widget = [weakref.ref(each._session) for each in (unseen, seen)], weakref.ref(seen._outputs.widget)
    seen._repr_mimebundle_()
    del unseen, seen
    gc.collect()
    assert [each() is None for each in sessions] == [True, False]
    for do in ("words", "leave"):
        widget()._handle_custom_msg({"do": do, "view": "a"}, [])
    gc.collect()
    assert sessions[1]() is None
