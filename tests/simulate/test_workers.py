import multiprocessing
import os
import pickle
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from house_rules.sandwich import Sandwich

from cardrules import CardRulesError, IllegalAction, bots, simulate, snitchems
from cardrules.simulate import _workers


def snitchems_run(**options):
    lineup = [bots.Search(iterations=1), "greedy", "random"]
    return simulate.run("snitchems", lineup, games=20, seed=3, **options)


def snap_run(**options):
    return simulate.run("snap", ["easy", "medium"], variants=[Sandwich()], games=21, **options)


def dies(view, *, seed):
    os._exit(1)


def passes(view, *, seed):
    return None


class Enough(Exception):
    pass


class Lazy(Executor):
    """Plays a batch only when its result is asked for."""

    def __init__(self):
        self.futures, self.sizes = [], []

    def submit(self, function, *arguments):
        def result():
            future.set_result(function(*arguments))
            self.sizes.append(len(pickle.dumps(Future.result(future))))
            return Future.result(future)

        future = Future()
        future.result = result
        self.futures.append(future)
        return future


@pytest.mark.parametrize("run", [snitchems_run, snap_run])
def test_any_number_of_workers_gives_the_same_summary(run):
    alone = run(workers=1)
    assert run() == run(workers=3) == alone
    with ThreadPoolExecutor(2) as threads:
        assert run(executor=threads) == run(executor=threads, workers=1) == alone
    assert not multiprocessing.active_children()


def test_the_default_is_a_worker_for_each_core(monkeypatch):
    monkeypatch.setattr(_workers, "_cores", lambda: 3)
    running = []
    snap_run(progress=lambda summary: running.append(len(multiprocessing.active_children())))
    assert max(running) == 3


def test_a_billion_games_are_handed_out_a_few_batches_at_a_time():
    def stop(summary):
        assert sum(not future.done() for future in executor.futures) <= 8
        if summary.games > 300:
            raise Enough

    executor = Lazy()
    with pytest.raises(Enough):
        simulate.run(
            "snitchems", ["random"] * 2, games=10**9, executor=executor, workers=2, progress=stop
        )
    assert max(executor.sizes) < 2 * min(executor.sizes)  # however many games a batch has
    assert all(future.done() for future in executor.futures) and executor.futures[-1].cancelled()


def test_an_error_in_a_worker_comes_back():
    with pytest.raises(IllegalAction, match="the bot in seat 0 returned None") as caught:
        simulate.run("snitchems", [passes, "greedy"], workers=2)
    assert "'0/0'" in caught.value.__notes__[0]


def test_a_worker_that_dies_is_reported():
    with pytest.raises(CardRulesError, match="a worker process died after 0 of 1,000 games"):
        simulate.run("snitchems", [dies, "greedy"], workers=2)
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_loses_no_results_so_far():
    def kill_one(summary):
        if summary.games and not killed:
            killed.append(multiprocessing.active_children()[0].kill())

    killed, lineup = [], ["random"] * 2
    with pytest.raises(simulate.WorkerError) as caught:
        simulate.run("snitchems", lineup, games=10**6, workers=2, progress=kill_one)
    [so_far] = caught.value.summaries
    assert so_far == simulate.run("snitchems", lineup, games=so_far.games, workers=1)


def hangs_after_the_first_deal(view, *, seed):
    if view.table != snitchems.new(seed="0/0").table:
        time.sleep(600)
    return bots.find_bot("snitchems", "random")(view, seed=seed)


def test_stopping_does_not_wait_for_a_bot_that_hangs():
    def stop(summary):
        if summary.games:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate.run(
            "snitchems", [hangs_after_the_first_deal] * 2, max_steps=1, workers=2, progress=stop
        )
    assert not multiprocessing.active_children()


@pytest.mark.slow
def test_workers_may_be_spawned():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert snitchems_run(executor=pool) == snitchems_run(workers=1)


def test_an_executors_own_error_loses_no_results_so_far():
    class Failing(Lazy):
        def submit(self, function, play, deals):
            return super().submit(*(divmod, 1, 0) if deals.start else (function, play, deals))

    with pytest.raises(simulate.WorkerError, match=r"ZeroDivisionError.* after 2 of") as caught:
        simulate.run("snitchems", ["random"] * 2, executor=Failing())
    assert caught.value.summaries == (simulate.run("snitchems", ["random"] * 2, games=2),)


@pytest.fixture
def dask():
    import dask
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(
            **options, dashboard_address=None, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def dies_after_the_first_deal(view, *, seed):
    if view.table != snitchems.new(seed="0/0").table:
        time.sleep(1)  # for the first result to be fetched
        os._exit(1)
    return bots.find_bot("snitchems", "random")(view, seed=seed)


@pytest.mark.slow
def test_a_dask_cluster_plays_the_same_games_and_may_lose_a_worker(dask):
    assert snitchems_run(executor=dask.get_executor()) == snitchems_run(workers=1)
    played = dask.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(played.values()) > 0
    lineup = [dies_after_the_first_deal] * 2
    with pytest.raises(simulate.WorkerError, match="KilledWorker") as caught:
        simulate.run("snitchems", lineup, games=4, max_steps=1, executor=dask.get_executor())
    assert caught.value.summaries[0].games == 2
