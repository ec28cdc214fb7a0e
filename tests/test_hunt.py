import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import samurai_sim as ss
from samurai_sim.lab.questions import QUESTIONS


def hunt(question, **more):
    return ss.hunt(question, **{"seed": 1, "progress": False, **more})


def in_a_notebook(source):
    """A lambda as a notebook would make it, which plain pickle cannot carry."""
    return eval(source, {"__name__": "__main__", "ss": ss})


HIDDEN = "lambda s: any(t.status == 'hidden' for t in ss.shoot(s, 'Shooter'))"


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_find_answers_the_question_and_has_nothing_to_spare(name):
    found = hunt(name, limit=2).found
    assert len(found) == 2
    for find in found:
        assert QUESTIONS[name](find)
        assert not any(QUESTIONS[name](find.remove(thing.name)) for thing in find if thing.name != "Shooter")
        find.save("find.toml")
        assert ss.load("find.toml") == find


def test_finds_have_round_numbers():
    (find,) = hunt(lambda s: ss.shoot(s, "Shooter").priority, limit=1).found
    assert all(value % 1 == 0 and formation.facing % 90 == 0 for formation in find.formations for value in formation.at)


def test_random_tables_are_legal_and_dense_with_action():
    seen = []
    result = hunt(seen.append, tries=150)
    shots = [ss.shoot(table, "Shooter") for table in seen]
    assert sum(bool(shot.allowed) for shot in shots) > 100
    assert sum(any(t.status == "hidden" or t.cover != "none" for t in shot) for shot in shots) > 50
    assert result.found == () and "150 tables" in str(result) and "no proof" in str(result)


def test_a_process_pool_finds_the_same():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert hunt(in_a_notebook(HIDDEN), executor=pool) == hunt(in_a_notebook(HIDDEN))


def test_a_dask_cluster_finds_the_same():
    from distributed import Client

    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        assert hunt(in_a_notebook(HIDDEN), executor=client.get_executor()) == hunt(in_a_notebook(HIDDEN))


def test_a_formation_that_the_question_names_stays(book):
    (find,) = hunt(lambda s: ss.shoot(s, "Shot")["Spears"].status == "priority", around=book, limit=1).found
    assert [thing.name for thing in find] == ["Shot", "Spears"]


def test_ctrl_c_keeps_what_was_found():
    def question(scenario):
        asked.append(scenario)
        if len(asked) == 40:
            raise KeyboardInterrupt
        return True

    asked = []
    result = hunt(question, limit=99)
    assert result.interrupted and result.found


@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor(2)])
def test_an_error_carries_its_table(executor):
    with pytest.raises(ss.HuntError, match="ZeroDivisionError") as caught:
        hunt(lambda s: 1 / (len(s.formations) - 3) > 9, executor=executor)
    assert len(caught.value.scenario.formations) == 3 and isinstance(caught.value.__cause__, ZeroDivisionError)
