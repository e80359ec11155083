"""Opens the reports and the replay viewer in a browser."""

import json
from xml.etree import ElementTree

import pytest
from conftest import ROOT, fuego
from playwright.sync_api import expect

HOSTILE = ["<script>alert(1)</script>", "=1+1"]
COMMANDS = [
    "run african-ambush --games 64 --players all",
    "run duel --games 500",
    "run politics --games 200",
    "run six-player-town --games 16",
    "compare mirror --games 32 --with side.red.allegiance=anarchist",
    "sweep village --games 16 --vary vars.attackers=2..4",
    "sweep mirror --games 16 --vary vars.red_platoons=2..3 --vary side.red.morale=green,veteran",
    "balance duel --games 2000 --vary side.gun.morale=green,veteran",
    "worth duel --games 500",
]


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails on any console message, script error, dialog or request for anything else."""
    troubles, pages = [], []

    def open_file(path, width=1200):
        page = browser.new_page(viewport={"width": width, "height": 800})
        pages.append(page)
        for event in ["console", "pageerror", "dialog"]:
            page.on(event, lambda what: troubles.append(str(what)))
        page.on("request", lambda request: request.url == path.as_uri() or troubles.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_file
    for page in pages:
        page.close()
    assert troubles == []


def scrub_through(viewer):
    """Shows every scene, and gives their number."""
    return viewer.locator("[type=range]").evaluate(
        """(slider) => {
            for (let scene = 0; scene <= slider.max; scene++) { slider.value = scene; slider.oninput(); }
            return +slider.max + 1;
        }"""
    )


@pytest.mark.parametrize("command", COMMANDS)
def test_a_report_fits_a_phone_and_plays_its_games(tmp_path, visit, command):
    result = fuego(tmp_path, *command.split(), "--out", "out")
    page = visit(tmp_path / "out" / "report.html", width=360)
    expect(page.locator("#verdict")).to_contain_text(result["conclusion"].splitlines()[0])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    viewers, tabs = page.locator(".viewer").all(), page.locator(".tabs button").all()
    assert viewers
    for number, viewer in enumerate(viewers):
        if tabs:
            tabs[number].click()
        expect(viewer).to_be_visible()
        assert scrub_through(viewer) > 1
        expect(viewer.locator(".commentary li.now")).to_contain_text("Result")


def test_a_report_has_a_typical_game_a_close_one_and_an_upset(tmp_path, visit):
    fuego(tmp_path, "run", "african-ambush", "--games", "200", "--out", "out")
    tabs = visit(tmp_path / "out" / "report.html").locator(".tabs button")
    expect(tabs).to_contain_text(["typical", "close", "upset"])


def test_the_viewer_steps_plays_and_hides_what_a_side_cannot_see(tmp_path, visit):
    fuego(tmp_path, "replay", "village", "--game", "1", "--html", "game.html")
    page = visit(tmp_path / "game.html")
    slider, militia = page.locator("[type=range]"), page.locator(".stand.side-1")
    all_of_them = militia.count()
    page.select_option("select", "0")
    assert militia.count() < all_of_them
    page.select_option("select", "1")
    assert militia.count() == all_of_them
    for button, scene in [("on", "1"), ("on", "2"), ("back", "1"), ("play", "3")]:
        page.click(f"[data-go={button}]")
        page.wait_for_function("(scene) => document.querySelector('[type=range]').value >= +scene", arg=scene)
        assert button == "play" or slider.input_value() == scene


@pytest.mark.parametrize("scenario", ["village", "raid", "air-raid", "convoy-ambush", "human-wave", "call-for-help"])
def test_the_viewer_ends_with_the_losses_of_the_game(tmp_path, visit, scenario):
    fuego(tmp_path, "replay", scenario, "--game", "2", "--html", "game.html")
    events = fuego(tmp_path, "replay", scenario, "--game", "2")["events"]
    page = visit(tmp_path / "game.html")
    scrub_through(page.locator(".viewer"))
    expect(page.locator(".loss")).to_have_count(sum(event["event"] == "killed" for event in events))


def test_hostile_names_stay_text_everywhere(tmp_path, visit):
    text = (ROOT / "crates/fuego-scenario/library/scenarios/mirror.toml").read_text()
    for side, name in zip(["red", "blue"], HOSTILE, strict=True):
        text = text.replace(f"[side.{side}]", f'[side."{name}"]')
    feature = f'feature = [{{ name = "{HOSTILE[0]}", type = "woods", at = [9, 9], size = [4, 4] }}]'
    text = text.replace("Meeting engagement", HOSTILE[0]).replace("[table]", f"[table]\n{feature}")
    (tmp_path / "x.toml").write_text(text)
    rows = json.dumps(HOSTILE[0]).join(['rows = [{ scenario = "x.toml", games = 16, label = ', " },"])
    study = f'title = "{HOSTILE[0]}"\n[[section]]\n{rows} {{ scenario = "x.toml", games = 8, label = "=1+1" }}]'
    (tmp_path / "study.toml").write_text(study)
    run = fuego(tmp_path, "run", "x.toml", "--games", "32", "--out", "run")
    fuego(tmp_path, "compare", "x.toml", "--games", "16", "--with", "clock.on=4", "--out", "compare")
    fuego(tmp_path, "study", "study.toml", "--out", "study")
    fuego(tmp_path, "replay", "x.toml", "--game", "0", "--html", "game.html")
    fuego(tmp_path, "show", "x.toml", "--svg", "map.svg")

    assert [row["side"] for row in run["win_rates"]] == HOSTILE
    pages, pictures = list(tmp_path.rglob("*.html")), list(tmp_path.rglob("*.svg"))
    assert (len(pages), len(pictures)) == (4, 2)
    for path in pages:
        page = visit(path)
        for viewer in page.locator(".viewer").all():
            scrub_through(viewer)
        assert all(name in page.inner_text("body") for name in HOSTILE)
    for path in pictures:
        assert HOSTILE[0] in "".join(ElementTree.parse(path).getroot().itertext())
    for path in [*pages, *pictures, tmp_path / "study" / "README.md"]:
        assert "<script>alert" not in path.read_text()
