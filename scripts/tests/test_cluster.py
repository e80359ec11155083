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

from cluster import check_pythons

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


def test_ctrl_c_stops_the_shards_and_an_empty_cluster_is_said_to_be_so(cluster, tmp_path):
    address, workers, client = cluster
    command = [*DRIVER, "--scheduler", address, "--shards", "4", "run", "village", "--games", "100M"]
    # A background job ignores Ctrl-C, and the driver would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def interrupt(driver):
        driver.send_signal(signal.SIGINT)
        assert "Interrupted" in driver.communicate(timeout=120)[1]
        assert driver.returncode == -signal.SIGINT

    def playing():
        return [child for worker in workers for child in psutil.Process(worker.pid).children()]

    driver = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    wait_for(lambda: len(playing()) == 2)
    interrupt(driver)
    wait_for(lambda: not playing())
    for worker in workers:
        os.killpg(worker.pid, signal.SIGKILL)
    wait_for(lambda: not client.nthreads())
    driver = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    assert "has no workers" in driver.stderr.readline()
    interrupt(driver)


def test_a_damaged_stored_shard_is_played_again(tmp_path):
    run = ["run", "duel", "--games", "1000"]
    tag = json.loads(subprocess.check_output([FUEGO, *run, "--pack", "pack", "--json"], cwd=tmp_path))["run"]
    store = tmp_path / "spread" / f"cluster-{tag}-3"
    store.mkdir(parents=True)
    for number, keep in [(1, None), (2, -20), (3, 10)]:
        played = subprocess.check_output([FUEGO, "shard", "pack", f"{number}/3", "--json"], cwd=tmp_path)
        (store / f"shard-{number}.fuego").write_bytes((tmp_path / json.loads(played)["file"]).read_bytes()[:keep])
    command = [*DRIVER, "--workers", "1", "--shards", "3", *run, "--out", "spread"]
    said = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stderr
    assert said.count("played again") == 2
    subprocess.run([FUEGO, *run, "--out", "whole"], cwd=tmp_path, check=True)
    assert tables(tmp_path / "spread") == tables(tmp_path / "whole")


def test_a_worker_on_another_python_is_named(cluster):
    versions = cluster[2].get_versions()
    check_pythons(versions)
    name = next(iter(versions["workers"]))
    versions["workers"][name]["host"]["python"] = "3.99.1.final.0"
    with pytest.raises(RuntimeError, match=f"{name} runs Python 3.99 "):
        check_pythons(versions)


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
