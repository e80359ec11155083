"""Holds the project's own files against the schemas, with a validator that is not ours."""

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
