#!/usr/bin/env python3
"""Times this checkout beside an earlier commit: a cold build, a rebuild after an edit to a player, and games.

It works on copies under target/versus, and prints ratios, since only those from one run can be trusted.
"""

import argparse
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ["cargo", "build", "--release", "--locked", "--quiet", "-p", "fuego"]
PLAYER = "crates/fuego-players/src/standard/mod.rs"
# It changes what the compiler makes, as a real edit would, and is undone by the next.
EDIT = ("self.usual.liking * dice", "self.usual.liking * 1.5 * dice")
RUNS = [
    "duel --games 10M",
    "african-ambush --games 8000",
    "mirror --games 2000",
    "raid --games 1200",
    "politics --games 25k",
    "duel --games 1",
    "duel --games 500k --keep-games",
]


def seconds(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def check_out(commit: str, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    subprocess.run(["cargo", "fetch", "--locked", "--quiet"], cwd=folder, check=True)
    return folder


def rebuild(folder: Path, old: str, new: str) -> float:
    text = (folder / PLAYER).read_text()
    if old not in text:
        raise SystemExit(f"error: {PLAYER} no longer has `{old}`; give this script another edit")
    (folder / PLAYER).write_text(text.replace(old, new))
    return seconds(BUILD, folder)


def play(folder: Path, run: str) -> float:
    with tempfile.TemporaryDirectory() as out:
        return seconds([str(folder / "target/release/fuego"), "run", *run.split(), "--threads=1", "--out", out], folder)


def report(what: str, pairs: list[tuple[float, float]]) -> None:
    ratios = sorted(ours / theirs for theirs, ours in pairs)
    theirs, ours = (statistics.median(times) for times in zip(*pairs, strict=True))
    spread = f" ({ratios[0]:.2f}-{ratios[-1]:.2f})" if len(ratios) > 1 else ""
    print(f"| {what} | {theirs:.3g} | {ours:.3g} | {statistics.median(ratios):.2f}{spread} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the earlier commit; it is compared with HEAD")
    parser.add_argument("--rounds", type=int, default=7, help="of each run (default: 7)")
    options = parser.parse_args()
    theirs = check_out(options.commit, ROOT / "target/versus/earlier")
    ours = check_out("HEAD", ROOT / "target/versus/head")
    print("| What | Earlier, s | HEAD, s | Ratio (range) |\n|---|--:|--:|---|")
    report("A cold build", [(seconds(BUILD, theirs), seconds(BUILD, ours))])
    edits = [EDIT, EDIT[::-1]]
    report("A rebuild after an edit to a player", [(rebuild(theirs, *edit), rebuild(ours, *edit)) for edit in edits])
    for run in RUNS:
        report(f"`{run}`", [(play(theirs, run), play(ours, run)) for _ in range(options.rounds)])


if __name__ == "__main__":
    main()
