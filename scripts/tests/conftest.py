"""FUEGO names the program under test."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FUEGO = os.path.abspath(os.environ.get("FUEGO", ROOT / "target" / "debug" / "fuego"))
