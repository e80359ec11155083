#!/usr/bin/env python3
"""Plays a run, a compare or a sweep in shards on a Dask cluster, and merges them.

Anything that is not one of the options below is the `fuego` command, which needs --games:

    scripts/cluster.py --scheduler tcp://HOST:8786 sweep village --vary vars.attackers=2..5 --players search --games 2k
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

try:
    from distributed import Client, LocalCluster, as_completed
except ImportError:
    sys.exit("error: this needs Dask: pip install -r scripts/requirements.txt")

LOOPBACK = "127.0.0.1"
RETRIES = 3
CLUSTER_FAILED, INTERRUPTED = 5, 130


def play_shard(fuego: str, pack: bytes, shard: str) -> bytes:
    """Runs on a worker, which needs the program but none of the files."""
    with tempfile.TemporaryDirectory(prefix="fuego-") as folder:
        order = Path(folder, "pack.json")
        order.write_bytes(pack)
        command = [fuego, "shard", str(order), shard, "--threads=1", f"--out={folder}", "--json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(f"fuego ended with code {done.returncode}: {done.stderr.strip()}")
        return Path(json.loads(done.stdout)["file"]).read_bytes()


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
    futures = {client.submit(play_shard, fuego, pack, shard, retries=RETRIES, pure=False): shard for shard in wanted}
    for count, future in enumerate(as_completed(futures), start=1):
        shard = futures.pop(future)
        draft = wanted[shard].with_name(f".draft-{os.getpid()}")
        draft.write_bytes(future.result())
        draft.replace(wanted[shard])
        future.release()
        print(f"shard {shard} is in ({count} of {len(wanted)})", file=sys.stderr, flush=True)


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
    parser.add_argument("--worker-fuego", metavar="PATH", help="the program on the workers (default: as here)")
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
    files = {f"{number}/{count}": store / f"shard-{number}.fuego" for number in range(1, count + 1)}
    wanted = {shard: file for shard, file in files.items() if not file.exists()}
    kept = f"The shards so far are in {store}, and the same command goes on from them."
    try:
        store.mkdir(parents=True, exist_ok=True)
        if wanted:
            with connect(options.scheduler, options.workers or os.cpu_count() or 1) as client:
                gather(client, options.worker_fuego or options.fuego, pack, wanted)
    except KeyboardInterrupt:
        print(f"Interrupted. {kept}", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:  # Dask raises here whatever a worker raised.
        print(f"error: {error}\n{kept}", file=sys.stderr)
        return CLUSTER_FAILED
    extra = ([f"--out={options.out}"] if options.out else []) + (["--json"] if options.json else [])
    code = subprocess.run([options.fuego, "merge", store, *extra]).returncode
    if code == 0:
        shutil.rmtree(store)
    return code


if __name__ == "__main__":
    sys.exit(main())
