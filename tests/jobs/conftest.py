import os
import subprocess
import sys
import time

import pytest


class Dask:
    """A scheduler and its worker processes on loopback, which share no table cache."""

    def __init__(self, cluster, folders):
        self.address, self.scheduler = cluster.scheduler_address, cluster.scheduler
        self.workers, self._folders = [], folders

    def with_workers(self, count):
        """Wait until so many are fit for work. An earlier test may have killed or paused some."""
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        self.workers += [self._new_worker() for _ in range(count - len(self.workers))]
        deadline, wanted = time.monotonic() + 120, {worker.pid for worker in self.workers}
        while {worker.pid for worker in self.scheduler.running.copy()} != wanted:
            assert time.monotonic() < deadline, "the workers did not start"
            time.sleep(0.05)
        return self

    def kill(self, workers):
        for worker in workers:
            worker.kill()
            worker.wait()

    def _new_worker(self):
        folder = str(self._folders.mktemp("worker"))
        command = [sys.executable, "-m", "distributed.cli.dask_worker", self.address, "--no-nanny"]
        command += ["--nthreads=1", "--host=127.0.0.1", "--no-dashboard", "--memory-limit=2GB"]
        command += ["--dashboard-address=127.0.0.1:0", "--local-directory", folder]
        environment = os.environ | {"SLIDEGROUP_CACHE": folder}
        return subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)


@pytest.fixture(scope="module")
def shared_dask(tmp_path_factory):
    """It has whatever workers the last test left."""
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    http = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=0, protocol="tcp://", **options, **http) as cluster:
        dask = Dask(cluster, tmp_path_factory)
        yield dask
        dask.kill(dask.workers)


@pytest.fixture
def dask(shared_dask):
    return shared_dask.with_workers(2)
