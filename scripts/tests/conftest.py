"""FUEGO names the program under test."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
FUEGO = os.path.abspath(os.environ.get("FUEGO", ROOT / "target" / "debug" / "fuego"))
sys.path.insert(0, str(ROOT / "scripts"))

from driver import Server, launch, settle  # noqa: E402

# It is small, so that its games are quick.
FIELD = """# My own notes.
kind = "battle"
name = "The field"   # for the club
ruleset = "crossfire"

[table]
size = [24,24]
feature = [
  {name="farm", type="building", at=[12,12], size=[3,3]},  # the objective
  # The woods are my own.
  { type = "woods", at = [6, 4], size = [6, 4] },
  { type = "Woods", at = [18, 20], size = [6, 4] },
]

[side.red]
force = "PC (+1), 3 x Rifle Squads"
deploy = { edge = "south", depth = 6 }

[side.blue]
force = "PC (+1), 3 x Rifle Squads"
deploy = { edge = "north", depth = 6 }

[clock]
on = 2
step = 10
length = 60

[victory]
fire_kill = 1
close_combat_kill = 1

[[victory.objective]]
type = "hold"
features = ["farm"]
points = 2
"""

expect.set_options(timeout=60_000)


def fuego(folder, *words):
    return json.loads(subprocess.check_output([FUEGO, *words, "--json"], cwd=folder))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def fill(page, label, text):
    """Types in a field, and leaves it."""
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Tab")
    settle(page)


def save(page):
    settle(page)
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_contain_text("· saved")


def saved(page, path):
    save(page)
    return tomllib.loads(path.read_text())


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def field(tmp_path):
    path = tmp_path / "field.toml"
    path.write_text(FIELD)
    return path


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*words, folder=tmp_path):
        servers.append(Server(FUEGO, folder, *words))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.poll() is None:
            server.stop()


@pytest.fixture
def browse(browser, serve):
    """Opens a tab. The test fails on a script error, an alert, a broken policy, or a request to any other place."""
    troubles, contexts = [], []

    def open_tab(server, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 900}, **options}))
        page, own = contexts[-1].new_page(), (f"http://{server.host}/", "blob:", "data:")
        page.set_default_timeout(60_000)
        for event in ["pageerror", "dialog"]:
            page.on(event, lambda what: troubles.append(str(what)))
        page.on("console", lambda said: "Failed to load resource" in said.text or troubles.append(said.text))
        page.on("request", lambda request: request.url.startswith(own) or troubles.append(request.url))
        page.goto(server.address)
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def page(field, serve, browse):
    """The editor, on field.toml."""
    page = browse(serve("open", "field.toml"))
    settle(page)
    return page
