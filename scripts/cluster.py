#!/usr/bin/env python3
"""Plays a run, a compare or a sweep in shards on a Dask cluster, and merges them.

Anything that is not one of the options below is the `fuego` command, which needs --games:

    scripts/cluster.py --scheduler tcp://HOST:8786 sweep village --vary vars.attackers=2..5 --players search --games 2k
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

try:
    import psutil
    from distributed import Client, LocalCluster, wait
except ImportError:
    sys.exit("error: this needs Dask: pip install -r scripts/requirements.txt")

LOOPBACK = "127.0.0.1"
RETRIES = 3
SECONDS_BETWEEN_LOOKS = 2
CLUSTER_FAILED, INTERRUPTED = 5, 130


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def play_shard(fuego: str, pack: bytes, shard: str, tag: str) -> bytes:
    """Runs on a worker, which needs the program but none of the files."""
    with tempfile.TemporaryDirectory(prefix=tag) as folder:
        order = Path(folder, "pack.json")
        order.write_bytes(pack)
        command = [fuego, "shard", str(order), shard, "--threads=1", f"--out={folder}", "--json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(f"fuego ended with code {done.returncode}: {done.stderr.strip()}")
        return Path(json.loads(done.stdout)["file"]).read_bytes()


def stop_shards(tag: str) -> None:
    """Runs on a worker. Dask cannot stop a task that has begun, so the programs that have this tag are killed."""
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if tag in " ".join(child.cmdline()):
                child.kill()


def check_pythons(versions: dict[str, Any]) -> None:
    """Dask sends functions as bytecode, which crashes a worker on another version of Python."""
    ours = "{}.{}".format(*sys.version_info)
    for name, machine in {"the scheduler": versions["scheduler"], **versions["workers"]}.items():
        theirs = ".".join(machine["host"]["python"].split(".")[:2])
        if theirs != ours:
            raise RuntimeError(f"{name} runs Python {theirs} and this script runs {ours}; run it with Python {theirs}")


def await_workers(client: Client, checked: set[str]) -> None:
    """Returns once the cluster has workers, and all of them have been checked."""
    if not client.nthreads():
        note("The cluster has no workers. Waiting for one to join; Ctrl-C gives up.")
    while not (workers := set(client.nthreads())):
        time.sleep(0.2)
    if not workers <= checked:
        check_pythons(dict(client.get_versions(check=False)))  # type: ignore[arg-type]
        checked |= workers


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Client]:
    if scheduler:
        with Client(scheduler) as client:
            yield client
        return
    any_port = f"{LOOPBACK}:0"
    with (
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host=LOOPBACK,
            dashboard_address=any_port,
            worker_dashboard_address=any_port,
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def gather(client: Client, fuego: str, pack: bytes, wanted: dict[str, Path]) -> None:
    """Saves each shard as it comes in. Dask places the work, and repeats what fails or is lost."""
    tag, checked = f"fuego-{uuid.uuid4().hex}-", set[str]()
    await_workers(client, checked)
    futures = {client.submit(play_shard, fuego, pack, shard, tag, retries=RETRIES): shard for shard in wanted}
    try:
        while futures:
            with suppress(TimeoutError):
                wait(list(futures), timeout=SECONDS_BETWEEN_LOOKS, return_when="FIRST_COMPLETED")
            for future in [future for future in futures if future.done()]:
                file = wanted[futures[future]]
                draft = file.with_name(f".draft-{os.getpid()}")
                draft.write_bytes(future.result())
                draft.replace(file)
                note(f"shard {futures.pop(future)} is in ({len(wanted) - len(futures)} of {len(wanted)})")
                future.release()
            if futures:
                await_workers(client, checked)
    finally:
        if futures and client.status == "running":
            client.cancel(list(futures))
            client.run(stop_shards, tag, workers=list(checked & set(client.nthreads())), on_error="ignore")


def play_missing(options: argparse.Namespace, pack: bytes, files: dict[str, Path]) -> None:
    if wanted := {shard: file for shard, file in files.items() if not file.exists()}:
        with connect(options.scheduler, options.workers or os.cpu_count() or 1) as client:
            gather(client, options.worker_fuego or options.fuego, pack, wanted)


def play_and_merge(options: argparse.Namespace, pack: bytes, store: Path, count: int) -> int:
    """A stored shard that the merge refuses is played once more."""
    files = {f"{number}/{count}": store / f"shard-{number}.fuego" for number in range(1, count + 1)}
    extra = ([f"--out={options.out}"] if options.out else []) + (["--json"] if options.json else [])
    store.mkdir(parents=True, exist_ok=True)
    for is_last_try in [False, True]:
        play_missing(options, pack, files)
        merged = subprocess.run([options.fuego, "merge", store, *extra], stderr=subprocess.PIPE, text=True)
        refused = [file for file in files.values() if merged.returncode == 2 and str(file) in merged.stderr]
        if is_last_try or not refused:
            break
        for file in refused:
            note(f"{file} cannot be merged, so it is played again")
            file.unlink()
    sys.stderr.write(merged.stderr)
    return merged.returncode


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(text)


def parse() -> tuple[argparse.Namespace, list[str]]:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout, allow_abbrev=False)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="a running Dask scheduler")
    where.add_argument("--workers", type=positive, metavar="N", help="for a cluster on loopback (default: the cores)")
    parser.add_argument("--shards", type=positive, default=200, metavar="N", help="the most shards (default: 200)")
    parser.add_argument("--fuego", default="fuego", metavar="PATH", help="the program here (default: on the PATH)")
    parser.add_argument("--worker-fuego", metavar="PATH", help="the program on the workers (default: that of --fuego)")
    parser.add_argument("--out", metavar="DIR", help="the folder for the results, as for fuego")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    options, command = parser.parse_known_args()
    if not command:
        parser.error("give a fuego command")
    if not shutil.which(options.fuego):
        parser.error(f"there is no program `{options.fuego}`; install it, or name it with --fuego")
    if os.path.dirname(options.fuego):
        options.fuego = os.path.abspath(options.fuego)
    return options, command


def main() -> int:
    options, command = parse()
    with tempfile.TemporaryDirectory() as scratch:
        order = Path(scratch, "pack.json")
        packed = subprocess.run([options.fuego, *command, f"--pack={order}", "--json"], stdout=subprocess.PIPE)
        if packed.returncode != 0:
            return packed.returncode
        pack = order.read_bytes()
    summary = json.loads(packed.stdout)
    count = min(options.shards, summary["blocks"])
    store = Path(options.out or "results", f"cluster-{summary['run']}-{count}")
    kept = f"The shards so far are in {store}, and the same command goes on from them."
    try:
        code = play_and_merge(options, pack, store, count)
    except KeyboardInterrupt:
        note(f"Interrupted. {kept}")
        if os.name == "posix":
            # A shell stops its loop only if we end by the signal itself.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            signal.raise_signal(signal.SIGINT)
        return INTERRUPTED
    except Exception as error:  # Dask raises here whatever a worker raised.
        note(f"error: {error}\n{kept}")
        return CLUSTER_FAILED
    if code == 0:
        shutil.rmtree(store)
    return code


if __name__ == "__main__":
    sys.exit(main())
