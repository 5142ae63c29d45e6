"""Jobs that have to wait or to give up: they say why, and keep what they have."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Future
from loopback import ENDLESS, Cluster, until

import slidewise
from slidewise.cluster import ClusterError, label, prove
from slidewise.cluster._job import Job

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")

WAITING = "the cluster has no workers: waiting for one"


@pytest.fixture
def idle(shared_cluster):
    """With no workers, a job stays where it is until the test acts."""
    return shared_cluster.with_workers(0)


@pytest.fixture
def doomed(tmp_path):
    with Cluster.started(tmp_path) as cluster:
        yield cluster


@pytest.fixture
def labelling(tmp_path):
    """The arguments of a job that answers one line, and never the next."""
    (tmp_path / "in").write_text(f"1 2/0 3\n{ENDLESS}\n")
    return ["label", tmp_path / "in", "-o", tmp_path / "out", "--method", "optimal"]


def await_first_answer(cluster, folder):
    partial = folder / "out.partial"
    until(lambda: partial.exists() and partial.read_text().endswith("\n") and cluster.searches() == 1)


def signals_set(handler, *stops):
    """Whatever the tests themselves were started with."""
    return {"preexec_fn": lambda: [signal.signal(stop, handler) for stop in stops]}


def gave_up(job, reason):
    """Its output, and its last message."""
    output, notes = job.communicate(timeout=120)
    assert (job.returncode, "Traceback" in notes) == (3, False), notes
    assert reason in notes.splitlines()[-1]
    return output, notes.splitlines()[-1]


def assert_best_so_far(answer):
    assert (answer["status"], answer["optimal"]) == ("solved", False)
    assert 0 < answer["lower_bound"] < answer["length"]
    assert slidewise.verify(ENDLESS, answer["moves"])


def assert_proof_gave_up(job, reason):
    assert_best_so_far(json.loads(gave_up(job, reason)[0]))


def assert_labelling_gave_up(job, reason, folder):
    assert "--resume" in gave_up(job, reason)[1]
    assert json.loads((folder / "out.partial").read_text())["moves"] == ["L"]


def test_a_task_that_kills_its_workers(doomed, labelling, tmp_path):
    doomed.client.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))
    with doomed.with_workers(1).start(*labelling) as job:
        await_first_answer(doomed, tmp_path)
        doomed.kill_worker()
        assert_labelling_gave_up(job, "died", tmp_path)

    frozen = doomed.with_workers(1).freeze_worker()
    with doomed.start("prove", ENDLESS) as job:
        until(lambda: doomed.client.processing()[frozen])
        doomed.kill_worker()
        assert_proof_gave_up(job, "died")


@pytest.mark.parametrize("stop", ["SIGKILL", "SIGTERM"])
def test_a_lost_scheduler(doomed, labelling, tmp_path, stop):
    with doomed.with_workers(1).start(*labelling) as labels:
        await_first_answer(doomed, tmp_path)
        with doomed.start("prove", ENDLESS) as proof:
            until(lambda: len(doomed.tasks()) > 2)
            doomed.client.close()
            doomed.scheduler.send_signal(signal.Signals[stop])
            assert_proof_gave_up(proof, "scheduler was lost")
        assert_labelling_gave_up(labels, "scheduler was lost", tmp_path)


def test_ctrl_c_does_not_wait_for_a_frozen_scheduler(doomed):
    with doomed.start("prove", ENDLESS, **signals_set(signal.SIG_DFL, signal.SIGINT)) as job:
        until(doomed.tasks)
        doomed.client.close()
        doomed.scheduler.send_signal(signal.SIGSTOP)
        job.send_signal(signal.SIGINT)
        assert_proof_gave_up(job, "interrupted")


def cancel_a_task(cluster):
    until(cluster.tasks)
    cluster.client.cancel(Future(cluster.tasks()[0], cluster.client), force=True)


def test_a_cancelled_job(idle):
    with idle.start("prove", ENDLESS) as job:
        cancel_a_task(idle)
        assert_proof_gave_up(job, "cancelled")


def test_a_task_that_fails(shared_cluster):
    with Job(shared_cluster.with_workers(1).client, {"gaol": "snail"}) as job:
        job.submit(0, b"1 1 2/0 3")
        with pytest.raises(ClusterError, match="ValueError: unknown key `gaol`"):
            next(job.collect())


def test_what_ends_a_proof_has_its_answer(idle):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as interrupted:
        prove(idle.client, ENDLESS, progress=interrupt)
    assert_best_so_far(interrupted.value.answer.to_dict())

    with ThreadPoolExecutor() as helper, pytest.raises(ClusterError, match="cancelled") as cancelled:
        helper.submit(cancel_a_task, idle)
        prove(idle.client, ENDLESS)
    assert_best_so_far(cancelled.value.answer.to_dict())


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_a_proof_that_waits_for_workers(idle, name):
    stop = signal.Signals[name]
    with idle.start("prove", ENDLESS, **signals_set(signal.SIG_DFL, stop)) as job:
        assert f"{WAITING}\n" in job.stderr
        job.send_signal(stop)
        assert_proof_gave_up(job, "interrupted")


def test_signals_that_were_ignored_stay_so(idle, tmp_path):
    stops = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
    (tmp_path / "in").write_text("1 2/0 3\n")
    with idle.start(
        "label", tmp_path / "in", "-o", tmp_path / "out", **signals_set(signal.SIG_IGN, *stops)
    ) as job:
        until(idle.tasks)
        for stop in stops:
            job.send_signal(stop)
        idle.add_worker()
        assert job.wait(120) == 0


def test_a_client_that_is_killed_leaves_no_search_behind(shared_cluster, labelling, tmp_path):
    with shared_cluster.with_workers(1).start(*labelling):
        await_first_answer(shared_cluster, tmp_path)
    until(lambda: shared_cluster.searches() == 0)
    assert shared_cluster.tasks() == []


def test_a_job_says_that_its_workers_have_left_and_goes_on_with_new_ones(shared_cluster, tmp_path, caplog):
    def kill_at_first(answers):
        if not killed:
            killed.append(shared_cluster.kill_worker())

    def replace_once_missed():
        until(lambda: WAITING in caplog.messages)
        shared_cluster.add_worker()

    client, killed = shared_cluster.with_workers(1).client, []
    (tmp_path / "in").write_text("1 2/0 3\n" * 50)
    with ThreadPoolExecutor() as helper:
        helper.submit(replace_once_missed)
        assert label(client, tmp_path / "in", tmp_path / "out", progress=kill_at_first) == (50, 0)
    assert caplog.messages.count(WAITING) == 1
