import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count, islice
from threading import Event, Lock

import psutil
import pytest
from mishaps import send_half_and

import slidegroup as sg
from slidegroup.runtime.executors import Inline, open_executor, ordered_map, result_of
from slidegroup.runtime.processes import Threads


def test_results_keep_their_order_and_pauses_are_skipped():
    def slower_if_even(number):
        time.sleep(0.002 * (number % 2 == 0))
        return number

    items = [number if number % 5 else None for number in range(60)]
    with ThreadPoolExecutor(3) as threads:
        for executor in (threads, Inline()):
            results = ordered_map(executor, slower_if_even, items, sg.Budget())
            assert list(results) == [number for number in items if number is not None]


def test_a_slow_task_lets_others_pass_but_not_without_bound():
    source, overtaken = count(), Event()

    def task(number):
        """The first ends only when the last that may be waiting behind it has begun."""
        return overtaken.wait(60) if number == 0 else number == 63 and overtaken.set()

    with Threads(2) as threads:
        assert list(islice(ordered_map(threads, task, source, sg.Budget()), 1)) == [True]
    assert next(source) == 64


def test_errors_and_cancelling_end_the_map():
    with pytest.raises(ZeroDivisionError):
        list(ordered_map(Inline(), lambda n: 1 / n, [1, 0], sg.Budget()))
    cancel = Event()
    with pytest.raises(sg.Cancelled):
        list(ordered_map(Inline(), lambda _: cancel.set(), count(), sg.Budget(cancel=cancel)))


def test_a_process_that_dies_is_reported():
    with pytest.raises(sg.Stopped, match="died"), open_executor(sg.Budget(threads=2)) as executor:
        list(ordered_map(executor, os._exit, [1], sg.Budget()))


def test_a_task_that_fails_or_cannot_be_sent_leaves_its_worker_fit():
    with open_executor(sg.Budget(threads=2)) as executor:
        assert isinstance(executor.submit(int, "ten").exception(60), ValueError)
        assert "pickle" in str(executor.submit(id, Lock()).exception(60))
        assert "pickle" in str(executor.submit(Lock).exception(60))
        assert list(executor.map(abs, range(-4, 0))) == [4, 3, 2, 1]


def test_more_workers_than_windows_can_watch_at_once():
    script = """if True:
        import multiprocessing.connection as connection, os
        import slidegroup as sg
        from slidegroup.runtime.executors import forked_executor

        def as_on_windows(handles, timeout=None, wait=connection.wait):
            assert len(handles) <= 63
            return wait(handles, timeout)

        def who(_):
            return os.getpid()

        connection.wait = as_on_windows
        with forked_executor(sg.Budget(threads=64)) as executor:
            print(len(set(executor.map(who, range(256)))))
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=90)
    assert (done.stdout, done.stderr) == (b"64\n", b"")


def test_leaving_the_block_ends_a_busy_process():
    with open_executor(sg.Budget(threads=2)) as executor:
        worker = executor.submit(os.getpid).result()
        executor.submit(time.sleep, 600)
    assert not psutil.pid_exists(worker)


def test_a_process_that_dies_while_sending_is_reported(tmp_path):
    with open_executor(sg.Budget(threads=2)) as executor:
        future = executor.submit(send_half_and, "die", tmp_path / "sent")
        future.exception(timeout=60)
        with pytest.raises(sg.Stopped, match="died"):
            result_of(future)


def test_leaving_does_not_wait_for_a_result_that_is_half_sent(tmp_path):
    with open_executor(sg.Budget(threads=2)) as executor:
        future = executor.submit(send_half_and, "wait", tmp_path / "sent")
        assert any((tmp_path / "sent").exists() or time.sleep(0.02) for _ in range(3000))
    assert future.exception(timeout=0) is not None


@contextmanager
def running_census(output):
    """The command, in a process group of its own, with its input held open."""
    command = [sys.executable, "-m", "slidegroup", "census", "swap", "-", "--threads", "2"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*command, "--output", output], start_new_session=True, **pipes) as job:
        try:
            yield job
        finally:
            with suppress(ProcessLookupError):
                os.killpg(job.pid, signal.SIGKILL)


def soon(condition):
    return any(condition() or time.sleep(0.02) for _ in range(3000))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", ["Ctrl-C", "kill"])
def test_an_ended_census_leaves_no_process_and_resumes(ending, cli, many_graphs, tmp_path):
    output, whole = tmp_path / "rows.csv", tmp_path / "whole.csv"
    with running_census(output) as job:
        job.stdin.write(b"".join(many_graphs.read_bytes().splitlines(keepends=True)[:300]))
        job.stdin.flush()
        assert soon(lambda: output.exists() and output.read_bytes().count(b"\n") > 100)
        children = psutil.Process(job.pid).children()
        if ending == "kill":
            job.kill()
        else:
            os.killpg(job.pid, signal.SIGINT)
            assert job.wait() == 130
            assert b"Traceback" not in job.stderr.read()
        assert len(children) >= 2
        assert soon(lambda: all(map(is_gone, children)))
    for path in (output, whole):
        assert cli("census", "swap", many_graphs, "--output", path, "--threads", 1).status == 0
    assert output.read_bytes() == whole.read_bytes()
