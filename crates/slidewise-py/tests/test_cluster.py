"""A real scheduler and two worker processes, all on loopback."""

import json
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from distributed import Client

import slidewise
from slidewise.cluster import label, prove
from slidewise.cluster._job import Job

# With a wildcard host, Dask looks for its own address by probing an outside one.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture(scope="module")
def processes(tmp_path_factory):
    folder, started = tmp_path_factory.mktemp("cluster"), []
    contact = folder / "scheduler.json"

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", contact]
        started.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
        return started[-1]

    try:
        start("scheduler", "--port", "0")
        until(lambda: contact.exists() and contact.read_text().endswith("}"))
        with Client(json.loads(contact.read_text())["address"]) as client:
            yield SimpleNamespace(client=client, workers=[], start=start)
    finally:
        for process in started:
            process.kill()
            process.wait()


@pytest.fixture
def cluster(processes):
    """The cluster with two live workers, whatever an earlier test killed."""
    processes.workers = [worker for worker in processes.workers if worker.poll() is None]
    while len(processes.workers) < 2:
        processes.workers.append(processes.start("worker", "--nthreads", "1", "--no-nanny"))
    until(lambda: len(processes.client.nthreads()) == 2)
    return processes


def kill_one(cluster):
    cluster.workers[0].kill()
    cluster.workers[0].wait()


@pytest.fixture(scope="module")
def puzzles(tmp_path_factory):
    made = slidewise.generate("tiles", size=3, count=1500)
    lines = [json.dumps({**puzzle, "id": number}) for number, puzzle in enumerate(made)]
    file = tmp_path_factory.mktemp("puzzles") / "puzzles.jsonl"
    file.write_text("\n".join(lines) + "\n")
    return SimpleNamespace(
        file=file, wanted=[(answer.id, answer.length) for answer in slidewise.solve_many(lines)]
    )


def lengths(file):
    return [(answer["id"], answer["length"]) for answer in map(json.loads, file.read_text().splitlines())]


def test_labels_equal_a_local_runs_though_a_worker_is_killed(cluster, puzzles, tmp_path):
    killed_at = []

    def kill_midway(answers):
        if answers > 20 and not killed_at:
            kill_one(cluster)
            killed_at.append(answers)

    done = label(cluster.client, puzzles.file, tmp_path / "out", progress=kill_midway)
    assert killed_at[0] < done.answers
    assert lengths(tmp_path / "out") == puzzles.wanted
    assert not (tmp_path / "out.partial").exists()


def test_labelling_resumes_with_no_line_lost_or_doubled(cluster, puzzles, tmp_path):
    def interrupt(answers):
        if answers > 20:
            raise KeyboardInterrupt

    out, partial = tmp_path / "out", tmp_path / "out.partial"
    with pytest.raises(KeyboardInterrupt):
        label(cluster.client, puzzles.file, out, progress=interrupt)
    kept = partial.read_text()
    partial.write_text(kept + '{"id":')
    for _ in range(2):
        assert label(cluster.client, puzzles.file, out, resume=True) == (1500, 0)
        assert lengths(out) == puzzles.wanted
        assert out.read_text().startswith(kept)

    (tmp_path / "other").write_text('{"id": "x", "board": "0"}\n')
    with pytest.raises(ValueError, match="another id"):
        label(cluster.client, tmp_path / "other", out, resume=True)
    with pytest.raises(ValueError, match="would replace"):
        label(cluster.client, out, out)
    assert lengths(out) == puzzles.wanted


@pytest.mark.parametrize("settings", [{}, {"metric": "slide"}])
def test_a_proof_finds_the_local_optimum(cluster, settings):
    board, bounds = "6 1 3 4 5/2 12 7 9 10/11 0 8 14 15/16 17 13 19 20/21 22 18 23 24", []

    def watch(bound, _):
        if not bounds and not settings:
            kill_one(cluster)
        bounds.append(bound)

    # Begin from a long solution, so that the rounds have to find the short one.
    answer = prove(cluster.client, board, progress=watch, method="human", **settings)
    wanted = slidewise.solve(board, method="optimal", **settings).length
    assert (answer.length, answer.optimal, answer.lower_bound, bounds[-1]) == (wanted, True, wanted, wanted)
    assert slidewise.verify(board, answer.moves, **settings)


def test_leaving_a_job_stops_its_running_searches(cluster):
    def running():
        return sum(cluster.client.run(lambda dask_worker: len(dask_worker.state.executing)).values())

    endless = json.dumps(slidewise.generate("tiles", size=7)[0])
    with Job(cluster.client, {"method": "optimal"}) as job:
        futures = [job.submit(f"1 {endless}".encode()) for _ in range(6)]
        until(lambda: running() == 2)
    until(lambda: running() == 0)
    assert all(future.cancelled() for future in futures)


def test_the_command_line(cluster, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "slidewise.cluster", cluster.client.scheduler.address, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    (tmp_path / "boards.txt").write_text("8 0 3/2 1 4/7 6 5\r\n\r\n1 1/2 0\r\n", encoding="utf-16")
    assert run("label", "boards.txt", "-o", "out", "--goal", "snail").returncode == 2
    solved, invalid = map(json.loads, (tmp_path / "out").read_text().splitlines())
    assert (solved["length"], invalid["status"], invalid["line"]) == (5, "invalid", 3)
    assert json.loads(run("prove", "8 6 7/2 5 4/3 0 1").stdout)["length"] == 31
    missing = run("prove", "board.txt")
    assert (missing.returncode, "No such file" in missing.stderr) == (2, True)
