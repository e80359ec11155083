#!/usr/bin/env python3
"""Times this checkout beside an earlier commit: a cold build, a rebuild after an edit to a player, tables and games.

It works on copies under target/versus, and prints ratios, since only those from one run can be trusted.
"""

import argparse
import os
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
EDIT = (".liking * dice", ".liking * 1.5 * dice")
GAMES = {"duel": "10M", "african-ambush": "8000", "mirror": "2000", "raid": "1200", "politics": "25k"}
TABLE_TIMER = "crates/fuego-scenario/examples/table_time.rs"
# What the earlier commit compiles, and what HEAD does. Polygons are held against rectangles, which every version has.
RECTANGLES, POLYGONS = (f"{ROOT}/experiments/scenarios/fifty-{shape}.toml" for shape in ["rectangles", "polygons"])
TABLES = {
    "50 rectangles": [RECTANGLES, RECTANGLES],
    "50 polygons, beside 50 rectangles": [RECTANGLES, POLYGONS],
    "`village`": ["village", "village"],
    "`mirror`, with its generation": ["mirror", "mirror"],
}
WHOLE_COMMANDS = ["duel --games 1", "raid --games 1", "duel --games 500k --keep-games"]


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


def play(folders: list[Path], run: str) -> list[float]:
    """The processor time of each folder's program. They share one core, so its drift falls on all alike."""
    with tempfile.TemporaryDirectory() as out:
        options = ["run", *run.split(), "--threads=1", "--out"]
        commands = [[f"{folder}/target/release/fuego", *options, f"{out}/{folder.name}"] for folder in folders]
        started = [subprocess.Popen(each, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for each in commands]
        ends = [os.wait4(process.pid, 0) for process in started]
    if any(status for _, status, _ in ends):
        raise SystemExit(f"error: `fuego run {run}` failed")
    return [usage.ru_utime + usage.ru_stime for _, _, usage in ends]


def games_alone(folders: list[Path], scenario: str, games: str) -> list[float]:
    """Takes off what a run of one game costs, which is the reading of the scenario and the writing of the results."""
    many, one = (play(folders, f"{scenario} --games {count}") for count in [games, "1"])
    return [whole - fixed for whole, fixed in zip(many, one, strict=True)]


def build_table_timer(folder: Path) -> None:
    (folder / TABLE_TIMER).parent.mkdir(exist_ok=True)
    shutil.copy(ROOT / TABLE_TIMER, folder / TABLE_TIMER)
    seconds([*BUILD, "-p", "fuego-scenario", "--example", "table_time"], folder)


def compile_table(folder: Path, scenario: str) -> float:
    return float(subprocess.check_output([folder / "target/release/examples/table_time", scenario])) / 1000


def report(what: str, pairs: list[list[float]]) -> None:
    ratios = sorted(ours / theirs for theirs, ours in pairs)
    theirs, ours = (statistics.median(times) for times in zip(*pairs, strict=True))
    spread = f" ({ratios[0]:.2f}-{ratios[-1]:.2f})" if len(ratios) > 1 else ""
    print(f"| {what} | {theirs:.3g} | {ours:.3g} | {statistics.median(ratios):.2f}{spread} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the earlier commit; it is compared with HEAD")
    parser.add_argument("--rounds", type=int, default=5, help="of each run (default: 5)")
    options = parser.parse_args()
    both = [check_out(options.commit, ROOT / "target/versus/earlier"), check_out("HEAD", ROOT / "target/versus/head")]
    print("| What | Earlier, s | HEAD, s | Ratio (range) |\n|---|--:|--:|---|")
    report("A cold build", [[seconds(BUILD, folder) for folder in both]])
    edits = [EDIT, EDIT[::-1]]
    report("A rebuild after an edit to a player", [[rebuild(folder, *edit) for folder in both] for edit in edits])
    for folder in both:
        build_table_timer(folder)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for what, scenarios in TABLES.items():
        report(f"A table of {what}", [list(map(compile_table, both, scenarios)) for _ in range(options.rounds)])
    for scenario, games in GAMES.items():
        report(f"{games} games of `{scenario}`", [games_alone(both, scenario, games) for _ in range(options.rounds)])
    for run in WHOLE_COMMANDS:
        report(f"`fuego run {run}`", [play(both, run) for _ in range(options.rounds)])


if __name__ == "__main__":
    main()
