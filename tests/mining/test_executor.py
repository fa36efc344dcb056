"""Real processes, and a real Dask scheduler on this machine's loopback address."""

import logging
import multiprocessing
import os
import socket
import subprocess
import sys
import time

import psutil
import pytest
from framed import pairs

from workbench import WorkbenchError, jobs
from workbench.errors import Cancelled
from workbench.gui import tasks
from workbench.mining import cluster, executor, sources, term_counts
from workbench.mining.executor import Executor
from workbench.mining.patterns import growth


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "text.txt").write_text("\n".join(source for source, _ in pairs()), encoding="utf-8")
    return path


@pytest.fixture
def small_shards(monkeypatch):
    def cut():
        for module, size in ((sources, 600), (term_counts, 150), (growth, 300)):
            monkeypatch.setattr(module, "SHARD", size)

    return cut


def everything(ws, file, **options):
    return (
        ws.terms.extract([file], limit=1000, **options),
        ws.patterns.mine([file], **options),
        ws.patterns.sequences([file], limit=None, classes=True, **options),
    )


def test_only_heavy_work_leaves_this_process():
    with Executor() as running:
        assert set(running.map("", os.getpid, [()] * 3, 3, heavy=False)) == {os.getpid()}
        assert os.getpid() not in running.map("", os.getpid, [()] * 3, 3, heavy=True)
        assert list(running.map("", pow, ((n, 2) for n in range(20)), 20, True)) == [n * n for n in range(20)]
        with pytest.raises(ZeroDivisionError):
            list(running.map("", divmod, [(1, 0)], 1, True))
        with pytest.raises(WorkbenchError, match="ended early"):
            list(running.map("", os._exit, [(1,)], 1, True))
    assert not multiprocessing.active_children()


def test_cancelling_stops_the_processes_at_once():
    def cancel(task, share):
        if time.monotonic() > start + 0.3:
            raise Cancelled

    start = time.monotonic()
    with pytest.raises(Cancelled), Executor(progress=cancel) as running:
        list(running.map("", time.sleep, [(100,)] * 9, 9, True))
    assert time.monotonic() < start + 30 and not multiprocessing.active_children()


def test_a_users_script_is_not_run_again_by_the_processes(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "from workbench.mining.executor import Executor\n"
        "print('begun', flush=True)\n"
        "with Executor() as running: print(*running.map('', abs, [(-1,)], 1, True))\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True).split() == ["begun", "1"]


def test_the_windows_worker_has_processes_that_end_when_it_is_killed(ws, tmp_path):
    (path := tmp_path / "long.txt").write_text(
        ("杭州以丝绸闻名。" * 50 + "\n") * (sources.HEAVY // 390), encoding="utf-8"
    )
    worker = jobs.Worker(ws.path, low_priority=False)
    try:
        worker.start(0, tasks.call, "terms.extract", [path])
        while (message := worker.receive()).value[0] != "Reading the texts":
            assert message.kind == "progress", message
        (process,) = multiprocessing.active_children()
        children = psutil.Process(process.pid).children()
        assert children
    finally:
        worker.stop()
    while worker.receive():
        pass
    # A container may have nothing that reaps orphans.
    deadline = time.monotonic() + 60
    while children and time.monotonic() < deadline:
        children = psutil.wait_procs(children, 0.1)[1]
        children = [child for child in children if child.as_dict(["status"])["status"] != psutil.STATUS_ZOMBIE]
    assert not children


def test_results_do_not_depend_on_the_shards_or_on_where_they_run(ws, file, small_shards, monkeypatch):
    whole = everything(ws, file)
    assert all(whole)
    small_shards()
    assert everything(ws, file) == whole
    monkeypatch.setattr(sources, "HEAVY", 0)
    monkeypatch.setattr(executor, "MOST_PROCESSES", 1)
    assert ws.terms.extract([file], limit=1000) == whole[0]
    assert ws.patterns.mine([file]) == whole[1]


def test_english_terms_do_not_depend_on_the_shards(ws, tmp_path, small_shards):
    (path := tmp_path / "english.txt").write_text("\n".join(target for _, target in pairs()), encoding="utf-8")
    whole = ws.reversed().terms.extract([path], limit=1000)
    small_shards()
    assert ws.reversed().terms.extract([path], limit=1000) == whole != []


@pytest.fixture
def dask(tmp_path):
    """A scheduler's address and its two workers, which nothing restarts."""
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp", "silence_logs": logging.CRITICAL}
    web = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, scheduler_kwargs=web, **local) as scheduler:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address, "--no-nanny"]
        command += ["--nthreads=1", "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        workers = [
            subprocess.Popen([*command, f"--local-directory={tmp_path}"], stderr=subprocess.DEVNULL) for _ in "ab"
        ]
        try:
            scheduler.wait_for_workers(2, timeout=100)
            yield scheduler.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_the_same_results_even_when_a_worker_is_killed(ws, run, file, small_shards, dask, monkeypatch):
    def kill_one(task, share):
        if task == "Mining patterns" and 0 < share < 0.5:
            workers[0].kill()

    address, workers = dask
    whole = everything(ws, file)
    small_shards()
    with Executor(address) as running:
        assert set(running.map("", os.getpid, [()] * 20, 20, False)) <= {worker.pid for worker in workers}
    assert run("terms", "extract", file, "--scheduler", address, "--json") == run("terms", "extract", file, "--json")
    assert everything(ws, file, scheduler=address, progress=kill_one) == whole
    assert workers[0].wait(60)  # on a busy machine it may take a while to die
    monkeypatch.setattr(cluster, "version", lambda package: "0.0")
    assert "Install 0.0" in run("patterns", "mine", file, "--scheduler", address, fails=True).output
    workers[1].kill()
    workers[1].wait()
    with pytest.raises(WorkbenchError, match="has no workers"), Executor(address) as running:
        monkeypatch.setattr(cluster, "PATIENCE", 0)
        list(running.map("", os.getpid, [()], 1, False))


def test_a_cluster_that_cannot_be_used_gives_one_message(run, file, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{ours.getsockname()[1]}", "nonsense://"):
            assert "no Dask scheduler" in run("patterns", "mine", file, "--scheduler", address, fails=True).output
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "[cluster]" in run("terms", "extract", file, "--scheduler", address, fails=True).output
