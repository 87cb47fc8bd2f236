"""A real scheduler and two workers."""

import asyncio
import pickle
import socket
import time
from concurrent import futures
from importlib import metadata
from threading import Event

import pytest
from policies import SHARED, Fixed, searched

import slidegroup as sg
from slidegroup import census
from slidegroup.runtime import cluster
from slidegroup.runtime.executors import on_worker, open_executor, size_of, task_budget


def test_a_census_equals_the_local_one(dask, cli, many_graphs):
    local = cli("census", "swap", many_graphs, "--json", "--threads", 1)
    remote = cli("census", "swap", many_graphs, "--json", "--cluster", dask.address)
    assert (remote.status, remote.out, remote.err) == (0, local.out, local.err)


def test_workers_build_their_own_tables(dask):
    graphs = ["C~", "EFz_", "bad!", "cube"]
    with open_executor(cluster=dask.address) as executor:
        assert size_of(executor) == 2
        rows = list(census("swap", graphs, depth=True, gap=True, executor=executor))
    assert rows == list(census("swap", graphs, depth=True, gap=True))


def test_a_batch_of_solves_equals_the_local_one(dask, cli):
    boards = "\n".join(str(sg.scramble("8", seed=seed)) for seed in range(5)) + "\n213456780"
    local = cli("solve", "8", boards, "--json")
    assert cli("solve", "8", boards, "--json", "--cluster", dask.address) == local
    assert local.status == 1


@pytest.mark.parametrize("long_seconds", [0, 1], ids=["planned", "usual"])
def test_one_search_is_split_among_the_workers(dask, long_seconds):
    position, shares = sg.scramble("3x4", seed=1), []
    policy = Fixed(tiles=4, long_seconds=long_seconds, **SHARED)
    with open_executor(cluster=dask.address) as executor:
        submit = executor.submit
        executor.submit = lambda *task: shares.append(task) or submit(*task)
        (moves,) = searched(position, policy, executor=executor)
    assert len(shares) > 1
    assert len(moves) == sg.solve(position, method="optimal").length


def test_leaving_stops_a_running_task(dask, tmp_path):
    def until_cancelled(folder):
        budget = on_worker(sg.Budget(seconds=600))
        (folder / "started").touch()
        try:
            while True:
                budget.check()
                time.sleep(0.01)
        except sg.Cancelled:
            (folder / "cancelled").touch()

    def appears(name):
        return any((tmp_path / name).exists() or time.sleep(0.02) for _ in range(5000))

    with open_executor(cluster=dask.address) as executor:
        executor.submit(until_cancelled, tmp_path)
        assert appears("started")
    assert appears("cancelled")


def test_an_unreachable_scheduler_is_a_clear_error(cli):
    pytest.importorskip("distributed")
    with socket.socket() as ours:
        # Bound, so that nobody else has the port, but not listening.
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        outcome = cli("census", "swap", "C~", "--cluster", address)
    assert (outcome.status, outcome.out) == (2, "")
    assert f"cannot reach the Dask scheduler at '{address}'" in outcome.err


@pytest.mark.parametrize(
    "address", ["", " ", "nonsense://127.0.0.1:port", "127.0.0.1:port", "127.0.0.1:99999"]
)
def test_a_malformed_address_is_refused(cli, address):
    outcome = cli("census", "swap", "C~", "--cluster", address)
    assert outcome.status == 2
    assert "tcp://HOST:8786" in outcome.err


def test_an_older_scheduler_is_no_bad_address_and_leaves_no_client_open(dask, monkeypatch):
    distributed, clients = pytest.importorskip("distributed"), []
    start = distributed.Client.start
    monkeypatch.setattr(
        distributed.Client, "start", lambda c, **k: clients.append(c) or start(c, **k)
    )
    monkeypatch.setitem(dask.scheduler.handlers, "identity", dict)
    with pytest.raises(sg.InputError, match="version of Dask"), open_executor(cluster=dask.address):
        pass
    assert [client.status for client in clients] == ["closed"]


