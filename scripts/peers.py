#!/usr/bin/env python3
"""Times Fuego beside its peers, in one run, and prints the ratios as a Markdown table.

It builds what it needs, version 0.2.0 among it, and installs its pinned Python packages under target/.
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

PACKAGES = ["numpy==2.4.6", "open-spiel==2.0.2"]
ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
FUEGO = TARGET / "release" / "fuego"
EARLIER_COMMIT = "42554fb"
EARLIER = TARGET / "peers-0.2.0"
ONE_ON_ONE = str(ROOT / "experiments" / "scenarios" / "one-on-one.toml")
TENFOLD = str(ROOT / "experiments" / "scenarios" / "village-tenfold.toml")

# Ours, the peer, and the ratio aimed for.
ROWS = [
    ("Exchanges", "NumPy exchanges", "at least 5"),
    ("Exchanges", "Exchanges by a hand-written loop", "at least 1.5"),
    ("`african-ambush` games", "OpenSpiel playouts", "at least 0.5"),
    ("`mirror` games", "OpenSpiel playouts", "at least 0.1"),
    ("`african-ambush` games on two threads", "`african-ambush` games", "at least 1.9"),
    ("Exchanges on two threads", "Exchanges", "at least 1.9"),
    ("`village` actions", "Actions in ten villages", "at most 10"),
    ("Answers to `worth`", "Answers to `worth` by 0.2.0", "at least 4"),
    ("Answers to `compare`", "Answers to `compare` by 0.2.0", "at least 4"),
    ("First estimates for `village`", "Loadings with 64 games", "at least 1"),
]
QUESTIONS = {
    "worth": ["village", "--precision=2.5"],
    "compare": ["mirror", "--with", "side.red.allegiance=anarchist", "--precision=1.5"],
}


def enter_environment() -> None:
    """Starts this script again in a virtual environment that has its packages."""
    home = TARGET / "peers-venv"
    if Path(sys.prefix).resolve() == home:
        return
    venv.create(home, with_pip=True)
    python = str(home / ("Scripts" if os.name == "nt" else "bin") / "python")
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *PACKAGES], check=True)
    sys.exit(subprocess.run([python, __file__, *sys.argv[1:]], check=False).returncode)


def build_earlier() -> Path:
    program = EARLIER / "target" / "release" / "fuego"
    if not program.exists():
        EARLIER.mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "archive", EARLIER_COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=EARLIER, check=True)
        build = ["cargo", "build", "--release", "--locked", "--quiet", "-p", "fuego", "--target-dir", "target"]
        subprocess.run(build, cwd=EARLIER, check=True)
    return program


def fuego(*arguments: str, program: Path = FUEGO) -> Any:
    return json.loads(subprocess.run([program, *arguments, "--json"], check=True, capture_output=True).stdout)


def play(scenario: str, games: int, threads: int = 1) -> Any:
    """A whole command, from starting the program to its written results."""
    with tempfile.TemporaryDirectory() as out:
        return fuego("run", scenario, f"--games={games}", f"--threads={threads}", f"--out={out}")


def our_games(scenario: str, games: int, threads: int = 1) -> int:
    return int(play(scenario, games, threads)["win_rates"][0]["games"])


def our_actions(scenario: str, games: int) -> int:
    return sum(row["count"] for row in play(scenario, games)["activity"])


def answer(question: str, program: Path, seed: int) -> int:
    """On every thread, with as many games as that version needs for the precision."""
    with tempfile.TemporaryDirectory() as out:
        fuego(question, *QUESTIONS[question], f"--seed={seed}", f"--out={out}", program=program)
    return 1


def first_estimates() -> dict[str, float]:
    seconds = subprocess.check_output([TARGET / "release" / "first-estimate", "village"]).split()
    return {"First estimates for `village`": 1 / float(seconds[0]), "Loadings with 64 games": 1 / float(seconds[1])}


def confirmed(wins: int, games: int, exact: float) -> int:
    """A peer's games count only if it has played the same drill."""
    if abs(wins / games - exact) > 2.5 / games**0.5:
        sys.exit(f"a peer's first squad won {wins / games:.4f} of its games, but the exact figure is {exact:.4f}")
    return games


