"""A real scheduler and worker processes, all on loopback."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

from distributed import Client

import slidewise

# With a wildcard host, Dask looks for its own address by probing an outside one.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# So that whatever waits for a frozen worker is not let off by a timeout.
PATIENT = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1h"}
# A random 7x7 board: no proof of it ends.
ENDLESS = json.dumps(slidewise.generate("tiles", size=7)[0])


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


class Cluster:
    @classmethod
    @contextmanager
    def started(cls, folder):
        with ExitStack() as stack:
            yield cls(folder, stack)

    def __init__(self, folder, stack):
        self._stack, self._contact = stack, folder / "scheduler.json"
        self.scheduler, self.workers = self._dask("scheduler", "--port", "0"), []
        until(lambda: self._contact.exists() and self._contact.read_text().endswith("}"))
        self._address = json.loads(self._contact.read_text())["address"]
        self.client = stack.enter_context(Client(self._address, set_as_default=False))

    def _dask(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", self._contact]
        options = {"cwd": self._contact.parent, "env": os.environ | PATIENT, "stderr": subprocess.DEVNULL}
        return self._stack.enter_context(running(command, **options))

    def with_workers(self, count):
        """With so many idle workers, whatever an earlier test left."""
        until(lambda: not self.tasks())
        while len(self.workers) > count:
            self.kill_worker()
        until(lambda: len(self.client.nthreads()) == len(self.workers))
        while len(self.workers) < count:
            self.add_worker()
        until(lambda: len(self.client.nthreads()) == count)
        return self

    def add_worker(self):
        self.workers.append(self._dask("worker", "--nthreads", "1", "--no-nanny"))

    def kill_worker(self):
        worker = self.workers.pop(0)
        worker.kill()
        worker.wait()

    def freeze_worker(self):
        """Freezes the one that would be killed next, and gives its address."""
        addresses = {pid: address for address, pid in self.client.run(os.getpid).items()}
        self.workers[0].send_signal(signal.SIGSTOP)
        return addresses[self.workers[0].pid]

    def searches(self):
        """How many tasks run on the workers, cancelled or not."""
        return sum(self.client.run(lambda dask_worker: len(dask_worker.state.executing)).values())

    def tasks(self):
        return self.client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.tasks))

    def command(self, *arguments):
        return [sys.executable, "-m", "slidewise.cluster", self._address, *arguments]

    def run(self, *arguments):
        return subprocess.run(self.command(*arguments), capture_output=True, encoding="utf-8", timeout=120)

    def start(self, *arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return running(self.command(*arguments), **pipes, **options)
