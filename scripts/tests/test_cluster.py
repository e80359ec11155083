"""Drives cluster.py against real Dask processes on loopback."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from conftest import FUEGO, ROOT
from distributed import Client

DRIVER = [sys.executable, ROOT / "scripts" / "cluster.py", "--fuego", FUEGO]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def tables(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers that nobody restarts, in a folder that has none of the driver's files."""
    home = tmp_path / "elsewhere"
    home.mkdir()
    card, started = home / "scheduler.json", []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *ON_LOOPBACK, "--scheduler-file", card]
        started.append(subprocess.Popen(command, cwd=home, start_new_session=True))
        return started[-1]

    try:
        start("scheduler", "--port", "0")
        wait_for(lambda: card.exists() and card.read_text().strip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
            yield address, workers, client
    finally:
        for process in started:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def test_a_search_sweep_survives_the_death_of_a_worker(cluster, tmp_path):
    address, workers, client = cluster
    (tmp_path / "house.toml").write_text("[stand.rifle]\ndice = 4\n")
    sweep = "sweep african-ambush --rules house.toml --vary side.portuguese.morale=green,veteran"
    sweep = [*sweep.split(), "--players", "search:16", "--games", "96"]
    command = [*DRIVER, "--scheduler", address, *sweep, "--out", "spread"]
    driver = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    assert "is in (1 of 12)" in next(line for line in driver.stderr if line.startswith("shard"))
    wait_for(psutil.Process(workers[0].pid).children)
    os.killpg(workers[0].pid, signal.SIGKILL)
    assert "(12 of 12)" in driver.communicate(timeout=300)[1]
    assert driver.returncode == 0
    assert len(client.nthreads()) == 1
    subprocess.run([FUEGO, *sweep, "--out", "whole"], cwd=tmp_path, check=True)
    assert tables(tmp_path / "spread") == tables(tmp_path / "whole")


def test_a_local_cluster_goes_on_after_its_workers_could_not_play(tmp_path):
    run = ["run", "duel", "--games", "1000"]
    command = [*DRIVER, "--workers", "2", "--shards", "3", *run, "--out", "spread"]
    failed = subprocess.run([*command, "--worker-fuego", "absent"], cwd=tmp_path, capture_output=True, text=True)
    assert failed.returncode == 5
    assert "absent" in failed.stderr
    subprocess.run(command, cwd=tmp_path, check=True)
    subprocess.run([FUEGO, *run, "--out", "whole"], cwd=tmp_path, check=True)
    assert tables(tmp_path / "spread") == tables(tmp_path / "whole")


def test_a_bad_command_is_refused_before_any_cluster_starts(tmp_path):
    refused = subprocess.run([*DRIVER, "run", "duel"], cwd=tmp_path, capture_output=True, text=True)
    assert refused.returncode == 2
    assert "--games" in refused.stderr
    assert not list(tmp_path.iterdir())