def numpy_wins(games: int) -> int:
    """Steps all unfinished games at once, with one draw each, in batches that fit the cache."""
    import numpy as np

    dice, wins, batch = np.random.default_rng(0), 0, 50_000
    for _ in range(games // batch):
        is_first = np.ones(batch, dtype=bool)
        suppressed, enemy_suppressed = np.zeros(batch, dtype=bool), np.zeros(batch, dtype=bool)
        while is_first.size:
            # Of 27 ways, 1 kills, 7 suppress or kill, and 9 rally.
            roll = dice.integers(0, 27, is_first.size, dtype=np.uint8)
            stops = ~suppressed & (roll < 7)
            kills = stops & (enemy_suppressed | (roll < 1))
            wins += int(np.count_nonzero(kills & is_first))
            passes = ~(stops | suppressed & (roll < 9))
            suppressed, enemy_suppressed = suppressed & passes, enemy_suppressed | stops
            swap = passes & (suppressed ^ enemy_suppressed)
            going = ~kills
            is_first = (is_first ^ passes)[going]
            suppressed, enemy_suppressed = (suppressed ^ swap)[going], (enemy_suppressed ^ swap)[going]
    return wins


def hand_written_wins(games: int) -> int:
    return int(subprocess.check_output([TARGET / "release" / "duel-by-hand", str(games)]))


def breakthrough(playouts: int) -> int:
    """A search of one simulation evaluates only the root, by this many random playouts in C++."""
    import pyspiel

    game = pyspiel.load_game("breakthrough")
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(playouts, 0), 2.0, 1, 100, False, 0, False)
    return playouts * int(bot.mcts_search(game.new_initial_state()).explore_count)


def per_second(work: Callable[[], int]) -> float:
    start = time.perf_counter()
    return work() / (time.perf_counter() - start)


def processor() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    return next((line.split(":")[1].strip() for line in lines if line.startswith("model name")), platform.machine())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="how many times each is measured (default: 7)")
    rounds = max(1, parser.parse_args().rounds)
    enter_environment()
    build = ["cargo", "build", "--release", "--locked", "--quiet", "-p", "fuego", "-p", "fuego-benches"]
    subprocess.run(build, cwd=ROOT, check=True)
    earlier = build_earlier()
    import numpy  # noqa: F401  (loaded before any clock starts)
    import pyspiel  # noqa: F401

    exact = fuego("odds", ONE_ON_ONE)["exact"][0]["win_rate"]
    # The two of a ratio follow one another, so that both meet the machine in much the same state.
    trials: dict[str, Callable[[], int]] = {
        "NumPy exchanges": lambda: confirmed(numpy_wins(4_000_000), 4_000_000, exact),
        "Exchanges by a hand-written loop": lambda: confirmed(hand_written_wins(20_000_000), 20_000_000, exact),
        "Exchanges": lambda: our_games(ONE_ON_ONE, 80_000_000),
        "Exchanges on two threads": lambda: our_games(ONE_ON_ONE, 160_000_000, threads=2),
        "`mirror` games": lambda: our_games("mirror", 2400),
        "OpenSpiel playouts": lambda: breakthrough(30_000),
        "`african-ambush` games": lambda: our_games("african-ambush", 9600),
        "`african-ambush` games on two threads": lambda: our_games("african-ambush", 19_200, threads=2),
        "`village` actions": lambda: our_actions("village", 2400),
        "Actions in ten villages": lambda: our_actions(TENFOLD, 48),
    }
    rates = []
    for seed in range(rounds):
        for question in QUESTIONS:
            trials[f"Answers to `{question}`"] = partial(answer, question, FUEGO, seed)
            trials[f"Answers to `{question}` by 0.2.0"] = partial(answer, question, earlier, seed)
        rates.append({name: per_second(work) for name, work in trials.items()} | first_estimates())

    print(f"{processor()}, {os.cpu_count()} cores; medians of {rounds} rounds\n")
    print("| Ours | A second | Beside | A second | Ratio (range) | Aim |\n|---|---|---|---|---|---|")
    for ours, peer, aim in ROWS:
        own, theirs = (float(f"{statistics.median(each[name] for each in rates):.3g}") for name in (ours, peer))
        ratios = [each[ours] / each[peer] for each in rates]
        ratio = f"{statistics.median(ratios):#.3g} ({min(ratios):#.3g}-{max(ratios):#.3g})"
        print(f"| {ours} | {own:,.10g} | {peer} | {theirs:,.10g} | {ratio} | {aim} |")


if __name__ == "__main__":
    main()
