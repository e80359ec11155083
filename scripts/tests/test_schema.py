"""Holds the schemas against the project's own files and against the loader, with a validator that is not ours."""

import copy
import json
import subprocess
import tomllib

import pytest
from conftest import FUEGO, ROOT
from jsonschema import Draft7Validator

LIBRARY = "crates/fuego-scenario/library"
FILES = {
    "scenario": [f"{LIBRARY}/scenarios/*", f"{LIBRARY}/starter.toml", "experiments/scenarios/*"],
    "rules": [f"{LIBRARY}/rulesets/*", f"{LIBRARY}/house-rules/*"],
    "suite": ["experiments/regression.toml"],
    "study": ["experiments/studies/*"],
}


@pytest.mark.parametrize("kind", FILES)
def test_a_schema_takes_good_files_and_refuses_a_stray_key(kind):
    schema = json.loads(subprocess.check_output([FUEGO, "schema", kind]))
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    files = [tomllib.loads(path.read_text()) for pattern in FILES[kind] for path in ROOT.glob(pattern)]
    assert files
    for file in files:
        validator.validate(file)
        assert not validator.is_valid({**file, "colour": "red"})


SUITE = """games = 16
seed = 1
case = [{ scenario = "duel", rules = ["auto-pin"], expect = { side = "gun", score = [1, 99] } }]"""
STUDY = (
    "title = 'T'\ntext = 'T'\nbase = { scenario = 'duel', games = 16 }\n[[section]]\nid = 's'\nrows = [{ id = 'r' }]"
)
# For each kind of file, some that are sound, and a command that loads one.
SOUND = {
    "scenario": ([f"{LIBRARY}/scenarios/*", "examples/capture.toml", "examples/town.toml"], ["show"]),
    "rules": ([f"{LIBRARY}/house-rules/*", "examples/modifiers.toml"], ["rules", "fuego-cruzado", "--rules"]),
    "suite": (SUITE, ["check"]),
    "study": (STUDY, ["study"]),
}
# What these may be hangs on other keys.
ONLY_THE_LOADER_KNOWS = {("vars", "*"), ("year",), ("line", "*", "path", "#", "#")}


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def places(value, schema, path=(), kind=()):
    """Each value in a file, with its path, and with that path less the names that are the writer's own."""
    yield path, kind, value
    for choice in schema.get("anyOf", []):
        if ("object" in choice["type"]) == isinstance(value, dict):
            schema = choice
    if isinstance(value, dict):
        known, other = schema.get("properties", {}), schema.get("additionalProperties")
        for key, each in value.items():
            part = known.get(key, other if isinstance(other, dict) else {})
            yield from places(each, part, (*path, key), (*kind, key if key in known else "*"))
    elif isinstance(value, list):
        for number, each in enumerate(value):
            yield from places(each, schema.get("items", {}), (*path, number), (*kind, "#"))


def slips(value):
    if isinstance(value, dict):
        return [7, list(value.values())]
    return {bool: ["yes"], int: [-1, 0.5, value * 1.0 if type(value) is int else 0], float: ["x"], str: [7], list: [7]}[
        type(value)
    ]


@pytest.mark.parametrize("kind", SOUND)
def test_a_schema_and_the_loader_agree_on_files_with_one_slip(kind, tmp_path):
    schema = json.loads(subprocess.check_output([FUEGO, "schema", kind]))
    validator, (sources, command), seen, disagreements = Draft7Validator(schema), SOUND[kind], set(), []
    texts = (
        [sources] if isinstance(sources, str) else [path.read_text() for each in sources for path in ROOT.glob(each)]
    )
    for file in map(tomllib.loads, sorted(texts, key=lambda text: (len(text), text))):
        for path, sort, value in places(file, schema):
            if not path or sort in seen or sort in ONLY_THE_LOADER_KNOWS:
                continue
            seen.add(sort)
            for slip in slips(value):
                holder = changed = copy.deepcopy(file)
                for step in path[:-1]:
                    holder = holder[step]
                holder[path[-1]] = slip
                lines = [f"{json.dumps(key)} = {as_toml(each)}" for key, each in changed.items()]
                (tmp_path / "slip.toml").write_text("\n".join(lines))
                done = subprocess.run([FUEGO, *command, "slip.toml"], cwd=tmp_path, capture_output=True, text=True)
                if validator.is_valid(changed) == (done.returncode == 2):
                    disagreements.append((path, str(slip)[:40], done.stderr[:120]))
    assert disagreements == [] and len(seen) > 8