@pytest.mark.parametrize(("package", "theirs"), [("slidegroup", None), ("distributed", "2020.1")])
def test_the_scheduler_needs_the_same_packages(dask, cli, monkeypatch, package, theirs):
    def run_function(*_, args, run=dask.scheduler.handlers["run_function"], **named):
        if pickle.loads(args) == (package,):
            args = pickle.dumps([theirs or "no-such-package"])
            named["function"] = pickle.dumps(str if theirs else metadata.version)
        return run(None, args=args, **named)

    monkeypatch.setitem(dask.scheduler.handlers, "run_function", run_function)
    outcome = cli("census", "swap", "C~", "--cluster", dask.address)
    has = f"version {theirs}" if theirs else "none"
    needs = f"needs {package} {metadata.version(package)} installed, and has {has}"
    assert outcome == (2, "", f"slidegroup: the Dask scheduler at '{dask.address}' {needs}\n")


def test_a_worker_needs_the_same_version(dask, cli, monkeypatch):
    monkeypatch.setattr("distributed.Client.run", lambda *_, **__: {"there": "0.0.1"})
    outcome = cli("census", "swap", "C~", "--cluster", dask.address)
    assert (outcome.status, "the worker at there needs" in outcome.err) == (2, True)


def test_a_task_gets_less_memory_than_would_pause_its_worker(dask):
    with open_executor(cluster=dask.address) as executor:
        assert task_budget(sg.Budget(), executor, None).memory == 1_200_000_000
        assert task_budget(sg.Budget(memory=5), executor, None).memory == 5


def test_paused_workers_are_reported(dask, cli, monkeypatch):
    from distributed import Client

    def pause_at(share, dask_worker):
        dask_worker.memory_manager.memory_pause_fraction = share

    monkeypatch.setattr(cluster, "PAUSED_SECONDS", 1)
    with Client(dask.address, set_as_default=False) as client:
        client.run(pause_at, 0.001)
        while dask.scheduler.running:
            time.sleep(0.02)
        outcome = cli("census", "swap", "C~", "--cluster", dask.address)
        client.run(pause_at, 0.8)
    assert (outcome.status, "Dask has paused the worker" in outcome.err) == (3, True)


def test_a_result_stands_though_its_worker_is_lost_while_it_arrives(dask, monkeypatch):
    async def gather_and_lose(keys, gather=dask.scheduler.handlers["gather"], **named):
        results = await gather(keys=keys, **named)
        for key in keys:
            dask.scheduler.report({"op": "lost-data", "key": key})
        # The client hears of the loss before it has the results.
        await asyncio.sleep(0.1)
        return results

    monkeypatch.setitem(dask.scheduler.handlers, "gather", gather_and_lose)
    with open_executor(cluster=dask.address) as executor:
        assert executor.submit(pow, 2, 10).result(60) == 1024
        assert isinstance(executor.submit(int, "ten").exception(60), ValueError)


def test_a_result_that_never_arrives_holds_up_no_other_and_ends_with_its_job(dask, monkeypatch):
    awaited = Event()

    async def never(*_, **__):
        awaited.set()
        await asyncio.sleep(600)

    with open_executor(cluster=dask.address) as executor:
        with monkeypatch.context() as patch:
            patch.setitem(dask.scheduler.handlers, "gather", never)
            stuck = executor.submit(pow, 2, 3)
            assert awaited.wait(30)
        assert executor.submit(pow, 2, 4).result(30) == 16
    assert isinstance(stuck.exception(30), sg.Stopped)


def test_a_job_left_at_any_moment_ends_its_tasks_and_spares_the_next(dask):
    for delay in range(12):
        with open_executor(cluster=dask.address) as executor:
            assert executor.submit(abs, -delay).result(30) == delay
            left = [executor.submit(time.sleep, 0.002) for _ in range(8)]
            time.sleep(0.002 * delay)
        assert not futures.wait(left, 30).not_done


def test_a_worker_killed_in_mid_job_loses_no_row(dask, many_graphs):
    lines = many_graphs.read_text().split() * 3
    with open_executor(cluster=dask.address) as executor:
        rows = census("swap", lines, executor=executor)
        first = next(rows)
        dask.kill(dask.workers[:1])
        assert [first, *rows] == list(census("swap", lines))
