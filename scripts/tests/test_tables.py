"""Reads the result tables with pyarrow and Python's csv, neither of which wrote them."""

import csv
import json
import shutil
import subprocess

import pyarrow.parquet as parquet
import pytest
from conftest import FUEGO, ROOT

STORED = ROOT / "crates/fuego/tests/version-0.2.0"


def fuego(folder, command):
    return json.loads(subprocess.check_output([FUEGO, *command.split(), "--json"], cwd=folder))


def test_columns_and_their_types_are_those_of_0_2_0(tmp_path):
    for name in ["patrol.toml", "house.toml"]:
        shutil.copy(STORED / name, tmp_path)
    fuego(tmp_path, "compare patrol.toml --with side.patrol.morale=green --games 32 --keep-games --out new")
    stored = list((STORED / "whole").glob("*.parquet"))
    assert len(stored) == 13
    for old in stored:
        new_schema, old_schema = (parquet.read_table(file).schema for file in (tmp_path / "new" / old.name, old))
        # A later version may add columns.
        assert [field for field in new_schema if field.name in old_schema.names] == list(old_schema), old.name


@pytest.mark.parametrize(
    "command",
    [
        "run african-ambush --games 40 --observed 1-3",
        "run politics --games 100",
        "sweep duel --vary side.gun.cover=open,woods --vary rules.stand.rifle.dice=3..4 --games 500",
        "worth duel --games 500",
    ],
)
def test_parquet_csv_and_json_hold_the_same_values(tmp_path, command):
    printed = fuego(tmp_path, f"{command} --format csv --out out")
    files = list((tmp_path / "out").glob("*.parquet"))
    assert len(files) > 10
    for file in files:
        table = parquet.read_table(file)
        assert {str(kind) for kind in table.schema.types} <= {"string", "int64", "double"}
        assert table.to_pylist() == printed[file.stem]
        with file.with_suffix(".csv").open(newline="", encoding="utf-8") as text:
            headings, *lines = csv.reader(text)
        assert headings == table.column_names
        for line, row in zip(lines, table.to_pylist(), strict=True):
            for cell, value in zip(line, row.values(), strict=True):
                assert cell == "" if value is None else type(value)(cell.removeprefix("'")) == value


def test_games_stream_in_groups_and_a_variant_has_nulls_for_columns_that_it_lacks(tmp_path):
    (tmp_path / "other.toml").write_text(
        "kind = 'exchange'\nruleset = 'crossfire'\nside.a.force = 'Rifle'\nside.b.force = 'Rifle'"
    )
    printed = fuego(tmp_path, "compare duel --with other.toml --games 70k --keep-games --format csv --out out")
    file = parquet.ParquetFile(tmp_path / "out/games.parquet")
    games = file.read().to_pylist()
    assert file.num_row_groups > 1 and len(games) == 140_000
    base = [game for game in games if game["variant"] == "base"]
    assert [game["game"] for game in base] == list(range(70_000))
    assert sum(game["winner"] == "platoon" for game in base) == printed["win_rates"][0]["wins"]
    assert all((game["a_losses"] is None) == (game["variant"] == "base") for game in games)
    assert len((tmp_path / "out/games.csv").read_text().splitlines()) == 140_001
